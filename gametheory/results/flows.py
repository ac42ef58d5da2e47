"""Flows: a number on each edge S -> S + i of the hypercube, such as a game's gradient."""

from collections.abc import Callable
from typing import Any

from gametheory.cube.bitmasks import drop_bit, holds, insert_bit
from gametheory.errors import GameTheoryError, LabelError
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar, add_all, concatenate, exact_integers
from gametheory.numeric.validation import read_numbers
from gametheory.results.labels import Coalition, Label, Roster, coalition_text
from gametheory.results.values import LabelledValues

Edge = tuple[tuple[Label, ...], Label]


class Flow(LabelledValues[Edge]):
    """A flow on edges, indexed by `(S, i)` for the edge from S to S + i. Flows add, subtract and scale.

    `np.asarray(flow)` has a row for each player, in bitmask order of the other players.
    An edge that a cut hypercube lacks carries 0.

    `gradient` returns a flow, and so do the residuals of `hodge`.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.gradient(gt.gallery.glove())[{"Alice"}, "Claire"]
    Fraction(1, 1)
    """

    _key_name = "edge"

    def __init__(self, make: Callable[[int], Numbers], roster: Roster) -> None:
        # Each direction is made when first read, since all n take as much memory as n/2 tables.
        self._make, self._roster = make, roster
        self._made: dict[int, Numbers] = {}

    def _along(self, i: int) -> Numbers:
        if i not in self._made:
            self._made[i] = self._make(i)
        return self._made[i]

    def _all(self) -> Numbers:
        return concatenate([self._along(i) for i in range(len(self._roster))])

    @property
    def _edges_per_player(self) -> int:
        return 1 << (len(self._roster) - 1)

    def _value(self, index: int) -> Scalar:
        i, rest = divmod(index, self._edges_per_player)
        return self._along(i).item(rest)

    def _key(self, index: int) -> Edge:
        i, rest = divmod(index, self._edges_per_player)
        return self._roster.members(insert_bit(rest, i)), self._roster.labels[i]

    def _key_text(self, index: int) -> str:
        coalition, player = self._key(index)
        return f"{coalition_text(coalition)} + {player}"

    def _index(self, key: tuple[Coalition, Label]) -> int:
        if not isinstance(key, tuple) or len(key) != 2:
            raise LabelError(f"A flow is indexed by (coalition, player), not by {key!r:.60}.")
        mask, i = self._roster.mask(key[0]), self._roster.position(key[1])
        if holds(mask, i):
            raise LabelError(f"An edge (S, i) leads from S to S + i, so S must not hold {key[1]!r}.")
        return i * self._edges_per_player + drop_bit(mask, i)

    def __len__(self) -> int:
        return len(self._roster) * self._edges_per_player

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return super().__array__(dtype, copy).reshape(len(self._roster), -1)

    def _require_same_players(self, other: object) -> None:
        if not isinstance(other, Flow) or other.players != self.players:
            raise GameTheoryError("A flow combines only with a flow on the same players, in the same order.")

    def _terms(self, factor: Numbers) -> list[tuple[Numbers, "Flow"]]:
        """The flow factor * self, as multiples of flows that are not sums themselves."""
        if isinstance(self._make, _Sum):
            return [(factor * inner, flow) for inner, flow in self._make.terms]
        return [(factor, self)]

    def _plus(self, other: "Flow", sign: int) -> "Flow":
        self._require_same_players(other)
        terms = self._terms(exact_integers([1])) + other._terms(exact_integers([sign]))
        return Flow(_Sum(terms), self._roster)

    def __add__(self, other: "Flow") -> "Flow":
        return self._plus(other, 1)

    def __sub__(self, other: "Flow") -> "Flow":
        return self._plus(other, -1)

    def __mul__(self, factor: Scalar) -> "Flow":
        scale = read_numbers([factor], lambda _: "A flow's factor")
        return Flow(_Sum(self._terms(scale)), self._roster)

    __rmul__ = __mul__

    def __neg__(self) -> "Flow":
        return self * -1


class _Sum:
    """Multiples of flows, added along one direction. Like terms are collected, so that sums never nest."""

    def __init__(self, terms: list[tuple[Numbers, Flow]]) -> None:
        collected: dict[int, tuple[Numbers, Flow]] = {}
        for factor, flow in terms:
            total = collected[id(flow)][0] + factor if id(flow) in collected else factor
            collected[id(flow)] = total.in_lowest_terms(), flow
        self.terms = list(collected.values())

    def __call__(self, i: int) -> Numbers:
        return add_all(factor * flow._along(i) for factor, flow in self.terms)


def along(flow: Flow, i: int) -> Numbers:
    """The flow on player i's edges, in bitmask order of the other players."""
    return flow._along(i)
