"""A sum of conjunctions in another basis, with no table.

The term [A ⊆ S, B ∩ S = {}] is Π_{i ∈ A} x_i Π_{j ∈ B} (1 - x_j), where x marks the members of S. So in any
basis it has coefficients only on the subsets T of A ∪ B. By symmetry they depend only on a = len(A),
b = len(B), p = len(T ∩ A) and q = len(T ∩ B). An `Expansion` is that function of four numbers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product

import numpy as np

from gametheory.errors import LimitError
from gametheory.games.conjunctions import Block
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, concatenate, exact_numbers, finite_floats
from gametheory.numeric.scatter import sums_by_row

MOST_PRODUCTS = 1 << 26  # of a term with one of its subsets, before like ones are collected
_PRODUCTS_AT_ONCE = 1 << 20
_MATRIX_PLAYERS = 1000
_IN_CACHE = 1 << 15

Expansion = Callable[[int, int, int, int], Fraction]
Layer = tuple[Array, Numbers]  # coalitions of one size, as rising rows in lexicographic order, and values


def dividend(a: int, b: int, p: int, q: int) -> Fraction:
    """Multiplying out gives the sign (-1)**len(C) to A ∪ C, for each subset C of B."""
    return Fraction((-1) ** q if p == a else 0)


def fourier_coefficient(a: int, b: int, p: int, q: int) -> Fraction:
    """Write x = (1 - z) / 2 and 1 - x = (1 + z) / 2, and multiply out."""
    return Fraction((-1) ** p, 2 ** (a + b))


def dividend_products(blocks: Sequence[Block]) -> int:
    """The work of listing the dividends."""
    return sum(len(block) << block.b for block in blocks)


def fourier_products(blocks: Sequence[Block]) -> int:
    """The work of listing the Fourier coefficients."""
    return sum(len(block) << (block.a + block.b) for block in blocks)


def require_few_products(count: int) -> None:
    """Refuse an expansion that would take too long."""
    if count > MOST_PRODUCTS:
        raise LimitError(
            f"The game's terms multiply out to more than the limit of {MOST_PRODUCTS:,} products. A term of "
            "k players has up to 2**k; for a tree model, use shallower trees or fewer background rows."
        )


def layers(blocks: Sequence[Block], n: int, expansion: Expansion, largest: int) -> Iterator[Layer]:
    """The coefficients that are not 0, a size at a time, on the coalitions of 1 to `largest` players."""
    widest = max((block.a + block.b for block in blocks), default=0)
    suits_a_matrix = n <= _MATRIX_PLAYERS and all(x.amounts.system == "float" for x in blocks)
    for size in range(1, min(largest, widest) + 1):
        if suits_a_matrix and size == 1:
            parts = [_singles(blocks, n, expansion)]
        elif suits_a_matrix and size == 2:
            parts = [_pairs(blocks, n, expansion)]
        else:
            parts = [part for block in blocks for part in _handed_out(block, n, expansion, size)]
        if parts:
            coalitions, values = collected(parts, n)
            kept = np.flatnonzero(values.data)
            yield coalitions[kept], values[kept]


def collected(parts: Sequence[Layer], n: int) -> Layer:
    """The sum of some layers of one size."""
    coalitions = np.concatenate([coalitions for coalitions, _ in parts])
    return sums_by_row(concatenate([values for _, values in parts]), coalitions, n)


def _handed_out(block: Block, n: int, expansion: Expansion, size: int) -> Iterator[Layer]:
    """What a block's terms give to the coalitions of one size, in parts."""
    a, b = block.a, block.b
    slots, factors = [], []  # each subset T as columns of `block.players`, and its coefficient
    for p in range(max(0, size - b), min(a, size) + 1):
        factor = expansion(a, b, p, size - p)
        if factor:
            choices = product(combinations(range(a), p), combinations(range(a, a + b), size - p))
            slots += [from_a + from_b for from_a, from_b in choices]
            factors.append((factor, math.comb(a, p) * math.comb(b, size - p)))
    if not slots:
        return
    distinct = exact_numbers([factor for factor, _ in factors]).to(block.amounts.system)
    coefficients = distinct[np.repeat(range(len(factors)), [count for _, count in factors])]
    columns = np.array(slots)
    for piece in block.pieces(max(1, _PRODUCTS_AT_ONCE // len(slots))):
        coalitions = np.sort(piece.players[:, columns].reshape(-1, size), axis=1)
        yield sums_by_row((piece.amounts[:, None] * coefficients).rearranged(np.ravel), coalitions, n)


def _singles(blocks: Sequence[Block], n: int, expansion: Expansion) -> Layer:
    """The layer of all single players, in floats."""
    values = np.zeros(n)
    with np.errstate(over="ignore", invalid="ignore"):
        for block in blocks:
            if block.a:
                values += float(expansion(block.a, block.b, 1, 0)) * block.totals(block.inside, n)
            if block.b:
                values += float(expansion(block.a, block.b, 0, 1)) * block.totals(block.outside, n)
    return np.arange(n)[:, None], finite_floats(values)


def _pairs(blocks: Sequence[Block], n: int, expansion: Expansion) -> Layer:
    """The layer of all pairs, in floats. They fit an n by n matrix, so no coalition needs to be sorted."""
    matrix = np.zeros(n * n)
    with np.errstate(over="ignore", invalid="ignore"):
        for block in blocks:
            a, b = block.a, block.b
            if a + b < 2:
                continue
            first, second = _column_pairs(a + b)
            # A pair's coefficient depends on how many of its members are in A: the first a columns.
            by_members_of_a = [float(expansion(a, b, p, 2 - p)) if 2 - b <= p <= a else 0.0 for p in range(3)]
            factors = np.array(by_members_of_a)[(first < a).astype(int) + (second < a)]
            for piece in block.pieces(max(1, _IN_CACHE // len(first))):
                players = np.ascontiguousarray(piece.players.T, np.int64)
                cells = (n * players)[first] + players[second]
                np.add.at(matrix, cells.ravel(), np.outer(factors, piece.amounts.data).ravel())
        i, j = np.triu_indices(n, 1)
        return np.column_stack([i, j]), finite_floats(matrix[n * i + j] + matrix[n * j + i])


@lru_cache(maxsize=64)
def _column_pairs(width: int) -> tuple[Array, ...]:
    return np.triu_indices(width, 1)
