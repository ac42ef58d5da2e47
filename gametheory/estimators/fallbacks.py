"""How a game tells a run that it scored a coalition by policy, from whichever process it is in."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_COUNTS: ContextVar[Counter[str]] = ContextVar("fallbacks")


def report_fallback(reason: str) -> None:
    """Count one coalition, if a run is listening."""
    _COUNTS.get(Counter())[reason] += 1


@contextmanager
def counting_fallbacks() -> Iterator[Counter[str]]:
    """Collect what games report inside the block."""
    counts: Counter[str] = Counter()
    token = _COUNTS.set(counts)
    try:
        yield counts
    finally:
        _COUNTS.reset(token)
