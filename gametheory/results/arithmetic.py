"""Sums, differences and multiples of results."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import is_number, read_number, read_numbers

Operation = Callable[[Numbers, Numbers], Numbers]


def is_series(x: Any) -> bool:
    """Whether this is a pandas Series, which would pair its values with a result's by position."""
    return hasattr(x, "to_frame") and hasattr(x, "index")


class Arithmetic(ABC):
    """Results of one kind add and subtract by label, and combine with a number. That gives a result again.

    NumPy's arrays and scalars are left to NumPy, which gives an array.
    """

    @abstractmethod
    def _mapped(self, change: Callable[[Numbers], Numbers]) -> Any:
        """A plain result with the same keys, and these changed values."""

    @abstractmethod
    def _paired(self, other: Any, operation: Operation) -> Any:
        """The operation, key by key, with another result. NotImplemented if that is of another kind."""

    def _with_number(self, other: Any, operation: Operation) -> Any:
        if isinstance(other, np.generic | np.ndarray) or not is_number(other):
            return NotImplemented
        number = read_numbers([other], lambda _: "What a result is combined with")
        return self._mapped(lambda values: operation(values, number))

    def _with_either(self, other: Any, operation: Operation) -> Any:
        if isinstance(other, Arithmetic) or is_series(other):
            return self._paired(other, operation)
        return self._with_number(other, operation)

    def __add__(self, other: Any) -> Any:
        return self._with_either(other, Numbers.__add__)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self._with_either(other, Numbers.__sub__)

    def __rsub__(self, other: Any) -> Any:
        return self._with_number(other, lambda values, number: number - values)

    def __mul__(self, factor: Any) -> Any:
        return self._with_number(factor, Numbers.__mul__)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Any) -> Any:
        if isinstance(divisor, np.generic | np.ndarray) or not is_number(divisor):
            return NotImplemented
        number = read_number(divisor, "A result's divisor")
        if not number:
            raise GameTheoryError("A result cannot be divided by 0.")
        return self * (1 / number)

    def __neg__(self) -> Any:
        return self._mapped(Numbers.__neg__)
