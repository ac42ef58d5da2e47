"""A vote's weights and quota as exact numbers, so that rounding does not decide who wins.

A short decimal was typed, and means just that. A long one was computed, as a share is, and means any number
within its error. If each of those is near a simple fraction, it is that fraction. If not, the quota is
lowered by all the errors, so that a coalition which may have just the quota wins.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.validation import as_typed, epsilon_of, is_float
from gametheory.results.labels import Label

_SPREADSHEET_ERROR = Fraction(1, 10**14)  # relative; a spreadsheet keeps 15 digits
_ROUNDINGS = 4  # of a weight that comes from a sum and a quotient
_SPARE_DIGITS = 2  # a decimal is short if it leaves so many of its type's digits unused
_ROUNDED_PLACES = 8  # a weight with so many decimal places was cut off there
_CHANCE = 0.01  # that a number is near a simple fraction by accident


def read_vote(
    weights: Sequence[Any], quota: Any, players: Sequence[Label]
) -> tuple[list[int | Fraction], Fraction]:
    """The voters' exact weights, and the exact quota."""
    typed, typed_quota = list(map(_read_weight, weights, players)), as_typed(quota, "quota")
    errors = list(map(_error, weights))
    if not any(errors):
        _require_clear_quota(quota, typed)
        return typed, typed_quota
    errors.append(_error(quota))
    simple = [x for x in map(_simple_fraction, [*typed, typed_quota], errors) if x is not None]
    if len(simple) == len(errors):
        return simple[:-1], Fraction(simple[-1])
    return typed, typed_quota - sum(errors)


def _error(number: Any) -> Fraction:
    """How far a number may lie from the one that was meant."""
    if not _is_inexact(number):
        return Fraction(0)
    return max(_error_of_type(number), _error_of_last_place(number))


def _error_of_type(number: Any) -> Fraction:
    """The error of a float that uses nearly all the digits of its type, and otherwise 0."""
    if not _is_inexact(number):
        return Fraction(0)
    was_float32 = 1e-30 < abs(number) < 1e30 and float(np.float32(number)) == number
    epsilon = epsilon_of([type(number), np.float32 if was_float32 else float])
    relative = max(_SPREADSHEET_ERROR, _ROUNDINGS * Fraction(epsilon))
    digits = len(Decimal(str(number)).normalize().as_tuple().digits)
    is_short = 10 ** (digits + _SPARE_DIGITS) * relative <= 1
    return Fraction(0) if is_short else relative * abs(Fraction(str(number)))


def _error_of_last_place(number: Any) -> Fraction:
    """The error of a float that was rounded to many decimal places, and otherwise 0."""
    _, digits, exponent = Decimal(str(number)).normalize().as_tuple()
    places = -int(exponent)
    return Fraction(1, 10**places) if min(len(digits), places) >= _ROUNDED_PLACES else Fraction(0)


def _is_inexact(number: Any) -> bool:
    """Whether this is a float other than the decimal that it prints as. So 0.25 and 3.0 are exact."""
    return (
        not isinstance(number, int | np.integer)
        and is_float(number)
        and Fraction(float(number)) != Fraction(str(number))
    )


def _simple_fraction(number: int | Fraction, error: Fraction) -> int | Fraction | None:
    """The fraction within the error whose denominator is too small for that to be an accident, or None.

    Fewer than q**2 / 2 fractions in each unit of length have a denominator of at most q.
    """
    if not error:
        return number
    most = math.isqrt(int(Fraction(_CHANCE) / error))
    nearest = Fraction(number).limit_denominator(max(most, 1))
    return nearest if most and abs(nearest - number) <= error else None


def _require_clear_quota(quota: Any, weights: list[int | Fraction]) -> None:
    """Refuse a quota a hair above some sum of exact weights. Both 0.55 * 100 and 50 + 1e-13 are such."""
    numerators, denominators = {w.numerator for w in weights}, {w.denominator for w in weights}
    step = Fraction(math.gcd(*numerators) or 1, math.lcm(*denominators))  # every sum is a multiple of it
    typed, error = as_typed(quota, "quota"), _error_of_type(quota)
    if 0 < typed % step <= error < step / 2:
        reached = float(typed - typed % step)
        raise GameTheoryError(
            f"The quota is {quota}, so rounding would decide whether {reached:.12g} wins. "
            "Give that number if it does, and a clearly larger one if it does not."
        )


def _read_weight(value: Any, label: Label) -> int | Fraction:
    weight = value if type(value) is int else as_typed(value, f"The weight of {label!r}")
    if weight < 0:
        raise GameTheoryError(f"The weight of {label!r} is {value}, and it must not be negative.")
    return weight
