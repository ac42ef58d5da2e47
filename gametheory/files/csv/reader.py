"""Games from delimited text, from a spreadsheet's cells and from pandas."""

import re
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.assembly import fits_a_game, from_vector
from gametheory.files.csv.bare_lists import Listing, bare_list
from gametheory.files.csv.cells import Grid, grid_of
from gametheory.files.csv.columns import game_in
from gametheory.files.csv.delimiters import likely_delimiters
from gametheory.files.csv.lookalikes import refuse_seats
from gametheory.files.csv.numbers import clear_numeral, is_amount, read_amounts
from gametheory.files.csv.one_line import with_a_row_for_each_entry
from gametheory.files.csv.rows import Row, rows_of
from gametheory.files.csv.skipped_rows import account_for, require_prose
from gametheory.files.options import NeedsOption, Options
from gametheory.files.xlsx import Cells
from gametheory.games.table import Game

_MARKDOWN_LINE = re.compile(r"(?m)^(```\w*|\|[-:| ]+\|)(?=\r?$)")  # a fence, or a rule such as |---|---|
_EXCEL_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[^\S\r\n]*(?=[\r\n])')  # sep=;
_SPACED_NUMBERS = re.compile(r"[-\d.]+( [-\d.]+)+")


def from_text(text: str, options: Options) -> Game:
    """The game in a text: a table under the first delimiter that gives one, or else a bare list."""
    text = with_a_row_for_each_entry(_without_markdown(text))
    declared = None
    if first_line := _EXCEL_DELIMITER_LINE.match(text):
        declared, text = first_line[1], text[first_line.end() :]
    if not re.search(r"\d", text):
        raise GameTheoryError("There are no rows with a value." if text.strip() else "The file is empty.")
    if options.delimiter is not None:
        return _from_rows_or_list(list(rows_of(text, options.delimiter)), options.delimiter, options)
    listing = bare_list(text, options)
    errors: list[GameTheoryError] = []
    for delimiter in _delimiters_to_try(text, declared, listing):
        try:
            game = _from_table(list(rows_of(text, delimiter)), delimiter, options)
        except GameTheoryError as error:
            if isinstance(error, NeedsOption) and (not errors or delimiter == " "):
                raise
            errors.append(error)
            continue
        if _is_accidental(game, errors):
            continue
        if delimiter == "," and listing.decimal_commas and fits_a_game(len(listing.lines)):
            raise NeedsOption(
                'The commas could part two columns or mark decimals. Pass delimiter="," or decimal="," '
                "(--delimiter or --decimal on the command line)."
            )
        return game
    return _from_list(listing, errors, options)


def _without_markdown(text: str) -> str:
    """Blank out the fences and rules of a table that was pasted from Markdown."""
    may_have_some = "`" in text or text.startswith("|") or "\n|" in text  # far quicker than the pattern
    return _MARKDOWN_LINE.sub("", text) if may_have_some else text


def _delimiters_to_try(text: str, declared: str | None, listing: Listing) -> list[str]:
    if listing.is_certain:
        return []
    return [declared] if declared else likely_delimiters(text)


def _is_accidental(game: Game, errors: list[GameTheoryError]) -> bool:
    """Almost any row can be read as a game of one player, even 1 2 4 as the worth of "1 2"."""
    if game.n != 1:
        return False
    return bool(errors or _SPACED_NUMBERS.fullmatch(str(game.players[0])))


def _from_list(listing: Listing, table_errors: list[GameTheoryError], options: Options) -> Game:
    """Read as a bare list what gave no table. If both fail, report the error of the likelier reading."""
    if table_errors and listing.could_be_a_table:  # a faulty table must not pass for a list
        raise table_errors[0]
    try:
        return listing.game(options)
    except GameTheoryError as error:
        is_list = listing.decimal_commas or len(listing.lines) == 1 or isinstance(error, NeedsOption)
        if table_errors and not is_list:
            raise table_errors[0] from None
        raise error from None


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
    is_one_long_row = len(grid.lines) == 1 and len(cells) > 2
    if is_one_long_row and all(is_amount(cell) for cell in cells if cell):
        if not grid.header:
            raise GameTheoryError("One row of numbers is a bare list.")
        # The table lies on its side, with the coalitions in the header.
        grid = Grid(None, [grid.header, cells], [grid.lines[0]] * len(cells), delimiter)
    require_prose(notes)
    game = game_in(grid, options)
    account_for(titles, notes, game.players)
    return game


def from_cells(cells: Cells, options: Options) -> Game:
    """The game on a sheet of a workbook."""
    rows = []
    for line, row in cells:
        texts = [_cell_text(int(cell) if isinstance(cell, bool) else cell) for cell in row]
        if any(texts):
            rows.append((line, tuple(texts)))
    return _from_rows_or_list(rows, "\t", options)


def from_frame(frame: Any, options: Options) -> Game:
    """The game in a DataFrame or a Series.

    An index of coalitions counts as a column. An index of integers serves only to put a bare list in order.
    """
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
    header = [str(name) for name in frame.columns]
    grid = Grid(header, [_column_texts(column) for _, column in frame.items()], range(len(frame)), ",")
    return game_in(grid, options)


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
