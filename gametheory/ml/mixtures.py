"""Rows that take some features from a point and the others from a background, and a model's output on them.

A stack holds the point in row 0, above the background. Its mixtures are in the same kind of container.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from gametheory.numeric.arrays import Array
from gametheory.results.labelled import as_frame

Predict = Callable[[Any], Array]

_BATCH_CELLS = 1 << 22


def mean_predictions(predict: Predict, stack: Any, coalitions: Array, shares: Array | None) -> Array:
    """For each coalition of columns, the mean prediction on its mixtures, with these shares or equal ones."""
    step = max(1, _BATCH_CELLS // _cells_of(stack))
    means = []
    for k in range(0, len(coalitions), step):
        batch = coalitions[k : k + step]
        predictions = predictions_for(predict, mixed(stack, batch))
        by_coalition = predictions.reshape(len(batch), -1)
        if shares is None:
            means.append(by_coalition.mean(axis=1, dtype=np.float64))
        else:
            means.append((by_coalition * shares).sum(axis=1))
    return np.concatenate(means)


def predictions_for(predict: Predict, rows: Any) -> Array:
    """The prediction for each row. A model that cannot take sparse rows gets them dense."""
    if not hasattr(rows, "toarray"):
        return predict(rows)
    try:
        return predict(rows)
    except Exception:  # any other fault will show again
        step = max(1, _BATCH_CELLS // rows.shape[1])
        return np.concatenate([predict(rows[k : k + step].toarray()) for k in range(0, rows.shape[0], step)])


def _cells_of(stack: Any) -> int:
    """At most how many entries the rows for one coalition take."""
    if hasattr(stack, "tocsr"):
        in_point = int(stack.indptr[1])
        return int(stack.nnz + stack.shape[0] * (1 + in_point) + stack.shape[1])
    return int(stack.shape[0] * stack.shape[1])


def mixed(stack: Any, coalitions: Array) -> Any:
    """For each coalition, the background with the coalition's features taken from the point."""
    if hasattr(stack, "tocsr"):
        return _mixed_sparse(stack, coalitions)
    count, n = stack.shape[0] - 1, stack.shape[1]
    # For each cell of the result, the row of the stack that it comes from.
    sources = np.where(coalitions[:, None, :], 0, np.arange(1, count + 1)[:, None]).reshape(-1, n)
    if isinstance(stack, np.ndarray):
        return np.take_along_axis(stack, sources, axis=0)
    if hasattr(stack, "iloc"):
        columns = {i: stack.iloc[:, i].take(sources[:, i]).reset_index(drop=True) for i in range(n)}
        return type(stack)(columns).set_axis(stack.columns, axis="columns")
    import narwhals as nw

    frame = as_frame(stack)
    return nw.concat([frame[:, [i]][sources[:, i]] for i in range(n)], how="horizontal").to_native()


def _mixed_sparse(stack: Any, coalitions: Array) -> Any:
    """Gather the background's entries outside each coalition, and the point's entries inside it.

    Row c * count + b of the result is for coalition c and row b of the background.
    """
    count, n = stack.shape[0] - 1, stack.shape[1]
    point, others = stack[[0]].tocoo(), stack[1:].tocoo()
    coalition, kept = np.nonzero(~coalitions[:, others.col])
    holder, taken = np.nonzero(coalitions[:, point.col])
    values = np.concatenate([others.data[kept], point.data[taken].repeat(count)])
    rows = np.concatenate(
        [coalition * count + others.row[kept], np.add.outer(holder * count, range(count)).ravel()]
    )
    columns = np.concatenate([others.col[kept], point.col[taken].repeat(count)])
    places = rows.astype(np.int32), columns.astype(np.int32)  # scikit-learn's trees take no wider indices
    return type(stack)((values, places), shape=(len(coalitions) * count, n))
