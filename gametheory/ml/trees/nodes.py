"""Decision trees in one form, whichever library grew them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.fitted import classes_of
from gametheory.ml.outputs import Choice, choose
from gametheory.numeric.arrays import Array
from gametheory.results.labelled import as_frame

LEAF = -1


@dataclass(frozen=True)
class Nodes:
    """The nodes of one tree or of several, as arrays with an entry for each."""

    left: Array
    """The left child, or LEAF."""
    right: Array
    column: Array
    """The column that the node tests."""
    threshold: Array
    """A number goes left if it is at most this."""
    missing_left: Array
    """Whether NaN goes left."""
    value: Array
    """What a leaf adds to the model's output."""
    count: Array
    """The weight of the training rows that reached the node, or 0 if that is not kept."""
    categories: Mapping[int, Sequence[int]] = field(default_factory=dict)
    """For each node that splits by category, the codes that go left. Any other code goes right."""
    zero_is_missing: Sequence[int] = ()
    """The nodes at which 0 goes the way of NaN."""

    def goes_left(self, nodes: Array, rows: Array) -> Array:
        """Which way each of some inner nodes sends each row, as a boolean matrix [node, row]."""
        cells = np.ascontiguousarray(rows.T).take(self.column[nodes], axis=0)
        left = cells <= self.threshold[nodes, None]
        if self.categories:
            for k, node in enumerate(nodes.tolist()):
                if node in self.categories:
                    left[k] = (np.trunc(cells[k, :, None]) == self.categories[node]).any(axis=1)
        missing = np.isnan(cells)
        if len(self.zero_is_missing):
            missing |= np.isin(nodes, self.zero_is_missing)[:, None] & (cells == 0)
        np.copyto(left, self.missing_left[nodes, None], where=missing)
        return left


@dataclass(frozen=True)
class Reading:
    """What a library's reader makes of a model, for one of its outputs."""

    trees: Sequence[Nodes]
    """Their leaves add up to the output, but for a constant."""
    rows: Array
    """The point above the background, as the floats that the trees compare."""
    predict: Callable[[Any], Array]
    """The model's own output, for rows as the user gave them."""
    precision: float = float(np.finfo(np.float64).eps)
    """The relative rounding error of one of the model's own additions."""


def joined(model: Any, trees: Sequence[Nodes]) -> tuple[Nodes, Array]:
    """All the trees' nodes in one numbering, and the place of each tree's root."""
    if not trees:
        raise unreadable(model, "it has no trees")
    lengths = [len(tree.left) for tree in trees]
    roots = np.cumsum(lengths) - lengths
    shifts = roots.repeat(lengths)

    def gathered(name: str) -> Array:
        return np.concatenate([getattr(tree, name) for tree in trees])

    left, rooted = gathered("left"), list(zip(roots.tolist(), trees, strict=True))
    nodes = Nodes(
        left=np.where(left == LEAF, LEAF, left + shifts),
        right=gathered("right") + shifts,
        column=gathered("column"),
        threshold=gathered("threshold"),
        missing_left=gathered("missing_left").astype(bool),
        value=gathered("value"),
        count=gathered("count").astype(float),
        categories={root + k: codes for root, tree in rooted for k, codes in tree.categories.items()},
        zero_is_missing=[root + k for root, tree in rooted for k in tree.zero_is_missing],
    )
    return nodes, roots


def unreadable(model: Any, reason: str) -> GameTheoryError:
    """The error for a model, or a setting of one, whose output is not a sum of trees that we can read."""
    return GameTheoryError(
        f"tree_game and tree_values cannot read this {type(model).__name__}: {reason}. "
        "feature_game takes any model, and estimate_shapley samples its game."
    )


def coded(frame: Any, categories: Mapping[int, Sequence[Any]]) -> Array:
    """A pandas frame as floats, with NaN for what is missing.

    A column of categories becomes their codes: the places in `categories[column]`, or else the column's own.
    """
    columns = []
    for k in range(frame.shape[1]):
        column = frame.iloc[:, k]
        if hasattr(column, "cat"):
            codes = column.cat.set_categories(categories.get(k, column.cat.categories)).cat.codes
            column = codes.where(codes >= 0)
        columns.append(column.to_numpy(dtype=np.float64, na_value=np.nan))
    return np.column_stack(columns)


def uncoded(rows: Any) -> Array:
    """Any other frame as floats. Only for pandas do we know how the libraries code its categories."""
    import narwhals as nw

    frame = as_frame(rows)
    for name, dtype in frame.schema.items():
        if not dtype.is_numeric() and dtype != nw.Boolean:
            raise GameTheoryError(
                f"tree_game and tree_values read a column of {dtype}, like {name!r}, only from pandas. "
                "Use feature_game."
            )
    return np.asarray(frame.select(nw.all().cast(nw.Float64)).to_numpy())


def margin_of(model: Any, output: Any, width: int) -> Choice:
    """The raw margin that `output` names, among the `width` of a boosted model."""
    classes: Any = classes_of(model)
    if isinstance(output, str) and output.startswith("proba") and output not in np.ravel(classes).tolist():
        raise GameTheoryError(
            "A boosted probability is no sum of trees, so tree_game gives the raw margin. "
            "For the probability, sample feature_game(model, x, background, output=a_class)."
        )
    return choose(output, width, classes)
