"""Certificates: plain JSON data from which the kernel confirms a verdict."""

from dataclasses import dataclass
from typing import Any

from gametheory.errors import CertificateError, ClaimError, LimitError
from gametheory.kernel.all_n.obligations import Obligations
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.evidence import fields, require, typed
from gametheory.kernel.fixed_n.case_trees import check_fixed_n
from gametheory.kernel.fixed_n.counterexamples import check_counterexample
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.source import one_line

CERTIFICATE_FORMAT = 1
MOST_PLAYERS = 2000


@dataclass(frozen=True)
class Established:
    """What a certificate establishes."""

    status: str
    """`"proved"` or `"refuted"`."""
    n: int | None
    """The number of players, or None for all n."""
    statement: str
    given: tuple[str, ...]
    define: dict[str, str]
    warnings: tuple[str, ...] = ()
    """As in a `Verdict`. `check` adds them; they are no part of what the kernel establishes."""

    def __str__(self) -> str:
        scope = "all n" if self.n is None else f"n = {self.n}"
        lines = [f"{self.status} for {scope}: {one_line(self.statement)}"]
        lines += [f"  given {one_line(text)}" for text in self.given]
        lines += [f"  where {one_line(head)} = {one_line(body)}" for head, body in self.define.items()]
        lines += [f"  Warning: {text}" for text in self.warnings]
        return "\n".join(lines)


def replay(certificate: Any, budget: Budget) -> Established:
    """What the certificate establishes, or a CertificateError."""
    try:
        return established_by(certificate, budget)
    except (ClaimError, LimitError, Stuck, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise CertificateError(f"The certificate is rejected: {cause}") from error


def established_by(certificate: Any, budget: Budget) -> Established:
    """Like `replay`, but a limit or a fault in the claim raises its own error."""
    version = typed(typed(certificate, dict, "the certificate").get("format"), int, "format")
    require(version == CERTIFICATE_FORMAT, f"this release reads format {CERTIFICATE_FORMAT} only")
    keys = ("format", "statement", "given", "define", "n", "status", "evidence")
    _, statement, given, define, n, status, evidence = fields(certificate, "the certificate", *keys)
    for text in (statement, *typed(given, list, "given"), *typed(define, dict, "define"), *define.values()):
        typed(text, str, "each part of the claim")
    require(n is None or 1 <= typed(n, int, "n") <= MOST_PLAYERS, f"n must lie between 1 and {MOST_PLAYERS}")
    require(typed(status, str, "status") in ("proved", "refuted"), "status must be proved or refuted")
    claim = Claim(statement, given, define)
    if status == "refuted":
        check_counterexample(claim, typed(n, int, "a counterexample's n"), evidence, budget)
    elif n is None:
        Obligations(claim, budget).check(evidence)
    else:
        check_fixed_n(claim, n, evidence, budget)
    return Established(status, n, statement, tuple(given), dict(define))
