"""Warn of hypotheses that nothing meets, since any statement follows from those."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import Budget, Claim
from gametheory.prover.report.explanation import sizes_text
from gametheory.prover.shares import Share
from gametheory.prover.strategy import for_one_n

_SMALL_SIZES = range(1, 7)
_SEARCH = Share(0.5, most_seconds=3)


def conflict_warnings(
    given: Sequence[str], define: Mapping[str, str], n: int | None, budget: Budget
) -> tuple[str, ...]:
    """A warning if the hypotheses conflict at n, or for None at each small size that there is time for."""
    if not given:
        return ()
    budget = _SEARCH.of(budget)
    unmet = []
    with suppress(LimitError, ClaimError, RecursionError):
        absurd = Claim("0 == 1", given, define)  # it is true exactly where the hypotheses conflict
        for size in _SMALL_SIZES if n is None else [n]:
            found = for_one_n(absurd, size, budget)
            if found.evidence is not None:
                unmet.append(size)
            elif found.example or budget.left():  # they can be met, or the search cannot tell
                return ()
    if not unmet:
        return ()
    return (f"this may be vacuous. Nothing meets the hypotheses at {sizes_text(unmet)}.",)
