"""Read a LightGBM booster, or a scikit-learn wrapper of one, from its `dump_model`."""

from typing import Any

import numpy as np

from gametheory.ml.trees.nodes import LEAF, Nodes, Reading, coded, margin_of, uncoded, unreadable
from gametheory.numeric.arrays import Array

_INFINITY = 1e300  # as `dump_model` writes it
_ZERO = float(np.float32(1e-35))  # LightGBM takes anything this small for 0


def read(model: Any, stack: Any, output: Any) -> Reading:
    """The trees that the model's own `predict` uses: if it stopped early, those up to its best."""
    booster = getattr(model, "booster_", model)
    dump = booster.dump_model()
    if model is not booster and model.get_params().get("pred_early_stop"):
        raise unreadable(model, "with pred_early_stop, each row takes its own number of trees")
    width = dump["num_tree_per_iteration"]
    margin = margin_of(model, output, width)
    roots = [tree["tree_structure"] for tree in dump["tree_info"][margin.column :: width]]
    # LightGBM's random forest predicts the mean of its trees, though its raw score is their sum.
    share = 1 / len(roots) if dump["average_output"] else 1
    trees = [_tree(model, root, margin.sign * share) for root in roots]

    def predict(rows: Any) -> Array:
        return share * margin.among(model.predict(rows, raw_score=True))

    if model is not booster and getattr(stack, "dtype", None) == np.dtype(object):
        stack = stack.astype(np.float64)  # as the wrapper does, where a Booster rounds to float32
    rows = _rows(stack, booster.pandas_categorical or [])
    return Reading(trees, np.where(np.abs(rows) <= _ZERO, 0, rows), predict)


def _tree(model: Any, root: dict[str, Any], factor: float) -> Nodes:
    queue, records, categories, zero_is_missing = [root], [], {}, []
    for k, node in enumerate(queue):  # the queue grows as the nodes are numbered
        if "leaf_const" in node:
            raise unreadable(model, "with linear_tree, its leaves are linear models and not numbers")
        if "leaf_value" in node:
            records.append(
                (LEAF, LEAF, 0, 0.0, False, factor * node["leaf_value"], node.get("leaf_count", 0))
            )
            continue
        threshold, missing_left = node["threshold"], node["default_left"]
        if node["decision_type"] == "<=" and abs(threshold) >= _INFINITY:
            threshold = np.copysign(np.inf, threshold)
        if node["decision_type"] == "==":
            categories[k] = [int(code) for code in str(threshold).split("||")]
            threshold, missing_left = 0.0, False
        elif node["missing_type"] == "None":  # training saw no NaN here, and it counts as 0
            missing_left = threshold >= 0
        elif node["missing_type"] == "Zero":
            zero_is_missing.append(k)
        children = len(queue), len(queue) + 1
        records.append(
            (*children, node["split_feature"], threshold, missing_left, 0.0, node["internal_count"])
        )
        queue += [node["left_child"], node["right_child"]]
    left, right, column, thresholds, missing, value, count = map(np.array, zip(*records, strict=True))
    return Nodes(left, right, column, thresholds, missing, value, count, categories, zero_is_missing)


def _rows(stack: Any, trained_categories: list[list[Any]]) -> Array:
    if hasattr(stack, "iloc"):
        categorical = [k for k, dtype in enumerate(stack.dtypes) if hasattr(dtype, "categories")]
        return coded(stack, dict(zip(categorical, trained_categories, strict=False)))
    if hasattr(stack, "columns"):
        return uncoded(stack)
    rows = stack.toarray() if hasattr(stack, "toarray") else stack
    return np.asarray(rows if rows.dtype == np.float64 else rows.astype(np.float32), np.float64)
