"""Which searches to run on a claim, in what order and for how long.

For all n: the small sizes first, since most false claims fail there; then a proof; then larger
counterexamples. If a share of the work cut the proof short, the last two are repeated with more.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gametheory.claims.certificates import Accepted, accepted, certificate_of
from gametheory.errors import CertificateError, ClaimError, FaultError, LimitError
from gametheory.kernel.all_n.logic import Sequent
from gametheory.kernel.budget import Budget, OutOfTime, OutOfWork, Stuck
from gametheory.kernel.fixed_n import Setting, Undefined
from gametheory.kernel.language import GAME, TABLE, Claim, one_line, signature, variables
from gametheory.prover import shares
from gametheory.prover.fixed_n.examples import Example, description, simplified
from gametheory.prover.fixed_n.linear_values.known import guess
from gametheory.prover.fixed_n.linear_values.one_size import decide_for_values
from gametheory.prover.fixed_n.search import decide, without_trees
from gametheory.prover.fixed_n.work import MOST_WORK, work
from gametheory.prover.refutation import large_n
from gametheory.prover.tactics.bases import is_about_the_value
from gametheory.prover.tactics.order import ON_BASES, SEARCH
from gametheory.prover.tactics.problems import Open, Problem
from gametheory.prover.tactics.proofs import Lemma
from gametheory.prover.tactics.search import Guidance, MalformedStep
from gametheory.prover.tactics.steps import with_steps

OUT_OF_TIME = "the time limit passed"

_SMALL_SIZES = range(1, 4)
_LAST_SIZE = 100
_MANY_PLAYERS, _MUCH_WORK = 6, 2000  # below either, expanding is quicker than the search for a proof tree
_GROWTH = 2  # one more player takes at least this many times the work


class SearchResult(NamedTuple):
    """A proof, a counterexample, or neither, with what was learnt on the way."""

    proof: Accepted | None = None
    example: Example | None = None
    checked: tuple[int, ...] = ()
    """The sizes at which the claim is proved."""
    problem: Problem | None = None
    """The root of a proof tree, if the kernel could state it."""
    obstacle: str = ""
    """Why there is no proof."""
    opening: Sequent | None = None
    """The part of the proof that stayed open."""
    was_cut_short: bool = False
    """Whether more work might give a proof."""
    step: str = ""
    """The user's step that stayed open, if one did."""


def for_all_n(claim: Claim, guidance: Guidance, budget: Budget) -> SearchResult:
    """Prove the claim for all n, or refute it at the least n, or say what stood in the way."""
    result = _climb(
        claim, _SMALL_SIZES, (shares.BEFORE_STEPS if guidance.have else shares.SMALL_SIZES).of(budget)
    )
    rounds = shares.SEARCH.rounds()
    try:
        while not result.example:
            share = next(rounds)
            result = _by_tactics(claim, None, guidance, share, budget)._replace(checked=result.checked)
            if result.proof:
                return result
            result = _refuted(claim, result, shares.REFUTATION.of(share.of(budget)))
            budget.tick()  # a stage that the time limit ended must not decide the verdict
            if not result.was_cut_short or share.of(budget).left() < share.most_work:
                break
        return _with_sizes_below(claim, result, budget)
    except OutOfTime:
        if result.step and not result.example:
            return result
        return SearchResult(checked=result.checked, obstacle=OUT_OF_TIME)


def for_one_n(claim: Claim, n: int, budget: Budget, guidance: Guidance | None = None) -> SearchResult:
    """Decide the claim for n players, or say what stood in the way.

    With guidance, a claim that cannot be expanded, as for one about all naturals, gets a proof tree instead.
    One with many hypotheses to expand tries a proof tree first, since that does not grow with n.
    """
    is_worth_a_try = guidance is not None and is_slow_to_expand(claim, n)
    if is_worth_a_try and (general := _as_for_all_n(claim, n, shares.TREE_FOR_ONE_SIZE.of(budget))):
        return general
    try:
        return _expanded(claim, n, budget)
    except Stuck as error:
        result = SearchResult()
        if guidance is not None:
            result = _by_tactics(claim, n, guidance, shares.SEARCH, budget)
        return result if result.proof or result.step else SearchResult(obstacle=str(error))


def is_slow_to_expand(claim: Claim, n: int) -> bool:
    """Whether a claim with hypotheses, and no axioms, takes long to expand for n players."""
    has_hypotheses_only = bool(claim.wording.given) and not claim.axioms
    return has_hypotheses_only and n >= _MANY_PLAYERS and work(claim, n) >= _MUCH_WORK


# Expansion


def _expanded(claim: Claim, n: int, budget: Budget) -> SearchResult:
    """A proof by expansion, or a counterexample. Raises `Stuck` if there is neither."""
    proof = partial(certificate_of, claim, "proved", n)
    if _has_a_value(claim):
        found = decide_for_values(claim, n, budget)
    else:
        # An identity needs no search. If the claim is undefined or out of reach, the search will say where.
        with suppress(CertificateError, Undefined, Stuck):
            return SearchResult(accepted(proof({"instances": [], "cases": without_trees(claim)}), budget))
        found = decide(claim, n, Setting(), budget)
        if not isinstance(found, Example):
            found = {"instances": [], "cases": found}
    return (
        SearchResult(example=found)
        if isinstance(found, Example)
        else SearchResult(accepted(proof(found), budget))
    )


def _has_a_value(claim: Claim) -> bool:
    return bool(claim.axioms) or any(x.sort == TABLE for x in claim.free)


def _climb(claim: Claim, sizes: Iterable[int], budget: Budget, checked: tuple[int, ...] = ()) -> SearchResult:
    """Decide one size after another, up to a counterexample or a size that would take too much work."""
    for n in sizes:
        if n in checked:
            continue
        if work(claim, n) > MOST_WORK:
            break
        before = budget.left()
        try:
            if example := _expanded(claim, n, budget).example:
                return SearchResult(example=example, checked=checked)
            checked = (*checked, n)
        except Stuck:
            pass
        except LimitError as error:
            if n == 1 and not isinstance(error, OutOfWork | OutOfTime):
                raise  # a claim that is too large for one player is the user's to change
            break
        if _GROWTH * (before - budget.left()) > budget.left():
            break
    return SearchResult(checked=checked)


# Proof trees


def _by_tactics(
    claim: Claim, n: int | None, guidance: Guidance, share: shares.Share, budget: Budget
) -> SearchResult:
    """Look for a proof tree within the share, for n players or if that is None for all n, and check it."""
    problem = None
    try:
        problem = Problem(claim, n, guidance, share.of(budget))
        if lemma := _uniqueness(problem, guidance, shares.UNIQUENESS.of(share.of(budget))):
            problem = Problem(claim, n, guidance._replace(lemmas=[*guidance.lemmas, lemma]), share.of(budget))
        certificate = problem.certificate(SEARCH, budget, with_steps(share))
    except Open as error:
        return _left_open(claim, n, error, budget)._replace(problem=problem)
    except (Stuck, LimitError) as error:
        return SearchResult(problem=problem, obstacle=str(error), was_cut_short=isinstance(error, OutOfWork))
    return SearchResult(_checked(certificate, budget), problem=problem)


def _left_open(claim: Claim, n: int | None, error: Open, budget: Budget) -> SearchResult:
    """What stood in the way. An open step may be false, and a hint may be meant for a later one."""
    cause = str(error)
    if error.step:
        if point := _counterexample_to(error.step, claim, n, shares.FALSE_STEP.of(budget)):
            return SearchResult(
                obstacle=f"the step {one_line(error.step)} is false at {point}", step=error.step
            )
        cause = f"the step {one_line(error.step)} stayed open: {cause}"
        if error.unsuitable_hint:
            cause += f"\nA hint does not suit this step. {error.unsuitable_hint}"
    elif error.unsuitable_hint:
        raise error.unsuitable_hint
    return SearchResult(
        obstacle=cause, opening=error.sequent, was_cut_short=error.was_cut_short, step=error.step
    )


def _checked(certificate: dict[str, Any], budget: Budget) -> Accepted:
    try:
        return accepted(certificate, budget)
    except FaultError:
        raise
    except (CertificateError, ClaimError, Stuck) as error:
        raise MalformedStep("the certificate", error) from error


def _as_for_all_n(claim: Claim, n: int, budget: Budget) -> SearchResult | None:
    """A proof for all n, if the kernel takes it as one for n players.

    The search tests its guesses on a few players, so it does better when it is not told that there are n.
    """
    try:
        certificate = Problem(claim, None, Guidance(), budget).certificate(SEARCH, budget)
        proof = accepted(certificate | {"n": n}, budget)
        return SearchResult(proof)
    except FaultError:
        raise
    except (LimitError, Stuck, CertificateError):
        return None


def _counterexample_to(text: str, claim: Claim, n: int | None, budget: Budget) -> str:
    """A point at which a step fails under the claim's hypotheses, or "" if none is found."""
    with suppress(ClaimError, LimitError):
        step = Claim(claim.wording._replace(statement=text))
        if example := _climb(step, range(1, _LAST_SIZE + 1) if n is None else [n], budget).example:
            example = simplified(example, step, budget)
            return ", ".join([f"n = {example.n}", *description(example, step.free)])
    return ""


def _uniqueness(problem: Problem, guidance: Guidance, budget: Budget) -> Lemma | None:
    """If a basis will not do for some goal: the lemma that the axioms allow one value, with its formula."""
    claim = problem.claim
    if not claim.axioms or all(
        is_about_the_value(x) and not x.facts and variables(x.slack, sorts=(GAME,)) for x in problem.goals()
    ):
        return None
    with suppress(Stuck, LimitError, ClaimError):
        if known := guess(claim, budget):
            unique = Claim(claim.wording._replace(statement=known.statement(), given=()))
            if any(signature(x.claim.whole) == signature(unique.whole) for x in guidance.lemmas):
                return None
            return Lemma(unique, Problem(unique, None, Guidance(), budget).certificate(ON_BASES, budget))
    return None


# Counterexamples


def _refuted(claim: Claim, result: SearchResult, budget: Budget) -> SearchResult:
    """The result, with a counterexample beyond the small sizes if one is found."""
    example, checked = None, result.checked
    if result.problem and not _has_a_value(claim):
        example = large_n.from_closed_forms(result.problem, shares.CLOSED_FORMS.of(budget))
    if example is None:
        climbed = _climb(claim, range(1, _LAST_SIZE + 1), shares.LARGER_SIZES.of(budget), checked)
        example, checked = climbed.example, climbed.checked
    if example is None and not _has_a_value(claim):
        with suppress(LimitError, Stuck):
            example = large_n.near_constants(
                claim, max(checked, default=0) + 1, shares.NEAR_CONSTANTS.of(budget)
            )
    return result._replace(example=example, checked=checked)


def _with_sizes_below(claim: Claim, result: SearchResult, budget: Budget) -> SearchResult:
    """Decide the sizes below a counterexample: all by one proof, or else one by one."""
    example = result.example
    if example is None or set(result.checked) >= set(range(1, example.n)):
        return result
    smaller, share = range(1, example.n), shares.PROOF_BELOW_EXAMPLE.of(budget)
    with suppress(LimitError, Stuck):
        below = Claim(claim.wording._replace(given=[f"n < {example.n}", *claim.wording.given]))
        _checked(Problem(below, None, Guidance(), share).certificate(SEARCH, share), share)
        return result._replace(checked=tuple(smaller))
    climbed = _climb(claim, smaller, shares.SIZES_BELOW_EXAMPLE.of(budget), result.checked)
    return result._replace(example=climbed.example or example, checked=climbed.checked)
