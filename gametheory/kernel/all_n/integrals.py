"""Step 4 for all n: running factorials as Beta integrals, under which the sum splits player by player.

a! b! / (a + b + 1)! is the integral of t**a * (1 - t)**b over [0, 1], for integers a, b >= 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product

from gametheory.kernel import polynomials
from gametheory.kernel.all_n.closed_forms import Factor, Form, Powers, is_constant, plus, shifted
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.all_n.summands import Summand, contribution
from gametheory.kernel.budget import Budget, Rational, Stuck, require_few
from gametheory.kernel.polynomials import (
    Number,
    Poly,
    Role,
    Variable,
    add,
    combination,
    multiply,
    power,
    terms_of,
)

Results = list[tuple[Number, list[Powers]]]


@dataclass
class _Integral:
    """The integral over t of t**left * (1 - t)**right * (t - root)**middle."""

    t: Variable
    left: Form
    right: Form
    middle: Form
    root: Rational | None = None


def integrated(summand: Summand, budget: Budget) -> tuple[list[Form], Results]:
    """Forms that must be >= 0, and products that add up to the summand where they are."""
    needed, pinned, pairs = _beta_pairs(summand)
    integrals = [
        _Integral(Variable(f"@t{k}", Role.INTEGRATION), summand.lowest(a), summand.lowest(b), summand.zero)
        for k, (a, b) in enumerate(pairs)
    ]
    conditions = [*map(summand.lowest, needed), *(form for x in integrals for form in (x.left, x.right))]
    raised = [(x.data, x.vectors[0]) for x in summand.weights if x.kind == Kind.POWER]
    factors = [
        *summand.factors,
        *pinned,
        *((Factor(Kind.POWER, summand.lowest(x), base), 1) for base, x in raised),
    ]
    for integral, (a, b) in zip(integrals, pairs, strict=True):
        t = polynomials.variable(integral.t)
        raised += [(t, a), (add(1, t, -1), b)]
    rest = summand.coefficient
    for classes, size in summand.parts:
        values = dict(classes)
        for base, vector in raised:  # each exponent's least value has been taken out already
            least = min(contribution(vector, s) for s in classes)
            values = {
                s: multiply(x, power(base, contribution(vector, s) - least, budget), budget)
                for s, x in values.items()
            }
        total = combination((1, x) for x in values.values())
        if is_constant(size):
            rest = multiply(rest, power(total, size[0], budget), budget)
        else:
            factors.append((Factor(Kind.POWER, size, _absorbed(total, size, integrals, budget)), 1))
    results: Results = []
    for monomial, c in terms_of(rest).items():
        reals = polynomials.from_terms({tuple(x for x in monomial if x.role is not Role.INTEGRATION): c})
        for picks in product(*(_values(x, monomial.count(x.t), budget) for x in integrals)):
            coefficient = reals
            for scale, _ in picks:
                coefficient = multiply(coefficient, scale, budget)
            results.append((coefficient, [*factors, *(factor for _, more in picks for factor in more)]))
            require_few(len(results), 1 << 16)
    return conditions, results


def _beta_pairs(summand: Summand) -> tuple[list[Form], list[Powers], list[tuple[Form, Form]]]:
    """The weights as pinned factorials times Beta integrals, where each vector needed is >= 0."""
    above: list[Form] = []
    below: list[Form] = []
    for kind, (vector, *_), data in summand.weights:
        if kind in (Kind.AT_LEAST_ZERO, Kind.OPAQUE):
            raise Stuck("a condition or an unknown function of a running size")
        if kind != Kind.POWER:  # x is x! / (x - 1)!
            (above if data > 0 else below).append(vector)
            (below if data > 0 else above).extend([shifted(vector, -1)] * (kind == Kind.LINEAR))
    needed = [*above, *below, *(x.vectors[0] for x in summand.weights if x.kind == Kind.POWER)]
    pinned: list[Powers] = []
    pairs: list[tuple[Form, Form]] = []
    while True:
        for side, exponent in ((above, 1), (below, -1)):
            for vector in list(filter(summand.pins, side)):
                pinned.append((Factor(Kind.FACTORIAL, summand.lowest(vector)), exponent))
                side.remove(vector)
        if equal := next(((a, c) for a, c in product(above, below) if summand.same(a, c)), None):
            above.remove(equal[0])
            below.remove(equal[1])
        elif not above and not below:
            return needed, pinned, pairs
        else:
            a, b, is_listed = next(_candidates(above, below, summand), (None, None, False))
            if a is None or b is None:
                raise Stuck("factorials that form no Beta integral")
            pairs.append((a, b))
            above.remove(a)
            above.remove(b) if is_listed else below.append(b)
            above.append(shifted(plus(a, b), 1))


def _candidates(above: list[Form], below: list[Form], summand: Summand) -> Iterator[tuple[Form, Form, bool]]:
    """Pairs a, b for which (a + b + 1)! is pinned or cancels, with whether b! is among the factors."""
    yield from ((a, b, True) for a, b in combinations(above, 2) if summand.pins(plus(a, b)))
    for (a, b), c in product(combinations(above, 2), below):
        if summand.pins(plus(plus(a, b), c, -1)):
            yield a, b, True
    yield from (
        (a, shifted(plus(c, a, -1), -1), False)
        for a, c in product(above, below)
        if summand.pins(plus(c, a, -1))
    )


def _absorbed(total: Number, size: Form, integrals: list[_Integral], budget: Budget) -> Number:
    """Move the factors of total ** size that hold a t into the integrals. The base that is left."""
    for integral in integrals:
        low, total = _stripped(total, integral.t)
        high, mirrored = _stripped(_recentred(total, integral.t, 1, -1, budget), integral.t)
        total = _recentred(mirrored, integral.t, 1, -1, budget)
        integral.left, integral.right = plus(integral.left, size, low), plus(integral.right, size, high)
    for integral in integrals:
        if terms_of(total).keys() == {(), (integral.t,)}:
            slope = terms_of(total)[(integral.t,)]
            root = Fraction(-terms_of(total)[()], slope)
            if integral.root in (None, root):
                integral.root, integral.middle = root, plus(integral.middle, size)
                return slope
    if isinstance(total, Poly) and any(
        x.role is Role.INTEGRATION for monomial in total.terms for x in monomial
    ):
        raise Stuck("an integral with no closed form")
    return total


def _stripped(number: Number, t: Variable) -> tuple[int, Number]:
    """The highest power of t that divides the number, and the quotient."""
    order = min((monomial.count(t) for monomial in terms_of(number)), default=0)
    if not order:
        return 0, number
    return order, polynomials.from_terms(
        {m[: m.index(t)] + m[m.index(t) + order :]: c for m, c in terms_of(number).items()}
    )


def _recentred(number: Number, t: Variable, start: Rational, sign: int, budget: Budget) -> Number:
    """The number with start + sign * t in place of t."""
    image = add(start, polynomials.variable(t), sign)
    return combination(
        (
            c,
            multiply(
                polynomials.from_terms({tuple(x for x in m if x != t): 1}),
                power(image, m.count(t), budget),
                budget,
            ),
        )
        for m, c in terms_of(number).items()
    )


def _values(integral: _Integral, extra: int, budget: Budget) -> Results:
    """The integral, with t**extra as one more factor."""
    left, right, root = shifted(integral.left, extra), integral.right, integral.root
    if root is None:
        exponents = ((left, 1), (right, 1), (shifted(plus(left, right), 1), -1))
        return [(1, [(Factor(Kind.FACTORIAL, form), exponent) for form, exponent in exponents])]
    if not (is_constant(left) and is_constant(right)) or min(left[0], right[0]) < 0:
        raise Stuck("an integral with no closed form")
    t = polynomials.variable(integral.t)
    rest = multiply(power(t, left[0], budget), power(add(1, t, -1), right[0], budget), budget)
    results: Results = []
    for monomial, c in terms_of(
        _recentred(rest, integral.t, root, 1, budget)
    ).items():  # in powers of t - root
        exponent = shifted(integral.middle, len(monomial) + 1)
        for sign, end in ((1, 1 - root), (-1, -root)):
            results.append(
                (sign * c, [(Factor(Kind.POWER, exponent, end), 1), (Factor(Kind.LINEAR, exponent), -1)])
            )
    return results
