"""A warning for games whose estimate is ruled by wild scores on a few small coalitions.

A data game's floor prevents them. Without it, or in a user's own function, a linear model on as many rows
as it has features can score an R² of -1000. The mean of such scores may not even exist. A standard error
cannot show that, so the learning curve is held against the range of the game's ordinary values.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gametheory.errors import advised, outside_package
from gametheory.estimators.meters import Anchored
from gametheory.estimators.moments import Moments
from gametheory.games.interface import no_skill_value_of
from gametheory.numeric.arrays import Array

DOMINANT_SPANS = 10  # an order pays out about one range of ordinary scores, unless wild ones add this many
_WILD_SPANS = 3  # a mean score is wild if it lies this many ordinary ranges outside that range


@dataclass(frozen=True)
class Curve:
    """A game's sampled gains v(S) - v({}) by size."""

    sizes: Array
    gains: Moments
    weights: Array
    """Scaled so that the small sizes dominate if weights @ their excess passes the ordinary range."""


def warn_if_dominated(games: Sequence[Anchored], curves: Sequence[Curve]) -> None:
    """Warn if the sizes whose mean score lies far outside the ordinary range carry too much of the estimate.

    The ordinary range holds the values of the larger half of the sizes, and the score without skill.
    """
    span = 0.0
    for anchored, curve in zip(games, curves, strict=False):
        large = curve.sizes >= anchored.game.n / 2
        no_skill = no_skill_value_of(anchored.game)
        reference = 0.0 if no_skill is None else no_skill - anchored.offset
        low = min(reference, curve.gains.low[large].min())
        high = max(reference, curve.gains.high[large].max())
        span = max(span, high - low)  # a flat baseline is judged on the algorithm's scale
        _warn_of_one(anchored, curve, low, high, span)


def _warn_of_one(anchored: Anchored, curve: Curve, low: float, high: float, span: float) -> None:
    excess = np.maximum(low - curve.gains.mean, curve.gains.mean - high)
    wild = excess > _WILD_SPANS * span
    if not span or curve.weights[wild] @ excess[wild] <= span:
        return
    worst = int(excess.argmax())
    message = (
        f"A few tiny subsets dominate this estimate, so its error bars may not hold. Those of size "
        f"{curve.sizes[worst]:,} score {curve.gains.mean[worst] + anchored.offset:.3g} on average, where "
        f"ordinary scores lie between {low + anchored.offset:.3g} and {high + anchored.offset:.3g}."
    )
    warnings.warn(
        advised(
            message,
            "Bound the score, as floor=True does in a data_game.",
            "Bound the score, as --floor does.",
        ),
        stacklevel=outside_package(),
    )
