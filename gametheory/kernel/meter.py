"""Limits on the kernel's work, so that no claim or certificate can exhaust time or memory."""

import math
import time
from fractions import Fraction

from gametheory.errors import LimitError

Rational = int | Fraction

MOST_BITS = 1 << 15  # of one number's numerator or denominator
MOST_TERMS = 1 << 19  # of one polynomial or sum of products
MOST_STORED = 1 << 22  # terms held at once


class Stuck(Exception):
    """The claim lies outside a method's reach. That says nothing of its truth."""


class OutOfTime(LimitError):
    """The time limit has passed."""


class Meter:
    """A deadline, which every loop of the kernel consults."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.deadline = seconds, time.monotonic() + seconds

    def tick(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime(f"The time limit of {self.seconds:g} s has passed.")

    def left(self) -> float:
        return max(0.0, self.deadline - time.monotonic())

    def portion(self, share: float, most: float = math.inf) -> "Meter":
        """A meter for one attempt, with a share of the time that is left."""
        return Meter(min(self.left() * share, most))


def require_few(count: int, most: int = MOST_TERMS) -> None:
    """Refuse to build a calculation with more than `most` terms."""
    if count > most:
        raise LimitError(f"The calculation needs more than the limit of {most:,} terms. Try fewer players.")


def bits(number: Rational) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def require_bits(count: int) -> None:
    """Refuse to compute a number of more than `MOST_BITS` bits."""
    if count > MOST_BITS:
        raise LimitError(f"A number in the calculation passes the limit of {MOST_BITS:,} bits.")


def modest(number: Rational) -> Rational:
    """A number within the limit, as an int if it is whole, since those are faster."""
    above, below = number.as_integer_ratio()
    if above.bit_length() > MOST_BITS or below.bit_length() > MOST_BITS:
        require_bits(bits(number))
    return above if below == 1 else number
