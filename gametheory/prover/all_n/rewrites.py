"""Using equations among the facts: take from a game what a fact says is 0, so that the fact drops out.

If v(S | {i}) == v(S), then v may be replaced by a game for which that holds by construction.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations, product

from gametheory.errors import ClaimError
from gametheory.kernel import (
    COALITION,
    GAME,
    NUMBER,
    Budget,
    Evaluator,
    Fact,
    Goal,
    Number,
    Obligations,
    Rational,
    Stuck,
    Term,
    Values,
    add,
    choice,
    evaluators,
    is_combinatorial,
    logic,
    number,
    subterms,
    terms_of,
    unknown_values,
    variables,
)
from gametheory.prover.report.printing import text_of, with_names

Rewrite = list[str]  # the name of a game or a real, and what to take from it

_TEST_SIZE = 3
_MOST_PLANS = 24


def instance(obligations: Obligations, goal: Goal, fact: Fact, rewrites: Sequence[Rewrite]) -> Term:
    """A fact's slack within its range and 0 outside, after the rewrites."""
    slack = choice(logic("and", *fact.conditions), fact.slack, number(0))
    return obligations.remainder(replace(goal, slack=slack), "==", rewrites, "0")


def small_cases(
    goal: Goal, terms: Sequence[Term], n: int, budget: Budget
) -> Iterator[tuple[Values, Evaluator]]:
    """The placements on n players that meet the goal's conditions."""
    conditions = logic("and", *goal.conditions)
    names = list(dict.fromkeys([*goal.names, *variables(conditions, *terms)]))
    for placement, evaluator in evaluators(names, n, budget):
        values = unknown_values(names) | placement
        if evaluator.value(conditions, values):
            yield values, evaluator


def expansions(goal: Goal, terms: Sequence[Term], n: int, budget: Budget) -> Iterator[list[Number]]:
    for values, evaluator in small_cases(goal, terms, n, budget):
        yield [evaluator.value(term, values) for term in terms]


def plans(obligations: Obligations, goal: Goal) -> Iterator[list[Rewrite]]:
    """Lists of rewrites, each with one for every equation that has any."""
    options = [found for k in range(len(goal.facts)) if (found := list(_rewrites(obligations, goal, k)))]
    if options:
        chosen = list(islice(product(*options), _MOST_PLANS))
        orders = islice(permutations(range(len(options))), 6)
        yield from islice(([plan[k] for k in order] for order in orders for plan in chosen), _MOST_PLANS)


def _rewrites(obligations: Obligations, goal: Goal, k: int) -> Iterator[Rewrite]:
    fact = goal.facts[k]
    if fact.relation != "==":
        return
    before = instance(obligations, goal, fact, [])
    for name, shape in _shapes(goal, fact, k):
        with suppress(Stuck, ClaimError):
            after = instance(obligations, goal, fact, [[name, shape.format("")]])
            if scale := _scale(expansions(goal, [before, after], _TEST_SIZE, obligations.budget)):
                yield [name, shape.format("" if scale == 1 else "-" if scale == -1 else f"{scale} * ")]


def _shapes(goal: Goal, fact: Fact, k: int) -> Iterator[tuple[str, str]]:
    """Ways to spread a fact over a game, by one of the three bases, with {0} where a factor goes."""
    scope = logic("and", fact.slack, *goal.names)
    names = with_names(
        [*fact.parameters, at := Term("variable", COALITION, data="S'", bound_as="S")], scope, {}
    )
    here, call = names[at], f"fact{k + 1}({', '.join(names[x] for x in fact.parameters)})"
    loops = " ".join(
        f"for {names[x]} in {'subsets(N)' if x.sort == COALITION else 'N'}" for x in fact.parameters
    )
    known = {*fact.parameters, *goal.names}
    parts = [x for x in subterms(fact.slack) if x.free <= known]
    if not fact.parameters:
        yield from ((x.data, "{0}" + call) for x in variables(fact.slack, sorts=(NUMBER,)))
    for game in variables(fact.slack, sorts=(GAME,)):
        used = [x.args[1] for x in parts if x.op == "at" and x.args[0] == game]
        others = [x for x in parts if x.sort == COALITION and x.op == "variable"]
        for coalition in filter(is_combinatorial, dict.fromkeys(used or others)):
            where = text_of(coalition, names, 9).replace("{", "{{").replace("}", "}}")
            spreads = [f"({call} if {where} == {here} else 0)", f"({call} if {where} <= {here} else 0)"]
            spreads = (
                [f"sum({x[1:-8].replace(' if ', f' {loops} if ', 1)})" for x in spreads] if loops else spreads
            )
            signed = f"(-1)**len({where} & {here}) * {call}"
            spreads.append(f"sum({signed} {loops})" if loops else signed)
            if fact.parameters == (coalition,):
                spreads[0] = f"fact{k + 1}({here})"
            if where == "{{}}" and not loops:  # a constant is the simplest game in two of the bases
                spreads = [call, spreads[0]]
            yield from ((game.data, f"lambda {here}: {{0}}{spread}") for spread in spreads)


def _scale(pairs: Iterator[list[Number]]) -> Rational | None:
    """The factor by which a rewrite must be multiplied to turn a fact's slack into 0, if there is one."""
    scales = set()
    for before, after in pairs:
        old, change = terms_of(before), terms_of(add(before, after, -1))
        if old.keys() != change.keys():
            return None
        scales |= {Fraction(old[monomial], change[monomial]) for monomial in old}
    return 1 if not scales else scales.pop() if len(scales) == 1 else None
