"""Tactics that take cases, and that show that something exists."""

from contextlib import suppress
from itertools import islice, product

from gametheory.claims.outline import Node, new_label
from gametheory.errors import ClaimError
from gametheory.kernel import (
    Sequent,
    Stuck,
    alternatives,
    clause_of,
    is_combinatorial,
    piecewise_parts,
    surfaced,
)
from gametheory.prover.all_n.arguments import Arguments
from gametheory.prover.all_n.search import Search
from gametheory.prover.all_n.steps import at_hand, plain_fit
from gametheory.prover.shares import Share

_MOST_WITNESSES = 30

_CASES = Share(0.6)
_EXISTENCE = Share(0.7)


def by_cases(search: Search, sequent: Sequent) -> Node | None:
    """Take cases on the first `if`, `abs`, `min` or `max` of unknowns, or else on an assumed `or`."""
    rule = _case_rule(sequent)
    return search.within(_CASES).using(at_hand, by_cases, plain_fit).by_rule(sequent, rule) if rule else None


def _case_rule(sequent: Sequent) -> Node | None:
    for label, term in (("", sequent.aim), *sequent.assumed):
        for place, part in enumerate(piecewise_parts(term)):
            if not is_combinatorial(part.args[0] if part.op == "if" else part):
                return {"rule": "branch", "of": label, "place": place, "label": new_label(sequent, "case")}
    for label, term in sequent.assumed:
        if sum(not is_combinatorial(x) for x in alternatives(term)) > 1:
            return {"rule": "split", "of": label}
    return None


def by_existence(search: Search, sequent: Sequent) -> Node | None:
    """Suppose that nothing is as an `any` says. Then a witness, or else a sum of those facts, is absurd."""
    aim = surfaced(sequent.aim)
    if aim.op != "any":
        return None
    search = search.within(_EXISTENCE).using(at_hand, plain_fit)
    rule = {"rule": "contradiction", "against": "", "label": new_label(sequent, "supposition")}
    (absurd,) = search.applied(sequent, rule)
    proof = search.using(plain_fit).proof(absurd) or _by_witness(search, absurd, rule["label"])
    return rule | {"then": [proof]} if proof else None


def _by_witness(search: Search, absurd: Sequent, supposition: str) -> Node | None:
    parameters, _ = clause_of(search.obligations, absurd, supposition)
    arguments = Arguments(search, absurd)
    for chosen in islice(product(*map(arguments.for_parameter, parameters)), _MOST_WITNESSES):
        at = f"instance({', '.join(chosen)})"
        rule = {"rule": "use", "of": supposition, "at": at, "keep": [], "label": new_label(absurd, "witness")}
        with suppress(ClaimError, Stuck):
            if proof := search.by_rule(absurd, rule):
                return proof
    return None
