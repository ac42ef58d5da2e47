"""The one rule by which floats answer yes or no: a comparison may miss by the rounding of its own terms.

A float x of a type with the machine epsilon e stands for any number within e * abs(x) of it. Such errors add
up in a sum or a difference, however much its terms cancel. See Higham, "Accuracy and stability of numerical
algorithms" (2002), section 3.3, on running error analysis. Exact numbers have no errors.

To derive a game, compute with `tracked` numbers, or state the errors `with_errors`. To compare worths,
take the table through `cube.comparisons.comparable`, and ask for the `signs` of the differences.
"""

import math
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.numeric.linear_forms import LinearForm
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import read_number

_MANY_ONES = 6
_FINE_PLACE = 2.0**-10
_SAMPLE = 1000


class Rounded(Numbers):
    """Floats, each with a bound on its error. Arithmetic keeps the bounds, and `linear` drops them."""

    def __init__(self, values: Numbers, errors: Array | float) -> None:
        super().__init__(values.data, "float", epsilon=values.epsilon)
        self.errors: Array = np.broadcast_to(errors, values.data.shape)

    def __getitem__(self, index: Any) -> "Rounded":
        return Rounded(super().__getitem__(index), self.errors[index])

    def rearranged(self, move: Callable[[Array], Array]) -> "Rounded":
        return Rounded(super().rearranged(move), move(self.errors))

    def __neg__(self) -> "Rounded":
        return Rounded(super().__neg__(), self.errors)

    def _combined(self, other: Numbers, operation: np.ufunc) -> Numbers:
        return with_errors(super()._combined(other, operation), lambda: self.errors + errors_of(other))

    def __radd__(self, other: Numbers) -> Numbers:
        return self + other

    def __rsub__(self, other: Numbers) -> Numbers:
        return -self + other

    def __mul__(self, factor: Numbers) -> Numbers:
        return with_errors(super().__mul__(factor), lambda: self.errors * np.abs(factor.floats()))

    __rmul__ = __mul__

    def sum(self) -> "Rounded":
        return Rounded(super().sum(), self.errors.sum(axis=-1))


def errors_of(values: Numbers) -> Array:
    """A bound on the error of each number as a float."""
    return values.errors if isinstance(values, Rounded) else values.epsilon * np.abs(values.floats())


def with_errors(values: Numbers, errors: Callable[[], Array | float]) -> Numbers:
    """Floats with these bounds on their errors. Other numbers need none, and are returned as they are."""
    return Rounded(values, errors()) if values.system == "float" else values


def tracked(values: Numbers, roundings: int = 1) -> Numbers:
    """The same numbers, whose errors count so many times and are kept through later arithmetic."""
    return with_errors(values, lambda: roundings * errors_of(values))


def lost_digits(values: Array) -> Array | float:
    """The errors that floats show by their unused digits.

    Only floats with many binary digits count, unlike 3.0, 0.25 or 1 + 2**-30. If they all end at the same
    place, something larger was subtracted. If they all end after as many digits, their type was narrower.
    """
    sizes = np.abs(values)
    fractions, exponents = np.frexp(sizes)
    digits = np.ldexp(fractions, sys.float_info.mant_dig).astype(np.int64)
    last_places = np.ldexp((digits & -digits).astype(float), exponents - sys.float_info.mant_dig)
    long = (np.bitwise_count(digits) >= _MANY_ONES) & (last_places <= _FINE_PLACE)
    if len(np.unique(sizes[long][:_SAMPLE])) < 3:  # too few to tell
        return 0.0
    place, share = last_places[long].min(), (last_places[long] / sizes[long]).min()
    return np.where(long, np.maximum(place, share * sizes), 0)


def read_tolerance(tolerance: Any) -> Fraction | None:
    """A user's own tolerance, which replaces the rule, or None."""
    if tolerance is None:
        return None
    given = read_number(tolerance, "tolerance")
    if getattr(given, "free_symbols", None) or given < 0:
        raise GameTheoryError(f"tolerance must be a plain number, 0 or more, and it is {tolerance}.")
    return given if isinstance(given, Fraction) else Fraction(float(given))


def signs(values: Numbers, tolerance: Fraction | None = None) -> Array:
    """1 for each surely positive number, -1 for each surely negative one, and 0 for the others."""
    margin: Any
    if tolerance is None:
        margin = values.errors if isinstance(values, Rounded) else 0
    elif values.system == "float":
        margin = float(min(tolerance, Fraction(sys.float_info.max)))
    else:
        margin = math.floor(tolerance * values.denominator)
    return np.asarray((values.data > margin).astype(np.int8) - (values.data < -margin))


def sign(value: Numbers, tolerance: Fraction | None = None) -> int:
    """`signs`, for an array of one number."""
    return int(signs(value, tolerance).item())


def without_rounding(total: Any, terms: list[Any], roundings: int) -> Any:
    """The rule for a sum of linear forms: drop each float coefficient that is only rounding."""
    if not isinstance(total, LinearForm):
        return total
    forms = [term.terms for term in terms if isinstance(term, LinearForm)]

    def is_rounding(x: Any, c: Any) -> bool:
        error = roundings * sys.float_info.epsilon * sum(abs(form.get(x, 0)) for form in forms)
        return isinstance(c, float) and abs(c) <= error

    return LinearForm({x: c for x, c in total.terms.items() if not is_rounding(x, c)})
