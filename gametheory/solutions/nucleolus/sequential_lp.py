"""The nucleolus of a table in which every single player is worth 0, by a sequence of linear programs.

The excess of S at the payoffs x is v(S) - x(S). Each stage minimises the largest excess among the coalitions
whose payoff can still change. It then settles only those with a positive dual: a coalition that merely
happens to be tight may be slack in another optimum. A program starts with a few coalitions, and takes in
those that its solution treats worst until there are none (constraint generation).

Per capita, each excess is divided by the size of its coalition.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.cube.bitmasks import membership, player_count, sizes, subset_sums
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.solutions.nucleolus.programs import Optimum, by_highs, exactly, is_balanced
from gametheory.solutions.nucleolus.settled import Span

_SLACK = 2e-10  # of the largest worth; HiGHS's own tolerance is half of it
_NEW_ROWS_PER_PLAYER = 3


class Stage(NamedTuple):
    """Coalitions with the largest excess, and players (as masks) who are held at their own worth."""

    coalitions: list[int]
    floors: list[int]


class _Arithmetic(NamedTuple):
    """How the programs are solved: in floats or exactly, with worths in units of `scale`."""

    solve: Callable[..., Optimum | None]
    beyond: Callable[[Sequence[Any]], Array]
    """By how much each coalition's excess passes the level, at payoffs followed by that level."""
    scale: Fraction
    per_capita: bool


def lexicographic_centre(
    table: Numbers, rational: bool, per_capita: bool = False
) -> tuple[list[Fraction], list[Stage]]:
    """The prenucleolus and its stages. If `rational`, the nucleolus, which keeps payoffs at 0 or more."""
    found = _by_stages(table, rational, _in_floats(table, per_capita))
    if found and (table.system == "float" or meets_kohlberg(table, *found, rational, per_capita)):
        return found
    table = table.to("exact")  # floats could not tell the excesses apart
    found = _by_stages(table, rational, _in_fractions(table, per_capita))
    if not found or not meets_kohlberg(table, *found, rational, per_capita):
        raise AssertionError("The exact nucleolus failed Kohlberg's criterion.")
    return found


def _in_floats(table: Numbers, per_capita: bool) -> _Arithmetic:
    if table.system == "float":
        scale = Fraction(float(np.abs(table.data).max()) or 1.0)
        floats = table.data / float(scale)
    else:
        scale = Fraction(table.magnitude or 1, table.denominator)
        floats = Numbers(table.data, "exact", table.magnitude or 1).floats()

    def beyond(point: Sequence[Any]) -> Array:
        payoffs, level = _with_level(point, per_capita)
        return np.asarray(floats - subset_sums(np.array(payoffs)) - (level + _SLACK))

    return _Arithmetic(by_highs, beyond, scale, per_capita)


def _in_fractions(table: Numbers, per_capita: bool) -> _Arithmetic:
    def beyond(point: Sequence[Any]) -> Array:
        payoffs, level = _with_level(point, per_capita)
        return (excesses(table, payoffs) - exact_numbers([level])).data

    return _Arithmetic(exactly, beyond, Fraction(1), per_capita)


def _with_level(point: Sequence[Any], per_capita: bool) -> tuple[list[Any], Any]:
    """A program's payoffs and level. A level per member is the same as that much more for each player."""
    *payoffs, level = point
    return ([x + level for x in payoffs], 0) if per_capita else (payoffs, level)


def _heads(mask: int, per_capita: bool) -> int:
    """How many times the level counts for a coalition."""
    return mask.bit_count() if per_capita else 1


def excesses(table: Numbers, payoffs: Sequence[Fraction]) -> Numbers:
    """The excess v(S) - x(S) of every coalition."""
    return table - exact_numbers(payoffs).linear(subset_sums, len(payoffs))


def _by_stages(table: Numbers, rational: bool, how: _Arithmetic) -> tuple[list[Fraction], list[Stage]] | None:
    """The payoffs and the stages that settled them, or None if a program failed.

    The programs only choose the coalitions. Their payoffs are then solved for exactly.
    """
    n = player_count(len(table))
    everyone, singles = (1 << n) - 1, [1 << i for i in range(n)]
    span, stages = Span(n), []
    span.add(everyone, _worth(table, everyone))
    active = [*singles, *(everyone ^ single for single in singles)]
    while not span.is_full():
        moving = span.unsettled()
        active = [mask for mask in dict.fromkeys(active) if moving[mask]]
        floors = [single for single in singles if rational and moving[single]]
        stage = _next_stage(table, span, moving, active, floors, how)
        if stage is None or (level := _level(table, stage, span, how.per_capita)) is None:
            return None
        for mask in stage.coalitions:
            span.add(mask, _worth(table, mask) - level * _heads(mask, how.per_capita))
        for mask in stage.floors:
            span.add(mask, Fraction(0))
        stages.append(stage)
    return span.point(), stages


def _next_stage(
    table: Numbers, span: Span, moving: Array, active: list[int], floors: list[int], how: _Arithmetic
) -> Stage | None:
    """Minimise t with x(S) + t >= v(S) for all moving S. Those that matter are added to `active`."""
    n = span.n
    equations, sides = _rows(span.masks, n, level=0), [payoff / how.scale for payoff in span.payoffs]
    while True:
        rows = np.concatenate(
            [
                _rows(active, n, level=[_heads(mask, how.per_capita) for mask in active]),
                _rows(floors, n, level=0),
            ]
        )
        bounds = [_worth(table, mask) / how.scale for mask in active] + [Fraction(0)] * len(floors)
        if (found := how.solve(rows, bounds, equations, sides)) is None:
            return None
        beyond = np.where(moving, how.beyond(found.point), 0)
        beyond[active] = 0
        broken = np.flatnonzero(beyond > 0)
        if not broken.size:
            break
        count = _NEW_ROWS_PER_PLAYER * n
        worst = np.argpartition(beyond[broken], max(0, len(broken) - count))[-count:]
        active += broken[worst].tolist()
    return Stage(
        coalitions=[active[k] for k in found.binding if k < len(active)],
        floors=[floors[k - len(active)] for k in found.binding if k >= len(active)],
    )


def _worth(table: Numbers, mask: int) -> Fraction:
    return Fraction(table.item(mask))


def _rows(masks: Sequence[int], n: int, level: int | list[int]) -> Array:
    """Each coalition's members as 0s and 1s, and then the coefficient of t."""
    members = membership(np.array(masks, dtype=np.int64), n)
    return np.column_stack([members, np.full(len(masks), level)]).astype(int)


def _level(table: Numbers, stage: Stage, span: Span, per_capita: bool) -> Fraction | None:
    """The one excess that all of a stage's coalitions can share, exactly; None if it is not determined."""
    trial = Span(span.n + 1)  # the level is one more unknown
    for mask, payoff in zip(span.masks, span.payoffs, strict=True):
        trial.add(mask, payoff)
    for mask in stage.floors:
        trial.add(mask, Fraction(0))
    for mask in stage.coalitions:
        trial.add(mask, _worth(table, mask), last=_heads(mask, per_capita))
    if any(direction[-1] for direction in trial.directions()):
        return None
    return trial.point()[-1]


def meets_kohlberg(
    table: Numbers,
    payoffs: Sequence[Fraction],
    stages: Sequence[Stage],
    rational: bool,
    per_capita: bool = False,
) -> bool:
    """Kohlberg's criterion, in exact numbers, with `stages` as the witnesses.

    Each stage must have the largest excess among the unsettled coalitions, and be balanced given the stages
    before it. Then a transfer that raises no excess at that level keeps the whole stage's payoffs.
    """
    n, gaps = len(payoffs), excesses(table, payoffs).data
    if gaps[-1] or (rational and min(payoffs) < 0):
        return False
    if per_capita:  # in proportion to excess / size, and still in whole numbers
        gaps = gaps.astype(object) * (math.lcm(*range(1, n + 1)) // np.maximum(sizes(n), 1).astype(object))
    span = Span(n)
    span.add((1 << n) - 1, Fraction(0))
    for coalitions, floors in stages:
        if span.is_full() or (floors and not rational) or any(gaps[floors]):
            return False
        if any(gaps[coalitions] != gaps[span.unsettled()].max()):
            return False
        members = _rows([*coalitions, *floors], n, level=0)[:, :n].astype(object)
        if not is_balanced(members @ np.array(span.directions(), dtype=object).T):
            return False
        for mask in (*coalitions, *floors):
            span.add(mask, Fraction(0))
    return span.is_full()
