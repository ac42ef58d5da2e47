"""`gametheory check`: replay a certificate. This loads the kernel, and none of the search."""

import argparse
import json
import math
import sys
from dataclasses import asdict

from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.errors import CertificateError, GameTheoryError
from gametheory.kernel.certificates import replay
from gametheory.kernel.meter import Meter
from gametheory.storage import read_bytes

_MOST_BYTES = 1 << 26


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("certificate", metavar="CERTIFICATE", help="a JSON file from prove --certificate")
    parser.add_argument("--time-limit", metavar="SECONDS", type=float, default=60, help="(default: 60)")


def run(arguments: argparse.Namespace) -> int:
    if not 0 < arguments.time_limit < math.inf:
        raise GameTheoryError("--time-limit must be a positive number of seconds.")
    content = read_bytes(arguments.certificate, _MOST_BYTES)
    try:
        certificate = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise GameTheoryError(f"{arguments.certificate} is not JSON: {error}.") from None
    try:
        established = replay(certificate, Meter(arguments.time_limit))
    except CertificateError as error:
        if arguments.json:
            print(json.dumps({"accepted": False, "reason": str(error)}, indent=2))
        print(f"gametheory: {error}", file=sys.stderr)
        return FAILURE
    print(
        json.dumps({"accepted": True, **asdict(established)}, indent=2)
        if arguments.json
        else f"Accepted: {established}"
    )
    return SUCCESS
