"""Find a table's header, which may be missing, or may stand below some titles."""

import re
import warnings
from collections.abc import Sequence

from gametheory.files.csv.coalitions import is_empty_set
from gametheory.files.csv.numbers import NOT_AVAILABLE, is_amount
from gametheory.files.csv.rows import Row

VALUE_WORDS = re.compile(
    r"(?i)values?|worth|payoffs?|costs?|scores?|utility|accuracy|val"
    r"|[vc]"
    r"|[vcuwf] ?\(\w*\)"  # v(S)
    r"|(value|worth|cost) ?[(\[].*"  # cost (EUR)
)
TITLE_ROWS = 30  # a header is looked for in this many rows


def is_value_word(name: str) -> bool:
    """Whether a name is "value", "cost" or the like. A single letter is not: it could be a player's."""
    return len(name) > 1 and bool(VALUE_WORDS.fullmatch(name))


def find_header(rows: Sequence[Row]) -> tuple[tuple[str, ...] | None, int]:
    """The header, if there is one, and the position of the first row of data."""
    top = [cells for _, cells in rows[:TITLE_ROWS]]
    several_columns = any(sum(map(bool, cells)) > 1 for _, cells in rows[-TITLE_ROWS:])
    for k, cells in enumerate(top):  # familiar names mark the header, whatever stands above it
        is_wide_enough = len(cells) > 1 or not several_columns
        if is_wide_enough and _has_familiar_names(cells, top[k + 1 :]):
            return cells, k + 1

    # Otherwise the header is the first row with a number, or the row above that.
    start = next((k for k, cells in enumerate(top) if any(map(is_amount, cells))), len(top))
    if start + 1 < len(top) and _names_numbered_players(top[start], top[start + 1]):
        return top[start], start + 1
    if start == 0:
        return None, 0
    line, above = rows[start - 1]
    if not several_columns:
        return above, start
    # The empty coalition's row may be left out, so a faulty one must not pass for a header or a title.
    if _is_row_of_empty_coalition(above):
        return None, start - 1
    if len(above) == 2 and not above[0]:
        warnings.warn(f"Row {line} was read as a header: {above[1][:60]!r}.", stacklevel=7)
    is_title = above[0] and not any(above[1:])
    if is_title:
        return None, start
    return above, start


def _is_row_of_empty_coalition(cells: Sequence[str]) -> bool:
    """Whether a row without a number names the empty set, or has a blank and then "n/a" or the like."""
    if any(is_empty_set(cell) for cell in cells if cell):
        return True
    return not cells[0] and bool(NOT_AVAILABLE.fullmatch(cells[-1]))


def _has_familiar_names(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a column is called "value" or "coalition", and the row is not that of a player so called."""
    numeric = list(map(is_amount, cells))
    if len(cells) > 2 and any(x.lower() == "coalition" for x in cells):
        return True
    if not any(numeric):
        return any(map(VALUE_WORDS.fullmatch, cells))
    # Numbers in a header are players' names, as in `1,2,value`.
    if len(cells) < 3:
        return False
    is_like_next_row = bool(below) and numeric == list(map(is_amount, below[0]))
    return not is_like_next_row and any(map(is_value_word, cells))


def _names_numbered_players(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row is a header such as `1,2,3,profit` above `0,0,0,0`, or pandas' `,0` above `0,1.5`."""
    if list(cells) == ["", "0"]:
        return below[0] == "0" and len(below) == 2
    numbers = [x for x in cells if is_amount(x)]
    has_one_word = len(cells) > 2 and len(numbers) == len(cells) - 1
    are_distinct = len(set(numbers)) == len(numbers)
    could_be_flags = set(numbers) <= {"0", "1"}
    return has_one_word and are_distinct and not could_be_flags and all(map(is_amount, below))
