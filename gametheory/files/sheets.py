"""Games from delimited text and from pandas."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.amounts import is_amount
from gametheory.files.assembly import fits_a_game
from gametheory.files.grids import Grid, grid_of, rows_of, warn_of
from gametheory.files.layouts import game_in
from gametheory.files.lists import bare_list
from gametheory.files.options import NeedsOption, Options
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
    listing = bare_list(text, options)
    errors: list[GameTheoryError] = []
    for delimiter in () if listing.is_certain else delimiters or _likely_delimiters(text):
        try:
            game = _from_table(text, delimiter, options)
        except GameTheoryError as error:
            if isinstance(error, NeedsOption) and (not errors or delimiter == " "):
                raise
            errors.append(error)
            continue
        if errors and game.n == 1:  # almost any row can be read as a game of one player
            continue
        if delimiter == "," and listing.decimal_commas and fits_a_game(len(listing.lines)):
            raise NeedsOption(
                'The commas could part two columns or mark decimals. Pass decimal="." or decimal=",".'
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


def _from_table(text: str, delimiter: str, options: Options) -> Game:
    grid, notes = grid_of(list(rows_of(text, delimiter)), delimiter)
    if (
        len(grid.lines) == 1
        and all(is_amount(column[0]) for column in grid.columns)
        and len(grid.columns) > 2
    ):
        if not grid.header:
            raise GameTheoryError("One row of numbers is a bare list.")
        # The coalitions run along the header.
        grid = Grid(
            None,
            [grid.header, [column[0] for column in grid.columns]],
            [grid.lines[0]] * len(grid.columns),
            delimiter,
        )
    game = game_in(grid, options)
    warn_of(notes)
    return game


def from_frame(frame: Any, options: Options) -> Game:
    """An index of coalitions counts as a column. One of integers does not."""
    frame = frame.to_frame("value") if frame.ndim == 1 else frame
    if not frame.size:
        raise GameTheoryError("The DataFrame is empty.")
    frame = frame if frame.index.dtype.kind in "iu" else frame.reset_index()

    def text(cell: Any) -> str:
        is_missing = cell is None or str(cell) in ("nan", "<NA>")
        return "" if is_missing else str(cell.tolist() if hasattr(cell, "tolist") else cell).strip()

    def texts(column: Any) -> list[str]:
        if column.dtype.kind in "biu" and not column.hasnans:  # flags repeat, so each is spelt once
            spelt = {x: str(x) for x in column.unique().tolist()}
            return list(map(spelt.__getitem__, column.tolist()))
        return list(map(text, column.tolist()))

    columns = [texts(column) for _, column in frame.items()]
    grid = Grid([str(name) for name in frame.columns], list(columns), range(len(frame)), ",")
    return game_in(grid, replace(options, decimal=options.decimal or "."))
