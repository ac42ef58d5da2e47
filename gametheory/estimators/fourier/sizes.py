"""The parts of the prior that follow a coalition's size.

A basis here is a matrix with a row for each size 1..n // 2, and a column for each function of the size. Its
columns come in groups, and each group has one variance. The groups differ in how far they favour the extreme
sizes, where a learning curve is steep and single players matter most.
"""

from dataclasses import dataclass, replace

import numpy as np

from gametheory.estimators.fourier.parts import Coalitions, Fit, column_products, step
from gametheory.numeric.arrays import Array


@dataclass(frozen=True)
class Basis:
    """Functions of the size, with independent Gaussian coefficients."""

    functions: Array
    groups: Array
    """The group of each function."""
    variances: Array
    """The variance of each group's coefficients."""

    @staticmethod
    def of(groups: list[tuple[Array, float]]) -> "Basis":
        """A basis from each group's functions and its first variance."""
        widths = [functions.shape[1] for functions, _ in groups]
        functions = np.hstack([functions for functions, _ in groups])
        return Basis(functions, np.repeat(range(len(groups)), widths), np.array([x for _, x in groups]))

    @property
    def scaled(self) -> Array:
        """The functions, each times its standard deviation."""
        return np.asarray(self.functions * np.sqrt(self.variances[self.groups]))

    def updated(self, observed: Array, expected: Array) -> "Basis":
        """The basis after one round, given each scaled function's energies."""
        factors = step(np.bincount(self.groups, observed), np.bincount(self.groups, expected))
        return replace(self, variances=self.variances * factors)


def _bumps(x: Array, width: float, parity: int) -> Array:
    """Smooth functions of x >= 0 that extend to even or odd ones. Their squares sum to about 1."""
    centres = width * np.arange(0.35, x.max() / width + 1.5, 0.7)
    near, mirrored = (np.exp(-(((x[:, None] - c) / width) ** 2)) for c in (centres, -centres))
    return np.asarray(0.75 * (near + parity * mirrored))


def _coordinates(n: int) -> tuple[Array, Array, Array]:
    """For each size: its distance from the middle, the same in log odds, and how extreme it is, up to 1."""
    s = np.arange(1, n // 2 + 1)
    return 1 - 2 * s / n, np.log((n - s) / s), (n - 1) / (s * (n - s))


def odd_basis(n: int) -> Basis:
    """Functions of the size that change sign between a coalition and its complement."""
    distance, odds, _ = _coordinates(n)
    line, jump = distance[:, None], np.sign(distance)[:, None]
    return Basis.of([(line, 0.3), (jump, 0.01), (_bumps(distance, 0.5, -1), 0.1), (_bumps(odds, 1, -1), 0.1)])


def even_basis(n: int, constant: float) -> Basis:
    """Functions that a coalition shares with its complement. The first is 1, with the variance `constant`."""
    distance, odds, extremity = _coordinates(n)
    bumps, extremity = _bumps(odds, 1, 1), extremity[:, None]
    return Basis.of(
        [
            (np.ones_like(extremity), constant),
            (_bumps(distance, 0.6, 1), 0.01),
            (bumps * np.sqrt(extremity), 0.02),
            (bumps * extremity, 0.08),
        ]
    )


def _mean_over_sizes(functions: Array, n: int) -> Array:
    """The mean of even functions over the sizes 1..n-1. It is what g(s) (x_i - s / n) pays to player i."""
    counts = np.where(2 * np.arange(1, n // 2 + 1) == n, 1, 2)
    return np.asarray(counts @ functions / (n - 1))


@dataclass(frozen=True)
class LearningCurve:
    """A smooth function of the size alone. It pays all players alike."""

    basis: Basis

    def _columns(self, a: Coalitions) -> Array:
        return np.asarray(self.basis.scaled[a.sizes - 1])

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        return np.asarray(self._columns(a) @ self._columns(b).T)

    def shapley(self, fit: Fit) -> Array:
        return np.zeros(fit.at.n)

    def updated(self, fit: Fit) -> "LearningCurve":
        return LearningCurve(self.basis.updated(*_energies(self._columns(fit.at), fit)))


def _energies(columns: Array, fit: Fit) -> tuple[Array, Array]:
    """The observed and the expected energy of each column."""
    return (fit.weights @ columns) ** 2, column_products(columns, fit.precision @ columns)


@dataclass(frozen=True)
class Steps:
    """A rough function of the size alone, with an independent value at each size below the middle."""

    variances: tuple[float, float] = (0.1, 0.003)
    """Of a part that falls like 1 / s, and of one that does not."""

    def _profiles(self, a: Coalitions) -> list[Array]:
        below_middle = 2 * a.sizes < a.n
        return [below_middle * self.variances[0] / a.sizes**2, below_middle * self.variances[1]]

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        falling, flat = self._profiles(a)
        return np.asarray((a.sizes[:, None] == b.sizes) * (falling + flat)[:, None])

    def shapley(self, fit: Fit) -> Array:
        return np.zeros(fit.at.n)

    def updated(self, fit: Fit) -> "Steps":
        sizes = fit.at.sizes
        observed = fit.weights * np.bincount(sizes, fit.weights)[sizes]
        expected = fit.precision.sum(axis=1, where=sizes[:, None] == sizes)
        falling, flat = (float(step(x @ observed, x @ expected)) for x in self._profiles(fit.at))
        return Steps((self.variances[0] * falling, self.variances[1] * flat))


@dataclass(frozen=True)
class Slopes:
    """Main effects Σ_i g_i(s) (x_i - s / n), where each player has a slope g_i of its own at each size."""

    basis: Basis

    def _overlaps(self, a: Coalitions, b: Coalitions) -> Array:
        return np.asarray((a.centred * (4 / a.n)) @ b.centred.T)

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        scaled, matrix = self.basis.scaled, self._overlaps(a, b)
        matrix *= scaled[a.sizes - 1] @ scaled[b.sizes - 1].T
        return matrix

    def _coefficients(self, fit: Fit) -> Array:
        """Σ_k α_k g(s_k) (x_ki - s_k / n), for each scaled function g and each player i."""
        return np.asarray((self.basis.scaled[fit.at.sizes - 1].T * fit.weights) @ fit.at.centred)

    def shapley(self, fit: Fit) -> Array:
        n = fit.at.n
        return np.asarray(4 / n * _mean_over_sizes(self.basis.scaled, n) @ self._coefficients(fit))

    def updated(self, fit: Fit) -> "Slopes":
        columns, weighted = self.basis.scaled[fit.at.sizes - 1], self._overlaps(fit.at, fit.at)
        weighted *= fit.precision
        observed = 4 / fit.at.n * (self._coefficients(fit) ** 2).sum(axis=1)
        return Slopes(self.basis.updated(observed, column_products(columns, weighted @ columns)))


@dataclass(frozen=True)
class SharedSlope:
    """Main effects g(s) Σ_i w_i (x_i - s / n), which fade or grow together, as with diminishing returns."""

    basis: Basis
    direction: Array
    """The w_i."""

    def _columns(self, a: Coalitions) -> Array:
        return np.asarray(self.basis.scaled[a.sizes - 1] * (a.centred @ self.direction)[:, None])

    def covariance(self, a: Coalitions, b: Coalitions) -> Array:
        return np.asarray(self._columns(a) @ self._columns(b).T)

    def shapley(self, fit: Fit) -> Array:
        coefficients = fit.weights @ self._columns(fit.at)
        return np.asarray(
            self.direction * (_mean_over_sizes(self.basis.scaled, len(self.direction)) @ coefficients)
        )

    def updated(self, fit: Fit) -> "SharedSlope":
        return replace(self, basis=self.basis.updated(*_energies(self._columns(fit.at), fit)))


def changes_only(basis: Basis, sizes: Array, n: int) -> Basis:
    """The functions less their means over a sample.

    If the direction of a `SharedSlope` comes from the same data, a constant slope would fit that data twice.
    """
    mean = np.average(basis.functions[sizes - 1], axis=0, weights=sizes * (n - sizes))
    return replace(basis, functions=basis.functions - mean)
