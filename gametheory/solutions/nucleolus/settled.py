"""The coalitions whose payoffs are settled so far, as exact linear equations."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import positions, subset_sums
from gametheory.numeric.arrays import Array
from gametheory.numeric.echelon import CONSTANT, Echelon


class Span:
    """Equations x(S) == payoff for linearly independent coalitions S. They settle every S in their span."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.masks: list[int] = []
        self.payoffs: list[Fraction] = []
        self._echelon = Echelon()

    def add(self, mask: int, payoff: Fraction, last: int = 0) -> None:
        """Settle a coalition's payoff, unless the others settle it already.

        The payoff includes `last` times the last unknown.
        """
        further = {self.n - 1: last} if last else {}
        if self._echelon.add({**dict.fromkeys(positions(mask), 1), **further, CONSTANT: -payoff}):
            self.masks.append(mask)
            self.payoffs.append(payoff)

    def is_full(self) -> bool:
        """Whether every player's payoff is settled."""
        return len(self.masks) == self.n

    def point(self) -> list[Fraction]:
        """A solution, with 0 for each player who is still free."""
        solved = self._echelon.solved
        return [Fraction(solved.get(i, {}).get(CONSTANT, 0)) for i in range(self.n)]

    def directions(self) -> list[list[int]]:
        """A basis, in integers, of the transfers that keep every settled payoff: one for each free player."""
        solved, basis = self._echelon.solved, []
        for free in range(self.n):
            if free not in solved:
                vector = [solved.get(i, {i: 1}).get(free, 0) for i in range(self.n)]
                scale = math.lcm(*(x.denominator for x in vector))
                basis.append([int(x * scale) for x in vector])
        return basis

    def unsettled(self) -> Array:
        """For each coalition, whether some such transfer changes its payoff."""
        moving = np.zeros(1 << self.n, dtype=bool)
        for vector in _packed(self.directions(), self.n):
            moving |= subset_sums(np.array(vector, dtype=np.int64)) != 0
        return moving


def _packed(vectors: Sequence[list[int]], n: int) -> list[list[int]]:
    """Fewer vectors, such that a coalition's sums are all 0 in both lists or in neither.

    Each pass over the table is costly, so several vectors share one as the digits of an int64. With a radix
    above twice the largest sum of b, a * radix + b sums to 0 only where both a and b do.
    """
    packed = [[0] * n]
    for vector in vectors:
        radix = 2 * sum(map(abs, vector)) + 1
        joined = [a * radix + b for a, b in zip(packed[-1], vector, strict=True)]
        if sum(map(abs, joined)) < 1 << 62:
            packed[-1] = joined
        else:
            packed.append(vector)
    return packed
