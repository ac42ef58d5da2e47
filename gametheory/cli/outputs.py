"""The rules by which every command loses nothing: not its input, not its files, and not the work done."""

import argparse
import os
import sys
from collections.abc import Callable, Hashable, Iterator, Sized
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from contextvars import ContextVar
from stat import S_ISREG
from typing import Any, TextIO

from gametheory.errors import GameTheoryError
from gametheory.interruptions import keeping, take_done
from gametheory.storage import require_writable

_RUNNING: ContextVar[argparse.Namespace] = ContextVar("command")


class Output(str):
    """The `type` of an argument that names a file to write. Any other word may name an input."""


class Picture(Output):
    """The same, for a picture."""


@contextmanager
def guarding_files(arguments: argparse.Namespace) -> Iterator[None]:
    """Run a command. Its outputs are checked before it starts, and saved even if printing fails."""
    token = _RUNNING.set(arguments)
    try:
        check_outputs()
        with _printing_patiently() if _outputs(arguments) else nullcontext():
            yield
    finally:
        _RUNNING.reset(token)


def check_outputs() -> None:
    """Refuse an output of the running command if it cannot be written, or would replace what is in use."""
    arguments = _RUNNING.get(argparse.Namespace())
    outputs = _outputs(arguments)
    if not outputs:
        return
    taken = dict(_inputs(arguments))
    for flag, path in outputs.items():
        try:
            require_writable(path)
            if isinstance(path, Picture):
                from gametheory.plots.figures import new_figure

                new_figure(path)
        except GameTheoryError as error:
            raise type(error)(f"{flag}: {error}") from None
        if other := taken.get(_identity(path)):
            raise GameTheoryError(f"{flag} {path} would write over {other}. Give it a file of its own.")
        taken[_identity(path)] = f"the output of {flag}"


def _outputs(arguments: argparse.Namespace) -> dict[str, Output]:
    return {f"--{name.replace('_', '-')}": x for name, x in vars(arguments).items() if isinstance(x, Output)}


def _inputs(arguments: argparse.Namespace) -> Iterator[tuple[Hashable, str]]:
    """The files that the command may read or print to, each with what to call it."""
    for module in list(sys.modules.values()):
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str):
            yield _identity(file), f"the code in {file}"
    for stream, name in ((sys.stdin, "the piped input"), (sys.stdout, "the printed output")):
        with suppress(AttributeError, OSError, ValueError):  # it is closed, or is no file
            status = os.fstat(stream.fileno())
            if S_ISREG(status.st_mode):
                yield (status.st_dev, status.st_ino), name
    for value in vars(arguments).values():
        for word in value if isinstance(value, list) else [value]:
            if isinstance(word, str | os.PathLike) and not isinstance(word, Output) and "\0" not in str(word):
                yield _identity(word), f"the input {word}"


def _identity(path: str | os.PathLike[str]) -> Hashable:
    """The same for all names of one file, through links too, even if it is yet to be written."""
    real = os.path.realpath(path)
    try:
        status = os.stat(real)
    except OSError:
        return os.path.normcase(real)
    return status.st_dev, status.st_ino


@contextmanager
def _printing_patiently() -> Iterator[None]:
    """Raise a failure to print only once the block has ended."""
    failures: list[OSError] = []
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if stream is not None:
                stack.enter_context(redirect(_Patient(stream, failures)))
        yield
    if failures:
        raise failures[0]


class _Patient:
    """A stream that lists its failures, and does not raise them."""

    def __init__(self, stream: TextIO, failures: list[OSError]) -> None:
        self._stream, self._failures = stream, failures

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            self._failures.append(error)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def if_interrupted(show: Callable[[Any], object]) -> Iterator[None]:
    """On Ctrl-C, show what the work in the block has done, if it has kept anything."""
    try:
        yield
    except KeyboardInterrupt as interruption:
        if (done := take_done(interruption)) is not None:
            show(done)
        raise


@contextmanager
def shown_in_the_end(parts: Sized, show: Callable[[], object]) -> Iterator[None]:
    """Show the parts that the block adds to a collection: all of them, or on Ctrl-C those that are done."""
    with if_interrupted(lambda _: show()), keeping(lambda: parts or None):
        yield
    show()
