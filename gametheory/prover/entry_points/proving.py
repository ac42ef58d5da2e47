"""`prove`, which searches for a verdict on a claim, and `check`, which replays a verdict's certificate."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gametheory.claims.certificates import replayed, wording_in
from gametheory.claims.misreadings import require_plain_names
from gametheory.errors import FaultError
from gametheory.kernel import Established
from gametheory.kernel.budget import Budget, OutOfTime, OutOfWork
from gametheory.kernel.language import Claim, Source
from gametheory.prover.entry_points import concluding
from gametheory.prover.entry_points.guidance import Proved, fact_names, read_lemmas, require_steps
from gametheory.prover.entry_points.inputs import (
    Axioms,
    Definitions,
    Hypotheses,
    Texts,
    read_claim,
    read_size,
    read_texts,
    read_wording,
    require_expandable,
)
from gametheory.prover.entry_points.vacuity import vacuity_of
from gametheory.prover.shares import read_budget
from gametheory.prover.strategy import OUT_OF_TIME, SearchResult, for_all_n, for_one_n
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.verdicts import Verdict

TIME_LIMIT = 30.0


def prove(
    statement: str,
    /,
    *,
    given: Hypotheses = (),
    define: Definitions = None,
    let: Definitions = None,
    axioms: Axioms = None,
    n: int | None = None,
    using: Proved | Iterable[Proved] = (),
    have: Texts = (),
    cases: Texts = (),
    hint: Texts | None = None,
    time_limit: float = TIME_LIMIT,
) -> Verdict:
    """Prove or refute a claim, for `n` players or by default for all n.

    Parameters
    ----------
    statement : str
        The claim, in the claim language. It must hold for all values of its free names.
    given : str, iterable of str or mapping of str to str, optional
        The hypotheses. A mapping gives each a name that a hint can call.
    define : mapping of str to str, optional
        Definitions, from heads such as `"top(v)"` to expressions.
    let : mapping of str to str, optional
        Sorts for names: "game", "player", "coalition", "real", "payoff", "natural", "sequence" or "order".
    axioms : mapping of str to str or iterable of str, optional
        Axioms by name, as for `characterize`. The claim is then about every linear value that meets them.
    n : int, optional
        The number of players. Without it, the claim is about every n.
    using : Verdict or iterable of Verdict, optional
        Lemmas: proved verdicts, or their certificates. Their hypotheses are proved at each use.
    have : str or iterable of str, optional
        Steps, as a textbook would give them. Each is proved in turn, and then assumed. One with a name that
        the claim lacks is about all values of that name, and for a natural those up to n.
    cases : str or iterable of str, optional
        Statements on which to take cases, after the steps.
    hint : str or iterable of str, optional
        Combinations of the hypotheses, each of which is tried on each part of the claim. If one is needed,
        the "unknown" verdict lists the facts that it may use.
    time_limit : float, default 30
        The seconds after which the verdict is "unknown". Within them, the search does not depend on the
        clock. A proof that the kernel has accepted by then stands, and gets its spot checks.

    Returns
    -------
    Verdict
        "proved" or "refuted", with a certificate that the kernel has accepted, or else "unknown".

    Raises
    ------
    ClaimError
        If a text is malformed, or the claim is undefined at a point that it reaches. Or if a name makes it
        read as another claim, as `x_i` does under `for i`.
    LimitError
        If the claim is too large, or too large to expand for `n` players.
    GameTheoryError
        If `n` is not a positive whole number, or `time_limit` is not a positive number. Or if a lemma is not
        proved, or is proved only for another n or from other axioms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.prove("shapley(v, i) >= 0", given=["monotone(v)"]).status
    'proved'
    >>> verdict = gt.prove("shapley(v, i) == banzhaf(v, i)")
    >>> verdict.status, verdict.n
    ('refuted', 3)
    >>> gt.prove("value(v, i) == shapley(v, i)", axioms=gt.axioms.SHAPLEY).status
    'proved'
    """
    budget = read_budget(time_limit)
    hints = [] if hint is None else read_texts(hint, "hint")
    have, cases = read_texts(have, "have"), read_texts(cases, "cases")
    claim = read_claim(read_wording(statement, given, define, let, axioms, also=[*hints, *have, *cases]))
    for text in hints:
        Source(text, "The hint").tree()
    require_steps(have, cases, claim)
    if n is not None:
        n = read_size(n)
        require_expandable(claim, n)
    guidance = Guidance(hints, have, cases, read_lemmas(using, claim, n, budget), fact_names(given, claim))
    return verdict_on(claim, guidance, n, budget)


def verdict_on(claim: Claim, guidance: Guidance, n: int | None, budget: Budget) -> Verdict:
    """What `prove` returns, once its arguments are read."""
    require_plain_names(claim.wording)
    try:
        result = for_all_n(claim, guidance, budget) if n is None else for_one_n(claim, n, budget, guidance)
        if result.example:
            return concluding.refuted(claim, result, result.example, n, budget)
        if result.proof:
            return concluding.proved(claim, guidance, result.proof, budget)
    except FaultError as error:
        unknown = concluding.unknown(claim, SearchResult(obstacle="a spot check rejected the proof"), n)
        return replace(unknown, warnings=(str(error),))
    except OutOfTime:
        result = SearchResult(obstacle=OUT_OF_TIME)
    except OutOfWork as error:
        result = SearchResult(obstacle=str(error))
    except RecursionError:
        result = SearchResult(obstacle="the search nested too deeply")
    return concluding.unknown(claim, result, n)


def check(certificate: Any, /, *, time_limit: float = 60.0) -> Established:
    """Replay a certificate in the kernel, spot-check it, and return what it establishes.

    Parameters
    ----------
    certificate : dict
        A verdict's `certificate`, or the same data read from JSON. It need not be trusted.
    time_limit : float, default 60
        The seconds that the kernel may take. The spot checks have a limit of their own.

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
      Spot checks agree on ...
    """
    budget = read_budget(time_limit)
    found = replayed(certificate, budget).established
    if found.status != "proved":
        return found
    return replace(found, warnings=found.warnings + vacuity_of(wording_in(found), found.n, budget).warnings)
