"""The nucleolus of a table in which every single player is worth 0.

Each stage minimises the largest excess among the coalitions whose payoff can still change. It then fixes
only those with a positive dual: a coalition that merely happens to be tight may be slack in another optimum.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.cube.bitmasks import membership, player_count, subset_sums
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.solutions.nucleolus.programs import Optimum, by_highs, exactly, maximum
from gametheory.solutions.nucleolus.settled import Span

_SLACK = 2e-10  # of the largest worth; HiGHS's own tolerance is half of it


class Stage(NamedTuple):
    """Coalitions with the largest excess, and players (as masks) who are held at their own worth."""

    coalitions: list[int]
    floors: list[int]


def lexicographic_centre(table: Numbers, rational: bool) -> list[Fraction]:
    """The nucleolus if `rational`, which keeps payoffs at 0 or more, and else the prenucleolus."""
    if table.system == "float":
        scale = Fraction(float(np.abs(table.data).max()) or 1.0)
        floats = table.data / float(scale)
    else:
        scale = Fraction(table.magnitude or 1, table.denominator)
        floats = Numbers(table.data, "exact", table.magnitude or 1).floats()

    def rough_excesses(x: Sequence[Any]) -> Array:
        return np.asarray(floats - subset_sums(np.array(x[:-1])) - (x[-1] + _SLACK))

    found = _by_stages(table, rational, by_highs, rough_excesses, scale)
    if found and (table.system == "float" or meets_kohlberg(table, *found, rational)):
        return found[0]
    table = table.to("exact")  # floats could not tell the excesses apart
    found = _by_stages(
        table,
        rational,
        exactly,
        lambda x: (excesses(table, x[:-1]) - exact_numbers(x[-1:])).data,
        Fraction(1),
    )
    if not found or not meets_kohlberg(table, *found, rational):
        raise AssertionError("The exact nucleolus failed Kohlberg's criterion.")
    return found[0]


def excesses(table: Numbers, payoffs: Sequence[Fraction]) -> Numbers:
    """v(S) - x(S) for every coalition."""
    return table - exact_numbers(payoffs).linear(subset_sums, len(payoffs))


def _by_stages(
    table: Numbers,
    rational: bool,
    solve: Callable[..., Optimum | None],
    beyond: Callable[[Sequence[Any]], Array],
    scale: Fraction,
) -> tuple[list[Fraction], list[Stage]] | None:
    """`beyond` says by how much each excess passes the level at a point, in units of `scale`."""
    n = player_count(len(table))
    everyone, singles = (1 << n) - 1, [1 << i for i in range(n)]

    def worth(mask: int) -> Fraction:
        return Fraction(table.item(mask))

    span, stages, active = Span(n), [], [*singles, *(everyone ^ x for x in singles)]
    span.add(everyone, worth(everyone))
    while not span.is_full():
        moving = span.unsettled()
        active, floors = (
            [x for x in dict.fromkeys(active) if moving[x]],
            [x for x in singles if rational and moving[x]],
        )
        equations, sides = _matrix(span.masks, n, 0), [x / scale for x in span.payoffs]
        while True:
            rows = np.concatenate([_matrix(active, n, 1), _matrix(floors, n, 0)])
            found = solve(rows, [*(worth(x) / scale for x in active), *[0] * len(floors)], equations, sides)
            if found is None:
                return None
            over = np.where(moving, beyond(found.point), 0)
            over[active] = 0
            if not (broken := np.flatnonzero(over > 0)).size:
                break
            worst = np.argpartition(over[broken], max(0, len(broken) - 3 * n))[-3 * n :]
            active += broken[worst].tolist()
        stage = Stage(
            [active[k] for k in found.binding if k < len(active)],
            [floors[k - len(active)] for k in found.binding if k >= len(active)],
        )
        if (level := _level(stage, span, worth)) is None:
            return None
        for mask in stage.coalitions:
            span.add(mask, worth(mask) - level)
        for mask in stage.floors:
            span.add(mask, Fraction(0))
        stages.append(stage)
    return span.point(), stages


def _matrix(masks: Sequence[int], n: int, last: int) -> Array:
    return np.column_stack(
        [membership(np.array(masks, dtype=np.int64), n), np.full(len(masks), last)]
    ).astype(int)


def _level(stage: Stage, span: Span, worth: Callable[[int], Fraction]) -> Fraction | None:
    """The one excess that all of a stage's coalitions can share, exactly."""
    trial = Span(span.n + 1)  # the level is one more player, who is in each of these coalitions
    equations = [*zip(span.masks, span.payoffs, strict=True), *((x, Fraction(0)) for x in stage.floors)]
    for mask, payoff in [*equations, *((x | 1 << span.n, worth(x)) for x in stage.coalitions)]:
        trial.add(mask, payoff)
    return None if any(direction[-1] for direction in trial.directions()) else trial.point()[-1]


def meets_kohlberg(
    table: Numbers, payoffs: Sequence[Fraction], stages: Sequence[Stage], rational: bool
) -> bool:
    """Kohlberg's criterion, in exact numbers, with `stages` as the witnesses.

    Each stage must have the largest excess among the unsettled coalitions, and be balanced given the stages
    before it. Then a transfer that raises no excess at that level keeps the whole stage's payoffs.
    """
    n, gaps = len(payoffs), excesses(table, payoffs).data
    if gaps[-1] or (rational and min(payoffs) < 0):
        return False
    span = Span(n)
    span.add((1 << n) - 1, Fraction(0))
    for coalitions, floors in stages:
        if (
            span.is_full()
            or (floors and not rational)
            or any(gaps[floors])
            or any(gaps[coalitions] != gaps[span.unsettled()].max())
        ):
            return False
        moves = (
            _matrix([*coalitions, *floors], n, 0)[:, :n].astype(object)
            @ np.array(span.directions(), dtype=object).T
        )
        if (
            maximum(moves.tolist(), [0] * len(moves), (-moves.sum(axis=0)).tolist()) is None
        ):  # weights 1 + y, y >= 0
            return False
        for mask in (*coalitions, *floors):
            span.add(mask, Fraction(0))
    return span.is_full()
