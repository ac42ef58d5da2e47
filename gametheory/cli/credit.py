"""`gametheory credit`: how much of a score is due to the algorithm, and how much to the data."""

import argparse
import math
import re
from typing import Any

import numpy as np

import gametheory as gt
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import warnings_as_notes
from gametheory.cli.learning_task import LEARNERS, TASKS, Task, learner_for, task_of
from gametheory.cli.outputs import Output, Picture
from gametheory.cli.sections import Section, label_text, print_report, sentence, table
from gametheory.errors import GameTheoryError
from gametheory.files.csv.records import read_records
from gametheory.files.formats import read_delimiter
from gametheory.files.numerals import plain_number
from gametheory.files.options import Options
from gametheory.games.base import BaseGame
from gametheory.ml.learners import TABLE_PLAYERS
from gametheory.numeric.validation import whole_number
from gametheory.results.display import printable
from gametheory.results.extras import import_extra

_BUDGET = 400
_ORDERS = 10  # that the default budget pays for, if each row or group gets a value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    learners = f"{', '.join(LEARNERS)}; a class of scikit-learn; or module:name"
    parser.add_argument("data", metavar="FILE", help="a CSV file with a header")
    parser.add_argument("--target", metavar="COLUMN", required=True, help="the column to predict")
    parser.add_argument("--model", metavar="LEARNER", required=True, help=learners)
    parser.add_argument(
        "--baseline",
        metavar="LEARNER",
        default="constant",
        help="the same, or a fixed score (default: constant)",
    )
    parser.add_argument(
        "--plot", metavar="FILE", type=Picture, help="save the learning curves too, as .png, .svg or .pdf"
    )

    group = parser.add_argument_group("who else gets a value")
    choice = group.add_mutually_exclusive_group()
    choice.add_argument(
        "--groups", metavar="COLUMN", help="each group of rows that share a value in this column"
    )
    choice.add_argument("--rows", action="store_true", help="each training row, which takes many more fits")

    group = parser.add_argument_group("the data")
    group.add_argument("--task", choices=TASKS, help="if the target leaves it open")
    group.add_argument(
        "--ignore", metavar="COLUMN", nargs="+", action="extend", default=[], help="no features"
    )
    group.add_argument(
        "--categorical",
        metavar="COLUMN",
        nargs="+",
        action="extend",
        default=[],
        help="codes, and not amounts",
    )
    group.add_argument(
        "--test-share",
        metavar="SHARE",
        type=float,
        default=0.3,
        help="of the rows, held out at random (default: 0.3)",
    )
    group.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="'.' or ',', if 1,234 is unclear"
    )
    group.add_argument("--delimiter", metavar="MARK", help="what parts the cells, such as ';' or tab")
    group.add_argument("--encoding", metavar="NAME", help="of a file that is not Unicode, e.g. cp1251")

    group = parser.add_argument_group("the run")
    group.add_argument("--scoring", metavar="NAME", help="of scikit-learn (default: accuracy or r2)")
    group.add_argument("--min-size", metavar="N", type=int, help="the fewest rows that are fitted")
    group.add_argument("--fallback", metavar="SCORE", type=float, help="of a subset that is not fitted")
    group.add_argument(
        "--budget",
        metavar="N",
        type=int,
        help=f"of fits (default: {_BUDGET}, or {_ORDERS} orders of the groups or rows if that is more)",
    )
    group.add_argument("--seed", type=int, default=0, help="of the split, the learners and the sampling")
    group.add_argument("--jobs", metavar="N", type=int, help="workers, or -1 for all cores")
    group.add_argument(
        "--checkpoint", metavar="FILE", type=Output, help="from which the same command resumes"
    )


def run(arguments: argparse.Namespace) -> int:
    """Fit both learners on subsets of the data, and print their Extended Shapley values."""
    import_extra("sklearn", "ml")
    if arguments.plot:
        from gametheory.plots.figures import new_figure, save_credit

        new_figure(arguments.plot)
    with warnings_as_notes():
        task = _read_task(arguments)
    train, test = _split(len(task.y), arguments.test_share, whole_number(arguments.seed, "--seed", 0))
    scoring = arguments.scoring or ("accuracy" if task.kind == "classification" else "r2")
    v_a = _game(arguments.model, task, train, test, scoring, arguments)
    fixed = plain_number(arguments.baseline, False)
    v_b = _game(arguments.baseline, task, train, test, scoring, arguments) if fixed is None else float(fixed)
    try:
        with warnings_as_notes(_with_flags):
            result, curves = _solved(v_a, v_b, arguments)
    except GameTheoryError as error:
        raise type(error)(_with_flags(str(error))) from error
    setting = (
        f"The task is {task.kind} of {arguments.target} from {len(task.columns):,} columns, with "
        f"{len(train):,} rows to train on and {len(test):,} to test on. The score is {scoring}."
    )
    fields = {"task": task.kind, "columns": task.columns, "scoring": scoring}
    heading = printable(f"{arguments.model} against {arguments.baseline}, on {arguments.data}")
    sections = [Section(heading, sentence(setting), fields), _shares(result, curves)]
    if hasattr(result, "data"):
        sections.append(_data_values(result, list(v_a.players), arguments.groups or "row"))
    print_report(sections, arguments.json)
    if arguments.plot:
        save_credit(result, result if hasattr(result, "curves") else curves, arguments.plot)
    return SUCCESS


def _with_flags(advice: str) -> str:
    """Advice about a data game's keywords, as advice about this command's flags."""
    return re.sub(
        r"\b(min_size|fallback)\b",
        lambda x: "--" + x[1].replace("_", "-"),
        advice.replace(", in a data_game,", ""),
    )


def _read_task(arguments: argparse.Namespace) -> Task:
    options = Options(decimal=arguments.decimal, delimiter=read_delimiter(arguments.delimiter))
    return task_of(read_records(arguments.data, arguments.target, options, arguments.encoding), arguments)


def _split(count: int, share: float, seed: int) -> tuple[Any, Any]:
    """The positions of the training rows, and those of the test rows."""
    if not 0 < share < 1:
        raise GameTheoryError(f"--test-share must lie between 0 and 1, not {share}.")
    order, held_out = np.random.default_rng(seed).permutation(count), round(share * count)
    if not 2 <= held_out <= count - 2:
        raise GameTheoryError(
            f"With a --test-share of {share}, {count:,} rows do not give two to train on and two to test on."
        )
    return np.sort(order[held_out:]), np.sort(order[:held_out])


def _game(
    word: str, task: Task, train: Any, test: Any, scoring: str, arguments: argparse.Namespace
) -> BaseGame:
    data = task.x[train], task.y[train], task.x[test], task.y[test]
    return gt.ml.data_game(
        learner_for(word, task.kind),
        *data,
        scoring=scoring,
        groups=_owners(task, train, arguments),
        min_size=arguments.min_size,
        fallback=arguments.fallback,
        seed=arguments.seed,
    )


def _owners(task: Task, train: Any, arguments: argparse.Namespace) -> Any:
    """The player of each training row: its group, or its own number in the file."""
    if task.groups is not None:
        return task.groups[train]
    return np.array(task.lines)[train] if arguments.rows else None


def _solved(
    v_a: BaseGame, v_b: BaseGame | float, arguments: argparse.Namespace
) -> tuple[Any, gt.LearningCurves]:
    """Exact values if the budget pays for every subset, and else an estimate; and the learning curves."""
    each_has_a_value = arguments.groups or arguments.rows
    budget = max(_BUDGET, 2 * _ORDERS * v_a.n) if each_has_a_value else _BUDGET
    if arguments.budget is not None:
        budget = whole_number(arguments.budget, "--budget", 1)
    if each_has_a_value and v_a.n <= TABLE_PLAYERS and 2 << v_a.n <= budget and not arguments.checkpoint:
        return gt.extended_shapley(v_a, v_b), gt.learning_curves(v_a, v_b)
    estimate: Any = gt.estimate_extended_shapley if each_has_a_value else gt.estimate_algorithm_value
    result = estimate(
        v_a, v_b, budget=budget, seed=arguments.seed, n_jobs=arguments.jobs, checkpoint=arguments.checkpoint
    )
    return result, result.curves


def _shares(result: Any, curves: gt.LearningCurves) -> Section:
    a, b = list(curves.algorithm), list(curves.baseline)
    total, algorithm = a[-1] - b[0], float(result.algorithm)
    stderr = getattr(result, "algorithm_stderr", 0.0)
    rows = [
        [name, f"{value:.4g}", f"{stderr:.2g}", f"{value / total:.1%}" if total > 0 else ""]
        for name, value in (("the algorithm", algorithm), ("the data", total - algorithm))
    ]
    lines = table(["due to", "value", "stderr", "share"], rows)
    fits = getattr(result, "evaluations", None)
    lines += sentence(
        f"They add up to {total:.4g}: the model's score with all the data, {a[-1]:.4g}, less the baseline's "
        f"with none, {b[0]:.4g}. With all the data the baseline scores {b[-1]:.4g}."
    )
    lines += sentence(
        ("Every subset was scored" if fits is None else f"This is an estimate from {fits:,} scores")
        + ". Another split into training and test rows would give other values."
    )
    fields = {
        "algorithm": algorithm,
        "algorithm_stderr": stderr if math.isfinite(stderr) else None,
        "total": total,
        "evaluations": fits,
        "learning_curves": {"sizes": curves.algorithm.keys(), "algorithm": a, "baseline": b},
    }
    return Section("Extended Shapley values", lines, fields)


def _data_values(result: Any, names: list[Any], column: str) -> Section:
    values = [float(x) for x in result.data]
    stderrs = list(getattr(result.data, "stderr", [0.0] * len(values)))
    order = np.argsort(values)[::-1]
    rows = [[label_text(names[k]), f"{values[k]:.3g}", f"{stderrs[k]:.2g}"] for k in order]
    fields = {
        "players": names,
        "data": values,
        "data_stderr": [x if math.isfinite(x) else None for x in stderrs],
    }
    return Section(
        "The data's part, from the most valuable down",
        table([label_text(column), "value", "stderr"], rows),
        fields,
    )
