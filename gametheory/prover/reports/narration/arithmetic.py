"""Sums and products as a person writes them. Each result is equal to its term wherever that is defined."""

import math
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction

from gametheory.kernel.all_n.summation import constant_of
from gametheory.kernel.budget import Rational
from gametheory.kernel.language import Term
from gametheory.prover.terms.building import ONE, ZERO, constant, times

Multiple = tuple[Rational, Term]

_SMALL = range(8)  # the exponents and the factorials that are worked out


def shape(term: Term) -> Hashable:
    """What two terms share only if they differ by no more than the names of the variables that they bind.

    The kernel's `signature` will not do: it tells apart neither calls nor the variables of outer binders.
    """
    numbers: dict[Term, int] = {}

    def of(part: Term) -> Hashable:
        if part in term.bound:
            return part.sort, numbers.setdefault(part, len(numbers))
        return part.op, getattr(part.data, "name", part.data), *map(of, part.args)

    return of(term)


def are_alike(a: Term, b: Term) -> bool:
    """Whether two terms have one shape."""
    return a.free == b.free and shape(a) == shape(b)


def neat(term: Term) -> Term:
    """A term whose parts are neat, with its numbers worked out and with no needless brackets."""
    if term.op in ("+", "-"):
        return combination(list(_summands(term)))
    if term.op in ("*", "/"):
        return combination([(1, term)])
    if term.op == "factorial" and (value := constant_of(term.args[0])) in _SMALL:
        return constant(math.factorial(int(value or 0)))
    if term.op != "**":
        return term
    base, exponent = map(constant_of, term.args)
    if base == 1 or exponent == 0:
        return ONE
    if base is not None and exponent is not None and exponent in _SMALL:
        return constant(base ** int(exponent))
    return term.args[0] if exponent == 1 else term


def as_multiple(term: Term) -> Multiple:
    """A product as a number, times one quotient in which no number is a factor."""
    scale, above, below = Fraction(1), list[Term](), list[Term]()
    for factor, is_above in _factors(term, True):
        if factor.op in ("+", "-") and all(sign * as_multiple(x)[0] < 0 for sign, x in _summands(factor)):
            scale, factor = -scale, combination([(-sign, x) for sign, x in _summands(factor)])
        value = constant_of(factor)
        if value is not None and (is_above or value):
            scale = scale * value if is_above else scale / value
        else:
            (above if is_above else below).append(factor)
    return scale, _with_powers(above) / _with_powers(below) if below else _with_powers(above)


def factors_above(term: Term) -> list[Term]:
    """The factors of a product, but for its divisors."""
    return [factor for factor, is_above in _factors(term, True) if is_above]


def combination(multiples: Sequence[Multiple]) -> Term:
    """Σ c * term. Like terms are added, a positive term comes first, and the constant comes last."""
    added: list[Multiple] = []
    for outer, product in multiples:
        inner, term = as_multiple(product)
        c = outer * inner
        k = next((k for k, (_, x) in enumerate(added) if are_alike(x, term)), None)
        if k is None:
            added.append((c, term))
        else:
            added[k] = (added[k][0] + c, term)
    added = sorted((x for x in added if x[0]), key=lambda x: x[1] == ONE)
    if first := next((x for x in added if x[0] > 0), None):
        added = [first, *(x for x in added if x is not first)]
    result = ZERO
    for c, term in added:
        part = _times(abs(Fraction(c)), term)
        if result == ZERO:
            result = part if c > 0 else _negative(part)
        else:
            result = result + part if c > 0 else result - part
    return result


def _negative(term: Term) -> Term:
    """The sign goes on the first factor, where it needs no brackets."""
    if term.op in ("*", "/"):
        return term.rebuilt(_negative(term.args[0]), term.args[1])
    return -term


def _times(size: Fraction, term: Term) -> Term:
    above, below = term.args if term.op == "/" else (term, ONE)
    above = times(constant(size.numerator), *(x for x, _ in _factors(above, True)))
    below = times(constant(size.denominator), *(x for x, _ in _factors(below, True)))
    return above if below == ONE else above / below


def _summands(term: Term, sign: int = 1) -> Iterator[tuple[int, Term]]:
    if term.op in ("+", "-"):
        yield from _summands(term.args[0], sign)
        yield from _summands(term.args[1], sign if term.op == "+" else -sign)
    else:
        yield sign, term


def _factors(term: Term, is_above: bool) -> Iterator[tuple[Term, bool]]:
    if term.op in ("*", "/"):
        yield from _factors(term.args[0], is_above)
        yield from _factors(term.args[1], is_above == (term.op == "*"))
    else:
        yield term, is_above


def _with_powers(factors: Sequence[Term]) -> Term:
    powers = []
    for k, factor in enumerate(factors):
        if not any(are_alike(factor, x) for x in factors[:k]):
            count = sum(are_alike(factor, x) for x in factors)
            powers.append(factor if count == 1 else factor**count)
    return times(*powers)
