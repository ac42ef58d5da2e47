"""Us and our peers, on the same input in the same run: python -m benchmarks [PART...] [--games FILE...]"""

import argparse
import os
import sys
from pathlib import Path

# One thread everywhere, set before any library starts its own.
os.environ.update(
    dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"], "1")
)

from benchmarks import peers, sampling, scaling
from benchmarks.timing import best_time, bytes_text, peak_bytes, print_setting, print_table, seconds_text


def compared(groups):
    for job in (job for group in groups for job in peers.GROUPS[group]()):
        job.ours()  # imports are timed apart
        (ours, answer), (theirs, rival) = best_time(job.ours), job.time_theirs(job.theirs)
        if job.agree and not job.agree(answer, rival):
            sys.exit(f"The answers differ: {job.name}")
        ratio, target, met = job.target.cells(ours, theirs)
        times = f"{seconds_text(ours)} / {seconds_text(theirs)}"
        yield (
            job.name,
            job.peer,
            times,
            ratio,
            target + ", **missed**" * (not met),
            bytes_text(peak_bytes(job.ours)),
        )


def main():
    parts = [*peers.GROUPS, "scaling", "sampling"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(parts)} (default: all)")
    parser.add_argument(
        "--games", nargs="+", type=Path, default=[], help="saved games, on which to compare samplers"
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
        "shapiq",
        "powerindices",
    )
    if groups := [x for x in chosen if x in peers.GROUPS]:
        print_table(
            ["job", "beside", "ours / theirs", "ratio", "target", "our peak memory"], compared(groups)
        )
    if "scaling" in chosen:
        print_table(
            ["n", "table", "Shapley", "extra memory", "all cores", "Fourier", "extra memory", "all cores"],
            scaling.tables(),
        )
        print_table(["game", "players", "time", "peak memory"], scaling.structured())
    if "sampling" in chosen and arguments.games:
        print_table(
            ["game", "n", "evaluations", "default", "unpaired", "paired"], sampling.errors(arguments.games)
        )


main()
