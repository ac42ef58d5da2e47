"""Games from graphs, against brute force; and random games, against their classes."""

from fractions import Fraction
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest

import gametheory as gt


def subsets(items):
    return [s for size in range(len(items) + 1) for s in combinations(items, size)]


def weighted(graph, seed, name="weight"):
    rng = np.random.default_rng(seed)
    nx.set_edge_attributes(graph, {edge: Fraction(int(rng.integers(1, 20)), 3) for edge in graph.edges}, name)
    return graph


@pytest.mark.parametrize("seed", range(3))
def test_spanning_trees(seed):
    graph = weighted(nx.complete_graph(5), seed)
    v, steiner = (gt.gallery.spanning_tree(graph, 4, through_others=x) for x in (False, True))
    for s in subsets(v.players)[1:]:
        choices = map(graph.edge_subgraph, combinations(graph.subgraph([*s, 4]).edges, len(s)))
        costs = [sum(x for *_, x in tree.edges(data="weight")) for tree in choices if nx.is_tree(tree)]
        assert v(s) == min(costs)
        assert steiner(s) == min(v(t) for t in subsets(v.players) if set(s) <= set(t))
    assert not gt.core(v, cost=True).is_empty  # Bird's theorem


@pytest.mark.parametrize("seed", range(3))
def test_assignment(seed):
    graph = weighted(nx.complete_bipartite_graph(3, 3), seed)
    v = gt.gallery.assignment(graph)
    for s in subsets(v.players):
        matchings = (zip(range(3), order, strict=True) for order in permutations(range(3, 6)))
        assert v(s) == max(sum(graph[a][b]["weight"] for a, b in m if a in s and b in s) for m in matchings)
    assert not gt.core(v).is_empty  # Shapley and Shubik's theorem


@pytest.mark.parametrize("seed", range(3))
def test_a_flow_is_the_least_cut(seed):
    graph = weighted(nx.DiGraph(list(combinations(range(4), 2))), seed, "capacity")
    v = gt.gallery.flow(graph, 0, 3)
    for s in subsets(v.players):
        sides = [{0, *more} for more in subsets([1, 2])]
        assert v(s) == min(sum(graph[a][b]["capacity"] for a, b in s if a in x and b not in x) for x in sides)


def test_a_faulty_graph_is_refused():
    with pytest.raises(gt.GameTheoryError, match="no edge from 2"):
        gt.gallery.spanning_tree(nx.path_graph(3), 0)
    with pytest.raises(gt.GameTheoryError, match="no attribute 'capacity'"):
        gt.gallery.flow(nx.path_graph(3), 0, 2)
    with pytest.raises(gt.GameTheoryError, match="no attribute 'weight'"):
        gt.gallery.spanning_tree(weighted(nx.path_graph(2), 0, "cost"), 0)
    with pytest.raises(gt.GameTheoryError, match="onwer"):
        gt.gallery.flow(weighted(nx.path_graph(2), 0, "capacity"), 0, 1, owner="onwer")
    with pytest.raises(gt.GameTheoryError, match="undirected"):
        gt.gallery.assignment(nx.DiGraph([(0, 1)]))


CLASSES = {
    "additive": gt.is_inessential,
    "monotone": gt.is_monotone,
    "superadditive": gt.is_superadditive,
    "convex": gt.is_convex,
    "nonempty_core": lambda v: not gt.core(v).is_empty,
    "simple": gt.minimal_winning_coalitions,
}


@pytest.mark.parametrize("kind", CLASSES)
def test_a_random_game_is_in_its_class(kind):
    games = [gt.gallery.random_game(n, kind, seed=seed) for n in range(1, 6) for seed in range(4)]
    assert all(map(CLASSES[kind], games))
    assert list(np.array(games[-1])) == list(np.array(gt.gallery.random_game(5, kind, seed=3)))
    assert list(np.array(games[-1])) != list(np.array(games[-2]))


def test_a_list_by_size():
    for values in ([1, 2, 3, 12, 13, 23, 123], [0, 1, 2, 3, 12, 13, 23, 123]):
        v = gt.Game(values, [1, 2, 3], order="size")
        assert all(v(s) == int("0" + "".join(map(str, s))) for s in subsets(v.players))
    with pytest.raises(gt.GameTheoryError, match='order="size"'):
        gt.Game([1, 2, 3, 12, 13, 23, 123])
