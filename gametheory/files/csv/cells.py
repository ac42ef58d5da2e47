"""Text as a grid of cells, without the titles, notes and blank rows around the table."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gametheory.errors import GameTheoryError
from gametheory.files.csv.coalitions import is_empty_set
from gametheory.files.csv.numbers import is_amount

Row = tuple[int, list[str]]  # a line number, and cells

VALUE_WORDS = re.compile(
    r"(?i)values?|worth|payoffs?|costs?|scores?|utility|accuracy|val"
    r"|[vc]|[vcuwf] ?\(\w*\)|(value|worth|cost) ?[(\[].*"
)
NOT_AVAILABLE = re.compile(r"(?i).*\d.*|#.*|n/?a|nan|none|null|[+-]?inf(inity)?|\W*")
TITLE_ROWS = 30


@dataclass(frozen=True)
class Grid:
    """Columns of equal length, with their names if there is a header."""

    header: list[str] | None
    columns: list[Sequence[str]]
    lines: Sequence[int]
    delimiter: str

    @property
    def names(self) -> list[str]:
        """The header, or else the columns' numbers from 1."""
        return self.header or [str(c + 1) for c in range(len(self.columns))]

    def with_columns(self, kept: Sequence[int]) -> "Grid":
        header = self.header and [self.header[c] for c in kept]
        return replace(self, header=header, columns=[self.columns[c] for c in kept])

    def where(self, k: int) -> str:
        return f"Row {self.lines[k]}"


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. Of `=`, `:`, or with "" of white space, only the last counts."""
    if delimiter in ("", "=", ":"):
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        cut = ((k, line.strip().rsplit(delimiter or None, 1)) for k, line in lines if line.strip())
        yield from ((k, [x.strip() for x in cells]) for k, cells in cut)
        return
    padded = not text.isascii() or any(x in text for x in set(' \t\v\f"') - {delimiter})
    bracketed = any(x in text for x in "({[")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells)) if padded else cells):
                yield reader.line_num, _rejoined(cells, delimiter) if bracketed and len(cells) > 2 else cells
    except csv.Error as error:
        raise GameTheoryError(f"Row {reader.line_num}: {error}. Is a quotation mark left open?") from None


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """People type {a, b} without quotes. Put its pieces together again."""
    joined: list[str] = []
    depth = 0
    for cell in cells:
        joined.append(f"{joined.pop()}{delimiter}{cell}" if depth > 0 else cell)
        if depth > 0 or not cell.endswith((")", "}", "]")):
            depth += sum(map(cell.count, "({[")) - sum(map(cell.count, ")}]"))
    return cells if depth else joined


def grid_of(rows: list[Row], delimiter: str) -> tuple[Grid, list[Row], list[Row]]:
    """The table among the rows, the titles above it, and the notes that stand inside or below it."""
    header, start = _header(rows)
    body = [row for row in rows[start:] if row[1] != header]
    notes = [row for row in body if row[1][0].startswith("#") and _is_note(row[1])]
    body = [row for row in body if row not in notes] if notes else body
    while len(body) > 1 and _is_note(body[-1][1]):
        notes.append(body.pop())
    if not body:
        raise GameTheoryError("There are no rows with a value.")
    width = max(len(cells) for _, cells in body)
    if header and width == len(header) + 1 and all(len(cells) == width and cells[-1] for _, cells in body):
        header = (
            ["", *header]
            if len({cells[0] for _, cells in body}) == len(body) and delimiter != ","
            else header
        )  # as R writes
    if header and (wide := next((k for k, cells in body if any(cells[len(header) :])), None)):
        raise GameTheoryError(
            f"Row {wide} has more cells than the header. Put quotes around a cell that holds {delimiter!r}."
        )
    width = max(width, len(header or []))
    padded = (x if len(x) == width else x + [""] * (width - len(x)) for _, x in body)
    columns: list[Sequence[str]] = list(zip(*padded, strict=True))
    header = header and header + [""] * (width - len(header))
    grid = Grid(header, columns, [k for k, _ in body], delimiter)
    used = [c for c in range(width) if any(columns[c]) or (header and header[c])]
    return grid.with_columns(used), rows[: start - 1 if header else start], notes[::-1]


def _is_note(cells: Sequence[str]) -> bool:
    """A comment, or a lone cell of words. A lone empty set or "n/a" is a row with a gap."""
    filled = [x for x in cells if x]
    if any(map(is_amount, filled)):
        return False
    if re.search(r"[,;\t]-?\.?\d", filled[0]) and not cells[0].startswith("#"):
        return False  # a row of values under another delimiter
    words = re.sub(r"\d", "", filled[0])
    lone = len(filled) == 1 and not is_empty_set(filled[0]) and not NOT_AVAILABLE.fullmatch(words)
    return lone or cells[0].startswith("#")


def _header(rows: Sequence[Row]) -> tuple[list[str] | None, int]:
    """The header, if there is one, and where the data starts."""
    top = [cells for _, cells in rows[:TITLE_ROWS]]
    wide = any(sum(map(bool, cells)) > 1 for _, cells in rows[-TITLE_ROWS:])
    for k, cells in enumerate(top):  # familiar names mark the header, whatever stands above it
        if (len(cells) > 1 or not wide) and _has_familiar_names(cells, top[k + 1 :]):
            return cells, k + 1
    start = next((k for k, cells in enumerate(top) if any(map(is_amount, cells))), len(top))
    if start + 1 < len(top) and _names_numbered_players(top[start], top[start + 1]):
        return top[start], start + 1
    if not start:
        return None, 0
    above = top[start - 1]
    # The empty coalition's row may be left out, so a faulty one must not pass for a header or a title.
    faulty = any(x and is_empty_set(x) for x in above) or (
        not above[0] and NOT_AVAILABLE.fullmatch(above[-1])
    )
    if wide and faulty:
        return None, start - 1
    if wide and len(above) == 2 and not above[0]:
        warnings.warn(f"Row {rows[start - 1][0]} was read as a header: {above[1][:60]!r}.", stacklevel=7)
    is_title = wide and above[0] and not any(above[1:])
    return None if is_title else above, start


def _has_familiar_names(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a column is called "value" or "coalition", and the row is not that of a player so called."""
    numeric = list(map(is_amount, cells))
    if len(cells) > 2 and any(x.lower() == "coalition" for x in cells):
        return True
    if any(numeric) and (len(cells) < 3 or (below and numeric == list(map(is_amount, below[0])))):
        return False
    return any(VALUE_WORDS.fullmatch(x) and (len(x) > 1 or not any(numeric)) for x in cells)


def _names_numbered_players(cells: Sequence[str], below: Sequence[str]) -> bool:
    """As in `1,2,3,profit` above `0,0,0,0`, or pandas' `,0` above `0,1.5`."""
    if list(cells) == ["", "0"]:
        return below[0] == "0" and len(below) == 2
    numbers = [x for x in cells if is_amount(x)]
    distinct = len(set(numbers)) == len(numbers) == len(cells) - 1 and not set(numbers) <= {"0", "1"}
    return distinct and len(cells) > 2 and all(map(is_amount, below))
