"""`gametheory derive`: a linear expression in another basis."""

import argparse

from gametheory.cli.claim_arguments import add_claim_options, report, shared_options
from gametheory.kernel.fixed_n import BASIS_GAMES
from gametheory.prover import derive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("expression", metavar="EXPRESSION", help='such as "shapley(v, i)"')
    parser.add_argument("--basis", required=True, choices=BASIS_GAMES)
    add_claim_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the verdict on the derived formula, and return the exit code."""
    result = derive(arguments.expression, basis=arguments.basis, **shared_options(arguments))
    return report(result.verdict, arguments, formula=result.formula)
