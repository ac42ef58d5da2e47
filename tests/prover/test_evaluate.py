from fractions import Fraction

import numpy as np
import pytest
import sympy

import gametheory as gt
from tests import claim_oracle
from tests.fuzzing.models import LET

GLOVE = gt.gallery.glove()


@pytest.mark.parametrize(
    ("expression", "values", "expected"),
    [
        ("shapley(v, i)", {"i": "Claire"}, Fraction(2, 3)),
        ("v(S + i) > v(S)", {"S": ["Alice"], "i": "Claire"}, True),
        ("before(p, i)", {"p": ["Bob", "Claire", "Alice"], "i": "Alice"}, {"Bob", "Claire"}),
        ("y(S)", {"y": {"Claire": 4, "Bob": 2, "Alice": 1}, "S": ("Alice", "Claire")}, 5),
        ("in_core(v, y)", {"y": [0, 0, 1]}, True),
        ("in_core(v, y)", {"y": gt.shapley(GLOVE)}, False),
        ("q[m] + q[0]", {"q": [1, 2, 3], "m": 2}, 4),
        ("q[-1]", {"q": {-1: 7}}, 7),
        ("null(v, i)", {}, {"Alice": False, "Bob": False, "Claire": False}),
        ("dual(v)({i})", {"i": "Claire"}, 1),
    ],
)
def test_each_sort_goes_in_and_comes_out(expression, values, expected):
    assert gt.evaluate(expression, {"v": GLOVE} | values, let=LET) == expected


def test_a_free_player_gets_a_value_each_and_a_game_a_table():
    v = gt.FunctionGame(claim_oracle.random_game(5, 3), 5)
    assert gt.evaluate("banzhaf(v, j)", {"v": v}) == gt.banzhaf(v)
    assert gt.shapley(gt.evaluate("dual(v)", {"v": v})) == gt.shapley(v)


def test_games_are_matched_by_label():
    other = gt.FunctionGame(lambda s: int("Claire" in s), players=["Claire", "Bob", "Alice"])
    assert gt.evaluate("w({i})", {"v": GLOVE, "w": other})["Claire"] == 1


def test_floats_are_rounded_once_and_symbols_stay_symbols():
    result = gt.evaluate("v(N) + a - v(N)", {"v": gt.Game(np.array([0, 1e30])), "a": 0.5})
    assert (type(result), result) == (float, 0.5)
    a, b = sympy.symbols("a b", real=True)
    v = gt.Game([0, a, b, a + b])
    assert list(gt.evaluate("shapley(v, i)", {"v": v})) == [a, b]
    assert gt.evaluate("additive(v)", {"v": v}) is True
    assert gt.evaluate("max(v({j}) for j in N) / v(N)", {"v": v}) == sympy.Max(a, b) / (a + b)
    assert gt.evaluate("monotone(v)", {"v": v}) == (a >= 0) & (b >= 0)


def test_a_large_game_is_asked_only_for_what_is_reached():
    assert gt.evaluate("v(N) - v(N - i)", {"v": gt.FunctionGame(lambda s: len(s) ** 2, 300), "i": 0}) == 599
    assert gt.evaluate("harmonic(n)", {"n": 3}) == Fraction(11, 6)


@pytest.mark.parametrize(
    ("expression", "values", "cause"),
    [
        ("shapley(v, i)", {"v": GLOVE, "I": "Bob"}, "needs i"),
        ("variance(v)", {"v": gt.symbolic_game(8)}, "symbolic terms"),
        ("v(S)", {"v": GLOVE}, "nothing for S"),
        ("v({i, j})", {"v": GLOVE}, "nothing for i, j"),
        ("v({i})", {"v": GLOVE, "i": "Clare"}, "Did you mean 'Claire'"),
        ("v(N)", {"v": [0, 1], "n": 1}, "must be a game"),
        ("n", {}, "tell the players"),
        ("n", {"v": GLOVE, "n": 4}, "there are 3 players"),
        ("1 / v({})", {"v": GLOVE}, "a divisor is 0"),
        ("m", {"n": 1, "m": -1}, "m"),
        ("q[3]", {"n": 1, "q": [1]}, "no such entry"),
        ("before(p, i)", {"n": 2, "p": [0, 0]}, "each player once"),
        ("value(v, i)", {"v": GLOVE}, "in define"),
        ("shapley(v, i)", {"v": gt.FunctionGame(len, 40)}, "limit"),
    ],
)
def test_bad_input_names_its_cause(expression, values, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.evaluate(expression, values, let=LET)
