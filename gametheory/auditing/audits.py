"""`audit`: try each family of games, then find the smallest game that shows each kind of fault."""

from dataclasses import dataclass, field, replace

import numpy as np

from gametheory.auditing.adapters import adapter
from gametheory.auditing.biases import MARGIN, ORDERS, SEEDS, Bias, biases, rate
from gametheory.auditing.reports import Audit, Fault, GameReport
from gametheory.auditing.runs import Estimator, Malformed, Runs, Unable, run
from gametheory.auditing.trials import FAMILIES, Trial
from gametheory.errors import GameTheoryError, require_choice
from gametheory.numeric.arrays import Array
from gametheory.numeric.validation import whole_number

_SMALL = 8  # an estimator may refuse a game with more players
_SIZES = (*range(2, 15), 20, 30)
_STALLED = -0.15  # a rate above this is no convergence
_NOISY = 0.25  # with more error than this at the last budget, a large bias could hide
_ROUNDING = 1e-6


@dataclass
class _Result:
    trial: Trial
    report: GameReport
    faults: list[Fault] = field(default_factory=list)
    errors: Array | None = None  # of all runs
    last: Array | None = None  # of those at the last budget


def audit(estimator: Estimator | str, /, *, target: str = "shapley", seed: int = 0) -> Audit:
    """Run an estimator on games with known answers, over seeds and budgets, and report its faults.

    `estimator(v, budget, seed)` returns n numbers. For `target="extended_shapley"`,
    `estimator(v_a, v_b, budget, seed)` returns n + 1, with the algorithm's last. The games are black boxes
    on the players 0..n-1. A string names a library's estimator, such as `"shap-kernel"`.
    """
    require_choice("target", target, ("shapley", "extended_shapley"))
    seed = whole_number(seed, "seed")
    if isinstance(estimator, str):
        with adapter(estimator, target) as named:
            return audit(named, target=target, seed=seed)
    if not callable(estimator):
        raise GameTheoryError(f"estimator must be a function or a name, not a {type(estimator).__name__}.")
    generator = np.random.default_rng(seed)
    results = [_tried(estimator, Trial(x, x.size, target != "shapley"), generator) for x in FAMILIES]
    worst: dict[str, tuple[Fault, Trial]] = {}
    for result in results:
        for fault in result.faults:
            if fault.kind not in worst or abs(fault.size or 0) > 2 * abs(worst[fault.kind][0].size or 0):
                worst[fault.kind] = fault, result.trial
    faults = tuple(_smallest(estimator, fault, trial, generator) for fault, trial in worst.values())
    unclear = any(x.report.outcome == "too noisy" and x.trial.n <= _SMALL for x in results)
    status = "failed" if faults else "inconclusive" if unclear else "passed"
    return Audit(status, faults, tuple(x.report for x in results), _axioms(results))


def _fault(trial: Trial, kind: str, description: str, size: float | None = None) -> Fault:
    return Fault(kind, trial.family.name, trial.n, tuple(trial.games), size, description)


def _tried(
    estimator: Estimator, trial: Trial, generator: np.random.Generator, orders: tuple[int, ...] = ORDERS
) -> _Result:
    blank = GameReport(trial.family.name, trial.n, "skipped")
    try:
        ladder = [run(estimator, trial, x, SEEDS, generator) for x in orders[-1:]]
        found = biases(estimator, trial, ladder[-1], generator)
        for x in reversed(orders[:-1]):
            try:
                ladder.insert(0, run(estimator, trial, x, SEEDS, generator))
            except Unable:  # it may well need a larger budget
                break
    except Unable as error:
        if trial.n > _SMALL:
            return _Result(trial, replace(blank, note=f"skipped, since {error}"))
        return _Result(trial, replace(blank, outcome="error"), [_fault(trial, "error", str(error))])
    except Malformed as error:
        return _Result(trial, replace(blank, outcome="bad output"), [_fault(trial, "bad output", str(error))])
    return _judged(trial, ladder, found, blank)


def _judged(trial: Trial, ladder: list[Runs], found: list[Bias], blank: GameReport) -> _Result:
    faults = [_bias_fault(trial, bias) for bias in found if bias.stays]
    first, last, slope = ladder[0], ladder[-1], rate(ladder) if len(ladder) > 1 else None
    stalled = (
        slope is not None
        and len(ladder) == len(ORDERS)
        and slope > _STALLED
        and last.rmse > 2 * MARGIN
        and not found
    )
    spends = last.spent > 2 * first.spent
    if stalled and spends:
        text = f"its error goes from {first.rmse:.1%} to {last.rmse:.1%} as the budget grows"
        faults.append(_fault(trial, "no convergence", text))
    mild = "fading bias" if found else "too noisy" if last.rmse > _NOISY or stalled else "ok"
    report = replace(
        blank,
        outcome=", ".join(fault.kind for fault in faults) or mild,
        budgets=tuple(x.budget for x in ladder),
        evaluations=tuple(x.spent for x in ladder),
        errors=tuple(x.rmse for x in ladder),
        bias=next((bias.size for bias in found if bias.player is not None), None),
        rate=slope,
        note="it does not spend more when the budget grows" * (stalled and not spends),
    )
    return _Result(trial, report, faults, np.concatenate([x.errors for x in ladder]), last.errors)


def _bias_fault(trial: Trial, bias: Bias) -> Fault:
    true = trial.truth.sum() if bias.player is None else trial.truth[bias.player]
    found, wanted = (
        x * (abs(x) > _ROUNDING * trial.unit) + 0.0 for x in (true + bias.size * trial.unit, true)
    )
    numbers = f"{found:.4g} on average, and should be {wanted:.4g}"
    if bias.player is None:
        share = bias.size * trial.unit / abs(true)
        return _fault(trial, "efficiency", f"the values sum to {numbers} ({share:+.1%})", share)
    who = "the algorithm" if bias.player == trial.n else f"player {bias.player}"
    kind = "null player" if abs(true) < _ROUNDING * trial.unit else "bias"
    return _fault(
        trial, kind, f"the value of {who} is {numbers} ({bias.size:+.1%} of the largest)", bias.size
    )


def _smallest(estimator: Estimator, fault: Fault, trial: Trial, generator: np.random.Generator) -> Fault:
    for n in (x for x in _SIZES if x < trial.n):
        orders = ORDERS if fault.kind == "no convergence" else ORDERS[-1:]
        for smaller in _tried(estimator, replace(trial, n=n), generator, orders).faults:
            if smaller.kind == fault.kind:
                also = f"; with {trial.n} players, {fault.size:+.1%}" if fault.size else ""
                return replace(smaller, description=smaller.description + also)
    return fault


def _axioms(results: list[_Result]) -> dict[str, str]:
    """The "null players" game has null players at its end, and its first two players are alike."""
    ran = [x for x in results if x.errors is not None]
    special = next((x for x in ran if x.trial.family.name == "null players"), None)
    broken = any(fault.kind == "efficiency" for x in results for fault in x.faults)
    exact = all(np.abs(x.errors.sum(axis=1)).max() < 1e-4 for x in ran if x.errors is not None)
    axioms = {
        "efficiency": "broken"
        if broken
        else "not tested"
        if not ran
        else "in every run"
        if exact
        else "on average"
    }
    if special is None or special.last is None:
        return axioms | dict.fromkeys(["null player", "symmetry"], "not tested")
    last = special.last
    for name, gaps in (("null player", last[:, special.trial.n - 1]), ("symmetry", last[:, 0] - last[:, 1])):
        clear = special.faults and abs(gaps.mean()) > MARGIN + 4 * gaps.std(ddof=1) / np.sqrt(len(gaps))
        axioms[name] = (
            "broken" if clear else "in every run" if np.abs(gaps).max() < _ROUNDING else "on average"
        )
    return axioms
