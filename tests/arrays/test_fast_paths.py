"""The blocked array code against plain versions, at sizes on both sides of each block's edge."""

import math

import numpy as np
import pytest

import gametheory as gt

SIZES = [1, 4, 9, 14, 15, 16, 17, 19]


def sides(table, i):
    split = table.reshape(-1, 2, 1 << i)
    return split[:, 0], split[:, 1]


def plain_shapley(table, n):
    sizes = np.bitwise_count(np.arange(1 << n))
    weights = np.array([1 / (n * math.comb(n - 1, s)) for s in range(n)])
    return [(weights[sides(sizes, i)[0]] * np.subtract(*sides(table, i)[::-1])).sum() for i in range(n)]


def butterflies(table, n, step):
    table = table.copy()
    for i in range(n):
        low, high = sides(table, i)
        low[...], high[...] = step(low.copy(), high.copy())
    return table


@pytest.mark.parametrize("n", SIZES)
@pytest.mark.parametrize("method", ["definition", "hodge", "fourier"])
def test_shapley(n, method):
    table = np.random.default_rng(n).normal(size=1 << n)
    assert list(gt.shapley(gt.Game(table), method=method)) == pytest.approx(
        plain_shapley(table, n), abs=1e-11
    )


@pytest.mark.parametrize("n", SIZES)
def test_exact_shapley_of_large_integers(n):
    table = np.random.default_rng(n).integers(-(2**52), 2**52, 1 << n)
    values = gt.shapley(gt.Game(table))
    assert sum(values) == int(table[-1]) - int(table[0])
    assert list(map(float, values)) == pytest.approx(plain_shapley(table, n), abs=2**10)


def test_threads_do_not_change_the_result(monkeypatch):
    table = np.random.default_rng(0).normal(size=1 << 22)
    results = []
    for threads in ("1", "3"):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        results.append([*gt.shapley(gt.Game(table)), *gt.shapley(gt.Game(table), method="fourier")])
    assert results[0] == results[1] == pytest.approx(2 * plain_shapley(table, 22), abs=1e-11)


@pytest.mark.parametrize("n", SIZES)
def test_transforms(n):
    table = np.random.default_rng(n).integers(-999, 999, 1 << n).astype(float)
    v = gt.Game(table)
    assert np.array_equal(gt.fourier(v), butterflies(table, n, lambda a, b: ((a + b) / 2, (a - b) / 2)))
    assert np.array_equal(gt.dividends(v), butterflies(table, n, lambda a, b: (a, b - a)))
