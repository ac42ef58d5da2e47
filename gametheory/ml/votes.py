"""Counting how one more point changes a nearest-neighbour vote, under any weighting by size.

For one test point, sort the data by distance. A point changes the vote of S in two cases only: S has fewer
than k members; or the point displaces a farther one of the other label, while the other k - 1 split evenly.
Counts and chances are kept as logarithms, since each alone would leave the range of floats.

Below, a point is right if it has the test point's label, and positions in the sorted order count from 0.
Under a majority, the gain v(S) - v({}) is half the sign of the margin, right less wrong.
`chance(inside, outside)` is the weighting's, and the public methods are those of `cube.size_sums.Summary`.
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
        # comb(m, a) is the product of (m - j) / (j + 1) over j < a.
        m, j = np.arange(-1, self._n + 1), np.arange(self.k)[:, None]
        with np.errstate(divide="ignore"):
            factors = np.log(np.maximum(m - j, 0) / (j + 1))
        return np.concatenate([np.zeros((1, self._n + 2)), np.cumsum(factors, axis=0)])

    def _small_sets(self, right: int, wrong: int, log_chances: Array, extra: int) -> Array:
        """For each s < k: Σ comb(right, a) comb(wrong, b) chance[s] sign(a - b + extra) over a + b = s."""
        a, b = np.nonzero(np.add.outer(np.arange(self.k), np.arange(self.k)) < min(self.k, right + wrong + 1))
        chances = np.exp(
            self._log_choices[a, right + 1] + self._log_choices[b, wrong + 1] + log_chances[a + b]
        )
        return np.bincount(a + b, chances * np.sign(a - b + extra), self.k)

    def _small_chances(self, weighting: Weighting, others: int) -> Array:
        """The log chance of any one coalition of each size below k, among `others` points."""
        return np.array([weighting.log_chances(s, others - s)[-1] for s in range(min(self.k, others + 1))])

    def _boundary_chances(self, weighting: Weighting, skipped: int) -> Array:
        """The log chance that k named points are the nearest, with the last at each position.

        `skipped` of the nearer points are not drawn at all.
        """
        logs = np.full(self._n, -np.inf)
        start = self.k - 1 + skipped
        if start < self._n:
            logs[start:] = weighting.log_chances(self.k, self._n - 1 - start)
        return logs

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        """Each point's mean marginal contribution: that to the sets of under k, and that by displacing.

        Point i displaces the point of the other label at a farther position p, and so turns the vote, with
        the chance comb(g, h) comb(b, h) chance(k, p - k). Here h = (k - 1) / 2, and g right and b wrong
        points other than i are nearer than p. A suffix sum over p serves every i at once.
        """
        half, totals = self._log_choices[self.k // 2], np.zeros(self._n)
        small = self._small_chances(weighting, self._n - 1)
        boundary = self._boundary_chances(weighting, 1)

        @cache
        def to_small_sets(all_right: int, sign: int) -> float:
            """What a right point (sign 1) or a wrong one (sign -1) adds to the sets of under k others."""
            others_right = all_right - 1 if sign > 0 else all_right
            others_wrong = self._n - 1 - others_right
            after = self._small_sets(others_right, others_wrong, small, sign)
            before = self._small_sets(others_right, others_wrong, small, 0)
            return float((after - before).sum() / 2)

        for order, right in zip(self.order, self.right, strict=True):
            good = np.cumsum(right) - right  # among the points that are nearer than each position
            bad = np.arange(self._n) - good
            # half[m + 1] is log comb(m, h). Point i is not counted, and it is wrong just where p is right.
            displaced = np.exp(half[good + right] + half[bad + ~right] + boundary)
            for sign, own in ((1, right), (-1, ~right)):
                if own.any():
                    later = np.cumsum(np.where(own, 0, displaced)[::-1])[::-1]
                    totals[order[own]] += to_small_sets(int(right.sum()), sign) + sign * later[own]
        return Numbers(totals / len(self.order), "float")

    @cached_property
    def _mean_gains(self) -> Array:
        """By position: over the sets of k points whose farthest stands there, the mean gain."""
        means, start = np.zeros(self._n), self.k - 1
        every = self._log_choices[start, np.arange(start, self._n) + 1]
        for right in self.right:
            good = (np.cumsum(right) - right)[start:]
            bad = np.arange(start, self._n) - good
            for a in range(self.k // 2, self.k):  # the chance of a right votes among the other k - 1
                share = np.exp(self._log_choices[a, good + 1] + self._log_choices[start - a, bad + 1] - every)
                if a == self.k // 2:  # they split evenly, so the farthest decides
                    share = share * right[start:]
                means[start:] += share
        return means / len(self.right) - 1 / 2

    def _small_gains(self, log_chances: Array) -> Array:
        """For each size below k, the chance-weighted sum of the gains, averaged over the test points."""
        counts, repeats = np.unique(self.right.sum(axis=1), return_counts=True)
        gains = [self._small_sets(count, self._n - count, log_chances, 0) / 2 for count in counts.tolist()]
        return np.asarray(np.average(gains, axis=0, weights=repeats))

    def mean_gain(self, weighting: Weighting) -> Numbers:
        """The mean of v(S) - v({}): over the sets of under k, and over the others by their k-th nearest.

        That member stands at position p with the chance comb(p, k - 1) chance(k, p + 1 - k).
        """
        chances = np.exp(self._log_choices[self.k - 1, 1:-1] + self._boundary_chances(weighting, 0))
        total = self._small_gains(self._small_chances(weighting, self._n)).sum() + chances @ self._mean_gains
        return Numbers(np.array([total]), "float")

    def gains_by_size(self) -> Numbers:
        """The mean of v(S) - v({}) at each size.

        In a set of size s >= k, the k-th nearest member stands at position p with a chance proportional to
        comb(p, k - 1) comb(n - 1 - p, s - k). The far positions, whose chance is negligible, are left out.
        """
        n, k = self._n, self.k
        gains, log_factorials = np.zeros(n + 1), gammaln(np.arange(n + 1) + 1)
        gains[:k] = self._small_gains(-self._log_choices[:, -1])[: n + 1]
        for size in range(k, n + 1):
            reach = math.ceil(n / size * (2 * k + 2 * _NEGLIGIBLE))
            last = np.arange(k - 1, min(n - size + k, reach))
            farther = n - 1 - last
            ways = (
                self._log_choices[k - 1, last + 1]
                + log_factorials[farther]
                - log_factorials[farther - size + k]
            )
            chances = np.exp(ways - ways.max())
            gains[size] = chances @ self._mean_gains[last] / chances.sum()
        return Numbers(gains, "float")


class SoftVotes(Votes):
    """The same for the soft vote, in which v(S) is the number of right points among S's k nearest, over k."""

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        """With r = 1 if right, point i adds r_i / k to a set of under k, and else (r_i - r_p) / k.

        It displaces the point at a farther position p with the chance comb(p - 1, k - 1) chance(k, p - k).
        For Shapley's weighting this is Theorem 1 of Jia and others, "Efficient task-specific data valuation
        for nearest neighbor algorithms" (2019).
        """
        n, small = self._n, self._small_chances(weighting, self._n - 1)
        is_small = np.exp(self._log_choices[: len(small), n] + small).sum()
        displaced = np.exp(self._log_choices[self.k - 1, :n] + self._boundary_chances(weighting, 1))
        totals = np.zeros(n)
        for order, right in zip(self.order, self.right, strict=True):
            wrong_ones, right_ones = (np.cumsum((displaced * x)[::-1])[::-1] for x in (~right, right))
            totals[order] += np.where(right, is_small + wrong_ones, -right_ones)
        return Numbers(totals / (self.k * len(self.order)), "float")

    @cached_property
    def _mean_gains(self) -> Array:
        """The other k - 1 members are any of the nearer points."""
        shares = self.right.mean(axis=0)
        nearer = (np.cumsum(shares) - shares) / np.maximum(np.arange(self._n), 1)
        return np.asarray((shares + (self.k - 1) * nearer) / self.k)

    def _small_gains(self, log_chances: Array) -> Array:
        sizes = np.arange(min(self.k, self._n + 1))
        chances = np.exp(self._log_choices[sizes, -1] + log_chances[sizes])
        return np.asarray(chances * sizes * self.right.mean() / self.k)
