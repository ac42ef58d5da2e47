"""The Fourier estimator. Its truth comes from the definition, or from a game's own exact route."""

import itertools
import json
import shutil
from pathlib import Path

import joblib
import numpy as np
import pytest

import gametheory as gt
from gametheory.cube.bitmasks import masks_of, membership
from gametheory.estimators.fourier import regression, sizes
from gametheory.estimators.fourier.characters import Characters
from gametheory.estimators.fourier.parts import Coalitions, Fit
from gametheory.estimators.fourier.products import Products
from gametheory.estimators.fourier.strata import Strata, needs_complement
from tests import oracles

SAMPLES = Path(__file__).parents[1] / "samples"
RNG = np.random.default_rng(0)
WEIGHTS = RNG.normal(size=12)


def fourier(v, **options):
    return gt.estimate_shapley(v, method="fourier", **options)


def smooth(rows):
    return np.tanh(rows @ WEIGHTS / 2) + rows[:, 0] * rows[:, 1] * rows[:, 2]


def recorded(worth, n, calls):
    return gt.FunctionGame(lambda rows: calls.extend(map(bytes, rows)) or worth(rows), n, batched=True)


SMOOTH = gt.Game(smooth(membership(np.arange(4096), 12)))


@pytest.mark.parametrize("n", [6, 7])
@pytest.mark.parametrize(
    "make",
    [
        lambda n: sizes.Slopes(sizes.even_basis(n, 1.0)),
        lambda n: sizes.SharedSlope(sizes.even_basis(n, 1.0), WEIGHTS[:n]),
        lambda n: sizes.LearningCurve(sizes.odd_basis(n)),
        lambda n: sizes.Steps(),
        lambda n: Products(np.linspace(0.1, 0.8, n), 1.0),
        lambda n: Characters([(1,), (0, 2, 5), (0, 1, 2, 3, 4)], np.array([1.0, 2.0, 3.0])),
    ],
)
def test_each_parts_closed_form_is_the_shapley_value_of_its_mean(make, n):
    part, strata, rows = make(n), Strata(n, False), membership(np.arange(1, 2**n - 1), n)
    flipped = needs_complement(rows)
    every = Coalitions.of(rows ^ flipped[:, None], strata)
    fit = Fit(every[::5], RNG.normal(size=len(rows[::5])), np.zeros(0))
    mean = np.where(flipped, -1, 1) * (part.covariance(every, fit.at) @ fit.weights)
    found = part.shapley(fit)
    assert found - found.mean() == pytest.approx(oracles.shapley([0, *mean, 0]), abs=1e-10)


@pytest.mark.parametrize("n", range(1, 9))
def test_a_full_budget_is_exact(n):
    a, b = RNG.random((2, 2**n))
    found = fourier(gt.Game(a), budget=10**9)
    assert list(found) == pytest.approx(oracles.shapley(a.tolist()), abs=1e-12)
    assert (found.evaluations, max(found.stderr)) == (2**n, 0)
    both = gt.estimate_extended_shapley(gt.Game(a), gt.Game(b), method="fourier", budget=2 ** (n + 1))
    assert [*both.data, both.algorithm] == pytest.approx(
        oracles.extended_shapley(a.tolist(), b.tolist()), abs=1e-12
    )
    means = [np.mean([x for mask, x in enumerate(b) if mask.bit_count() == s]) for s in range(n + 1)]
    assert list(both.curves.baseline) == pytest.approx(means)
    assert max(both.curves.baseline.stderr) == 0
    alone = gt.estimate_extended_shapley(gt.Game(a), 3, method="fourier", budget=2**n)
    assert [*alone.data, alone.algorithm] == pytest.approx(oracles.extended_shapley(a.tolist(), [3] * 2**n))


@pytest.mark.parametrize("budget", [4, 5, 40, 255, 700])
def test_it_is_efficient_and_repeats_nothing(budget):
    calls, others = [], []
    found = fourier(recorded(smooth, 12, calls), budget=budget)
    assert len(set(calls)) == len(calls) == found.evaluations == budget - budget % 2
    assert sum(found) == pytest.approx(SMOOTH(range(12)) - SMOOTH([]))
    calls.clear()
    v_a, v_b = recorded(smooth, 12, calls), recorded(lambda rows: rows.sum(axis=1) + 1, 12, others)
    both = gt.estimate_extended_shapley(v_a, v_b, method="fourier", budget=budget + 2)
    assert len(set(calls)) + len(set(others)) == len(calls + others) == both.evaluations
    assert both.algorithm + sum(both.data) == pytest.approx(SMOOTH(range(12)) - 1)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "v",
    [SMOOTH, gt.gallery.glove_market(5, 9), gt.gallery.security_council(), gt.Game(RNG.random(1024))],
    ids=["smooth", "gloves", "a vote", "noise"],
)
def test_it_beats_permutations_and_its_intervals_hold(v):
    truth = np.asarray(gt.shapley(v), dtype=float)
    ours = [fourier(v, budget=200, seed=seed) for seed in range(12)]
    orders = [gt.estimate_shapley(v, budget=200, seed=seed) for seed in range(12)]
    assert np.mean((np.array(ours) - truth) ** 2) < np.mean((np.array(orders) - truth) ** 2) / 4
    low, high = np.array([x.interval() for x in ours]).transpose(1, 0, 2)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.9
    assert np.mean((high - low) ** 2) / 16 < 6**2 * np.mean((np.array(ours) - truth) ** 2)


@pytest.mark.slow
def test_the_algorithms_interval_holds():
    x = np.random.default_rng(1).normal(size=(90, 2))
    v = gt.ml.knn_game(x[:30], x[:30, 0] > 0, x[30:], x[30:, 0] > 0, k=3)
    truth = gt.extended_shapley(v, 0.5, exact=False).algorithm
    ends = [
        gt.estimate_extended_shapley(v, 0.5, method="fourier", budget=120, seed=k).interval()
        for k in range(12)
    ]
    assert sum(low.algorithm < truth < high.algorithm for low, high in ends) >= 11
    assert max(high.algorithm - low.algorithm for low, high in ends) < truth


def test_a_few_interactions_are_found_exactly():
    v = gt.DividendGame({(i,): i for i in range(30)} | {(0, 7, 9): 30, (3, 4, 5, 20): -40, (8, 9): 9}, 30)
    assert np.asarray(fourier(v, budget=600)) == pytest.approx(np.asarray(gt.shapley(v), float), abs=1e-5)


def test_pairs_past_the_fitted_ones_still_help(monkeypatch):
    monkeypatch.setattr(regression, "FITTED_PAIRS", 64)
    truth = np.asarray(gt.shapley(SMOOTH))
    few, many = (np.linalg.norm(np.asarray(fourier(SMOOTH, budget=x)) - truth) for x in (130, 4000))
    assert many < few / 5


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_the_unit_does_not_matter(scale):
    assert np.asarray(fourier(SMOOTH * scale, budget=100)) / scale == pytest.approx(
        np.asarray(fourier(SMOOTH, budget=100)), abs=1e-6
    )


def test_players_who_have_not_differed_yet_get_no_error_bar():
    v = gt.FunctionGame(len, 40)
    assert min(fourier(v, budget=100).stderr) == np.inf
    assert max(fourier(v, budget=500).stderr) < 1e-6
    assert list(fourier(gt.Game([5] * 64), budget=20)) == [0] * 6


def test_a_target_stops_the_run():
    found = fourier(SMOOTH, target_stderr=0.003)
    assert max(found.stderr) <= 0.003
    assert found.evaluations < 2000


@pytest.mark.slow
def test_workers_and_a_cluster_give_the_same_result():
    from dask.distributed import Client, LocalCluster

    alone = fourier(SMOOTH, budget=300, seed=3)
    assert alone == fourier(SMOOTH, budget=300, seed=3, n_jobs=2) != fourier(SMOOTH, budget=300, seed=4)
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        assert alone == fourier(SMOOTH, budget=300, seed=3, n_jobs=-1)


def test_progress_is_shown(capsys):
    fourier(SMOOTH, budget=100, progress=True)
    assert "evaluations" in capsys.readouterr().err


@pytest.mark.parametrize("stop", [5, 30])
def test_an_interrupted_run_resumes_and_goes_on_as_a_fresh_one(stop, tmp_path):
    batches, calls, path = itertools.count(), [], tmp_path / "run.json"

    def worth(rows):
        if next(batches) == stop:
            raise KeyboardInterrupt
        return np.asarray(SMOOTH)[masks_of(rows)]

    with pytest.raises(KeyboardInterrupt):
        fourier(recorded(worth, 12, calls), budget=400, checkpoint=path)
    for budget in (400, 700):
        calls.clear()
        assert fourier(recorded(worth, 12, calls), budget=budget, checkpoint=path) == fourier(
            SMOOTH, budget=budget
        )
    assert len(calls) <= 302 + 64  # the new pairs, the ends and the probes
    with pytest.raises(gt.GameTheoryError, match="another game"):
        fourier(
            recorded(lambda rows: worth(rows) + (rows.sum(axis=1) % 12), 12, calls),
            budget=700,
            checkpoint=path,
        )
    with pytest.raises(gt.GameTheoryError, match="sampler='fourier'"):
        gt.estimate_shapley(recorded(worth, 12, calls), budget=700, checkpoint=path)


def test_a_stored_checkpoint_resumes(tmp_path):
    path, calls = Path(shutil.copy(SAMPLES / "checkpoint-fourier-v3.json", tmp_path)), []
    assert json.loads(path.read_text())["version"] == 3
    table = np.arange(256.0) ** 2 % 17
    found = fourier(recorded(lambda rows: table[masks_of(rows)], 8, calls), budget=256, checkpoint=path)
    assert list(found) == pytest.approx(oracles.shapley(table.tolist()))
    assert len(calls) <= 256 - 200 + 2 + 64


@pytest.mark.parametrize(
    ("n", "options", "cause"),
    [
        (5, {"budget": 3}, "takes 4 evaluations"),
        (5, {"budget": 30, "paired": True}, "permutation"),
        (5, {"budget": 30, "truncation": 0.1}, "permutation"),
        (5001, {"budget": 30}, "limited to 5,000 players"),
        (100, {"budget": 10**8}, "limited to a budget"),
    ],
)
def test_bad_options_are_refused_before_any_work(n, options, cause):
    calls = []
    with pytest.raises(gt.GameTheoryError, match=cause):
        fourier(recorded(lambda rows: rows.sum(axis=1), n, calls), **options)
    assert not calls


def test_wild_scores_warn():
    v = gt.FunctionGame(lambda s: -1000.0 * max(s) if len(s) == 2 else len(s) / 12, 12)
    with pytest.warns(UserWarning, match="tiny subsets") as said:
        fourier(v, budget=100)
    assert said[0].filename == __file__


@pytest.mark.thorough
@pytest.mark.parametrize("budget", [24, 60, 150])
def test_a_fit_that_looks_perfect_on_a_game_of_two_levels_is_doubted(budget):
    v = gt.FunctionGame(lambda rows: rows[:, 1] & (rows.sum(axis=1) >= 3), 12, batched=True)
    runs = [fourier(v, budget=budget, seed=seed) for seed in range(20)]
    assert sum(abs(run[1] - 10 / 12) > 4 * run.stderr[1] for run in runs) <= 1
