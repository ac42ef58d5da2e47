"""Runs another library's estimator for `adapters`, in a process of its own. They talk in lines of JSON.

There a library may seed NumPy's global generator and raise its warnings, and the user's process is none the
worse. This script imports nothing of ours, since pyDVL runs in another environment.
"""

import inspect
import json
import os
import sys
import warnings
from collections.abc import Callable
from functools import partial
from importlib import metadata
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


def is_approximator(kind: Any) -> bool:
    """Whether this is one of shapiq's approximator classes, or a `partial` of one."""
    kind = getattr(kind, "func", kind)
    return isinstance(kind, type) and hasattr(kind, "approximate")


def require_installed(kind: Any) -> None:
    """If an extra of shapiq is missing, a stand-in for the class keeps the ImportError."""
    if error := getattr(getattr(kind, "func", kind), "_import_error", None):
        raise ImportError(str(error).rstrip("."))


def _indices(kind: Any) -> tuple[str, ...]:
    return tuple(getattr(getattr(kind, "func", kind), "valid_indices", ()))


def estimates(kind: Any, index: str | None) -> bool:
    """Whether an approximator class may estimate an index, for all that is known of both."""
    return index is None or index in (_indices(kind) or [index])


def approximator(kind: Any, n: int, seed: int, index: str | None, order: int) -> Any:
    """An approximator with its own defaults, for this index and order. What a `partial` has set stays."""
    wanted = {"index": index, "max_order": order, "random_state": seed}
    if _indices(kind) == ("SV",):  # then an order is that of its fit, as in PolySHAP
        del wanted["max_order"]
    settable = inspect.signature(kind).parameters.keys() - getattr(kind, "keywords", {}).keys()
    return kind(n=n, **{name: x for name, x in wanted.items() if name in settable and x is not None})


def _shap(method: str) -> Estimator:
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


def _by_player(estimate: Estimator, *arguments: Any) -> dict[str, Any]:
    return {"values": np.ravel(estimate(*arguments)).tolist()}


def _shapiq_class(method: str) -> Any:
    import shapiq

    name = _SHAPIQ.get(method, method)
    if not is_approximator(kind := getattr(shapiq.approximator, name, None)):
        version = metadata.version("shapiq")
        raise ImportError(
            f"shapiq {version} has no approximator {name}. Its newest need Python 3.12 or later"
        )
    require_installed(kind)
    return kind


def _by_shapiq(
    kind: Any, index: str | None, order: int, game: Game, n: int, budget: int, seed: int
) -> dict[str, Any]:
    result = approximator(kind, n, seed, index, order).approximate(budget, game)
    lookup, values = result.interaction_lookup, result.values
    found = {
        "index": result.index,
        "max_order": int(result.max_order),
        "coalitions": [list(map(int, members)) for members in lookup],
        "values": [float(values[k]) for k in lookup.values()],
    }
    return {"interactions": found}


def _pydvl(method: str) -> Estimator:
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


def main(library: str, method: str, index: str | None, order: int) -> None:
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
        if library == "shapiq":
            kind = _shapiq_class(method)
            estimate, is_ready = partial(_by_shapiq, kind, index, order), estimates(kind, index)
        else:
            estimate, is_ready = partial(_by_player, {"shap": _shap, "pydvl": _pydvl}[library](method)), True
    except ImportError as error:
        tell(error=str(error))
        return
    tell(ready=is_ready)
    while request := sys.stdin.readline():
        try:
            tell(**estimate(game, *json.loads(request)))
        except Exception as error:
            tell(error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
