"""Sums of the squared Fourier coefficients c(T)**2, by degree and by player.

The spectrum and the squared Hodge residuals both come from these. A table is transformed. A sparse game has
two routes of its own: many short terms are multiplied out, and a few long ones are taken in pairs.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from gametheory.cube.size_sums import sums_by_size
from gametheory.cube.transforms import fourier_coefficients
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.conjunctions import Block, in_floats
from gametheory.games.expansions import (
    MOST_PRODUCTS,
    fourier_coefficient,
    fourier_products,
    layers,
    require_few_products,
)
from gametheory.games.interface import empty_value_of, require_game
from gametheory.games.sparse import conjunctions_of
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.numeric.numbers import Numbers, System, concatenate, exact_integers, exact_numbers
from gametheory.numeric.scatter import sums_at, sums_by_row

SYMBOLIC_SQUARE_PLAYERS = 6
_SMALL_TABLE_PLAYERS = 16  # up to here a table is quick, whatever the game
_PAIR_COST = 8  # a pair of terms takes about as long as this many products

# Squares that players have at degrees: player i has at degree t the sum of c(T)**2 over its T of that size.
Holdings = tuple[Array, Array, Numbers]


@dataclass(frozen=True)
class Squares:
    """Sums of (c(T) / unit)**2 over non-empty coalitions. The unit keeps floats from overflowing."""

    by_degree: Numbers
    """Over the T of each size 1..n."""
    by_player: Numbers
    """Over the T that hold each player, with each square divided by len(T)."""
    involving: Numbers
    """Over the T that hold each player."""
    unit: float


def require_small_if_symbolic(system: System, n: int) -> None:
    """Refuse to square a large symbolic game, since each square of a sum has about 4**n terms."""
    if system == "symbolic" and n > SYMBOLIC_SQUARE_PLAYERS:
        raise LimitError(
            f"Squares of a symbolic game are limited to {SYMBOLIC_SQUARE_PLAYERS} players. "
            "Substitute numbers for the symbols, or state the identity to prove."
        )


def _unit_of(values: Array) -> float:
    """A power of two near the largest value, so that dividing by it is exact."""
    _, exponent = math.frexp(np.abs(values).max(initial=0))
    return math.ldexp(0.5, exponent)


def squares_of_table(table: Numbers, n: int) -> Squares:
    """The sums, from the Walsh-Hadamard transform."""
    require_small_if_symbolic(table.system, n)
    coefficients = fourier_coefficients(table).with_first_zeroed()  # the mean is no part of the variance
    unit = 1.0
    if coefficients.system == "float":
        unit = _unit_of(coefficients.data)
        coefficients = Numbers(coefficients.data / unit, "float")
    totals, held = sums_by_size(coefficients * coefficients)
    held = held[:, 1:]
    by_player = (held * exact_numbers([Fraction(1, t) for t in range(1, n + 1)])).sum()
    return Squares(totals[1:], by_player, held.sum(), unit)


def has_sparse_route(v: BaseGame) -> bool:
    """Whether the game is sparse, and its terms are a better start than its table."""
    if require_game(v).n <= _SMALL_TABLE_PLAYERS:
        return False
    blocks = conjunctions_of(v)
    if blocks is None:
        return False
    work = min(fourier_products(blocks), _pair_work(blocks, v.n))
    return v.n > TABLE_PLAYERS or work <= min(MOST_PRODUCTS, 1 << v.n)


def squares_of_sparse(v: BaseGame, exact: bool) -> Squares:
    """The sums, from the terms of a sparse game."""
    blocks, n, unit = conjunctions_of(v) or [], v.n, 1.0
    amounts = concatenate([empty_value_of(v).scaled(0), *(block.amounts for block in blocks)])
    amounts = amounts if exact else amounts.to("float")
    require_small_if_symbolic(amounts.system, n)
    if amounts.system == "float":
        unit = _unit_of(amounts.data)
        blocks = [replace(x, amounts=Numbers(x.amounts.data / unit, "float")) for x in in_floats(blocks)]
    products, pairs = fourier_products(blocks), _pair_work(blocks, n)
    require_few_products(min(products, pairs))
    by_degree = by_player = involving = amounts[np.zeros(n, int)]  # all 0
    for players, degrees, squares in (_multiplied_out if products <= pairs else _in_pairs)(blocks, n):
        distinct, places = np.unique(degrees, return_inverse=True)
        parts = exact_numbers([Fraction(1, t) for t in distinct.tolist()]).to(squares.system)
        shares = squares * parts[places]
        by_degree += sums_at(shares, degrees - 1, n)
        by_player += sums_at(shares, players, n)
        involving += sums_at(squares, players, n)
    return Squares(by_degree, by_player, involving, unit)


def _multiplied_out(blocks: list[Block], n: int) -> Iterator[Holdings]:
    for coalitions, coefficients in layers(blocks, n, fourier_coefficient, n):
        degree = coalitions.shape[1]
        squares = (coefficients * coefficients)[np.arange(len(coalitions)).repeat(degree)]
        yield np.arange(n), np.full(n, degree), sums_at(squares, coalitions.ravel(), n)


def _pair_work(blocks: list[Block], n: int) -> int:
    """The work of `_in_pairs`: its pairs of terms, and a polynomial for each player of a term."""
    terms_of_player = np.zeros(n)
    for block in blocks:
        terms_of_player += np.bincount(block.players.ravel(), minlength=n)
    polynomials = sum(len(block) * (block.a + block.b) ** 2 for block in blocks)
    return _PAIR_COST * (int(terms_of_player @ terms_of_player) + polynomials)


def _in_pairs(blocks: list[Block], n: int) -> Iterator[Holdings]:
    """Square the sum of terms without listing its coefficients.

    Term k, of s_k players, gives a subset T the coefficient w_k Π_{j ∈ T} z_kj / 2**s_k, where z is -1 on A
    and +1 on B. Let terms k and l both hold i, and let their signs agree on p other players and differ on q.
    Then they add w_k w_l z_ki z_li x (1 + x)**p (1 - x)**q / 2**(s_k + s_l) to Σ_{T ∋ i} c(T)**2 x**len(T).
    """
    from scipy import sparse

    sizes = np.concatenate([np.full(len(x), x.a + x.b) for x in blocks])
    signs = np.concatenate([np.tile([-1] * x.a + [1] * x.b, len(x)) for x in blocks]).astype(int)
    members = np.concatenate([x.players.ravel() for x in blocks])
    z = sparse.csr_array((signs, members, np.append(0, sizes.cumsum())), shape=(len(sizes), n))
    by_column, widest = z.tocsc(), int(sizes.max())
    amounts = concatenate([x.amounts for x in blocks])
    halvings = exact_numbers([Fraction(1, 2**k) for k in range(2 * widest + 1)]).to(amounts.system)
    polynomials: dict[tuple[int, int], Numbers] = {}
    for i in np.unique(members):
        column = slice(*by_column.indptr[i : i + 2])
        terms, own_signs = by_column.indices[column], by_column.data[column]
        rows, sign = z[terms], np.outer(own_signs, own_signs)
        shared = (abs(rows) @ abs(rows).T).toarray() - 1  # p + q
        surplus = (rows @ rows.T).toarray() - sign  # p - q
        # The factor 1 / 2**(p + q) goes with the polynomial, so that neither overflows.
        weights = amounts[terms, None] * amounts[terms] * Numbers(sign, "exact")
        weights = weights * halvings[np.add.outer(sizes[terms], sizes[terms]) - shared]
        kinds = np.column_stack([(shared + surplus).ravel() // 2, (shared - surplus).ravel() // 2])
        kinds, totals = sums_by_row(weights.rearranged(np.ravel), kinds, widest)
        parts = []
        for k, (p, q) in enumerate(kinds.tolist()):
            if (p, q) not in polynomials:
                polynomials[p, q] = _krawtchouk(p, q).to(amounts.system)
            parts.append(totals[k] * polynomials[p, q])
        powers = np.concatenate([np.arange(len(part)) for part in parts])
        squares = sums_at(concatenate(parts), powers, powers.max() + 1)
        yield np.full(len(squares), i), np.arange(1, len(squares) + 1), squares


def _krawtchouk(p: int, q: int) -> Numbers:
    """The coefficients of (1 + x)**p (1 - x)**q / 2**(p + q), by Krawtchouk's three-term recurrence."""
    before, values = 0, [1]
    for t in range(p + q):
        values.append(((p - q) * values[t] - (p + q - t + 1) * before) // (t + 1))
        before = values[t]
    return exact_integers(values, 2 ** (p + q))
