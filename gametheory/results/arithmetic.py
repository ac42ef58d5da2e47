"""Sums, differences and multiples of results."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.symbols import plain_numbers
from gametheory.numeric.validation import is_number, is_symbolic, read_number, read_numbers
from gametheory.results.labelled import as_frame, in_column_order, places

Operation = Callable[[Numbers, Numbers], Numbers]


def with_pandas(result: Any, other: Any, operation: Callable[[Any, Any], Any]) -> Any:
    """`operation(result, other)` for a Series or a DataFrame, whose index or columns must be its keys.

    The answer is in the result's order. For any other operand it is NotImplemented.
    """
    if not hasattr(other, "iloc"):
        if as_frame(other) is not None:
            raise GameTheoryError("A result combines with pandas only. Call the frame's to_pandas() first.")
        return NotImplemented
    ours = result.to_pandas()
    if other.ndim == 2:  # as in pandas, a vector runs along each row
        theirs = in_column_order(other, list(ours.index), "The frame")
    else:
        theirs = other.iloc[_places_in(other, ours)].set_axis(ours.index)
    if theirs.to_numpy().dtype.kind == "f" and not any(map(is_symbolic, ours)):
        ours = ours.astype(float)
    return operation(ours, theirs)


def _places_in(theirs: Any, ours: Any) -> list[int]:
    """Where each key of our Series stands in theirs. A coalition's members may come in any order."""
    found, wanted = list(theirs.index), list(ours.index)
    if ours.index.name == "coalition" and all(isinstance(key, tuple | frozenset) for key in found):
        found, wanted = list(map(frozenset, found)), list(map(frozenset, wanted))
    return places(found, wanted, "The Series")


def _is_plain_number(x: Any) -> bool:
    return is_number(x) and not isinstance(x, np.generic | np.ndarray)


class Arithmetic(ABC):
    """Results of one kind add and subtract by label, and combine with a number. That gives a result again.

    A Series is matched by label, and gives a Series. NumPy's arrays and scalars are left to NumPy.
    """

    __pandas_priority__ = 5000  # above a frame's, so that pandas does not pair the values by position

    @abstractmethod
    def _mapped(self, change: Callable[[Numbers], Numbers]) -> Any:
        """A plain result with the same keys, and these changed values."""

    @abstractmethod
    def _paired(self, other: Any, operation: Operation) -> Any:
        """The operation, key by key, with another result. NotImplemented if that is of another kind."""

    def _with(self, other: Any, operation: Operation) -> Any:
        if isinstance(other, Arithmetic):
            return self._paired(other, operation)
        if not _is_plain_number(other):
            return with_pandas(self, other, operation)
        number = read_numbers([other], lambda _: "What a result is combined with")
        return self._mapped(lambda values: operation(values, number))

    def __add__(self, other: Any) -> Any:
        return self._with(other, operator.add)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self._with(other, operator.sub)

    def __rsub__(self, other: Any) -> Any:
        return self._with(other, lambda ours, theirs: theirs - ours)

    def __mul__(self, factor: Any) -> Any:
        return NotImplemented if isinstance(factor, Arithmetic) else self._with(factor, operator.mul)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Any) -> Any:
        if not _is_plain_number(divisor):
            return with_pandas(self, divisor, operator.truediv)
        number = read_number(divisor, "A result's divisor")
        if not number:
            raise GameTheoryError("A result cannot be divided by 0.")
        return self * (1 / number)

    def __rtruediv__(self, other: Any) -> Any:
        return with_pandas(self, other, lambda ours, theirs: theirs / ours)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, Arithmetic) else with_pandas(self, other, operator.ne)

    def __lt__(self, other: Any) -> Any:
        return with_pandas(self, other, operator.lt)

    def __le__(self, other: Any) -> Any:
        return with_pandas(self, other, operator.le)

    def __gt__(self, other: Any) -> Any:
        return with_pandas(self, other, operator.gt)

    def __ge__(self, other: Any) -> Any:
        return with_pandas(self, other, operator.ge)

    def __matmul__(self, other: Any) -> Any:
        return np.matmul(self, other)  # type: ignore[call-overload]

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """NumPy's functions of two labelled operands match them by label. Otherwise a result is its array."""
        if method == "__call__" and len(inputs) == 2:
            first, second = inputs
            if isinstance(first, Arithmetic) and isinstance(second, Arithmetic):
                inputs = first, first._paired(second, lambda _, theirs: theirs)
            elif hasattr(second, "iloc"):
                return with_pandas(first, second, partial(ufunc, **options))
            elif hasattr(first, "iloc"):
                return with_pandas(second, first, lambda ours, theirs: ufunc(theirs, ours, **options))
        arrays = [np.asarray(x) if isinstance(x, Arithmetic) else x for x in inputs]
        return getattr(ufunc, method)(*arrays, **options)

    def __round__(self, places: int | None = None) -> Any:
        """Each value rounded as by Python's `round`: to floats, or without `places` to whole numbers."""

        def rounded(values: Numbers) -> Numbers:
            entries = [round(x, places) for x in plain_numbers(values).array().tolist()]
            return read_numbers(entries, lambda _: "A value").to("exact" if places is None else "float")

        return self._mapped(rounded)

    def __neg__(self) -> Any:
        return self._mapped(Numbers.__neg__)
