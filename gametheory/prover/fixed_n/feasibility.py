"""Exact linear feasibility: a point that meets all rows, or Farkas multipliers that show there is none.

Each monomial counts as one variable. HiGHS only suggests which rows matter; the answer is found exactly.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from gametheory.kernel import Budget, Monomial, Row, compared
from gametheory.numeric.simplex import Conflict, Constraint, Point, feasible_point

_EXACT_ROWS = 50  # fewer are solved sooner than HiGHS is called


def solve(rows: Sequence[Row], budget: Budget) -> Point | Conflict:
    if len(rows) > _EXACT_ROWS and (guided := _guided(rows, budget)) is not None:
        return guided
    return _exactly(rows, budget)


def meets(point: Point, row: Row) -> bool:
    value = sum(c * point.get(monomial, 0) if monomial else c for monomial, c in row.polynomial.terms.items())
    return compared(value, row.relation) is True


def _exactly(rows: Sequence[Row], budget: Budget) -> Point | Conflict:
    return feasible_point([Constraint(row.polynomial.terms, row.relation) for row in rows], budget.tick)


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
