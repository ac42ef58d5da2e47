"""Numbers as people read them. Text, LaTeX, notebooks and pictures all take their digits from here.

A whole number keeps its digits, and a large float its cents. A short fraction stays a fraction, and a long
one gets its decimal too. A `~` marks an exact number that was rounded.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from gametheory.numeric.numbers import Scalar
from gametheory.results.display import printable

IN_A_TABLE = 24  # digits; an exact number with more is rounded
PRINTABLE = 4000  # digits; Python refuses to print much longer integers
_LONG = 1000  # a fraction with such a numerator or denominator is hard to judge by eye
_WHOLE_DIGITS = 15  # which a float has
_FINITE_PLACES = 12  # a decimal that ends within so many is given in full


class _Style(NamedTuple):
    decimals: bool = False
    places: int | None = None


_STYLE: ContextVar[_Style] = ContextVar("style")


@contextmanager
def written(*, decimals: bool, places: int | None) -> Iterator[None]:
    """Within the block, write fractions as decimals, and round all numbers to `places` if that is given."""
    token = _STYLE.set(_Style(decimals or places is not None, places))
    try:
        yield
    finally:
        _STYLE.reset(token)


def number_text(value: Scalar, most: int = PRINTABLE) -> str:
    """One number alone. An exact one is in full, unless it has over about `most` digits."""
    if not isinstance(value, int | float | Fraction):
        return printable(str(value))  # a symbol's name may be any text
    style = _STYLE.get(_Style())
    is_finite = not isinstance(value, float) or math.isfinite(value)
    if style.places is not None and is_finite:
        return _fixed(value, style.places)
    if isinstance(value, float):
        return decimal_text(value)
    if (value.numerator.bit_length() + value.denominator.bit_length()) * math.log10(2) > most:
        return f"~{decimal_text(value)}"
    return _marked_decimal(value) if style.decimals else str(value)


def cell_text(value: Scalar, most: int = IN_A_TABLE) -> str:
    """A number in a table, where a long fraction has its decimal beside it."""
    text = number_text(value, most)
    return f"{text} ({decimal_text(value)})" if _is_long(value) and "/" in text else text


def alike(*values: Scalar) -> list[str]:
    """The numbers of one sentence: all fractions, or all decimals if one is a float or is hard to read."""
    in_decimals = any(isinstance(x, float) or _is_long(x) for x in values)
    style = _STYLE.get(_Style())
    with written(decimals=in_decimals or style.decimals, places=style.places):
        return [number_text(x) for x in values]


def told_apart(first: Scalar, second: Scalar) -> tuple[str, str]:
    """Two different numbers of one sentence, with as many digits as show the difference."""
    a, b = alike(first, second)
    if a.lstrip("~") != b.lstrip("~"):
        return a, b
    if isinstance(first, float) or isinstance(second, float):
        return str(float(first)), str(float(second))
    return str(first), str(second)


def figure_text(value: Scalar) -> str:
    """A number in a picture: three digits, but all those of a whole number or of money."""
    style = _STYLE.get(_Style())
    if style.places is not None or not (isinstance(value, float) or _is_long(value) or style.decimals):
        return number_text(value, _WHOLE_DIGITS)
    is_money = abs(value) < 10**_WHOLE_DIGITS and math.isclose(value, round(value, 2), rel_tol=1e-12)
    return decimal_text(value, 6 if is_money else 3)


def decimal_text(value: Scalar, significant: int = 6) -> str:
    """So many significant digits. A number too large for those to reach its cents gets two places."""
    if 10 ** (significant - 2) <= abs(value) < 10**_WHOLE_DIGITS:
        return _fixed(value, 2).removesuffix(".00")
    if isinstance(value, float):
        return f"{value + 0.0:.{significant}g}"  # adding 0.0 drops the sign of -0.0
    context = Context(prec=significant, Emax=MAX_EMAX, Emin=MIN_EMIN)
    digits = context.divide(value.numerator, value.denominator)
    if abs(digits.adjusted()) < 300:  # within the range of floats
        return f"{float(digits):.{significant}g}"
    return f"{digits.normalize(context):g}"


def _is_long(value: Scalar) -> bool:
    is_fraction = isinstance(value, Fraction) and value.denominator > 1
    return is_fraction and max(abs(value.numerator), value.denominator) >= _LONG


def _marked_decimal(value: int | Fraction) -> str:
    if 10**_FINITE_PLACES % value.denominator:
        return f"~{decimal_text(value)}"
    if 100 % value.denominator == 0 and abs(value) < 10**_WHOLE_DIGITS:
        return decimal_text(value)
    return _fixed(value, _FINITE_PLACES).rstrip("0").removesuffix(".")


def _fixed(value: Scalar, places: int) -> str:
    """Rounded as on a bill, with a half away from 0. A float is the decimal that it prints as."""
    exact = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    units = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    sign = "-" if exact < 0 and units else ""
    whole, part = divmod(units, 10**places)
    text = f"{sign}{Decimal(whole)}"  # a Decimal prints at any length
    return f"{text}.{part:0{places}}" if places else text
