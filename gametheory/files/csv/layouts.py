"""How a grid gives the coalitions, once the column of values is known: by name, or by flags."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.files.assembly import from_rows, from_vector, in_natural_order
from gametheory.files.csv.cells import Grid
from gametheory.files.csv.coalitions import Splitter, label_of, read_coalitions, splitters
from gametheory.files.csv.lookalikes import refuse_bit_strings, refuse_seats, refuse_single_players
from gametheory.files.csv.numbers import is_amount, read_amounts
from gametheory.files.numerals import Number
from gametheory.files.options import Options
from gametheory.games.table import Game
from gametheory.numeric.limits import require_table

COALITION_WORDS = re.compile(r"(?i)coalitions?|s|subsets?|sets?|members|players?|group|team")
_YES = ["1", "1.0", "1,0", "1.00", "1,00", "true", "t", "yes", "y", "x", "✓", "wahr", "vrai", "verdadero"]
_NO = ["0", "0.0", "0,0", "0.00", "0,00", "false", "f", "no", "n", "", "falsch", "faux", "falso"]
_FLAGS = dict.fromkeys(_YES, 1) | dict.fromkeys(_NO, 0)
_NOT_A_FLAG = -1
_MOSTLY = 0.7  # a column with a larger share of flags is a player's, and its other cells are mistakes
_SAMPLE = 400


class Reading(NamedTuple):
    """A game, and the columns that it comes from."""

    game: Game
    value_column: int
    coalition_columns: list[int]


def is_flag(cell: str) -> bool:
    """Whether a cell says yes or no, as in a player's column of 0s and 1s."""
    return cell.lower() in _FLAGS


def share(column: Sequence[str], test: Callable[[str], bool]) -> float:
    """The share of a column's cells that pass a test, judged from a sample."""
    step = 1 + 2 * (len(column) // _SAMPLE)  # odd, so as not to keep time with a player's 0s and 1s
    sample = column[::step]
    return sum(map(test, sample)) / max(1, len(sample))


def reading_of(grid: Grid, column: int, options: Options) -> Reading:
    """The game whose values are in `column`, under the first layout that gives one."""
    values = _values_in(grid, column, options)
    if len(grid.columns) == 1:
        refuse_seats(grid.names[column], options)
        return Reading(from_vector(values, options.order), column, [])
    failures = []
    for columns, read in _layouts(grid, [c for c in range(len(grid.columns)) if c != column]):
        try:
            return Reading(read(values), column, columns)
        except GameTheoryError as error:
            failures.append((columns, error))
    columns, first_error = failures[0]
    if len(columns) == 1:
        refuse_bit_strings(grid.columns[columns[0]])
        refuse_single_players(grid.columns[columns[0]], grid.names[column])
    raise first_error


def _values_in(grid: Grid, column: int, options: Options) -> list[Number]:
    """Numbers; or, under a header, words such as yes and no, as for the winners of a vote."""
    cells, name = grid.columns[column], grid.names[column]
    if grid.header and not is_amount(cells[0]) and all(len(x) > 1 and is_flag(x) for x in cells):
        return [_FLAGS[x.lower()] for x in cells]
    return read_amounts(cells, grid.where, grid.delimiter, options, name)


def _layouts(grid: Grid, others: list[int]) -> Iterator[tuple[list[int], Callable[[list[Number]], Game]]]:
    """Columns that could give the coalitions, each with a way to read them. The likeliest come first."""
    flags = [c for c in others if share(grid.columns[c], is_flag) > _MOSTLY]
    texts = [c for c in others if c not in flags or len(others) == 1]
    named = [c for c in texts if COALITION_WORDS.fullmatch(grid.names[c])]
    if flags and not named:
        yield flags, partial(_from_flags, grid, flags)
    for column in named or sorted(texts, key=lambda c: share(grid.columns[c], is_amount)):
        for split in splitters(grid.columns[column]):
            yield [column], partial(_from_names, grid, column, split)


def _from_names(grid: Grid, column: int, split: Splitter, values: list[Number]) -> Game:
    """The game whose coalitions are written out in one column."""
    masks, labels = read_coalitions(grid.columns[column], split, grid.where)
    return in_natural_order(from_rows(masks, values, labels, grid.where), masks)


def _from_flags(grid: Grid, columns: list[int], values: list[Number]) -> Game:
    """The game with a column of flags for each player."""
    require_table(len(columns))
    masks = np.zeros(len(values), dtype=np.int64)
    for i, c in enumerate(columns):
        cells = grid.columns[c]
        bit_of = {cell: _FLAGS.get(cell.lower(), _NOT_A_FLAG) for cell in set(cells)}
        bits = np.fromiter(map(bit_of.__getitem__, cells), np.int64, len(cells))
        k = int(bits.argmin())
        if bits[k] == _NOT_A_FLAG:
            raise GameTheoryError(
                f"{grid.where(k)}: {cells[k][:60]!r} says neither 0 nor 1, neither true nor false."
            )
        masks |= bits << i
    labels = [label_of(grid.header[c]) if grid.header else i for i, c in enumerate(columns)]
    if None in labels:
        raise GameTheoryError("A player's column has no name in the header.")
    return from_rows(masks, values, labels, grid.where)
