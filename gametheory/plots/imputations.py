"""What the two pictures of a core share.

A point is placed by its shares of the surplus, which is what N is worth beyond its single players. The shares
add up to 1, so they are barycentric coordinates. They serve for costs too, where the surplus is negative.
"""

from collections.abc import Iterable

import numpy as np

from gametheory.cube.bitmasks import positions, singletons
from gametheory.cube.comparisons import comparable
from gametheory.games.base import BaseGame
from gametheory.games.table import Game
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.tolerance import (
    errors_of,
)
from gametheory.plots.canvas import COLOURS, Axes, caption, figure_text
from gametheory.solutions.balancedness import core
from gametheory.solutions.core import nucleolus, worths_of
from gametheory.solutions.shapley import shapley


class Imputations:
    """A game's simplex of imputations, and the vertices of its core."""

    def __init__(self, v: BaseGame, cost: bool) -> None:
        self.players, self._cost, self._table = v.players, cost, worths_of(v)
        self._worth = self._table.to("exact").array()
        self._alone = self._worth[singletons(v.n)]
        self._surplus = self._worth[-1] - self._alone.sum()
        self.vertices = [list(vertex) for vertex in core(v, cost=cost).vertices]
        error = errors_of(comparable(self._table)[-1])[0] if self._table.system == "float" else 0
        self.tolerance = max(1e-9, float(v.n * error / abs(self._surplus)))

    def shares(self, payoffs: Iterable[Scalar]) -> Array:
        """Each player's share of the surplus."""
        return np.array((np.array(list(payoffs), object) - self._alone) / self._surplus, dtype=float)

    def least_share(self, mask: int) -> float:
        """The share of the surplus that the core must give a coalition."""
        return float((self._worth[mask] - self._alone[positions(mask)].sum()) / self._surplus)

    def constraint(self, mask: int) -> str:
        """A coalition's constraint, such as "Ann + Bo ≥ 6"."""
        names = [caption(self.players[i], 12) for i in positions(mask)]
        names = [f"x{name}" if name.isdigit() else name for name in names]  # 0 + 1 ≥ 6 would mislead
        return f"{' + '.join(names)} {'≤' if self._cost else '≥'} {figure_text(self._table.item(mask))}"

    def mark_solutions(self, corners: Array, ax: Axes) -> None:
        """Mark the Shapley value and the nucleolus."""
        game = Game(self._worth)
        for payoffs, marker, colour, name in (
            (shapley(game), "o", COLOURS[0], "Shapley"),
            (nucleolus(game, cost=self._cost), "x", COLOURS[4], "nucleolus"),
        ):
            shown = map(float, payoffs) if self._table.system == "float" else payoffs
            place, label = self.shares(payoffs) @ corners, f"{name} {coordinates(shown)}"
            ax.plot(*place, marker, color=colour, markersize=8, mew=2, label=label, zorder=4)


def coordinates(payoffs: Iterable[Scalar]) -> str:
    """An allocation, as (1, 1/2, 3)."""
    return f"({', '.join(map(figure_text, payoffs))})"


def order_around(points: Array) -> Array:
    """The order in which the corners of a convex polygon lie around it."""
    across, up = (points - points.mean(axis=0)).T
    return np.argsort(np.arctan2(up, across))
