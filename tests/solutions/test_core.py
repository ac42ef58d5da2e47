"""The core, its vertices, excesses and the kernel, against brute force."""

from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st
from scipy.optimize import linprog

import gametheory as gt
from tests.strategies import tables

small_tables = tables(2, 4, st.integers(0, 6))


def game_of(table, top=0):
    return gt.Game([0, *table[1:-1], table[-1] + top])


def coalitions(v):
    return [s for size in range(1, v.n + 1) for s in combinations(v.players, size)]


def vertices_by_solving(v):
    """Every point of the core at which N and n - 1 independent further coalitions get just their worth."""
    found = set()
    for chosen in combinations(coalitions(v)[:-1], v.n - 1):
        rows = np.array([[i in s for i in v.players] for s in (*chosen, v.players)], float)
        if abs(np.linalg.det(rows)) > 0.5:
            x = np.linalg.solve(rows, [float(v(s)) for s in (*chosen, v.players)])
            x = tuple(Fraction(round(6 * y), 6) for y in x)  # no determinant is above 3
            if all(sum(x[i] for i in s) >= v(s) for s in coalitions(v)):
                found.add(x)
    return found


def assert_balanced(v, witness, sign=1):
    assert min(witness.values()) > 0
    assert all(sum(x for s, x in witness.items() if i in s) == 1 for i in v.players)
    assert sign * sum(x * v(s) for s, x in witness.items()) > sign * v(v.players)


@given(small_tables, st.integers(0, 14))
def test_vertices_or_a_witness(table, top):
    v = game_of(table, top)
    core, expected = gt.core(v), vertices_by_solving(v)
    assert sorted(map(tuple, core.vertices)) == sorted(expected)
    assert core.is_empty == (not expected)
    if core.is_empty:
        assert_balanced(v, core.witness)
    else:
        assert core.witness is None
        assert gt.in_core(v, core.point)


@given(small_tables, st.integers(0, 14))
def test_costs_and_floats_have_the_same_core(table, top):
    v = game_of(table, top)
    expected = sorted(vertices_by_solving(v))
    of_costs = gt.core(-1 * v, cost=True)
    assert sorted(tuple(-x) for x in of_costs.vertices) == expected
    if of_costs.is_empty:
        assert_balanced(-1 * v, of_costs.witness, -1)
    in_floats = sorted(tuple(round(x * 10, 8) for x in vertex) for vertex in gt.core(0.1 * v).vertices)
    assert in_floats == [tuple(round(float(x), 8) for x in vertex) for vertex in expected]


@pytest.mark.parametrize("n", [1, 5, 6])
def test_a_convex_games_vertices_are_its_marginal_vectors(n):
    v = gt.gallery.random_game(n, "convex", seed=n)
    vectors = [tuple(gt.marginal_vector(v, order)) for order in permutations(range(n))]
    assert sorted(map(tuple, gt.core(v).vertices)) == sorted(set(vectors))
    assert [sum(column) / len(vectors) for column in zip(*vectors, strict=True)] == list(gt.shapley(v))


def test_a_linear_program_ends_on_a_listed_vertex():
    v, rng = gt.gallery.random_game(6, "nonempty_core"), np.random.default_rng(0)
    vertices = np.array([list(x) for x in gt.core(v).vertices], float)
    rows, bounds = [[-(i in s) for i in v.players] for s in coalitions(v)], [-v(s) for s in coalitions(v)]
    for direction in rng.normal(size=(30, 6)):
        best = linprog(direction, rows, bounds, [[1] * 6], [v(v.players)], (None, None))
        assert np.abs(vertices - best.x).max(axis=1).min() < 1e-7


def test_the_limit_on_vertices_leaves_the_rest():
    core = gt.core(gt.gallery.random_game(8, "convex"))
    assert not core.is_empty
    with pytest.raises(gt.LimitError, match="up to 7"):
        core.vertices  # noqa: B018


@given(st.lists(st.integers(0, 5), min_size=2, max_size=5).filter(any), st.integers(1, 12))
def test_a_vote_has_the_core_of_its_table(weights, quota):
    v = gt.VotingGame(weights, min(quota, sum(weights)))
    core, expected = gt.core(v), gt.core(gt.Game(v))
    assert (core.is_empty, core.point) == (expected.is_empty, expected.point)
    assert list(map(list, core.vertices)) == list(map(list, expected.vertices))
    if core.is_empty:
        assert_balanced(v, core.witness)


def test_symbols_are_refused():
    with pytest.raises(gt.GameTheoryError, match="symbol"):
        gt.core(gt.Game([0, sympy.Symbol("x"), 0, 1]))


@given(small_tables, st.lists(st.integers(0, 3), min_size=4, max_size=4), st.booleans())
def test_the_kernel_by_its_definition(table, extra, at_nucleolus):
    n = len(table).bit_length() - 1
    x = [table[1 << i] + extra[i] for i in range(n)]
    v = gt.Game([0, *table[1:-1], sum(x)])
    if at_nucleolus:
        x = list(gt.nucleolus(v))
    excess = {s: v(s) - sum(x[i] for i in s) for s in coalitions(v)}
    assert all(
        gt.excesses(v, x)[s] == e == gt.excesses(-1 * v, [-y for y in x], cost=True)[s]
        for s, e in excess.items()
    )
    pairs = list(permutations(range(n), 2))
    surplus = {(i, j): max(e for s, e in excess.items() if i in s and j not in s) for i, j in pairs}
    outweighed = [j for i, j in pairs if surplus[i, j] > surplus[j, i]]
    in_kernel = all(x[j] == v([j]) for j in outweighed)
    assert bool(gt.in_prekernel(v, x)) == (not outweighed)
    assert bool(gt.in_kernel(v, x)) == bool(gt.in_kernel(-1 * v, [-y for y in x], cost=True)) == in_kernel
    assert in_kernel or not at_nucleolus


@pytest.mark.parametrize("order", [[0, 1], [0, 1, 1], {0, 1, 2}, [0, 1, 5]])
def test_an_order_lists_each_player_once(order):
    with pytest.raises(gt.GameTheoryError):
        gt.marginal_vector(gt.gallery.majority(), order)
