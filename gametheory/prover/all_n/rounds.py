"""Deal out time in growing rounds, so that a basis that is slow does not hold up one that is quick."""

from collections.abc import Iterator

from gametheory.prover.shares import Share

_GROWTH = 5


def rounds(first_seconds: float) -> Iterator[Share]:
    """For one round after another, without end, the time that each attempt gets."""
    seconds = first_seconds
    while True:
        yield Share(1, most_seconds=seconds)
        seconds *= _GROWTH
