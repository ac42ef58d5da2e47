"""Fitting values at sample points by a few formulas, each under a short conjunction of tests."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import Any, NamedTuple

from gametheory.kernel import Budget, Stuck

_MOST_PIECES = 12
_MOST_TESTS = 3


class Patch(NamedTuple):
    """Tests, the points that pass them as a bitmask, and the formulas that are right at all of those."""

    conditions: tuple[str, ...]
    region: int
    formulas: list[Any]


def mask_of(flags: Sequence[Any]) -> int:
    return sum(1 << k for k, flag in enumerate(flags) if flag)


def _cost(conditions: Sequence[str]) -> int:
    """Long tests cost more, and so does one that compares the size of a compound coalition."""
    return sum(
        10 + len(text) + 40 * (" - " in text or " & " in text) * text.startswith("len") for text in conditions
    )


def cover(
    wanted: Sequence[Any], columns: Mapping[Any, Sequence[Any]], tests: Mapping[str, int], budget: Budget
) -> Iterator[Patch]:
    """Greedily, the patches that account for the most points where `wanted` is not 0."""
    distinct = {mask: text for text, mask in reversed(list(tests.items())) if mask}
    literals = [(text, mask) for text, mask in tests.items() if distinct.get(mask) == text]
    conjunctions = []
    for size in range(_MOST_TESTS + 1):
        for chosen in combinations(literals, size):
            budget.tick()
            conditions = tuple(text for text, _ in chosen)
            region = reduce(int.__and__, (mask for _, mask in chosen), (1 << len(wanted)) - 1)
            conjunctions.append((_cost(conditions), region, conditions))
    regions: dict[int, tuple[str, ...]] = {}
    for _, region, conditions in sorted(conjunctions, key=lambda x: x[0]):
        regions.setdefault(region, conditions)
    for _ in range(_MOST_PIECES):
        budget.tick()
        if not (left := mask_of(wanted)):
            return
        wrong = {
            x: mask_of([a != b for a, b in zip(column, wanted, strict=True)]) for x, column in columns.items()
        }
        fits = []
        for region in regions:
            budget.tick()
            if region & left and any(not region & x for x in wrong.values()):
                fits.append(region)
        if (best := max(fits, key=lambda region: (region & left).bit_count(), default=None)) is None:
            break
        wanted = [0 if best >> k & 1 else x for k, x in enumerate(wanted)]
        yield Patch(regions[best], best, [x for x, mask in wrong.items() if not best & mask])
    raise Stuck("no short formula fits")
