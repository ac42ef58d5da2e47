"""The Hodge decomposition of Stern and Tettenhorst: a component game and a residual per player."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from gametheory.arrays.bitmasks import toggled
from gametheory.arrays.laplace import solve_laplacian
from gametheory.arrays.numbers import Numbers, concatenate
from gametheory.decomposition.graphs import Subcube, read_subcube
from gametheory.decomposition.operators import marginals
from gametheory.decomposition.variance import require_small_if_symbolic
from gametheory.decomposition.weighted import solve_components
from gametheory.games.base import BaseGame, require_game, table_of
from gametheory.games.table import game_from
from gametheory.results.flows import Flow
from gametheory.results.labels import Roster
from gametheory.results.lazy import PerPlayer
from gametheory.results.values import PlayerValues


@dataclass(frozen=True)
class HodgeDecomposition:
    """Each player's part of the gradient, as the gradient of a game plus a residual."""

    components: PerPlayer[BaseGame]
    """The game, 0 on the empty coalition, whose gradient is closest to the player's part."""
    residuals: PerPlayer[Flow]
    """What no game explains: the player's part of the gradient, less the component's gradient."""
    squared_residuals: PlayerValues
    """Each residual's squared norm, weighted by the graph's edge weights."""

    def __repr__(self) -> str:
        return f"Hodge decomposition, with squared residuals\n{self.squared_residuals!r}"


def hodge(v: BaseGame, /, *, graph: Any = None, exact: bool = True) -> HodgeDecomposition:
    """Split a game into one component for each player, whose worth at N is the Shapley value.

    `graph` is a `hypercube(v)` with edited weights, or with edges or coalitions removed. It must stay
    connected and keep the empty and the grand coalition. The components then solve the weighted
    least squares on that graph, and have no value at a removed coalition.
    """
    if graph is None:
        return _on_whole_cube(table_of(v, exact), v._roster)
    return _on_subcube(v, read_subcube(graph, require_game(v)._roster), exact)


def _residual(table: Numbers, component: Numbers, i: int, j: int) -> Numbers:
    """Player i's residual on player j's edges."""
    return marginals(table - component if i == j else -component, j)


def _on_whole_cube(table: Numbers, roster: Roster) -> HodgeDecomposition:
    require_small_if_symbolic(table)
    # L commutes with each player's part of it, so one potential serves every player.
    potential = solve_laplacian(table)

    def component(i: int) -> Numbers:
        unshifted = potential - potential.rearranged(partial(toggled, i=i))
        return unshifted - unshifted[0]

    def squared_residual(i: int) -> Numbers:
        # The residual is orthogonal to every gradient, so its squared norm is its inner product with
        # the player's own part. It sums to 0 on those edges, so centring only spares float digits.
        own = marginals(table, i)
        centred = own - own.sum().scaled(Fraction(1, len(own)))
        norm = (centred * (own - marginals(potential, i).scaled(2))).sum()
        return norm.rearranged(np.abs) if norm.system == "float" else norm

    return HodgeDecomposition(
        components=PerPlayer(lambda i: game_from(component(i), roster), roster),
        residuals=PerPlayer(lambda i: Flow(partial(_residual, table, component(i), i), roster), roster),
        squared_residuals=PlayerValues(
            concatenate([squared_residual(i) for i in range(len(roster))]), roster
        ),
    )


def _on_subcube(v: BaseGame, cube: Subcube, exact: bool) -> HodgeDecomposition:
    roster, values = v._roster, cube.values_of(v)
    values = values if exact else values.to("float")
    change = values[cube.heads] - values[cube.tails]
    solved = solve_components(cube, change)

    def residual(i: int) -> Numbers:
        own = change * Numbers((cube.directions == i).astype(np.int64), "exact")
        return own - (solved[i][cube.heads] - solved[i][cube.tails])

    squared = [(cube.weights * edges * edges).sum() for edges in map(residual, range(v.n))]
    return HodgeDecomposition(
        components=PerPlayer(lambda i: cube.game(solved[i]), roster),
        residuals=PerPlayer(lambda i: cube.flow(residual(i)), roster),
        squared_residuals=PlayerValues(concatenate(squared), roster),
    )
