"""The nucleolus of a table of gains, by a sequence of linear programs.

The excess of S at the payoffs x is v(S) - x(S). Each stage minimises the largest excess among the coalitions
whose payoff can still change. It then settles only those with a positive dual: a coalition that merely
happens to be tight may be slack in another optimum. A program starts with a few coalitions, and takes in
those that its solution treats worst until there are none (constraint generation).

Per capita, each excess is divided by the size of its coalition.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.cube.bitmasks import membership, positions, singletons, subset_sums
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.solutions.nucleolus.kohlberg import Stage, heads, meets_kohlberg, with_level
from gametheory.solutions.nucleolus.programs import Optimum, by_highs, exactly
from gametheory.solutions.nucleolus.settled import Span
from gametheory.solutions.nucleolus.worths import Worths, in_unit_of_largest

_SLACK = 2e-10  # in the programs' unit; HiGHS's own tolerance is half of it
_LEAST_WORTH = -1e6  # in the same unit
_NEW_ROWS_PER_PLAYER = 3


class _Solver(NamedTuple):
    """One way to solve the programs: in floats or exactly, and in some coordinates."""

    solve: Callable[..., Optimum | None]
    bounds: Callable[[list[int]], Any]
    """The worths of some coalitions."""
    payoff: Callable[[int, Fraction], Fraction]
    """A coalition's payoff in these coordinates."""
    above: Callable[[list[Any], Any, Array], tuple[Array, Array]]
    """As `Worths.above`."""


def lexicographic_centre(
    table: Numbers, rational: bool, per_capita: bool = False
) -> tuple[list[Fraction], list[Stage]]:
    """The prenucleolus and its stages, verified. If `rational`, the nucleolus."""
    worths = Worths(table)
    for solver in _solvers(worths):
        found = _by_stages(worths, rational, per_capita, solver)
        if found and meets_kohlberg(worths, *found, rational, per_capita):
            return found
    raise AssertionError("The exact nucleolus failed Kohlberg's criterion.")


def _solvers(worths: Worths) -> Iterator[_Solver]:
    """Two quick solvers in floats, and a sure one in fractions."""
    table, n = worths.table, worths.n
    # The nucleolus moves with an additive game, so the floats' digits are best spent on the surplus.
    unit, surplus = in_unit_of_largest(_surplus(table, n))
    yield _in_floats(surplus, [worths[1 << i] for i in range(n)], unit)

    # A coalition that is forbidden by a huge loss would set the unit, though it decides nothing.
    unit, floats = in_unit_of_largest(table)
    if 0 < (narrower := max(floats.max(), -floats[-1])) < 0.01:
        clipped = np.maximum(floats, _LEAST_WORTH * narrower)
        yield _in_floats(clipped / narrower, [Fraction(0)] * n, unit * Fraction(narrower))

    yield _Solver(exactly, lambda masks: [worths[x] for x in masks], lambda _, payoff: payoff, worths.above)


def _surplus(table: Numbers, n: int) -> Numbers:
    """v(S) - Σ_{i in S} v({i}). Floats keep the digits of even a tiny surplus."""
    alone = table[singletons(n)]
    if table.system == "float":  # first take away the leading digits, whose sums are exact
        grid = 2 ** n.bit_length() * math.ulp(np.abs(alone.data).max())  # n multiples of it fit a float
        leading = Numbers(np.trunc(alone.data / grid) * grid, "float")
        table, alone = table - leading.linear(subset_sums, n), alone - leading
    return table - alone.linear(subset_sums, n)


def _in_floats(table: Array, origin: list[Fraction], unit: Fraction) -> _Solver:
    """HiGHS, on a table that counts from the payoffs `origin` in this unit."""

    def payoff(mask: int, amount: Fraction) -> Fraction:
        return (amount - sum(origin[i] for i in positions(mask))) / unit

    def above(payoffs: list[Any], level: Any, among: Array) -> tuple[Array, Array]:
        gaps = table - subset_sums(np.array(payoffs)) - level
        masks = np.flatnonzero(among & (gaps > _SLACK))
        return masks, gaps[masks]

    return _Solver(by_highs, table.take, payoff, above)


def _by_stages(
    worths: Worths, rational: bool, per_capita: bool, solver: _Solver
) -> tuple[list[Fraction], list[Stage]] | None:
    """The payoffs and the stages that settled them, or None if a program failed.

    The programs only choose the coalitions. Their payoffs are then solved for exactly.
    """
    everyone, singles = (1 << worths.n) - 1, [1 << i for i in range(worths.n)]
    span, stages = Span(worths.n), []
    span.add(everyone, worths[everyone])
    active = [*singles, *(everyone ^ single for single in singles)]
    while not span.is_full():
        moving = span.unsettled()
        active = [mask for mask in dict.fromkeys(active) if moving[mask]]
        floors = [single for single in singles if rational and moving[single]]
        stage = _next_stage(span, moving, active, floors, per_capita, solver)
        if stage is None or (level := _level(worths, stage, span, per_capita)) is None:
            return None
        for mask in stage.coalitions:
            span.add(mask, worths[mask] - level * heads(mask, per_capita))
        for mask in stage.floors:
            span.add(mask, worths[mask])
        stages.append(stage)
    return span.point(), stages


def _next_stage(
    span: Span, moving: Array, active: list[int], floors: list[int], per_capita: bool, solver: _Solver
) -> Stage | None:
    """Minimise t with x(S) + t >= v(S) for all moving S. Those that matter are added to `active`."""
    n = span.n
    equations, sides = _rows(span.masks, n, level=0), list(map(solver.payoff, span.masks, span.payoffs))
    left_out, tried = moving.copy(), []
    while True:
        levels = [heads(mask, per_capita) for mask in active]
        rows = np.concatenate([_rows(active, n, levels), _rows(floors, n, level=0)])
        if (found := solver.solve(rows, solver.bounds([*active, *floors]), equations, sides)) is None:
            return None
        *payoffs, level = found.point
        left_out[active] = False
        broken, amounts = solver.above(*with_level(payoffs, level, per_capita), left_out)
        if not broken.size:
            break
        # Any point that keeps to this level shows that it is the least. A mean of corners often does.
        tried.append(payoffs)
        mean = np.array(tried[len(tried) // 2 :]).mean(axis=0)
        if len(tried) > 3 and not solver.above(*with_level(mean, level, per_capita), moving)[0].size:
            break
        # Worst are those whose constraints lie furthest from the point, within the plane x(N) = v(N).
        sizes = np.bitwise_count(broken).astype(float)
        distances = amounts / np.sqrt(sizes * (n - sizes))
        count = _NEW_ROWS_PER_PLAYER * n
        active += broken[np.argpartition(distances, max(0, len(broken) - count))[-count:]].tolist()
    return Stage(
        coalitions=[active[k] for k in found.binding if k < len(active)],
        floors=[floors[k - len(active)] for k in found.binding if k >= len(active)],
    )


def _rows(masks: Sequence[int], n: int, level: int | list[int]) -> Array:
    """Each coalition's members as 0s and 1s, and then the coefficient of t."""
    members = membership(np.array(masks, dtype=np.int64), n)
    return np.column_stack([members, np.full(len(masks), level)]).astype(int)


def _level(worths: Worths, stage: Stage, span: Span, per_capita: bool) -> Fraction | None:
    """The one excess that all of a stage's coalitions can share, exactly; None if it is not determined."""
    trial = Span(span.n + 1)  # the level is one more unknown
    for mask, payoff in zip(span.masks, span.payoffs, strict=True):
        trial.add(mask, payoff)
    for mask in stage.floors:
        trial.add(mask, worths[mask])
    for mask in stage.coalitions:
        trial.add(mask, worths[mask], last=heads(mask, per_capita))
    if any(direction[-1] for direction in trial.directions()):
        return None
    return trial.point()[-1]
