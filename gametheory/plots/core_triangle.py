"""The core of a game of three players."""

from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.games.table import Game
from gametheory.numeric.arrays import Array
from gametheory.plots.canvas import COLOURS, GREY, Axes, axes_for, caption, ink, legend_below
from gametheory.solutions.core import core_tolerance, has_surplus, nucleolus, worths_of
from gametheory.solutions.shapley import shapley

_CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
_POINT = 1e-3  # a core that spans less of the triangle's side gets a marker


def core(v: BaseGame, /, *, cost: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the triangle of imputations, with the core, the Shapley value and the nucleolus in it.

    At its corner, a player gets all the surplus over the single players' worths.

    Parameters
    ----------
    v : BaseGame
        A game of three players.
    cost : bool, default False
        Whether `v` gives costs.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers with three players, they gain nothing together, or Matplotlib is not
        installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.core(gt.gallery.majority(), ax=Figure().subplots()).get_title()
    'The core is empty'
    """
    if require_game(v).n != 3:
        raise GameTheoryError(f"The core is drawn for three players, not {v.n}.")
    if not has_surplus(v, cost):
        raise GameTheoryError(
            "The players gain nothing together, so there is no triangle of imputations to draw."
        )
    table = -worths_of(v) if cost else worths_of(v)
    worth, slack = table.to("exact").array(), Fraction(core_tolerance(table))
    alone = np.array([worth[0b001], worth[0b010], worth[0b100]])
    surplus = worth[0b111] - alone.sum()
    ax = axes_for(ax, (5.6, 5.4))
    ax.fill(*_CORNERS.T, fill=False, ec=ink(), lw=1)
    polygon = list(np.eye(3, dtype=int).astype(object))  # each point's shares of the surplus
    for i, j in combinations(range(3), 2):
        # In the core, i and j together get at least this share, which leaves the third at most the rest.
        least = (worth[1 << i | 1 << j] - alone[i] - alone[j] - slack) / surplus
        third = 3 - i - j
        polygon = _clipped(polygon, third, 1 - least)
        if 0 < least < 1:
            ends = [least * _CORNERS[k] + (1 - least) * _CORNERS[third] for k in (i, j)]
            ax.plot(*np.array(ends, dtype=float).T, color=GREY, ls=":", lw=1)
    if polygon:
        points = np.array(polygon, dtype=float) @ _CORNERS
        ax.fill(*points.T, color=COLOURS[2], alpha=0.35, lw=4, label="core")
        ax.plot(
            *points.T,
            "o",
            color=COLOURS[2],
            alpha=0.35,
            markersize=20 if np.ptp(points, axis=0).max() < _POINT else 0,
        )
    game = Game(worth)
    for solve, marker, colour, name in (
        (shapley, "o", COLOURS[0], "Shapley"),
        (nucleolus, "x", COLOURS[4], "nucleolus"),
    ):
        place = np.array((np.asarray(solve(game)) - alone) / surplus, dtype=float) @ _CORNERS
        ax.plot(*place, marker, color=colour, markersize=9, mew=2, label=name)
    for corner, label, offset in zip(_CORNERS, v.players, (-20, -20, 13), strict=True):
        ax.annotate(caption(label, 20), corner, (0, offset), textcoords="offset points", ha="center")
    ax.set(aspect="equal", title="The core" if polygon else "The core is empty")
    ax.margins(0.15)
    ax.set_axis_off()
    legend_below(ax, 3)
    return ax


def _clipped(polygon: list[Array], k: int, most: Fraction) -> list[Array]:
    """The part of a convex polygon in which player k's share is at most `most`.

    This is a step of the Sutherland-Hodgman algorithm: keep the corners inside, and add each crossing.
    """
    kept = []
    for a, b in pairwise(polygon + polygon[:1]):
        if a[k] <= most:
            kept.append(a)
        if (a[k] - most) * (b[k] - most) < 0:
            kept.append(a + (b - a) * ((most - a[k]) / (b[k] - a[k])))
    return kept
