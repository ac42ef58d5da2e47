"""Players and coalitions up to symmetry. Players are opaque, so renaming them changes no truth.

A player or a coalition is a bitmask, and an order is a tuple of players. `classes` are disjoint coalitions,
each of players whom nothing yet tells apart. Permuting the players within their classes then keeps every
value, so a sum over coalitions needs one coalition from each orbit, times the orbit's size. The one that
stands for an orbit takes the first players of each class.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..budget import Budget
from ..language.sorts import INTEGER, ORDER, PLAYER
from ..language.terms import Term
from ..polynomials import binomial


def refined(classes: Sequence[int], masks: Iterable[int]) -> Sequence[int]:
    """The classes that remain once these coalitions are named."""
    for mask in masks:
        classes = [part for whole in classes for part in (whole & mask, whole & ~mask) if part]
    return classes


def singled_out(sort: str, value: Any) -> Sequence[int]:
    """The coalitions that a player, a coalition, an order or an integer names."""
    if sort == INTEGER:
        return ()
    return tuple(value) if sort == ORDER else (value,)


def representatives(sort: str, domain: Any, classes: Sequence[int]) -> Iterator[tuple[Any, int]]:
    """A member, a subset or an order of `domain` from each orbit, with the orbit's size."""
    if sort == INTEGER:  # a range that may be undefined has the value 0
        return ((k, 1) for k in domain or ())
    if sort == ORDER:
        return _orders(domain, classes)
    parts = [part for part in classes if part & domain]
    if sort == PLAYER:
        return ((_first_member(part), part.bit_count()) for part in parts)
    return _subsets(parts)


def _orders(domain: int, classes: Sequence[int]) -> Iterator[tuple[tuple[int, ...], int]]:
    """An order is a first player, and then an order of the others."""
    if not domain:
        yield (), 1
    for first, ways in representatives(PLAYER, domain, classes):
        for rest, more in _orders(domain & ~first, refined(classes, [first])):
            yield (first, *rest), ways * more


def _subsets(parts: list[int]) -> Iterator[tuple[int, int]]:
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


def placements(names: Sequence[Term], classes: Sequence[int], budget: Budget) -> Iterator[dict[str, Any]]:
    """Every way to choose the named players, coalitions and orders, up to symmetry."""
    if not names:
        yield {}
        return
    first, *others = names
    for value, _ in representatives(first.sort, sum(classes), classes):
        budget.tick()
        for rest in placements(others, refined(classes, singled_out(first.sort, value)), budget):
            yield {first.data: value, **rest}
