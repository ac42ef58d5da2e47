"""Exact, sparse Gauss-Jordan elimination."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import Any

Rational = int | Fraction
# A linear function, as a coefficient for each variable that it holds. Its constant stands under CONSTANT.
Line = dict[Any, Rational]

CONSTANT = ()


def substitute(line: Line, variable: Hashable, replacement: Mapping[Any, Rational]) -> None:
    """Put a linear function in place of a variable, in `line` itself."""
    if factor := line.pop(variable, 0):
        for x, c in replacement.items():
            line[x] = line.get(x, 0) + factor * c
            if not line[x]:
                del line[x]


class Echelon:
    """Equations `line == 0` in reduced echelon form: each is solved for one variable, in terms of free ones.

    Variables may be any values that can be sorted.
    """

    def __init__(self) -> None:
        self.solved: dict[Any, Line] = {}
        self.is_consistent = True
        self._users: dict[Any, set[Any]] = {}  # the solutions that may mention each free variable

    def reduced(self, line: Mapping[Any, Rational]) -> Line:
        """The same function on the solutions, in terms of the free variables alone."""
        result = {x: c for x, c in line.items() if c}
        for x in line:
            if x in self.solved:
                substitute(result, x, self.solved[x])
        return result

    def add(self, line: Mapping[Any, Rational]) -> bool:
        """Add an equation. Whether it raised the rank; if not, it follows from the rest or conflicts."""
        line = self.reduced(line)
        variables = [x for x in line if x != CONSTANT]
        if not variables:
            self.is_consistent &= not line
            return False
        # Solving for the variable that the fewest solutions mention keeps them sparse (Markowitz's rule).
        pivot = min(variables, key=lambda x: (len(self._users.get(x, ())), x))
        scale = Fraction(-1, line.pop(pivot))
        solution: Line = {x: c * scale for x, c in line.items()}
        users = self._users.pop(pivot, set())
        for user in users:
            substitute(self.solved[user], pivot, solution)
        self.solved[pivot] = solution
        for x in solution:
            self._users.setdefault(x, set()).update(users, [pivot])
        return True
