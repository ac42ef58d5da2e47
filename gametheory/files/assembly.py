"""Rows of coalitions and values, or a bare list of values, as a game."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import by_size, reordered
from gametheory.errors import GameTheoryError
from gametheory.files.options import NeedsOption
from gametheory.games.interface import table_of
from gametheory.games.table import Game, game_from
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import read_numbers
from gametheory.results.labels import Label, Roster, coalition_text, read_players

Namer = Callable[[int], str]


def from_rows(masks: Any, values: Any, labels: Sequence[Label], where: Namer) -> Game:
    """The game in which the coalition masks[k] is worth values[k]. `where(k)` names that row in a message.

    Each coalition must have one value, though it may be repeated. The empty one is 0 if left out.
    """
    roster, masks = read_players(list(labels)), np.asarray(masks, dtype=np.int64)
    require_table(len(roster))
    distinct, first, places = np.unique(masks, return_index=True, return_inverse=True)
    if np.count_nonzero(distinct) < (1 << len(roster)) - 1:
        raise GameTheoryError(why_incomplete(distinct, masks, roster, where))
    numbers = read_numbers(values, lambda k: f"{where(k)}: the value")
    first_rows = first[places]  # for each row, the first that has the same coalition
    conflicts = np.flatnonzero(numbers.data != numbers.data[first_rows])
    if conflicts.size:
        k = conflicts[0]
        earlier = first_rows[k]
        raise GameTheoryError(
            f"{where(k)}: {coalition_text(roster.members(int(masks[k])))} is worth {numbers.item(k)} here, "
            f"and {numbers.item(earlier)} at {where(earlier).lower()}."
        )
    table = np.zeros(1 << len(roster), numbers.data.dtype)
    table[masks] = numbers.data
    return game_from(Numbers(table, numbers.system, numbers.denominator), roster)


def why_incomplete(distinct: Array, masks: Array, roster: Roster, where: Namer) -> str:
    """A message that names the first coalition without a row, and any label that looks like a slip."""
    present = np.union1d(distinct, [0])  # sorted, so present[k] == k up to the first gap
    gap = np.count_nonzero(present == np.arange(len(present)))
    others = (1 << len(roster)) - len(present) - 1
    message = f"No row gives the value of {coalition_text(roster.members(int(gap)))}"
    message += f", nor of {others:,} more." if others else "."
    for i, label in reversed(list(enumerate(roster.labels))):
        rows = np.flatnonzero(masks >> i & 1)
        if len(rows) == 1 and len(roster) > 2:
            return f"{message} Is {label!r} a player? It stands only at {where(rows[0]).lower()}."
    return message


def in_natural_order(game: Game, masks: Sequence[int]) -> Game:
    """Order the players as their own rows come. Sort numbered ones, unless the rows are in bitmask order."""
    singletons = dict.fromkeys(mask for mask in masks if mask.bit_count() == 1)
    order = [mask.bit_length() - 1 for mask in singletons]
    are_numbered = all(isinstance(x, int) for x in game.players)
    if are_numbered and list(masks) != list(range(len(masks))):
        order.sort(key=game.players.__getitem__)  # type: ignore[arg-type]
    table = table_of(game).rearranged(lambda data: reordered(data, order))
    return game_from(table, Roster(game.players[i] for i in order))


def fits_a_game(length: int) -> bool:
    """Whether there are 2**n or 2**n - 1 values."""
    return length > 0 and (_is_power_of_two(length) or _is_power_of_two(length + 1))


def _is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def from_vector(values: Sequence[Any], order: str | None) -> Game:
    """The game of a bare list of values, in "bitmask" or "size" order, with or without v({})."""
    if not fits_a_game(len(values)):
        raise GameTheoryError(
            f"A bare list has 2**n values, or 2**n - 1 without v({{}}). This has {len(values):,}."
        )
    n = max(1, (len(values) - 1).bit_length())
    require_table(n)
    if n > 2 and order is None:
        raise NeedsOption(
            f'This is a bare list for {n} players, and tools order those in two ways. Pass order="bitmask" '
            'for 0, 1, 01, 2, ... or order="size" for 0, 1, 2, 01, ... (--order on the command line).'
        )
    masks = by_size(n) if order == "size" else np.arange(1 << n)
    return from_rows(masks[-len(values) :], values, range(n), lambda k: f"Entry {k + 1}")
