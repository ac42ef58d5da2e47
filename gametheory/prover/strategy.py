"""Choose which searches to run on a claim, in what order and for how long, and collect what they find."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from gametheory.claims.certificates import certificate_of
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import TABLE, Budget, Claim, Goal, OutOfTime, Setting, Stuck, established_by, one_line
from gametheory.prover.all_n.guided import TACTICS, NeedsHint, proof_of
from gametheory.prover.all_n.lemmas import by_axioms, by_lemmas
from gametheory.prover.all_n.problems import Problem
from gametheory.prover.all_n.search import Guidance, Lemma
from gametheory.prover.examples import Example, description
from gametheory.prover.fixed_n.search import decide
from gametheory.prover.fixed_n.work import MOST_WORK, work
from gametheory.prover.linear_values.bases import by_basis, suits_a_basis
from gametheory.prover.linear_values.known import guess
from gametheory.prover.linear_values.one_size import decide_for_values
from gametheory.prover.refute import large_n
from gametheory.prover.shares import Share

OUT_OF_TIME = "the time limit passed"

_LAST_SMALL_SIZE = 3
_LAST_SIZE = 100
_GROWTH = 2  # one more player takes at least this many times as long

# The stages of the search for all n, in order.
_SMALL_SIZES = Share(0.2, most_seconds=2)
_PROOF = Share(0.6)
_UNIQUENESS = Share(0.6)
_CLOSED_FORMS = Share(0.4)
_LARGER_SIZES = Share(0.5, most_seconds=6)
_NEAR_CONSTANTS = Share(0.5, most_seconds=8)
_PROOF_BELOW_EXAMPLE = Share(0.5, most_seconds=10)
_SIZES_BELOW_EXAMPLE = Share(0.6, most_seconds=6)


@dataclass
class Findings:
    """A proof, a counterexample, or neither, with what was learnt on the way."""

    evidence: Any = None
    """A proof, as its certificate holds it."""
    lemmas: Sequence[Lemma] = ()
    """Those that a proof tree may use."""
    problem: Problem | None = None
    """The root of a proof tree, if the kernel could state it."""
    example: Example | None = None
    """A counterexample."""
    checked: list[int] = field(default_factory=list)
    """The sizes at which the claim is proved."""
    obstacle: str = ""
    """Why there is no proof."""
    open_goal: Goal | None = None
    """The goal that a hint from the user might close."""


def for_one_n(claim: Claim, n: int, budget: Budget, guidance: Guidance | None = None) -> Findings:
    """Decide the claim for n players, or say what stood in the way.

    With guidance, a claim that cannot be expanded, as for one about all naturals, gets a proof tree instead.
    """
    try:
        found = _decided(claim, n, budget)
    except OutOfTime:
        return Findings(obstacle=OUT_OF_TIME)
    except Stuck as error:
        findings = Findings()
        if guidance is not None:
            _prove(claim, n, guidance, findings, _PROOF.of(budget))
        return findings if findings.evidence else Findings(obstacle=str(error))
    return Findings(example=found) if isinstance(found, Example) else Findings(evidence=found)


def for_all_n(claim: Claim, guidance: Guidance, budget: Budget) -> Findings:
    """Small sizes first, since most false claims fail there; then a proof; then larger counterexamples."""
    findings = Findings()
    _climb(claim, findings, _LAST_SMALL_SIZE, _SMALL_SIZES.of(budget), is_first_stage=True)
    if findings.example is None:
        _prove(claim, None, guidance, findings, _PROOF.of(budget))
    if findings.example is None and findings.evidence is None:
        _refute(claim, findings, budget)
    elif findings.example and len(findings.checked) < findings.example.n - 1:
        _prove_below(claim, findings, findings.example.n, _SMALL_SIZES.of(budget))
    return findings


def _decided(claim: Claim, n: int, budget: Budget) -> dict[str, Any] | Example:
    if claim.axioms or any(x.sort == TABLE for x in claim.free):
        return decide_for_values(claim, n, budget)
    found = decide(claim, n, Setting(), budget)
    return found if isinstance(found, Example) else {"instances": [], "cases": found}


def _climb(claim: Claim, findings: Findings, last: int, budget: Budget, is_first_stage: bool = False) -> None:
    """Decide one size after another, up to a counterexample or a size that would not end in time."""
    for n in range(1, last + 1):
        if n in findings.checked:
            continue
        if work(claim, n) > MOST_WORK:
            return
        start = time.monotonic()
        try:
            found = _decided(claim, n, budget)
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


def _prove(claim: Claim, n: int | None, guidance: Guidance, findings: Findings, budget: Budget) -> None:
    """Look for a proof tree, for n players or if that is None for all n."""
    try:
        problem = findings.problem = Problem(claim, n, [x.claim for x in guidance.lemmas], budget)
        needs_formula = claim.axioms and not all(map(suits_a_basis, problem.goals))
        if needs_formula and (lemma := _uniqueness(claim, _UNIQUENESS.of(budget))):
            guidance = guidance._replace(lemmas=[*guidance.lemmas, lemma])
            problem = findings.problem = Problem(claim, n, [x.claim for x in guidance.lemmas], budget)
        tactics = list(TACTICS)
        if claim.axioms:
            tactics.insert(tactics.index(by_axioms if needs_formula else by_lemmas), by_basis)
        findings.evidence = problem.evidence(proof_of(problem, guidance, tactics, budget))
        findings.lemmas = guidance.lemmas
    except OutOfTime:
        findings.obstacle = OUT_OF_TIME
    except (Stuck, LimitError) as error:
        findings.obstacle = str(error)
        findings.open_goal = error.goal if isinstance(error, NeedsHint) else None
        if cause := _false_step(claim, guidance, n, budget):
            findings.obstacle, findings.open_goal = cause, None


def _false_step(claim: Claim, guidance: Guidance, n: int | None, budget: Budget) -> str:
    """A clause on the first of the user's steps that fails at a small size, if one does."""
    for text in guidance.have if n is None else ():
        step, findings = Claim(claim.wording._replace(statement=text)), Findings()
        with suppress(ClaimError):
            _climb(step, findings, _LAST_SMALL_SIZE, _SMALL_SIZES.of(budget))
        if example := findings.example:
            point = ", ".join([f"n = {example.n}", *description(example, step.free)])
            return f"the step {one_line(text)} is false at {point}"
    return ""


def _uniqueness(claim: Claim, budget: Budget) -> Lemma | None:
    """The lemma that the claim's axioms allow one value only, with a formula for it."""
    with suppress(Stuck, LimitError, ClaimError):
        if known := guess(claim, budget):
            unique = Claim(claim.wording._replace(statement=known.statement(), given=()))
            problem = Problem(unique, None, [], budget)
            evidence = problem.evidence(proof_of(problem, Guidance(), [by_basis], budget))
            return Lemma(unique, certificate_of(unique, "proved", None, evidence))
    return None


def _refute(claim: Claim, findings: Findings, budget: Budget) -> None:
    """Look for a counterexample beyond the small sizes, and then for the least n that has one."""
    large, has_a_value = None, bool(claim.axioms) or any(x.sort == TABLE for x in claim.free)
    if findings.problem and not has_a_value:
        large = large_n.from_closed_forms(findings.problem, _CLOSED_FORMS.of(budget))
    if large is None:
        _climb(claim, findings, _LAST_SIZE, _LARGER_SIZES.of(budget))
        if findings.example or has_a_value:
            return
        first_open = max(findings.checked, default=0) + 1
        with suppress(LimitError, Stuck):
            large = large_n.near_constants(claim, first_open, _NEAR_CONSTANTS.of(budget))
    if large is None:
        return
    _prove_below(claim, findings, large.n, _PROOF_BELOW_EXAMPLE.of(budget))
    _climb(claim, findings, large.n - 1, _SIZES_BELOW_EXAMPLE.of(budget))
    if findings.example is None:
        findings.example = large


def _prove_below(claim: Claim, findings: Findings, n: int, budget: Budget) -> None:
    """Look for one proof that covers every size below n."""
    with suppress(LimitError, Stuck):
        smaller = Claim(claim.wording._replace(given=[f"n < {n}", *claim.wording.given]))
        problem = Problem(smaller, None, [], budget)
        evidence = problem.evidence(proof_of(problem, Guidance(), TACTICS, budget))
        established_by(certificate_of(smaller, "proved", None, evidence), budget)
        findings.checked = list(range(1, n))
