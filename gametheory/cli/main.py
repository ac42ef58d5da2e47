"""Parse the arguments, run a command, and turn errors into messages."""

import argparse
import io
import json
import os
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TextIO

from gametheory import __version__
from gametheory.cli.exits import BAD_INPUT, INTERNAL_ERROR
from gametheory.cli.outputs import guarding_files, if_interrupted
from gametheory.errors import GameTheoryError, for_commands

COMMANDS = {
    "explore": "show a game's values, core, spectrum, residuals and properties",
    "range": "find where a game with one symbol is convex, has a core, and so on",
    "find": "find the smallest game with given properties",
    "axioms": "prove or refute the standard axioms for a value",
    "extended": "share credit between an algorithm and its data",
    "credit": "fit a learner on subsets of a CSV data set, and share its score in that way",
    "prove": "prove or refute a claim",
    "derive": "find a closed form for all n, or rewrite in another basis, with a proof",
    "verify": "check that claim files get their expected verdicts",
    "check": "replay a certificate in the kernel",
    "audit": "test an estimator against exact truth",
    "compare": "measure estimators side by side, on games with exact values",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports those signals
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # any but the line break


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels may not fit the terminal's encoding
    try:
        return _run(words)
    except GameTheoryError as error:
        _complain(for_commands(error))
    except BrokenPipeError:
        _discard(sys.stdout)
        return _PIPE_CLOSED
    except OSError as error:  # files are opened through `storage`, so this is the output
        _discard(sys.stdout)
        _complain(f"Cannot write the output: {error.strerror or error}.")
    except MemoryError:
        _complain("This needs more memory than the machine has.")
    except KeyboardInterrupt:
        _complain("Interrupted. Any report above is of the part that was done.")
        return _INTERRUPTED
    except Exception:  # Python itself would exit with 1, which means "refuted"
        _complain(f"This is a fault in gametheory, and no verdict.\n{traceback.format_exc()}")
        return INTERNAL_ERROR
    return BAD_INPUT


def _run(words: list[str]) -> int:
    try:
        arguments = _parser(words[0] if words else None).parse_args(words)
        with guarding_files(arguments), if_interrupted(partial(_print_done, arguments.json)):
            code: int = arguments.run(arguments)
        return code
    finally:
        if sys.stdout is not None:
            sys.stdout.flush()


def _print_done(as_json: bool, done: object) -> None:
    """Print a part of the work that the command has no layout for."""
    print(json.dumps({"done": str(done)}, indent=2) if as_json else done)


def _complain(message: str) -> None:
    """Print an error. It may quote a file, whose control characters must not reach the terminal."""
    message = _CONTROL_CHARACTER.sub(lambda found: repr(found[0])[1:-1], message)
    try:
        print(f"gametheory: {message}", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send what is left in a broken stream nowhere, since Python flushes it again on exit."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gametheory",
        description="Exact, checked mathematics of cooperative games.",
        epilog="Exit codes: 0 success or proved, 1 refuted or failed, 2 bad input or a failed write, "
        "3 unknown.",
        allow_abbrev=False,  # an abbreviation would break when a later flag shares its prefix
    )
    parser.add_argument("--version", action="version", version=f"gametheory {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:  # the others' imports would slow every start
            module = import_module(f"gametheory.cli.commands.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print JSON, for programs")
            command.set_defaults(run=module.run)
    return parser
