"""One prediction of a fitted model, as a game over its features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.arrays.bitmasks import Array
from gametheory.errors import GameTheoryError
from gametheory.games.function import FunctionGame
from gametheory.ml.datasets import private_copy, rows_of
from gametheory.results.labels import PlayersLike

_BATCH_CELLS = 1 << 22


def feature_game(
    model: Any, x: Any, background: Any, /, *, players: PlayersLike | None = None
) -> FunctionGame:
    """The mean prediction when a coalition's features come from the row `x`, and the rest from `background`.

    `model` has a `predict` method, or is a function from a matrix to one number for each row, such as
    `lambda rows: classifier.predict_proba(rows)[:, 1]`. `background` has one or more rows. The players
    are a DataFrame's columns, or else 0..n-1, unless `players` names them.

    >>> from gametheory import shapley
    >>> list(shapley(feature_game(lambda rows: rows[:, 0] * rows[:, 1], [2, 3], [[0, 0]])))
    [3.0, 3.0]
    """
    predict = getattr(model, "predict", model)
    if not callable(predict):
        raise GameTheoryError(
            f"model must have a predict method, or be a function, unlike a {type(model).__name__}."
        )
    others, point = (
        _as_rows(private_copy(data, name)) for data, name in ((background, "background"), (x, "x"))
    )
    if point.shape != (1, others.shape[1]):
        raise GameTheoryError(
            f"x must be one row of {others.shape[1]} features, as in background, not shape {point.shape}."
        )
    if hasattr(others, "iloc") or hasattr(point, "iloc"):
        import pandas

        columns = (others if hasattr(others, "iloc") else point).columns
        if hasattr(point, "columns") and set(point.columns) != set(columns):
            raise GameTheoryError("x and background must have the same columns.")
        both = pandas.concat(
            [pandas.DataFrame(part, columns=columns) for part in (point, others)], ignore_index=True
        )
        both, players = both.infer_objects(), list(columns) if players is None else players
    else:
        both = np.concatenate([point, others])
    game = FunctionGame(
        _MeanPrediction(predict, both), both.shape[1] if players is None else players, batched=True
    )
    if game.n != both.shape[1]:
        raise GameTheoryError(f"There are {both.shape[1]} features, and players has {game.n}.")
    return game


def _as_rows(data: Any) -> Any:
    if len(data.shape) == 2:
        return data.toarray() if hasattr(data, "toarray") else data
    return data.to_frame().T.infer_objects() if hasattr(data, "to_frame") else data.reshape(1, -1)


@dataclass(frozen=True, eq=False)
class _MeanPrediction:
    predict: Any
    rows: Any  # the point, and then the background

    def __call__(self, coalitions: Array) -> Array:
        step = max(1, _BATCH_CELLS // self.rows.size)
        return np.concatenate(
            [self._means(coalitions[k : k + step]) for k in range(0, len(coalitions), step)]
        )

    def _means(self, coalitions: Array) -> Array:
        count, n = self.rows.shape[0] - 1, self.rows.shape[1]
        sources = np.where(coalitions[:, None, :], 0, np.arange(1, count + 1)[:, None]).reshape(-1, n)
        if hasattr(self.rows, "iloc"):  # column by column, which keeps each one's type
            columns = {
                name: rows_of(x, sources[:, i]).reset_index(drop=True)
                for i, (name, x) in enumerate(self.rows.items())
            }
            mixed = type(self.rows)(columns)
        else:
            mixed = np.take_along_axis(self.rows, sources, axis=0)
        predictions = np.asarray(self.predict(mixed))
        if predictions.size != len(sources) or predictions.dtype.kind not in "biuf":
            raise GameTheoryError(
                f"model must give a number for each row, not {predictions.dtype} of shape "
                f"{predictions.shape}. "
                "For a classifier, pass lambda rows: model.predict_proba(rows)[:, 1]."
            )
        return np.asarray(predictions.reshape(-1, count).mean(axis=1, dtype=np.float64))
