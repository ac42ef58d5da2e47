"""`gametheory derive`: a closed form, or a linear expression in another basis."""

import argparse
import json

from gametheory.cli.claim_arguments import add_claim_options, report, shared_options
from gametheory.cli.exits import UNKNOWN
from gametheory.kernel.fixed_n import BASIS_GAMES
from gametheory.prover.deriving import derive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("expression", metavar="EXPRESSION", help='such as "shapley(v, i)"')
    parser.add_argument("--basis", choices=BASIS_GAMES, help="needed if the expression has free games")
    add_claim_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the verdict on the derived formula, and return the exit code."""
    result = derive(arguments.expression, basis=arguments.basis, **shared_options(arguments))
    if result.is_closed or arguments.basis:
        return report(result.verdict, arguments, formula=result.formula)
    fields = {"status": "unknown", "formula": None, "text": str(result)}
    print(json.dumps(fields, indent=2) if arguments.json else result)
    return UNKNOWN
