"""Warn of hypotheses, premises or axioms that nothing meets, since any statement follows from those."""

from contextlib import suppress
from typing import NamedTuple

from gametheory.claims.phrases import sizes_text
from gametheory.claims.premises import ABSURD, denials
from gametheory.claims.spot_checks.linear_values import LinearValues
from gametheory.claims.spot_checks.statements import examined, statement_of
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import Budget, Claim, Wording
from gametheory.prover import shares
from gametheory.prover.all_n.search import Guidance
from gametheory.prover.fixed_n.work import MOST_WORK, work
from gametheory.prover.strategy import Findings, for_all_n, for_one_n, is_slow_to_expand

_SIZES_FOR_AXIOMS = range(1, 4)


class Vacuity(NamedTuple):
    """Whether a conflict was found, and a warning if one was or if the test did not finish."""

    is_found: bool = False
    warnings: tuple[str, ...] = ()


def vacuity_of(wording: Wording, n: int | None, budget: Budget) -> Vacuity:
    """The first conflict in a proved claim, or else a warning for each test that did not finish."""
    results = [_of_axioms(wording, n, shares.VACUITY.of(budget))] if wording.axioms else []
    for subject, denial in denials(wording):
        if not any(x.is_found for x in results):
            results.append(_of_premise(subject, denial, n, shares.VACUITY.of(budget)))
    unfinished = Vacuity(False, tuple(text for x in results for text in x.warnings))
    return next((x for x in results if x.is_found), unfinished)


def _of_axioms(wording: Wording, n: int | None, budget: Budget) -> Vacuity:
    """Axioms that conflict at any one size are worth a warning."""
    absurd, unmet = Claim(wording._replace(statement=ABSURD, given=())), []
    for size in _SIZES_FOR_AXIOMS if n is None else [n]:
        try:
            if work(absurd, size) > MOST_WORK:
                return _unfinished("the axioms")
            if for_one_n(absurd, size, budget).proof:
                unmet.append(size)
        except (LimitError, ClaimError, RecursionError):
            if not unmet:
                return _unfinished(f"the axioms at n = {size}")
    if not unmet:
        return Vacuity()
    cause = f"No linear value meets the axioms at {sizes_text(unmet)}."
    return Vacuity(
        True, (f"this may be vacuous. {cause} Each axiom holds for all values of its own free names.",)
    )


def _of_premise(subject: str, denial: Wording, n: int | None, budget: Budget) -> Vacuity:
    """A counterexample to the denial meets the premise. The spot checks find most of those at once."""
    try:
        claim = Claim(denial, budget)
        quick = examined(statement_of(claim, LinearValues(claim)), None if n is None else [n], budget)
        if quick.counterexample:
            return Vacuity()
        findings = _searched(claim, n, budget)
    except (LimitError, ClaimError, RecursionError):
        return _unfinished(subject)
    if findings.example:
        return Vacuity()
    if findings.proof:
        scope = "for any n" if n is None else f"at n = {n}"
        return Vacuity(True, (f"this is vacuous. Nothing meets {subject}, {scope}.",))
    if set(quick.compared).isdisjoint(findings.checked):  # a condition such as n >= 7 rules those sizes out
        return _unfinished(subject)
    cause = f"Nothing meets {subject} at {sizes_text(findings.checked)}"
    return Vacuity(True, (f"this may be vacuous. {cause}, and beyond that the test ran out of time.",))


def _searched(denial: Claim, n: int | None, budget: Budget) -> Findings:
    """A conflict often shows sooner without the hypotheses on n alone, or those that are slow to expand."""

    def search(claim: Claim) -> Findings:
        return for_all_n(claim, Guidance(), budget) if n is None else for_one_n(claim, n, budget, Guidance())

    def is_in_the_way(hypothesis: str) -> bool:
        alone = Claim(denial.wording._replace(statement=ABSURD, given=[hypothesis]))
        return not alone.free if n is None else is_slow_to_expand(alone, n)

    fewer = [x for x in denial.wording.given if not is_in_the_way(x)]
    if len(fewer) < len(denial.wording.given):
        with suppress(ClaimError):  # one that is left out may be needed for the others to be defined
            if (findings := search(Claim(denial.wording._replace(given=fewer)))).proof:
                return findings
    return search(denial)


def _unfinished(subject: str) -> Vacuity:
    cause = f"ran out of time or of methods before it found anything that meets {subject}"
    return Vacuity(False, (f"the test for vacuity {cause}.",))
