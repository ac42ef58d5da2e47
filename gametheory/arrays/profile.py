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
from gametheory.arrays.weightings import Weighting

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
class Profile:
    """Sums of v(S) - v({}) over each size 0..n: in all, and over the coalitions that hold a player.

    `held` has a row for each kind of player, and `kinds` gives each player's row.
    """

    totals: Numbers
    held: Numbers
    kinds: Array

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        marginals = self.held[:, 1:] - (self.totals - self.held)[:, :-1]
        weights = exact_numbers(weighting.by_coalition(len(self.totals) - 2))
        return (marginals * weights).sum()[self.kinds]

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return (self.totals * exact_numbers(weighting.by_coalition(len(self.totals) - 1))).sum()

    def gains_by_size(self) -> Numbers:
        n = len(self.totals) - 1
        return self.totals * exact_numbers([Fraction(1, math.comb(n, s)) for s in range(n + 1)])


def table_profile(table: Numbers) -> Profile:
    """The profile of a table, in one pass over it."""
    n = player_count(len(table))
    sums = table.linear(_sums_by_size, 2 * math.comb(n, n // 2))
    return Profile(totals=sums[n], held=sums[:n], kinds=np.arange(n))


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
