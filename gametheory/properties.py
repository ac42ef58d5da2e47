"""Yes-or-no questions about a game, each with the coalitions that break it."""

import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import differences, insert_bit, player_count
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
_PAIR_BITS = 9

# Slacks that must not be negative, and the coalitions behind the slack at each index.
_Batch = tuple[Numbers, Callable[[int], tuple[int, ...]]]


@dataclass(frozen=True)
class Finding:
    """Whether a game has a property. It is true or false in a condition."""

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
        return f"<p><b>{self.holds}</b>{'' if self.holds else ': ' + html_text(self.reason)}</p>"


def is_monotone(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether joining never lowers the worth. The witness is (S, S + i) with v(S + i) < v(S).

    In all four tests, a float game may miss by `tolerance`. By default that is 1e-12 of the range of
    its values, plus their rounding. Exact games are tested exactly unless `tolerance` is given.
    """
    table = table_of(v)

    def batch(i: int) -> _Batch:
        return table.linear(partial(differences, i=i), 2), lambda k: (
            insert_bit(k, i),
            insert_bit(k, i) | 1 << i,
        )

    if found := _first_breach(map(batch, range(v.n)), table, tolerance):
        return _broken(v, found, f"{_sum_text(v, found[1])} < {_sum_text(v, found[0])}")
    return Finding(True, None, "")


def is_convex(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) + v(S & T) >= v(S) + v(T) always. The witness is such a pair (S, T)."""
    table = table_of(v)
    if found := _first_breach(_second_differences(table), table, tolerance):
        s, t = found
        return _broken(v, found, f"{_sum_text(v, s | t, s & t)} < {_sum_text(v, s, t)}")
    return Finding(True, None, "")


def is_superadditive(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether v(S | T) >= v(S) + v(T) for all disjoint S and T. The witness is such a pair (S, T).

    Empty coalitions count, so a game with v({}) > 0 is not superadditive.
    """
    if require_game(v).n > SUPERADDITIVE_PLAYERS:
        raise LimitError(
            f"is_superadditive compares 3**n pairs, and takes at most {SUPERADDITIVE_PLAYERS} players. "
            "is_convex is far quicker, and a convex game with v({}) <= 0 is superadditive."
        )
    table = table_of(v)
    if found := _first_breach(_merger_gains(table), table, tolerance):
        s, t = found
        return _broken(v, found, f"{_sum_text(v, s | t)} < {_sum_text(v, s, t)}")
    return Finding(True, None, "")


def is_inessential(v: BaseGame, /, *, tolerance: float | None = None) -> Finding:
    """Whether each player adds the same to every coalition, so that v has degree at most one.

    The witness is (S,), a smallest coalition whose worth is not the sum of its members' parts.
    A symbolic game is inessential only if it is so for all values of its symbols.
    """
    table = table_of(v)
    gaps = table.linear(_beyond_additive, 2 * v.n + 2)
    margin, symbolic = _margin(table, tolerance), gaps.system == "symbolic"
    if symbolic and tolerance is None:
        gaps = without_rounding(gaps, coefficient_tolerance(table))
    suspects = np.flatnonzero(gaps.data if symbolic else np.abs(gaps.data) > margin)
    by_size = map(int, suspects[np.argsort(np.bitwise_count(suspects), kind="stable")])
    mask = next((k for k in by_size if not symbolic or _exceeds(gaps.item(k), margin)), None)
    if mask is None:
        return Finding(True, None, "")
    additive = number_text((table[mask] - gaps[mask]).item())
    return _broken(v, (mask,), f"{_sum_text(v, mask)}, but its members' separate effects give {additive}")


def stability(v: BaseGame, /) -> Scalar:
    """The leave-one-out stability constant: the largest abs(v(S + i) - v(S))."""
    table = table_of(v)
    steps = (table.linear(partial(differences, i=i), 2) for i in range(v.n))
    if table.system != "symbolic":
        return max(abs(step.item(int(np.abs(step.data).argmax()))) for step in steps)
    import sympy

    return sympy.Max(*(abs(x) for step in steps for x in step.array()))


def _exceeds(gap: Any, margin: Scalar) -> bool:
    """Whether an expanded expression can pass the margin. x/(x+1) + 1/(x+1) - 1 hides its 0."""
    if margin and (abs(gap) - margin).is_nonpositive:
        return False
    if gap.is_Rational or (gap.free_symbols and gap.is_polynomial()):
        return True
    if (vanishes := gap.equals(0)) is None:
        raise GameTheoryError(f"The answer depends on whether {gap} is 0. Substitute numbers.")
    return not vanishes


def _beyond_additive(data: Array) -> Array:
    additive = np.zeros(1, data.dtype)
    for i in range(player_count(len(data))):
        additive = np.concatenate([additive, additive + (data[[1 << i]] - data[:1])])
    gaps: Array = data - data[:1] - additive
    return gaps


def _second_differences(table: Numbers) -> Iterator[_Batch]:
    """Convexity needs checking only where S and T each add one player to S & T."""

    def batch(i: int, j: int) -> _Batch:
        def pair(k: int) -> tuple[int, int]:
            common = insert_bit(insert_bit(k, i), j)
            return common | 1 << i, common | 1 << j

        return table.linear(lambda data: differences(differences(data, j), i), 4), pair

    return (batch(i, j) for i, j in combinations(range(player_count(len(table))), 2))


def _disjoint_pairs(bits: int) -> Array:
    pairs = np.zeros((2, 1), dtype=np.int64)
    for i in range(bits):
        pairs = np.hstack([pairs, pairs + np.array([[1 << i], [0]]), pairs + np.array([[0], [1 << i]])])
    return pairs


def _merger_gains(table: Numbers) -> Iterator[_Batch]:
    n = player_count(len(table))
    low = min(n, _PAIR_BITS)
    left, right = _disjoint_pairs(low)
    union = left | right
    fits = table.system != "exact" or table.magnitude < 1 << 61
    rows = (table.data if fits else table.data.astype(object)).reshape(-1, 1 << low)

    def batch(s: int, t: int) -> _Batch:
        with np.errstate(over="ignore"):  # an infinite gain still has the right sign
            gains = rows[s | t][union] - rows[s][left] - rows[t][right]
        return Numbers(gains, table.system, table.denominator), lambda k: (
            s << low | int(left[k]),
            t << low | int(right[k]),
        )

    return (batch(s, t) for s, t in _disjoint_pairs(n - low).T.tolist() if s >= t)


def _margin(table: Numbers, tolerance: float | None) -> Scalar:
    """By how much a numerator, or a symbolic value, may miss."""
    if tolerance is not None:
        given = read_number(tolerance, "tolerance")
        if not isinstance(given, float | Fraction) or given < 0:
            raise GameTheoryError(f"tolerance must be a plain number, 0 or more, and it is {tolerance}.")
        if table.system == "float":
            return float(min(given, sys.float_info.max))
        return math.floor(Fraction(given) * table.denominator) if table.system == "exact" else given
    return rounding_tolerance(table) if table.system == "float" else 0


def _first_breach(
    batches: Iterator[_Batch], table: Numbers, tolerance: float | None
) -> tuple[int, ...] | None:
    margin, undecided = _margin(table, tolerance), None
    noise = coefficient_tolerance(table) if table.system == "symbolic" and tolerance is None else 0.0
    for slacks, coalitions in batches:
        if slacks.system != "symbolic":
            negative = slacks.data < -margin
        else:
            expressions = without_rounding(slacks, noise).array() + margin
            negative = np.array([bool(x.is_negative) for x in expressions])
            undecided = undecided or next((x for x in expressions if x.is_nonnegative is None), None)
        if negative.any():
            return coalitions(int(negative.argmax()))
    if undecided is not None:
        raise GameTheoryError(
            f"The answer depends on the sign of {undecided}. Substitute numbers, or give the symbols signs."
        )
    return None


def _sum_text(v: BaseGame, *masks: int) -> str:
    coalitions = [roster_of(v).members(mask) for mask in masks]
    terms = " + ".join(f"v({coalition_text(coalition)})" for coalition in coalitions)
    return f"{terms} = {number_text(sum(map(v, coalitions)))}"


def _broken(v: BaseGame, masks: tuple[int, ...], reason: str) -> Finding:
    return Finding(False, tuple(frozenset(roster_of(v).members(mask)) for mask in masks), reason)
