"""Symbolic numbers in a form that adds quickly.

Nearly every algorithm here is linear, so a value is kept as a sum of opaque SymPy terms with
numeric coefficients. SymPy's own sums sort their terms at each step, and its polynomial rings store
an exponent for each of a game's 2**n symbols in every monomial.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any


class LinearForm:
    """A sum of SymPy terms, each with a non-zero coefficient."""

    __slots__ = ("terms",)

    def __init__(self, terms: dict[Any, Any]) -> None:
        self.terms = terms

    def _plus(self, other: Any, sign: int) -> "LinearForm":
        if not isinstance(other, LinearForm):
            other = linear_form(other)
        terms = dict(self.terms)
        for term, coefficient in other.terms.items():
            total = terms.get(term, 0) + sign * coefficient
            if total:
                terms[term] = total
            else:
                del terms[term]
        return LinearForm(terms)

    def __add__(self, other: Any) -> "LinearForm":
        return self._plus(other, 1)

    __radd__ = __add__

    def __sub__(self, other: Any) -> "LinearForm":
        return self._plus(other, -1)

    def __rsub__(self, other: Any) -> "LinearForm":
        return (-self)._plus(other, 1)

    def __neg__(self) -> "LinearForm":
        return self * -1

    def __mul__(self, factor: Any) -> "LinearForm":
        if isinstance(factor, LinearForm):
            return self._times(factor)
        if not factor:
            return LinearForm({})
        return LinearForm({term: c * factor for term, c in self.terms.items()})

    __rmul__ = __mul__

    def _times(self, other: "LinearForm") -> "LinearForm":
        terms: dict[Any, Any] = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                for term, c in _product(left, right):
                    terms[term] = terms.get(term, 0) + a * b * c
        return LinearForm({term: c for term, c in terms.items() if c})

    def __bool__(self) -> bool:
        return bool(self.terms)


@lru_cache(maxsize=1 << 14)
def _product(left: Any, right: Any) -> tuple[tuple[Any, Any], ...]:
    """The expanded product of two terms, as pairs of a term and its coefficient.

    It is cached because the same pairs recur in every entry of a table, and SymPy multiplies slowly.
    """
    if left.is_Symbol and right.is_Symbol:
        return ((left * right, 1),)
    return tuple(linear_form(left * right).terms.items())


def linear_form(value: Any) -> LinearForm:
    """The expanded form of a SymPy expression or a Python number."""
    import sympy

    if isinstance(value, int) and not value:
        return LinearForm({})
    expanded = value if isinstance(value, sympy.Symbol) else (sympy.S.One * value).expand()
    return LinearForm({term: _plain(c) for term, c in expanded.as_coefficients_dict().items() if c})


def quotients(numerators: Iterable[Any], denominator: LinearForm) -> list[LinearForm]:
    """Ratios of linear forms, each as one term. Expanding would repeat the denominator throughout."""
    lower_factor, lower = _primitive(denominator)
    inverse = 1 / expression(lower)

    def quotient(numerator: Any) -> LinearForm:
        if not numerator:
            return LinearForm({})
        factor, upper = _primitive(numerator)
        return LinearForm({expression(upper) * inverse: factor / lower_factor})

    return list(map(quotient, numerators))


def _primitive(form: Any) -> tuple[Fraction, LinearForm]:
    """A form as a common factor times a form with coprime integer coefficients, if it has no floats."""
    form = form if isinstance(form, LinearForm) else linear_form(form)
    coefficients = form.terms.values()
    if any(isinstance(c, float) for c in coefficients):
        return Fraction(1), form
    top = math.gcd(*(c.numerator for c in coefficients))
    bottom = math.lcm(*(c.denominator for c in coefficients))
    return Fraction(top, bottom), LinearForm({term: c * bottom // top for term, c in form.terms.items()})


def _plain(coefficient: Any) -> int | Fraction | float:
    """A SymPy number as a Python number."""
    if coefficient.is_Integer:
        return int(coefficient)
    if coefficient.is_Rational:
        return Fraction(int(coefficient.p), int(coefficient.q))
    return float(coefficient)


def expression(value: Any, denominator: int = 1) -> Any:
    """The SymPy expression value / denominator, for a linear form or an integer."""
    import sympy

    if not isinstance(value, LinearForm):
        return sympy.Rational(value, denominator)
    unit = Fraction(1, denominator)
    return sympy.Add(*(_multiple(term, c * unit) for term, c in value.terms.items()))


def _multiple(term: Any, coefficient: Fraction | float) -> Any:
    """The product coefficient * term. A product of powers is in SymPy's order already, so needs no sort."""
    import sympy

    if coefficient == 1 and not isinstance(coefficient, float):
        return term
    factors = sympy.Mul.make_args(term)
    if isinstance(coefficient, float) or not all(x.is_Symbol or x.is_Pow for x in factors):
        return term * coefficient
    return sympy.Mul(sympy.Rational(coefficient.numerator, coefficient.denominator), *factors, evaluate=False)
