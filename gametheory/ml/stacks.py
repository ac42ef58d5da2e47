"""A point above a background, in one container that changes the value of no cell."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.results.labelled import as_frame
from gametheory.results.labels import is_missing


def stacked(point: Any, others: Any, pattern: Any = None) -> Any:
    """The point as row 0 above the others: a sparse matrix, a frame or an array.

    A frame has the library and the column types of `pattern`, which is by default the others or the point.
    """
    if hasattr(point, "tocsr") and as_frame(others) is not None:
        raise GameTheoryError("x is sparse, and background has labels. Give both sparse, or both dense.")
    if hasattr(point, "tocsr") or hasattr(others, "tocsr"):
        return _stacked_sparse(point, others)
    frames = [rows for rows in (pattern, others, point) if as_frame(rows) is not None]
    if not frames:
        is_text = {rows.dtype.kind in "SU" for rows in (point, others)}
        return np.concatenate([point, others], dtype=object if len(is_text) == 2 else None)
    if hasattr(frames[0], "iloc"):
        return _stacked_in_pandas(point, others, frames[0])
    return _stacked_in_narwhals(point, others, as_frame(frames[0]))


def _stacked_sparse(point: Any, others: Any) -> Any:
    from scipy import sparse

    kind = type(others) if hasattr(others, "tocsr") else sparse.csr_array  # whose * and ** go by cell
    return kind(sparse.vstack([_with_zeros_stored(point), _with_zeros_stored(others)]))


def _with_zeros_stored(rows: Any) -> Any:
    """Dense rows as a sparse matrix that has every cell, since XGBoost takes an absent cell for missing."""
    from scipy import sparse

    if hasattr(rows, "tocsr"):
        return rows
    cells = np.asarray(rows)
    try:
        cells = cells if cells.dtype.kind in "biuf" else cells.astype(float)
    except (TypeError, ValueError):
        raise GameTheoryError("Rows that are mixed with sparse ones must hold only numbers.") from None
    matrix = sparse.csr_array(np.ones(cells.shape, cells.dtype))
    matrix.data = cells.flatten()
    return matrix


def _stacked_in_pandas(point: Any, others: Any, pattern: Any) -> Any:
    import pandas

    parts = [_in_pandas(point), _in_pandas(others)]
    columns = {}
    for i, dtype in enumerate(pattern.dtypes):
        pieces = [part.iloc[:, i] for part in parts]
        if isinstance(dtype, pandas.CategoricalDtype):
            seen = dict.fromkeys(x for piece in pieces for x in piece.dropna().unique())
            new = [x for x in seen if x not in dtype.categories]
            if new:  # these come last, so the codes stay
                dtype = pandas.CategoricalDtype([*dtype.categories, *new], dtype.ordered)
        columns[i] = pandas.concat([_cast_if_exact(piece, dtype) for piece in pieces], ignore_index=True)
    return pandas.DataFrame(columns).set_axis(pattern.columns, axis="columns")


def _in_pandas(rows: Any) -> Any:
    import pandas

    if hasattr(rows, "iloc"):
        return rows
    cells = rows if isinstance(rows, np.ndarray) else as_frame(rows).to_dict(as_series=False)
    return pandas.DataFrame(cells).infer_objects()


def _cast_if_exact(column: Any, dtype: Any) -> Any:
    """The column in this type, unless that would change a value, as 2.5 would in a column of integers."""
    try:
        with np.errstate(all="ignore"):
            if hasattr(dtype, "categories"):  # pandas takes two orders of the categories for one type
                return column.astype(object).astype(dtype)
            cast = column.astype(dtype)
    except (TypeError, ValueError, OverflowError):
        return column
    known = column.notna().to_numpy()
    if (cast.notna().to_numpy() == known).all() and cast[known].tolist() == column[known].tolist():
        return cast
    return column


def _stacked_in_narwhals(point: Any, others: Any, pattern: Any) -> Any:
    """Such a column has one type: the pattern's if that holds every value, or else floats or text."""
    import narwhals as nw

    columns = []
    for name, dtype in pattern.schema.items():
        pieces = [_series(rows, name, pattern) for rows in (point, others)]
        fitting = (x for x in (dtype, nw.Float64, nw.String) if all(_holds(x, piece) for piece in pieces))
        if (common := next(fitting, None)) is None:
            raise GameTheoryError(f"x and background have values of different types in the column {name!r}.")
        columns.append(nw.concat([piece.cast(common).to_frame() for piece in pieces]))
    stack = nw.concat(columns, how="horizontal")
    return stack[list(range(len(stack)))].to_native()  # gathered, so that it shares no memory with the user's


def _series(rows: Any, name: str, pattern: Any) -> Any:
    """A column of any rows, in the library of the pattern. Only a column of floats can hold NaN."""
    import narwhals as nw

    frame, k = as_frame(rows), pattern.columns.index(name)
    if frame is not None and frame.implementation == pattern.implementation:
        return frame[name]
    cells = rows[:, k].tolist() if frame is None else frame[:, k].to_list()
    keeps_nan = pattern[name].dtype.is_float()
    values = [x if not is_missing(x) or (keeps_nan and isinstance(x, float)) else None for x in cells]
    has_floats = any(isinstance(x, float) for x in values)
    return nw.new_series(name, values, nw.Float64 if has_floats else None, backend=pattern.implementation)


def _holds(dtype: Any, column: Any) -> bool:
    """Whether a Narwhals series keeps its values in this type."""
    if column.dtype == dtype:
        return True
    try:
        cast = column.cast(dtype)
    except Exception:  # each library has errors of its own
        return False
    pairs = zip(cast.to_list(), column.to_list(), strict=True)
    return all(a == b or (is_missing(a) and is_missing(b)) for a, b in pairs)
