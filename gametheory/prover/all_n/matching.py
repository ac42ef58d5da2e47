"""Read a hint off the goal itself: keep its sums and weights, and put facts for the parts that equal them.

Under `monotone(v)`, each v(S | {i}) - v(S) in the Shapley value is an instance of the fact.
"""

from dataclasses import replace
from itertools import islice, product

from gametheory.kernel import (
    COALITION,
    GAME,
    NUMBER,
    PLAYER,
    Goal,
    Obligations,
    Term,
    arithmetic,
    condition_of,
    inlined,
    is_combinatorial,
    negated,
    subterms,
    variables,
)
from gametheory.prover.all_n.rewrites import TEST_SIZE, expansions, instance

_MOST_ARGUMENTS = 64


def matched(obligations: Obligations, goal: Goal, term: Term) -> Term | None:
    """The term with every game's value inside a fact, or None. `goal.conditions` hold where it stands."""
    if not variables(term, sorts=(GAME,)):
        return term
    if term.op in ("+", "-") and (call := _fact_call(obligations, goal, term)):
        return call
    if term.op == "at":
        return _fact_call(obligations, goal, term)
    if term.op == "sum":
        *clauses, body = term.args
        return _with_matched_parts(
            obligations, goal, term, clauses, [(body, list(map(condition_of, clauses)))]
        )
    if term.op == "if":
        test, chosen, other = term.args
        return _with_matched_parts(
            obligations, goal, term, [test], [(chosen, [test]), (other, [negated(test)])]
        )
    if term.op in ("+", "-", "*", "/"):
        return _with_matched_parts(obligations, goal, term, [], [(part, []) for part in term.args])
    return None


def _with_matched_parts(
    obligations: Obligations, goal: Goal, term: Term, tests: list[Term], parts: list[tuple[Term, list[Term]]]
) -> Term | None:
    """The term with its `tests` kept, and each of its `parts` matched under what is known where it stands."""
    if not all(is_combinatorial(condition_of(test)) for test in tests):
        return None
    matches = []
    for part, known in parts:
        found = matched(obligations, replace(goal, conditions=(*goal.conditions, *known)), part)
        if found is None:
            return None
        matches.append(found)
    return term.rebuilt(*tests, *matches)


def _fact_call(obligations: Obligations, goal: Goal, term: Term) -> Term | None:
    """A fact at some of the term's own players and coalitions, if it equals the term on three players."""
    if any(x.op == "sum" for x in subterms(term)):
        return None
    own = [x for x in dict.fromkeys(subterms(term)) if x.sort in (PLAYER, COALITION)]
    for k, fact in enumerate(goal.facts):
        slack = instance(obligations, goal, fact, [])
        options = [[x for x in own if x.sort == parameter.sort] for parameter in fact.parameters]
        for args in islice(product(*options), _MOST_ARGUMENTS):
            values = dict(zip(fact.parameters, args, strict=True))
            gap = arithmetic("-", term, inlined(slack, values, obligations.reader, obligations.budget))
            if not any(value for (value,) in expansions(goal, [gap], TEST_SIZE, obligations.budget)):
                return Term("fact", NUMBER, *args, data=k)
    return None
