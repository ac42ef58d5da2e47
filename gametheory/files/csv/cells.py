"""Arrange rows as a grid of cells, without the titles and notes around the table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from gametheory.errors import GameTheoryError
from gametheory.files.csv.coalitions import is_empty_set
from gametheory.files.csv.headers import find_header
from gametheory.files.csv.numbers import NOT_AVAILABLE, is_amount
from gametheory.files.csv.rows import Row

_DELIMITER_THEN_NUMBER = re.compile(r"[,;\t]-?\.?\d")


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
        """The grid of the columns at these positions."""
        header = self.header and [self.header[c] for c in kept]
        return replace(self, header=header, columns=[self.columns[c] for c in kept])

    def where(self, k: int) -> str:
        """The place of the k-th row of data, for a message."""
        return f"Row {self.lines[k]}"


def grid_of(rows: list[Row], delimiter: str) -> tuple[Grid, list[Row], list[Row]]:
    """The table among the rows, the titles above it, and the notes that stand inside or below it."""
    names, start = find_header(rows)
    titles = rows[: start - 1] if names else rows[:start]
    body, notes = _without_notes([row for row in rows[start:] if row[1] != names])  # a header may recur
    if not body:
        raise GameTheoryError("There are no rows with a value.")
    width = max(len(cells) for _, cells in body)
    header = None
    if names:
        header = ["", *names] if _has_row_names(body, names, delimiter) else list(names)
        if width > len(header):
            _refuse_cells_past_header(body, len(header), delimiter)
        width = max(width, len(header))
        header += [""] * (width - len(header))
    columns = _columns_of(body, width)
    grid = Grid(header, columns, [line for line, _ in body], delimiter)
    used = [c for c in range(width) if any(columns[c]) or (header and header[c])]
    return grid.with_columns(used), titles, notes


def _without_notes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of data, and the others: comments anywhere, and words below the last row of data."""
    notes = [row for row in rows if row[1][0].startswith("#") and _is_note(row[1])]
    body = [row for row in rows if row not in notes] if notes else rows
    while len(body) > 1 and _is_note(body[-1][1]):
        notes.append(body.pop())
    return body, notes[::-1]


def _has_row_names(body: list[Row], header: Sequence[str], delimiter: str) -> bool:
    """Whether each row starts with a name of its own that the header has no cell for, as R writes."""
    if delimiter == ",":  # there, an extra cell is more likely to come from a decimal comma
        return False
    has_one_more_cell = all(len(cells) == len(header) + 1 and cells[-1] for _, cells in body)
    return has_one_more_cell and len({cells[0] for _, cells in body}) == len(body)


def _refuse_cells_past_header(body: list[Row], width: int, delimiter: str) -> None:
    for line, cells in body:
        if any(cells[width:]):
            raise GameTheoryError(
                f"Row {line} has more cells than the header. "
                f"Put quotes around a cell that holds {delimiter!r}."
            )


def _columns_of(body: list[Row], width: int) -> list[Sequence[str]]:
    """Transpose the rows, filling short ones with blanks. `zip` would keep an iterator alive for each row."""
    padded = (cells if len(cells) == width else cells + ("",) * (width - len(cells)) for _, cells in body)
    row_after_row = list(chain.from_iterable(padded))
    return [row_after_row[c::width] for c in range(width)]


def _is_note(cells: Sequence[str]) -> bool:
    """Whether a row is a comment, or a lone cell of words. A lone empty set or "n/a" is a row with a gap."""
    filled = [x for x in cells if x]
    if any(map(is_amount, filled)):
        return False
    if cells[0].startswith("#"):
        return True
    if len(filled) > 1:
        return False
    text = filled[0]
    if _DELIMITER_THEN_NUMBER.search(text):  # a row of values under another delimiter
        return False
    without_digits = re.sub(r"\d", "", text)
    return not is_empty_set(text) and not NOT_AVAILABLE.fullmatch(without_digits)
