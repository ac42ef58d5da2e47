"""Properties of a game: monotone, superadditive, convex and inessential, and its stability constant.

The first three are each a family of inequalities, as are concave and subadditive, their mirror images for
costs. The first inequality that `cube.slacks` finds broken gives the coalitions that break the property.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import differences, player_count, positions
from gametheory.cube.comparisons import beyond_members, comparable
from gametheory.cube.slacks import Batch, first_differences, merger_gains, second_differences
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.linear_forms import expression
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.tolerance import Rounded, errors_of, read_tolerance, signs, without_rounding
from gametheory.results.digits import told_apart
from gametheory.results.display import printable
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
    sides: tuple[str, ...] = field(default=(), compare=False)
    """The reason in two parts, where it compares two sums of worths."""

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return "True" if self.holds else f"False: {printable(self.reason)}"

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
        By how much a comparison may miss. By default exact numbers may not, and floats may by the rounding
        of the worths that it compares.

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
    found = _first_breach(first_differences, table_of(v), tolerance)
    if found is None:
        return Finding(True, None, "")
    smaller, larger = found
    return _broken(v, found, _inequality(v, [larger], "<", [smaller]))


def is_convex(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) + v(S & T) >= v(S) + v(T) for all S and T.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. By default exact numbers may not, and floats may by the rounding
        of the worths that it compares.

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
    found = _first_breach(second_differences, table_of(v), tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, _inequality(v, [s | t, s & t], "<", [s, t]))


def is_superadditive(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) >= v(S) + v(T) for all disjoint S and T.

    Empty coalitions count, so a game with v({}) > 0 is not superadditive.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. By default exact numbers may not, and floats may by the rounding
        of the worths that it compares.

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
    found = _first_breach(merger_gains, table_of(v), tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, _inequality(v, [s | t], "<", [s, t]))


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
    found = _first_breach(second_differences, -table_of(v), tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, _inequality(v, [s | t, s & t], ">", [s, t]))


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
    found = _first_breach(merger_gains, -table_of(v), tolerance)
    if found is None:
        return Finding(True, None, "")
    s, t = found
    return _broken(v, found, _inequality(v, [s | t], ">", [s, t]))


def is_inessential(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether each player adds the same to every coalition, so that v has degree at most one.

    A symbolic game is inessential only if it is so for all values of its symbols.

    Parameters
    ----------
    v : BaseGame
        The game.
    tolerance : float, optional
        By how much a comparison may miss. By default exact numbers may not, and floats may by the rounding
        of the worths that it compares.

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
    table, margin = comparable(table_of(v)), read_tolerance(tolerance)
    gaps = beyond_members(table - table[0])
    mask = _smallest_with_gap(gaps, table, margin)
    if mask is None:
        return Finding(True, None, "")
    worth, additive = told_apart(table.item(mask), (table[mask] - gaps[mask]).item())
    sides = f"{_terms_text(v, [mask])} = {worth},", f"but its members' separate effects give {additive}"
    return _broken(v, (mask,), sides)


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

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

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


def _smallest_with_gap(gaps: Numbers, table: Numbers, tolerance: Fraction | None) -> int | None:
    """A smallest coalition whose gap is not 0, or None."""
    symbolic = gaps.system == "symbolic"
    suspects = np.flatnonzero(gaps.data if symbolic else signs(gaps, tolerance))
    by_size = suspects[np.argsort(np.bitwise_count(suspects), kind="stable")]
    for mask in map(int, by_size):
        terms = [0, mask, *(1 << i for i in positions(mask))]
        if not symbolic or _exceeds(_expression(gaps[mask], table, terms, tolerance), tolerance):
            return mask
    return None


def _expression(total: Numbers, table: Numbers, masks: Sequence[int], tolerance: Fraction | None) -> Any:
    """A symbolic sum of some coalitions' worths. Unless a tolerance is given, its rounding is dropped."""
    if tolerance is not None:
        return total.item()
    form = without_rounding(total.data[0], list(table.data[list(masks)]), player_count(len(table)))
    return expression(form, total.denominator)


def _exceeds(gap: Any, margin: Scalar) -> bool:
    """Whether an expanded expression can pass the margin in absolute value.

    An expanded polynomial that has terms is not 0. Anything else may be, as x/(x+1) + 1/(x+1) - 1 is.
    """
    if gap == 0:
        return False
    if margin and (abs(gap) - margin).is_nonpositive:
        return False
    if gap.is_Rational or (gap.free_symbols and gap.is_polynomial()):
        return True
    vanishes = gap.equals(0)
    if vanishes is None:
        raise GameTheoryError(f"The answer depends on whether {gap} is 0. Substitute numbers.")
    return not vanishes


def _first_breach(
    inequalities: Callable[[Numbers], Iterator[Batch]], table: Numbers, tolerance: float | None
) -> tuple[int, int] | None:
    """The witness of the first slack that is surely negative, or None."""
    margin = read_tolerance(tolerance)
    if table.system == "symbolic":
        return _first_symbolic_breach(inequalities, table, margin)
    bounded = None
    for slacks, terms in inequalities(table):
        places = np.flatnonzero(slacks.data < 0)
        negative = slacks[places]
        if places.size and table.system == "float":
            bounded = comparable(table) if bounded is None else bounded
            negative = Rounded(negative, sum(errors_of(bounded[masks]) for masks in terms(places)))
        breaches = places[signs(negative, margin) < 0]
        if breaches.size:
            first, second, *_ = map(int, terms(breaches[0]))
            return first, second
    return None


def _first_symbolic_breach(
    inequalities: Callable[[Numbers], Iterator[Batch]], table: Numbers, tolerance: Fraction | None
) -> tuple[int, int] | None:
    """The same in symbols. A slack of unknown sign is an error, unless some other is surely negative."""
    undecided = None
    for slacks, terms in inequalities(table):
        for k in range(len(slacks)):
            masks = list(map(int, terms(k)))
            slack = _expression(slacks[k], table, masks, tolerance) + (tolerance or 0)
            if slack.is_negative:
                return masks[0], masks[1]
            if undecided is None and slack.is_nonnegative is None:
                undecided = slack
    if undecided is not None:
        raise GameTheoryError(
            f"The answer depends on the sign of {printable(str(undecided))}. "
            "Substitute numbers, or give the symbols signs."
        )
    return None


def _inequality(v: BaseGame, left: list[int], relation: str, right: list[int]) -> tuple[str, str]:
    """Two sums of worths with their values, such as "v({0, 1}) = 2 < v({0}) + v({1}) = 20"."""
    first, second = told_apart(*(sum(v(roster_of(v).members(s)) for s in side) for side in (left, right)))
    return f"{_terms_text(v, left)} = {first}", f"{relation} {_terms_text(v, right)} = {second}"


def _terms_text(v: BaseGame, masks: list[int]) -> str:
    return " + ".join(f"v({coalition_text(roster_of(v).members(mask))})" for mask in masks)


def _broken(v: BaseGame, masks: tuple[int, ...], sides: tuple[str, str]) -> Finding:
    witness = tuple(frozenset(roster_of(v).members(mask)) for mask in masks)
    return Finding(False, witness, " ".join(sides), sides)
