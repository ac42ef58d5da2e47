"""`gametheory check`: replay a certificate. The kernel decides, before any of the search is loaded."""

import argparse
import json
import math
import sys
from dataclasses import asdict, replace

from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.errors import CertificateError, GameTheoryError
from gametheory.kernel import Budget, Established, replay
from gametheory.misreadings import misreadings
from gametheory.storage import read_bytes

_MOST_BYTES = 1 << 26


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("certificate", metavar="CERTIFICATE", help="a JSON file from prove --certificate")
    parser.add_argument("--time-limit", metavar="SECONDS", type=float, default=60, help="(default: 60)")


def run(arguments: argparse.Namespace) -> int:
    """Print what the certificate establishes, or why it is rejected, and return the exit code."""
    if not 0 < arguments.time_limit < math.inf:
        raise GameTheoryError("--time-limit must be a positive number of seconds.")
    budget = Budget(arguments.time_limit)
    content = read_bytes(arguments.certificate, _MOST_BYTES)
    try:
        certificate = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise GameTheoryError(f"{arguments.certificate} is not JSON: {error}.") from None
    try:
        established = replay(certificate, budget)
    except CertificateError as error:
        if arguments.json:
            print(json.dumps({"accepted": False, "reason": str(error)}, indent=2))
        print(f"gametheory: {error}", file=sys.stderr)
        return FAILURE
    established = replace(established, warnings=_warnings(established, budget))
    if arguments.json:
        print(json.dumps({"accepted": True, **asdict(established)}, indent=2))
    else:
        print(f"Accepted: {established}")
    return SUCCESS


def _warnings(found: Established, budget: Budget) -> tuple[str, ...]:
    """The warnings of `gametheory.check`. The test for conflicts needs the search, and so its packages."""
    warnings = misreadings(found.statement, found.given, found.define)
    if found.status != "proved" or not found.given:
        return warnings
    try:
        from gametheory.prover.vacuity import conflict_warnings
    except ModuleNotFoundError as error:
        return (*warnings, f"the hypotheses were not tested for conflicts, which needs {error.name}.")
    return warnings + conflict_warnings(found.given, found.define, found.n, budget)
