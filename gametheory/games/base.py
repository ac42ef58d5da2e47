"""`BaseGame`, the base class of all games: evaluation, arithmetic and display."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Protocol

import numpy as np
from numpy.typing import ArrayLike

from gametheory.cube.bitmasks import membership
from gametheory.cube.size_sums import Summary, table_profile
from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import SAMPLE_IT, require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate
from gametheory.numeric.symbols import substituted
from gametheory.numeric.validation import read_number, read_numbers
from gametheory.results.frozen import HasPlayers
from gametheory.results.labelled import column_labels, places_of_names
from gametheory.results.labels import Coalition, PlayersLike, Roster, abbreviated, read_players
from gametheory.results.latex import require_latex_rows
from gametheory.results.notebook import html_table
from gametheory.results.values import CoalitionValues

_BATCH_ROWS = 1 << 16


class Operations(Protocol):
    """What the operators of a game need from its kinds, which are built on it."""

    def added(self, v: "BaseGame", other: object, sign: int, /) -> "BaseGame": ...
    def multiplied(self, v: "BaseGame", factor: Scalar, /) -> "BaseGame": ...
    def combined(
        self, v: "BaseGame", w: "BaseGame", by: Callable[[Array, Array], Array], /
    ) -> "BaseGame": ...
    def are_equal(self, v: "BaseGame", w: "BaseGame", /) -> bool: ...
    def signature(self, v: "BaseGame", /) -> tuple[float, ...]: ...
    def game_from(self, table: Numbers, roster: Roster, /) -> "BaseGame": ...


class BaseGame(HasPlayers, ABC):
    """Any game: an immutable function from coalitions to numbers. Use it in type annotations.

    Games add and subtract by label, and combine with numbers, without building a table.

    Parameters
    ----------
    players : int or iterable of labels
        A count n, for the players 0..n-1, or distinct hashable labels. A set of labels is sorted.

    Raises
    ------
    GameTheoryError
        If `players` is neither a positive whole number nor one or more distinct labels.
    LimitError
        If the count is over 10,000,000.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = 2 * gt.gallery.glove() + 1
    >>> isinstance(v, gt.BaseGame), v({"Alice", "Claire"})
    (True, Fraction(3, 1))
    """

    # A kind of game calls `__init__` and supplies `_values`. It overrides the other underscore methods where
    # it knows a shortcut. The rest of the package reaches them through `games.interface`.

    __array_ufunc__ = None  # makes `np.float64(2) * v` a game, not an array
    _operations: ClassVar[Operations]
    _is_cost = False  # whether less is better, unless a caller says otherwise
    _tabulated_empty: Numbers | None = None  # v({}), once a table has been made, to spare an evaluation

    def __init__(self, players: PlayersLike | Roster) -> None:
        self._roster = read_players(players)

    @abstractmethod
    def _values(self, rows: Array) -> Numbers | ArrayLike:
        """The worth of each row of a boolean matrix, which has been checked and is not empty.

        A list or an array of numbers will do. `Numbers` spares the check of each.
        """

    def _checked_values(self, rows: Array) -> Numbers:
        given: Any = self._values(rows)
        kind = type(self).__name__
        values = given if isinstance(given, Numbers) else read_numbers(given, lambda _: f"A value of {kind}")
        if len(values) != len(rows):
            raise GameTheoryError(f"{kind} gave {len(values):,} values for {len(rows):,} coalitions.")
        return values

    def _table(self) -> Numbers:
        """All 2**n values in bitmask order."""
        require_table(self.n, advice=SAMPLE_IT)
        length = 1 << self.n
        parts = []
        for start in range(0, length, _BATCH_ROWS):
            masks = np.arange(start, min(start + _BATCH_ROWS, length))
            parts.append(self._checked_values(membership(masks, self.n)))
        self._tabulated_empty = parts[0][[0]]
        return concatenate(parts)

    def _summary(self, exact: bool) -> Summary:
        """The way to weight this game by coalition size; it may be in floats unless `exact`."""
        table = self._table()
        # Machine integers stay exact even so: their sums take less memory than a table of floats would.
        if not exact and table.data.dtype == object:
            table = centred_floats(table)
        return table_profile(table)

    def _batch(self) -> int:
        """How many coalitions fill one call of a user's function, or 1 if that is not known."""
        return 1

    def _is_stored(self) -> bool:
        """Whether every value is at hand, so that showing the game runs none of a user's code."""
        return False

    def _definition(self, calls: int) -> object:
        """The data and games that decide this game's values, or None for a black box.

        Checkpoints store a hash of it, so it never changes. Up to `calls` values may be computed for it.
        """
        return None

    def _details(self, calls: int) -> object:
        """What else decides the values: a user's function, or digits that `_definition` rounds away."""
        return None

    def _no_skill_value(self) -> float | None:
        """A learner's score for a sensible guess without data, where v({}) may be far worse than that."""
        return None

    def _empty_value(self) -> Numbers:
        if self._tabulated_empty is not None:
            return self._tabulated_empty
        return self._checked_values(np.zeros((1, self.n), dtype=bool))

    @property
    def n(self) -> int:
        """The number of players."""
        return len(self._roster)

    def __call__(self, coalition: Coalition, /) -> Scalar:
        """The worth of a coalition, given as any iterable of labels.

        Parameters
        ----------
        coalition : iterable of labels
            The members, in any order.

        Returns
        -------
        Fraction, float or SymPy expression
            The worth.

        Raises
        ------
        GameTheoryError
            If a label names no player or stands twice, or `coalition` is a bare label or string.
        """
        row = np.zeros((1, self.n), dtype=bool)
        row[0, self._roster.positions(coalition)] = True
        return self._checked_values(row).item()

    def evaluate(self, coalitions: ArrayLike, /) -> Array:
        """The worth of each row of a boolean matrix that has a column for each player.

        Parameters
        ----------
        coalitions : array_like of bool
            A row for each coalition, with the columns in player order. A frame's named columns are
            matched with the players by label.

        Returns
        -------
        numpy.ndarray
            A worth for each row: float64, or an object array of Fractions or SymPy expressions.

        Raises
        ------
        GameTheoryError
            If the matrix does not have n columns, or has an entry other than 0 and 1.

        Examples
        --------
        >>> import gametheory as gt
        >>> gt.gallery.glove().evaluate([[True, True, False], [True, False, True]]).tolist()
        [Fraction(0, 1), Fraction(1, 1)]
        """
        rows = _read_rows(coalitions, self.n)
        names = list(coalitions.keys()) if hasattr(coalitions, "keys") else column_labels(coalitions)
        if names is not None:
            rows = rows[:, places_of_names(names, self._roster, "coalitions")]
        return np.array(self._checked_values(rows).array()) if len(rows) else np.empty(0)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self._table().export(dtype, copy)

    def __add__(self, other: "BaseGame | Scalar") -> "BaseGame":
        return self._plus(other, 1)

    __radd__ = __add__

    def __sub__(self, other: "BaseGame | Scalar") -> "BaseGame":
        return self._plus(other, -1)

    def __rsub__(self, other: Scalar) -> "BaseGame":
        return (-self)._plus(other, 1)

    def _plus(self, other: "BaseGame | Scalar", sign: int) -> "BaseGame":
        return self._operations.added(self, other, sign)

    def __mul__(self, factor: Scalar) -> "BaseGame":
        return self._operations.multiplied(self, factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Scalar) -> "BaseGame":
        number = read_number(divisor, "A game's divisor")
        if not number:
            raise GameTheoryError("A game cannot be divided by 0.")
        return self.__mul__(1 / number)

    def __neg__(self) -> "BaseGame":
        return self * -1

    def __eq__(self, other: object) -> bool:
        """Whether two games have the same players, in any order, and exactly the same worths.

        Raises
        ------
        LimitError
            If the games are too large to tabulate, and what defines them does not decide it.
        """
        return self._operations.are_equal(self, other) if isinstance(other, BaseGame) else NotImplemented

    def __hash__(self) -> int:
        return hash((frozenset(self.players), self._signature))

    @cached_property
    def _signature(self) -> tuple[float, ...]:
        return self._operations.signature(self)

    def __repr__(self) -> str:
        if self._is_stored():
            return repr(_Listing(self))
        return f"<{type(self).__name__} on {abbreviated(self.players)}>"

    def _repr_html_(self) -> str:
        if self._is_stored():
            return _Listing(self)._repr_html_()
        return html_table([["game", repr(self)], ["players", f"{self.n:,}"]])

    def subs(self, replacements: Mapping[Any, Scalar], /) -> "BaseGame":
        """The game with numbers or expressions in place of some of its symbols.

        Parameters
        ----------
        replacements : mapping
            A number or a SymPy expression for each symbol, or for its name.

        Returns
        -------
        BaseGame
            A table, or from a `DividendGame` another one. If no symbol is left, it is in fractions or floats.

        Raises
        ------
        GameTheoryError
            If the game has no such symbol, or a value would not be a finite real number.

        Examples
        --------
        >>> import gametheory as gt, sympy
        >>> x = sympy.Symbol("x")
        >>> gt.Game([0, x, 1, 3 * x]).subs({x: 2})({0, 1})
        Fraction(6, 1)
        """
        return self._operations.game_from(substituted(self._table(), replacements), self._roster)

    def __and__(self, other: "BaseGame") -> "BaseGame":
        """The simple game that a coalition wins if it wins both. Two votes need no table."""
        return self._operations.combined(self, other, np.logical_and)

    def __or__(self, other: "BaseGame") -> "BaseGame":
        """The simple game that a coalition wins if it wins either. Two votes need no table."""
        return self._operations.combined(self, other, np.logical_or)

    def to_latex(self) -> str:
        """A LaTeX `tabular` of the worth of each coalition, by rising size, for up to 12 players."""
        require_latex_rows(1 << self.n)
        return CoalitionValues(self._table(), self._roster).to_latex(
            name="cost" if self._is_cost else "worth"
        )

    def to_pandas(self) -> Any:
        """The whole table, as a pandas Series indexed by coalition."""
        return CoalitionValues(self._table(), self._roster).to_pandas()


class _Listing(CoalitionValues):
    """A game's rows for display. Only those that are shown get evaluated."""

    def __init__(self, game: BaseGame) -> None:
        self._game, self._roster = game, game._roster
        self._value_name = "cost" if game._is_cost else "value"

    def _value(self, index: int) -> Scalar:
        return self._game(self._key(index))

    def __len__(self) -> int:
        return 1 << self._game.n


def centred_floats(table: Numbers) -> Numbers:
    """v(S) - v({}) in floats. Subtracting first keeps a large exact offset out of the rounding."""
    if table.data[0]:
        table = table - table[0]
    return table.to("float")


def _read_rows(coalitions: ArrayLike, n: int) -> Array:
    expected = f"evaluate takes a boolean matrix with a row per coalition and {n} columns"
    try:
        rows = np.asarray(coalitions)
    except ValueError:
        raise GameTheoryError(f"{expected}, but these rows differ in length.") from None
    if rows.shape == (n,) and rows.dtype == bool:  # one coalition, as shapiq passes it
        rows = rows[None]
    if rows.ndim != 2 or rows.shape[1] != n:
        raise GameTheoryError(f"{expected}, not shape {rows.shape}.")
    if rows.dtype != bool and not np.isin(rows, (0, 1)).all():
        raise GameTheoryError(f"{expected}, but some entries are neither 0 nor 1.")
    return rows.astype(bool, copy=False)
