"""Weighted least squares on part of the hypercube, where the Fourier shortcut is gone."""

from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.decomposition.graphs import Subcube
from gametheory.errors import GameTheoryError, LimitError
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, finite_floats, widest_system
from gametheory.numeric.validation import read_numbers

EXACT_NODES = 256
SYMBOLIC_NODES = 32
_DIRECT_NODES = 1024  # past this, a hypercube's LU factors fill in almost completely


def solve_components(cube: Subcube, change: Numbers) -> list[Numbers]:
    """For each player, the node values whose gradient is closest to that player's part of `change`.

    The normal equations are singular only along constants, so node 0 is held at 0.
    """
    system = widest_system([cube.weights, change])
    if system == "float":
        return [finite_floats(column) for column in _solve_floats(cube, change.floats())]
    most = EXACT_NODES if system == "exact" else SYMBOLIC_NODES
    if len(cube.masks) > most:
        raise LimitError(
            f"With {system} numbers a graph has at most {most} coalitions, not {len(cube.masks)}. "
            "Use floats, or pass exact=False."
        )
    columns = _solve_exactly(cube, change)
    if system == "exact":
        columns = [[Fraction(x) for x in column] for column in columns]
    return [read_numbers([0, *column], lambda _: "A component's value") for column in columns]


def _solve_exactly(cube: Subcube, change: Numbers) -> list[list[Any]]:
    import sympy
    from sympy.polys.matrices import DomainMatrix

    size, n = len(cube.masks), len(cube.roster)
    system = np.zeros((size, size + n), dtype=object)
    edges = zip(
        cube.tails, cube.heads, cube.directions.tolist(), cube.weights.array(), change.array(), strict=True
    )
    for tail, head, i, weight, step in edges:
        for node, other, sign in ((head, tail, 1), (tail, head, -1)):
            system[node, [node, other, size + i]] += [weight, -weight, sign * weight * step]
    matrix = DomainMatrix.from_Matrix(sympy.Matrix(system[1:, 1:]))
    reduced = matrix.to_field().rref()[0][:, size - 1 :].to_Matrix()
    return [list(reduced[:, i]) for i in range(n)]


def _solve_floats(cube: Subcube, change: Array) -> list[Array]:
    from scipy import sparse
    from scipy.sparse.linalg import cg, splu

    count, size = len(change), len(cube.masks)
    rows = np.arange(count)
    entries = (np.repeat([1.0, -1.0], count), (np.tile(rows, 2), np.concatenate([cube.heads, cube.tails])))
    gradient = sparse.csr_array(entries, shape=(count, size))[:, 1:]
    weights = cube.weights.floats() / cube.weights.floats().max()
    matrix = (gradient.T @ sparse.diags_array(weights) @ gradient).tocsc()
    scale = np.abs(change).max() or 1.0
    sides = [
        gradient.T @ (weights * (change / scale) * (cube.directions == i)) for i in range(len(cube.roster))
    ]
    if size <= _DIRECT_NODES:
        solutions = list(map(splu(matrix).solve, sides))
    else:
        runs = [cg(matrix, side, rtol=1e-14, M=sparse.diags_array(1 / matrix.diagonal())) for side in sides]
        if any(status for _, status in runs):
            raise GameTheoryError("The solve did not converge: the graph's weights span too wide a range.")
        solutions = [solution for solution, _ in runs]
    return [np.concatenate([[0.0], solution * scale]) for solution in solutions]
