"""Exact numbers and polynomials."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from gametheory.kernel.budget import Budget, Rational, bits, modest, require_bits, require_few

Monomial = tuple[str, ...]  # variables in sorted order, each as often as its power

_MOST_DEGREE = 1000


class Poly:
    """A polynomial with rational coefficients, none of them zero. It is never changed in place."""

    __slots__ = ("_hash", "terms")

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms, self._hash = terms, 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        self._hash = self._hash or hash(frozenset(self.terms.items()))
        return self._hash

    def __repr__(self) -> str:
        return f"Poly({sorted(self.terms.items())})"


# A constant is always a plain number, never a Poly, so `isinstance` tells what is known.
Number = int | Fraction | Poly


def variable(name: str) -> Poly:
    return Poly({(name,): 1})


def terms_of(number: Number) -> dict[Monomial, Rational]:
    return number.terms if isinstance(number, Poly) else {(): number} if number else {}


def from_terms(terms: dict[Monomial, Rational]) -> Number:
    return _number({monomial: modest(c) for monomial, c in terms.items() if c})


def _number(terms: dict[Monomial, Rational]) -> Number:
    return Poly(terms) if any(terms) else terms.get((), 0)


def combination(parts: Iterable[tuple[Rational, Number]]) -> Number:
    """The sum of factor * number over the parts."""
    total: dict[Monomial, Rational] = {}
    for factor, number in parts:
        _add_multiple(total, factor, number)
    return _number(total)


def _add_multiple(total: dict[Monomial, Rational], factor: Rational, number: Number) -> None:
    is_one, minus = factor == 1, -factor
    for monomial, c in terms_of(number).items() if factor else ():
        c = c if is_one else factor if c == 1 else minus if c == -1 else modest(c * factor)
        if monomial in total:
            c = _ratio_sum(*total.pop(monomial).as_integer_ratio(), *c.as_integer_ratio())
            if not c:
                continue
        total[monomial] = c
    require_few(len(total))


@lru_cache(maxsize=1 << 10)
def _ratio_sum(p: int, q: int, r: int, s: int) -> Rational:
    """p/q + r/s. A symmetric sum meets the same few fractions again and again, and adding them is slow."""
    return modest(p + r if q == s == 1 else Fraction(p * s + r * q, q * s))


def add(a: Number, b: Number, sign: int = 1) -> Number:
    """A + sign * b."""
    if isinstance(a, Poly) or isinstance(b, Poly):
        total = terms_of(a).copy()
        _add_multiple(total, sign, b)
        return _number(total)
    return modest(a + b if sign == 1 else a + sign * b)


def multiply(a: Number, b: Number, budget: Budget) -> Number:
    if not isinstance(a, Poly):
        if not isinstance(b, Poly):
            return modest(a * b)
        budget.tick()
        return b if a == 1 else from_terms({monomial: a * c for monomial, c in b.terms.items()})
    if not isinstance(b, Poly):
        return multiply(b, a, budget)
    degree = max(map(len, a.terms)) + max(map(len, b.terms))
    require_few(degree, _MOST_DEGREE)
    total: dict[Monomial, Rational] = {}
    for left, x in a.terms.items():
        budget.tick()
        for right, y in b.terms.items():
            monomial = tuple(sorted(left + right))
            total[monomial] = modest(total.get(monomial, 0) + x * y)
        require_few(len(total) * (1 + degree // 16))
    return from_terms(total)


def power(base: Number, exponent: int, budget: Budget) -> Number:
    """Base ** exponent, with 0 ** 0 == 1. A negative exponent needs a rational base other than 0."""
    if isinstance(base, Poly):
        if exponent < 0:
            raise ArithmeticError("a polynomial has no inverse")
        result: Number = 1
        for _ in range(exponent):
            result = multiply(result, base, budget)
        return result
    if base in (0, 1, -1):
        exponent = exponent if abs(exponent) < 2 else (2 + exponent % 2) * (1 if exponent > 0 else -1)
    require_bits((bits(base) - 1) * abs(exponent))
    return modest(base**exponent if exponent >= 0 else Fraction(base) ** exponent)


def factorial(k: int) -> int:
    require_bits(k * max(0, k.bit_length() - 2))
    return math.factorial(k)


def binomial(m: int, k: int) -> int:
    if not 0 <= k <= m:
        return 0
    require_bits(min(m, min(k, m - k) * m.bit_length()))
    return math.comb(m, k)
