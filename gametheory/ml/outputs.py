"""Which of a model's outputs a game explains."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.results.labels import abbreviated, plain_label


def output_column(output: Any, width: int, classes: Any) -> int:
    """The column that `output` names among `width` outputs, which belong to `classes` unless that is None.

    A class goes by its label. It may go by its position only if no label could be taken for one.
    """
    labels = list(range(width)) if classes is None else np.asarray(classes).tolist()
    kind = "columns" if classes is None else "classes"
    output = plain_label(output)
    if output is None:
        if width == 1 or (width == 2 and classes is not None):
            return width - 1
        raise GameTheoryError(f"The model has the {kind} {abbreviated(labels)}. Choose one with output.")
    if isinstance(output, str | numbers.Real) and output in labels:
        return labels.index(output)
    has_numbers = any(isinstance(label, numbers.Real) for label in labels)
    if type(output) is int and 0 <= output < width and not has_numbers:
        return output
    raise GameTheoryError(f"output must be one of the {kind} {abbreviated(labels)}, not {output!r:.60}.")


@dataclass(frozen=True)
class Margin:
    """One raw margin of a boosted model: `sign` times a column of its raw scores."""

    column: int
    sign: int

    def among(self, scores: Any) -> Array:
        """The margin, from a vector of scores or a matrix with a column for each output."""
        return np.asarray(self.sign * np.reshape(scores, (len(scores), -1))[:, self.column], np.float64)


def margin_of(output: Any, width: int, classes: Any) -> Margin:
    """The margin that `output` names. Two classes may share one score, which the first has negated."""
    if isinstance(output, str) and output.startswith("proba") and output not in np.ravel(classes).tolist():
        raise GameTheoryError(
            "A boosted probability is no sum of trees, so tree_game gives the raw margin. "
            "For the probability, sample feature_game(model, x, background, output=a_class)."
        )
    if width == 1 and classes is not None and len(classes) == 2:
        return Margin(0, 1 if output_column(output, 2, classes) == 1 else -1)
    return Margin(output_column(output, width, classes), 1)
