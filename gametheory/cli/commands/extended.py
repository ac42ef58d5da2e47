"""`gametheory extended`: credit shared between an algorithm and its data."""

import argparse
import os

import gametheory as gt
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import (
    TYPED,
    add_digits,
    add_file_options,
    load_game,
    number_style,
    source_name,
)
from gametheory.cli.outputs import Picture, shown_in_the_end
from gametheory.cli.report.sections import (
    Section,
    by_method,
    label_text,
    numbers,
    print_report,
    sentence,
    table,
)
from gametheory.files.numerals import plain_number
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Scalar
from gametheory.results.digits import alike, cell_text
from gametheory.results.display import printable
from gametheory.results.frozen import roster_of
from gametheory.solutions.extended import METHODS

COMPARED_PLAYERS = 18  # past this, only the closed form runs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("v_a", metavar="A", help=f"the algorithm's scores: a file; a gallery name; {TYPED}")
    parser.add_argument(
        "v_b", metavar="B", nargs="?", default="0", help="the baseline's: the same, or a number (default: 0)"
    )
    parser.add_argument(
        "--plot", metavar="FILE", type=Picture, help="save pictures too, as .png, .svg or .pdf"
    )
    add_digits(parser)
    add_file_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the Extended Shapley values and the learning curves, and save their pictures if asked."""
    v_a = load_game(arguments.v_a, arguments)
    constant = None if os.path.exists(arguments.v_b) else plain_number(arguments.v_b, arguments.exact)
    baseline = load_game(arguments.v_b, arguments) if constant is None else constant
    v_a, v_b = algorithm_and_baseline(v_a, baseline)
    first, second = source_name(arguments.v_a), source_name(arguments.v_b)
    heading = printable(f"Extended Shapley value of {first} against {second}")
    sections: list[Section] = []
    with number_style(arguments), shown_in_the_end(sections, lambda: print_report(sections, arguments.json)):
        sections.append(_values(v_a, v_b, heading))
        sections.append(_curves(v_a, v_b))
    if arguments.plot:
        from gametheory.plots.figures import save_extended

        save_extended(v_a, v_b, arguments.plot)
    return SUCCESS


def _values(v_a: BaseGame, v_b: BaseGame, heading: str) -> Section:
    names = METHODS if v_a.n <= COMPARED_PLAYERS else ["closed_form"]
    results = {name: gt.extended_shapley(v_a, v_b, method=name) for name in names}
    methods: dict[str, list[Scalar]] = {name: [*x.data, x.algorithm] for name, x in results.items()}
    players = roster_of(v_a).extended("algorithm").labels
    lines = by_method([label_text(player) for player in players], methods)
    full, empty = alike(v_a(v_a.players), v_b(()))
    lines += sentence(
        f"The total is the algorithm's score on all the data, {full}, less the baseline's on none, {empty}."
    )
    if len(methods) == 1:
        lines += sentence(f"The other two methods need tables, and run for up to {COMPARED_PLAYERS} players.")
    found = results["closed_form"]
    fields = {"players": v_a.players, "data": list(found.data), "algorithm": found.algorithm}
    return Section(heading, lines, {**fields, "methods": methods})


def _curves(v_a: BaseGame, v_b: BaseGame) -> Section:
    curves = gt.learning_curves(v_a, v_b)
    algorithm, baseline = list(curves.algorithm), list(curves.baseline)
    gaps = [a - b for a, b in zip(algorithm, baseline, strict=True)]
    rows = zip(map(str, range(v_a.n + 1)), *map(numbers, (algorithm, baseline, gaps)), strict=True)
    lines = table(["size", "algorithm", "baseline", "gap"], list(rows))
    lines.append(f"The mean gap, {cell_text(sum(gaps) / len(gaps))}, is the algorithm's value.")
    fields = {"learning_curves": {"algorithm": algorithm, "baseline": baseline}}
    return Section("Learning curves: the mean score at each size of the data", lines, fields)
