"""`audit`: try each family of games, then find the smallest game that shows each kind of fault."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gametheory.auditing.adapters import estimator_of
from gametheory.auditing.axioms import judge_axioms
from gametheory.auditing.biases import ORDERS
from gametheory.auditing.findings import SMALL, Findings, examine, why_no_truth
from gametheory.auditing.reports import Audit, Fault
from gametheory.auditing.targets import Estimator, read_target
from gametheory.auditing.trials import FAMILIES, Trial
from gametheory.errors import GameTheoryError
from gametheory.interruptions import keeping
from gametheory.numeric.validation import whole_number

_SIZES = (*range(2, 15), 20, 30)  # at which a smaller game with the same fault is looked for


def audit(
    estimator: Estimator | str, /, *, target: str | Callable[..., Any] = "shapley", seed: int = 0
) -> Audit:
    """Run an estimator on games with known answers, over seeds and budgets, and report its faults.

    Parameters
    ----------
    estimator : callable or str
        ``estimator(v, budget, seed)`` returns a number for each player, or a mapping with the target's keys.
        For Extended Shapley,
        ``estimator(v_a, v_b, budget, seed)`` returns n + 1, with the algorithm's last. The games are black
        boxes on the players 0..n-1. It may also be any of shapiq's approximator classes, or a `partial` of
        one. A string names a library's estimator: ``"gametheory"``,
        ``"gametheory-fourier"``, ``"shap-kernel"``, ``"shap-permutation"``, ``"shap-sampling"``,
        ``"shap-exact"``, ``"shapiq-kernel"``, ``"shapiq-permutation"``, ``"shapiq-svarm"``,
        ``"shapiq-leverage"``, ``"shapiq-odd"``, ``"shapiq-msr"``, ``"pydvl-tmc"``, or one of shapiq's
        classes, as in ``"shapiq-PolySHAP"``.
    target : {"shapley", "extended_shapley", "banzhaf"} or callable, default "shapley"
        What the estimator estimates. ``target(v)`` gives the exact result, by player or by coalition. A game
        on which it fails is skipped, and an axiom that it does not meet is not tested.
    seed : int, default 0
        The seed from which the runs' seeds are drawn.

    Returns
    -------
    Audit
        The status, the faults, and the errors on each game. An exception from the estimator is recorded
        there, and not raised.

    Raises
    ------
    GameTheoryError
        If an argument is invalid, the function has the wrong signature, or the named library is not
        installed or does not estimate the target.

    Examples
    --------
    An estimator that shares the total equally is efficient, but biased.

    >>> import gametheory as gt
    >>> def equal_shares(v, budget, seed):
    ...     return [(v(v.players) - v([])) / v.n] * v.n
    >>> report = gt.audit(equal_shares)
    >>> report.status, report.axioms["efficiency"], report.axioms["null player"]
    ('failed', 'in every run', 'broken')
    """
    aim, generator = read_target(target), np.random.default_rng(whole_number(seed, "seed"))
    trials = [Trial(family, family.size, aim) for family in FAMILIES]
    first = next((x for x in trials if not why_no_truth(x)), None)
    if first is None:
        raise GameTheoryError(f"The target has no values on any game of the audit. {why_no_truth(trials[0])}")
    results: list[Findings] = []

    def so_far() -> Audit | None:
        return _report(results, [x for x, _ in _worst_faults(results)]) if results else None

    with estimator_of(estimator, aim, first.truth) as function, keeping(so_far):
        for trial in trials:
            results.append(examine(function, trial, generator))
        faults = [_smallest(function, fault, trial, generator) for fault, trial in _worst_faults(results)]
    return _report(results, faults)


def _report(results: list[Findings], faults: list[Fault]) -> Audit:
    has_gaps = any(x.report.outcome in ("too noisy", "skipped") and x.trial.n <= SMALL for x in results)
    if faults:
        status = "failed"
    elif has_gaps or len(results) < len(FAMILIES):
        status = "inconclusive"
    else:
        status = "passed"
    return Audit(status, tuple(faults), tuple(x.report for x in results), judge_axioms(results))


def _worst_faults(results: list[Findings]) -> list[tuple[Fault, Trial]]:
    """One fault of each kind. A later one replaces an earlier one only if it is over twice as large."""
    worst: dict[str, tuple[Fault, Trial]] = {}
    for result in results:
        for fault in result.faults:
            if fault.kind in worst:
                earlier, _ = worst[fault.kind]
                if abs(fault.size or 0) <= 2 * abs(earlier.size or 0):
                    continue
            worst[fault.kind] = fault, result.trial
    return list(worst.values())


def _smallest(estimator: Estimator, fault: Fault, trial: Trial, generator: np.random.Generator) -> Fault:
    """The same kind of fault, on the fewest players with which its family shows it."""
    orders = ORDERS if fault.kind == "no convergence" else ORDERS[-1:]
    for n in _SIZES:
        if n >= trial.n:
            break
        for smaller in examine(estimator, replace(trial, n=n), generator, orders).faults:
            if smaller.kind == fault.kind:
                also = f"; with {trial.n} players, {fault.size:+.1%}" if fault.size else ""
                return replace(smaller, description=smaller.description + also)
    return fault
