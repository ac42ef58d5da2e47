"""A scikit-learn learner as a game over its training data."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from gametheory.errors import GameTheoryError, advised
from gametheory.estimators.fallbacks import report_fallback
from gametheory.games.function import FunctionGame
from gametheory.ml.datasets import read_data
from gametheory.ml.equity import for_test_set
from gametheory.ml.groups import players_by_index, read_groups
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import read_number, whole_number
from gametheory.results.extras import import_extra
from gametheory.results.labels import Roster, coalition_text

if TYPE_CHECKING:
    from gametheory.ml.scores import Learner

TABLE_PLAYERS = 20  # a million fits


@dataclass(frozen=True)
class Policy:
    """Which subsets are fitted, what the others score, and the least that any may score."""

    min_size: int
    fallback: float | None
    floor: float | None


class DataGame(FunctionGame):
    """What `data_game` returns."""

    def __init__(self, learner: "Learner", roster: Roster, owners: Array, policy: Policy) -> None:
        self._owners = owners
        super().__init__(self._scores, roster.labels, batched=True)
        self._learner, self._policy = learner, policy
        self._fallbacks: Counter[str] = Counter()

    @property
    def fallbacks(self) -> Mapping[str, int]:
        """How many coalitions this process has scored by policy, by reason. Estimates count their own."""
        return dict(sorted(self._fallbacks.items()))

    def _table(self) -> Numbers:
        require_table(self.n, TABLE_PLAYERS, advice=" Sample it with estimate_shapley.")
        return super()._table()

    def _definition(self, calls: int) -> object:
        learner, policy = self._learner, (self._policy.min_size, self._policy.fallback)
        kind = "learner" if self._policy.floor is None else "learner with a floor"
        return kind, learner.model, learner.scoring, learner.train, learner.test, self._owners, policy

    def _no_skill_value(self) -> float | None:
        return self._learner.no_skill_score() if self._policy.fallback is None else None

    def _scores(self, coalitions: Array) -> list[float]:
        return [self._worth(coalition) for coalition in coalitions]

    def _worth(self, coalition: Array) -> float:
        rows = np.flatnonzero(coalition[self._owners])
        reason = self._reason_not_to_fit(rows)
        if reason:
            self._fallbacks[reason] += 1
            report_fallback(reason)
            if self._policy.fallback is not None:
                return self._policy.fallback
        try:
            score = _finite(
                self._learner.constant_score(rows) if reason else self._learner.fitted_score(rows)
            )
        except Exception as error:
            raise self._failure(coalition, len(rows), error, fitted=not reason) from error
        return score if self._policy.floor is None else max(score, self._policy.floor)

    def _reason_not_to_fit(self, rows: Array) -> str | None:
        if not len(rows):
            return "empty"
        if self._learner.has_one_class(rows):
            return "one class"
        return "too small" if len(rows) < self._policy.min_size else None

    def _failure(self, coalition: Array, rows: int, error: Exception, *, fitted: bool) -> GameTheoryError:
        message = (
            f"The {'model' if fitted else 'constant prediction'} failed on the coalition "
            f"{coalition_text(compress(self.players, coalition))}, with {rows:,} rows: "
            f"{str(error).rstrip('.')}."
        )
        if not fitted:
            message = advised(message, "Give it a score with fallback.", "Give it a score with --fallback.")
        elif not coalition.all():
            message = advised(
                message, "If it is too small, set min_size.", "If it is too small, set --min-size."
            )
        return GameTheoryError(message)


def _finite(score: float) -> float:
    if not math.isfinite(score):
        raise ValueError(f"the score is {score}")
    return score


def _read_floor(floor: bool | None, learner: "Learner", fallback: float | None) -> float | None:
    """The least score of a subset, or None if the scores stay raw."""
    if not isinstance(floor, bool | np.bool_ | None):
        raise GameTheoryError(f"floor must be True, False or None, not {floor!r:.60}.")
    if not (learner.scoring is None if floor is None else floor):
        return None
    try:
        return _finite(learner.no_skill_score())
    except Exception as error:
        if floor is None and fallback is not None:  # a score such as k-means' knows no constant prediction
            return None
        message = f"A constant prediction cannot be scored: {str(error).rstrip('.')}."
        if floor:
            message = advised(message, "Leave out floor.", "Give a --scoring without --floor.")
        else:
            message = advised(message, "Give a scoring, or a fallback.", "Give a --scoring, or a --fallback.")
        raise GameTheoryError(message) from error


def data_game(
    estimator: Any,
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    /,
    *,
    scoring: str | Callable[..., float] | None = None,
    floor: bool | None = None,
    groups: Any = None,
    min_size: int | None = None,
    fallback: float | None = None,
    seed: int = 0,
    use_index: bool = False,
) -> DataGame:
    """The test score of an estimator that is fitted afresh on each coalition of training rows.

    A subset that is empty, has one class, or has fewer than `min_size` rows is not fitted. It scores
    `fallback` if that is given, and otherwise as a constant prediction does: the subset's commonest class or
    its mean target. With no data that is the average over the classes, or the mean of all targets.

    A model that is fitted to a few rows can score an R² of -1000, and such scores would rule every value.
    So by default no subset scores below the constant prediction that knows no data: v(S) is the larger of
    the two scores. A `scoring` that is named stays raw.

    Targets and groups with a pandas index are matched with the rows by label, and the columns of a test frame
    with those of the training frame by name.

    Parameters
    ----------
    estimator : scikit-learn estimator
        The learner. It is copied, and never fitted itself.
    X_train, y_train : array-like
        The training rows and their targets.
    X_test, y_test : array-like
        The rows and targets on which each model is scored.
    scoring : str or callable, optional
        As in scikit-learn. By default it is the estimator's own `score`.
    floor : bool, optional
        Whether scores are raised to that of the constant prediction. By default they are, unless `scoring`
        is given. A `fallback` is never raised.
    groups : array-like, optional
        A label for each training row. The players are then the sorted groups, and not the rows' positions.
    min_size : int, optional
        The fewest rows that are fitted. It defaults to the estimator's `n_neighbors`, or 1.
    fallback : float, optional
        The score of a subset that is not fitted.
    seed : int, default 0
        This fills in each `random_state` that is None.
    use_index : bool, default False
        If true, the players are the labels in the index of the DataFrame `X_train`, and not 0..n-1.

    Returns
    -------
    DataGame
        The game. Its `fallbacks` counts the subsets that were not fitted.

    Raises
    ------
    GameTheoryError
        If scikit-learn is not installed, an argument is invalid, a label is missing, the rows, targets and
        groups differ in number or in their labels, or the floor cannot be scored. When the game is evaluated,
        any other failure to fit or to score, and a score that is not finite, is an error that names the
        coalition.

    Examples
    --------
    >>> import gametheory as gt
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> v = gt.ml.data_game(KNeighborsClassifier(1), [[0], [1], [5]], [0, 0, 1], [[0], [4]], [0, 1])
    >>> v([0, 2]), v([0, 1])
    (1.0, 0.5)
    >>> v.fallbacks
    {'one class': 1}
    """
    import_extra("sklearn", "ml")
    from gametheory.ml.scores import Learner
    from gametheory.ml.settings import fewest_rows

    train, test = read_data(X_train, y_train, X_test, y_test)
    learner = Learner(estimator, for_test_set(scoring, test), train, test, seed)
    min_size = fewest_rows(learner.model) if min_size is None else whole_number(min_size, "min_size", 1)
    fallback = None if fallback is None else float(read_number(fallback, "fallback"))
    players = players_by_index(X_train, groups) if use_index else read_groups(groups, train)
    return DataGame(learner, *players, Policy(min_size, fallback, _read_floor(floor, learner, fallback)))
