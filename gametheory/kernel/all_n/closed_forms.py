"""Closed forms: sums of products of simple functions of the regions' sizes m_1, m_2, ... >= 0."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from gametheory.kernel import polynomials
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.budget import Budget, require_few
from gametheory.kernel.fixed_n.evaluation import Evaluator, Undefined
from gametheory.kernel.language.terms import Term
from gametheory.kernel.polynomials import Number, Poly

Form = tuple[int, ...]  # a constant, and then a slope for each size


class Factor(NamedTuple):
    """A function of a form: `at least 0`, `linear`, `factorial`, or `power` with `data` as its base.

    An `opaque` one is the unknown function `data` of labelled forms, which are 0 where none is listed.
    """

    kind: Kind
    form: Any
    data: Any = None


Powers = tuple[Factor, int]
Key = tuple[frozenset[Form], frozenset[Powers]]  # the forms that must be >= 0, and the other factors
Closed = dict[Key, Number]


def plus(a: Form, b: Form, times: int = 1) -> Form:
    return tuple(x + times * y for x, y in zip(a, b, strict=True))


def shifted(form: Form, by: int) -> Form:
    return (form[0] + by, *form[1:])


def complement(form: Form) -> Form:
    """The form that is >= 0 exactly where this one is not."""
    return (-form[0] - 1, *(-slope for slope in form[1:]))


def is_constant(form: Form) -> bool:
    return not any(form[1:])


def at_least_zero(form: Form) -> Form | bool:
    """Whether form >= 0, if its signs tell, and otherwise the same condition in lowest terms."""
    if min(form) >= 0 or max(form[0] + 1, *form[1:]) <= 0:
        return form[0] >= 0
    divisor = math.gcd(*form[1:])
    return form if divisor == 1 else tuple(x // divisor for x in form)


def include(total: Closed, coefficient: Number, factors: Iterable[Powers], budget: Budget) -> None:
    """Add a product to `total`, working out each factor whose form is a constant."""
    budget.tick()
    conditions: set[Form] = set()
    exponents: dict[Factor, int] = {}
    known: list[Powers] = []
    for factor, exponent in factors:
        kind, form, base = factor
        if kind == Kind.AT_LEAST_ZERO or (kind == Kind.POWER and base == 0):
            holds = at_least_zero(form if kind == Kind.AT_LEAST_ZERO else shifted(complement(form), 1))
            if holds is False:
                return
            if holds is not True:
                conditions.add(holds)
        elif kind == Kind.OPAQUE:
            factor = Factor(kind, frozenset(pair for pair in form if any(pair[1])), base)
            if isinstance(base, Term) and all(is_constant(x) for _, x in form):
                known.append((factor, exponent))
            else:
                exponents[factor] = exponents.get(factor, 0) + exponent
        elif is_constant(form):
            known.append((factor, exponent))
        elif base != 1:
            exponents[factor] = exponents.get(factor, 0) + exponent
    for factor, exponent in known:
        if not (value := _value(factor, budget)):
            return
        coefficient = polynomials.multiply(coefficient, polynomials.power(value, exponent, budget), budget)
    key = frozenset(conditions), frozenset(pair for pair in exponents.items() if pair[1])
    if coefficient := polynomials.add(total.pop(key, 0), coefficient):
        total[key] = coefficient
    require_few(len(total), 1 << 16)


def _value(factor: Factor, budget: Budget) -> Number:
    kind, form, data = factor
    if kind == Kind.OPAQUE:
        sizes = {x.data: 0 for x in data.free} | {label: x[0] for label, x in form}
        try:
            value: Number = Evaluator([], budget).value(data, sizes)
        except Undefined:
            return 0
        return value
    if kind == Kind.LINEAR:
        return int(form[0])
    if form[0] < 0 and (kind == Kind.FACTORIAL or isinstance(data, Poly)):
        return 0  # a condition beside it rules this out
    return (
        polynomials.factorial(form[0]) if kind == Kind.FACTORIAL else polynomials.power(data, form[0], budget)
    )


def factors_of(key: Key) -> list[Powers]:
    return [*((Factor(Kind.AT_LEAST_ZERO, form), 1) for form in key[0]), *key[1]]


def product(a: Closed, b: Closed, budget: Budget) -> Closed:
    total: Closed = {}
    for left, x in a.items():
        for right, y in b.items():
            include(total, polynomials.multiply(x, y, budget), factors_of(left) + factors_of(right), budget)
    return total


def moved(form: Form, changes: Mapping[int, Form]) -> Form:
    """The form with some of the sizes replaced by forms."""
    result = tuple(0 if r in changes else slope for r, slope in enumerate(form))
    for r, replacement in changes.items():
        if form[r]:
            result = plus(result, replacement, form[r])
    return result


def substituted(closed: Closed, changes: Mapping[int, Form], budget: Budget) -> Closed:
    def changed(kind: Kind, form: Any, data: Any) -> Factor:
        if kind == Kind.OPAQUE:
            return Factor(kind, [(label, moved(x, changes)) for label, x in form], data)
        return Factor(kind, moved(form, changes), data)

    total: Closed = {}
    for key, coefficient in closed.items():
        include(
            total, coefficient, ((changed(*factor), exponent) for factor, exponent in factors_of(key)), budget
        )
    return total
