"""Values for some coalitions of many players, where any coalition that is not listed has the value 0."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.validation import read_numbers
from gametheory.results.arithmetic import Arithmetic, Operation
from gametheory.results.display import shown_rows
from gametheory.results.exchange import Members
from gametheory.results.labels import Coalition, Label, Roster, coalition_text
from gametheory.results.values import CoalitionValues, LabelledValues

_UNLISTED = -1  # the index of a coalition that is left out


class Listing:
    """Coalitions by rising size, and then in lexicographic order. Each size is a matrix of positions."""

    def __init__(self, matrices: Sequence[Array]) -> None:
        self._matrices = matrices
        self._starts = [0, *accumulate(map(len, matrices))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, index: int) -> Members:
        k = bisect_right(self._starts, index) - 1
        return tuple(self._matrices[k][index - self._starts[k]].tolist())

    def __iter__(self) -> Iterator[Members]:
        for matrix in self._matrices:
            yield from map(tuple, matrix.tolist())

    def find(self, members: Members) -> int:
        """Where a coalition stands, by bisection."""
        wanted = len(members), members
        index = bisect_left(range(len(self)), wanted, key=lambda k: (len(self[k]), self[k]))
        return index if index < len(self) and self[index] == members else _UNLISTED


class ListedValues(LabelledValues[tuple[Label, ...]], Arithmetic):
    """A value for each coalition of a listing, indexed by any iterable of labels."""

    _key_name = "coalition"

    def __init__(self, values: Numbers, roster: Roster, coalitions: Listing) -> None:
        super().__init__(values, roster)
        self._coalitions = coalitions

    def _key(self, index: int) -> tuple[Label, ...]:
        return tuple(self._roster.labels[i] for i in self._coalitions[index])

    def keys(self) -> list[tuple[Label, ...]]:
        """The listed coalitions, in the order of the values."""
        labels = self._roster.labels
        return [tuple(labels[i] for i in members) for members in self._coalitions]

    def _key_text(self, index: int) -> str:
        return coalition_text(self._key(index))

    def _index(self, key: Coalition) -> int:
        return self._coalitions.find(tuple(self._roster.positions(key)))

    def _value(self, index: int) -> Scalar:
        if index == _UNLISTED:
            return self._numbers[0].scaled(0).item()  # 0, in the number system of the others
        return self._numbers.item(index)

    def _reading_order(self) -> Iterable[int]:
        return range(len(self))

    def _shown(self) -> list[int | None]:
        return shown_rows(len(self))

    def _like(self, values: Numbers, coalitions: Listing) -> Any:
        result = copy.copy(self)
        result._numbers, result._coalitions, result._origin = (
            values,
            coalitions,
            replace(self._origin, empty=None),
        )
        return result

    def _mapped(self, change: Callable[[Numbers], Numbers]) -> Any:
        if change(self._numbers[0].scaled(0)).data[0]:
            raise GameTheoryError(
                "This result may leave out the coalitions whose value is 0, so no number can be added."
            )
        return self._like(change(self._numbers), self._coalitions)

    def _paired(self, other: Any, operation: Operation) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        other._roster.order_of(self._roster)  # the players must be the same
        listed = {*self._coalitions, *(tuple(self._roster.positions(key)) for key in other.keys())}  # noqa: SIM118
        members = sorted(listed, key=lambda x: (len(x), x))
        keys = [[self._roster.labels[i] for i in x] for x in members]
        ours, theirs = (
            read_numbers([side[key] for key in keys], lambda _: "A value") for side in (self, other)
        )
        return self._like(
            operation(ours, theirs), Listing([np.array(list(x), int) for _, x in groupby(members, len)])
        )


class SparseCoalitionValues(ListedValues, CoalitionValues):
    """Coefficients of a game too large for a table: the empty coalition's, and all others that are not 0."""
