"""What stayed open in a proof that was not found, and the facts that a hint may call there."""

import math
from collections.abc import Iterator

from gametheory.kernel.all_n.logic import Fact, Goal, Sequent, goal_of
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language import BINDERS, Claim, Term, is_combinatorial, logic, subterms
from gametheory.prover.reports.explanation import Line
from gametheory.prover.terms.folding import Folder
from gametheory.prover.terms.printing import UNION, range_of, text_of, with_names

_LONGEST_FACT = 150
_LONGEST_AIM = 600
_MOST_FACTS = 20  # the latest


def _fact_line(fact: Fact, goal: Goal, folder: Folder) -> Line:
    """How a hint calls one of the goal's facts, and what the fact says."""
    names = with_names(list(fact.parameters), logic("and", fact.slack, *goal.names), {})
    call = f"{fact.name}({', '.join(names[x] for x in fact.parameters)})"
    claim = f"{text_of(folder.folded(fact.slack), names, UNION)} {fact.relation} 0"
    if len(claim) > _LONGEST_FACT:
        return Line(f"{call} is the gap in a hypothesis, which is {fact.relation} 0.")
    limits = [text_of(x, names) for x in range_of(fact)]
    return Line(f"{call}, for {' and '.join(limits)}:" if limits else f"{call}:", claim)


def open_lines(claim: Claim, sequent: Sequent) -> Iterator[Line]:
    """What stayed open, the assumptions that were of no use there, and the facts that a hint may call."""
    budget = Budget(math.inf)  # this is a little work, and comes after the time may have passed
    folder = Folder(claim, budget)

    def line(prose: str, term: Term) -> Line:
        text = text_of(folder.folded(term))
        return Line(prose, text) if len(text) <= _LONGEST_AIM else Line(f"{prose} {text[:_LONGEST_AIM]} ...")

    yield line("What stayed open:", sequent.aim)
    try:
        goal = goal_of(sequent, budget)
    except Stuck:  # the aim is no comparison
        goal = goal_of(sequent.aiming(logic("or")), budget)
    with_facts = {fact.source[0] for fact in goal.facts}
    for label, term in sequent.assumed:
        is_a_condition = is_combinatorial(term) and not any(x.op in BINDERS for x in subterms(term))
        if label not in with_facts and not is_a_condition:
            yield line("This assumption gives no fact for a hint, and may need cases or a step:", term)
    yield from (_fact_line(fact, goal, folder) for fact in goal.facts[-_MOST_FACTS:])
