"""Compromises, egalitarian values and power indices, against their plain definitions."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.optimize import linprog

import gametheory as gt
from tests.strategies import tables

seeds = st.integers(0, 10_000)


def coalitions(v):
    return [frozenset(s) for size in range(v.n + 1) for s in combinations(v.players, size)]


def utopia(v):
    return [v(v.players) - v(set(v.players) - {i}) for i in v.players]


@pytest.mark.parametrize("name", ["cis", "ensc", "solidarity"])
@given(table=tables(1, 4))
def test_a_linear_value_has_its_formula_in_the_claim_language(name, table):
    v = gt.Game(table)
    assert getattr(gt, name)(v) == gt.evaluate(f"{name}(v, i)", {"v": v})
    assert np.allclose(np.array(getattr(gt, name)(1.0 * v)), np.array(getattr(gt, name)(v), float))


def test_nowak_and_radziks_three_brothers():
    assert list(gt.solidarity(gt.DividendGame({(0, 1): 1}, 3))) == [Fraction(k, 18) for k in (7, 7, 4)]


@given(st.integers(2, 5), seeds)
def test_tau_lies_between_the_minimal_rights_and_utopia(n, seed):
    v = gt.gallery.random_game(n, "nonempty_core", seed=seed)
    most = utopia(v)
    least = [max(v(s) - sum(most[j] for j in s - {i}) for s in coalitions(v) if i in s) for i in v.players]
    step = (v(v.players) - sum(least)) / (sum(most) - sum(least) or 1)
    assert list(gt.tau_value(v)) == [a + step * (b - a) for a, b in zip(least, most, strict=True)]
    assert gt.tau_value(-1 * v, cost=True) == -gt.tau_value(v)


@given(st.integers(2, 5), seeds)
def test_at_gatelys_point_all_are_equally_prone_to_disrupt(n, seed):
    v = gt.gallery.random_game(n, "convex", seed=seed) + gt.DividendGame({tuple(range(n)): 1}, n)
    x = gt.gately_point(v)
    assert sum(x) == v(v.players)
    assert len({(most - x[i]) / (x[i] - v([i])) for i, most in enumerate(utopia(v))}) == 1
    assert gt.gately_point(-1 * v, cost=True) == -x


def test_an_undefined_value_says_why():
    with pytest.raises(gt.GameTheoryError, match="quasi-balanced"):
        gt.tau_value(gt.gallery.majority())
    with pytest.raises(gt.GameTheoryError, match="gain nothing"):
        gt.gately_point(gt.Game([0, 1, 1, 2]))
    with pytest.raises(gt.GameTheoryError):
        gt.banzhaf(gt.Game([0, 1, -1, 0]), normalized=True)


def per_capita_by_programs(v, rational=True):
    """Lower the largest excess per member; fix each coalition that cannot go below it; repeat."""
    free, fixed = coalitions(v)[1:-1], {frozenset(v.players): float(v(v.players))}
    bounds = [(float(v([i])) if rational else None, None) for i in v.players]

    def solve(objective, level):
        rows = [[-(i in s) for i in v.players] + [-len(s)] for s in free]
        equal = [[i in s for i in v.players] + [0] for s in fixed]
        limits = [-float(v(s)) for s in free]
        return linprog(objective, rows, limits, equal, list(fixed.values()), [*bounds, (None, level)])

    while free:
        best = solve([0] * v.n + [1], None)
        most = {s: -solve([-(i in s) for i in v.players] + [0], best.fun + 1e-10).fun for s in free}
        fixed |= {s: sum(best.x[i] for i in s) for s in free if v(s) - most[s] > len(s) * best.fun - 1e-6}
        free = [s for s in free if s not in fixed]
    return best.x[:-1]


@pytest.mark.parametrize("seed", range(8))
def test_the_per_capita_nucleolus(seed):
    v = gt.gallery.random_game(3 + seed % 2, "superadditive", seed=seed)
    x = gt.nucleolus(v, per_capita=True)
    assert np.allclose(np.array(x, float), per_capita_by_programs(v), atol=1e-5)
    assert gt.nucleolus(-1 * v, per_capita=True, cost=True) == -x
    w = gt.gallery.random_game(3 + seed % 2, seed=seed)
    y = gt.prenucleolus(w, per_capita=True)
    assert np.allclose(np.array(y, float), per_capita_by_programs(w, rational=False), atol=1e-5)


@given(st.integers(1, 6), seeds)
def test_power_indices(n, seed):
    v = gt.gallery.random_game(n, "simple", seed=seed)
    critical = {s: {i for i in s if not v(s - {i})} for s in coalitions(v) if v(s)}
    minimal = [s for s, members in critical.items() if members == s]
    assert gt.minimal_winning_coalitions(v) == minimal
    scores = {
        "deegan_packel": [sum(Fraction(1, len(s)) for s in minimal if i in s) for i in v.players],
        "holler": [sum(i in s for s in minimal) for i in v.players],
        "johnston": [sum(Fraction(1, len(c)) for c in critical.values() if i in c) for i in v.players],
    }
    for name, score in scores.items():
        assert list(gt.power_index(v, name)) == [Fraction(x) / sum(score) for x in score]
    swings = [sum(i in c for c in critical.values()) for i in v.players]
    assert list(gt.banzhaf(v, normalized=True)) == [Fraction(x, sum(swings)) for x in swings]


@pytest.mark.parametrize("table", [[0, 1, 1, 2], [1, 1, 1, 1], [0, 1, 0, 0, 0, 0, 0, 1]])
def test_power_is_for_simple_games(table):
    with pytest.raises(gt.GameTheoryError, match="simple games"):
        gt.power_index(gt.Game(table), "holler")


votes = st.builds(gt.VotingGame, st.lists(st.integers(1, 5), min_size=3, max_size=5), st.integers(1, 3))


@given(votes | tables(2, 3, st.integers(0, 1)).map(gt.Game))
def test_special_players(v):
    every = coalitions(v)
    assert gt.null_players(v) == [i for i in v.players if all(v(s | {i}) == v(s) for s in every)]
    assert gt.veto_players(v) == [i for i in v.players if not any(v(s - {i}) for s in every)]
    pairs = combinations(v.players, 2)
    alike = {(i, j) for i, j in pairs if all(v(s | {i}) == v(s | {j}) for s in every if not s & {i, j})}
    assert {pair for members in gt.symmetric_players(v) for pair in combinations(members, 2)} == alike
