"""`gametheory check`: replay a certificate. The kernel decides, before any of the search is loaded."""

import argparse
import json
import math
import sys
from dataclasses import asdict, replace
from typing import Any

from gametheory.claims.certificates import replayed, wording_in
from gametheory.claims.premises import denials
from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.errors import CertificateError, GameTheoryError
from gametheory.kernel import Established
from gametheory.kernel.budget import Budget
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
    certificate = read_certificate(arguments.certificate)
    try:
        established = replayed(certificate, budget).established
    except CertificateError as error:
        if arguments.json:
            print(json.dumps({"accepted": False, "reason": str(error)}, indent=2))
        print(f"gametheory: {error}", file=sys.stderr)
        return FAILURE
    established = replace(established, warnings=established.warnings + _vacuity_warnings(established, budget))
    if arguments.json:
        print(json.dumps({"accepted": True, **asdict(established)}, indent=2))
    else:
        print(f"Accepted: {established}")
    return SUCCESS


def read_certificate(path: str) -> Any:
    """The JSON data in a file."""
    content = read_bytes(path, _MOST_BYTES)
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise GameTheoryError(f"{path} is not JSON: {error}.") from None


def _vacuity_warnings(found: Established, budget: Budget) -> tuple[str, ...]:
    """The test for conflicts needs the search, and so its packages."""
    if found.status != "proved" or not (found.axioms or any(denials(wording_in(found)))):
        return ()
    try:
        from gametheory.prover.entry_points.vacuity import vacuity_of
    except ModuleNotFoundError as error:
        return (f"the hypotheses were not tested for conflicts, which needs {error.name}.",)
    return vacuity_of(wording_in(found), found.n, budget).warnings
