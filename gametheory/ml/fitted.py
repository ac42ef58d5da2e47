"""What a fitted model tells of itself, whichever library made it."""

import copy
import functools
import json
from collections.abc import Callable
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array


def library_of(model: Any) -> str | None:
    """Which of "xgboost", "lightgbm" and "sklearn" the model's class comes from."""
    libraries = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    # XGBoost's and LightGBM's wrappers also derive from scikit-learn's classes, so they come first.
    return next((name for name in ("xgboost", "lightgbm", "sklearn") if name in libraries), None)


def owner_of(predict: Any) -> Any:
    """The model whose method this is, or None for a plain function."""
    if isinstance(predict, functools.partial):
        return owner_of(predict.func)
    return getattr(predict, "__self__", None)


def is_booster(model: Any) -> bool:
    """Whether this is a bare Booster of XGBoost or LightGBM, and not a scikit-learn wrapper of one."""
    return library_of(model) in ("xgboost", "lightgbm") and "Booster" in _class_names(model)


def _class_names(model: Any) -> list[str]:
    return [kind.__name__ for kind in type(model).__mro__]


def fitted_names(model: Any) -> list[str] | None:
    """The names of the columns that the model was fitted on, if it knows them."""
    if hasattr(model, "named_steps"):  # a pipeline
        return fitted_names(next(step for step in model.named_steps.values() if hasattr(step, "fit")))
    if not is_booster(model):
        names = getattr(model, "feature_names_in_", None)
    elif library_of(model) == "xgboost":
        names = model.feature_names
    else:
        names = model.feature_name()
    if names is None or list(names) == [f"Column_{k}" for k in range(len(names))]:  # LightGBM's stand-ins
        return None
    return [str(name) for name in names]


def objective_of(model: Any) -> str:
    """The objective of an XGBoost model or of a LightGBM Booster. Any other model has the empty one."""
    if library_of(model) == "xgboost":
        return str(_xgboost_learner(model)["objective"]["name"])
    if is_booster(model):
        return str(model.dump_model(num_iteration=1).get("objective", "")).partition(" ")[0]
    return ""


def _xgboost_learner(model: Any) -> Any:
    booster = model if is_booster(model) else model.get_booster()
    return json.loads(booster.save_config())["learner"]


def classes_of(model: Any) -> Array | None:
    """The classes to which a model's outputs belong, or None if those are just numbered."""
    if library_of(model) == "xgboost":
        settings = _xgboost_learner(model)["learner_model_param"]
        if int(settings["num_target"]) > 1:
            return None
    if is_booster(model):
        return np.arange(2) if objective_of(model).startswith("binary") else None
    classes = getattr(model, "classes_", None)
    if classes is not None and np.ndim(classes[0]):
        raise GameTheoryError(
            f"This {type(model).__name__} predicts classes for several targets. "
            "Give feature_game a function that returns one probability for each row."
        )
    return None if classes is None else np.asarray(classes)


def predicts_codes(model: Any) -> bool:
    """Whether the model's `predict` gives the codes of classes, of clusters, or of inliers and outliers."""
    if any(hasattr(model, name) for name in ("classes_", "predict_proba", "fit_predict")):
        return True
    if "ClassifierMixin" in _class_names(model):
        return True
    if hasattr(model, "best_estimator_"):  # a search
        return predicts_codes(model.best_estimator_)
    if hasattr(model, "named_steps"):  # a pipeline
        return predicts_codes(model[-1])
    return objective_of(model) in ("multi:softmax", "binary:hinge")


def predicted(predict: Callable[..., Any], rows: Any, **options: Any) -> Any:
    """Call a model's method. XGBoost's `Booster.predict` takes its rows in a DMatrix."""
    model: Any = getattr(predict, "__self__", None)
    if is_booster(model) and library_of(model) == "xgboost" and predict == model.predict:
        import xgboost

        names = None if hasattr(rows, "columns") else model.feature_names
        rows = xgboost.DMatrix(rows, feature_names=names, enable_categorical=True)
    return predict(rows, **options)


def detached(predict: Callable[..., Any]) -> Callable[..., Any]:
    """A method of a private copy of its model. A plain function, or what cannot be copied, stays itself."""
    try:
        copied = copy.deepcopy(predict)
    except Exception:  # it holds a lock, a connection or the like
        return predict
    model = owner_of(predict)
    if is_booster(model) and library_of(model) == "lightgbm":  # its copy forgets where it stopped early
        owner_of(copied).best_iteration = model.best_iteration
    return copied
