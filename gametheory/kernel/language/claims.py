"""A claim: a statement, its hypotheses and axioms, and the definitions and sorts that they use."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gametheory.errors import LimitError

from ..budget import Budget
from .free_names import implied_by_sort
from .sorts import INTEGER, ORDER, TABLE, TRUTH
from .source import Source, one_line
from .syntax import Reader
from .terms import Term, logic, negated, variables

MOST_HYPOTHESES = 100
MOST_FREE_NAMES = 40


class Wording(NamedTuple):
    """The texts of a claim, as its certificate holds them."""

    statement: str
    given: Sequence[str] = ()
    define: Mapping[str, str] = {}
    let: Mapping[str, str] = {}
    axioms: Mapping[str, str | Sequence[str]] = {}


class Claim:
    """The terms that a claim's texts mean.

    `whole` says that the hypotheses imply the statement. It must hold for all values of the names in `free`.
    Among those may be the tables of a linear value, of which only those count that meet the `axioms`.
    """

    def __init__(
        self,
        wording: Wording,
        budget: Budget | None = None,
        reader: Reader | None = None,
        title: str = "The statement",
    ) -> None:
        self.wording, self.reader = wording, reader or Reader(wording.define, wording.let)
        budget = budget or Budget(math.inf)
        budget.tick()
        axioms: dict[tuple[str, int], str] = {}
        for name, texts in wording.axioms.items():
            listed = [texts] if isinstance(texts, str) else texts
            axioms |= {(name, k): text for k, text in enumerate(listed, 1)}
        if max(len(wording.given), len(axioms)) > MOST_HYPOTHESES:
            raise LimitError(f"There are more hypotheses or axioms than the limit of {MOST_HYPOTHESES}.")
        self.conclusion = self.reader.read(Source(wording.statement, title), TRUTH)

        given: dict[str, Term] = {}
        for k, text in enumerate(wording.given, 1):
            budget.tick()
            source = Source(text, f"Hypothesis {k}")
            given[_label(source, given)] = self.reader.read(source, TRUTH)
            logic("and", *given.values())  # so that the limit on size is met early
        restricted = variables(self.conclusion, *given.values(), sorts=(INTEGER, ORDER))
        self.hypotheses = {f"let {x.data}": implied_by_sort(x) for x in restricted} | given
        """In their order, each under a label that does not depend on the others."""
        self.whole: Term = logic("or", negated(logic("and", *self.hypotheses.values())), self.conclusion)

        self.axioms: dict[str, Claim] = {
            f"axiom {name} ({k})": Claim(
                Wording(text, (), wording.define, wording.let), budget, self.reader, f"The axiom {name!r}"
            )
            for (name, k), text in axioms.items()
        }
        """Each is a claim of its own, so it holds for all values of its own free names."""
        tables = variables(*(axiom.whole for axiom in self.axioms.values()), sorts=(TABLE,))
        self.free: list[Term] = variables(self.whole, *tables)
        if len(self.free) > MOST_FREE_NAMES:
            raise LimitError(f"There are more free names than the limit of {MOST_FREE_NAMES}.")


def _label(hypothesis: Source, earlier: Mapping[str, Term]) -> str:
    """A hypothesis's text, on one line. One that is repeated gets primes."""
    label = f"given {one_line(hypothesis.text)}"
    while label in earlier:
        label += "'"
    return label
