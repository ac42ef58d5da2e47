"""The properties P1–P5 of Extended Shapley, and its bounds, on random games in exact numbers.

A `value` takes the algorithm's game and the baseline's, and gives a number to each datum and to "algorithm".
Each property must hold by both routes. At the end, each must also catch a value that is wrong.
"""

from fractions import Fraction
from math import comb

import pytest
from hypothesis import example, given, strategies as st

import gametheory as gt
from tests.strategies import V, W, coalitions, game, games, numbers, with_j_like_i


def by_the_augmented_game(v_a, v_b):
    return dict(gt.shapley(gt.augmented_game(v_a, v_b)).items())


def by_the_closed_form(v_a, v_b):
    values = gt.extended_shapley(v_a, v_b, method="closed_form")
    return {**dict(values.data.items()), "algorithm": values.algorithm}


by_both_routes = pytest.mark.parametrize("value", [by_the_augmented_game, by_the_closed_form])


@by_both_routes
@given(pair=games(2))
@example(pair=[V, W])
def test_p1_a_null_datum_gets_nothing(value, pair):
    def ignoring_i(v):
        return game(v.players, lambda s: v(s - {"i"}))

    v_a, v_b = map(ignoring_i, pair)
    assert value(v_a, v_b)["i"] == 0


@by_both_routes
@given(one=games(1))
@example(one=[V])
def test_p1_an_algorithm_like_its_baseline_gets_nothing(value, one):
    (v,) = one
    assert value(v, v)["algorithm"] == 0


@by_both_routes
@given(two_pairs=games(4), c=numbers)
@example(two_pairs=[V, W, W, 2 * V], c=-1)
def test_p2_values_are_linear_in_the_pair(value, two_pairs, c):
    v_a, v_b, w_a, w_b = two_pairs
    of_v, of_w = value(v_a, v_b), value(w_a, w_b)
    assert value(c * v_a + w_a, c * v_b + w_b) == {player: c * of_v[player] + of_w[player] for player in of_v}


@by_both_routes
@given(pair=games(2))
@example(pair=[V, W])
def test_p3_values_add_up_to_the_whole_gain(value, pair):
    v_a, v_b = pair
    assert sum(value(v_a, v_b).values()) == v_a(v_a.players) - v_b([])


@by_both_routes
@given(pair=games(2, fewest=2))
@example(pair=[V, W])
def test_p4_symmetric_data_get_equal_values(value, pair):
    values = value(*map(with_j_like_i, pair))
    assert values["i"] == values["j"]


@by_both_routes
@given(pair=games(2))
@example(pair=[V, W])
def test_p5_a_datum_as_good_as_the_algorithm_gets_as_much(value, pair):
    """Giving i to the baseline does what changing to the algorithm does."""
    v_a, v = pair
    v_b = game(v.players, lambda s: v_a(s - {"i"}) if "i" in s else v(s))
    values = value(v_a, v_b)
    assert values["i"] == values["algorithm"]


@by_both_routes
@given(pair=games(2))
@example(pair=[V, W])
def test_lemma_b1_the_algorithm_gets_the_gaps_in_marginals(value, pair):
    v_a, v_b = (v - v([]) for v in pair)
    gap, n = v_a - v_b, v_a.n
    weighted_gaps = (
        (gap(s | {i}) - gap(s)) / ((n + 1) * comb(n, len(s)))
        for s in coalitions(gap.players)
        for i in set(gap.players) - s
    )
    assert value(v_a, v_b)["algorithm"] == sum(weighted_gaps)


@by_both_routes
@given(pair=games(2))
@example(pair=[game(["i", "j"], len), game(["i", "j"], lambda _: 0)])
def test_lemma_b2_a_stable_algorithm_gets_little(value, pair):
    def gamma(v):
        return max(abs(v(s | {i}) - v(s)) for s in coalitions(v.players) for i in v.players)

    v_a, v_b = pair
    bound = v_a.n * (gamma(v_a) + gamma(v_b)) / 2 + v_a([]) - v_b([])
    assert value(v_a, v_b)["algorithm"] <= bound == gt.stability_bound(v_a, v_b)


@by_both_routes
@given(n=st.integers(1, 6))
def test_example_b3_meets_the_bound(value, n):
    size = game(range(n), len)
    assert value(size, 0 * size)["algorithm"] == gt.stability_bound(size, 0) == Fraction(n, 2)


@by_both_routes
@given(n=st.integers(1, 6))
def test_lemma_b2_fails_as_printed(value, n):
    """Both games are 1-stable, so the printed bound is n / 2."""
    size = game(range(n), len)
    assert value(size, -size)["algorithm"] == n


def equal_division(v_a, v_b):
    share = (v_a(v_a.players) - v_b([])) / (v_a.n + 1)
    return dict.fromkeys([*v_a.players, "algorithm"], share)


def never_negative(v_a, v_b):
    return {player: max(x, 0) for player, x in by_the_closed_form(v_a, v_b).items()}


def banzhaf(v_a, v_b):
    return dict(gt.banzhaf(gt.augmented_game(v_a, v_b)).items())


def algorithm_comes_last(v_a, v_b):
    augmented = gt.augmented_game(v_a, v_b)
    return dict(gt.marginal_vector(augmented, augmented.players).items())


def even_split(v_a, v_b):
    """Each datum gets the mean of its two Shapley values, and the algorithm the rest."""
    data = gt.shapley(v_a + v_b) / 2
    return {**dict(data.items()), "algorithm": v_a(v_a.players) - v_b([]) - sum(data)}


@pytest.mark.parametrize(
    ("test", "wrong_value"),
    [
        (test_p1_a_null_datum_gets_nothing, equal_division),
        (test_p1_an_algorithm_like_its_baseline_gets_nothing, equal_division),
        (test_p2_values_are_linear_in_the_pair, never_negative),
        (test_p3_values_add_up_to_the_whole_gain, banzhaf),
        (test_p4_symmetric_data_get_equal_values, algorithm_comes_last),
        (test_p5_a_datum_as_good_as_the_algorithm_gets_as_much, even_split),
        (test_lemma_b1_the_algorithm_gets_the_gaps_in_marginals, even_split),
        (test_lemma_b2_a_stable_algorithm_gets_little, algorithm_comes_last),
        (test_example_b3_meets_the_bound, algorithm_comes_last),
        (test_lemma_b2_fails_as_printed, equal_division),
    ],
)
def test_each_property_catches_a_wrong_value(test, wrong_value):
    with pytest.raises(AssertionError):
        test(wrong_value)
