"""Deciding `term relation 0` for all n, all games and all placements that meet some conditions.

A polynomial in games vanishes if each of its homogeneous parts does, and such a part vanishes if its
polar form does on every choice of basis games. A basis game is named by one more free coalition.
"""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from gametheory.errors import LimitError
from gametheory.kernel.all_n.closed_forms import Closed, factors_of, include, product, shifted
from gametheory.kernel.all_n.normal_form import Atom, Flattener, Kind, Product, Sum
from gametheory.kernel.all_n.regions import MOST_FREE_COALITIONS, Frame, closed_form, frames
from gametheory.kernel.all_n.signs import Case, open_cases
from gametheory.kernel.budget import Budget, Stuck, require_few
from gametheory.kernel.language import terms
from gametheory.kernel.language.sorts import COALITION, PLAYER
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import Term
from gametheory.kernel.polynomials import Poly, multiply

# A basis game at R is worth base ** len(R op S) at S.
BASES = {"set": ("symmetric_difference", 0), "dividend": ("difference", 0), "fourier": ("intersection", -1)}

_ONE: Closed = {(frozenset(), frozenset()): 1}


def basis_coalition(slot: int) -> Term:
    return terms.named(f"@R{slot}", COALITION)


class Identity:
    """An inlined term, split by which games each of its products multiplies."""

    def __init__(self, term: Term, conditions: Sequence[Term], reader: Reader, budget: Budget) -> None:
        self.budget, flattener = budget, Flattener(reader, budget)
        self.parts: dict[tuple[str, ...], Sum] = defaultdict(list, {(): []})
        for item in flattener.number(term):
            self.parts[tuple(sorted(x.data for x in item.atoms if x.kind == Kind.GAME))].append(item)
        self._tests: list[Sum] = []
        used = [term]
        for condition in conditions:  # one that is left out only makes the claim stronger
            with suppress(Stuck):
                test = flattener.truth(condition)
                if all(map(_is_plain, test)):
                    self._tests.append(test)
                    used.append(condition)
        self.names = terms.variables(*used, sorts=(PLAYER, COALITION))

    def with_budget(self, budget: Budget) -> "Identity":
        """The same identity, with another budget for further work on it."""
        other = copy.copy(self)
        other.budget = budget
        return other

    def closed_forms(self, games: tuple[str, ...], basis: str) -> Iterator[tuple[Frame, Closed, Closed]]:
        """In each frame where the conditions can hold: their indicator, and the part times it."""
        if len(games) > MOST_FREE_COALITIONS // 2:
            raise LimitError(
                f"A claim for all n can multiply at most {MOST_FREE_COALITIONS // 2} game values."
            )
        products = _polarised(self.parts[games], games, basis)
        for frame in frames([*self.names, *map(basis_coalition, range(len(games)))], self.budget):
            test = _ONE
            for condition in self._tests:
                test = test and product(test, closed_form(condition, frame, self.budget), self.budget)
            if test:
                yield frame, test, product(test, closed_form(products, frame, self.budget), self.budget)

    def gaps(self, games: tuple[str, ...], basis: str, relation: str) -> Iterator[Case]:
        """The cases in which `part relation 0` could not be shown."""
        for frame, test, closed in self.closed_forms(games, basis):
            if relation == ">":  # where the conditions fail, the product is 0 and must not count
                for sign, addend in ((1, _ONE), (-1, test)):
                    for key, coefficient in addend.items():
                        include(
                            closed, multiply(sign, coefficient, self.budget), factors_of(key), self.budget
                        )
            whole = Case(closed, frozenset([shifted(frame.players(), -1)]), frame.sizes())
            yield from open_cases(whole, relation, self.budget)

    def part_holds(self, games: tuple[str, ...], basis: str, relation: str) -> bool:
        return next(self.gaps(games, basis, relation), None) is None

    def holds(self, relation: str, bases: Sequence[str]) -> bool:
        """Whether each part with games vanishes in one of `bases`, and the rest has the right sign."""
        with_games = (games for games in sorted(self.parts) if games)
        return self.part_holds((), "set", relation) and all(
            any(self.part_holds(games, basis, "==") for basis in bases) for games in with_games
        )


def _is_plain(item: Product) -> bool:
    return not isinstance(item.coefficient, Poly) and all(
        x.kind not in (Kind.OPAQUE, Kind.GAME) for x in item.atoms
    )


def _polarised(products: Sum, games: tuple[str, ...], basis: str) -> Sum:
    op, base = BASES[basis]
    result = []
    for item in products:
        others = tuple(x for x in item.atoms if x.kind != Kind.GAME)
        for order in permutations(x for x in item.atoms if x.kind == Kind.GAME):
            if tuple(x.data for x in order) == games:
                sets = (Term(op, COALITION, basis_coalition(k), x.subject) for k, x in enumerate(order))
                result.append(
                    item._replace(atoms=others + tuple(Atom(Kind.PER_MEMBER, s, base) for s in sets))
                )
    require_few(len(result))
    return result
