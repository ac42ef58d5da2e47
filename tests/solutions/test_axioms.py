"""Shapley's axioms, by each route, on random games in exact numbers. Each must catch a wrong value."""

from fractions import Fraction
from functools import partial

import pytest
from hypothesis import example, given

import gametheory as gt
from tests.strategies import V, W, game, games, numbers, with_j_like_i

METHODS = ["definition", "hodge", "fourier"]
by_each_route = pytest.mark.parametrize(
    "value", [partial(gt.shapley, method=x) for x in METHODS], ids=METHODS
)


@by_each_route
@given(one=games(1))
@example(one=[gt.gallery.glove()])
def test_values_add_up_to_the_whole_gain(value, one):
    (v,) = one
    assert sum(value(v)) == v(v.players) - v([])


@by_each_route
@given(one=games(1))
@example(one=[V])
def test_a_null_player_gets_nothing(value, one):
    (v,) = one
    assert value(game(v.players, lambda s: v(s - {"i"})))["i"] == 0


@by_each_route
@given(one=games(1, fewest=2))
@example(one=[V])
def test_symmetric_players_get_equal_values(value, one):
    values = value(with_j_like_i(*one))
    assert values["i"] == values["j"]


@by_each_route
@given(pair=games(2), c=numbers)
@example(pair=[V, W], c=Fraction(1, 4))
def test_values_are_linear(value, pair, c):
    v, w = pair
    assert value(c * v + w) == c * value(v) + value(w)


@pytest.mark.parametrize(
    ("test", "wrong_value"),
    [
        (test_values_add_up_to_the_whole_gain, gt.banzhaf),
        (test_a_null_player_gets_nothing, gt.solidarity),
        (test_symmetric_players_get_equal_values, lambda v: gt.marginal_vector(v, v.players)),
        (test_values_are_linear, lambda v: round(gt.shapley(v))),
    ],
)
def test_each_axiom_catches_a_wrong_value(test, wrong_value):
    with pytest.raises(AssertionError):
        test(wrong_value)
