"""Step 3 for all n: the factors that depend on sizes, and so do not split player by player.

A weight is *pinned* when all remaining choices give it the same value. The rules here pin one weight
after another by setting a few players apart. Factorials that still run go to `integrals`.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from gametheory.kernel import polynomials
from gametheory.kernel.all_n.closed_forms import Factor, Form, Powers, complement, is_constant, plus, shifted
from gametheory.kernel.all_n.integrals import integrated
from gametheory.kernel.all_n.normal_form import Kind
from gametheory.kernel.all_n.summands import Part, Signature, Summand, Weight, contribution
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.polynomials import Number

Results = Iterator[tuple[Number, list[Powers]]]


def summed(
    coefficient: Number, weights: Sequence[Weight], parts: Sequence[Part], zero: Form, budget: Budget
) -> Results:
    """Products that add up to the sum, over all players' choices, of their factors times the weights."""
    return _summed(Summand(coefficient, [], list(weights), list(parts), zero), budget)


def _summed(summand: Summand, budget: Budget) -> Results:
    budget.tick()
    summand = _merged(summand)
    pinned = [weight for weight in summand.weights if all(map(summand.pins, weight.vectors))]
    running = [weight for weight in summand.weights if weight not in pinned]
    if pinned:
        for options in product(*(_pinned_factors(weight, summand) for weight in pinned)):
            yield from _summed(summand.times(*chain(*options))._replace(weights=running), budget)
    elif not running:
        totals = [
            (polynomials.combination((1, x) for x in part.classes.values()), part.size)
            for part in summand.parts
        ]
        yield (
            summand.coefficient,
            summand.factors + [(Factor(Kind.POWER, size, base), 1) for base, size in totals],
        )
    elif (simpler := _simpler(summand, budget)) is not None:
        for piece in simpler:
            yield from _summed(piece, budget)
    else:
        yield from _by_integrals(summand, budget)


def _merged(summand: Summand) -> Summand:
    """Choices that no weight tells apart become one class. A part whose choices cancel must be empty."""
    vectors = [vector for weight in summand.weights for vector in weight.vectors]
    parts = []
    for classes, size in summand.parts:
        first: dict[tuple[int, ...], Signature] = {}
        totals: dict[Signature, Number] = {}
        for signature, x in classes.items():
            kept = first.setdefault(tuple(contribution(vector, signature) for vector in vectors), signature)
            totals[kept] = polynomials.add(totals.get(kept, 0), x)
        if left := {signature: x for signature, x in totals.items() if x}:
            parts.append(Part(left, size))
        else:
            summand = summand.times((Factor(Kind.POWER, size, 0), 1))
    return summand._replace(parts=parts)


def _pinned_factors(weight: Weight, summand: Summand) -> list[list[Powers]]:
    """The factors for a pinned weight, with the conditions under which they are its value."""
    kind, data, forms = weight.kind, weight.data, [summand.lowest(x) for x in weight.vectors]
    if kind == Kind.OPAQUE:
        return [[(Factor(kind, [(str(k), form) for k, form in enumerate(forms)], data), 1)]]
    (form,) = forms
    if kind == Kind.LINEAR:
        nonzero = [shifted(form, -1), complement(form)]
        return (
            [[(Factor(kind, form), 1)]]
            if data > 0
            else [[(Factor(kind, form), -1), _least(x)] for x in nonzero]
        )
    if kind == Kind.AT_LEAST_ZERO:
        return [[_least(form)]]
    if kind == Kind.FACTORIAL:
        return [[_least(form), (Factor(kind, form), data)]]
    # A negative power of a polynomial is no polynomial, and is not 0 either, so it stays unknown.
    unknown = Factor(Kind.OPAQUE, [("exponent", form)], (kind, data))
    return [[_least(form), (Factor(kind, form, data), 1)], [_least(complement(form)), (unknown, 1)]]


def _least(form: Form) -> Powers:
    return Factor(Kind.AT_LEAST_ZERO, form), 1


def _simpler(summand: Summand, budget: Budget) -> Iterator[Summand] | None:
    """Summands that add up to this one and are nearer to being pinned, if a rule applies."""
    for k, part in enumerate(summand.parts):
        if len(part.classes) > 1 and part.size == shifted(summand.zero, 1):
            return (summand.with_part(k, Part({s: x}, part.size)) for s, x in part.classes.items())
    for k, weight in enumerate(summand.weights):
        vector, others = weight.vectors[0], summand.without(k)
        if weight.kind == Kind.AT_LEAST_ZERO:
            if max(summand.highest(vector)[1:]) <= 0:
                return _few_fall_short(summand, vector, summand.highest(vector)[0], 0, budget)
            if min(summand.lowest(vector)[1:]) >= 0:
                flipped = others._replace(
                    weights=[*others.weights, Weight(Kind.AT_LEAST_ZERO, (complement(vector),))]
                )
                return iter([others, flipped.scaled(-1, budget)])
    for k, weight in enumerate(summand.weights):
        if weight.kind == Kind.LINEAR and weight.data > 0 and not _inverse_of(weight, summand):
            return _one_counted(summand.without(k), weight.vectors[0], budget)
    return None


def _inverse_of(weight: Weight, summand: Summand) -> bool:
    """Whether the weight is at least 1 and also stands as a divisor, so that the two cancel."""
    return min(shifted(summand.lowest(weight.vectors[0]), -1)) >= 0 and any(
        x.kind == Kind.LINEAR and x.data < 0 and summand.same(x.vectors[0], weight.vectors[0])
        for x in summand.weights
    )


def _one_counted(summand: Summand, vector: Form, budget: Budget) -> Iterator[Summand]:
    """A size is its least value, plus what each player adds beyond the least."""
    yield summand.times((Factor(Kind.LINEAR, summand.lowest(vector)), 1))
    for k, (classes, size) in enumerate(summand.parts):
        least = min(contribution(vector, s) for s in classes)
        extra = {
            s: polynomials.multiply(x, contribution(vector, s) - least, budget) for s, x in classes.items()
        }
        if counted := {s: x for s, x in extra.items() if x}:
            apart = summand.with_part(
                k, Part(classes, shifted(size, -1)), Part(counted, shifted(summand.zero, 1))
            )
            yield apart.times((Factor(Kind.LINEAR, size), 1), _least(shifted(size, -1)))


def _few_fall_short(
    summand: Summand, vector: Form, spare: int, start: int, budget: Budget
) -> Iterator[Summand]:
    """Where vector >= 0, the players fall short of their highest contributions by at most `spare` in all.

    So choose how many players of each part fall short by each amount. That pins the vector.
    """
    budget.tick()
    if spare < 0:
        return
    for k in range(start, len(summand.parts)):
        classes, size = summand.parts[k]
        amounts = [contribution(vector, s) for s in classes]
        if gap := max(amounts) - min(amounts):
            low = {s: x for s, x in classes.items() if contribution(vector, s) == min(amounts)}
            high = {s: x for s, x in classes.items() if s not in low}
            for count in range(min(spare // gap, size[0] if is_constant(size) else spare) + 1):
                few, rest = shifted(summand.zero, count), shifted(size, -count)
                ways = (
                    [(Factor(Kind.FACTORIAL, x), e) for x, e in ((size, 1), (few, -1), (rest, -1))]
                    if count
                    else []
                )
                apart = summand.with_part(k, Part(high, rest), Part(low, few)).times(*ways, _least(rest))
                yield from _few_fall_short(apart, vector, spare - count * gap, k, budget)
            return
    yield summand


def _by_integrals(summand: Summand, budget: Budget) -> Results:
    """The closed form where its side conditions hold. Elsewhere the sum stays, as an unknown function."""
    try:
        conditions, results = integrated(summand, budget)
    except Stuck:
        conditions, results = [shifted(summand.zero, -1)], []
    for coefficient, factors in results:
        yield coefficient, [*factors, *map(_least, conditions)]
    sizes: dict[object, Form] = {}
    vectors = [vector for weight in summand.weights for vector in weight.vectors]
    for classes, size in summand.parts:
        label = frozenset((tuple(contribution(v, s) for v in vectors), x) for s, x in classes.items())
        sizes[label] = plus(sizes.get(label, summand.zero), size)
    shapes = tuple((x.kind, x.data, *(vector[0] for vector in x.vectors)) for x in summand.weights)
    unknown = Factor(Kind.OPAQUE, list(sizes.items()), shapes), 1
    for k, condition in enumerate(conditions):
        first_to_fail = [*map(_least, conditions[:k]), _least(complement(condition))]
        yield summand.coefficient, [*summand.factors, *first_to_fail, unknown]
