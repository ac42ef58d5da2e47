"""`gametheory compare`: several estimators against exact truth, on the user's games."""

import argparse
import json
import math
import os
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from gametheory.auditing import compare
from gametheory.auditing.adapters import NAMES
from gametheory.auditing.scores import Comparison, Score
from gametheory.auditing.targets import TARGETS
from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.cli.game_arguments import add_file_options, load_game
from gametheory.cli.outputs import Output, Picture, if_interrupted
from gametheory.cli.own_code import imported, named_or_imported
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import is_shapiq_game
from gametheory.storage import write_atomically

_OWN_CODE = re.compile(r"[\w.]+:\w+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "estimators",
        metavar="ESTIMATOR",
        nargs="+",
        help=f"module:function, shapiq:CLASS, or one of: {', '.join(NAMES)}",
    )
    parser.add_argument(
        "--games",
        metavar="GAME",
        nargs="+",
        required=True,
        help="a file, a gallery name, or module:name for a game, a list of its instances, a mapping of "
        "those, or a function that makes any of them",
    )
    parser.add_argument(
        "--budgets", metavar="N", nargs="+", type=int, required=True, help="counts of evaluations"
    )
    parser.add_argument(
        "--seeds", metavar="N", type=int, default=10, help="runs at each budget (default: 10)"
    )
    parser.add_argument(
        "--target",
        default="shapley",
        help=f"{', '.join(TARGETS)}, or module:function for exact values. For extended_shapley, give each "
        "pair of games as module:name",
    )
    parser.add_argument("--latex", metavar="FILE", type=Output, help="save the table for LaTeX")
    parser.add_argument(
        "--plot", metavar="FILE", type=Picture, help="save the errors against budget, as .png, .svg or .pdf"
    )
    add_file_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the comparison, and save its table and figure if asked. The exit code is 1 if any run failed."""
    estimators = {word: named_or_imported(word) for word in arguments.estimators}
    games: dict[str, Any] = {}
    for word in arguments.games:
        for name, game in _games_of(word, arguments).items():
            if name in games:
                raise GameTheoryError(f"Two games are named {name}.")
            games[name] = game
    show = partial(_show, as_json=arguments.json)
    with if_interrupted(show):
        result = compare(
            estimators,
            games,
            budgets=arguments.budgets,
            seeds=arguments.seeds,
            target=named_or_imported(arguments.target),
        )
    show(result)
    if arguments.latex:
        write_atomically(arguments.latex, result.to_latex().encode())
    if arguments.plot:
        from gametheory.plots.figures import save_comparison

        save_comparison(result, arguments.plot)
    return SUCCESS if all(score.errors for score in result.scores) else FAILURE


def _show(result: Comparison, as_json: bool) -> None:
    fields = {"target": result.target, "seeds": result.seeds, "scores": list(map(_fields, result.scores))}
    print(json.dumps(fields, indent=2) if as_json else result)


def _games_of(word: str, arguments: argparse.Namespace) -> Mapping[str, Any]:
    if not _OWN_CODE.fullmatch(word) or os.path.exists(word):
        return {word: load_game(word, arguments)}
    found = imported(word)
    if callable(found) and not isinstance(found, BaseGame) and not is_shapiq_game(found):
        found = found()
    return found if isinstance(found, Mapping) else {word.partition(":")[2]: found}


def _fields(score: Score) -> dict[str, Any]:
    """A score for JSON, which has null in place of NaN."""
    means = ("error", "stderr", "rank_correlation", "precision_at_5", "seconds")
    fields = vars(score) | {name: getattr(score, name) for name in means}
    return {key: list(map(_or_null, x)) if isinstance(x, tuple) else _or_null(x) for key, x in fields.items()}


def _or_null(x: Any) -> Any:
    return None if isinstance(x, float) and math.isnan(x) else x
