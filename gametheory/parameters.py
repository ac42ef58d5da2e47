"""For which values of its one symbol a game has a property.

The game is a + x b, for two games of numbers. Each property is a system of linear inequalities in the worths,
so it holds on an interval of x. For the core these are the inequalities of Bondareva and Shapley. They are
too many to list, so each end of the interval is tested, and moved by the witness for as long as the core is
empty there.
"""

from fractions import Fraction
from typing import Any

from gametheory.cube.slacks import first_differences, merger_gains, second_differences
from gametheory.errors import GameTheoryError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs, require_game, table_of
from gametheory.games.table import game_from
from gametheory.numeric.limits import SYMBOLIC_PLAYERS, require_table
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.numeric.symbols import symbols_in
from gametheory.numeric.validation import as_typed
from gametheory.results.labels import Roster
from gametheory.solutions.balancedness import core

# Each property's slacks, and the sign with which they must be at least 0.
_INEQUALITIES = {
    "monotone": (first_differences, 1),
    "superadditive": (merger_gains, 1),
    "subadditive": (merger_gains, -1),
    "convex": (second_differences, 1),
    "concave": (second_differences, -1),
}
PROPERTIES = (*_INEQUALITIES, "nonempty_core")


class _Interval:
    """The x that meet some inequalities. An end that is None is infinite."""

    def __init__(self) -> None:
        self.low: Fraction | None = None
        self.high: Fraction | None = None
        self.is_empty = False

    def require(self, constant: Fraction, slope: Fraction) -> None:
        """Keep the x with constant + slope x >= 0."""
        if slope > 0 and (self.low is None or self.low < -constant / slope):
            self.low = -constant / slope
        if slope < 0 and (self.high is None or self.high > -constant / slope):
            self.high = -constant / slope
        have_crossed = self.low is not None and self.high is not None and self.low > self.high
        if have_crossed or (slope == 0 and constant < 0):
            self.is_empty = True


def parameter_range(v: BaseGame, /, property: str, *, cost: bool | None = None) -> Any:
    """Exactly where a game that is linear in one symbol has a property.

    The symbol ranges over all real numbers, whatever SymPy assumes of it. A float means the decimal that it
    prints as.

    Parameters
    ----------
    v : BaseGame
        A game whose every worth is a + b x, for numbers a and b and one symbol x.
    property : str
        `"convex"`, `"concave"`, `"superadditive"`, `"subadditive"`, `"monotone"` or `"nonempty_core"`.
    cost : bool, optional
        If true, the core is that of a game of costs. The other properties do not depend on it.
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    sympy.Set
        A closed interval, which may be unbounded, a single point, or the empty set.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, has no symbol or several, or is not linear in its symbol; or `property` is
        unknown.
    LimitError
        If there are more than 14 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> import sympy
    >>> x = sympy.Symbol("x")
    >>> gt.parameter_range(gt.Game([0, 0, 0, x, 0, x, x, 1]), "nonempty_core")
    Interval(-oo, 2/3)
    """
    cost = reads_as_costs(v, cost)
    import sympy

    require_choice("property", property, PROPERTIES)
    require_table(require_game(v).n, SYMBOLIC_PLAYERS)
    a, b = _constant_and_slope(table_of(v))
    if property == "nonempty_core":
        found = _with_core(*((-a, -b) if cost else (a, b)), v.n)
    else:
        found = _with_slacks(a, b, property)
    if found.is_empty:
        return sympy.EmptySet
    low = -sympy.oo if found.low is None else sympy.Rational(found.low)
    return sympy.Interval(low, sympy.oo if found.high is None else sympy.Rational(found.high))


def _constant_and_slope(table: Numbers) -> tuple[Numbers, Numbers]:
    symbols = sorted(symbols_in(table), key=str)
    if len(symbols) != 1:
        names = ", ".join(map(str, symbols[:10])) or "none"
        raise GameTheoryError(
            f"parameter_range takes a game with one symbol, and this has: {names}. See v.subs."
        )
    parts = {}
    for worth in set(table.array()):
        constant, term = worth.as_independent(symbols[0], as_Add=True)
        slope = term / symbols[0]
        if slope.free_symbols:
            raise GameTheoryError(
                f"parameter_range takes a game that is linear in {symbols[0]}, unlike {worth}."
            )
        parts[worth] = (
            as_typed(constant, f"The constant in {worth}"),
            as_typed(slope, f"The slope of {worth}"),
        )
    constants, slopes = zip(*(parts[worth] for worth in table.array()), strict=True)
    return exact_numbers(constants), exact_numbers(slopes)


def _with_slacks(a: Numbers, b: Numbers, name: str) -> _Interval:
    batches, sign = _INEQUALITIES[name]
    found = _Interval()
    for (constants, _), (slopes, _) in zip(batches(a), batches(b), strict=True):
        for constant, slope in set(zip(constants.data.tolist(), slopes.data.tolist(), strict=True)):
            found.require(
                Fraction(sign * constant, constants.denominator), Fraction(sign * slope, slopes.denominator)
            )
    return found


def _with_core(a: Numbers, b: Numbers, n: int) -> _Interval:
    found, roster = _Interval(), Roster(range(n))

    def moves_an_end(table: Numbers) -> bool:
        """If this game's core is empty, require the inequality that shows it."""
        witness = core(game_from(table, roster)).witness
        if witness is not None:
            weights = [(roster.mask(members), weight) for members, weight in witness.items()]
            constant, slope = (x.item(-1) - sum(w * x.item(mask) for mask, w in weights) for x in (a, b))
            found.require(constant, slope)
        return witness is not None

    # Far out, the game is in effect b or -b. If that has a core, no inequality bounds x on that side.
    moves_an_end(b)
    moves_an_end(-b)
    while not found.is_empty:
        ends = [x for x in (found.low, found.high) if x is not None] or [Fraction(0)]
        if not any(moves_an_end(a + b.scaled(x)) for x in ends):
            break
    return found
