"""Games in which only the number of players of each type matters."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.cube.size_sums import Summary
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.typed.head_counts import grid_cost, grid_summary
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.validation import read_numbers, whole_number
from gametheory.results.labelled import as_frame, players_and_entries
from gametheory.results.labels import MOST_PLAYERS, Label, Roster

MOST_HEAD_COUNTS = 1 << 22  # each is one call of f
MOST_EXACT_PLAYERS = 20_000  # the counts of coalitions have as many bits
_MOST_NANOSECONDS = 60e9


class TypedGame(BaseGame):
    """A game whose worth depends only on how many players of each type are present.

    The players are `(type, 0)`, `(type, 1)` and so on, type by type. Semivalues and Extended Shapley call
    `f` once for each possible head count, and need no table.

    Parameters
    ----------
    counts : mapping
        Each type's number of players.
    f : callable
        Takes a mapping from each type to the number of its players present, and returns the worth.

    Raises
    ------
    GameTheoryError
        If `counts` is not a mapping to whole numbers of 0 or more, if they are all 0, or if `f` is not
        callable.
    LimitError
        If the counts add up to more than 10,000,000.

    Examples
    --------
    >>> import gametheory as gt
    >>> gloves = gt.TypedGame({"left": 2, "right": 1}, lambda held: min(held.values()))
    >>> gt.shapley(gloves)["right", 0]
    Fraction(2, 3)
    """

    def __init__(self, counts: Mapping[Any, int], /, f: Callable[[dict[Any, int]], Scalar]) -> None:
        self._counts = _read_counts(counts)
        if not callable(f):
            raise GameTheoryError(f"f must be a function of the head counts, not {type(f).__name__}.")
        super().__init__(Roster((kind, k) for kind, count in self._counts.items() for k in range(count)))
        self._function = f
        self._shape = tuple(count + 1 for count in self._counts.values())
        self._known: Numbers | None = None

    @property
    def counts(self) -> dict[Label, int]:
        """The number of players of each type."""
        return dict(self._counts)

    def _call(self, head_counts: Iterable[Sequence[int]], at: Callable[[int], Iterable[int]]) -> Numbers:
        """The values of f at these head counts. `at(k)` gives the k-th again, for an error message."""

        def held(heads: Iterable[int]) -> dict[Label, int]:
            return dict(zip(self._counts, heads, strict=True))

        values = [self._function(held(heads)) for heads in head_counts]
        return read_numbers(values, lambda k: f"f({held(map(int, at(k)))})")

    def _grid(self) -> Numbers:
        """The worth of every head count, flat, with the last type counting fastest."""
        if self._known is None:
            cells = math.prod(self._shape)
            if cells > MOST_HEAD_COUNTS:
                raise LimitError(
                    f"This needs f at about 2**{cells.bit_length() - 1} head counts, and the limit is "
                    f"{MOST_HEAD_COUNTS:,}. Merge types, or sample the game with estimate_shapley."
                )
            every = product(*map(range, self._shape))
            self._known = self._call(every, lambda k: map(int, np.unravel_index(k, self._shape)))
        return self._known

    def _values(self, rows: Array) -> Numbers:
        blocks = np.split(rows, np.cumsum(list(self._counts.values()))[:-1], axis=1)
        heads = np.stack([block.sum(axis=1) for block in blocks], axis=1)
        if self._known is not None:
            return self._known[heads @ self._strides()]
        distinct, places = np.unique(heads, axis=0, return_inverse=True)
        return self._call(distinct.tolist(), lambda k: distinct[k])[places.ravel()]

    def _strides(self) -> Array:
        """How far one more player of each type moves a head count in the flat grid."""
        return np.array([math.prod(self._shape[k + 1 :]) for k in range(len(self._shape))])

    def _table(self) -> Numbers:
        require_table(self.n)
        grid = self._grid()
        # A coalition's place in the grid is the sum of its members' strides.
        strides = np.repeat(self._strides(), list(self._counts.values()))
        return grid[subset_sums(strides.astype(np.int32))]

    def _definition(self, calls: int) -> object:
        if math.prod(self._shape) > min(calls, MOST_HEAD_COUNTS):
            return None
        return "types", self._shape, self._grid()

    def _details(self, calls: int) -> object:
        return self._function if self._definition(calls) is None else None

    def _summary(self, exact: bool) -> Summary:
        present = [count for count in self._counts.values() if count]
        large = self.n > MOST_EXACT_PLAYERS or grid_cost(present) > _MOST_NANOSECONDS
        if exact and large and math.prod(self._shape) <= MOST_HEAD_COUNTS and not self._gives_floats():
            raise LimitError(
                f"Exact values for {self.n:,} players of {len(present)} types are past the limit. "
                "Pass exact=False for floats."
            )
        grid = self._grid() if exact else self._grid().to("float")
        grid = grid.rearranged(lambda data: data.reshape([count + 1 for count in present]))
        return grid_summary(grid, np.repeat(np.arange(len(present)), present))

    def _gives_floats(self) -> bool:
        """A guess from the grand coalition, so that a refusal need not wait for every call of f."""
        return self._values(np.ones((1, self.n), dtype=bool)).system == "float"


def _read_counts(counts: Mapping[Any, int]) -> dict[Label, int]:
    if not hasattr(counts, "items") and as_frame(counts) is None:
        raise GameTheoryError(f"counts must map each type to its number of players, not {counts!r:.60}.")
    kinds, listed = players_and_entries(counts, "counts")
    checked = {
        kind: whole_number(count, f"The count of {kind!r}")
        for kind, count in zip(kinds.labels, listed, strict=True)
    }
    n = sum(checked.values())
    if n > MOST_PLAYERS:
        raise LimitError(f"counts adds up to {n:,} players, and the limit is {MOST_PLAYERS:,}.")
    if not n:
        raise GameTheoryError("A game needs at least one player.")
    return checked
