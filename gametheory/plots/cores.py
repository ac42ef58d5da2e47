"""The core of a game of three or four players, within its imputations."""

from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.plots.canvas import Axes, axes_for
from gametheory.plots.core_tetrahedron import draw_tetrahedron
from gametheory.plots.core_triangle import draw_triangle
from gametheory.plots.imputations import Imputations
from gametheory.solutions.core import has_surplus


def core(v: BaseGame, /, *, cost: bool = False, ax: Axes | None = None) -> Axes:
    """Draw the imputations, with the core, the Shapley value and the nucleolus among them.

    The imputations of three players are a triangle, and those of four a tetrahedron. At its corner, a player
    gets all the surplus over the single players' worths. The core's vertices have their payoffs, in player
    order, and the coalitions' constraints are named.

    Parameters
    ----------
    v : BaseGame
        A game of three or four players.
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
        If `v` is not a game of numbers with three or four players, they gain nothing together, or Matplotlib
        is not installed.

    Examples
    --------
    >>> import gametheory as gt
    >>> from matplotlib.figure import Figure
    >>> gt.plots.core(gt.gallery.majority(), ax=Figure().subplots()).get_title()
    'The core is empty'
    """
    if require_game(v).n not in (3, 4):
        raise GameTheoryError(f"The core is drawn for three players or four, not {v.n}.")
    if not has_surplus(v, cost):
        raise GameTheoryError(
            "The players gain nothing together, so there is no triangle of imputations to draw."
        )
    imputations = Imputations(v, cost)
    if v.n == 3:
        ax = axes_for(ax, (6.0, 5.6))
        draw_triangle(imputations, ax)
    else:
        ax = axes_for(ax, (8.0, 6.2))
        draw_tetrahedron(imputations, ax)
    ax.set(
        aspect="equal",
        adjustable="datalim",
        title="The core" if imputations.vertices else "The core is empty",
    )
    ax.set_axis_off()
    return ax
