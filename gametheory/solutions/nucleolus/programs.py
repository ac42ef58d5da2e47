"""One stage's linear program: minimise the last variable t, given `rows @ x >= bounds` and equations."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.numeric.arrays import Array
from gametheory.numeric.echelon import CONSTANT
from gametheory.numeric.numbers import exact_numbers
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
    """In fractions, by the dual simplex method; None if no point is feasible.

    A basis is a set of rows that meet in a point. It starts from remote bounds on the variables, and takes in
    the row that is broken most, until none is. The point (t, x) rises lexicographically, so no basis recurs.
    The basis's inverse is `edges / determinant`, in whole numbers by Bareiss's exact division.
    """
    width = rows.shape[1]
    limits = exact_numbers([*bounds, *sides, *(-side for side in sides)])
    floors = limits.data.astype(object)
    matrix = np.roll(np.concatenate([rows, equations, -equations]), 1, axis=1).astype(object)  # t comes first
    remote = math.factorial(width + 1) * (1 + np.abs(floors).sum())  # beyond any vertex, by Cramer's rule
    basis, basic_floors = [-1] * width, np.full(width, -remote, object)
    edges, determinant = np.eye(width, dtype=int).astype(object), 1
    while True:
        point = edges @ basic_floors
        slacks = matrix @ point - floors * determinant
        entering = int(slacks.argmin())
        if slacks[entering] >= 0:
            break
        rates = matrix[entering] @ edges
        if rates.max() <= 0:
            return None
        leaving = _least_ratio(edges, rates)
        edge = edges[:, leaving]
        edges = (edges * rates[leaving] - np.outer(edge, rates)) // determinant
        edges[:, leaving], determinant = edge, rates[leaving]
        basis[leaving], basic_floors[leaving] = entering, floors[entering]
    t, *payoffs = (Fraction(x, determinant * limits.denominator) for x in point)
    binding = [k for k, dual in zip(basis, edges[0], strict=True) if dual > 0 and 0 <= k < len(rows)]
    return Optimum([*payoffs, t], sorted(binding))


def _least_ratio(edges: Array, rates: Array) -> int:
    """The edge with a positive rate for which edge / rate is lexicographically least."""
    rising = np.flatnonzero(rates > 0).tolist()
    common = math.lcm(*rates[rising])
    least: int = min(rising, key=lambda k: (edges[:, k] * (common // rates[k])).tolist())
    return least


def is_balanced(vectors: Array) -> bool:
    """Whether some positive weights, one for each row, add the rows up to 0."""
    positive = [Constraint({(k,): 1}, ">") for k in range(len(vectors))]
    vanishing = [Constraint(_line(column, 0), "==") for column in vectors.T.tolist()]
    return not isinstance(feasible_point(vanishing + positive), Conflict)


def _line(coefficients: Sequence[int], constant: Any) -> dict[Any, Any]:
    line = {(i,): c for i, c in enumerate(coefficients)} | {CONSTANT: constant}
    return {x: c for x, c in line.items() if c}
