"""Learning curves, and an audit's errors."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Scalar
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, legend_below
from gametheory.solutions import extended


def learning_curves(v_a: Any, /, v_b: BaseGame | Scalar = 0, *, ax: Axes | None = None) -> Axes:
    """Draw the mean scores of an algorithm and its baseline by size, with the algorithm's value shaded.

    Parameters
    ----------
    v_a : BaseGame, LearningCurves, ExtendedEstimate or AlgorithmEstimate
        The algorithm's game; or, in place of both games, a result of `learning_curves` or of an extended
        estimator.
    v_b : BaseGame or number, default 0
        The baseline's game. It is used only if `v_a` is a game.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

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
    if not isinstance(curves, extended.LearningCurves):
        raise GameTheoryError(
            f"learning_curves draws games, curves or an extended estimate, not {described(v_a)}."
        )
    sizes = np.array(curves.algorithm.keys(), dtype=float)
    a, b = (np.asarray(x, dtype=float) for x in (curves.algorithm, curves.baseline))
    value = float(v_a.algorithm if hasattr(v_a, "curves") else np.mean(a - b))
    ax = axes_for(ax)
    for scores, colour, name in ((a, COLOURS[1], "algorithm"), (b, COLOURS[0], "baseline")):
        ax.plot(sizes, scores, color=colour, marker="o" if len(sizes) < 30 else "", markersize=4, label=name)
        ax.fill_between(
            sizes, a, b, where=scores >= np.maximum(a, b), interpolate=True, color=colour, alpha=0.2, lw=0
        )
    ax.locator_params(axis="x", integer=True, nbins=6)
    ax.set(
        xlabel="size of the data",
        ylabel="mean score",
        title=f"The algorithm's value is the mean gap: {value:.3g}",
    )
    legend_below(ax, 2, gap=4)
    return ax


def audit(report: Any, /, *, ax: Axes | None = None) -> Axes:
    """Draw an audit's error against its budget, with a line for each game. A fault's line is dashed.

    Parameters
    ----------
    report : Audit
        The result of `gametheory.audit`.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `report` is not an audit, or Matplotlib is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> report = gt.audit(lambda v, budget, seed: [0] * v.n)
    >>> gt.plots.audit(report, ax=Figure().subplots()).get_title()
    'Audit failed'
    """
    if not hasattr(report, "faults"):
        raise GameTheoryError(f"audit draws the result of gametheory.audit, not {described(report)}.")
    ax = axes_for(ax, (6.4, 5))
    colours, markers = [*COLOURS[:7], GREY], ["o", "s"]  # yellow is too faint for a line
    for k, game in enumerate(x for x in report.games if x.errors):
        fine = game.outcome in ("ok", "fading bias")
        marker, colour = divmod(k, len(colours))
        style = {"color": colours[colour], "marker": markers[marker], "ls": "-" if fine else "--"}
        ax.loglog(game.budgets, np.maximum(game.errors, 1e-6), markersize=4, label=game.name, **style)
    ax.set(xlabel="budget (evaluations)", ylabel="error / largest true value", title=f"Audit {report.status}")
    if ax.lines:
        legend_below(ax, 3, gap=4)
    return ax
