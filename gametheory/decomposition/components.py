"""The Hodge decomposition of a game: a component game and a residual for each player.

The gradient ∇ takes a game to its differences along the edges S -> S + i, and ∇_i keeps only player i's
edges. Player i's component v_i makes ‖∇v_i - ∇_i v‖ least, with v_i({}) = 0. So it solves
L v_i = ∇*∇_i v, where L = ∇*∇ is the Laplacian. The residual is ∇_i v - ∇v_i.

See Stern and Tettenhorst, "Hodge decomposition and the Shapley value of a cooperative game" (2019).
"""

import math
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import toggled
from gametheory.cube.laplacian import solve_laplacian
from gametheory.decomposition.graphs import Subcube, read_subcube
from gametheory.decomposition.operators import marginals
from gametheory.decomposition.squares import has_sparse_route, require_small_if_symbolic, squares_of_sparse
from gametheory.decomposition.weighted import solve_components
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of, table_to_solve
from gametheory.games.table import game_from
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.numeric.tolerance import (
    errors_of,
    with_errors,
)
from gametheory.results.exchange import Origin
from gametheory.results.flows import Flow
from gametheory.results.frozen import Frozen, roster_of
from gametheory.results.labels import Roster, abbreviated
from gametheory.results.lazy import PerPlayer
from gametheory.results.notebook import html_text
from gametheory.results.values import CoalitionValues, PlayerValues, html_columns, pandas_columns, with_origin


class HodgeDecomposition(Frozen):
    """Each player's part of the gradient, as the gradient of a game plus a residual.

    `hodge` returns one. Its `components`, `residuals` and `squared_residuals` are indexed by player.
    """

    def __init__(self, solution: "_OnWholeCube | _OfSparseGame | _OnSubcube", roster: Roster) -> None:
        self._components = PerPlayer(solution.component, roster)
        self._residuals = PerPlayer(solution.residual, roster)
        self._square = solution.squared_residual

    @property
    def components(self) -> PerPlayer[BaseGame]:
        """The game, 0 on the empty coalition, whose gradient is closest to the player's part."""
        return self._components

    @property
    def residuals(self) -> PerPlayer[Flow]:
        """The player's part of the gradient, less the component's gradient. No game explains it."""
        return self._residuals

    @cached_property
    def squared_residuals(self) -> PlayerValues:
        """Each residual's squared norm, weighted by the graph's edge weights."""
        # Made on first use: squares may overflow, or hold too many symbols, where the rest is fine.
        roster = roster_of(self._components)
        squares = PlayerValues(concatenate([self._square(i) for i in range(len(roster))]), roster)
        return with_origin(squares, Origin("squared residual"))

    def __repr__(self) -> str:
        try:
            return f"Hodge decomposition, with squared residuals\n{self.squared_residuals!r}"
        except GameTheoryError:
            return f"<Hodge decomposition on {abbreviated(self._components.keys())}>"

    def _repr_html_(self) -> str:
        try:
            return html_columns({"squared residual": self.squared_residuals}, "Hodge decomposition")
        except GameTheoryError:
            return html_text(repr(self))

    def to_pandas(self) -> Any:
        """A pandas DataFrame of the components: a row for each coalition, a column for each player."""
        roster = roster_of(self._components)
        return pandas_columns({i: CoalitionValues(table_of(v), roster) for i, v in self._components.items()})


def hodge(v: BaseGame, /, *, graph: Any = None, exact: bool = True) -> HodgeDecomposition:
    """Split a game into one component for each player, whose worth at N is the Shapley value.

    The `squared_residuals` of a `DividendGame` or a tree game need no table. Its components and residuals
    do, so their limits apply only when they are asked for.

    Parameters
    ----------
    v : BaseGame
        The game.
    graph : networkx.Graph, optional
        A `hypercube(v)` with edited weights, or with edges or coalitions removed. It must stay connected
        and keep the empty and the grand coalition. The components then solve the weighted least squares
        on that graph, and have no value at a removed coalition.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    HodgeDecomposition
        Each player's component and residual.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `graph` is not such a part of the hypercube or has a negative weight, or the
        solve in floats does not converge.
    LimitError
        If the game is too large to tabulate, or an exact solve has more than 20 players. With `graph`, if
        there are more than 16 players, or more than 256 coalitions in exact numbers or 32 in symbols.

    References
    ----------
    A. Stern and A. Tettenhorst. Hodge decomposition and the Shapley value of a cooperative game. Games and
    Economic Behavior 113 (2019).

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.gallery.glove()
    >>> gt.hodge(v).components["Claire"](v.players)
    Fraction(2, 3)
    """
    if graph is None and has_sparse_route(v):
        return HodgeDecomposition(_OfSparseGame(v, exact), roster_of(v))
    if graph is None:
        return HodgeDecomposition(_OnWholeCube(table_to_solve(v, exact), roster_of(v)), roster_of(v))
    cube = read_subcube(graph, roster_of(require_game(v)))
    return HodgeDecomposition(_OnSubcube(v, cube, exact), roster_of(v))


class _OnWholeCube:
    """The decomposition on the unweighted hypercube, where one solve serves every player.

    L commutes with each ∇*∇_i. So if the potential u solves L u = v - mean(v), then player i's component
    is ∇*∇_i u up to a constant, that is S -> u(S) - u(S ^ {i}).
    """

    def __init__(self, table: Numbers, roster: Roster) -> None:
        self._table, self._roster = table, roster
        self._potential = solve_laplacian(table)

    def component(self, i: int) -> BaseGame:
        unshifted = self._potential - self._potential.rearranged(partial(toggled, i=i))
        # The solve spreads the rounding of each worth over all coalitions.
        table = with_errors(unshifted - unshifted[0], lambda: 4 * errors_of(self._table).max())
        return game_from(table, self._roster)

    def residual(self, i: int) -> Flow:
        flow = Flow(partial(_residual, self._table, table_of(self.component(i)), i), self._roster)
        return with_origin(flow, Origin("residual"))

    def squared_residual(self, i: int) -> Numbers:
        # The residual is orthogonal to every gradient, so its squared norm is its inner product with
        # the player's own part. It sums to 0 on those edges, so centring only spares float digits.
        require_small_if_symbolic(self._table.system, len(self._roster))
        own = marginals(self._table, i)
        centred = own - own.sum().scaled(Fraction(1, len(own)))
        residual = own - marginals(self._potential, i).scaled(2)  # on the player's own edges
        norm = (centred * residual).sum()
        return norm.rearranged(np.abs) if norm.system == "float" else norm


def _residual(table: Numbers, component: Numbers, i: int, j: int) -> Numbers:
    """Player i's residual on player j's edges."""
    if i == j:
        return marginals(table - component, j)
    return marginals(-component, j)


class _OfSparseGame:
    """Squared residuals from the Fourier coefficients c, and the rest from the table when it is wanted.

    Player i's component keeps the share 1 / len(T) of each c(T) with T ∋ i. That leaves a residual with the
    squared norm 2**(n + 1) Σ_{T ∋ i} c(T)**2 (1 - 1 / len(T)).
    """

    def __init__(self, v: BaseGame, exact: bool) -> None:
        self._game, self._exact = v, exact

    @cached_property
    def _tabulated(self) -> _OnWholeCube:
        return _OnWholeCube(table_to_solve(self._game, self._exact), roster_of(self._game))

    @cached_property
    def _norms(self) -> Numbers:
        squares = squares_of_sparse(self._game, self._exact)
        gaps, n = squares.involving - squares.by_player, self._game.n
        if gaps.system != "float":
            return gaps.scaled(2 ** (n + 1))
        with np.errstate(over="ignore"):
            norms = np.ldexp(np.abs(gaps.data), n + 1 + 2 * round(math.log2(squares.unit)))
        if np.isinf(norms).any():
            raise LimitError(
                f"A squared residual is a sum over 2**{n - 1} edges for each player, and too large for a "
                "float. It is in proportion to spectrum(v).involving less spectrum(v).by_player."
            )
        return Numbers(norms, "float")

    def component(self, i: int) -> BaseGame:
        return self._tabulated.component(i)

    def residual(self, i: int) -> Flow:
        return self._tabulated.residual(i)

    def squared_residual(self, i: int) -> Numbers:
        return self._norms[i]


class _OnSubcube:
    """Weighted least squares, solved once for each player."""

    def __init__(self, v: BaseGame, cube: Subcube, exact: bool) -> None:
        values = cube.values_of(v)
        change = values[cube.heads] - values[cube.tails]
        self._cube = cube
        self._change = change if exact else change.to("float")
        self._solved = solve_components(cube, self._change)

    def component(self, i: int) -> BaseGame:
        return self._cube.game(self._solved[i])

    def _on_edges(self, i: int) -> Numbers:
        """Player i's residual on each edge of the graph."""
        cube, component = self._cube, self._solved[i]
        indicator = Numbers(np.where(cube.directions == i, 1, 0), "exact")  # of the player's own edges
        own = self._change * indicator
        return own - (component[cube.heads] - component[cube.tails])

    def residual(self, i: int) -> Flow:
        return with_origin(self._cube.flow(self._on_edges(i)), Origin("residual"))

    def squared_residual(self, i: int) -> Numbers:
        residual = self._on_edges(i)
        return (self._cube.weights * residual * residual).sum()
