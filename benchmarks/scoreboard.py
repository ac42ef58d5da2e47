"""Audit every named estimator: python -m benchmarks.scoreboard"""

import os
import subprocess

import gametheory as gt
from benchmarks.timing import print_setting, print_table
from gametheory.auditing.adapters import NAMES, PYDVL_PYTHON


def rows():
    for name in NAMES:
        if name.startswith("pydvl") and PYDVL_PYTHON not in os.environ:
            yield name, f"not run: set {PYDVL_PYTHON}", "", ""
            continue
        try:
            report = gt.audit(name)
        except gt.GameTheoryError as error:  # the library is missing, or too old
            yield name, f"not run: {error}", "", ""
            continue
        remarks = [*map(repr, report.faults)]
        remarks += [
            f"{x.name}: {x.outcome}"
            for x in report.games
            if x.outcome in ("skipped", "fading bias", "too noisy")
        ]
        spent = max(x.evaluations[-1] / x.budgets[-1] for x in report.games if x.budgets)
        yield name, report.status, f"{spent:.1f}", "<br>".join(remarks)


if __name__ == "__main__":
    print_setting("shap", "shapiq")
    if python := os.environ.get(PYDVL_PYTHON):
        script = "from importlib.metadata import version; print('pyDVL', version('pyDVL'), end='\\n\\n')"
        subprocess.run([python, "-c", script], check=True)
    print_table(["estimator", "status", "most spent / budget", "findings"], rows())
