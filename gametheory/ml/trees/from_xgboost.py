"""Read an XGBoost booster, or a scikit-learn wrapper of one, from its JSON form.

XGBoost works in float32. It sends a number left if it is strictly below the threshold, and a listed category
to the right. A cell that a sparse matrix leaves out is missing, and not 0.
"""

import json
from itertools import pairwise
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.ml.fitted import predicted
from gametheory.ml.trees.nodes import LEAF, Nodes, Reading, coded, margin_of, uncoded, unreadable
from gametheory.numeric.arrays import Array


def read(model: Any, stack: Any, output: Any) -> Reading:
    """The trees that the model's own `predict` uses: for a wrapper that stopped early, up to its best."""
    is_wrapper = hasattr(model, "get_booster")
    booster = model.get_booster() if is_wrapper else model
    learner = json.loads(booster.save_raw("json"))["learner"]
    settings, outer = learner["learner_model_param"], learner["gradient_booster"]
    if outer["name"] == "gblinear":
        raise unreadable(model, "its booster is gblinear, which has no trees")
    forest = outer.get("gbtree", outer)["model"]
    margin = margin_of(model, output, max(int(settings["num_class"]), int(settings["num_target"])))

    count = len(forest["trees"])
    if is_wrapper and booster.attr("best_iteration") is not None:
        count = forest["iteration_indptr"][booster.best_iteration + 1]
    weights = outer.get("weight_drop") or forest.get("weight_drop") or [1.0] * count  # of DART's trees
    trees = []
    for tree, column, weight in zip(forest["trees"][:count], forest["tree_info"], weights, strict=False):
        if column == margin.column or int(tree["tree_param"]["size_leaf_vector"]) > 1:
            trees.append(_tree(tree, margin.sign * weight * _leaf_values(tree, margin.column)))

    def predict(rows: Any) -> Array:
        return margin.among(predicted(model.predict, rows, output_margin=True))

    rows = _rows(stack, forest.get("cats", {}).get("enc", []), getattr(model, "missing", np.nan))
    categorical = list({tree.column[node] for tree in trees for node in tree.categories})
    rows[:, categorical] = np.floor(rows[:, categorical])  # so that -0.5 is no category
    return Reading(trees, rows, predict, float(np.finfo(np.float32).eps))


def _leaf_values(tree: dict[str, Any], column: int) -> Array:
    """A plain leaf keeps its value in place of a threshold. A leaf of several outputs points to a row."""
    width = int(tree["tree_param"]["size_leaf_vector"])
    if width <= 1:
        values = np.array(tree["split_conditions"], np.float32)
    elif "leaf_weights" in tree:
        rows = np.where(np.array(tree["left_children"]) == LEAF, tree["right_children"], 0)
        values = np.array(tree["leaf_weights"], np.float32).reshape(-1, width)[rows, column]
    else:
        values = np.array(tree["base_weights"], np.float32).reshape(-1, width)[:, column]
    return np.where(np.array(tree["left_children"]) == LEAF, values.astype(np.float64), 0.0)


def _tree(tree: dict[str, Any], value: Array) -> Nodes:
    left, right = np.array(tree["left_children"]), np.array(tree["right_children"])
    missing_left = np.array(tree["default_left"], bool)
    categories = {}
    splits = zip(tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"], strict=True)
    for node, start, size in splits:
        if left[node] != LEAF:  # mirror the node, so that the listed categories go left
            categories[node] = tree["categories"][start : start + size]
            left[node], right[node], missing_left[node] = right[node], left[node], not missing_left[node]
    just_below = np.nextafter(np.array(tree["split_conditions"], np.float32), np.float32(-np.inf))
    count = np.array(tree.get("sum_hessian") or [0] * len(left))  # XGBoost weighs a row by its Hessian
    return Nodes(
        left, right, np.array(tree["split_indices"]), just_below, missing_left, value, count, categories
    )


def _rows(stack: Any, encodings: list[dict[str, Any]], missing: float) -> Array:
    if hasattr(stack, "iloc"):
        rows = coded(stack, _trained_categories(stack, encodings))
    elif hasattr(stack, "columns"):
        rows = uncoded(stack)
    elif hasattr(stack, "tocoo"):
        cells, rows = stack.tocoo(), np.full(stack.shape, np.nan)
        rows[cells.row, cells.col] = cells.data
    else:
        rows = stack
    rows = np.array(rows, np.float32)
    rows[rows == np.float32(missing)] = np.nan
    return rows


def _trained_categories(frame: Any, encodings: list[dict[str, Any]]) -> dict[int, list[Any]]:
    """The categories of each column in the order of training, which XGBoost stores from version 3.1 on."""
    found = {}
    for k, encoding in enumerate(encodings):
        known, column = encoding["values"], frame.iloc[:, k]
        if not known or not hasattr(column, "cat"):
            continue
        given = list(column.cat.categories)
        if "offsets" not in encoding:
            found[k] = known
            continue
        text = bytes(x % 256 for x in known)  # the names stand end to end, as signed bytes
        names = [text[a:b].decode(errors="replace") for a, b in pairwise(encoding["offsets"])]
        if set(given) <= set(names) and len(set(names)) == len(names):
            found[k] = names
        elif not _are_cut_to(given, text, encoding["offsets"]):
            raise GameTheoryError(
                f"XGBoost cannot match the categories of {column.name!r} with those of training. "
                "Give the column the categories that the model was fitted on, in that order."
            )
    return found


def _are_cut_to(names: list[Any], text: bytes, offsets: list[int]) -> bool:
    """Whether these are the names of training. Version 3.2 cuts them, by counting characters for bytes."""
    texts = list(map(str, names))
    return "".join(texts).encode().startswith(text) and list(map(len, texts)) == np.diff(offsets).tolist()
