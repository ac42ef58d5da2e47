"""The one rule for input with labels: it is matched by label, or refused. Only the rest goes by position.

A mapping, a pandas Series, a result and a frame of one row label their entries. A frame, of any library that
Narwhals reads, labels its columns.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.results.labels import Label, PlayersLike, Roster, abbreviated, plain_label, read_players


def as_frame(given: Any) -> Any:
    """A data frame of any library as a Narwhals frame, and None for anything else."""
    if not hasattr(type(given), "columns"):  # most input is no frame, and need not wait for the import
        return None
    import narwhals as nw

    try:
        frame = nw.from_native(given, pass_through=True)
    except nw.exceptions.DuplicateError:
        raise GameTheoryError("Two columns of the frame have the same name.") from None
    if isinstance(frame, nw.LazyFrame):
        raise GameTheoryError("The frame is lazy. Call its collect() first.")
    return frame if isinstance(frame, nw.DataFrame) else None


def column_labels(given: Any) -> list[Label] | None:
    """The names of a frame's columns, and None for anything else."""
    frame = as_frame(given)
    return None if frame is None else [plain_label(label) for label in frame.columns]


def in_column_order(given: Any, labels: Sequence[Label], name: str) -> Any:
    """A frame of the same library whose columns are `labels`, in that order. Anything else is unchanged."""
    found = column_labels(given)
    if found is None or found == list(labels):
        return given
    return as_frame(given)[:, places(found, labels, name)].to_native()


def labelled_entries(given: Any, name: str) -> tuple[list[Label] | None, list[Any]]:
    """The labels of a vector, or None if it has none, and its entries."""
    if (frame := as_frame(given)) is not None:
        if len(frame) != 1:
            raise GameTheoryError(f"{name} is a frame of {len(frame):,} rows. Give one row, or a Series.")
        return column_labels(given), list(frame.row(0))
    if isinstance(given, Mapping):
        return list(map(plain_label, given)), list(given.values())
    is_vector = np.iterable(given) and getattr(given, "ndim", 1) == 1
    if isinstance(given, str | bytes | set | frozenset) or not is_vector:
        raise GameTheoryError(
            f"{name} must list a number for each player, or map labels to them, not {described(given)}."
        )
    labels = list(map(plain_label, given.keys())) if hasattr(given, "keys") else None
    if hasattr(given, "to_numpy") and given.to_numpy().dtype in (np.float16, np.float32):
        given = given.to_numpy()  # a Series would widen its entries, and so hide how they were rounded
    return labels, list(given)


def players_and_entries(
    given: Any, name: str, players: PlayersLike | None = None
) -> tuple[Roster, list[Any]]:
    """The players of a new game and an entry for each. By default they are the vector's labels, or 0..n-1."""
    labels, entries = labelled_entries(given, name)
    if players is None:
        return read_players(len(entries) if labels is None else labels), entries
    roster = read_players(players)
    return roster, _arranged(labels, entries, roster, name)


def in_player_order(given: Any, roster: Roster, name: str) -> list[Any]:
    """A vector's entry for each player: by label if it has labels, and otherwise by position."""
    return _arranged(*labelled_entries(given, name), roster, name)


def _arranged(labels: list[Label] | None, entries: list[Any], roster: Roster, name: str) -> list[Any]:
    if labels is not None:
        return [entries[k] for k in places(labels, roster.labels, name)]
    if len(entries) != len(roster):
        raise GameTheoryError(
            f"{name} has {len(entries):,} entries, and the game has {len(roster):,} players."
        )
    return entries


def places(found: Sequence[Label], wanted: Sequence[Label], name: str) -> list[int]:
    """Where each wanted label stands among those found. Both must be the same labels."""
    index = read_players(found).index if found else {}
    faults = []
    if missing := [label for label in wanted if label not in index]:
        faults.append(f"lacks {abbreviated(missing)}")
    known = set(wanted)
    if others := [label for label in found if label not in known]:
        faults.append(f"has {abbreviated(others)}")
    if faults:
        raise GameTheoryError(
            f"{name} is matched by label with {abbreviated(wanted)}, but it {' and '.join(faults)}. "
            "Relabel it, or give a plain list or array to go by position."
        )
    return [index[label] for label in wanted]


def places_of_names(names: Sequence[Any] | None, roster: Roster, name: str) -> list[int]:
    """`places`, for the names that another library gives. It may spell them as text, or make them up.

    Positions decide if its names are made up, or if they are words and the players are just 0..n-1.
    """
    n = len(roster)
    if names is None:
        return list(range(n))
    ours, theirs = [str(x) for x in roster.labels], [str(x) for x in names]
    if set(names) == roster.index.keys():
        return places(names, roster.labels, name)
    if set(theirs).isdisjoint(ours):
        made_up = [[pattern.format(i) for i in range(n)] for pattern in ("{}", "Feature {}", "column_{}")]
        if theirs in made_up or (ours == made_up[0] and len(theirs) == n):
            return list(range(n))
    return places(theirs, ours, name)


def require_positions(given: Any, name: str) -> None:
    """Refuse a Series, where entries go by position, unless its labels are integers that rise with it."""
    if as_frame(given) is not None:
        raise GameTheoryError(f"{name} must be a flat list, not a frame.")
    if hasattr(given, "iloc"):
        index = given.index
        if not (index.dtype.kind in "iu" and index.is_monotonic_increasing):
            raise GameTheoryError(
                f"{name} goes by position, and this Series has the labels {abbreviated(index)}. "
                "Pass its sort_index() if they give the order, or its to_numpy() if they do not."
            )
