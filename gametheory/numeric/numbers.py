"""One array type for the three number systems: exact, float and symbolic.

An algorithm is written once, as a function that adds and subtracts the entries of a plain array.
`Numbers.linear` runs it in whichever machine type is fastest and still exact, and the division
comes last, as a change of denominator.
"""

import math
import operator
import sys
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from typing import Any, Literal

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.numeric.linear_forms import expression, linear_form

System = Literal["exact", "float", "symbolic"]
Scalar = Any  # a Fraction, a float or a SymPy expression
Loader = Callable[[slice], Array]  # gives a part of an array, as float64 or as objects

_WIDENING: tuple[System, ...] = ("exact", "float", "symbolic")
_FLOAT_BITS = 53  # float64 holds every integer of this many bits
_LEAST_LIMB_BITS = 16
_INT64_END = 1 << 63
_SHORT_DOT = 1 << 13  # for a longer dot product OpenBLAS wakes its threads, which costs more than it gains
_OVERFLOW = "A value is too large for float64. Rescale the game, or give it in exact numbers."


class Numbers:
    """An array of numbers of one system, as `data / denominator`. It is never changed in place.

    Floats are float64 over 1. Exact numerators are int64 or Python integers. Symbolic numerators
    are linear forms or Python integers. `epsilon` is the machine epsilon of the type in which floats came.
    """

    def __init__(
        self, data: Array, system: System, denominator: int = 1, *, epsilon: float = sys.float_info.epsilon
    ) -> None:
        self.data = np.asarray(data)
        self.system = system
        self.denominator = denominator
        self.epsilon = epsilon

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> "Numbers":
        """Index like NumPy; a single entry comes back as an array of length one."""
        part = self.data[index]
        return self._like(part if isinstance(part, np.ndarray) else np.array([part], self.data.dtype))

    def _like(self, data: Array) -> "Numbers":
        return Numbers(data, self.system, self.denominator, epsilon=self.epsilon)

    @cached_property
    def magnitude(self) -> int:
        """The largest absolute numerator of exact numbers."""
        return max(int(self.data.max()), -int(self.data.min())) if self.data.size else 0

    def item(self, index: int = 0) -> Scalar:
        """One entry as users see it."""
        return self._public(self.data.item(index))

    def _public(self, numerator: Any) -> Scalar:
        if self.system == "symbolic":
            return expression(numerator, self.denominator)
        if self.system == "exact":
            return Fraction(numerator, self.denominator)
        return numerator

    def array(self) -> Array:
        """All entries as users see them: float64, or an object array of Fractions or expressions."""
        return self.data if self.system == "float" else _mapped(self._public, self.data)

    def export(self, dtype: Any = None, copy: bool | None = None) -> Array:
        """`array` under the contract of `__array__`. Shared memory is handed out read-only."""
        wants_floats = dtype is not None and np.dtype(dtype).kind == "f"
        entries = self.floats() if wants_floats else self.array()
        result = np.array(entries, dtype=dtype, copy=True if copy else None)  # None copies only if needed
        if result is self.data:
            result = np.asarray(memoryview(np.ascontiguousarray(result)).toreadonly())  # type: ignore[arg-type]
        return result

    def floats(self) -> Array:
        """All entries as float64, each correctly rounded."""
        if self.system == "float":
            return self.data
        if self.system == "symbolic":
            try:
                return self.array().astype(np.float64)
            except TypeError:
                raise GameTheoryError(
                    "This needs numbers, and the game holds symbols. Substitute values for them first."
                ) from None
        if max(self.magnitude, self.denominator) <= 2**_FLOAT_BITS:
            return self.data.astype(np.float64) / self.denominator
        try:
            return np.asarray(self.data.astype(object) / self.denominator, dtype=np.float64)
        except OverflowError:
            raise GameTheoryError(_OVERFLOW) from None

    def to(self, system: System) -> "Numbers":
        """The same numbers in another system. A float becomes the fraction that it is exactly."""
        if system == self.system:
            return self
        if system == "float":
            return Numbers(self.floats(), system)
        if system == "exact":
            distinct, places = np.unique(self.floats(), return_inverse=True)
            return exact_numbers(list(map(Fraction, distinct.tolist())))[places.reshape(self.data.shape)]
        if self.system == "exact":
            return Numbers(self.data.astype(object), system, self.denominator)
        return Numbers(_mapped(linear_form, self.data), system)

    def rearranged(self, move: Callable[[Array], Array]) -> "Numbers":
        """Apply a function that only moves, repeats or drops entries."""
        return self._like(move(self.data))

    def linear(self, function: Callable[[Array], Array], growth: int) -> "Numbers":
        """Apply a linear map with integer coefficients, which must leave its argument unchanged.

        `function` gets a float64 or an object array. No value in it, intermediate ones included,
        may exceed `growth` times the largest entry: that bound is what keeps float64 exact.
        """
        return self.linear_in_parts(lambda load: function(load(slice(None))), growth)

    def linear_in_parts(self, function: Callable[[Loader], Array], growth: int) -> "Numbers":
        """`linear`, for a function that loads a slice at a time, so that no second table is made."""
        data = self.data
        if self.system == "float":
            with np.errstate(over="ignore", invalid="ignore"):
                return self._like(finite_floats(function(data.__getitem__)).data)
        # Integers of up to `room` bits stay exact in float64 throughout. Longer ones are cut into limbs
        # of that many bits, unless the limbs would be so short that Python's integers are quicker.
        room = _FLOAT_BITS - growth.bit_length()
        if self.system == "exact" and self.magnitude.bit_length() <= room:
            return self._like(function(lambda part: data[part].astype(np.float64)).astype(np.int64))
        if data.dtype == object or room < _LEAST_LIMB_BITS:
            return self._like(function(lambda part: data[part].astype(object, copy=False)))
        return self._like(_by_limbs(function, data, self.magnitude.bit_length(), room))

    def _widened(self, growth: int) -> Array:
        """The numerators, in a type that can hold `growth` times any of them."""
        if self.data.dtype == np.int64 and max(self.magnitude, 1) * growth >= _INT64_END:
            return self.data.astype(object)
        return self.data

    def over(self, denominator: int, growth: int) -> Array:
        """The numerators over a multiple of the denominator, with room for `growth` times any of them."""
        factor = denominator // self.denominator
        data = self._widened(factor * growth)
        return data if factor == 1 else data * factor

    def _combined(self, other: "Numbers", operation: np.ufunc) -> "Numbers":
        (left, right), system, denominator = common_numerators([self, other])
        return Numbers(_computed(operation, left, right), system, denominator, epsilon=_coarsest(self, other))

    def __add__(self, other: "Numbers") -> "Numbers":
        return self._combined(other, np.add)

    def __sub__(self, other: "Numbers") -> "Numbers":
        return self._combined(other, np.subtract)

    def __neg__(self) -> "Numbers":
        return self._like(-self._widened(1))

    def __mul__(self, other: "Numbers") -> "Numbers":
        """Multiply entry by entry, with NumPy's broadcasting."""
        system = widest_system([self, other])
        left, right = self.to(system), other.to(system)
        data = left._widened(right.magnitude) if system == "exact" else left.data
        product = _computed(np.multiply, data, right.data)
        return Numbers(product, system, left.denominator * right.denominator, epsilon=_coarsest(self, other))

    def scaled(self, factor: int | Fraction) -> "Numbers":
        """Multiply every entry by an exact number."""
        return self * exact_numbers([factor])

    def in_lowest_terms(self) -> "Numbers":
        """The same numbers. Exact ones lose what their numerators and the denominator have in common."""
        return exact_numbers(self.array().tolist()) if self.system == "exact" else self

    def with_first_zeroed(self) -> "Numbers":
        """The same vector with 0 as its first entry, which in a table is the empty coalition's."""
        return self.rearranged(lambda data: np.concatenate([np.zeros(1, data.dtype), data[1:]]))

    def sum(self) -> "Numbers":
        """Add along the last axis. A vector gives an array of length one."""
        with np.errstate(over="ignore", invalid="ignore"):
            total = self._widened(self.data.shape[-1]).sum(axis=-1, keepdims=self.data.ndim == 1)
        return self._like(finite_floats(total).data if self.system == "float" else total)


def _mapped(function: Callable[[Any], Any], data: Array) -> Array:
    """An object array of the same shape, with `function` applied to each entry."""
    return np.fromiter(map(function, data.ravel().tolist()), object, data.size).reshape(data.shape)


def _computed(operation: np.ufunc, left: Array, right: Array) -> Array:
    """The result of an entrywise operation on numerators, refused if a float overflows."""
    try:
        with np.errstate(over="raise"):
            return np.asarray(operation(left, right))
    except FloatingPointError:
        raise GameTheoryError(_OVERFLOW) from None


def _coarsest(*parts: Numbers) -> float:
    return max(part.epsilon for part in parts)


def _by_limbs(function: Callable[[Loader], Array], data: Array, bits: int, width: int) -> Array:
    """Apply a linear map to int64 numerators in slices of bits, each of which float64 can hold.

    Write x = Σ_k 2**(k * width) x_k, with limbs x_k of `width` bits. Then f(x) = Σ_k 2**(k * width) f(x_k).
    """

    def limb(shift: int, part: slice) -> Array:
        digits = data[part] >> shift
        if shift + width < bits:  # the top limb keeps the sign
            digits &= (1 << width) - 1
        return digits.astype(np.float64)

    total: Any = 0
    for shift in range(0, bits, width):
        image = function(partial(limb, shift)).astype(np.int64).astype(object)
        total = total + (image << shift)
    return np.asarray(total)


def all_finite(data: Array) -> bool:
    """Whether a float array is free of NaN and infinity."""
    row_length = _SHORT_DOT if data.size % _SHORT_DOT == 0 else data.size
    rows = data.reshape(-1, row_length)
    with np.errstate(all="ignore"):
        # A finite sum of squares is the quickest proof. It can overflow, and then each entry is tested.
        return math.isfinite(np.vecdot(rows, rows).sum()) or bool(np.isfinite(rows).all())


def finite_floats(data: Array) -> Numbers:
    """Computed floats, refused if any overflowed."""
    if not all_finite(data):
        raise GameTheoryError(_OVERFLOW)
    return Numbers(data, "float")


def exact_integers(numerators: Sequence[int], denominator: int = 1) -> Numbers:
    """Python integers over a denominator."""
    try:
        return Numbers(np.array(numerators, dtype=np.int64), "exact", denominator)
    except OverflowError:
        return Numbers(np.array(numerators, dtype=object), "exact", denominator)


def exact_numbers(values: Sequence[int | Fraction]) -> Numbers:
    """Python integers and fractions, over their least common denominator."""
    denominator = math.lcm(*{x.denominator for x in values})
    return exact_integers([x.numerator * (denominator // x.denominator) for x in values], denominator)


def widest_system(parts: Sequence[Numbers]) -> System:
    """The system in which `parts` combine: floats absorb exact numbers, and symbols absorb both."""
    return max((part.system for part in parts), key=_WIDENING.index)


def common_numerators(parts: Sequence[Numbers]) -> tuple[list[Array], System, int]:
    """Numerators in one system over one denominator, with room to add any two."""
    system = widest_system(parts)
    parts = [part.to(system) for part in parts]
    denominator = math.lcm(*(part.denominator for part in parts))
    return [part.over(denominator, 2) for part in parts], system, denominator


def add_all(parts: Iterable[Numbers]) -> Numbers:
    """The entrywise sum of one or more arrays."""
    return reduce(operator.add, parts)


def concatenate(parts: Sequence[Numbers]) -> Numbers:
    """Join arrays along their first axis."""
    numerators, system, denominator = common_numerators(parts)
    return Numbers(np.concatenate(numerators), system, denominator, epsilon=_coarsest(*parts))
