"""Cut text into rows of cells at a given delimiter."""

import csv
import io
import re
from collections.abc import Iterator

from gametheory.errors import GameTheoryError

# A line number, and cells. Python's garbage collector stops tracking a tuple of texts, but would visit a
# list again and again, which is slow when a table has a million rows.
Row = tuple[int, tuple[str, ...]]

LAST_SPACE = ""  # as a delimiter: the last run of white space in each line


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. With `=`, `:` or `LAST_SPACE`, a line is cut only at the last one."""
    if delimiter in (LAST_SPACE, "=", ":"):
        return _cut_at_last(text, delimiter)
    return _cut_at_each(text, delimiter)


def _cut_at_last(text: str, delimiter: str) -> Iterator[Row]:
    separator = None if delimiter == LAST_SPACE else delimiter
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        cells = tuple(map(str.strip, line.strip().rsplit(separator, 1)))
        if any(cells):
            yield number, cells


def _cut_at_each(text: str, delimiter: str) -> Iterator[Row]:
    # Most large files need neither of these two repairs, so the whole text is asked once.
    may_be_padded = not text.isascii() or any(x in text for x in set(' \t\v\f"') - {delimiter})
    has_brackets = any(x in text for x in "({[")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for pieces in reader:
            cells = tuple(map(str.strip, pieces)) if may_be_padded else tuple(pieces)
            if not any(cells):
                continue
            if has_brackets and len(cells) > 2:
                cells = _rejoined(cells, delimiter)
            yield reader.line_num, cells
    except csv.Error as error:
        raise GameTheoryError(f"Row {reader.line_num}: {error}. Is a quotation mark left open?") from None


def _rejoined(cells: tuple[str, ...], delimiter: str) -> tuple[str, ...]:
    """Join the pieces of a coalition such as {a, b} that was typed without quotes, if its brackets close."""
    joined: list[str] = []
    open_brackets = 0
    for cell in cells:
        if open_brackets > 0:
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
        if open_brackets > 0 or not cell.endswith((")", "}", "]")):
            open_brackets += sum(map(cell.count, "({[")) - sum(map(cell.count, ")}]"))
    return cells if open_brackets else tuple(joined)
