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
from types import SimpleNamespace
from typing import Any

import numpy as np

from gametheory.auditing.runs import Unable
from gametheory.auditing.targets import Estimator, Target, checked_estimator
from gametheory.auditing.truths import Truth
from gametheory.auditing.worker import approximator, estimates, is_approximator, require_installed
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

Worker = subprocess.Popen[str]


@contextmanager
def estimator_of(
    given: Any, target: Target, truth: Truth, name: str = "The estimator"
) -> Iterator[Estimator]:
    """A user's estimator as a function, for as long as the block lasts. `truth` is that of any one game."""
    if is_approximator(given):
        if target.is_of_a_pair or not estimates(given, truth.index):
            raise GameTheoryError(f"{name} does not estimate the target {target.name!r}.")
        try:
            require_installed(given)
        except ImportError as error:
            raise GameTheoryError(f"{name} cannot run: {error}.") from None
        yield partial(_by_class, given, truth.index, truth.order)
    elif isinstance(given, str):
        with _named(given, target, truth) as function:
            yield function
    else:
        yield checked_estimator(given, target, name)


@contextmanager
def _named(name: str, target: Target, truth: Truth) -> Iterator[Estimator]:
    library, _, method = name.partition("-")
    if not (library == "shapiq" and method.isidentifier() and not method.islower()):  # the name of a class
        require_choice("estimator", name, NAMES)
    refusal = GameTheoryError(f"{name} does not estimate the target {target.name!r}.")
    if target.is_of_a_pair and library != "gametheory":
        raise refusal
    # A target that does not say what it is, such as a user's own list of Shapley values, is taken on trust.
    if library != "shapiq" and not (truth.is_by_player and truth.index in ("SV", None)):
        raise refusal
    if library == "gametheory":
        yield partial(_by_us, method or "permutation")
        return
    with _worker(library, method, truth) as (worker, estimates_it):
        if not estimates_it:
            raise refusal
        yield partial(_by_worker, worker)


def _by_class(kind: Any, index: str | None, order: int, v: BaseGame, budget: int, seed: int) -> Any:
    return approximator(kind, v.n, seed, index, order).approximate(budget, v.evaluate)


def _by_us(method: str, *arguments: Any) -> Any:
    *games, budget, seed = arguments
    estimate: Estimator = estimate_shapley if len(games) == 1 else estimate_extended_shapley
    return estimate(*games, method=method, budget=budget, seed=seed, progress=False)


@contextmanager
def _worker(library: str, method: str, truth: Truth) -> Iterator[tuple[Worker, bool]]:
    """A process that runs `worker.py`, and whether it estimates such values.

    PyDVL needs an older NumPy, and so an environment of its own.
    """
    if library == "pydvl":
        python = [os.environ.get(PYDVL_PYTHON, ""), "-I"]
        advice = f"Install pyDVL in its own environment, and set {PYDVL_PYTHON} to that environment's python."
    else:
        python, advice = [sys.executable, "-P"], f"Run pip install --upgrade {library}."
    command = [
        *python,
        str(Path(__file__).with_name("worker.py")),
        json.dumps([library, method, truth.index, truth.order]),
    ]
    try:
        worker = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, text=True)
    except OSError:
        raise GameTheoryError(advice) from None
    try:
        reply = _reply(worker)
        if cause := reply.get("error"):
            raise GameTheoryError(f"{library}-{method} cannot run: {cause}. {advice}")
        yield worker, reply["ready"]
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
        if "interactions" in reply:  # in the form of shapiq's own result
            found = reply["interactions"]
            lookup = {tuple(members): k for k, members in enumerate(found.pop("coalitions"))}
            return SimpleNamespace(**found, interaction_lookup=lookup, n_players=v.n, baseline_value=None)
        packed = np.frombuffer(bytes.fromhex(reply["rows"]), np.uint8).reshape(-1, (v.n + 7) // 8)
        try:
            message = {"worths": v.evaluate(np.unpackbits(packed, axis=1, count=v.n) > 0).tolist()}
        except Exception as error:  # the worker must give up this run, to be ready for the next
            message = {"error": str(error)}


def _reply(worker: Worker) -> Any:
    assert worker.stdout
    return json.loads(worker.stdout.readline() or '{"error": "its process has stopped"}')
