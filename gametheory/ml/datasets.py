"""Users' data, as lists, arrays, DataFrames or sparse matrices."""

import copy
import numbers
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array


def private_copy(data: Any, name: str) -> Any:
    """A copy, since a game must not change when its user's data does.

    Lists of numbers become arrays. Other lists stay lists: NumPy would turn the numbers of a mixed row
    into text, and pad every text to the length of the longest.
    """
    if hasattr(data, "tocsr"):
        copied = data.tocsr(copy=True)
    elif hasattr(data, "columns") or hasattr(data, "iloc"):
        copied = copy.deepcopy(data)
    elif isinstance(data, list | tuple) and not _holds_only_numbers(data):
        return copy.deepcopy(list(data))
    else:
        try:
            copied = np.array(data)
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
    return len(data) if isinstance(data, list) else int(data.shape[0])


def labelled(x: Any, y: Any, part: str) -> tuple[Any, Any]:
    """Copies of the training or the test set, with one target for each row."""
    x, y = private_copy(x, f"X_{part}"), private_copy(y, f"y_{part}")
    if count_rows(x) != count_rows(y):
        raise GameTheoryError(f"X_{part} has {count_rows(x):,} rows, and y_{part} has {count_rows(y):,}.")
    y = y.toarray() if hasattr(y, "toarray") else y
    require_labels(y, f"y_{part}")
    return x, y if hasattr(y, "iloc") else np.asarray(y)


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


def is_missing(label: Any) -> bool:
    """Whether a label is None, or is unequal to itself: NaN, NaT, or pandas' NA, which has no truth value."""
    try:
        return label is None or bool(label != label)
    except TypeError:
        return True
