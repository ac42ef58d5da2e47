"""One large object for each player, made only when it is asked for."""

from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

from gametheory.results.frozen import HasPlayers
from gametheory.results.labels import Label, Roster, abbreviated

Item = TypeVar("Item")


class PerPlayer(HasPlayers, Generic[Item]):
    """Indexed by label, and iterating over its items in player order."""

    def __init__(self, make: Callable[[int], Item], roster: Roster) -> None:
        self._make, self._roster = make, roster

    def keys(self) -> list[Label]:
        """The players' labels, in order."""
        return list(self._roster.labels)

    def items(self) -> Iterator[tuple[Label, Item]]:
        """Each label with its item."""
        return zip(self._roster.labels, self, strict=True)

    def __getitem__(self, label: Label) -> Item:
        return self._make(self._roster.position(label))

    def __contains__(self, label: object) -> bool:
        return isinstance(label, Hashable) and label in self._roster.index

    def __len__(self) -> int:
        return len(self._roster)

    def __iter__(self) -> Iterator[Item]:
        return map(self._make, range(len(self)))

    def __repr__(self) -> str:
        return f"<one for each of {abbreviated(self._roster.labels)}>"
