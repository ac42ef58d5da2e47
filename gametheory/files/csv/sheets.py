"""Cut text into a sheet of cells, in each way that it could be meant."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gametheory.errors import GameTheoryError
from gametheory.files.csv.numbers import is_amount

# A line number, and cells. Python's garbage collector would visit a million lists again and again.
Row = tuple[int, tuple[str, ...]]

WHOLE_LINE, LAST_SPACE = "\n", ""
_DELIMITERS = ["=", "\t", ";", ",", ":", "|", LAST_SPACE, " ", WHOLE_LINE]
_MOST_COLUMNS = 100
_SAMPLE_ROWS = 200

_MARKDOWN_LINE = re.compile(r"(?m)^(```\w*|\|[-:| ]+\|)$")  # a fence, or a rule such as |---|---|
_NOTE_AFTER_NUMBER = re.compile(r'(?m)(?<=\d)[ \t,;]+# [^"\n]*$')
_PANDAS_HEADER = re.compile(r"\A([,;\t](?:0[,;\t](?:\d+[,;\t])*|(?=0\n)))\d+(?=\n0[,;\t].*\n1)")  # ,0,1,2
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=(.)"? *(?=\n)')  # sep=;
_LIST_IN_BRACKETS = re.compile(
    r"(?P<titles>(?:[^(\[\n]*\n){0,30}?) *(?:\w+ *(?:<-|=) *)?"  # v = or v <-
    r"(?:c\(|(?:np\.)?array\(\[|[(\[])(?P<values>[^()\[\],\s]*[,\s][^()\[\]]*+)[)\]]+;?\s*"
)
_COMMAS_OF_TWO_KINDS = re.compile(r"(?=.*, )(?=.*\d,\d)[-\d., ]+")  # 800, 950, 1,200
_VALUE_THEN_GAP = re.compile(
    r"(=\s*[^\s,=]++(?:,\d+(?=,?\s|$))?+(?:\s*[-+*/]\s*[^\s,=]+)*)"  # 4, 4,5 or 1 - x
    r"[,\s]++(?!=)"
)


@dataclass(frozen=True)
class Sheet:
    """Columns of equal length, and the number of each row in the file. No row is blank."""

    columns: list[Sequence[str]]
    lines: Sequence[int]
    delimiter: str
    has_header: bool = False
    is_sideways: bool = False
    """Whether its rows are the file's columns."""

    @property
    def noun(self) -> str:
        """What the file calls a row of this sheet."""
        return "Column" if self.is_sideways else "Row"

    def row(self, k: int) -> list[str]:
        """The cells of the k-th row."""
        return [column[k] for column in self.columns]

    def where(self, k: int) -> str:
        """The place of the k-th row, for a message."""
        return f"{self.noun} {self.lines[k]}"


def sheets_of_text(text: str, delimiter: str | None) -> Iterator[Sheet]:
    """The sheets under the given delimiter, or else under each that occurs."""
    text = _MARKDOWN_LINE.sub("", re.sub(r"\r\n?", "\n", text))
    text = _PANDAS_HEADER.sub(r"\1value", _NOTE_AFTER_NUMBER.sub("", text))
    if declared := _EXCEL_DELIMITER_LINE.match(text):
        delimiter, text = delimiter or declared[1], text[declared.end() :]
    if wrapped := _LIST_IN_BRACKETS.fullmatch(text):
        text = wrapped["titles"] + " ".join(wrapped["values"].split())
    if not delimiter and _COMMAS_OF_TWO_KINDS.fullmatch(text.strip()):
        raise GameTheoryError("Some commas part the numbers, and some may mark thousands or decimals. Use ;")
    for mark in [delimiter] if delimiter else _likely_delimiters(text):
        rows = list(_rows(text, mark))
        parts_numbers = any(len(cells) > 1 and any(map(str.isdigit, "".join(cells))) for _, cells in rows)
        if parts_numbers or mark not in (":", " ", LAST_SPACE):  # or else it only cuts a title into words
            yield from sheets_of_rows(rows, mark)


def _likely_delimiters(text: str) -> list[str]:
    """All that occur. In a long text, only the one that puts most numbers into one column."""
    marks = [mark for mark in _DELIMITERS if mark in text or mark == WHOLE_LINE]
    lines = text.split("\n", _SAMPLE_ROWS)
    if len(lines) <= _SAMPLE_ROWS:
        return marks
    fits = {}
    for mark in marks:
        rows = islice(_rows("\n".join(lines[:-1]), mark), _SAMPLE_ROWS)
        columns = zip(*((cells + ("",) * _MOST_COLUMNS)[:_MOST_COLUMNS] for _, cells in rows), strict=True)
        fits[mark] = max((sum(map(is_amount, filter(None, column))) for column in columns), default=0)
    best = max(marks, key=fits.__getitem__)
    return [best, WHOLE_LINE] if best != WHOLE_LINE and fits[WHOLE_LINE] == fits[best] else [best]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. A colon or `LAST_SPACE` cuts a line only where it stands last."""
    lines: Iterable[tuple[int, Sequence[str]]]
    if delimiter == "=":
        lines = _entries(text)
    elif delimiter in (LAST_SPACE, ":"):
        lines = enumerate((line.rsplit(delimiter or None, 1) for line in text.split("\n")), 1)
    elif delimiter == WHOLE_LINE:
        lines = enumerate(([line.strip().strip('"')] for line in text.split("\n")), 1)
    else:
        lines = _delimited(text, delimiter)
    for number, pieces in lines:
        if any(cells := tuple(map(str.strip, pieces))):
            yield number, cells


def _delimited(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    has_brackets = any(x in text for x in "({[")
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, _rejoined(cells, delimiter) if has_brackets else cells
    except csv.Error:  # a cell of 128 KiB. It stands for the rest, and will be reported as no number.
        yield reader.line_num, ["...", "a quotation mark that is left open"]


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """Join the pieces of a coalition such as {a, b} that was typed without quotes, if its brackets close."""
    joined: list[str] = []
    open_brackets = 0
    for cell in cells:
        if open_brackets > 0:
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
        if open_brackets > 0 or not cell.rstrip().endswith((")", "}", "]")):
            open_brackets += sum(map(cell.count, "({[")) - sum(map(cell.count, ")}]"))
    return cells if open_brackets else joined


def _entries(text: str) -> Iterator[tuple[int, Sequence[str]]]:
    """Entries such as a+b=6 or a=b=0. Semicolons part those of one line, or else commas or spaces do."""
    lines = text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        entries = (
            line.split(";") if ";" in line.rstrip("; ") else _VALUE_THEN_GAP.sub(r"\1;", line).split(";")
        )
        for k, entry in enumerate([line] if line.startswith("#") or "=" not in line else entries, 1):
            *names, value = entry.split("=")
            for cells in [[name, value] for name in names] or [[value]]:
                yield number if len(lines) > 1 else k, cells


def sheets_of_rows(rows: list[Row], delimiter: str) -> Iterator[Sheet]:
    """The rows as they stand, and on their side if they are few and long."""
    width = max((len(cells) for _, cells in rows), default=0)
    if 0 < width <= _MOST_COLUMNS:
        cells = list(chain.from_iterable(cells + ("",) * (width - len(cells)) for _, cells in rows))
        yield Sheet([cells[c::width] for c in range(width)], [line for line, _ in rows], delimiter)
    if 0 < len(rows) <= _MOST_COLUMNS:
        yield from _on_its_side([cells for _, cells in rows], delimiter)


def _on_its_side(rows: list[tuple[str, ...]], delimiter: str) -> Iterator[Sheet]:
    """The table across the page. A row that is short and mostly words is a title or a note."""
    ends = [max(k for k, cell in enumerate(row, 1) if cell) for row in rows]
    width = max(ends)
    kept = [
        (row + ("",) * width)[:width]
        for row, end in zip(rows, ends, strict=True)
        if end == width or 2 * sum(map(is_amount, row)) > sum(map(bool, row))
    ]
    if len(rows[-1][0].split()) == ends[-1] == 1:
        return  # a lone word below may be a value that was lost
    if width > len(kept) and (width > 2 or all(map(is_amount, kept[-1]))):
        used = [k for k in range(width) if any(row[k] for row in kept)]
        columns: list[Sequence[str]] = [[row[k] for k in used] for row in kept]
        yield Sheet(columns, [k + 1 for k in used], delimiter, is_sideways=True)
