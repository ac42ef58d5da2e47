"""What the two pictures of a core share.

A point is placed by its shares of the surplus, which is what N is worth beyond its single players. The shares
add up to 1, so they are barycentric coordinates. They serve for costs too, where the surplus is negative.
"""

from collections.abc import Iterable, Mapping
from typing import Any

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
from gametheory.plots.canvas import COLOURS, Axes, caption
from gametheory.results.digits import figure_text
from gametheory.results.values import numbers_of
from gametheory.solutions.balancedness import core
from gametheory.solutions.core import nucleolus, worths_of
from gametheory.solutions.shapley import shapley

_MARKERS = "oxs^Dv+p"
_COLOURS = [COLOURS[k] for k in (0, 4, 3, 1, 5, 6)]


class Imputations:
    """A game's simplex of imputations, and the vertices of its core."""

    def __init__(self, v: BaseGame, cost: bool, marked: Mapping[Any, Any] | None) -> None:
        self.players, self._cost, self._table = v.players, cost, worths_of(v)
        self._worth = self._table.to("exact").array()
        self._alone = self._worth[singletons(v.n)]
        self._surplus = self._worth[-1] - self._alone.sum()
        self.vertices = [list(vertex) for vertex in core(v, cost=cost).vertices]
        error = errors_of(comparable(self._table)[-1])[0] if self._table.system == "float" else 0
        self.tolerance = max(1e-9, float(v.n * error / abs(self._surplus)))
        self._marked = self._usual_solutions() if marked is None else marked

    def shares(self, payoffs: Iterable[Scalar]) -> Array:
        """Each player's share of the surplus."""
        return np.array((np.array(list(payoffs), object) - self._alone) / self._surplus, dtype=float)

    def least_share(self, mask: int) -> float:
        """The share of the surplus that the core must give a coalition."""
        return float((self._worth[mask] - self._alone[positions(mask)].sum()) / self._surplus)

    def constraint(self, mask: int) -> str:
        """A coalition's constraint, such as "Ann + Bo ≥ 6"."""
        names = [caption(self.players[i], 20) for i in positions(mask)]
        names = [f"x{name}" if name.isdigit() else name for name in names]  # 0 + 1 ≥ 6 would mislead
        return f"{' + '.join(names)} {'≤' if self._cost else '≥'} {figure_text(self._table.item(mask))}"

    def mark(self, corners: Array, ax: Axes) -> None:
        """Mark the allocations. The markers differ in shape and size, so that one hides no other."""
        for k, (name, payoffs) in enumerate(self._marked.items()):
            colour, marker = _COLOURS[k % len(_COLOURS)], _MARKERS[k % len(_MARKERS)]
            style = {"color": colour, "markersize": 8 + k, "mew": 1.8, "mfc": "none" if k else colour}
            label = f"{caption(name, 32)} {coordinates(payoffs)}"
            ax.plot(*self.shares(payoffs) @ corners, marker, label=label, zorder=4, **style)

    def _usual_solutions(self) -> dict[str, list[Scalar]]:
        game = Game(self._worth)
        found = {"Shapley": shapley(game), "nucleolus": nucleolus(game, cost=self._cost)}
        return {name: numbers_of(x).to(self._table.system).array().tolist() for name, x in found.items()}


def shares_out(v: BaseGame, payoffs: Iterable[Scalar]) -> bool:
    """Whether the payoffs add up to v(N), as nearly as a picture could show."""
    amounts = list(payoffs)
    return bool(abs(sum(amounts) - v(v.players)) <= sum(map(abs, amounts)) / 1000)


def coordinates(payoffs: Iterable[Scalar]) -> str:
    """An allocation, as (1, 1/2, 3)."""
    return f"({', '.join(map(figure_text, payoffs))})"


def order_around(points: Array) -> Array:
    """The order in which the corners of a convex polygon lie around it."""
    across, up = (points - points.mean(axis=0)).T
    return np.argsort(np.arctan2(up, across))
