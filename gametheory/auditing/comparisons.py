"""`compare`: run several estimators on the user's games, over budgets and seeds."""

import math
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from itertools import product
from typing import Any

import numpy as np

from gametheory.auditing.adapters import adapter
from gametheory.auditing.runs import Counted, Malformed, Unable, estimated
from gametheory.auditing.scores import Comparison, Score
from gametheory.auditing.targets import TARGETS, Estimator, checked_estimator, true_values
from gametheory.errors import GameTheoryError, described, require_choice
from gametheory.estimators.options import switch
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.foreign import as_game
from gametheory.games.interface import is_shapiq_game, require_game
from gametheory.interruptions import keeping
from gametheory.numeric.arrays import Array
from gametheory.numeric.validation import whole_number

_MOST_SEEDS = 1_000_000


def compare(
    estimators: Mapping[str, Estimator | str],
    games: Mapping[str, Any],
    /,
    *,
    budgets: Iterable[int],
    seeds: int | Iterable[int] = 10,
    target: str = "shapley",
    progress: bool | None = None,
) -> Comparison:
    """Measure estimators against exact values, on any games, over budgets and seeds.

    A run's error is ‖estimate - truth‖² / ‖truth‖². Each run gets the game as a black box on the players
    0..n-1, which counts the evaluations that are really spent.

    Parameters
    ----------
    estimators : mapping
        Under each name, a function or the name of a library's estimator, as for `audit`.
    games : mapping
        Under each name, a game of ours or of shapiq's whose exact values can be computed: a table, or a kind
        that needs none, such as `ml.tree_game`. For Extended Shapley, a pair ``(v_a, v_b)``.
    budgets : iterable of int
        The numbers of evaluations that the estimators are allowed.
    seeds : int or iterable of int, default 10
        A count, for the seeds 0, 1, ..., or the seeds themselves.
    target : {"shapley", "extended_shapley", "banzhaf"}, default "shapley"
        What the estimators estimate.
    progress : bool, optional
        Force the progress bar on or off. By default it shows on a terminal.

    Returns
    -------
    Comparison
        A score for each estimator, game and budget. If an estimator fails there, its error is NaN and
        a note says why.

    Raises
    ------
    GameTheoryError
        If an argument is invalid, a function has the wrong signature, a named library is not installed,
        or a game's true values are all 0.
    LimitError
        If a game is too large for exact values.

    Examples
    --------
    >>> import gametheory as gt
    >>> def equal_shares(v, budget, seed):
    ...     return [(v(v.players) - v([])) / v.n] * v.n
    >>> result = gt.compare({"equal": equal_shares}, {"glove": gt.gallery.glove()}, budgets=[8], seeds=2)
    >>> round(result.scores[0].error, 3), result.scores[0].evaluations
    (0.333, 2.0)
    """
    from gametheory.estimators.progress import progress_bar  # tqdm is slow to load

    require_choice("target", target, TARGETS)
    budgets = sorted(_whole_numbers(budgets, "budgets", 1))
    seeds = _read_seeds(seeds)
    shown = switch("progress", progress)
    scores: list[Score] = []

    def comparison() -> Comparison:
        return Comparison(tuple(scores), tuple(seeds), target)

    with keeping(lambda: comparison() if scores else None), ExitStack() as stack:
        functions = {}
        for name, given in _by_name(estimators, "estimators").items():
            if isinstance(given, str):
                functions[name] = stack.enter_context(adapter(given, target))
            else:
                functions[name] = checked_estimator(given, target, f"The estimator {name!r}")
        cases = {name: _with_truth(name, given, target) for name, given in _by_name(games, "games").items()}
        for game, budget, name in progress_bar(shown, iterable=list(product(cases, budgets, functions))):
            played, truth = cases[game]
            errors, spent, note = _runs(functions[name], played, truth, budget, seeds)
            scores.append(Score(name, game, played[0].n, budget, spent, errors, note))
    return comparison()


def _by_name(given: Any, argument: str) -> dict[str, Any]:
    if not isinstance(given, Mapping) or not given:
        raise GameTheoryError(
            f"{argument} must map one or more names to {argument}, and is {described(given)}."
        )
    return dict(given)


def _whole_numbers(given: Any, argument: str, least: int) -> list[int]:
    listed = list(given) if np.iterable(given) and not isinstance(given, str) else [given]
    numbers = [whole_number(x, f"Each of {argument}", least) for x in listed]
    if not numbers or len(set(numbers)) < len(numbers):
        raise GameTheoryError(f"{argument} must list one or more numbers, each once, not {numbers!r:.60}.")
    return numbers


def _read_seeds(seeds: Any) -> list[int]:
    if np.iterable(seeds):
        return _whole_numbers(seeds, "seeds", 0)
    count = whole_number(seeds, "seeds", 1)
    if count > _MOST_SEEDS:
        raise GameTheoryError(f"seeds is a count of at most {_MOST_SEEDS:,}. For one seed, give [{count}].")
    return list(range(count))


def _with_truth(name: str, given: Any, target: str) -> tuple[list[BaseGame], Array]:
    """The game or the pair of games, and the true values."""
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    if is_pair != (target == "extended_shapley"):
        raise GameTheoryError(
            f"The game {name!r} must be a pair (v_a, v_b) if, and only if, the target is 'extended_shapley'."
        )
    parts = [as_game(x) if is_shapiq_game(x) else x for x in (given if is_pair else [given])]
    try:
        games = list(algorithm_and_baseline(*parts)) if is_pair else [require_game(parts[0], "It")]
        truth = true_values(games, target)
    except GameTheoryError as error:
        raise type(error)(f"The game {name!r} has no exact values to compare with. {error}") from error
    if not truth.any():
        raise GameTheoryError(
            f"The true values of the game {name!r} are all 0, so no error is relative to them."
        )
    return games, truth


def _runs(
    estimator: Estimator, games: list[BaseGame], truth: Array, budget: int, seeds: list[int]
) -> tuple[tuple[float, ...], float, str]:
    """The error under each seed, the mean number of evaluations, and a note if either is not known."""
    errors, boxes, unit = [], [], np.abs(truth).max()
    for seed in seeds:
        counted = [Counted(game, math.inf) for game in games]
        try:
            estimate = estimated(estimator, counted, budget, seed, len(truth))
        except (Unable, Malformed) as error:
            return (), math.nan, f"failed with seed {seed}: {error}"
        errors.append(float(np.sum(((estimate - truth) / unit) ** 2) / np.sum((truth / unit) ** 2)))
        boxes += counted
    if any(box.was_copied for box in boxes):
        return (
            tuple(errors),
            math.nan,
            "it copied the game, as for another process, so its evaluations are unknown",
        )
    return tuple(errors), sum(box.spent for box in boxes) / len(seeds), ""
