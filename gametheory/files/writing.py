"""What every format needs to write a game, and the CSV format."""

import csv
import io
import re
import unicodedata
from typing import Any

from gametheory.errors import GameTheoryError, LimitError
from gametheory.files.csv.coalitions import is_empty_set
from gametheory.files.numerals import MOST_DIGITS, Number, numeral, require_few_digits
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.results.labels import Label

MOST_BYTES = 1 << 31  # of a file that is read, or of an archive once it is unpacked
CSV_PLAYERS = 24  # reading takes some hundreds of bytes of memory for each row
_SAMPLE = 1000

# A spreadsheet reads these as they stand, and so does `read_game`.
_PLAIN_LABEL = re.compile(r"[^\W\d_]\w*( \w+)*")
_SPECIAL_WORDS = re.compile(
    r"(?i)true|false|nan?|none|null|inf(inity)?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* ?\d+"
)


def require_readable(size: float) -> None:
    """Refuse to write a file of this many bytes, if `read_game` would refuse it."""
    if size > MOST_BYTES:
        raise LimitError(
            f"The file would have about {size / 2**30:.1f} GiB, and could not be read back past the limit of "
            f"{MOST_BYTES / 2**30:g} GiB. Floats take the least room in .npz, and a VotingGame or a "
            "DividendGame needs no table in .json."
        )


def saved_values(v: BaseGame, *, bytes_per_row: float = 0) -> list[Number]:
    """The table as Python's numbers. As text, each will come with `bytes_per_row` more bytes."""
    require_readable(bytes_per_row * 2 ** min(v.n, TABLE_PLAYERS))
    table = table_of(v)
    if table.system == "symbolic":
        raise GameTheoryError("A game of symbols cannot be saved, since reading expressions would run code.")
    if bytes_per_row:
        sample = table[:: 1 + 2 * (len(table) // _SAMPLE)].array().tolist()
        require_readable(len(table) * (bytes_per_row + sum(len(numeral(x)) for x in sample) / len(sample)))
    values: list[Number] = (table.data if table.denominator == 1 else table.array()).tolist()
    return values


def saved_numeral(value: Number) -> str:
    """A number as text that is short enough to be read back."""
    text = numeral(value)
    if len(text) > MOST_DIGITS:
        for digits in text.split("/"):
            require_few_digits(digits)
    return text


def saved_label(label: Label) -> Any:
    """A label as JSON data, with a list for a tuple."""
    if type(label) is tuple:
        return [saved_label(x) for x in label]
    if type(label) is str or (type(label) is int and abs(label) < 10**18):
        return label
    raise GameTheoryError(
        f"A saved label is text, an integer or a tuple of those, not {label!r:.60}. Relabel the players."
    )


def _is_plain(label: Label, n: int) -> bool:
    if not isinstance(label, str):
        return isinstance(label, int) and label >= 0
    unchanged = unicodedata.is_normalized("NFC", label) and (n > 1 or " " not in label)
    return bool(
        unchanged
        and _PLAIN_LABEL.fullmatch(label)
        and not _SPECIAL_WORDS.fullmatch(label)
        and not is_empty_set(label)
    )


def as_csv(v: BaseGame) -> bytes:
    """Members joined by `|`. If a label could be misread, all coalitions are written as Python tuples."""
    saved_label(v.players)
    if v.n > CSV_PLAYERS:
        raise LimitError(
            f"A CSV file of 2**{v.n} rows could not be read back: the limit is {CSV_PLAYERS} players. "
            "Save the game as .json, where a VotingGame or a DividendGame needs no table."
        )
    plain = all(_is_plain(label, v.n) for label in v.players)
    longest = "|".join(map(str, v.players)) if plain else repr(v.players)
    values = saved_values(v, bytes_per_row=len(longest.encode()) / 2 + 1)  # each player is in half the rows
    names = [""]
    for label in v.players:
        names += [f"{name}|{label}" if plain else f"{name} {label!r}," for name in names]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["coalition", "value"])
    writer.writerows(
        (name[1:] if plain else f"({name[1:]})", saved_numeral(x))
        for name, x in zip(names, values, strict=True)
    )
    text = output.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark
