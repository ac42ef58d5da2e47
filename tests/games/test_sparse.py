"""Sparse games against their own tables, and against closed forms where no table fits."""

import math
from fractions import Fraction

import numpy as np
import pytest
import sympy

import gametheory as gt
from gametheory.decomposition import squares
from gametheory.games.conjunctions import Block
from gametheory.games.sparse import ConjunctionGame
from gametheory.numeric.numbers import Numbers
from gametheory.results.labels import Roster

ACTIVE = [3, 11, 17, 20, 29, 31, 38]  # the others of 40 players are null


def conjunctions(seed, players, n):
    """A random sum of conjunctions on some of n players, and its table on those players alone."""
    rng, blocks, terms = np.random.default_rng(seed), [], []
    for a, b in [(0, 1), (0, 3), (1, 0), (2, 1), (3, 3), (1, 4)]:
        chosen, amounts = np.array([rng.permutation(players) for _ in range(3)]), rng.normal(size=3)
        blocks.append(Block(chosen[:, :a], chosen[:, a : a + b], Numbers(amounts, "float")))
        terms += [(set(x[:a]), set(x[a : a + b]), w) for x, w in zip(chosen.tolist(), amounts, strict=True)]
    plain = gt.FunctionGame(lambda s: 5 + sum(w for a, b, w in terms if a <= s and not b & s), players)
    return ConjunctionGame(blocks, 5.0, Roster(range(n))), gt.Game(plain)


@pytest.mark.parametrize(
    "view",
    [
        lambda v: v,
        gt.shapley,
        gt.banzhaf,
        lambda v: gt.beta_shapley(v, 4, 1),
        lambda v: gt.learning_curves(v).algorithm,
        lambda v: [gt.extended_shapley(v, 1).algorithm, *gt.extended_shapley(v, 1).data],
        lambda v: gt.owen(v, [[0, 1, 2], [3, 4], [5, 6]]),
        lambda v: gt.weighted_shapley(v, range(1, 8)),
        *(lambda v, x=x: gt.interactions(v, x, 3) for x in ("sii", "ksii", "stii", "faith_shap", "bii")),
    ],
)
def test_conjunctions_give_what_their_table_gives(view):
    sparse, table = conjunctions(0, list(range(7)), 7)
    assert np.asarray(view(sparse)) == pytest.approx(np.asarray(view(table)), abs=1e-12)


@pytest.mark.parametrize("basis", [gt.dividends, gt.fourier])
def test_coefficients_of_forty_players_are_listed(basis):
    sparse, table = conjunctions(1, ACTIVE, 40)
    found, expected = basis(sparse), basis(table)
    assert [found[key] for key in expected.keys()] == pytest.approx(list(expected), abs=1e-12)  # noqa: SIM118
    assert set(found.keys()) <= set(expected.keys())
    assert found[0, 3] == 0
    assert isinstance(found, gt.CoalitionValues)


@pytest.mark.parametrize("pair_cost", [0, 1 << 30], ids=["in pairs", "multiplied out"])
def test_both_routes_to_the_spectrum_and_the_residuals(monkeypatch, pair_cost):
    monkeypatch.setattr(squares, "_PAIR_COST", pair_cost)
    sparse, table = conjunctions(2, ACTIVE, 40)
    found, expected = gt.spectrum(sparse), gt.spectrum(table)
    assert found.variance == pytest.approx(expected.variance)
    assert list(found.by_degree) == pytest.approx([*expected.by_degree] + [0] * 33)
    assert [found.by_player[i] for i in ACTIVE] == pytest.approx(list(expected.by_player))
    assert [found.involving[i] for i in ACTIVE] == pytest.approx(list(expected.involving))
    # Each null player doubles the number of edges.
    residuals = [gt.hodge(sparse).squared_residuals[i] / 2**33 for i in ACTIVE]
    assert residuals == pytest.approx(list(gt.hodge(table).squared_residuals))


def test_sums_of_dividend_games_stay_exact_in_any_order():
    terms = {(): 2, (3,): Fraction(1, 3), (3, 11, 17): 5, (11, 38): -1}
    v = gt.DividendGame(terms, 40) - 3 * gt.DividendGame({(17, 20): 1, (3,): 1}, range(39, -1, -1)) + 1
    small = gt.from_dividends({**terms, (): 3, (17, 20): -3, (3,): Fraction(-8, 3)}, ACTIVE)
    assert dict(gt.fourier(v).items()) == {key: x for key, x in gt.fourier(small).items() if x}
    assert gt.spectrum(v).variance == gt.spectrum(small).variance
    assert gt.hodge(v).squared_residuals[11] == 2**33 * gt.hodge(small).squared_residuals[11]
    assert gt.shapley(gt.DividendGame(gt.dividends(v), 40)) == gt.shapley(v)
    assert gt.polynomial(v, basis="fourier") == gt.polynomial(small, basis="fourier")
    assert isinstance(gt.fourier(v, exact=False)[[3]], float)


def test_a_long_term_has_a_spectrum_but_too_many_coefficients():
    v = gt.DividendGame({tuple(range(60)): 1}, 100)
    shares = [Fraction(math.comb(60, t), 2**60 - 1) for t in range(1, 101)]
    assert list(gt.spectrum(v).by_degree) == shares
    assert len(gt.dividends(v)) == 2
    with pytest.raises(gt.LimitError, match="multiply out"):
        gt.fourier(v)


def test_what_still_needs_a_table_is_refused():
    v = gt.DividendGame({(0, 1): 1}, 40)
    with pytest.raises(gt.LimitError, match="whole table"):
        gt.hodge(v).components[0]
    with pytest.raises(gt.LimitError, match="whole table"):
        gt.from_dividends(gt.dividends(v), 1)


def test_symbols_and_constants():
    x = sympy.Symbol("x")
    v = gt.DividendGame({(0, 1): x}, 40)
    assert gt.fourier(v)[[0]] == -x / 4
    with pytest.raises(gt.LimitError, match="symbolic"):
        gt.spectrum(v)
    assert gt.spectrum(gt.DividendGame({(): 4}, 40)).variance == 0


def test_residuals_past_the_range_of_floats():
    assert max(gt.hodge(gt.DividendGame({(2,): 2.0}, 1200)).squared_residuals) == 0
    with pytest.raises(gt.LimitError, match="spectrum"):
        _ = gt.hodge(gt.DividendGame({(2, 3): 2.0}, 1200)).squared_residuals
