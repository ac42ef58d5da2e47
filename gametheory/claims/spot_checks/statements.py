"""Look for a counterexample to a statement, at the least n that meet its conditions and at some beyond.

At each point the games and reals are unknowns. Evaluation gives the formula which says that the statement
fails, and a solution of that is a counterexample. On many players, a game is one that treats each class of
players alike. It then has a value for each orbit of coalitions, and sums run over those orbits.
"""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from gametheory.claims.phrases import coalition_text
from gametheory.claims.spot_checks.points import Point, Space, first_players
from gametheory.claims.spot_checks.solving import Solution, Undecided, solution
from gametheory.errors import LimitError
from gametheory.kernel import (
    GAME,
    NUMBER,
    PAYOFF,
    SEQUENCE,
    TABLE,
    Budget,
    Claim,
    Evaluator,
    Number,
    Stuck,
    Term,
    Undefined,
    Values,
    Variable,
    both,
    either,
    is_combinatorial,
    logic,
    negated,
    opposite,
    refined,
    variable,
    variables,
)

Tables = Callable[[int], Values | None]  # a linear value on n players, if there is one

FEW_PLAYERS = 3

_LEAST_SIZES = 3  # so many get the most work
_POINTS_BEYOND, _WORK_PER_PLAYER = 2, 100  # at each further size; the work is for one near a threshold
_WORK_PER_SQUARE = 2_000  # where the conditions exclude few players, the work grows as n**2
_MOST_WORK_ON_UNKNOWNS = 25_000  # at one point
_MOST_PLAYERS_APART = 4
_DRAWN_VALUES = (0, 1, 1, 2, 3, -1, -2)
_NUMERIC = (NUMBER, GAME, PAYOFF, SEQUENCE, TABLE)
_MOST_SHOWN = 20


class _Effort(NamedTuple):
    """What one of the least sizes gets."""

    points: int
    work: int
    most_work: int
    """On many players."""


_FOR_A_CLAIM, _FOR_A_STEP = _Effort(16, 5_000, 100_000), _Effort(3, 600, 15_000)


class Statement(NamedTuple):
    """The conclusion holds wherever the premises do."""

    premises: tuple[Term, ...]
    conclusion: Term
    is_a_claim: bool = False
    """A claim must be defined. Within a proof, a point where a term is undefined is passed over."""
    tables: Tables | None = None
    """If given, the statement speaks only of such linear values."""


@dataclass
class Outcome:
    """What came of looking for a counterexample."""

    counterexample: str = ""
    compared: list[int] = field(default_factory=list)
    """The sizes at which it was evaluated, at points that meet its conditions."""
    ran_out: bool = False
    """Whether some size took too much work."""


def statement_of(claim: Claim, tables: Tables) -> Statement:
    """The claim, with the premises of an `implies` among its hypotheses."""
    premises, conclusion = list(claim.hypotheses.values()), claim.conclusion
    while conclusion.op == "or":
        *others, conclusion = conclusion.args
        premises += map(negated, others)
    return Statement(tuple(premises), conclusion, True, tables if claim.axioms else None)


def examined(statement: Statement, sizes: Collection[int] | None, budget: Budget) -> Outcome:
    """Look for a counterexample at these sizes, or by default from the least that meet the conditions."""
    premise = logic("and", *statement.premises)
    whole = logic("or", negated(premise), statement.conclusion)
    space = Space(variables(whole), list(filter(is_combinatorial, _conjuncts(premise))), [whole])
    outcome = Outcome()

    def look_at(n: int, count: int, share: Budget) -> None:
        try:
            for k, point in enumerate(islice(space.points(n, share), count)):
                found = _at_point(statement, whole, _told_apart(point, whole, k), share)
                if found is not None and n not in outcome.compared:
                    outcome.compared.append(n)
                if found:
                    outcome.counterexample = found
                    return
        except (LimitError, Stuck):
            outcome.ran_out |= n not in outcome.compared

    count, work, most_work = _FOR_A_CLAIM if statement.is_a_claim else _FOR_A_STEP
    pending = list(space.sizes if sizes is None else sizes)
    while (
        pending and len(outcome.compared) < _LEAST_SIZES and not (outcome.counterexample or outcome.ran_out)
    ):
        n = pending.pop(0)
        if min(outcome.compared, default=n) <= FEW_PLAYERS:
            look_at(n, count, budget.portion(work))
        else:
            look_at(n, _FOR_A_CLAIM.points, budget.portion(min(_WORK_PER_SQUARE * n * n, most_work)))
    # The further sizes share a little work, with those near a threshold first.
    critical = [n for n in pending if n in space.critical_sizes]
    share = budget.portion(work // 3 + min(_WORK_PER_PLAYER * sum(critical), most_work))
    for n in [*critical, *(n for n in pending if n not in critical)]:
        if outcome.compared and share.left() and not outcome.counterexample:
            look_at(n, _POINTS_BEYOND, share)
    return outcome


def _conjuncts(term: Term) -> Iterator[Term]:
    if term.op == "and":
        for part in term.args:
            yield from _conjuncts(part)
    else:
        yield term


def _told_apart(point: Point, whole: Term, k: int) -> Point:
    """The point with the classes that its games may tell apart. On many players, every other one has more."""
    sorts = {x.sort for x in whole.free}
    if sorts.isdisjoint((GAME, PAYOFF, TABLE)):
        return point
    if point.n <= _MOST_PLAYERS_APART or TABLE in sorts:
        return point._replace(classes=[1 << i for i in range(point.n)])
    if k % 2 == 0 and len(point.classes) > 1:
        return point
    one_more = first_players(max(point.classes, key=int.bit_count), 1)
    return point._replace(classes=refined(point.classes, [one_more]))


def _at_point(statement: Statement, whole: Term, point: Point, budget: Budget) -> str | None:
    """A counterexample in words, or "" if none was found, or None if nothing here could be compared."""
    tables = statement.tables(point.n) if statement.tables else {}
    if tables is None:
        return None
    attempt = partial(_evaluated, statement, whole, point, tables)
    by_chance = None
    if point.n > _MOST_PLAYERS_APART:  # unknowns are slow here, and random numbers refute a false identity
        with suppress(Stuck):
            by_chance = attempt(_NUMERIC, budget)
        is_identity = statement.conclusion.op == "==" and all(map(is_combinatorial, statement.premises))
        if by_chance or (is_identity and by_chance is not None):
            return by_chance
    # A real that cannot stay unknown, as under a factorial, gets a random number. Failing that, all do.
    for drawn_sorts in [(), (NUMBER,)] if variables(whole, sorts=(NUMBER,)) else [()]:
        with suppress(Stuck, LimitError):
            return attempt(drawn_sorts, budget.portion(min(0.7 * budget.left(), _MOST_WORK_ON_UNKNOWNS)))
    return attempt(_NUMERIC, budget) if by_chance is None else by_chance


def _evaluated(
    statement: Statement,
    whole: Term,
    point: Point,
    tables: Values,
    drawn_sorts: Sequence[str],
    budget: Budget,
) -> str | None:
    drawn: Solution = {}

    def random_number(name: str) -> Number:
        return drawn.setdefault(Variable(name), random.Random(f"{point} {name}").choice(_DRAWN_VALUES))

    values = point.by_name()
    for x in whole.free.difference(point.values):
        values[x.data] = _by_orbits(x, point, random_number if x.sort in drawn_sorts else _unknown)
    values |= tables
    evaluator = Evaluator(point.classes, budget)
    try:
        holds = evaluator.value(whole, values)
    except Undefined:
        return f"{_described(point, drawn)}, where it is undefined" if statement.is_a_claim else None
    if statement.is_a_claim:
        failure = either(opposite(holds), *evaluator.hazards)
    else:
        failure = both(opposite(holds), *map(opposite, evaluator.hazards))
    with suppress(Undecided):
        if (found := solution(both(failure, *evaluator.meanings), budget)) is not None:
            return _described(
                point, drawn | {x: y for x, y in found.items() if x not in evaluator.auxiliaries}
            )
    if drawn and evaluator.value(logic("and", *statement.premises), values) is False:
        raise Stuck("random numbers do not meet the premises")
    return ""


def _unknown(name: str) -> Number:
    return variable(Variable(name))


def _by_orbits(name: Term, point: Point, number_for: Callable[[str], Number]) -> object:
    """A real, or a function that is constant on each orbit. Each of its numbers is known by a text."""
    if name.sort == NUMBER:
        return number_for(name.data)
    if name.sort == SEQUENCE:
        return cache(lambda m: number_for(f"{name.data}[{m}]"))

    @cache
    def entry(first: int, player: int) -> Number:
        if name.sort == PAYOFF:
            return number_for(f"{name.data}[{first.bit_length() - 1}]")
        recipient = f", {player.bit_length() - 1}" if name.sort == TABLE else ""
        return number_for(f"{name.data}({coalition_text(first)}{recipient})")

    def at_first_in_orbit(coalition: int, player: int = 1) -> Number:
        return entry(sum(first_players(x, (x & coalition).bit_count()) for x in point.classes), player)

    return at_first_in_orbit


def _described(point: Point, numbers: Solution) -> str:
    shown = [f"{name} = {x}" for name, x in sorted(numbers.items()) if x]
    if len(shown) > _MOST_SHOWN:
        return ", ".join([str(point), *shown[:_MOST_SHOWN], "and so on"])
    text = ", ".join([str(point), *shown])
    if shown and len(point.classes) < point.n:
        text += f", alike within each of {', '.join(map(coalition_text, point.classes))}"
    return f"{text}, with any other number 0"
