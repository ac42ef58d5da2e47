"""Learning curves from the coalitions that the pairs happened to hold."""

import numpy as np
from scipy.special import betaln, ndtri, stdtrit

from gametheory.estimators.moments import Moments
from gametheory.numeric.arrays import Array


def gains_by_size(sizes: Array, gains: Array) -> tuple[Array, Array, Moments]:
    """The sizes that occur, how often each does, and the moments of the gains at each."""
    seen, counts = np.unique(sizes, return_counts=True)
    groups = np.split(gains[np.argsort(sizes, kind="stable"), None], counts.cumsum()[:-1])
    each = [Moments.of(group) for group in groups]
    mean, spread, low, high = np.array([(x.mean, x.spread, x.low, x.high) for x in each])[:, :, 0].T
    return seen, counts, Moments(len(gains), mean, spread, low, high)


def learning_curve(sizes: Array, gains: Array, n: int) -> tuple[Array, Array]:
    """The mean gain at each size 0..n, and its standard error. Both ends must be among the sizes.

    A size with no sample is interpolated. Its error is infinite, as is that of a size with only one.
    """
    seen, counts, moments = gains_by_size(sizes, gains)
    # The share of a size that was not seen, by 1 / C(n, s) = (n + 1) B(s + 1, n - s + 1).
    unseen = np.round(1 - counts * (n + 1) * np.exp(betaln(seen + 1, n - seen + 1)), 9)
    freedom = np.maximum(counts - 1, 1)
    # The run's intervals have many degrees of freedom, and one size has few. So its own t is allowed for
    # here.
    errors = moments.spread * np.sqrt(unseen / (counts * freedom)) * stdtrit(freedom, 0.975) / ndtri(0.975)
    stderr = np.full(n + 1, np.inf)
    stderr[seen] = np.where((counts == 1) & (unseen > 0), np.inf, errors)
    return np.interp(np.arange(n + 1), seen, moments.mean), stderr
