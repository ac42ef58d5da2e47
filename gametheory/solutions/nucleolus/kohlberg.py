"""Kohlberg's criterion, by which a nucleolus is verified in exact numbers.

See Kohlberg, "On the nucleolus of a characteristic function game" (1971).
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from gametheory.cube.bitmasks import membership, positions
from gametheory.numeric.echelon import CONSTANT
from gametheory.numeric.simplex import Conflict, Constraint, feasible_point
from gametheory.solutions.nucleolus.programs import is_balanced
from gametheory.solutions.nucleolus.settled import Span
from gametheory.solutions.nucleolus.worths import Worths


class Stage(NamedTuple):
    """Coalitions with the largest excess, and players (as masks) who are held at their own worth."""

    coalitions: list[int]
    floors: list[int]


def heads(mask: int, per_capita: bool) -> int:
    """How many times the level counts for a coalition."""
    return mask.bit_count() if per_capita else 1


def with_level(payoffs: Sequence[Any], level: Any, per_capita: bool) -> tuple[list[Any], Any]:
    """Payoffs and a level for whole coalitions. A level per member is that much more for each player."""
    return ([x + level for x in payoffs], 0) if per_capita else (list(payoffs), level)


def meets_kohlberg(
    worths: Worths, payoffs: Sequence[Fraction], stages: Sequence[Stage], rational: bool, per_capita: bool
) -> bool:
    """Whether the payoffs are the prenucleolus, or if `rational` the nucleolus, with `stages` as witnesses.

    Each stage must have the largest excess among the unsettled coalitions, and be balanced given the stages
    before it. Then a transfer that raises no excess at that level keeps the whole stage's payoffs.
    """
    n, everyone = worths.n, (1 << worths.n) - 1

    def excess(mask: int) -> Fraction:
        return worths[mask] - sum(payoffs[i] for i in positions(mask))

    if excess(everyone) or (rational and any(excess(1 << i) > 0 for i in range(n))):
        return False
    span = Span(n)
    span.add(everyone, Fraction(0))
    for coalitions, floors in stages:
        if span.is_full() or (floors and not rational) or any(map(excess, floors)):
            return False
        levels = {excess(mask) / heads(mask, per_capita) for mask in coalitions}
        if len(levels) != 1:
            return False
        higher, _ = worths.above(*with_level(payoffs, levels.pop(), per_capita), among=span.unsettled())
        members = membership(np.array([*coalitions, *floors]), n).astype(int).astype(object)
        if higher.size or not is_balanced(members @ np.array(span.directions(), dtype=object).T):
            return False
        for mask in (*coalitions, *floors):
            span.add(mask, Fraction(0))
    return span.is_full()


def balanced_weights(stage: Stage, n: int) -> dict[int, Fraction]:
    """Balanced weights on some coalitions of a prenucleolus's first stage, by rising size."""
    masks = sorted(stage.coalitions, key=lambda mask: (mask.bit_count(), mask))
    rows = [Constraint({(mask,): 1}, ">=") for mask in stage.coalitions]
    for i in range(n):
        rows.append(Constraint({(mask,): 1 for mask in masks if mask >> i & 1} | {CONSTANT: -1}, "=="))
    found = feasible_point(rows)
    if isinstance(found, Conflict):
        raise AssertionError("The coalitions of the prenucleolus's first stage are not balanced.")
    return {mask: Fraction(found[mask,]) for mask in masks if (mask,) in found}
