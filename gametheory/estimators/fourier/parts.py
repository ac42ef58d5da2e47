"""What the parts of the prior have in common.

The odd part is modelled as a sum of independent Gaussian processes, with covariances K_j, and noise. Given
the data y and its covariance K, the weights α = K⁻¹ y make part j's posterior mean Σ_k α_k K_j(·, S_k).

Each part reports the Shapley value of that mean, but only up to a constant that is the same for all players:
efficiency fixes the constant. For any game g, the value less its mean over the players is

    Σ_{0 < s < n} B(s, n - s) Σ_{len(S) = s} g(S) (x_i - s / n),

where x_i marks the members of S, and B is the Beta function.

Variances are learnt by MacKay's fixed-point rule for the marginal likelihood. The likelihood is stationary in
the scale of K_j when the part's observed energy αᵀ K_j α equals its expected energy trace(K⁻¹ K_j), so each
round multiplies the scale by their ratio. See MacKay, "Bayesian interpolation" (1992).
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from gametheory.estimators.fourier.strata import Strata
from gametheory.numeric.arrays import Array

_LARGEST_STEP = 30


@dataclass(frozen=True)
class Coalitions:
    """Coalitions of sizes 1..n // 2, each of which stands for a complementary pair."""

    sizes: Array
    strata: Array
    signs: Array
    """z_i, which is +1 for a member and -1 for any other player."""
    centred: Array
    """x_i - s / n."""

    @staticmethod
    def of(rows: Array, strata: Strata) -> "Coalitions":
        """The coalitions in the rows of a matrix of 0 and 1."""
        sizes = rows.sum(axis=1, dtype=np.int64)
        return Coalitions(
            sizes, strata.of(sizes, rows[:, -1]), 2.0 * rows - 1, rows - sizes[:, None] / rows.shape[1]
        )

    @property
    def n(self) -> int:
        return int(self.signs.shape[1])

    def __getitem__(self, part: slice) -> "Coalitions":
        return Coalitions(self.sizes[part], self.strata[part], self.signs[part], self.centred[part])


@dataclass(frozen=True)
class Fit:
    """The prior, conditioned on the odd part at some coalitions."""

    at: Coalitions
    weights: Array
    """α."""
    precision: Array
    """K⁻¹."""

    @property
    def left_out(self) -> Array:
        """What the fit would miss at each coalition, had it not seen that one."""
        return np.asarray(self.weights / self.precision.diagonal())


class Part(Protocol):
    """One Gaussian process of the sum."""

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        """The matrix K_j(S, T), for S in `a` and T in `b`."""

    def shapley(self, fit: Fit) -> Array:
        """The Shapley value of the posterior mean, up to a constant."""

    def updated(self, fit: Fit) -> "Part":
        """The part after one round of learning."""


def step(observed: Array | float, expected: Array | float, caution: float = 0.02) -> Array:
    """MacKay's factor for a variance. `caution` is an energy that both sides get, against overfitting."""
    ratio = (np.maximum(observed, 0) + caution) / (np.maximum(expected, 0) + caution)
    return np.asarray(np.clip(ratio, 1 / _LARGEST_STEP, _LARGEST_STEP))


def column_products(left: Array, right: Array) -> Array:
    """The inner product of each column of one matrix with the same column of another."""
    return np.asarray(np.einsum("kj,kj->j", left, right))
