"""Consequences of rows that are not linear: products of rows, and squares."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import NamedTuple

from gametheory.kernel import (
    Budget,
    Monomial,
    Number,
    Poly,
    Role,
    Row,
    add,
    from_terms,
    multiply,
    terms_of,
    variable,
)
from gametheory.prover.fixed_n.equations import reduced, solved

_MOST_CONSEQUENCES = 2500


class Consequence(NamedTuple):
    """The product of rows and an extra polynomial, which is squared unless a row is an equation."""

    rows: tuple[Row, ...]
    extra: Number | None = None

    def as_row(self, budget: Budget) -> Row:
        relations = {row.relation for row in self.rows}
        extras = [] if self.extra is None else [self.extra] * (1 if "==" in relations else 2)
        product: Number = 1
        for factor in (*(row.polynomial for row in self.rows), *extras):
            product = multiply(product, factor, budget)
        relation = "==" if "==" in relations else ">" if relations == {">"} and not extras else ">="
        return Row(Poly(terms_of(product)), relation)


def degree(row: Row) -> int:
    return max(map(len, row.polynomial.terms))


def consequences(rows: Sequence[Row], budget: Budget) -> list[Consequence]:
    return list(islice(_consequences(rows, budget), _MOST_CONSEQUENCES))


def _consequences(rows: Sequence[Row], budget: Budget) -> Iterator[Consequence]:
    equations = [row for row in rows if row.relation == "=="]
    others = [row for row in rows if row.relation != "=="]
    echelon = solved((row.polynomial for row in equations if degree(row) == 1), budget)
    for row in others:
        if degree(row) == 2:
            yield from (
                Consequence((), x)
                for x in _completed_squares(reduced(row.polynomial, echelon, budget), budget)
            )
    monomials = sorted({m for row in rows for m in row.polynomial.terms if len(m) > 1})
    yield from (Consequence((), from_terms({m[::2]: 1})) for m in monomials if m[::2] == m[1::2])
    for inverse in sorted({x for m in monomials for x in m if x.role is Role.AUXILIARY}):
        yield from (Consequence((row,), variable(inverse)) for row in others if degree(row) == 1)
        monomials += [tuple(sorted((inverse, *m))) for m in monomials if m.count(inverse) == 1]
    yield from _multiples(equations, monomials, budget)
    wanted = set(monomials)
    for a, b in combinations([row for row in others if degree(row) == 1], 2):
        budget.tick()
        if any(tuple(sorted(x + y)) in wanted for x in a.polynomial.terms for y in b.polynomial.terms):
            yield Consequence((a, b))


def _multiples(equations: Sequence[Row], monomials: list[Monomial], budget: Budget) -> Iterator[Consequence]:
    """Multiples of equations that can cancel the given monomials, or those that such multiples bring in."""
    known, made, most = set(monomials), set(), max(map(len, monomials), default=0)
    for monomial in monomials:  # the list grows
        for row in equations:
            budget.tick()
            for part in row.polynomial.terms:
                rest = tuple(sorted((Counter(monomial) - Counter(part)).elements()))
                if part and rest and len(rest) + len(part) == len(monomial) and (row, rest) not in made:
                    made.add((row, rest))
                    yield Consequence((row,), from_terms({rest: 1}))
                    fresh = {tuple(sorted(rest + x)) for x in row.polynomial.terms} - known
                    monomials += sorted(x for x in fresh if 1 < len(x) <= most)
                    known |= fresh


def _completed_squares(quadratic: Number, budget: Budget) -> Iterator[Number]:
    """Linear forms whose squares make up the quadratic, as far as completing the square goes."""
    while pivot := next((m for m in sorted(terms_of(quadratic)) if len(m) == 2 and m[0] == m[1]), None):
        terms, x = terms_of(quadratic), pivot[0]
        mixed = {
            tuple(y for y in m if y != x): Fraction(c, 2 * terms[pivot])
            for m, c in terms.items()
            if m.count(x) == 1
        }
        form = from_terms({(x,): 1, **mixed})
        yield form
        quadratic = add(quadratic, multiply(terms[pivot], multiply(form, form, budget), budget), -1)
