"""Deciding `term relation 0` for all n, all games and all placements that meet some conditions.

A polynomial in games vanishes if each of its homogeneous parts does. A part P of degree d vanishes if its
polar form does, which is the symmetric multilinear form with

    B(v, ..., v) = d! P(v),    for instance B(u, w) = u(S) w(T) + u(T) w(S) for P(v) = v(S) v(T).

And a multilinear form vanishes if it does on every choice of basis games. A basis game is named by a
coalition, so each factor becomes one more free coalition, and no game is left.
"""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from gametheory.errors import LimitError
from gametheory.kernel.all_n.closed_forms import Closed, factors_of, include, product
from gametheory.kernel.all_n.forms import shifted
from gametheory.kernel.all_n.normal_form import Atom, Flattener, Kind, Product, Sum
from gametheory.kernel.all_n.regions import MOST_FREE_COALITIONS, Frame, closed_form, frames
from gametheory.kernel.all_n.signs import Case, open_cases
from gametheory.kernel.budget import Budget, Stuck, require_few
from gametheory.kernel.language.sorts import COALITION, PLAYER
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import Term, named, variables
from gametheory.kernel.polynomials import Poly, multiply

# The basis game at R is worth base ** len(R op S) at S. That is [R == S], [R <= S] or (-1) ** len(R & S).
BASES = {"set": ("symmetric_difference", 0), "dividend": ("difference", 0), "fourier": ("intersection", -1)}

_MOST_DEGREE = MOST_FREE_COALITIONS // 2
_ONE: Closed = {(frozenset(), frozenset()): 1}

Games = tuple[str, ...]  # the games that a product multiplies, in sorted order and with repeats


def basis_coalition(slot: int) -> Term:
    """The free coalition that names the basis game in a product's factor number `slot`."""
    return named(f"@R{slot}", COALITION)


class Identity:
    """An inlined term, split into `parts` by which games each of its products multiplies."""

    def __init__(self, term: Term, conditions: Sequence[Term], reader: Reader, budget: Budget) -> None:
        self.budget, flattener = budget, Flattener(reader, budget)
        self.parts: dict[Games, Sum] = defaultdict(list, {(): []})
        for item in flattener.number(term):
            self.parts[tuple(sorted(x.data for x in item.atoms if x.kind is Kind.GAME))].append(item)
        self._tests: list[Sum] = []
        used = [term]
        for condition in conditions:  # one that is left out only makes the claim stronger
            with suppress(Stuck):
                test = flattener.truth(condition)
                if all(map(_has_no_unknown, test)):
                    self._tests.append(test)
                    used.append(condition)
        self.names = variables(*used, sorts=(PLAYER, COALITION))

    def with_budget(self, budget: Budget) -> "Identity":
        """The same identity, with another budget for further work on it."""
        other = copy.copy(self)
        other.budget = budget
        return other

    def holds(self, relation: str, bases: Sequence[str]) -> bool:
        """Whether each part with games vanishes in one of `bases`, and the rest has the right sign."""
        if not self.part_holds((), "set", relation):
            return False
        with_games = (games for games in sorted(self.parts) if games)
        return all(any(self.part_holds(games, basis, "==") for basis in bases) for games in with_games)

    def part_holds(self, games: Games, basis: str, relation: str) -> bool:
        """Whether `part relation 0` was shown in every case."""
        return next(self.gaps(games, basis, relation), None) is None

    def gaps(self, games: Games, basis: str, relation: str) -> Iterator[Case]:
        """The cases in which `part relation 0` could not be shown."""
        for frame, test, closed in self.closed_forms(games, basis):
            if relation == ">":  # where the conditions fail the product is 0, so add 1 - [conditions]
                for sign, addend in ((1, _ONE), (-1, test)):
                    for key, coefficient in addend.items():
                        include(
                            closed, multiply(sign, coefficient, self.budget), factors_of(key), self.budget
                        )
            has_a_player = shifted(frame.players(), -1)
            yield from open_cases(
                Case(closed, frozenset([has_a_player]), frame.sizes()), relation, self.budget
            )

    def closed_forms(self, games: Games, basis: str) -> Iterator[tuple[Frame, Closed, Closed]]:
        """In each frame where the conditions can hold: their indicator, and the part times it."""
        if len(games) > _MOST_DEGREE:
            raise LimitError(f"A claim for all n can multiply at most {_MOST_DEGREE} game values.")
        products = _polarised(self.parts[games], games, basis)
        for frame in frames([*self.names, *map(basis_coalition, range(len(games)))], self.budget):
            if test := self._indicator(frame):
                yield frame, test, product(test, closed_form(products, frame, self.budget), self.budget)

    def _indicator(self, frame: Frame) -> Closed:
        indicator = _ONE
        for test in self._tests:
            if indicator:
                indicator = product(indicator, closed_form(test, frame, self.budget), self.budget)
        return indicator


def _has_no_unknown(item: Product) -> bool:
    if isinstance(item.coefficient, Poly):
        return False
    return all(x.kind not in (Kind.OPAQUE, Kind.GAME) for x in item.atoms)


def _polarised(products: Sum, games: Games, basis: str) -> Sum:
    """Each product once for every way to give its game factors to the slots, with basis games put in."""
    op, base = BASES[basis]
    result = []
    for item in products:
        others = tuple(x for x in item.atoms if x.kind is not Kind.GAME)
        for order in permutations(x for x in item.atoms if x.kind is Kind.GAME):
            if tuple(x.data for x in order) == games:
                sets = (Term(op, COALITION, basis_coalition(k), x.subject) for k, x in enumerate(order))
                worths = tuple(Atom(Kind.PER_MEMBER, coalition, base) for coalition in sets)
                result.append(item._replace(atoms=others + worths))
    require_few(len(result))
    return result
