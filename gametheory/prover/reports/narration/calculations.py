"""What one step of a certificate says: two sides, and the amounts by which its facts show them to differ."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from gametheory.claims.proof_trees import with_called_facts
from gametheory.kernel.all_n.logic import MARGIN_FACT, Fact, goal_of
from gametheory.kernel.all_n.summation import Identity
from gametheory.kernel.language import (
    COALITION,
    GAME,
    NUMBER,
    PLAYER,
    Term,
    choice,
    fresh,
    inlined,
    logic,
    replaced,
    subterms,
)
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.simplifying import (
    worth_at,
)
from gametheory.prover.terms.building import ONE, ZERO, function_of, total, worth
from gametheory.prover.terms.folding import is_call


class Amount(NamedTuple):
    """One H_j: what some facts show to be 0, or at least 0."""

    term: Term
    relation: str
    labels: tuple[str, ...]
    margin: Term
    """The sum of the weights of its strict facts. Where that is positive, so is the amount."""
    is_a_product: bool


class Calculation(NamedTuple):
    """A step's proof that `left relation right`. With no sides, the facts conflict."""

    sides: tuple[Term, Term] | None
    relation: str
    amounts: list[Amount]
    is_exact: bool
    """Whether the amounts are known to make up the whole difference."""


def calculation_of(context: Context, step: Any) -> Calculation:
    """What a step of a certificate says."""
    obligations, fold = context.obligations, context.folder.with_calls
    budget = obligations.budget
    goal = with_called_facts(goal_of(context.sequent, budget), step)
    rewrites, hint = obligations.read_step(goal, step["rewrites"], step["hint"])
    groups: dict[tuple[str, ...], list[Term]] = {}
    for summand in _summands(inlined(hint, {}, budget)):
        groups.setdefault(_labels(summand), []).append(fold(summand))
    amounts = [_amount(parts, labels, context) for labels, parts in groups.items()]
    shows = step["shows"]
    larger, smaller = map(fold, goal.slack.args if goal.slack.op == "-" else (goal.slack, ZERO))
    if shows in ("<=", "<"):
        larger, smaller = smaller, larger
    rest = (ZERO if shows == "absurd" else larger - smaller) - total(x.term for x in amounts)
    for unknown, amount in rewrites:
        before = _opened_at(rest, unknown, context)
        rest = replaced(before, {unknown: _rewritten(unknown, amount, context)})
        amounts.append(Amount(before - rest, "=", _labels(amount), ZERO, is_a_product=False))
    # The kernel has shown that the parts of the rest with games vanish. That leaves the part with none.
    remainder = Identity(obligations.remainder(goal, shows, rewrites, hint), goal.conditions, budget)
    is_exact = shows == "==" or remainder.part_holds((), "set", "==", {})
    if shows == "absurd":
        return Calculation(None, ">", amounts, is_exact)
    return Calculation((larger, smaller), shows.replace("==", "=").replace("<", ">"), amounts, is_exact)


def _facts(term: Term) -> list[Fact]:
    return [x.data for x in subterms(term) if isinstance(x.data, Fact) and x.data != MARGIN_FACT]


def _labels(term: Term) -> tuple[str, ...]:
    return tuple(dict.fromkeys(x.source[0] for x in _facts(term)))


def _summands(term: Term) -> Iterator[Term]:
    """Parts that add up to a hint. Each has its sign by its own form, as the whole has."""
    op, args = term.op, term.args
    with_facts = [k for k, x in enumerate(args) if _facts(x)]
    if op in ("+", "-") and with_facts:
        yield from _summands(args[0])
        yield from (x if op == "+" else -x for x in _summands(args[1]))
    elif op in ("*", "/", "sum") and len(with_facts) == 1:
        (k,) = with_facts
        yield from (term.rebuilt(*args[:k], x, *args[k + 1 :]) for x in _summands(args[k]))
    elif term != ZERO:
        yield term


def _written_out(term: Term, value: Callable[[Fact], Term], context: Context) -> Term:
    """The term with a value for each fact, within the fact's range, and 0 outside."""
    args = [_written_out(x, value, context) for x in term.args]
    if not isinstance(term.data, Fact):
        return term.rebuilt(*args) if args else term
    instance = choice(logic("and", *term.data.conditions), value(term.data), ZERO)
    values = dict(zip(term.data.parameters, map(context.folder.unfolded, args), strict=True))
    return context.folder.with_calls(inlined(instance, values, context.obligations.budget))


def _slack(fact: Fact) -> Term:
    """The kernel's margin may be as small as we like. Here it is 0; `Amount.margin` tells what is strict."""
    return ZERO if fact == MARGIN_FACT else fact.slack


def _amount(parts: list[Term], labels: tuple[str, ...], context: Context) -> Amount:
    term = total(parts)
    is_zero = all(map(_vanishes, parts))
    is_a_product = not is_zero and not all(len(_facts(x)) == 1 and is_known(x) for x in parts)
    margin = ZERO
    if not is_a_product:
        margin = _written_out(term, lambda fact: ONE if fact.relation == ">" else ZERO, context)
    return Amount(_written_out(term, _slack, context), "=" if is_zero else ">=", labels, margin, is_a_product)


def _vanishes(term: Term) -> bool:
    """Whether a term is 0 by its form, since each of its products has an equation's fact."""
    if isinstance(term.data, Fact):
        return term.data.relation == "=="
    if term.op in ("+", "-", "if"):
        return all(map(_vanishes, term.args[-2:]))
    places = {"*": (0, 1), "/": (0,), "sum": (-1,)}.get(term.op, ())
    return term == ZERO or any(_vanishes(term.args[k]) for k in places)


def _rewritten(unknown: Term, amount: Term, context: Context) -> Term:
    """What an unknown equals, once an amount that is 0 by the facts is taken from it."""
    budget = context.obligations.budget
    if unknown.sort == NUMBER:
        return unknown - _written_out(inlined(amount, {}, budget), _slack, context)
    at = fresh("S", COALITION) if unknown.sort == GAME else fresh("j", PLAYER)
    taken = _written_out(inlined(worth(amount, at), {}, budget), _slack, context)
    return function_of(at, worth(unknown, at) - taken)


def _opened_at(term: Term, unknown: Term, context: Context) -> Term:
    """The term with every call written out that the unknown enters."""
    if unknown not in term.free or not term.args:
        return term
    if is_call(term):
        return _opened_at(context.folder.opened(term), unknown, context)
    if term.op == "at" and term.args[0].op == "lambda":
        return _opened_at(worth_at(term), unknown, context)
    return term.rebuilt(*(_opened_at(x, unknown, context) for x in term.args))


def at_values(calculation: Calculation, values: Mapping[Term, Term], context: Context) -> Calculation:
    """A lemma's calculation at one instance."""
    budget, folder = context.obligations.budget, context.folder
    functions = {x: inlined(y, {}, budget) for x, y in values.items()}

    def at(term: Term) -> Term:
        return folder.with_calls(inlined(folder.unfolded(term), functions, budget))

    amounts = [x._replace(term=at(x.term), margin=at(x.margin)) for x in calculation.amounts]
    sides = calculation.sides and (at(calculation.sides[0]), at(calculation.sides[1]))
    return calculation._replace(sides=sides, amounts=amounts)
