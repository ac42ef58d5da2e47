"""The float solver of the weighted Hodge decomposition, against dense least squares on the edges."""

import numpy as np
import pytest

import gametheory as gt
from gametheory.decomposition import weighted


def edited_hypercube(v, removed):
    """Random weights, one cut edge, and these coalitions taken out."""
    graph, random = gt.hypercube(v), np.random.default_rng(1)
    for edge in graph.edges:
        graph.edges[edge]["weight"] = random.uniform(0.1, 10)
    graph.remove_edge(frozenset(), frozenset({0}))
    graph.remove_nodes_from(map(frozenset, removed))
    return graph


def least_squares(v, graph):
    """The nodes, each player's component on them as a column, and the squared residuals."""
    nodes = sorted(graph, key=len)
    place = {node: k for k, node in enumerate(nodes)}
    worth = {node: v(node) for node in nodes}
    matrix, sides = np.zeros((len(graph.edges), len(nodes))), np.zeros((len(graph.edges), v.n))
    for row, (tail, head, weight) in enumerate(graph.edges(data="weight")):
        (player,) = head - tail
        matrix[row, place[head]], matrix[row, place[tail]] = weight**0.5, -(weight**0.5)
        sides[row, player] = weight**0.5 * (worth[head] - worth[tail])
    solution = np.linalg.lstsq(matrix, sides)[0]
    return nodes, solution - solution[0], ((matrix @ solution - sides) ** 2).sum(axis=0)


@pytest.fixture(params=["direct", "iterative"])
def branch(request, monkeypatch):
    """Send small graphs down one branch, and take the other away."""
    if request.param == "iterative":
        monkeypatch.setattr(weighted, "_DIRECT_NODES", 0)
        monkeypatch.delattr(weighted, "_by_factoring")
    else:
        monkeypatch.delattr(weighted, "_by_conjugate_gradients")


@pytest.mark.usefixtures("branch")
@pytest.mark.parametrize("removed", [[], [{1}, {0, 2}]])
@pytest.mark.parametrize("n", [3, 6])
def test_components_solve_the_least_squares(n, removed):
    v = gt.Game(np.random.default_rng(n).normal(size=1 << n))
    graph = edited_hypercube(v, removed)
    nodes, components, squares = least_squares(v, graph)
    parts = gt.hodge(v, graph=graph)
    for i in range(n):
        assert [parts.components[i](node) for node in nodes] == pytest.approx(components[:, i], abs=1e-10)
    assert list(parts.squared_residuals) == pytest.approx(squares, abs=1e-9)


@pytest.mark.usefixtures("branch")
@pytest.mark.parametrize("scale", [0.0, 1e-200, 1e200])
def test_components_scale_with_the_game(scale):
    table = np.random.default_rng(0).normal(size=16)
    graph = edited_hypercube(gt.Game(table), [])
    nodes, components, _ = least_squares(gt.Game(table), graph)
    component = gt.hodge(gt.Game(table * scale), graph=graph).components[2]
    expected = components[:, 2] * scale
    assert [component(node) for node in nodes] == pytest.approx(expected, rel=0, abs=1e-10 * scale)


def test_a_large_graph_is_solved_iteratively(monkeypatch):
    """At the least squares solution, each weighted residual has no net inflow at any coalition."""
    monkeypatch.delattr(weighted, "_by_factoring")
    table = np.random.default_rng(0).normal(size=1 << 11)
    v = gt.Game(table)
    graph = edited_hypercube(v, [])
    component = np.asarray(gt.hodge(v, graph=graph).components[3])
    inflow = np.zeros(len(table))
    for tail, head, weight in graph.edges(data="weight"):
        s, t = sum(1 << i for i in tail), sum(1 << i for i in head)
        own = table[t] - table[s] if head - tail == {3} else 0
        flow = weight * (own - (component[t] - component[s]))
        inflow[t] += flow
        inflow[s] -= flow
    assert component[0] == 0
    assert np.abs(inflow).max() < 1e-9
