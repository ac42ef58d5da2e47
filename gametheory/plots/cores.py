"""The core of a game of three or four players, within its imputations."""

from collections.abc import Mapping
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs
from gametheory.plots.canvas import Axes, axes_for
from gametheory.plots.core_tetrahedron import draw_tetrahedron
from gametheory.plots.core_triangle import draw_triangle
from gametheory.plots.imputations import Imputations, shares_out
from gametheory.solutions.core import has_surplus
from gametheory.solutions.side_by_side import side_by_side


def core(
    v: BaseGame, /, *, cost: bool | None = None, mark: Mapping[Any, Any] | None = None, ax: Axes | None = None
) -> Axes:
    """Draw the imputations, with the core and some allocations among them.

    The imputations of three players are a triangle, and those of four a tetrahedron. At its corner, a player
    gets all the surplus over the single players' worths. The core's vertices have their payoffs, in player
    order, and the coalitions' constraints are named.

    Parameters
    ----------
    v : BaseGame
        A game of three or four players.
    cost : bool, optional
        Whether `v` gives costs.
        By default only a game of costs from the gallery is read so.
    mark : mapping, optional
        Allocations of v(N) under their names, as for `side_by_side`. By default these are the Shapley value
        and the nucleolus.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure is made.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn on.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers with three or four players, they gain nothing together, a marked
        allocation does not add up to v(N), or Matplotlib is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.core(gt.gallery.majority(), ax=Figure().subplots()).get_title()
    'The core is empty'
    """
    cost = reads_as_costs(v, cost)
    if v.n not in (3, 4):
        raise GameTheoryError(f"The core is drawn for three players or four, not {v.n}.")
    if not has_surplus(v, cost):
        raise GameTheoryError(
            "The players gain nothing together, so there is no triangle of imputations to draw."
        )
    marked = side_by_side(mark, game=v).columns if mark else mark
    for name, payoffs in (marked or {}).items():
        if not shares_out(v, payoffs):
            raise GameTheoryError(f"{name!r} does not add up to v(N), so it has no place in the picture.")
    imputations = Imputations(v, cost, marked)
    if v.n == 3:
        ax = axes_for(ax, (8.0, 6.2))
        draw_triangle(imputations, ax)
    else:
        ax = axes_for(ax, (12.0, 6.2))
        draw_tetrahedron(imputations, ax)
    ax.set(aspect="equal", adjustable="datalim")
    ax.set_title("The core" if imputations.vertices else "The core is empty", pad=24)  # above a corner's name
    ax.set_axis_off()
    return ax
