"""`compare`: run several estimators on the user's games, over budgets and seeds."""

import math
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from gametheory.auditing.adapters import estimator_of
from gametheory.auditing.measures import precision_at, rank_correlation, relative_error
from gametheory.auditing.runs import Counted, Unable, result_of
from gametheory.auditing.scores import Comparison, Score
from gametheory.auditing.targets import Estimator, Target, read_target
from gametheory.auditing.truths import Malformed, Truth, as_vector
from gametheory.errors import GameTheoryError, described
from gametheory.estimators.options import switch
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.foreign import as_game
from gametheory.games.interface import is_shapiq_game, require_game
from gametheory.interruptions import keeping
from gametheory.numeric.validation import whole_number

_MOST_SEEDS = 1_000_000

Instance = tuple[list[BaseGame], Truth]  # a game or a pair of games, and the exact values


def compare(
    estimators: Mapping[str, Estimator | str],
    games: Mapping[str, Any],
    /,
    *,
    budgets: Iterable[int],
    seeds: int | Iterable[int] = 10,
    target: str | Callable[..., Any] = "shapley",
    progress: bool | None = None,
) -> Comparison:
    """Measure estimators against exact values, on any games, over budgets and seeds.

    A run's error is ‖estimate - truth‖² / ‖truth‖². Each run gets the game as a black box on the players
    0..n-1, which counts the evaluations that are really spent.

    Parameters
    ----------
    estimators : mapping
        Under each name, a function, a class of shapiq's or the name of a library's estimator, as for `audit`.
    games : mapping
        Under each name, a game of ours or of shapiq's whose exact values can be computed: a table, or a kind
        that needs none, such as `ml.tree_game`. For Extended Shapley, a pair ``(v_a, v_b)``. A list of
        these, such as one for each of 30 rows, holds the instances of one game, which are averaged.
    budgets : iterable of int
        The numbers of evaluations that the estimators are allowed.
    seeds : int or iterable of int, default 10
        A count, for the seeds 0, 1, ..., or the seeds themselves.
    target : {"shapley", "extended_shapley", "banzhaf"} or callable, default "shapley"
        What the estimators estimate. ``target(v)`` gives the exact result, by player or by coalition.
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

    aim = read_target(target)
    budgets = sorted(_whole_numbers(budgets, "budgets", 1))
    seeds = _read_seeds(seeds)
    shown = switch("progress", progress)
    scores: list[Score] = []

    def comparison() -> Comparison:
        return Comparison(tuple(scores), tuple(seeds), aim.name)

    with keeping(lambda: comparison() if scores else None), ExitStack() as stack:
        named = _by_name(estimators, "estimators")
        cases = {name: _instances(name, given, aim) for name, given in _by_name(games, "games").items()}
        _, any_truth = next(iter(cases.values()))[0]
        functions = {
            name: stack.enter_context(estimator_of(given, aim, any_truth, f"The estimator {name!r}"))
            for name, given in named.items()
        }
        for game, budget, name in progress_bar(shown, iterable=list(product(cases, budgets, functions))):
            blank = Score(
                name, game, max(x.n for _, x in cases[game]), budget, math.nan, (), "", len(cases[game])
            )
            scores.append(_runs(blank, functions[name], cases[game], seeds))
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


def _is_a_pair(given: Any) -> bool:
    return isinstance(given, tuple | list) and len(given) == 2 and not isinstance(given[0], tuple | list)


def _instances(name: str, given: Any, target: Target) -> list[Instance]:
    """For a target of one game, a tuple of two is refused. It may be a pair, whose target was forgotten."""
    is_one = _is_a_pair(given) and (target.is_of_a_pair or isinstance(given, tuple))
    if is_one or not isinstance(given, tuple | list):
        return [_with_truth(f"The game {name!r}", given, target)]
    if not given:
        raise GameTheoryError(f"The game {name!r} is an empty list.")
    return [_with_truth(f"Instance {k} of the game {name!r}", x, target) for k, x in enumerate(given)]


def _with_truth(name: str, given: Any, target: Target) -> Instance:
    if _is_a_pair(given) != target.is_of_a_pair:
        raise GameTheoryError(
            f"{name} must be a pair (v_a, v_b) if, and only if, the target is 'extended_shapley'. "
            "Instances go in a list."
        )
    parts = [as_game(x) if is_shapiq_game(x) else x for x in (given if target.is_of_a_pair else [given])]
    try:
        games = (
            list(algorithm_and_baseline(*parts)) if target.is_of_a_pair else [require_game(parts[0], "It")]
        )
        return games, target.truth(games)
    except GameTheoryError as error:
        raise type(error)(f"{name} has no exact values to compare with. {error}") from error


def _runs(blank: Score, estimator: Estimator, instances: list[Instance], seeds: list[int]) -> Score:
    """The score with its measures, from a run for each instance and seed, or with a note on a failure."""
    measured, boxes = [], []
    for (k, (games, truth)), seed in product(enumerate(instances), seeds):
        counted, start = [Counted(game, math.inf) for game in games], time.perf_counter()
        try:
            result = result_of(estimator, counted, blank.budget, seed)
            seconds = time.perf_counter() - start
            pair = as_vector(result, truth), truth.values
        except (Unable, Malformed) as error:
            where = f" on instance {k}" if len(instances) > 1 else ""
            return replace(blank, note=f"failed{where} with seed {seed}: {error}")
        measured.append((relative_error(*pair), rank_correlation(*pair), precision_at(5, *pair), seconds))
        boxes += counted
    errors, correlations, precisions, times = zip(*measured, strict=True)
    score = replace(
        blank, errors=errors, rank_correlations=correlations, precisions_at_5=precisions, times=times
    )
    if any(box.was_copied for box in boxes):
        return replace(
            score, note="it copied the game, as for another process, so its evaluations are unknown"
        )
    return replace(score, evaluations=sum(box.spent for box in boxes) / len(measured))
