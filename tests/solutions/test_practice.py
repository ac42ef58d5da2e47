"""Games of costs, large airports and bankruptcies, power, symbols in compromises, and one table."""

from fractions import Fraction as F
from itertools import product

import pytest
import sympy
from hypothesis import given, strategies as st
from matplotlib.figure import Figure

import gametheory as gt
from gametheory.games.airport import AirportGame
from gametheory.games.bankruptcy import BankruptcyGame
from gametheory.numeric.numbers import exact_numbers
from gametheory.results.labels import Roster
from tests import oracles

AMOUNTS = st.lists(st.integers(0, 9), min_size=1, max_size=6)
RUNWAY = gt.gallery.airport([2, 5, 9])
PLAIN = gt.Game([0, 2, 5, 5, 9, 9, 9, 9])


@pytest.mark.parametrize(
    "ask",
    [
        gt.nucleolus,
        gt.prenucleolus,
        gt.tau_value,
        gt.gately_point,
        lambda v, **cost: gt.core(v, **cost).vertices,
        lambda v, **cost: gt.least_core(v, **cost),
        *(
            lambda v, f=f, **cost: f(v, [1, 2, 6], **cost)
            for f in (gt.in_core, gt.in_kernel, gt.in_prekernel, gt.excesses)
        ),
        lambda v, **cost: gt.reduced_game(v, [1, 2, 6], [0, 1], **cost),
    ],
)
def test_a_gallery_game_of_costs_is_read_as_costs(ask):
    assert ask(RUNWAY) == ask(PLAIN, cost=True)


def test_what_is_made_of_costs():
    for v in (gt.Game(RUNWAY), 2 * RUNWAY + RUNWAY, gt.subgame(RUNWAY, [1, 2])):
        assert "& cost" in v.to_latex()
        assert gt.core(v)
    for v in (-RUNWAY, gt.dual(RUNWAY), gt.savings_game(RUNWAY)):
        assert "& worth" in v.to_latex()
        assert gt.core(v)
    assert gt.core(RUNWAY, cost=False).is_empty


@given(AMOUNTS)
def test_an_airport_without_its_table(costs):
    n = len(costs)
    table = [max([0, *(costs[i] for i in range(n) if mask >> i & 1)]) for mask in range(1 << n)]
    v = AirportGame(exact_numbers(costs), Roster(range(n)))
    assert list(gt.shapley(v)) == list(oracles.shapley(table))
    assert list(gt.shapley(v, exact=False)) == pytest.approx([float(x) for x in oracles.shapley(table)])
    assert v(range(0, n, 2)) == max(costs[::2])
    for solve in (gt.banzhaf, lambda v: gt.extended_shapley(v, 1), lambda v: gt.learning_curves(v, 1)):
        assert solve(v) == solve(gt.Game(table))


def test_ten_thousand_different_planes():
    shares = gt.shapley(gt.gallery.airport(range(1, 10_001)))
    assert shares[1] == F(1, 10_000) + F(1, 9_999)
    assert shares[9_999] - shares[9_998] == 1


@given(AMOUNTS, st.fractions(0, 1, max_denominator=12))
def test_the_talmuds_rule_is_the_nucleolus_of_the_table(claims, share):
    v = BankruptcyGame(
        exact_numbers([share * sum(claims)]), exact_numbers(claims), Roster(range(len(claims)))
    )
    assert gt.nucleolus(v) == gt.nucleolus(gt.Game(v))
    assert v([0]) == gt.Game(v)([0])


def test_ten_thousand_creditors():
    awards = gt.nucleolus(gt.gallery.bankruptcy(750_000.0, [100, 300] * 5000))
    assert (awards[0], awards[1]) == (50.0, 100.0)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=5).filter(sum), st.data())
def test_power_by_counting_ballots(weights, data):
    quota, n = data.draw(st.integers(1, sum(weights))), len(weights)
    wins = {
        b: sum(w * x for w, x in zip(weights, b, strict=True)) >= quota for b in product((0, 1), repeat=n)
    }
    swings = [sum(wins[b] and not wins[(*b[:i], 0, *b[i + 1 :])] for b in wins) for i in range(n)]
    expected = {
        "banzhaf": [F(x, sum(swings)) for x in swings],
        "coleman_prevent": [F(x, sum(wins.values())) for x in swings],
        "coleman_initiate": [F(x, 2**n - sum(wins.values())) for x in swings],
        "rae": [F(sum(b[i] == wins[b] for b in wins), 2**n) for i in range(n)],
    }
    for v in (gt.VotingGame(weights, quota), gt.Game(gt.VotingGame(weights, quota))):
        assert {name: list(gt.power_index(v, name)) for name in expected} == expected


def test_power_needs_a_simple_game_and_no_table():
    assert gt.power_index(gt.VotingGame([1] * 101, 51), "shapley_shubik")[0] == F(1, 101)
    for v in (PLAIN, gt.VotingGame([1, 1], 3)):
        with pytest.raises(gt.GameTheoryError, match="simple games"):
            gt.power_index(v, "rae")


@pytest.mark.parametrize("solve", [gt.tau_value, gt.gately_point])
def test_compromises_in_symbols_agree_with_each_substitution(solve):
    x, y = sympy.symbols("x y", positive=True)
    v = gt.Game([0, 0, 0, x, 0, 0, y, 2 * x + y + 1])
    for a, b in ((1, 7), (F(9, 2), 2)):
        assert [p.subs({x: a, y: b}) for p in solve(v)] == list(solve(v.subs({x: a, y: b})))
    with pytest.raises(gt.GameTheoryError, match="depends on the sign"):
        solve(gt.Game([0, 0, 0, x - y]))


def test_one_table_matches_labels_and_tests_the_core():
    v = gt.Game([0, 1, 2, 9], players=["<A>", "B_"])
    table = gt.side_by_side({"50%": {"B_": F(26, 3), "<A>": F(1, 3)}, "list": [4, 5]}, game=v)
    assert table.to_pandas().to_dict("list") == {"50%": [F(1, 3), F(26, 3)], "list": [4, 5]}
    assert (table.totals, table.in_core) == ({"50%": 9, "list": 9}, {"50%": False, "list": True})
    assert r"player & 50\% & list" in table.to_latex()
    assert "<A>" not in table._repr_html_()
    assert list(round(table, 1).columns["50%"]) == [0.3, 8.7]
    bars = gt.plots.values(table, ax=Figure().subplots()).patches
    assert [x.get_width() for x in bars] == pytest.approx([1 / 3, 26 / 3, 4, 5])


@pytest.mark.parametrize(
    ("solutions", "cause"),
    [
        ({}, "takes a mapping"),
        ({"a": [1, 2]}, "Give game"),
        ({"a": gt.shapley(PLAIN), "b": [1]}, "'b' has 1"),
    ],
)
def test_bad_tables(solutions, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.side_by_side(solutions)


def test_the_core_marks_any_allocation():
    ax = gt.plots.core(RUNWAY, mark={"offer": [1, 2, 6]}, ax=Figure().subplots())
    assert ax.get_legend_handles_labels()[1][-1] == "offer (1, 2, 6)"
    with pytest.raises(gt.GameTheoryError, match="does not add up"):
        gt.plots.core(RUNWAY, mark={"offer": [1, 2, 3]}, ax=Figure().subplots())
