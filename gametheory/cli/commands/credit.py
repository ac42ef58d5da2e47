"""`gametheory credit`: how much of a score is due to the algorithm, and how much to the data."""

import argparse
import math
from functools import partial
from typing import Any

import numpy as np

import gametheory as gt
from gametheory.cli.exits import SUCCESS
from gametheory.cli.game_arguments import warnings_as_notes
from gametheory.cli.learning.named_learners import LEARNERS, TASKS, learner_for
from gametheory.cli.outputs import Output, Picture
from gametheory.cli.report.sections import Section, label_text, print_report, sentence, table
from gametheory.errors import GameTheoryError
from gametheory.files.numerals import plain_number
from gametheory.games.base import BaseGame
from gametheory.ml.learners import TABLE_PLAYERS
from gametheory.numeric.validation import read_number, whole_number
from gametheory.results.display import printable
from gametheory.results.extras import import_extra

_BUDGET = 400
_ORDERS = 10  # that the default budget pays for, if each row or group gets a value
_DOUBT = 0.05  # the chance that any value of 0 is said to differ from 0
_MOST_SEED = 2**32 - 1  # that scikit-learn takes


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
        "--numeric",
        metavar="COLUMN",
        nargs="+",
        action="extend",
        default=[],
        help="amounts, though they look like an id",
    )
    held_out = group.add_mutually_exclusive_group()
    held_out.add_argument("--test", metavar="FILE", help="the test rows, with the same columns")
    held_out.add_argument(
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
    group.add_argument(
        "--scoring", metavar="NAME", help="of scikit-learn (default: accuracy or r2, with --floor)"
    )
    group.add_argument("--positive", metavar="LABEL", help="the class that f1, recall and the like are about")
    group.add_argument("--floor", action="store_true", help="let no subset score below a constant prediction")
    group.add_argument("--min-size", metavar="N", type=int, help="the fewest rows that are fitted")
    group.add_argument("--fallback", metavar="SCORE", type=float, help="of a subset that is not fitted")
    group.add_argument(
        "--budget",
        metavar="N",
        type=int,
        help=f"of fits (default: {_BUDGET}, or {_ORDERS} orders of the groups or rows if that is more)",
    )
    group.add_argument(
        "--method",
        choices=["permutation", "fourier"],
        help="the estimator of each group's or row's value (default: permutation)",
    )
    group.add_argument("--seed", type=int, default=0, help="of the split, the learners and the sampling")
    group.add_argument("--jobs", metavar="N", type=int, help="workers, or -1 for all cores")
    group.add_argument(
        "--checkpoint", metavar="FILE", type=Output, help="from which the same command resumes"
    )


def run(arguments: argparse.Namespace) -> int:
    """Fit both learners on subsets of the data, and print their Extended Shapley values."""
    import_extra("sklearn", "ml")
    import_extra("pandas", "ml")
    _require_numbers(arguments)
    with warnings_as_notes():
        v_a, v_b, setting = _games(arguments)
    with warnings_as_notes():
        result, curves = _solved(v_a, v_b, arguments)
    sections = [setting, _shares(result, curves)]
    if arguments.groups or arguments.rows:
        sections.append(_data_values(result, list(v_a.players), arguments.groups))
    print_report(sections, arguments.json)
    if arguments.plot:
        from gametheory.plots.figures import save_credit

        save_credit(result, result if hasattr(result, "curves") else curves, arguments.plot)
    return SUCCESS


def _require_numbers(arguments: argparse.Namespace) -> None:
    if not 0 <= arguments.seed <= _MOST_SEED:
        raise GameTheoryError(f"--seed must lie between 0 and {_MOST_SEED}, not {arguments.seed}.")
    if arguments.jobs == 0:
        raise GameTheoryError("--jobs must be a count of workers, or -1 for all, not 0.")
    if arguments.min_size is not None:
        whole_number(arguments.min_size, "--min-size", 1)
    if arguments.fallback is not None:
        read_number(arguments.fallback, "--fallback")


def _games(arguments: argparse.Namespace) -> tuple[BaseGame, BaseGame | float, Section]:
    """The model's game, the baseline's game or score, and a section that says what they are."""
    from gametheory.cli.learning.named_scores import read_scoring
    from gametheory.cli.learning.task import read_task

    task, train, test = read_task(arguments)
    score = arguments.scoring or ("accuracy" if task.kind == "classification" else "r2")
    scoring, positive = read_scoring(score, arguments.positive, task)
    if positive is not None and positive not in task.y[test].tolist():
        advice = "--test file" if arguments.test else "--test-share or --seed"
        raise GameTheoryError(f"No test row has the class {positive!r}. Give another {advice}.")
    floor = arguments.floor or arguments.scoring is None
    data = [part.loc[rows].to_numpy() for rows in (train, test) for part in (task.x, task.y)]
    rows = train if arguments.rows else None
    groups = task.groups[train] if task.groups is not None else rows

    def game(word: str) -> BaseGame:
        return gt.ml.data_game(
            learner_for(word, task.kind),
            *data,
            scoring=scoring,
            floor=floor,
            groups=groups,
            min_size=arguments.min_size,
            fallback=arguments.fallback,
            seed=arguments.seed,
        )

    fixed = plain_number(arguments.baseline, False)
    fields = {
        "task": task.kind,
        "columns": task.columns,
        "scoring": score,
        "positive": positive,
        "floor": floor,
    }
    setting = _setting(arguments, fields, len(train), len(test))
    return game(arguments.model), game(arguments.baseline) if fixed is None else float(fixed), setting


def _setting(arguments: argparse.Namespace, fields: dict[str, Any], train: int, test: int) -> Section:
    text = (
        f"The task is {fields['task']} of {arguments.target} from {len(fields['columns']):,} columns, with "
        f"{train:,} rows to train on and {test:,} to test on. The score is {fields['scoring']}"
    )
    text += ", or that of a constant prediction if that is higher." if fields["floor"] else "."
    if fields["positive"] is not None:
        text += f" The positive class is {fields['positive']}."
    heading = printable(f"{arguments.model} against {arguments.baseline}, on {arguments.data}")
    return Section(heading, sentence(text), fields)


def _solved(
    v_a: BaseGame, v_b: BaseGame | float, arguments: argparse.Namespace
) -> tuple[Any, gt.LearningCurves]:
    """Exact values if the budget pays for every subset, and else an estimate; and the learning curves."""
    each_has_a_value = arguments.groups or arguments.rows or arguments.method
    budget = max(_BUDGET, 2 * _ORDERS * v_a.n) if each_has_a_value else _BUDGET
    if arguments.budget is not None:
        budget = whole_number(arguments.budget, "--budget", 1)
    if each_has_a_value and v_a.n <= TABLE_PLAYERS and 2 << v_a.n <= budget and not arguments.checkpoint:
        return gt.extended_shapley(v_a, v_b), gt.learning_curves(v_a, v_b)
    estimate: Any = gt.estimate_algorithm_value
    if each_has_a_value:
        estimate = partial(gt.estimate_extended_shapley, method=arguments.method or "permutation")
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
        + ". Other test rows would give other values."
    )
    fields = {
        "algorithm": algorithm,
        "algorithm_stderr": stderr if math.isfinite(stderr) else None,
        "total": total,
        "evaluations": fits,
        "learning_curves": {"sizes": curves.algorithm.keys(), "algorithm": a, "baseline": b},
    }
    return Section("Extended Shapley values", lines, fields)


def _data_values(result: Any, names: list[Any], groups: str | None) -> Section:
    """Groups come from the most valuable down. Rows come from the lowest up, where wrong labels are."""
    values = [float(x) for x in result.data]
    stderrs = list(getattr(result.data, "stderr", [0.0] * len(values)))
    order = np.argsort(values)[::-1] if groups else np.argsort(values, kind="stable")
    rows = [[label_text(names[k]), f"{values[k]:.3g}", f"{stderrs[k]:.2g}"] for k in order]
    lines = table([label_text(groups or "row"), "value", "stderr"], rows)
    fields: dict[str, Any] = {
        "players": names,
        "data": values,
        "data_stderr": [x if math.isfinite(x) else None for x in stderrs],
    }
    if any(stderrs):
        low, high = result.data.interval(1 - _DOUBT / len(values))  # Bonferroni's correction
        fields["differ_from_zero"] = [x for x, a, b in zip(names, low, high, strict=True) if a > 0 or b < 0]
        lines += sentence(
            _on_noise(len(fields["differ_from_zero"]), len(values), "group" if groups else "row")
        )
    heading = "from the most valuable down" if groups else "from the lowest value up"
    return Section(f"The data's part, {heading}", lines, fields)


def _on_noise(clear: int, count: int, kind: str) -> str:
    if clear:
        return (
            f"Of the {count:,} values, {clear:,} can be told from 0, with {1 - _DOUBT:.0%} confidence in all."
        )
    return (
        f"The budget was too small to tell any {kind} from 0, so this order is partly noise. "
        "Four times the --budget halves the errors."
    )
