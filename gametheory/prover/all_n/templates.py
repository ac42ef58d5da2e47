"""Candidate hints: a fact summed over an interval of coalitions, under one of a few standard weights.

A typical one is `sum(weight(len(S), n) * fact1(S, i) for S in subsets(N - {i}))`. Each part of it is held
both as text, for the hint, and as a function, for the numerical fit in `multipliers`.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from itertools import combinations, permutations, product
from typing import NamedTuple

from gametheory.kernel import COALITION, INTEGER, PLAYER, Goal
from gametheory.prover.report.printing import fact_call

Masks = dict[str, int]  # by name; a player is a mask too

_MOST_NUMBERED_NAMES = 99


class _Shape(Enum):
    """What the text of a piece looks like, which decides its brackets and how its size is written."""

    NAME_OR_SET = auto()
    EVERYONE = auto()  # N
    SINGLETON = auto()  # {i}
    ALL_BUT_ONE = auto()  # N - {i}
    OPERATION = auto()  # any other union, intersection or difference


class Piece(NamedTuple):
    """A player, a coalition or an integer, as text and as a function of the names' values."""

    text: str
    mask: Callable[[Masks], int]
    shape: _Shape = _Shape.NAME_OR_SET


class Size(NamedTuple):
    """The size of a coalition, as `base + offset`."""

    base: str
    offset: int = 0

    def plus(self, k: int) -> str:
        """The text of the size plus k."""
        total = self.offset + k
        if total == 0:
            return self.base
        return f"{self.base} + {total}" if total > 0 else f"{self.base} - {-total}"

    def as_exponent(self) -> str:
        return f"({self.plus(0)})" if self.offset else self.base


class Weight(NamedTuple):
    """A factor that depends on the size s of the running coalition, and the size m of its range."""

    text: Callable[[Size, Size], str]
    value: Callable[[int, int], float]


class Template(NamedTuple):
    """A fact at `arguments`, summed over a player in `players` and a subset of `pool`, if given."""

    fact: int
    arguments: tuple[Piece, ...]
    players: Piece | None
    pool: Piece | None


def _beta(a: int, b: int) -> Weight:
    """The weight (s + a)! (m - s + b)! / (m + a + b + 1)!. For a = b = 0 it is Shapley's."""

    def value(s: int, m: int) -> float:
        return math.factorial(s + a) * math.factorial(m - s + b) / math.factorial(m + a + b + 1)

    return Weight(lambda s, m: f"weight({s.plus(a)}, {m.plus(a + b + 1)})", value)


UNWEIGHTED = Weight(lambda s, m: "1", lambda s, m: 1)
WEIGHTS = [  # the fit prefers the earlier ones
    UNWEIGHTED,
    _beta(0, 0),
    _beta(0, 1),
    _beta(1, 0),
    Weight(lambda s, m: f"1 / 2**{m.as_exponent()}", lambda s, m: 0.5**m),
    Weight(lambda s, m: f"1 / ({s.plus(1)})", lambda s, m: 1 / (s + 1)),
    Weight(lambda s, m: f"1 / 2**{s.as_exponent()}", lambda s, m: 0.5**s),
    Weight(lambda s, m: f"1 / ({s.plus(2)})", lambda s, m: 1 / (s + 2)),
]

_EVERYONE = Piece("N", lambda at: at["N"], _Shape.EVERYONE)
_NOBODY = Piece("{}", lambda at: 0)
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "|": int.__or__,
    "&": int.__and__,
    "-": lambda a, b: a & ~b,
}


def _name(name: str) -> Piece:
    return Piece(name, lambda at: at[name])


def _only(*players: Piece) -> Piece:
    """The coalition of these players."""
    text = "{" + ", ".join(x.text for x in players) + "}"
    shape = _Shape.SINGLETON if len(players) == 1 else _Shape.NAME_OR_SET
    return Piece(text, lambda at: sum({x.mask(at) for x in players}), shape)


def _joined(a: Piece, op: str, b: Piece) -> Piece:
    is_all_but_one = (a.shape, op, b.shape) == (_Shape.EVERYONE, "-", _Shape.SINGLETON)
    return Piece(
        f"{_operand(a)} {op} {_operand(b)}",
        lambda at: _OPERATIONS[op](a.mask(at), b.mask(at)),
        _Shape.ALL_BUT_ONE if is_all_but_one else _Shape.OPERATION,
    )


def _operand(piece: Piece) -> str:
    return f"({piece.text})" if piece.shape in (_Shape.ALL_BUT_ONE, _Shape.OPERATION) else piece.text


def _complements(pieces: Sequence[Piece]) -> list[Piece]:
    return [_joined(_EVERYONE, "-", x) for x in pieces]


def _count(coalition: Piece) -> Piece:
    return Piece(_size(coalition).plus(0), lambda at: coalition.mask(at).bit_count())


def _plus(integer: Piece, k: int) -> Piece:
    return Piece(Size(integer.text).plus(k), lambda at: integer.mask(at) + k)


def _size(piece: Piece) -> Size:
    if piece.shape is _Shape.EVERYONE:
        return Size("n")
    if piece.shape is _Shape.ALL_BUT_ONE:
        return Size("n", -1)
    return Size(f"len({piece.text})")


def running_names(goal: Goal) -> tuple[str, str]:
    """Names for the running player and the running coalition, which the goal does not use."""
    taken = {x.data for x in goal.names}

    def unused(letters: str) -> str:
        numbered = [f"{letters[0]}{k}" for k in range(_MOST_NUMBERED_NAMES)]
        return next(name for name in [*letters, *numbered] if name not in taken)

    return unused("jik"), unused("STRU")


def templates(goal: Goal, wide: bool) -> Iterator[Template]:
    """The plain templates, or if `wide` also those whose arguments mix the running and the free names."""
    stock = _Stock(goal, wide)
    for k, fact in enumerate(goal.facts):
        sorts = [x.sort for x in fact.parameters]
        yield from stock.single_instances(k, sorts)
        yield from stock.sums_over_coalitions(k, sorts, None)
        for players in stock.player_ranges(sorts):
            yield from stock.sums_over_players(k, sorts, players)
            yield from stock.sums_over_coalitions(k, sorts, players)


class _Stock:
    """The coalitions that can be made of a goal's names, and the templates for fact k that use them."""

    def __init__(self, goal: Goal, wide: bool) -> None:
        self._wide = wide
        self._running_player, self._running_coalition = map(_name, running_names(goal))
        self._players = players = [_name(x.data) for x in goal.names if x.sort == PLAYER]
        self._sets = sets = [_name(x.data) for x in goal.names if x.sort == COALITION]
        self._small = small = [*map(_only, players), *(_only(*pair) for pair in combinations(players, 2))]
        differences = [_joined(a, "-", b) for a, b in permutations(sets, 2)]

        named = [*sets, *small, *differences]
        named += [_joined(a, op, b) for a, b in combinations(sets, 2) for op in "|&"]
        named += [_joined(a, op, b) for a in sets for b in small for op in "|-"]
        self._fixed = [_NOBODY, _EVERYONE, *named, *_complements(named)]

        counts = [_name(x.data) for x in goal.names if x.sort == INTEGER]
        counts += [_count(x) for x in [*sets, _EVERYONE]]
        self._integers = [_plus(x, k) for k in (0, -1, 1, -2) for x in counts]
        self._integers += [Piece("0", lambda at: 0), Piece("1", lambda at: 1)]

        self._nearly_all = [_EVERYONE, *_complements(small)]
        self._ranges = list(self._nearly_all)
        if wide:
            self._ranges += [*sets, *differences, *_complements(sets)]

    def player_ranges(self, sorts: Sequence[str]) -> list[Piece]:
        """What a running player may range over."""
        if self._wide:
            return self._ranges
        return [_EVERYONE] if PLAYER in sorts else []

    def single_instances(self, k: int, sorts: Sequence[str]) -> Iterator[Template]:
        for arguments in self._arguments(sorts, self._players, self._fixed):
            yield Template(k, arguments, None, None)

    def sums_over_players(self, k: int, sorts: Sequence[str], players: Piece) -> Iterator[Template]:
        alone = _only(self._running_player)
        coalitions = [alone, _NOBODY, *self._sets]
        coalitions += [_joined(x, op, alone) for x in [_EVERYONE, *self._sets] for op in "|-"]
        for arguments in self._arguments(sorts, [*self._players, self._running_player], coalitions):
            yield Template(k, arguments, players, None)

    def sums_over_coalitions(self, k: int, sorts: Sequence[str], players: Piece | None) -> Iterator[Template]:
        """With `players`, a player runs as well, and the running coalition leaves that player out."""
        if COALITION not in sorts:
            return
        coalition = self._running_coalition
        player_arguments = list(self._players)
        alone = []  # the running player as a coalition, if there is one
        if players:
            player_arguments.append(self._running_player)
            alone.append(_only(self._running_player))

        moving = [coalition, *(_joined(coalition, "|", x) for x in [*alone, *self._small])]
        if self._wide:
            moving += [_joined(coalition, "|", x) for x in self._sets]
            moving += [_joined(_joined(coalition, "&", x), "|", y) for x in self._sets for y in alone]
        still = [*alone, *self._small, *self._sets, *self._nearly_all]

        for whole in self._ranges:
            pool = _joined(whole, "-", alone[0]) if alone else whole
            for arguments in self._arguments(sorts, player_arguments, [*moving, *still]):
                if any(x in moving for x in arguments):
                    yield Template(k, arguments, players, pool)

    def _arguments(
        self, sorts: Sequence[str], players: Sequence[Piece], sets: Sequence[Piece]
    ) -> Iterator[tuple[Piece, ...]]:
        options = {PLAYER: players, COALITION: sets, INTEGER: self._integers}
        return product(*(options.get(sort, ()) for sort in sorts))


def template_text(template: Template, weight: Weight, goal: Goal) -> str:
    """The template as a hint. The weight applies only where a coalition runs."""
    player, coalition = running_names(goal)
    body = fact_call(template.fact, [x.text for x in template.arguments])
    loops = []
    if template.players:
        loops.append(f"for {player} in {template.players.text}")
    if template.pool:
        loops.append(f"for {coalition} in subsets({template.pool.text})")
        if weight is not UNWEIGHTED:
            body = f"{weight.text(Size(f'len({coalition})'), _size(template.pool))} * {body}"
    return f"sum({body} {' '.join(loops)})" if loops else body
