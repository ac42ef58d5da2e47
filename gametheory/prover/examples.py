"""Candidate counterexamples: testing them, making them small, and writing them down."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from gametheory.cube.bitmasks import positions
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import (
    BASIS_GAMES,
    COALITION,
    GAME,
    NUMBER,
    PLAYER,
    Budget,
    Claim,
    Rational,
    Role,
    Term,
    Undefined,
    Variable,
    modest,
    read_counterexample,
)

Slot = tuple[str, int | None]  # a game and a coalition, or a real and None


@dataclass(frozen=True)
class Example:
    """Values for the free names. Games are given by their coefficients in `basis`; what is missing is 0."""

    n: int
    placement: dict[str, int]
    numbers: dict[Slot, Rational]
    basis: str = "set"

    def coefficients(self, name: str) -> dict[int, Rational]:
        found = {
            mask: x for (game, mask), x in self.numbers.items() if game == name and mask is not None and x
        }
        return dict(sorted(found.items(), key=lambda item: (item[0].bit_count(), item[0])))

    def mask_of(self, name: Term) -> int:
        return self.placement.get(name.data, int(name.sort == PLAYER))

    def empty_value(self, name: str) -> Rational:
        return sum(x * BASIS_GAMES[self.basis](mask, 0) for mask, x in self.coefficients(name).items())

    def as_data(self, names: list[Term]) -> dict[str, Any]:
        def value(name: Term) -> Any:
            if name.sort == GAME:
                terms = [[positions(mask), str(x)] for mask, x in self.coefficients(name.data).items()]
                return {"basis": self.basis, "terms": terms}
            if name.sort == NUMBER:
                return str(self.numbers.get((name.data, None), 0))
            chosen = positions(self.mask_of(name))
            return chosen if name.sort == COALITION else chosen[0]

        return {name.data: value(name) for name in names}


def from_solution(n: int, placement: dict[str, int], values: dict[Variable, Rational]) -> Example:
    """The example for values of the variables that `unknown_values` makes."""
    numbers: dict[Slot, Rational] = {}
    for x, value in values.items():
        if value and x.role is Role.WORTH:
            numbers[x.game, x.coalition] = modest(value)
        elif value and x.role is Role.REAL:
            numbers[str(x), None] = modest(value)
    return Example(n, placement, numbers)


def breaks(example: Example, claim: Claim, budget: Budget) -> bool:
    """Whether the claim is false at the example. If it is undefined there, that is the user's error."""
    values, evaluator = read_counterexample(claim.free, example.n, example.as_data(claim.free), budget)
    try:
        return evaluator.value(claim.whole, values) is False
    except Undefined as error:
        raise located(error, example, claim.free) from None


def located(error: Undefined, example: Example, names: list[Term]) -> ClaimError:
    advice = "A hypothesis, an `if` or a filter can guard it."
    point = ", ".join([f"n = {example.n}", *description(example, names)])
    return ClaimError(f"{error}\nThat happens at {point}. {advice}")


def simplified(example: Example, claim: Claim, budget: Budget) -> Example:
    """A counterexample with few, small, whole numbers, as far as the time allows."""
    with suppress(LimitError):
        while better := next((x for x in _simpler(example) if _still_breaks(x, claim, budget)), None):
            example = better
    return example


def _still_breaks(example: Example, claim: Claim, budget: Budget) -> bool:
    try:
        return breaks(example, claim, budget)
    except ClaimError:
        return False


def _cost(numbers: dict[Slot, Rational]) -> tuple[int, int, int]:
    values = numbers.values()
    return (
        sum(x.denominator > 1 for x in values),
        len(values),
        sum(2 * abs(x.numerator) + (x < 0) + x.denominator for x in values),
    )


def _simpler(example: Example) -> Iterator[Example]:
    old = example.numbers
    if not old:
        return
    scale = Fraction(
        math.lcm(*(x.denominator for x in old.values())), math.gcd(*(x.numerator for x in old.values()))
    )
    changes: list[dict[Slot, Any]] = [
        dict.fromkeys(old, 0),
        {slot: 1 if x > 0 else -1 for slot, x in old.items()},
        {slot: x * scale for slot, x in old.items()},
        {slot: -x for slot, x in old.items()},
        {slot: int(x / Fraction(2)) for slot, x in old.items()},
        *({slot: 0} for slot in old),
        *(
            {slot: y}
            for slot, x in old.items()
            for y in (1, -1, 2, -2, math.floor(x), math.ceil(x), int(x / Fraction(2)))
        ),
    ]
    for change in changes:
        numbers = {slot: x for slot, x in (old | change).items() if x}
        if _cost(numbers) < _cost(old):
            yield replace(example, numbers=numbers)


def coalition_text(mask: int) -> str:
    players = positions(mask)
    if len(players) > 6 and players[-1] - players[0] == len(players) - 1:
        return f"{{{players[0]}, ..., {players[-1]}}}"
    return "{" + ", ".join(map(str, players)) + "}"


def placed_text(name: Term, mask: int) -> str:
    return str(positions(mask)[0]) if name.sort == PLAYER else coalition_text(mask)


def description(example: Example, names: list[Term]) -> list[str]:
    """A phrase for each free name."""

    def phrase(name: Term) -> str:
        if name.sort == NUMBER:
            return f"{name.data} = {example.numbers.get((name.data, None), 0)}"
        if name.sort != GAME:
            return f"{name.data} = {placed_text(name, example.mask_of(name))}"
        coefficients = example.coefficients(name.data)
        if not coefficients:
            return f"{name.data} = 0 everywhere"
        head = f"{name.data}(" if example.basis == "set" else f"{example.basis}({name.data}, "
        listed = ", ".join(f"{head}{coalition_text(mask)}) = {x}" for mask, x in coefficients.items())
        return listed + ", else 0" * (len(coefficients) < 1 << example.n)

    return list(map(phrase, names))
