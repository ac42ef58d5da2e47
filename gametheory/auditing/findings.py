"""Run an estimator on one game at growing budgets, and name the faults that show."""

from dataclasses import dataclass, field, replace

import numpy as np

from gametheory.auditing.biases import MARGIN, ORDERS, ROUNDING, SEEDS, Bias, biases, rate
from gametheory.auditing.reports import Fault, GameReport
from gametheory.auditing.runs import Runs, Unable, run
from gametheory.auditing.targets import Estimator
from gametheory.auditing.trials import Trial
from gametheory.auditing.truths import Malformed
from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.results.labels import coalition_text

SMALL = 8  # an estimator may refuse a game with more players
_STALLED = -0.15  # a rate above this is no convergence
_NOISY = 0.25  # with more error than this at the last budget, a large bias could hide


@dataclass
class Findings:
    """What one game showed. The errors have a row for each run, and are None if the runs failed."""

    trial: Trial
    report: GameReport
    faults: list[Fault] = field(default_factory=list)
    errors: Array | None = None  # of all runs
    last: Array | None = None  # of those at the last budget


def examine(
    estimator: Estimator, trial: Trial, generator: np.random.Generator, orders: tuple[int, ...] = ORDERS
) -> Findings:
    """Run at each budget, from the largest down. `orders` gives them in whole orders of the players."""
    blank = GameReport(trial.family.name, trial.n, "skipped")
    if reason := why_no_truth(trial):
        return Findings(
            trial, replace(blank, note=f"skipped, since the target has no values there. {reason}")
        )
    try:
        ladder = [run(estimator, trial, orders[-1], SEEDS, generator)]
        found = biases(estimator, trial, ladder[-1], generator)
        for fewer in reversed(orders[:-1]):
            try:
                ladder.insert(0, run(estimator, trial, fewer, SEEDS, generator))
            except Unable:  # it may well need a larger budget
                break
    except Unable as error:
        if trial.n > SMALL:
            return Findings(trial, replace(blank, note=f"skipped, since {error}"))
        return Findings(trial, replace(blank, outcome="error"), [_fault(trial, "error", str(error))])
    except Malformed as error:
        fault = _fault(trial, "bad output", str(error))
        return Findings(trial, replace(blank, outcome="bad output"), [fault])
    return _judged(trial, ladder, found)


def why_no_truth(trial: Trial) -> str:
    """What keeps the target from giving exact values for a game, or "" if it gives them."""
    try:
        _ = trial.truth
    except GameTheoryError as error:
        return str(error)[:300]
    return ""


def _judged(trial: Trial, ladder: list[Runs], found: list[Bias]) -> Findings:
    """Judge the runs, which `ladder` lists by rising budget, and the biases that were found in them."""
    faults = [_bias_fault(trial, bias) for bias in found if bias.stays]
    first, last = ladder[0], ladder[-1]
    slope = rate(ladder) if len(ladder) > 1 else None
    is_flat = slope is not None and len(ladder) == len(ORDERS) and slope > _STALLED
    is_stalled = is_flat and last.rmse > 2 * MARGIN and not found
    note = ""
    if is_stalled and last.spent > 2 * first.spent:
        text = f"its error goes from {first.rmse:.1%} to {last.rmse:.1%} as the budget grows"
        faults.append(_fault(trial, "no convergence", text))
    elif is_stalled:
        note = "it does not spend more when the budget grows"

    if faults:
        outcome = ", ".join(fault.kind for fault in faults)
    elif found:
        outcome = "fading bias"
    elif last.rmse > _NOISY or is_stalled:
        outcome = "too noisy"
    else:
        outcome = "ok"
    report = GameReport(
        name=trial.family.name,
        n=trial.n,
        outcome=outcome,
        budgets=tuple(x.budget for x in ladder),
        evaluations=tuple(x.spent for x in ladder),
        errors=tuple(x.rmse for x in ladder),
        bias=next((bias.size for bias in found if bias.player is not None), None),
        rate=slope,
        note=note,
    )
    return Findings(trial, report, faults, np.concatenate([x.errors for x in ladder]), last.errors)


def _bias_fault(trial: Trial, bias: Bias) -> Fault:
    true = trial.truth.values.sum() if bias.player is None else trial.truth.values[bias.player]
    mean = true + bias.size * trial.unit
    numbers = f"{_number_text(mean, trial)} on average, and should be {_number_text(true, trial)}"
    if bias.player is None:
        share = bias.size * trial.unit / abs(true)
        return _fault(trial, "efficiency", f"the values sum to {numbers} ({share:+.1%})", share)
    members = trial.truth.keys[bias.player]
    who = f"player {members[0]}" if len(members) == 1 else f"the coalition {coalition_text(members)}"
    if members == (trial.n,):
        who = "the algorithm"
    kind = "null player" if len(members) == 1 and abs(true) < ROUNDING * trial.unit else "bias"
    description = f"the value of {who} is {numbers} ({bias.size:+.1%} of the largest)"
    return _fault(trial, kind, description, bias.size)


def _number_text(value: float, trial: Trial) -> str:
    """Four digits, or 0 for what is only rounding."""
    return f"{value:.4g}" if abs(value) > ROUNDING * trial.unit else "0"


def _fault(trial: Trial, kind: str, description: str, size: float | None = None) -> Fault:
    return Fault(kind, trial.family.name, trial.n, tuple(trial.games), size, description)
