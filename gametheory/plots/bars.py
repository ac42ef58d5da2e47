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
    """The share of the game's variance at each Fourier degree. Shapley sees only the odd degrees."""
    shares, degrees = (
        100 * np.asarray(variance.spectrum(v, exact=False).by_degree, dtype=float),
        np.arange(1, v.n + 1),
    )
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
    """A bar for each value of a result, with its 95% interval if it is an estimate.

    Of more than 30 values, those largest in size are shown.
    """
    names, heights = _entries(result)
    reach = (
        (_entries(result.interval()[1])[1] - heights)
        if hasattr(result, "interval")
        else np.full(len(heights), np.nan)
    )
    shown = (
        np.arange(len(names))
        if len(names) <= _MOST_BARS
        else np.argsort(-np.abs(heights), kind="stable")[:_MOST_BARS]
    )
    ax = axes_for(ax, (6.4, max(3.0, 0.25 * len(shown) + 1.2)))
    colours = [COLOURS[int(hasattr(result, "algorithm") and k == len(names) - 1)] for k in shown]
    errors = np.where(np.isfinite(reach), reach, 0)[shown] if np.isfinite(reach).any() else None
    ax.barh(
        range(len(shown)),
        heights[shown],
        xerr=errors,
        ecolor=ink(),
        color=colours,
        capsize=3 * (errors is not None),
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


def _entries(result: Any) -> tuple[list[str], Any]:
    listed = with_algorithm(result) if isinstance(result, ExtendedValues) else result
    if not isinstance(listed, LabelledValues):
        raise GameTheoryError(f"values draws a result, such as shapley(v), not {described(result)}.")
    return [key_text(listed, k) for k in range(len(listed))], numbers_of(listed).floats()
