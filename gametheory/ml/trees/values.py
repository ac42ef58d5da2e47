"""`tree_values`: the exact values of many rows, added up leaf by leaf."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, LimitError, require_choice
from gametheory.estimators.options import switch
from gametheory.ml.ends import own_predictions, refusing_failures
from gametheory.ml.feature_groups import feature_players
from gametheory.ml.feature_rows import FeatureRows, read_rows, read_weights
from gametheory.ml.trees.nodes import LEAF, Nodes, joined
from gametheory.ml.trees.patterns import NOBODY, Paths, kinds_of, to_leaves
from gametheory.ml.trees.readers import reader_for, require_agreement
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import finite_floats
from gametheory.results.exchange import Origin
from gametheory.results.labels import PlayersLike
from gametheory.results.rows import RowValues

_MOST_CELLS = 1 << 28
_LONG = 4096  # rows, beside which a step of Python for each leaf costs little
_IN_SHAPIQ = {"shapley": "SV", "banzhaf": "BV"}


def tree_values(
    model: Any,
    rows: Any,
    /,
    background: Any = None,
    *,
    index: str = "shapley",
    output: Any = None,
    groups: Any = None,
    weights: Any = None,
    players: PlayersLike | None = None,
    progress: bool | None = None,
) -> RowValues:
    """The exact Shapley or Banzhaf values of each of many predictions of a tree model.

    With a background, each row gets the values of its `tree_game`. With none, an absent feature goes both
    ways at a split, in the proportions of the training rows: these are the path-dependent values, which shap
    gives by default. The trees are checked against the model's own output for every row.

    Parameters
    ----------
    model : object
        A fitted model, as for `tree_game`.
    rows : array-like, frame or sparse matrix
        The rows whose predictions are explained. They are matched by label as for `feature_game`.
    background : array-like, frame or sparse matrix, optional
        The rows that supply the absent features. All of them are used.
    index : {"shapley", "banzhaf"}, default "shapley"
        Which values.
    output, groups, weights, players : optional
        The class or column to explain, features that play as one, a weight for each row of the background,
        and the features' names. All are as for `feature_game`.
    progress : bool, optional
        Force the progress bar on or off. By default it shows on a terminal, once a run has taken a second.

    Returns
    -------
    RowValues
        An array of rows by features, with `to_pandas`, `to_shap` and `error_of`.

    Raises
    ------
    GameTheoryError
        If `tree_game` would refuse the model or the rows, or if there is no background and the trees keep no
        counts of their training rows.
    LimitError
        If the rows and the background have more than 2**28 cells.

    References
    ----------
    S. M. Lundberg and others. From local explanations to global understanding with explainable AI for trees.
    Nature Machine Intelligence 2 (2020).

    Examples
    --------
    >>> import gametheory as gt
    >>> from sklearn.tree import DecisionTreeRegressor
    >>> model = DecisionTreeRegressor().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 6])
    >>> gt.ml.tree_values(model, [[1, 1], [1, 0]], [[0, 0]])
    row  0  1
    0    3  3
    1    0  0
    """
    require_choice("index", index, _IN_SHAPIQ)
    shown, read = switch("progress", progress), reader_for(model)
    if background is None and weights is not None:
        raise GameTheoryError("weights are those of the background's rows, and there is no background.")
    with refusing_failures():
        given = read_rows(model, rows, background, players, are_many=True)
        if (cells := given.stack.shape[0] * given.stack.shape[1]) > _MOST_CELLS:
            raise LimitError(f"The rows have {cells:,} cells, and the limit is {_MOST_CELLS:,}. Take fewer.")
        roster, owners = feature_players(given, groups)
        shares = None if background is None else read_weights(weights, background, given.background_size)
        reading = read(model, given.stack, output)
        expected = np.concatenate([own_predictions(reading.predict, x, given) for x in given.parts])
    nodes, roots = joined(model, reading.trees)
    sums = _Sums.of(len(roster), given.count, len(expected))
    _add_up(sums, nodes, to_leaves(nodes, roots, reading.rows, owners), index, shares, shown)

    constant = float(np.mean(expected - sums.reached))  # the intercept
    require_agreement(model, reading, sums.reached + constant, expected)
    base = constant + (sums.mean_leaf if shares is None else sums.reached[given.count :] @ shares)
    origin = Origin(index=_IN_SHAPIQ[index], empty=finite_floats(np.array([base])))
    labels = rows.index if hasattr(rows, "iloc") and rows.ndim == 2 else None
    return RowValues(sums.values.T, roster, labels, origin, _cells(given) if groups is None else None)


@dataclass
class _Sums:
    """Totals over the leaves so far."""

    values: Array
    """[player, explained row]."""
    reached: Array
    """For each explained row and each of the background, the leaves that it reaches."""
    mean_leaf: float = 0.0
    """Each leaf, times the share of the training rows that reach it."""

    @classmethod
    def of(cls, n: int, explained: int, all_rows: int) -> "_Sums":
        return cls(np.zeros((n, explained)), np.zeros(all_rows))


def _add_up(
    sums: _Sums, nodes: Nodes, batches: Iterable[Paths], index: str, weights: Array | None, shown: bool | None
) -> None:
    from gametheory.estimators.progress import progress_bar  # tqdm is slow to load

    total = int((nodes.left == LEAF).sum())
    with progress_bar(shown, total=total, unit=" leaves", delay=0 if shown else 1) as bar:
        for leaves in batches:
            amounts = nodes.value[leaves.node]
            sums.reached += amounts @ (leaves.patterns == 0).astype(float)
            sums.mean_leaf += float(amounts @ leaves.chances.prod(axis=1))
            if weights is None and np.isnan(sums.mean_leaf):
                raise GameTheoryError("These trees keep no counts of their training rows. Give a background.")
            pays = np.flatnonzero((amounts != 0) & (leaves.players != NOBODY).any(axis=1))
            if len(pays):
                _pay(sums.values, leaves.at(pays), amounts[pays], index, weights)
            bar.update(len(amounts))


def _pay(values: Array, leaves: Paths, amounts: Array, index: str, weights: Array | None) -> None:
    """Add what some leaves pay. The explained rows come first among their patterns."""
    from scipy import sparse  # it is slow to load, and `payments` needs it too

    from gametheory.ml.trees import payments

    bits, count = leaves.players.shape[1], values.shape[1]
    kinds = kinds_of(leaves.patterns[:, :count], bits)
    if weights is None:
        paid = payments.by_the_trees_counts(index, bits, kinds, leaves.chances)
    else:
        paid = payments.against_a_background(
            index, bits, kinds, kinds_of(leaves.patterns[:, count:], bits), weights
        )
    paid *= amounts[kinds.leaf]
    if count >= _LONG:
        for (leaf, bit), player in np.ndenumerate(leaves.players):
            if player != NOBODY:
                values[player] += paid[bit].take(kinds.of_rows[leaf])
        return
    # The same sums, for all the leaves at once.
    players, payees = np.unique(leaves.players, return_inverse=True)
    totals, ones, starts = np.zeros((len(players), count)), np.ones(len(amounts)), np.arange(len(amounts) + 1)
    for bit in range(bits):
        to_players = sparse.csc_array((ones, payees[:, bit], starts), shape=(len(players), len(amounts)))
        totals += to_players @ paid[bit].take(kinds.of_rows)
    values[players[players != NOBODY]] += totals[players != NOBODY]


def _cells(given: FeatureRows) -> Array:
    """The explained rows, with their columns in the players' order."""
    rows = given.stack[: given.count]
    return np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows)[:, np.argsort(given.columns)]
