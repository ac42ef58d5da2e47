"""Candidate hints: a fact summed over an interval of coalitions, under one of a few standard weights."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from gametheory.kernel import COALITION, PLAYER, Goal

Masks = dict[str, int]  # by name; a player is a mask too


class Piece(NamedTuple):
    """A player or a coalition, as text and as a function of the names' values."""

    text: str
    mask: Callable[[Masks], int]


class Weight(NamedTuple):
    """A factor, as text in the sizes `{s}` of the running coalition and `{m}` of its range."""

    text: str
    value: Callable[[int, int], float]


class Template(NamedTuple):
    """A fact at `arguments`, summed over a player in `players` and a subset of `pool`, if given."""

    fact: int
    arguments: tuple[Piece, ...]
    players: Piece | None
    pool: Piece | None


def _beta(a: int, b: int) -> Weight:
    def value(s: int, m: int) -> float:
        return math.factorial(s + a) * math.factorial(m - s + b) / math.factorial(m + a + b + 1)

    return Weight(f"weight({{s}}{' + 1' * a}, {{m}} + {a + b + 1})", value)


WEIGHTS = [
    Weight("1", lambda s, m: 1),
    _beta(0, 0),
    _beta(0, 1),
    _beta(1, 0),
    Weight("1 / 2**{m}", lambda s, m: 0.5**m),
    Weight("1 / ({s} + 1)", lambda s, m: 1 / (s + 1)),
    Weight("1 / 2**{s}", lambda s, m: 0.5**s),
    Weight("1 / ({s} + 2)", lambda s, m: 1 / (s + 2)),
]

_EVERYONE, _NOBODY = Piece("N", lambda at: at["N"]), Piece("{}", lambda at: 0)
_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "|": int.__or__,
    "&": int.__and__,
    "-": lambda a, b: a & ~b,
}


def _joined(a: Piece, op: str, b: Piece) -> Piece:
    left, right = (
        f"({x.text})" if " " in x.text and x.text[0] + x.text[-1] != "{}" else x.text for x in (a, b)
    )
    return Piece(f"{left} {op} {right}", lambda at: _OPERATIONS[op](a.mask(at), b.mask(at)))


def _name(name: str) -> Piece:
    return Piece(name, lambda at: at[name])


def _only(*players: Piece) -> Piece:
    return Piece(
        "{" + ", ".join(x.text for x in players) + "}", lambda at: sum({x.mask(at) for x in players})
    )


def running_names(goal: Goal) -> tuple[str, str]:
    """Names for the running player and the running coalition."""
    taken = {x.data for x in goal.names}
    player, coalition = (
        next(x for x in [*stems, *(f"{stems[0]}{k}" for k in range(99))] if x not in taken)
        for stems in ("jik", "STRU")
    )
    return player, coalition


def templates(goal: Goal, wide: bool) -> Iterator[Template]:
    """The plain templates, or if `wide` also those whose arguments mix the running and the free names."""
    player, coalition = map(_name, running_names(goal))
    players = [_name(x.data) for x in goal.names if x.sort == PLAYER]
    sets = [_name(x.data) for x in goal.names if x.sort == COALITION]
    small = [*map(_only, players), *(_only(*pair) for pair in combinations(players, 2))]
    gaps = [_joined(a, "-", b) for a, b in permutations(sets, 2)]
    named = [*sets, *small, *gaps, *(_joined(a, op, b) for a, b in combinations(sets, 2) for op in "|&")]
    named += [_joined(a, op, b) for a in sets for b in small for op in "|-"]
    fixed = [_NOBODY, _EVERYONE, *named, *(_joined(_EVERYONE, "-", x) for x in named)]
    outside = [_EVERYONE, *(_joined(_EVERYONE, "-", x) for x in small)]
    inside = [*sets, *gaps, *(_joined(_EVERYONE, "-", x) for x in sets)]
    for k, fact in enumerate(goal.facts):
        sorts = [x.sort for x in fact.parameters]
        yield from (Template(k, args, None, None) for args in _arguments(sorts, players, fixed))
        for over in [None, *([*outside, *inside] if wide else [_EVERYONE] * (PLAYER in sorts))]:
            movers = [*players, player] if over else players
            singles = [_only(player)] * bool(over)
            if over:
                sets_of_one = [
                    *singles,
                    _NOBODY,
                    *sets,
                    *(_joined(x, op, *singles) for x in [_EVERYONE, *sets] for op in "|-"),
                ]
                yield from (Template(k, args, over, None) for args in _arguments(sorts, movers, sets_of_one))
            for whole in [*outside, *(inside if wide else [])] if COALITION in sorts else []:
                pool = _joined(whole, "-", *singles) if over else whole
                running = [
                    coalition,
                    *(_joined(coalition, "|", x) for x in [*singles, *small, *(sets if wide else [])]),
                ]
                still = [*singles, *small, *sets, *outside]
                if wide:
                    running += [_joined(_joined(coalition, "&", x), "|", y) for x in sets for y in singles]
                for args in _arguments(sorts, movers, [*running, *still]):
                    if any(x in running for x in args):
                        yield Template(k, args, over, pool)


def _arguments(
    sorts: Sequence[str], players: Sequence[Piece], sets: Sequence[Piece]
) -> Iterator[tuple[Piece, ...]]:
    return product(*(players if sort == PLAYER else sets for sort in sorts))


def template_text(template: Template, weight: Weight, goal: Goal) -> str:
    player, coalition = running_names(goal)
    body = f"fact{template.fact + 1}({', '.join(x.text for x in template.arguments)})"
    loops = [f"for {player} in {template.players.text}"] if template.players else []
    if template.pool:
        size = re.sub(r"^len\(N - \{\w+\}\)$", "(n - 1)", f"len({template.pool.text})").replace("len(N)", "n")
        factor = weight.text.format(s=f"len({coalition})", m=size)
        factor = factor.replace("(n - 1) + 1", "n").replace("(n - 1) + 2", "n + 1")
        body = f"{factor} * {body}".removeprefix("1 * ")
        loops.append(f"for {coalition} in subsets({template.pool.text})")
    return f"sum({body} {' '.join(loops)})" if loops else body
