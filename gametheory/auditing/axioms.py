"""Whether an estimator keeps Shapley's axioms in every run, only on average, or not at all."""

import numpy as np

from gametheory.auditing.biases import MARGIN, ROUNDING
from gametheory.auditing.findings import Findings
from gametheory.numeric.arrays import Array

_SUM_ROUNDING = 1e-4
_STANDARD_ERRORS = 4  # by which a mean gap must pass the margin


def judge_axioms(results: list[Findings]) -> dict[str, str]:
    """A verdict on efficiency, on the null player axiom and on symmetry."""
    verdicts = {"efficiency": _efficiency(results), "null player": "not tested", "symmetry": "not tested"}
    for result in results:
        if result.trial.family.name != "null players" or result.last is None:
            continue
        # In this family the last player is null, and the first two are alike. A target need not pay them so.
        trial, has_faults = result.trial, bool(result.faults)
        true = dict(zip(trial.truth.keys, trial.truth.values / trial.unit, strict=True))
        errors = dict(zip(trial.truth.keys, result.last.T, strict=True))
        null, first, second = (trial.n - 1,), (0,), (1,)
        if null in true and abs(true[null]) < ROUNDING:
            verdicts["null player"] = _verdict(errors[null], has_faults)
        if first in true and second in true and abs(true[first] - true[second]) < ROUNDING:
            verdicts["symmetry"] = _verdict(errors[first] - errors[second], has_faults)
    return verdicts


def _efficiency(results: list[Findings]) -> str:
    if not results[0].trial.is_efficient:  # it is no axiom of this target
        return "not tested"
    if any(fault.kind == "efficiency" for result in results for fault in result.faults):
        return "broken"
    errors_of_sums = [result.errors.sum(axis=1) for result in results if result.errors is not None]
    if not errors_of_sums:
        return "not tested"
    if all(np.abs(errors).max() < _SUM_ROUNDING for errors in errors_of_sums):
        return "in every run"
    return "on average"


def _verdict(gaps: Array, has_faults: bool) -> str:
    """The verdict on an axiom by which `gaps`, one from each run, should be 0."""
    if has_faults:
        doubt = _STANDARD_ERRORS * gaps.std(ddof=1) / np.sqrt(len(gaps))
        if abs(gaps.mean()) > MARGIN + doubt:
            return "broken"
    return "in every run" if np.abs(gaps).max() < ROUNDING else "on average"
