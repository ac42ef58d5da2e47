"""A scikit-learn learner as a game over its training data."""

import math
import numbers
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any

import numpy as np

from gametheory.arrays.bitmasks import Array
from gametheory.arrays.intake import read_number
from gametheory.arrays.limits import require_table
from gametheory.arrays.numbers import Numbers
from gametheory.errors import GameTheoryError
from gametheory.estimators.fallbacks import report_fallback
from gametheory.games.function import FunctionGame
from gametheory.ml.datasets import labelled, row_roster, rows_of
from gametheory.results.extras import import_extra
from gametheory.results.labels import Roster, coalition_text, plain_label, read_players, sorted_labels

TABLE_PLAYERS = 20  # a million fits


class DataGame(FunctionGame):
    """What `data_game` returns."""

    def __init__(self, scores: "_Scores") -> None:
        super().__init__(scores, scores.roster.labels, batched=True)
        self._scores = scores

    @property
    def fallbacks(self) -> Mapping[str, int]:
        """How many coalitions this process has scored by policy, by reason. Estimates count their own."""
        return dict(sorted(self._scores.fallbacks.items()))

    def _table(self) -> Numbers:
        require_table(self.n, TABLE_PLAYERS)
        return super()._table()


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
    base, metrics = (import_extra(f"sklearn.{name}", "ml") for name in ("base", "metrics"))
    try:
        model = base.clone(estimator)
        scorer = metrics.check_scoring(model, scoring)
    except (TypeError, ValueError, RuntimeError) as error:
        raise GameTheoryError(f"data_game needs a scikit-learn estimator and one scoring: {error}") from None
    settings = {key: (key.rpartition("__")[2], x) for key, x in model.get_params().items()}
    model.set_params(
        **{key: seed for key, (name, x) in settings.items() if name == "random_state" and x is None}
    )
    if min_size is None:
        min_size = max(
            (x for name, x in settings.values() if name == "n_neighbors" and isinstance(x, numbers.Integral)),
            default=1,
        )  # type: ignore[assignment]
    if not isinstance(min_size, numbers.Integral) or min_size < 1:
        raise GameTheoryError(f"min_size must be a number of rows, 1 or more, not {min_size!r:.60}.")
    train, test = labelled(X_train, y_train, "train"), labelled(X_test, y_test, "test")
    fallback = None if fallback is None else float(read_number(fallback, "fallback"))
    classes = np.unique(train[1]) if base.is_classifier(model) and len(train[1].shape) == 1 else None
    return DataGame(
        _Scores(
            model,
            scorer if scoring else None,
            train,
            test,
            _players(train[0], groups),
            int(min_size),
            fallback,
            classes,
        )
    )


def _players(x: Any, groups: Any) -> tuple[Roster, Array]:
    """The players, and which of them owns each row."""
    if groups is None:
        return row_roster(x), np.arange(x.shape[0])
    labels = [plain_label(label) for label in groups]
    if len(labels) != x.shape[0] or any(label != label for label in labels):
        raise GameTheoryError(
            f"groups must have a label, other than NaN, for each of the {x.shape[0]:,} rows."
        )
    roster = read_players(sorted_labels(set(labels)))
    return roster, np.array([roster.index[label] for label in labels])


class _Scores:
    """The batched function behind a data game. It is a class so that workers can receive it."""

    def __init__(
        self,
        model: Any,
        scorer: Any,
        train: tuple[Any, Any],
        test: tuple[Any, Any],
        players: tuple[Roster, Array],
        min_size: int,
        fallback: float | None,
        classes: Array | None,
    ) -> None:
        self.model, self.scorer, self.train, self.test = model, scorer, train, test
        (self.roster, self.owners), self.min_size, self.fallback, self.classes = (
            players,
            min_size,
            fallback,
            classes,
        )
        self.fallbacks: Counter[str] = Counter()

    def __call__(self, rows: Array) -> list[float]:
        return [self._checked(row) for row in rows]

    def _checked(self, row: Array) -> float:
        chosen = np.flatnonzero(row[self.owners])
        try:
            if not math.isfinite(score := float(self._score(chosen))):
                raise ValueError(f"the score is {score}")
        except Exception as error:
            raise GameTheoryError(
                f"The model failed on the coalition {coalition_text(compress(self.roster.labels, row))}, "
                f"with {len(chosen):,} rows: {error}. If it is too small, set min_size."
            ) from error
        return score

    def _score(self, chosen: Array) -> float:
        from sklearn.base import clone

        x, y = (rows_of(part, chosen) for part in self.train)
        one_class = self.classes is not None and len(np.unique(y)) == 1
        if len(chosen) >= self.min_size and not one_class:
            return self._tested(clone(self.model).fit(x, y))
        reason = "empty" if not len(chosen) else "one class" if one_class else "too small"
        self.fallbacks[reason] += 1
        report_fallback(reason)
        if self.fallback is not None:
            return self.fallback
        return float(np.mean([self._tested(model) for model in self._constant_models(np.asarray(y))]))

    def _tested(self, model: Any) -> float:
        return float(self.scorer(model, *self.test) if self.scorer else model.score(*self.test))

    def _constant_models(self, seen: Array) -> list[Any]:
        from sklearn.dummy import DummyClassifier, DummyRegressor

        if self.classes is None:
            targets = seen if len(seen) else np.asarray(self.train[1])
            return [DummyRegressor().fit(np.zeros(len(targets)), targets)]
        values, counts = np.unique(seen if len(seen) else self.classes, return_counts=True)
        blank = np.zeros(len(self.classes))
        return [
            DummyClassifier(strategy="constant", constant=[x]).fit(blank, self.classes)
            for x in values[counts == counts.max()]
        ]
