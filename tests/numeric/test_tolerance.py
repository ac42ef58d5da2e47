"""A game typed in decimals gets the answers of the same game in fractions."""

from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
import sympy
from matplotlib.figure import Figure

import gametheory as gt


def one_point_core(a, b, c, unit):
    """Each pair is worth just what the point (a, b, c) pays it."""
    return [float(Fraction(x) * unit) for x in (0, 0, 0, a + b, 0, a + c, b + c, a + b + c)]


@pytest.mark.parametrize("unit", [Fraction(1, 10), Fraction(10**9, 7), Fraction(1, 10**13)], ids=str)
@pytest.mark.parametrize("sign", [1, -1], ids=["gains", "costs"])
def test_a_core_of_one_point(unit, sign):
    cost = sign < 0
    for point in combinations_with_replacement([1, 2, 3, 7], 3):
        v = sign * gt.Game(one_point_core(*point, unit))
        assert gt.least_core(v, cost=cost).epsilon == 0
        assert gt.in_core(v, [float(sign * x * unit) for x in point], cost=cost)
        assert gt.in_core(v, gt.nucleolus(v, cost=cost), cost=cost)
        assert gt.plots.core(v, cost=cost, ax=Figure().subplots()).get_title() == "The core"


def test_a_core_that_is_just_empty():
    v = gt.Game([0, 0, 0, 0.2, 0, 0.2, 0.2, 0.3 - 3e-9])
    assert gt.least_core(v).epsilon == pytest.approx(2e-9)
    assert gt.plots.core(v, ax=Figure().subplots()).get_title() == "The core is empty"


def test_rounding_is_no_surplus():
    with pytest.raises(gt.GameTheoryError, match="gain nothing"):
        gt.plots.core(gt.Game([0, 0.1, 0.7, 0.8, 0, 0.1, 0.7, 0.8]), ax=Figure().subplots())


@pytest.mark.parametrize("empty", [1e15, -1e15])
def test_the_core_ignores_the_empty_coalition(empty):
    assert not gt.in_core(gt.Game([empty, 1.0, 1.0, 2.0]), [0, 0])
    with pytest.raises(gt.GameTheoryError, match="no imputations"):
        gt.nucleolus(gt.Game([empty, 1.0, 1.0, 1.5]))


def test_a_huge_empty_value_hides_no_breach_among_the_others():
    assert not gt.is_monotone(gt.Game([-1e15, 2.0, 2.0, 1.0]))
    assert not gt.is_superadditive(gt.Game([-1e15, 2.0, 2.0, 3.0]))


def test_an_estate_that_meets_the_claims():
    assert np.asarray(gt.gallery.bankruptcy(0.8, [0.1, 0.7])) == pytest.approx([0, 0.1, 0.7, 0.8])


@pytest.mark.parametrize("x", [sympy.Symbol("x"), sympy.Float(0)], ids=["symbol", "SymPy's floats"])
def test_decimals_beside_symbols(x):
    additive, short = (gt.Game([0, x + 0.1, 0.2, x + total]) for total in (0.3, 0.299))
    assert gt.is_inessential(additive)
    assert gt.is_convex(additive)
    assert not gt.is_inessential(short)
    assert not gt.is_convex(short)


def test_the_least_core_of_sympy_numbers():
    assert gt.least_core(gt.Game([0, 0, 0, sympy.Integer(1)])).epsilon == Fraction(-1, 2)
