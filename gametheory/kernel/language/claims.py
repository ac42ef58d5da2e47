"""A claim: a statement, its hypotheses, and the definitions that they use."""

from collections.abc import Mapping, Sequence

from gametheory.errors import LimitError
from gametheory.kernel.language.sorts import TRUTH
from gametheory.kernel.language.source import Source
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import logic, negated, variables

MOST_HYPOTHESES = 100
MOST_FREE_NAMES = 40


class Claim:
    """The texts, and the terms that they mean. `whole` says that the hypotheses imply the statement."""

    def __init__(self, statement: str, given: Sequence[str], define: Mapping[str, str]) -> None:
        if len(given) > MOST_HYPOTHESES:
            raise LimitError(f"There are more hypotheses than the limit of {MOST_HYPOTHESES}.")
        self.statement, self.given, self.define = statement, list(given), dict(define)
        self.reader = Reader(define)
        self.conclusion = self.reader.read(Source(statement, "The statement"), TRUTH)
        sources = (Source(text, f"Hypothesis {k}") for k, text in enumerate(given, 1))
        self.hypotheses = logic("and")
        for source in sources:  # one at a time, so that the limit on size is met early
            self.hypotheses = logic("and", *self.hypotheses.args, self.reader.read(source, TRUTH))
        self.whole = logic("or", negated(self.hypotheses), self.conclusion)
        self.free = variables(self.whole)
        if len(self.free) > MOST_FREE_NAMES:
            raise LimitError(f"There are more free names than the limit of {MOST_FREE_NAMES}.")
