"""Turn what a search found into a verdict: have its certificate checked, and word the argument."""

import math
from contextlib import suppress

from gametheory.claims.certificates import Accepted, accepted, certificate_of
from gametheory.claims.misreadings import provisos
from gametheory.claims.phrases import sizes_text
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel.budget import Budget
from gametheory.kernel.language import GAME, Claim
from gametheory.prover import shares
from gametheory.prover.entry_points.vacuity import vacuity_of
from gametheory.prover.fixed_n.examples import Example, simplified
from gametheory.prover.fixed_n.linear_values.tables import formula_lines
from gametheory.prover.reports import explanation
from gametheory.prover.reports.counterexamples import public_values
from gametheory.prover.reports.document import Guide
from gametheory.prover.reports.explanation import Line
from gametheory.prover.reports.notation import notation_of
from gametheory.prover.reports.open_goals import open_lines
from gametheory.prover.strategy import SearchResult, for_all_n, for_one_n
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.verdicts import Verdict

_MANY_PLAYERS = 8  # from here on, a counterexample that is one basis game is left as it is
_MOST_PLAYERS_TO_RETRY = 11


def proved(claim: Claim, guidance: Guidance, proof: Accepted, budget: Budget) -> Verdict:
    """The verdict for a proof that has been checked. No limit that passes now takes it away."""
    certificate, established = proof
    vacuity = vacuity_of(claim.wording, established.n, budget)
    return Verdict(
        "proved",
        established.n,
        vacuous=vacuity.is_found,
        warnings=vacuity.warnings,
        spot_checks=established.spot_checks,
        _certificate=certificate,
        _claim=explanation.claim_lines(claim),
        _notation=notation_of(claim.wording),
        _guide=Guide(tuple(guidance.have), len(guidance.lemmas), dict(guidance.fact_names)),
        provisos=established.provisos,
    )


def refuted(claim: Claim, result: SearchResult, example: Example, n: int | None, budget: Budget) -> Verdict:
    """The verdict for a counterexample, which is first made simple. `n` is the size that was asked for."""
    if _is_worth_simplifying(example):
        example = simplified(example, claim, shares.SIMPLIFYING.of(budget))
    example, notes = _with_zero_empty_values(claim, example, n, shares.ZERO_EMPTY_VALUES.of(budget))
    certificate = certificate_of(
        claim, "refuted", example.n, {"values": example.as_data(claim.free), "axioms": example.axioms}
    )
    accepted(certificate, budget)

    values = public_values(example, claim, Budget(math.inf))
    lines = []
    if example.tables:
        lines = [Line("The linear value is:"), *map(Line, formula_lines(values["value"]))]
    lines += explanation.counterexample_lines(example, claim, shares.EXPLAINING.of(budget))
    checked = [size for size in result.checked if size < example.n]
    if checked:
        lines.append(Line(f"It holds for {sizes_text(checked)}."))
    undecided = []
    if n is None:
        undecided = [size for size in range(1, example.n) if size not in checked]
    if undecided:
        lines.append(Line(f"These smaller sizes stayed undecided: {sizes_text(undecided)}."))
    return Verdict(
        "refuted",
        example.n,
        counterexample=values,
        checked=tuple(checked),
        undecided=tuple(undecided),
        _certificate=certificate,
        _claim=explanation.claim_lines(claim),
        _notation=notation_of(claim.wording),
        _argument=(*lines, *notes),
        provisos=provisos(claim.wording),
    )


def unknown(claim: Claim, result: SearchResult, n: int | None) -> Verdict:
    """The verdict when neither a proof nor a counterexample was found. It says what stood in the way."""
    lines = []
    if result.checked:
        lines.append(Line(f"It is proved for {sizes_text(result.checked)}, which is no proof for all n."))
    lines.append(explanation.obstacle_line(result.obstacle))
    if result.opening:
        lines += open_lines(claim, result.opening)
    return Verdict(
        "unknown",
        n,
        checked=tuple(result.checked),
        _claim=explanation.claim_lines(claim),
        _notation=notation_of(claim.wording),
        _argument=tuple(lines),
        provisos=provisos(claim.wording),
    )


def _is_worth_simplifying(example: Example) -> bool:
    numbers = example.numbers.values()
    is_one_unit = len(numbers) <= 1 and all(abs(x) == 1 for x in numbers)
    return example.n < _MANY_PLAYERS or not is_one_unit


def _with_zero_empty_values(
    claim: Claim, example: Example, n: int | None, budget: Budget
) -> tuple[Example, list[Line]]:
    """Many texts assume v({}) == 0. Find a counterexample that they allow, or add a note on that case."""
    games = [x.data for x in claim.free if x.sort == GAME]
    if not any(example.empty_value(game) for game in games):
        return example, []
    zeros = [f"{game}({{}}) == 0" for game in games]
    all_zero = " and ".join(zeros)
    with suppress(LimitError, ClaimError):
        narrower = Claim(claim.wording._replace(given=[*zeros, *claim.wording.given]))
        here = SearchResult()
        if example.basis == "set" and example.n <= _MOST_PLAYERS_TO_RETRY:
            here = for_one_n(narrower, example.n, budget)
        if here.example:
            return simplified(here.example, narrower, budget), []
        everywhere = for_all_n(narrower, Guidance(), budget) if n is None else SearchResult()
        if everywhere.proof:
            return example, [Line("It holds for all n once the empty values are zero:", all_zero)]
        if everywhere.example:
            return example, [Line(f"With empty values of zero, it fails too, at n = {everywhere.example.n}.")]
        if here.proof:
            return example, [Line(f"It holds for n = {example.n} once the empty values are zero:", all_zero)]
    return example, []
