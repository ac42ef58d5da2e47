"""Validate numeric input, and choose exact, float or symbolic storage."""

import math
import numbers
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, LimitError, described
from gametheory.numeric.arrays import Array, empty_floats
from gametheory.numeric.limits import EXACT_BITS
from gametheory.numeric.linear_forms import linear_form
from gametheory.numeric.numbers import Numbers, Scalar, all_finite, exact_integers, exact_numbers
from gametheory.numeric.rounding import ceiling_quotient
from gametheory.numeric.tensors import hidden_epsilon, untensored
from gametheory.numeric.threads import in_shares

Namer = Callable[[int], str]  # names the entry at an index, for an error message

_MOST_EXPONENT = 10_000
_CHUNK = 1 << 17
_BITS_PER_GIB = 8 * 2**30


def is_symbolic(value: object) -> bool:
    """Whether this is a SymPy expression, without importing SymPy to find out."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, sympy.Expr) and not value.is_Matrix


def is_number(value: object) -> bool:
    """Whether this has the type of a number in one of the three systems."""
    return isinstance(value, numbers.Real | Decimal | np.bool_) or is_symbolic(value)


def read_number(value: Any, name: str) -> Scalar:
    """A finite Fraction, float or SymPy expression; anything else is an error about `name`."""
    value = untensored(value)
    if isinstance(value, np.ndarray) and value.ndim == 0 and not np.ma.is_masked(value):
        value = value.item()
    if is_symbolic(value):
        return _read_expression(value, name)
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    if isinstance(value, numbers.Rational):  # int() keeps NumPy's 64-bit type out of the Fraction
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Decimal):
        return _read_decimal(value, name)
    if not isinstance(value, numbers.Real):
        raise GameTheoryError(
            f"{name} is {described(value)}, which is not a real number. "
            "Give an int, a Fraction, a float or a SymPy expression."
        )
    if not math.isfinite(value):
        raise _not_finite(value, name)
    return float(value)


def _read_expression(value: Any, name: str) -> Scalar:
    sympy = sys.modules["sympy"]
    if value.has(sympy.I) and value.is_extended_real is False:
        raise GameTheoryError(f"{name} is {value}, which is not a real number.")
    if value.has(sympy.nan, sympy.oo, -sympy.oo, sympy.zoo):
        raise _not_finite(value, name)
    return value


def _read_decimal(value: Decimal, name: str) -> Fraction:
    if not value.is_finite():
        raise _not_finite(value, name)
    if abs(value.adjusted()) > _MOST_EXPONENT:  # a few characters could stand for a huge integer
        raise LimitError(f"{name} is {value:.6g}, and exponents are limited to {_MOST_EXPONENT:,}.")
    return Fraction(value)


def _not_finite(value: object, name: str) -> GameTheoryError:
    return GameTheoryError(f"{name} is {value}, and it must be a finite number.")


def whole_number(value: object, name: str, least: int | None = 0) -> int:
    """An integer of at least `least`. Any real number that is whole counts, such as 1e6."""
    number: Any = value
    is_whole = isinstance(value, numbers.Real) and abs(number) < math.inf and number % 1 == 0
    if is_whole and (least is None or number >= least):
        return int(number)
    bound = "" if least is None else f" of at least {least}"
    raise GameTheoryError(f"{name} must be a whole number{bound}, not {value!r:.60}.")


def is_float(weight: Scalar) -> bool:
    """Whether a weight was given as a float, so that a result cannot be exact."""
    return isinstance(read_number(weight, "A weight"), float)


def as_typed(value: Any, name: str) -> Fraction:
    """An exact number, where a float means the decimal that it prints as."""
    number = read_number(value, name)
    if isinstance(number, float):
        return Fraction(str(value if isinstance(value, np.floating) else number))
    if isinstance(number, Fraction):
        return number
    if number.is_Rational or number.is_Float:
        return Fraction(str(number))
    raise GameTheoryError(f"{name} is {number}, and it must be an int, a Fraction or a float.")


def read_numbers(values: Iterable[Any], name: Namer) -> Numbers:
    """A private copy of a vector of users' numbers, in the narrowest system that holds them all."""
    if np.ma.isMaskedArray(values):
        values = values.tolist()
    if hasattr(values, "__array__"):
        array = np.asarray(untensored(values))
        if array.ndim != 1:
            raise GameTheoryError(f"Expected a flat list of numbers, not an array of shape {array.shape}.")
        if array.dtype.kind == "f":
            return _from_floats(array, name, hidden_epsilon(values))
        if array.dtype.kind in "mM":  # durations and dates
            raise GameTheoryError(f"Expected numbers, not {array.dtype}. Divide by a unit of time first.")
        if array.dtype.kind in "biu" and np.can_cast(array.dtype, np.int64):  # booleans and integers
            return Numbers(np.array(array, dtype=np.int64), "exact")
        values = array.tolist()
    return _from_objects(list(values), name)


def borrowed_numbers(array: Array, name: Namer) -> Numbers:
    """A checked view of a contiguous vector of float64 or int64."""
    data = np.asarray(array).view()
    if data.dtype == np.int64:
        return Numbers(data, "exact")
    if not all_finite(data):
        raise _first_not_finite(data, name)
    return Numbers(data, "float")


def _first_not_finite(data: Array, name: Namer) -> GameTheoryError:
    index = int(np.argmin(np.isfinite(data)))
    return _not_finite(data.item(index), name(index))


def _from_floats(given: Array, name: Namer, least_epsilon: float = 0.0) -> Numbers:
    """Copy a chunk at a time, and check each while it is in the cache."""
    data = empty_floats(len(given))

    def copy(share: range) -> bool:
        finite = True
        for k in share:
            chunk = slice(k * _CHUNK, (k + 1) * _CHUNK)
            data[chunk] = given[chunk]
            finite &= all_finite(data[chunk])
        return finite

    with np.errstate(over="ignore"):  # a long double may become infinite, which is refused next
        finite = all(in_shares(copy, ceiling_quotient(len(data), _CHUNK), len(data)))
    if not finite:
        raise _first_not_finite(data, name)
    return Numbers(data, "float", epsilon=max(epsilon_of([given.dtype.type]), least_epsilon))


def epsilon_of(types: Iterable[type]) -> float:
    """The machine epsilon of the coarsest float among some types, and at least that of float64."""
    return max(float(np.finfo(t).eps) for t in (np.float64, *types) if issubclass(t, np.floating))


def _from_objects(values: list[Any], name: Namer) -> Numbers:
    """Choose the number system from the types that occur. The common lists need no check of each entry."""
    types = set(map(type, values))
    if types <= {int, bool}:
        return exact_integers(values)
    if types <= {float, np.float64}:
        return _from_floats(np.array(values, dtype=np.float64), name)
    epsilon = epsilon_of(types)
    if not types <= {int, float}:
        values = [_read_entry(value, index, name) for index, value in enumerate(values)]
        types = set(map(type, values))
    if types <= {int, Fraction}:
        _require_modest_denominators(values)
        return exact_numbers(values)
    if types <= {int, Fraction, float}:
        try:
            return Numbers(_from_floats(np.array(values, np.float64), name).data, "float", epsilon=epsilon)
        except OverflowError:
            raise GameTheoryError("Floats are mixed with an integer too large for a float.") from None
    return Numbers(np.fromiter(map(linear_form, values), object, len(values)), "symbolic")


def _read_entry(value: Any, index: int, name: Namer) -> Scalar:
    if type(value) is int:
        return value
    # A Fraction can hold NumPy's integers, which overflow, so only one of Python's integers passes as it is.
    if type(value) is Fraction and type(value.numerator) is int and type(value.denominator) is int:
        return value
    try:
        return read_number(value, "")
    except GameTheoryError as error:  # naming an entry is slow, so only a bad one is named
        raise type(error)(f"{name(index)}{error}") from None


def _require_modest_denominators(values: Sequence[int | Fraction]) -> None:
    common = 1
    for denominator in {x.denominator for x in values}:
        common = math.lcm(common, denominator)
        if common.bit_length() * len(values) > EXACT_BITS:
            raise LimitError(
                "These fractions have so many different denominators that an exact table would pass "
                f"the limit of {EXACT_BITS // _BITS_PER_GIB} GiB. Give floats instead."
            )
