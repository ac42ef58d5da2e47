"""How time and memory grow, and what a second core gains."""

import json
import os
import subprocess
import sys
from functools import partial

import numpy as np

import gametheory as gt
from benchmarks.timing import best_time, bytes_text, peak_bytes, seconds_text


def table_times(n):
    v = gt.Game(np.random.default_rng(n).random(1 << n))
    calls = partial(gt.shapley, v), partial(gt.fourier, v)
    return [(best_time(call)[0], peak_bytes(call)) for call in calls]


def tables():
    unlimited = {name: x for name, x in os.environ.items() if not name.endswith("_NUM_THREADS")}
    for n in (14, 18, 22, 24, 26):
        script = f"from benchmarks.scaling import table_times; print([t for t, _ in table_times({n})])"
        threaded = json.loads(subprocess.check_output([sys.executable, "-c", script], env=unlimited))
        row = [n, bytes_text(8 << n)]
        for (one, peak), every in zip(table_times(n), threaded, strict=True):
            row += [seconds_text(one), bytes_text(peak), f"{one / every:.1f}×"]
        yield row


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
        times = (seconds_text(best_time(call)[0]) for call in calls)
        yield (
            name,
            f"{n:,} → {10 * n:,}",
            " → ".join(times),
            " → ".join(bytes_text(peak_bytes(call)) for call in calls),
        )
