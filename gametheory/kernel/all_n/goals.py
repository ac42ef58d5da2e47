"""The logic of a claim for all n: it follows from goals, each one comparison under conditions and facts.

To prove `p and q`, prove each. To prove `all(p for x in R)`, prove p for a new name x in R. To prove
`p or q`, assume that p fails and prove q. An assumption about players and coalitions alone is a *condition*,
and a comparison of games or reals is a *fact*. Any other assumption is dropped, which only makes the goal
harder.

Certificates refer to goals and facts by their order, so that order never changes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from gametheory.kernel.all_n.connectives import surfaced
from gametheory.kernel.all_n.sizes import size_of
from gametheory.kernel.budget import Budget, Stuck, require_few
from gametheory.kernel.language.terms import (
    Term,
    arithmetic,
    bound_by,
    choice,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    replaced,
)

_RELATIONS = {"==": "==", "<=": ">=", "<": ">"}  # of a comparison's slack to 0
_EXTREMES = ("min_over", "max_over", "min", "max", "abs")
_MOST_FACTS = 1000
_ZERO = number(0)


@dataclass(frozen=True)
class Fact:
    """For all values of the parameters that meet the conditions, `slack relation 0`."""

    parameters: tuple[Term, ...]
    conditions: tuple[Term, ...]
    slack: Term
    relation: str


@dataclass(frozen=True)
class Goal:
    """`slack relation 0` must hold for all values of `names` that meet the conditions and the facts."""

    names: tuple[Term, ...]
    conditions: tuple[Term, ...] = ()
    facts: tuple[Fact, ...] = ()
    slack: Term = _ZERO
    relation: str = "=="


def goals_of(term: Term, context: Goal, budget: Budget) -> Iterator[Goal]:
    """Goals from which an inlined term follows. Their `names` start with those of `context`."""
    budget.tick()
    term = surfaced(term)
    op, args = term.op, term.args
    if op == "and":
        for part in args:
            yield from goals_of(part, context, budget)
    elif op == "all":
        context, body = _opened(term, context, budget)
        yield from goals_of(body, context, budget)
    elif op == "or" and args:
        aim = _part_to_prove(args)
        others = (negated(part) for k, part in enumerate(args) if k != aim)
        yield from goals_of(args[aim], _assuming(logic("and", *others), context, budget), budget)
    elif op in _RELATIONS:
        for side in args:
            if op != "==" and side.op in _EXTREMES:  # max(a, b) <= max(a, b) says that it bounds a and b
                context = _assuming(logic("<=", side, side), context, budget)
        yield replace(context, slack=_slack(term), relation=_RELATIONS[op])
    elif op == "not" and args[0].op == "==" and not size_of(_slack(args[0])):
        yield replace(context, slack=_slack(args[0]), relation="!=")
    elif is_combinatorial(term):
        yield replace(context, slack=choice(term, number(0), number(1)), relation="==")
    else:
        raise Stuck("the statement says that something exists")


def _part_to_prove(parts: Sequence[Term]) -> int:
    """Any part of an `or` will do. Prefer one about games or reals, then no negation, then the last."""
    return max(range(len(parts)), key=lambda k: (not is_combinatorial(parts[k]), parts[k].op != "not", k))


def _slack(comparison: Term) -> Term:
    """Left minus right for an equation, and larger minus smaller for an inequality."""
    left, right = comparison.args
    return arithmetic("-", left, right) if comparison.op == "==" else arithmetic("-", right, left)


def _opened(binder: Term, context: Goal, budget: Budget) -> tuple[Goal, Term]:
    """The context with the binder's variables as new free names that lie in its range, and its body."""
    renamed = {}
    for bound in bound_by(binder):
        taken = {"N", "n", *(x.data for x in context.names)}
        candidates = (f"{bound.written}{k or ''}" for k in count())  # S, S1, S2, ...
        renamed[bound] = named(next(x for x in candidates if x not in taken), bound.sort)
        context = replace(context, names=(*context.names, renamed[bound]))
    *clauses, body = replaced(binder, renamed).args
    return _assuming(logic("and", *map(condition_of, clauses)), context, budget), body


def _assuming(term: Term, context: Goal, budget: Budget) -> Goal:
    """The context with what can be used of one more hypothesis."""
    budget.tick()
    if term.op == "not" and term.args[0].op != "==":
        term = surfaced(term)
    if term.op == "and":
        for part in term.args:
            context = _assuming(part, context, budget)
        return context
    if term.op == "any":  # name what is said to exist
        context, body = _opened(term, context, budget)
        return _assuming(body, context, budget)
    if is_combinatorial(term):
        return replace(context, conditions=(*context.conditions, term))
    facts = (*context.facts, *_facts(term, (), (), budget))
    require_few(len(facts), _MOST_FACTS)
    return replace(context, facts=facts)


def _facts(
    term: Term, parameters: tuple[Term, ...], conditions: Sequence[Term], budget: Budget
) -> Iterator[Fact]:
    """The comparisons that follow from a term, which holds for all parameters that meet the conditions."""
    budget.tick()
    term = surfaced(term)
    op, args = term.op, term.args
    if op == "and":
        for part in args:
            yield from _facts(part, parameters, conditions, budget)
    elif op == "all":
        tests = [condition_of(clause) for clause in args[:-1]]
        if all(map(is_combinatorial, tests)):
            yield from _facts(args[-1], (*parameters, *bound_by(term)), [*conditions, *tests], budget)
    elif op == "or":  # one part holds where all the others fail
        tests = [negated(part) for part in args if is_combinatorial(part)]
        rest = [part for part in args if not is_combinatorial(part)]
        if len(rest) == 1:
            yield from _facts(rest[0], parameters, [*conditions, *tests], budget)
    elif op in _RELATIONS:
        yield Fact(parameters, tuple(conditions), _slack(term), _RELATIONS[op])
