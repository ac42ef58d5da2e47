"""The simplex method in exact numbers: a point that meets some linear rows, or the reason why none does.

By Farkas' lemma, in Motzkin's form for strict rows, there is no point exactly when some combination of the
rows is absurd: a negative constant said to be at least 0, or 0 said to be positive. The multiplier of an
inequality is positive, and that of an equation has either sign.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from gametheory.numeric.echelon import CONSTANT, Line, Rational, substitute

Point = dict[Any, Rational]  # a variable that is left out is 0


class Constraint(NamedTuple):
    """`line relation 0`, where the relation is `==`, `>=` or `>`. The variables are tuples of one type."""

    line: Mapping[Any, Rational]
    relation: str


@dataclass(frozen=True)
class Conflict:
    """Farkas multipliers for some of the rows, by number."""

    multipliers: dict[int, Rational]


_VALUE = None  # in the tableau, the key of what a line is worth at the current point


def feasible_point(rows: Sequence[Constraint], tick: Callable[[], None] = lambda: None) -> Point | Conflict:
    """A point that meets every row, or a conflict among them. `tick` is called at every step.

    The constants become multiples of one more variable, CONSTANT, which is at least 1. Any solution can then
    be scaled up, so a strict row may as well be at least 1.

    Row k has a slack, the variable k, which must be 0 for an equation and at least 0 otherwise. The tableau
    gives some slacks in terms of the other variables, which are all 0 at the current point. A slack that
    breaks its bound is exchanged for a variable that can mend it. Choosing the least of each (Bland's rule)
    ensures that this ends.
    """
    tableau: dict[int, Line] = {}
    for k, (line, relation) in enumerate(rows):
        tableau[k] = {**line, _VALUE: -1} if relation == ">" else dict(line)
    tableau[len(rows)] = {CONSTANT: 1, _VALUE: -1}
    equations = {k for k, row in enumerate(rows) if row.relation == "=="}
    eliminated: list[tuple[Any, Line]] = []
    while broken := [k for k, line in tableau.items() if _is_broken(line, k in equations)]:
        tick()
        leaving = min(broken)
        line = tableau.pop(leaving)
        sign = 1 if line[_VALUE] < 0 else -1  # the way in which the slack must move
        unbounded = [x for x in line if isinstance(x, tuple)]
        helpful = [x for x in line if isinstance(x, int) and x not in equations and sign * line[x] > 0]
        if not unbounded and not helpful:  # so the line is a combination of rows that is absurd
            multipliers = {leaving: sign} | {k: -sign * c for k, c in line.items() if k is not _VALUE}
            return Conflict({k: c for k, c in multipliers.items() if k < len(rows)})
        entering: Any = max(unbounded) if unbounded else min(helpful)
        scale = Fraction(1, line.pop(entering))
        line = {leaving: scale} | {x: -c * scale for x, c in line.items()}
        for other in tableau.values():
            if entering in other:
                tick()
                substitute(other, entering, line)
        if unbounded:  # it has no bound to break, so its value can wait
            eliminated.append((entering, line))
        else:
            tableau[entering] = line
    return _point(tableau, eliminated)


def _is_broken(line: Line, is_equation: bool) -> bool:
    value = line.get(_VALUE, 0)
    return value != 0 if is_equation else value < 0


def _point(tableau: dict[int, Line], eliminated: list[tuple[Any, Line]]) -> Point:
    """Substitute back, and scale so that CONSTANT is 1."""
    values: Line = {_VALUE: 1} | {k: line.get(_VALUE, 0) for k, line in tableau.items()}
    for x, line in reversed(eliminated):
        values[x] = sum(c * values.get(y, 0) for y, c in line.items())
    return {x: Fraction(values[x], values[CONSTANT]) for x, _ in eliminated if x != CONSTANT and values[x]}
