"""Every route that needs no table agrees with plain sums over the table."""

import math
from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st

import gametheory as gt
from tests import oracles

AMOUNTS = st.fractions(-20, 20, max_denominator=6) | st.integers(-(2**70), 2**70)


@st.composite
def dividend_games(draw, n):
    dividends = draw(st.dictionaries(st.frozensets(st.integers(0, n - 1)), AMOUNTS, max_size=6))
    table = [sum(d for t, d in dividends.items() if all(s >> i & 1 for i in t)) for s in range(1 << n)]
    return gt.DividendGame(dividends, n), table


@st.composite
def voting_games(draw, n):
    weight = draw(st.sampled_from([st.integers(0, 3), st.integers(0, 40), AMOUNTS.map(abs)]))
    weights = draw(st.lists(weight, min_size=n, max_size=n))
    quota = sum(weights) * Fraction(draw(st.integers(-1, 13)), 12)
    table = [int(sum(w for i, w in enumerate(weights) if s >> i & 1) >= quota) for s in range(1 << n)]
    return gt.VotingGame(weights, quota), table


@st.composite
def typed_games(draw, n):
    kinds = sorted(draw(st.lists(st.sampled_from("abc"), min_size=n, max_size=n)))
    x, y, z = draw(st.tuples(AMOUNTS, AMOUNTS, AMOUNTS))

    def worth(held):
        return x * min(held["a"], held["b"] + 1) + y * (held["c"] + 2 * held["b"]) ** 2 % 7 + z

    present = [[kind for i, kind in enumerate(kinds) if s >> i & 1] for s in range(1 << n)]
    table = [worth({kind: members.count(kind) for kind in "abc"}) for members in present]
    return gt.TypedGame({kind: kinds.count(kind) for kind in "abc"}, worth), table


KINDS = pytest.mark.parametrize("games", [dividend_games, voting_games, typed_games])
SIZES = st.integers(1, 6)


def assert_close(got, want, table):
    assert np.asarray(got).dtype == np.float64
    assert list(got) == pytest.approx([float(x) for x in want], abs=1e-12 * float(max(map(abs, table))))


@KINDS
@given(data=st.data(), n=SIZES)
def test_values_and_table(games, data, n):
    v, table = data.draw(games(n))
    rows = [[s >> i & 1 for i in range(n)] for s in range(1 << n)]
    assert list(v.evaluate(rows)) == table
    assert list(np.asarray(v)) == table
    assert list(v.evaluate(rows)) == table  # now from what the table left behind


@KINDS
@given(data=st.data(), n=SIZES)
def test_semivalues(games, data, n):
    v, table = data.draw(games(n))
    raw = data.draw(st.lists(st.integers(0, 5), min_size=n, max_size=n).filter(any))
    weights = [Fraction(w, sum(raw) * math.comb(n - 1, s)) for s, w in enumerate(raw)]

    def beta_weight(s):  # alpha = 3 and beta = 2
        return Fraction(12 * math.factorial(s + 1) * math.factorial(n - s + 1), math.factorial(n + 3))

    for solve, want in [
        (gt.shapley, oracles.shapley(table)),
        (gt.banzhaf, oracles.semivalue(table, lambda s: Fraction(2, 2**n))),
        (lambda v, **options: gt.beta_shapley(v, 3, 2, **options), oracles.semivalue(table, beta_weight)),
        (
            lambda v, **options: gt.semivalue(v, weights, **options),
            oracles.semivalue(table, weights.__getitem__),
        ),
    ]:
        assert list(solve(v)) == want
        assert_close(solve(v, exact=False), want, table)


@KINDS
@given(data=st.data(), n=SIZES)
def test_extended_shapley_against_another_kind(games, data, n):
    v_a, table_a = data.draw(games(n))
    weights = data.draw(st.lists(st.integers(0, 4), min_size=n, max_size=n))
    v_b = gt.VotingGame(dict(zip(v_a.players[::-1], weights, strict=True)), 3)
    table_b = [int(sum(w for i, w in enumerate(weights[::-1]) if s >> i & 1) >= 3) for s in range(1 << n)]
    want = oracles.extended_shapley(table_a, table_b)
    got, rounded = gt.extended_shapley(v_a, v_b), gt.extended_shapley(v_a, v_b, exact=False)
    assert [*got.data, got.algorithm] == want
    assert_close([*rounded.data, rounded.algorithm], want, [1, *table_a])
    combined = [2 * a - b + 5 for a, b in zip(table_a, table_b, strict=True)]
    assert list(gt.shapley(2 * v_a - v_b + 5)) == oracles.shapley(combined)


@KINDS
@given(data=st.data(), n=SIZES)
def test_learning_curves(games, data, n):
    v, table = data.draw(games(n))
    sums = [sum(x for s, x in enumerate(table) if s.bit_count() == size) for size in range(n + 1)]
    want = [Fraction(total) / math.comb(n, size) for size, total in enumerate(sums)]
    assert list(gt.learning_curves(v).algorithm) == want
    assert_close(gt.learning_curves(v, exact=False).algorithm, want, table)


def test_large_games_of_three_kinds_combine():
    typed = gt.TypedGame({"a": 60, "b": 40}, lambda held: held["a"] + 3 * held["b"])
    vote = gt.VotingGame([1] * 100, 51, players=typed.players)
    sparse = gt.DividendGame({(("a", 0), ("b", 0)): 8}, typed.players[::-1])
    values = gt.shapley(typed + 100 * vote - sparse + 7)
    assert [values["a", 0], values["a", 1], values["b", 0]] == [-2, 2, 0]
    with pytest.raises(gt.LimitError, match="whole table"):
        gt.fourier(typed + vote)


def test_symbols_pass_through():
    x, y = sympy.symbols("x y")
    sparse = gt.DividendGame({(0, 1): x, (1, 2, 3): y, (): 1}, 500)
    assert gt.shapley(sparse)[1] == x / 2 + y / 3
    assert (sparse([0, 1]), sparse([])) == (x + 1, 1)
    typed = gt.TypedGame({"left": 2, "right": 1}, lambda held: x * min(held.values()))
    assert list(gt.shapley(typed)) == [x / 6, x / 6, 2 * x / 3]


def test_a_glove_market_of_201():
    # Shapley and Shubik's formula for the long side, with r > l gloves.
    r, left = 101, 100
    tail = sum(
        Fraction(math.factorial(r) * math.factorial(left), math.factorial(r + k) * math.factorial(left - k))
        for k in range(left + 1)
    )
    want = Fraction(1, 2) - Fraction(r - left, 2 * r) * tail
    market = gt.TypedGame({"left": left, "right": r}, lambda held: min(held.values()))
    assert gt.shapley(market)["right", 0] == want
    assert gt.shapley(market, exact=False)["right", 0] == pytest.approx(float(want), rel=1e-12)


def test_floats_past_the_overflow_of_binomials():
    v = gt.TypedGame({"many": 3000, "one": 1}, lambda held: 1e9 + held["many"] * (1.0 + held["one"]))
    assert gt.shapley(v)["one", 0] == pytest.approx(1500, rel=1e-12)
    assert gt.banzhaf(v)["many", 0] == pytest.approx(1.5, rel=1e-12)


def test_a_typed_game_calls_f_once_for_each_head_count():
    calls = []
    v = gt.TypedGame({"a": 3, "b": 2}, lambda held: calls.append(held) or 0)
    gt.shapley(v), gt.banzhaf(v), np.asarray(v)
    assert len(calls) == 12


def test_games_tell_what_they_were_made_of():
    sparse = gt.DividendGame({("b", "a"): 2, (): 1, ("a",): 0}, ["a", "b"])
    assert sparse.dividends == {(): 1, ("a", "b"): 2}
    assert gt.TypedGame({"a": 2, "b": 0}, len).counts == {"a": 2, "b": 0}
    vote = gt.VotingGame({"a": 0.7, "b": 2}, 0.8, players=["b", "a"])
    assert (vote.weights.items(), vote.quota) == ([("b", 2), ("a", Fraction(7, 10))], Fraction(4, 5))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: gt.DividendGame([1, 2], 2), "must map coalitions"),
        (lambda: gt.DividendGame({(0, 1): 1, (1, 0): 1}, 2), "given twice"),
        (lambda: gt.DividendGame({(0, 5): 1}, 2), "5 is not a player"),
        (lambda: gt.DividendGame({0: 1}, 2), "collection of players"),
        (lambda: gt.DividendGame({(1,): math.nan}, 2), "dividend of .1. is nan"),
        (lambda: gt.TypedGame([2, 3], len), "must map each type"),
        (lambda: gt.TypedGame({"a": -1}, len), "count of 'a'"),
        (lambda: gt.TypedGame({"a": 1.5}, len), "count of 'a'"),
        (lambda: gt.TypedGame({"a": 0}, len), "at least one player"),
        (lambda: gt.TypedGame({"a": 1}, 3), "must be a function"),
        (lambda: gt.shapley(gt.TypedGame({"a": 2}, lambda h: [0, 1, None][h["a"]])), "'a': 2}. is None"),
        (lambda: gt.shapley(gt.TypedGame(dict.fromkeys(range(9), 9), len)), "Merge types"),
        (lambda: gt.shapley(gt.TypedGame({"a": 50_000}, len)), "exact=False"),
        (lambda: gt.VotingGame([1, -1], 1), "weight of 1 is -1"),
        (lambda: gt.VotingGame([1, "2"], 1), "not a real number"),
        (lambda: gt.VotingGame([1, sympy.Symbol("x")], 1), "must be an int"),
        (lambda: gt.VotingGame([1, 2], math.inf), "quota is inf"),
        (lambda: gt.VotingGame(3, 1), "must list a number"),
        (lambda: gt.VotingGame([], 1), "at least one player"),
        (lambda: gt.VotingGame([1, 2], 1, players=3), "weights has 2 entries"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(gt.GameTheoryError, match=message):
        make()
