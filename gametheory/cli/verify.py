"""`gametheory verify`: claim files against their expected verdicts."""

import argparse
import json
import textwrap
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from gametheory.cli.claim_arguments import add_time_limit
from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.cli.sections import printable
from gametheory.prover.claim_files import Outcome, claim_paths, outcomes, read_entries
from gametheory.prover.report.explanation import sizes_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a claim file, or a folder of them"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="print every argument, not only those of surprises"
    )
    add_time_limit(parser, 60)


def run(arguments: argparse.Namespace) -> int:
    entries = [
        entry for path in arguments.paths for file in claim_paths(path) for entry in read_entries(file)
    ]
    width = max(len(entry.fields["name"]) for entry in entries)
    results = []
    for path, group in groupby(entries, lambda entry: entry.path):
        if not arguments.json:
            print(printable(str(path)))
        for entry in group:
            found = outcomes(entry, arguments.time_limit)
            passed = all(x.found == x.expected for x in found)
            results.append(
                {
                    "file": str(path),
                    "name": entry.fields["name"],
                    "passed": passed,
                    "outcomes": list(map(asdict, found)),
                }
            )
            if not arguments.json:
                _show(
                    f"  {'ok  ' if passed else 'FAIL'}  {printable(entry.fields['name']):<{width}}",
                    found,
                    arguments.verbose,
                )
    failed = sum(not result["passed"] for result in results)
    if arguments.json:
        print(json.dumps({"passed": not failed, "results": results}, indent=2))
    else:
        print(f"{len(results) - failed} of {len(results)} as expected.")
    return FAILURE if failed else SUCCESS


def _show(head: str, found: list[Outcome], verbose: bool) -> None:
    phrases = []
    for result, group in groupby(found, lambda x: x.found):
        sizes = [x.n for x in group if x.n is not None]
        scope = f"{'at' if result == 'refuted' else 'for'} {sizes_text(sizes)}" if sizes else "for all n"
        phrases.append(result if "n = " in result else f"{result} {scope}")
    print(f"{head}  {'; '.join(phrases)}", flush=True)
    for warning in dict.fromkeys(text for outcome in found for text in outcome.warnings):
        print(f"        Warning: {warning}")
    for outcome in found:
        if verbose or outcome.found != outcome.expected:
            surprise = f"Expected: {outcome.expected}.\n" * (outcome.found != outcome.expected)
            print(textwrap.indent(surprise + outcome.detail, " " * 8))
