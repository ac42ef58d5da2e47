"""The properties on floats and on symbols, against their definitions checked on every pair."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy

import gametheory as gt

x = sympy.Symbol("x", positive=True)
y = sympy.Symbol("y", real=True)


def breaks_monotone(table, s, t):
    return s & t == s and table[t] < table[s]


def breaks_convex(table, s, t):
    return table[s | t] + table[s & t] < table[s] + table[t]


def breaks_superadditive(table, s, t):
    return not s & t and table[s | t] < table[s] + table[t]


def breaks_inessential(table, s, t=None):
    parts = [table[1 << i] - table[0] for i in range(s.bit_length()) if s >> i & 1]
    return table[s] != table[0] + sum(parts)


BREAKS = {
    "is_monotone": breaks_monotone,
    "is_convex": breaks_convex,
    "is_superadditive": breaks_superadditive,
    "is_inessential": breaks_inessential,
}
INEQUALITIES = ["is_monotone", "is_convex", "is_superadditive"]


def integer_tables():
    """Additive and convex games, which have many ties, half of them with one value moved."""
    random = np.random.default_rng(0)
    for n, power, moved, _ in product([1, 2, 3, 4], [1, 2], [False, True], range(4)):
        weights = random.integers(0, 4, n).tolist()
        table = [sum(w for i, w in enumerate(weights) if s >> i & 1) ** power for s in range(1 << n)]
        if moved:
            table[random.integers(1 << n)] += int(random.choice([-5, -1, 1, 5]))
        yield table


def masks(finding):
    return [sum(1 << i for i in coalition) for coalition in finding.witness]


# A positive factor changes no property. Those that are floats break the ties by rounding.
@pytest.mark.parametrize("factor", [0.1, 1e-200 / 3, 1e200 / 3, x, 0.1 * x], ids=str)
@pytest.mark.parametrize("name", BREAKS)
def test_a_property_agrees_with_its_definition(name, factor):
    answers = set()
    for table in integer_tables():
        finding = getattr(gt, name)(gt.Game([factor * worth for worth in table]))
        broken = any(BREAKS[name](table, s, t) for s, t in product(range(len(table)), repeat=2))
        assert finding.holds is not broken, table
        assert finding.holds or BREAKS[name](table, *masks(finding)), table
        answers.add(finding.holds)
    assert answers == {True, False}


@pytest.mark.parametrize("factor", [0.25, x], ids=str)
def test_stability_is_the_largest_step(factor):
    for table in list(integer_tables())[::4]:
        pairs = product(range(len(table)), repeat=2)
        largest = max(abs(table[s] - table[t]) for s, t in pairs if (s ^ t).bit_count() == 1)
        assert gt.stability(gt.Game([factor * worth for worth in table])) == factor * largest


def test_superadditivity_sees_the_players_past_one_batch():
    table = np.bitwise_count(np.arange(1 << 11)) * 0.1
    assert gt.is_superadditive(gt.Game(table))
    table[(1 << 10) + (1 << 9) + 1] -= 0.01
    assert breaks_superadditive(table, *masks(gt.is_superadditive(gt.Game(table))))


@pytest.mark.parametrize("number", [float, Fraction, sympy.Rational])
@pytest.mark.parametrize("name", BREAKS)
def test_a_given_tolerance_decides_a_near_miss(name, number):
    v = gt.Game([number(worth) for worth in ["0", "1", "0", "0.999"]])
    test = getattr(gt, name)
    assert not test(v)
    assert not test(v, tolerance=0.0009)
    assert test(v, tolerance=0.0011)


@pytest.mark.parametrize("tolerance", [-1, float("nan"), "small", x])
@pytest.mark.parametrize("name", BREAKS)
def test_a_bad_tolerance_is_refused(name, tolerance):
    with pytest.raises(gt.GameTheoryError, match="tolerance"):
        getattr(gt, name)(gt.Game([0.0, 1.0]), tolerance=tolerance)


@pytest.mark.parametrize("name", INEQUALITIES)
def test_an_unknown_sign_is_not_guessed(name):
    with pytest.raises(gt.GameTheoryError, match="depends on the sign of y"):
        getattr(gt, name)(gt.Game([0, 0, 0, y]))


@pytest.mark.parametrize("name", INEQUALITIES)
def test_a_sure_breach_outweighs_an_unknown_sign(name):
    assert not getattr(gt, name)(gt.Game([0, 0, 0, y, 0, 0, -1, y]))


def test_a_symbolic_game_is_inessential_only_for_all_values():
    assert gt.is_inessential(gt.Game([0, x / (x + 1), 1 / (x + 1), 1]))
    assert masks(gt.is_inessential(gt.Game([0, x, y, x * y]))) == [0b11]
