"""`gametheory derive`: a linear expression in another basis."""

import argparse

from gametheory.cli.claim_arguments import add_claim_options, definitions, report
from gametheory.kernel import BASIS_GAMES
from gametheory.prover import derive


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPRESSION", help='such as "shapley(v, i)"')
    parser.add_argument("--basis", required=True, choices=BASIS_GAMES)
    add_claim_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options = {key: getattr(arguments, key) for key in ("basis", "given", "time_limit")}
    result = derive(arguments.expression, define=definitions(arguments.define), **options)
    return report(result.verdict, arguments, formula=result.formula)
