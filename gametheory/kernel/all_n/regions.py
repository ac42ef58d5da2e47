"""Step 2 for all n: cut N into Venn regions, and sum over the bound coalitions player by player."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import compress, product
from typing import NamedTuple

from gametheory.errors import LimitError
from gametheory.kernel.all_n.closed_forms import (
    Closed,
    Factor,
    Form,
    Powers,
    include,
    is_constant,
    plus,
    shifted,
)
from gametheory.kernel.all_n.normal_form import Atom, Kind, Product, Sum
from gametheory.kernel.all_n.sizes import Size
from gametheory.kernel.all_n.summands import Part, Weight
from gametheory.kernel.all_n.weights import summed
from gametheory.kernel.budget import Budget, Rational, Stuck, modest, require_few
from gametheory.kernel.language.sorts import COALITION, PLAYER
from gametheory.kernel.language.terms import Term
from gametheory.kernel.polynomials import Number

Cell = frozenset[Term]  # the free coalitions that hold a player, and the names that stand for that player

MOST_FREE_COALITIONS = 6
MOST_BOUND_VARIABLES = 10
_MOST_WEIGHTS = 100


class Frame(NamedTuple):
    """Where the named players sit, and the regions that the others fill, each with its size."""

    named: tuple[Cell, ...]
    regions: tuple[tuple[Cell, Form], ...]

    def constant(self, value: int) -> Form:
        return (value, *(0 for _ in self.regions))

    def sizes(self) -> tuple[Form, ...]:
        return tuple(size for _, size in self.regions)

    def players(self) -> Form:
        """The number n."""
        return reduce(plus, self.sizes(), self.constant(len(self.named)))


def frames(names: Sequence[Term], budget: Budget) -> Iterator[Frame]:
    """Every placement of the free players and coalitions, for any n, falls into one of these."""
    coalitions = [x for x in names if x.sort == COALITION]
    if len(coalitions) > MOST_FREE_COALITIONS:
        raise LimitError(
            f"A claim for all n can have {MOST_FREE_COALITIONS} free coalitions and game factors."
        )
    cells = [frozenset(compress(coalitions, bits)) for bits in product((0, 1), repeat=len(coalitions))]
    sizes = [tuple(int(k == r + 1) for k in range(len(cells) + 1)) for r in range(len(cells))]

    def placed(players: Sequence[Term], named: tuple[Cell, ...]) -> Iterator[Frame]:
        budget.tick()
        if not players:
            yield Frame(named, tuple(zip(cells, sizes, strict=True)))
            return
        for option in (*_coinciding(players[0], named), *((*named, cell | {players[0]}) for cell in cells)):
            yield from placed(players[1:], option)

    return placed([x for x in names if x.sort == PLAYER], ())


def _coinciding(player: Term, named: tuple[Cell, ...]) -> list[tuple[Cell, ...]]:
    return [(*named[:k], cell | {player}, *named[k + 1 :]) for k, cell in enumerate(named)]


def closed_form(products: Sum, frame: Frame, budget: Budget) -> Closed:
    """The value of a sum of products with no game in it, as a function of the regions' sizes."""
    total: Closed = {}
    for item in products:
        if len(item.bound) > MOST_BOUND_VARIABLES:
            raise LimitError(f"A claim for all n can nest {MOST_BOUND_VARIABLES} sums.")
        choices = _Choices(item, budget)
        for inner, ways in _with_players([x for x in item.bound if x.sort == PLAYER], frame, budget):
            for coefficient, factors in choices.summed(inner):
                include(total, coefficient, [*ways, *factors], budget)
    return total


def _with_players(
    players: Sequence[Term], frame: Frame, budget: Budget
) -> Iterator[tuple[Frame, list[Powers]]]:
    """A bound player is a named one, or any of a region's m players, which leaves m - 1 there."""
    budget.tick()
    if not players:
        yield frame, []
        return
    for named in _coinciding(players[0], frame.named):
        yield from _with_players(players[1:], Frame(named, frame.regions), budget)
    for k, (cell, size) in enumerate(frame.regions):
        rest = (*frame.regions[:k], (cell, shifted(size, -1)), *frame.regions[k + 1 :])
        for inner, ways in _with_players(
            players[1:], Frame((*frame.named, cell | {players[0]}), rest), budget
        ):
            yield (
                inner,
                [*ways, (Factor(Kind.LINEAR, size), 1), (Factor(Kind.AT_LEAST_ZERO, shifted(size, -1)), 1)],
            )


class _Choices:
    """What one player can choose: which of a product's bound coalitions to join.

    The choices are numbered, and a set of them is a bitmask.
    """

    def __init__(self, item: Product, budget: Budget) -> None:
        self._item, self._budget = item, budget
        bound = [x for x in item.bound if x.sort == COALITION]
        self._count = 1 << len(bound)
        self._joining = {
            x: sum(1 << c for c in range(self._count) if c >> k & 1) for k, x in enumerate(bound)
        }
        self._by_cell: dict[Cell, dict[tuple[int, ...], Number]] = {}
        weights = [atom for atom in item.atoms if atom.kind != Kind.PER_MEMBER]
        require_few(len(weights), _MOST_WEIGHTS)
        sizes = [size for atom in weights for size in _sizes_in(atom)]
        self._columns = list(dict.fromkeys(key for size in sizes for key in size if key is not None))
        self._weights = [Weight(x.kind, tuple(map(self._vector, _sizes_in(x))), x.data) for x in weights]

    def _vector(self, size: Size) -> Form:
        return (int(size[None]), *(int(size.get(column, 0)) for column in self._columns))

    def _holding(self, coalition: Term, cell: Cell) -> int:
        """The choices with which a player of `cell` is in `coalition`."""
        op, every = coalition.op, (1 << self._count) - 1
        if op == "variable":
            return self._joining.get(coalition, every if coalition in cell else 0)
        if op == "everyone" or (op == "set" and all(x.op == "variable" for x in coalition.args)):
            return every if op == "everyone" or not cell.isdisjoint(coalition.args) else 0
        if op not in ("union", "intersection", "difference", "symmetric_difference"):
            raise Stuck("a game's value chooses a coalition or a player")
        a, b = (self._holding(x, cell) for x in coalition.args)
        return {"union": a | b, "intersection": a & b, "difference": a & ~b, "symmetric_difference": a ^ b}[
            op
        ]

    def _classes(self, cell: Cell) -> dict[tuple[int, ...], Number]:
        """The total factor of a player's choices, by which of the columns they put the player in."""
        if cell not in self._by_cell:
            self._budget.tick()
            factors = [
                (self._holding(x.subject, cell), x.data)
                for x in self._item.atoms
                if x.kind == Kind.PER_MEMBER
            ]
            columns = [self._holding(column, cell) for column in self._columns]
            totals: dict[tuple[int, ...], Rational] = {}
            for c in range(self._count):
                if all(base or not holding >> c & 1 for holding, base in factors):
                    self._budget.tick()
                    value: Rational = 1
                    for holding, base in factors:
                        value = modest(value * base) if holding >> c & 1 else value
                    signature = tuple(holding >> c & 1 for holding in columns)
                    totals[signature] = totals.get(signature, 0) + value
            self._by_cell[cell] = {signature: value for signature, value in totals.items() if value}
        return self._by_cell[cell]

    def summed(self, frame: Frame) -> Iterator[tuple[Number, list[Powers]]]:
        parts, empty = [], []
        for cell, size in (*((cell, frame.constant(1)) for cell in frame.named), *frame.regions):
            if classes := self._classes(cell):
                parts.append(Part(classes, size))
            elif is_constant(size):  # a named player has no choice, so the sum is empty
                return
            else:
                empty.append((Factor(Kind.POWER, size, 0), 1))
        sums = summed(self._item.coefficient, self._weights, parts, frame.constant(0), self._budget)
        yield from ((coefficient, factors + empty) for coefficient, factors in sums)


def _sizes_in(atom: Atom) -> list[Size]:
    return list(atom.subject) if atom.kind == Kind.OPAQUE else [atom.subject]
