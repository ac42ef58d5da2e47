"""Exact linear feasibility: a point that meets all rows, or Farkas multipliers that show there is none.

Each monomial counts as one variable. HiGHS only suggests which rows matter; the answer is found exactly.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gametheory.kernel.budget import Budget, Rational
from gametheory.kernel.fixed_n.formulas import Row, compared
from gametheory.kernel.polynomials import Monomial

Point = dict[Monomial, Rational]  # a monomial that is left out is 0
Line = dict[Any, Rational]  # by monomial or by row number; None holds the constant

_EXACT_ROWS = 50  # fewer are solved sooner than HiGHS is called


@dataclass(frozen=True)
class Conflict:
    """A multiplier for some of the rows, by number."""

    multipliers: dict[int, Rational]


def solve(rows: Sequence[Row], budget: Budget) -> Point | Conflict:
    if len(rows) > _EXACT_ROWS and (guided := _guided(rows, budget)) is not None:
        return guided
    return _exactly(rows, budget)


def meets(point: Point, row: Row) -> bool:
    value = sum(c * point.get(monomial, 0) if monomial else c for monomial, c in row.polynomial.terms.items())
    return compared(value, row.relation) is True


def _exactly(rows: Sequence[Row], budget: Budget) -> Point | Conflict:
    """The simplex method with Bland's rule.

    The constants are multiples of one more variable, (), which is at least 1. The system can then be
    scaled, so a strict row may as well be at least 1.
    """
    table: dict[int, Line] = {
        k: {**row.polynomial.terms, None: -(row.relation == ">")} for k, row in enumerate(rows)
    }
    table[len(rows)] = {(): 1, None: -1}
    equations = {k for k, row in enumerate(rows) if row.relation == "=="}
    solved: list[tuple[Monomial, Line]] = []
    while broken := [k for k, line in table.items() if line[None] < 0 or (line[None] and k in equations)]:
        budget.tick()
        leaving = min(broken)
        line = table.pop(leaving)
        sign = 1 if line[None] < 0 else -1
        free = [x for x in line if isinstance(x, tuple)]
        helpful = [x for x in line if isinstance(x, int) and x not in equations and sign * line[x] > 0]
        if not free and not helpful:
            multipliers = {leaving: sign, **{k: -sign * c for k, c in line.items() if k is not None}}
            return Conflict({k: c for k, c in multipliers.items() if k < len(rows)})
        entering: Any = max(free) if free else min(helpful)
        scale = Fraction(1, line.pop(entering))
        line = {leaving: scale, **{x: -c * scale for x, c in line.items()}}
        for other in table.values():
            _substitute(other, entering, line, budget)
        if free:  # it has no bound to break, so its value can wait
            solved.append((entering, line))
        else:
            table[entering] = line
    values: Line = {None: 1, **{k: line[None] for k, line in table.items()}}
    for monomial, line in reversed(solved):
        values[monomial] = sum(c * values.get(x, 0) for x, c in line.items())
    return {x: Fraction(values[x], values[()]) for x, _ in solved if x and values[x]}


def _substitute(line: Line, variable: Any, replacement: Line, budget: Budget) -> None:
    if factor := line.pop(variable, 0):
        budget.tick()
        for x, c in replacement.items():
            line[x] = line.get(x, 0) + factor * c
            if not line[x] and x is not None:
                del line[x]


def _guided(rows: Sequence[Row], budget: Budget) -> Point | Conflict | None:
    import numpy as np
    from scipy import sparse
    from scipy.optimize import linprog

    columns: dict[Monomial, int] = {(): 0}
    entries = [(len(rows), 0, 1.0)]
    for k, row in enumerate(rows):
        largest = max(max(c, -c) for c in row.polynomial.terms.values())
        entries += [
            (k, columns.setdefault(x, len(columns)), float(c / largest))
            for x, c in row.polynomial.terms.items()
        ]
    at_row, at_column, data = zip(*entries, strict=True)
    matrix = sparse.csr_array((data, (at_row, at_column)))
    strict = np.array([*(row.relation == ">" for row in rows), True], dtype=float)
    equal = np.array([*(row.relation == "==" for row in rows), False])

    def program(cost: Any, **constraints: Any) -> Any:
        return linprog(cost, method="highs-ds", options={"time_limit": budget.left()}, **constraints).x

    target = np.append(np.zeros(len(columns)), 1)
    bounds = [(None if x else 0, None) for x in equal]
    multipliers = program(
        ~equal * 1.0, A_eq=sparse.vstack([matrix.T, strict[None]]), b_eq=target, bounds=bounds
    )
    if multipliers is not None:
        support = np.flatnonzero(multipliers[:-1]).tolist()
        found = _exactly([rows[k] for k in support], budget)
        return (
            Conflict({support[k]: c for k, c in found.multipliers.items()})
            if isinstance(found, Conflict)
            else None
        )
    split = sparse.hstack([matrix, -matrix], format="csr")  # the least sum of magnitudes has few non-zeros
    x = program(
        np.ones(split.shape[1]),
        A_ub=-split[~equal],
        b_ub=-strict[~equal],
        A_eq=split[equal],
        b_eq=strict[equal],
    )
    if x is None:
        return None
    values = [Fraction(a).limit_denominator(10_000) for a in x[: len(columns)] - x[len(columns) :]]
    point: Point = {m: values[k] / values[0] for m, k in columns.items() if k and values[k] and values[0]}
    return point if all(meets(point, row) for row in rows) else None
