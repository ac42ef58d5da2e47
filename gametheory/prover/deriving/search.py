"""The formulas that `derive` tries to prove, the shorter one first."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gametheory.errors import LimitError
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language import Term
from gametheory.prover.deriving.expressions import Expression
from gametheory.prover.deriving.one_size import formula_and_steps
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.terms.building import on_basis_game
from gametheory.prover.terms.printing import PRODUCT, text_of


class Guess(NamedTuple):
    """A formula, whether its coefficients are closed forms, and any help for its proof."""

    formula: str
    is_closed: bool
    guidance: Guidance = Guidance()


def guesses(expression: Expression, budget: Budget) -> Iterator[Guess]:
    """Closed formulas if there are any, and then one that leaves the coefficients as sums."""
    unclosed = _unclosed(expression, budget)  # while there is still time
    with suppress(Stuck, LimitError):
        from gametheory.prover.deriving.fitting import closed_formula  # it loads SymPy, which is slow

        yield Guess(closed_formula(expression, budget), True)
    if not expression.games:
        with suppress(Stuck, LimitError):
            formula, guidance = formula_and_steps(expression, budget)
            yield Guess(formula, True, guidance)
    yield Guess(unclosed, False)


def _unclosed(expression: Expression, budget: Budget) -> str:
    """The text of Σ_T (L(e_T) - L(0)) v_T + L(0), where L is the expression."""
    t = expression.running.data

    def value_at(game: Term | None) -> str:
        value = on_basis_game(expression.term, game, expression.basis, expression.running, budget)
        return text_of(value, above=PRODUCT)

    at_zero = [value_at(None)] if expression.has_constant_part else []
    sums = []
    for game in expression.games:
        coefficient = " - ".join([value_at(game), *at_zero])
        sums.append(f"sum(({coefficient}) * {expression.entry(game.data, t)} for {t} in subsets(N))")
    return " + ".join(sums + at_zero)
