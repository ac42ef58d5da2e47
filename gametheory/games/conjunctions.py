"""Games that are short sums of conjunctions: terms w·[S holds every player of A and none of B].

The game of a tree model is such a sum. So is a list of dividends, in which each B is empty.
Throughout, a = len(A) and b = len(B).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gametheory.cube.weightings import Weighting
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, finite_floats

_TERMS_AT_ONCE, _ROWS_AT_ONCE = 2048, 1024


@dataclass(frozen=True)
class Block:
    """Terms that share a and b. Term k has A = inside[k], B = outside[k] and w = amounts[k]."""

    inside: Array
    outside: Array
    amounts: Numbers

    @property
    def a(self) -> int:
        return int(self.inside.shape[1])

    @property
    def b(self) -> int:
        return int(self.outside.shape[1])

    @property
    def players(self) -> Array:
        """A row for each term: the positions of A, and then those of B."""
        return np.hstack([self.inside, self.outside])

    def __len__(self) -> int:
        return len(self.amounts)

    def totals(self, side: Array, n: int) -> Array:
        """For each player, the sum of the amounts of the terms that list it in `side`: inside or outside."""
        return np.bincount(side.ravel(), self.amounts.floats().repeat(side.shape[1]), n)

    def pieces(self, length: int) -> Iterator["Block"]:
        """The same terms, at most `length` at a time."""
        for start in range(0, len(self), length):
            part = slice(start, start + length)
            yield Block(self.inside[part], self.outside[part], self.amounts[part])


def in_floats(blocks: Sequence[Block]) -> list[Block]:
    """The same terms, with their amounts rounded."""
    return [replace(block, amounts=block.amounts.to("float")) for block in blocks]


def worth_at(blocks: Sequence[Block], rows: Array) -> Array:
    """The sum of the terms, in floats, at each row of a boolean matrix."""
    worth = np.zeros(len(rows))
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        # For each player, a bit for each coalition: eight conjunctions are tested with one byte.
        has_joined = np.packbits(np.ascontiguousarray(rows[part].T), axis=1)
        for block in blocks:
            for piece in block.pieces(_TERMS_AT_ONCE):
                all_of_a = np.bitwise_and.reduce(has_joined.take(piece.inside.T, axis=0))
                any_of_b = np.bitwise_or.reduce(has_joined.take(piece.outside.T, axis=0))
                holds = np.unpackbits(all_of_a & ~any_of_b, axis=1, count=len(worth[part]))
                worth[part] += np.einsum("k,kc->c", piece.amounts.floats(), holds)
    return worth


@dataclass(frozen=True)
class ConjunctionSummary:
    """The `Summary` of a sum of conjunctions on n players, in floats."""

    blocks: Sequence[Block]
    n: int

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        # A member of A switches the term on, and a member of B switches it off, if all others comply.
        means = np.zeros(self.n)
        for block in self.blocks:
            if block.a:
                means += float(weighting.chance(block.a - 1, block.b)) * block.totals(block.inside, self.n)
            if block.b:
                means -= float(weighting.chance(block.a, block.b - 1)) * block.totals(block.outside, self.n)
        return finite_floats(means)

    def mean_gain(self, weighting: Weighting) -> Numbers:
        gain = 0.0
        for block in self.blocks:
            chance = weighting.chance(block.a, block.b)
            if not block.a:  # the term is part of v({})
                chance -= 1
            gain += float(chance) * block.amounts.floats().sum()
        return finite_floats(np.array([gain]))

    def gains_by_size(self) -> Numbers:
        n, sizes = self.n, np.arange(self.n + 1)
        means = np.zeros(n + 1)
        for block in self.blocks:
            # Place A's players one by one among the s members, and then B's among the n - s others.
            chances = np.ones(n + 1)
            for j in range(block.a):
                chances *= (sizes - j) / (n - j)
            for j in range(block.b):
                chances *= (n - sizes - j) / (n - block.a - j)
            means += chances * block.amounts.floats().sum()
        return finite_floats(means - means[0])
