"""Which columns of a grid hold the values and the coalitions.

A game must list every coalition, so a wrong reading of the columns almost never gives one. That lets each
likely reading be tried, and a file be refused if two of them fit.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from gametheory.arrays.limits import require_table
from gametheory.errors import GameTheoryError, require_choice
from gametheory.files.amounts import is_amount, read_amounts
from gametheory.files.assembly import from_rows, from_vector, in_natural_order
from gametheory.files.coalitions import Splitter, label_of, read_coalitions, splitters
from gametheory.files.grids import VALUE_WORDS, Grid
from gametheory.files.numerals import Number
from gametheory.files.options import NeedsOption, Options
from gametheory.games.table import Game

_COALITION_WORDS = re.compile(r"(?i)coalitions?|s|subsets?|sets?|members|players?|group|team")
_INDEX_WORDS = re.compile(r"(?i)|index|idx|id|no\.?|nr\.?|#|row|unnamed: 0|level_0|mask|bitmask")
_FLAGS = {
    **dict.fromkeys(
        ["1", "1.0", "1,0", "1.00", "1,00", "true", "t", "yes", "y", "x", "✓", "wahr", "vrai", "verdadero"], 1
    ),
    **dict.fromkeys(
        ["0", "0.0", "0,0", "0.00", "0,00", "false", "f", "no", "n", "", "falsch", "faux", "falso"], 0
    ),
}
_SAMPLE = 400


def game_in(grid: Grid, options: Options) -> Game:
    grid = _without_index(grid, options)
    games, errors = {}, []
    for column in _value_columns(grid, options):
        try:
            games[column] = _with_values(grid, column, options)
        except GameTheoryError as error:
            errors.append(error)
    if len({(game.players, game._table().data.tobytes()) for game in games.values()}) > 1 or (
        games and errors and _is_wide(grid)
    ):
        names = ", ".join(repr(_names(grid)[c]) for c in _value_columns(grid, options))
        raise NeedsOption(
            f"The values could be in any of the columns {names}. "
            "Choose with column (--column on the command line)."
        )
    if not games:
        raise next((x for x in errors if isinstance(x, NeedsOption)), errors[0])
    return next(iter(games.values()))


def _is_wide(grid: Grid) -> bool:
    """Whether there are columns to spare, so that a faulty column of values is not just a wrong guess."""
    return len(grid.columns) > 2 and sum(_share(x, _is_flag) < 1 for x in grid.columns) > 1 + any(
        _share(x, is_amount) < 0.5 for x in grid.columns
    )


def _names(grid: Grid) -> list[str]:
    return grid.header or [str(c + 1) for c in range(len(grid.columns))]


def _is_flag(cell: str) -> bool:
    return cell.lower() in _FLAGS


def _share(column: Sequence[str], test: Callable[[str], bool]) -> float:
    sample = column[:: 1 + 2 * (len(column) // _SAMPLE)]
    return sum(map(test, sample)) / len(sample)


def _without_index(grid: Grid, options: Options) -> Grid:
    first = grid.columns[0]
    if (
        len(grid.columns) < 2
        or len(first) < 2
        or not all(x.isascii() and x.isdigit() and len(x) < 12 for x in first)
    ):
        return grid
    numbers = list(map(int, first))
    if grid.header:
        is_index = _INDEX_WORDS.fullmatch(grid.header[0]) and grid.header[0] != options.column
        is_index = is_index and len(set(numbers)) == len(numbers)
    else:
        is_index = numbers[0] < 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if not is_index or (len(grid.columns) == 2 and numbers != sorted(numbers)):
        return grid
    return replace(grid, header=grid.header and grid.header[1:], columns=grid.columns[1:])


def _value_columns(grid: Grid, options: Options) -> list[int]:
    """The columns that could hold the values, the likeliest first."""
    names, every = _names(grid), range(len(grid.columns))[::-1]
    if options.column is not None:
        require_choice("column", options.column, names)
        return [names.index(options.column)]
    flags = [c for c in every if _share(grid.columns[c], _is_flag) == 1]
    named = [c for c in every if VALUE_WORDS.fullmatch(names[c])]
    named = [c for c in named if len(names[c]) > 1] or [c for c in named if c not in flags]
    # A column of 0s and 1s under a name like "cost" may be a player's.
    if sure := [c for c in named if c not in flags] or [c for c in named if names[c].lower() == "value"]:
        return sure
    shares = {
        c: _share(grid.columns[c], is_amount)
        for c in every
        if len(every) == 1 or not _COALITION_WORDS.fullmatch(names[c])
    }
    numeric = sorted((c for c in shares if shares[c] > 0.5), key=lambda c: -shares[c])
    return [c for c in numeric if c not in flags] or numeric or [every[0]]


def _with_values(grid: Grid, column: int, options: Options) -> Game:
    values = read_amounts(grid.columns[column], grid.where, grid.delimiter, options)
    if len(grid.columns) == 1:
        return from_vector(values, options.order)
    errors = []
    for reading in _readings(grid, [c for c in range(len(grid.columns)) if c != column], values):
        try:
            return reading()
        except GameTheoryError as error:
            errors.append(error)
    raise errors[0]


def _readings(grid: Grid, others: list[int], values: list[Number]) -> Iterator[Callable[[], Game]]:
    names = _names(grid)
    flags = [c for c in others if _share(grid.columns[c], _is_flag) > 0.7]
    named = [
        c for c in others if _COALITION_WORDS.fullmatch(names[c]) and (c not in flags or len(others) == 1)
    ]
    if flags and not named:
        yield partial(_from_flags, grid, flags, values)
    texts = sorted(
        (c for c in others if c not in flags or len(others) == 1),
        key=lambda c: _share(grid.columns[c], is_amount),
    )
    for column in named or texts:
        yield from (
            partial(_from_names, grid, column, split, values) for split in splitters(grid.columns[column])
        )


def _from_names(grid: Grid, column: int, split: Splitter, values: list[Number]) -> Game:
    masks, labels = read_coalitions(grid.columns[column], split, grid.where)
    return in_natural_order(from_rows(masks, values, labels, grid.where), masks)


def _from_flags(grid: Grid, columns: list[int], values: list[Number]) -> Game:
    require_table(len(columns))
    masks = np.zeros(len(values), dtype=np.int64)
    for i, cells in enumerate(grid.columns[c] for c in columns):
        bits = {cell: _FLAGS.get(cell.lower(), -1) for cell in set(cells)}
        column = np.fromiter(map(bits.__getitem__, cells), np.int64, len(cells))
        if column[k := int(column.argmin())] < 0:
            raise GameTheoryError(
                f"{grid.where(k)}: {cells[k][:60]!r} says neither 0 nor 1, neither true nor false."
            )
        masks |= column << i
    labels = [label_of(grid.header[c]) if grid.header else i for i, c in enumerate(columns)]
    if None in labels:
        raise GameTheoryError("A player's column has no name in the header.")
    return from_rows(masks, values, labels, grid.where)
