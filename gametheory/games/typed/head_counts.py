"""Summaries of games whose players come in a few interchangeable kinds.

A grid holds such a game's worth for every head count: axis k runs over how many of kind k are present.

The head count h stands for Π_k C(n_k, h_k) coalitions, where kind k has n_k players. So a sum over the
coalitions of size s is a sum over the h with Σ_k h_k = s, with those products as weights. Differences
along axis k are the marginal contributions of a player of kind k, on a grid with one such player fewer.
"""

import math
from collections.abc import Sequence
from functools import partial, reduce

import numpy as np

from gametheory.cube.size_sums import SumsBySize
from gametheory.cube.weightings import Weighting, binomials
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, concatenate, exact_integers


class MeansBySize(SumsBySize):
    """`SumsBySize` in floats, with means in place of sums, which would overflow past 1,000 players."""

    def _weights(self, weighting: Weighting, m: int) -> Numbers:
        return Numbers(weighting.by_size(m), "float")

    def gains_by_size(self) -> Numbers:
        return self.gains


def grid_summary(grid: Numbers, kinds: Array) -> SumsBySize:
    """The summary of a grid, where `kinds` gives each player's axis. Every axis has a player."""
    in_floats = grid.system == "float"
    by_size = _means if in_floats else _sums
    steps = (grid.linear(partial(np.diff, axis=axis), 2) for axis in range(grid.data.ndim))
    gains = by_size(grid - grid.rearranged(np.ravel)[0])
    marginals = concatenate([by_size(step)[np.newaxis] for step in steps])
    if in_floats:
        return MeansBySize(gains, marginals, kinds)
    return SumsBySize(gains, marginals, kinds)


def grid_cost(counts: Sequence[int]) -> int:
    """About how many nanoseconds `grid_summary` takes on exact numbers."""
    return math.prod(count + 1 for count in counts) * (len(counts) + 1) * (150 + sum(counts) // 3)


def outer_sum(axes: Sequence[Array]) -> Array:
    """The grid of all sums of one entry from each axis."""
    return reduce(np.add.outer, axes)


def _sizes(shape: tuple[int, ...]) -> Array:
    """The number of players at each head count, flat."""
    return outer_sum([np.arange(length) for length in shape]).ravel()


def _sums(grid: Numbers) -> Numbers:
    """The sum of a grid's values over the coalitions of each size."""
    shape = grid.data.shape
    ways = reduce(np.multiply.outer, [exact_integers(binomials(k - 1)).data.astype(object) for k in shape])
    cells = np.flatnonzero(grid.data)
    sums = np.zeros(sum(shape) - len(shape) + 1, dtype=object)
    np.add.at(sums, _sizes(shape)[cells], grid.data.ravel()[cells].astype(object) * ways.ravel()[cells])
    return Numbers(sums, grid.system, grid.denominator)


def _means(grid: Numbers) -> Numbers:
    """The mean of a grid's values at each size s, where h has the chance Π_k C(n_k, h_k) / C(n, s)."""
    shape, sizes = grid.data.shape, _sizes(grid.data.shape)
    log_ways = outer_sum([_log_binomials(length - 1) for length in shape]).ravel()
    shares = np.exp(log_ways - _log_binomials(int(sizes[-1]))[sizes])
    shares /= np.bincount(sizes, shares)[sizes]  # removes most of the logarithms' rounding
    return grid.linear(lambda data: np.bincount(sizes, shares * data.ravel()), 1)


def _log_binomials(m: int) -> Array:
    """The logarithms of C(m, s), for s = 0..m."""
    s = np.arange(m)
    return np.concatenate([[0.0], np.cumsum(np.log((m - s) / (s + 1)))])
