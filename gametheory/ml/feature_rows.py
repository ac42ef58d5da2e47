"""The row and the background of a game over features, with their columns matched by label.

Labels come from x, from the background, from the fitted model and from `players`. The columns are put in the
model's order, or else in the background's. Rows without labels go by position, which has a meaning only if
all who have labels agree on the order.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import private_copy
from gametheory.ml.fitted import fitted_names, library_of
from gametheory.ml.stacks import stacked
from gametheory.results.labelled import column_labels, in_column_order, labelled_entries, places
from gametheory.results.labels import Label, PlayersLike, Roster, abbreviated, read_players


@dataclass(frozen=True)
class Part:
    """A private copy of x or of the background."""

    name: str
    rows: Any
    """A frame, a sparse matrix or an array, with two axes."""
    labels: list[Label] | None
    is_frame: bool
    """Whether the user gave a frame. Only then are the types of the columns the user's own."""


@dataclass(frozen=True)
class FeatureRows:
    """x and the background, with their columns in the order in which the model takes them."""

    point: Part
    background: Part
    stack: Any
    """The point as row 0 above the background, in one container."""
    features: Roster
    """The features in the user's order: that of `players`, or else of the background's columns."""
    columns: list[int]
    """For each column of the stack, its place among the features."""
    is_reordered: bool
    """Whether `players` lists the columns in another order than the rows do."""


def read_rows(model: Any, x: Any, background: Any, players: PlayersLike | None) -> FeatureRows:
    """Copy the rows, and match their labels with each other, the model's and the players'."""
    point, others = _part(x, "x"), _part(background, "background")
    count = others.rows.shape[1]
    if point.labels is not None and others.labels is not None:
        point = _in_order(point, others.labels)
    if point.rows.shape != (1, count):
        raise GameTheoryError(
            f"x must be one row of {count} features, as in background, not shape {point.rows.shape}."
        )
    given = others.labels or point.labels
    wanted = _in_fitted_order(given, fitted_names(model), count)
    features = read_players(players if players is not None else given or count)
    if len(features) != count:
        raise GameTheoryError(f"There are {count} features, and players has {len(features)}.")

    labels = given or wanted or list(features.labels)
    named = _column_players(labels, features) if players is not None else list(features.labels)
    is_reordered = named != list(features.labels)
    for part in (point, others):
        if part.labels is None and (is_reordered or wanted not in (None, labels)):
            other = features.labels if is_reordered else wanted or []
            raise GameTheoryError(
                f"{part.name} has no labels, and its columns could be in the order {abbreviated(labels)} or "
                f"in the order {abbreviated(other)}. Label it, or keep to the order that the model takes."
            )
    order = wanted or labels
    point, others = _in_order(point, order), _in_order(others, order)
    _require_no_category_codes(model, point, others)
    stack = stacked(point.rows, others.rows, point.rows if point.is_frame and not others.is_frame else None)
    columns = [features.index[named[k]] for k in places(labels, order, "background")]
    return FeatureRows(point, others, stack, features, columns, is_reordered)


def _part(data: Any, name: str) -> Part:
    if (labels := column_labels(data)) is not None:
        return Part(name, private_copy(data, name), labels, is_frame=True)
    if hasattr(data, "tocsr"):
        return Part(name, private_copy(data.reshape(1, -1) if data.ndim == 1 else data, name), None, False)
    if hasattr(data, "items"):
        labels, entries = labelled_entries(data, name)
        if hasattr(data, "iloc"):  # a pandas Series
            return Part(name, private_copy(data, name).to_frame().T.infer_objects(), labels, False)
        return Part(name, _array([entries], name), labels, False)
    if isinstance(data, list | tuple) and any(
        hasattr(row, "items") or hasattr(row, "columns") for row in data
    ):
        raise GameTheoryError(f"{name} is a list of rows with labels. Put them in one frame.")
    return Part(name, _array(data, name), None, False)


def _array(data: Any, name: str) -> Any:
    rows = private_copy(data, name)
    rows = np.array(rows, dtype=object) if isinstance(rows, list) else np.asarray(rows)
    if rows.ndim > 2 and len(rows) > 1:
        raise GameTheoryError(f"{name} must have a column for each feature, not shape {rows.shape}.")
    return rows if rows.ndim == 2 else rows.reshape(1, -1)


def _in_order(part: Part, labels: list[Label]) -> Part:
    if part.labels is None:
        return part
    if isinstance(part.rows, np.ndarray):
        return replace(part, rows=part.rows[:, places(part.labels, labels, part.name)], labels=labels)
    return replace(part, rows=in_column_order(part.rows, labels, part.name), labels=labels)


def _in_fitted_order(labels: list[Label] | None, names: list[str] | None, count: int) -> list[Label] | None:
    """The labels of the model's columns, spelled as the user does. None if the model has no say.

    A model cannot take another number of columns by position: it picks its own by name, or refuses.
    """
    if names is None or len(names) != count:
        return None
    by_spelling = {_spelling(label): label for label in labels or []}
    known = set(labels or [])
    wanted = [name if name in known else by_spelling.get(_spelling(name), name) for name in names]
    if labels is not None:
        places(labels, wanted, "Each row for this model")
    return wanted


def _spelling(label: Label) -> str:
    """XGBoost and LightGBM keep a label as text. XGBoost joins its levels, and LightGBM has no spaces."""
    levels = label if isinstance(label, tuple) else [label]
    return " ".join(map(str, levels)).replace(" ", "_")


def _column_players(labels: list[Label], players: Roster) -> list[Label]:
    """The player of each column. `players` renames the columns in place, or else is matched with them."""
    by_spelling = {_spelling(player): player for player in players.labels}
    matches = [x if x in players.index else by_spelling.get(_spelling(x), x) for x in labels]
    if all(x == player or x not in players.index for x, player in zip(matches, players.labels, strict=True)):
        return list(players.labels)
    places(players.labels, matches, "players")
    return matches


def _require_no_category_codes(model: Any, *parts: Part) -> None:
    """XGBoost and LightGBM read a category from a frame by its value, but from an array by its code."""
    if library_of(model) not in ("xgboost", "lightgbm"):
        return
    for plain, other in (parts, parts[::-1]):
        if plain.labels is None and plain.rows.dtype.kind in "biuf" and hasattr(other.rows, "iloc"):
            lists = [list(x.categories) for x in other.rows.dtypes if hasattr(x, "categories")]
            if any(categories != list(range(len(categories))) for categories in lists):
                raise GameTheoryError(
                    f"{other.name} has categorical columns, and the numbers in {plain.name} could be their "
                    "values or their codes. Give both as frames."
                )
