"""A leaf that adds up facts, told as a chain of comparisons with one reason for each link.

The kernel has checked that  left - right = H_1 + ... + H_k + rest,  where each H_j is at least 0 by its facts
and the rest is at least 0 by calculation. So left >= left - H_1, and right + H_2 >= right. The chain grows
from both ends in this way, each time by the link that leaves the shortest side. A calculation joins the ends.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from gametheory.kernel.language import (
    Term,
    subterms,
)
from gametheory.prover.reports.narration import identities
from gametheory.prover.reports.narration.arithmetic import are_alike
from gametheory.prover.reports.narration.calculations import Amount, Calculation
from gametheory.prover.reports.narration.closing import closed_form
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.like_terms import (
    Sum,
    as_sum,
    as_term,
    collected,
    scaled,
    weighted,
    whole,
)
from gametheory.prover.reports.narration.passages import (
    Comparisons,
    Link,
    Passage,
    Phrase,
    backwards,
    listed,
    remark,
)
from gametheory.prover.reports.narration.simplifying import (
    by_closed_forms,
    has_a_sum,
    simplified,
    with_sums_opened,
)
from gametheory.prover.terms.building import ZERO
from gametheory.prover.terms.folding import is_call
from gametheory.prover.terms.printing import text_of

Reasons = Callable[[str], Sequence[Phrase]]  # from the label of an assumption

_MIRRORED = {"=": "=", ">=": "<=", ">": "<"}
_BY_FORM: Phrase = ("the signs of its terms",)
_MOST_AMOUNTS = 8  # beyond which their order is not chosen
_COST_OF_A_LINE, _LONGEST_SIDE = 30, 320  # in characters


class _Move(NamedTuple):
    """An amount, ready to be taken from the left end or added to the right."""

    parts: Sum
    relation: str
    reason: Phrase


class _End:
    """One end of a chain as it grows inwards. Its links read from the outside in."""

    def __init__(self, first: Term, sign: int, context: Context, is_opened: bool) -> None:
        self.first, self._sign, self._context = first, sign, context
        self.links: list[Link] = []
        if is_opened:
            self.links.append(
                Link("=", simplified(with_sums_opened(first, context), context), identities.BY_DEFINITION)
            )
        self.parts = as_sum(self.last, context)
        if is_known(first) and has_a_sum(first, context):
            self.go("=", self.parts, ())

    @property
    def last(self) -> Term:
        return self.links[-1].side if self.links else self.first

    def after(self, move: _Move) -> Sum:
        return collected([*self.parts, *scaled(move.parts, self._sign)], self._context)

    def go(self, relation: str, parts: Sum, reason: Phrase) -> None:
        self.parts = parts
        self.links.append(Link(relation, as_term(parts, self._context), reason))


def told(calculation: Calculation, context: Context, reasons: Reasons) -> list[Passage]:
    """The chain, and what follows from it."""
    moves = [x for x in (_move(x, context, reasons) for x in calculation.amounts) if x.parts]
    # An identity that the search has proved on its way is part of the calculation.
    moves = [x for x in moves if x.reason or not any(part.clauses for part in x.parts)]
    relation = calculation.relation
    if calculation.sides is None:
        starts = as_term([x for x in _pivot(moves) if x.scale > 0], context), ZERO
        chain, *notes = min((_chain(x, x, calculation, moves, context) for x in starts), key=_length)
        if isinstance(chain, Comparisons) and len(chain.links) == 1 and chain.links[0].reason:
            return [remark("That is absurd (", *chain.links[0].reason, ").")]
        return [chain, remark("That is absurd."), *notes]
    left, right = (simplified(x, context) for x in calculation.sides)
    if (cleared := _without_divisor(moves, context)) is None:
        return _chain(left, right, calculation, moves, context)
    factor, moves = cleared
    a, b = (simplified(x, context, by_closed_forms) for x in (left, right))
    multiples = [closed_form(factor * x, context) or simplified(factor * x, context) for x in (a, b)]
    result = _oriented(left, [Link("=", a), Link(relation, b), Link("=", right)], context)
    return [
        *_chain(multiples[0], multiples[1], calculation, moves, context),
        result._replace(opening=("So ",)),
    ]


def _move(amount: Amount, context: Context, reasons: Reasons) -> _Move:
    if amount.is_a_product:
        parts = whole(simplified(amount.term, context, by_closed_forms))
    else:
        parts = as_sum(amount.term, context)
    is_strict = amount.margin != ZERO and is_known(amount.margin) and context.shows(amount.margin, ">")
    reason = listed([x for label in amount.labels for x in reasons(label)])
    return _Move(
        parts, ">" if is_strict else amount.relation, reason or (_BY_FORM if amount.relation != "=" else ())
    )


def _pivot(moves: Sequence[_Move]) -> Sum:
    """The amount whose larger side starts and ends an absurd chain: a strict one, if there is one."""
    return max(reversed(moves), key=lambda x: x.relation == ">").parts if moves else []


def _length(told: list[Passage]) -> int:
    return sum(len(text_of(link.side)) for x in told if isinstance(x, Comparisons) for link in x.links)


def _without_divisor(moves: Sequence[_Move], context: Context) -> tuple[Term, list[_Move]] | None:
    """A positive number that clears the fractions of several amounts, and the amounts times that number."""
    weights = list(dict.fromkeys(x.weight for move in moves for x in move.parts))
    if len(moves) < 2 or not all(x.free <= set(context.sequent.names) for x in weights):
        return None
    for factor in (x.args[1] for x in weights if x.op == "/" and x.args[1].op != "**"):
        cleared = {x: closed_form(factor * x, context) or x for x in weights}
        has_fractions = any(x.op in ("/", "if") for y in cleared.values() for x in subterms(y))
        are_equal = all(context.shows(factor * x - y, "==") for x, y in cleared.items())
        if not has_fractions and are_equal and context.shows(factor, ">"):
            return factor, [
                x._replace(parts=[weighted(y, cleared[y.weight]) for y in x.parts]) for x in moves
            ]
    return None


def _chain(
    left: Term, right: Term, calculation: Calculation, moves: list[_Move], context: Context
) -> list[Passage]:
    """The shortest of the chains in which each end starts as it is, or with its definitions written out."""
    on_left, on_right = (
        [False, True] if with_sums_opened(x, context) != x else [False] for x in (left, right)
    )
    attempts, relation = [], calculation.relation
    for opens_left, opens_right, growing in product(on_left, on_right, ([0, 1], [0], [1])):
        ends = _End(left, -1, context, opens_left), _End(right, 1, context, opens_right)
        _grow([ends[k] for k in growing], moves)
        gap = collected([*ends[0].parts, *scaled(ends[1].parts, -1)], context)
        attempts.append((_cost(ends, gap, _starts_at_the_end(left, right, relation, context)), ends, gap))
    _, ends, gap = min(attempts, key=lambda x: x[0])
    links, notes = _joined(*ends, gap, "=" if calculation.is_exact else relation, context)
    if relation == ">" and all(x.relation != ">" for x in links):  # which link is strict depends on the case
        links, notes = [Link(">", right, listed([x.reason for x in links if x.reason]))], []
    if len(kept := _without_long_sides(links)) < len(links):
        links, notes = kept, []
    return [_oriented(left, links, context), *notes]


def _without_long_sides(links: Sequence[Link]) -> list[Link]:
    """A side that nobody would read is passed over. The next link then has the reasons of both."""
    kept: list[Link] = []
    for link in links:
        if kept and len(text_of(kept[-1].side)) > _LONGEST_SIDE:
            before = kept.pop()
            relation = max(before.relation, link.relation, key=["=", ">=", ">"].index)
            link = Link(relation, link.side, listed([x.reason for x in (before, link) if x.reason]))
        kept.append(link)
    return kept


def _cost(ends: Sequence[_End], gap: Sum, is_reversed: bool) -> int:
    """How hard a chain is to read. It is easier if its calculation comes before its facts."""
    cost = sum(_COST_OF_A_LINE + len(text_of(link.side)) for end in ends for link in end.links)
    if gap and any(
        x.relation != "=" or x.reason != identities.BY_DEFINITION for x in ends[is_reversed].links
    ):
        cost += _COST_OF_A_LINE
    return cost + 2 * sum(_COST_OF_A_LINE for x in gap if x.clauses or any(map(is_call, x.factors)))


def _grow(ends: Sequence[_End], moves: list[_Move]) -> None:
    """Each time, make the move that cancels the most."""
    pending = list(moves)
    while pending:
        choices = [(end, move, end.after(move)) for move in pending[:_MOST_AMOUNTS] for end in ends]
        end, move, parts = min(choices, key=lambda x: len(x[2]) - len(x[0].parts) - len(x[1].parts) / 2)
        end.go(move.relation, parts, move.reason)
        pending.remove(move)


def _joined(
    left: _End, right: _End, rest: Sum, relation: str, context: Context
) -> tuple[list[Link], list[Passage]]:
    """The links from left to right, and any note on the calculation between the two ends."""
    back = backwards(right.first, right.links)
    if not rest and (left.links or back):
        if left.links and not back:
            return [*left.links[:-1], left.links[-1]._replace(side=right.first)], []
        return [*left.links, *back], []
    middle = identities.between(left.last, right.last, relation, rest, context)
    by_coefficients = middle.reason == identities.BY_COEFFICIENTS and middle.relation == "="
    return [*left.links, middle, *back], identities.coefficients(
        left.last, right.last, context
    ) if by_coefficients else []


def _starts_at_the_end(first: Term, last: Term, relation: str, context: Context) -> bool:
    """A chain starts at its subject: the side with the games, and of an inequality the weightier side."""

    def weight(side: Term) -> tuple[bool, ...] | tuple[bool, bool, int]:
        if relation == "=":
            return (not is_known(side),)
        return not is_known(side), is_call(side) or side.op == "at", context.folder.unfolded(side).size

    return weight(last) > weight(first)


def _oriented(first: Term, links: Sequence[Link], context: Context) -> Comparisons:
    """The chain from its subject on, without the links that say nothing."""
    sides = [first, *(x.side for x in links)]
    links = [x for x, before in zip(links, sides, strict=False) if _says(before, x)] or links[-1:]
    relation = "=" if all(x.relation == "=" for x in links) else ">="
    if _starts_at_the_end(first, links[-1].side, relation, context):
        mirrored = [x._replace(relation=_MIRRORED[x.relation]) for x in links]
        first, links = links[-1].side, backwards(first, mirrored)
    return Comparisons(first, tuple(links), context.sequent)


def _says(before: Term, link: Link) -> bool:
    return link.relation == ">" or not are_alike(before, link.side)
