"""Games given by all their values."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import by_size, masks_of, player_count, positions, reordered
from gametheory.errors import GameTheoryError, LimitError, described, require_choice
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import SYMBOLIC_PLAYERS, require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate
from gametheory.numeric.validation import borrowed_numbers, read_number, read_numbers
from gametheory.results.labelled import labelled_entries, places, require_positions
from gametheory.results.labels import (
    Coalition,
    Label,
    PlayersLike,
    Roster,
    coalition_text,
    members_of,
    read_players,
    sorted_labels,
)
from gametheory.results.values import CoalitionValues

TableLike = Iterable[Scalar] | Mapping[Any, Scalar] | BaseGame


class Game(BaseGame):
    """A game given by its table.

    Parameters
    ----------
    values : iterable, mapping or BaseGame
        Lists v in bitmask order, where player i is bit i, or maps each coalition to its worth. A mapping
        may leave out the empty coalition, which is then worth 0. Another game is tabulated.
    players : int or iterable of labels, optional
        A count or a list of labels. By default a table's players are 0..n-1, and a mapping's are sorted.
        Given a game, `players` puts its own labels in another order, or gives new ones by position.
    order : {"bitmask", "size"}, optional
        The order of a list, which may then leave out the empty coalition. By size, as R's packages have it,
        three players' coalitions run 0, 1, 2, 01, 02, 12, 012. By bitmask they run 0, 1, 01, 2, 02, 12, 012.
    copy : bool, default True
        If false, the game borrows `values`, which saves the time and memory of a copy. That must be a
        contiguous NumPy array of float64 or int64 in bitmask order. Do not change it while you use the game.

    Raises
    ------
    GameTheoryError
        If a list's length is not 2**n, a mapping lacks a coalition or gives it two values, a value is not
        a finite real number, `players` does not fit the table, or `values` cannot be borrowed.
    LimitError
        If there are more than 27 players, or an exact table would pass 1 GiB.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.Game([0, 1, 1, 3], players=["x", "y"])({"x", "y"})
    Fraction(3, 1)
    >>> gt.Game([0, 0, 0, 60, 80, 100, 135], order="size")({0, 1})
    Fraction(60, 1)
    """

    def __init__(
        self,
        values: TableLike,
        /,
        players: PlayersLike | None = None,
        *,
        order: str | None = None,
        copy: bool = True,
    ) -> None:
        if not copy:
            self._numbers, roster = _borrowed(values, players, order)
        elif order is None:
            self._numbers, roster = read_table(values, players, sparse=False)
        else:
            self._numbers, roster = _from_vector(values, players, order)
        super().__init__(roster)
        self._is_cost = isinstance(values, BaseGame) and values._is_cost

    def _values(self, rows: Array) -> Numbers:
        return self._numbers[masks_of(rows)]

    def _table(self) -> Numbers:
        return self._numbers

    def _empty_value(self) -> Numbers:
        return self._numbers[0]

    def __call__(self, coalition: Coalition, /) -> Scalar:
        """The worth of a coalition, given as any iterable of labels."""
        return self._numbers.item(self._roster.mask(coalition))

    def _is_stored(self) -> bool:
        return True

    def _definition(self, calls: int) -> object:
        return "table", self._numbers


def game_from(table: Numbers, roster: Roster) -> Game:
    """A game on a table that the package made, with no check and no copy."""
    game = Game.__new__(Game)
    game._numbers, game._roster = table, roster
    return game


def symbolic_game(players: PlayersLike, /, name: str = "v") -> Game:
    """The general game: one real SymPy symbol for each coalition, such as `v_{0,1}`.

    Parameters
    ----------
    players : int or iterable of labels
        A count n, for the players 0..n-1, or distinct labels.
    name : str, default "v"
        The stem of the symbols' names.

    Returns
    -------
    Game
        A table of 2**n symbols, the empty coalition's among them.

    Raises
    ------
    GameTheoryError
        If `players` is neither a positive whole number nor one or more distinct labels.
    LimitError
        If there are more than 14 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.symbolic_game(1))[0]
    v_{0} - v_{}
    """
    import sympy

    roster = read_players(players)
    if len(roster) > SYMBOLIC_PLAYERS:
        raise LimitError(
            f"A symbolic game has at most {SYMBOLIC_PLAYERS} players, not {len(roster)}. "
            "For statements about larger games, use prove or derive."
        )
    texts = [str(label) for label in roster.labels]
    if len(set(texts)) < len(texts) or not all(text.isalnum() for text in texts):
        texts = [str(i) for i in range(len(texts))]  # else two coalitions could share a symbol
    symbols = []
    for mask in range(1 << len(roster)):
        subscript = ",".join(texts[i] for i in positions(mask))
        symbols.append(sympy.Symbol(f"{name}_{{{subscript}}}", real=True))
    return Game(symbols, roster.labels)


def read_table(values: Any, players: PlayersLike | None, *, sparse: bool) -> tuple[Numbers, Roster]:
    """A number for each coalition. If `sparse`, a mapping may leave out any coalition worth 0."""
    is_series = hasattr(values, "iloc") and values.ndim == 1
    if isinstance(values, Mapping) or (is_series and values.index.dtype.kind not in "iu"):
        coalitions, worths = labelled_entries(values, "values")
        return _from_mapping(list(zip(coalitions or (), worths, strict=True)), players, sparse)
    if isinstance(values, BaseGame | CoalitionValues):
        if isinstance(values, CoalitionValues):
            require_table(len(values.players))  # past the limit, it lists only some coalitions
        table = values._table() if isinstance(values, BaseGame) else values._all()
        roster = _roster_for(len(table), values.players if players is None else players)
        if not _renames(values.players, roster):
            order = places(values.players, roster.labels, "The game")
            table = table.rearranged(partial(reordered, order=order))
        return table, roster
    if isinstance(values, str | bytes | set | frozenset) or not isinstance(values, Iterable):
        raise GameTheoryError(
            f"values must be a table in bitmask order or a mapping from coalitions, not {values!r:.60}."
        )
    if not hasattr(values, "__len__"):
        values = list(values)
    if len(getattr(values, "shape", [1])) != 1:
        raise GameTheoryError(f"values must be a flat table, not an array of shape {values.shape}.")
    require_positions(values, "values")
    roster = _roster_for(len(values), players)
    return read_numbers(values, lambda mask: value_name(roster.members(mask))), roster


def _renames(old: tuple[Label, ...], new: Roster) -> bool:
    """Whether new labels go by position: none is an old one in another place, unless those are 0..n-1."""
    if old == tuple(range(len(old))) and new.index.keys() != set(old):
        return True
    return all(new.index.get(label, i) == i for i, label in enumerate(old))


def _borrowed(values: Any, players: PlayersLike | None, order: str | None) -> tuple[Numbers, Roster]:
    """A table in the caller's own memory."""
    is_array = isinstance(values, np.ndarray) and not np.ma.isMaskedArray(values) and values.ndim == 1
    if not (is_array and values.dtype in (np.float64, np.int64) and values.flags.c_contiguous):
        raise GameTheoryError(
            "copy=False takes a flat, contiguous, unmasked NumPy array of float64 or int64. Leave it out, or "
            "pass np.ascontiguousarray(values, float)."
        )
    if order not in (None, "bitmask"):
        raise GameTheoryError("copy=False takes a table in bitmask order. Any other must be copied.")
    if len(values).bit_count() != 1:
        raise GameTheoryError(
            f"copy=False takes all 2**n values, with the empty coalition's first, and not {len(values):,}."
        )
    roster = _roster_for(len(values), players)
    return borrowed_numbers(values, lambda mask: value_name(roster.members(mask))), roster


def _from_vector(values: Any, players: PlayersLike | None, order: str) -> tuple[Numbers, Roster]:
    """A list of 2**n values in either order, or of 2**n - 1 without the empty coalition's."""
    require_choice("order", order, ("bitmask", "size"))
    is_labelled = isinstance(values, Mapping | BaseGame | CoalitionValues | str | bytes | set | frozenset)
    if is_labelled or not isinstance(values, Iterable):
        raise GameTheoryError(f"order is for a plain list of values, and this is {described(values)}.")
    require_positions(values, "With order, values")
    given = read_numbers(values, lambda k: f"Entry {k + 1} of values")
    if (len(given) + 1).bit_count() == 1 and len(given):
        given = concatenate([given[0].scaled(0), given])
    if len(given).bit_count() != 1:
        raise GameTheoryError(
            f"A list has 2**n values, or 2**n - 1 without v({{}}). This has {len(given):,}."
        )
    roster = _roster_for(len(given), players)
    return given if order == "bitmask" else given[np.argsort(by_size(len(roster)))], roster


def value_name(members: Coalition) -> str:
    """How an error message names a coalition's worth."""
    return f"The value of {coalition_text(members)}"


def _roster_for(length: int, players: PlayersLike | None) -> Roster:
    """The players of a table of this length, which must be 2**n for their number n."""
    n = player_count(length)
    if length > 2 and (length + 1).bit_count() == 1:
        raise GameTheoryError(
            f"A table has 2**n values, and this has {length}, as if it left out the empty coalition. "
            'Say how it runs: order="size" for 0, 1, 2, 01, ... as in R, '
            'or order="bitmask" for 0, 1, 01, 2, ...'
        )
    if n < 1 or length != 1 << n:
        raise GameTheoryError(
            f"A table has 2**n values for n >= 1 players, the empty coalition's first; this has {length}."
        )
    require_table(n)
    roster = read_players(n if players is None else players)
    if len(roster) != n:
        raise GameTheoryError(
            f"A table of {length} values is for {n} players, but players has {len(roster)}."
        )
    return roster


def _from_mapping(
    pairs: list[tuple[Any, Scalar]], players: PlayersLike | None, sparse: bool
) -> tuple[Numbers, Roster]:
    if players is None:
        players = sorted_labels({label for coalition, _ in pairs for label in members_of(coalition)})
    roster = read_players(players)
    require_table(len(roster))
    by_mask: dict[int, Scalar] = {}
    for coalition, value in pairs:
        mask = roster.mask(coalition)
        if mask in by_mask:
            name = value_name(roster.members(mask))
            if read_number(by_mask[mask], name) != read_number(value, name):
                raise GameTheoryError(f"{name} is given as both {by_mask[mask]} and {value}.")
        by_mask[mask] = value
    by_mask.setdefault(0, 0)
    missing = (1 << len(roster)) - len(by_mask)
    if missing and not sparse:
        first = next(mask for mask in range(1 << len(roster)) if mask not in by_mask)
        others = f", as are {missing - 1:,} more" if missing > 1 else ""
        raise GameTheoryError(
            f"{value_name(roster.members(first))} is missing{others}. Only {{}} may be left out."
        )
    masks = list(by_mask)
    given = read_numbers(by_mask.values(), lambda k: value_name(roster.members(masks[k])))
    table = np.zeros(1 << len(roster), given.data.dtype)
    table[masks] = given.data
    return Numbers(table, given.system, given.denominator, epsilon=given.epsilon), roster
