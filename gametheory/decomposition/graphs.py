"""The hypercube as a NetworkX graph, and an edited one read back as arrays."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import halves, holds, masks_of, membership
from gametheory.errors import GameTheoryError, LabelError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, values_at
from gametheory.games.table import game_from
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import read_numbers
from gametheory.results.flows import Flow
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster, coalition_text

GRAPH_PLAYERS = 16


def hypercube(v: BaseGame, /) -> Any:
    """A `networkx.DiGraph` on frozensets of labels, with an edge from each S to each S + i.

    Each edge has its `player` and a `weight` of 1. Edit the graph and pass it to `hodge`.

    Parameters
    ----------
    v : BaseGame
        The game. Only its players matter, and it is not evaluated.

    Returns
    -------
    networkx.DiGraph
        A new graph of 2**n nodes.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If there are more than 16 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.gallery.glove()
    >>> graph = gt.hypercube(v)
    >>> graph.remove_node(frozenset({"Alice"}))
    >>> gt.hodge(v, graph=graph).components["Claire"](v.players)
    Fraction(1, 2)
    """
    import networkx as nx

    _require_small(require_game(v).n)
    coalitions = [frozenset(roster_of(v).members(mask)) for mask in range(1 << v.n)]
    graph = nx.DiGraph()
    graph.add_nodes_from(coalitions)
    graph.add_edges_from(
        (coalition, coalitions[mask | 1 << i], {"player": player, "weight": 1})
        for mask, coalition in enumerate(coalitions)
        for i, player in enumerate(v.players)
        if not holds(mask, i)
    )
    return graph


def _require_small(n: int) -> None:
    if n > GRAPH_PLAYERS:
        raise LimitError(
            f"A hypercube graph has at most {GRAPH_PLAYERS} players, not {n}. Call hodge without one."
        )


@dataclass(frozen=True)
class Subcube:
    """A connected, weighted part of the hypercube. Edges refer to nodes by their place in `masks`."""

    roster: Roster
    masks: Array  # rising, so the empty coalition is node 0
    tails: Array  # for each edge S -> S + i, the node S
    heads: Array  # the node S + i
    directions: Array  # the player i
    weights: Numbers

    def values_of(self, v: BaseGame) -> Numbers:
        """The worth of each node. A removed coalition is never evaluated."""
        return values_at(v, membership(self.masks, v.n))

    def game(self, values: Numbers) -> BaseGame:
        """The game with these values on the nodes."""
        whole = len(self.masks) == 1 << len(self.roster)
        return game_from(values, self.roster) if whole else _PartialGame(self, values)

    def flow(self, values: Numbers) -> Flow:
        """The flow with these values on the edges, and 0 on those that were cut."""
        return Flow(partial(self._along, values), self.roster)

    def _along(self, values: Numbers, i: int) -> Numbers:
        def spread(data: Array) -> Array:
            at_tails = np.zeros(1 << len(self.roster), data.dtype)
            own = self.directions == i
            at_tails[self.masks[self.tails[own]]] = data[own]
            without, _ = halves(at_tails, i)
            return without.ravel()

        return values.rearranged(spread)


class _PartialGame(BaseGame):
    """A game that has values only at the coalitions that a graph kept."""

    def __init__(self, cube: Subcube, values: Numbers) -> None:
        super().__init__(cube.roster)
        self._masks, self._numbers = cube.masks, values

    def _values(self, rows: Array) -> Numbers:
        masks = masks_of(rows)
        places = np.searchsorted(self._masks, masks)
        removed = masks[self._masks[places] != masks]
        if removed.size:
            coalition = coalition_text(self._roster.members(int(removed[0])))
            raise LabelError(f"{coalition} was removed from the graph, so this component has no value there.")
        return self._numbers[places]


def read_subcube(graph: Any, roster: Roster) -> Subcube:
    """Check a user's edited hypercube. An edge of weight 0 counts as cut."""
    import networkx as nx

    if not isinstance(graph, nx.Graph) or graph.is_multigraph():
        raise GameTheoryError(f"graph must be an edited hypercube(v), not {type(graph).__name__}.")
    _require_small(len(roster))
    stray = [node for node in graph if not isinstance(node, frozenset)]
    if stray:
        raise GameTheoryError(f"graph has the node {stray[0]!r}; each node must be a frozenset of players.")
    mask_of = {node: roster.mask(node) for node in graph}
    masks = np.array(sorted(mask_of.values()), dtype=np.int64)
    if len(masks) < 2 or masks[0] != 0 or masks[-1] != (1 << len(roster)) - 1:
        raise GameTheoryError("graph must keep the empty coalition and the coalition of all players.")
    edges = []
    for a, b, weight in graph.edges(data="weight", default=1):
        tail, head = sorted((mask_of[a], mask_of[b]))
        edges.append((tail, head, weight))
    weights = _read_weights(edges, roster)
    kept = weights.data.nonzero()[0]
    tails, heads = np.array([edge[:2] for edge in edges], dtype=np.int64).reshape(-1, 2)[kept].T
    _require_connected(masks, tails, heads, roster)
    directions = np.bitwise_count((tails ^ heads) - 1)  # the ends differ by 2**i, and 2**i - 1 has i bits
    tail_nodes, head_nodes = np.searchsorted(masks, [tails, heads])
    return Subcube(roster, masks, tail_nodes, head_nodes, directions, weights[kept])


def _require_connected(masks: Array, tails: Array, heads: Array, roster: Roster) -> None:
    import networkx as nx

    linked = nx.Graph(zip(tails.tolist(), heads.tolist(), strict=True))
    reached = nx.node_connected_component(linked, 0) if 0 in linked else {0}
    apart = [mask for mask in masks.tolist() if mask not in reached]
    if apart:
        raise GameTheoryError(
            f"graph is not connected: no path joins {{}} and {coalition_text(roster.members(apart[0]))}."
        )


def _read_weights(edges: list[tuple[Any, ...]], roster: Roster) -> Numbers:
    """The weights of the edges (tail, head, weight), which must be distinct edges of the hypercube."""

    def name(k: int) -> str:
        return "the edge " + " -> ".join(coalition_text(roster.members(mask)) for mask in edges[k][:2])

    seen = set()
    for k, (tail, head, _) in enumerate(edges):
        if (tail ^ head).bit_count() != 1 or (tail, head) in seen:
            raise GameTheoryError(f"graph has {name(k)}; only one edge from each S to each S + i is allowed.")
        seen.add((tail, head))
    weights = read_numbers([edge[2] for edge in edges], lambda k: f"The weight of {name(k)}")
    for k, (_, _, weight) in enumerate(edges):
        if _is_negative(weight):
            raise GameTheoryError(f"The weight of {name(k)} is {weight}, and it must not be negative.")
    return weights


def _is_negative(weight: Any) -> bool:
    """Whether a weight is surely negative. A symbol of unknown sign is not."""
    if hasattr(weight, "is_negative"):
        return bool(weight.is_negative)
    return bool(weight < 0)
