"""The profile of a game: the sums by coalition size from which every semivalue follows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import Protocol

import numpy as np

from gametheory.cube.bitmasks import player_count, sizes
from gametheory.cube.blocked_sums import sums_by_member, sums_by_size_and_member, weighted_sums
from gametheory.cube.weightings import Weighting, binomials
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers, finite_floats

_LEAST_SWEPT = 1 << 15


class Summary(Protocol):
    """What semivalues and Extended Shapley ask of a game. Each kind of game answers in its own way."""

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        """For each player, the mean of v(S + i) - v(S), with S drawn from the other players."""

    def mean_gain(self, weighting: Weighting) -> Numbers:
        """The mean of v(S) - v({}), with S drawn from all players, as an array of length one."""

    def gains_by_size(self) -> Numbers:
        """The mean of v(S) - v({}) at each size 0..n."""


@dataclass(frozen=True)
class SumsBySize:
    """Sums over the coalitions of each size: of v(S) - v({}), and of each kind's marginals.

    `marginals` has a row for each kind of player, and `kinds` gives each player's row.
    """

    gains: Numbers
    marginals: Numbers
    kinds: Array

    def _weights(self, weighting: Weighting, m: int) -> Numbers:
        return _chances(weighting, m)

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return (self.marginals * self._weights(weighting, len(self.kinds) - 1)).sum()[self.kinds]

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return (self.gains * self._weights(weighting, len(self.kinds))).sum()

    def gains_by_size(self) -> Numbers:
        return _means(self.gains)


class SweptTable:
    """The summary of a large table of floats. Each weighting takes a pass, quicker than one for them all."""

    def __init__(self, table: Numbers) -> None:
        self._table, self._n = table, player_count(len(table))
        self._totals: Array | None = None  # every pass yields them

    def _sweep(self, weights: Array) -> tuple[Array, Array]:
        sums = self._table.linear_in_parts(partial(weighted_sums, weights, centred=True), 1).data
        self._totals = sums[self._n :]
        return sums[: self._n], self._totals

    def _gains(self) -> Array:
        return self._sweep(np.zeros(self._n + 1))[1] if self._totals is None else self._totals

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        chances, scale = _whole_chances(weighting, self._n - 1)
        # v(S) counts for each member and against everyone else. So take it from all, and give it back.
        held, totals = self._sweep(np.convolve(chances, [1, 1]))
        with np.errstate(over="ignore", invalid="ignore"):
            return finite_floats((held - (totals[:-1] * chances).sum()) * scale)

    def mean_gain(self, weighting: Weighting) -> Numbers:
        chances, scale = _whole_chances(weighting, self._n)
        with np.errstate(over="ignore", invalid="ignore"):
            return finite_floats((self._gains() * chances).sum(keepdims=True) * scale)

    def gains_by_size(self) -> Numbers:
        return _means(Numbers(self._gains(), "float"))


def _chances(weighting: Weighting, m: int) -> Numbers:
    return exact_numbers(weighting.by_coalition(m))


@lru_cache(maxsize=64)
def _whole_chances(weighting: Weighting, m: int) -> tuple[Array, float]:
    """`_chances` as floats times a scale. The floats are whole numbers over a power of two, so that
    weighted sums of small whole numbers stay exact.
    """
    chances = _chances(weighting, m)
    power = 1 << chances.denominator.bit_length()
    return Numbers(chances.data, "exact", power).floats(), power / chances.denominator


def _means(sums: Numbers) -> Numbers:
    return sums * exact_numbers([Fraction(1, ways) for ways in binomials(len(sums) - 1)])


def _is_worth_sweeping(table: Numbers) -> bool:
    return table.system == "float" and len(table) >= _LEAST_SWEPT


def table_profile(table: Numbers) -> Summary:
    """The summary of a table."""
    if _is_worth_sweeping(table):
        return SweptTable(table)
    totals, held = sums_by_size(table)
    return SumsBySize(totals, held[:, 1:] - (totals - held)[:, :-1], np.arange(len(held)))


def sums_by_size(table: Numbers) -> tuple[Numbers, Numbers]:
    """Sums of v(S) - v({}) at each size 0..n, in one pass: in all, and for each player where S holds it."""
    n = player_count(len(table))
    sums = table.linear_in_parts(partial(sums_by_size_and_member, n), 2 * math.comb(n, n // 2))
    return sums[n], sums[:n]


def by_member(coefficients: Numbers, weight: Callable[[int], Fraction]) -> Numbers:
    """For each player, the sum of weight(len(T)) * coefficient(T) over the T that hold the player."""
    n = player_count(len(coefficients))
    weights = exact_numbers([0, *map(weight, range(1, n + 1))]).to(coefficients.system)
    if _is_worth_sweeping(coefficients):
        return coefficients.linear_in_parts(partial(weighted_sums, weights.data, centred=False), 1)[:n]
    return (coefficients * weights[sizes(n)]).linear(sums_by_member, len(coefficients))
