"""Parse the arguments, run a command, and turn errors into messages."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from gametheory import __version__
from gametheory.cli.exits import BAD_INPUT
from gametheory.errors import GameTheoryError

# Each command is a module here with `add_arguments(parser)` and `run(arguments) -> exit code`.
COMMANDS = {
    "explore": ("exploring", "show a game's values, spectrum, residuals and properties"),
    "extended": ("crediting", "share credit between an algorithm and its data"),
    "prove": ("proving", "prove or refute a claim"),
    "derive": ("deriving", "rewrite a linear expression in another basis, with a proof"),
    "verify": ("verifying", "check that claim files get their expected verdicts"),
    "check": ("checking", "replay a certificate in the kernel"),
    "audit": ("estimator_audit", "test an estimator against exact truth"),
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels may not fit the terminal's encoding
    arguments = _parser(words[0] if words else None).parse_args(words)
    try:
        code: int = arguments.run(arguments)
        sys.stdout.flush()
    except GameTheoryError as error:
        print(f"gametheory: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again on exit
        return _PIPE_CLOSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    return code


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gametheory",
        description="Exact, checked mathematics of cooperative games.",
        epilog="Exit codes: 0 success or proved, 1 refuted or failed, 2 bad input, 3 unknown.",
        allow_abbrev=False,  # an abbreviation would break when a later flag shares its prefix
    )
    parser.add_argument("--version", action="version", version=f"gametheory {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:  # the others' imports would slow every start
            module = import_module(f"gametheory.cli.{module_name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print JSON, for programs")
            command.set_defaults(run=module.run)
    return parser
