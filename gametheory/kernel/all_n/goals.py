"""The logic of a claim for all n: it follows from goals, each one comparison under conditions and facts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from gametheory.kernel.all_n.sizes import size_of
from gametheory.kernel.budget import Budget, Stuck, require_few
from gametheory.kernel.language.sorts import TRUTH
from gametheory.kernel.language.terms import (
    Term,
    arithmetic,
    choice,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    replaced,
)

_RELATIONS = {"==": "==", "<=": ">=", "<": ">"}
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
    term = _surfaced(term)
    op, args = term.op, term.args
    if op == "and":
        for part in args:
            yield from goals_of(part, context, budget)
    elif op == "all":
        context, body = _opened(term, context, budget)
        yield from goals_of(body, context, budget)
    elif op == "or" and args:
        aim = max(range(len(args)), key=lambda k: (not is_combinatorial(args[k]), args[k].op != "not", k))
        others = (negated(part) for k, part in enumerate(args) if k != aim)
        yield from goals_of(args[aim], _assuming(logic("and", *others), context, budget), budget)
    elif op in _RELATIONS:
        for side in (x for x in args if x.op in ("min_over", "max_over", "min", "max", "abs") and op != "=="):
            context = _assuming(logic("<=", side, side), context, budget)  # it bounds each of its options
        yield replace(context, slack=_slack(term), relation=_RELATIONS[op])
    elif op == "not" and args[0].op == "==" and not size_of(_slack(args[0])):
        yield replace(context, slack=_slack(args[0]), relation="!=")
    elif is_combinatorial(term):
        yield replace(context, slack=choice(term, number(0), number(1)), relation="==")
    else:
        raise Stuck("the statement says that something exists")


def _slack(comparison: Term) -> Term:
    """Left minus right for an equation, and larger minus smaller for an inequality."""
    return arithmetic("-", *(comparison.args if comparison.op == "==" else reversed(comparison.args)))


def _surfaced(term: Term) -> Term:
    """An equivalent term with `and`, `or`, `all`, `any` or a plain comparison on top, where there is one."""
    op, args = term.op, term.args
    if op in ("iff", "if"):
        other = args[2] if op == "if" else negated(args[1])
        return logic("and", logic("or", negated(args[0]), args[1]), logic("or", args[0], other))
    if op in ("<", "<="):
        for side, largest, binder in ((0, "max", "max_over"), (1, "min", "min_over")):
            bounded, other = args[side], args[1 - side]

            def bound(x: Term, side: int = side, other: Term = other) -> Term:
                return term.rebuilt(*((other, x) if side else (x, other)))

            if bounded.op == "abs" and not side:
                return logic(
                    "and", bound(bounded.args[0]), bound(arithmetic("-", number(0), bounded.args[0]))
                )
            if bounded.op == largest:
                return logic("and", *map(bound, bounded.args))
            if bounded.op == binder and not {x.args[0] for x in bounded.args if x.op == "for"} & other.free:
                return logic("all", *bounded.args[:-1], bound(bounded.args[-1]))
    if op != "not":
        return term
    inner = _surfaced(args[0])
    if inner.op in ("and", "or"):
        return logic("or" if inner.op == "and" else "and", *map(negated, inner.args))
    if inner.op in ("all", "any"):
        return logic("any" if inner.op == "all" else "all", *inner.args[:-1], negated(inner.args[-1]))
    if inner.op in ("<", "<="):
        return _surfaced(logic("<" if inner.op == "<=" else "<=", *reversed(inner.args)))
    return negated(inner)


def _opened(binder: Term, context: Goal, budget: Budget) -> tuple[Goal, Term]:
    """The context with the binder's variables as new free names that lie in its range, and its body."""
    renamed = {}
    for bound in (clause.args[0] for clause in binder.args if clause.op == "for"):
        taken, stem = {"N", "n", *(x.data for x in context.names)}, bound.written
        name = next(name for k in count() if (name := f"{stem}{k or ''}") not in taken)
        renamed[bound] = named(name, bound.sort)
        context = replace(context, names=(*context.names, renamed[bound]))
    *clauses, body = replaced(binder, renamed).args
    return _assuming(logic("and", *map(condition_of, clauses)), context, budget), body


def _assuming(term: Term, context: Goal, budget: Budget) -> Goal:
    """The context with what can be used of one more hypothesis."""
    budget.tick()
    term = _surfaced(term) if term.op == "not" and term.args[0].op != "==" else term
    if term.op == "and":
        for part in term.args:
            context = _assuming(part, context, budget)
        return context
    if term.op == "any":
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
    budget.tick()
    term = _surfaced(term)
    op, args = term.op, term.args
    if op == "and":
        for part in args:
            yield from _facts(part, parameters, conditions, budget)
    elif op == "all" and all(map(is_combinatorial, tests := [condition_of(x) for x in args[:-1]])):
        bound = tuple(clause.args[0] for clause in args if clause.op == "for")
        yield from _facts(args[-1], parameters + bound, [*conditions, *tests], budget)
    elif op == "or" and len(rest := [x for x in args if not is_combinatorial(x)]) == 1:
        yield from _facts(
            rest[0], parameters, [*conditions, *map(negated, filter(is_combinatorial, args))], budget
        )
    elif op in _RELATIONS and term.sort == TRUTH:
        yield Fact(parameters, tuple(conditions), _slack(term), _RELATIONS[op])
