"""Counterexamples with too many players for a table. Their games have one or two terms in some basis."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from gametheory.errors import LimitError
from gametheory.kernel import (
    COALITION,
    GAME,
    MOST_PLAYERS,
    NUMBER,
    PLAYER,
    Budget,
    Case,
    Claim,
    Frame,
    Goal,
    Identity,
    Obligations,
    OutOfTime,
    Rational,
    Stuck,
    basis_coalition,
    complement,
    named,
    open_cases,
    placements,
    shifted,
    subterms,
)
from gametheory.prover.all_n.rewrites import plans
from gametheory.prover.all_n.suspects import suspects
from gametheory.prover.examples import Example, Slot, breaks

_BASES = ("fourier", "dividend", "set")
_MISSES = 6  # open cases that may lead nowhere before a frame is left


def from_closed_forms(claim: Claim, obligations: Obligations) -> Example | None:
    """The smallest counterexample that the closed forms point to, as far as the time allows."""
    best, budget = None, obligations.budget
    for goal in obligations.goals:
        with suppress(Stuck, LimitError):
            plan = next(plans(obligations, goal), []) if goal.relation == "==" else []
            slack = obligations.remainder(goal, "==", plan, "0")
            identity = Identity(slack, goal.conditions, obligations.reader, budget)
            for games in sorted(identity.parts):
                best = _in_some_basis(claim, goal, identity, games, best, budget)
    return best


def _in_some_basis(
    claim: Claim, goal: Goal, identity: Identity, games: tuple[str, ...], best: Example | None, budget: Budget
) -> Example | None:
    """One basis may be far slower than another, so time is dealt in rounds."""
    bases, seconds = list(_BASES if games else _BASES[:1]), 0.25
    while bases and budget.left():
        for basis in list(bases):
            attempt, before = identity.with_budget(budget.portion(1, most=seconds)), best
            try:
                for found in _descending(claim, goal, attempt, games, basis, best):
                    best = found
            except OutOfTime:
                continue
            except (Stuck, LimitError):
                pass
            if best is not before:
                return best
            bases.remove(basis)
        if best and seconds > 1:
            break
        seconds *= 5
    return best


def _descending(
    claim: Claim, goal: Goal, identity: Identity, games: tuple[str, ...], basis: str, best: Example | None
) -> Iterator[Example]:
    """Counterexamples, each on fewer players than the one before."""
    relation, budget = "==" if games or goal.relation == "!=" else goal.relation, identity.budget
    for frame, _, closed in identity.closed_forms(games, basis):
        while True:
            bounds = [
                shifted(frame.players(), -1),
                *([complement(shifted(frame.players(), -best.n))] if best else []),
            ]
            cases = islice(
                open_cases(Case(closed, frozenset(bounds), frame.sizes()), relation, budget), _MISSES
            )
            points = (sizes for case in cases for sizes in islice(suspects(case, relation, budget), 2))
            candidates = (x for sizes in points for x in _at_sizes(claim, frame, sizes, games, basis))
            if (found := next((x for x in candidates if breaks(x, claim, budget)), None)) is None:
                break
            yield (best := found)


def _at_sizes(
    claim: Claim, frame: Frame, sizes: Sequence[int], games: tuple[str, ...], basis: str
) -> Iterator[Example]:
    masks: dict[str, int] = {}
    n = 0
    for cell, size in (
        *((cell, 1) for cell in frame.named),
        *zip((x for x, _ in frame.regions), sizes, strict=True),
    ):
        for name in cell:
            masks[name.data] = masks.get(name.data, 0) | ((1 << size) - 1) << n
        n += size
    if n <= MOST_PLAYERS:
        slots: list[Slot] = [(game, masks.get(basis_coalition(k).data, 0)) for k, game in enumerate(games)]
        for chosen in dict.fromkeys([*((slot,) for slot in slots), tuple(slots)]):
            yield from _variants(claim, n, masks, chosen, basis)


def _variants(
    claim: Claim, n: int, masks: dict[str, int], slots: Sequence[Slot], basis: str
) -> Iterator[Example]:
    """Basis games at these slots, with either sign, with or without a worth at {}, and with a few reals."""
    reals = [x.data for x in claim.free if x.sort == NUMBER]
    choices = [[1] * len(reals), [0] * len(reals), range(2, 2 + len(reals))] if reals else [[]]
    for values, sign, centred in product(
        choices, (1, -1)[: 1 + bool(slots)], (0, 1)[: 1 + (basis == "fourier")]
    ):
        numbers: dict[Slot, Rational] = {(name, None): x for name, x in zip(reals, values, strict=True) if x}
        numbers |= {(game, 0): -sign for game, _ in slots if centred} | dict.fromkeys(slots, sign)
        yield Example(n, masks, numbers, basis)


def near_constants(claim: Claim, smallest: int, budget: Budget) -> Example | None:
    """Try sizes near the integers that the claim mentions, where a threshold would show."""
    constants = {
        abs(int(x.data)) for x in subterms(claim.whole) if x.op == "number" and 2 < abs(x.data) < 200
    }
    names = [x for x in claim.free if x.sort in (PLAYER, COALITION)]
    games = [x.data for x in claim.free if x.sort == GAME]
    near = {c + k for c in constants for k in (-1, 0, 1, 2)}
    for n in sorted(x for x in near if x >= smallest):
        sizes = {0, 1, 2, n - 1, n, *near}
        for masks in placements([*names, *[named("@R", COALITION)] * bool(games)], [(1 << n) - 1], budget):
            if all(mask.bit_count() in sizes for mask in masks.values()):
                options = [([(game, masks["@R"])], basis) for game in games for basis in _BASES] or [
                    ([], "set")
                ]
                for slots, basis in options:
                    if found := next(
                        (x for x in _variants(claim, n, masks, slots, basis) if breaks(x, claim, budget)),
                        None,
                    ):
                        return found
    return None
