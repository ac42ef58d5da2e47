"""A vote's weights and quota as exact numbers, so that rounding does not decide who wins.

A float of few digits was typed, and means that decimal. One of many digits was computed, as a share is, and
means any number within its rounding. That is a simple fraction, if each such float is near one. If not, the
quota is lowered by the rounding, so that a coalition which may have just the quota wins.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.numeric.validation import as_typed, epsilon_of, is_float
from gametheory.results.labels import Label

_LEAST_ROUNDING = Fraction(1, 10**14)  # a spreadsheet keeps 15 digits


def read_vote(
    weights: Sequence[Any], quota: Any, players: Sequence[Label]
) -> tuple[list[int | Fraction], Fraction]:
    """The voters' exact weights, and the exact quota."""
    typed = [*map(_read_weight, weights, players), as_typed(quota, "quota")]
    roundings = list(map(_rounding, [*weights, quota], typed))
    simple = [x for x in map(_simple_fraction, typed, roundings) if x is not None]
    if len(simple) == len(typed):
        return simple[:-1], Fraction(simple[-1])
    return typed[:-1], typed[-1] * (1 - 2 * max(roundings))


def _simple_fraction(number: int | Fraction, rounding: Fraction) -> int | Fraction | None:
    """The fraction within the rounding whose terms are too small for that to be chance, or None."""
    if not rounding:
        return number
    most = int(0.1 / math.sqrt(rounding))
    nearest = Fraction(number).limit_denominator(most)
    is_near = abs(nearest - number) <= rounding * abs(nearest)
    return nearest if is_near and abs(nearest.numerator) <= most else None


def _rounding(given: Any, typed: int | Fraction) -> Fraction:
    """The relative error of a computed float. It is 0 for a short decimal, a count or an exact number."""
    if type(given) is int or not is_float(given):
        return Fraction(0)
    epsilon = epsilon_of([type(given)])
    if typed.denominator == 1 and abs(typed.numerator) * epsilon < 1:
        return Fraction(0)
    rounding = max(_LEAST_ROUNDING, 4 * Fraction(epsilon))
    digits = len(Decimal(str(given)).normalize().as_tuple().digits)
    return rounding if 10**digits * rounding > Fraction(1, 100) else Fraction(0)


def _read_weight(value: Any, label: Label) -> int | Fraction:
    weight = value if type(value) is int else as_typed(value, f"The weight of {label!r}")
    if weight < 0:
        raise GameTheoryError(f"The weight of {label!r} is {value}, and it must not be negative.")
    return weight
