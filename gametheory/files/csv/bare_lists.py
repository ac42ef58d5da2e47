"""A bare list of values: in a column, in a row, or as R or NumPy prints it."""

import re
from typing import NamedTuple

from gametheory.files.assembly import from_vector
from gametheory.files.csv.headers import TITLE_ROWS
from gametheory.files.csv.lookalikes import refuse_seats
from gametheory.files.csv.numbers import NOT_AVAILABLE, is_amount, read_amounts
from gametheory.files.options import Options
from gametheory.games.table import Game

_FIRST_VALUE = re.compile(
    r"""[\s"'(\[+−$€£-]*[.,]?\d"""  # a digit, after any quotes, brackets and signs
    r"|.*(<-|=) *(c\(|\[|(np\.)?array\()"  # or an assignment, such as v <- c(
)
_WRAPPED = re.compile(
    r"(?:\w+ *(?:<-|=) *)?"  # v = or v <-
    r"(?:c\(|(?:np\.)?array\(\[|[(\[])"  # c( or np.array([ or a plain bracket
    r"(?P<values>[^()\[\]]*)"
    r"[)\]]+;?"
)
_WITH_DECIMAL_COMMA = re.compile(r"\s*(-?\d+(,\d+)?)?\s*")  # a line such as 4,5 or 4, or a blank one
_GAP = re.compile(r"(?<=[,;])[^\S\n]*(?=[,;][,; ]*-?\d)")  # the missing value in 1,,3
_LETTER_OTHER_THAN_E = re.compile(r"[^\W\deE]")
_TWO_CELLS = re.compile(r"\S[,;|\s]+\S")
_SAMPLE = 99


class Listing(NamedTuple):
    """A text seen as a bare list, with the evidence for and against its being one."""

    lines: list[str]  # from the first value on
    first_row: int  # the line number of lines[0]
    title: str  # the line above it
    decimal_commas: bool  # every line could be one number with a decimal comma
    is_certain: bool  # no table needs to be tried
    could_be_a_table: bool

    def game(self, options: Options) -> Game:
        """The game with these values."""
        refuse_seats(self.title, options)
        rows, cells = self._cells(options)
        delimiter = ";" if ";" in self.lines[0] else ""
        values = read_amounts(cells, lambda k: f"Row {rows[k]}", delimiter, options, self.title)
        return from_vector(values, options.order)

    def _cells(self, options: Options) -> tuple[list[int], list[str]]:
        """The line number of each value, and its text."""
        text = "\n".join(self.lines)
        decimal_commas = self.decimal_commas or options.decimal == ","
        stripped = [line.strip().strip('"') for line in self.lines]
        filled = [line for line in stripped if line]
        commas_part_values = "," in text and not decimal_commas and '"' not in text
        one_value_a_line = (
            len(filled) > 1 and not commas_part_values and all(map(is_amount, filled[:_SAMPLE]))
        )
        if one_value_a_line:
            return [row for row, line in enumerate(stripped, self.first_row) if line], filled
        return _split_lines(text, self.first_row, decimal_commas)


def _split_lines(text: str, first_row: int, decimal_commas: bool) -> tuple[list[int], list[str]]:
    """The line number and the text of each value, where a line may hold several."""
    if wrapped := _WRAPPED.fullmatch(text.strip()):
        text = wrapped["values"]
    commas_are_decimal = decimal_commas or ";" in text or _is_parted_by_spaces(text)
    separators = r"[;\s]+" if commas_are_decimal else r"[,\s]+"
    text = _GAP.sub('""', text)  # a missing value must not close up
    rows, cells = [], []
    for row, line in enumerate(text.split("\n"), first_row):
        for piece in re.split(separators, line):
            if piece:
                rows.append(row)
                cells.append(piece.strip('"'))
    return rows, cells


def _is_parted_by_spaces(text: str) -> bool:
    """As in `1,5 2,5`, and unlike `1, 5, 2`."""
    return bool(re.search(r"\d\s+[-\d]", text)) and not re.search(r",\s", text)


def bare_list(text: str, options: Options) -> Listing:
    """Part a text into titles and lines of values, and judge whether it is a list or a table."""
    lines = text.rstrip().splitlines()
    start = _first_line_of_values(lines)
    titles, lines = lines[:start], lines[start:]
    title = titles[-1].strip() if titles else ""
    decimal_commas = (
        options.decimal != "."
        and len(lines) > 1
        and all(map(_WITH_DECIMAL_COMMA.fullmatch, lines))
        and not any("," in line for line in titles)
    )
    is_one_row_of_numbers = not any(titles) and len(lines) == 1 and not _LETTER_OTHER_THAN_E.search(text)
    return Listing(
        lines=lines,
        first_row=start + 1,
        title=title,
        decimal_commas=decimal_commas,
        is_certain=is_one_row_of_numbers or (decimal_commas and options.decimal == ","),
        could_be_a_table=_is_header(title, lines[0]) or _has_columns(lines, options),
    )


def _first_line_of_values(lines: list[str]) -> int:
    start = next((k for k, line in enumerate(lines[:TITLE_ROWS]) if _FIRST_VALUE.match(line)), 0)
    if start > 0 and _is_faulty_value(lines[start - 1].strip()):
        return start - 1
    return start


def _is_faulty_value(line: str) -> bool:
    """Whether a line is "n/a" or the like, which must not pass for a title."""
    if not line or line.startswith("# ") or re.search(r"\d", line):
        return False
    return bool(NOT_AVAILABLE.fullmatch(line))


def _is_header(title: str, first_line: str) -> bool:
    """Whether the title is parted into cells as the line below it is."""
    if any(mark in title and mark in first_line for mark in ",;\t"):
        return True
    words = len(title.split())
    return words > 1 and words == len(first_line.split())


def _has_columns(lines: list[str], options: Options) -> bool:
    """Lines of several cells are a table's, unless they are in brackets or run on after a comma."""
    if len(lines) < 2:
        return False
    if _WRAPPED.fullmatch("\n".join(lines).strip()) or lines[0].rstrip().endswith(","):
        return False
    if "," in lines[0] and options.decimal == ".":
        return True
    return any(_TWO_CELLS.search(x) and not is_amount(x.strip().strip('"')) for x in lines[:_SAMPLE])
