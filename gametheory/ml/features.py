"""One prediction of a fitted model, as a game over its features."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.games.function import FunctionGame
from gametheory.ml.feature_groups import feature_players
from gametheory.ml.mixtures import cells_of, mixed, require_trained_order, stacked
from gametheory.ml.outputs import margin_of, output_column
from gametheory.numeric.arrays import Array
from gametheory.results.labels import PlayersLike, Roster, abbreviated

_BATCH_CELLS = 1 << 22
_PROBABILITY_ADVICE = "Choose a column with output; for a classifier, output=a_class takes predict_proba"


def feature_game(
    model: Any,
    x: Any,
    background: Any,
    /,
    *,
    players: PlayersLike | None = None,
    output: Any = None,
    groups: Any = None,
) -> FunctionGame:
    """One prediction of a fitted model, as a game over its features.

    A coalition is worth the mean prediction when its features come from the row `x`, and the rest from
    each row of `background` in turn.

    Parameters
    ----------
    model : object or callable
        An object with a `predict` method, or a function from a matrix to one number for each row. With
        `output` it may give several numbers for each row.
    x : array-like
        The row whose prediction is explained.
    background : array-like, DataFrame or sparse matrix
        One or more rows. The model gets rows of the same kind: sparse if it can take them, or a DataFrame
        with the same column types.
    players : int or sequence of labels, optional
        The features' names. By default they are a DataFrame's columns, or else 0..n-1.
    output : label or int, optional
        For a classifier, the class whose probability is explained: its label, or its position if the labels
        are not numbers. For any other model, a column of its predictions.
    groups : mapping or sequence, optional
        Features that play as one, such as the columns of a one-hot code. Give a mapping from each group's
        name to its features, a list of lists of features, or a group's name for each feature. Each feature
        must be in one group. The players are the groups, in the order in which they first appear.

    Returns
    -------
    FunctionGame
        The game. Evaluating it raises `GameTheoryError` if the model does not give a number for each row.

    Raises
    ------
    GameTheoryError
        If `model` cannot predict, `x` is not one row with the columns of `background`, `players` or
        `groups` does not name each feature once, or `output` is not one of a classifier's classes.

    Warns
    -----
    UserWarning
        If the model predicts classes other than 0 and 1, whose codes would be averaged as amounts.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.ml.feature_game(lambda rows: rows[:, 0] * rows[:, 1], [2, 3], [[0, 0]])
    >>> list(gt.shapley(v))
    [3.0, 3.0]
    """
    predict = getattr(model, "predict", model)
    if not callable(predict):
        raise GameTheoryError(
            f"model must have a predict method, or be a function, unlike a {type(model).__name__}."
        )
    stack = stacked(x, background)
    require_trained_order(_owner_of(predict), stack)
    roster, owners = feature_players(stack, players, groups)
    if output is None:
        _warn_of_class_codes(predict)
        return FeatureGame(predict, stack, roster, owners)
    classes = getattr(_owner_of(predict), "classes_", None)
    if not isinstance(classes, np.ndarray):
        return FeatureGame(_OneOutput(predict, output, None), stack, roster, owners)
    output_column(output, len(classes), classes)  # a wrong class is refused now, and not at first use
    if predict.__name__ == "predict":
        predict = _probabilities_of(_owner_of(predict))
    return FeatureGame(_OneOutput(predict, output, classes), stack, roster, owners)


def _probabilities_of(classifier: Any) -> Any:
    if not hasattr(classifier, "predict_proba"):
        raise GameTheoryError(
            f"This {type(classifier).__name__} gives no probabilities. Pass its decision_function instead."
        )
    return classifier.predict_proba


@dataclass(frozen=True)
class _OneOutput:
    """One column of a function's predictions."""

    predict: Any
    output: Any
    classes: Array | None

    def __call__(self, rows: Any) -> Array:
        scores = np.asarray(self.predict(rows))
        width = scores.size // rows.shape[0]
        if len(scores) != rows.shape[0] or (self.classes is not None and width not in (1, len(self.classes))):
            raise GameTheoryError(f"model must give a row of outputs for each row, not shape {scores.shape}.")
        if width == 1 and self.classes is not None:  # two classes share one margin
            return margin_of(self.output, width, self.classes).among(scores)
        return scores.reshape(len(scores), width)[:, output_column(self.output, width, self.classes)]


def _warn_of_class_codes(predict: Any) -> None:
    """Warn if class codes would be averaged. Only with the codes 0 and 1 is that a share of votes."""
    if getattr(predict, "__name__", None) != "predict":
        return
    classes = getattr(_owner_of(predict), "classes_", None)
    classes = classes.tolist() if isinstance(classes, np.ndarray) else []
    if any(x not in (0, 1) for x in classes):
        warnings.warn(
            f"The model predicts the classes {abbreviated(classes)}, and their codes will be averaged as if "
            f"they were amounts. Give output=a_class to explain its probability, from predict_proba.",
            stacklevel=3,
        )


def _owner_of(predict: Any) -> Any:
    """The model whose method this is, or None for a plain function."""
    return getattr(predict, "__self__", None)


class FeatureGame(FunctionGame):
    """What `feature_game` returns.

    `stack` holds the point in row 0, above the background. Its column k belongs to the player owners[k].
    """

    def __init__(self, predict: Any, stack: Any, roster: Roster, owners: Array) -> None:
        super().__init__(self._mean_predictions, roster.labels, batched=True)
        self._predict, self._stack, self._owners = predict, stack, owners

    def _definition(self, calls: int) -> object:
        model = _owner_of(self._predict)
        definition = "features", self._stack, model if hasattr(model, "get_params") else None, self._predict
        is_grouped = not np.array_equal(self._owners, range(self.n))
        return (*definition, self._owners) if is_grouped else definition

    def _mean_predictions(self, coalitions: Array) -> Array:
        step = max(1, _BATCH_CELLS // cells_of(self._stack))
        return np.concatenate(
            [self._means(coalitions[k : k + step]) for k in range(0, len(coalitions), step)]
        )

    def _means(self, coalitions: Array) -> Array:
        predictions = self._predictions_for(mixed(self._stack, coalitions[:, self._owners]))
        return np.asarray(predictions.reshape(len(coalitions), -1).mean(axis=1, dtype=np.float64))

    def _predictions_for(self, rows: Any) -> Array:
        if not hasattr(rows, "toarray"):
            return self._checked_predictions(rows)
        try:
            return self._checked_predictions(rows)
        except Exception:  # the model cannot take sparse rows; any other fault will show again
            step = max(1, _BATCH_CELLS // rows.shape[1])
            blocks = (rows[k : k + step].toarray() for k in range(0, rows.shape[0], step))
            return np.concatenate([self._checked_predictions(block) for block in blocks])

    def _checked_predictions(self, rows: Any) -> Array:
        count, predictions = rows.shape[0], np.asarray(self._predict(rows))
        if predictions.size != count or predictions.dtype.kind not in "biuf":
            raise GameTheoryError(
                f"model must give a number for each row, not {predictions.dtype} of shape "
                f"{predictions.shape}. {_PROBABILITY_ADVICE}."
            )
        return predictions.ravel()
