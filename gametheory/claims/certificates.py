"""Write a certificate, and replay one of any released format."""

from collections.abc import Sequence
from typing import Any

from gametheory.claims.upgrade import upgraded
from gametheory.kernel import CERTIFICATE_FORMAT, Budget, Claim, Established, Wording, replay


def certificate_of(
    claim: Claim, status: str, n: int | None, evidence: Any, lemmas: Sequence[dict[str, Any]] = ()
) -> dict[str, Any]:
    """Plain JSON data, which the kernel has yet to check."""
    statement, given, define, let, axioms = claim.wording
    return {
        "format": CERTIFICATE_FORMAT,
        "statement": statement,
        "given": list(given),
        "define": dict(define),
        "let": dict(let),
        "axioms": dict(axioms),
        "n": n,
        "status": status,
        "lemmas": list(lemmas),
        "evidence": evidence,
    }


def replayed(certificate: Any, budget: Budget) -> Established:
    """What a certificate establishes, or a `CertificateError`."""
    return replay(upgraded(certificate, budget), budget)


def wording_in(found: Established) -> Wording:
    """The texts of what a certificate establishes."""
    return Wording(found.statement, found.given, found.define, found.let, found.axioms)
