"""Proofs for a fixed n: at each placement of the free names, no values make the claim fail.

The claim's failure is a formula in the unknown values. A case tree splits on its disjunctions, and ends each
case with a contradiction: a sum of terms that are each at least 0 by the assumptions, and that is negative.
For linear rows such a sum always exists (Farkas' lemma). For others its terms may be products of rows and
squares, as in the Positivstellensatz.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..budget import Budget, Rational
from ..evidence import chosen, fields, key_of, rational, require, texts, typed
from ..language.claims import Claim
from ..polynomials import Number, Poly, Variable, combination, from_terms, multiply
from .evaluation import Values
from .expansion import Setting, failures
from .formulas import Formula, Junction, Row, conjuncts_of, either_side


@dataclass(frozen=True)
class Branch:
    """What is assumed in one case: rows, and alternatives of which each has a part that holds."""

    rows: tuple[Row, ...] = ()
    alternatives: tuple[Junction, ...] = ()

    def assuming(self, formula: Formula) -> "Branch":
        """The branch with one more assumption. A `!=` becomes the alternative of `>` and `<`."""
        parts = [
            either_side(x) if isinstance(x, Row) and x.relation == "!=" else x for x in conjuncts_of(formula)
        ]
        return Branch(
            self.rows + tuple(x for x in parts if isinstance(x, Row)),
            self.alternatives + tuple(x for x in parts if isinstance(x, Junction) and not x.every),
        )


def placement_key(placement: Values, names: Sequence[str]) -> str:
    """How a certificate names a placement: by the bitmasks that it gives to these names."""
    return key_of(" ".join(f"{name}={placement.get(name)}" for name in names))


def check_cases(claim: Claim, n: int, evidence: Any, setting: Setting, budget: Budget) -> None:
    """The evidence has a case tree for each placement that does not cancel outright."""
    names, trees = fields(evidence, "a proof by cases", "names", "trees")
    typed(trees, dict, "the case trees")
    for placement, failure, _ in failures(claim, n, budget, setting, texts(names, "the placed names")):
        if failure is not False:
            tree = chosen(placement_key(placement, names), trees, "the case tree for a placement")
            _check_tree(Branch().assuming(failure), tree, budget)


def _check_tree(branch: Branch, tree: Any, budget: Budget) -> None:
    budget.tick()
    if "split" not in typed(tree, dict, "a case tree"):
        _check_contradiction({row.key: row for row in branch.rows}, fields(tree, "a leaf", "sum")[0], budget)
        return
    which, cases = fields(tree, "a split", "split", "cases")
    for part in chosen(which, {x.key: x for x in branch.alternatives}, "a split").parts:
        _check_tree(branch.assuming(part), chosen(part.key, typed(cases, dict, "cases"), "a case"), budget)


def _check_contradiction(rows: Mapping[str, Row], summands: Any, budget: Budget) -> None:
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


def _product(rows: Mapping[str, Row], summand: Any, budget: Budget) -> tuple[Rational, Number, bool]:
    """A summand's factor, the product that it multiplies, and whether that is positive.

    A summand is [factor, rows], or [factor, rows, polynomial].
    With an equation among its rows it is 0, whatever it is multiplied by. Without one, the factor must
    be positive and the polynomial is squared.
    """
    budget.tick()
    require(len(typed(summand, list, "a summand")) in (2, 3), "a summand has two or three parts")
    factor = rational(summand[0], "a multiplier")
    used = [chosen(key, rows, "a row") for key in typed(summand[1], list, "a summand's rows")]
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
