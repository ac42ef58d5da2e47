"""A score of fairness: how nearly equal a model's accuracy is across subgroups of the test set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import label_rows, private_copy, require_labels
from gametheory.numeric.arrays import Array


def equity_scorer(subgroups: Any, /) -> "_Equity":
    """A `scoring` for `data_game`: 1 less the gap between the best and the worst subgroup's accuracy.

    Parameters
    ----------
    subgroups : array-like
        A label for each test row. With several columns, each combination of them is a subgroup.

    Returns
    -------
    callable
        A scorer ``(model, X_test, y_test) -> float``. It raises `GameTheoryError` if the test set has another
        number of rows.

    Raises
    ------
    GameTheoryError
        If `subgroups` is empty, or a label is missing.

    Examples
    --------
    >>> import gametheory as gt
    >>> from sklearn.dummy import DummyClassifier
    >>> always_one = DummyClassifier().fit([[0]], [1])
    >>> scorer = gt.ml.equity_scorer(["young", "young", "old", "old"])
    >>> scorer(always_one, [[0], [1], [2], [3]], [1, 1, 1, 0])
    0.5
    """
    labels = np.asarray(private_copy(subgroups, "subgroups"), dtype=object)
    require_labels(labels, "subgroups")
    rows = label_rows(labels)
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
        accuracies = np.bincount(self.subgroups, right) / np.bincount(self.subgroups)
        return float(1 - np.ptp(accuracies))
