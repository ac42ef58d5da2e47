"""Telling a bias from noise, and one that fades with the budget from one that stays.

A bias must pass a margin, by a t-test corrected for the number of players. What a first round suspects is
tested again on fresh seeds, so that a chance finding would have to happen twice.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from gametheory.auditing.runs import Runs, run
from gametheory.auditing.targets import Estimator
from gametheory.auditing.trials import Trial
from gametheory.numeric.arrays import Array

ORDERS = (8, 32, 128)  # the budgets, in whole orders of the players
SEEDS = 16
MARGIN = 0.01  # of the largest true value, for one player
SUM_MARGIN = 0.002  # and for the sum, which is often free of noise
ROUNDING = 1e-6  # of the largest true value; a smaller error counts as none

_FURTHER = 8  # times the last budget
_SUSPECT, _CONFIRM = 0.02, 0.0005  # chances of a false finding, on one game
_STAYS = 0.55  # a bias that fell like 1 / sqrt(budget) would keep 0.35 of its size


@dataclass(frozen=True)
class Bias:
    """The mean error of one player or coalition, by its place in the truth, or with None of the sum."""

    player: int | None
    size: float
    stays: bool


def _with_sum(runs: Runs) -> Array:
    return np.column_stack([runs.errors, runs.errors.sum(axis=1)])


def _clear(runs: Runs, chance: float) -> Array:
    """The mean errors, of each player and last of the sum, that pass their margins beyond doubt; else 0.

    The test is |mean| > margin + t * stderr, with t from Student's two-sided test. By Bonferroni's
    correction, the sum gets half of the `chance` of a false finding, and the players share the other half.
    """
    errors = _with_sum(runs)
    count, width = errors.shape
    margins = np.append(np.full(width - 1, MARGIN), SUM_MARGIN)
    chances = np.append(np.full(width - 1, chance / 2 / (width - 1)), chance / 2)
    means = errors.mean(axis=0)
    t = -stdtrit(count - 1, chances / 2)
    doubt = errors.std(axis=0, ddof=1) / np.sqrt(count) * t
    return np.where(np.abs(means) > margins + doubt, means, 0)


def biases(estimator: Estimator, trial: Trial, first: Runs, generator: np.random.Generator) -> list[Bias]:
    """The sum's bias and the largest player's bias, where `first` suspects them and more runs agree."""
    suspected = _clear(first, _SUSPECT)
    if not trial.is_efficient:  # the values have no sum to keep
        suspected[-1] = 0
    if not suspected.any():
        return []
    second = _clear(run(estimator, trial, ORDERS[-1], 3 * SEEDS, generator), _CONFIRM)
    confirmed = np.where(second * suspected > 0, second, 0)  # found twice, with the same sign
    if not confirmed.any():
        return []
    further = _clear(run(estimator, trial, _FURTHER * ORDERS[-1], SEEDS // 2, generator), _SUSPECT)
    stays = further * confirmed > _STAYS * confirmed**2  # further / confirmed > _STAYS, without dividing
    # Of the players, one whose bias stays is preferred, and then the one whose bias is largest.
    priority = np.abs(confirmed) + np.where(stays, np.abs(confirmed).max(), 0)
    player = int(np.argmax(priority[:-1]))
    found = []
    if confirmed[-1]:
        found.append(Bias(None, float(confirmed[-1]), bool(stays[-1])))
    if confirmed[player]:
        found.append(Bias(player, float(confirmed[player]), bool(stays[player])))
    return found


def rate(ladder: list[Runs]) -> float | None:
    """The slope of log error against log budget: -0.5 for plain sampling. None if the error is rounding."""
    if ladder[-1].rmse < ROUNDING:
        return None
    log_budgets = np.log([x.budget for x in ladder])
    log_errors = np.log([max(x.rmse, 1e-12) for x in ladder])
    slope, _ = np.polyfit(log_budgets, log_errors, 1)
    return float(slope)
