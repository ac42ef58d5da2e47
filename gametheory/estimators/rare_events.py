"""Standard errors that allow for events too rare to have been sampled well.

A voter who is pivotal once in 200 orders shows no variance at all in most runs of 50. In general, a mean
that rests on k rare events has the variance k * influence**2, where the influence is what one event adds.
That is too small just when k fell short by chance. So three more events are assumed, as in the rule of
three. For a Poisson count, k + 1.96 * sqrt(k + 3) lies just above the exact one-sided 95% bound.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gametheory.estimators.moments import Mean
from gametheory.numeric.arrays import Array

_UNSEEN_EVENTS = 3
_ORDINARY_DEVIATIONS = 3  # a sample this many standard deviations out is no rare event
_ROUNDING = 1e-9


def allowing_for_rare_events(mean: Mean, parts: Sequence[slice]) -> Mean:
    """Wider errors, where an event that moved one entry of a part could have moved any other."""
    stderr = mean.stderr.copy()
    for part in parts:
        stderr[part] = _widened(mean[part], float(mean.influence[part].max()))
    return replace(mean, stderr=stderr)


def has_varied(mean: Mean) -> bool:
    """Whether any two samples differ by more than rounding."""
    return bool(mean.influence.max() * mean.samples > _ROUNDING * np.abs(mean.value).max())


def _widened(mean: Mean, influence: float) -> Array:
    """Add the unseen events, as far as the entry's own variance does not already explain their size.

    The variance grows by 3 (influence² - ordinary²) where that is positive. Here `ordinary` is how far a
    sample three standard deviations out would move the mean.
    """
    if not influence or mean.samples == 1:
        return mean.stderr
    ordinary = _ORDINARY_DEVIATIONS * mean.stderr / math.sqrt(mean.samples)
    explained = np.minimum(ordinary / influence, 1)
    unseen = influence * np.sqrt(_UNSEEN_EVENTS * (1 - explained**2))
    return np.asarray(np.hypot(mean.stderr, unseen))
