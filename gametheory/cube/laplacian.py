"""The hypercube's Laplacian L, and solving L u = v without the Fourier transform.

L's eigenvectors are the Fourier characters, with eigenvalue 2|T| for the character of T. The solvers use
only that list of eigenvalues, and really apply L, so they are a check on the Fourier route.
"""

import math
from fractions import Fraction
from functools import cache

import numpy as np

from gametheory.cube.bitmasks import player_count, toggled
from gametheory.cube.transforms import CHUNK_BITS, bit_groups, require_few_terms
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_exact_solve
from gametheory.numeric.numbers import Numbers, finite_floats

_TOLERANCE = 1e-15  # of the residual's norm, relative to the right side's


def apply_laplacian(table: Numbers) -> Numbers:
    """(L v)(S) = the sum over players i of v(S) - v(S ^ {i})."""
    return (table - table[0]).linear(_laplacian, 2 * player_count(len(table)))


def solve_laplacian(table: Numbers) -> Numbers:
    """A potential u with L u = v - mean(v). It equals the pseudoinverse's answer up to a constant."""
    centred = table - table[0]
    if table.system == "float":
        return finite_floats(_conjugate_gradients(centred.data))
    require_few_terms(centred)
    require_exact_solve(player_count(len(table)))
    return _by_polynomial(centred)


def _laplacian(data: Array) -> Array:
    n = player_count(len(data))
    if data.dtype != object:
        return _by_blocks(data, np.empty(len(data)))
    result = data * n
    for i in range(n):
        result -= toggled(data, i)
    return result


@cache
def _block(width: int) -> Array:
    """The Laplacian of a small cube. The whole is the sum of these over groups of bits."""
    masks = np.arange(1 << width)
    adjacency = np.bitwise_count(masks[:, None] ^ masks) == 1  # coalitions that differ in one player
    block: Array = width * np.eye(1 << width) - adjacency
    return block


def _by_blocks(data: Array, out: Array) -> Array:
    """Write L data into `out`, in floats: first for the bits within a chunk, then for those across chunks."""
    n = player_count(len(data))
    inner = min(n, CHUNK_BITS)
    (_, first), *groups = bit_groups(0, inner)
    buffer = np.empty(1 << inner)
    for source, target in zip(data.reshape(-1, 1 << inner), out.reshape(-1, 1 << inner), strict=True):
        _apply_block(_block(first), source, 0, target)
        for low, width in groups:
            _apply_block(_block(width), source, low, buffer)
            target += buffer
    for low, width in bit_groups(inner, n):
        for source, target in zip(_slabs(data, low, width), _slabs(out, low, width), strict=True):
            target += np.matmul(_block(width), source, out=buffer.reshape(source.shape))
    return out


def _apply_block(block: Array, source: Array, low: int, out: Array) -> None:
    """Multiply by `block` along the bits from `low` up, from one flat array into another."""
    if low == 0:
        np.matmul(source.reshape(-1, len(block)), block.T, out=out.reshape(-1, len(block)))
    else:
        shape = (-1, len(block), 1 << low)
        np.matmul(block, source.reshape(shape), out=out.reshape(shape))


def _slabs(data: Array, low: int, width: int) -> list[Array]:
    """Cache-sized views of `data` whose rows run along the bits from `low` up."""
    step = 1 << (CHUNK_BITS - width)
    planes = data.reshape(-1, 1 << width, 1 << low)
    return [plane[:, start : start + step] for plane in planes for start in range(0, 1 << low, step)]


def _by_polynomial(table: Numbers) -> Numbers:
    """L's non-zero eigenvalues are 2, 4, ..., 2n, so its inverse there is a polynomial in L.

    That polynomial is the sum over k of (1 - L/2)(1 - L/4)...(1 - L/(2k - 2)) / 2k, by Horner's rule.
    """
    n = player_count(len(table))
    potential = table.scaled(Fraction(1, 2 * n))
    for k in range(n - 1, 0, -1):
        step = table - potential.linear(_laplacian, 2 * n)
        potential = potential + step.scaled(Fraction(1, 2 * k))
    return potential


def _conjugate_gradients(data: Array) -> Array:
    """Solve in floats by the conjugate gradient method of Hestenes and Stiefel.

    It ends in about n steps, one for each distinct eigenvalue. `_by_polynomial` would be unstable in floats.
    """
    exponent = math.frexp(max(data.max(), -data.min()))[1]
    residual = np.ldexp(data, -exponent)  # squared norms must neither overflow nor underflow
    residual -= residual.mean()
    solution, direction, image = np.zeros(len(data)), residual.copy(), np.empty(len(data))
    norm = residual @ residual
    goal = norm * _TOLERANCE**2
    while norm > goal:
        step = norm / (direction @ _by_blocks(direction, image))
        residual -= np.multiply(image, step, out=image)
        residual -= residual.mean()  # rounding leaks into L's null space, where no step can reach it
        solution += np.multiply(direction, step, out=image)
        norm, previous = residual @ residual, norm
        direction *= norm / previous
        direction += residual
    return np.ldexp(solution, exponent, out=solution)
