"""Which column of a sheet holds the values, and which rows have one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from gametheory.files.csv.numbers import FLAGS, is_amount, is_value
from gametheory.files.csv.sheets import Sheet
from gametheory.files.options import Options

# What a column's name can say. Those of the game's value outrank "cost" or "score", which name one quantity.
GAME_WORDS = re.compile(r"(?i)(values?|worth)( ?[(\[].*)?|v|[vc] ?\(\w*\)")
VALUE_WORDS = re.compile(
    GAME_WORDS.pattern + r"|c|[uwf] ?\(\w*\)|(payoffs?|costs?|scores?|utility|accuracy)( ?[(\[].*)?"
)
COALITION_WORDS = re.compile(r"(?i)coalitions?|s|subsets?|sets?|members|players?|group|team")
NOTE_WORDS = re.compile(r"(?i)notes?|comments?|remarks?|description")
INDEX_WORDS = re.compile(r"(?i)|index|idx|id|no\.?|nr\.?|#|row|unnamed: 0|level_0|mask|bitmask")
SIZE_WORDS = re.compile(r"(?i)(coalition[ _]?)?size|cardinality|\|s\||len\(s\)|n_players")

_ERROR_CODE = re.compile(r"#N/A|#[A-Z/0_]+[!?]|#{3,}$")  # what a spreadsheet shows in place of a value
_TITLE_ROWS = 30
_MOST_SKIPPED = 1000
_SAMPLE = 400


@dataclass(frozen=True)
class Body:
    """The rows of a sheet that have a value in one column, from some row on."""

    sheet: Sheet
    column: int
    rows: list[int]
    header: int | None
    skipped: list[int]
    """The other rows, apart from comments and repetitions of the header."""

    @cached_property
    def names(self) -> list[str]:
        """The columns' names. Without a header they are blank."""
        if self.header is None:
            return [""] * len(self.sheet.columns)
        first, *others = self.sheet.row(self.header)
        names = [first.removeprefix("# "), *others]
        return names if names[self.column] else ["", *names[:-1]]  # R gives the rows' names no heading

    @property
    def is_familiar(self) -> bool:
        """Whether the header calls the values what they are."""
        return is_value_word(self.names[self.column])

    def title(self, c: int) -> str:
        """A column's name, or else its number from 1."""
        return self.names[c] or str(c + 1)

    def cells(self, c: int) -> list[str]:
        """The body's part of a column."""
        return list(map(self.sheet.columns[c].__getitem__, self.rows))

    def sample(self, c: int) -> list[str]:
        """Some of those cells. The step is odd, so as not to keep time with a player's 0s and 1s."""
        return [self.sheet.columns[c][k] for k in self.rows[:: 1 + 2 * (len(self.rows) // _SAMPLE)]]

    def where(self, k: int) -> str:
        """The place of the k-th value, for a message."""
        return self.sheet.where(self.rows[k])

    def is_index(self, c: int) -> bool:
        """Whether a column numbers the rows: by its name, or else by running from 0 or 1."""
        is_named_so = INDEX_WORDS.fullmatch(self.names[c]) and (self.names[c] or c <= self.column)
        if not is_named_so or not all(map(str.isdecimal, self.sample(c))):
            return False
        return self.counts_rows(c) or (self.header is not None and len(set(self.cells(c))) == len(self.rows))

    def counts_rows(self, c: int) -> bool:
        """Whether a column says 0, 1, 2, ... or 1, 2, 3, ..."""
        counted = list(map(str, range(len(self.rows) + 1)))
        return self.cells(c) in (counted[:-1], counted[1:])


def is_value_word(name: str) -> bool:
    """Whether a name is "value", "cost" or the like. A single letter is not: it could be a player's."""
    return len(name) > 1 and bool(VALUE_WORDS.fullmatch(name))


def has_another_job(name: str) -> bool:
    """Whether a column's name says that it holds coalitions, notes, row numbers or sizes."""
    return bool(name) and any(
        x.fullmatch(name) for x in (COALITION_WORDS, NOTE_WORDS, INDEX_WORDS, SIZE_WORDS)
    )


def bodies_of(sheet: Sheet, options: Options) -> Iterator[Body]:
    """A body for each column that has values, and for each row at which they could start."""
    comments = {k for k, cell in enumerate(sheet.columns[0]) if cell[:1] == "#" and _is_comment(sheet.row(k))}
    for c, cells in reversed(list(enumerate(sheet.columns))):
        if len(cells) > _SAMPLE and not _is_worth_trying(cells, c == len(sheet.columns) - 1, options):
            continue
        valued = [k for k, cell in enumerate(cells) if is_value(cell, options) and k not in comments]
        for start in _starts(sheet, c, valued):
            header = _header(sheet, c, start, comments)
            rows = [k for k in valued if k >= start]
            first = 1 if sheet.has_header else 0
            skipped = sorted(set(range(first, len(cells))).difference(rows, comments))
            if len(skipped) > max(_MOST_SKIPPED, len(rows)):
                continue
            names = None if header is None else sheet.row(header)
            yield Body(sheet, c, rows, header, [k for k in skipped if k == header or sheet.row(k) != names])


def _is_comment(row: list[str]) -> bool:
    """Whether a row that starts with # is a comment, unlike #DIV/0! or the rows of a player #1."""
    if _ERROR_CODE.match(row[0]) or row[0][1:2].isdigit():
        return False
    return row[0].startswith("# ") or not any(map(is_amount, row))


def _is_worth_trying(cells: Sequence[str], is_last: bool, options: Options) -> bool:
    """In a long table, whether a column could hold the values. Trying each player's flags would be slow."""
    top = cells[:_SAMPLE]
    if is_last or any(cell == options.column or VALUE_WORDS.fullmatch(cell) for cell in top[:_TITLE_ROWS]):
        return True
    return sum(is_value(cell, options) and cell.lower() not in FLAGS for cell in top) > _TITLE_ROWS


def _starts(sheet: Sheet, c: int, valued: list[int]) -> Iterator[int]:
    """The first row with a value, and any soon after that stands below a header."""
    if sheet.has_header:
        below_header = (k for k in valued if k > 0)
        yield from islice(below_header, 1)
        return
    for previous, k in zip([None, *valued], valued[:_TITLE_ROWS], strict=False):
        if previous is None or (previous < k - 1 and sheet.columns[c][k - 1]):
            yield k
        elif previous == valued[0]:  # the column's name may be a number: a year, or pandas' own
            row = sheet.row(previous)
            if row[:3] == ["0", "1", "2"] or any(map(COALITION_WORDS.fullmatch, row)):
                yield k


def _header(sheet: Sheet, c: int, start: int, comments: set[int]) -> int | None:
    """The nearest row above the start that names the column, or lacks only one name. Titles come last."""
    if sheet.has_header:
        return 0
    widths = {k: sum(map(bool, sheet.row(k))) for k in range(start)}

    def is_header(k: int) -> bool:
        cell = sheet.columns[c][k]
        if not cell:
            return c > 1 and all(sheet.row(k)[:c])
        return c > 0 or widths[k] > 1 or len(sheet.columns) == 1 or is_value_word(cell)

    def merit(k: int) -> tuple[int, ...]:
        cell, has_flags = sheet.columns[c][k], any(x in ("0", "1") for x in sheet.row(k))
        return k not in comments, bool(cell), widths[k] > 1, is_value_word(cell), not has_flags, k

    return max(filter(is_header, widths), key=merit, default=None)
