"""Targets that are functions, shapiq's classes as estimators, instances, and a paper's measures."""

import math
import time
from functools import partial

import numpy as np
import pytest
import shapiq
from matplotlib.figure import Figure
from scipy import stats

import gametheory as gt
from benchmarks import planted

V = gt.Game(np.random.default_rng(0).normal(size=64), players=list("uvwxyz"))


def pairs(v):
    return gt.interactions(v, "sii", 2)


def beta(v):
    return gt.beta_shapley(v, alpha=4, beta=1)


def score(estimator, game=V, budget=64, seeds=1, **options):
    return gt.compare({"it": estimator}, {"v": game}, budgets=[budget], seeds=seeds, **options).scores[0]


def test_an_estimate_by_coalition_is_matched_by_its_keys():
    def too_large(v, budget, seed):
        return {key[::-1]: 1.1 * x for key, x in reversed(list(pairs(v).items()))}

    assert score(too_large, target=pairs).error == pytest.approx(0.01)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ({(0, 1): 1.0}, "has no values for"),
        ({(0, 1): 1.0, (1, 0): 1.0}, "names a coalition twice"),
        ({("u", "v"): 1.0}, "no coalition of the players"),
        ({(0, 9): 1.0}, "the target has none"),
    ],
)
def test_other_keys_get_a_note(result, cause):
    assert cause in score(lambda *_: result, target=pairs).note


def test_a_pair_that_a_sparse_truth_leaves_out_still_counts():
    v = gt.DividendGame({(0, 1): 2}, 3)
    wrong = {(0,): 1, (1,): 1, (2,): 0, (0, 1): 2, (0, 2): 0, (1, 2): 3}
    assert score(lambda *_: wrong, v, target=pairs).error == pytest.approx(9 / 6)


def test_an_audit_of_another_semivalue():
    def by_sizes(v, budget, seed):
        """Beta(4, 1): each other player is there with a chance that is drawn from Beta(1, 4)."""
        rng, count = np.random.default_rng(seed), budget // (2 * v.n)
        rows = rng.random((count, v.n)) < rng.beta(1, 4, (count, 1))
        return [np.mean(v.evaluate(rows | i) - v.evaluate(rows & ~i)) for i in np.eye(v.n, dtype=bool)]

    assert not gt.audit(by_sizes, target=beta).faults
    assert {fault.kind for fault in gt.audit(planted.orders, target=beta).faults} == {"bias"}


@pytest.mark.parametrize(
    ("estimator", "target"),
    [
        (shapiq.KernelSHAP, "shapley"),
        (shapiq.SHAPIQ, pairs),
        (shapiq.SVARMIQ, "banzhaf"),
        (partial(shapiq.KernelSHAPIQ, pairing_trick=True), pairs),
        pytest.param("shapiq-SHAPIQ", pairs, marks=pytest.mark.slow),
    ],
)
def test_shapiqs_classes_are_exact_on_the_whole_table_and_follow_the_seed(estimator, target):
    game = gt.Game(np.append(0, np.asarray(V)[1:]))
    assert score(estimator, game, target=target).error < 1e-9
    first, again = (score(estimator, game, 40, 2, target=target).errors for _ in range(2))
    assert first == again
    assert first[0] != first[1]


@pytest.mark.parametrize("name", ["PolySHAP", "ProxySHAP", "ShaplEIG"])
@pytest.mark.filterwarnings("ignore")
def test_shapiqs_newest_classes(name):
    kind = getattr(shapiq.approximator, name, None)
    if kind is None or hasattr(kind, "_import_error"):
        pytest.skip(f"this shapiq has no {name}")
    v = gt.DividendGame({(0,): 3, (1,): -2, (2,): 1, (3, 4): 1}, 5)
    assert score(kind, v, 24).error < 0.1


@pytest.mark.skipif(not hasattr(shapiq.SPEX, "_import_error"), reason="shapiq has its extra")
def test_a_missing_extra_of_shapiq_is_named_at_once():
    with pytest.raises(gt.GameTheoryError, match="cannot run"):
        score(shapiq.SPEX)


@pytest.mark.parametrize(
    "estimator", [shapiq.KernelSHAP, pytest.param("shapiq-kernel", marks=pytest.mark.slow), "gametheory"]
)
def test_an_estimator_of_another_index_is_refused(estimator):
    with pytest.raises(gt.GameTheoryError, match="does not estimate"):
        score(estimator, target=pairs)


def test_instances_are_the_samples_of_the_standard_error():
    def off(v, budget, seed):
        return (1 + v.n / 10 + seed / 10) * np.asarray(gt.shapley(v))

    games = [gt.VotingGame([2, 1, 1], 3), gt.VotingGame([3, 1, 1, 1, 1], 4)]
    result = gt.compare({"off": off}, {"votes": games}, budgets=[32], seeds=2)
    (found,) = result.scores
    # The instances' means are (0.09 + 0.16) / 2 and (0.25 + 0.36) / 2.
    assert (found.instances, found.error, found.stderr) == pytest.approx((2, 0.215, 0.09))
    assert r"(2.15 \pm 0.90) \times 10^{-1}" in result.to_latex()
    assert r"1.000 \pm 0.000" in result.to_latex(measure="rank_correlation")
    assert gt.plots.comparison(result, ax=Figure().subplots()).get_title() == "votes, 2 instances"


@pytest.mark.parametrize("seed", range(5))
def test_rank_correlation_against_scipy(seed):
    truth, estimate = np.random.default_rng(seed).integers(-3, 4, (2, 9)).tolist()  # with ties
    game = gt.DividendGame({(i,): x for i, x in enumerate(truth)}, 9)
    assert score(lambda *_: estimate, game).rank_correlation == pytest.approx(
        stats.spearmanr(truth, estimate).statistic
    )


@pytest.mark.parametrize(
    ("estimate", "precision"),
    [
        ([8, 7, 6, 5, 4, 3, 2, 1], 1),
        ([1, 2, 3, 4, 5, 6, 7, 8], 2 / 5),
        ([-8, 7, 6, 5, 0, 0, 0, 9], 4 / 5),
        ([0] * 8, 5 / 8),  # as a blind guess
    ],
)
def test_precision_at_5_goes_by_absolute_value(estimate, precision):
    game = gt.DividendGame({(i,): x for i, x in enumerate([8, -7, 6, 5, 4, 3, 2, 1])}, 8)
    found = score(lambda *_: estimate, game)
    assert found.precision_at_5 == pytest.approx(precision)
    assert math.isnan(found.rank_correlation) == (not any(estimate))


def test_seconds_are_those_of_the_estimator_alone(monkeypatch):
    clock = [0.0]

    def waiting(seconds, v, *_):
        clock[0] += seconds
        return gt.shapley(v)

    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    assert score(partial(waiting, 3), seeds=2, target=partial(waiting, 100)).seconds == 3
