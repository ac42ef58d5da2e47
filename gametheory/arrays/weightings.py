"""Weightings by coalition size: ways to draw a random coalition that treat all players alike.

A semivalue is a player's mean marginal contribution to such a coalition of the others. One number,
`chance`, describes a weighting, so each kind of game can evaluate all of them in its own way.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction


class Weighting(ABC):
    """A distribution over coalitions under which only size matters."""

    @abstractmethod
    def chance(self, inside: int, outside: int) -> Fraction:
        """The probability that `inside` named players all join and `outside` others all stay out."""

    def by_coalition(self, m: int) -> list[Fraction]:
        """The probability of any one coalition of each size 0..m, among m players."""
        return [self.chance(s, m - s) for s in range(m + 1)]


@dataclass(frozen=True)
class Beta(Weighting):
    """Draw x with density proportional to x**(a - 1) * (1 - x)**(b - 1); each joins with chance x."""

    a: int | Fraction
    b: int | Fraction

    def chance(self, inside: int, outside: int) -> Fraction:
        return _rising(self.a, inside) * _rising(self.b, outside) / _rising(self.a + self.b, inside + outside)

    def by_coalition(self, m: int) -> list[Fraction]:
        chances = [self.chance(0, m)]
        for s in range(m):
            chances.append(chances[-1] * Fraction(self.a + s, self.b + m - s - 1))
        return chances


def _rising(x: int | Fraction, k: int) -> Fraction:
    p, q = x.numerator, x.denominator
    return Fraction(math.prod(range(p, p + k * q, q)), q**k)


UNIFORM = Beta(1, 1)  # Shapley's weighting: every size is equally likely
