"""Deciding a formula: a case tree that shows it has no solution, or a solution."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gametheory.kernel import (
    Branch,
    Budget,
    Formula,
    Junction,
    Number,
    Rational,
    Role,
    Row,
    Stuck,
    Variable,
    combination,
    compared,
    from_terms,
    joined,
    modest,
    terms_of,
)
from gametheory.numeric.simplex import Conflict, Point
from gametheory.prover.fixed_n.feasibility import meets, solve
from gametheory.prover.fixed_n.squares import Consequence, consequences, degree

_GUESSES = 60


class Solved(Exception):
    """The formula has this solution."""

    def __init__(self, values: dict[Variable, Rational]) -> None:
        self.values = values


@dataclass(frozen=True)
class _Leaf:
    summands: list[tuple[Rational, Consequence]]
    uses: frozenset[Row | Junction]


@dataclass(frozen=True)
class _Split:
    alternative: Junction
    cases: list["_Leaf | _Split"]
    uses: frozenset[Row | Junction]


def case_tree(formula: Formula, budget: Budget) -> dict[str, Any]:
    """A tree for the kernel. Raises `Solved` if there is a solution, and `Stuck` if neither is found."""
    root = Branch().assuming(formula)
    try:
        return _as_data(_refuted(root, budget), root)
    except Stuck:
        _guess_solution(formula, budget)
        raise


def _refuted(branch: Branch, budget: Budget) -> _Leaf | _Split:
    found = solve(branch.rows, budget)
    if isinstance(found, Conflict):
        return _leaf(found, [Consequence((row,)) for row in branch.rows])
    alternative = next((x for x in _unsplit(branch) if not _holds(x, found)), None)
    if alternative is None:
        return _without_alternatives(branch, found, budget)
    return _split(branch, alternative, budget)


def _split(branch: Branch, alternative: Junction, budget: Budget) -> _Leaf | _Split:
    cases = []
    uses: set[Row | Junction] = {alternative}
    assumed = {*branch.rows, *branch.alternatives}
    for part in alternative.parts:
        case = _refuted(branch.assuming(part), budget)
        if case.uses <= assumed:  # the split played no part
            return case
        cases.append(case)
        uses |= case.uses & assumed
    return _Split(alternative, cases, frozenset(uses))


def _without_alternatives(branch: Branch, point: Point, budget: Budget) -> _Leaf | _Split:
    values = {m[0]: x for m, x in point.items() if len(m) == 1}
    if _at(Junction(True, branch.rows + branch.alternatives), values, 0) is True:
        raise Solved(values)
    options = [Consequence((row,)) for row in branch.rows] + consequences(branch.rows, budget)
    if isinstance(found := solve([x.as_row(budget) for x in options], budget), Conflict):
        return _leaf(found, options)
    if alternative := next(_unsplit(branch), None):  # the point met it only by taking monomials for variables
        return _split(branch, alternative, budget)
    raise Stuck("the claim is not linear, and no products of its rows or squares settle it")


def _unsplit(branch: Branch) -> Iterator[Junction]:
    """The alternatives with no part among the assumptions. The first is the claim's own, and after it the
    latest are nearest to the conclusion.
    """
    assumed = {*branch.rows, *branch.alternatives}
    for alternative in (*branch.alternatives[:1], *reversed(branch.alternatives[1:])):
        cases = (Branch().assuming(part) for part in alternative.parts)
        if not any(assumed.issuperset(x.rows + x.alternatives) for x in cases):
            yield alternative


def _leaf(conflict: Conflict, options: list[Consequence]) -> _Leaf:
    summands = [(c, options[k]) for k, c in sorted(conflict.multipliers.items())]
    return _Leaf(summands, frozenset(row for _, x in summands for row in x.rows))


def _holds(formula: Row | Junction, point: Point) -> bool:
    if isinstance(formula, Row):
        return meets(point, formula)
    return (all if formula.every else any)(_holds(part, point) for part in formula.parts)


def _as_data(tree: _Leaf | _Split, branch: Branch) -> dict[str, Any]:
    if isinstance(tree, _Split):
        parts = zip(tree.cases, tree.alternative.parts, strict=True)
        cases = [_as_data(case, branch.assuming(part)) for case, part in parts]
        return {"split": branch.alternatives.index(tree.alternative), "cases": cases}
    numbers = {row: k for k, row in enumerate(branch.rows)}
    summands = []
    for factor, (rows, extra) in tree.summands:
        more = [] if extra is None else [{" ".join(m): str(c) for m, c in terms_of(extra).items()}]
        summands.append([str(modest(factor)), [numbers[row] for row in rows], *more])
    return {"sum": summands}


def _rows(formula: Formula) -> Iterator[Row]:
    if isinstance(formula, Junction):
        yield from (row for part in formula.parts for row in _rows(part))
    elif isinstance(formula, Row):
        yield formula


def _at(formula: Formula, values: dict[Variable, Rational], default: int | None = None) -> Formula:
    """The formula with values for some variables, or with a default for all."""
    if isinstance(formula, Junction):
        return joined(formula.every, (_at(part, values, default) for part in formula.parts))
    if isinstance(formula, bool):
        return formula
    parts: list[tuple[Rational, Number]] = []
    for monomial, c in formula.polynomial.terms.items():
        known = [values.get(x, default) for x in monomial]
        for value in known:
            c *= 1 if value is None else value
        parts.append(
            (c, from_terms({tuple(x for x, k in zip(monomial, known, strict=True) if k is None): 1}))
        )
    return compared(combination(parts), formula.relation)


def _guess_solution(formula: Formula, budget: Budget) -> None:
    """Give small values to enough variables that the rest is linear, and solve that."""
    generator = random.Random(0)
    monomials = sorted(
        {m for row in _rows(formula) if degree(row) > 1 for m in row.polynomial.terms if len(m) > 1}
    )
    for attempt in range(_GUESSES):
        values: dict[Variable, Rational] = {}
        reach, density = 1 + attempt // 10, generator.choice([0.3, 0.6, 1])
        while left := Counter(
            x for m in monomials for x in m if sum(y not in values for y in m) > 1 and x not in values
        ):
            budget.tick()
            x = max(left, key=lambda y: (y.role is not Role.AUXILIARY, left[y] * generator.uniform(1, 2)))
            size = generator.randint(-reach, reach) * (generator.random() < density)
            values[x] = size if attempt % 4 < 3 else Fraction(size, 2 * reach)
        if (rest := _at(formula, values)) is not False:
            try:
                _refuted(Branch().assuming(rest), budget)
            except Solved as solved:
                raise Solved(values | solved.values) from None
