"""Counterexamples. Sums run over orbits, so a game with few terms can have many players."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from gametheory.kernel.budget import Budget, Rational, modest
from gametheory.kernel.evidence import fields, index, rational, require, typed
from gametheory.kernel.fixed_n.evaluation import Evaluator, Values
from gametheory.kernel.fixed_n.orbits import refined
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.sorts import COALITION, GAME, NUMBER
from gametheory.kernel.language.terms import Term

# The worth of S in each basis's game at R.
BASIS_GAMES: dict[str, Callable[[int, int], int]] = {
    "set": lambda r, s: int(r == s),
    "dividend": lambda r, s: int(not r & ~s),
    "fourier": lambda r, s: -1 if (r & s).bit_count() % 2 else 1,
}


def check_counterexample(claim: Claim, n: int, data: Any, budget: Budget) -> None:
    """Reject the data unless the hypotheses hold there and the statement fails."""
    values, evaluator = read_counterexample(claim.free, n, data, budget)
    require(evaluator.value(claim.whole, values) is False, "the claim holds at its counterexample")


def read_counterexample(names: Sequence[Term], n: int, data: Any, budget: Budget) -> tuple[Values, Evaluator]:
    """The value of each free name, and an evaluator that tells apart the players whom they do."""
    values: Values = {}
    named: list[int] = []
    for name, given in zip(names, fields(data, "the counterexample", *(x.data for x in names)), strict=True):
        if name.sort == NUMBER:
            values[name.data] = rational(given, name.data)
        elif name.sort == GAME:
            basis, terms = read_game(given, n, budget)
            values[name.data] = _game(basis, terms, budget)
            named += terms
        else:
            values[name.data] = _mask(given if name.sort == COALITION else [given], n)
            named.append(values[name.data])
    classes: Sequence[int] = [(1 << n) - 1]
    for mask in named:
        budget.tick()
        classes = refined(classes, [mask])
    return values, Evaluator(classes, budget)


def read_game(data: Any, n: int, budget: Budget) -> tuple[str, dict[int, Rational]]:
    """A basis, and the coefficients that are not 0 in it."""
    basis, listed = fields(data, "a game", "basis", "terms")
    require(typed(basis, str, "a basis") in BASIS_GAMES, "a basis is unknown")
    terms = {}
    for term in typed(listed, list, "a game's terms"):
        budget.tick()
        require(len(typed(term, list, "a term")) == 2, "a term is a coalition and a number")
        terms[_mask(term[0], n)] = rational(term[1], "a coefficient")
    require(len(terms) == len(listed), "a game lists a coalition twice")
    return basis, terms


def _mask(data: Any, n: int) -> int:
    return sum({1 << index(player, n, "a player") for player in typed(data, list, "a coalition")})


def _game(basis: str, terms: Mapping[int, Rational], budget: Budget) -> Callable[[int], Rational]:
    def worth(mask: int) -> Rational:
        total: Rational = 0
        for r, coefficient in terms.items():
            total = modest(total + coefficient * BASIS_GAMES[basis](r, mask))
        return total

    return (lambda mask: terms.get(mask, 0)) if basis == "set" else worth
