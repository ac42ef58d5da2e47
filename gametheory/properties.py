"""Properties of a game: monotone, superadditive, convex and inessential, and its stability constant.

The first three are each a family of inequalities, as are concave and subadditive, their mirror images for
costs. The first inequality that `cube.slacks` finds broken gives the coalitions that break the property.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import differences, player_count
from gametheory.cube.slacks import Batch, first_differences, merger_gains, second_differences
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.tolerance import coefficient_tolerance, rounding_tolerance, without_rounding
from gametheory.numeric.validation import read_number
from gametheory.results.display import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label, coalition_text
from gametheory.results.notebook import html_text

SUPERADDITIVE_PLAYERS = 20  # the test compares 3**n pairs


@dataclass(frozen=True)
class Finding:
    """Whether a game has a property. It is true or false in a condition.

    The tests such as `is_convex` and `in_core` return one.

    Examples
    --------
    >>> import gametheory as gt
    >>> finding = gt.is_monotone(gt.gallery.great_apart())
    >>> bool(finding), finding.reason
    (False, 'v({0, 1}) = 2 < v({1}) = 10')
    """

    holds: bool
    """The answer."""
    witness: tuple[frozenset[Label], ...] | None
    """The coalitions that break the property, or None if it holds."""
    reason: str
    """The broken inequality with its values, or "" if the property holds."""

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "True" if self.holds else f"False: {self.reason}"

    def _repr_html_(self) -> str:
        detail = "" if self.holds else f": {html_text(self.reason)}"
        return f"<p><b>{self.holds}</b>{detail}</p>"


def is_monotone(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether joining never lowers the worth.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. For a float game the default is 1e-12 of the range of its values,
        plus their rounding. Exact games are tested exactly unless it is given.

    Returns
    -------
    Finding
        True or false. The witness is (S, S + i) with v(S + i) < v(S).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or the answer depends on the
        values of the game's symbols.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_monotone(gt.gallery.glove())
    True
    """
    table = table_of(v)
    found = _first_breach(first_differences(table), table, tolerance)
    if found is None:
        return Finding(True, None, "")
    smaller, larger = found
    return _broken(v, found, f"{_sum_text(v, larger)} < {_sum_text(v, smaller)}")


def is_convex(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) + v(S & T) >= v(S) + v(T) for all S and T.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. For a float game the default is 1e-12 of the range of its values,
        plus their rounding. Exact games are tested exactly unless it is given.

    Returns
    -------
    Finding
        True or false. The witness is a pair (S, T) that breaks the inequality.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or the answer depends on the
        values of the game's symbols.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_convex(gt.gallery.great_apart())
    False: v({0, 1}) + v({}) = 2 < v({0}) + v({1}) = 20
    """
    table = table_of(v)
    found = _first_breach(second_differences(table), table, tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, f"{_sum_text(v, s | t, s & t)} < {_sum_text(v, s, t)}")


def is_superadditive(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) >= v(S) + v(T) for all disjoint S and T.

    Empty coalitions count, so a game with v({}) > 0 is not superadditive.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. For a float game the default is 1e-12 of the range of its values,
        plus their rounding. Exact games are tested exactly unless it is given.

    Returns
    -------
    Finding
        True or false. The witness is a disjoint pair (S, T) that breaks the inequality.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or the answer depends on the
        values of the game's symbols.
    LimitError
        If there are more than 20 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_superadditive(gt.gallery.glove())
    True
    """
    if require_game(v).n > SUPERADDITIVE_PLAYERS:
        raise LimitError(
            f"is_superadditive compares 3**n pairs, and takes at most {SUPERADDITIVE_PLAYERS} players. "
            "is_convex is far quicker, and a convex game with v({}) <= 0 is superadditive."
        )
    table = table_of(v)
    found = _first_breach(merger_gains(table), table, tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, f"{_sum_text(v, s | t)} < {_sum_text(v, s, t)}")


def is_concave(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) + v(S & T) <= v(S) + v(T) for all S and T. This is convexity for a game of costs.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss, as for `is_convex`.

    Returns
    -------
    Finding
        True or false. The witness is a pair (S, T) that breaks the inequality.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or the answer depends on the
        values of the game's symbols.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_concave(gt.gallery.airport())
    True
    """
    table = -table_of(v)
    found = _first_breach(second_differences(table), table, tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, f"{_sum_text(v, s | t, s & t)} > {_sum_text(v, s, t)}")


def is_subadditive(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) <= v(S) + v(T) for all disjoint S and T, so that joining never raises a cost.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss, as for `is_convex`.

    Returns
    -------
    Finding
        True or false. The witness is a disjoint pair (S, T) that breaks the inequality.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or the answer depends on the
        values of the game's symbols.
    LimitError
        If there are more than 20 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_subadditive(gt.Game([0, 1, 1, 3]))
    False: v({0, 1}) = 3 > v({1}) + v({0}) = 2
    """
    if require_game(v).n > SUPERADDITIVE_PLAYERS:
        raise LimitError(
            f"is_subadditive compares 3**n pairs, and takes at most {SUPERADDITIVE_PLAYERS} players."
        )
    table = -table_of(v)
    found = _first_breach(merger_gains(table), table, tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, f"{_sum_text(v, s | t)} > {_sum_text(v, s, t)}")


def is_inessential(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether each player adds the same to every coalition, so that v has degree at most one.

    A symbolic game is inessential only if it is so for all values of its symbols.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. For a float game the default is 1e-12 of the range of its values,
        plus their rounding. Exact games are tested exactly unless it is given.

    Returns
    -------
    Finding
        True or false. The witness is (S,), a smallest coalition whose worth is not the sum of its
        members' parts.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `tolerance` is not a number of 0 or more, or SymPy cannot tell whether an
        expression is 0.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.is_inessential(gt.gallery.ships_passing())
    True
    """
    table = table_of(v)
    gaps = table.linear(_beyond_additive, 2 * v.n + 2)
    margin = _margin(table, tolerance)
    if gaps.system == "symbolic" and tolerance is None:
        gaps = without_rounding(gaps, coefficient_tolerance(table))
    mask = _smallest_with_gap(gaps, margin)
    if mask is None:
        return Finding(True, None, "")
    additive = number_text((table[mask] - gaps[mask]).item())
    return _broken(v, (mask,), f"{_sum_text(v, mask)}, but its members' separate effects give {additive}")


def stability(v: BaseGame, /) -> Scalar:
    """The leave-one-out stability constant: the largest abs(v(S + i) - v(S)).

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    Fraction, float or SymPy expression
        The largest absolute marginal contribution of any player to any coalition.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.stability(gt.gallery.great_apart())
    Fraction(10, 1)
    """
    table = table_of(v)
    steps = (table.linear(partial(differences, i=i), 2) for i in range(v.n))
    if table.system != "symbolic":
        return max(abs(step.item(int(np.abs(step.data).argmax()))) for step in steps)
    import sympy

    return sympy.Max(*(abs(x) for step in steps for x in step.array()))


def _smallest_with_gap(gaps: Numbers, margin: Scalar) -> int | None:
    """A smallest coalition whose gap passes the margin, or None."""
    symbolic = gaps.system == "symbolic"
    suspects = np.flatnonzero(gaps.data if symbolic else np.abs(gaps.data) > margin)
    by_size = suspects[np.argsort(np.bitwise_count(suspects), kind="stable")]
    for mask in map(int, by_size):
        if not symbolic or _exceeds(gaps.item(mask), margin):
            return mask
    return None


def _exceeds(gap: Any, margin: Scalar) -> bool:
    """Whether an expanded expression can pass the margin in absolute value.

    An expanded polynomial that has terms is not 0. Anything else may be, as x/(x+1) + 1/(x+1) - 1 is.
    """
    if margin and (abs(gap) - margin).is_nonpositive:
        return False
    if gap.is_Rational or (gap.free_symbols and gap.is_polynomial()):
        return True
    vanishes = gap.equals(0)
    if vanishes is None:
        raise GameTheoryError(f"The answer depends on whether {gap} is 0. Substitute numbers.")
    return not vanishes


def _beyond_additive(data: Array) -> Array:
    """The table of v(S) - v({}) - Σ_{i in S} (v({i}) - v({}))."""
    additive = np.zeros(1, data.dtype)
    for i in range(player_count(len(data))):
        additive = np.concatenate([additive, additive + (data[[1 << i]] - data[:1])])
    gaps: Array = data - data[:1] - additive
    return gaps


def _margin(table: Numbers, tolerance: float | None) -> Scalar:
    """By how much a numerator, or a symbolic value, may miss."""
    if tolerance is None:
        return rounding_tolerance(table) if table.system == "float" else 0
    given = read_number(tolerance, "tolerance")
    if not isinstance(given, float | Fraction) or given < 0:
        raise GameTheoryError(f"tolerance must be a plain number, 0 or more, and it is {tolerance}.")
    if table.system == "float":
        return float(min(given, sys.float_info.max))
    if table.system == "exact":
        return math.floor(Fraction(given) * table.denominator)
    return given


def _first_breach(
    batches: Iterator[Batch], table: Numbers, tolerance: float | None
) -> tuple[int, ...] | None:
    """The coalitions behind the first slack that is negative beyond the margin, or None.

    A symbolic slack of unknown sign is an error, unless some other slack is surely negative.
    """
    margin = _margin(table, tolerance)
    undecided = None
    noise = coefficient_tolerance(table) if table.system == "symbolic" and tolerance is None else 0.0
    for slacks, coalitions in batches:
        if slacks.system != "symbolic":
            negative = slacks.data < -margin
        else:
            expressions = without_rounding(slacks, noise).array() + margin
            negative = np.array([bool(x.is_negative) for x in expressions])
            if undecided is None:
                undecided = next((x for x in expressions if x.is_nonnegative is None), None)
        if negative.any():
            return coalitions(int(negative.argmax()))
    if undecided is not None:
        raise GameTheoryError(
            f"The answer depends on the sign of {undecided}. Substitute numbers, or give the symbols signs."
        )
    return None


def _sum_text(v: BaseGame, *masks: int) -> str:
    """One side of an inequality with its value, such as "v({0}) + v({1}) = 20"."""
    coalitions = [roster_of(v).members(mask) for mask in masks]
    terms = " + ".join(f"v({coalition_text(coalition)})" for coalition in coalitions)
    return f"{terms} = {number_text(sum(map(v, coalitions)))}"


def _broken(v: BaseGame, masks: tuple[int, ...], reason: str) -> Finding:
    return Finding(False, tuple(frozenset(roster_of(v).members(mask)) for mask in masks), reason)
