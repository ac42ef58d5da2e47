"""A large CSV that is just as `write_game` wrote it, read a block at a time.

Its rows are in bitmask order, so the single players' rows foretell the name in every other row. Comparing
names is far quicker than parsing them. A file that differs in any way is left to `reader`.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from gametheory.errors import GameTheoryError
from gametheory.files.csv.coalitions import label_of, literal_value
from gametheory.files.csv.writer import CSV_PLAYERS, HEADER, is_plain, row_starts
from gametheory.files.numerals import Number, plain_number
from gametheory.files.writing import saved_label
from gametheory.games.table import Game
from gametheory.results.labels import Label

_BLOCK_PLAYERS = 10
_INTEGER = r"-?(?:0|[1-9][0-9]{0,500})"
_FLOAT = r"-?[0-9]{1,17}(?:\.[0-9]+(?:e[+-][0-9]+)?|e[+-][0-9]+)"
_INTEGERS, _FRACTIONS, _FLOATS = (
    re.compile(f"(?:{numeral}\n)++") for numeral in (_INTEGER, _INTEGER + "(?:/[1-9][0-9]{0,500})?", _FLOAT)
)


class _Differs(Exception):
    """The file is not as it was written."""


def as_written(content: bytes, exact: bool) -> Game | None:
    """The game, or None if the file is small or is not in our own form."""
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig")
    try:
        return _game(lines, exact) if lines.readline(99) == ",".join(HEADER) + "\n" else None
    except (_Differs, csv.Error, UnicodeError, GameTheoryError):  # `reader` will name any fault
        return None


def _game(lines: Iterator[str], exact: bool) -> Game:
    labels: list[Label] = []
    values: list[Number] = []
    while block := list(islice(lines, 1 << _BLOCK_PLAYERS)):
        if len(block) < 1 << _BLOCK_PLAYERS or len(values) >= 1 << CSV_PLAYERS:
            raise _Differs
        if not values:
            plain, has_floats = block[0].startswith(","), "." in block[0] or "e" in block[0]
            labels = [_label(block[1 << i], plain) for i in range(_BLOCK_PLAYERS)]
        elif len(values).bit_count() == 1:  # row 2**i is player i's own
            labels.append(_label(block[0], plain))
        joined = [x for i, x in enumerate(labels) if len(values) >> i & 1]
        starts = row_starts(labels[:_BLOCK_PLAYERS], plain, joined)
        if not all(map(str.startswith, block, starts)):
            raise _Differs
        values += _numbers("".join(map(str.removeprefix, block, starts)), has_floats, exact)
    return Game(values, labels)


def _label(row: str, plain: bool) -> Label:
    """The player whose own row this is."""
    cell = next(csv.reader([row.rpartition(",")[0] + ","]))[0]
    if plain:
        label = label_of(cell)
        if not is_plain(label, _BLOCK_PLAYERS):
            raise _Differs
        return label
    members = literal_value(cell)
    if not isinstance(members, tuple) or len(members) != 1:
        raise _Differs
    saved_label(members)  # refuses what could not have been written
    only: Label = members[0]
    return only


def _numbers(text: str, has_floats: bool, exact: bool) -> Iterable[Number]:
    """The numbers of a text that has one on each line."""
    if has_floats and _FLOATS.fullmatch(text):
        return [plain_number(x, True) or 0 for x in text.split()] if exact else map(float, text.split())
    if not has_floats and _INTEGERS.fullmatch(text):
        return map(int, text.split())
    if not has_floats and _FRACTIONS.fullmatch(text):
        return [Fraction(*map(int, x.split("/"))) for x in text.split()]
    raise _Differs
