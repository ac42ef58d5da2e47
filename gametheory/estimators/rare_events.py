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


def allowing_for_rare_events(mean: Mean, parts: Sequence[slice], values: int) -> Mean:
    """Wider errors, where an event that moved one entry of a part could have moved any other.

    The parts past the first `values` entries are learning curves. There an event could only have moved a
    neighbouring size, and the two ends are not sampled at all.
    """
    stderr = mean.stderr.copy()
    for part in parts:
        own = mean.influence[part]
        if (part.start or 0) < values:
            shared = np.full_like(own, own.max())
        else:
            shared = np.concatenate([own[:1], np.max([own[:-2], own[1:-1], own[2:]], axis=0), own[-1:]])
        stderr[part] = _widened(mean[part], shared)
    return replace(mean, stderr=stderr)


def has_varied(mean: Mean) -> bool:
    """Whether any two samples differ by more than rounding."""
    return bool(mean.influence.max() * mean.samples > _ROUNDING * np.abs(mean.value).max())


def _widened(mean: Mean, influence: Array) -> Array:
    """Add the unseen events, as far as the entry's own variance does not already explain their size.

    The variance grows by 3 (influence² - ordinary²) where that is positive. Here `ordinary` is how far a
    sample three standard deviations out would move the mean.
    """
    if mean.samples == 1:
        return mean.stderr
    ordinary = _ORDINARY_DEVIATIONS * mean.stderr / math.sqrt(mean.samples)
    explained = np.divide(ordinary, influence, out=np.ones_like(ordinary), where=ordinary < influence)
    unseen = influence * np.sqrt(_UNSEEN_EVENTS * (1 - explained**2))
    return np.asarray(np.hypot(mean.stderr, unseen))
