"""Weightings by coalition size: ways to draw a random coalition that treat all players alike.

A semivalue is a player's mean marginal contribution to such a coalition of the others. One number,
`chance`, describes a weighting, so each kind of game can evaluate all of them in its own way.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from gametheory.errors import LimitError
from gametheory.numeric.arrays import Array

_MOST_BIT_PRODUCTS = 1e13  # about a minute


class Weighting(ABC):
    """A distribution over coalitions under which only size matters."""

    @abstractmethod
    def chance(self, inside: int, outside: int) -> Fraction:
        """The probability that `inside` named players all join and `outside` others all stay out."""

    def by_coalition(self, m: int) -> list[Fraction]:
        """The probability of any one coalition of each size 0..m, among m players."""
        return [self.chance(s, m - s) for s in range(m + 1)]

    def by_size(self, m: int) -> Array:
        """The probability of each size 0..m, as floats. Those of single coalitions could underflow."""
        return np.array([float(p * ways) for p, ways in zip(self.by_coalition(m), binomials(m), strict=True)])

    def log_chances(self, inside: int, most: int) -> Array:
        """The logarithms of chance(inside, outside), for outside = 0..most."""
        return np.array([_log(self.chance(inside, outside)) for outside in range(most + 1)])

    def as_coins(self, m: int) -> tuple[Array, Array] | None:
        """The weighting on m players as a mixture of coins, or None if no such mixture is known.

        The result is the coins' biases and their probabilities. One coin is drawn, and every player
        tosses it to decide whether to join.
        """
        return None


@dataclass(frozen=True)
class Beta(Weighting):
    """Draw x with density proportional to x**(a - 1) * (1 - x)**(b - 1); each joins with chance x."""

    a: int | Fraction
    b: int | Fraction

    def chance(self, inside: int, outside: int) -> Fraction:
        # This is B(a + inside, b + outside) / B(a, b), where B is the Beta function.
        a, b = self.a, self.b
        if isinstance(a, int) and isinstance(b, int) and a + b < inside + outside:  # far smaller numbers
            return Fraction(_inverse_beta(a, b), _inverse_beta(a + inside, b + outside))
        return _rising(a, inside) * _rising(b, outside) / _rising(a + b, inside + outside)

    def by_coalition(self, m: int) -> list[Fraction]:
        chances = [self.chance(0, m)]
        for s in range(m):
            chances.append(chances[-1] * Fraction(self.a + s, self.b + m - s - 1))
        return chances

    def by_size(self, m: int) -> Array:
        # The beta-binomial law: P(s + 1) / P(s) = (a + s) / (s + 1) * (m - s) / (b + m - s - 1).
        s = np.arange(m)
        return _from_ratios((float(self.a) + s) / (s + 1) * ((m - s) / (float(self.b) + (m - s - 1))))

    def log_chances(self, inside: int, most: int) -> Array:
        # chance(inside, k + 1) / chance(inside, k) = 1 - (a + inside) / (a + b + inside + k).
        steps = np.log1p(-float(self.a + inside) / (float(self.a + self.b + inside) + np.arange(most)))
        return np.asarray(super().log_chances(inside, 0) + np.append(0, np.cumsum(steps)))

    def as_coins(self, m: int) -> tuple[Array, Array] | None:
        from scipy.special import roots_jacobi

        # Gauss-Jacobi quadrature with m // 2 + 1 nodes is exact for polynomials of degree m.
        with np.errstate(all="ignore"):
            nodes, masses = roots_jacobi(m // 2 + 1, float(self.b) - 1, float(self.a) - 1)
            masses = masses / masses.sum()
        return ((nodes + 1) / 2, masses) if np.isfinite(masses).all() else None


@dataclass(frozen=True)
class FairCoin(Weighting):
    """Each player joins with chance 1/2, so all coalitions are equally likely: Banzhaf's weighting."""

    def chance(self, inside: int, outside: int) -> Fraction:
        return Fraction(1, 2 ** (inside + outside))

    def by_size(self, m: int) -> Array:
        s = np.arange(m)
        return _from_ratios((m - s) / (s + 1))

    def log_chances(self, inside: int, most: int) -> Array:
        return -math.log(2) * (inside + np.arange(most + 1))

    def as_coins(self, m: int) -> tuple[Array, Array]:
        return np.array([0.5]), np.array([1.0])


@dataclass(frozen=True)
class BySize(Weighting):
    """Draw size s with probability `chances[s]`, then any coalition of that size.

    It is defined on `len(chances) - 1` players, and on fewer by leaving some out.
    """

    chances: tuple[Fraction, ...]

    def chance(self, inside: int, outside: int) -> Fraction:
        # Σ_s chances[s] C(s, inside) C(m - s, outside), over the number of ways to name such players.
        m = len(self.chances) - 1
        bits = binomial_bits(m, inside) + binomial_bits(m, outside)
        if bits**2 * sum(map(bool, self.chances)) > _MOST_BIT_PRODUCTS:
            raise LimitError(
                f"Weights for {m + 1:,} sizes, on a term of {inside + outside + 1:,} players, are past the "
                "limit. Use shapley, banzhaf or beta_shapley, which have closed forms."
            )
        ways = (
            p * (math.comb(s, inside) * math.comb(m - s, outside)) for s, p in enumerate(self.chances) if p
        )
        return sum(ways, Fraction(0)) / (math.comb(m, inside) * math.comb(m - inside, outside))

    def by_coalition(self, m: int) -> list[Fraction]:
        if m != len(self.chances) - 1:
            return super().by_coalition(m)
        return [p / ways for p, ways in zip(self.chances, binomials(m), strict=True)]

    def by_size(self, m: int) -> Array:
        return np.array(self.chances, dtype=np.float64) if m == len(self.chances) - 1 else super().by_size(m)


def binomials(m: int) -> list[int]:
    """The number of coalitions of each size 0..m."""
    row = [1]
    for s in range(m):
        row.append(row[-1] * (m - s) // (s + 1))
    return row


def binomial_bits(m: int, k: int) -> float:
    """log2 C(m, k), by which work on exact numbers is judged beforehand."""
    return (math.lgamma(m + 1) - math.lgamma(k + 1) - math.lgamma(m - k + 1)) / math.log(2)


def _log(x: Fraction) -> float:
    """The logarithm of a fraction that may be too small for a float."""
    if not x:
        return -math.inf
    return math.log(x.numerator) - math.log(x.denominator)


def _rising(x: int | Fraction, k: int) -> Fraction:
    """The rising factorial x (x + 1) ... (x + k - 1)."""
    p, q = x.numerator, x.denominator
    return Fraction(math.prod(range(p, p + k * q, q)), q**k)


def _inverse_beta(a: int, b: int) -> int:
    """1 / B(a, b) = (a + b - 1)! / ((a - 1)! (b - 1)!)."""
    return (a + b - 1) * math.comb(a + b - 2, a - 1)


def _from_ratios(ratios: Array) -> Array:
    """The distribution in which each probability is the one before it times its ratio."""
    logs = np.concatenate([[0.0], np.cumsum(np.log(ratios))])
    chances: Array = np.exp(logs - logs.max())
    return chances / float(chances.sum())


UNIFORM = Beta(1, 1)  # Shapley's weighting: every size is equally likely
