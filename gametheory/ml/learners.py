"""A scikit-learn learner as a game over its training data."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.estimators.fallbacks import report_fallback
from gametheory.games.function import FunctionGame
from gametheory.ml.datasets import count_rows, labelled
from gametheory.ml.groups import read_groups
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.validation import read_number, whole_number
from gametheory.results.extras import import_extra
from gametheory.results.labels import coalition_text

if TYPE_CHECKING:
    from gametheory.ml.scores import Learner

TABLE_PLAYERS = 20  # a million fits


class DataGame(FunctionGame):
    """What `data_game` returns."""

    def __init__(self, learner: "Learner", groups: Any, min_size: int, fallback: float | None) -> None:
        roster, self._owners = read_groups(groups, count_rows(learner.train[0]))
        super().__init__(self._scores, roster.labels, batched=True)
        self._learner, self._min_size, self._fallback = learner, min_size, fallback
        self._fallbacks: Counter[str] = Counter()

    @property
    def fallbacks(self) -> Mapping[str, int]:
        """How many coalitions this process has scored by policy, by reason. Estimates count their own."""
        return dict(sorted(self._fallbacks.items()))

    def _table(self) -> Numbers:
        require_table(self.n, TABLE_PLAYERS)
        return super()._table()

    def _definition(self, calls: int) -> object:
        learner, policy = self._learner, (self._min_size, self._fallback)
        return "learner", learner.model, learner.scoring, learner.train, learner.test, self._owners, policy

    def _no_skill_value(self) -> float | None:
        return self._learner.no_skill_score() if self._fallback is None else None

    def _scores(self, coalitions: Array) -> list[float]:
        return [self._checked_score(coalition) for coalition in coalitions]

    def _checked_score(self, coalition: Array) -> float:
        rows = np.flatnonzero(coalition[self._owners])
        reason = self._reason_not_to_fit(rows)
        try:
            score = self._by_policy(rows, reason) if reason else self._learner.fitted_score(rows)
            if not math.isfinite(score):
                raise ValueError(f"the score is {score}")
        except Exception as error:
            advice = "Give it a score with fallback" if reason else "If it is too small, set min_size"
            raise GameTheoryError(
                f"The {'constant prediction' if reason else 'model'} failed on the coalition "
                f"{coalition_text(compress(self.players, coalition))}, "
                f"with {len(rows):,} rows: {str(error).rstrip('.')}. {advice}."
            ) from error
        return score

    def _reason_not_to_fit(self, rows: Array) -> str | None:
        if not len(rows):
            return "empty"
        if self._learner.has_one_class(rows):
            return "one class"
        return "too small" if len(rows) < self._min_size else None

    def _by_policy(self, rows: Array, reason: str) -> float:
        self._fallbacks[reason] += 1
        report_fallback(reason)
        return self._learner.constant_score(rows) if self._fallback is None else self._fallback


def data_game(
    estimator: Any,
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    /,
    *,
    scoring: str | Callable[..., float] | None = None,
    groups: Any = None,
    min_size: int | None = None,
    fallback: float | None = None,
    seed: int = 0,
) -> DataGame:
    """The test score of `estimator`, fitted afresh on each coalition of training rows.

    `scoring` is as in scikit-learn. The players are the rows' positions, or with `groups`, which labels
    each row, the sorted groups. `seed` fills in each `random_state` that is None.

    A subset that is empty, has one class, or has fewer than `min_size` rows is not fitted. It scores
    `fallback` if that is given, and otherwise as a constant prediction does: the subset's commonest class or
    its mean target. With no data that is the average over the classes, or the mean of all targets.
    `min_size` defaults to the estimator's `n_neighbors`, or 1. The game's `fallbacks` counts these subsets.
    Any other failure, and a score that is not finite, is an error that names the coalition.
    """
    import_extra("sklearn", "ml")
    from gametheory.ml.scores import Learner
    from gametheory.ml.settings import fewest_rows

    train, test = labelled(X_train, y_train, "train"), labelled(X_test, y_test, "test")
    learner = Learner(estimator, scoring, train, test, seed)
    min_size = fewest_rows(learner.model) if min_size is None else whole_number(min_size, "min_size", 1)
    fallback = None if fallback is None else float(read_number(fallback, "fallback"))
    return DataGame(learner, groups, min_size, fallback)
