import os

import numpy as np
import pytest
import shapiq

import gametheory as gt
from benchmarks import planted
from gametheory.auditing.adapters import NAMES, PYDVL_PYTHON, estimator_of
from gametheory.auditing.targets import TARGETS
from gametheory.auditing.truths import as_vector
from tests import oracles

needs_pydvl = pytest.mark.skipif(PYDVL_PYTHON not in os.environ, reason=f"{PYDVL_PYTHON} is not set")
has_new_shapiq = hasattr(shapiq.approximator, "OddSHAP")
needs_new_shapiq = pytest.mark.skipif(not has_new_shapiq, reason="shapiq 1.8 needs Python 3.12")
MARKS = {
    "pydvl-tmc": [needs_pydvl, pytest.mark.slow],
    **dict.fromkeys(["shapiq-leverage", "shapiq-odd", "shapiq-msr"], (needs_new_shapiq,)),
}


@pytest.mark.parametrize(
    ("name", "status"), [*((x, "passed") for x in planted.RIGHT), *((x, "failed") for x in planted.WRONG)]
)
@pytest.mark.slow
def test_planted_estimators(name, status):
    estimator, target = (planted.RIGHT | planted.WRONG)[name]
    assert gt.audit(estimator, target=target).status == status


@pytest.mark.thorough
@pytest.mark.parametrize("target", ["shapley", pytest.param("extended_shapley", marks=pytest.mark.slow)])
def test_our_own_estimators_pass(target):
    assert gt.audit("gametheory", target=target).status == "passed"


def test_a_fading_bias_is_told_from_one_that_stays():
    assert "fading bias" in {game.outcome for game in gt.audit(planted.fading).games}


def test_a_fault_comes_with_its_smallest_game():
    (fault,) = (x for x in gt.audit(lambda v, *_: gt.banzhaf(v)).faults if x.kind == "efficiency")
    assert fault.n == 3  # with two players, Banzhaf is Shapley
    assert sum(gt.banzhaf(fault.games[0])) != pytest.approx(sum(gt.shapley(fault.games[0])))


def test_a_large_game_is_skipped_and_not_failed():
    report = gt.audit(lambda v, *_: gt.shapley(v))
    assert (report.status, [x.n for x in report.games if x.outcome == "skipped"]) == ("passed", [50, 50])
    assert set(report.axioms.values()) == {"in every run"}


def test_equal_division_breaks_the_null_player_axiom():
    assert gt.audit(lambda v, *_: [(v(v.players) - v([])) / v.n] * v.n).axioms["null player"] == "broken"


@pytest.mark.parametrize(
    ("estimator", "kind"),
    [
        (lambda v, *_: [np.nan] * v.n, "bad output"),
        (lambda *_: [1.0], "bad output"),
        (lambda *_: 1 / 0, "error"),
    ],
)
def test_an_estimator_that_does_not_work(estimator, kind):
    assert [fault.kind for fault in gt.audit(estimator).faults] == [kind]


def test_an_estimator_that_ignores_its_budget_is_inconclusive():
    assert gt.audit(lambda v, budget, seed: planted.orders(v, 2 * v.n + 2, seed)).status == "inconclusive"


def adapter(name, target):
    return estimator_of(name, TARGETS[target], TARGETS[target].truth([gt.gallery.glove()]))


@pytest.mark.slow
@pytest.mark.parametrize("name", [pytest.param(x, marks=MARKS.get(x, [])) for x in NAMES])
def test_an_adapter_runs_the_real_library(name):
    table = [0, 1, 3, 5, 2, 4, 9, 20]
    with adapter(name, "shapley") as estimator:
        v = gt.Game(np.array(table, dtype=float))
        found = as_vector(estimator(v, 4000, 0), TARGETS["shapley"].truth([v]))
        assert found == pytest.approx(oracles.shapley(table), abs=0.5)


@pytest.mark.slow
def test_shaps_kernel_explainer_keeps_only_ten_players():
    assert 11 in {fault.n for fault in gt.audit("shap-kernel").faults}


@needs_pydvl
@pytest.mark.slow
def test_pydvls_truncation_loses_part_of_a_shifted_game():
    (fault,) = (x for x in gt.audit("pydvl-tmc").faults if x.kind == "efficiency")
    assert fault.game == "shifted by 100"
    assert fault.size < 0


@pytest.mark.parametrize(
    ("target", "reshape", "status"),
    [
        ("shapley", lambda x: x.sort_values(), "passed"),
        ("shapley", lambda x: x.rename(str)[::-1].to_frame(), "passed"),
        ("shapley", lambda x: x.add_prefix("x").sort_values(), "passed"),
        ("shapley", lambda x: x.rename(lambda i: "abcdefgh"[i]), "failed"),
        ("shapley", lambda x: x.set_axis(x.index[::-1]), "failed"),
        ("extended_shapley", lambda x: x[::-1], "passed"),
    ],
    ids=["sorted", "a column", "numbered names", "other names", "mislabelled", "extended"],
)
def test_a_series_is_read_by_its_labels(target, reshape, status):
    solve = gt.shapley if target == "shapley" else gt.extended_shapley

    def estimator(*arguments):
        games = arguments[:-2]
        if games[0].n > 8:
            raise NotImplementedError
        return reshape(solve(*games).to_pandas())

    assert gt.audit(estimator, target=target).status == status


@pytest.mark.thorough
@pytest.mark.skipif(has_new_shapiq, reason="this shapiq has them all")
def test_an_old_shapiq_is_named_as_the_cause():
    with pytest.raises(
        gt.GameTheoryError, match=r"shapiq 1\.\d\S* has no approximator OddSHAP.*Python 3\.12"
    ):
        gt.audit("shapiq-odd")


@pytest.mark.slow
@pytest.mark.parametrize("target", ["shapley", "extended_shapley"])
def test_the_fourier_estimator_passes(target):
    assert gt.audit("gametheory-fourier", target=target).status == "passed"


def by_coins(v, budget, seed):
    rows = np.random.default_rng(seed).random((budget // (2 * v.n), v.n)) < 0.5
    return [np.mean(v.evaluate(rows | own) - v.evaluate(rows & ~own)) for own in np.eye(v.n, dtype=bool)]


def test_banzhaf_as_the_target():
    report = gt.audit(by_coins, target="banzhaf")
    assert (report.status, report.axioms["efficiency"]) == ("passed", "not tested")
    assert {fault.kind for fault in gt.audit(planted.orders, target="banzhaf").faults} == {"bias"}
    with pytest.raises(gt.GameTheoryError, match="does not estimate"):
        gt.audit("shap-kernel", target="banzhaf")


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["shapiq-svarm", pytest.param("shapiq-msr", marks=needs_new_shapiq)])
def test_shapiq_estimates_banzhaf_values(name):
    with adapter(name, "banzhaf") as estimator:
        v = gt.Game([0.0] * 15 + [8.0])
        assert as_vector(estimator(v, 4000, 0), TARGETS["banzhaf"].truth([v])) == pytest.approx(
            [1] * 4, abs=0.2
        )


@pytest.mark.parametrize(
    ("estimator", "cause"),
    [
        (lambda v: 0, r"called with \(v, budget, seed\), and it takes \(v\)"),
        (lambda v, seed, budget: 0, "wrong signature"),
        (lambda a, b, budget, seed: 0, "suit the target 'extended_shapley'"),
    ],
)
def test_a_wrong_signature_is_named(estimator, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.audit(estimator)
