"""`batch_size` bounds each call, the estimators fill their batches, and no result depends on it."""

import numpy as np
import pytest

import gametheory as gt

N = 30
WEIGHTS = np.random.default_rng(0).integers(1, 99, N)
RUNS = {
    "orders": gt.estimate_shapley,
    "fourier": lambda v, **options: gt.estimate_shapley(v, method="fourier", **options),
    "extended": lambda v, **options: gt.estimate_extended_shapley(v, 0.5, **options).data,
    "the algorithm": lambda v, **options: [gt.estimate_algorithm_value(v, 0.5, **options).algorithm],
}


def noting(calls, n=N, **options):
    def worths(rows):
        calls.append(len(rows))
        return np.sqrt(rows @ WEIGHTS[:n])

    return gt.FunctionGame(worths, n, batched=True, **options)


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_a_seed_gives_one_result_at_any_batch_size(run):
    free = []
    expected = list(run(noting(free), budget=1500, seed=3))
    for size in (1, 7, 128, 100_000):
        calls = []
        assert list(run(noting(calls, batch_size=size), budget=1500, seed=3)) == expected
        assert max(calls) <= size
        assert sum(calls) == sum(free)


@pytest.mark.parametrize("run", RUNS.values(), ids=RUNS)
def test_batches_are_filled(run):
    calls = []
    run(noting(calls, batch_size=128), budget=2000, seed=0)
    assert np.median(calls) == 128
    assert len(calls) <= 2 * sum(calls) / 128


def test_a_table_comes_in_batches():
    calls = []
    assert gt.Game(noting(calls, 8, batch_size=100)) == gt.Game(noting([], 8))
    assert (max(calls), sum(calls)) == (100, 256)


def test_a_models_batches_count_rows():
    calls = []

    def model(rows):
        calls.append(len(rows))
        return rows[:, 0] * rows[:, 1] + rows[:, 2]

    rows = np.random.default_rng(0).normal(size=(51, 4))
    bounded = gt.shapley(gt.ml.feature_game(model, rows[0], rows[1:], batch_size=16))
    assert max(calls) == 16
    assert list(bounded) == pytest.approx(list(gt.shapley(gt.ml.feature_game(model, rows[0], rows[1:]))))


@pytest.mark.parametrize("size", [0, -1, 2.5, "8"])
def test_bad_sizes(size):
    with pytest.raises(gt.GameTheoryError, match="batch_size"):
        noting([], batch_size=size)
