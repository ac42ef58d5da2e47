"""Shorter forms of a term, equal to it in a context. They clear away what substitution leaves behind."""

from collections.abc import Callable, Iterator
from itertools import combinations, permutations

from gametheory.kernel.language import (
    BINDERS,
    COALITION,
    EVERYONE,
    NUMBER,
    PLAYER,
    TRUTH,
    Term,
    choice,
    condition_of,
    equal,
    fresh,
    is_combinatorial,
    logic,
    negated,
    replaced,
    subterms,
    variables,
    within,
)
from gametheory.prover.reports.narration.arithmetic import factors_above, neat
from gametheory.prover.reports.narration.closing import closed_form
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.terms.building import ZERO, constant, only, over, valued_games
from gametheory.prover.terms.folding import is_call
from gametheory.prover.terms.printing import text_of

Rule = Callable[[Term, Context], Term | None]  # an equal term, or None to go on to the parts

TRUE, FALSE = logic("and"), logic("or")

_MOST_LEAVES = 4


def simplified(term: Term, context: Context, rule: Rule | None = None) -> Term:
    """An equal term. `rule` has the first say on each part, from the outside in."""
    if not term.args:
        return term
    if rule and (found := rule(term, context)):
        return found
    if (games := valued_games(term)) and all(x.args[1] == ZERO for x in games):
        return ZERO
    if term.op == "lambda" or games:  # these keep their shapes, by which they are printed
        return term
    if term.op == "at" and is_call(term):  # the call gives a game, and is no number on its own
        game = term.args[0]
        return term.rebuilt(
            game.rebuilt(*(simplified(x, context) for x in game.args)), simplified(term.args[1], context)
        )
    if term.op == "empty":
        return _statement(_emptiness(term.args[0], context), context)
    if term.op in BINDERS:
        return _binder(term, context, rule)
    if term.op == "if":
        return _choice(term, context, rule)
    term = term.rebuilt(*(simplified(x, context, rule) for x in term.args))
    if term.sort == COALITION:
        return _shortest_coalition(term, context)
    if term.sort == TRUTH:
        return _statement(term, context)
    return _number(term, context)


def by_closed_forms(term: Term, context: Context) -> Term | None:
    """The `Rule` that closes each sum in which no unknown game stands, and each call on a known game."""
    if term.op == "at" and term.args[0].op == "lambda":
        return simplified(worth_at(term), context, by_closed_forms)
    if term.sort == NUMBER and is_known(term) and has_a_sum(term, context):
        found = closed_form(term, context)
        return found if found and len(text_of(found)) <= 2 * len(text_of(term)) else None
    return None


def with_sums_opened(term: Term, context: Context) -> Term:
    """The term with its outermost calls written out, where those are sums over an unknown game."""
    if is_call(term) and has_a_sum(term, context) and not is_known(term):
        return context.folder.opened(term)
    if term.op in ("+", "-", "*", "/", "sum"):
        return term.rebuilt(*(with_sums_opened(x, context) for x in term.args))
    return term


def worth_at(term: Term) -> Term:
    """`(lambda S: body)(T)` as the body at T."""
    (bound, body), place = term.args[0].args, term.args[1]
    return replaced(body, {bound: place} | {x: fresh(x.written, x.sort) for x in body.bound})


def has_a_sum(term: Term, context: Context) -> bool:
    """Whether a term has a binder, or a call that has one."""
    return bool(context.folder.unfolded(term).bound)


def _emptiness(coalition: Term, context: Context) -> Term:
    """`S <= T`, `i in S` and `S == T` are held as tests that a coalition is empty. They keep their forms."""
    if not coalition.args:
        return logic("empty", coalition)
    sides = [simplified(x, context) for x in coalition.args]
    if coalition.op == "difference" and sides[1] == EVERYONE:
        return TRUE
    if coalition.op == "difference" and sides[1] == only():
        return logic("empty", sides[0])
    return logic("empty", coalition.rebuilt(*sides))


def _choice(term: Term, context: Context, rule: Rule | None) -> Term:
    test, yes, no = term.args
    test = simplified(test, context, rule)
    if test in (TRUE, FALSE):
        return simplified(yes if test == TRUE else no, context, rule)
    yes = simplified(yes, context.assuming(test), rule)
    no = simplified(no, context.assuming(negated(test)), rule)
    if yes.op == "if" and yes.args[2] == no:
        test, yes = _statement(logic("and", test, yes.args[0]), context), yes.args[1]
    return yes if yes == no else choice(test, yes, no)


def _number(term: Term, context: Context) -> Term:
    if term.op == "len" and is_combinatorial(term):
        values = set(context.values(term) or ())
        if len(values) == 1 and None not in values and context.shows(term - constant(*values), "=="):
            return constant(*values)
    for factor in factors_above(term) if term.op in ("*", "/") else ():  # c * (a if p else 0) has one `if`
        if factor.op == "if" and factor.args[2] == ZERO and is_combinatorial(factor.args[0]):
            return _choice(
                choice(factor.args[0], replaced(term, {factor: factor.args[1]}), ZERO), context, None
            )
    return neat(term)


def _statement(term: Term, context: Context) -> Term:
    """Its parts are simple already. A `not` goes inwards, and what the context decides goes."""
    op, args = term.op, term.args
    if op in ("and", "or"):
        neutral, decisive = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
        parts = list(dict.fromkeys(y for x in args for y in (x.args if x.op == op else [x]) if y != neutral))
        if decisive in parts:
            return decisive
        return parts[0] if len(parts) == 1 else logic(op, *parts)
    if op == "not" and args[0].op in ("and", "or"):
        denials = (_statement(negated(x), context) for x in args[0].args)
        return _statement(logic("or" if args[0].op == "and" else "and", *denials), context)
    if op == "not" and args[0].op in ("<", "<="):
        return logic("<" if args[0].op == "<=" else "<=", *reversed(args[0].args))
    if op == "not":
        return negated(args[0])
    if op == "iff" and args[0] in (TRUE, FALSE):
        return args[1] if args[0] == TRUE else _statement(negated(args[1]), context)
    if is_combinatorial(term) and not has_a_sum(term, context):
        if context.holds(term):
            return TRUE
        if context.holds(negated(term)):
            return FALSE
        return _shortest_test(term, context)
    return term


def _shortest_test(test: Term, context: Context) -> Term:
    """A long test may only say where a player is."""
    players, values = variables(test, sorts=(PLAYER,)), context.values(test)
    guesses = [within(i, x) for i in players for x in variables(test, sorts=(COALITION,))]
    guesses += [within(i, only(j)) for i, j in combinations(players, 2)]
    for guess in (y for x in guesses for y in (x, negated(x)) if x.size < test.size):
        if context.values(guess, about=test) == values and context.holds(logic("iff", test, guess)):
            return guess
    return test


def _shortest_coalition(term: Term, context: Context) -> Term:
    if term.op == "intersection" and EVERYONE in term.args:
        return term.args[1] if term.args[0] == EVERYONE else term.args[0]
    if not is_combinatorial(term) or term.op in ("set", "before", "ordered"):
        return term
    singletons = map(only, variables(term, sorts=(PLAYER,)))
    shorter = (x for x in _coalitions_from(term, *singletons) if _effort(x) < _effort(term))
    values = context.values(term)
    for guess in sorted(shorter, key=_effort):
        if context.values(guess, about=term) == values and context.holds(equal(term, guess)):
            return guess
    return term


def _effort(coalition: Term) -> tuple[int, bool]:
    """How hard it is to read. A symmetric difference is harder than the union or difference that it is."""
    return coalition.size, coalition.op == "symmetric_difference"


def _coalitions_from(*terms: Term) -> Iterator[Term]:
    """The coalitions in the terms, and those that one operation makes of the plainest."""
    parts = list(dict.fromkeys(x for term in terms for x in subterms(term) if x.sort == COALITION))
    leaves = [x for x in parts if x.op in ("variable", "set", "before") and x != only()][:_MOST_LEAVES]
    yield from (only(), EVERYONE, *parts)
    for a, b in permutations([EVERYONE, *leaves], 2):
        yield from (a | b, a & b, a - b)


def _binder(term: Term, context: Context, rule: Rule | None) -> Term:
    """Its first variable is a name while its parts are simplified. A further `for` is an inner binder."""
    first, *others, body = term.args
    cut = next((k for k, x in enumerate(others) if x.op == "for"), len(others))
    if others[cut:] and term.op in ("min_over", "max_over"):  # an inner range may be empty
        return term
    if others[cut:]:
        body = term.rebuilt(*others[cut:], body)
    bound, domain = first.args[0], simplified(first.args[1], context)
    with_name, name = context.naming(bound.sort, bound.written)
    in_range = replaced(condition_of(over(bound, domain)), {bound: name})
    inner, filters = with_name.assuming(in_range), []
    for test in others[:cut]:
        filters.append(simplified(replaced(test, {bound: name}), inner))
        inner = inner.assuming(filters[-1])
    body = replaced(body, {bound: name})
    body = _binder(body, inner, rule) if others[cut:] else simplified(body, inner, rule)
    if term.op == "sum" and body.op == "if" and body.args[2] == ZERO and is_combinatorial(body.args[0]):
        filters.append(body.args[0])
        body = body.args[1]
    filters = [y for x in filters for y in (x.args if x.op == "and" else [x])]
    if term.op == "sum":
        if FALSE in filters or body == ZERO or (name.sort == PLAYER and context.holds(equal(domain, only()))):
            return ZERO
        test = logic("and", in_range, *filters)
        if is_combinatorial(test) and (point := _only_point(name, test, with_name)):
            return simplified(replaced(choice(test, body, ZERO), {name: point}), context, rule)
    for test in list(filters):
        if narrower := _narrowed(domain, name, test):
            domain = simplified(narrower, context)
            filters.remove(test)
    tests = [logic("and", *filters)] if len(filters) > 1 else filters
    rest = body.args if body.op == term.op and not valued_games(body) and others[cut:] else [body]
    bound = fresh(name.data, name.sort)
    return term.rebuilt(over(bound, domain), *(replaced(x, {name: bound}) for x in (*tests, *rest)))


def _narrowed(domain: Term, name: Term, test: Term) -> Term | None:
    """The domain that takes in a filter: `j in A`, `j not in A`, `S <= A` or `i not in S`."""
    inclusion = test.args[0] if test.op == "not" else test
    if (
        inclusion.op != "empty"
        or inclusion.args[0].op != "difference"
        or name.sort not in (PLAYER, COALITION)
    ):
        return None
    part, whole = inclusion.args[0].args
    if name.sort == PLAYER and whole == only(name) and part.op == "set" and len(part.args) == 1:
        part, whole = whole, part
    if name.sort == PLAYER and part == only(name) and name not in whole.free:
        return domain - whole if test.op == "not" else domain & whole
    if part == name and test.op != "not" and name not in whole.free:
        return domain & whole
    if whole == name and test.op == "not" and part.op == "set" and len(part.args) == 1:
        return domain - part
    return None


def _only_point(name: Term, test: Term, context: Context) -> Term | None:
    """The one value of a player or a coalition at which a test can hold."""
    inner = context.assuming(test)
    if name.sort == PLAYER:
        guesses = [x for x in variables(test, sorts=(PLAYER,)) if x != name]
        return next((x for x in guesses if inner.holds(within(name, only(x)))), None)
    if name.sort == COALITION and (values := inner.values(name, about=test)):
        for guess in sorted(_coalitions_from(test), key=lambda x: x.size):
            fits = name not in guess.free and inner.values(guess, about=test) == values
            if fits and inner.holds(equal(name, guess)):
                return guess
    return None
