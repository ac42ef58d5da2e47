"""Games from delimited text and from pandas."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.amounts import is_amount, read_amounts
from gametheory.files.assembly import fits_a_game, from_vector
from gametheory.files.grids import Grid, grid_of, rows_of, warn_of
from gametheory.files.layouts import game_in
from gametheory.files.options import NeedsOption, Options
from gametheory.games.table import Game

_DELIMITERS = "\t;,=:| "
_SAMPLE = 60
_WRAPPED = re.compile(r"(?:\w+ *(?:<-|=) *)?(?:c\(|(?:np\.)?array\(\[|[(\[])([^()\[\]]*)[)\]]+;?")


def from_text(text: str, options: Options) -> Game:
    delimiters, text = None, re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # as pasted from Markdown
    if declared := re.match(r'"?sep=(.)"?[^\S\r\n]*(?=[\r\n])', text):  # Excel's own note
        text, delimiters = text[declared.end() :], [declared[1]]
    if not text.strip():
        raise GameTheoryError("The file is empty.")
    lines = text.strip().splitlines()
    start = next(
        (k for k, line in enumerate(lines) if re.match(r"""[\s"'(\[+−-]*[.,]?\d|.*(<-|=) *(c\(|\[)""", line)),
        0,
    )
    commas = (
        options.decimal != "."
        and len(lines) - start > 1
        and all(re.fullmatch(r"\s*-?\d+(,\d+)?\s*", x) for x in lines[start:])
    )
    commas = commas and not any("," in line for line in lines[:start])
    errors = []
    if len(lines) > 1 or re.search(r"[^\W\deE]", text):
        for delimiter in delimiters or _likely_delimiters(text):
            if delimiter == "," and commas and options.decimal:
                continue
            try:
                game = _from_table(text, delimiter, options)
            except NeedsOption:
                raise
            except GameTheoryError as error:
                errors.append(error)
                continue
            if delimiter == "," and commas and fits_a_game(len(lines) - start):
                raise NeedsOption(
                    'The commas could part two columns or mark decimals. Pass decimal="." or decimal=",".'
                )
            return game
    cells = _bare_list(lines[start:], commas or options.decimal == ",")
    if not errors and not any(map(str.isdigit, text)):
        raise GameTheoryError("There are no rows with a value.")
    if errors and not all(is_amount(cell) for _, cell in cells):
        raise errors[0]
    skipped = text[: text.index(lines[0])].count("\n") + start + 1
    delimiter = ";" if ";" in lines[start] else ""
    try:
        return from_vector(
            read_amounts([x for _, x in cells], lambda k: f"Row {cells[k][0] + skipped}", delimiter, options),
            options.order,
        )
    except GameTheoryError:
        if errors and not commas and len(lines) - start > 1:
            raise errors[0] from None
        raise


def _likely_delimiters(text: str) -> Iterator[str]:
    """Those that give most rows a cell with a number, the best first."""
    scores = {}
    for delimiter in _DELIMITERS:
        try:
            rows = [cells for _, cells in islice(rows_of(text[:1_000_000], delimiter), _SAMPLE)]
        except GameTheoryError:
            scores[delimiter] = 0.5 * (delimiter == ",")
            continue
        scores[delimiter] = sum(len(x) > 1 and any(map(is_amount, x)) for x in rows) / max(1, len(rows))
        scores[delimiter] += 0.5 * bool(scores[delimiter]) * (delimiter in "\t;")
    return (x for x in sorted(scores, key=lambda x: -scores[x]) if scores[x] > 0.2)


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


def _bare_list(lines: list[str], decimal_commas: bool) -> list[tuple[int, str]]:
    """Each number with its line, counted from 0."""
    text = "\n".join(lines)
    text = wrapped[1] if (wrapped := _WRAPPED.fullmatch(text.strip())) else text
    if (
        all(is_amount(x.strip().strip('"')) or not x.strip() for x in lines)
        and len(lines) > 1
        and (decimal_commas or "," not in text or '"' in text)
    ):
        return [(k, x.strip().strip('"')) for k, x in enumerate(lines) if x.strip()]
    spaced = ";" in text or (re.search(r"\d\s+[-\d]", text) and not re.search(r",\s", text))
    separators = r"[;\s]+" if decimal_commas or spaced else r"[,\s]+"
    text = re.sub(r"(?<=[,;])[^\S\n]*(?=[,;][,; ]*-?\d)", '""', text)  # a gap in a list must not close up
    return [
        (k, x.strip('"')) for k, line in enumerate(text.split("\n")) for x in re.split(separators, line) if x
    ]


def from_frame(frame: Any, options: Options) -> Game:
    """An index of coalitions counts as a column. One of integers does not."""
    frame = frame.to_frame("value") if frame.ndim == 1 else frame
    if not frame.size:
        raise GameTheoryError("The DataFrame is empty.")
    frame = frame if frame.index.dtype.kind in "iu" else frame.reset_index()

    def text(cell: Any) -> str:
        is_missing = cell is None or str(cell) in ("nan", "<NA>")
        return "" if is_missing else str(cell.tolist() if hasattr(cell, "tolist") else cell).strip()

    columns = [[text(cell) for cell in column.tolist()] for _, column in frame.items()]
    grid = Grid([str(name) for name in frame.columns], list(columns), range(len(frame)), ",")
    return game_in(grid, replace(options, decimal=options.decimal or "."))
