"""Counting how one more point changes a nearest-neighbour vote, under any weighting by size.

For one test point, sort the data by distance. A point changes the vote of S in two cases only: S has fewer
than k members; or the point displaces a farther one of the other label, while the other k - 1 split evenly.
Counts and chances are kept as logarithms, since each alone would leave the range of floats.
"""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.special import gammaln

from gametheory.cube.weightings import Weighting
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

_NEGLIGIBLE = 80  # a chance below exp(-80) is dropped


@dataclass(frozen=True)
class Votes:
    """`order[t]` lists the points by distance from test point t, and `right[t]` says which have its label."""

    order: Array
    right: Array
    k: int

    @property
    def _n(self) -> int:
        return int(self.order.shape[1])

    @cached_property
    def _log_choices(self) -> Array:
        """The logarithm of comb(m, a), at [a, m + 1], for a <= k and -1 <= m <= n."""
        with np.errstate(divide="ignore"):
            factors = np.log(
                np.maximum(np.arange(-1, self._n + 1) - np.arange(self.k)[:, None], 0)
                / np.arange(1, self.k + 1)[:, None]
            )
        return np.concatenate([np.zeros((1, self._n + 2)), np.cumsum(factors, axis=0)])

    def _small_sets(self, right: int, wrong: int, log_chances: Array, extra: int) -> Array:
        """By size below k, the chance-weighted sum of the vote's sign, with `extra` added to its margin."""
        a, b = np.nonzero(np.add.outer(np.arange(self.k), np.arange(self.k)) < min(self.k, right + wrong + 1))
        chances = np.exp(
            self._log_choices[a, right + 1] + self._log_choices[b, wrong + 1] + log_chances[a + b]
        )
        return np.bincount(a + b, chances * np.sign(a - b + extra), self.k)

    def _small_chances(self, weighting: Weighting, others: int) -> Array:
        return np.array([weighting.log_chances(s, others - s)[-1] for s in range(min(self.k, others + 1))])

    def _boundary_chances(self, weighting: Weighting, skipped: int) -> Array:
        """The log chance that k named points are the nearest, with the last at each position."""
        logs = np.full(self._n, -np.inf)
        if (start := self.k - 1 + skipped) < self._n:
            logs[start:] = weighting.log_chances(self.k, self._n - 1 - start)
        return logs

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        half, totals = self._log_choices[self.k // 2], np.zeros(self._n)
        small, boundary = self._small_chances(weighting, self._n - 1), self._boundary_chances(weighting, 1)

        @cache
        def early(count: int, sign: int) -> float:
            others = (count - (sign > 0), self._n - count - (sign < 0), small)
            return float((self._small_sets(*others, sign) - self._small_sets(*others, 0)).sum() / 2)

        for order, right in zip(self.order, self.right, strict=True):
            good = np.cumsum(right) - right  # among the points that are nearer than each position
            bad, count = np.arange(self._n) - good, int(right.sum())
            displaced = np.exp(half[good + right] + half[bad + ~right] + boundary)
            for sign, own in ((1, right), (-1, ~right)):
                if own.any():
                    later = np.cumsum(np.where(own, 0, displaced)[::-1])[::-1]
                    totals[order[own]] += early(count, sign) + sign * later[own]
        return Numbers(totals / len(self.order), "float")

    @cached_property
    def _mean_votes(self) -> Array:
        """By position: over the sets of k points whose farthest stands there, the mean sign of the vote."""
        means, start = np.zeros(self._n), self.k - 1
        every = self._log_choices[start, np.arange(start, self._n) + 1]
        for right in self.right:
            good = (np.cumsum(right) - right)[start:]
            bad = np.arange(start, self._n) - good
            for a in range(self.k // 2, self.k):  # the chance of a right votes among the other k - 1
                share = np.exp(self._log_choices[a, good + 1] + self._log_choices[start - a, bad + 1] - every)
                means[start:] += share * right[start:] if a == self.k // 2 else share
        return 2 * means / len(self.right) - 1

    def _small_gains(self, log_chances: Array) -> Array:
        counts, repeats = np.unique(self.right.sum(axis=1), return_counts=True)
        gains = [self._small_sets(count, self._n - count, log_chances, 0) / 2 for count in counts.tolist()]
        return np.asarray(np.average(gains, axis=0, weights=repeats))

    def mean_gain(self, weighting: Weighting) -> Numbers:
        chances = np.exp(self._log_choices[self.k - 1, 1:-1] + self._boundary_chances(weighting, 0))
        total = (
            self._small_gains(self._small_chances(weighting, self._n)).sum() + chances @ self._mean_votes / 2
        )
        return Numbers(np.array([total]), "float")

    def gains_by_size(self) -> Numbers:
        n, k = self._n, self.k
        gains, logs = np.zeros(n + 1), gammaln(np.arange(n + 1) + 1)
        gains[:k] = self._small_gains(-self._log_choices[:, -1])[: n + 1]
        for size in range(k, n + 1):
            last = np.arange(k - 1, min(n - size + k, math.ceil(n / size * (2 * k + 2 * _NEGLIGIBLE))))
            ways = self._log_choices[k - 1, last + 1] + logs[n - 1 - last] - logs[n - 1 - last - size + k]
            chances = np.exp(ways - ways.max())
            gains[size] = chances @ self._mean_votes[last] / chances.sum() / 2
        return Numbers(gains, "float")
