"""A sum of conjunctions in another basis, with no table.

The term [A ⊆ S, B ∩ S = {}] is Π_{i ∈ A} x_i Π_{j ∈ B} (1 - x_j), where x marks the members of S. So in any
basis it has coefficients only on the subsets T of A ∪ B. By symmetry they depend only on a = len(A),
b = len(B), p = len(T ∩ A) and q = len(T ∩ B). An `Expansion` is that function of four numbers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product

import numpy as np

from gametheory.errors import LimitError
from gametheory.games.conjunctions import Block
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, concatenate, exact_numbers
from gametheory.numeric.scatter import sums_by_row

MOST_PRODUCTS = 1 << 26  # of a term with one of its subsets, before like ones are collected
_PRODUCTS_AT_ONCE = 1 << 20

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
    for size in range(1, min(largest, widest) + 1):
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
