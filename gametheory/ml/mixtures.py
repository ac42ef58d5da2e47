"""Rows that take some features from one point, and the others from a background.

`stacked` puts the point above the background, in one container. From that stack, `mixed` makes one row for
each coalition and each row of the background, in the same kind of container.
"""

import warnings
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import private_copy
from gametheory.numeric.arrays import Array
from gametheory.results.labels import abbreviated


def stacked(x: Any, background: Any) -> Any:
    """The point as row 0 above the background: a sparse matrix, a DataFrame or an array."""
    point, others = _as_rows(x, "x"), _as_rows(background, "background")
    if point.shape != (1, others.shape[1]):
        raise GameTheoryError(
            f"x must be one row of {others.shape[1]} features, as in background, not shape {point.shape}."
        )
    if hasattr(others, "tocsr"):
        from scipy import sparse

        return type(others)(sparse.vstack([sparse.csr_array(point), others]))
    point = point.toarray() if hasattr(point, "toarray") else point
    if hasattr(others, "iloc") or hasattr(point, "iloc"):
        return _stacked_frames(point, others)
    return np.concatenate([point, others])


def _as_rows(data: Any, name: str) -> Any:
    if hasattr(data, "tocsr") and data.ndim == 1:
        data = data.reshape(1, -1)
    rows = private_copy(data, name)
    if hasattr(rows, "iloc"):
        return rows if rows.ndim == 2 else rows.to_frame().T.infer_objects()
    if hasattr(rows, "tocsr"):
        return rows
    rows = np.array(rows, dtype=object) if isinstance(rows, list) else np.asarray(rows)
    return rows if rows.ndim == 2 else rows.reshape(1, -1)


def _stacked_frames(point: Any, others: Any) -> Any:
    """Column by column, in the types of the background if that is a DataFrame, and else of the point."""
    import pandas

    model = others if hasattr(others, "iloc") else point
    if hasattr(point, "iloc") and list(point.columns) != list(model.columns):
        if set(point.columns) != set(model.columns) or not model.columns.is_unique:
            raise GameTheoryError("x and background must have the same columns.")
        point = point[model.columns]
    parts = [x if hasattr(x, "iloc") else pandas.DataFrame(x).infer_objects() for x in (point, others)]
    columns = {}
    for i, dtype in enumerate(model.dtypes):
        pieces = [part.iloc[:, i] for part in parts]
        if isinstance(dtype, pandas.CategoricalDtype):
            seen = dict.fromkeys(x for piece in pieces for x in piece.dropna().unique())
            new = [x for x in seen if x not in dtype.categories]
            if new:  # these come last, so the codes stay
                dtype = pandas.CategoricalDtype([*dtype.categories, *new], dtype.ordered)
        columns[i] = pandas.concat([_cast_if_exact(piece, dtype) for piece in pieces], ignore_index=True)
    return pandas.DataFrame(columns).set_axis(model.columns, axis="columns")


def _cast_if_exact(column: Any, dtype: Any) -> Any:
    """The column in this type, unless that would change a value, as 2.5 would in a column of integers."""
    try:
        with warnings.catch_warnings(action="ignore"):
            cast = column.astype(dtype)
    except (TypeError, ValueError, OverflowError):
        return column
    known = column.notna().to_numpy()
    if (cast.notna().to_numpy() == known).all() and cast[known].tolist() == column[known].tolist():
        return cast
    return column


def require_trained_order(model: Any, stack: Any) -> None:
    """Refuse the columns of training in another order, since LightGBM would take them by position."""
    booster = getattr(model, "booster_", model)  # of a scikit-learn wrapper
    if not hasattr(booster, "feature_name") or not hasattr(stack, "columns"):
        return
    names = booster.feature_name()
    trained, given = ([str(name).replace(" ", "_") for name in listed] for listed in (names, stack.columns))
    if trained != given and sorted(trained) == sorted(given):
        raise GameTheoryError(
            f"background has its columns in another order than the model was fitted on: {abbreviated(names)}."
        )


def cells_of(stack: Any) -> int:
    """At most how many entries the rows for one coalition take."""
    if hasattr(stack, "tocsr"):
        in_point = stack.indptr[1]
        return int(stack.nnz + stack.shape[0] * (1 + in_point) + stack.shape[1])
    return int(stack.size)


def mixed(stack: Any, coalitions: Array) -> Any:
    """For each coalition, the background with the coalition's features taken from the point."""
    if hasattr(stack, "tocsr"):
        return _mixed_sparse(stack, coalitions)
    count, n = stack.shape[0] - 1, stack.shape[1]
    # For each cell of the result, the row of the stack that it comes from.
    sources = np.where(coalitions[:, None, :], 0, np.arange(1, count + 1)[:, None]).reshape(-1, n)
    if not hasattr(stack, "iloc"):
        return np.take_along_axis(stack, sources, axis=0)
    columns = {i: stack.iloc[:, i].take(sources[:, i]).reset_index(drop=True) for i in range(n)}
    return type(stack)(columns).set_axis(stack.columns, axis="columns")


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
