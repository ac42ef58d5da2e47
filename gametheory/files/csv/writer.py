"""Write a game as CSV, in a form that both a spreadsheet and `read_game` read back unchanged."""

import re
import unicodedata
from collections.abc import Sequence

from gametheory.errors import LimitError
from gametheory.files.csv.coalitions import is_empty_set
from gametheory.files.writing import saved_label, saved_numeral, saved_values
from gametheory.games.base import BaseGame
from gametheory.results.labels import Label

HEADER = ["coalition", "value"]
CSV_PLAYERS = 24  # reading takes some hundreds of bytes of memory for each row

_WORDS = re.compile(r"[^\W\d_]\w*( \w+)*")  # starting with a letter, and parted by single spaces
# A spreadsheet or pandas would turn these into truth values, gaps or dates.
_SPECIAL_WORDS = re.compile(
    r"(?i)true|false|nan?|none|null|inf(inity)?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* ?\d+"
)


def as_csv(v: BaseGame) -> bytes:
    """A row for each coalition, such as a|b; or Python's tuples, if some label could be misread."""
    saved_label(v.players)  # refuses labels that cannot be saved
    if v.n > CSV_PLAYERS:
        raise LimitError(
            f"A CSV file of 2**{v.n} rows could not be read back: the limit is {CSV_PLAYERS} players. "
            "Save the game as .json, where a VotingGame or a DividendGame needs no table."
        )
    plain = all(is_plain(label, v.n) for label in v.players)
    longest = "|".join(map(str, v.players)) if plain else repr(v.players)
    values = saved_values(v, bytes_per_row=len(longest.encode()) / 2 + 1)  # each player is in half the rows
    rows = (
        f"{start}{saved_numeral(x)}\n" for start, x in zip(row_starts(v.players, plain), values, strict=True)
    )
    text = ",".join(HEADER) + "\n" + "".join(rows)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the byte order mark


def row_starts(labels: Sequence[Label], plain: bool, joined: Sequence[Label] = ()) -> list[str]:
    """The first cell and its comma, for each coalition of some players, with the `joined` ones added."""

    def spelt(label: Label) -> str:
        return str(label) if plain else f"{label!r},".replace('"', '""')

    separator = "|" if plain else " "
    names = [separator.join(map(spelt, joined))]
    for member in map(spelt, reversed(labels)):  # each new member is the lowest bit
        doubled = names * 2
        doubled[::2] = names
        doubled[1::2] = [f"{member}{separator}{name}" if name else member for name in names]
        names = doubled
    if plain:
        return [f"{name}," for name in names]
    return [f'"({name})",' if name else "()," for name in names]


def is_plain(label: Label, n: int) -> bool:
    """Whether a label is read back as itself when it is written without quotes."""
    if not isinstance(label, str):
        return isinstance(label, int) and label >= 0
    if n == 1 and " " in label:  # with no | in the file, a space would part two players
        return False
    if _SPECIAL_WORDS.fullmatch(label) or is_empty_set(label):
        return False
    return unicodedata.is_normalized("NFC", label) and bool(_WORDS.fullmatch(label))
