"""Readable candidates for a closed form, such as that of a basis game's coefficient.

The kernel's closed form is a sum of terms in the sizes of Venn regions, each under conditions on those sizes.
A candidate is the sum of the terms that apply at some sizes, rewritten in n, len(S), len(S & T) and so on.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import sympy

from gametheory.kernel.all_n.summation import Closed, Form, Frame, Kind
from gametheory.kernel.budget import Stuck
from gametheory.kernel.language import Term
from gametheory.kernel.polynomials import Number, terms_of

MINUS_ONE = sympy.Symbol("(-1)")  # as a number, SymPy would merge its powers into (-2)**k

# Sizes of the regions to try: all from a grid if the regions are few, and else a random sample.
_MOST_REGIONS_FOR_GRID = 3
_GRID_SIZES = (4, 3, 2, 1, 0)
_SAMPLED_SIZES = (0, 0, 1, 2, 3)
_MOST_SAMPLES = 200
# SymPy cannot be interrupted, so it gets only small expressions. A larger one would not read well anyway.
_MOST_MONOMIALS = 150

Group = tuple[Term, ...]  # coalitions that stand for their intersection; the empty group is N


def candidates(frame: Frame, closed: Closed, coalitions: dict[Term, str]) -> Iterator[Any]:
    """SymPy expressions in the coalitions' sizes. Each equals the closed form somewhere."""
    if sum(len(terms_of(coefficient)) for coefficient in closed.values()) > _MOST_MONOMIALS:
        raise Stuck("the closed form is too long")
    symbols = {group: _size_symbol([coalitions[x] for x in group]) for group in _subsets(list(coalitions))}
    regions = [_region_size(cell, frame, symbols) for cell, _ in frame.regions]
    for name, form in frame.integers:  # each is a size m, or is -1 - m
        integer = sympy.Symbol(name.data, integer=True)
        regions.append(integer if form[0] >= 0 else -1 - integer)
    for keys, signs in dict.fromkeys(_active_terms(closed, len(regions))):
        # First with each power of -1 at its value there, and then with those powers kept.
        for chosen_signs in (signs, [None] * len(keys)):
            terms = [
                _term(key, closed[key], regions, sign) for key, sign in zip(keys, chosen_signs, strict=True)
            ]
            yield from _with_coincidences(sympy.Add(*terms), symbols)


def _subsets(items: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    for size in range(len(items) + 1):
        yield from combinations(items, size)


def _size_text(names: Sequence[str]) -> str:
    return f"len({' & '.join(names)})" if names else "n"


def _size_symbol(names: Sequence[str]) -> Any:
    return sympy.Symbol(_size_text(names), integer=True)


def respelled_sizes(names: Sequence[str], texts: Sequence[str]) -> dict[Any, str]:
    """For each size in the candidates, its text when the coalitions `names` are written as `texts`."""
    groups = zip(_subsets(names), _subsets(texts), strict=True)
    return {_size_symbol(old): _size_text(new) for old, new in groups}


def _region_size(cell: frozenset[Term], frame: Frame, symbols: dict[Group, Any]) -> Any:
    """The size of a Venn region, by inclusion and exclusion, less the named players who sit there."""
    coalitions = {x for group in symbols for x in group}
    inside = coalitions & cell
    whole = sum(
        (-1) ** (len(group) - len(inside)) * x for group, x in symbols.items() if inside <= set(group)
    )
    return whole - sum(1 for seat in frame.named if coalitions & seat == inside)


def _with_coincidences(expression: Any, symbols: dict[Group, Any]) -> Iterator[Any]:
    """The expression, and what it becomes where coalitions are disjoint or nested.

    There the size of their intersection is 0, or is the size of one of them.
    """
    forms = [expression]
    for group, size in symbols.items():
        if len(group) > 1:
            forms.append(expression.subs(size, 0))
            forms += [expression.subs(size, symbols[(x,)]) for x in group]
    return (form for form in forms if not form.has(sympy.nan, sympy.zoo))  # a divisor may have become 0


def _at(form: Form, sizes: Sequence[Any]) -> Any:
    """The value of a linear form in the regions' sizes."""
    return form[0] + sum(slope * size for slope, size in zip(form[1:], sizes, strict=True))


def _sample_sizes(regions: int) -> Sequence[Sequence[int]]:
    if regions <= _MOST_REGIONS_FOR_GRID:
        return list(product(_GRID_SIZES, repeat=regions))
    generator = random.Random(0)
    return [generator.choices(_SAMPLED_SIZES, k=regions) for _ in range(_MOST_SAMPLES)]


def _active_terms(closed: Closed, regions: int) -> Iterator[tuple[tuple[Any, ...], tuple[int, ...]]]:
    """At some sizes of the regions: the keys of the terms that apply, and the sign of each one's powers."""
    for sizes in _sample_sizes(regions):
        keys, signs, is_opaque = [], [], False
        for conditions, factors in closed:
            if all(_at(form, sizes) >= 0 for form in conditions):
                keys.append((conditions, factors))
                signs.append(_sign_at(factors, sizes))
                is_opaque = is_opaque or any(map(_has_no_formula, (factor for factor, _ in factors)))
        if not is_opaque:
            yield tuple(keys), tuple(signs)


def _has_no_formula(factor: Any) -> bool:
    """The language has harmonic numbers of the first order only."""
    return bool(factor.kind is Kind.OPAQUE or (factor.kind is Kind.HARMONIC and factor.data != 1))


def _sign_at(factors: Any, sizes: Sequence[int]) -> int:
    """The sign of a term's powers of negative numbers."""
    flips = sum(
        _at(factor.form, sizes) * exponent for factor, exponent in factors if _is_negative(factor.data)
    )
    return -1 if flips % 2 else 1


def _is_negative(base: Any) -> bool:
    return hasattr(base, "denominator") and base < 0


def constant(number: Number) -> Any:
    """A number, or a polynomial in the reals, for SymPy."""
    return sympy.Add(*(sympy.Mul(c, *map(sympy.Symbol, m)) for m, c in terms_of(number).items()))


def _term(key: Any, coefficient: Number, regions: Sequence[Any], sign: int | None) -> Any:
    """One term of a closed form. `sign`, if given, stands for all the signs of its powers."""
    _, factors = key
    parts = [constant(coefficient), sign or 1]
    for (kind, form, base), exponent in factors:
        size = _at(form, regions)
        if kind == Kind.POWER:
            if _is_negative(base):
                base = -base
                if sign is None:
                    parts.append(_sign_of(size * exponent))
            parts.append(sympy.factor(constant(base)) ** sympy.expand(size * exponent))
        elif kind == Kind.LINEAR:
            parts.append(size**exponent)
        elif kind == Kind.HARMONIC:
            parts.append(sympy.harmonic(size) ** exponent)
        else:
            parts.append(sympy.factorial(size) ** exponent)
    # All at once: SymPy expands 2 * (n - 1), so one by one the result would depend on the factors' order.
    return sympy.Mul(*parts)


def _sign_of(exponent: Any) -> Any:
    """(-1)**exponent, without the exponent's even parts."""
    odd = [x for x, c in sympy.expand(exponent).as_coefficients_dict().items() if c % 2]
    return sympy.Mul(*(-1 if x == 1 else MINUS_ONE**x for x in odd))


def mixes_signs(expression: Any) -> bool:
    """Whether it adds terms that alternate and terms that do not. A condition on parity reads better."""
    return any(x.has(MINUS_ONE) for x in sympy.factor_terms(expression).atoms(sympy.Add))


def constant_factor(expression: Any, running: str) -> tuple[Any, Any]:
    """Two factors of the expression: one that may stand before a sum over `running`, and the rest."""
    # This errs on the safe side: for the running coalition T, len(T1) stays within the sum too.
    varying = [symbol for symbol in expression.free_symbols if running in symbol.name]
    outside, inside = expression.as_independent(*varying, as_Add=False)
    bases = [factor.as_base_exp()[0] for factor in outside.as_ordered_factors()]
    if not all(base == MINUS_ONE or base.is_Rational for base in bases):
        outside, inside = expression.as_coeff_Mul()  # more could be undefined where the sum is empty
    return outside, inside


def tidied(expression: Any) -> Iterator[Any]:
    """Forms of an expression, of which the shortest is likely what a person would write."""
    expanded = sympy.expand_power_exp(expression)
    whole_bases = expanded.replace(_has_fraction_as_base, _with_whole_base)
    combined = sympy.combsimp(whole_bases) if whole_bases.has(sympy.factorial) else whole_bases
    for form in (whole_bases, sympy.factor(combined)):
        if not form.has(sympy.gamma):
            yield form
            yield sympy.powsimp(form, combine="exp")


def _has_fraction_as_base(expression: Any) -> bool:
    return bool(expression.is_Pow and expression.base.is_Rational and expression.base.q > 1)


def _with_whole_base(power: Any) -> Any:
    """(p/q)**k as p**k * q**-k."""
    return sympy.Integer(power.base.p) ** power.exp * sympy.Integer(power.base.q) ** -power.exp
