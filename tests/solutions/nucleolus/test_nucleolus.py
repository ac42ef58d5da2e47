from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy.optimize import linprog

import gametheory as gt
from gametheory.solutions.nucleolus import sequential_lp
from gametheory.solutions.nucleolus.kohlberg import Stage, meets_kohlberg
from gametheory.solutions.nucleolus.worths import Worths
from tests.strategies import tables


def fractions(text):
    return [Fraction(x) for x in text.split()]


def slow_nucleolus(table, rational):
    """Fixes a coalition only when a program of its own shows that its excess cannot fall."""
    n, worth = len(table).bit_length() - 1, np.array(table, dtype=float)
    rows = (np.arange(1 << n)[:, None] >> np.arange(n)) & 1
    bounds = [(worth[1 << i] if rational else None, None) for i in range(n)]
    fixed, free = {len(table) - 1: worth[-1]}, list(range(1, len(table) - 1))

    def solve(cost, level):
        sides = np.column_stack([rows[list(fixed)], np.zeros(len(fixed))]), list(fixed.values())
        return linprog(
            cost, -np.column_stack([rows[free], np.ones(len(free))]), -worth[free], *sides, [*bounds, level]
        )

    while free:
        *x, level = solve([0] * n + [1], (None, None)).x
        stuck = [s for s in free if -solve([*-rows[s], 0], (level, level)).fun < worth[s] - level + 1e-7]
        fixed |= {s: worth[s] - level for s in stuck}
        free = [s for s in free if s not in fixed]
    return x


@pytest.mark.parametrize(
    ("table", "cost", "expected"),
    [
        # Aumann and Maschler 1985: the Talmud's estates of 100 and 300.
        ("0 0 0 0 0 0 0 100", False, "100/3 100/3 100/3"),
        ("0 0 0 0 0 100 200 300", False, "50 100 150"),
        # The Tennessee Valley Authority, as in the manual of R's CoopGame 0.2.2.
        ("0 163520 140826 301607 250096 378821 367370 412584", True, "116234 93540 202810"),
        # Guajardo and Jörnsten 2015, who correct two published nucleoli.
        ("0 8 1 8 10 10 10 10 11 19 12 19 12 20 13 20", True, "15/2 1/2 3/2 21/2"),
        ("0 375144 245280 568232 211239 551055 452411 772500", True, "1326781/4 932205/4 415507/2"),
        # Peleg and Sudhölter 2007, Example 5.5.12.
        ("0 0 0 10 0 0 0 2", False, "1 1 0"),
    ],
)
def test_published_nucleoli(table, cost, expected):
    assert list(gt.nucleolus(gt.Game(fractions(table)), cost=cost)) == fractions(expected)


def test_a_published_prenucleolus():
    """Peleg and Sudhölter 2007, Example 5.5.12."""
    result = gt.least_core(gt.Game([0, 0, 0, 10, 0, 0, 0, 2]))
    assert (result.epsilon, list(result.allocation)) == (4, [3, 3, -4])


@given(tables(2, 4, st.integers(0, 4)), st.booleans())
def test_games_full_of_ties(table, rational):
    table[-1] = max(table[-1], sum(table[1 << i] for i in range(len(table).bit_length() - 1)) * rational)
    solve, expected = gt.nucleolus if rational else gt.prenucleolus, slow_nucleolus(table, rational)
    assert list(solve(gt.Game(table))) == pytest.approx(expected, abs=1e-6)
    assert list(solve(gt.Game(np.array(table) * 1e-12))) == pytest.approx(
        np.array(expected) * 1e-12, abs=1e-18
    )


@given(tables(2, 5, st.integers(0, 3)))
def test_the_exact_solver_agrees_with_highs(table):
    expected = gt.prenucleolus(gt.Game(table))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sequential_lp, "by_highs", lambda *_: None)
        assert gt.prenucleolus(gt.Game(table)) == expected


def test_differences_that_floats_cannot_see():
    big = 10**30
    assert list(gt.nucleolus(gt.gallery.bankruptcy(big + 3, [2, 6, 2 * big, 4 * big]))) == [
        1,
        3,
        Fraction(big - 1, 2),
        Fraction(big - 1, 2),
    ]


def test_kohlbergs_criterion_rejects_a_coalition_fixed_too_early():
    worths = Worths(gt.Game([0, 0, 0, 6, 0, 0, 0, 6])._table())
    first, second = Stage([0b011, 0b100], []), Stage([0b001, 0b010], [])
    assert meets_kohlberg(worths, fractions("3 3 0"), [first, second], True, False)
    assert not meets_kohlberg(worths, fractions("6 0 0"), [first, Stage([0b010], [])], True, False)
    assert not meets_kohlberg(worths, fractions("4 2 0"), [first, second], True, False)


def test_the_core_names_the_coalition_that_blocks():
    v = gt.gallery.glove()
    assert gt.in_core(v, {"Claire": 1, "Alice": 0, "Bob": 0})
    assert gt.in_core(v, [Fraction(1, 2), 0, Fraction(1, 2)]).witness == ({"Bob", "Claire"},)
    assert gt.in_core(v, [0, 0, 2]).witness == (set(v.players),)
    assert gt.in_core(gt.gallery.airport(), gt.shapley(gt.gallery.airport()), cost=True)


def test_no_imputations():
    with pytest.raises(gt.GameTheoryError, match="no imputations"):
        gt.nucleolus(gt.gallery.great_apart())
