"""`gametheory prove`: a verdict on one claim."""

import argparse

from gametheory.cli.claim_arguments import add_claim_options, definitions, report
from gametheory.errors import GameTheoryError
from gametheory.prover import prove, smtlib
from gametheory.storage import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("claim", metavar="CLAIM", help='such as "shapley(v, i) == banzhaf(v, i)"')
    parser.add_argument("-n", type=int, help="the number of players (default: all n)")
    parser.add_argument("--hint", help="a combination of the hypotheses, for a proof for all n")
    parser.add_argument("--smtlib", metavar="FILE", help="with -n, also save the claim for an SMT solver")
    add_claim_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the verdict, write any files that were asked for, and return the exit code."""
    claim = {"given": arguments.given, "define": definitions(arguments.define), "n": arguments.n}
    if arguments.smtlib:
        if arguments.n is None:
            raise GameTheoryError("--smtlib needs a fixed number of players. Add -n.")
        script = smtlib(arguments.claim, time_limit=arguments.time_limit, **claim)
        write_atomically(arguments.smtlib, script.encode())
    verdict = prove(arguments.claim, hint=arguments.hint, time_limit=arguments.time_limit, **claim)
    return report(verdict, arguments)
