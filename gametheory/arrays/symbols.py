"""Symbolic numbers in a form that adds quickly.

Nearly every algorithm here is linear, so a value is kept as a sum of opaque SymPy terms with
numeric coefficients. SymPy's own sums sort their terms at each step, and its polynomial rings store
an exponent for each of a game's 2**n symbols in every monomial.
"""

from fractions import Fraction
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
            if total := terms.get(term, 0) + sign * coefficient:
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
            return linear_form(expression(self) * expression(factor))
        return LinearForm({term: c * factor for term, c in self.terms.items()} if factor else {})

    __rmul__ = __mul__

    def __bool__(self) -> bool:
        return bool(self.terms)


def linear_form(value: Any) -> LinearForm:
    """The expanded form of a SymPy expression or a Python number."""
    import sympy

    if isinstance(value, int) and not value:
        return LinearForm({})
    expanded = value if isinstance(value, sympy.Symbol) else (sympy.S.One * value).expand()
    return LinearForm({term: _plain(c) for term, c in expanded.as_coefficients_dict().items() if c})


def quotient(numerator: Any, denominator: Any) -> LinearForm:
    """A ratio of SymPy expressions as one term. Expanding would repeat the denominator throughout."""
    ratio = (numerator / denominator).together()
    return linear_form(ratio) if ratio.is_number or numerator == denominator else LinearForm({ratio: 1})


def _plain(coefficient: Any) -> int | Fraction | float:
    if coefficient.is_Integer:
        return int(coefficient)
    return Fraction(int(coefficient.p), int(coefficient.q)) if coefficient.is_Rational else float(coefficient)


def expression(value: Any, denominator: int = 1) -> Any:
    """The SymPy expression value / denominator, for a linear form or an integer."""
    import sympy

    if not isinstance(value, LinearForm):
        return sympy.Rational(value, denominator)
    unit = Fraction(1, denominator)
    return sympy.Add(*(term * (c * unit) for term, c in value.terms.items()))
