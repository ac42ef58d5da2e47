"""What is assumed at one point of a proof, and what follows from it for players, coalitions and sizes.

The terms here have calls of definitions in them, as a `Folder` makes those.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, TypeVar

from gametheory.claims.spot_checks.points import Space
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel.all_n.logic import Obligations, Sequent
from gametheory.kernel.all_n.summation import Identity
from gametheory.kernel.budget import Budget, OutOfTime, Stuck
from gametheory.kernel.fixed_n import Evaluator, Undefined, Values
from gametheory.kernel.language import (
    COALITION,
    COMBINATORIAL,
    INTEGER,
    NUMBER,
    ORDER,
    PLAYER,
    Term,
    choice,
    named,
    variables,
)
from gametheory.prover import shares
from gametheory.prover.terms.building import ONE, ZERO, unused_name
from gametheory.prover.terms.folding import Folder

Answer = TypeVar("Answer")
Sample = tuple[Sequence[int], Values]  # the classes of players who are alike, and the values of the names

_MOST_PLAYERS = 6
_FEW_SUMS, _FEWER_PLAYERS = 1, 4  # a term with more sums is sampled on fewer players
_LARGEST_THRESHOLD = 24  # such as the 10 in n >= 10, near which there are samples too
_POINTS_AT_EACH_SIZE = 25
_LETTERS = {COALITION: "STRUVW", PLAYER: "jklh", INTEGER: "str", ORDER: "pq"}


def is_known(term: Term) -> bool:
    """Whether a term holds no unknown function, such as a game. It may hold reals."""
    return all(x.sort in (*COMBINATORIAL, NUMBER) for x in term.free)


@dataclass(frozen=True)
class Context:
    """A sequent, with the means to ask about it. `spare` is the work for all questions of one proof."""

    sequent: Sequent
    obligations: Obligations
    folder: Folder
    spare: Budget
    reserved: frozenset[str]
    """The names that a new variable must not have."""
    typed: frozenset[str]
    """The names in the user's statement."""
    _answers: dict[Hashable, Any] = field(default_factory=dict)

    def at(self, sequent: Sequent) -> "Context":
        """The context at another point of the proof."""
        return replace(self, sequent=sequent)

    def assuming(self, test: Term) -> "Context":
        """The context in which a test holds too."""
        return self.at(self.sequent.assuming("guard", self.folder.unfolded(test)))

    def naming(self, sort: str, *stems: str) -> tuple["Context", Term]:
        """The context with a new variable, and that variable. It is called by a stem, if one is free."""
        taken = self.reserved.union(x.data for x in self.sequent.names)
        name = named(unused_name([*(x for x in stems if x.isalpha()), *_LETTERS[sort]], taken), sort)
        return self.at(self.sequent._replace(names=(*self.sequent.names, name))), name

    def conditions_on(self, *terms: Term) -> tuple[Term, ...]:
        """The plain conditions that speak of n alone, or are linked to the terms by shared names."""
        plain = [x for x in self.sequent.conditions() if not x.bound]
        names = set(variables(*terms))
        while linked := {y for x in plain if x.free & names for y in x.free} - names:
            names |= linked
        return tuple(x for x in plain if x.free <= names)

    def attempt(self, question: Hashable, answer: Callable[[Budget], Answer]) -> Answer | None:
        """An answer, which is remembered. None if it is out of reach, or takes more than a little work."""
        if question not in self._answers:
            try:
                self._answers[question] = answer(shares.EACH_QUESTION.of(self.spare))
            except OutOfTime:
                raise
            except (Stuck, LimitError, ClaimError):
                self._answers[question] = None
        found: Answer | None = self._answers[question]
        return found

    def values(self, term: Term, about: Term | None = None) -> list[Any] | None:
        """A known term's values at the samples for the names in `about`, or by default its own.

        A value is None where the term is undefined.
        """
        about = about or term
        conditions = self.conditions_on(about)
        names = tuple(variables(about, *conditions))
        is_costly = self.attempt(
            ("sums", about), lambda _: len(self.folder.unfolded(about).bound) > _FEW_SUMS
        )
        space = (names, conditions, _FEWER_PLAYERS if is_costly else _MOST_PLAYERS)

        def evaluated(budget: Budget) -> list[Any]:
            samples = self.attempt(space, lambda x: list(_samples(*space, x)))
            whole = self.folder.unfolded(term)
            return [_value(whole, sample, budget) for sample in samples or ()]

        return self.attempt((term, space), evaluated)

    def holds(self, test: Term) -> bool:
        """Whether the kernel shows a test on players, coalitions and sizes. Samples rule most out first."""
        values = self.values(test)
        return bool(values and all(x is True for x in values) and self.shows(choice(test, ZERO, ONE), "=="))

    def shows(self, term: Term, relation: str, bases: Sequence[str] = ()) -> bool:
        """Whether the kernel shows that the term is defined and has this relation to 0, with no facts."""
        conditions = self.conditions_on(term)

        def shown(budget: Budget) -> bool:
            whole = self.obligations.with_budget(budget).defined(self.folder.unfolded(term), conditions)
            return Identity(whole, conditions, budget).holds(relation, bases, {})

        return bool(self.attempt((term, relation, conditions, *bases), shown))


def _samples(
    names: Sequence[Term], conditions: Sequence[Term], most: int, budget: Budget
) -> Iterator[Sample]:
    generator, space = random.Random(0), Space(names, conditions, conditions)
    for n in sorted({*range(1, most + 1), *(x for x in space.critical_sizes if x <= _LARGEST_THRESHOLD)}):
        for point in islice(space.points(n, budget), _POINTS_AT_EACH_SIZE):
            reals = {x.data: Fraction(generator.randint(2, 99), 101) for x in names if x.sort == NUMBER}
            yield point.classes, point.by_name() | reals


def _value(term: Term, sample: Sample, budget: Budget) -> Any:
    classes, values = sample
    with suppress(Undefined):
        return Evaluator(classes, budget).value(term, values)
    return None
