"""Decide a claim for a fixed number of players.

For each placement of the claim's players and coalitions, the kernel gives a formula which says that the claim
fails there. A case tree for each such formula is a proof, and a solution of any is a counterexample.
"""

import math
import random
from contextlib import suppress
from fractions import Fraction
from typing import Any

from gametheory.errors import CertificateError
from gametheory.kernel import (
    BINDERS,
    COALITION,
    GAME,
    NUMBER,
    PLAYER,
    Budget,
    Claim,
    Evaluator,
    Formula,
    Rational,
    Stuck,
    Term,
    Undefined,
    both,
    check_fixed_n,
    either,
    evaluators,
    failures,
)
from gametheory.prover.examples import Example, Slot, breaks, from_solution, located
from gametheory.prover.fixed_n.case_trees import Solved, case_tree

MOST_WORK = 5_000_000  # points of the innermost sums
_MOST_COUNTED_COALITIONS = 20  # more are beyond any limit already

_SAMPLES = 40
_SAMPLE_VALUES: list[Rational] = [0, 1, -1, 2, -2, 3, Fraction(1, 2)]
_SAMPLES_PER_VALUE = 4  # the samples start with 0 and 1, and take in one more value after each so many
_SAMPLED_PLAYERS = 6  # a sampled game is 0 at every coalition with a later player


def decide(claim: Claim, n: int, budget: Budget) -> list[Any] | Example:
    """Case trees that the kernel has accepted, or a counterexample. Raises `Stuck` if it finds neither."""
    # An identity needs no search. If the claim is undefined or out of reach, the search will say where.
    with suppress(CertificateError, Undefined, Stuck):
        check_fixed_n(claim, n, [], budget)
        return []
    try:
        found = _search(claim, n, budget)
    except Stuck:
        if example := _sampled(claim, n, budget):
            return example
        raise
    if not isinstance(found, Example):
        check_fixed_n(claim, n, found, budget)
    return found


def _failures(claim: Claim, n: int, budget: Budget) -> list[tuple[dict[str, int], Formula]]:
    """The placements at which the claim might fail, each with the formula which says that it does.

    Being undefined comes before being false, so this raises `ClaimError` at any point where it is.
    """
    found: list[tuple[dict[str, int], Formula]] = []
    try:
        for placement, failure, evaluator in failures(claim, n, budget):
            if evaluator.hazards:
                _require_defined(claim, n, placement, evaluator, budget)
            if failure is not False:
                found.append((placement, failure))
    except Undefined as error:
        for placement, _ in evaluators(claim.free, n, budget):
            breaks(Example(n, placement, {}), claim, budget)  # it raises an error that names the point
        raise located(error, Example(n, {}, {}), []) from None
    return found


def _require_defined(
    claim: Claim, n: int, placement: dict[str, int], evaluator: Evaluator, budget: Budget
) -> None:
    """Look for values that meet a hazard, such as a divisor of 0. Evaluating there raises the error."""
    with suppress(Stuck):
        try:
            case_tree(both(either(*evaluator.hazards), *evaluator.meanings), budget)
        except Solved as solved:
            breaks(from_solution(n, placement, solved.values), claim, budget)


def _search(claim: Claim, n: int, budget: Budget) -> list[Any] | Example:
    """A tree for each placement, or a counterexample, which may lie beyond a placement that is stuck."""
    trees, stuck = [], None
    for placement, failure in _failures(claim, n, budget):
        try:
            trees.append(case_tree(failure, budget))
        except Solved as solved:
            example = from_solution(n, placement, solved.values)
            if breaks(example, claim, budget):
                return example
            stuck = Stuck("a solution of the expanded claim did not break it")
        except Stuck as error:
            stuck = error
    if stuck:
        raise stuck
    return trees


def _sampled(claim: Claim, n: int, budget: Budget) -> Example | None:
    """Small random values, for a claim that cannot be expanded."""
    generator = random.Random(0)
    masks = range(1 << min(n, _SAMPLED_PLAYERS))
    slots: list[Slot] = [(x.data, mask) for x in claim.free if x.sort == GAME for mask in masks]
    slots += [(x.data, None) for x in claim.free if x.sort == NUMBER]
    for attempt in range(_SAMPLES):
        values = _SAMPLE_VALUES[: 2 + attempt // _SAMPLES_PER_VALUE]
        for placement, _ in evaluators(claim.free, n, budget):
            drawn = {slot: generator.choice(values) for slot in slots}
            example = Example(n, placement, {slot: x for slot, x in drawn.items() if x})
            if breaks(example, claim, budget):
                return example
    return None


def work(claim: Claim, n: int) -> int:
    """An estimate of the points that an expansion visits: the placements, times the largest nest of sums."""
    sorts = [x.sort for x in claim.free]
    # Up to symmetry, a placement shares n players among the Venn cells, and picks a cell for each named one.
    cells = 1 << min(sorts.count(COALITION), _MOST_COUNTED_COALITIONS)
    placements = math.comb(n + cells - 1, min(n, cells - 1)) * min(cells, n) ** sorts.count(PLAYER)
    nests = _nests(claim.whole)
    if GAME in sorts:  # s nested coalitions give each player s + 1 choices
        points = max((coalitions + 1) ** n * n**players for coalitions, players in nests)
    else:  # only the coalitions' sizes matter
        points = max((n + 1) ** coalitions for coalitions, _ in nests)
    return int(placements * points)


def _nests(term: Term) -> set[tuple[int, int]]:
    """For the paths through a term, how many coalitions and how many players each binds."""
    own = [x.args[0].sort for x in term.args if x.op == "for"] if term.op in BINDERS else []
    inner = {nest for x in term.args for nest in _nests(x)} or {(0, 0)}
    return {(coalitions + own.count(COALITION), players + own.count(PLAYER)) for coalitions, players in inner}
