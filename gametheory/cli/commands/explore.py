"""`gametheory explore`: a game's values, core, spectrum, residuals and properties."""

import argparse
import inspect
from collections.abc import Callable, Iterator
from functools import partial

import gametheory as gt
from gametheory.cli import derived_games
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import (
    TYPED,
    add_file_options,
    gallery_entry,
    gallery_games,
    load_game,
    source_name,
)
from gametheory.cli.outputs import Output, Picture, shown_in_the_end
from gametheory.cli.report import findings, further_values, latex_tables, stability
from gametheory.cli.report.sections import (
    LATEX_PLAYERS,
    Section,
    bar,
    label_text,
    number,
    numbers,
    percent,
    print_report,
    sentence,
    side_by_side,
    table,
    worths,
)
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.games.voting.compound import is_vote
from gametheory.numeric.limits import EXACT_SOLVE_PLAYERS, TABULATED_PLAYERS
from gametheory.results.display import printable
from gametheory.results.values import PlayerValues
from gametheory.solutions.shapley import METHODS

# These keep the report to seconds. The library's own limits are higher.
EXACT_SQUARES_PLAYERS = 14
CORE_PLAYERS = 20
_LISTED_PLAYERS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "game", metavar="GAME", help=f"a file; {TYPED}; or one of: {', '.join(gallery_games())}"
    )
    parser.add_argument("--cost", action="store_true", help="the values are costs, of which less is better")
    further_values.add_arguments(parser)
    derived_games.add_arguments(parser)
    parser.add_argument(
        "--plot", metavar="FILE", type=Picture, help="save pictures too, as .png, .svg or .pdf"
    )
    parser.add_argument(
        "--plot-core", metavar="FILE", type=Picture, help="save the picture of the core alone"
    )
    parser.add_argument(
        "--latex", metavar="FILE", type=Output, help="save tables of the game, its core and its values"
    )
    add_file_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the report on a game, and save its pictures and tables if asked."""
    v, relation, cost, payoffs = derived_games.subject(load_game(arguments.game, arguments), arguments)
    left_out: list[str] = []
    sections = [_overview(v, arguments.game, relation)]
    with shown_in_the_end(sections, lambda: _show(sections, left_out, arguments.json)):
        if isinstance(v, Game) or v.n <= TABULATED_PLAYERS:
            sections += _from_table(Game(v), cost, left_out)
        else:
            sections.append(_shapley(v, {"structure": gt.shapley(v)}, "from the game's structure"))
            left_out.append(
                "The three methods, the spectrum, the residuals and the properties need a table of "
                f"2**{v.n} values. This report builds one for up to {TABULATED_PLAYERS} players."
            )
        sections += _roles_and_core(v, cost, left_out)
        if payoffs is not None:
            sections.append(stability.allocation(v, payoffs, cost))
        sections += further_values.sections(v, cost, arguments, left_out)
    if arguments.latex:
        latex_tables.save(sections, arguments.latex)
    if arguments.plot or arguments.plot_core:
        from gametheory.plots.figures import save_core, save_exploration

        if arguments.plot:
            save_exploration(v, arguments.plot, cost)
        if arguments.plot_core:
            save_core(v, arguments.plot_core, cost)
    return SUCCESS


def _show(sections: list[Section], left_out: list[str], as_json: bool) -> None:
    notes = [line for note in left_out for line in sentence(note)]
    print_report([*sections, Section("Left out", notes, {"left_out": left_out})], as_json)


def _overview(v: BaseGame, word: str, relation: str) -> Section:
    empty, grand = v(()), v(v.players)
    system = "floats" if isinstance(grand, float) else "exact numbers"
    make = gallery_entry(word)
    lines = []
    if make and not relation:
        first_paragraph = (inspect.getdoc(make) or "").split("\n\n")[0]
        lines += sentence(first_paragraph.replace("\n", " "))
    if v.n <= _LISTED_PLAYERS:
        if lines:
            lines.append("")
        lines += worths(v)
    else:
        lines.append(f"Nobody is worth {number(empty)}, and everyone together {number(grand)}.")
    name = f"{relation} of {source_name(word)}" if relation else source_name(word)
    noun = "player" if v.n == 1 else "players"
    return Section(
        f"{printable(name)}: {v.n:,} {noun}, {system}",
        lines,
        {"players": v.players, "empty_value": empty, "grand_value": grand},
        v if v.n <= LATEX_PLAYERS else None,
    )


def _roles_and_core(v: BaseGame, cost: bool, left_out: list[str]) -> Iterator[Section]:
    if v.n > CORE_PLAYERS and not is_vote(v):
        left_out.append(
            f"This report gives the players' roles and the core for up to {CORE_PLAYERS} players."
        )
        return
    makers: dict[str, Callable[[], Section]] = {
        "The players' roles": partial(findings.roles, v, cost),
        "The core": partial(stability.core, v, cost),
    }
    for name, make in makers.items():
        try:
            yield make()
        except LimitError as error:
            left_out.append(f"{name}: {error}")


def _from_table(v: Game, cost: bool, left_out: list[str]) -> Iterator[Section]:
    """The sections that need the game's whole table."""
    floats = isinstance(v(()), float)
    exact_values, exact_squares = v.n <= EXACT_SOLVE_PLAYERS, v.n <= EXACT_SQUARES_PLAYERS
    if not floats and not exact_squares:
        if exact_values:
            what, most = "The spectrum and the residuals are", EXACT_SQUARES_PLAYERS
        else:
            what, most = "All results are", EXACT_SOLVE_PLAYERS
        left_out.append(f"{what} in floats: exact ones are slow past {most} players.")
    methods = {method: gt.shapley(v, method=method, exact=exact_values) for method in METHODS}
    yield _shapley(v, methods, "three ways")
    yield from _spectrum_and_residuals(v, exact_squares)
    yield findings.properties(v, cost, left_out)


def _shapley(v: BaseGame, results: dict[str, PlayerValues], how: str) -> Section:
    methods = {name: list(values) for name, values in results.items()}
    lines = side_by_side([label_text(player) for player in v.players], methods)
    return Section(f"Shapley value, {how}", lines, {"shapley": methods}, next(iter(results.values())))


def _spectrum_and_residuals(v: Game, exact: bool) -> list[Section]:
    spectrum = gt.spectrum(v, exact=exact)
    by_degree, by_player = list(spectrum.by_degree), list(spectrum.by_player)
    residuals = list(gt.hodge(v, exact=exact).squared_residuals)
    fields = {"variance": spectrum.variance, "by_degree": by_degree, "by_player": by_player}
    degrees = ["The game is constant, so it has no variance to share."]
    if any(by_degree):
        rows = [[str(t), percent(share), bar(share)] for t, share in enumerate(by_degree, 1)]
        degrees = table(["degree", "share", ""], rows, left=(0, 2)) + sentence(
            f"The variance is {number(spectrum.variance)}. Shapley sees only the odd degrees, "
            f"which hold {percent(sum(by_degree[::2]))} of it."
        )
    columns = zip(map(label_text, v.players), map(percent, by_player), numbers(residuals), strict=True)
    players = table(["player", "share of variance", "squared residual"], list(columns))
    players += sentence("A residual is the part of a player's marginal contributions that no game explains.")
    return [
        Section("Spectrum: variance by Fourier degree", degrees, {"spectrum": fields}),
        Section("Variance and residuals by player", players, {"squared_residuals": residuals}),
    ]
