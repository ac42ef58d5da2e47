"""How near one estimate is to the truth."""

import math

import numpy as np

from gametheory.numeric.arrays import Array

_DIGITS = 10  # of the largest value; two that agree so far are tied, as those of symmetric players are


def relative_error(estimate: Array, truth: Array) -> float:
    """‖estimate - truth‖² / ‖truth‖²."""
    unit = np.abs(truth).max()
    return float(np.sum(((estimate - truth) / unit) ** 2) / np.sum((truth / unit) ** 2))


def rank_correlation(estimate: Array, truth: Array) -> float:
    """Spearman's: the correlation of the ranks, of which tied values share the mean. NaN if all are tied."""
    a, b = (_ranks(_rounded(x)) - (len(x) + 1) / 2 for x in (estimate, truth))
    return float(a @ b / np.sqrt((a @ a) * (b @ b))) if a.any() and b.any() else math.nan


def precision_at(k: int, estimate: Array, truth: Array) -> float:
    """Of the k largest estimates in absolute value, the share that are among the k largest true values.

    A true value that ties with the k-th counts as one of them. Tied estimates share the places that are left.
    """
    k, estimate, truth = min(k, len(truth)), np.abs(_rounded(estimate)), np.abs(_rounded(truth))
    is_top, least = truth >= np.sort(truth)[-k], np.sort(estimate)[-k]
    above, tied = estimate > least, estimate == least
    return float((is_top[above].sum() + (k - above.sum()) * is_top[tied].mean()) / k)


def _rounded(values: Array) -> Array:
    return np.asarray(np.round(values / (np.abs(values).max() or 1), _DIGITS))


def _ranks(values: Array) -> Array:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((counts.cumsum() - (counts - 1) / 2)[places])
