"""Which of a model's outputs a game explains: the one rule of `feature_game` and `tree_game`.

`output` names a class, or else a column. Two classes default to the second. A class stands for its
probability or its margin, and never for its code, since a mean of codes means nothing.
"""

import inspect
import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.fitted import classes_of, is_booster, objective_of, owner_of, predicted, predicts_codes
from gametheory.ml.layouts import Layout
from gametheory.numeric.arrays import Array
from gametheory.numeric.tensors import hidden_epsilon, untensored
from gametheory.results.labelled import column_labels
from gametheory.results.labels import abbreviated, plain_label

_BY_CLASS = ("predict", "inplace_predict", "predict_proba", "predict_log_proba", "decision_function")


@dataclass(frozen=True)
class Choice:
    """One output among a model's scores: `offset` plus `sign` times a column."""

    column: int
    sign: int = 1
    offset: int = 0

    def among(self, scores: Any) -> Array:
        """The output, from a vector of scores or a matrix with a column for each output."""
        column = np.reshape(scores, (len(scores), -1))[:, self.column]
        return np.asarray(column if self.sign == 1 else self.offset - column)


def choose(output: Any, width: int, classes: Any, *, total: int = 0) -> Choice:
    """What `output` names among `width` scores, which belong to `classes` unless that is None.

    Two classes may share the second's score. The first then has the rest of `total`, which is 0 for margins
    and 1 for probabilities.
    """
    if classes is None:
        return Choice(_place(output, list(range(width)), "columns"))
    labels = np.asarray(classes).tolist()
    place = 1 if output is None and len(labels) == 2 else _place(output, labels, "classes")
    if width == len(labels):
        return Choice(place)
    if width == 1 and len(labels) == 2:
        return Choice(0) if place == 1 else Choice(0, -1, total)
    raise GameTheoryError(f"The model has {len(labels)} classes, but it gives {width} numbers for each row.")


def _place(output: Any, labels: list[Any], kind: str) -> int:
    """An output goes by its label. It may go by its position only if no label could be taken for one."""
    output = plain_label(output)
    if output is None:
        if len(labels) == 1:
            return 0
        raise GameTheoryError(f"The model has the {kind} {abbreviated(labels)}. Choose one with output.")
    if isinstance(output, str | numbers.Real) and output in labels:
        return labels.index(output)
    if type(output) is int and 0 <= output < len(labels):
        has_numbers = any(isinstance(label, numbers.Real) for label in labels)
        is_another_label = str(output) in labels and labels[output] != str(output)
        if not has_numbers and not is_another_label:
            return output
    raise GameTheoryError(f"output must be one of the {kind} {abbreviated(labels)}, not {output!r:.60}.")


def scoring_method(model: Any, output: Any) -> Callable[..., Any]:
    """The function whose results are averaged: the model's `predict`, unless that gives codes."""
    predict: Callable[..., Any] = getattr(model, "predict", model)
    owner = owner_of(predict)
    if getattr(predict, "__name__", None) not in ("predict", "inplace_predict") or not predicts_codes(owner):
        return predict
    asks_for_codes = predict is model and output is None
    if asks_for_codes or not hasattr(owner, "predict_proba"):
        raise _refusal_of_codes(owner)
    probabilities: Callable[..., Any] = owner.predict_proba
    return probabilities


def _refusal_of_codes(model: Any) -> GameTheoryError:
    methods = [x for x in ("predict_proba", "decision_function", "score_samples") if hasattr(model, x)]
    advice = f"its {methods[0]}" if methods else "a function that gives amounts"
    return GameTheoryError(
        f"This {type(model).__name__} predicts codes of classes or clusters, which cannot be averaged. "
        f"Pass {advice}, or for the share of one code, lambda rows: model.predict(rows) == code."
    )


class Output:
    """The output of a function or method that `output` names, as a function from rows to numbers."""

    def __init__(
        self, predict: Callable[..., Any], output: Any, layout: Layout, batch_size: int | None
    ) -> None:
        self.predict, self.output, self._layout, self.batch_size = predict, output, layout, batch_size
        self.hidden_epsilon = 0.0  # of a type that the function has given, and NumPy lacks
        model, name = owner_of(predict), getattr(predict, "__name__", None)
        self.classes = classes_of(model) if name in _BY_CLASS else None
        self._gives_probabilities = name == "predict_proba" or (
            self.classes is not None and is_booster(model) and objective_of(model) != "binary:logitraw"
        )
        self._has_classes = self.classes is not None or name == "predict_proba"
        if name == "decision_function" and self.classes is not None and len(self.classes) > 2:
            _require_scores_by_class(model)

    def __call__(self, rows: Any) -> Array:
        count, step = rows.shape[0], self.batch_size
        if step is None or count <= step:
            return self._of_a_batch(rows)
        return np.concatenate([self._of_a_batch(rows[k : k + step]) for k in range(0, count, step)])

    def _of_a_batch(self, rows: Any) -> Array:
        result = predicted(self.predict, self._layout.restored(rows))
        self.hidden_epsilon = max(self.hidden_epsilon, hidden_epsilon(result))
        scores = np.array(untensored(result))  # a copy, since the function may use its memory again
        if scores.size == rows.shape[0] or rows.shape[0] == 1 == scores.ndim:  # an axis may be squeezed out
            scores = scores.reshape(rows.shape[0], -1)
        if scores.shape[:1] != rows.shape[:1] or scores.dtype.kind not in "biuf":
            raise GameTheoryError(
                f"model must give a number, or a row of numbers, for each row. For {rows.shape[0]:,} rows "
                f"it gives {scores.dtype} of shape {scores.shape}."
            )
        scores = scores.reshape(len(scores), -1)
        if self._gives_probabilities and (np.abs(scores - 0.5) > 0.5001).any():
            raise GameTheoryError(
                "The model's probabilities are not between 0 and 1. For its raw scores, pass a function."
            )
        chosen = self._choice(scores, column_labels(result)).among(scores)
        _require_no_codes(self.predict, chosen)
        return chosen

    def _choice(self, scores: Array, names: list[Any] | None) -> Choice:
        width = scores.shape[1]
        if not self._has_classes:
            return Choice(_place(self.output, names or list(range(width)), "columns"))
        if self.output is None and width == 2 and not np.allclose(scores.sum(axis=1), 1):
            return choose(None, width, None)  # these may be two targets, so neither is the default
        classes = range(max(width, 2)) if self.classes is None else self.classes
        return choose(self.output, width, classes, total=int(self._gives_probabilities))


def _require_scores_by_class(model: Any) -> None:
    settings = model.get_params() if hasattr(model, "get_params") else {}
    if any(name.endswith("decision_function_shape") and x == "ovo" for name, x in settings.items()):
        raise GameTheoryError(
            "With decision_function_shape='ovo' the scores belong to pairs of classes. Set it to 'ovr'."
        )


def _require_no_codes(function: Any, scores: Array) -> None:
    """Refuse a function that passes codes on, like `lambda rows: classifier.predict(rows)`.

    A function that gives only 0 and 1 indicates an event, and its mean is a share.
    """
    if np.isin(scores, (0, 1)).all() or (scores != np.round(scores)).any():
        return
    for model in _models_asked_by(function):
        codes = getattr(model, "classes_", getattr(model, "labels_", scores))
        if predicts_codes(model) and np.isin(scores, codes).all():
            raise _refusal_of_codes(model)


def _models_asked_by(function: Any) -> list[Any]:
    """The models whose `predict` a function names."""
    function = getattr(function, "func", function)  # of a partial
    if inspect.ismethod(function) and function.__name__ == "predict":
        return [function.__self__]
    if not inspect.isfunction(function) or "predict" not in function.__code__.co_names:
        return []
    named = inspect.getclosurevars(function)
    values = [*named.nonlocals.values(), *named.globals.values(), *(function.__defaults__ or ())]
    return [x for x in values if hasattr(x, "predict") and not inspect.isclass(x)]
