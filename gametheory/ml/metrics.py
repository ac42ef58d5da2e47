"""The metric behind an estimator's own `score`, as a scorer that can be applied to another model."""

import copy
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin, is_classifier, is_regressor
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import GammaRegressor, PoissonRegressor, TweedieRegressor
from sklearn.metrics import check_scoring, d2_tweedie_score, get_scorer, make_scorer
from sklearn.multioutput import MultiOutputClassifier
from sklearn.pipeline import Pipeline

_PREDICTIONS = ("predict", "predict_proba", "decision_function", "classes_")


def own_scorer(model: Any) -> Any:
    """A scorer that does for any model what `model.score` does once `model` is fitted."""
    if isinstance(model, Pipeline):
        return own_scorer(model[-1])
    if isinstance(model, FrozenEstimator):
        return own_scorer(model.estimator)
    if type(model).score in (ClassifierMixin.score, RegressorMixin.score):
        return _usual_scorer(model)
    if not type(model).score.__module__.startswith("sklearn."):
        return partial(_by_score_method, model)
    if isinstance(model, MultiOutputClassifier):
        return _all_labels_right
    power = _tweedie_power(model)
    if power is not None:
        return make_scorer(d2_tweedie_score, power=power)
    scoring = _chosen_scoring(model)
    if scoring is not None:
        return check_scoring(model, scoring)
    if getattr(model, "estimator", None) is not None:  # a search or a selector scores as what it wraps
        return own_scorer(model.estimator)
    if is_classifier(model) or is_regressor(model):
        return _usual_scorer(model)
    return partial(_by_score_method, model)


def _usual_scorer(model: Any) -> Any:
    return get_scorer("accuracy" if is_classifier(model) else "r2")


def _all_labels_right(model: Any, x: Any, y: Any) -> float:
    return float((model.predict(x) == np.asarray(y)).all(axis=1).mean())


def _tweedie_power(model: Any) -> float | None:
    """A generalised linear model scores by the share of its own deviance that it explains."""
    if isinstance(model, TweedieRegressor):
        return float(model.power)
    if isinstance(model, PoissonRegressor):
        return 1
    return 2 if isinstance(model, GammaRegressor) else None


def _chosen_scoring(model: Any) -> Any:
    """The `scoring` of a search or of LogisticRegressionCV. Of several, `refit` names the one that counts."""
    if not hasattr(model, "cv") or hasattr(model, "min_features_to_select"):  # RFECV's only selects
        return None
    scoring = getattr(model, "scoring", None)
    if isinstance(scoring, dict):
        return scoring[model.refit]
    if isinstance(scoring, list | tuple | set):
        return model.refit
    return None if scoring == "warn" else scoring  # scikit-learn's mark for a default that will change


def _by_score_method(model: Any, other: Any, x: Any, y: Any) -> Any:
    """Run the `score` method of `model` on the predictions of `other`."""
    hybrid = copy.copy(model)
    vars(hybrid).update({name: getattr(other, name) for name in _PREDICTIONS if hasattr(other, name)})
    return hybrid.score(x, y)
