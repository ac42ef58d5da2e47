"""How long work that is interrupted, as by Ctrl-C, hands on what it has done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def keeping(done: Callable[[], object]) -> Iterator[None]:
    """Let an interruption of the block carry `done`, which gives the result so far, or None.

    Of nested blocks, the outermost decides.
    """
    try:
        yield
    except KeyboardInterrupt as interruption:
        interruption.__dict__["_done"] = _Done(done)
        raise


def take_done(interruption: KeyboardInterrupt) -> Any:
    """The result so far, or None. The interruption then no longer carries it."""
    return interruption.__dict__.pop("_done", _Done(None)).result()


class _Done:
    """The way to a result. It stays behind if the interruption is sent to another process."""

    def __init__(self, make: Callable[[], object] | None = None) -> None:
        self._make = make

    def result(self) -> object:
        return self._make() if self._make else None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Done, ()
