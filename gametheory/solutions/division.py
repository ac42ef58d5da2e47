"""Divide each dividend by a whole number of its own, as the weighted Shapley and Owen values do."""

import math
from fractions import Fraction

import numpy as np

from gametheory.errors import LimitError
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import EXACT_BITS
from gametheory.numeric.numbers import Numbers, exact_numbers

_MOST_DENOMINATOR_BITS = 1 << 17


def divided(amounts: Numbers, divisors: Array) -> Numbers:
    """Each amount over its own positive integer. Exact quotients need a common denominator of modest size."""
    if amounts.system == "float":
        return Numbers(amounts.data / Numbers(divisors, "exact").floats(), "float")
    needed = np.where(amounts.data.astype(bool), divisors, 1)  # an amount of 0 needs no denominator
    distinct, places = np.unique(needed, return_inverse=True)
    common = 1
    for divisor in distinct.tolist():
        common = math.lcm(common, divisor)
        if common.bit_length() > min(_MOST_DENOMINATOR_BITS, EXACT_BITS // len(amounts)):
            raise LimitError("With these weights, the exact denominators pass the limit. Pass exact=False.")
    return amounts * exact_numbers([Fraction(1, x) for x in distinct.tolist()])[places]
