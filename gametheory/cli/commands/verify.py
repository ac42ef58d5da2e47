"""`gametheory verify`: claim files against their expected verdicts."""

import argparse
import json
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from gametheory.claims.phrases import sizes_text
from gametheory.cli.claim_arguments import add_time_limit
from gametheory.cli.exits import FAILURE, SUCCESS
from gametheory.cli.outputs import shown_in_the_end
from gametheory.errors import GameTheoryError
from gametheory.prover.questions.claim_files import Entry, claim_paths, read_entries
from gametheory.prover.questions.verifying import Outcome, all_outcomes
from gametheory.results.display import printable

_JSON_FIELDS = ("n", "found", "expected", "detail", "warnings", "is_newly_decided")
_INDENT = " " * 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a claim file, or a folder of them"
    )
    detail = parser.add_mutually_exclusive_group()
    detail.add_argument(
        "--verbose", action="store_true", help="print every argument, not only those of surprises"
    )
    detail.add_argument("--quiet", action="store_true", help="print only surprises, warnings and a summary")
    parser.add_argument(
        "--jobs", metavar="N", type=int, help="how many processes (default: one for each core)"
    )
    add_time_limit(parser, 60)


def run(arguments: argparse.Namespace) -> int:
    """Run every entry of the files, and return the exit code."""
    entries = []
    for path in arguments.paths:
        for file in claim_paths(path):
            entries += read_entries(file)
    width = max(len(entry.fields["name"]) for entry in entries)
    results: list[dict[str, Any]] = []
    kinds = Counter[str]()
    if arguments.jobs is not None and arguments.jobs < 1:
        raise GameTheoryError("--jobs must be at least 1. Leave it out to use every core.")
    running = all_outcomes(entries, arguments.time_limit, arguments.jobs or -1)
    with shown_in_the_end(results, lambda: _summarise(results, kinds, len(entries), arguments)):
        for k, entry in enumerate(entries):
            is_first_in_file = k == 0 or entries[k - 1].path != entry.path
            if is_first_in_file and not arguments.json and not arguments.quiet:
                print(printable(str(entry.path)))
            with _progress(f"[{k + 1}/{len(entries)}] {printable(entry.fields['name'])}"):
                found = next(running)
            results.append(_result(entry, found))
            kinds[_kind(entry, found)] += 1
            if arguments.json:
                continue
            if not arguments.quiet:
                _show(printable(entry.fields["name"]).ljust(width), found, arguments.verbose)
            elif any(x.warnings or x.found != x.expected for x in found):
                _show(printable(f"{entry.path}:{entry.fields['name']}"), found, verbose=False)
    return SUCCESS if all(result["passed"] for result in results) else FAILURE


def _summarise(
    results: list[dict[str, Any]], kinds: Counter[str], total: int, arguments: argparse.Namespace
) -> None:
    passed = sum(result["passed"] for result in results)
    if arguments.json:
        print(json.dumps({"passed": passed == total, "results": results}, indent=2, default=_as_json))
        return
    if arguments.quiet:
        print("\n".join(f"{count:>6}  {kind}" for kind, count in kinds.most_common()))
    left = f", and {total - len(results)} not run" if len(results) < total else ""
    print(f"{passed} of {len(results)} as expected{left}.")


@contextmanager
def _progress(text: str) -> Iterator[None]:
    """On a terminal, a line that says what is being waited for, and is then wiped."""
    is_shown = sys.stderr.isatty()
    if is_shown:
        print(text, end="\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        if is_shown:
            print(" " * len(text), end="\r", file=sys.stderr, flush=True)


def _result(entry: Entry, found: list[Outcome]) -> dict[str, Any]:
    """An entry's part of the JSON output."""
    return {
        "file": str(entry.path),
        "name": entry.fields["name"],
        "passed": all(outcome.is_as_expected for outcome in found),
        "outcomes": found,
    }


def _as_json(outcome: Outcome) -> dict[str, Any]:
    return {key: getattr(outcome, key) for key in _JSON_FIELDS}


def _kind(entry: Entry, found: list[Outcome]) -> str:
    """The line of the summary under which an entry is counted."""
    if entry.kind == "axioms":
        return "sets of axioms, with the values that they allow"
    if all(outcome.found == "proved" for outcome in found):
        return "proved for all n" if found[0].n is None else "proved for the sizes that are listed"
    if any(outcome.found.startswith("refuted") for outcome in found):
        return "refuted by a counterexample"
    return "unknown"


def _show(name: str, found: list[Outcome], verbose: bool) -> None:
    """Print an entry's line, its warnings, and the arguments of its surprises."""
    mark = "ok  " if all(outcome.is_as_expected for outcome in found) else "FAIL"
    phrases = [_phrase(list(alike)) for _, alike in groupby(found, lambda outcome: outcome.found)]
    print(f"  {mark}  {name}  {'; '.join(phrases)}{found[0].provisos}", flush=True)
    for warning in dict.fromkeys(text for outcome in found for text in outcome.warnings):
        print(f"{_INDENT}Warning: {warning}")
    if any(outcome.is_newly_decided for outcome in found):
        print(f'{_INDENT}Note: the file expects "unknown", and this is now decided.')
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
