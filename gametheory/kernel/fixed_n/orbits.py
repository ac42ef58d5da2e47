"""Players and coalitions up to symmetry. Players are opaque, so renaming them changes no truth.

A coalition is a bitmask. `classes` are disjoint coalitions, each of players whom nothing yet tells apart.
Permuting the players within their classes then keeps every value, so a sum over coalitions needs one
coalition from each orbit, times the orbit's size. Certificates rely on the order in which these come.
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
        yield from ((_first_member(part), part.bit_count()) for part in parts)
        return
    # A player who is alone in a class is in or out. Of a larger class, only the number taken matters.
    alone = sum(part for part in parts if part.bit_count() == 1)
    for taken, ways in _by_counts([part for part in parts if part.bit_count() > 1]):
        subset = 0
        while True:
            yield taken | subset, ways
            if subset == alone:
                break
            subset = (subset - alone) & alone  # the next subset of `alone`, in rising order


def _first_member(coalition: int) -> int:
    """The lowest bit that is set."""
    return coalition & -coalition


def _by_counts(parts: list[int]) -> Iterator[tuple[int, int]]:
    """For each way to take some number of players from each class: the first that many, and how many ways."""
    if not parts:
        yield 0, 1
        return
    part, size = parts[0], parts[0].bit_count()
    for others, ways in _by_counts(parts[1:]):
        taken = 0
        for count in range(size + 1):
            yield others | taken, ways * binomial(size, count)
            taken |= _first_member(part & ~taken)


def placements(names: Sequence[Term], classes: Sequence[int], budget: Budget) -> Iterator[dict[str, int]]:
    """Every way to choose the named players and coalitions, up to symmetry."""
    if not names:
        yield {}
        return
    for mask, _ in representatives(names[0].sort, sum(classes), classes):
        budget.tick()
        for rest in placements(names[1:], refined(classes, [mask]), budget):
            yield {names[0].data: mask, **rest}
