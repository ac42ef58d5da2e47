"""Choose which searches to run on a claim, in what order and for how long, and collect what they find."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gametheory.errors import LimitError
from gametheory.kernel import Budget, Claim, Obligations, OutOfTime, Stuck
from gametheory.prover.all_n.search import NeedsHint, evidence_for
from gametheory.prover.examples import Example
from gametheory.prover.fixed_n.search import MOST_WORK, decide, work
from gametheory.prover.refute import large_n
from gametheory.prover.shares import Share

OUT_OF_TIME = "the time limit passed"

_LAST_SMALL_SIZE = 3
_LAST_SIZE = 100
_GROWTH = 2  # one more player takes at least this many times as long

# The stages of the search for all n, in order.
_SMALL_SIZES = Share(0.2, most_seconds=2)
_PROOF = Share(0.6)
_CLOSED_FORMS = Share(0.4)
_LARGER_SIZES = Share(0.5, most_seconds=6)
_NEAR_CONSTANTS = Share(0.5, most_seconds=8)
_PROOF_BELOW_EXAMPLE = Share(0.5, most_seconds=10)
_SIZES_BELOW_EXAMPLE = Share(0.6, most_seconds=6)


@dataclass
class Findings:
    """A proof, a counterexample, or neither, with what was learnt on the way."""

    evidence: Any = None
    """A proof, as its certificate holds it. An empty list is a proof too."""
    obligations: Obligations | None = None
    """The claim's goals for all n, if the kernel could state them."""
    example: Example | None = None
    """A counterexample."""
    checked: list[int] = field(default_factory=list)
    """The sizes at which the claim is proved."""
    obstacle: str = ""
    """Why there is no proof."""
    needs_hint: bool = False
    """Whether a hint from the user might remove the obstacle."""


def for_one_n(claim: Claim, n: int, budget: Budget) -> Findings:
    """Decide the claim for n players, or say what stood in the way."""
    try:
        found = decide(claim, n, budget)
    except OutOfTime:
        return Findings(obstacle=OUT_OF_TIME)
    except Stuck as error:
        return Findings(obstacle=str(error))
    return Findings(example=found) if isinstance(found, Example) else Findings(evidence=found)


def for_all_n(claim: Claim, hint: str | None, budget: Budget) -> Findings:
    """Small sizes first, since most false claims fail there; then a proof; then larger counterexamples."""
    findings = Findings()
    _climb(claim, findings, _LAST_SMALL_SIZE, _SMALL_SIZES.of(budget), is_first_stage=True)
    if findings.example is None:
        _prove(claim, hint, findings, _PROOF.of(budget))
    if findings.example is None and findings.evidence is None:
        _refute(claim, findings, budget)
    return findings


def _climb(claim: Claim, findings: Findings, last: int, budget: Budget, is_first_stage: bool = False) -> None:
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
            if is_first_stage and n == 1 and not isinstance(error, OutOfTime):
                raise  # a claim that is too large for one player is the user's to change
            return
        if isinstance(found, Example):
            findings.example = found
            return
        if found is not None:
            findings.checked.append(n)
        if _GROWTH * (time.monotonic() - start) > budget.left():
            return


def _prove(claim: Claim, hint: str | None, findings: Findings, budget: Budget) -> None:
    try:
        findings.obligations = Obligations(claim, budget)
        findings.evidence = evidence_for(findings.obligations, hint)
    except OutOfTime:
        findings.obstacle = OUT_OF_TIME
    except (Stuck, LimitError) as error:
        findings.obstacle = str(error)
        findings.needs_hint = isinstance(error, NeedsHint)


def _refute(claim: Claim, findings: Findings, budget: Budget) -> None:
    """Look for a counterexample beyond the small sizes, and then for the least n that has one."""
    large = None
    if findings.obligations:
        large = large_n.from_closed_forms(claim, findings.obligations.with_budget(_CLOSED_FORMS.of(budget)))
    if large is None:
        _climb(claim, findings, _LAST_SIZE, _LARGER_SIZES.of(budget))
        if findings.example:
            return
        first_open = max(findings.checked, default=0) + 1
        with suppress(LimitError, Stuck):
            large = large_n.near_constants(claim, first_open, _NEAR_CONSTANTS.of(budget))
    if large is None:
        return
    if _holds_below(claim, large.n, _PROOF_BELOW_EXAMPLE.of(budget)):
        findings.checked = list(range(1, large.n))
    else:
        _climb(claim, findings, large.n - 1, _SIZES_BELOW_EXAMPLE.of(budget))
    if findings.example is None:
        findings.example = large


def _holds_below(claim: Claim, n: int, budget: Budget) -> bool:
    """Whether one proof covers every size below n."""
    with suppress(LimitError, Stuck):
        obligations = Obligations(Claim(claim.statement, [f"n < {n}", *claim.given], claim.define), budget)
        obligations.check(evidence_for(obligations, None))
        return True
    return False
