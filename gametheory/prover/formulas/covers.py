"""Fit values at sample points by a few formulas, each under a short conjunction of conditions.

This is a greedy set cover. A set of points is a bitmask. Each round takes the conjunction that holds at the
most points that are still wanted, among those on whose points one formula is right throughout.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from gametheory.cube.bitmasks import holds
from gametheory.kernel.budget import Budget, Stuck
from gametheory.prover.formulas.conditions import Condition

_MOST_PIECES = 12


class Patch(NamedTuple):
    """Conditions, the points that meet them, and the formulas that are right at all of those."""

    conditions: tuple[Condition, ...]
    region: int
    formulas: list[Any]


def points_where(flags: Sequence[Any]) -> int:
    """The points at which a list is true, or is not 0."""
    return sum(1 << k for k, flag in enumerate(flags) if flag)


def cover(
    wanted: Sequence[Any],
    columns: Mapping[Any, Sequence[Any]],
    tests: Mapping[Condition, int],
    budget: Budget,
    *,
    most_conditions: int = 3,
) -> Iterator[Patch]:
    """Patches whose sum is `wanted` at every point. Raises `Stuck` if a few do not suffice.

    `columns` has each formula's values at the points, and `tests` the points that meet each condition.
    """
    regions = _regions(tests, len(wanted), most_conditions, budget)
    for _ in range(_MOST_PIECES):
        budget.tick()
        left = points_where(wanted)
        if not left:
            return
        wrong_at = {}
        for formula, column in columns.items():
            wrong_at[formula] = points_where([a != b for a, b in zip(column, wanted, strict=True)])
        fits = []
        for region in regions:
            budget.tick()
            if region & left and any(not region & wrong for wrong in wrong_at.values()):
                fits.append(region)
        if not fits:
            break
        best = max(fits, key=lambda region: (region & left).bit_count())
        wanted = [0 if holds(best, k) else x for k, x in enumerate(wanted)]
        yield Patch(regions[best], best, [formula for formula, wrong in wrong_at.items() if not best & wrong])
    raise Stuck("no short formula fits")


def _regions(
    tests: Mapping[Condition, int], points: int, most: int, budget: Budget
) -> dict[int, tuple[Condition, ...]]:
    """The sets of points that a short conjunction picks out, each with its cheapest one, cheapest first."""
    distinct: dict[int, Condition] = {}
    for condition, mask in tests.items():
        if mask:
            distinct.setdefault(mask, condition)
    conjunctions = []
    for size in range(most + 1):
        for masks in combinations(distinct, size):
            budget.tick()
            region = (1 << points) - 1
            for mask in masks:
                region &= mask
            conjunctions.append((region, tuple(distinct[mask] for mask in masks)))
    regions: dict[int, tuple[Condition, ...]] = {}
    for region, conditions in sorted(conjunctions, key=lambda pair: sum(x.cost for x in pair[1])):
        regions.setdefault(region, conditions)
    return regions
