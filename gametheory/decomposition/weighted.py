"""The Hodge components on a weighted part of the hypercube, by least squares.

Let G be the gradient, with a row for each edge and a column for each node, and W the diagonal matrix of
the edges' weights. Let g_i be the game's change along player i's edges, and 0 on the others. Player i's
component x solves the normal equations

    Gᵀ W G x = Gᵀ W g_i.

The Fourier characters do not diagonalize Gᵀ W G, so each player needs a solve.
"""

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
    """Row-reduce the normal equations, with one right side for each player. Node 0 is left out."""
    import sympy
    from sympy.polys.matrices import DomainMatrix

    size, n = len(cube.masks), len(cube.roster)
    system = np.zeros((size, size + n), dtype=object)
    edges = zip(
        cube.tails, cube.heads, cube.directions.tolist(), cube.weights.array(), change.array(), strict=True
    )
    for tail, head, i, weight, step in edges:
        for node, other, sign in ((head, tail, 1), (tail, head, -1)):
            system[node, node] += weight
            system[node, other] -= weight
            system[node, size + i] += sign * weight * step
    matrix = DomainMatrix.from_Matrix(sympy.Matrix(system[1:, 1:]))
    reduced, _ = matrix.to_field().rref()
    solutions = reduced[:, size - 1 :].to_Matrix()
    return [list(solutions[:, i]) for i in range(n)]


def _solve_floats(cube: Subcube, change: Array) -> list[Array]:
    """Solve the normal equations in floats: directly on a small graph, and iteratively on a large one."""
    from scipy import sparse

    # Weights and changes are scaled to at most 1, so that their products do not overflow.
    weights = cube.weights.floats() / cube.weights.floats().max()
    scale = np.abs(change).max() or 1.0
    weighted_change = weights * (change / scale)
    gradient = _gradient_matrix(cube)[:, 1:]  # node 0 is held at 0
    matrix = (gradient.T @ sparse.diags_array(weights) @ gradient).tocsc()
    sides = [gradient.T @ np.where(cube.directions == i, weighted_change, 0) for i in range(len(cube.roster))]
    solve = _by_factoring if len(cube.masks) <= _DIRECT_NODES else _by_conjugate_gradients
    return [np.concatenate([[0.0], solution * scale]) for solution in solve(matrix, sides)]


def _gradient_matrix(cube: Subcube) -> Any:
    """The sparse matrix G. An edge's row has 1 at its head and -1 at its tail."""
    from scipy import sparse

    count = len(cube.heads)
    entries = np.repeat([1.0, -1.0], count)
    rows = np.tile(np.arange(count), 2)
    columns = np.concatenate([cube.heads, cube.tails])
    return sparse.csr_array((entries, (rows, columns)), shape=(count, len(cube.masks)))


def _by_factoring(matrix: Any, sides: list[Array]) -> list[Array]:
    """One sparse LU factorization serves every right side."""
    from scipy.sparse.linalg import splu

    factors = splu(matrix)
    return [factors.solve(side) for side in sides]


def _by_conjugate_gradients(matrix: Any, sides: list[Array]) -> list[Array]:
    """Conjugate gradients, with Jacobi's preconditioner: the inverse of the diagonal."""
    from scipy import sparse
    from scipy.sparse.linalg import cg

    preconditioner = sparse.diags_array(1 / matrix.diagonal())
    solutions = []
    for side in sides:
        solution, status = cg(matrix, side, rtol=1e-14, M=preconditioner)
        if status != 0:
            raise GameTheoryError("The solve did not converge: the graph's weights span too wide a range.")
        solutions.append(solution)
    return solutions
