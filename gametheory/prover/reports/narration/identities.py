"""A leaf that needs no fact, told as a calculation on basis games.

A form of degree d in some games vanishes if it does wherever they are sums of d basis games in all. There
each sum has a closed form. Those are shown from the inside out, each with the identity that closes it.
"""

from collections.abc import Sequence
from functools import partial

from gametheory.kernel.all_n.summation import Identity, degree
from gametheory.kernel.language import (
    BINDERS,
    COALITION,
    GAME,
    NUMBER,
    ORDER,
    PLAYER,
    TABLE,
    Term,
    bound_by,
    fresh,
    logic,
    replaced,
    signature,
    subterms,
    variables,
)
from gametheory.prover.reports.narration.arithmetic import are_alike
from gametheory.prover.reports.narration.closing import closed_form
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.reports.narration.like_terms import Sum, as_sum, as_term
from gametheory.prover.reports.narration.passages import (
    Comparisons,
    Link,
    Passage,
    Phrase,
    backwards,
    calling,
    choice_of,
    listed,
    remark,
)
from gametheory.prover.reports.narration.simplifying import has_a_sum, simplified, with_sums_opened, worth_at
from gametheory.prover.terms.building import basis_worth, function_of, total
from gametheory.prover.terms.folding import is_call
from gametheory.prover.terms.printing import is_trivial, text_of

BY_DEFINITION: Phrase = ("definition",)
BY_COEFFICIENTS: Phrase = ("comparing coefficients",)
BY_BETA: Phrase = ("the Beta integral",)
BY_BINOMIALS: Phrase = ("the binomial theorem",)

_BASES = ("dividend", "set", "fourier")
_MOST_PARTS = 2  # that are worked out
_MOST_INNER_CHAINS = 4


def told(left: Term, right: Term, relation: str, context: Context) -> list[Passage]:
    """The proof of `left relation right`, which the kernel has checked with no facts."""
    typed = left, right
    left, right = (simplified(x, context) for x in typed)
    if are_alike(left, right):
        return [Comparisons(typed[0], (Link("=", typed[1]),), context.sequent)]
    if is_known(left - right):
        return _on_known_games(left, right, relation, context)[0]
    if not has_a_sum(left - right, context):
        return [Comparisons(left, (Link(relation, right),), context.sequent)]
    opened = [with_sums_opened(x, context) for x in (left, right)]
    if relation == "=" and opened != [left, right] and not as_sum(opened[0] - opened[1], context):
        terms = as_term(as_sum(opened[0], context), context)
        links = (
            Link("=", x, BY_DEFINITION if y != z else ())
            for x, y, z in zip((terms, right), opened, (left, right), strict=True)
        )
        return [Comparisons(left, tuple(links), context.sequent)]
    parts = _parts(left, right, context) if relation == "=" else []
    if not parts:
        return [Comparisons(left, (Link(relation, right, BY_COEFFICIENTS),), context.sequent)]
    attempts = []
    for basis in _bases(left - right):
        attempts.append(_on_a_basis(left, right, parts, basis, context))
        if attempts[-1][1]:
            return attempts[-1][0]
    return attempts[0][0]


def between(left: Term, right: Term, relation: str, gap: Sum, context: Context) -> Link:
    """The link that joins the ends of a chain, whose difference is `gap`."""
    difference = as_term(gap, context)
    if relation != "=" and not (relation == ">" and context.shows(difference, ">", _BASES)):
        relation = "=" if context.shows(difference, "==", _BASES) else ">="
    if not has_a_sum(difference, context):
        return Link(relation, right)
    if is_known(difference):
        return Link(relation, right, _closed_by(difference, context))
    if not as_sum(with_sums_opened(difference, context), context):
        return Link(relation, right, BY_DEFINITION)
    return Link(relation, right, ("linearity",) if variables(difference, sorts=(TABLE,)) else BY_COEFFICIENTS)


def coefficients(left: Term, right: Term, context: Context) -> list[Passage]:
    """For a link by coefficients between two affine sides: what both are at a basis game."""
    parts, games = _parts(left, right, context), variables(left - right, sorts=(GAME,))
    if not parts or max(map(len, parts)) != 1:
        return []
    cases: list[Passage] = []
    for part in [x for x in parts if x][:_MOST_PARTS]:
        inner, values = _with_basis_games(part, games, _bases(left - right)[0], context)
        value = closed_form(replaced(left, values), inner)
        if value is None or not inner.shows(replaced(right, values) - value, "=="):
            return []
        opening = "Then take " if cases else "To compare coefficients, take "
        cases.append(remark(opening, *choice_of(values), ": both sides are ", value, "."))
    return cases


def _bases(term: Term) -> Sequence[str]:
    """The characters suit a claim that speaks of them."""
    calls = {x.data.name for x in subterms(term) if x.op == "fact"}
    return _BASES[::-1] if "fourier" in calls else _BASES


def _parts(left: Term, right: Term, context: Context) -> list[tuple[Term, ...]]:
    """The games that are multiplied in each part of an equation. None if basis games do not settle it."""
    gap = context.folder.unfolded(left - right)
    games = {x.data: x for x in variables(gap, sorts=(GAME,))}
    found = (
        context.attempt(("parts", gap), lambda x: Identity(gap, context.conditions_on(gap), x).parts) or {}
    )
    parts = sorted((x for x in found if found[x]), key=len)
    most = max(map(len, parts), default=0)
    are_all_games = all(is_known(x) or x.sort == GAME for x in gap.free) and all(
        set(x) <= games.keys() for x in parts
    )
    if not are_all_games or degree(gap, list(games.values())) != most or (most > 2 and len(parts) > 1):
        return []
    return [tuple(games[x] for x in part) for part in parts]


def _on_a_basis(
    left: Term, right: Term, parts: list[tuple[Term, ...]], basis: str, context: Context
) -> tuple[list[Passage], bool]:
    """The calculation, and whether every sum in it was closed."""
    games = variables(left - right, sorts=(GAME,))
    passages: list[Passage] = []
    are_closed, with_games = True, [x for x in parts if x]
    for part in with_games[:_MOST_PARTS]:
        inner, values = _with_basis_games(part, games, basis, context)
        lines, is_closed = _on_known_games(replaced(left, values), replaced(right, values), "=", inner)
        if passages:
            opening: Phrase = ("Then take ",)
        else:
            opening = (*_kind(parts, games), ", so take " if len(parts) == 1 else ". First take ")
        passages += [remark(*opening, *choice_of(values), "."), *calling(values, lines)]
        are_closed &= is_closed
    if len(with_games) > _MOST_PARTS:
        passages.append(remark("The other choices of basis games go in the same way."))
    if () in parts:
        passages.append(remark("Last, the sides agree where each game is 0."))
    return passages, are_closed


def _kind(parts: list[tuple[Term, ...]], games: list[Term]) -> Phrase:
    degrees, named = {len(x) for x in parts}, listed([(x,) for x in games])
    if degrees <= {0, 1}:
        words = "affine" if 0 in degrees else "linear"
        return (f"Both sides are {words} in ", *named, " together" if len(games) > 1 else "")
    if len(parts) == 1 and len(set(parts[0])) == len(parts[0]):
        return ("Both sides are linear in each of ", *named)
    return (
        f"Both sides are {'forms' if len(degrees) == 1 else 'polynomials'} of degree {max(degrees)} in ",
        *named,
    )


def _with_basis_games(
    part: tuple[Term, ...], games: list[Term], basis: str, context: Context
) -> tuple[Context, dict[Term, Term]]:
    """Each game is a sum of as many basis games as it has factors in the part."""
    values = {}
    for game in games:
        at, tops = fresh("S", COALITION), []
        for _ in range(part.count(game)):
            context, top = context.naming(COALITION, *_stems(context))
            tops.append(top)
        values[game] = function_of(at, total(basis_worth(basis, x, at) for x in tops))
    return context, values


def _stems(context: Context) -> str:
    """T is the usual name, unless the claim's sums run over it."""
    return "RUVW" if "T" in context.typed else "TRUVW"


def _on_known_games(left: Term, right: Term, relation: str, context: Context) -> tuple[list[Passage], bool]:
    """The chains for the inner sums, and then one from side to side. Also whether both sides were closed."""
    sums = _Sums()
    forth, back = sums.links(left, context), sums.links(right, context)
    ends = [forth[-1].side if forth else left, back[-1].side if back else right]
    are_closed = not any(has_a_sum(x, context) for x in ends)
    back = backwards(right, back)
    if relation != "=" and relation != ">" and context.shows(left - right, "=="):
        relation = "="
    if (relation == "=" and are_closed and forth and back) or (
        relation == "=" and text_of(ends[0]) == text_of(ends[1])
    ):
        middle = []
    else:
        middle = [Link(relation, ends[1], _closed_by(ends[0] - ends[1], context))]
    links = (*forth, *middle, *back) or (Link(relation, right),)
    return [*sums.inner, Comparisons(left, links, context.sequent)], are_closed


class _Sums:
    """Closes the sums of a term, and keeps a chain for each kind that lies within another."""

    def __init__(self) -> None:
        self.inner: list[Passage] = []
        self._seen: set[str] = set()

    def links(self, term: Term, context: Context) -> list[Link]:
        """From a known term to its closed form, or as far as that is found."""
        opened = term
        while is_call(opened) and has_a_sum(opened, context):
            opened = context.folder.opened(opened)
        used: list[Term] = []
        written = simplified(opened, context, partial(self._closed_within, context, used))
        reasons = [*([BY_DEFINITION] if opened != term else []), *([("the above",)] if used else [])]
        closed = closed_form(written, context) or written
        if not has_a_sum(written, context):
            written = closed = min(written, closed, key=lambda x: len(text_of(x)))
        links = [] if are_alike(written, term) else [Link("=", written, listed(reasons))]
        return links if closed == written else [*links, Link("=", closed, _closed_by(written, context))]

    def _closed_within(self, outer: Context, used: list[Term], term: Term, context: Context) -> Term | None:
        """The `Rule` that puts closed forms for calls, and for sums that lie within sums."""
        if term.op == "at" and term.args[0].op == "lambda":
            return simplified(worth_at(term), context, partial(self._closed_within, outer, used))
        is_nested = term.op in BINDERS and len(context.sequent.names) > len(outer.sequent.names)
        if term.sort != NUMBER or not (is_call(term) or is_nested):
            return None
        if not has_a_sum(term, context):
            if not any(x.op == "lambda" for x in subterms(term)):
                return None
            return closed_form(term, context) or simplified(context.folder.unfolded(term), context)
        anywhere = context.at(context.sequent._replace(assumed=outer.sequent.assumed))
        holds_in = anywhere if closed_form(term, anywhere) else context
        if not (closed := closed_form(term, holds_in)):
            return None
        used.append(term)
        names = dict.fromkeys(x for x in subterms(term) if x in term.free and x.sort != NUMBER)
        kind = signature(replaced(context.folder.unfolded(term), {x: fresh("x", x.sort) for x in names}))
        if kind not in self._seen and len(self._seen) < _MOST_INNER_CHAINS:
            self._seen.add(kind)
            self._keep(term, closed, holds_in, outer)
        return simplified(closed, context)

    def _keep(self, term: Term, closed: Term, context: Context, outer: Context) -> None:
        *links, last = self.links(term, context) or [Link("=", closed)]
        if has_a_sum(last.side, context):
            links, last = [*links, last], Link("=", closed, _closed_by(last.side, context))
        known = outer.sequent.conditions()
        guards = [x for x in context.conditions_on(term) if x not in known and not is_trivial(x)]
        opening = ("Where ", logic("and", *guards), ", ") if guards else ()
        self.inner.append(Comparisons(term, (*links, last._replace(side=closed)), context.sequent, opening))


def _closed_by(term: Term, context: Context) -> Phrase:
    """The identity by which the kernel sums such terms: it goes by how they depend on what runs."""
    sums = [x for x in subterms(context.folder.unfolded(term)) if x.op in BINDERS]
    if not sums:
        return ()
    running = {x for whole in sums for x in bound_by(whole)}
    if any(x.sort == ORDER for x in running):
        return ("counting the orders",)
    running = {x for x in running if x.sort != PLAYER}
    parts = [x for whole in sums for x in subterms(whole.args[-1])]
    if any(
        (x.op == "/" and x.args[1].free & running) or (x.op == "factorial" and x.free & running)
        for x in parts
    ):
        return BY_BETA
    if any(x.op in ("**", "binomial") and x.args[1].free & running for x in parts):
        return BY_BINOMIALS
    return ("counting",)
