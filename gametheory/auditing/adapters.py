"""Other libraries' estimators, with their own defaults, in the form that `audit` takes."""

import json
import os
import subprocess
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from gametheory.auditing.targets import Estimator
from gametheory.errors import GameTheoryError, require_choice
from gametheory.estimators import estimate_extended_shapley, estimate_shapley
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.results.exchange import import_peer

PYDVL_PYTHON = "GAMETHEORY_PYDVL_PYTHON"
NAMES = (
    "gametheory",
    "gametheory-fourier",
    "shap-kernel",
    "shap-permutation",
    "shap-sampling",
    "shap-exact",
    "shapiq-kernel",
    "shapiq-permutation",
    "shapiq-svarm",
    "shapiq-leverage",
    "shapiq-odd",
    "shapiq-msr",
    "pydvl-tmc",
)
_SHAPIQ = {
    "kernel": "KernelSHAP",
    "permutation": "PermutationSamplingSV",
    "svarm": "SVARM",
    "leverage": "LeverageSHAP",
    "odd": "OddSHAP",
    "msr": "RegressionMSR",
}
_TARGETS = {  # of those that estimate more than Shapley values
    "gametheory": ("shapley", "extended_shapley"),
    "gametheory-fourier": ("shapley", "extended_shapley"),
    "shapiq-svarm": ("shapley", "banzhaf"),
    "shapiq-msr": ("shapley", "banzhaf"),
}
_EXACT_PLAYERS = 16


@contextmanager
def adapter(name: str, target: str) -> Iterator[Estimator]:
    """The estimator of this name, for as long as the block lasts."""
    require_choice("estimator", name, NAMES)
    library, _, method = name.partition("-")
    if target not in _TARGETS.get(name, ["shapley"]):
        raise GameTheoryError(f"{name} does not estimate the target {target!r}.")
    if library == "gametheory":
        yield partial(_by_us, method or "permutation")
    elif library == "pydvl":
        with _pydvl_worker() as worker:
            yield partial(_by_pydvl, worker)
    elif library == "shap":
        yield partial(_quietly, _by_shap, import_peer("shap"), method)
    else:
        yield partial(_quietly, _by_shapiq, _approximator(name, method, target))


def _quietly(estimator: Estimator, *arguments: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return estimator(*arguments)


def _by_us(method: str, *arguments: Any) -> Any:
    *games, budget, seed = arguments
    estimate: Estimator = estimate_shapley if len(games) == 1 else estimate_extended_shapley
    return estimate(*games, method=method, budget=budget, seed=seed, progress=False)


def _by_shap(shap: Any, method: str, v: BaseGame, budget: int, seed: int) -> Array:
    """The game is a model on 0/1 features, explained at all ones against a background of all zeros."""

    def model(rows: Array) -> Array:
        return v.evaluate(np.asarray(rows) > 0.5)

    nobody, everyone = np.zeros((1, v.n)), np.ones((1, v.n))
    state = np.random.get_state()  # noqa: NPY002 - shap draws from the global generator
    np.random.seed(seed)  # noqa: NPY002
    try:
        if method in ("kernel", "sampling"):
            kind = shap.KernelExplainer if method == "kernel" else shap.SamplingExplainer
            return np.ravel(kind(model, nobody).shap_values(everyone, nsamples=budget, silent=True))
        if method == "permutation":
            explainer = shap.PermutationExplainer(model, nobody, seed=seed)
            return np.ravel(explainer(everyone, silent=True, max_evals=budget).values)
        if v.n > _EXACT_PLAYERS:
            raise GameTheoryError(f"it is exact, and is run on up to {_EXACT_PLAYERS} players")
        return np.ravel(shap.ExactExplainer(model, nobody)(everyone, silent=True).values)
    finally:
        np.random.set_state(state)  # noqa: NPY002


def _approximator(name: str, method: str, target: str) -> Any:
    """What makes shapiq's approximator from `n` and `random_state`."""
    shapiq = import_peer("shapiq")
    kind = getattr(shapiq.approximator, _SHAPIQ[method], None)
    if kind is None:
        raise GameTheoryError(
            f"{name} needs shapiq 1.8 or later, which needs Python 3.12. This is shapiq {shapiq.__version__}."
        )
    if "banzhaf" in _TARGETS.get(name, ()):
        return partial(kind, index="BV" if target == "banzhaf" else "SV")
    return kind


def _by_shapiq(make: Any, v: BaseGame, budget: int, seed: int) -> list[float]:
    values = make(n=v.n, random_state=seed).approximate(budget, lambda rows: v.evaluate(np.atleast_2d(rows)))
    return [values[(i,)] for i in range(v.n)]


@contextmanager
def _pydvl_worker() -> Iterator["subprocess.Popen[str]"]:
    """PyDVL needs an older NumPy, so it runs in an environment of its own."""
    advice = f"Install pyDVL in its own environment, and set {PYDVL_PYTHON} to that environment's python."
    command = [os.environ.get(PYDVL_PYTHON, ""), "-I", str(Path(__file__).with_name("pydvl_worker.py"))]
    try:
        worker = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
    except OSError:
        raise GameTheoryError(advice) from None
    with worker:
        try:
            if not worker.stdout or not worker.stdout.readline():
                raise GameTheoryError(f"{command[0]} cannot import pyDVL. {advice}")
            yield worker
        finally:
            worker.kill()


def _by_pydvl(worker: "subprocess.Popen[str]", v: BaseGame, budget: int, seed: int) -> Any:
    assert worker.stdin
    assert worker.stdout
    message: Any = {"n": v.n, "orders": max(1, budget // (v.n + 1)), "seed": seed}
    while True:  # the worker asks for one coalition's worth after another
        print(json.dumps(message), file=worker.stdin, flush=True)
        reply = json.loads(worker.stdout.readline() or '{"error": "pyDVL has stopped"}')
        if "error" in reply:
            raise GameTheoryError(reply["error"])
        if "values" in reply:
            return reply["values"]
        message = v(reply["coalition"])
