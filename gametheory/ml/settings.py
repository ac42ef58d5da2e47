"""What a data game reads from a scikit-learn estimator's settings, and what it changes in them."""

import copy
import numbers
from collections.abc import Iterator, Mapping
from typing import Any

from sklearn.impute import KNNImputer


def parts_of(setting: Any) -> Iterator[Any]:
    """Every estimator and splitter within a setting: in pipelines, in `cv`, and in a search's grid."""
    if isinstance(setting, Mapping):
        setting = list(setting.values())
    if isinstance(setting, list | tuple):
        for item in setting:
            yield from parts_of(item)
    elif isinstance(setting, type):
        return
    elif hasattr(setting, "get_params"):
        yield setting
        yield from parts_of(setting.get_params(deep=False))
    elif hasattr(setting, "get_n_splits"):
        yield setting


def fill_in_seeds(model: Any, seed: int) -> None:
    """Set each `random_state` that is None, so that a coalition always gets the same score."""
    for part in parts_of(model):
        if not hasattr(part, "get_params"):  # a splitter, which needs a seed only if it shuffles
            if getattr(part, "random_state", seed) is None and getattr(part, "shuffle", True):
                part.random_state = seed
        elif part.get_params(deep=False).get("random_state", seed) is None:
            part.set_params(random_state=seed)


def names_a_class(setting: Any) -> bool:
    """Whether a setting names a class by its number, as in `class_weight={1: 5}` or `constant=1`."""
    if hasattr(setting, "get_params") and not isinstance(setting, type):
        setting = setting.get_params(deep=False)
    if isinstance(setting, Mapping):
        if setting.get("constant") is not None or any(isinstance(key, numbers.Real) for key in setting):
            return True
        setting = list(setting.values())
    return isinstance(setting, list | tuple) and any(map(names_a_class, setting))


def without_silent_failures(model: Any) -> Any:
    """A copy in which a search fails if a candidate does, and does not just choose among the others."""
    model = copy.deepcopy(model)
    for part in parts_of(model):
        if hasattr(part, "error_score"):
            part.error_score = "raise"
    return model


def for_two_classes(model: Any) -> Any:
    """A copy in which each booster that was set to several classes has its default objective instead."""
    model = copy.deepcopy(model)
    for part in parts_of(model):
        if str(getattr(part, "objective", "")).startswith("multi"):
            part.set_params(objective=type(part)().objective, num_class=None)
    return model


def fewest_rows(model: Any) -> int:
    """The largest `n_neighbors` of a step that cannot do with fewer rows, or else 1."""
    counts = [1]
    for step in [model, *model.get_params().values()]:
        count = getattr(step, "n_neighbors", None)
        # An imputer takes as many neighbours as there are, and label propagation may use none.
        needs_them = not isinstance(step, KNNImputer) and getattr(step, "kernel", "knn") == "knn"
        if isinstance(count, numbers.Integral) and needs_them:
            counts.append(int(count))
    return max(counts)
