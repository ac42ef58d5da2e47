"""What every format needs to write a game, and the CSV format."""

import csv
import io
import re
import unicodedata
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.coalitions import is_empty_set
from gametheory.files.numerals import Number, numeral
from gametheory.games.base import BaseGame
from gametheory.results.labels import Label

# A spreadsheet reads these as they stand, and so does `read_game`.
_PLAIN_LABEL = re.compile(r"[^\W\d_]\w*( \w+)*")
_SPECIAL_WORDS = re.compile(
    r"(?i)true|false|nan?|none|null|inf(inity)?|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* ?\d+"
)


def saved_values(v: BaseGame) -> list[Number]:
    table = v._table()
    if table.system == "symbolic":
        raise GameTheoryError("A game of symbols cannot be saved, since reading expressions would run code.")
    values: list[Number] = (table.data if table.denominator == 1 else table.array()).tolist()
    return values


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
    values, plain = saved_values(v), all(_is_plain(label, v.n) for label in v.players)
    names = [""]
    for label in v.players:
        names += [f"{name}|{label}" if plain else f"{name} {label!r}," for name in names]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(["coalition", "value"])
    writer.writerows(
        (name[1:] if plain else f"({name[1:]})", numeral(x)) for name, x in zip(names, values, strict=True)
    )
    text = output.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark
