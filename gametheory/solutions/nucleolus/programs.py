"""Small linear programs: minimise the last variable, subject to `rows @ x >= bounds` and some equations."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.numeric.arrays import Array

_TOLERANCES = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10, "presolve": False}
_LEAST_DUAL = 1e-8


class Optimum(NamedTuple):
    point: Sequence[Any]
    binding: list[int]  # the rows with a positive dual, which are tight in every optimum


def by_highs(rows: Array, bounds: Sequence[Any], equations: Array, sides: Sequence[Any]) -> Optimum | None:
    """In floats; None if HiGHS fails."""
    from scipy.optimize import linprog

    cost, limits = np.eye(rows.shape[1])[-1], -np.array(bounds, dtype=float)
    found = linprog(
        cost,
        -rows,
        limits,
        equations,
        np.array(sides, dtype=float),
        (None, None),
        "highs-ds",
        options=_TOLERANCES,
    )
    return (
        Optimum(found.x, np.flatnonzero(found.ineqlin.marginals < -_LEAST_DUAL).tolist())
        if found.success
        else None
    )


def exactly(rows: Array, bounds: Sequence[Any], equations: Array, sides: Sequence[Any]) -> Optimum | None:
    """In fractions, through the dual program."""
    columns = np.concatenate([rows, equations, -equations]).tolist()
    found = maximum(columns, [*bounds, *sides, *(-x for x in sides)], [0] * (rows.shape[1] - 1) + [1])
    return found and Optimum(found[1], [k for k in found[0] if k < len(rows)])


def maximum(
    columns: Sequence[Sequence[int]], gains: Sequence[Any], target: Sequence[int]
) -> tuple[list[int], list[Fraction]] | None:
    """Maximise gains @ y over y >= 0 with sum(y[k] * columns[k]) == target, by the simplex method.

    Gives the k with y[k] > 0 and the dual solution, or None if there is no maximum.
    """
    m, width = len(target), len(columns)
    signs = [-1 if x < 0 else 1 for x in target]
    table = [
        [Fraction(sign * column[r]) for column in columns]
        + [Fraction(r == k) for k in range(m)]
        + [Fraction(abs(target[r]))]
        for r, sign in enumerate(signs)
    ]
    basis = list(range(width, width + m))  # one artificial variable for each equation

    def pivot(r: int, k: int) -> None:
        basis[r], table[r] = k, [x / table[r][k] for x in table[r]]
        for other, row in enumerate(table):
            if other != r and row[k]:
                table[other] = [a - row[k] * b if b else a for a, b in zip(row, table[r], strict=True)]

    def improve(prices: Sequence[Any]) -> bool:
        """Bland's rule. The table's extra row holds the reduced costs."""
        table[m:] = [
            [
                sum((prices[b] * table[r][k] for r, b in enumerate(basis)), Fraction(-x))
                for k, x in enumerate([*prices, 0])
            ]
        ]
        while (k := next((k for k in range(width) if table[m][k] < 0), None)) is not None:
            ratios = [(table[r][-1] / table[r][k], basis[r], r) for r in range(m) if table[r][k] > 0]
            if not ratios:
                return False
            pivot(min(ratios)[2], k)
        return True

    improve([0] * width + [-1] * m)
    if table[m][-1]:
        return None
    for r in range(m):
        if basis[r] >= width and (k := next((k for k in range(width) if table[r][k]), None)) is not None:
            pivot(r, k)
    if not improve([*gains, *[0] * m]):
        return None
    return [k for r, k in enumerate(basis) if table[r][-1]], [
        sign * table[m][width + r] for r, sign in enumerate(signs)
    ]
