from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given

import gametheory as gt
from tests import oracles
from tests.strategies import pairs, tables, tables_of

METHODS = ["definition", "hodge", "fourier"]
EXTENDED_METHODS = ["augmented", "closed_form", "fourier"]


@pytest.mark.parametrize("method", METHODS)
@given(table=tables())
def test_each_method_is_the_mean_over_orders(method, table):
    expected = oracles.shapley_by_orders(table)
    assert list(gt.shapley(gt.Game(table), method=method)) == expected
    assert list(gt.shapley(gt.Game(list(map(float, table))), method=method)) == pytest.approx(
        expected, abs=1e-11
    )


@pytest.mark.parametrize("method", METHODS)
def test_symbols(method):
    v = gt.symbolic_game(3)
    expected = oracles.shapley_by_orders(list(np.asarray(v)))
    assert [sympy.expand(a - b) for a, b in zip(gt.shapley(v, method=method), expected, strict=True)] == [
        0
    ] * 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("offset", "scale"), [(2.0**40, 1.0), (0.0, 2.0**-900), (0.0, 2.0**900)])
def test_float_accuracy_ignores_offset_and_scale(method, offset, scale):
    table = np.random.default_rng(0).integers(-99, 99, 128)
    found = np.asarray(gt.shapley(gt.Game(table * scale + offset), method=method)) / scale
    assert found == pytest.approx(oracles.shapley(table.tolist()), abs=1e-11)


@pytest.mark.parametrize("method", METHODS)
def test_machine_integers_do_not_overflow(method):
    table = np.random.default_rng(1).integers(-(2**63), 2**63 - 1, 64)
    assert list(gt.shapley(gt.Game(table), method=method)) == oracles.shapley(table.tolist())


@pytest.mark.parametrize("method", EXTENDED_METHODS)
@given(pair=pairs())
def test_extended_shapley(method, pair):
    result = gt.extended_shapley(*map(gt.Game, pair), method=method)
    assert [*result.data, result.algorithm] == oracles.extended_shapley(*pair)


@given(pairs())
def test_the_algorithms_value_is_the_mean_gap_of_the_curves(pair):
    curves = gt.learning_curves(*map(gt.Game, pair))
    gaps = [a - b for a, b in zip(curves.algorithm, curves.baseline, strict=True)]
    assert sum(gaps) / len(gaps) == oracles.extended_shapley(*pair)[-1]


def test_the_warm_up_game_pays_a_lazy_designer():
    v = gt.Game([0, 6])
    assert dict(gt.shapley(gt.warm_up_game(v, v))) == {0: 4, "algorithm": 1, "baseline": 1}
    assert gt.extended_shapley(v, v).algorithm == 0


def test_table_1_matches_its_closed_formula():
    y, b, g, n = 40, 40, 20, 100
    singles, doubles = (sum(Fraction(1, x + 1) for x in xs) for xs in ((y, b, g), (y + b, y + g, b + g)))
    expected = -Fraction(g, n) * (1 - singles + doubles - Fraction(1, n + 1))
    assert gt.extended_shapley(*gt.gallery.distribution_shift(y, b, g)).algorithm == expected


@given(tables_of(5))
def test_design_choices_are_players(table):
    combinations = [(), ("a",), ("b",), ("a", "b")]
    result = gt.design_shapley({key: gt.Game(table[8 * k : 8 * k + 8]) for k, key in enumerate(combinations)})
    assert [*result.data, *result.choices] == oracles.shapley(table)


def test_one_design_choice_is_extended_shapley():
    v_a, v_b = gt.gallery.distribution_shift(40, 40, 20)
    one, two = gt.design_shapley({(): v_b, ("x",): v_a}), gt.extended_shapley(v_a, v_b)
    assert (one.choices["x"], one.data) == (two.algorithm, two.data)
    with pytest.raises(gt.GameTheoryError, match=r"\{y\} is missing"):
        gt.design_shapley({(): v_b, ("x",): v_a, ("x", "y"): v_a})


def test_a_table_that_is_too_large_is_refused():
    with pytest.raises(gt.LimitError, match="estimate_shapley"):
        gt.shapley(gt.FunctionGame(len, 40))
