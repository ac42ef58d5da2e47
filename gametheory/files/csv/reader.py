"""Games from delimited text, from a spreadsheet's cells and from pandas."""

import re
from itertools import islice
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.assembly import fits_a_game, from_vector
from gametheory.files.csv.bare_lists import bare_list
from gametheory.files.csv.cells import Grid, Row, grid_of, rows_of
from gametheory.files.csv.columns import game_in
from gametheory.files.csv.lookalikes import refuse_seats
from gametheory.files.csv.numbers import clear_numeral, is_amount, read_amounts
from gametheory.files.csv.skipped_rows import account_for, require_prose
from gametheory.files.options import NeedsOption, Options
from gametheory.files.xlsx import Cells
from gametheory.games.table import Game

_USUAL = ["\t", ";", ","]
_DELIMITERS = [*_USUAL, "=", ":", "|", "", " "]
_SAMPLE = 60


def from_text(text: str, options: Options) -> Game:
    """A table under some delimiter, or else a bare list."""
    delimiters, text = None, re.sub(r"(?m)^(```\w*|\|[-:| ]+\|)(?=\r?$)", "", text)  # as pasted from Markdown
    if declared := re.match(r'"?sep=(.)"?[^\S\r\n]*(?=[\r\n])', text):  # Excel's own note
        text, delimiters = text[declared.end() :], [declared[1]]
    if not re.search(r"\d", text):
        raise GameTheoryError("There are no rows with a value." if text.strip() else "The file is empty.")
    if options.delimiter is not None:
        return _from_rows_or_list(list(rows_of(text, options.delimiter)), options.delimiter, options)
    listing = bare_list(text, options)
    errors: list[GameTheoryError] = []
    for delimiter in () if listing.is_certain else delimiters or _likely_delimiters(text):
        try:
            game = _from_table(list(rows_of(text, delimiter)), delimiter, options)
        except GameTheoryError as error:
            if isinstance(error, NeedsOption) and (not errors or delimiter == " "):
                raise
            errors.append(error)
            continue
        # Almost any row can be read as a game of one player, even 1 2 4 as the worth of "1 2".
        if game.n == 1 and (errors or re.fullmatch(r"[-\d.]+( [-\d.]+)+", str(game.players[0]))):
            continue
        if delimiter == "," and listing.decimal_commas and fits_a_game(len(listing.lines)):
            raise NeedsOption(
                'The commas could part two columns or mark decimals. Pass delimiter="," or decimal="," '
                "(--delimiter or --decimal on the command line)."
            )
        return game
    if errors and listing.could_be_a_table:  # a faulty table must not pass for a list
        raise errors[0]
    try:
        return listing.game(options)
    except GameTheoryError as error:
        is_list = listing.decimal_commas or len(listing.lines) == 1 or isinstance(error, NeedsOption)
        raise (error if is_list or not errors else errors[0]) from None


def _likely_delimiters(text: str) -> list[str]:
    """Those that give most rows a cell with a number, the best first.

    A faulty table must not pass under a worse delimiter, so a runner-up has to fit as many rows, and an
    unusual one more rows than a usual one does.
    """
    shares = {}
    for delimiter in _DELIMITERS:
        try:
            rows = [cells for _, cells in islice(rows_of(text[:1_000_000], delimiter), _SAMPLE)]
        except GameTheoryError:
            shares[delimiter] = 0.5 * (delimiter == ",")
            continue
        shares[delimiter] = sum(len(x) > 1 and any(map(is_amount, x)) for x in rows) / max(1, len(rows))
    ranked = sorted(
        (x for x in shares if shares[x] > 0.2), key=lambda x: -shares[x] - 0.5 * (x in _USUAL[:2])
    )
    usual = max(shares[x] for x in _USUAL)
    return [x for x in ranked if shares[x] >= shares[ranked[0]] and (x in _USUAL or shares[x] > usual)]


def _from_rows_or_list(rows: list[Row], delimiter: str, options: Options) -> Game:
    """Where it is known how the cells are parted, a single row of numbers can only be a bare list."""
    if len(rows) == 1 and all(is_amount(cell) for cell in rows[0][1] if cell):
        line, cells = rows[0]
        filled = [k for k, cell in enumerate(cells) if cell]
        values = read_amounts(cells[filled[0] : filled[-1] + 1], lambda _: f"Row {line}", delimiter, options)
        return from_vector(values, options.order)
    return _from_table(rows, delimiter, options)


def _from_table(rows: list[Row], delimiter: str, options: Options) -> Game:
    grid, titles, notes = grid_of(rows, delimiter)
    cells = [column[0] for column in grid.columns]
    if len(grid.lines) == 1 and len(cells) > 2 and all(is_amount(cell) for cell in cells if cell):
        if not grid.header:
            raise GameTheoryError("One row of numbers is a bare list.")
        grid = Grid(None, [grid.header, cells], [grid.lines[0]] * len(cells), delimiter)  # on its side
    require_prose(notes)
    game = game_in(grid, options)
    account_for(titles, notes, game.players)
    return game


def from_cells(cells: Cells, options: Options) -> Game:
    """A sheet of a workbook."""
    rows = []
    for line, row in cells:
        texts = [_cell_text(int(cell) if isinstance(cell, bool) else cell) for cell in row]
        if any(texts):
            rows.append((line, texts))
    return _from_rows_or_list(rows, "\t", options)


def from_frame(frame: Any, options: Options) -> Game:
    """An index of coalitions counts as a column. One of integers can only put a bare list in order."""
    if not frame.size:
        raise GameTheoryError("The DataFrame is empty.")
    is_numbered = frame.index.dtype.kind in "iu"
    if frame.ndim == 1:
        if is_numbered:
            refuse_seats(str(frame.name), options)
        frame = frame.to_frame("value")
    if not is_numbered:
        frame = frame.reset_index()
    elif frame.shape[1] == 1 and frame.index.is_unique and frame.index.max() <= len(frame):
        frame = frame.sort_index()
    header, columns = [str(name) for name in frame.columns], [_column_texts(x) for _, x in frame.items()]
    return game_in(Grid(header, list(columns), range(len(frame)), ","), options)


def _column_texts(column: Any) -> list[str]:
    if column.dtype.kind in "biu" and not column.hasnans:  # flags repeat, so each is spelt once
        spelt = {x: str(x) for x in column.unique().tolist()}
        return list(map(spelt.__getitem__, column.tolist()))
    return list(map(_cell_text, column.tolist()))


def _cell_text(cell: Any) -> str:
    if cell is None or str(cell) in ("nan", "<NA>"):
        return ""
    text = str(cell.tolist() if hasattr(cell, "tolist") else cell).strip()
    return text if isinstance(cell, str) else clear_numeral(text)
