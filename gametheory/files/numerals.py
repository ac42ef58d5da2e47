"""Numbers as text, in the one spelling that this package writes: 3, -1/6, 0.25 or 1e-300."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from gametheory.errors import LimitError

Number = int | Fraction | float

MOST_DIGITS = 100_000  # converting a number takes time quadratic in its length
MOST_EXPONENT = 400  # of a decimal read exactly; floats end near 1e308
_QUICK_DIGITS = 600  # Python's int() and str() may be set to refuse more than 640

_NUMERAL = re.compile(
    r"(?P<whole>[+-]?\d+)(?:/(?P<below>\d+))?"  # an integer or a fraction
    r"|[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE](?P<power>[+-]?\d+))?",  # a decimal
    re.ASCII,
)


def numeral(value: Number) -> str:
    """Text that `plain_number` reads as the same number."""
    if isinstance(value, float):
        return repr(value)
    if value.denominator == 1:
        return _digits(value.numerator)
    return f"{_digits(value.numerator)}/{_digits(value.denominator)}"


def _digits(x: int) -> str:
    is_short = x.bit_length() < 3 * _QUICK_DIGITS  # a digit holds over three bits
    return str(x) if is_short else str(Decimal(x))


def plain_number(text: str, exact: bool) -> Number | None:
    """The number that `text` spells, or None. A decimal is a float unless `exact`."""
    match = _NUMERAL.fullmatch(text)
    if not match:
        return None
    if match["below"]:
        below = integer(match["below"])
        return Fraction(integer(match["whole"]), below) if below else None
    if match["whole"]:
        return integer(text)
    if not exact:
        value = float(text)
        return value if math.isfinite(value) else None
    require_few_digits(text)
    if abs(float(match["power"] or 0)) > MOST_EXPONENT:
        raise LimitError(f"The exponent of {text[:40]} is past the limit of {MOST_EXPONENT}.")
    return Fraction(Decimal(text))


def all_plain(cells: Sequence[str]) -> list[Number] | None:
    """Quickly read a column of plain integers and floats, as programs write them. None if it has others."""
    if re.search(r"[^0-9.eE+-]", "".join(cells)):
        return None
    try:
        numbers: list[Number] = [float(x) if "." in x or "e" in x or "E" in x else int(x) for x in cells]
    except ValueError:
        return None
    return None if math.inf in numbers or -math.inf in numbers else numbers


def integer(digits: str) -> int:
    """An integer of any length up to the limit."""
    if len(digits) <= _QUICK_DIGITS:
        return int(digits)
    require_few_digits(digits)
    return int(Decimal(digits))


def require_few_digits(digits: str) -> None:
    """Refuse a number too long for a file."""
    if len(digits) > MOST_DIGITS:
        raise LimitError(f"The number {digits[:20]}... is longer than the limit of {MOST_DIGITS:,} digits.")
