"""Warn of hypotheses or axioms that nothing meets, since any statement follows from those."""

from contextlib import suppress

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import Budget, Claim, Wording
from gametheory.prover.fixed_n.work import MOST_WORK, work
from gametheory.prover.report.explanation import sizes_text
from gametheory.prover.shares import Share
from gametheory.prover.strategy import for_one_n

_SMALL_SIZES = range(1, 7)
_SEARCH = Share(0.5, most_seconds=3)


def conflict_warnings(wording: Wording, n: int | None, budget: Budget) -> tuple[str, ...]:
    """A warning if the hypotheses conflict at n, or for None at each small size that there is time for."""
    if not wording.given and not wording.axioms:
        return ()
    budget = _SEARCH.of(budget)
    unmet = []
    with suppress(LimitError, ClaimError, RecursionError):
        absurd = Claim(
            wording._replace(statement="0 == 1")
        )  # it is true exactly where the hypotheses conflict
        for size in _SMALL_SIZES if n is None else [n]:
            if wording.axioms and work(absurd, size) > MOST_WORK:
                break
            found = for_one_n(absurd, size, budget)
            if found.evidence is not None:
                unmet.append(size)
            elif found.example or budget.left():  # they can be met, or the search cannot tell
                return ()
    if not unmet:
        return ()
    what = " and ".join(
        word for word, texts in (("hypotheses", wording.given), ("axioms", wording.axioms)) if texts
    )
    return (f"this may be vacuous. Nothing meets the {what} at {sizes_text(unmet)}.",)
