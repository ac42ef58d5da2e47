"""Readable candidates for the coefficient of a basis game, from its closed forms."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import sympy

from gametheory.kernel import Closed, Form, Frame, Kind, Number, Stuck, Term, terms_of

MINUS_ONE = sympy.Symbol("(-1)")  # as a number, SymPy would merge its powers into (-2)**k

_MOST_SAMPLES = 200
# SymPy cannot be interrupted, so it gets only small expressions. A larger one would not read well anyway.
_MOST_MONOMIALS = 150


def candidates(frame: Frame, closed: Closed, coalitions: dict[Term, str]) -> Iterator[Any]:
    """SymPy expressions in the coalitions' sizes. Each equals the closed form somewhere."""
    if sum(len(terms_of(coefficient)) for coefficient in closed.values()) > _MOST_MONOMIALS:
        raise Stuck("the closed form is too long")
    symbols = {
        group: sympy.Symbol(
            f"len({' & '.join(coalitions[x] for x in group)})" if group else "n", integer=True
        )
        for size in range(len(coalitions) + 1)
        for group in combinations(coalitions, size)
    }
    regions = [_region_size(cell, frame, symbols) for cell, _ in frame.regions]
    for terms, signs in dict.fromkeys(_active_terms(closed, len(regions))):
        for parity in (signs, None):
            plain = sympy.Add(
                *(
                    _term(key, closed[key], regions, parity[k] if parity else None)
                    for k, key in enumerate(terms)
                )
            )
            for form in (plain, *(plain.subs(symbols[a], x) for a, x in _coincidences(symbols))):
                if not form.has(sympy.nan, sympy.zoo):  # a coincidence can make a divisor 0
                    yield form


def _region_size(cell: frozenset[Term], frame: Frame, symbols: dict[tuple[Term, ...], Any]) -> Any:
    """By inclusion and exclusion, less the named players who sit there."""
    inside = {x for group in symbols for x in group if x in cell}
    whole = sum(
        (-1) ** (len(group) - len(inside)) * x for group, x in symbols.items() if inside <= set(group)
    )
    return whole - sum({x for x in named if (x,) in symbols} == inside for named in frame.named)


def _coincidences(symbols: dict[tuple[Term, ...], Any]) -> Iterator[tuple[tuple[Term, ...], Any]]:
    """Where coalitions are nested or disjoint, the size of their intersection has a simpler name."""
    return ((group, x) for group in symbols if len(group) > 1 for x in (0, *(symbols[(y,)] for y in group)))


def _active_terms(closed: Closed, width: int) -> Iterator[tuple[tuple[Any, ...], tuple[int, ...]]]:
    """At some sizes of the regions: the terms whose conditions hold, and the sign of each one's powers."""
    generator = random.Random(0)
    sizes: Sequence[Sequence[int]] = (
        list(product((4, 3, 2, 1, 0), repeat=width))
        if width < 4
        else [generator.choices((0, 0, 1, 2, 3), k=width) for _ in range(_MOST_SAMPLES)]
    )
    for point in sizes:

        def at(form: Form, point: Sequence[int] = point) -> int:
            return form[0] + sum(slope * m for slope, m in zip(form[1:], point, strict=True))

        terms = tuple(key for key in closed if all(at(form) >= 0 for form in key[0]))
        if not any(x.kind == Kind.OPAQUE for key in terms for x, _ in key[1]):
            flips = (sum(at(x.form) * e for x, e in key[1] if _is_negative(x.data)) for key in terms)
            yield terms, tuple(1 - 2 * (k % 2) for k in flips)


def _is_negative(base: Any) -> bool:
    return hasattr(base, "denominator") and base < 0


def constant(number: Number) -> Any:
    """A number, or a polynomial in the reals, for SymPy."""
    return sympy.Add(*(sympy.Mul(c, *map(sympy.Symbol, m)) for m, c in terms_of(number).items()))


def _term(key: Any, coefficient: Number, regions: Sequence[Any], sign: int | None) -> Any:
    result = constant(coefficient) * (sign or 1)
    for (kind, form, base), exponent in key[1]:
        size = form[0] + sum(slope * region for slope, region in zip(form[1:], regions, strict=True))
        if kind == Kind.POWER:
            if _is_negative(base):
                result *= 1 if sign else _sign_of(size * exponent)
                base = -base
            result *= sympy.factor(constant(base)) ** sympy.expand(size * exponent)
        else:
            result *= (size if kind == Kind.LINEAR else sympy.factorial(size)) ** exponent
    return result


def _sign_of(exponent: Any) -> Any:
    """(-1)**exponent, without the exponent's even parts."""
    odd = [x for x, c in sympy.expand(exponent).as_coefficients_dict().items() if c % 2]
    return sympy.Mul(*(-1 if x == 1 else MINUS_ONE**x for x in odd))


def mixes_signs(expression: Any) -> bool:
    """Whether it adds terms that alternate and terms that do not. A condition on parity reads better."""
    return any(x.has(MINUS_ONE) for x in sympy.factor_terms(expression).atoms(sympy.Add))


def tidied(expression: Any) -> Iterator[Any]:
    """Forms of an expression, of which the shortest is likely what a person would write."""
    expanded = sympy.expand_power_exp(expression)
    twos = expanded.replace(lambda x: x.is_Pow and x.base.is_Rational and x.base.q > 1, _with_whole_base)
    for form in (
        twos,
        sympy.factor(sympy.combsimp(twos)) if twos.has(sympy.factorial) else sympy.factor(twos),
    ):
        if not form.has(sympy.gamma):
            yield form
            yield sympy.powsimp(form, combine="exp")


def _with_whole_base(power: Any) -> Any:
    return sympy.Integer(power.base.p) ** power.exp * sympy.Integer(power.base.q) ** -power.exp


def as_text(expression: Any, times: str = "") -> str:
    """An expression of the claim language, optionally times one more factor."""
    above: list[str] = []
    below: list[str] = []
    sign, rest = expression.as_coeff_Mul()
    for factor in [abs(sympy.numer(sign)), 1 / sympy.denom(sign), *sympy.Mul.make_args(rest)]:
        base, exponent = (
            (sympy.denom(factor), -sympy.S.One)
            if factor.is_Rational and factor.q > 1
            else factor.as_base_exp()
        )
        inverse = exponent.is_negative or (exponent.could_extract_minus_sign() and base != MINUS_ONE)
        shown = sympy.Pow(base, -exponent, evaluate=False) if inverse else factor
        if inverse and exponent == -1:
            shown = base
        if shown != 1:
            (below if inverse else above).append(f"({_spaced(shown)})" if shown.is_Add else _spaced(shown))
    top = " * ".join(above + [times] * bool(times)) or "1"
    bottom = f" / ({' * '.join(below)})" if len(below) > 1 else "".join(f" / {x}" for x in below)
    return "-" * bool(sign < 0) + top + bottom


def _spaced(expression: Any) -> str:
    return re.sub(r"(?<!\*)([*/])(?!\*)", r" \1 ", _Printer().doprint(expression))


class _Printer(sympy.printing.StrPrinter):  # type: ignore[misc]
    def _print_Add(self, expression: Any, order: Any = None) -> str:
        """Positive terms first, and constants last: n - len(T) - 1."""
        terms = sorted(expression.args, key=lambda x: (x.could_extract_minus_sign(), x.is_number, str(x)))
        return " + ".join(map(self._print, terms)).replace("+ -", "- ")
