"""Error bars where marginals are rare or wild. The true values follow from symmetry, or are published."""

import warnings

import numpy as np
import pytest
from sklearn.datasets import make_classification, make_regression
from sklearn.linear_model import LinearRegression, LogisticRegression

import gametheory as gt


def coverage(v, truth, seeds, **options):
    hits = []
    for seed in range(seeds):
        low, high = map(np.asarray, gt.estimate_shapley(v, seed=seed, **options).interval())
        hits.append((low <= truth) & (truth <= high))
    return np.mean(hits)


@pytest.mark.parametrize("options", [{"budget": 6000}, {"budget": 60_000}, {"target_stderr": 0.01}], ids=str)
def test_equal_voters(options):
    assert coverage(gt.VotingGame([1] * 200, 101), 1 / 200, 3, **options) > 0.94


@pytest.mark.parametrize("budget", [700, 7000])
def test_the_elected_members_of_the_security_council(budget):
    truth = np.array([421 / 2145] * 5 + [4 / 2145] * 10)
    assert coverage(gt.gallery.security_council(), truth, 40, budget=budget) > 0.93


def test_a_voter_who_was_always_pivotal_is_not_known_exactly():
    n = 100  # the apex wins with any one other voter, and so is pivotal unless first or last
    truth = np.array([(n - 2) / n] + [2 / (n * (n - 1))] * (n - 1))
    assert coverage(gt.VotingGame([n - 2] + [1] * (n - 1), n - 1), truth, 10, budget=2000) > 0.94


def test_rare_marginals_among_small_ordinary_ones():
    v = gt.FunctionGame(lambda rows: (rows.sum(1) > 50) + rows.mean(1) ** 2 / 100, 100, batched=True)
    assert coverage(v, 1.01 / 100, 5, budget=5000) > 0.94


def test_rare_marginals_in_extended_shapley():
    n = 100  # the 51st datum tips the vote, and the algorithm came before it in 51 of 101 cases
    low, high = gt.estimate_extended_shapley(gt.VotingGame([1] * n, 51), budget=5000).interval()
    truth = 51 / (n + 1) / n
    assert np.mean((np.asarray(low.data) <= truth) & (truth <= np.asarray(high.data))) > 0.94


@pytest.mark.parametrize("slope", [0, 0.1])
def test_a_threshold_near_the_end_of_a_band(slope):
    n, quota = 1000, 995
    v = gt.FunctionGame(lambda rows: (rows.sum(axis=1) >= quota) + slope * rows.mean(axis=1), n, batched=True)
    ends = [gt.estimate_algorithm_value(v, budget=300, seed=seed).interval() for seed in range(30)]
    assert np.mean([low <= (n - quota + 1) / (n + 1) + slope / 2 <= high for low, high in ends]) > 0.9


@pytest.mark.parametrize(
    ("worth", "values"),
    [(lambda s: 7.0, [0] * 30), (len, [1] * 30), (lambda s: sum(s) / 10, np.arange(30) / 10)],
    ids=["constant", "equal", "additive"],
)
def test_constant_marginals_end_the_run(worth, values):
    estimate = gt.estimate_shapley(gt.FunctionGame(worth, 30), target_stderr=1e-9)
    assert list(estimate) == pytest.approx(values)
    assert max(estimate.stderr) < 1e-12
    assert estimate.evaluations < 10_000


def test_ordinary_errors_are_not_inflated():
    v = gt.Game(np.random.default_rng(0).random(1024))
    runs = [gt.estimate_shapley(v, budget=1000, seed=seed) for seed in range(60)]
    seen = np.std([list(x) for x in runs], axis=0).mean()
    assert np.mean([list(x.stderr) for x in runs]) == pytest.approx(seen, rel=0.15)


def regression(**options):
    x, y = make_regression(1300, 10, noise=100, random_state=0)
    return gt.ml.data_game(LinearRegression(), x[:1000], y[:1000], x[1000:], y[1000:], **options)


def classification(rows, **options):
    x, y = make_classification(200, random_state=0)
    return gt.ml.data_game(LogisticRegression(), x[:rows], y[:rows], x[100:], y[100:], **options)


def test_a_wild_estimate_comes_with_a_warning_whose_remedy_works():
    sane = gt.estimate_algorithm_value(regression(scoring="r2", floor=True), budget=200).algorithm
    warned = 0
    for seed in range(15):
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            found = gt.estimate_algorithm_value(regression(scoring="r2"), budget=50, seed=seed).algorithm
        warned += any("floor=True" in str(x.message) for x in said)
        assert said or found == pytest.approx(sane, abs=0.1)
    assert warned


@pytest.mark.parametrize(
    "estimate", [gt.estimate_shapley, gt.estimate_extended_shapley, gt.estimate_algorithm_value]
)
def test_log_loss_is_ruled_by_subsets_of_one_class(estimate):
    with pytest.warns(UserWarning, match=r"tiny subsets.*floor=True"):
        estimate(classification(30, scoring="neg_log_loss"), budget=100)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "make",
    [
        lambda: classification(30),
        lambda: classification(30, scoring="neg_log_loss", min_size=6, fallback=-0.69),
        lambda: classification(30, scoring="neg_log_loss", floor=True),
        lambda: gt.Game(np.random.default_rng(0).normal(size=1024)),
        lambda: gt.FunctionGame(lambda s: 1 / (1 + len(s)), 50),
    ],
    ids=["accuracy", "a fallback", "a floor", "noise", "falling"],
)
def test_ordinary_scores_do_not_warn(make):
    assert gt.estimate_shapley(make(), budget=100).samples
    assert gt.estimate_algorithm_value(make(), budget=50).samples
