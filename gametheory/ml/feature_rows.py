"""The row and the background of a game over features, with their columns matched by label.

Labels come from x, from the background, from the fitted model and from `players`. The columns are put in the
model's order, or else in the background's. Rows without labels go by position, which has a meaning only if
all who have labels agree on the order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import in_row_order, private_copy
from gametheory.ml.fitted import fitted_names, library_of
from gametheory.ml.stacks import stacked
from gametheory.numeric.arrays import Array
from gametheory.numeric.tensors import untensored
from gametheory.numeric.validation import read_numbers
from gametheory.results.labelled import (
    column_labels,
    in_column_order,
    in_player_order,
    labelled_entries,
    places,
)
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
    """The explained row, or for `tree_values` the explained rows."""
    background: Part
    """Where `tree_values` has none, this is the explained rows again."""
    stack: Any
    """The point above the background, in one container."""
    features: Roster
    """The features in the user's order: that of `players`, or else of the background's columns."""
    columns: list[int]
    """For each column of the stack, its place among the features."""
    is_reordered: bool
    """Whether `players` lists the columns in another order than the rows do."""

    @property
    def count(self) -> int:
        """The number of explained rows."""
        return int(self.point.rows.shape[0])

    @property
    def background_size(self) -> int:
        """The number of rows under them in the stack."""
        return int(self.stack.shape[0]) - self.count

    @property
    def parts(self) -> list[Part]:
        """Those that the stack holds, from the top down."""
        return [self.point, self.background] if self.background_size else [self.point]


def read_rows(
    model: Any, x: Any, background: Any, players: PlayersLike | None, *, are_many: bool = False
) -> FeatureRows:
    """Copy the rows, and match their labels with each other, the model's and the players'.

    With `are_many`, x may be several rows, and there may be no background.
    """
    point, is_alone = _part(x, "rows" if are_many else "x"), are_many and background is None
    others = point if is_alone else _part(background, "background")
    count = others.rows.shape[1]
    if point.labels is not None and others.labels is not None:
        point = _in_order(point, others.labels)
    if are_many and point.rows.shape[1] != count:
        raise GameTheoryError(f"rows has {point.rows.shape[1]:,} features, and background has {count:,}.")
    if not are_many and point.rows.shape != (1, count):
        raise GameTheoryError(
            f"x must be one row of {count} features, as in background, not shape {point.rows.shape}."
        )
    given = others.labels or point.labels
    fitted = _in_fitted_order(given, fitted_names(model), count)
    labels = given or fitted or list(range(count))  # of the columns as they were given
    if players is None:
        features = read_players(given or count)
        by_column = list(features.labels)
    else:
        features, by_column = _named_columns(players, labels, are_known=bool(given or fitted))

    order = fitted or labels
    is_reordered = by_column != list(features.labels)
    if order != labels:
        _require_labels([point, others], labels, order)
    if is_reordered:
        _require_labels([point, others], labels, list(features.labels))
    point, others = _in_order(point, order), _in_order(others, order)
    _require_no_category_codes(model, point, others)
    pattern = point.rows if point.is_frame and not others.is_frame else None
    stack = point.rows if is_alone else stacked(point.rows, others.rows, pattern)
    columns = [features.index[by_column[k]] for k in places(labels, order, "background")]
    return FeatureRows(point, others, stack, features, columns, is_reordered)


def read_weights(weights: Any, background: Any, count: int) -> Array:
    """The share of each of the background's rows. None gives equal shares, and labels are matched."""
    if weights is None:
        return np.full(count, 1 / count)
    given = untensored(in_row_order(weights, [background], "weights"))
    if np.shape(given) != (count,):
        raise GameTheoryError(
            f"weights must have a number for each of the {count:,} rows of background, "
            f"not shape {np.shape(given)}."
        )
    shares = read_numbers(given, lambda k: f"Weight {k}").floats()
    if shares.min() < 0 or not shares.any():
        raise GameTheoryError("weights must not be negative, and must not all be 0.")
    shares = shares / shares.max()  # their sum could overflow
    return np.asarray(shares / shares.sum())


def _part(data: Any, name: str) -> Part:
    if (labels := column_labels(data)) is not None:
        return Part(name, private_copy(data, name), labels, is_frame=True)
    if hasattr(data, "tocsr"):
        return Part(name, private_copy(data.reshape(1, -1) if data.ndim == 1 else data, name), None, False)
    if hasattr(data, "_asdict"):  # a named tuple
        return _part(data._asdict(), name)
    if hasattr(data, "items"):
        labels, entries = labelled_entries(data, name)
        if hasattr(data, "iloc"):  # a pandas Series
            return Part(name, private_copy(data, name).to_frame().T.infer_objects(), labels, False)
        return Part(name, _array([entries], name), labels, False)
    if isinstance(data, list | tuple) and any(map(_has_labels, data)):
        raise GameTheoryError(f"{name} is a list of rows with labels. Put them in one frame.")
    return Part(name, _array(data, name), None, False)


def _has_labels(row: Any) -> bool:
    return any(hasattr(row, name) for name in ("items", "columns", "_asdict"))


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
    wanted = _respelled(names, labels or [])
    if labels is not None:
        places(labels, wanted, "Each row for this model")
    return wanted


def _respelled(names: Sequence[Label], labels: Sequence[Label]) -> list[Label]:
    """Each name as the label that it spells, if there is one."""
    known, by_spelling = set(labels), {_spelling(label): label for label in labels}
    return [name if name in known else by_spelling.get(_spelling(name), name) for name in names]


def _spelling(label: Label) -> str:
    """XGBoost and LightGBM keep a label as text. XGBoost joins its levels, and LightGBM has no spaces."""
    levels = label if isinstance(label, tuple) else [label]
    return " ".join(map(str, levels)).replace(" ", "_")


def _named_columns(players: Any, labels: list[Label], *, are_known: bool) -> tuple[Roster, list[Label]]:
    """The players, and the player of each column: by label, unless they only rename the columns in place."""
    if hasattr(players, "iloc") and set(players.index) == set(labels):  # a Series of a new name for each
        players = in_player_order(players, Roster(labels), "players")
    roster = read_players(players)
    if len(roster) != len(labels):
        raise GameTheoryError(f"There are {len(labels)} features, and players has {len(roster)}.")
    matches = _respelled(labels, roster.labels)
    is_moved = any(
        x != player and x in roster.index for x, player in zip(matches, roster.labels, strict=True)
    )
    if not are_known or not is_moved:
        return roster, list(roster.labels)
    places(roster.labels, matches, "players")
    return roster, matches


def _require_labels(parts: list[Part], order: list[Label], other_order: list[Label]) -> None:
    for part in parts:
        if part.labels is None:
            raise GameTheoryError(
                f"{part.name} has no labels, and its columns could be in the order {abbreviated(order)} or "
                f"{abbreviated(other_order)}. Label it, or keep to the order that the model takes."
            )


def _require_no_category_codes(model: Any, *parts: Part) -> None:
    """XGBoost and LightGBM read a category from a frame by its value, but from an array by its code."""
    if library_of(model) not in ("xgboost", "lightgbm"):
        return
    for plain, other in (parts, parts[::-1]):
        if plain.labels is None and hasattr(other.rows, "iloc") and not _has_text(plain.rows):
            lists = [list(x.categories) for x in other.rows.dtypes if hasattr(x, "categories")]
            if any(categories != list(range(len(categories))) for categories in lists):
                raise GameTheoryError(
                    f"{other.name} has categorical columns, and the numbers in {plain.name} could be their "
                    "values or their codes. Give both as frames."
                )


def _has_text(rows: Any) -> bool:
    return isinstance(rows, np.ndarray) and any(isinstance(cell, str) for cell in rows.flat)
