"""Which column of a grid holds the values.

A game must list every coalition, so a wrong choice of columns seldom gives one. That lets each choice be
tried. If several give a game, only a column's name can decide, and otherwise the user is asked.
"""

import re
import warnings

from gametheory.errors import GameTheoryError, require_choice
from gametheory.files.csv.cells import Grid
from gametheory.files.csv.headers import VALUE_WORDS, is_value_word
from gametheory.files.csv.layouts import COALITION_WORDS, Reading, is_flag, reading_of, share
from gametheory.files.csv.lookalikes import SEAT_WORDS
from gametheory.files.csv.numbers import is_amount
from gametheory.files.options import NeedsOption, Options
from gametheory.games.table import Game

_INDEX_WORDS = re.compile(r"(?i)index|idx|id|no\.?|nr\.?|#|row|unnamed: 0|level_0|mask|bitmask")
_SIZE_WORDS = re.compile(r"(?i)(coalition[ _]?)?size|cardinality|\|s\||len\(s\)|n_players")
_NOTE_WORDS = re.compile(r"(?i)notes?|comments?|remarks?")
# These say "the game's value", where "cost" or "score" names one quantity among others.
_GAME_WORDS = re.compile(r"(?i)(values?|worth|val)( ?[(\[].*)?|v|[vc] ?\(\w*\)")


def game_in(grid: Grid, options: Options) -> Game:
    """The game in a grid, or an error that says what stands in the way."""
    grid = _without_index(_without_empty_columns(grid), options)
    if options.column is not None:
        require_choice("column", options.column, grid.names)
        return reading_of(grid, grid.names.index(options.column), options).game
    candidates = _candidates(grid)
    first, errors = _first_reading(grid, candidates, options)
    # The rivals are the columns that could still hold the values. A name may decide between them.
    rivals = [c for c in candidates if c not in first.coalition_columns]
    chosen = _named_as_the_game(grid, rivals, by_a_letter=not errors)
    if chosen in errors:
        raise errors[chosen]
    if chosen is not None:
        return first.game if chosen == first.value_column else reading_of(grid, chosen, options).game
    rivals += [c for c in candidates if c in first.coalition_columns and _can_swap(grid, c, first, options)]
    rivals_differ = len({tuple(grid.columns[c]) for c in rivals}) > 1
    if rivals_differ:
        names = ", ".join(repr(grid.names[c]) for c in sorted(rivals))
        faults = "".join(f" With {grid.names[c]!r}: {errors[c]}" for c in rivals if c in errors)
        raise NeedsOption(
            f"The values could be in any of the columns {names}. "
            f"Choose with column (--column on the command line).{faults}"
        )
    _account_for_other_columns(grid, first, rivals)
    return first.game


def _account_for_other_columns(grid: Grid, reading: Reading, same: list[int]) -> None:
    """Warn of a skipped column if no name marks the values: words such as "win" may have been meant."""
    name = grid.names[reading.value_column]
    used = {reading.value_column, *reading.coalition_columns, *same}
    skipped = [x for c, x in enumerate(grid.names) if c not in used]
    others = [x for x in skipped if not _has_another_job(x) and not _NOTE_WORDS.fullmatch(x)]
    if not grid.header or not others or VALUE_WORDS.fullmatch(name):
        return
    if SEAT_WORDS.fullmatch(name):
        raise NeedsOption(
            f"The only numbers are in the column {name!r}. If the values are in {others[0]!r}, write them as "
            "numbers; if not, choose with column (--column on the command line)."
        )
    warnings.warn(
        f"The values were read from {name[:60]!r}, and {others[0][:60]!r} was skipped.", stacklevel=7
    )


def _has_another_job(name: str) -> bool:
    """Whether a column's name says that it holds coalitions, row numbers or sizes."""
    return any(x.fullmatch(name) for x in (COALITION_WORDS, _INDEX_WORDS, _SIZE_WORDS))


def _without_empty_columns(grid: Grid) -> Grid:
    """Drop empty columns. One that is named for the values stays, so that no other is read in its place."""
    kept = []
    for c, name in enumerate(grid.names):
        if any(grid.columns[c]) or is_value_word(name):
            kept.append(c)
        elif grid.header and name and not _NOTE_WORDS.fullmatch(name):
            warnings.warn(f"The column {name[:60]!r} is empty, and was skipped.", stacklevel=7)
    if not kept:
        raise GameTheoryError("There are no rows with a value.")
    return grid.with_columns(kept)


def _without_index(grid: Grid, options: Options) -> Grid:
    """Drop a first column that only numbers the rows."""
    first = grid.columns[0]
    if len(grid.columns) < 2 or len(first) < 2:
        return grid
    if not all(x.isascii() and x.isdigit() and len(x) < 12 for x in first):
        return grid
    numbers = list(map(int, first))
    if grid.header:
        name = grid.header[0]
        is_named_so = (not name or _INDEX_WORDS.fullmatch(name)) and name != options.column
        is_index = is_named_so and len(set(numbers)) == len(numbers)
    else:
        is_index = numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    leaves_a_shuffled_list = len(grid.columns) == 2 and numbers != sorted(numbers)
    if not is_index or leaves_a_shuffled_list:
        return grid
    return grid.with_columns(range(1, len(grid.columns)))


def _candidates(grid: Grid) -> list[int]:
    """The columns that could hold the values, the likeliest first; or else the last column."""
    ranks = {}
    any_is_convincing = False
    for c, (name, cells) in enumerate(zip(grid.names, grid.columns, strict=True)):
        filled = [x for x in cells if x]
        numeric_share = share(filled, is_amount)
        only_flags = bool(filled) and share(cells, is_flag) == 1
        could_hold_values = numeric_share > 0.5 or only_flags or is_value_word(name)
        if _has_another_job(name) or not could_hold_values:
            continue
        is_named = bool(VALUE_WORDS.fullmatch(name))
        # Flags come last, since they may be a player's. Then prefer a name, more numbers, and the right.
        ranks[c] = (only_flags, not is_named, -numeric_share, -c)
        if is_named or share(cells, is_amount) > 0.5:
            any_is_convincing = True
    if not any_is_convincing:
        return [len(grid.columns) - 1]
    return sorted(ranks, key=lambda c: ranks[c])


def _first_reading(
    grid: Grid, candidates: list[int], options: Options
) -> tuple[Reading, dict[int, GameTheoryError]]:
    """The reading of the first candidate that gives a game, and why those before it gave none."""
    errors: dict[int, GameTheoryError] = {}
    for column in candidates:
        try:
            return reading_of(grid, column, options), errors
        except GameTheoryError as error:
            errors[column] = error
    raise errors[candidates[0]]


def _named_as_the_game(grid: Grid, rivals: list[int], by_a_letter: bool) -> int | None:
    """The column called "value" or the like, unless another has a name such as "cost".

    A single letter could be a player's name, so it counts only where nothing else speaks against it.
    """
    named = [c for c in rivals if VALUE_WORDS.fullmatch(grid.names[c])]
    words = [c for c in named if len(grid.names[c]) > 1]
    if words or not by_a_letter:
        named = words
    if len(named) == 1 and _GAME_WORDS.fullmatch(grid.names[named[0]]):
        return named[0]
    return None


def _can_swap(grid: Grid, column: int, first: Reading, options: Options) -> bool:
    """Whether a column that `first` reads as players gives a game when it is read as the values."""
    cells, values = grid.columns[column], grid.columns[first.value_column]
    if share(cells, is_amount) < 1:
        return False
    if share(cells, is_flag) == 1 and share(values, is_flag) < 1:  # the values are no player's flags
        return False
    try:
        reading_of(grid, column, options)
    except GameTheoryError:
        return False
    return True
