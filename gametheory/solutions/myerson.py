"""Myerson's value, for players who can cooperate only along the links of a graph."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import sizes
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

    A coalition earns the sum of v(C) - v({}) over its connected components C. `graph` is an undirected
    `networkx.Graph` on the players' labels. A player who is not in it has no links.

    >>> import networkx
    >>> from gametheory import gallery
    >>> list(myerson(gallery.glove(), networkx.Graph([("Alice", "Claire")])))
    [Fraction(1, 2), Fraction(0, 1), Fraction(1, 2)]
    """
    links = _links(graph, roster_of(require_game(v)))
    table = table_up_to_constant(v, exact)
    first = _first_components(links)

    def restricted(data: Array) -> Array:
        total, degrees = data * 0, sizes(v.n)
        for size in range(1, v.n + 1):  # what is left after the first component is smaller, and so is known
            masks = np.flatnonzero(degrees == size)
            total[masks] = data[first[masks]] + total[masks ^ first[masks]]
        return total

    return PlayerValues(
        table_profile((table - table[0]).linear(restricted, v.n)).mean_marginals(UNIFORM), roster_of(v)
    )


def _links(graph: Any, roster: Roster) -> list[list[int]]:
    import networkx

    if not isinstance(graph, networkx.Graph) or graph.is_directed():
        raise GameTheoryError(f"graph must be an undirected networkx.Graph, not {described(graph)}.")
    roster.positions(graph.nodes)
    return [roster.positions(graph[label]) if label in graph else [] for label in roster.labels]


def _first_components(links: Sequence[Sequence[int]]) -> Array:
    """For each coalition, the connected component of its first member."""
    near = np.zeros(1, dtype=np.int32)  # each coalition with its neighbours
    for i, others in enumerate(links):
        near = np.concatenate([near, near | sum(1 << j for j in {i, *others})])
    masks = np.arange(len(near), dtype=np.int32)
    reached = masks & -masks
    while not np.array_equal(further := near[reached] & masks, reached):
        reached = further
    return np.asarray(reached)
