"""`gametheory axioms`: which of the standard axioms a value meets."""

import argparse
from functools import partial

import gametheory as gt
from gametheory.cli.claim_arguments import add_define, add_time_limit, definitions
from gametheory.cli.exits import SUCCESS, UNKNOWN
from gametheory.cli.outputs import Output, if_interrupted
from gametheory.cli.report.sections import Section, print_report, table
from gametheory.prover.questions.axiom_tables import AXIOMS, AxiomTable, outcome
from gametheory.storage import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("value", metavar="VALUE", help='what v pays i, such as "(v(N) - v({})) / n"')
    parser.add_argument(
        "--show",
        metavar="AXIOM",
        action="append",
        default=[],
        choices=AXIOMS,
        help="print this axiom's statement, with its proof or its counterexample; may be repeated",
    )
    parser.add_argument("--latex", metavar="FILE", type=Output, help="save the table too")
    add_define(parser)
    add_time_limit(parser, 10.0)


def run(arguments: argparse.Namespace) -> int:
    """Print the table. The exit code is 3 if an axiom was left undecided."""
    show = partial(_show, arguments=arguments)
    with if_interrupted(show):
        found = gt.axiom_table(
            arguments.value, define=definitions(arguments.define), time_limit=arguments.time_limit
        )
    show(found)
    if arguments.latex:
        write_atomically(arguments.latex, found.to_latex().encode())
    return UNKNOWN if any(x.status == "unknown" for x in found.values()) else SUCCESS


def _show(found: AxiomTable, arguments: argparse.Namespace) -> None:
    lines = table(
        ["axiom", "holds for all n"], [[name, outcome(x)] for name, x in found.items()], left=(0, 1)
    )
    if not arguments.show:
        lines.append("--show AXIOM prints an axiom's statement, with its proof or its counterexample.")
    fields = {name: {"status": x.status, "n": x.n, "text": str(x)} for name, x in found.items()}
    sections = [Section("Axioms, on games with v({}) = 0", lines, {"axioms": fields})]
    sections += [Section(name, str(found[name]).splitlines()) for name in arguments.show if name in fields]
    print_report(sections, arguments.json)
