"""The search for a fixed number of players."""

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
_SAMPLES = 40


def decide(claim: Claim, n: int, budget: Budget) -> list[Any] | Example:
    """Case trees that the kernel has accepted, or a counterexample. Raises `Stuck` if it finds neither."""
    try:
        with suppress(CertificateError):  # an identity needs no search
            check_fixed_n(claim, n, [], budget)
            return []
    except (Undefined, Stuck):
        pass  # the search meets it again, and knows where
    try:
        found = _search(claim, n, budget)
    except Stuck:
        if example := _sampled(claim, n, budget):
            return example
        raise
    if not isinstance(found, Example):
        check_fixed_n(claim, n, found, budget)
    return found


def _search(claim: Claim, n: int, budget: Budget) -> list[Any] | Example:
    open_placements = []
    try:
        for placement, failure, evaluator in failures(claim, n, budget):
            if evaluator.hazards:  # being undefined comes before being false
                with suppress(Stuck):
                    try:
                        case_tree(both(either(*evaluator.hazards), *evaluator.meanings), budget)
                    except Solved as solved:
                        breaks(from_solution(n, placement, solved.values), claim, budget)
            if failure is not False:
                open_placements.append((placement, failure))
    except Undefined as error:
        for placement, _ in evaluators(claim.free, n, budget):
            breaks(Example(n, placement, {}), claim, budget)
        raise located(error, Example(n, {}, {}), []) from None
    trees, stuck = [], None
    for placement, failure in open_placements:
        try:
            trees.append(case_tree(failure, budget))
        except Solved as solved:
            if breaks(example := from_solution(n, placement, solved.values), claim, budget):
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
    values: list[Rational] = [0, 1, -1, 2, -2, 3, Fraction(1, 2)]
    masks = range(1 << min(n, 6))
    slots: list[Slot] = [(x.data, mask) for x in claim.free if x.sort == GAME for mask in masks]
    slots += [(x.data, None) for x in claim.free if x.sort == NUMBER]
    for attempt in range(_SAMPLES):
        for placement, _ in evaluators(claim.free, n, budget):
            numbers = {slot: x for slot in slots if (x := generator.choice(values[: 2 + attempt // 4]))}
            if breaks(example := Example(n, placement, numbers), claim, budget):
                return example
    return None


def work(claim: Claim, n: int) -> int:
    """An estimate of the points that an expansion visits."""
    sorts = [x.sort for x in claim.free]
    cells = 1 << min(sorts.count(COALITION), 20)
    placements = math.comb(n + cells - 1, min(n, cells - 1)) * min(cells, n) ** sorts.count(PLAYER)
    nests = _nests(claim.whole)
    return int(placements * max(((s + 1) ** n * n**p if GAME in sorts else (n + 1) ** s) for s, p in nests))


def _nests(term: Term) -> set[tuple[int, int]]:
    """For the paths through a term, how many coalitions and how many players each binds."""
    own = [x.args[0].sort for x in term.args if x.op == "for"] if term.op in BINDERS else []
    inner = {nest for x in term.args for nest in _nests(x)} or {(0, 0)}
    return {(s + own.count(COALITION), p + own.count(PLAYER)) for s, p in inner}
