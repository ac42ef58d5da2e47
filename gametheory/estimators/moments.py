"""Running means and standard errors of sampled vectors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gametheory.numeric.arrays import Array


@dataclass(frozen=True)
class Moments:
    """The count, mean and extremes of some vectors, and the root of their summed squared deviations.

    Keeping the root, not the square, lets a game's values be as small or as large as floats allow.
    """

    samples: int
    mean: Array
    spread: Array
    low: Array
    high: Array

    @staticmethod
    def of(samples: Array) -> "Moments":
        """The moments of the rows of a matrix."""
        mean = samples[0] + (samples - samples[0]).mean(axis=0)  # exact where all rows agree
        return Moments(len(samples), mean, norm(samples - mean), samples.min(axis=0), samples.max(axis=0))

    def __add__(self, other: "Moments") -> "Moments":
        # The pairwise update of Chan, Golub and LeVeque, for groups of m and n samples:
        # spread² = spread_1² + spread_2² + (mean_2 - mean_1)² m n / (m + n).
        samples, gap = self.samples + other.samples, other.mean - self.mean
        between = gap * math.sqrt(self.samples * other.samples / samples)
        return Moments(
            samples=samples,
            mean=self.mean + gap * (other.samples / samples),
            spread=np.hypot(np.hypot(self.spread, other.spread), between),
            low=np.minimum(self.low, other.low),
            high=np.maximum(self.high, other.high),
        )

    def __getitem__(self, part: slice) -> "Moments":
        return Moments(self.samples, self.mean[part], self.spread[part], self.low[part], self.high[part])

    def farthest_from(self, centre: Array) -> Array:
        """The largest distance of a sample from `centre`."""
        distance: Array = np.maximum(self.high - centre, centre - self.low)
        return distance

    def spread_about(self, centre: Array | float) -> Array:
        """The root of the summed squared distances from `centre`."""
        spread: Array = np.hypot(self.spread, math.sqrt(self.samples) * (self.mean - centre))
        return spread


@dataclass(frozen=True)
class Mean:
    """An estimated vector, with its standard errors and the count of independent samples behind it."""

    value: Array
    stderr: Array
    samples: int
    influence: Array
    """The farthest that a single sample has moved each entry."""

    def __getitem__(self, part: slice) -> "Mean":
        return Mean(self.value[part], self.stderr[part], self.samples, self.influence[part])


def pooled(groups: Sequence[tuple[int, Moments]]) -> Mean:
    """The weighted mean of independent samples that share an expectation, though not a variance.

    A group gives each of its samples x a weight. With the weights w scaled to sum to 1, and m samples in all,
    mean = Σ w x and stderr² = m / (m - 1) Σ w² (x - mean)².
    """
    samples = sum(group.samples for _, group in groups)
    total = sum(weight * group.samples for weight, group in groups)
    first = groups[0][1].mean
    mean = first + sum((group.mean - first) * (weight * group.samples / total) for weight, group in groups)
    influence = np.max([group.farthest_from(mean) * (weight / total) for weight, group in groups], axis=0)
    if samples == 1:
        return Mean(mean, np.full_like(mean, np.inf), 1, influence)
    spread = norm(np.array([group.spread_about(mean) * (weight / total) for weight, group in groups]))
    return Mean(mean, spread * math.sqrt(samples / (samples - 1)), samples, influence)


def norm(array: Array) -> Array:
    """The Euclidean norm along the first axis, free of overflow and underflow."""
    scale = np.abs(array).max(axis=0)
    unit = array / np.where(scale > 0, scale, 1.0)
    return np.asarray(scale * np.sqrt((unit * unit).sum(axis=0)))
