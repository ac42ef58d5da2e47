"""Myerson's value, for players who can cooperate only along the links of a graph.

It is the Shapley value of the restricted game r, in which a coalition earns only what its connected
components do. If C is one component of S, then r(S) = v(C) - v({}) + r(S - C). See Myerson, "Graphs and
cooperation in games" (1977).
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import mask_of, sizes
from gametheory.cube.size_sums import table_profile
from gametheory.cube.weightings import UNIFORM
from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.numeric.arrays import Array
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues


def myerson(v: BaseGame, /, graph: Any, *, exact: bool = True) -> PlayerValues:
    """The Shapley value when only players who are linked in `graph` can work together.

    A coalition earns the sum of v(C) - v({}) over its connected components C.

    Parameters
    ----------
    v : BaseGame
        The game.
    graph : networkx.Graph
        An undirected graph on the players' labels. A player who is not in it has no links.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        The Myerson values. Those of each component C of the graph sum to v(C) - v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `graph` is not an undirected graph whose nodes are players.
    LimitError
        If the game is too large to tabulate.

    References
    ----------
    R. B. Myerson. Graphs and cooperation in games. Mathematics of Operations Research 2 (1977).

    Examples
    --------
    >>> import gametheory as gt
    >>> import networkx
    >>> list(gt.myerson(gt.gallery.glove(), networkx.Graph([("Alice", "Claire")])))
    [Fraction(1, 2), Fraction(0, 1), Fraction(1, 2)]
    """
    links = _links(graph, roster_of(require_game(v)))
    table = table_up_to_constant(v, exact)
    first = _first_components(links)

    def restricted(data: Array) -> Array:
        total, degrees = data * 0, sizes(v.n)
        for size in range(1, v.n + 1):  # what is left after the first component is smaller, and so is known
            masks = np.flatnonzero(degrees == size)
            component = first[masks]
            total[masks] = data[component] + total[masks ^ component]
        return total

    restricted_table = (table - table[0]).linear(restricted, v.n)
    return PlayerValues(table_profile(restricted_table).mean_marginals(UNIFORM), roster_of(v))


def _links(graph: Any, roster: Roster) -> list[list[int]]:
    """The positions of each player's neighbours."""
    import networkx

    if not isinstance(graph, networkx.Graph) or graph.is_directed():
        raise GameTheoryError(f"graph must be an undirected networkx.Graph, not {described(graph)}.")
    roster.positions(graph.nodes)  # refuses a node that is not a player
    return [roster.positions(graph[label]) if label in graph else [] for label in roster.labels]


def _first_components(links: Sequence[Sequence[int]]) -> Array:
    """For each coalition, the connected component of its first member."""
    near = np.zeros(1, dtype=np.int32)  # each coalition with its neighbours
    for i, others in enumerate(links):
        near = np.concatenate([near, near | mask_of({i, *others})])
    masks = np.arange(len(near), dtype=np.int32)
    reached: Array = masks & -masks  # each coalition's lowest bit, which is its first member
    while True:
        further = near[reached] & masks  # one more step along the links, within the coalition
        if np.array_equal(further, reached):
            return reached
        reached = further
