"""The k-nearest-neighbour game, whose values need no table and no sampling."""

from typing import Any

import numpy as np

from gametheory.cube.size_sums import Summary
from gametheory.errors import GameTheoryError, LimitError, require_choice
from gametheory.games.base import BaseGame
from gametheory.ml.datasets import count_rows, read_data
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import whole_number

MOST_PAIRS = 1 << 29  # of a training point and a test point
MOST_NEIGHBOURS = 501
_BATCH = 1 << 22
_HUGE = 1e150  # its square is still a float


def knn_game(
    X_train: Any, y_train: Any, X_test: Any, y_test: Any, /, *, k: int, vote: str = "majority"
) -> BaseGame:
    """The mean test score of a vote among the `k` nearest training rows in a coalition.

    Distance is Euclidean, and of equally distant rows the earlier is nearer. Semivalues, Extended Shapley and
    learning curves are counted exactly, in floats, in time close to linear in the size of the data.

    Parameters
    ----------
    X_train, y_train : array-like
        The training rows, and a label for each.
    X_test, y_test : array-like
        The test rows and their labels. Labelled rows and columns are matched by label, as in `data_game`.
    k : int
        The number of neighbours.
    vote : {"majority", "soft"}, default "majority"
        A majority scores 1 if it is right and 0 if it is wrong; a tie, or no data, scores 1/2. It needs two
        classes and an odd `k`. A soft vote scores the number of the neighbours with the right label, over
        `k`, for any classes and `k`. That is the game of KNN-Shapley.

    Returns
    -------
    BaseGame
        The game whose players are the training rows' positions.

    Raises
    ------
    GameTheoryError
        If `k` or the classes do not suit the vote, a label is missing, a feature is not a finite number, or
        the data's shapes, columns or indexes do not match.
    LimitError
        If `k` is over 501, or there are over 2**29 pairs of a training and a test row.

    References
    ----------
    R. Jia and others. Efficient task-specific data valuation for nearest neighbor algorithms.
    PVLDB 12 (2019).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.ml.knn_game([[0], [1]], ["a", "b"], [[0]], ["a"], k=1))
    0   0.75
    1  -0.25
    """
    k = whole_number(k, "k", 1)
    require_choice("vote", vote, ("majority", "soft"))
    is_soft = vote == "soft"
    if k % 2 == 0 and not is_soft:
        raise GameTheoryError(f'k must be odd for a majority, not {k!r:.60}. vote="soft" takes any k.')
    (x, y), (x_test, y_test) = read_data(X_train, y_train, X_test, y_test)
    if k > MOST_NEIGHBOURS or count_rows(x) * count_rows(x_test) > MOST_PAIRS:
        raise LimitError(
            f"The limits are k = {MOST_NEIGHBOURS} and {MOST_PAIRS:,} pairs of a training and a test row."
        )
    points, queries = _points(x, "X_train"), _points(x_test, "X_test")
    if points.shape[1] != queries.shape[1]:
        raise GameTheoryError(f"X_train has {points.shape[1]} features, and X_test has {queries.shape[1]}.")
    labels, wanted = _numbered(y, y_test, is_soft)
    order = np.empty((queries.shape[0], points.shape[0]), dtype=np.int32)
    step = max(1, _BATCH // points.shape[0])
    for start in range(0, len(order), step):
        order[start : start + step] = _by_distance(_squared_distances(queries[start : start + step], points))
    return _NeighbourGame(order, labels[order] == wanted[:, None], k, is_soft)


def _squared_distances(queries: Any, points: Any) -> Array:
    from scipy import sparse
    from scipy.spatial.distance import cdist

    if not sparse.issparse(queries) and not sparse.issparse(points):
        return np.asarray(cdist(queries, points, "sqeuclidean"))
    # |q - p|² = |q|² + |p|² - 2 q·p keeps the rows sparse.
    queries, points = sparse.csr_array(queries), sparse.csr_array(points)
    norms = np.add.outer((queries * queries).sum(axis=1), (points * points).sum(axis=1))
    return np.asarray(norms - 2 * (queries @ points.T).toarray())


def _by_distance(distances: Array) -> Array:
    """For each test point, the training points from the nearest on. Ties keep their order."""
    order = np.argsort(distances)
    tied = (np.diff(np.take_along_axis(distances, order, axis=1)) == 0).any(axis=1)
    order[tied] = np.argsort(distances[tied], kind="stable")  # which is several times slower
    return order


def _points(x: Any, name: str) -> Any:
    """A matrix of floats, which stays sparse only if it is too large to be dense."""
    if hasattr(x, "tocsr") and x.shape[0] * x.shape[-1] > _BATCH:
        points = x.astype(np.float64)
        entries = points.tocoo()
        faulty = entries.row[~(np.abs(entries.data) < _HUGE)]
    else:
        try:
            points = np.asarray(x.toarray() if hasattr(x, "toarray") else x, dtype=np.float64)
        except (TypeError, ValueError) as error:
            raise GameTheoryError(f"{name} must hold numbers: {error}.") from None
        points = points.reshape(len(points), -1)
        faulty = np.nonzero(~(np.abs(points) < _HUGE))[0]
    if len(faulty):
        raise GameTheoryError(f"Row {faulty[0]} of {name} has a NaN or a huge number.")
    return points


def _numbered(y: Any, y_test: Any, is_soft: bool) -> tuple[Array, Array]:
    """The training and the test labels, as the numbers of their classes."""
    parts = [np.asarray(part, dtype=object).ravel().tolist() for part in (y, y_test)]
    if list(map(len, parts)) != [len(y), len(y_test)]:
        raise GameTheoryError("knn_game takes one label for each row. For several, use data_game.")
    numbers = {label: k for k, label in enumerate(dict.fromkeys(parts[0] + parts[1]))}
    if len(numbers) > 2 and not is_soft:
        raise GameTheoryError(
            f"A majority takes one of two labels for each row, not {list(numbers)[:5]}. "
            'vote="soft" takes any.'
        )
    labels, wanted = (
        np.array([numbers[x] for x in part], np.min_scalar_type(len(numbers))) for part in parts
    )
    return labels, wanted


class _NeighbourGame(BaseGame):
    """What `knn_game` returns. `order` and `right` are as in `votes.Votes`."""

    def __init__(self, order: Array, right: Array, k: int, is_soft: bool) -> None:
        super().__init__(order.shape[1])
        self._order, self._right, self._k, self._is_soft = order, right, k, is_soft

    def _values(self, rows: Array) -> Numbers:
        """The mean over the test points of right votes / k, or of 1/2 + sign(right - wrong votes) / 2."""
        signs, right_votes = np.zeros((2, len(rows)))
        for order, right in zip(self._order, self._right, strict=True):
            margins, counts = np.zeros((2, len(rows)), dtype=int)
            start, voting = 0, np.arange(len(rows))
            while start < self.n and len(voting):  # most votes are settled by the first few points
                stop = 4 * (start + self._k + 4)
                members = rows[np.ix_(voting, order[start:stop])]
                voters = members & (members.cumsum(axis=1) <= self._k - counts[voting, None])
                margins[voting] += voters @ np.where(right[start:stop], 1, -1)
                counts[voting] += voters.sum(axis=1)
                start, voting = stop, voting[counts[voting] < self._k]
            signs += np.sign(margins)
            right_votes += (counts + margins) // 2
        if self._is_soft:
            return Numbers(right_votes / (self._k * len(self._order)), "float")
        return Numbers(0.5 + signs / (2 * len(self._order)), "float")

    def _definition(self, calls: int) -> object:
        return "soft neighbours" if self._is_soft else "neighbours", self._order, self._right, self._k

    def _summary(self, exact: bool) -> Summary:
        from gametheory.ml.votes import SoftVotes, Votes

        return (SoftVotes if self._is_soft else Votes)(self._order, self._right, self._k)
