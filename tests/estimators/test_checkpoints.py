import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold

import gametheory as gt
from tests import oracles

SAMPLES = Path(__file__).parents[1] / "samples"
X = np.random.default_rng(0).normal(size=(12, 3))
Y = X @ [1.0, 2.0, 3.0]


class Slow(list):
    def append(self, x):
        time.sleep(0.002)
        super().append(x)


def squares(calls=None):
    seen = [] if calls is None else calls
    return gt.FunctionGame(lambda s: seen.append(s) or float(sum(s) ** 2 % 17), 12)


@pytest.mark.thorough
def test_a_killed_run_holds_its_checkpoint_and_then_resumes_to_the_same_result(tmp_path):
    script = """if True:
        import sys, gametheory as gt
        from tests.estimators.test_checkpoints import squares, Slow
        gt.estimate_shapley(squares(Slow()), budget=30_000, checkpoint=sys.argv[1])"""
    path = tmp_path / "run.json"
    with subprocess.Popen([sys.executable, "-c", script, path], cwd=SAMPLES.parents[1]) as run:
        try:
            while run.poll() is None and not (path.exists() and '"moments": {"' in path.read_text()):
                time.sleep(0.05)
            with pytest.raises(gt.GameTheoryError, match="in use by another run"):
                gt.estimate_shapley(squares(), budget=30_000, checkpoint=path)
        finally:
            run.kill()
    calls = []
    resumed = gt.estimate_shapley(squares(calls), budget=30_000, checkpoint=path)
    assert resumed == gt.estimate_shapley(squares(), budget=30_000)
    assert 1000 < len(calls) < resumed.evaluations


ESTIMATORS = {
    "orders": gt.estimate_shapley,
    "fourier": partial(gt.estimate_shapley, method="fourier"),
    "extended": gt.estimate_extended_shapley,
    "bands": gt.estimate_algorithm_value,
}


@pytest.mark.parametrize("name", ESTIMATORS)
def test_a_thread_cannot_share_a_checkpoint_through_a_link(name, tmp_path):
    path, link, started, finish = tmp_path / "run.json", tmp_path / "link.json", Event(), Event()
    link.symlink_to(path)
    v = gt.FunctionGame(lambda s: started.set() or finish.wait() * len(s), 12)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(ESTIMATORS[name], v, budget=100, checkpoint=path)
        try:
            started.wait()
            with pytest.raises(gt.GameTheoryError, match="in use by another run"):
                ESTIMATORS[name](squares(), budget=100, checkpoint=link)
        finally:
            finish.set()
    assert repr(ESTIMATORS[name](v, budget=100, checkpoint=link)) == repr(first.result())


def test_a_game_that_changes_the_working_folder_keeps_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other").mkdir()
    v = gt.FunctionGame(lambda s: os.chdir(tmp_path / "other") or len(s), 5)
    gt.estimate_shapley(v, budget=50, checkpoint="run.json")
    assert [x.parent for x in tmp_path.rglob("run.json")] == [tmp_path]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (squares(), {"seed": 1}, "seed"),
        (squares(), {"budget": 100}, "budget of at least"),
        (2 * squares(), {}, "another game"),
    ],
)
def test_a_checkpoint_from_other_settings_is_refused(game, options, cause, tmp_path):
    gt.estimate_shapley(squares(), budget=300, checkpoint=tmp_path / "run.json")
    before = (tmp_path / "run.json").read_bytes()
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.estimate_shapley(game, **{"budget": 300, **options}, checkpoint=tmp_path / "run.json")
    assert (tmp_path / "run.json").read_bytes() == before


def vote(change):
    return gt.VotingGame([3 + change, 4 - change, *[1] * 58], 33)


def nudged(data, change):
    copy = data.copy()
    copy[-1] += 1e-11 * change  # too little for any value of the game to show
    return copy


def learner(model=None, x=X, **options):
    return gt.ml.data_game(model or Ridge(), x, Y, X, Y, **{"min_size": 6, "fallback": 0, **options})


def own_model(change):
    class Mean(RegressorMixin, BaseEstimator):
        fits = 0

        def fit(self, x, y):
            Mean.fits += 1
            self.mean_ = np.mean(y) + change * (len(y) == 99)
            return self

        def predict(self, x):
            return np.full(len(x), self.mean_)

    return Mean()


GAMES = {
    "a model's code": lambda change: learner(own_model(change)),
    "weights": vote,
    "quota": lambda change: gt.VotingGame([1] * 200, 100 + change),
    "dividends": lambda change: gt.DividendGame({(0,): 1, tuple(range(change, 50 + change)): 1}, 60),
    "types": lambda change: gt.TypedGame({"a": 9, "b": 9}, lambda x: x["a"] == 9 and x["b"] == change),
    "a sum": lambda change: vote(change) + gt.FunctionGame(len, 60),
    "a table in a sum": lambda change: 2 * gt.Game([0, change, *[0] * 1021, 1]),
    "a large offset": lambda change: gt.Game([10**20 + (mask >> change & 1) for mask in range(8)]),
    "a fine fraction": lambda change: gt.Game([0, 1 + Fraction(change, 10**30), 2, 5]),
    "a large dividend": lambda change: gt.DividendGame({(0,): 10**20 + change, (0, 1): -(10**20)}, 2),
    "a large constant": lambda change: gt.gallery.glove() + (10**20 + change),
    "a scorer": lambda change: learner(scoring=lambda model, x, y: 1.0 + change * (len(x) == 99)),
    "augmented": lambda change: gt.augmented_game(vote(0), vote(change)),
    "warm-up": lambda change: gt.warm_up_game(vote(change), vote(0)),
    "a black box's quota": lambda change: gt.FunctionGame(lambda s: len(s) > 100 + change, 200),
    "neighbours": lambda change: gt.ml.knn_game(X, (Y > 0) ^ (np.arange(12) < change), X, Y > 0, k=3),
    "rows": lambda change: learner(x=nudged(X, change)),
    "a frame": lambda change: gt.ml.data_game(
        Ridge(), pd.DataFrame(nudged(X, change)), Y, pd.DataFrame(X), Y, fallback=0, min_size=6
    ),
    "sparse rows": lambda change: learner(x=sparse.csr_array(nudged(X, change))),
    "a setting": lambda change: learner(Ridge(alpha=1 + 1e-12 * change)),
    "a splitter": lambda change: learner(GridSearchCV(Ridge(), {"alpha": [1]}, cv=KFold(2 + change))),
    "min_size": lambda change: learner(min_size=6 + change),
    "background": lambda change: gt.ml.feature_game(LinearRegression().fit(X, Y), X[0], nudged(X, change)),
}


@pytest.mark.parametrize("name", GAMES)
def test_the_same_game_resumes_and_a_near_one_is_refused(name, tmp_path):
    make = GAMES[name]
    options = {"budget": 8 * make(0).n, "checkpoint": tmp_path / "run.json"}
    first = gt.estimate_shapley(make(0), **options)
    assert gt.estimate_shapley(make(0), **options) == first
    with pytest.raises(gt.GameTheoryError, match="another game"):
        gt.estimate_shapley(make(1), **options)


@pytest.mark.parametrize("seed", range(10))
def test_probes_find_two_weights_swapped_in_a_file(seed, tmp_path):
    def wins(rows):
        weights = np.load(tmp_path / "weights.npy")
        return 2 * (rows @ weights) > weights.sum()

    def black_box(*first):
        np.save(tmp_path / "weights.npy", [*first, *(k % 20 + 3 for k in range(37))])
        return gt.FunctionGame(wins, 39, batched=True)

    options = {"budget": 5000, "seed": seed, "checkpoint": tmp_path / "run.json"}
    gt.estimate_shapley(black_box(55, 3), **options)
    with pytest.raises(gt.GameTheoryError, match="another game"):
        gt.estimate_shapley(black_box(3, 55), **options)


@pytest.mark.thorough
def test_another_process_knows_the_game(tmp_path):
    script = """if True:
        import sys, pandas as pd, gametheory as gt
        from sklearn import compose, linear_model, pipeline, preprocessing as p
        x = pd.DataFrame({"kind": list("ababab"), "size": range(6)})
        steps = compose.make_column_transformer(
            (p.OneHotEncoder(handle_unknown="ignore"), ["kind"]), (p.FunctionTransformer(abs), ["size"]))
        model = pipeline.make_pipeline(steps, linear_model.Ridge())
        v = gt.ml.data_game(model, x, x["size"], x, x["size"], groups=[frozenset("xyz"), *"aabbc"])
        print(gt.estimate_shapley(v, budget=int(sys.argv[2]), checkpoint=sys.argv[1]).evaluations)"""
    for seed, budget in (("1", "11"), ("2", "20")):
        command = [sys.executable, "-c", script, tmp_path / "run.json", budget]
        done = subprocess.run(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True, text=True
        )
        assert done.stdout.strip() == budget, done.stderr


def test_a_game_that_is_defined_by_data_is_not_probed(tmp_path, monkeypatch):
    options = {"budget": 100, "checkpoint": tmp_path / "run.json"}
    gt.estimate_shapley(learner(), **options)
    fits, fit = [], Ridge.fit
    monkeypatch.setattr(Ridge, "fit", lambda self, x, y: fits.append(len(x)) or fit(self, x, y))
    gt.estimate_shapley(learner(), **options)
    assert fits == [len(X)]


@pytest.mark.parametrize("options", [{}, {"paired": True}, {"truncation": 0.01}], ids=str)
def test_a_run_goes_on_to_a_larger_budget(options, tmp_path):
    table, calls = np.random.default_rng(0).random(128), []
    v = gt.FunctionGame(lambda s: calls.append(s) or table[sum(1 << i for i in s)], 7)
    first = gt.estimate_shapley(v, budget=2000, checkpoint=tmp_path / "run.json", **options)
    calls.clear()
    more = gt.estimate_shapley(v, budget=8000, checkpoint=tmp_path / "run.json", **options)
    assert 7950 < more.evaluations <= 8000
    assert len(calls) < 6100
    assert np.mean(more.stderr) < 0.6 * np.mean(first.stderr)
    found = np.asarray(more) - (np.asarray(more.bias) if more.bias else 0)
    assert found == pytest.approx(oracles.shapley(table.tolist()), abs=0.04)


def test_a_run_goes_on_to_a_finer_target(tmp_path):
    gt.estimate_shapley(squares(), budget=300, checkpoint=tmp_path / "run.json")
    assert (
        max(gt.estimate_shapley(squares(), target_stderr=0.3, checkpoint=tmp_path / "run.json").stderr) <= 0.3
    )


def test_a_larger_budget_keeps_the_bands_of_the_first(tmp_path):
    v = gt.FunctionGame(lambda rows: rows.mean(axis=1), 100, batched=True)
    runs = [
        gt.estimate_algorithm_value(v, budget=b, checkpoint=tmp_path / "run.json") for b in (14, 900, 3002)
    ]
    assert [x.samples for x in runs] == [4, 299, 1000]
    assert runs[-1].algorithm == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("failing", [{1}, {2}, range(2, 99)], ids=["first", "once", "for good"])
def test_a_failed_write_warns_and_keeps_the_result(failing, tmp_path, monkeypatch):
    replace, calls = os.replace, []

    def unreliable(source, target):
        calls.append(target)
        if len(calls) in failing:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.warns(UserWarning, match="No space left") as said:
        estimate = gt.estimate_shapley(squares(), budget=500, checkpoint=tmp_path / "run.json")
    assert (estimate, len(said)) == (gt.estimate_shapley(squares(), budget=500), 1)


def test_a_missing_folder_is_refused_before_any_work(tmp_path):
    calls = []
    with pytest.raises(gt.GameTheoryError, match="no such folder"):
        gt.estimate_shapley(squares(calls), budget=500, checkpoint=tmp_path / "typo" / "run.json")
    assert not calls


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_checkpoint_resumes(version, tmp_path):
    path, calls = shutil.copy(SAMPLES / f"checkpoint-v{version}.json", tmp_path), []
    with pytest.raises(gt.GameTheoryError, match="another game"):
        gt.estimate_shapley(
            gt.FunctionGame(lambda s: float(len(s) == 12) * 4, 12), budget=3000, checkpoint=path
        )
    resumed = gt.estimate_shapley(squares(calls), budget=3000, checkpoint=path)
    fresh = gt.estimate_shapley(squares(), budget=3000)
    assert list(resumed) == pytest.approx(list(fresh), abs=1e-12)
    assert list(resumed.stderr)[1:] == pytest.approx(list(fresh.stderr)[1:], rel=0.25)
    assert len(calls) < 2000
    assert json.loads(Path(path).read_text())["version"] == 4


def stored_kinds():
    """A game that holds many kinds of game, whose definitions must hash as they did."""
    rows = np.arange(8.0).reshape(4, 2)
    typed = gt.Game(gt.TypedGame({"a": 4}, lambda held: held["a"] ** 2), players=4)
    return gt.warm_up_game(
        gt.VotingGame([4, 3, 2, 1], 6) + gt.DividendGame({(0, 2): 0.5}, [3, 2, 1, 0]) + 1,
        typed + gt.ml.knn_game(rows, [0, 1, 1, 0], rows, [0, 1, 0, 1], k=1),
    )


@pytest.mark.parametrize("version", [2, 4])
def test_stored_fingerprints_still_match(version, tmp_path):
    path = shutil.copy(SAMPLES / f"checkpoint-kinds-v{version}.json", tmp_path)
    resumed = gt.estimate_shapley(stored_kinds(), budget=200, checkpoint=path)
    assert resumed == gt.estimate_shapley(stored_kinds(), budget=200)


@pytest.mark.skipif(sys.implementation.cache_tag != "cpython-311", reason="the sample holds 3.11's bytecode")
def test_stored_hashes_of_code_still_match(tmp_path):
    path, calls = shutil.copy(SAMPLES / "checkpoint-v4.json", tmp_path), []
    resumed = gt.estimate_shapley(squares(calls), budget=3000, checkpoint=path)
    assert list(resumed) == pytest.approx(list(gt.estimate_shapley(squares(), budget=3000)), abs=1e-12)
    assert len(calls) < 100


def test_an_old_checkpoint_learns_the_code_that_resumes_it(tmp_path):
    path = shutil.copy(SAMPLES / "checkpoint-v2.json", tmp_path)
    gt.estimate_shapley(squares(), budget=3000, checkpoint=path)
    with pytest.raises(gt.GameTheoryError, match="its code"):
        gt.estimate_shapley(
            gt.FunctionGame(lambda s: float(sum(s) ** 2 % 17), 12), budget=3000, checkpoint=path
        )
