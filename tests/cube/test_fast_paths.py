"""The blocked array code against plain versions, at sizes on both sides of each block's edge."""

import math
import tracemalloc
from fractions import Fraction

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


@pytest.mark.parametrize("n", [21, 22])
def test_transforms_with_several_blocks_across_chunks(n):
    table = np.random.default_rng(n).integers(-999, 999, 1 << n).astype(float)
    expected = butterflies(table, n, lambda a, b: (a, b - a))
    assert np.array_equal(gt.dividends(gt.Game(table)), expected)
    assert np.array_equal(gt.from_dividends(expected), table)


SOLUTIONS = {
    "banzhaf": lambda v, w: gt.banzhaf(v),
    "semivalue": lambda v, w: gt.semivalue(v, [Fraction(2 * s + 1, v.n**2) for s in range(v.n)]),
    "extended": lambda v, w: [(x := gt.extended_shapley(v, w)).algorithm, *x.data],
    "extended by Fourier": lambda v, w: [
        (x := gt.extended_shapley(v, w, method="fourier")).algorithm,
        *x.data,
    ],
    "learning curve": lambda v, w: gt.learning_curves(v, w).baseline,
}


@pytest.mark.parametrize("n", [15, 18])
@pytest.mark.parametrize("name", SOLUTIONS)
def test_swept_floats_agree_with_exact_numbers(n, name):
    tables = np.random.default_rng(n).integers(0, 1 << 20, (2, 1 << n))
    exact = SOLUTIONS[name](*map(gt.Game, tables))
    rounded = SOLUTIONS[name](*map(gt.Game, tables.astype(float)))
    assert list(rounded) == pytest.approx(list(map(float, exact)), rel=0, abs=2**20 * 1e-14)


@pytest.mark.parametrize(("offset", "scale"), [(2.0**50, 1.0), (0.0, 2.0**-1000), (0.0, 2.0**980)])
def test_a_sweep_loses_nothing_to_an_offset_or_a_scale(offset, scale):
    table = np.random.default_rng(0).integers(0, 999, 1 << 17).astype(float)
    values = np.asarray(gt.shapley(gt.Game(table * scale + offset))) / scale
    assert values == pytest.approx(plain_shapley(table, 17), rel=0, abs=1e-11)


def test_a_sweep_of_zeros_and_ones_keeps_null_and_symmetric_players_exact():
    members = np.arange(1 << 18) & 0b011111_111111_111110
    values = list(gt.shapley(gt.Game((np.bitwise_count(members) > 8).astype(float))))
    assert values[0] == values[17] == 0
    assert len(set(values[1:17])) == 1
    assert values[1] == pytest.approx(1 / 16, rel=1e-15, abs=0)


def test_a_sweep_that_overflows_is_refused():
    table = np.full(1 << 16, 1e308)
    table[0] = -1e308
    with pytest.raises(gt.GameTheoryError, match="too large"):
        gt.shapley(gt.Game(table))


@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize(("n", "player"), [(18, 0), (18, 17), (22, 21)])
def test_a_bad_value_is_named_in_any_chunk(n, player, bad):
    table = np.zeros(1 << n, np.float32)
    table[1 << player] = bad
    with pytest.raises(gt.GameTheoryError, match=rf"value of \{{{player}\}} is {bad}"):
        gt.Game(table)


def test_a_large_game_keeps_its_own_copy_of_a_strided_table():
    table = np.arange(1 << 20, dtype=float)
    v = gt.Game(table[::-2])
    table[:] = 0
    assert np.array_equal(v, np.arange(1 << 20)[::-2])


@pytest.mark.parametrize(("dtype", "bits"), [(float, 20), (np.int64, 20), (np.int64, 62)])
@pytest.mark.parametrize("exact", [True, False])
def test_shapley_makes_no_second_table(dtype, bits, exact, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # each thread has buffers of its own
    table = np.random.default_rng(0).integers(-(2**bits), 2**bits, 1 << 22).astype(dtype)
    v = gt.Game(table)
    gt.shapley(v)  # the first call also reserves address space that it never touches
    tracemalloc.start()
    try:
        values = gt.shapley(v, exact=exact)
        assert tracemalloc.get_traced_memory()[1] < table.nbytes / 4
    finally:
        tracemalloc.stop()
    assert float(sum(values)) == pytest.approx(float(table[-1]) - float(table[0]))


@pytest.mark.parametrize("bits", [33, 34, 35, 36, 37, 38, 39, 62, 63])
def test_integers_stay_exact_at_the_edges_of_their_limbs(bits):
    table = np.random.default_rng(bits).choice([-(2**bits), 2**bits - 1, -1], 1 << 15)
    table[0] = 2**bits - 1
    whole = table.astype(object)
    expected = [Fraction(np.subtract(*sides(whole, i)[::-1]).sum(), 2**14) for i in range(15)]
    assert list(gt.banzhaf(gt.Game(table))) == expected
    assert np.array_equal(gt.dividends(gt.Game(table)), butterflies(whole, 15, lambda a, b: (a, b - a)))


@pytest.mark.parametrize("n", [8, 20])
def test_fourier_coefficients_do_not_overflow_on_the_way(n):
    table = np.full(1 << n, 2.0**1023)
    table[0] = 0
    coefficients = np.asarray(gt.fourier(gt.Game(table))) / 2.0 ** (1023 - n)
    assert coefficients[0] == 2**n - 1
    assert (coefficients[1:] == -1).all()
