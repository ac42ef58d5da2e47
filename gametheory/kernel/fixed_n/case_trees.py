"""Proofs for a fixed n: at each placement of the free names, no values make the claim fail.

The claim's failure is a formula in the unknown values. A case tree splits on its disjunctions, and ends each
case with a contradiction: a sum of terms that are each at least 0 by the assumptions, and that is negative.
For linear rows such a sum always exists (Farkas' lemma). For others its terms may be products of rows and
squares, as in the Positivstellensatz.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from gametheory.kernel.budget import Budget, Rational
from gametheory.kernel.evidence import fields, index, rational, require, typed
from gametheory.kernel.fixed_n.evaluation import Evaluator, Values
from gametheory.kernel.fixed_n.formulas import Formula, Junction, Row, both, either, either_side, opposite
from gametheory.kernel.fixed_n.orbits import placements, refined
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.sorts import COALITION, GAME, NUMBER, PLAYER
from gametheory.kernel.language.terms import Term
from gametheory.kernel.polynomials import (
    Number,
    Poly,
    Variable,
    combination,
    from_terms,
    multiply,
    variable,
    worth_variable,
)


def unknown_values(names: Sequence[Term]) -> Values:
    """A variable for each real, and one for each game at each coalition."""

    def game(name: str) -> Callable[[int], Poly]:
        return lru_cache(1 << 12)(lambda mask: variable(worth_variable(name, mask)))

    unknown = (x for x in names if x.sort in (GAME, NUMBER))
    return {x.data: game(x.data) if x.sort == GAME else variable(Variable(x.data)) for x in unknown}


def evaluators(names: Sequence[Term], n: int, budget: Budget) -> Iterator[tuple[Values, Evaluator]]:
    """Each placement of the players and coalitions among `names`, with an evaluator for it."""
    everyone = [(1 << n) - 1]
    for placement in placements([x for x in names if x.sort in (PLAYER, COALITION)], everyone, budget):
        if any(x.sort == GAME for x in names):  # an unknown game tells all players apart
            yield placement, Evaluator([1 << i for i in range(n)], budget)
        else:
            yield placement, Evaluator(refined(everyone, placement.values()), budget)


def failures(claim: Claim, n: int, budget: Budget) -> Iterator[tuple[Values, Formula, Evaluator]]:
    """Each placement, with the condition on the unknowns under which the claim is false or undefined."""
    for placement, evaluator in evaluators(claim.free, n, budget):
        holds = evaluator.value(claim.whole, unknown_values(claim.free) | placement)
        yield placement, both(either(opposite(holds), *evaluator.hazards), *evaluator.meanings), evaluator


@dataclass(frozen=True)
class Branch:
    """What is assumed in one case: rows, and alternatives of which each has a part that holds."""

    rows: tuple[Row, ...] = ()
    alternatives: tuple[Junction, ...] = ()

    def assuming(self, formula: Formula) -> "Branch":
        """The branch with one more assumption. A `!=` becomes the alternative of `>` and `<`."""
        parts: Sequence[Formula] = [formula]
        if isinstance(formula, Junction) and formula.every:
            parts = formula.parts
        parts = tuple(either_side(x) if isinstance(x, Row) and x.relation == "!=" else x for x in parts)
        return Branch(
            self.rows + tuple(x for x in parts if isinstance(x, Row)),
            self.alternatives + tuple(x for x in parts if isinstance(x, Junction) and not x.every),
        )


def check_fixed_n(claim: Claim, n: int, trees: Any, budget: Budget) -> None:
    """`trees` has a case tree for each placement that does not cancel outright."""
    left = typed(trees, list, "the list of case trees")[::-1]
    for _, failure, _ in failures(claim, n, budget):
        if failure is not False:
            require(left, "a placement has no case tree")
            _check_tree(Branch().assuming(failure), left.pop(), budget)
    require(not left, "there are more case trees than placements")


def _check_tree(branch: Branch, tree: Any, budget: Budget) -> None:
    budget.tick()
    if "split" not in typed(tree, dict, "a case tree"):
        _check_contradiction(branch.rows, fields(tree, "a leaf", "sum")[0], budget)
        return
    which, cases = fields(tree, "a split", "split", "cases")
    parts = branch.alternatives[index(which, len(branch.alternatives), "a split")].parts
    require(len(typed(cases, list, "cases")) == len(parts), "a split does not cover its cases")
    for part, case in zip(parts, cases, strict=True):
        _check_tree(branch.assuming(part), case, budget)


def _check_contradiction(rows: Sequence[Row], summands: Any, budget: Budget) -> None:
    """The summands are each 0 or more, and yet add up to a negative number, or to 0 with one positive."""
    products = (_product(rows, x, budget) for x in typed(summands, list, "a sum"))
    has_a_positive_summand = False

    def parts() -> Iterator[tuple[Rational, Number]]:  # one at a time, to bound the memory
        nonlocal has_a_positive_summand
        for factor, product, is_positive in products:
            has_a_positive_summand |= is_positive
            yield factor, product

    total = combination(parts())
    is_absurd = not isinstance(total, Poly) and (total < 0 or (total == 0 and has_a_positive_summand))
    require(is_absurd, "a sum is no contradiction")


def _product(rows: Sequence[Row], summand: Any, budget: Budget) -> tuple[Rational, Number, bool]:
    """A summand's factor, the product that it multiplies, and whether that is positive.

    A summand is [factor, rows], or [factor, rows, polynomial].
    With an equation among its rows it is 0, whatever it is multiplied by. Without one, the factor must
    be positive and the polynomial is squared.
    """
    budget.tick()
    require(len(typed(summand, list, "a summand")) in (2, 3), "a summand has two or three parts")
    factor = rational(summand[0], "a multiplier")
    used = [rows[index(k, len(rows), "a row")] for k in typed(summand[1], list, "a summand's rows")]
    vanishes = any(row.relation == "==" for row in used)
    require(vanishes or factor > 0, "the multiplier of an inequality is not positive")
    extra = [_polynomial(x) for x in summand[2:]]
    if extra and not vanishes:
        extra.append(extra[0])
    product: Number = 1
    for part in (*(row.polynomial for row in used), *extra):
        product = multiply(product, part, budget)
    return factor, product, not extra and all(row.relation == ">" for row in used)


def _polynomial(data: Any) -> Number:
    """A mapping from monomials, each of variables joined by spaces, to their coefficients."""
    terms = {}
    for text, coefficient in typed(data, dict, "a polynomial").items():
        monomial = tuple(map(Variable, sorted(typed(text, str, "a monomial").split())))
        terms[monomial] = rational(coefficient, "a coefficient")
    return from_terms(terms)
