"""Bases for games and results, which users cannot change."""

from typing import Any

from gametheory.results.labels import Label, Roster


class Frozen:
    """Refuses to change a public attribute once it exists."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and (name in vars(self) or hasattr(type(self), name)):
            raise AttributeError(f"A {type(self).__name__} is read-only; make a new one to change {name}.")
        super().__setattr__(name, value)


class HasPlayers(Frozen):
    """A game, or a result that is indexed by the labels of a game's players."""

    _roster: Roster

    @property
    def players(self) -> tuple[Label, ...]:
        """The players' labels, in order."""
        return self._roster.labels


def roster_of(x: HasPlayers) -> Roster:
    """The players of a game or a result, with the ways between their labels, positions and bitmasks."""
    return x._roster
