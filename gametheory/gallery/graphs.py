"""Games in which a coalition solves an optimisation problem on its own part of a NetworkX graph.

NetworkX's algorithms are exact on whole numbers. So the edges' numbers are put over one denominator first.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import halves, positions
from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.games.function import FunctionGame
from gametheory.games.interface import of_costs
from gametheory.games.table import Game
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.validation import read_numbers
from gametheory.results.labels import Label, is_missing, read_players

_TABULATED_PLAYERS = 10  # a larger game is evaluated only as needed
_STEINER_PLAYERS = 16


class _Network:
    """A graph's edges, each with a whole number, and the way back from a sum of those to a worth."""

    def __init__(self, graph: Any, attribute: str, nodes: Sequence[Label] = ()) -> None:
        import networkx

        if not isinstance(graph, networkx.Graph):
            raise GameTheoryError(f"graph must be a NetworkX graph, not {described(graph)}.")
        for node in nodes:
            if node not in graph:
                raise GameTheoryError(f"{node!r} is not a node of the graph.")
        listed = list(graph.edges(data=attribute))
        has_attributes = any(data for _, _, data in graph.edges(data=True))
        if attribute == "weight" and not has_attributes:  # NetworkX's own default
            listed = [(a, b, 1) for a, b, _ in listed]
        for a, b, x in listed:
            if x is None:
                raise GameTheoryError(
                    f"The edge {(a, b)!r} has no attribute {attribute!r}. Name the right one."
                )
        numbers = read_numbers(
            [x for _, _, x in listed], lambda k: f"The {attribute} of the edge {listed[k][:2]!r}"
        )
        if numbers.system == "symbolic" or (numbers.data < 0).any():
            raise GameTheoryError(f"Each edge's {attribute} must be a number, 0 or more.")
        whole = numbers.to("exact")
        self.edges = [(a, b, x) for (a, b, _), x in zip(listed, whole.data.tolist(), strict=True)]
        self._denominator, self._is_float = whole.denominator, numbers.system == "float"

    def worth(self, total: int) -> Scalar:
        exact = Fraction(total, self._denominator)
        return float(exact) if self._is_float else exact


def _merged(graph: Any, edges: Sequence[tuple[Label, Label, int]], combine: Callable[[int, int], int]) -> Any:
    """Fill an empty graph with some edges, with parallel ones combined."""
    for a, b, x in edges:
        graph.add_edge(a, b, weight=combine(graph[a][b]["weight"], x) if graph.has_edge(a, b) else x)
    return graph


def _game(worth: Callable[[frozenset[Label]], Scalar], players: Sequence[Label]) -> BaseGame:
    game = FunctionGame(worth, players)
    return Game(game) if game.n <= _TABULATED_PLAYERS else game


def _require_undirected(graph: Any) -> None:
    if graph.is_directed():
        raise GameTheoryError("This game needs an undirected graph.")


def spanning_tree(
    graph: Any, /, source: Label, *, weight: str = "weight", through_others: bool = False
) -> BaseGame:
    """The least cost of connecting each coalition to a source. This is a cost game, and it has a core.

    Parameters
    ----------
    graph : networkx.Graph
        Its nodes other than the source are the players.
    source : label
        The node to which all must be connected.
    weight : str, default "weight"
        The edges' attribute that holds their cost. If edges have no attributes, each costs 1.
    through_others : bool, default False
        Whether a coalition may pass through the nodes of other players. If not, each player needs an
        edge of its own to the source.

    Returns
    -------
    BaseGame
        The cost of a minimum spanning tree on each coalition and the source.

    Raises
    ------
    GameTheoryError
        If `graph` is not an undirected graph with that source, a player cannot be connected, or
        an edge's number is missing, negative or not a plain number.
    LimitError
        With `through_others`, if there are more than 16 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> import networkx as nx
    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("well", "a", 5), ("well", "b", 8), ("a", "b", 2)])
    >>> gt.gallery.spanning_tree(graph, "well")(["a", "b"])
    Fraction(7, 1)
    """
    import networkx

    network = _Network(graph, weight, [source])
    _require_undirected(graph)
    players = [node for node in graph if node != source]
    reached = networkx.node_connected_component(graph, source) if through_others else graph[source]
    for player in players:
        if player not in reached:
            advice = "" if through_others else " Add one, or pass through_others=True."
            raise GameTheoryError(
                f"There is no {'path' if through_others else 'edge'} from {player!r} to the source.{advice}"
            )
    if not through_others:
        return of_costs(_game(partial(_tree_cost, network, source), players))
    require_table(len(players), _STEINER_PLAYERS)
    coalitions = (frozenset(players[i] for i in positions(mask)) for mask in range(1 << len(players)))
    costs = np.array([_tree_cost(network, source, members) for members in coalitions], dtype=object)
    for i in range(len(players)):  # the least over all supersets, a player at a time
        without, with_i = halves(costs, i)
        np.minimum(without, with_i, out=without)
    return of_costs(Game(costs, players))


def _tree_cost(network: _Network, source: Label, members: frozenset[Label]) -> Scalar:
    """The cost of a minimum spanning tree on the members and the source, or infinity if there is none."""
    from networkx.utils import UnionFind

    # Kruskal's algorithm. NetworkX's own turns each cost into a float, which a long integer overflows.
    nodes, parts, costs = members | {source}, UnionFind(), []
    for a, b, cost in sorted(network.edges, key=lambda edge: edge[2]):
        if a in nodes and b in nodes and parts[a] != parts[b]:
            parts.union(a, b)
            costs.append(cost)
    return network.worth(sum(costs)) if len(costs) == len(members) else math.inf


def assignment(graph: Any, /, *, weight: str = "weight") -> BaseGame:
    """Shapley and Shubik's market of buyers and sellers: a coalition earns its best matching.

    If the graph is bipartite, the core is not empty. Any other graph gives a matching game, which may have
    none.

    Parameters
    ----------
    graph : networkx.Graph
        Its nodes are the players, and an edge joins two who can trade.
    weight : str, default "weight"
        The edges' attribute that holds the gain from a trade. If edges have no attributes, each has 1.

    Returns
    -------
    BaseGame
        The weight of a maximum matching within each coalition.

    Raises
    ------
    GameTheoryError
        If `graph` is not an undirected graph, or an edge's number is missing, negative or not a plain number.

    Examples
    --------
    >>> import gametheory as gt
    >>> import networkx as nx
    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("seller", "a", 5), ("seller", "b", 8)])
    >>> gt.gallery.assignment(graph)(graph.nodes)
    Fraction(8, 1)
    """
    network = _Network(graph, weight)
    _require_undirected(graph)
    return _game(partial(_best_matching, network), list(graph))


def _best_matching(network: _Network, members: frozenset[Label]) -> Scalar:
    import networkx

    graph = _merged(networkx.Graph(), [x for x in network.edges if x[0] in members and x[1] in members], max)
    return network.worth(sum(graph[a][b]["weight"] for a, b in networkx.max_weight_matching(graph)))


def flow(
    graph: Any, /, source: Label, sink: Label, *, capacity: str = "capacity", owner: str = "owner"
) -> BaseGame:
    """Kalai and Zemel's game: a coalition earns the largest flow through the edges that it owns.

    Parameters
    ----------
    graph : networkx.Graph
        Directed or not, and with parallel edges if it is a multigraph.
    source, sink : label
        The nodes at which the flow starts and ends.
    capacity : str, default "capacity"
        The edges' attribute that holds their capacity.
    owner : str, default "owner"
        The attribute that names an edge's owner. An edge without one, or with NaN, is open to all. If no edge
        has one, each edge is a player.

    Returns
    -------
    BaseGame
        The value of a maximum flow for each coalition.

    Raises
    ------
    GameTheoryError
        If `graph` is not a graph with two such nodes, or an edge's number is missing, negative or not a plain
        number.

    Examples
    --------
    >>> import gametheory as gt
    >>> import networkx as nx
    >>> graph = nx.DiGraph()
    >>> graph.add_edge("s", "m", capacity=3, owner="Ann")
    >>> graph.add_edge("m", "t", capacity=2, owner="Bo")
    >>> list(map(int, gt.shapley(gt.gallery.flow(graph, "s", "t"))))
    [1, 1]
    """
    network = _Network(graph, capacity, [source, sink])
    if source == sink:
        raise GameTheoryError("source and sink must be two nodes.")
    owners = [None if is_missing(x) else x for _, _, x in graph.edges(data=owner)]
    if all(x is None for x in owners):
        if owner != "owner":
            raise GameTheoryError(f"No edge has the attribute {owner!r}.")
        owners = list(graph.edges)
    players = read_players(list(dict.fromkeys(x for x in owners if x is not None))).labels
    return _game(partial(_largest_flow, network, owners, graph.is_directed(), (source, sink)), players)


def _largest_flow(
    network: _Network,
    owners: list[Label],
    is_directed: bool,
    ends: tuple[Label, Label],
    members: frozenset[Label],
) -> Scalar:
    import networkx

    graph = networkx.DiGraph() if is_directed else networkx.Graph()
    graph.add_nodes_from(ends)
    open_edges = [edge for edge, x in zip(network.edges, owners, strict=True) if x is None or x in members]
    return network.worth(
        networkx.maximum_flow_value(_merged(graph, open_edges, operator.add), *ends, capacity="weight")
    )
