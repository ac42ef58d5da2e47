"""The audit's false alarms and its power: python -m benchmarks.audit_power [SEEDS]"""

import sys
from collections import Counter

from joblib import Parallel, delayed

import gametheory as gt
from benchmarks.planted import RIGHT, WRONG
from benchmarks.timing import print_table


def status(name, seed):
    estimator, target = (RIGHT | WRONG)[name]
    return gt.audit(estimator, target=target, seed=seed).status


def rows(seeds):
    for name in RIGHT | WRONG:
        count = seeds if name in RIGHT else max(1, seeds // 5)
        found = Counter(Parallel(-1)(delayed(status)(name, seed) for seed in range(count)))
        yield (
            name,
            "right" if name in RIGHT else "wrong",
            *(found[x] for x in ("passed", "inconclusive", "failed")),
        )


if __name__ == "__main__":
    print_table(
        ["estimator", "is", "passed", "inconclusive", "failed"],
        rows(int(sys.argv[1]) if sys.argv[1:] else 100),
    )
