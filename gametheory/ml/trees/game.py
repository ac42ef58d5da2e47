"""`tree_game`: read a model's trees, walk them, and check the game against the model."""

from typing import Any

import numpy as np

from gametheory.games.base import BaseGame
from gametheory.games.conjunctions import worth_at
from gametheory.games.sparse import ConjunctionGame
from gametheory.ml.ends import is_converted, own_ends, refusing_failures
from gametheory.ml.feature_groups import feature_players
from gametheory.ml.feature_rows import read_rows, read_weights
from gametheory.ml.mixtures import mean_predictions
from gametheory.ml.trees.nodes import joined
from gametheory.ml.trees.readers import reader_for, require_agreement
from gametheory.ml.trees.walk import conjunctions
from gametheory.numeric.arrays import Array
from gametheory.results.labels import PlayersLike


def tree_game(
    model: Any,
    x: Any,
    background: Any,
    /,
    *,
    output: Any = None,
    groups: Any = None,
    players: PlayersLike | None = None,
    weights: Any = None,
) -> BaseGame:
    """One prediction of a tree model, as a game over its features that needs no table.

    It is the `feature_game` of what the trees add up to: the prediction or probability of a tree or a forest,
    and the raw margin of a boosted model. Semivalues, Extended Shapley, interactions, dividends, Fourier
    coefficients, the spectrum and the squared Hodge residuals all come from the trees, at any number of
    features. The new game is checked against the model's own output for `x` and `background` as they are
    given, and on two coalitions between.

    Parameters
    ----------
    model : object
        A fitted decision tree, random forest, extra forest or gradient boosting of scikit-learn, or an
        XGBoost or LightGBM model. It may have missing values and categorical splits.
    x, background : array-like, frame or sparse matrix
        The row whose prediction is explained, and one or more rows that supply the absent features. They are
        read and matched by label as for `feature_game`.
    output : label or int, optional
        The class to explain, or the column of a model with several targets, as for `feature_game`. With two
        classes it defaults to the second.
    groups : mapping or sequence, optional
        Features that play as one, as for `feature_game`.
    players : int or sequence of labels, optional
        The features' names, as for `feature_game`.
    weights : array-like, optional
        A weight for each row of the background, as for `feature_game`.

    Returns
    -------
    BaseGame
        The game, in floats. It keeps no reference to the model.

    Raises
    ------
    GameTheoryError
        If the model is not fitted or is not a sum of trees, as a boosted probability is not; if the rows,
        `output` or `groups` do not fit it; or if the game does not give the model's own output.
    LimitError
        If the game has more than 2**24 terms. There is at most one for each leaf and background row.

    References
    ----------
    S. M. Lundberg and others. From local explanations to global understanding with explainable AI for trees.
    Nature Machine Intelligence 2 (2020).

    Examples
    --------
    >>> import gametheory as gt
    >>> from sklearn.tree import DecisionTreeRegressor
    >>> model = DecisionTreeRegressor().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 6])
    >>> list(gt.shapley(gt.ml.tree_game(model, [1, 1], [[0, 0]])))
    [3.0, 3.0]
    """
    read = reader_for(model)
    with refusing_failures():
        rows = read_rows(model, x, background, players)
        roster, owners = feature_players(rows, groups)
        shares = None if weights is None else read_weights(weights, background, rows.background_size)
        coalitions = _checked_coalitions(len(roster))
        reading = read(model, rows.stack, output)
        if is_converted(rows):  # or else the rows of nobody and of everyone are the given ones
            own_ends(reading.predict, rows)
        expected = mean_predictions(reading.predict, rows.stack, coalitions[:, owners], shares)
    nodes, roots = joined(model, reading.trees)
    blocks = conjunctions(nodes, roots, reading.rows, owners, shares)
    found = worth_at(blocks, coalitions)
    constant = float(expected[0] - found[0])  # the intercept, and the leaves that all coalitions reach
    require_agreement(model, reading, found + constant, expected)
    return ConjunctionGame(blocks, constant, roster)


def _checked_coalitions(n: int) -> Array:
    """Nobody, everyone, and a random half with its complement."""
    half = np.random.default_rng(0).permutation(n) < n / 2
    return np.array([np.zeros(n, bool), np.ones(n, bool), half, ~half])
