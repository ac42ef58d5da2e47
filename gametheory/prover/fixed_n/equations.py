"""Exact, sparse Gaussian elimination."""

from collections.abc import Iterable
from fractions import Fraction

from gametheory.kernel.budget import Budget, Rational
from gametheory.kernel.polynomials import (
    Monomial,
    Number,
    combination,
    from_terms,
    multiply,
    terms_of,
    variable,
)


class Echelon:
    """Linear equations `polynomial == 0`, each solved for one variable in terms of the unsolved ones."""

    def __init__(self, budget: Budget, equations: Iterable[Number] = ()) -> None:
        self.solved: dict[str, dict[Monomial, Rational]] = {}
        self.is_consistent, self._budget = True, budget
        self._users: dict[Monomial, set[str]] = {}  # which solutions mention each unsolved variable
        for equation in equations:
            self.add(equation)

    def reduced(self, number: Number) -> Number:
        """A polynomial of any degree, with the solved variables replaced."""
        parts = []
        for monomial, c in terms_of(number).items():
            product: Number = 1
            for x in monomial:
                product = multiply(
                    product, from_terms(self.solved[x]) if x in self.solved else variable(x), self._budget
                )
            parts.append((c, product))
        return combination(parts)

    def add(self, equation: Number) -> None:
        self._budget.tick()
        terms = dict(terms_of(self.reduced(equation)))
        if not any(terms):
            self.is_consistent &= not terms
            return
        pivot = min(filter(None, terms), key=lambda x: (len(self._users.get(x, ())), x))
        scale = Fraction(-1, terms.pop(pivot))
        solution = {x: c * scale for x, c in terms.items()}
        changed = self._users.pop(pivot, set())
        for user in changed:
            line = self.solved[user]
            if factor := line.pop(pivot, 0):
                for x, c in solution.items():
                    line[x] = line.get(x, 0) + factor * c
                    if not line[x]:
                        del line[x]
        self.solved[pivot[0]] = dict(solution)
        for x in solution:
            self._users.setdefault(x, set()).update(changed, pivot)
