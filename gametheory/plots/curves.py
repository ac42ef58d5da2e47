"""Learning curves."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Scalar
from gametheory.plots.canvas import COLOURS, Axes, axes_for, ink, legend_below
from gametheory.results.digits import figure_text
from gametheory.results.extended import LearningCurves
from gametheory.solutions import extended

_MANY_SIZES = 30
_WILD_SPANS = 5  # a score is off the scale if it lies this many ordinary ranges outside that range
_LEAST_SPAN = 0.2  # of the ordinary scores' own size


def learning_curves(
    v_a: Any, /, v_b: BaseGame | Scalar = 0, *, ax: Axes | None = None, log: bool | None = None
) -> Axes:
    """Draw the mean scores of an algorithm and its baseline by size, with the algorithm's value shaded.

    An estimated curve has a band for its 95% intervals. A wild score on tiny subsets would flatten the rest,
    so it is left off the scale, and marked at the edge.

    Parameters
    ----------
    v_a : BaseGame, LearningCurves, ExtendedEstimate or AlgorithmEstimate
        The algorithm's game; or, in place of both games, a result of `learning_curves` or of an extended
        estimator.
    v_b : BaseGame or number, default 0
        The baseline's game. It is used only if `v_a` is a game.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.
    log : bool, optional
        Whether the sizes are on a logarithmic axis, which is linear from 0 to 1. By default they are if the
        data has 30 rows or more. The shaded area is in proportion to the value only on a linear axis.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v_a` is none of these, the games differ in their players, or Matplotlib is not installed.
    LimitError
        If the curves need a table, and the games have too many players for one.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.learning_curves(gt.Game([0, 1, 1, 2]), ax=Figure().subplots()).get_title()
    "The algorithm's value is the mean gap: 1"
    """
    if isinstance(v_a, BaseGame):
        curves = extended.learning_curves(v_a, v_b, exact=False)
    else:
        curves = getattr(v_a, "curves", v_a)
    if not isinstance(curves, LearningCurves):
        raise GameTheoryError(
            f"learning_curves draws games, curves or an extended estimate, not {described(v_a)}."
        )
    sizes = np.array(curves.algorithm.keys(), dtype=float)
    a, b = (np.asarray(x, dtype=float) for x in (curves.algorithm, curves.baseline))
    value = float(v_a.algorithm if hasattr(v_a, "curves") else np.mean(a - b))
    ax = axes_for(ax)
    has_bands = []
    for name, scores, colour in (("algorithm", a, COLOURS[1]), ("baseline", b, COLOURS[0])):
        ax.plot(
            sizes,
            scores,
            color=colour,
            marker="o" if len(sizes) < _MANY_SIZES else "",
            markersize=4,
            label=name,
        )
        is_ahead = scores >= np.maximum(a, b)
        ax.fill_between(sizes, a, b, where=is_ahead, interpolate=True, color=colour, alpha=0.12, lw=0)
        has_bands.append(_draw_band(ax, sizes, getattr(curves, name), colour))
    _leave_off_wild_scores(ax, np.tile(sizes, 2), np.concatenate([a, b]))
    if log or (log is None and sizes[-1] >= _MANY_SIZES):
        ax.set_xscale("symlog", linthresh=1, linscale=0.3, subs=range(2, 10))
        ax.set_xlim(0, sizes[-1] * 1.05)
        ax.xaxis.set_major_formatter("{x:,.0f}")
    else:
        ax.locator_params(axis="x", integer=True, nbins=6)
    ax.set(
        xlabel="size of the data",
        ylabel="mean score, with its 95% interval" if any(has_bands) else "mean score",
        title=f"The algorithm's value is the mean gap: {figure_text(value)}",
    )
    legend_below(ax, 3, gap=4)
    return ax


def _draw_band(ax: Axes, sizes: Array, curve: Any, colour: str) -> bool:
    """Draw the finite intervals of an estimated curve, and say whether there were any."""
    if not hasattr(curve, "interval"):
        return False
    low, high = map(np.asarray, curve.interval())
    known = np.isfinite(low) & np.isfinite(high)
    ax.fill_between(sizes[known], low[known], high[known], color=colour, alpha=0.35, lw=0)
    return bool((low < high)[known].any())


def _leave_off_wild_scores(ax: Axes, sizes: Array, scores: Array) -> None:
    """Fit the vertical axis to the scores that are not far from those of the larger sizes."""
    ordinary = scores[sizes >= sizes.max() / 2]
    span = max(np.ptp(ordinary), _LEAST_SPAN * np.abs(ordinary).max())
    if not span:
        return
    floor, ceiling = ordinary.min() - _WILD_SPANS * span, ordinary.max() + _WILD_SPANS * span
    tame = scores[(floor <= scores) & (scores <= ceiling)]
    room = max(np.ptp(tame), span / 4)
    low, high = ax.get_ylim()  # a wild band must not flatten the curves either
    low, high = max(low, tame.min() - room / 4), min(high, tame.max() + room / 4)
    ax.set_ylim(low, high)
    for wild, edge, marker in ((scores < low, low, "v"), (scores > high, high, "^")):
        if wild.any():
            label = f"off the scale, to {figure_text(max(scores[wild], key=abs))}"
            ax.scatter(
                sizes[wild],
                np.full(wild.sum(), edge),
                marker=marker,
                color=ink(),
                s=20,
                label=label,
                clip_on=False,
            )
