"""Step 5 for all n: show that a closed form is zero, non-negative or positive at all sizes."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gametheory.kernel import polynomials
from gametheory.kernel.all_n.closed_forms import (
    Closed,
    Factor,
    Form,
    Powers,
    at_least_zero,
    complement,
    include,
    moved,
    plus,
    shifted,
    substituted,
)
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.budget import Budget, require_few
from gametheory.kernel.polynomials import Number, Poly, Role, Variable, combination, multiply, power, terms_of

MARGIN = Variable("@margin")  # a positive real, by which every strict hypothesis holds

Change = dict[int, Form]


class Case(NamedTuple):
    """A closed form, at the sizes where each of `bounds` is >= 0."""

    closed: Closed
    bounds: frozenset[Form]
    sizes: tuple[Form, ...]  # the regions' sizes, in terms of the present ones
    tried: frozenset[int] = frozenset()  # the sizes that were split in the hope of showing a sign

    def changed(self, change: Change, budget: Budget) -> "Case":
        bounds = frozenset(moved(form, change) for form in self.bounds)
        sizes = tuple(moved(form, change) for form in self.sizes)
        return Case(substituted(self.closed, change, budget), bounds, sizes, self.tried)


class Family(NamedTuple):
    """Terms that differ only by a rational function: shared factors times linear ones times a polynomial."""

    bases: frozenset[tuple[int, Number]]
    shared: frozenset[Powers]
    linear: dict[Form, int]
    polynomial: Number


def open_cases(whole: Case, relation: str, budget: Budget) -> Iterator[Case]:
    """The parts of a case in which `closed relation 0` could not be shown."""
    pending = [whole]
    while pending:
        require_few(len(pending), 1 << 12)
        case = pending.pop()
        if (cases := _next_cases(case, relation, budget)) is None:
            yield case
        pending += reversed(cases or [])


def _next_cases(case: Case, relation: str, budget: Budget) -> list[Case] | None:
    """Cases that together cover this one: none if it is settled, and None if nothing is left to try."""
    budget.tick()
    tests = set(map(at_least_zero, case.bounds))
    bounds = sorted(form for form in tests if not isinstance(form, bool))
    if False in tests or any(at_least_zero(plus(a, b)) is False for a in bounds for b in bounds):
        return []
    case = case._replace(bounds=frozenset(bounds))
    if change := next(_forced(bounds), None):
        return [case.changed(change, budget)]
    case = case._replace(closed=without_zeros(case.closed, budget))
    if not case.closed and relation != ">":
        return []
    if conditions := Counter(form for key in case.closed for form in key[0]):
        form = max(sorted(conditions), key=conditions.__getitem__)
        return [_assuming(case, side, budget) for side in (form, complement(form))]
    found = families(case.closed, budget) if relation != "==" else []
    signs = list(map(_sign, found))
    if signs and all(signs) and (relation == ">=" or ">" in signs):
        return []
    return _split(case, bounds, found, budget)


def _forced(bounds: list[Form]) -> Iterator[Change]:
    """Substitutions that lose no point within the bounds."""
    for form in bounds:
        sizes = [r for r in range(1, len(form)) if form[r]]
        rising = [r for r in sizes if form[r] > 0]
        if not rising and not form[0]:
            yield dict.fromkeys(sizes, (0,) * len(form))
        elif len(rising) == 1 and form[rising[0]] == 1 and form[0] <= 0:  # m >= x >= 0, so m is x + m'
            yield {rising[0]: tuple(1 if r == rising[0] else -slope for r, slope in enumerate(form))}


def _assuming(case: Case, form: Form, budget: Budget) -> Case:
    closed: Closed = {}
    for (conditions, factors), coefficient in case.closed.items():
        if complement(form) not in conditions:
            others = [(Factor(Kind.AT_LEAST_ZERO, x), 1) for x in conditions if x != form]
            include(closed, coefficient, [*others, *factors], budget)
    return case._replace(closed=closed, bounds=case.bounds | {form})


def _split(case: Case, bounds: list[Form], found: list[Family], budget: Budget) -> list[Case] | None:
    """Split a size into even and odd, or into 0 and more, where that may settle the case."""
    width = len(case.sizes) + 1

    def parts(r: int, *images: tuple[int, int]) -> list[Case]:
        forms = [
            tuple(start if k == 0 else slope * (k == r) for k in range(width)) for start, slope in images
        ]
        return [case.changed({r: form}, budget) for form in forms]

    alternating = [r for x in found for r, base in x.bases if not isinstance(base, Poly) and base < 0]
    if alternating:
        return parts(min(alternating), (0, 2), (1, 2))
    for form in bounds:  # each such split brings the bound's constant nearer to deciding it
        towards = [r for r in range(1, width) if form[r] * (2 * form[0] + 1) < 0]
        if towards and (min(form[1:]) >= 0 or max(form[1:]) <= 0):
            return parts(towards[0], (0, 0), (1, 1))
    used = {
        r
        for _, key in case.closed
        for x, _ in key
        if x.kind != Kind.OPAQUE
        for r in range(1, width)
        if x.form[r]
    }
    if found and (fresh := used - case.tried):
        case = case._replace(tried=case.tried | {min(fresh)})
        return parts(min(fresh), (0, 0), (1, 1))
    return None


def without_zeros(closed: Closed, budget: Budget) -> Closed:
    """Drops each set of terms that stand under the same conditions and cancel."""
    groups: dict[frozenset[Form], Closed] = defaultdict(dict)
    for key, coefficient in closed.items():
        groups[key[0]][key] = coefficient
    kept = (group for group in groups.values() if len(group) == 1 or families(group, budget))
    return {key: coefficient for group in kept for key, coefficient in group.items()}


def families(closed: Closed, budget: Budget) -> list[Family]:
    """The terms, which must stand under the same conditions, gathered into families that do not cancel."""
    lowest: dict[Form, int] = {}  # the least factorial of each slope, of which the others are multiples
    for _, factors in closed:
        for (kind, form, _), _ in factors:
            if kind == Kind.FACTORIAL:
                lowest[form[1:]] = min(form[0], lowest.get(form[1:], form[0]))
    gathered = defaultdict(list)
    for (_, factors), coefficient in closed.items():
        bases, shared, linear, scale = _standard(factors, lowest, budget)
        gathered[bases, shared].append((multiply(coefficient, scale, budget), linear))
    found = []
    for (bases, shared), members in gathered.items():
        common = {form: min(linear[form] for _, linear in members) for _, x in members for form in x}
        total = combination((1, _expanded(c, linear, common, budget)) for c, linear in members)
        found += [Family(bases, shared, common, total)] if total else []
    return found


def _standard(
    factors: frozenset[Powers], lowest: dict[Form, int], budget: Budget
) -> tuple[frozenset[tuple[int, Number]], frozenset[Powers], Counter[Form], Number]:
    """A product as a base for each size, shared factors, linear factors in lowest terms, and a scale."""
    bases: dict[int, Number] = {}
    shared: Counter[Factor] = Counter()
    linear: Counter[Form] = Counter()
    for factor, exponent in factors:
        kind, form, base = factor
        if kind == Kind.LINEAR:
            linear[form] += exponent
        elif kind == Kind.FACTORIAL:
            start = (lowest[form[1:]], *form[1:])
            shared[Factor(kind, start)] += exponent
            require_few(form[0] - start[0], 1000)
            linear.update({shifted(start, k + 1): exponent for k in range(form[0] - start[0])})
        elif kind == Kind.POWER and (not isinstance(base, Poly) or min(form) >= 0):
            for r, slope in enumerate(form):
                if slope:
                    bases[r] = multiply(bases.get(r, 1), power(base, slope * exponent, budget), budget)
        else:
            shared[factor] += exponent
    scale = bases.pop(0, 1)
    primitive: Counter[Form] = Counter()
    for form, exponent in linear.items():
        divisor = math.gcd(*form) * (1 if next(filter(None, form[1:])) > 0 else -1)
        primitive[tuple(x // divisor for x in form)] += exponent
        scale = multiply(scale, power(divisor, exponent, budget), budget)
    kept = frozenset(pair for pair in bases.items() if pair[1] != 1)
    return kept, frozenset(pair for pair in shared.items() if pair[1]), primitive, scale


def _expanded(coefficient: Number, linear: Counter[Form], common: dict[Form, int], budget: Budget) -> Number:
    for form, least in common.items():
        line = polynomials.from_terms(
            {(Variable(f"@m{r}", Role.SIZE),) if r else (): slope for r, slope in enumerate(form)}
        )
        coefficient = multiply(coefficient, power(line, linear[form] - least, budget), budget)
    return coefficient


def _sign(family: Family) -> str | None:
    """`>` or `>=` if the family's form shows it."""
    terms = terms_of(family.polynomial)
    linear = {form: exponent for form, exponent in family.linear.items() if exponent}
    negative = (
        any(isinstance(base, Poly) or base < 0 for _, base in family.bases)
        or any(factor.kind != Kind.FACTORIAL for factor, _ in family.shared)
        or any(min(form) < 0 and exponent % 2 for form, exponent in linear.items())
        or any(
            c < 0 or any(m.count(x) % 2 for x in m if x.role is not Role.SIZE and x != MARGIN)
            for m, c in terms.items()
        )
    )
    if negative:
        return None
    never_zero = all(exponent < 0 or (form[0] > 0 and min(form) >= 0) for form, exponent in linear.items())
    return ">" if never_zero and any(set(monomial) <= {MARGIN} for monomial in terms) else ">="
