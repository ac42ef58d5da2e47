"""Us and our peers, on the same input in the same run: python -m benchmarks [PART...]"""

import argparse
import os
import sys
from pathlib import Path

# One thread everywhere, set before any library starts its own.
os.environ.update(
    dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"], "1")
)

from benchmarks import accuracy, features, literature, peers, reach, sampling, scaling
from benchmarks.timing import (
    best_time,
    bytes_text,
    in_turns,
    median,
    note_miss,
    peak_bytes,
    print_setting,
    print_table,
    ratio_cells,
    seconds_text,
)


def compared(job):
    answer = job.ours()  # imports are timed apart

    def theirs():
        seconds, rival = job.time_theirs(job.theirs)
        if job.agree and not job.agree(answer, rival):
            sys.exit(f"The answers differ: {job.name}")
        return seconds

    rounds = in_turns(lambda: best_time(job.ours)[0], theirs)
    times = " / ".join(map(seconds_text, median(rounds)))
    memory = bytes_text(peak := peak_bytes(job.ours))
    if job.most_memory:
        ratio = peak / peak_bytes(job.theirs)
        memory += f", {ratio:.2f}× theirs"
        if ratio > job.most_memory:
            note_miss(f"{job.name}: memory of at most {job.most_memory}× theirs")
    if job.target.is_missed(rounds):
        note_miss(f"{job.name}: {job.target}")
    return job.name, job.peer, times, *ratio_cells(rounds), memory


def main():
    parts = [*peers.GROUPS, "accuracy", "scaling", "features", "sampling", "reach", "literature"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)} (default: all)")
    parser.add_argument(
        "--games", nargs="+", type=Path, default=[], help="saved games, on which to compare samplers"
    )
    parser.add_argument(
        "--claims", nargs="+", type=Path, help="claim files, in place of benchmarks/results/ and proofs/"
    )
    arguments = parser.parse_args()
    if unknown := set(chosen := arguments.parts or parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    print_setting(
        "numpy",
        "scipy",
        "sympy",
        "coopgame-py",
        "shapley-numba",
        "fht_cpu",
        "tucoopy",
        "shap",
        "shapiq",
        "woodelf_explainer",
        "powerindices",
        "scikit-learn",
        "pandas",
        "cvc5",
    )
    if groups := [x for x in chosen if x in peers.GROUPS]:
        print_table(
            ["job", "beside", "ours / theirs", "ratio", "range", "our peak memory"],
            (compared(job) for group in groups for job in peers.GROUPS[group]()),
        )
    if "accuracy" in chosen:
        print_table(["route", *accuracy.TABLES], accuracy.errors())
    if "scaling" in chosen:
        print_table(["job", *(f"n = {n}" for n in scaling.SIZES)], scaling.tables())
        print_table(["game", "players", "time", "peak memory"], scaling.structured())
    if "features" in chosen:
        print_table(["job", "size", "time", "peak memory"], features.rows())
    if "reach" in chosen:
        reach.print_shares(arguments.claims)
    if "literature" in chosen:
        literature.print_tables(arguments.claims)
    if "sampling" in chosen and arguments.games:
        print_table(
            ["game", "n", "evaluations", "default", "unpaired", "paired"], sampling.errors(arguments.games)
        )


main()
