"""How time and memory grow, and what a second core gains."""

import os
from functools import partial
from unittest.mock import patch

import numpy as np
from threadpoolctl import threadpool_limits

import gametheory as gt
from benchmarks.timing import best_time, bytes_text, in_turns, median, peak_bytes, seconds_text

SIZES = (14, 18, 22, 24, 26)


def _floats(n):
    return np.random.default_rng(n).random(1 << n)


def _integers(n):
    return np.random.default_rng(n).integers(-(2**31), 2**31, 1 << n)


TABLE_JOBS = {
    "building a game of floats": lambda n: partial(gt.Game, _floats(n)),
    "Shapley, floats": lambda n: partial(gt.shapley, gt.Game(_floats(n))),
    "Shapley, exact, 32-bit integers": lambda n: partial(gt.shapley, gt.Game(_integers(n))),
    "Fourier transform, floats": lambda n: partial(gt.fourier, gt.Game(_floats(n))),
}


def _time_on(cores, call):
    with patch.dict(os.environ, OMP_NUM_THREADS=str(cores)), threadpool_limits(cores, user_api="blas"):
        return best_time(call)[0]


def _measured(call):
    one, every = median(in_turns(partial(_time_on, 1, call), partial(_time_on, os.cpu_count(), call)))
    return seconds_text(one), bytes_text(peak_bytes(call)), f"{one / every:.1f}×"


def tables():
    for name, make in TABLE_JOBS.items():
        times, peaks, gains = zip(*(_measured(make(n)) for n in SIZES), strict=True)
        yield from ([f"**{name}**", *times], ["extra memory", *peaks], ["gain from all cores", *gains])


def _neighbours(n):
    x = np.random.default_rng(0).normal(size=(n + 100, 50))
    return lambda: gt.extended_shapley(
        gt.ml.knn_game(x[100:], x[100:, 0] > 0, x[:100], x[:100, 0] > 0, k=5), 0.5
    )


def _mixed_vote(n):
    weights = np.random.default_rng(0).integers(1, 100, n)
    return lambda: gt.shapley(gt.VotingGame(weights, int(weights.sum()) // 2 + 1), exact=False)


STRUCTURED = {
    "`DividendGame`, a triple for each player": (
        10_000,
        lambda n: lambda: gt.shapley(gt.DividendGame({(i, i + 1, i + 2): i for i in range(n - 2)}, n)),
    ),
    "`VotingGame`, equal weights, exact": (
        110,
        lambda n: lambda: gt.shapley(gt.VotingGame([1] * n, n // 2 + 1)),
    ),
    "`VotingGame`, weights 1 to 99, floats": (100, _mixed_vote),
    "`TypedGame`, a glove market, exact": (
        20,
        lambda n: lambda: gt.shapley(gt.gallery.glove_market(n // 2, n // 2)),
    ),
    "`knn_game`, 50 features, 100 test points, Extended Shapley": (4_500, _neighbours),
}


def structured():
    for name, (n, make) in STRUCTURED.items():
        calls = [make(n), make(10 * n)]
        times = (seconds_text(best_time(call, seconds=1.5)[0]) for call in calls)
        yield (
            name,
            f"{n:,} → {10 * n:,}",
            " → ".join(times),
            " → ".join(bytes_text(peak_bytes(call)) for call in calls),
        )
