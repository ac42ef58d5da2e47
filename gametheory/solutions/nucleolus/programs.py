"""One stage's linear program: minimise the last variable t, given `rows @ x >= bounds` and equations."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.numeric.arrays import Array
from gametheory.numeric.echelon import CONSTANT
from gametheory.numeric.simplex import Conflict, Constraint, feasible_point

_TOLERANCES = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10, "presolve": False}
_LEAST_DUAL = 1e-8


class Optimum(NamedTuple):
    """A best point, and the rows with a positive dual, which are tight at every best point."""

    point: Sequence[Any]
    binding: list[int]


def by_highs(rows: Array, bounds: Sequence[Any], equations: Array, sides: Sequence[Any]) -> Optimum | None:
    """In floats; None if HiGHS fails."""
    from scipy.optimize import linprog

    found = linprog(
        c=np.eye(rows.shape[1])[-1],
        A_ub=-rows,
        b_ub=-np.array(bounds, dtype=float),
        A_eq=equations,
        b_eq=np.array(sides, dtype=float),
        bounds=(None, None),
        method="highs-ds",
        options=_TOLERANCES,
    )
    if not found.success:
        return None
    return Optimum(found.x, np.flatnonzero(found.ineqlin.marginals < -_LEAST_DUAL).tolist())


def exactly(rows: Array, bounds: Sequence[Any], equations: Array, sides: Sequence[Any]) -> Optimum | None:
    """In fractions, by raising t until it is feasible; None if there is no least t.

    While t is too low, Farkas multipliers y combine the constraints into (y @ slopes) t >= y @ bounds, which
    is a higher lower bound on t. Once that bound is feasible it is the optimum, and y is a dual solution.
    """
    matrix, limits = np.concatenate([rows, equations]).tolist(), [*bounds, *sides]
    relations = [">="] * len(rows) + ["=="] * len(equations)
    # Every program here holds a coalition and its complement, so t is at least minus half this sum.
    t: Any = -1 - sum(map(abs, limits))
    binding = None
    while True:
        constraints = [
            Constraint(_line(row[:-1], row[-1] * t - limit), relation)
            for row, limit, relation in zip(matrix, limits, relations, strict=True)
        ]
        found = feasible_point(constraints)
        if not isinstance(found, Conflict):
            payoffs = [Fraction(found.get((i,), 0)) for i in range(rows.shape[1] - 1)]
            return None if binding is None else Optimum([*payoffs, t], binding)
        multipliers = found.multipliers.items()
        if not (slope := sum(y * matrix[k][-1] for k, y in multipliers)):
            return None
        t = Fraction(sum(y * limits[k] for k, y in multipliers), slope)
        binding = [k for k in found.multipliers if k < len(rows)]


def is_balanced(vectors: Array) -> bool:
    """Whether some positive weights, one for each row, add the rows up to 0."""
    positive = [Constraint({(k,): 1}, ">") for k in range(len(vectors))]
    vanishing = [Constraint(_line(column, 0), "==") for column in vectors.T.tolist()]
    return not isinstance(feasible_point(vanishing + positive), Conflict)


def _line(coefficients: Sequence[int], constant: Any) -> dict[Any, Any]:
    line = {(i,): c for i, c in enumerate(coefficients)} | {CONSTANT: constant}
    return {x: c for x, c in line.items() if c}
