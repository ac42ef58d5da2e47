"""One reading of a table, made strictly: it gives a whole game, or the first fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.files.assembly import fits_a_game, from_rows, from_vector, in_natural_order, why_incomplete
from gametheory.files.csv.bodies import (
    GAME_WORDS,
    NOTE_WORDS,
    VALUE_WORDS,
    Body,
    has_another_job,
    is_value_word,
)
from gametheory.files.csv.layouts import Layout, layouts_of
from gametheory.files.csv.numbers import is_amount, is_value, read_values, why_no_number
from gametheory.files.options import NeedsOption, Options
from gametheory.files.votes import refuse_seats
from gametheory.games.table import Game
from gametheory.numeric.arrays import Array
from gametheory.results.labels import Roster, coalition_text

_LIKE_A_HEADER = re.compile(r"0,1|,(19|20)\d\d")  # pandas' own names, or a year
_WITH_A_UNIT = re.compile(r"\W?\d[\d.,]* ?[^\W\d]+")  # such as 10 kg


@dataclass(frozen=True, eq=False)
class Reading:
    """What came of reading a body in one layout."""

    body: Body
    layout: Layout
    outcome: Game | GameTheoryError
    distance: int
    """How many coalitions have no row, or more than one."""

    @property
    def is_whole(self) -> bool:
        """Whether it gives a game, or would once an option is given."""
        return isinstance(self.outcome, Game | NeedsOption)

    @property
    def size(self) -> int:
        """The number of values, and one more if the table lacks nothing but the value of some row."""
        has_lost_one = self.layout.kind != "list" and self.layout.strays and not self.distance
        return len(self.body.rows) + bool(has_lost_one)


def readings_of(body: Body, options: Options) -> Iterator[Reading]:
    """The body in one layout after another, until one has each coalition once."""
    for layout in layouts_of(body, options):
        outcome: Game | GameTheoryError
        try:
            outcome = _game(body, layout, options)
        except GameTheoryError as error:
            outcome = error
        distance = _distance(body, layout)
        yield Reading(body, layout, outcome, distance)
        if not distance:
            return


def _distance(body: Body, layout: Layout) -> int:
    if layout.kind == "list":
        return int(not fits_a_game(len(body.rows) + len(layout.strays)))
    distinct = np.unique(layout.masks)
    n = len(layout.labels)
    missing = (1 << n) - 1 - int(np.count_nonzero(distinct))
    if n > 3 and sum(np.count_nonzero(distinct >> i & 1) == 1 for i in range(n)) == 1:
        missing -= (1 << (n - 1)) - 2  # a name that stands in one row alone is a slip, and no player
    return max(missing - len(layout.strays), 0) + len(body.rows) - len(distinct)


def _game(body: Body, layout: Layout, options: Options) -> Game:
    if layout.fault:
        raise GameTheoryError(layout.fault)
    if layout.strays:
        raise GameTheoryError(_why_stray(body, layout.strays[0]))
    if layout.kind == "list":
        refuse_seats(" ".join(body.sheet.row(body.rows[0] - 1)) if body.rows[0] else "", options)
        _require_no_gap(body)
    else:
        _require_each_once(body, np.asarray(layout.masks), Roster(layout.labels))
    _require_uncut_numbers(body, layout, options)
    c = _value_column(body, layout, options)
    values = read_values(body.cells(c), body.where, body.sheet.delimiter, options, body.names[c])
    if layout.kind == "list":
        return from_vector(values, options.order)
    if not layout.masks[-1] and not options.symbol and _is_total(values):
        raise GameTheoryError(
            f"{body.where(-1)} seems to be a total. If it is the empty set's, put it first."
        )
    first_row = ",".join(body.sheet.row(body.rows[0]))
    if not layout.masks[0] and body.header is None and _LIKE_A_HEADER.fullmatch(first_row):
        raise GameTheoryError(
            f"{body.where(0)} could be a header. If so, call the column value. If not, write {{}} for nobody."
        )
    game = from_rows(layout.masks, values, layout.labels, body.where)
    return in_natural_order(game, layout.masks) if layout.kind == "names" else game


def _is_total(values: list[Any]) -> bool:
    """Whether the last value is the sum of several others, up to rounding."""
    *others, last = map(Fraction, values)
    return sum(map(bool, others)) > 1 and abs(sum(others) - last) < abs(last) / 10**9


def _why_stray(body: Body, k: int) -> str:
    where, value = body.sheet.where(k), body.sheet.columns[body.column][k]
    if is_amount(value):
        return f"{where} has a value, but stands above the header. If it is only a note, start it with #."
    advice = "" if value else " So the table looks unfinished. If this is a note, start it with #."
    return f"{where}: {why_no_number(value)}{advice}"


def _require_no_gap(body: Body) -> None:
    """Refuse a bare list with one blank, if a value that was deleted could have stood there."""
    first = body.header if GAME_WORDS.fullmatch(body.names[body.column]) else body.rows[0]
    lines = body.sheet.lines[first : body.rows[-1] + 1]
    if lines[-1] - lines[0] == len(lines) and fits_a_game(len(body.rows) + 1):
        gap = min(set(range(lines[0], lines[-1])).difference(lines))
        raise GameTheoryError(f"{body.sheet.noun} {gap}: a value may be missing. If not, take the blank out.")


def _require_each_once(body: Body, masks: Array, roster: Roster) -> None:
    distinct, first, places = np.unique(masks, return_index=True, return_inverse=True)
    if len(distinct) < len(masks):
        k = int(np.argmax(first[places] != np.arange(len(masks))))
        coalition, earlier = coalition_text(roster.members(int(masks[k]))), body.where(first[places[k]])
        raise GameTheoryError(f"{body.where(k)} repeats the coalition {coalition} of {earlier.lower()}.")
    if np.count_nonzero(distinct) < (1 << len(roster)) - 1:
        raise GameTheoryError(why_incomplete(distinct, masks, roster, body.where))


def _require_uncut_numbers(body: Body, layout: Layout, options: Options) -> None:
    """Refuse a number in a column for words. It may be the rest of 1,200, or a value that has slipped."""
    delimiter = body.sheet.delimiter
    if delimiter not in (",", " ", ";", "\t") or options.delimiter:
        return
    for c in range(body.column + 1, len(body.names)):
        cells, name = body.cells(c), body.names[c]
        numbers = [k for k, cell in enumerate(cells) if cell[:1].isdigit() and is_amount(cell)]
        is_for_words = NOTE_WORDS.fullmatch(name) or (body.header is not None and not name)
        is_patchy = len(numbers) < (len(cells) / 2 if name else len(cells))
        is_unused = layout.kind == "list" or c not in layout.columns
        if numbers and is_unused and (is_for_words or (is_patchy and delimiter in (",", " "))):
            raise GameTheoryError(
                f"{body.where(numbers[0])} has more cells than it should, if {cells[numbers[0]]!r:.60} is "
                f"part of the value. Put quotes around such a value, or else give --delimiter {delimiter!r}."
            )


def _value_column(body: Body, layout: Layout, options: Options) -> int:
    """The column of values, if no other could be meant or if its name decides."""

    def is_rival(c: int) -> bool:
        if c in layout.columns or has_another_job(body.names[c]) or body.is_index(c):
            return False
        filled = list(filter(None, body.sample(c)))
        numbers = [cell for cell in filled if is_value(cell, options) or _WITH_A_UNIT.fullmatch(cell)]
        is_numeric = 2 * len(numbers) > len(filled)
        return (is_numeric or is_value_word(body.names[c])) and body.cells(c) != body.cells(body.column)

    rivals = [] if options.column else list(filter(is_rival, range(len(body.names))))
    return named_column({c: body.title(c) for c in (body.column, *rivals)}) if rivals else body.column


def named_column(titles: dict[int, str]) -> int:
    """Of several columns, the one called "value" or the like, unless another has a name such as "cost"."""
    named = [c for c, title in titles.items() if VALUE_WORDS.fullmatch(title)]
    if len(named) == 1 and GAME_WORDS.fullmatch(titles[named[0]]):
        return named[0]
    names = ", ".join(repr(titles[c]) for c in sorted(titles))
    raise NeedsOption(
        f"The values could be in any of the columns {names}. "
        "Choose with column (--column on the command line)."
    )
