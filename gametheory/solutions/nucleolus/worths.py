"""A table whose excesses are compared exactly, at nearly the speed of floats.

Floats decide each comparison that lies beyond the bound on their rounding, and fractions decide the others.
The worths of a float game are taken as the fractions that they are.
"""

import sys
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import player_count, subset_sums
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers


class Worths:
    """A table of exact numbers or floats."""

    def __init__(self, table: Numbers) -> None:
        self.table, self.n = table, player_count(len(table))
        self._unit, self._floats = in_unit_of_largest(table)

    def __getitem__(self, mask: int) -> Fraction:
        return Fraction(self.table.item(mask))

    def above(self, payoffs: Sequence[Fraction], level: Fraction, among: Array) -> tuple[Array, Array]:
        """The coalitions with v(S) - x(S) > level, of those flagged in `among`, and by about how much."""
        rounded = np.array([float(x / self._unit) for x in (*payoffs, level)])
        gaps = self._floats - subset_sums(rounded[:-1]) - rounded[-1]
        # A worth near x(S) + level is no larger than this sum, so twice the sum bounds all the terms.
        error = 2 * (self.n + 3) * sys.float_info.epsilon * np.abs(rounded).sum() + sys.float_info.min
        masks = np.flatnonzero(among & (gaps >= -error))
        amounts, close = gaps[masks], np.flatnonzero(gaps[masks] <= error)
        is_above = amounts > error
        if close.size:
            exact = self.table[masks[close]].to("exact") - _paid(payoffs, masks[close])
            exact -= exact_numbers([level])
            is_above[close] = exact.data > 0
            amounts[close] = error * in_unit_of_largest(exact)[1]
        return masks[is_above], amounts[is_above]


def _paid(payoffs: Sequence[Fraction], masks: Array) -> Numbers:
    """x(S) for each of the coalitions, from a short table for either half of the players."""
    half = len(payoffs) // 2
    low, high = (exact_numbers(x).linear(subset_sums, len(payoffs)) for x in (payoffs[:half], payoffs[half:]))
    return low[masks % (1 << half)] + high[masks >> half]


def in_unit_of_largest(values: Numbers) -> tuple[Fraction, Array]:
    """The largest absolute value, or else 1, and all the values as floats in that unit."""
    if values.system == "float":
        largest = float(np.abs(values.data).max()) or 1.0
        return Fraction(largest), values.data / largest
    numerator = values.magnitude or 1
    return Fraction(numerator, values.denominator), Numbers(values.data, "exact", numerator).floats()
