"""The rule: of all readings, keep those that give a whole game. If they agree, that is the game.

If they differ, ask for the option that decides. If there is none, report the fault of the nearest.
"""

import re
import warnings
from collections.abc import Iterable
from typing import Any

from gametheory.errors import GameTheoryError, outside_package, require_choice
from gametheory.files.csv.bodies import Body, bodies_of, has_another_job
from gametheory.files.csv.coalitions import what_it_resembles
from gametheory.files.csv.numbers import clear_numeral
from gametheory.files.csv.readings import Reading, named_column, readings_of
from gametheory.files.csv.sheets import WHOLE_LINE, Sheet, sheets_of_rows, sheets_of_text
from gametheory.files.options import NeedsOption, Options
from gametheory.files.seats import vote_in
from gametheory.files.votes import refuse_seats
from gametheory.games.base import BaseGame


def from_text(text: str, options: Options) -> BaseGame:
    """The game in a text."""
    if not text.strip():
        raise GameTheoryError("The file is empty.")
    return from_sheets(sheets_of_text(text, options.delimiter), options)


def from_sheets(sheets: Iterable[Sheet], options: Options) -> BaseGame:
    """The one game that these ways to cut a table allow."""
    if options.quota is not None:
        return vote_in(sheets, options)
    bodies = [body for sheet in sheets for body in bodies_of(sheet, options)]
    if options.column is None:
        bodies = [body for body in bodies if not _holds_no_values(body, bodies)]
    elif bodies:
        require_choice("column", options.column, dict.fromkeys(body.title(body.column) for body in bodies))
        bodies = [body for body in bodies if body.title(body.column) == options.column]
    readings = [reading for body in bodies for reading in readings_of(body, options)]
    if not readings:
        raise GameTheoryError("There are no rows with a value that reads as a number.")
    whole = [x for k, x in enumerate(readings) if x.is_whole and not _is_accidental(k, readings, options)]
    if not whole:
        raise _fault_of(max((x for x in readings if not x.is_whole), key=_nearness, default=readings[0]))
    best = max(map(_rank, whole))
    chosen = _agreed([x for x in whole if _rank(x) == best], options)
    if isinstance(chosen.outcome, GameTheoryError):
        raise chosen.outcome
    _warn_of_notes(chosen.body)
    return chosen.outcome


def _holds_no_values(body: Body, bodies: list[Body]) -> bool:
    """Whether a body's numbers are no values: by their name, or as an index beside other numbers."""
    beside = (x for x in bodies if x.sheet is body.sheet and x.column > body.column)
    is_index = body.is_index(body.column) and any(2 * len(x.rows) > len(body.rows) for x in beside)
    return is_index or has_another_job(body.names[body.column])


def _rank(reading: Reading) -> tuple[int, bool]:
    """A reading is better if it accounts for more values, and then if its header is familiar."""
    return len(reading.body.rows), reading.body.is_familiar


def _nearness(reading: Reading) -> float:
    """How many rows a faulty reading makes sense of. Even in the worst, each row's value counts for some."""
    return reading.body.is_familiar + max(reading.size - reading.distance, 0.4 * reading.size)


def _is_accidental(k: int, readings: list[Reading], options: Options) -> bool:
    """Whether the k-th reading is whole only by chance, since the file is better seen as a faulty table."""
    reading, body = readings[k], readings[k].body
    tables = [x for x in readings if x.size >= reading.size and _is_nearly_a_table(x)]
    # A likelier delimiter finds every coalition, and a fault that this one has passed over.
    earlier = [x for x in readings[:k] if x in tables and x.body.sheet is not body.sheet]
    if any(not x.is_whole and not x.distance for x in earlier):
        return True
    if len(reading.layout.labels) > 1:
        return False
    # A list, or a game of one player, hardly checks itself. So no other reading may account for more.
    if any((x.body.is_familiar, x.size) > (body.is_familiar, reading.size) for x in readings):
        return True
    if reading.size <= 2 and len(body.skipped) > (1 if body.is_familiar else 0):
        return True
    if reading.layout.kind != "list":
        is_bare = reading.layout.kind == "names" and len(body.names) == 2
        is_plain = is_bare and not re.search("[;:=]", body.cells(0)[0])
        return body.sheet.is_sideways or not (is_plain or body.is_familiar)
    if len(body.names) == 1 and "," in body.names[0] and "," in "".join(body.cells(0)):
        return True  # the header has two columns
    is_asked_for = options.order or options.decimal == ","
    needs_more = isinstance(reading.outcome, NeedsOption)
    return not is_asked_for and any(needs_more or not x.is_whole for x in tables)


def _is_nearly_a_table(reading: Reading) -> bool:
    """Whether at most one coalition is amiss, and the rows do not merely count 1, 2, 3."""
    layout = reading.layout
    if len(layout.labels) < 2 or reading.distance > 1:
        return False
    has_joined = any(int(mask).bit_count() > 1 for mask in layout.masks)
    return has_joined or "" in reading.body.cells(layout.columns[0])


def _agreed(readings: list[Reading], options: Options) -> Reading:
    """The first of some equally good readings, if they agree or something decides between them."""
    if options.decimal == ",":
        readings = [x for x in readings if x.body.sheet.delimiter != ","] or readings
    first = readings[0]
    rivals = [x for x in readings if x.outcome != first.outcome]
    if not rivals or len(first.body.rows) == 1 or isinstance(first.outcome, NeedsOption):
        return first
    if all(x.body.sheet is first.body.sheet for x in rivals):
        by_column = {x.body.column: x for x in (*rivals, first)}
        return by_column[named_column({c: x.body.title(c) for c, x in by_column.items()})]
    raise NeedsOption(
        'The cells can be parted in two ways, as when commas could also mark decimals. Pass delimiter="," or '
        'decimal="," (--delimiter or --decimal on the command line).'
    )


def _fault_of(reading: Reading) -> GameTheoryError:
    """The reading's fault, or what the file is if it only resembles a game."""
    body = reading.body
    if reading.distance and reading.layout.kind == "names":
        resemblance = what_it_resembles(body.sample(reading.layout.columns[0]), body.names[body.column])
        if resemblance:
            return GameTheoryError(resemblance)
    if isinstance(reading.outcome, GameTheoryError):
        return reading.outcome
    return GameTheoryError("This is no table: each coalition needs a row of its own, with its value.")


def _warn_of_notes(body: Body) -> None:
    for k in body.skipped:
        if k > body.rows[0]:
            text = " ".join(body.sheet.row(k)).strip()
            message = f"{body.sheet.where(k)} has no value, and was skipped: {text[:60]!r}."
            warnings.warn(message, stacklevel=outside_package())


def from_cells(cells: Iterable[tuple[int, tuple[Any, ...]]], options: Options) -> BaseGame:
    """The game in the numbered rows of a workbook's sheet."""
    rows = [(line, tuple(map(_cell_text, row))) for line, row in cells]
    return from_sheets(sheets_of_rows([row for row in rows if any(row[1])], WHOLE_LINE), options)


def from_frame(frame: Any, options: Options) -> BaseGame:
    """The game in a DataFrame or a Series.

    An index of coalitions counts as a column. An index of integers serves only to put a bare list in order.
    """
    if not frame.size:
        raise GameTheoryError("The DataFrame is empty.")
    is_numbered = frame.index.dtype.kind in "iu"
    if frame.ndim == 1:
        if is_numbered and options.quota is None:
            refuse_seats(str(frame.name), options)
        frame = frame.to_frame("value")
    if not is_numbered:
        frame = frame.reset_index()
    elif frame.shape[1] == 1 and frame.index.is_unique and frame.index.max() <= len(frame):
        frame = frame.sort_index()
    columns = [[str(name), *map(_cell_text, column.tolist())] for name, column in frame.items()]
    if len(frame) == 1 and len(columns) > 2:
        return from_cells(enumerate(zip(*columns, strict=True)), options)
    return from_sheets([Sheet(list(columns), range(-1, len(frame)), WHOLE_LINE, has_header=True)], options)


def _cell_text(cell: Any) -> str:
    if cell is None or str(cell) in ("nan", "<NA>"):
        return ""
    text = str(cell.tolist() if hasattr(cell, "tolist") else cell).strip()
    return text if isinstance(cell, str) else clear_numeral(text)
