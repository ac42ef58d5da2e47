"""Sizes of the Venn regions at which a closed form is seen to break its relation."""

from collections.abc import Iterator
from itertools import product

from gametheory.kernel import (
    Budget,
    Case,
    Poly,
    moved,
    substituted,
)

_LONGEST_RAY = 130


def suspects(case: Case, relation: str, budget: Budget) -> Iterator[list[int]]:
    """Sizes of the regions at which the closed form breaks its relation, sought along a few rays."""
    width = len(case.sizes)
    axes = [r for r in range(width) if any(size[r + 1] for size in case.sizes)]
    rays = [(start, r) for start in (0, 1) for r in axes] or [(0, 0)]
    for length, (start, axis) in product(range(_LONGEST_RAY if axes else 1), rays):
        point = {r + 1: (start + length * (r == axis), *[0] * width) for r in range(width)}
        if all(moved(bound, point)[0] >= 0 for bound in case.bounds):
            values = substituted(case.closed, point, budget)
            if any(factors for _, factors in values):  # a sum that did not close
                return
            value = next(iter(values.values()), 0)
            if (
                value
                if relation == "=="
                else isinstance(value, Poly) or value < 0 or (not value and relation == ">")
            ):
                yield [moved(size, point)[0] for size in case.sizes]
