"""Choose the reader of a model's trees, and check what it has read against the model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.fitted import library_of
from gametheory.ml.trees import from_lightgbm, from_sklearn, from_xgboost
from gametheory.ml.trees.nodes import Reading, unreadable
from gametheory.numeric.arrays import Array

Reader = Callable[[Any, Any, Any], Reading]

_READERS: dict[str, Reader] = {
    "xgboost": from_xgboost.read,
    "lightgbm": from_lightgbm.read,
    "sklearn": from_sklearn.read,
}
_LEAST_TOLERANCE = 1e-10  # relative; our own sums are rounded too


def reader_for(model: Any) -> Reader:
    """The reader of a fitted model whose output is what its library makes of its trees."""
    if callable(model):
        raise GameTheoryError(
            "This reads the trees of a model, so pass the model itself and not a function. A forest's "
            "game is its probability, and a boosted model's is its raw margin. A boosted probability is no "
            "sum of trees: sample its feature_game with estimate_shapley."
        )
    library = library_of(model)
    if library is None:
        raise unreadable(model, "it is not from scikit-learn, XGBoost or LightGBM")
    if hasattr(model, "fit"):
        _require_fitted(model)
    for name in ("predict", "predict_proba", "decision_function"):
        if hasattr(model, name) and not _is_the_librarys_own(model, name):
            raise unreadable(model, f"it overrides {name}, so its trees do not tell what it predicts")
    return _READERS[library]


def _require_fitted(model: Any) -> None:
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    try:
        check_is_fitted(model)
    except NotFittedError:
        raise GameTheoryError(f"This {type(model).__name__} is not fitted. Call its fit first.") from None


def _is_the_librarys_own(model: Any, method: str) -> bool:
    definer = next((kind for kind in type(model).__mro__ if method in vars(kind)), type(model))
    return method not in vars(model) and definer.__module__.partition(".")[0] in _READERS


def require_agreement(model: Any, reading: Reading, found: Array, expected: Array) -> None:
    """Refuse trees that do not add up to the output. Each addition may round a sum of at most `scale`."""
    scale = np.abs(expected).max() + sum(np.abs(tree.value).max() for tree in reading.trees)
    tolerance = scale * max(_LEAST_TOLERANCE, reading.precision * (len(reading.trees) + 1))
    worst = int(np.abs(found - expected).argmax())
    if abs(found[worst] - expected[worst]) > tolerance:
        raise unreadable(
            model,
            f"its trees add up to {found[worst]:.9g} where the model itself gives {expected[worst]:.9g}, "
            "so it has a setting that changes its output",
        )
