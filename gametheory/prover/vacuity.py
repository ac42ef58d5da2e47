"""Hypotheses that nothing meets, from which any statement follows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import Budget, Claim
from gametheory.prover.report.explanation import sizes_text
from gametheory.prover.strategy import for_one_n

_SMALL_SIZES = range(1, 7)
_SECONDS = 3


def conflict_warnings(
    given: Sequence[str], define: Mapping[str, str], n: int | None, budget: Budget
) -> tuple[str, ...]:
    """A warning if the hypotheses conflict at n, or for None at each small size that there is time for."""
    if not given:
        return ()
    budget, unmet = budget.portion(0.5, most=_SECONDS), []
    with suppress(LimitError, ClaimError, RecursionError):
        absurd = Claim("0 == 1", given, define)
        for size in _SMALL_SIZES if n is None else [n]:
            found = for_one_n(absurd, size, budget)
            if found.evidence is not None:
                unmet.append(size)
            elif found.example or budget.left():  # they can be met, or the search cannot tell
                return ()
    if not unmet:
        return ()
    return (f"this may be vacuous. Nothing meets the hypotheses at {sizes_text(unmet)}.",)
