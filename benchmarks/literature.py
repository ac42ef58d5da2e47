"""Our speed beside cvc5's, on known results at a fixed n."""

import json
import statistics
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path

import cvc5

import gametheory as gt
from benchmarks.timing import best_time, note_miss, print_table

CATALOGUE = sorted((Path(__file__).parents[1] / "proofs").glob("*.toml"))
SIZES, SECONDS, TARGET = (5, 7), 10, 3
_ANSWERS = {"unsat": "proved", "sat": "refuted"}


def true_claims(paths):
    """The statements that are given as true for all n, with no hints, lemmas or axioms."""
    for path in paths:
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        for claim in content.get("claim", []):
            is_false = "false_at" in claim or claim.get("expect") == "refuted"
            if not is_false and not claim.keys() & {"n", "system", "axioms"}:
                options = {key: content.get(key, {}) | claim.get(key, {}) for key in ("define", "let")}
                yield claim["statement"], {"given": claim.get("given", []), **options}


def _by_cvc5(script):
    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "claim")
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return _ANSWERS.get(answer.strip(), "unknown")


def _time_cvc5(script):
    """In a process of its own, since cvc5 can run far past a time limit that it is given."""
    command = [sys.executable, "-m", "benchmarks.literature"]
    try:
        done = subprocess.run(
            command, input=script, capture_output=True, text=True, timeout=SECONDS + 1, check=True
        )
    except subprocess.TimeoutExpired:
        return SECONDS, "unknown"
    return json.loads(done.stdout)


def _by_us(statement, options, n):
    try:
        return gt.prove(statement, n=n, time_limit=SECONDS, **options).status
    except gt.LimitError:
        return "unknown"


def race(statement, options, n):
    """Our seconds and cvc5's, with None for a side that does not decide. Writing the script is not timed."""
    try:
        script = gt.smtlib(statement, n=n, **options)
    except gt.GameTheoryError:
        return None
    ours, status = best_time(partial(_by_us, statement, options, n))
    theirs, answer = _time_cvc5(script)
    if {status, answer} == {"proved", "refuted"}:
        raise SystemExit(f"The answers differ: {statement}")
    return None if status == "unknown" else ours, None if answer == "unknown" else theirs


def beside_cvc5(claims, n):
    with_hypotheses = [(statement, options) for statement, options in claims if options["given"]]
    times = [pair for statement, options in with_hypotheses if (pair := race(statement, options, n))]
    ours, theirs = (sum(x is not None for x in side) for side in zip(*times, strict=True))
    middle = statistics.median((b or SECONDS) / (a or SECONDS) for a, b in times if a or b)
    of_both = statistics.median(b / a for a, b in times if a and b)
    if n == SIZES[-1] and (middle < TARGET or ours < theirs):
        note_miss(f"at n = {n}, {TARGET}× as fast as cvc5, with as many decided")
    return (
        n,
        len(times),
        f"{ours} / {theirs}",
        f"{middle:.2f}×",
        f"{of_both:.2f}×",
    )


def print_tables(paths):
    claims = list(true_claims(paths or CATALOGUE))
    ratios = ["cvc5's time over ours, in the median", "where both decide"]
    header = ["n", "exported", "decided, ours / cvc5", *ratios]
    print_table(header, (beside_cvc5(claims, n) for n in SIZES))


if __name__ == "__main__":
    print(json.dumps(best_time(partial(_by_cvc5, sys.stdin.read()))))
