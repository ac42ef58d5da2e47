"""Users' data, as arrays, DataFrames or sparse matrices."""

from typing import Any

import numpy as np

from gametheory.arrays.bitmasks import Array
from gametheory.errors import GameTheoryError
from gametheory.results.labels import Roster, read_players


def private_copy(data: Any, name: str) -> Any:
    """A game must not change when its user's data does."""
    try:
        copy = (
            data.copy()
            if hasattr(data, "iloc")
            else data.tocsr(copy=True)
            if hasattr(data, "tocsr")
            else np.array(data)
        )
    except ValueError:
        raise GameTheoryError(f"The rows of {name} differ in length.") from None
    if not copy.shape or not copy.shape[0]:
        raise GameTheoryError(f"{name} must have at least one row.")
    return copy


def labelled(x: Any, y: Any, part: str) -> tuple[Any, Any]:
    """Copies of the training or the test set, with one target for each row."""
    x, y = private_copy(x, f"X_{part}"), private_copy(y, f"y_{part}")
    if x.shape[0] != y.shape[0]:
        raise GameTheoryError(f"X_{part} has {x.shape[0]:,} rows, and y_{part} has {y.shape[0]:,}.")
    return x, y


def rows_of(data: Any, chosen: Array) -> Any:
    return data.iloc[chosen] if hasattr(data, "iloc") else data[chosen]


def row_roster(x: Any) -> Roster:
    """Rows are players 0..n-1, whatever a DataFrame's index says, so that games on the same data combine."""
    return read_players(x.shape[0])
