"""`gametheory audit`: an estimator against exact truth."""

import argparse
import json
from dataclasses import asdict
from functools import partial

from gametheory.auditing import audit
from gametheory.auditing.adapters import NAMES
from gametheory.auditing.reports import Audit
from gametheory.auditing.targets import TARGETS
from gametheory.cli.exits import FAILURE, SUCCESS, UNKNOWN
from gametheory.cli.outputs import Picture, if_interrupted
from gametheory.cli.own_code import named_or_imported


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "estimator", metavar="ESTIMATOR", help=f"module:function, shapiq:CLASS, or one of: {', '.join(NAMES)}"
    )
    parser.add_argument(
        "--target", default="shapley", help=f"{', '.join(TARGETS)}, or module:function for exact values"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--plot", metavar="FILE", type=Picture, help="save the errors against budget, as .png, .svg or .pdf"
    )


def run(arguments: argparse.Namespace) -> int:
    """Audit the estimator and print the report. The exit code gives its status."""
    estimator = named_or_imported(arguments.estimator)
    show = partial(_show, as_json=arguments.json)
    with if_interrupted(show):
        report = audit(estimator, target=named_or_imported(arguments.target), seed=arguments.seed)
    show(report)
    if arguments.plot:
        from gametheory.plots.figures import save_audit

        save_audit(report, arguments.plot)
    return {"passed": SUCCESS, "failed": FAILURE, "inconclusive": UNKNOWN}[report.status]


def _show(report: Audit, as_json: bool) -> None:
    faults = [{key: x for key, x in vars(fault).items() if key != "games"} for fault in report.faults]
    games = list(map(asdict, report.games))
    fields = {"status": report.status, "faults": faults, "games": games, "axioms": report.axioms}
    print(json.dumps(fields, indent=2) if as_json else report)
