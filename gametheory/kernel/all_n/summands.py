"""A sum over all bound coalitions, described by what the players of each region can choose."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gametheory.kernel.all_n.closed_forms import Form, Powers, plus, shifted
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.budget import Budget
from gametheory.kernel.polynomials import Number, multiply

Signature = tuple[int, ...]  # for each coalition whose size a weight uses, whether a choice joins it


class Part(NamedTuple):
    """`size` players, each of whom picks one of the `classes` and contributes its factor."""

    classes: dict[Signature, Number]
    size: Form


class Weight(NamedTuple):
    """An atom that depends on sizes. A vector is a constant, and a slope for each entry of a signature."""

    kind: Kind
    vectors: tuple[Form, ...]
    data: Any = None


def contribution(vector: Form, signature: Signature) -> int:
    """What one player's choice adds to a vector's value."""
    return sum(slope for slope, joins in zip(vector[1:], signature, strict=True) if joins)


class Summand(NamedTuple):
    """coefficient * factors * (the sum over all players' choices of their factors times the weights).

    `factors` includes conditions under which no part's size is negative.
    """

    coefficient: Number
    factors: list[Powers]
    weights: list[Weight]
    parts: list[Part]
    zero: Form

    def _extreme(self, vector: Form, pick: Callable[[list[int]], int]) -> Form:
        form = shifted(self.zero, vector[0])
        for classes, size in self.parts:
            if amount := pick([contribution(vector, signature) for signature in classes]):
                form = plus(form, size, amount)
        return form

    def lowest(self, vector: Form) -> Form:
        return self._extreme(vector, min)

    def highest(self, vector: Form) -> Form:
        return self._extreme(vector, max)

    def pins(self, vector: Form) -> bool:
        """Whether the vector has the same value under all choices."""
        return all(len({contribution(vector, s) for s in part.classes}) == 1 for part in self.parts)

    def same(self, a: Form, b: Form) -> bool:
        """Whether two vectors are equal under all choices."""
        return self.pins(gap := plus(a, b, -1)) and not any(self.lowest(gap))

    def times(self, *factors: Powers) -> "Summand":
        return self._replace(factors=[*self.factors, *factors])

    def scaled(self, factor: Number, budget: Budget) -> "Summand":
        return self._replace(coefficient=multiply(self.coefficient, factor, budget))

    def without(self, k: int) -> "Summand":
        return self._replace(weights=self.weights[:k] + self.weights[k + 1 :])

    def with_part(self, k: int, *parts: Part) -> "Summand":
        """Part k gives way to these."""
        return self._replace(
            parts=[*self.parts[:k], *(x for x in parts if any(x.size)), *self.parts[k + 1 :]]
        )
