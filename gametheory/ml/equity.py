"""The paper's measure of fairness."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import private_copy, require_labels
from gametheory.numeric.arrays import Array


def equity_scorer(subgroups: Any, /) -> "_Equity":
    """A `scoring` for `data_game`: 1 less the gap between the best and the worst subgroup's accuracy.

    `subgroups` labels each test row. With several columns, each combination of them is a subgroup.
    """
    labels = np.asarray(private_copy(subgroups, "subgroups"), dtype=object)
    require_labels(labels, "subgroups")
    rows = list(map(tuple, labels.reshape(len(labels), -1).tolist()))
    numbers = {row: k for k, row in enumerate(dict.fromkeys(rows))}
    return _Equity(np.array([numbers[row] for row in rows]))


@dataclass(frozen=True, eq=False)
class _Equity:
    subgroups: Array

    def __call__(self, model: Any, x: Any, y: Any) -> float:
        if len(y) != len(self.subgroups):
            raise GameTheoryError(
                f"subgroups labels {len(self.subgroups):,} rows, and the test set has {len(y):,}"
            )
        right = np.ravel(model.predict(x)) == np.ravel(y)
        return float(1 - np.ptp(np.bincount(self.subgroups, right) / np.bincount(self.subgroups)))
