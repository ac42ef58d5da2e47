"""Work stays in proportion to the input, or is refused before it starts."""

from fractions import Fraction

import pytest

import gametheory as gt


def test_a_vote_that_is_reused_is_worked_out_once():
    first = gt.VotingGame({"a": 1, "b": 2, "c": 3}, 3)
    second = gt.VotingGame({"c": 1, "b": 2, "a": 3}, 4)
    v = first
    for _ in range(1500):  # as a tree, this has 2**1500 leaves
        v = (v & v) | second
    assert gt.shapley(second & v) == gt.shapley(gt.Game(second))
    assert gt.shapley(v) == gt.shapley(gt.Game(first) | gt.Game(second))


@pytest.mark.parametrize(
    ("solve", "n"),
    [
        (gt.hodge, 21),
        (lambda v: gt.shapley(v, method="hodge"), 21),
        (lambda v: gt.interactions(v, "sii", 20), 24),
        (lambda v: gt.marginal_vector(v, v.players), 200_000),
    ],
)
def test_a_limit_is_checked_before_the_game_is_evaluated(solve, n):
    calls = []
    with pytest.raises(gt.LimitError):
        solve(gt.FunctionGame(lambda s: calls.append(s) or len(s), n))
    assert len(calls) < 100


def test_weights_by_size_on_a_long_dividend():
    v = gt.DividendGame({tuple(range(20_000)): 1}, 50_000)
    with pytest.raises(gt.LimitError, match="beta_shapley"):
        gt.semivalue(v, [Fraction(1, 50_000)] * 50_000)
    with pytest.raises(gt.GameTheoryError, match="must be probabilities"):
        gt.semivalue(v, [1] * 50_000)


def test_learning_curves_of_a_long_dividend():
    v = gt.DividendGame({tuple(range(100_000)): 1}, 400_000)
    with pytest.raises(gt.LimitError, match="exact=False"):
        gt.learning_curves(v)
    curve = gt.learning_curves(v, exact=False).algorithm
    assert [curve[s] for s in (99_999, 399_999, 400_000)] == [0, Fraction(3, 4), 1]
