"""Models that are scored in place of one that has seen too little: no rows, or not every class."""

from collections import Counter
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.utils.metaestimators import available_if

from gametheory.ml.datasets import label_rows
from gametheory.numeric.arrays import Array


class _Guess(DummyClassifier):  # type: ignore[misc]
    """A dummy classifier that also serves scorers which ask for a decision function."""

    def decision_function(self, x: Any) -> Array:
        chances = self.predict_proba(x)
        if isinstance(chances, list):  # one matrix for each of several labels
            return np.column_stack([2 * matrix[:, -1] - 1 for matrix in chances])
        return np.asarray(2 * chances[:, 1] - 1 if chances.shape[1] == 2 else chances)


class _BlindGuess(_Guess):
    """It names one class if it must, but gives all classes the same probability."""

    def predict_proba(self, x: Any) -> Any:
        chances = super().predict_proba(x)
        if isinstance(chances, list):
            return [np.full_like(matrix, 1 / matrix.shape[1]) for matrix in chances]
        return np.full_like(chances, 1 / chances.shape[1])


def constant_classifiers(seen: Array, labels: Array, *, blind: bool = False) -> list[Any]:
    """One that always predicts each of the commonest labels in `seen`. All know every one of `labels`."""
    counts = Counter(label_rows(seen))
    most = max(counts.values())
    guess = _BlindGuess if blind else _Guess
    return [
        guess(strategy="constant", constant=list(row)).fit(np.zeros(len(labels)), labels)
        for row in sorted(counts)
        if counts[row] == most
    ]


def constant_regressor(targets: Array) -> Any:
    """One that always predicts the mean."""
    return DummyRegressor().fit(np.zeros(len(targets)), targets)


class WithAllClasses(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A fitted classifier with a column for each of `classes`. Its own classes stand for those in `seen`.

    A class that it has never seen gets the probability 0, and a score 1 below all the others.
    """

    def __init__(self, model: Any, seen: Array, classes: Array) -> None:
        self.model, self.seen, self.classes = model, seen, classes
        self.classes_ = classes

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in (
            "model",
            "predict_proba",
            "predict_log_proba",
            "decision_function",
        ):
            raise AttributeError(name)
        return getattr(self.model, name)

    def __getitem__(self, step: Any) -> Any:
        return self.model[step]

    def _spread(self, columns: Array, unseen: float) -> Array:
        spread = np.full((len(columns), len(self.classes)), unseen)
        spread[:, np.searchsorted(self.classes, self.seen)] = columns
        return spread

    def predict(self, x: Any) -> Array:
        return np.asarray(self.seen[np.searchsorted(self.model.classes_, self.model.predict(x))])

    @available_if(lambda self: hasattr(self.model, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, x: Any) -> Array:
        return self._spread(self.model.predict_proba(x), 0.0)

    @available_if(lambda self: hasattr(self.model, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_log_proba(self, x: Any) -> Array:
        return self._spread(np.log(self.model.predict_proba(x)), -np.inf)

    @available_if(lambda self: hasattr(self.model, "decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, x: Any) -> Array:
        scores = self.model.decision_function(x)
        if len(self.seen) == len(self.classes):
            return np.asarray(scores)
        if scores.ndim == 1:  # of two classes, the second's
            scores = np.column_stack([-scores, scores])
        return self._spread(scores, float(scores.min()) - 1)
