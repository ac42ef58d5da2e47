"""The profile of a game: the sums by coalition size from which every semivalue follows.

With g(S) = v(S) - v({}), let total[s] be the sum of g over the coalitions of size s, and held[i, s] the
sum over those that hold player i. Then i's marginal contributions to the coalitions of size s add up to

    held[i, s + 1] - (total[s] - held[i, s]).
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import Protocol

import numpy as np

from gametheory.cube.bitmasks import player_count
from gametheory.cube.blocked_sums import sums_by_size_and_member, weighted_sums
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
    """The summary of a large table of floats.

    Each weighting takes a pass of its own over the table, which is quicker than the whole profile.
    """

    def __init__(self, table: Numbers) -> None:
        self._table, self._n = table, player_count(len(table))
        self._totals: Array | None = None  # every pass yields them

    def _sweep(self, weights: Array) -> tuple[Array, Array]:
        sums = self._table.linear_in_parts(partial(weighted_sums, weights), 1).data
        self._totals = sums[self._n :]
        return sums[: self._n], self._totals

    def _gains(self) -> Array:
        return self._sweep(np.zeros(self._n + 1))[1] if self._totals is None else self._totals

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        chances, scale = _whole_chances(weighting, self._n - 1)
        # With p = chances and s = len(S), player i's value is
        #     Σ_{S ∋ i} (p[s - 1] + p[s]) g(S) - Σ_S p[s] g(S),    where p[-1] = p[n] = 0.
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
    """The probability of any one coalition of each size 0..m, among m players."""
    return exact_numbers(weighting.by_coalition(m))


@lru_cache(maxsize=64)
def _whole_chances(weighting: Weighting, m: int) -> tuple[Array, float]:
    """`_chances` as floats times a scale.

    The floats are whole numbers over a power of two, so that weighted sums of small whole numbers
    stay exact.
    """
    chances = _chances(weighting, m)
    power = 1 << chances.denominator.bit_length()
    return Numbers(chances.data, "exact", power).floats(), power / chances.denominator


def _means(sums: Numbers) -> Numbers:
    return sums * exact_numbers([Fraction(1, ways) for ways in binomials(len(sums) - 1)])


def table_profile(table: Numbers) -> Summary:
    """The summary of a table."""
    if table.system == "float" and len(table) >= _LEAST_SWEPT:
        return SweptTable(table)
    totals, held = sums_by_size(table)
    return SumsBySize(totals, held[:, 1:] - (totals - held)[:, :-1], np.arange(len(held)))


def sums_by_size(table: Numbers) -> tuple[Numbers, Numbers]:
    """Sums of v(S) - v({}) at each size 0..n, in one pass: in all, and for each player where S holds it."""
    n = player_count(len(table))
    sums = table.linear_in_parts(partial(sums_by_size_and_member, n), 2 * math.comb(n, n // 2))
    return sums[n], sums[:n]
