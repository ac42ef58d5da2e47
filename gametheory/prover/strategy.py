"""The order of attack on a claim for all n, and what each attempt found."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gametheory.errors import LimitError
from gametheory.kernel import Budget, Claim, Obligations, OutOfTime, Stuck
from gametheory.prover.all_n.search import evidence_for
from gametheory.prover.examples import Example
from gametheory.prover.fixed_n.search import MOST_WORK, decide, work
from gametheory.prover.refute import large_n

_FIRST_SIZES = 3
_LAST_SIZE = 100


@dataclass
class Findings:
    """A proof, a counterexample, or neither, with what was learnt on the way."""

    evidence: Any = None
    obligations: Obligations | None = None
    example: Example | None = None
    checked: list[int] = field(default_factory=list)
    obstacle: str = ""


def for_one_n(claim: Claim, n: int, budget: Budget) -> Findings:
    try:
        found = decide(claim, n, budget)
    except OutOfTime:
        return Findings(obstacle="the time limit passed")
    except Stuck as error:
        return Findings(obstacle=str(error))
    return Findings(example=found) if isinstance(found, Example) else Findings(evidence=found)


def for_all_n(claim: Claim, hint: str | None, budget: Budget) -> Findings:
    """Small sizes first, since most false claims fail there; then a proof; then larger counterexamples."""
    findings = Findings()
    _climb(claim, findings, _FIRST_SIZES, budget.portion(0.2, most=2), first=True)
    if findings.example is None:
        _prove(claim, hint, findings, budget.portion(0.6))
    if findings.example is None and findings.evidence is None:
        _refute(claim, findings, budget)
    return findings


def _climb(claim: Claim, findings: Findings, last: int, budget: Budget, first: bool = False) -> None:
    """Decide one size after another, up to a counterexample or a size that would not end in time."""
    for n in range(1, last + 1):
        if n in findings.checked:
            continue
        if work(claim, n) > MOST_WORK:
            return
        start = time.monotonic()
        try:
            found = decide(claim, n, budget)
        except Stuck:
            found = None
        except LimitError as error:
            if first and n == 1 and not isinstance(error, OutOfTime):
                raise
            return
        if isinstance(found, Example):
            findings.example = found
            return
        findings.checked += [n] * (found is not None)
        if 2 * (time.monotonic() - start) > budget.left():
            return


def _prove(claim: Claim, hint: str | None, findings: Findings, budget: Budget) -> None:
    try:
        findings.obligations = Obligations(claim, budget)
        findings.evidence = evidence_for(findings.obligations, hint)
    except OutOfTime:
        findings.obstacle = "the time limit passed"
    except (Stuck, LimitError) as error:
        findings.obstacle = str(error)


def _refute(claim: Claim, findings: Findings, budget: Budget) -> None:
    large = None
    if findings.obligations:
        large = large_n.from_closed_forms(claim, findings.obligations.with_budget(budget.portion(0.4)))
    if large is None:
        _climb(claim, findings, _LAST_SIZE, budget.portion(0.5, most=6))
        if findings.example:
            return
        with suppress(LimitError, Stuck):
            large = large_n.near_constants(
                claim, max(findings.checked, default=0) + 1, budget.portion(0.5, most=8)
            )
    if large is not None:
        if _holds_below(claim, large.n, budget.portion(0.5, most=10)):
            findings.checked = list(range(1, large.n))
        else:
            _climb(claim, findings, large.n - 1, budget.portion(0.6, most=6))
        findings.example = findings.example or large


def _holds_below(claim: Claim, n: int, budget: Budget) -> bool:
    with suppress(LimitError, Stuck):
        obligations = Obligations(Claim(claim.statement, [f"n < {n}", *claim.given], claim.define), budget)
        obligations.check(evidence_for(obligations, None))
        return True
    return False
