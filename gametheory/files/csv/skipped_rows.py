"""Rows without a value, above or below a table. They may be notes, or the coalitions of one more player."""

import re
import warnings
from collections.abc import Sequence

from gametheory.files.csv.headers import TITLE_ROWS
from gametheory.files.csv.rows import Row
from gametheory.files.options import NeedsOption
from gametheory.results.labels import Label

_COALITION = re.compile(r"\w+( ?[|+] ?\w+)+|\{.*\}")  # a + b, a|b or {a, b}


def require_prose(notes: Sequence[Row]) -> None:
    """Refuse a note that is a single word or a text such as a + b: it is a coalition without its value."""
    for line, text in _texts(notes).items():
        is_one_word = not re.search(r"[\s:]", text)
        if is_one_word or _COALITION.fullmatch(text):
            raise _missing_value(line, text)


def account_for(titles: Sequence[Row], notes: Sequence[Row], players: Sequence[Label]) -> None:
    """Refuse rows that bring in one more player, and warn of each other note. Comments pass in silence."""
    rows = [*titles, *notes[:TITLE_ROWS], *notes[-TITLE_ROWS:]]
    skipped = {line: " ".join(cells).strip() for line, cells in rows}  # a player may be called #3
    for line, text in skipped.items():
        if any(_joins(other, text, players) for other in skipped.values()):
            raise _missing_value(line, text)
    for line, text in _texts(notes).items():
        warnings.warn(f"Row {line} has no value, and was skipped: {text[:60]!r}.", stacklevel=6)


def _texts(rows: Sequence[Row]) -> dict[int, str]:
    """The text of each row that is not a comment, by its line number."""
    return {line: " ".join(cells).strip() for line, cells in rows if not cells[0].startswith("#")}


def _joins(coalition: str, newcomer: str, players: Sequence[Label]) -> bool:
    """Whether a text holds the newcomer and some of the players, and no other letter or digit."""
    name = newcomer.strip("{}()[]'\", ")
    if not any(map(str.isalnum, name)) or name not in coalition:
        return False
    rest = others = coalition.replace(name, "", 1)
    for player in sorted(map(str, players), key=len, reverse=True):
        rest = rest.replace(player, "", 1)
    return rest != others and not any(map(str.isalnum, rest))


def _missing_value(line: int, text: str) -> NeedsOption:
    return NeedsOption(
        f"Row {line}: the value of {text[:60]!r} is missing, so the table looks unfinished. "
        "If the row is only a note, start it with #."
    )
