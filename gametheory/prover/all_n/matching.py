"""A hint read off the goal itself: its own sums and weights, with facts for the parts that they equal."""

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
from gametheory.prover.all_n.rewrites import expansions, instance

_TEST_SIZE = 3
_MOST_ARGUMENTS = 64


def matched(obligations: Obligations, goal: Goal, term: Term) -> Term | None:
    """The term with every game's value inside a fact, or None. `goal.conditions` hold where it stands."""
    if not variables(term, sorts=(GAME,)):
        return term
    if term.op in ("+", "-") and (call := _fact_call(obligations, goal, term)):
        return call
    if term.op == "at":
        return _fact_call(obligations, goal, term)
    tests = {"sum": term.args[:-1], "if": term.args[:1]}.get(term.op, ())
    if term.op not in ("+", "-", "*", "/", "sum", "if") or not all(
        is_combinatorial(condition_of(x)) for x in tests
    ):
        return None
    parts = []
    for k, part in enumerate(term.args[len(tests) :]):
        known = (negated(x) if k else condition_of(x) for x in tests)
        if (
            found := matched(obligations, replace(goal, conditions=(*goal.conditions, *known)), part)
        ) is None:
            return None
        parts.append(found)
    return term.rebuilt(*tests, *parts)


def _fact_call(obligations: Obligations, goal: Goal, term: Term) -> Term | None:
    """A fact at some of the term's own players and coalitions, if it equals the term on three players."""
    if any(x.op == "sum" for x in subterms(term)):
        return None
    own = [x for x in dict.fromkeys(subterms(term)) if x.sort in (PLAYER, COALITION)]
    for k, fact in enumerate(goal.facts):
        slack = instance(obligations, goal, fact, [])
        options = product(*([x for x in own if x.sort == parameter.sort] for parameter in fact.parameters))
        for args in islice(options, _MOST_ARGUMENTS):
            values = dict(zip(fact.parameters, args, strict=True))
            gap = arithmetic("-", term, inlined(slack, values, obligations.reader, obligations.budget))
            if not any(value for (value,) in expansions(goal, [gap], _TEST_SIZE, obligations.budget)):
                return Term("fact", NUMBER, *args, data=k)
    return None
