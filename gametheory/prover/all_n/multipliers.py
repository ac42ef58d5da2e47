"""Guess a hint, by fitting a non-negative mix of templates to a goal at small n. The kernel judges the guess.

A hint is a sum of x * factor * (template under a weight), with x >= 0 unless the template's fact is an
equation. At one n and one placement of the names, the goal's slack and each summand are polynomials in the
games' values. Equating their coefficients gives linear equations in the x. A linear program finds a cheap
solution for all the placements at once, in floats, and that is rounded to fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from gametheory.cube.bitmasks import positions
from gametheory.kernel import (
    COALITION,
    COMBINATORIAL,
    GAME,
    MARGIN,
    NUMBER,
    PLAYER,
    REQUIRED,
    Budget,
    Evaluator,
    Goal,
    Monomial,
    Number,
    Obligations,
    Term,
    Values,
    logic,
    multiply,
    named,
    representatives,
    terms_of,
)
from gametheory.prover.all_n.rewrites import Rewrite, instance, small_cases
from gametheory.prover.all_n.templates import (
    UNWEIGHTED,
    WEIGHTS,
    Template,
    running_names,
    template_text,
    templates,
)
from gametheory.prover.report.printing import fact_call

_MOST_TEMPLATES = 4000
_MOST_CASES = 10  # placements fitted at each n
_FIRST_GUESS_AT, _LAST_GUESS_AT = 4, 5  # players
_LEAST_MARGIN = 1e-4
_NEGLIGIBLE = 1e-9
_LARGEST_DENOMINATOR = 10_000

# Surcharges that make the fit prefer the factor 1, and then the earlier weights and templates.
_FACTOR_SURCHARGE = 0.1
_ORDER_SURCHARGE = 1e-3

# The rows of a block: the constant, the margin of the strict facts, and then the other monomials.
_CONSTANT_ROW, _MARGIN_ROW, _FIRST_MONOMIAL_ROW = range(3)

# With a game among the names the kernel uses no symmetry, so that a sum visits every coalition.
_SOME_GAME = named("v", GAME)


class _Case:
    """One placement at one n. It numbers the facts' instances there, as templates come to use them."""

    def __init__(
        self, values: Values, evaluator: Evaluator, target: Term, goal: Goal, facts: Sequence[Term]
    ) -> None:
        self.masks = {**values, "N": evaluator.everyone}
        self.n = evaluator.everyone.bit_count()
        self.target: Number = evaluator.value(target, values)
        self.instances: list[Number] = []
        self.is_strict: list[bool] = []  # for each instance, whether it is strict and within its range
        self._evaluator, self._goal, self._facts = evaluator, goal, facts
        self._running = running_names(goal)
        self._numbers: dict[tuple[int, ...], int] = {}

    def number_of(self, k: int, arguments: tuple[int, ...]) -> int:
        """The place in `instances` of fact k at these arguments."""
        key = (k, *arguments)
        if key not in self._numbers:
            fact = self._goal.facts[k]
            values = self.masks | {x.data: mask for x, mask in zip(fact.parameters, arguments, strict=True)}
            self._numbers[key] = len(self.instances)
            self.instances.append(self._evaluator.value(self._facts[k], values))
            self.is_strict.append(
                fact.relation == ">" and self._evaluator.value(logic("and", *fact.conditions), values) is True
            )
        return self._numbers[key]

    def uses(self, template: Template) -> Iterator[tuple[int, int, int]]:
        """Each instance in a template's sum, with the sizes of the running coalition and of its range."""
        player, coalition = self._running
        at = dict(self.masks)
        # Where no player runs, or no coalition, the loop makes one pass.
        for j in positions(template.players.mask(at)) if template.players else [0]:
            at[player] = 1 << j
            pool = template.pool.mask(at) if template.pool else 0
            for subset, _ in representatives(COALITION, pool, self._evaluator.classes):
                at[coalition] = subset
                arguments = tuple([x.mask(at) for x in template.arguments])
                yield self.number_of(template.fact, arguments), subset.bit_count(), pool.bit_count()


class _Factor(NamedTuple):
    """What a template may be multiplied by, as text and as its value in a case."""

    text: str
    value: Callable[[_Case], Number]


class _Block(NamedTuple):
    """The equations `matrix @ x == target` of one case.

    The columns go by factor, within that by weight, and within that by template.
    """

    matrix: Any
    target: Any


class _Unknown(NamedTuple):
    """An x >= 0 of the linear program: a column of the blocks with a sign, and what it stands for."""

    column: int
    sign: int
    factor: int
    weight: int
    template: int


_ONE = _Factor("1", lambda case: 1)


def guesses(
    obligations: Obligations, goal: Goal, shows: str, rewrites: Sequence[Rewrite], wide: bool
) -> Iterator[str]:
    """Hints that fit up to four players, and then up to five. `wide` allows more templates."""
    budget = obligations.budget
    target = obligations.remainder(goal, shows, rewrites, "0")
    facts = [instance(obligations, goal, fact, rewrites) for fact in goal.facts]
    usable = (x for x in templates(goal, wide) if shows != "==" or goal.facts[x.fact].relation == "==")
    pool = list(islice(usable, _MOST_TEMPLATES))
    factors = _factors(goal, _never_empty(goal, budget) if wide else [])
    blocks = []
    for n in range(1, _LAST_GUESS_AT + 1):
        cases = list(small_cases(goal, [target, _SOME_GAME], n, budget))
        stride = 1 + len(cases) // _MOST_CASES
        for values, evaluator in reversed(cases[::stride]):
            blocks.append(_block(_Case(values, evaluator, target, goal, facts), pool, factors, budget))
        if n >= _FIRST_GUESS_AT and pool and blocks:
            hint = _fit(blocks, pool, factors, goal, shows, budget)
            if hint is None:
                return
            yield hint


def _never_empty(goal: Goal, budget: Budget) -> list[str]:
    """The coalitions that seem to have a member, wherever the goal's conditions hold."""
    cases = [values for n in range(1, _LAST_GUESS_AT + 1) for values, _ in small_cases(goal, [], n, budget)]
    return [x.data for x in goal.names if x.sort == COALITION and all(values[x.data] for values in cases)]


def _factors(goal: Goal, never_empty: list[str]) -> list[_Factor]:
    """The factors for a goal: 1, a size or its inverse, or a fact about reals alone."""

    def size_of(name: str) -> _Factor:
        return _Factor(f"len({name})", lambda case: case.masks[name].bit_count())

    def share_of(name: str) -> _Factor:
        return _Factor(f"1 / len({name})", lambda case: Fraction(1, case.masks[name].bit_count()))

    def slack_of(k: int) -> _Factor:
        return _Factor(fact_call(k), lambda case: case.instances[case.number_of(k, ())])

    factors = [_ONE, _Factor("1 / n", lambda case: Fraction(1, case.n)), _Factor("n", lambda case: case.n)]
    factors += [size_of(x.data) for x in goal.names if x.sort == COALITION]
    factors += map(share_of, never_empty)
    players = [x.data for x in goal.names if x.sort == PLAYER]
    if players:  # unlike n - 1, this is not negative by its form
        factors.append(_Factor(f"len(N - {{{players[0]}}})", lambda case: case.n - 1))
    for k, fact in enumerate(goal.facts):
        if not fact.parameters and {x.sort for x in fact.slack.free} - set(COMBINATORIAL) == {NUMBER}:
            factors.append(slack_of(k))
    return factors


def _block(case: _Case, pool: Sequence[Template], factors: Sequence[_Factor], budget: Budget) -> _Block:
    """For each factor, the product of (monomials by instances) and (instances by weighted templates)."""
    from scipy import sparse

    uses = []
    for t, template in enumerate(pool):
        budget.tick()
        uses += [(number, t, s, m) for number, s, m in case.uses(template)]
    factor_values = [factor.value(case) for factor in factors]
    # All the instances have their numbers by now.
    weighted_templates = _weighted_templates(uses, case, len(pool))

    rows: dict[Monomial, int] = defaultdict(lambda: len(rows), {(): _CONSTANT_ROW, (MARGIN,): _MARGIN_ROW})
    entries_by_factor = [_entries(case, value, rows, budget) for value in factor_values]
    target = {rows[monomial]: float(c) for monomial, c in terms_of(case.target).items()}
    # And so have all the monomials.
    matrices = []
    for entries in entries_by_factor:
        at_row, at_column, data = np.array(entries).reshape(-1, 3).T
        places = at_row.astype(int), at_column.astype(int)
        instances = sparse.csr_array((data, places), shape=(len(rows), len(case.instances)))
        matrices.append(instances @ weighted_templates)
    return _Block(
        sparse.hstack(matrices, format="csr"), np.array([target.get(k, 0) for k in range(len(rows))])
    )


def _weighted_templates(uses: list[tuple[int, int, int, int]], case: _Case, template_count: int) -> Any:
    """How much of each instance a template holds, with a column for each weight and template."""
    from scipy import sparse

    numbers, columns, sizes, ranges = np.array(uses, dtype=int).reshape(-1, 4).T
    shape = (len(case.instances), template_count)
    counts = range(case.n + 1)
    matrices = []
    for weight in WEIGHTS:
        table = np.array([[weight.value(s, m) if s <= m else 0 for m in counts] for s in counts], dtype=float)
        matrices.append(sparse.csr_array((table[sizes, ranges], (numbers, columns)), shape=shape))
    return sparse.hstack(matrices)


def _entries(
    case: _Case, factor: Number, rows: dict[Monomial, int], budget: Budget
) -> list[tuple[int, int, float]]:
    """The coefficients of factor * instance, each with its monomial's row and its instance's number."""
    entries = []
    for number, slack in enumerate(case.instances):
        for monomial, c in terms_of(multiply(factor, slack, budget)).items():
            entries.append((rows[monomial], number, float(c)))
    if factor == 1:  # in a hint, a strict fact stands for its slack less a positive margin
        for number, is_strict in enumerate(case.is_strict):
            if is_strict:
                entries.append((_MARGIN_ROW, number, -1.0))
    return entries


def _unknowns(pool: Sequence[Template], factor_count: int, goal: Goal) -> list[_Unknown]:
    """One for each column that means something, and a second with the sign -1 if its fact is an equation."""
    positive, negative = [], []
    columns = product(range(factor_count), range(len(WEIGHTS)), range(len(pool)))
    for column, (f, w, t) in enumerate(columns):
        if pool[t].pool or WEIGHTS[w] is UNWEIGHTED:  # a weight needs a running coalition
            positive.append(_Unknown(column, 1, f, w, t))
            if goal.facts[pool[t].fact].relation == "==":
                negative.append(_Unknown(column, -1, f, w, t))
    return positive + negative


def _constraints(blocks: Sequence[_Block], unknowns: Sequence[_Unknown], shows: str) -> dict[str, Any]:
    """The arguments for `linprog` which say that the slack less the hint has the sign that `shows` needs."""
    from scipy import sparse

    columns = np.array([x.column for x in unknowns])
    signs = np.array([x.sign for x in unknowns])

    def stacked(rows: list[Any]) -> Any:
        return sparse.vstack(rows, format="csc")[:, columns] * signs

    # An equation must cancel in every row. An inequality may leave a constant or a margin over.
    first = _CONSTANT_ROW if shows == "==" else _FIRST_MONOMIAL_ROW
    constraints = {
        "A_eq": stacked([block.matrix[first:] for block in blocks]),
        "b_eq": np.concatenate([block.target[first:] for block in blocks]),
    }
    if shows != "==":
        constants = [block.matrix[[_CONSTANT_ROW]] for block in blocks]
        with_margins = [block.matrix[[_CONSTANT_ROW]] + block.matrix[[_MARGIN_ROW]] for block in blocks]
        available = np.array([block.target[_CONSTANT_ROW] for block in blocks])
        constraints["A_ub"] = stacked(constants + with_margins)
        constraints["b_ub"] = np.concatenate([available, available - _least_left_over(shows)])
    return constraints


def _least_left_over(shows: str) -> float:
    if shows == "absurd":  # any multiple of such a hint would do, so fix its scale
        return 1
    return _LEAST_MARGIN if REQUIRED[shows] == ">" else 0


def _price(unknown: _Unknown, template_count: int) -> float:
    price = 1 + _FACTOR_SURCHARGE if unknown.factor > 0 else 1
    return price + _ORDER_SURCHARGE * unknown.weight + _ORDER_SURCHARGE * unknown.template / template_count


def _fit(
    blocks: Sequence[_Block],
    pool: Sequence[Template],
    factors: Sequence[_Factor],
    goal: Goal,
    shows: str,
    budget: Budget,
) -> str | None:
    """The cheapest hint that fits every block, if there is one."""
    from scipy.optimize import linprog

    unknowns = _unknowns(pool, len(factors), goal)
    constraints = _constraints(blocks, unknowns, shows)
    # Larger columns cost more, or a sum under the weight 1 would look cheaper than the right one.
    mass = np.asarray(abs(constraints["A_eq"]).sum(axis=0)).ravel() + 1
    cost = mass * [_price(x, len(pool)) for x in unknowns]
    found = linprog(cost, method="highs-ds", options={"time_limit": budget.left()}, **constraints).x
    if found is None:
        return None
    summands = []
    for k in np.flatnonzero(found > _NEGLIGIBLE):
        unknown = unknowns[k]
        scale = Fraction(found[k] * unknown.sign).limit_denominator(_LARGEST_DENOMINATOR)
        texts = [] if scale == 1 else [str(scale)]
        if factors[unknown.factor] is not _ONE:
            texts.append(factors[unknown.factor].text)
        texts.append(template_text(pool[unknown.template], WEIGHTS[unknown.weight], goal))
        summands.append(" * ".join(texts))
    return " + ".join(summands) or "0"
