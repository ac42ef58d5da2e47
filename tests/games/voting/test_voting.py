"""Each route through a weighted vote, against the table and against each other."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, strategies as st

import gametheory as gt
from gametheory.cube.weightings import UNIFORM, Beta, FairCoin
from gametheory.games.voting import counting
from gametheory.games.voting.multilinear import tossed_means
from tests import oracles


@st.composite
def votes(draw, most):
    weights = draw(
        st.lists(st.integers(0, draw(st.sampled_from([2, 9, 60]))), min_size=1, max_size=most).filter(any)
    )
    return weights, draw(st.integers(1, sum(weights)))


def random_weights(n, most):
    return random.Random(n).choices(range(1, most + 1), k=n)


@pytest.mark.parametrize(
    "route", [counting.count_by_grid, counting.count_by_weight, counting.count_by_halves]
)
@given(votes(8))
def test_each_count_equals_the_table(route, vote):
    weights, quota = vote
    n = len(weights)
    table = [int(sum(w for i, w in enumerate(weights) if s >> i & 1) >= quota) for s in range(1 << n)]
    counts = route(counting.reduced_vote(weights, quota))
    assert list(counts.mean_marginals(UNIFORM).array()) == oracles.shapley(table)
    assert counts.mean_gain(FairCoin()).item() == Fraction(sum(table), 2**n)


@pytest.mark.parametrize("n", [65, 66, 67, 68])
@pytest.mark.parametrize("share", [0.3, 0.5, 0.9])
def test_counts_at_the_edge_of_int64(n, share):
    weights = [1] * (n - 9) + [2] * 8 + [40]
    vote = counting.reduced_vote(weights, int(share * sum(weights)))
    by_weight, by_grid = counting.count_by_weight(vote), counting.count_by_grid(vote)
    assert by_weight.marginals.array().tolist() == by_grid.marginals.array().tolist()
    assert by_weight.gains.array().tolist() == by_grid.gains.array().tolist()


@pytest.mark.parametrize(
    "weighting", [UNIFORM, FairCoin(), Beta(1, 16), Beta(Fraction(1, 2), Fraction(3, 2))]
)
@given(votes(30))
def test_tosses_equal_the_counts(weighting, vote):
    vote = counting.reduced_vote(*vote)
    counts = counting.count_by_weight(vote)
    chances, win = tossed_means(vote, *weighting.as_coins(len(vote.kinds)))
    assert chances[vote.kinds] == pytest.approx(counts.mean_marginals(weighting).floats(), abs=1e-12)
    assert win == pytest.approx(counts.mean_gain(weighting).item(), abs=1e-12)


@pytest.mark.parametrize("quota", [40, 1000, 1700])
def test_floats_keep_the_digits_of_tiny_chances(quota):
    vote = counting.reduced_vote([1] * 500 + [7] * 200 + [30], quota)
    counts = counting.count_by_grid(vote)
    for weighting in (UNIFORM, FairCoin(), Beta(1, 16)):
        chances, _ = tossed_means(vote, *weighting.as_coins(len(vote.kinds)))
        want = counts.mean_marginals(weighting).floats()
        assert chances[vote.kinds] == pytest.approx(want, rel=1e-9, abs=0)


def test_a_thousand_mixed_voters():
    weights = random_weights(1000, 100)
    v = gt.VotingGame(weights, sum(weights) // 2 + 1)
    values = np.asarray(gt.shapley(v, exact=False))
    assert values.sum() == pytest.approx(1, abs=1e-11)
    assert values == pytest.approx(np.array(weights) / sum(weights), rel=0.01)
    credit = gt.extended_shapley(v, exact=False)
    assert credit.algorithm + sum(credit.data) == pytest.approx(1, abs=1e-11)
    with pytest.raises(gt.LimitError, match="exact=False"):
        gt.shapley(v)
    with pytest.raises(gt.LimitError, match="beta_shapley"):
        gt.semivalue(v, [0.001] * 1000)


def test_a_parliament_of_1101():
    v = gt.VotingGame([1] * 1101, 551)
    assert gt.banzhaf(v)[0] == Fraction(math.comb(1100, 550), 2**1100)
    assert gt.shapley(v)[7] == Fraction(1, 1101)


def test_shareholders_with_huge_weights():
    small = random_weights(30, 20)
    huge = [w * 10**12 + i for i, w in enumerate(small)]  # the extra never adds up to one unit
    want = gt.shapley(gt.VotingGame(small, 150))
    assert gt.shapley(gt.VotingGame(huge, 150 * 10**12)) == want
    got = gt.shapley(gt.VotingGame(huge, 150 * 10**12), exact=False)
    assert list(got) == [float(x) for x in want]


def test_weights_too_fine_for_any_route():
    v = gt.VotingGame([10**12 + i * i for i in range(100)], 50 * 10**12)
    with pytest.raises(gt.LimitError, match="Round the weights"):
        gt.shapley(v, exact=False)


@pytest.mark.parametrize("dtype", [float, np.float32, np.float64])
def test_decimals_are_read_as_typed(dtype):
    v = gt.VotingGame(np.array([0.7, 0.1, 0.2], dtype=dtype), dtype(0.8))
    assert v([0, 1]) == 1
    assert list(gt.shapley(v)) == [Fraction(2, 3), Fraction(1, 6), Fraction(1, 6)]
