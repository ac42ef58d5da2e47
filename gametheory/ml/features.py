"""One prediction of a fitted model, as a game over its features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.games.function import FunctionGame, read_batch_size
from gametheory.ml.ends import Ends, own_ends, refusing_failures
from gametheory.ml.feature_groups import feature_players
from gametheory.ml.feature_rows import FeatureRows, read_rows, read_weights
from gametheory.ml.fitted import detached, owner_of
from gametheory.ml.layouts import flattened
from gametheory.ml.mixtures import mean_predictions
from gametheory.ml.outputs import Output, scoring_method
from gametheory.ml.stacks import stacked
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.tolerance import Rounded
from gametheory.results.labels import PlayersLike, Roster


def feature_game(
    model: Any,
    x: Any,
    background: Any,
    /,
    *,
    players: PlayersLike | None = None,
    output: Any = None,
    groups: Any = None,
    weights: Any = None,
    batch_size: int | None = None,
) -> FunctionGame:
    """One prediction of a fitted model, as a game over its features.

    A coalition is worth the mean prediction when its features come from the row `x`, and the rest from
    each row of `background` in turn. So v(N) is what the model predicts for `x`, and v({}) is the mean of
    what it predicts for `background`. Both are checked. The game keeps copies of the model and the rows.

    Parameters
    ----------
    model : object or callable
        A fitted model, one of its methods, or a function from a matrix to one number for each row. With
        `output` it may give several numbers for each row. A classifier stands for its probabilities.
        It may be a PyTorch module, or return tensors.
    x : array-like, Series, mapping, or a frame or sparse matrix of one row
        The row whose prediction is explained.
    background : array-like, tensor, frame or sparse matrix
        One or more rows. The model gets rows of the same kind: a pandas or Polars frame with the same
        column types, a tensor, or sparse rows if it can take them. Labels are matched with those of `x`, and
        with the names that the model was fitted on. A row may have several axes, as an image does. Its
        cells are then the features, in the order of `ravel`.
    players : int or sequence of labels, optional
        The features' names: the columns' labels in any order, or a new name for each column. By default
        they are the columns' labels, or else 0..n-1.
    output : label or int, optional
        The class to explain, or for any other model a column of its predictions. With two classes it
        defaults to the second. A class is given by its label, or by its position if no label is a number.
    groups : mapping or sequence, optional
        Features that play as one, such as the columns of a one-hot code. Give a mapping from each group's
        name to its features, a list of lists of features, or a group's name for each feature, in a list or
        by label. Each feature must be in one group. The players are the groups, in the order in which they
        first appear. For rows with several axes, it may be an array of names that broadcasts to a row.
    weights : array-like, optional
        A weight for each row of the background, which counts as that many copies of it.
    batch_size : int, optional
        The most rows in one call of the model. The estimators then fill its batches.

    Returns
    -------
    FunctionGame
        The game. A model behind a plain function cannot be copied, so evaluating the game raises
        `GameTheoryError` once that function's predictions for `x` or `background` have changed.

    Raises
    ------
    GameTheoryError
        If `model` cannot predict from the rows, or predicts only codes of classes or clusters; if the labels
        do not match, or an option does not fit; or if the game would not give the model's own
        predictions for `x` and `background`.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.ml.feature_game(lambda rows: rows[:, 0] * rows[:, 1], [2, 3], [[0, 0]])
    >>> list(gt.shapley(v))
    [3.0, 3.0]
    """
    if not callable(getattr(model, "predict", model)):
        raise GameTheoryError(
            f"model must have a predict method, or be a function, unlike a {type(model).__name__}."
        )
    owner = model if hasattr(model, "predict") else owner_of(model)
    batch_size = read_batch_size(batch_size)
    with refusing_failures():
        x, flat_background, layout = flattened(x, background)
        predict = scoring_method(model, output)
        rows = read_rows(owner, x, flat_background, players)
        roster, owners = feature_players(rows, layout.flat_groups(groups))
        shares = None if weights is None else read_weights(weights, background, rows.background_size)
        ends = own_ends(Output(predict, output, layout, batch_size), rows)
    return FeatureGame(
        Output(detached(predict), output, layout, batch_size), rows, ends, roster, owners, shares
    )


class FeatureGame(FunctionGame):
    """What `feature_game` returns. Column k of the rows belongs to the player owners[k]."""

    def __init__(
        self,
        output: Output,
        rows: FeatureRows,
        ends: Ends,
        roster: Roster,
        owners: Array,
        shares: Array | None,
    ) -> None:
        super().__init__(self._mean_predictions, roster.labels, batched=True)
        self._output, self._rows, self._ends, self._owners = output, rows, ends, owners
        self._shares = shares

    def _mean_predictions(self, coalitions: Array) -> Array:
        self._ends.require_unchanged(self._output)
        return mean_predictions(self._output, self._rows.stack, coalitions[:, self._owners], self._shares)

    def _batch(self) -> int:
        return max((self._output.batch_size or 1) // self._rows.background_size, 1)

    def _table(self) -> Numbers:
        """A mean is rounded as the predictions in it are, however much they cancel."""
        table = super()._table()
        sizes = np.maximum(np.abs(table.data), np.abs(self._ends.values).max())
        return Rounded(table, self._ends.epsilon * sizes)

    def _definition(self, calls: int) -> object:
        """Saved checkpoints hold a hash of this, so its form must stay as it is."""
        predict, output, model = self._output.predict, self._output.output, owner_of(self._output.predict)
        function: tuple[Any, Any]
        if output is None:
            function = (model if hasattr(model, "get_params") else None, predict)
        else:
            function = (None, _OneOutput(predict, output, self._output.classes))
        definition = "features", _in_the_backgrounds_kind(self._rows), *function
        is_grouped = not np.array_equal(self._owners, range(self.n))
        if self._shares is not None:
            return (*definition, self._owners, self._shares)
        return (*definition, self._owners) if is_grouped else definition


@dataclass(frozen=True)
class _OneOutput:
    """A chosen output, in a game's definition."""

    predict: Any
    output: Any
    classes: Array | None


def _in_the_backgrounds_kind(rows: FeatureRows) -> Any:
    """The stack, sparse only if the background is, and then without the zeros of a dense point."""
    stack = rows.stack
    if not hasattr(rows.background.rows, "tocsr"):
        return stack.toarray() if hasattr(stack, "tocsr") else stack
    if hasattr(rows.point.rows, "tocsr"):
        return stack
    return stacked(type(stack)(stack[[0]].toarray()), rows.background.rows)
