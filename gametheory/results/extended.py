"""The results of Extended Shapley: the values of an algorithm and its data, and their learning curves."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gametheory.numeric.numbers import Numbers, Scalar, concatenate
from gametheory.numeric.validation import read_numbers
from gametheory.results.arithmetic import Arithmetic, Operation, with_pandas
from gametheory.results.digits import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.values import (
    PlayerValues,
    html_columns,
    numbers_of,
    origin_of,
    pandas_columns,
    with_origin,
)


@dataclass(frozen=True, eq=False)
class ExtendedValues(Arithmetic):
    """The values of an algorithm and of its data, from `extended_shapley`.

    Together they sum to v_a(N) - v_b({}).
    """

    algorithm: Scalar
    """The algorithm's value."""
    data: PlayerValues
    """Each datum's value."""

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, ExtendedValues):
            return with_pandas(self, other, operator.eq)
        return self.algorithm == other.algorithm and self.data == other.data

    def __repr__(self) -> str:
        return f"algorithm: {number_text(self.algorithm)}\ndata:\n{self.data!r}"

    def _repr_html_(self) -> str:
        return html_columns({"value": with_algorithm(self)}, "Extended Shapley")

    def to_pandas(self) -> Any:
        """A pandas Series of the data's values, and last the algorithm's."""
        return with_algorithm(self).to_pandas()

    def to_latex(self) -> str:
        """A LaTeX `tabular` of the data's values, and last the algorithm's."""
        return with_algorithm(self).to_latex()

    def _mapped(self, change: Callable[[Numbers], Numbers]) -> "ExtendedValues":
        values = change(numbers_of(with_algorithm(self)))
        return ExtendedValues(values.item(-1), PlayerValues(values[:-1], roster_of(self.data)))

    def _paired(self, other: Any, operation: Operation) -> Any:
        if not isinstance(other, ExtendedValues):
            return NotImplemented
        order = [*roster_of(other.data).order_of(roster_of(self.data)), -1]
        return self._mapped(lambda ours: operation(ours, numbers_of(with_algorithm(other))[order]))

    def to_shap(self) -> Any:
        """A `shap.Explanation` with the algorithm as the last player. Its base value is v_b({})."""
        return with_algorithm(self).to_shap()

    def to_shapiq(self) -> Any:
        """A `shapiq.InteractionValues` with the algorithm as the last player."""
        return with_algorithm(self).to_shapiq()


def with_algorithm(values: ExtendedValues) -> PlayerValues:
    """The data's values, and then the algorithm's as that of one more player."""
    algorithm = read_numbers([values.algorithm], lambda _: "The algorithm's value")
    roster = roster_of(values.data).extended("algorithm")
    joined = PlayerValues(concatenate([numbers_of(values.data), algorithm]), roster)
    return with_origin(joined, origin_of(values.data))


@dataclass(frozen=True)
class LearningCurves:
    """Mean scores at each size 0..n, indexed by size. Their mean gap is the algorithm's value.

    `learning_curves` returns them.
    """

    algorithm: PlayerValues
    """The mean of v_a over the coalitions of each size."""
    baseline: PlayerValues
    """The mean of v_b over the coalitions of each size."""

    def __repr__(self) -> str:
        return f"algorithm, by size:\n{self.algorithm!r}\nbaseline, by size:\n{self.baseline!r}"

    def _repr_html_(self) -> str:
        return html_columns(vars(self), "Mean score by size")

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each size and a column for each curve."""
        return pandas_columns(vars(self))
