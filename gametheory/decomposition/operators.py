"""The gradient, its adjoint and the Laplacian on the hypercube."""

from functools import partial, reduce

import numpy as np

from gametheory.cube.bitmasks import differences
from gametheory.cube.laplacian import apply_laplacian
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.games.table import Game, game_from
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.results.flows import Flow, along
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label


def gradient(v: BaseGame, /, *, player: Label | None = None) -> Flow:
    """The flow v(S + i) - v(S) on each edge. With `player`, the other players' edges carry 0."""
    table = table_of(v)
    kept = None if player is None else roster_of(v).position(player)
    return Flow(partial(_kept_marginals, table, kept), roster_of(v))


def _kept_marginals(table: Numbers, kept: int | None, i: int) -> Numbers:
    return marginals(table, i).scaled(1 if kept in (None, i) else 0)


def divergence(flow: Flow, /) -> Game:
    """The gradient's adjoint: what flows into each coalition, less what flows out of it."""
    if not isinstance(flow, Flow):
        raise GameTheoryError(f"flow must be a flow, such as gradient(v), not {type(flow).__name__}.")
    parts = (along(flow, i).linear(partial(_net_inflow, i=i), 1) for i in range(len(flow.players)))
    return game_from(reduce(Numbers.__add__, parts), roster_of(flow))


def laplacian(v: BaseGame, /) -> Game:
    """The game S -> the sum over players i of v(S) - v(S ^ {i}): the divergence of the gradient."""
    return game_from(apply_laplacian(table_of(v)), roster_of(v))


def marginals(table: Numbers, i: int) -> Numbers:
    """v(S + i) - v(S) for each S without player i."""
    return table.linear(partial(differences, i=i), 2)


def _net_inflow(data: Array, i: int) -> Array:
    edges = data.reshape(-1, 1 << i)
    return np.stack([-edges, edges], axis=1).ravel()
