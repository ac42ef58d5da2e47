from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import gametheory as gt
from tests.strategies import tables


def fractions(text):
    return [Fraction(x) for x in text.split()]


def test_the_glove_games_components():
    """Stern and Tettenhorst, Hodge decomposition and the Shapley value of a cooperative game."""
    parts = gt.hodge(gt.gallery.glove())
    assert list(np.asarray(parts.components["Alice"])) == fractions("0 1/6 1/24 1/8 -5/24 3/8 0 1/6")
    assert list(parts.squared_residuals) == fractions("5/12 5/12 5/12")


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (
            lambda cube: cube.add_edge(frozenset(), frozenset({"Claire"}), weight=Fraction(1, 2)),
            "2/17 2/17 13/17",
        ),
        (lambda cube: cube.remove_node(frozenset({"Claire"})), "0 0 1"),
        (lambda cube: cube.remove_node(frozenset({"Alice"})), "3/10 1/5 1/2"),
    ],
)
def test_an_edited_cube(edit, expected):
    v = gt.gallery.glove()
    edit(cube := gt.hypercube(v))
    assert [part(v.players) for part in gt.hodge(v, graph=cube).components] == fractions(expected)


@given(tables(most=4))
def test_components_solve_least_squares(table):
    v = gt.Game(table)
    parts = gt.hodge(v)
    assert list(np.asarray(sum(parts.components) + table[0])) == table
    for i in v.players:
        assert parts.residuals[i] == gt.gradient(v, player=i) - gt.gradient(parts.components[i])
        assert not np.asarray(gt.divergence(parts.residuals[i])).any()
        assert parts.squared_residuals[i] == sum(x * x for x in parts.residuals[i])


def test_the_laplacian_is_the_graphs():
    v = gt.Game(np.random.default_rng(0).integers(-9, 9, 16))
    nodes = [frozenset(i for i in range(4) if mask >> i & 1) for mask in range(16)]
    matrix = nx.laplacian_matrix(gt.hypercube(v).to_undirected(), nodelist=nodes).toarray().astype(int)
    assert (
        list(np.asarray(gt.laplacian(v)))
        == list(np.asarray(gt.divergence(gt.gradient(v))))
        == list(matrix @ np.asarray(v))
    )
