"""Players' labels, and coalitions written with them."""

import numbers
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from datetime import date, timedelta
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, cast

import numpy as np

from gametheory.cube.bitmasks import mask_of, positions
from gametheory.errors import GameTheoryError, LabelError, LimitError, suggestion
from gametheory.numeric.validation import whole_number
from gametheory.results.display import printable

Label = Hashable
Coalition = Iterable[Label]
PlayersLike = int | Iterable[Label]

MOST_PLAYERS = 10_000_000


class Roster:
    """Distinct labels in player order, with the way from a label to its position."""

    def __init__(self, labels: Iterable[Label]) -> None:
        self.labels = tuple(labels)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def index(self) -> dict[Label, int]:
        return {label: i for i, label in enumerate(self.labels)}

    def position(self, label: Label) -> int:
        """Where a player stands, or a LabelError that lists the players."""
        try:
            return self.index[plain_label(label)]
        except (KeyError, TypeError):
            hint = suggestion(label, [x for x in self.labels[:1000] if isinstance(x, str)])
            raise LabelError(
                f"{label!r} is not a player. The players are {abbreviated(self.labels)}.{hint}"
            ) from None

    def positions(self, coalition: Coalition) -> list[int]:
        """The members' positions, in rising order. A coalition names each member once."""
        found = sorted(map(self._member_position, members_of(coalition)))
        if len(set(found)) < len(found):
            twice = next(i for i, j in pairwise(found) if i == j)
            advice = " Pass rows of 0 and 1 to v.evaluate." if self.labels[twice] in (0, 1) else ""
            raise LabelError(
                f"A coalition lists each member once, and {self.labels[twice]!r} stands twice.{advice}"
            )
        return found

    def _member_position(self, label: Label) -> int:
        position = self.position(label)
        # True equals 1, so a row of flags would be read as the players 0 and 1.
        if type(label) in (bool, np.bool_) and type(self.labels[position]) is not bool:
            raise LabelError(
                f"A coalition lists its members, and {label} is not one. Pass rows of flags to v.evaluate."
            )
        return position

    def mask(self, coalition: Coalition) -> int:
        """The bitmask of a coalition of labels."""
        return mask_of(self.positions(coalition))

    def members(self, mask: int) -> tuple[Label, ...]:
        """The labels in a bitmask, in player order."""
        return tuple(self.labels[i] for i in positions(mask))

    def order_of(self, other: "Roster") -> list[int]:
        """Where each of `other`'s players stands here. Both must have the same labels."""
        if self.index.keys() != other.index.keys():
            apart = [x for x in (*self.labels, *other.labels) if x not in self.index or x not in other.index]
            raise GameTheoryError(f"Both must have the same players, but only one has {abbreviated(apart)}.")
        return [self.index[label] for label in other.labels]

    def extended(self, *labels: str) -> "Roster":
        """These players and then new ones. A label already in use is primed."""
        roster = self
        for label in labels:
            fresh = label
            while fresh in roster.index:
                fresh += "'"
            roster = Roster((*roster.labels, fresh))
        return roster


def read_players(players: PlayersLike | Roster) -> Roster:
    """The roster for a count or for labels. Labels given as a set are sorted."""
    if isinstance(players, Roster):
        return players
    if isinstance(players, numbers.Real):
        n = whole_number(players, "A count of players")
        if n > MOST_PLAYERS:
            raise LimitError(f"players is {n}, and the limit is {MOST_PLAYERS:,}.")
        roster = Roster(range(n))
    elif isinstance(players, str | bytes) or not isinstance(players, Iterable):
        raise GameTheoryError(f"players must be a count or a list of labels, not {players!r:.60}.")
    elif isinstance(players, range) and players[MOST_PLAYERS:]:  # len() overflows on a huge range
        raise LimitError(f"players is {players}, and the limit is {MOST_PLAYERS:,} players.")
    else:
        ordered = sorted_labels(players) if isinstance(players, set | frozenset) else players
        roster = Roster(map(plain_label, ordered))
        _require_distinct(roster.labels)
        for label in roster.labels:
            if is_missing(label):
                raise GameTheoryError(f"{label!r} is a missing value, and no player. Fill it in, or drop it.")
    if not roster:
        raise GameTheoryError("A game needs at least one player.")
    return roster


def plain_label(label: Any) -> Label:
    """A NumPy scalar as the Python value that it equals, so that it prints and saves plainly."""
    if not isinstance(label, (np.generic, np.ndarray)) or label.shape:
        return cast(Label, label)
    plain = label.item()
    if label.dtype.kind in "mM" and not isinstance(plain, date | timedelta):
        # Python's times end at microseconds, so NumPy gives a finer one as a bare integer.
        coarse = label.astype(f"{label.dtype.kind}8[us]")
        plain = coarse.item() if coarse == label else np.asarray(label)[()]
    return cast(Label, plain)


def is_missing(label: Any) -> bool:
    """Whether this is None, or else NaN, NaT or pandas' NA, none of which equals itself."""
    try:
        return label is None or bool(label != label)
    except TypeError:  # NA is neither true nor false
        return True


def _require_distinct(labels: tuple[Label, ...]) -> None:
    try:
        repeated = [label for label, count in Counter(labels).items() if count > 1]
    except TypeError as error:
        raise GameTheoryError(f"Each label in players must be hashable ({error}).") from None
    if repeated:
        raise GameTheoryError(f"players must be distinct, but {abbreviated(repeated)} stands twice.")


def members_of(coalition: Coalition) -> Iterable[Label]:
    """Refuse a bare string or label, which could be read as one player or as several."""
    scalar = getattr(coalition, "ndim", 1) == 0
    if scalar or isinstance(coalition, str | bytes) or not isinstance(coalition, Iterable):
        raise GameTheoryError(
            f"A coalition is a collection of players. Write [{coalition!r}], not {coalition!r}."
        )
    if _is_row_of_flags(coalition):
        raise GameTheoryError(
            "A coalition lists its members, and this gives a flag for each player. "
            "List those whose flag is set, or pass rows of flags to v.evaluate."
        )
    return coalition


def _is_row_of_flags(coalition: Any) -> bool:
    """Whether this is a frame or a dict of flags, over which Python would list the absent players too."""
    if isinstance(coalition, dict):
        flags = list(coalition.values())
        return all(isinstance(x, numbers.Real | np.bool_) and x in (0, 1) for x in flags) and not all(flags)
    return hasattr(coalition, "columns")


def sorted_labels(labels: Iterable[Label]) -> list[Label]:
    """Labels of any mix of types, in an order that does not depend on hashing."""
    listed = list(labels)
    try:
        return sorted(listed, key=partial(_sort_key, others=_by_value))
    except TypeError:  # some labels of one type have no order
        return sorted(listed, key=partial(_sort_key, others=repr))


def _sort_key(label: Any, others: Callable[[Any], Any]) -> tuple[int, Any]:
    """Numbers come first, then strings, tuples and frozensets, and last the rest, ordered by `others`."""
    if isinstance(label, numbers.Real):
        return 0, label
    if isinstance(label, str):
        return 1, label
    if isinstance(label, tuple):
        return 2, [_sort_key(x, others) for x in label]
    if isinstance(label, frozenset):
        return 3, sorted(_sort_key(x, others) for x in label)
    return 4, others(label)


def _by_value(label: Any) -> tuple[str, Any]:
    """Sort by type, and then in the type's own order, so that the bin (5, 10] comes before (10, 15]."""
    return type(label).__name__, label


def abbreviated(labels: Iterable[Label], most: int = 8) -> str:
    """A list of labels for a message."""
    listed = list(labels)
    text = printable(", ".join(map(repr, listed[:most])))
    if len(listed) > most:
        text += f" and {len(listed) - most:,} more"
    return text


def coalition_text(members: Iterable[Label], most: int = 30) -> str:
    """A coalition as people write it: {Alice, Bob}."""
    listed = list(members)
    shown = [printable(str(label)) for label in listed[:most]]
    if len(listed) > most:
        shown.append(f"... {len(listed) - most:,} more")
    return "{" + ", ".join(shown) + "}"
