"""`gametheory prove`: a verdict on one claim."""

import argparse

from gametheory import axioms
from gametheory.cli.claim_arguments import add_claim_options, by_name, report, shared_options
from gametheory.cli.commands.check import read_certificate
from gametheory.cli.outputs import Output
from gametheory.errors import GameTheoryError
from gametheory.prover import prove, smtlib
from gametheory.storage import write_atomically

_REPEATED = {
    "--axiom": ("NAME:TEXT", "an axiom of your own"),
    "--using": ("CERTIFICATE", "a lemma, saved by prove --certificate"),
    "--have": ("STEP", "a statement to prove first, and then assume"),
    "--cases": ("TEST", "a statement on which to take cases"),
    "--hint": ("HINT", "a combination of the hypotheses, for a proof for all n"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("claim", metavar="CLAIM", help='such as "shapley(v, i) == banzhaf(v, i)"')
    parser.add_argument("-n", type=int, help="the number of players (default: all n)")
    parser.add_argument(
        "--axioms", choices=axioms.__all__, help="speak of every value that meets this system"
    )
    for option, (metavar, meaning) in _REPEATED.items():
        parser.add_argument(
            option, metavar=metavar, action="append", default=[], help=f"{meaning}; may be repeated"
        )
    parser.add_argument(
        "--smtlib", metavar="FILE", type=Output, help="with -n, also save the claim for an SMT solver"
    )
    add_claim_options(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print the verdict, write any files that were asked for, and return the exit code."""
    options = shared_options(arguments) | {"n": arguments.n}
    system = dict(getattr(axioms, arguments.axioms)) if arguments.axioms else {}
    system |= by_name(arguments.axiom, "--axiom", 'NAME:TEXT, as in "free: value(v, i) == 0"')
    if arguments.smtlib:
        if arguments.n is None:
            raise GameTheoryError("--smtlib needs a fixed number of players. Add -n.")
        if system:
            raise GameTheoryError("--smtlib cannot speak of every value that meets some axioms.")
        write_atomically(arguments.smtlib, smtlib(arguments.claim, **options).encode())
    lemmas = [read_certificate(path) for path in arguments.using]
    guidance = {"using": lemmas, "have": arguments.have, "cases": arguments.cases, "hint": arguments.hint}
    return report(prove(arguments.claim, axioms=system, **guidance, **options), arguments)
