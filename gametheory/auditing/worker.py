"""Runs another library's estimator for `adapters`, in a process of its own. They talk in lines of JSON.

There a library may seed NumPy's global generator and raise its warnings, and the user's process is none the
worse. This script imports nothing of ours, since pyDVL runs in another environment.
"""

import json
import os
import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

_SHAPIQ = {
    "kernel": "KernelSHAP",
    "permutation": "PermutationSamplingSV",
    "svarm": "SVARM",
    "leverage": "LeverageSHAP",
    "odd": "OddSHAP",
    "msr": "RegressionMSR",
}
_EXACT_PLAYERS = 16

Game = Callable[[Any], Any]  # from rows of 0 and 1 to their worths
Estimator = Callable[[Game, int, int, int], Any]  # from a game, n, a budget and a seed to the values


def _shap(method: str, target: str) -> Estimator:
    """The game is a model on 0/1 features, explained at all ones against a background of all zeros."""
    import shap

    def estimate(game: Game, n: int, budget: int, seed: int) -> Any:
        nobody, everyone = np.zeros((1, n)), np.ones((1, n))
        np.random.seed(seed)  # noqa: NPY002 - shap draws from the global generator
        if method in ("kernel", "sampling"):
            kind = shap.KernelExplainer if method == "kernel" else shap.SamplingExplainer
            return kind(game, nobody).shap_values(everyone, nsamples=budget, silent=True)
        if method == "permutation":
            explainer = shap.PermutationExplainer(game, nobody, seed=seed)
            return explainer(everyone, silent=True, max_evals=budget).values
        if n > _EXACT_PLAYERS:
            raise ValueError(f"it is exact, and is run on up to {_EXACT_PLAYERS} players")
        return shap.ExactExplainer(game, nobody)(everyone, silent=True).values

    return estimate


def _shapiq(method: str, target: str) -> Estimator:
    import shapiq

    if not hasattr(shapiq.approximator, _SHAPIQ[method]):
        raise ImportError(
            f"it needs shapiq 1.8 or later, and so Python 3.12, not shapiq {shapiq.__version__}"
        )
    make = getattr(shapiq.approximator, _SHAPIQ[method])
    if method in ("svarm", "msr"):
        make = partial(make, index="BV" if target == "banzhaf" else "SV")

    def estimate(game: Game, n: int, budget: int, seed: int) -> Any:
        values = make(n=n, random_state=seed).approximate(budget, game)
        return [values[(i,)] for i in range(n)]

    return estimate


def _pydvl(method: str, target: str) -> Estimator:
    from pydvl.valuation import Dataset, MaxChecks, TMCShapleyValuation
    from pydvl.valuation.utility.base import UtilityBase

    def estimate(game: Game, n: int, budget: int, seed: int) -> Any:
        class Utility(UtilityBase):  # type: ignore[misc]
            def __call__(self, sample: Any) -> float:
                return float(game(np.isin(range(n), [] if sample is None else sample.subset))[0])

        valuation = TMCShapleyValuation(Utility(), is_done=MaxChecks(max(1, budget // (n + 1))), seed=seed)
        result = valuation.fit(Dataset(np.arange(n)[:, None], np.zeros(n))).result
        return [x for _, x in sorted(zip(result.indices, result.values, strict=True))]

    return estimate


def main(library: str, method: str, target: str) -> None:
    """Say whether the estimator is there, then answer each request until the input ends."""
    warnings.simplefilter("ignore")
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no reply

    def tell(**message: Any) -> None:
        print(json.dumps(message), file=replies, flush=True)

    def game(rows: Any) -> Any:
        tell(rows=np.packbits(np.atleast_2d(rows) > 0.5, axis=1).tobytes().hex())
        reply = json.loads(sys.stdin.readline())
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return np.array(reply["worths"])

    try:
        estimate = {"shap": _shap, "shapiq": _shapiq, "pydvl": _pydvl}[library](method, target)
    except ImportError as error:
        tell(error=str(error))
        return
    tell(ready=True)
    while request := sys.stdin.readline():
        try:
            tell(values=np.ravel(estimate(game, *json.loads(request))).tolist())
        except Exception as error:
            tell(error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main(*sys.argv[1:])
