"""A game typed in decimals gets the answers of the same game in fractions."""

import inspect
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
import pytest
import sympy
from hypothesis import example, given, settings, strategies as st
from matplotlib.figure import Figure

import gametheory as gt
from gametheory.cube.bitmasks import subset_sums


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


def in_unit(values, unit):
    return [float(Fraction(x) / unit) for x in values]


# What each public function says of a game. Numbers come in the game's unit.
ANSWERS = {
    "side_by_side": lambda v, cost, unit: gt.side_by_side(
        {0: gt.prenucleolus(v, cost=cost)}, game=v, cost=cost
    ).in_core[0],
    **{
        f.__name__: lambda v, cost, unit, f=f: bool(f(v))
        for f in (gt.is_monotone, gt.is_convex, gt.is_concave, gt.is_inessential)
    },
    **{f.__name__: lambda v, cost, unit, f=f: f(v).witness for f in (gt.is_superadditive, gt.is_subadditive)},
    **{
        f.__name__: lambda v, cost, unit, f=f: str(f(v))
        for f in (gt.null_players, gt.veto_players, gt.symmetric_players)
    },
    **{
        f.__name__: lambda v, cost, unit, f=f: bool(f(v, gt.prenucleolus(v, cost=cost), cost=cost))
        for f in (gt.in_core, gt.in_kernel, gt.in_prekernel)
    },
    **{
        f.__name__: lambda v, cost, unit, f=f: in_unit(f(v, cost=cost), unit)
        for f in (gt.nucleolus, gt.prenucleolus, gt.tau_value, gt.gately_point)
    },
    "core": lambda v, cost, unit: corners(gt.core(v, cost=cost), unit),
    "least_core": lambda v, cost, unit: int(np.sign(gt.least_core(v, cost=cost).epsilon)),
    "reduced_game": lambda v, cost, unit: bool(
        gt.core(gt.reduced_game(v, gt.prenucleolus(v, cost=cost), [0, 1], cost=cost), cost=cost)
    ),
    "savings_game": lambda v, cost, unit: bool(gt.is_convex(gt.savings_game(v))),
    "dual": lambda v, cost, unit: bool(gt.is_concave(gt.dual(v))),
    "normalize": lambda v, cost, unit: bool(gt.is_monotone(gt.normalize(v, "zero_one"))),
    "a sum": lambda v, cost, unit: bool(gt.is_convex(7 * v - gt.Game(6 * v))),
}


def corners(core, unit):
    listed = [in_unit(vertex, unit) for vertex in core.vertices]
    return [x for vertex in sorted(listed, key=lambda x: np.round(x, 2).tolist()) for x in vertex]


def answer(name, v, cost, unit):
    try:
        return ANSWERS[name](v, cost, unit)
    except gt.GameTheoryError as error:
        return type(error).__name__


def test_every_public_function_that_compares_floats_is_listed():
    functions = [f for name in gt.__all__ if inspect.isfunction(f := getattr(gt, name))]
    compare = {
        f.__name__ for f in functions if {"tolerance", "cost"} & inspect.signature(f).parameters.keys()
    }
    assert compare - ANSWERS.keys() == {"excesses", "parameter_range"}  # a difference, and exact numbers


@st.composite
def tied_tables(draw):
    """Whole worths with many ties: an additive game plus a few dividends."""
    n = draw(st.integers(2, 4))
    dividends = {(i,): draw(st.integers(-3, 9)) for i in range(n)}
    for members in draw(st.lists(st.sets(st.integers(0, n - 1), min_size=2), max_size=3)):
        dividends[tuple(sorted(members))] = draw(st.integers(-2, 5))
    return list(np.asarray(gt.DividendGame(dividends, n)))


UNITS = [Fraction(1, 10), Fraction(10**9, 7), Fraction(1, 10**290), Fraction(10**290)]
TYPES = [(float, unit) for unit in UNITS] + [(np.float32, unit) for unit in UNITS[:2]]


@pytest.mark.thorough
@settings(max_examples=60, deadline=None)
@example([0, 1, -1, 0, 2, 3, 1, 2], TYPES[-1], False)
@given(tied_tables(), st.sampled_from(TYPES), st.booleans())
def test_floats_of_any_type_and_scale_answer_as_fractions_do(table, kind_and_unit, cost):
    kind, unit = kind_and_unit
    exact, rounded = gt.Game(table), gt.Game(np.array([kind(float(x * unit)) for x in table]))
    for name in ANSWERS:
        assert answer(name, rounded, cost, unit) == approximately(answer(name, exact, cost, 1)), name


def approximately(expected):
    return pytest.approx(expected, abs=1e-4) if isinstance(expected, list) else expected


@settings(max_examples=60, deadline=None)
@given(tied_tables(), st.data(), st.sampled_from([10**11, 10**15, 10**100]))
def test_a_forbidden_coalition_hides_nothing(table, data, penalty):
    table = table + [x + 1 for x in table]  # one more player
    n = len(table).bit_length() - 1
    table[data.draw(st.sampled_from([s for s in range(1 << n) if 1 < s.bit_count() < n]))] = penalty
    unit = Fraction(1, 10)
    exact, rounded = gt.Game(table), gt.Game([float(x * unit) for x in table])
    for name in ("nucleolus", "core", "is_monotone", "is_subadditive", "null_players", "veto_players"):
        assert answer(name, rounded, True, unit) == approximately(answer(name, exact, True, 1)), name
    if table[-1]:
        assert not gt.in_core(rounded, [0.0] * n, cost=True)


def test_a_giant_hides_nothing_among_the_others():
    v = gt.Game([0, 1, 1, 1.5, 1e20, 1e20, 1e20, 1e20])
    assert gt.is_superadditive(v).witness == (frozenset({1}), frozenset({0}))
    assert gt.in_core(v, [0.0, 1.0, 1e20]).witness == (frozenset({0}),)
    assert list(gt.core(v).point) == [1, 1, 1e20]


@pytest.mark.parametrize("seed", range(5))
def test_sums_that_cancel_are_still_additive(seed):
    weights = np.random.default_rng(seed).normal(size=9) * [1, 1, 1, 1, 1, 1, 1e-3, 1e-3, 0]
    by_dot_product = gt.FunctionGame(lambda rows: rows @ weights, 9, batched=True)
    v = gt.Game(subset_sums(weights))
    for game in (v, by_dot_product, gt.from_fourier(gt.fourier(v)), gt.from_dividends(gt.dividends(v))):
        assert all(test(game) for test in (gt.is_inessential, gt.is_convex, gt.is_subadditive, gt.core))
        assert gt.null_players(game) == [8]
        assert gt.in_core(game, gt.shapley(game))


def test_a_breach_in_the_last_digits_shows_them():
    assert gt.is_monotone(gt.Game([1.0, 1 - 1e-9])).reason == "v({0}) = 0.999999999 < v({}) = 1.0"


@settings(deadline=None)
@given(
    st.lists(st.integers(1, 9), min_size=2, max_size=7),
    st.data(),
    st.sampled_from([None, 7, np.pi, 83_166_711, 1e-200, 3e200]),
    st.sampled_from([np.float64, np.float32]),
    st.sampled_from([lambda x: x, float, lambda x: float(f"{x:.11g}") if x.dtype == float else x]),
)
def test_rounding_decides_no_vote(weights, data, divisor, kind, stored):
    quota, divisor = data.draw(st.integers(1, sum(weights))), divisor or sum(weights)
    kind = kind if 1 < divisor < 1e9 else np.float64
    *listed, needed = map(stored, np.array([*weights, quota], kind) / kind(divisor))
    try:
        shares = gt.VotingGame(listed, needed)
    except gt.GameTheoryError:  # only the quota came out rounded
        assert all(len(str(x)) < 10 for x in listed)
        return
    assert shares == gt.VotingGame(weights, quota)
    assert gt.dual(shares) == gt.dual(gt.VotingGame(weights, quota))


def test_shares_of_a_small_total_are_those_fractions():
    council = gt.VotingGame([w / 17 for w in (4, 4, 4, 2, 2, 1)], 12 / 17)
    assert (council.quota, gt.shapley(council)[5]) == (Fraction(12, 17), 0)
    assert gt.VotingGame([1] * 100, 0.57 * 100)(range(57)) == 1  # the product is 56.99999999999999
    assert gt.VotingGame(np.float32([20_000_000, 19_999_992]), 20_000_000)([1]) == 0
    assert gt.VotingGame([0.5, 0.5], 0.500000001)([0]) == 0


def test_a_linear_model_in_float32_has_an_additive_game():
    rows = np.random.default_rng(0).normal(size=(20, 5)).astype(np.float32)
    assert gt.is_inessential(gt.ml.feature_game(lambda x: x @ rows[1], rows[0], rows))
    assert not gt.is_inessential(gt.ml.feature_game(lambda x: (x @ rows[1]) ** 2, rows[0], rows))


@pytest.mark.parametrize("scale", [1e-300, 1e300])
@pytest.mark.parametrize(
    "solve",
    [
        *(partial(gt.shapley, method=method) for method in ("definition", "hodge", "fourier")),
        partial(gt.banzhaf, normalized=True),
        partial(gt.nucleolus, per_capita=True),
        lambda v: gt.hodge(v, graph=gt.hypercube(v)).components[0],
        lambda v: gt.estimate_shapley(v, budget=28, method="fourier"),
        lambda v: gt.estimate_shapley(v, budget=28, method="permutation").stderr,
    ],
)
def test_values_scale_with_the_game(solve, scale):
    table = subset_sums(np.array([0.3, 0.1, 0.7, 0.2, 0.9])) ** 2.5
    expected = np.asarray(solve(gt.Game(table)))
    assert np.asarray(solve(gt.Game(scale * table))) / scale == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("quota", [0.55 * 100, 50 + 1e-13, np.nextafter(50, 51)])
def test_a_quota_a_hair_above_whole_weights_is_refused(quota):
    with pytest.raises(gt.GameTheoryError, match="rounding would decide"):
        gt.VotingGame([1] * 100, quota)


def test_a_computed_payoff_has_the_rounding_of_the_whole():
    v = gt.Game([0, 0, 0.1, 0.1, 0.1, 0.1, 0.9, 0.9])
    assert gt.in_core(v, list(gt.shapley(v)))
    assert gt.in_core(gt.Game([0, 0, 0, 1.0, 0, 0, 0, 1.0]), [0.9, 0.1, 1 - 0.9 - 0.1])
    assert not gt.in_core(gt.Game([0, 1e15, 0, 1e15, 0, 1e15, 1.0, 1e15 + 1]), [1e15 + 1, 0.0, 0.0])


def test_whole_numbers_are_exact():
    v = gt.Game(np.float32([0, 0, 0, 1e6, 0, 1e6, 1e6, 1_499_999]))
    assert gt.core(v).is_empty
    assert gt.least_core(v).epsilon == pytest.approx(2 / 3)


@pytest.mark.parametrize("lose_digits", [lambda x: (100 + x) - 100, lambda x: x.astype(np.float32).tolist()])
def test_unused_digits_show_an_earlier_rounding(lose_digits):
    table = subset_sums(np.array([0.1, 0.2, 0.7, 0.3]))
    assert gt.is_inessential(gt.Game(lose_digits(table)))
    assert gt.core(gt.Game(lose_digits(table)))
    table[-1] -= 1e-5
    assert not gt.core(gt.Game(lose_digits(table)))


def test_rounding_is_not_scaled_to_1():
    with pytest.raises(gt.GameTheoryError, match="cannot be scaled"):
        gt.normalize(gt.Game(subset_sums(np.array([0.1, 0.2, -0.3]))), "unit")


@pytest.mark.parametrize("solve", [gt.gately_point, gt.nucleolus])
def test_forbidden_single_players(solve):
    table = [0, 10**18, 10**18, 20, 10**18, 25, 22, 30]
    expected = list(map(float, solve(gt.Game(table), cost=True)))
    assert list(solve(gt.Game(np.array(table, float)), cost=True)) == pytest.approx(expected)
