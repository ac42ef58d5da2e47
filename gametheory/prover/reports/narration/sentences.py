"""The sentences of a proof that are no calculation: what is taken, assumed and concluded, and by what."""

from collections.abc import Mapping, Sequence

from gametheory.claims.proof_trees import Node, is_under
from gametheory.kernel.all_n.logic import INVERSE, ORDERED, STATEMENT, Sequent
from gametheory.kernel.language import COALITION, INTEGER, Claim, Term, logic, one_line
from gametheory.prover.reports.document import Math
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.passages import Phrase, Remark, listed, remark
from gametheory.prover.reports.narration.simplifying import FALSE, TRUE, simplified
from gametheory.prover.terms.building import size
from gametheory.prover.terms.printing import text_of

Citation = Sequence[Phrase]  # the reasons that stand for one assumption; none if it goes without saying
Citations = Mapping[str, Citation]  # by the assumptions' labels

ASSUME = "Assume that "

_LONGEST_QUOTED = 32  # characters of an assumption that is cited by its own text
_LONGEST_SUPPOSED = 60


def hypotheses_of(claim: Claim, names: Mapping[str, str]) -> Citations:
    """An axiom is cited by its name. So is a hypothesis that has one in `names`, or else by its text."""
    cited: dict[str, Citation] = {INVERSE: [], ORDERED: [], STATEMENT: [("the supposition",)]}
    labels = [x for x in claim.hypotheses if x.startswith("given ")]
    for k, (label, text) in enumerate(zip(labels, claim.wording.given, strict=True), 1):
        if label in names:
            cited[label] = [(names[label],)]
        elif len(one_line(text)) <= _LONGEST_QUOTED:
            cited[label] = [(Math(text),)]
        else:
            cited[label] = [("the hypothesis" if len(labels) == 1 else f"hypothesis {k}",)]
    for label in claim.axioms:
        cited[label] = [(label.removeprefix("axiom ").rpartition(" (")[0],)]
    return cited


def quoted(assumption: Term, otherwise: str) -> Citation:
    """An assumption by its own text, if that is short."""
    if assumption == TRUE:
        return []
    return [(assumption,) if len(text_of(assumption)) <= _LONGEST_QUOTED else (otherwise,)]


def shown(term: Term, context: Context) -> Term:
    """A term of the kernel's, with the user's names for its parts, and as short as the context allows."""
    return simplified(context.folder.with_calls(term), context)


def aim_of(context: Context) -> Term:
    """What is to be shown."""
    sequent = context.sequent
    if is_known(sequent.aim):  # else the kernel would decide it
        return context.folder.folded(sequent.aim)
    return shown(sequent.aim, context.at(sequent._replace(assumed=())))


def gained(context: Context, after: Sequent, label: str) -> Term:
    """What a rule assumes under a label, but for what held already."""
    terms = [term for name, term in after.assumed if is_under(name, label)]
    known = tuple(x for x in context.sequent.assumed if not is_under(x[0], label))
    return shown(logic("and", *terms), context.at(Sequent(after.names, known, after.aim)))


def conclusion(context: Context, reasons: Citation, how: str = "") -> Remark:
    """That the aim follows."""
    aim, by = aim_of(context), listed(reasons)
    if aim == FALSE:
        return remark("That contradicts ", *by, how, ".") if by else remark("That is impossible.")
    return remark("So ", aim, how, *((" (", *by, ")") if by else ()), ".")


def turn(context: Context, node: Node, rest: Sequent, source: Citation) -> tuple[Phrase, Citation]:
    """For a rule that leaves one sequent: what to say, and how to cite what it assumes."""
    rule = node["rule"]
    if rule == "induction":
        on = rest.name(node["on"], COALITION, INTEGER)
        return ("We use induction on ", size(on) if on.sort == COALITION else on, "."), [("induction",)]
    new = gained(context, rest, node.get("label") or node["of"])
    if rule == "all":
        return ("Take any ", *_chosen(node["names"], new), "."), quoted(new, "the choice")
    if rule == "pick":
        opening = ("By ", *listed(source), ", take ") if source else ("Take ",)
        names = listed([(Math(x),) for x in node["names"]])
        return (*opening, *_chosen(node["names"], new), "."), [("the choice of ", *names)]
    if new == TRUE:
        return (), []
    if rule != "contradiction":
        return (ASSUME, new, "."), quoted(new, "the assumption")
    if len(text_of(new)) > _LONGEST_SUPPOSED:
        return ("Suppose not.",), [("the supposition",)]
    return ("Suppose that ", new, "."), quoted(new, "the supposition")


def _chosen(names: Sequence[str], condition: Term) -> Phrase:
    """Such as "j in R", or "S and T with S <= T"."""
    if len(names) == 1 and condition.op == "empty" and text_of(condition).startswith(f"{names[0]} "):
        return (condition,)
    written = listed([(Math(x),) for x in names])
    return written if condition == TRUE else (*written, " with ", condition)
