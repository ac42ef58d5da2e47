"""Bar charts of values and of the spectrum."""

from typing import Any

import numpy as np

from gametheory.decomposition import variance
from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, ink, legend_below
from gametheory.results.extended import ExtendedValues, with_algorithm
from gametheory.results.values import LabelledValues, key_text, numbers_of, origin_of
from gametheory.solutions.side_by_side import SideBySide

_MOST_BARS = 30
_ALL_DEGREES = 12  # players, up to which the spectrum shows every degree
_LEAST_PERCENT, _ROUNDING = 0.001, 1e-18
_LINE, _MOST_LINES = 48, 4  # of a bar's label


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
        If the game is too large for `gametheory.spectrum`.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.spectrum(gt.gallery.glove(), ax=Figure().subplots()).get_title()
    'Fourier spectrum'
    """
    shares = 100 * np.asarray(variance.spectrum(v, exact=False).by_degree, dtype=float)
    if v.n > _ALL_DEGREES:  # a model of many features has no variance at most degrees
        shares = shares[: max(2, np.flatnonzero(shares >= _LEAST_PERCENT).max(initial=0) + 1)]
    degrees = np.arange(1, len(shares) + 1)
    ax = axes_for(ax)
    for start, colour, name in ((0, COLOURS[0], "odd: seen by Shapley"), (1, GREY, "even: ignored")):
        if v.n > start:
            label = f"{name} ({_percent(shares[start::2].sum())}%)"
            bars = ax.bar(degrees[start::2], shares[start::2], color=colour, label=label)
            ax.bar_label(bars, [_percent(x) if x > _ROUNDING else "" for x in shares[start::2]], fontsize=9)
    ax.set(
        xticks=degrees[:: 1 + len(degrees) // 17],
        xlabel="degree" if len(degrees) == v.n else f"degree (each higher one has under {_LEAST_PERCENT}%)",
        ylabel="share of variance (%)",
        title="Fourier spectrum",
    )
    ax.set_ylim(0, 1.1 * max(shares.max(), 1))
    legend_below(ax, 2, gap=4)
    return ax


def _percent(x: float) -> str:
    """A percentage in few digits, which reads as 0 or 100 only if it is."""
    if x < _ROUNDING or x > 100 - 1e-10:
        return f"{x:.0f}"
    if x < 0.01:
        return "<0.01"
    if x > 99.9:
        return ">99.9"
    if x > 99:
        return f"{x:.1f}"
    return f"{x:.1g}" if x < 1 else f"{x:.0f}"


def values(result: Any, /, *, ax: Axes | None = None) -> Axes:
    """Draw a bar for each value of a result, with its 95% interval if it is an estimate.

    Parameters
    ----------
    result : LabelledValues, ExtendedValues or SideBySide
        A result such as ``shapley(v)``, an estimate, or several solutions side by side. Of more than 30
        values, those largest in size are shown.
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
    columns = dict(result.columns) if isinstance(result, SideBySide) else {"": _as_one_list(result)}
    listed = next(iter(columns.values()))
    heights, quantity = numbers_of(listed).floats(), origin_of(listed).quantity
    reach = _interval_reach(result, heights)
    shown = np.arange(len(listed))
    if len(listed) > _MOST_BARS:
        shown = np.argsort(-np.abs(heights), kind="stable")[:_MOST_BARS]
    labels = [_label_lines(key_text(listed, k)) for k in shown.tolist()]
    width = max(6.4, 4 + 0.075 * max(len(line) for lines in labels for line in lines))
    lines_each = max(*map(len, labels), len(columns))
    ax = axes_for(ax, (width, max(3.0, (0.1 + 0.15 * lines_each) * len(shown) + 1.2)))
    algorithm_bar = len(listed) - 1 if hasattr(result, "algorithm") else None
    colours = [COLOURS[1] if k == algorithm_bar else COLOURS[0] for k in shown]
    errors = None if reach is None else reach[shown]
    if isinstance(result, SideBySide):
        _grouped_bars(columns, shown, ax)
    else:
        capsize = 0 if errors is None else 3
        ax.barh(range(len(shown)), heights[shown], xerr=errors, ecolor=ink(), color=colours, capsize=capsize)
    ax.set_yticks(
        range(len(shown)), ["\n".join(lines) for lines in labels], fontsize=10 if len(shown) < 16 else 8
    )
    ax.set_ylim(len(shown) - 0.4, -0.6)
    ax.axvline(0, color=ink(), lw=0.8)
    ax.locator_params(axis="x", nbins=6 if np.abs(heights).max() < 1e5 else 4)
    ax.ticklabel_format(axis="x", scilimits=(-4, 12), useOffset=False)
    ax.set_xlabel(quantity if errors is None else f"{quantity}, with its 95% interval")
    if len(shown) == len(listed):
        ax.set_title(f"{quantity[0].upper()}{quantity[1:]}s")
    else:
        ax.set_title(f"The {len(shown)} largest of {len(listed):,} {quantity}s")
    return ax


def _grouped_bars(columns: dict[Any, Any], shown: Any, ax: Axes) -> None:
    """For each player, a bar for each solution."""
    thickness = 0.8 / len(columns)
    for k, (name, column) in enumerate(columns.items()):
        places = np.arange(len(shown)) - 0.4 + (k + 0.5) * thickness
        style = {"color": COLOURS[k % len(COLOURS)], "hatch": "//" * (k // len(COLOURS))}
        ax.barh(places, numbers_of(column).floats()[shown], thickness, label=caption(name, 32), **style)
    legend_below(ax, 3, gap=4)


def _label_lines(text: str) -> list[str]:
    """A bar's label. A coalition is broken between its members, and cut only if it is very long."""
    first, *others = (caption(member, _LINE) for member in text.split(", "))
    lines = [first]
    for member in others:
        if len(lines[-1]) + len(member) < _LINE:
            lines[-1] += f", {member}"
        else:
            lines[-1] += ","
            lines.append(member)
    if len(lines) > _MOST_LINES:
        return [*lines[: _MOST_LINES - 1], f"… {lines[-1]}"]
    return lines


def _interval_reach(result: Any, heights: Any) -> Any:
    """Half the width of each 95% interval, or 0 for an infinite one. None if there is no finite one."""
    if not hasattr(result, "interval"):
        return None
    _, high = result.interval()
    reach = numbers_of(_as_one_list(high)).floats() - heights
    finite = np.isfinite(reach)
    return np.where(finite, reach, 0) if finite.any() else None


def _as_one_list(result: Any) -> LabelledValues[Any]:
    """The result, with the algorithm's value as the last if it has one."""
    listed = with_algorithm(result) if isinstance(result, ExtendedValues) else result
    if not isinstance(listed, LabelledValues):
        raise GameTheoryError(f"values draws a result, such as shapley(v), not {described(result)}.")
    return listed
