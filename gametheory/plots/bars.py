"""Bar charts of values and of the spectrum."""

from typing import Any

import numpy as np

from gametheory.decomposition import variance
from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, ink, legend_below
from gametheory.results.values import LabelledValues, key_text, numbers_of
from gametheory.solutions.extended import ExtendedValues, with_algorithm

_MOST_BARS = 30


def spectrum(v: BaseGame, /, *, ax: Axes | None = None) -> Axes:
    """Draw the share of the game's variance at each Fourier degree. Shapley sees only the odd degrees.

    Parameters
    ----------
    v : BaseGame
        The game.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, or Matplotlib is not installed.
    LimitError
        If the game has too many players for a table.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.spectrum(gt.gallery.glove(), ax=Figure().subplots()).get_title()
    'Fourier spectrum'
    """
    shares = 100 * np.asarray(variance.spectrum(v, exact=False).by_degree, dtype=float)
    degrees = np.arange(1, v.n + 1)
    ax = axes_for(ax)
    for start, colour, name in ((0, COLOURS[0], "odd: seen by Shapley"), (1, GREY, "even: ignored")):
        if v.n > start:
            bars = ax.bar(
                degrees[start::2],
                shares[start::2],
                color=colour,
                label=f"{name} ({shares[start::2].sum():.0f}%)",
            )
            ax.bar_label(bars, [f"{x:.0f}" if x >= 0.5 else "" for x in shares[start::2]], fontsize=9)
    ax.set(
        xticks=degrees[:: 1 + v.n // 17],
        xlabel="degree",
        ylabel="share of variance (%)",
        title="Fourier spectrum",
    )
    ax.set_ylim(0, 1.1 * max(shares.max(), 1))
    legend_below(ax, 2, gap=4)
    return ax


def values(result: Any, /, *, ax: Axes | None = None) -> Axes:
    """Draw a bar for each value of a result, with its 95% interval if it is an estimate.

    Parameters
    ----------
    result : LabelledValues or ExtendedValues
        A result such as ``shapley(v)``, or an estimate. Of more than 30 values, those largest in size are
        shown.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `result` is not such a result in numbers, or Matplotlib is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> ax = gt.plots.values(gt.shapley(gt.gallery.glove()), ax=Figure().subplots())
    >>> [round(float(bar.get_width()), 2) for bar in ax.patches]
    [0.17, 0.17, 0.67]
    """
    names, heights = _entries(result)
    reach = _interval_reach(result, heights)
    shown = np.arange(len(names))
    if len(names) > _MOST_BARS:
        shown = np.argsort(-np.abs(heights), kind="stable")[:_MOST_BARS]
    ax = axes_for(ax, (6.4, max(3.0, 0.25 * len(shown) + 1.2)))
    algorithm_bar = len(names) - 1 if hasattr(result, "algorithm") else None
    colours = [COLOURS[1] if k == algorithm_bar else COLOURS[0] for k in shown]
    errors = None if reach is None else reach[shown]
    ax.barh(
        range(len(shown)),
        heights[shown],
        xerr=errors,
        ecolor=ink(),
        color=colours,
        capsize=0 if errors is None else 3,
    )
    ax.set_yticks(
        range(len(shown)), [caption(names[k]) for k in shown], fontsize=10 if len(shown) < 16 else 8
    )
    ax.set_ylim(len(shown) - 0.4, -0.6)
    ax.axvline(0, color=ink(), lw=0.8)
    ax.locator_params(axis="x", nbins=6)
    ax.set_xlabel("value" if errors is None else "value, with its 95% interval")
    ax.set_title(
        "Values" if len(shown) == len(names) else f"The {len(shown)} largest of {len(names):,} values"
    )
    return ax


def _interval_reach(result: Any, heights: Any) -> Any:
    """Half the width of each 95% interval, or 0 for an infinite one. None if there is no finite one."""
    if not hasattr(result, "interval"):
        return None
    _, high = result.interval()
    _, tops = _entries(high)
    reach = tops - heights
    finite = np.isfinite(reach)
    return np.where(finite, reach, 0) if finite.any() else None


def _entries(result: Any) -> tuple[list[str], Any]:
    """The name and the height of each bar."""
    listed = with_algorithm(result) if isinstance(result, ExtendedValues) else result
    if not isinstance(listed, LabelledValues):
        raise GameTheoryError(f"values draws a result, such as shapley(v), not {described(result)}.")
    return [key_text(listed, k) for k in range(len(listed))], numbers_of(listed).floats()
