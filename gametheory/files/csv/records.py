"""A data set in a CSV file: a header, and a record on each row below it."""

import re
import unicodedata
import warnings
from collections import Counter
from dataclasses import dataclass

import numpy as np

from gametheory.decoding import decoded
from gametheory.errors import GameTheoryError, suggestion
from gametheory.files.csv.numbers import all_plain, is_amount, read_amounts
from gametheory.files.csv.rows import Row, rows_of
from gametheory.files.options import Options
from gametheory.numeric.arrays import Array
from gametheory.results.labels import abbreviated
from gametheory.storage import PathLike, read_bytes

_MOST_BYTES = 1 << 28
_DELIMITERS = ",;\t|"
_HEADER_CHARACTERS = 1 << 20
_MISSING = re.compile(r"(?i)|\?|-|#?n/?a|nan|null")
_TOTAL = re.compile(r"(?i)(grand |sub)?(total|sum|mean|average)s?:?")


@dataclass(frozen=True)
class Records:
    """The cells of each named column."""

    columns: dict[str, list[str]]
    lines: list[int]
    delimiter: str
    options: Options

    def require(self, name: str) -> None:
        """Refuse a name that is no column's."""
        if name not in self.columns:
            raise _no_such_column(name, list(self.columns))

    def texts(self, name: str) -> list[str | None]:
        """A column's cells, with None for those that are missing."""
        self.require(name)
        return [None if _MISSING.fullmatch(cell) else cell for cell in self.columns[name]]

    def lookalikes(self, name: str) -> str | None:
        """A sentence on two texts of a column that differ only in case, accents' form or a last full stop."""
        spellings: dict[str, str] = {}
        for text in dict.fromkeys(filter(None, self.texts(name))):
            first = spellings.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text)
            if first != text:
                return f"Column {name} has both {first!a} and {text!a}."
        return None

    def numbers(self, name: str) -> Array | None:
        """A column in floats, with NaN for what is missing. None if it is mostly words."""
        filled = {k: cell for k, cell in enumerate(self.texts(name)) if cell is not None}
        cells, places = list(filled.values()), list(filled)
        if all_plain(cells) is None and 2 * sum(map(is_amount, cells)) <= len(cells):
            return None
        amounts = read_amounts(
            cells, lambda k: f"Row {self.lines[places[k]]}, column {name}", self.delimiter, self.options, name
        )
        numbers = np.full(len(self.lines), np.nan)
        try:
            numbers[places] = [float(x) for x in amounts]
        except OverflowError:
            raise GameTheoryError(f"Column {name} has a number that is too large for a float.") from None
        return numbers


def read_records(path: PathLike, target: str, options: Options, encoding: str | None) -> Records:
    """The table whose header is the first row that names the column `target`."""
    text = decoded(read_bytes(path, _MOST_BYTES), encoding)
    delimiter = _delimiter_of(text[:_HEADER_CHARACTERS], target, options.delimiter or _DELIMITERS)
    rows = list(rows_of(text, delimiter))
    start = next(k for k, (_, cells) in enumerate(rows) if target in cells)
    line, header = rows[start]
    if start:
        warnings.warn(f"The header is in row {line}. The rows above it were left out.", stacklevel=2)
    if repeated := [name for name, count in Counter(header).items() if name and count > 1]:
        raise GameTheoryError(f"Row {line} names {abbreviated(repeated)} twice.")
    body = [row for row in rows[start + 1 :] if row[1] != header]  # joined files repeat their header
    if not body:
        raise GameTheoryError("There are no rows below the header.")
    _require_records(body, header, delimiter)
    for k, name in enumerate(header):
        if not name and any(any(cells[k : k + 1]) for _, cells in body):
            warnings.warn(f"Column {k + 1} has no name, like an index, and was left out.", stacklevel=2)
    columns = {name: [cells[k] for _, cells in body] for k, name in enumerate(header) if name}
    return Records(columns, [line for line, _ in body], delimiter, options)


def _delimiter_of(text: str, target: str, candidates: str) -> str:
    """The delimiter under which a row has the target's name among most other cells."""
    rows = {delimiter: [cells for _, cells in rows_of(text, delimiter)] for delimiter in candidates}
    widths = {x: next((len(cells) for cells in rows[x] if target in cells), 0) for x in candidates}
    best = max(candidates, key=widths.__getitem__)
    if not widths[best]:
        first_rows = [cells for listed in rows.values() for cells in listed[:1]]
        if not first_rows:
            raise GameTheoryError("The file is empty.")
        header = max(first_rows, key=len)
        raise _no_such_column(target, list(header))
    return best


def _no_such_column(name: str, names: list[str]) -> GameTheoryError:
    return GameTheoryError(
        f"No column is named {name!r}. The header has {abbreviated(names)}.{suggestion(name, names)}"
    )


def _require_records(body: list[Row], header: tuple[str, ...], delimiter: str) -> None:
    width = max(k for k, name in enumerate(header) if name) + 1
    for line, cells in body:
        if len(cells) < width:
            raise GameTheoryError(
                f"Row {line} has {len(cells)} of the header's {width} cells. Fill it in or remove it."
            )
        if any(cells[len(header) :]):
            raise GameTheoryError(
                f"Row {line} has more cells than the header. "
                f"Put quotes around a cell that holds {delimiter!r}."
            )
    line, last = body[-1]
    if _TOTAL.fullmatch(last[0]) and sum(cells[0] == last[0] for _, cells in body) == 1:
        raise GameTheoryError(
            f"Row {line} starts with {last[0]!r}, so it seems to sum up the others. Remove it."
        )
