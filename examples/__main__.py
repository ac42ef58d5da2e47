"""Run the paper's experiments, print their numbers, and save their figures."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from examples import adult, breast_cancer, neighbours, shift

EXPERIMENTS = {
    "neighbours": neighbours.run,
    "shift": shift.run,
    "breast-cancer": breast_cancer.run,
    "equity": adult.equity,
    "adult": adult.five_learners,
}

parser = argparse.ArgumentParser(prog="python -m examples", description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"any of: {', '.join(EXPERIMENTS)} (default: all)"
)
parser.add_argument("--into", type=Path, default=Path("figures"), help="a folder (default: figures)")
parser.add_argument("--adult", type=Path, help="UCI Adult as a CSV file (default: shapiq's copy, or OpenML)")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(EXPERIMENTS):
    parser.error(f"no such experiment: {', '.join(unknown)}")
arguments.into.mkdir(parents=True, exist_ok=True)
for name in arguments.names or EXPERIMENTS:
    print(f"\n{name}", flush=True)
    figure = Figure((11, 3.8), layout="constrained")
    EXPERIMENTS[name](figure, *[adult.load(arguments.adult)] if name in ("equity", "adult") else [])
    figure.savefig(arguments.into / f"{name}.png", dpi=90)
