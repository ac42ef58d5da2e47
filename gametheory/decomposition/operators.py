"""The gradient, its adjoint and the Laplacian on the hypercube."""

from functools import partial

import numpy as np

from gametheory.cube.bitmasks import differences
from gametheory.cube.laplacian import apply_laplacian
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.games.table import Game, game_from
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, add_all
from gametheory.results.flows import Flow, along
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label


def gradient(v: BaseGame, /, *, player: Label | None = None) -> Flow:
    """The flow v(S + i) - v(S) on each edge of the hypercube.

    Parameters
    ----------
    v : BaseGame
        The game.
    player : label, optional
        If given, the other players' edges carry 0.

    Returns
    -------
    Flow
        The marginal contributions, indexed by `(S, i)`.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `player` is not one of its players.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.gradient(gt.gallery.great_apart())[{0}, 1]
    Fraction(-8, 1)
    """
    table = table_of(v)
    kept = None if player is None else roster_of(v).position(player)
    return Flow(partial(_kept_marginals, table, kept), roster_of(v))


def _kept_marginals(table: Numbers, kept: int | None, i: int) -> Numbers:
    is_kept = kept is None or kept == i
    return marginals(table, i).scaled(1 if is_kept else 0)


def divergence(flow: Flow, /) -> Game:
    """The gradient's adjoint: what flows into each coalition, less what flows out of it.

    Parameters
    ----------
    flow : Flow
        A flow, such as `gradient(v)` or a residual of `hodge`.

    Returns
    -------
    Game
        The net inflow at each coalition.

    Raises
    ------
    GameTheoryError
        If `flow` is not a flow.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.divergence(gt.gradient(gt.gallery.everyone_needed()))({0, 1})
    Fraction(4, 1)
    """
    if not isinstance(flow, Flow):
        raise GameTheoryError(f"flow must be a flow, such as gradient(v), not {type(flow).__name__}.")
    parts = (along(flow, i).linear(partial(_net_inflow, i=i), 1) for i in range(len(flow.players)))
    return game_from(add_all(parts), roster_of(flow))


def laplacian(v: BaseGame, /) -> Game:
    """The game S -> the sum over players i of v(S) - v(S ^ {i}): the divergence of the gradient.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    Game
        The game L v, whose Fourier coefficient at T is 2 * len(T) times that of v.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.laplacian(gt.gallery.everyone_needed())({0})
    Fraction(-2, 1)
    """
    return game_from(apply_laplacian(table_of(v)), roster_of(v))


def marginals(table: Numbers, i: int) -> Numbers:
    """v(S + i) - v(S) for each S without player i."""
    return table.linear(partial(differences, i=i), 2)


def _net_inflow(data: Array, i: int) -> Array:
    """The divergence of a flow on player i's edges: each edge takes from S what it gives to S + i."""
    edges = data.reshape(-1, 1 << i)
    return np.stack([-edges, edges], axis=1).ravel()
