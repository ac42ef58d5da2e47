"""Each job, as our call and a peer's call on the same input. Building the game counts on both sides."""

import compileall
import inspect
import io
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

import gametheory as gt
from benchmarks.timing import Target, best_time
from gametheory.auditing.adapters import PYDVL_PYTHON


@dataclass
class Job:
    name: str
    peer: str
    target: Target
    ours: Callable
    theirs: Callable
    agree: Callable | None = lambda a, b: np.allclose(np.asarray(a, dtype=float), b, rtol=1e-6, atol=1e-7)
    time_theirs: Callable = best_time
    most_memory: float | None = None  # as a multiple of the peer's


@cache
def table(n, integers=False):
    generator = np.random.default_rng(n)
    values = (
        generator.integers(-(2**31), 2**31, 1 << n, dtype=np.int32) if integers else generator.random(1 << n)
    )
    values[0] = 0
    return values


def by_coopgame(values):
    import coopgame

    return coopgame.shapley(coopgame.Game(values[1:].astype(float, copy=False)))


@cache
def _numba_game():
    import numba
    from shapley_numba import numba_game

    @numba_game([("values", numba.float64[:])])
    class Table:
        def __init__(self, values):
            self.values = values

        def value(self, subset):
            mask = 0
            for i in range(len(subset)):
                mask |= np.int64(subset[i]) << i
            return self.values[mask]

    return Table


def by_numba(values):
    from shapley_numba.shapley import shapley

    return shapley(_numba_game()(values), num_players=len(values).bit_length() - 1)


def faster_peer(values):
    """Times both, with Numba's compilation left out."""
    by_numba(table(3))
    return lambda _: min(
        (best_time(partial(peer, values)) for peer in (by_coopgame, by_numba)), key=lambda x: x[0]
    )


def by_scipy(values):
    from scipy import sparse
    from scipy.sparse.linalg import cg

    n, masks = len(values).bit_length() - 1, np.arange(len(values))
    neighbours = (masks[:, None] ^ 1 << np.arange(n)).ravel()
    adjacency = sparse.csr_array((np.ones(len(neighbours)), neighbours, np.arange(0, len(neighbours) + 1, n)))
    laplacian = (n * sparse.eye_array(len(values)) - adjacency).tocsr()
    parts = (cg(laplacian, values - values[masks ^ 1 << i], rtol=1e-12)[0] for i in range(n))
    return [part[-1] - part[0] for part in parts]


def shapley_jobs():
    def ours(values, **options):
        return lambda: gt.shapley(gt.Game(values), **options)

    by_numba(table(3))  # its compilation is left out
    yield Job(
        "Shapley, floats, n = 24, `copy=False`",
        "shapley-numba",
        Target(faster=50),
        lambda: gt.shapley(gt.Game(table(24), copy=False)),
        partial(by_numba, table(24)),
    )
    for n in (20, 24):
        timer = faster_peer(table(n))
        yield Job(
            f"Shapley, floats, n = {n}",
            "the faster of coopgame-py and shapley-numba",
            Target(faster=30),
            ours(table(n)),
            None,
            time_theirs=timer,
        )
    built = gt.Game(table(24))
    yield Job(
        "Shapley, floats, n = 24, game built",
        "one `np.sum`",
        Target(slower=8),
        lambda: gt.shapley(built),
        table(24).sum,
        None,
    )
    whole, floats = table(20, True), table(20)
    yield Job(
        "Shapley, exact, 32-bit integers, n = 20",
        "coopgame-py in floats",
        Target(faster=10),
        ours(whole),
        partial(by_coopgame, whole),
    )
    for n in (20, 22):
        pair = table(n), table(n + 1)[: 1 << n]
        yield Job(
            f"Extended Shapley, n = {n}",
            "our Shapley",
            Target(),
            lambda pair=pair: gt.extended_shapley(*map(gt.Game, pair)),
            ours(table(n)),
            None,
        )
    yield Job(
        "Shapley by Fourier, n = 20",
        "coopgame-py",
        Target(faster=4),
        ours(floats, method="fourier"),
        partial(by_coopgame, floats),
    )
    yield Job(
        "Shapley by the Laplacian, n = 20",
        "SciPy's conjugate gradients, once per player",
        Target(faster=20),
        ours(floats, method="hodge"),
        partial(by_scipy, floats),
    )


def transform_jobs():
    import fht_cpu
    import shapiq
    import tucoopy

    for n in (20, 24):
        yield Job(
            f"Fourier transform, n = {n}",
            "fht_cpu",
            Target(),
            lambda n=n: gt.fourier(gt.Game(table(n))),
            lambda n=n: fht_cpu.fht(table(n), inplace=False, num_threads=1),
            lambda a, b: np.allclose(np.asarray(a) * len(b), b),
        )
    yield Job(
        "dividends, n = 20",
        "tucoopy",
        Target(faster=100),
        lambda: gt.dividends(gt.Game(table(20))),
        lambda: tucoopy.transforms.harsanyi_dividends(tucoopy.Game(20, dict(enumerate(table(20).tolist())))),
        lambda a, b: np.allclose(a, [b.get(mask, 0) for mask in range(1 << 20)], atol=1e-6),
    )
    yield Job(
        "pair interactions (SII), n = 14",
        "shapiq",
        Target(faster=1000),
        lambda: gt.interactions(gt.Game(table(14)), "sii", 2),
        lambda: shapiq.ExactComputer(game=lambda rows: table(14)[rows @ (1 << np.arange(14))], n_players=14)(
            "SII", 2
        ),
        lambda a, b: all(abs(x - b[key]) < 1e-8 for key, x in a.items()),
    )


def double_majority(people):
    """55% of the members, with 65% of the people."""
    n = len(people)
    return gt.VotingGame([1] * n, 0.55 * n) & gt.VotingGame(people, 0.65 * people.sum())


def solution_jobs():
    import coopgame
    import powerindices

    worths = table(18) * np.bitwise_count(np.arange(1 << 18)) ** 1.5
    worths[-1] = 18**1.5
    yield Job(
        "nucleolus, n = 18",
        "coopgame-py",
        Target(faster=3),
        lambda: gt.nucleolus(gt.Game(worths)),
        lambda: coopgame.nucleolus(coopgame.Game(worths[1:]))["allocation"],
    )
    votes = np.array(gt.gallery.electoral_college().weights, dtype=float).astype(int)
    yield Job(
        "Electoral College, exact",
        "powerindices in floats",
        Target(faster=50),
        lambda: gt.shapley(gt.VotingGame(votes, 270)),
        lambda: powerindices.compute_ssi(270, votes.tolist()),
    )
    people = np.random.default_rng(27).lognormal(9, 1.2, 27).astype(int)  # in thousands
    yield Job(
        "a double majority of 27 members",
        "our own table",
        Target(faster=100),
        lambda: gt.shapley(double_majority(people)),
        lambda: gt.shapley(gt.Game(double_majority(people))),
        lambda a, b: a == b,
    )
    if PYDVL_PYTHON in os.environ:
        generator = np.random.default_rng(0)
        x = generator.normal(size=(10_100, 20))
        data = x[100:], x[100:, 0] > 0, x[:100], x[:100, 0] > 0
        yield Job(
            "exact kNN data values, 10,000 points",
            "pyDVL's KNN Shapley",
            Target(faster=1),
            lambda: gt.shapley(gt.ml.knn_game(*data, k=5, vote="soft")),
            data,
            time_theirs=partial(knn_in_pydvl, 5),
        )


_PYDVL_SCRIPT = """
import json, sys, time, numpy as np
from pydvl.valuation import Dataset, KNNShapleyValuation
from sklearn.neighbors import KNeighborsClassifier
x, y, x_test, y_test = np.load(sys.argv[1]).values()
model, times = KNeighborsClassifier(int(sys.argv[2])), []
for _ in range(3):
    start = time.perf_counter()
    valuation = KNNShapleyValuation(model, Dataset(x_test, y_test), progress=False)
    result = valuation.fit(Dataset(x, y)).result
    times.append(time.perf_counter() - start)
print(json.dumps([min(times), result.values[np.argsort(result.indices)].tolist()]))
"""


def knn_in_pydvl(k, data):
    """Its least time in three runs, and its values."""
    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "data.npz"), *data)
        done = subprocess.run(
            [os.environ[PYDVL_PYTHON], "-c", _PYDVL_SCRIPT, path, str(k)], capture_output=True, check=True
        )
    return json.loads(done.stdout)


@cache
def tree_models():
    from sklearn import ensemble

    x = np.random.default_rng(0).normal(size=(2000, 100)).astype(np.float32).astype(float)
    y = x @ np.random.default_rng(1).normal(size=100) + 3 * x[:, 0] * x[:, 1]
    models = {
        "100 boosted trees of depth 3": ensemble.GradientBoostingRegressor(max_features=0.2, random_state=0),
        "a forest of 100 trees of depth 8": ensemble.RandomForestRegressor(
            max_depth=8, max_features=0.2, random_state=0
        ),
        "a forest of 100 full trees": ensemble.RandomForestRegressor(max_features=0.2, random_state=0),
    }
    return {name: model.fit(x, y) for name, model in models.items()}, x[0], x[1:51]


def tree_jobs():
    import shap
    import shapiq

    models, x, background = tree_models()
    for name, model in models.items():
        yield Job(
            f"Shapley of {name}, n = 100",
            "shap's TreeExplainer",
            Target(slower=5),
            lambda model=model: gt.shapley(gt.ml.tree_game(model, x, background)),
            lambda model=model: shap.TreeExplainer(model, background).shap_values(x),
            lambda a, b: np.allclose(a, b, atol=1e-5),
        )
    if "reference_dataset" not in inspect.signature(shapiq.TreeExplainer).parameters:
        return  # before 1.8, shapiq's tree explainer has only another game
    options = {"mode": "interventional", "reference_dataset": background, "max_order": 2, "index": "SII"}
    for name, model in models.items():
        yield Job(
            f"pair interactions of {name}",
            "shapiq's TreeExplainer",
            Target(faster=1),
            lambda model=model: gt.interactions(gt.ml.tree_game(model, x, background), "sii", 2),
            lambda model=model: shapiq.TreeExplainer(model, **options).explain(x),
            lambda a, b: all(abs(value - b[key]) < 1e-8 for key, value in a.items()),
        )


def _regression(rows, features):
    """The cells fit in float32, to which shap rounds them."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, features)).astype(np.float32).astype(float)
    return x, x @ rng.normal(size=features) + 3 * x[:, 0] * x[:, 1] + rng.normal(size=rows)


@cache
def boosted_trees():
    import xgboost

    return xgboost.XGBRegressor(n_estimators=100, max_depth=6, n_jobs=1).fit(*_regression(5000, 20))


def _by_shap(model, rows, background):
    import shap

    return shap.TreeExplainer(model, background).shap_values(rows, check_additivity=False)


def _by_woodelf(model, rows, background):
    import pandas as pd
    from woodelf import WoodelfExplainer

    rows, background = (pd.DataFrame(x).add_prefix("f") for x in (rows, background))
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return WoodelfExplainer(model, background).shap_values(rows)


def many_row_jobs():
    from sklearn.ensemble import RandomForestRegressor

    def job(name, model, background_rows, target, peers=(_by_shap,)):
        x, _ = _regression(1100, model.n_features_in_)
        given = model, x[:1000], x[1000:] if background_rows else None
        return Job(
            f"1,000 rows of {name}, {'100 background rows' if background_rows else 'path-dependent'}",
            "the faster of shap and woodelf" if len(peers) > 1 else "shap's TreeExplainer",
            target,
            partial(gt.ml.tree_values, *given),
            None,
            lambda a, b: np.allclose(a, b, atol=1e-4),
            lambda _: min((best_time(partial(peer, *given)) for peer in peers), key=lambda x: x[0]),
        )

    name = "100 boosted trees of depth 6"
    yield job(name, boosted_trees(), True, Target(faster=5), (_by_shap, _by_woodelf))
    yield job(name, boosted_trees(), False, Target(faster=1))
    for trees, rows, features in [(10, 2000, 20), (10, 2000, 100), (3, 20_000, 8)]:
        forest = RandomForestRegressor(trees, random_state=0).fit(*_regression(rows, features))
        for background_rows in (True, False):
            name = f"{trees} full trees grown on {rows:,} × {features}"
            yield job(name, forest, background_rows, Target(faster=1))


def file_jobs():
    import pandas as pd

    with tempfile.TemporaryDirectory() as folder:
        gt.write_game(gt.Game(table(20)), path := Path(folder, "game.csv"))
        yield Job(
            "reading our CSV of 2^20 floats",
            "`pandas.read_csv`",
            Target(slower=3),
            partial(gt.read_game, path),
            partial(pd.read_csv, path),
            lambda a, b: np.allclose(a, b["value"]),
            most_memory=2,
        )


def by_sympy(n):
    import sympy

    v = sympy.symbols(f"v:{1 << n}")
    weights = [sympy.factorial(s) * sympy.factorial(n - s - 1) / sympy.factorial(n) for s in range(n)]
    terms = (
        weights[s.bit_count()] * (v[s | 1 << i] - v[s])
        for i in range(n)
        for s in range(1 << n)
        if not s >> i & 1
    )
    sympy.core.cache.clear_cache()
    return sympy.simplify(sympy.Add(*terms) - (v[-1] - v[0]))


def other_jobs():
    compileall.compile_dir(Path(gt.__file__).parent, quiet=1)  # as an installed package is

    def importing(module):
        return lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True)

    yield Job(
        "efficiency proved, n = 10",
        "`sympy.simplify`",
        Target(faster=20),
        lambda: gt.prove("sum(shapley(v, i) for i in N) == v(N) - v({})", n=10),
        lambda: by_sympy(10),
        lambda verdict, rest: verdict.status == "proved" and rest == 0,
    )
    yield Job(
        "`import gametheory; gametheory.shapley`",
        "`import numpy`",
        Target(slower=1.5),
        importing("gametheory; gametheory.shapley"),
        importing("numpy"),
        None,
    )


GROUPS = {
    "shapley": shapley_jobs,
    "transforms": transform_jobs,
    "solutions": solution_jobs,
    "trees": tree_jobs,
    "rows": many_row_jobs,
    "files": file_jobs,
    "other": other_jobs,
}
