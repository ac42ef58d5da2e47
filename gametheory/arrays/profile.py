"""The profile of a game: the sums by coalition size from which every semivalue follows."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from typing import Protocol

import numpy as np

from gametheory.arrays.bitmasks import Array, membership, player_count, sizes
from gametheory.arrays.numbers import Numbers, exact_numbers
from gametheory.arrays.threads import in_shares
from gametheory.arrays.weightings import Weighting, binomials

_COLUMN_BITS = 10
_ROW_BITS = 6  # a chunk of 64 x 1024 floats stays in the cache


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
        return exact_numbers(weighting.by_coalition(m))

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return (self.marginals * self._weights(weighting, len(self.kinds) - 1)).sum()[self.kinds]

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return (self.gains * self._weights(weighting, len(self.kinds))).sum()

    def gains_by_size(self) -> Numbers:
        return self.gains * exact_numbers([Fraction(1, ways) for ways in binomials(len(self.kinds))])


def table_profile(table: Numbers) -> SumsBySize:
    """The summary of a table."""
    totals, held = sums_by_size(table)
    return SumsBySize(totals, held[:, 1:] - (totals - held)[:, :-1], np.arange(len(held)))


def sums_by_size(table: Numbers) -> tuple[Numbers, Numbers]:
    """Sums of v(S) - v({}) at each size 0..n, in one pass: in all, and for each player where S holds it."""
    n = player_count(len(table))
    sums = table.linear(_sums_by_size, 2 * math.comb(n, n // 2))
    return sums[n], sums[:n]


def _sums_by_size(data: Array) -> Array:
    """A row of sums for each player, then the totals.

    As a matrix, the table has the low bits in its columns and the high bits in its rows. Adding the
    rows of equal size leaves a small table for the low players, and likewise for the high ones.
    """
    n = player_count(len(data))
    low = min((n + 1) // 2, _COLUMN_BITS) if n < 16 else _COLUMN_BITS
    middle = min(n - low, _ROW_BITS)
    chunks = data.reshape(-1, 1 << middle, 1 << low)
    rows = np.empty((len(chunks), 1 << middle, low + 1), data.dtype)

    def add_up(share: range) -> Array:
        columns, buffer = np.zeros((n - low + 1, 1 << low), data.dtype), np.empty_like(chunks[0])
        for k in share:
            centred = np.subtract(chunks[k], data[:1], out=buffer) if data[0] else chunks[k]
            start = k.bit_count()
            columns[start : start + middle + 1] += _select_and_add(_by_size(middle), centred)
            rows[k] = _select_and_add(_by_size(low), centred.T).T
        return columns

    columns = reduce(np.add, in_shares(add_up, len(chunks), len(data)))
    lows, highs = _by_member(columns.T, n), _by_member(rows.reshape(-1, low + 1), n)
    return np.concatenate([lows[:-1], highs])


@cache
def _by_size(bits: int) -> Array:
    return np.equal.outer(np.arange(bits + 1), sizes(bits)).astype(np.float64)


def _select_and_add(selectors: Array, matrix: Array) -> Array:
    """The product of a 0/1 matrix with `matrix`. Python objects skip the multiplications."""
    if matrix.dtype != object:
        product: Array = selectors @ matrix
        return product
    return np.stack([matrix[selector > 0].sum(axis=0) for selector in selectors])


def _by_member(partial: Array, n: int) -> Array:
    """Finish the sums for one group of players; partial[m, k] is for mask m plus k other players."""
    bits = player_count(len(partial))
    masks = np.arange(len(partial))
    by_size = np.zeros((len(partial), n + 1), partial.dtype)
    by_size[masks[:, None], sizes(bits)[:, None] + np.arange(partial.shape[1])] = partial
    selectors = np.ones((bits + 1, len(partial)))
    selectors[:bits] = membership(masks, bits).T
    return _select_and_add(selectors, by_size)
