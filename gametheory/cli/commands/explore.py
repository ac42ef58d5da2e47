"""`gametheory explore`: a game's values, core, spectrum, residuals and properties."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from gametheory.cli import derived_games
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import (
    TYPED,
    add_digits,
    add_file_options,
    gallery_games,
    load_game,
    number_style,
)
from gametheory.cli.outputs import Output, Picture, shown_in_the_end
from gametheory.cli.report import bases, findings, further_values, latex_tables, stability
from gametheory.cli.report.overview import overview
from gametheory.cli.report.sections import (
    Section,
    print_report,
    sentence,
)
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.games.voting.compound import is_vote
from gametheory.numeric.limits import TABULATED_PLAYERS
from gametheory.results.values import PlayerValues

CORE_PLAYERS = 20  # this keeps the report to seconds; the library's own limit is higher


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "game", metavar="GAME", help=f"a file; {TYPED}; or one of: {', '.join(gallery_games())}"
    )
    parser.add_argument(
        "--cost", action="store_true", default=None, help="the values are costs, of which less is better"
    )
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
    add_digits(parser)
    add_file_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the report on a game, and save its pictures and tables if asked."""
    with number_style(arguments, arguments.allocation or []):
        _explore(arguments)
    return SUCCESS


def _explore(arguments: argparse.Namespace) -> None:
    v, relation, cost, payoffs = derived_games.subject(load_game(arguments.game, arguments), arguments)
    left_out: list[str] = []
    sections = [overview(v, arguments.game, relation, cost)]
    with shown_in_the_end(sections, lambda: _show(sections, v, cost, left_out, arguments.json)):
        sections += _on_any_game(v, cost, left_out)
        if payoffs is not None:
            sections.append(stability.allocation(v, payoffs, cost))
        sections += further_values.sections(v, cost, arguments, left_out)
    if arguments.latex or arguments.plot or arguments.plot_core:
        _save(sections, v, cost, arguments)


def _on_any_game(v: BaseGame, cost: bool, left_out: list[str]) -> Iterator[Section]:
    """Whoever shares out costs asks first whether the shares are stable."""
    game = Game(v) if v.n <= TABULATED_PLAYERS else v
    yield bases.shapley(game, left_out)
    if cost:
        yield from _roles_and_core(v, cost, left_out)
    if isinstance(game, Game):
        yield from bases.spectrum_and_residuals(game, left_out)
        yield findings.properties(game, cost, left_out)
    if not cost:
        yield from _roles_and_core(v, cost, left_out)


def _show(sections: list[Section], v: BaseGame, cost: bool, left_out: list[str], as_json: bool) -> None:
    last = []
    if sum(isinstance(x.result, PlayerValues) for x in sections) > 1:
        last.append(further_values.one_table(further_values.solutions(sections, v, cost), cost))
    notes = [line for note in left_out for line in sentence(note)]
    print_report([*sections, *last, Section("Left out", notes, {"left_out": left_out})], as_json)


def _save(sections: list[Section], v: BaseGame, cost: bool, arguments: argparse.Namespace) -> None:
    solutions = further_values.solutions(sections, v, cost)
    if arguments.latex:
        latex_tables.save(sections, solutions, arguments.latex)
    if arguments.plot or arguments.plot_core:
        from gametheory.plots.figures import save_core, save_exploration

        if arguments.plot:
            save_exploration(v, solutions, arguments.plot, cost)
        if arguments.plot_core:
            save_core(v, solutions, arguments.plot_core, cost)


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
