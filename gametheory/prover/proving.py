"""`prove`, which searches for a verdict on a claim, and `check`, which replays a verdict's certificate."""

from dataclasses import replace
from typing import Any

from gametheory.kernel import (
    Budget,
    Claim,
    Established,
    OutOfTime,
    Source,
    replay,
)
from gametheory.misreadings import misreadings
from gametheory.prover import concluding
from gametheory.prover.inputs import (
    Definitions,
    Texts,
    read_budget,
    read_claim,
    read_size,
    require_expandable,
)
from gametheory.prover.shares import Share
from gametheory.prover.strategy import OUT_OF_TIME, Findings, for_all_n, for_one_n
from gametheory.prover.vacuity import conflict_warnings
from gametheory.prover.verdicts import Verdict

TIME_LIMIT = 30.0
_SEARCH_FOR_ALL_N = Share(0.9)  # the rest is for the kernel's check, and for the explanation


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

    Parameters
    ----------
    statement : str
        The claim, in the claim language. It must hold for all values of its free names.
    given : str or iterable of str, optional
        The hypotheses.
    define : mapping of str to str, optional
        Definitions, from heads such as `"top(v)"` to expressions.
    n : int, optional
        The number of players. Without it, the claim is about every n.
    hint : str, optional
        A combination of the hypotheses, for a proof for all n. If one is needed, the "unknown" verdict
        lists the facts that it may use.
    time_limit : float, default 30
        The seconds after which the verdict is "unknown".

    Returns
    -------
    Verdict
        "proved" or "refuted", with a certificate that the kernel has accepted, or else "unknown".

    Raises
    ------
    ClaimError
        If a text is malformed, or the claim is undefined at a point that it reaches.
    LimitError
        If the claim is too large, or too large to expand for `n` players.
    GameTheoryError
        If `n` is not a positive whole number, or `time_limit` is not a positive number.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.prove("shapley(v, i) >= 0", given=["monotone(v)"]).status
    'proved'
    >>> verdict = gt.prove("shapley(v, i) == banzhaf(v, i)")
    >>> verdict.status, verdict.n
    ('refuted', 3)
    """
    budget, claim = read_budget(time_limit), read_claim(statement, given, define)
    if hint is not None:
        Source(hint, "The hint").tree()
    if n is not None:
        n = read_size(n)
        require_expandable(claim, n)
    verdict = _verdict(claim, hint, n, budget)
    return replace(verdict, warnings=misreadings(statement, claim.given, claim.define) + verdict.warnings)


def _verdict(claim: Claim, hint: str | None, n: int | None, budget: Budget) -> Verdict:
    try:
        if n is None:
            findings = for_all_n(claim, hint, _SEARCH_FOR_ALL_N.of(budget))
        else:
            findings = for_one_n(claim, n, budget)
        if findings.example:
            return concluding.refuted(claim, findings, findings.example, n, budget)
        if findings.evidence is not None:
            return concluding.proved(claim, findings, n, budget)
    except OutOfTime:
        findings = Findings(obstacle=OUT_OF_TIME)
    except RecursionError:
        findings = Findings(obstacle="the search nested too deeply")
    return concluding.unknown(claim, findings, n)


def check(certificate: Any, /, *, time_limit: float = 60.0) -> Established:
    """Replay a certificate in the kernel, and return what it establishes.

    Parameters
    ----------
    certificate : dict
        A verdict's `certificate`, or the same data read from JSON. It need not be trusted.
    time_limit : float, default 60
        The seconds that the replay may take.

    Returns
    -------
    Established
        The claim, its status and its n, with warnings if it may not say what it seems to.

    Raises
    ------
    CertificateError
        If the certificate does not establish what it states, within the limits on time and memory.
    GameTheoryError
        If `time_limit` is not a positive number.

    Examples
    --------
    >>> import gametheory as gt
    >>> verdict = gt.prove("sum(shapley(v, i) for i in N) == v(N) - v({})")
    >>> print(gt.check(verdict.certificate))
    proved for all n: sum(shapley(v, i) for i in N) == v(N) - v({})
    """
    budget = read_budget(time_limit)
    found = replay(certificate, budget)
    warnings = misreadings(found.statement, found.given, found.define)
    if found.status == "proved":
        warnings += conflict_warnings(found.given, found.define, found.n, budget)
    return replace(found, warnings=warnings)
