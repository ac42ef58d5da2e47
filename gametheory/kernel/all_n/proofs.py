"""A proof for every n is a tree of rules. Its root is the claim, which must be defined everywhere."""

from collections.abc import Sequence
from typing import Any

from gametheory.kernel.all_n.obligations import Obligations, Schema
from gametheory.kernel.all_n.rules import subgoals
from gametheory.kernel.all_n.sequents import Sequent, labelled
from gametheory.kernel.budget import Budget
from gametheory.kernel.evidence import chosen, fields, require, texts, typed
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.inlining import inlined
from gametheory.kernel.language.sorts import TABLE
from gametheory.kernel.language.terms import EVERYONE, arithmetic, logic, negated, number, variables

STATEMENT = "statement"


def check_proof(claim: Claim, n: int | None, lemmas: Sequence[Claim], evidence: Any, budget: Budget) -> None:
    """Reject the evidence unless it proves the claim for n players, or if n is None for all n."""
    assume, show, proof = fields(evidence, "a proof for all n", "assume", "show", "proof")
    obligations = obligations_of(claim, lemmas, budget)
    pending = [(root(obligations, claim, n, texts(assume, "assume"), show), proof)]
    while pending:
        sequent, node = pending.pop()
        left = subgoals(obligations, sequent, node)
        require(len(typed(node["then"], list, "then")) == len(left), "the goals are not all covered")
        pending += zip(left, node["then"], strict=True)


def obligations_of(claim: Claim, lemmas: Sequence[Claim], budget: Budget) -> Obligations:
    """What a proof of the claim may use. A lemma holds for all values of its names, and so does an axiom."""
    schemas: dict[str, Schema] = {}
    for label, known in [*claim.axioms.items(), *((f"lemma {k}", x) for k, x in enumerate(lemmas, 1))]:
        parameters = [x for x in known.free if x.sort != TABLE]
        if known.hypotheses or known in lemmas:
            schemas[label] = parameters, inlined(known.whole, {}, budget)
        else:
            parts = labelled(label, inlined(known.conclusion, {}, budget))
            schemas |= {name: (parameters, part) for name, part in parts}
    return Obligations(claim.reader, schemas, budget)


def root(obligations: Obligations, claim: Claim, n: int | None, assume: Sequence[str], show: Any) -> Sequent:
    """The claim says that a hypothesis fails or the statement holds. Show one of those, if others do not.

    So `assume` lists the labels of hypotheses, and `show` is `STATEMENT`, in all but a proof by
    contraposition.
    """
    parts = {label: negated(term) for label, term in claim.hypotheses.items()} | {STATEMENT: claim.conclusion}
    size = [] if n is None else [logic("==", arithmetic("len", EVERYONE), number(n))]
    defined = dict(
        zip(parts, obligations.defined(logic("or", *parts.values()), tuple(size)).args, strict=True)
    )
    names = variables(*(chosen(label, parts, "a hypothesis") for label in (*assume, show)))
    sequent = Sequent(tuple(names), (), defined[show]).assuming("the number of players", logic("and", *size))
    for label in assume:
        sequent = sequent.assuming(label, negated(defined[label]))
    return sequent
