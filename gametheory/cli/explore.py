"""`gametheory explore`: a game's values, spectrum, residuals and properties."""

import argparse
import inspect
import re
from collections.abc import Callable
from itertools import combinations

import gametheory as gt
from gametheory.cli import further_values
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import add_file_options, gallery_entry, gallery_games, load_game
from gametheory.cli.sections import (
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
)
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.numeric.limits import EXACT_SOLVE_PLAYERS, TABULATED_PLAYERS
from gametheory.properties import Finding
from gametheory.results.display import printable
from gametheory.results.labels import coalition_text
from gametheory.solutions.shapley import METHODS

# These keep the report to seconds. The library's own limits are higher.
EXACT_SQUARES_PLAYERS = 14
SUPERADDITIVE_PLAYERS = 18
_LISTED_PLAYERS = 4
_BETWEEN_SIDES = re.compile(r" (?=< v\(|but its)")  # where a long `Finding.reason` is best broken


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("game", metavar="GAME", help=f"a file, or one of: {', '.join(gallery_games())}")
    further_values.add_arguments(parser)
    parser.add_argument("--plot", metavar="FILE", help="save pictures too, as .png, .svg or .pdf")
    add_file_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the report on a game, and save its pictures if asked."""
    v = load_game(arguments.game, arguments)
    left_out: list[str] = []
    sections = [_overview(v, arguments.game)]
    if isinstance(v, Game) or v.n <= TABULATED_PLAYERS:
        sections += _from_table(Game(v), left_out)
    else:
        sections.append(_shapley(v, {"structure": list(gt.shapley(v))}, "from the game's structure"))
        left_out.append(
            "The three methods, the spectrum, the residuals and the properties need a table of "
            f"2**{v.n} values. This report builds one for up to {TABULATED_PLAYERS} players."
        )
    sections += further_values.sections(v, arguments, left_out)
    notes = [line for note in left_out for line in sentence(note)]
    print_report([*sections, Section("Left out", notes, {"left_out": left_out})], arguments.json)
    if arguments.plot:
        from gametheory.plots.figures import save_exploration

        save_exploration(v, arguments.plot, arguments.cost)
    return SUCCESS


def _overview(v: BaseGame, name: str) -> Section:
    empty, grand = v(()), v(v.players)
    system = "floats" if isinstance(grand, float) else "exact numbers"
    make = gallery_entry(name)
    lines = []
    if make:
        first_paragraph = (inspect.getdoc(make) or "").split("\n\n")[0]
        lines += sentence(first_paragraph.replace("\n", " "))
    if v.n <= _LISTED_PLAYERS:
        coalitions = [s for size in range(v.n + 1) for s in combinations(v.players, size)]
        rows = [[coalition_text(map(label_text, s)), number(v(s))] for s in coalitions]
        if lines:
            lines.append("")
        lines += table(["coalition", "worth"], rows)
    else:
        lines.append(f"Nobody is worth {number(empty)}, and everyone together {number(grand)}.")
    noun = "player" if v.n == 1 else "players"
    return Section(
        f"{printable(name)}: {v.n:,} {noun}, {system}",
        lines,
        {"players": v.players, "empty_value": empty, "grand_value": grand},
    )


def _from_table(v: Game, left_out: list[str]) -> list[Section]:
    """The sections that need the game's whole table."""
    floats = isinstance(v(()), float)
    exact_values, exact_squares = v.n <= EXACT_SOLVE_PLAYERS, v.n <= EXACT_SQUARES_PLAYERS
    if not floats and not exact_squares:
        if exact_values:
            what, most = "The spectrum and the residuals are", EXACT_SQUARES_PLAYERS
        else:
            what, most = "All results are", EXACT_SOLVE_PLAYERS
        left_out.append(f"{what} in floats: exact ones are slow past {most} players.")
    methods = {method: list(gt.shapley(v, method=method, exact=exact_values)) for method in METHODS}
    return [
        _shapley(v, methods, "three ways"),
        *_spectrum_and_residuals(v, exact_squares),
        _properties(v, left_out),
    ]


def _shapley(v: BaseGame, methods: dict[str, list[object]], how: str) -> Section:
    names = [label_text(player) for player in v.players]
    return Section(f"Shapley value, {how}", side_by_side(names, methods), {"shapley": methods})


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


def _properties(v: Game, left_out: list[str]) -> Section:
    tests: dict[str, Callable[[BaseGame], Finding]] = {
        "monotone": gt.is_monotone,
        "superadditive": _is_superadditive,
        "convex": gt.is_convex,
        "inessential": gt.is_inessential,
    }
    lines, fields = [], {}
    for name, test in tests.items():
        try:
            finding = test(v)
        except LimitError as error:
            left_out.append(str(error))
            continue
        start = f"{name:<15}{'yes' if finding else 'no':<5}"
        lines += _witness_lines(start, finding.reason)
        witness = None
        if finding.witness is not None:
            witness = [[p for p in v.players if p in coalition] for coalition in finding.witness]
        fields[name] = {"holds": finding.holds, "witness": witness, "reason": finding.reason}
    return Section("Properties", lines, {"properties": fields})


def _witness_lines(start: str, reason: str) -> list[str]:
    """A property's verdict and reason. A long inequality breaks between its two sides."""
    whole = sentence(start + reason)
    if len(whole) == 1:
        return whole
    first, *rest = _BETWEEN_SIDES.split(reason, maxsplit=1)
    sides = [start + first, *(" " * len(start) + side for side in rest)]
    return [line for side in sides for line in sentence(side, hanging=len(start) + 2)]


def _is_superadditive(v: BaseGame) -> Finding:
    if v.n > SUPERADDITIVE_PLAYERS:
        raise LimitError(
            f"Superadditivity compares 3**{v.n} pairs. "
            f"This report tests it for up to {SUPERADDITIVE_PLAYERS} players."
        )
    return gt.is_superadditive(v)
