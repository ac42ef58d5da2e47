"""A model's game is that model's: v(N) and v({}) are its own predictions for the rows as they were given.

Mixing needs x and the background in one container, and a model may read a converted row differently. So the
model is asked about both forms, and the game is refused if its answers differ.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import private_copy
from gametheory.ml.feature_rows import FeatureRows, Part
from gametheory.ml.mixtures import Predict, mixed, predictions_for
from gametheory.numeric.arrays import Array
from gametheory.numeric.validation import epsilon_of
from gametheory.results.labelled import as_frame

_ENDS = "a row of background", "x"
_LEAST_ROUNDING = 1e-10  # relative


@dataclass(frozen=True)
class Ends:
    """A model's own predictions for the background and for x."""

    mixtures: Any
    """The rows for nobody, and then those for everyone."""
    values: Array
    """A matrix [nobody or everyone, background row]."""
    tolerance: float
    epsilon: float
    """The machine epsilon of the type in which the model predicts."""

    def first_difference(self, predict: Predict) -> tuple[int, float, float] | None:
        """Where the mixtures of nobody (0) or everyone (1) differ: that end, its own value and theirs."""
        found = predictions_for(predict, private_copy(self.mixtures, "background")).reshape(2, -1)
        differences = np.argwhere(~np.isclose(found, self.values, rtol=0, atol=self.tolerance))
        if not len(differences):
            return None
        end, row = differences[0]
        return int(end), float(self.values[end, row]), float(found[end, row])

    def require_unchanged(self, predict: Predict) -> None:
        """Refuse a model that no longer predicts what it did."""
        if difference := self.first_difference(predict):
            end, own, found = difference
            raise GameTheoryError(
                f"The model has changed since the game was made: it gave {own:.9g} for {_ENDS[end]}, and now "
                f"gives {found:.9g}. Make a new game. It can copy a model, but not one behind a function."
            )


def own_ends(predict: Predict, rows: FeatureRows) -> Ends:
    """The model's predictions for the background and for x, once the stack is seen to give the same."""
    parts = rows.background, rows.point
    own = [own_predictions(predict, part, rows) for part in parts]
    mixtures = mixed(rows.stack, np.repeat([[False], [True]], rows.stack.shape[1], axis=1))
    values = np.array(np.broadcast_arrays(*own), np.float64)
    epsilon = max(epsilon_of(x.dtype.type for x in own), getattr(predict, "hidden_epsilon", 0.0))
    ends = Ends(mixtures, values, _tolerance(values, epsilon), epsilon)
    if difference := ends.first_difference(predict):
        end, given, found = difference
        raise GameTheoryError(
            f"The model gives {given:.9g} for {_ENDS[end]} as it was given, but {found:.9g} for the same row "
            f"among the mixtures. {_cause(parts[end], rows.stack)}"
        )
    return ends


def is_converted(rows: FeatureRows) -> bool:
    """Whether x or the background has another type in the stack."""
    return any(_changes(part, rows.stack) for part in (rows.point, rows.background))


def _tolerance(values: Array, epsilon: float) -> float:
    """How far a model may round the same row differently in another batch.

    The terms that it adds are unknown. So we allow 16 units in the last place of its type, and 1/10,000 of
    the range of its predictions for what may have cancelled.
    """
    return float(max(16 * epsilon, _LEAST_ROUNDING) * np.abs(values).max() + np.ptp(values) / 10_000)


@contextmanager
def refusing_failures() -> Iterator[None]:
    """Each library has errors of its own for rows that do not fit a model."""
    try:
        yield
    except GameTheoryError:
        raise
    except Exception as error:
        raise GameTheoryError(
            f"The model cannot predict from the given rows. {type(error).__name__}: {error}"
        ) from error


def own_predictions(predict: Predict, part: Part, rows: FeatureRows) -> Array:
    """The predictions for a part as it was given, or if the model cannot take that, as it was stacked."""
    found = None
    if not _only_fills_a_frame(part, rows.stack):
        with suppress(Exception):
            found = predict(private_copy(part.rows, part.name))  # a model may write into its argument
    if found is None:
        stacked = rows.stack[: rows.count] if part.name != "background" else rows.stack[rows.count :]
        found = predictions_for(predict, private_copy(stacked, part.name))
    if not np.isfinite(found).all():
        where = "x" if part.name == "x" else f"a row of {part.name}"
        raise GameTheoryError(f"The model gives {found[~np.isfinite(found)][0]} for {where}.")
    return found


def _only_fills_a_frame(part: Part, stack: Any) -> bool:
    """Whether a Series, a list or an array stands for rows of the frame beside it.

    Large integers do not, since LightGBM rounds them to float32 in an array, but not in a frame.
    """
    if part.is_frame or not hasattr(stack, "columns"):
        return False
    is_of_integers = isinstance(part.rows, np.ndarray) and part.rows.dtype.kind in "iu"
    return not is_of_integers or bool((part.rows.astype(np.float32) == part.rows).all())


def _changes(part: Part, stack: Any) -> list[tuple[str, str]]:
    """For each column that stacking converts, its type before and after."""
    if _only_fills_a_frame(part, stack):
        return []
    return [(a, b) for a, b in zip(_types(part.rows), _types(stack), strict=True) if a != b]


def _cause(part: Part, stack: Any) -> str:
    if not (changes := _changes(part, stack)):
        return "Its predictions are random, or depend on the other rows of a batch."
    given, common = changes[0]
    return (
        f"Mixing turns {given:.120} into {common:.120}, which the model reads differently. "
        "Give x and background the same types."
    )


def _types(rows: Any) -> list[str]:
    """The container and the type of each column, in words."""
    if hasattr(rows, "iloc"):
        kinds = [x.categories.tolist() if hasattr(x, "categories") else x for x in rows.dtypes]
        return [f"a pandas column of {x}" for x in kinds]
    if (frame := as_frame(rows)) is not None:
        return [f"a {frame.implementation} column of {x}" for x in frame.schema.dtypes()]
    return [f"a {'sparse' if hasattr(rows, 'tocsr') else 'dense'} array of {rows.dtype}"] * int(rows.shape[1])
