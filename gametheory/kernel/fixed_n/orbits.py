"""Players and coalitions up to symmetry. Players are opaque, so renaming them changes no truth.

A coalition is a bitmask. `classes` are disjoint coalitions, each of players whom nothing yet tells apart.
"""

from collections.abc import Iterable, Iterator, Sequence

from gametheory.kernel.budget import Budget
from gametheory.kernel.language.sorts import PLAYER
from gametheory.kernel.language.terms import Term
from gametheory.kernel.polynomials import binomial


def refined(classes: Sequence[int], masks: Iterable[int]) -> Sequence[int]:
    """The classes that remain once these coalitions are named."""
    for mask in masks:
        classes = [part for whole in classes for part in (whole & mask, whole & ~mask) if part]
    return classes


def representatives(sort: str, domain: int, classes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """A member or subset of `domain` from each orbit, with the orbit's size. A player is a mask too."""
    parts = [part for part in classes if part & domain]
    if sort == PLAYER:
        yield from ((part & -part, part.bit_count()) for part in parts)
        return
    alone = sum(part for part in parts if not part & part - 1)
    for start, ways in _by_counts([part for part in parts if part & part - 1]):
        subset = 0
        while True:
            yield start | subset, ways
            if subset == alone:
                break
            subset = (subset - alone) & alone


def _by_counts(parts: list[int]) -> Iterator[tuple[int, int]]:
    """For each way to take some number of players from each class, the first that many."""
    if not parts:
        yield 0, 1
        return
    for others, ways in _by_counts(parts[1:]):
        size, rest = parts[0].bit_count(), parts[0]
        for taken in range(size + 1):
            yield others | parts[0] ^ rest, ways * binomial(size, taken)
            rest &= rest - 1


def placements(names: Sequence[Term], classes: Sequence[int], budget: Budget) -> Iterator[dict[str, int]]:
    """Every way to choose the named players and coalitions, up to symmetry."""
    if not names:
        yield {}
        return
    for mask, _ in representatives(names[0].sort, sum(classes), classes):
        budget.tick()
        for rest in placements(names[1:], refined(classes, [mask]), budget):
            yield {names[0].data: mask, **rest}
