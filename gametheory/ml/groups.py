"""Which player owns each row of the training data."""

from collections.abc import Iterable, Set
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.ml.datasets import Data, count_rows, in_row_order, without_column_axis
from gametheory.numeric.arrays import Array
from gametheory.results.labels import (
    Roster,
    abbreviated,
    is_missing,
    plain_label,
    read_players,
    sorted_labels,
)


def read_groups(groups: Any, train: Data) -> tuple[Roster, Array]:
    """The players, and the position of each row's owner among them.

    Without groups the players are 0..n-1, whatever a DataFrame's index says, so that games on the same
    data combine. Groups are sorted, and ordered categories keep their own order.
    """
    rows = count_rows(train[0])
    if groups is None:
        return read_players(rows), np.arange(rows)
    groups = without_column_axis(in_row_order(groups, train, "groups"))
    is_vector = isinstance(groups, Iterable) and len(getattr(groups, "shape", [rows])) == 1
    if not is_vector or isinstance(groups, str | Set):
        raise GameTheoryError(f"groups must list one label for each row, and it is {described(groups)}.")
    labels = [plain_label(label) for label in groups]
    if len(labels) != rows:
        raise GameTheoryError(f"groups has {len(labels):,} labels, and X_train has {rows:,} rows.")
    try:
        distinct = set(labels)
    except TypeError as error:
        raise GameTheoryError(f"Each label in groups must be hashable ({error}).") from None
    for k, label in enumerate(labels):
        if is_missing(label):
            raise GameTheoryError(f"Row {k} of groups has no label: it is None, NaN or NA.")
    dtype: Any = getattr(groups, "dtype", None)
    if getattr(dtype, "ordered", False):
        roster = read_players([x for x in dtype.categories if x in distinct])
    else:
        roster = read_players(sorted_labels(distinct))
    return roster, np.array([roster.index[label] for label in labels])


def players_by_index(data: Any, groups: Any) -> tuple[Roster, Array]:
    """A player for each row of a DataFrame, labelled by its index, in the order of the rows."""
    if groups is not None:
        raise GameTheoryError("Give groups or use_index, not both: each decides who the players are.")
    if not hasattr(data, "iloc"):
        raise GameTheoryError(
            f"use_index needs X_train to be a pandas DataFrame, and it is {described(data)}."
        )
    if any(map(is_missing, data.index)):
        raise GameTheoryError("A row of X_train has no label in the index: it is None, NaN or NA.")
    if not data.index.is_unique:
        raise GameTheoryError(
            f"The index of X_train repeats {abbreviated(data.index[data.index.duplicated()].unique())}. "
            "To make one player of the rows with one label, give groups=X_train.index."
        )
    return read_players(list(data.index)), np.arange(len(data))
