"""A score of fairness: how nearly equal a model's accuracy is across subgroups of the test set."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import Data, count_rows, in_row_order, label_rows, private_copy, require_labels
from gametheory.results.extras import import_extra


def equity_scorer(subgroups: Any, /) -> "_Equity":
    """A `scoring` for `data_game`: 1 less the gap between the best and the worst subgroup's accuracy.

    Parameters
    ----------
    subgroups : array-like
        A label for each test row. With several columns, each combination of them is a subgroup. A pandas
        index is matched with that of the test set.

    Returns
    -------
    callable
        A scorer ``(model, X_test, y_test) -> float``. It raises `GameTheoryError` if the test set has other
        rows.

    Raises
    ------
    GameTheoryError
        If `subgroups` is empty, or a label is missing.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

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
    codes = np.array([numbers[row] for row in rows])
    if hasattr(subgroups, "iloc"):
        return _Equity(import_extra("pandas", "pandas").Series(codes, subgroups.index))
    return _Equity(codes)


def for_test_set(scoring: Any, test: Data) -> Any:
    """An equity scorer whose subgroups stand in the order of these rows. Any other scoring is unchanged."""
    if not isinstance(scoring, _Equity):
        return scoring
    subgroups, rows = np.asarray(in_row_order(scoring.subgroups, test, "subgroups")), count_rows(test[1])
    if len(subgroups) != rows:
        raise GameTheoryError(f"subgroups labels {len(subgroups):,} rows, and the test set has {rows:,}.")
    return _Equity(subgroups)


@dataclass(frozen=True, eq=False)
class _Equity:
    subgroups: Any  # the number of each row's subgroup, in an array or a Series

    def __call__(self, model: Any, x: Any, y: Any) -> float:
        y = in_row_order(y, [x], "y_test")
        subgroups = for_test_set(self, (x, y)).subgroups
        right = np.ravel(model.predict(x)) == np.ravel(y)
        accuracies = np.bincount(subgroups, right) / np.bincount(subgroups)
        return float(1 - np.ptp(accuracies))
