"""Warn of hypotheses or axioms that nothing meets, since any statement follows from those."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import Budget, Claim, Stuck, Wording, evaluators
from gametheory.prover import shares
from gametheory.prover.all_n.search import Guidance
from gametheory.prover.examples import Example, breaks
from gametheory.prover.fixed_n.work import MOST_WORK, work
from gametheory.prover.report.explanation import sizes_text
from gametheory.prover.strategy import for_one_n, is_slow_to_expand

_SMALL_SIZES = range(1, 7)
_SIZES_FOR_AXIOMS = range(1, 4)
_MOST_PLACEMENTS = 50


def conflict_warnings(wording: Wording, n: int | None, budget: Budget) -> tuple[str, ...]:
    """A warning if the axioms conflict at some small size, or the hypotheses at each; or either at n."""
    budget = shares.VACUITY.of(budget)
    absurd = wording._replace(statement="0 == 1")  # it is true exactly where they conflict
    if wording.axioms:
        sizes = _SIZES_FOR_AXIOMS if n is None else [n]
        if unmet := [
            size for size, conflicts in _tested(absurd._replace(given=()), sizes, budget) if conflicts
        ]:
            return (
                f"this may be vacuous. No linear value meets the axioms at {sizes_text(unmet)}. "
                "Each axiom holds for all values of its own free names.",
            )
    unmet = []
    for size, conflicts in (
        _tested(absurd, _SMALL_SIZES if n is None else [n], budget) if wording.given else ()
    ):
        if not conflicts:
            return ()
        unmet.append(size)
    return (f"this may be vacuous. Nothing meets the hypotheses at {sizes_text(unmet)}.",) if unmet else ()


def _tested(absurd: Wording, sizes: Iterable[int], budget: Budget) -> Iterator[tuple[int, bool]]:
    """Each size that there is work left for, and whether the absurd claim was proved there."""
    with suppress(LimitError, ClaimError, RecursionError):
        claim = Claim(absurd)
        for size in sizes:
            if claim.axioms and work(claim, size) > MOST_WORK:
                return
            yield size, _is_proved(claim, size, budget)


def _is_proved(absurd: Claim, n: int, budget: Budget) -> bool:
    if absurd.axioms:
        return for_one_n(absurd, n, budget).evidence is not None
    if _is_met_by_zeros(absurd, n, budget):
        return False
    if is_slow_to_expand(absurd, n) and _do_short_ones_conflict(absurd.wording, n, budget):
        return True
    return for_one_n(absurd, n, budget, Guidance()).evidence is not None


def _do_short_ones_conflict(absurd: Wording, n: int, budget: Budget) -> bool:
    """Whether the hypotheses conflict without those that are slow to expand."""
    short = [x for x in absurd.given if not is_slow_to_expand(Claim(absurd._replace(given=[x])), n)]
    with suppress(ClaimError):  # one that is left out may be needed for the others to be defined
        return for_one_n(Claim(absurd._replace(given=short)), n, budget).evidence is not None
    return False


def _is_met_by_zeros(absurd: Claim, n: int, budget: Budget) -> bool:
    """Most hypotheses hold if every game and real is 0, and that is far quicker to see than to solve them."""
    with suppress(ClaimError, Stuck):
        placements = islice(evaluators(absurd.free, n, budget), _MOST_PLACEMENTS)
        return any(breaks(Example(n, placement, {}), absurd, budget) for placement, _ in placements)
    return False
