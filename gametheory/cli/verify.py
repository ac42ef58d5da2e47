"""`gametheory verify`: claim files against their expected verdicts."""

import argparse
import json
import textwrap
from itertools import groupby
from pathlib import Path
from typing import Any

from gametheory.cli.claim_arguments import add_time_limit
from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.prover.claim_files import Entry, claim_paths, read_entries
from gametheory.prover.report.explanation import sizes_text
from gametheory.prover.verifying import Outcome, Verdicts, outcomes
from gametheory.results.display import printable

_JSON_FIELDS = ("n", "found", "expected", "detail", "warnings")
_INDENT = " " * 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a claim file, or a folder of them"
    )
    parser.add_argument(
        "--verbose", action="store_true", help="print every argument, not only those of surprises"
    )
    add_time_limit(parser, 60)


def run(arguments: argparse.Namespace) -> int:
    """Run every entry of the files, and return the exit code."""
    entries = []
    for path in arguments.paths:
        for file in claim_paths(path):
            entries += read_entries(file)
    width = max(len(entry.fields["name"]) for entry in entries)
    results = []
    verdicts: Verdicts = {}
    for path, group in groupby(entries, lambda entry: entry.path):
        if not arguments.json:
            print(printable(str(path)))
        for entry in group:
            found = outcomes(entry, arguments.time_limit, verdicts)
            results.append(_result(entry, found))
            if not arguments.json:
                _show(printable(entry.fields["name"]).ljust(width), found, arguments.verbose)
    failed = sum(not result["passed"] for result in results)
    if arguments.json:
        print(json.dumps({"passed": not failed, "results": results}, indent=2))
    else:
        print(f"{len(results) - failed} of {len(results)} as expected.")
    return FAILURE if failed else SUCCESS


def _result(entry: Entry, found: list[Outcome]) -> dict[str, Any]:
    """An entry's part of the JSON output."""
    return {
        "file": str(entry.path),
        "name": entry.fields["name"],
        "passed": all(outcome.is_as_expected for outcome in found),
        "outcomes": [{key: getattr(outcome, key) for key in _JSON_FIELDS} for outcome in found],
    }


def _show(name: str, found: list[Outcome], verbose: bool) -> None:
    """Print an entry's line, its warnings, and the arguments of its surprises."""
    mark = "ok  " if all(outcome.is_as_expected for outcome in found) else "FAIL"
    phrases = [_phrase(list(alike)) for _, alike in groupby(found, lambda outcome: outcome.found)]
    print(f"  {mark}  {name}  {'; '.join(phrases)}", flush=True)
    for warning in dict.fromkeys(text for outcome in found for text in outcome.warnings):
        print(f"{_INDENT}Warning: {warning}")
    for outcome in found:
        if not outcome.is_as_expected:
            print(textwrap.indent(f"Expected: {outcome.expected}.\n{outcome.detail}", _INDENT))
        elif verbose:
            print(textwrap.indent(outcome.detail, _INDENT))


def _phrase(alike: list[Outcome]) -> str:
    """One result with the sizes that gave it, such as "proved for n = 1..4"."""
    result = alike[0].found
    if alike[0].states_size:
        return result
    sizes = [outcome.n for outcome in alike if outcome.n is not None]
    if not sizes:
        return f"{result} for all n"
    return f"{result} {'at' if result == 'refuted' else 'for'} {sizes_text(sizes)}"
