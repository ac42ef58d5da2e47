"""The part of the prior for interactions of every odd degree from 3 up, mostly among the players who matter.

Each Fourier coefficient c(T) is independent, with a variance in proportion to Π_{i ∈ T} t_i. Here t_i is
player i's relevance, between 0 and 1. Summed over all T, the covariance is the product P = Π_i (1 + t_i z_i
z'_i). This part keeps the odd degrees of P, less the first.
"""

from dataclasses import dataclass

import numpy as np

from gametheory.estimators.fourier.parts import Coalitions, Fit, column_products, step
from gametheory.numeric.arrays import Array

_MOST_RELEVANCE = 0.9
_LEAST_TOTAL, _MOST_TOTAL = 1e-2, 12  # of the relevances; about the typical degree of a term
# Owen's integral below is exact on these nodes up to 64 players. Beyond, the bounded total keeps it smooth.
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(32)


@dataclass(frozen=True)
class Products:
    """Interactions with these relevances, scaled to have this variance at each coalition."""

    relevance: Array
    variance: float

    @property
    def _scale(self) -> float:
        return self.variance / self._sum_over_terms

    @property
    def _sum_over_terms(self) -> float:
        """Σ_T Π_{i ∈ T} t_i, over the T of odd size 3 and more."""
        t = self.relevance
        return float((np.prod(1 + t) - np.prod(1 - t)) / 2 - t.sum())

    def log_share(self, members: tuple[int, ...]) -> float:
        """The logarithm of the share of this part's variance that lies in one term."""
        return float(np.log(self.relevance[list(members)]).sum() - np.log(self._sum_over_terms))

    def _angles(self, a: Coalitions, b: Coalitions) -> tuple[Array, float]:
        """The matrix θ and the number r with P = r exp(θ), from 1 + t z = sqrt(1 - t²) exp(z artanh t).

        So P has the odd part r sinh θ, and the even part r cosh θ.
        """
        t = self.relevance
        return (a.signs * np.arctanh(t)) @ b.signs.T, float(np.prod(np.sqrt(1 - t * t)))

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        matrix, r = self._angles(a, b)
        np.sinh(matrix, out=matrix)
        matrix *= r * self._scale
        matrix -= (a.signs * (self._scale * self.relevance)) @ b.signs.T
        return matrix

    def shapley(self, fit: Fit) -> Array:
        # By Owen's integral, Π_j (1 + t_j z_j z'_j) pays player i the amount
        # ∫ t_i z'_i Π_{j ≠ i} (1 + t_j z'_j u) du over -1 < u < 1. Its even degrees pay nothing.
        t, signs = self.relevance[:, None], fit.at.signs
        tu = t * _NODES  # [player, node]
        products = np.exp(signs @ np.arctanh(tu) + np.log1p(-tu * tu).sum(axis=0) / 2) * fit.weights[:, None]
        # To leave out factor i, use z / (1 + t u z) = (z - t u) / (1 - t² u²).
        integrands = t * (signs.T @ products - tu * products.sum(axis=0)) / (1 - tu * tu)
        first_degree = 2 * self.relevance * (fit.weights @ signs)
        return np.asarray(self._scale * (integrands @ _NODE_WEIGHTS - first_degree))

    def updated(self, fit: Fit) -> "Products":
        angles, r = self._angles(fit.at, fit.at)
        odd, even = np.sinh(angles), np.cosh(angles)
        observed, observed_by_player = self._energies(
            np.outer(fit.weights, fit.weights), odd, even, r, fit.at
        )
        expected, expected_by_player = self._energies(fit.precision, odd, even, r, fit.at)
        t = self.relevance
        if observed > 0 and expected > 0:  # a relevance moves only as far as its terms differ from the whole
            t = t * step(observed_by_player * expected / observed, expected_by_player, caution=0.5) ** 0.7
            t = t * np.clip(t.sum(), _LEAST_TOTAL, _MOST_TOTAL) / t.sum()
            t = np.clip(t, 1e-4 / len(t), _MOST_RELEVANCE)
        return Products(t, self.variance * float(step(observed, expected)))

    def _energies(
        self, matrix: Array, odd: Array, even: Array, r: float, at: Coalitions
    ) -> tuple[float, Array]:
        """The inner product of a matrix with the covariance, and with its terms that hold each player.

        In P, the terms that hold i add up to P (t_i z_i z'_i - t_i²) / (1 - t_i²).
        """
        t, signs = self.relevance, at.signs
        with_odd = r * np.vdot(matrix, odd)
        with_even = r * column_products(signs, (matrix * even) @ signs)
        first_degree = t * column_products(signs, matrix @ signs)
        by_player = (t * with_even - t * t * with_odd) / (1 - t * t) - first_degree
        return self._scale * float(with_odd - first_degree.sum()), self._scale * by_player
