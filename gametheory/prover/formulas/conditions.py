"""The conditions under which a coefficient of a derived formula may stand, such as `i in T`."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gametheory.kernel.language import COALITION, EVERYONE, PLAYER, Term, subterms
from gametheory.prover.terms.printing import text_of

_LARGEST_SIZE = 5  # with which a size is compared
_COST_OF_A_CONDITION = 10  # in characters
_COST_OF_A_COMPOUND_SIZE = 40


class Place(NamedTuple):
    """A coalition that the expression names: its text, and its text where it replaces a name."""

    text: str
    operand: str


class Condition(NamedTuple):
    """A test on the players and coalitions."""

    text: str
    pins: Place | None = None
    """The one value that it leaves to the running coalition, as `T == N` does."""
    has_compound_size: bool = False
    """Whether it speaks of a size such as `len(T & S)`."""

    @property
    def cost(self) -> int:
        """How hard it is to read."""
        cost = _COST_OF_A_CONDITION + len(self.text)
        return cost + _COST_OF_A_COMPOUND_SIZE if self.has_compound_size else cost


class Conditions:
    """The conditions that can be made of some free players and coalitions, and of a running coalition."""

    def __init__(self, term: Term, names: Sequence[Term]) -> None:
        self._players = [x.data for x in names if x.sort == PLAYER]
        self._sets = [x.data for x in names if x.sort == COALITION]
        used = [x for x in subterms(term) if x.sort == COALITION and x.free <= set(names)]
        singletons = [Term("set", COALITION, x) for x in names if x.sort == PLAYER]
        self._places = list(
            dict.fromkeys(map(_place, [Term("set", COALITION), EVERYONE, *used, *singletons]))
        )

    def listed(self, running: str | None) -> list[Condition]:
        """All of them, the preferred ones first. `running` is the text for the running coalition, if any."""
        sets = self._sets[::-1]
        found = []
        if running:
            sets.insert(0, running)
            found += [Condition(f"{running} == {place.text}", pins=place) for place in self._places]
        found += map(Condition, self._on_players(sets))
        if running:
            found += map(Condition, self._on_running(running))
        return [*found, *_on_sizes(sets)]

    def reworded(self, running: str, place: Place) -> dict[Condition, Condition]:
        """For each condition, the same one with a place instead of the running coalition."""
        return dict(zip(self.listed(running), self.listed(place.operand), strict=True))

    def _on_players(self, sets: list[str]) -> Iterator[str]:
        for op in ("in", "not in"):
            yield from (f"{i} {op} {s}" for i in self._players for s in sets)
        for op in ("==", "!="):
            yield from (f"{i} {op} {j}" for i, j in combinations(self._players, 2))

    def _on_running(self, running: str) -> Iterator[str]:
        yield from (f"{place.text} <= {running}" for place in self._places)
        yield from (f"{running} <= {place.text}" for place in self._places)
        yield from (f"{running} != {place.text}" for place in self._places)
        for op in ("==", "!="):
            yield from (f"{running} & {s} {op} {{}}" for s in self._sets)
        yield from (f"not {s} <= {running}" for s in self._sets)


def _on_sizes(sets: list[str]) -> Iterator[Condition]:
    simple = [*(f"len({s})" for s in sets), "n"]
    compound = [f"len({a} {op} {b})" for a, b in combinations(sets, 2) for op in "&-"]
    for size in simple + compound:
        for remainder in (1, 0):
            yield Condition(f"{size} % 2 == {remainder}", has_compound_size=size in compound)
    for size in simple:
        for op in ("==", ">", "<="):
            yield from (Condition(f"{size} {op} {k}") for k in range(_LARGEST_SIZE + 1))


def _place(coalition: Term) -> Place:
    text = text_of(coalition)
    is_bare = not coalition.args or _opens_with_set(coalition)
    return Place(text, text if is_bare else f"({text})")


def _opens_with_set(coalition: Term) -> bool:
    """Whether it is written with a set first, as `{i}` and `{i} | S` are."""
    if coalition.op == "if":
        return _opens_with_set(coalition.args[1])
    return coalition.op == "set" or any(x.op == "set" for x in coalition.args[:1])
