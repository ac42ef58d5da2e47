"""One prediction of a fitted model, as a game over its features."""

import warnings
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.games.function import FunctionGame
from gametheory.ml.mixtures import cells_of, mixed, stacked
from gametheory.numeric.arrays import Array
from gametheory.results.labels import PlayersLike, abbreviated

_BATCH_CELLS = 1 << 22
_PROBABILITY_ADVICE = "For a classifier, pass lambda rows: model.predict_proba(rows)[:, 1]"


def feature_game(
    model: Any, x: Any, background: Any, /, *, players: PlayersLike | None = None
) -> FunctionGame:
    """One prediction of a fitted model, as a game over its features.

    A coalition is worth the mean prediction when its features come from the row `x`, and the rest from
    each row of `background` in turn.

    Parameters
    ----------
    model : object or callable
        An object with a `predict` method, or a function from a matrix to one number for each row, such as
        ``lambda rows: classifier.predict_proba(rows)[:, 1]``.
    x : array-like
        The row whose prediction is explained.
    background : array-like, DataFrame or sparse matrix
        One or more rows. The model gets rows of the same kind: sparse if it can take them, or a DataFrame
        with the same column types.
    players : int or sequence of labels, optional
        The features' names. By default they are a DataFrame's columns, or else 0..n-1.

    Returns
    -------
    FunctionGame
        The game. Evaluating it raises `GameTheoryError` if the model does not give a number for each row.

    Raises
    ------
    GameTheoryError
        If `model` cannot predict, `x` is not one row with the columns of `background`, or `players` does not
        name each feature once.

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
    if players is None:
        players = list(stack.columns) if hasattr(stack, "columns") else stack.shape[1]
    game = _FeatureGame(predict, stack, players)
    if game.n != stack.shape[1]:
        raise GameTheoryError(f"There are {stack.shape[1]} features, and players has {game.n}.")
    _warn_of_class_codes(predict)
    return game


def _warn_of_class_codes(predict: Any) -> None:
    """Warn if class codes would be averaged. Only with the codes 0 and 1 is that a share of votes."""
    if getattr(predict, "__name__", None) != "predict":
        return
    classes = getattr(_owner_of(predict), "classes_", None)
    classes = classes.tolist() if isinstance(classes, np.ndarray) else []
    if any(x not in (0, 1) for x in classes):
        warnings.warn(
            f"The model predicts the classes {abbreviated(classes)}, and their codes will be averaged as if "
            f"they were amounts. {_PROBABILITY_ADVICE}, with the column of the class to explain.",
            stacklevel=3,
        )


def _owner_of(predict: Any) -> Any:
    """The model whose method this is, or None for a plain function."""
    return getattr(predict, "__self__", None)


class _FeatureGame(FunctionGame):
    """What `feature_game` returns. `stack` holds the point in row 0, above the background."""

    def __init__(self, predict: Any, stack: Any, players: PlayersLike) -> None:
        super().__init__(self._mean_predictions, players, batched=True)
        self._predict, self._stack = predict, stack

    def _definition(self, calls: int) -> object:
        model = _owner_of(self._predict)
        return "features", self._stack, model if hasattr(model, "get_params") else None, self._predict

    def _mean_predictions(self, coalitions: Array) -> Array:
        step = max(1, _BATCH_CELLS // cells_of(self._stack))
        return np.concatenate(
            [self._means(coalitions[k : k + step]) for k in range(0, len(coalitions), step)]
        )

    def _means(self, coalitions: Array) -> Array:
        predictions = self._predictions_for(mixed(self._stack, coalitions))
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
