"""`prove` and `check`."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import (
    CERTIFICATE_FORMAT,
    GAME,
    Budget,
    Claim,
    Established,
    OutOfTime,
    Source,
    established_by,
    replay,
)
from gametheory.misreadings import misreadings
from gametheory.prover.examples import Example, simplified
from gametheory.prover.inputs import (
    Definitions,
    Texts,
    read_budget,
    read_claim,
    read_size,
    require_expandable,
)
from gametheory.prover.refute.as_games import public_values
from gametheory.prover.report import explanation
from gametheory.prover.report.explanation import Line, sizes_text
from gametheory.prover.strategy import Findings, for_all_n, for_one_n
from gametheory.prover.vacuity import conflict_warnings
from gametheory.prover.verdicts import Verdict

TIME_LIMIT = 30.0
_MOST_FACTS = 8


def prove(
    statement: str,
    /,
    *,
    given: Texts = (),
    define: Definitions = None,
    n: int | None = None,
    hint: str | None = None,
    time_limit: float = TIME_LIMIT,
) -> Verdict:
    """Prove or refute a claim, for `n` players or by default for all n.

    `given` lists hypotheses, and `define` maps heads such as `"top(v)"` to expressions. `hint` combines
    the hypotheses for a proof for all n. After `time_limit` seconds the verdict is "unknown".

    >>> prove("shapley(v, i) >= 0", given=["monotone(v)"]).status
    'proved'
    >>> verdict = prove("shapley(v, i) == banzhaf(v, i)")
    >>> verdict.status, verdict.n
    ('refuted', 3)
    """
    budget, claim = read_budget(time_limit), read_claim(statement, given, define)
    if hint is not None:
        Source(hint, "The hint").tree()
    if n is not None:
        require_expandable(claim, n := read_size(n))
    verdict = _verdict(claim, hint, n, budget)
    return replace(verdict, warnings=misreadings(statement, claim.given, claim.define) + verdict.warnings)


def _verdict(claim: Claim, hint: str | None, n: int | None, budget: Budget) -> Verdict:
    try:
        findings = for_all_n(claim, hint, budget.portion(0.9)) if n is None else for_one_n(claim, n, budget)
        if findings.example:
            return _refuted(claim, findings, findings.example, n, budget)
        if findings.evidence is not None:
            return _proved(claim, findings, n, budget)
    except OutOfTime:
        findings = Findings(obstacle="the time limit passed")
    except RecursionError:
        findings = Findings(obstacle="the search nested too deeply")
    return _unknown(claim, findings, n)


def check(certificate: Any, /, *, time_limit: float = 60.0) -> Established:
    """Replay a certificate in the kernel, and return what it establishes, or raise `CertificateError`.

    >>> print(check(prove("sum(shapley(v, i) for i in N) == v(N) - v({})").certificate))
    proved for all n: sum(shapley(v, i) for i in N) == v(N) - v({})
    """
    budget = read_budget(time_limit)
    found = replay(certificate, budget)
    warnings = misreadings(found.statement, found.given, found.define)
    if found.status == "proved":
        warnings += conflict_warnings(found.given, found.define, found.n, budget)
    return replace(found, warnings=warnings)


def _certificate(claim: Claim, status: str, n: int | None, evidence: Any) -> dict[str, Any]:
    texts = {"statement": claim.statement, "given": list(claim.given), "define": dict(claim.define)}
    return {"format": CERTIFICATE_FORMAT, **texts, "n": n, "status": status, "evidence": evidence}


def _proved(claim: Claim, findings: Findings, n: int | None, budget: Budget) -> Verdict:
    certificate = _certificate(claim, "proved", n, findings.evidence)
    if findings.obligations is None:  # `decide` has had the kernel check these trees
        lines = list(explanation.fixed_n_lines(findings.evidence))
    else:
        established_by(certificate, budget)
        lines = list(explanation.all_n_lines(findings.obligations, findings.evidence))
    conflicts = conflict_warnings(claim.given, claim.define, n, budget)
    return Verdict(
        "proved",
        n,
        vacuous=bool(conflicts),
        warnings=conflicts,
        _certificate=certificate,
        _claim=explanation.claim_lines(claim),
        _argument=tuple(lines),
    )


def _refuted(claim: Claim, findings: Findings, example: Example, n: int | None, budget: Budget) -> Verdict:
    if len(example.numbers) > 1 or set(example.numbers.values()) - {1, -1} or example.n < 8:
        example = simplified(example, claim, budget.portion(0.2, most=2))
    example, notes = _without_empty_values(claim, example, n, budget.portion(0.4, most=3))
    certificate = _certificate(claim, "refuted", example.n, example.as_data(claim.free))
    established_by(certificate, budget)
    lines = list(explanation.counterexample_lines(example, claim, budget.portion(0.8)))
    checked = [m for m in findings.checked if m < example.n]
    undecided = [m for m in range(1, example.n if n is None else 1) if m not in checked]
    lines += [Line(f"It holds for {sizes_text(checked)}.")] if checked else []
    lines += [Line(f"These smaller sizes stayed undecided: {sizes_text(undecided)}.")] if undecided else []
    return Verdict(
        "refuted",
        example.n,
        counterexample=public_values(example, claim.free),
        checked=tuple(checked),
        undecided=tuple(undecided),
        _certificate=certificate,
        _claim=explanation.claim_lines(claim),
        _argument=(*lines, *notes),
    )


def _without_empty_values(
    claim: Claim, example: Example, n: int | None, budget: Budget
) -> tuple[Example, list[Line]]:
    """Many texts assume v({}) == 0. Find a counterexample that they allow, or say that there is none."""
    games = [x.data for x in claim.free if x.sort == GAME]
    if all(not example.empty_value(game) for game in games):
        return example, []
    zeros = [f"{game}({{}}) == 0" for game in games]
    with suppress(LimitError, ClaimError):
        narrower = Claim(claim.statement, [*zeros, *claim.given], claim.define)
        here = (
            for_one_n(narrower, example.n, budget)
            if example.basis == "set" and example.n < 12
            else Findings()
        )
        if here.example:
            return simplified(here.example, narrower, budget), []
        everywhere = for_all_n(narrower, None, budget) if n is None else Findings()
        if everywhere.obligations and everywhere.evidence is not None:
            everywhere.obligations.with_budget(budget).check(everywhere.evidence)
            return example, [Line("It holds for all n once the empty values are zero:", " and ".join(zeros))]
        if everywhere.example:
            return example, [Line(f"With empty values of zero, it fails too, at n = {everywhere.example.n}.")]
        if here.evidence is not None:
            return example, [
                Line(f"It holds for n = {example.n} once the empty values are zero:", " and ".join(zeros))
            ]
    return example, []


def _unknown(claim: Claim, findings: Findings, n: int | None) -> Verdict:
    cause = findings.obstacle[:1].lower() + findings.obstacle[1:].removesuffix(".")
    lines = [Line(f"It is proved for {sizes_text(findings.checked)}, which is no proof for all n.")] * bool(
        findings.checked
    )
    lines.append(Line(f"What stopped the proof: {cause}" + "." * ("\n" not in cause)))
    lines += _facts_for_hints(findings) if "hint" in cause else []
    return Verdict(
        "unknown",
        n,
        checked=tuple(findings.checked),
        _claim=explanation.claim_lines(claim),
        _argument=tuple(lines),
    )


def _facts_for_hints(findings: Findings) -> Iterator[Line]:
    goals = findings.obligations.goals if findings.obligations else []
    lines = (
        explanation.fact_line(k, fact, goal)
        for goal in goals
        for k, fact in enumerate(goal.facts[:_MOST_FACTS], 1)
    )
    return iter(list(dict.fromkeys(lines))[:_MOST_FACTS])
