"""Validate the arguments of the prover's public functions, and turn them into the kernel's objects."""

import math
import numbers
from collections.abc import Iterable, Mapping

from gametheory.errors import ClaimError, GameTheoryError, LimitError
from gametheory.kernel import MOST_PLAYERS, Budget, Claim
from gametheory.numeric.validation import whole_number
from gametheory.prover.fixed_n.search import MOST_WORK, work

Texts = str | Iterable[str]
Definitions = Mapping[str, str] | None

_LARGEST_SUGGESTED_SIZE = 63


def read_texts(texts: Texts, name: str) -> list[str]:
    """One statement or several, as a list. `name` is what an error calls them."""
    if isinstance(texts, Mapping | bytes) or not isinstance(texts, Iterable):
        raise ClaimError(f"{name} must be a statement or a list of statements, not {texts!r:.60}.")
    if isinstance(texts, str):
        return [texts]
    if isinstance(texts, set | frozenset):  # a certificate depends on the order, so fix one
        return sorted(texts, key=str)
    return list(texts)


def read_define(define: Definitions) -> Mapping[str, str]:
    """The user's definitions, where None means that there are none."""
    if define is not None and not isinstance(define, Mapping):
        raise ClaimError(
            f'define must map heads to expressions, as in {{"top(v)": "v(N)"}}, not {define!r:.60}.'
        )
    return define or {}


def read_claim(statement: str, given: Texts, define: Definitions) -> Claim:
    """The claim, parsed and with its sorts checked."""
    return Claim(statement, read_texts(given, "given"), read_define(define))


def read_size(n: object, most: int = MOST_PLAYERS) -> int:
    """A number of players, from 1 to `most`."""
    n = whole_number(n, "n", 1)
    if n > most:
        raise LimitError(
            f"n is {n}, and the limit here is {most:,} players. prove without n works for every size."
        )
    return n


def require_expandable(claim: Claim, n: int) -> None:
    """Raise `LimitError` if the claim is too large to expand for n players, and say which n would fit."""
    if work(claim, n) > MOST_WORK:
        smaller = range(1, min(n - 1, _LARGEST_SUGGESTED_SIZE) + 1)
        fits = max((m for m in smaller if work(claim, m) <= MOST_WORK), default=0)
        raise LimitError(
            f"Expanding this claim for n = {n} passes the limit of {MOST_WORK:,} terms. "
            f"It fits up to n = {fits}. "
            f'Leave n out to prove it for all n, or add the hypothesis "n == {n}" in its place.'
        )


def read_budget(time_limit: object) -> Budget:
    """A budget of `time_limit` seconds, which starts now."""
    if (
        not isinstance(time_limit, numbers.Real)
        or isinstance(time_limit, bool)
        or not 0 < float(time_limit) < math.inf
    ):
        raise GameTheoryError(f"time_limit must be a positive number of seconds, not {time_limit!r:.60}.")
    return Budget(float(time_limit))
