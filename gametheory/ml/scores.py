"""The test score of a scikit-learn learner that is fitted to some of its training rows."""

import copy
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier
from sklearn.metrics import check_scoring
from sklearn.utils import _safe_indexing, get_tags

from gametheory.errors import GameTheoryError
from gametheory.ml.datasets import Data, count_rows, label_rows, without_column_axis
from gametheory.ml.metrics import own_scorer
from gametheory.ml.settings import fill_in_seeds, for_two_classes, names_a_class, without_silent_failures
from gametheory.ml.stand_ins import WithAllClasses, constant_classifiers, constant_regressor
from gametheory.numeric.arrays import Array
from gametheory.results.labelled import in_column_order


class Learner:
    """An estimator with its data and its metric. It holds no functions of its own, so it can be pickled."""

    def __init__(self, estimator: Any, scoring: Any, train: Data, test: Data, seed: int) -> None:
        if not (scoring is None or isinstance(scoring, str) or callable(scoring)):
            raise GameTheoryError(f"scoring must be one name or one function, not {scoring!r:.60}.")
        try:
            self.model = copy.deepcopy(clone(estimator))  # `clone` shares a frozen estimator
            self.scoring = copy.deepcopy(scoring)
            check_scoring(self.model, scoring)
            tags = get_tags(self.model) if hasattr(self.model, "__sklearn_tags__") else None
        except (AttributeError, TypeError, ValueError, RuntimeError) as error:
            raise GameTheoryError(
                f"data_game needs a scikit-learn estimator and one scoring: {error}"
            ) from None
        fill_in_seeds(self.model, seed)
        self._classifies = tags is not None and is_classifier(self.model)
        self._is_pairwise = tags is not None and tags.input_tags.pairwise
        if tags is None or tags.target_tags.single_output:
            train, test = ((x, without_column_axis(y)) for x, y in (train, test))
        if self._is_pairwise:
            train, test = _as_kernels(train, test)
        self.train, self.test = train, test
        self._targets = np.asarray(train[1])
        if self._classifies:
            self._all_labels = _labels_of_both(self._targets, np.asarray(test[1]))

    def has_one_class(self, rows: Array) -> bool:
        """Whether a classifier would see only one class in these rows."""
        labels = self._targets[rows]
        return self._classifies and bool((labels == labels[0]).all())

    def fitted_score(self, rows: Array) -> float:
        """The score after fitting to these rows.

        Some classifiers, such as XGBoost's, take only the labels 0..k-1. So one that fails on other labels
        gets the rows' classes numbered in that way, unless its settings name a class, which would then be
        another.
        """
        if not self._has_single_labels or names_a_class(self.model):
            return self._score_with_own_labels(self.model, rows)
        has_all_classes = len(np.unique(self._targets[rows])) == len(self._classes)
        model = self.model if has_all_classes else without_silent_failures(self.model)
        try:
            return self._score_with_own_labels(model, rows)
        except AttributeError:  # no labels would give it a method that the scorer needs
            raise
        except Exception:
            return self._score_with_numbered_classes(rows)

    def _score_with_own_labels(self, model: Any, rows: Array) -> float:
        x, y, x_test, y_test = self._data_for(rows)
        model = clone(model).fit(x, y)
        if self._lacks_classes(model):
            return float(self._scorer(WithAllClasses(model, model.classes_, self._classes), x_test, y_test))
        if self.scoring is None:
            return float(model.score(x_test, y_test))
        return float(self._scorer(model, x_test, y_test))

    def _score_with_numbered_classes(self, rows: Array) -> float:
        x, y, x_test, y_test = self._data_for(rows)
        seen, numbers = np.unique(y, return_inverse=True)
        model = for_two_classes(self.model) if len(seen) == 2 < len(self._classes) else clone(self.model)
        return float(self._scorer(WithAllClasses(model.fit(x, numbers), seen, self._classes), x_test, y_test))

    def _data_for(self, rows: Array) -> tuple[Any, Any, Any, Any]:
        """Copies of these training rows and of the test set, since a step may work in place."""
        x, y = (copy.deepcopy(_safe_indexing(part, rows)) for part in self.train)
        x_test, y_test = copy.deepcopy(self.test)
        if self._is_pairwise:  # a kernel has a column for each training row
            x, x_test = _safe_indexing(x, rows, axis=1), _safe_indexing(x_test, rows, axis=1)
        return x, y, x_test, y_test

    def constant_score(self, rows: Array) -> float:
        """The score of predicting these rows' mean target, or the average for their commonest classes."""
        seen = self._targets[rows]
        if not self._classifies:
            return self._score_of(constant_regressor(seen if len(seen) else self._targets))
        if not len(seen):
            seen = _distinct(self._targets)
        return self._mean_score_of(constant_classifiers(seen, self._all_labels))

    def no_skill_score(self) -> float:
        """The score of predicting the mean target, or of a guess for which all classes are equally likely."""
        if not self._classifies:
            return self._score_of(constant_regressor(self._targets))
        return self._mean_score_of(
            constant_classifiers(_distinct(self._targets), self._all_labels, blind=True)
        )

    def _mean_score_of(self, models: list[Any]) -> float:
        return float(np.mean([self._score_of(model) for model in models]))

    def _score_of(self, model: Any) -> float:
        return float(self._scorer(model, *copy.deepcopy(self.test)))

    @property
    def _scorer(self) -> Any:
        return own_scorer(self.model) if self.scoring is None else check_scoring(self.model, self.scoring)

    @cached_property
    def _classes(self) -> Array:
        return np.unique(self._all_labels)

    @property
    def _has_single_labels(self) -> bool:
        return self._classifies and self._targets.ndim == 1

    def _lacks_classes(self, model: Any) -> bool:
        """Whether a fitted classifier knows fewer classes than the training and test sets have."""
        if not self._has_single_labels:
            return False
        return len(getattr(model, "classes_", self._classes)) < len(self._classes)


def _distinct(labels: Array) -> Array:
    """Each label, or each row of labels, once."""
    place_of = {row: k for k, row in enumerate(label_rows(labels))}
    return labels[list(place_of.values())]


def _labels_of_both(train: Array, test: Array) -> Array:
    if train.shape[1:] != test.shape[1:] or isinstance(train.flat[0], str) != isinstance(test.flat[0], str):
        raise GameTheoryError(
            f"y_train and y_test must have labels of one kind, unlike {train[:1].tolist()[0]!r:.60} "
            f"and {test[:1].tolist()[0]!r:.60}."
        )
    labels = np.concatenate([train, test])
    if labels.dtype.kind == "f" and (amounts := labels[labels % 1 != 0]).size:
        raise GameTheoryError(
            f"A classifier needs classes, and the targets hold amounts such as {amounts[0]}."
        )
    return _distinct(labels)


def _as_kernels(train: Data, test: Data) -> tuple[Data, Data]:
    """Both sets with a column for each training row, in the order of those rows."""
    (x, y), (x_test, y_test), rows = train, test, count_rows(train[0])
    for name, kernel in (("X_train", x), ("X_test", x_test)):
        if np.shape(kernel)[1:] != (rows,):
            raise GameTheoryError(
                f"With a precomputed kernel, {name} needs a column for each of the {rows:,} training rows, "
                f"and its shape is {np.shape(kernel)}."
            )
    if hasattr(x, "iloc"):
        labels = list(x.index)
        x, x_test = in_column_order(x, labels, "X_train"), in_column_order(x_test, labels, "X_test")
    return (x, y), (x_test, y_test)
