"""Other libraries' estimators, with their own defaults, in the form that `audit` takes."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

import numpy as np

from gametheory.auditing.runs import Unable
from gametheory.auditing.targets import Estimator
from gametheory.errors import GameTheoryError, require_choice
from gametheory.estimators import estimate_extended_shapley, estimate_shapley
from gametheory.games.base import BaseGame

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
_TARGETS = {  # of those that estimate more than Shapley values
    "gametheory": ("shapley", "extended_shapley"),
    "gametheory-fourier": ("shapley", "extended_shapley"),
    "shapiq-svarm": ("shapley", "banzhaf"),
    "shapiq-msr": ("shapley", "banzhaf"),
}

Worker = subprocess.Popen[str]


@contextmanager
def adapter(name: str, target: str) -> Iterator[Estimator]:
    """The estimator of this name, for as long as the block lasts."""
    require_choice("estimator", name, NAMES)
    library, _, method = name.partition("-")
    if target not in _TARGETS.get(name, ["shapley"]):
        raise GameTheoryError(f"{name} does not estimate the target {target!r}.")
    if library == "gametheory":
        yield partial(_by_us, method or "permutation")
    else:
        with _worker(library, method, target) as worker:
            yield partial(_by_worker, worker)


def _by_us(method: str, *arguments: Any) -> Any:
    *games, budget, seed = arguments
    estimate: Estimator = estimate_shapley if len(games) == 1 else estimate_extended_shapley
    return estimate(*games, method=method, budget=budget, seed=seed, progress=False)


@contextmanager
def _worker(library: str, method: str, target: str) -> Iterator[Worker]:
    """A process that runs `worker.py`. PyDVL needs an older NumPy, and so an environment of its own."""
    if library == "pydvl":
        python = [os.environ.get(PYDVL_PYTHON, ""), "-I"]
        advice = f"Install pyDVL in its own environment, and set {PYDVL_PYTHON} to that environment's python."
    else:
        python, advice = [sys.executable, "-P"], f"Run pip install --upgrade {library}."
    command = [*python, str(Path(__file__).with_name("worker.py")), library, method, target]
    try:
        worker = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    except OSError:
        raise GameTheoryError(advice) from None
    try:
        if cause := _reply(worker).get("error"):
            raise GameTheoryError(f"{library}-{method} cannot run: {cause}. {advice}")
        yield worker
    finally:
        worker.kill()
        worker.communicate()


def _by_worker(worker: Worker, v: BaseGame, budget: int, seed: int) -> Any:
    """One run, in which the worker asks for one batch of worths after another."""
    message: Any = [v.n, budget, seed]
    while True:
        print(json.dumps(message), file=worker.stdin, flush=True)
        reply = _reply(worker)
        if "error" in reply:
            raise Unable(reply["error"])
        if "values" in reply:
            return reply["values"]
        packed = np.frombuffer(bytes.fromhex(reply["rows"]), np.uint8).reshape(-1, (v.n + 7) // 8)
        try:
            message = {"worths": v.evaluate(np.unpackbits(packed, axis=1, count=v.n) > 0).tolist()}
        except Exception as error:  # the worker must give up this run, to be ready for the next
            message = {"error": str(error)}


def _reply(worker: Worker) -> Any:
    assert worker.stdout
    return json.loads(worker.stdout.readline() or '{"error": "its process has stopped"}')
