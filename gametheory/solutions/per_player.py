"""Read an argument that gives a number for each player, such as weights or an allocation."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.results.labels import Roster, read_players


def in_player_order(given: Any, roster: Roster, name: str) -> list[Any]:
    """The entries of a list in player order, or of a mapping or a result indexed by label."""
    if hasattr(given, "items"):
        pairs = list(given.items())
        labels = [label for label, _ in pairs]
        entries = [entry for _, entry in pairs]
        return [entries[k] for k in read_players(labels).order_of(roster)]
    if isinstance(given, str | bytes | set | frozenset) or not np.iterable(given):
        raise GameTheoryError(
            f"{name} must list a number for each player, or map labels to them, not {given!r:.60}."
        )
    listed = list(given)
    if len(listed) != len(roster):
        raise GameTheoryError(
            f"{name} has {len(listed):,} entries, and the game has {len(roster):,} players."
        )
    return listed
