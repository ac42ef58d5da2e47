"""Transforms, and the ranges of a parameter."""

from fractions import Fraction
from itertools import combinations

import pytest
import sympy
from hypothesis import given, strategies as st

import gametheory as gt
from tests.strategies import tables, tables_of

X = sympy.Symbol("x")


def subsets(players):
    return [frozenset(s) for size in range(len(players) + 1) for s in combinations(players, size)]


votes = st.builds(
    gt.VotingGame, st.lists(st.fractions(1, 4, max_denominator=3), min_size=2, max_size=4), st.fractions(1, 2)
)


@given(tables(2, 4).map(gt.Game) | votes)
def test_each_transform_by_its_formula(v):
    everyone, rest = frozenset(v.players), v.players[1:]
    assert all(gt.dual(v)(s) == v(everyone) - v(everyone - s) for s in subsets(v.players))
    assert all(gt.subgame(v, rest[::-1])(s) == v(s) for s in subsets(rest))
    for s in subsets(v.players)[1:]:
        assert gt.savings_game(v)(s) == sum(v([i]) for i in s) - v(s)
        assert gt.normalize(v, "zero")(s) == v(s) - v([]) - sum(v([i]) - v([]) for i in s)


def test_normalising_to_one():
    v = gt.Game([0, 1, 2, 3, 6, 4, 6, 12], order="size")
    assert [gt.normalize(v, "zero_one")(s) for s in subsets(v.players)] == [
        0,
        0,
        0,
        0,
        0.5,
        0,
        Fraction(1, 6),
        1,
    ]
    assert gt.normalize(v, "unit")([0, 1]) == Fraction(1, 2)
    with pytest.raises(gt.GameTheoryError, match="cannot be scaled"):
        gt.normalize(gt.Game([0, 1, 1, 2]), "zero_one")


@given(tables(3, 4), st.booleans())
def test_the_prenucleolus_is_consistent_with_the_reduced_game(table, cost):
    v = gt.Game(table)
    x, stay = gt.prenucleolus(v, cost=cost), v.players[1:]
    assert list(gt.prenucleolus(gt.reduced_game(v, x, stay, cost=cost), cost=cost)) == [x[i] for i in stay]


@given(tables(1, 4))
def test_concavity_and_subadditivity_are_mirror_images(table):
    v = gt.Game(table)
    assert bool(gt.is_concave(v)) == bool(gt.is_convex(-1 * v))
    assert bool(gt.is_subadditive(v)) == bool(gt.is_superadditive(-1 * v))


TESTS = {
    "monotone": gt.is_monotone,
    "convex": gt.is_convex,
    "concave": gt.is_concave,
    "superadditive": gt.is_superadditive,
    "subadditive": gt.is_subadditive,
    "nonempty_core": lambda v: not gt.core(v).is_empty,
}
slopes = st.integers(2, 4).flatmap(lambda n: tables_of(n, st.sampled_from([0, 0, 0, 1, -1, 2]))).filter(any)


@pytest.mark.thorough
@pytest.mark.parametrize("name", TESTS)
@given(slope=slopes, seed=st.integers(0, 100))
def test_a_range_ends_where_the_property_does(name, slope, seed):
    base = gt.gallery.random_game(len(slope).bit_length() - 1, "convex", seed=seed)
    v = (-1 if name in ("concave", "subadditive") else 1) * base + gt.Game(slope) * X
    found = gt.parameter_range(v, name)
    ends = [] if found.is_empty else [x for x in (found.inf, found.sup) if x.is_finite]
    near = [x + sympy.Rational(step, 1000) for x in ends for step in (-1, 0, 1)]
    for x in [-1000, 0, 1000, *near]:
        assert bool(TESTS[name](v.subs({X: x}))) == (x in found)


def test_ranges_of_other_shapes():
    assert gt.parameter_range(gt.Game([0, X, -X, 0]), "monotone") == sympy.FiniteSet(0)
    assert gt.parameter_range(gt.Game([0, X, -X, -1]), "nonempty_core") == sympy.EmptySet
    assert gt.parameter_range(gt.Game([0, X, -X, -1]), "nonempty_core", cost=True) == sympy.Reals
    for worth, cause in ((X**2, "linear"), (X + sympy.Symbol("y"), "one symbol"), (1, "one symbol")):
        with pytest.raises(gt.GameTheoryError, match=cause):
            gt.parameter_range(gt.Game([0, worth, 0, 1]), "convex")
