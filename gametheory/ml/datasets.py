"""Users' data, as lists, arrays, frames or sparse matrices.

Rows are matched by pandas' index and columns by name, where both sides have such labels.
"""

import copy
import numbers
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.results.labelled import as_frame, column_labels, in_column_order, places
from gametheory.results.labels import is_missing

Data = tuple[Any, Any]  # rows and their targets


def private_copy(data: Any, name: str) -> Any:
    """A copy, since a game must not change when its user's data does.

    Lists of numbers become arrays. Other lists stay lists: NumPy would turn the numbers of a mixed row
    into text, and pad every text to the length of the longest.
    """
    if hasattr(data, "tocsr"):
        copied = data.tocsr(copy=True)
    elif hasattr(data, "iloc"):
        copied = data.copy(deep=True)
    elif (frame := as_frame(data)) is not None:  # a clone in Polars would share memory with a NumPy array
        copied = frame[np.arange(len(frame))].to_native()
    elif isinstance(data, list | tuple) and not _holds_only_numbers(data):
        return copy.deepcopy(list(data))
    else:
        try:
            copied = copy.deepcopy(np.asarray(data))
        except ValueError:
            raise GameTheoryError(f"The rows of {name} differ in length.") from None
    if not copied.shape or not copied.shape[0]:
        raise GameTheoryError(f"{name} must have at least one row.")
    return copied


def _holds_only_numbers(data: Any) -> bool:
    if isinstance(data, list | tuple):
        return all(map(_holds_only_numbers, data))
    if hasattr(data, "dtype"):
        return getattr(data.dtype, "kind", "O") in "biuf" and not hasattr(data, "tocsr")
    return isinstance(data, numbers.Real)


def count_rows(data: Any) -> int:
    """The number of rows of a list, an array, a DataFrame or a sparse matrix."""
    return len(data) if isinstance(data, list | tuple) else int(data.shape[0])


def read_data(X_train: Any, y_train: Any, X_test: Any, y_test: Any) -> tuple[Data, Data]:
    """Copies of the training and the test set, with the test set's columns in the training set's order."""
    (x, y), (x_test, y_test) = _with_targets(X_train, y_train, "train"), _with_targets(X_test, y_test, "test")
    x_test = _in_columns_of(x, x_test, "X_test")
    if np.shape(y)[1:] != (1,):  # one column of targets can be taken for no other
        y_test = _in_columns_of(y, y_test, "y_test")
    y, y_test = (part if hasattr(part, "iloc") else np.asarray(part) for part in (y, y_test))
    return (x, y), (x_test, y_test)


def _with_targets(x: Any, y: Any, part: str) -> Data:
    x = private_copy(x, f"X_{part}")
    y = private_copy(in_row_order(y, [x], f"y_{part}"), f"y_{part}")
    if count_rows(x) != count_rows(y):
        raise GameTheoryError(f"X_{part} has {count_rows(x):,} rows, and y_{part} has {count_rows(y):,}.")
    y = y.toarray() if hasattr(y, "toarray") else y
    require_labels(y, f"y_{part}")
    return x, y


def _in_columns_of(train: Any, test: Any, name: str) -> Any:
    labels = column_labels(train)
    return test if labels is None else in_column_order(test, labels, name)


def in_row_order(given: Any, data: Sequence[Any], name: str) -> Any:
    """Something for each row of the data, in the order of those rows.

    The rows' labels are the first index that a part of `data` has. A pandas object or a mapping is matched
    with them. If there is no index, a mapping's keys are positions.
    """
    index = next((part.index for part in data if hasattr(part, "iloc")), None)
    if isinstance(given, Mapping):
        wanted = range(count_rows(data[0])) if index is None else list(index)
        entries = list(given.values())
        return [entries[k] for k in places(list(given), wanted, name)]
    if index is None or not hasattr(given, "iloc") or given.index.equals(index):
        return given
    if not (index.is_unique and given.index.is_unique):
        raise GameTheoryError(
            f"{name} has another index than its rows, and cannot be matched by label, since a label repeats. "
            "Give both one index, or give a plain list or array to go by position."
        )
    return given.iloc[places(list(given.index), list(index), name)]


def without_column_axis(data: Any) -> Any:
    """A matrix or DataFrame of one column as a vector. Anything else is returned as it is."""
    if getattr(data, "shape", ())[1:] != (1,):
        return data
    return data.iloc[:, 0] if hasattr(data, "iloc") else np.asarray(data)[:, 0]


def label_rows(labels: Array) -> list[tuple[Any, ...]]:
    """Each row of a vector or matrix of labels, as a tuple."""
    return [tuple(row) for row in labels.reshape(len(labels), -1).tolist()]


def require_labels(labels: Any, name: str) -> None:
    """Refuse a vector or matrix of labels in which one is missing."""
    for k, row in enumerate(label_rows(np.asarray(labels, dtype=object))):
        if any(map(is_missing, row)):
            raise GameTheoryError(f"Row {k} of {name} has no label: it is None, NaN or NA.")
