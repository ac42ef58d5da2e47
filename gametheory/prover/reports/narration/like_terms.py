"""A number as a list of products, in which like terms are collected, so that what cancels is gone."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import combinations, permutations

from gametheory.kernel.language import (
    PLAYER,
    Term,
    equal,
    replaced,
    variables,
    within,
)
from gametheory.prover.reports.narration.arithmetic import Multiple, as_multiple, combination, shape
from gametheory.prover.reports.narration.closing import closed_form
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.simplifying import by_closed_forms, has_a_sum, simplified
from gametheory.prover.terms.building import ONE, ZERO, linear_combination, only, over, summed, times
from gametheory.prover.terms.folding import is_call
from gametheory.prover.terms.printing import text_of
from gametheory.prover.terms.sums import RUNNING, Product, products, running_in

Sum = list[Product]

_PLAYER = RUNNING[PLAYER][0]
_MOST_PIECES = 4


def as_sum(term: Term, context: Context) -> Sum:
    """Products that add up to a term. A short definition such as `marginal` is written out."""

    def rule(part: Term, inner: Context) -> Term | None:
        is_short = is_call(part) and not is_known(part) and not has_a_sum(part, inner)
        if is_short and inner.folder.unfolded(part).op in ("+", "-"):
            return simplified(inner.folder.opened(part), inner, rule)
        return by_closed_forms(part, inner)

    parts = (y for x in products(simplified(term, context, rule)) for y in _multiplied_out(x))
    return collected([_plain(x, context) for x in parts], context)


def _multiplied_out(part: Product) -> Iterator[Product]:
    """Its factors that are plain sums or multiples come apart."""
    for k, factor in enumerate(part.factors):
        pieces = list(products(factor, depth=0))
        if factor.op in ("+", "-") and len(pieces) <= _MOST_PIECES and not any(x.clauses for x in pieces):
            for piece in pieces:
                factors = (*part.factors[:k], *piece.factors, *part.factors[k + 1 :])
                product = Product(
                    part.clauses, part.scale * piece.scale, times(part.weight, piece.weight), factors
                )
                yield from _multiplied_out(product)
            return
    yield part


def whole(term: Term) -> Sum:
    """A term that is to stay in one piece, as a square or a product of facts does."""
    return [Product(factors=(term,))] if term != ZERO else []


def scaled(parts: Sum, scale: int) -> Sum:
    """The sum times a number."""
    return [x._replace(scale=x.scale * scale) for x in parts]


def collected(parts: Sum, context: Context) -> Sum:
    """An equal sum, in which no two products can be made one."""
    parts = [x for x in parts if x.scale and x.weight != ZERO]
    for (k, a), (m, b) in combinations(enumerate(parts), 2):
        if both := _added(a, b, context) or _joined(a, b, context) or _joined(b, a, context):
            return collected([*parts[:k], both, *parts[k + 1 : m], *parts[m + 1 :]], context)
    return parts


def _plain(part: Product, context: Context) -> Product:
    """Σ_S w(S) c is (Σ_S w(S)) c, if the factors c do not run."""
    is_fixed = part.clauses and all(x.free.isdisjoint(running_in(part.clauses)) for x in part.factors)
    if is_fixed and (total := closed_form(summed(part.weight, part.clauses), context)):
        return weighted(part._replace(clauses=()), total)
    return weighted(part, part.weight)


def weighted(part: Product, weight: Term) -> Product:
    """The product with another weight, whose constant factor goes into the scale."""
    scale, weight = as_multiple(weight)
    return part._replace(scale=part.scale * scale, weight=weight)


def _key(part: Product) -> Hashable:
    """What like terms share: their range and their factors."""
    return shape(summed(times(*sorted(part.factors, key=text_of)), part.clauses))


def _added(a: Product, b: Product, context: Context) -> Product | None:
    """The sum of like terms."""
    if _key(a) != _key(b):
        return None
    if shape(summed(a.weight, a.clauses)) == shape(summed(b.weight, b.clauses)):
        return a._replace(scale=a.scale + b.scale)
    weight = linear_combination([(a.scale, a.weight), (b.scale, b.weight)])
    if running_in(a.clauses) and not weight.free.isdisjoint(running_in(a.clauses)):
        return a._replace(scale=0) if context.shows(summed(weight**2, a.clauses), "==") else None
    closed = closed_form(weight, context)
    return weighted(a._replace(scale=1), closed if closed and closed.size <= weight.size else weight)


def _joined(a: Product, b: Product, context: Context) -> Product | None:
    """A sum over players takes in one of the same terms over others, or gives up one over some of its own."""
    if len(a.clauses) != 1 or running_in(a.clauses) != [_PLAYER] or abs(a.scale) != abs(b.scale):
        return None
    mine, summand = a.clauses[0].args[1], times(a.weight, *a.factors)
    for theirs, at in _as_ranges(b):
        if shape(replaced(summand, {_PLAYER: at})) != shape(times(b.weight, *b.factors)):
            continue
        if a.scale == b.scale and context.holds(equal(mine & theirs, only())):
            return _over(a, mine | theirs, context)
        if a.scale == -b.scale and context.holds(within(theirs, mine)):
            return _over(a, mine - theirs, context)
    return None


def _as_ranges(part: Product) -> Iterator[tuple[Term, Term]]:
    """The ways to read a product as a sum over some players: those players, and the name for one of them."""
    if len(part.clauses) == 1 and running_in(part.clauses) == [_PLAYER]:
        yield part.clauses[0].args[1], _PLAYER
    elif not part.clauses:
        yield from ((only(x), x) for x in variables(*part.factors, sorts=(PLAYER,)))


def _over(part: Product, players: Term, context: Context) -> Product:
    players = simplified(players, context)
    if players == only():
        return part._replace(scale=0)
    if players.op == "set" and len(players.args) == 1:
        weight, *factors = (replaced(x, {_PLAYER: players.args[0]}) for x in (part.weight, *part.factors))
        return Product((), part.scale, weight, tuple(factors))
    return part._replace(clauses=(over(_PLAYER, players),))


def as_term(parts: Sum, context: Context) -> Term:
    """The sum as a person writes it: one Σ for each range and weight, and what is positive first."""
    groups: dict[tuple[tuple[Term, ...], Term], list[Multiple]] = {}
    for part in parts:
        groups.setdefault((part.clauses, part.weight), []).append((part.scale, times(*part.factors)))
    summands: list[Multiple] = []
    for (clauses, weight), group in groups.items():
        inside = _with_calls(group, context)
        if not clauses and weight == ONE:
            summands += inside
            continue
        common = min(abs(Fraction(c)) for c, _ in inside) * (1 if any(c > 0 for c, _ in inside) else -1)
        body = combination([(Fraction(c) / common, x) for c, x in inside])
        if weight.free.isdisjoint(running_in(clauses)) and context.shows(
            weight - weight, "=="
        ):  # it is defined
            summands.append((common, weight * summed(body, clauses)))
        else:
            summands.append((common, summed(weight * body, clauses)))
    return simplified(combination(summands), context)


def _with_calls(multiples: list[Multiple], context: Context) -> list[Multiple]:
    """A difference that a definition names, as `marginal` does, becomes its call."""
    for (c, a), (d, b) in permutations(multiples, 2):
        if c == -d and a.op == b.op == "at":
            difference = context.folder.with_calls(context.folder.unfolded(a - b))
            if is_call(difference):
                others = [(c, difference) if x == (c, a) else x for x in multiples if x != (d, b)]
                return _with_calls(others, context)
    return multiples
