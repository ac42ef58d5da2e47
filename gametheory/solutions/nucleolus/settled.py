"""The payoffs that are fixed so far, as exact linear equations."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.numeric.arrays import Array


class Span:
    """Equations x(S) == payoff for independent coalitions S, in reduced echelon form."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.masks: list[int] = []
        self.payoffs: list[Fraction] = []
        self._rows: dict[int, list[Fraction]] = {}  # by pivot; the last entry is the right side

    def _reduced(self, row: list[Fraction]) -> list[Fraction]:
        for pivot, other in self._rows.items():
            if factor := row[pivot]:
                row = [a - factor * b if b else a for a, b in zip(row, other, strict=True)]
        return row

    def _row(self, mask: int, payoff: Fraction) -> list[Fraction]:
        return self._reduced([*(Fraction(mask >> i & 1) for i in range(self.n)), payoff])

    def add(self, mask: int, payoff: Fraction) -> None:
        """Fix a coalition's payoff, unless the others fix it already."""
        row = self._row(mask, payoff)
        if (pivot := next((i for i in range(self.n) if row[i]), None)) is not None:
            row = [x / row[pivot] for x in row]
            for key, other in self._rows.items():
                if factor := other[pivot]:
                    self._rows[key] = [a - factor * b if b else a for a, b in zip(other, row, strict=True)]
            self._rows[pivot] = row
            self.masks.append(mask)
            self.payoffs.append(payoff)

    def is_full(self) -> bool:
        return len(self.masks) == self.n

    def point(self) -> list[Fraction]:
        """A solution, with 0 for each player who is still free."""
        return [self._rows[i][-1] if i in self._rows else Fraction(0) for i in range(self.n)]

    def directions(self) -> list[list[int]]:
        """A basis, in integers, of the transfers that keep every fixed payoff."""
        basis = []
        for free in (i for i in range(self.n) if i not in self._rows):
            vector = [-self._rows[i][free] if i in self._rows else Fraction(i == free) for i in range(self.n)]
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
    """Fewer vectors, as digits of int64s, such that a coalition's sums are all 0 in both or in neither."""
    packed = [[0] * n]
    for vector in vectors:
        radix = 2 * sum(map(abs, vector)) + 1
        joined = [a * radix + b for a, b in zip(packed[-1], vector, strict=True)]
        if sum(map(abs, joined)) < 1 << 62:
            packed[-1] = joined
        else:
            packed.append(vector)
    return packed
