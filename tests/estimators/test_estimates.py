import joblib
import numpy as np
import pytest

import gametheory as gt
from tests import oracles

A, B = np.random.default_rng(0).random((2, 128))
TRUTH = np.array(oracles.extended_shapley(A.tolist(), B.tolist()), dtype=float)


def squares(n=12):
    return gt.FunctionGame(lambda s: float(sum(s) ** 2 % 17), n)


@pytest.mark.thorough
@pytest.mark.parametrize("paired", [None, True, False])
def test_intervals_cover_the_truth(paired):
    hits = []
    for seed in range(80):
        low, high = gt.estimate_extended_shapley(
            gt.Game(A), gt.Game(B), budget=800, seed=seed, paired=paired
        ).interval()
        hits.append(([*low.data, low.algorithm] <= TRUTH) & ([*high.data, high.algorithm] >= TRUTH))
    assert 0.91 < np.mean(hits) < 0.98


@pytest.mark.thorough
def test_the_algorithms_value_alone():
    runs = [
        gt.estimate_algorithm_value(gt.Game(A), gt.Game(B), budget=200, seed=seed, bands=3)
        for seed in range(200)
    ]
    assert np.mean([x.algorithm for x in runs]) == pytest.approx(TRUTH[-1], abs=0.01)
    assert np.std([x.algorithm for x in runs]) == pytest.approx(np.mean([x.stderr for x in runs]), rel=0.2)


def test_the_budget_caps_the_calls():
    calls = []
    estimate = gt.estimate_shapley(gt.FunctionGame(lambda s: calls.append(s) or len(s) ** 2, 30), budget=500)
    assert len(calls) == estimate.evaluations <= 500


def test_a_target_error_stops_the_run():
    estimate = gt.estimate_shapley(gt.Game(A), target_stderr=0.01)
    assert max(estimate.stderr) <= 0.01
    assert list(estimate) == pytest.approx(oracles.shapley(A.tolist()), abs=0.05)


def test_truncation_reports_its_bias():
    v = gt.FunctionGame(lambda s: 1 - 0.5 ** len(s), 12)
    estimate = gt.estimate_shapley(v, budget=2000, truncation=0.1)
    assert sum(estimate.bias) == pytest.approx(sum(estimate) - v(v.players))
    assert sum(estimate.bias) < -0.05


def test_workers_do_not_change_the_result():
    assert gt.estimate_shapley(squares(), budget=3000, n_jobs=2) == gt.estimate_shapley(
        squares(), budget=3000
    )


@pytest.mark.thorough
def test_a_dask_cluster_gives_the_same_result():
    from dask.distributed import Client, LocalCluster

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        remote = gt.estimate_shapley(squares(), budget=3000, n_jobs=-1)
    assert remote == gt.estimate_shapley(squares(), budget=3000)


def test_joblibs_multiprocessing_backend():
    with joblib.parallel_config(backend="multiprocessing"):
        remote = gt.estimate_shapley(gt.Game(A), budget=3000, n_jobs=2)
    assert remote == gt.estimate_shapley(gt.Game(A), budget=3000)


def test_estimates_show_their_errors():
    estimate = gt.estimate_extended_shapley(gt.Game(A), budget=300)
    assert f"{estimate.data.stderr[0]:.6g}" in estimate._repr_html_()
    alone = gt.estimate_algorithm_value(gt.Game(A), budget=300)
    assert alone.to_pandas().to_dict() == {"algorithm": alone.algorithm, "stderr": alone.stderr}


def test_the_progress_bar(capsys):
    gt.estimate_shapley(squares(), budget=300)
    assert not capsys.readouterr().err
    gt.estimate_shapley(squares(), budget=300, progress=True)
    assert "%" in capsys.readouterr().err
