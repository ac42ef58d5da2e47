"""What some instances of the axioms say of an unknown linear value on n players.

At known games and players, an axiom is a formula in the value's coefficients. Its linear equations are solved
by Gauss-Jordan elimination. The axioms name no player, so renaming the players turns each value that meets
them into another. A claim about all such values therefore still needs only one placement from each orbit.
"""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ..budget import Budget
from ..evidence import chosen, fields, require, typed
from ..language.claims import Claim
from ..language.sorts import TABLE
from ..polynomials import Monomial, Number, Poly, combination, from_terms, terms_of
from .counterexamples import read_counterexample
from .evaluation import Evaluator, Values
from .expansion import Setting, unknown_values
from .formulas import Formula, Row, conjuncts_of, joined


def constrained(claim: Claim, n: int, instances: Any, budget: Budget) -> Setting:
    """The claim's tables in terms of the coefficients that the instances leave free."""
    unknown = unknown_values([x for x in claim.free if x.sort == TABLE])
    solved: dict[Monomial, Number] = {}
    for row in conjuncts_of(joined(True, _instances(claim, n, instances, unknown, budget))):
        budget.tick()
        if not isinstance(row, Row) or row.relation != "==" or max(map(len, row.polynomial.terms)) > 1:
            continue
        if isinstance(rest := _reduced(row.polynomial, solved), Poly):
            pivot = max(rest.terms)
            solution = from_terms(
                {x: Fraction(-c, rest.terms[pivot]) for x, c in rest.terms.items() if x != pivot}
            )
            solved = {x: _reduced(y, {pivot: solution}) for x, y in solved.items()} | {pivot: solution}

    def in_free_terms(table: Callable[..., Number]) -> Callable[..., Number]:
        return lambda *place: _reduced(table(*place), solved)

    tables = {name: in_free_terms(table) for name, table in unknown.items()}
    return Setting(tables, joined(True, _instances(claim, n, instances, tables, budget)))


def _instances(claim: Claim, n: int, instances: Any, tables: Values, budget: Budget) -> Iterator[Formula]:
    for instance in typed(instances, list, "the instances"):
        label, data = fields(instance, "an instance", "of", "at")
        axiom = chosen(label, claim.axioms, "an axiom")
        values, _ = read_counterexample([x for x in axiom.free if x.sort != TABLE], n, data, budget)
        evaluator = Evaluator([1 << i for i in range(n)], budget)
        yield evaluator.value(axiom.whole, values | tables)
        require(
            not evaluator.meanings and not evaluator.hazards, "an instance is not a polynomial in the value"
        )


def _reduced(linear: Number, solved: Mapping[Monomial, Number]) -> Number:
    return combination((c, solved.get(x, from_terms({x: 1}))) for x, c in terms_of(linear).items())
