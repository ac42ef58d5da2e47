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


@pytest.mark.parametrize("solve", [gt.hodge, lambda v: gt.shapley(v, method="hodge")])
def test_an_exact_solve_is_refused_before_the_table_is_made(solve):
    calls = []
    with pytest.raises(gt.LimitError, match="exact=False"):
        solve(gt.FunctionGame(lambda s: calls.append(s) or len(s), 21))
    assert len(calls) < 100


def test_learning_curves_of_a_long_dividend():
    v = gt.DividendGame({tuple(range(100_000)): 1}, 400_000)
    with pytest.raises(gt.LimitError, match="exact=False"):
        gt.learning_curves(v)
    curve = gt.learning_curves(v, exact=False).algorithm
    assert [curve[s] for s in (99_999, 399_999, 400_000)] == [0, Fraction(3, 4), 1]
