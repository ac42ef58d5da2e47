from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st

import gametheory as gt

TABLES = st.lists(st.integers(0, 1), min_size=8, max_size=8)


@given(TABLES, TABLES, st.permutations("abc"))
def test_games_are_equal_just_when_their_worths_are(first, second, order):
    v, w = gt.Game(first, list("abc")), gt.Game(gt.Game(second, list("abc")), order)
    assert (v == w) is (first == second)
    assert len({v, w}) == len({tuple(first), tuple(second)})


def test_the_kind_of_game_and_of_number_does_not_count():
    v = gt.Game([0, 0, 0, 1])
    alike = [
        gt.VotingGame([1, 1], 2),
        gt.DividendGame({(0, 1): 1.0}, 2),
        gt.FunctionGame(lambda s: sympy.Integer(len(s) // 2), 2),
        gt.from_fourier(gt.fourier(v)),
    ]
    assert all(v == w and hash(v) == hash(w) for w in alike)
    assert v != gt.Game([0, 0, 0, 1], ["a", "b"])
    assert v != [0, 0, 0, 1]
    assert gt.Game([0, Fraction(1, 3)]) != gt.Game([0, 1 / 3])


@given(st.lists(st.integers(0, 3), min_size=11, max_size=11), st.integers(0, 12), st.integers(0, 10))
def test_votes_agree_with_their_tables(weights, quota, changed):
    v = gt.VotingGame(weights, quota)
    w = gt.VotingGame([3 * x + (i == changed) for i, x in enumerate(weights)], 3 * quota + changed % 2)
    assert (v == w) is np.array_equal(np.asarray(v), np.asarray(w))


def test_large_games_are_compared_by_what_defines_them():
    college = gt.gallery.electoral_college()
    assert college == gt.VotingGame({x: 2 * w for x, w in reversed(college.weights.items())}, 539)
    assert college != gt.VotingGame(college.weights, 271)
    states = gt.VotingGame(dict.fromkeys(college.players, 1), 26)
    assert college & states == states & college != college | states
    assert gt.gallery.glove_market(30, 31) == gt.gallery.glove_market(30, 31)
    rare = gt.DividendGame({(0, 1): 2, tuple(range(500)): 1, tuple(range(1000)): -1}, 1000)
    assert rare != gt.DividendGame({(0, 1): 2}, 1000)
    assert rare + rare == gt.DividendGame({s: 2 * d for s, d in rare.dividends.items()}, 1000)
    box = gt.FunctionGame(len, 1000)
    assert box + rare == rare + box != 2 * box


def test_black_boxes_that_seem_alike_are_refused():
    with pytest.raises(gt.LimitError, match="too large to compare"):
        _ = gt.FunctionGame(len, 40) == gt.FunctionGame(lambda s: len(s) + (s == {7}), 40)


def test_a_set_of_games_needs_only_a_few_worths_of_each():
    calls = []
    games = [gt.FunctionGame(lambda s, k=k: calls.append(s) or k * len(s), 40) for k in range(20)]
    assert len(set(games)) == len({*games, *games}) == 20
    assert len(calls) == 20 * 16
