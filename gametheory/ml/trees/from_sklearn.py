"""Read scikit-learn's trees, forests and both kinds of gradient boosting.

scikit-learn has no public view of a histogram tree, or of how a model encodes its rows. So this reads
private names, and relies on the check against the model's predictions to show if they change their meaning.
"""
# ruff: noqa: SLF001

from dataclasses import replace
from typing import Any

import numpy as np

from gametheory.ml.fitted import classes_of
from gametheory.ml.outputs import choose
from gametheory.ml.trees.nodes import LEAF, Nodes, Reading, margin_of, unreadable
from gametheory.numeric.arrays import Array

_BY_BIT_SET = 1  # a node's `split_kind`; 0 is a split by threshold


def read(model: Any, stack: Any, output: Any) -> Reading:
    """The trees of a scikit-learn model."""
    from sklearn import ensemble, tree

    forests = (
        ensemble.RandomForestRegressor,
        ensemble.RandomForestClassifier,
        ensemble.ExtraTreesRegressor,
        ensemble.ExtraTreesClassifier,
    )
    if isinstance(model, tree.BaseDecisionTree):
        return _averaged(model, [model], model._validate_X_predict(stack, True), output)
    if isinstance(model, forests):
        return _averaged(model, model.estimators_, model._validate_X_predict(stack), output)
    if isinstance(model, ensemble.GradientBoostingRegressor | ensemble.GradientBoostingClassifier):
        return _boosted(model, stack, output)
    if isinstance(model, ensemble.HistGradientBoostingRegressor | ensemble.HistGradientBoostingClassifier):
        return _histogram_boosted(model, stack, output)
    if hasattr(model, "steps"):
        raise unreadable(model, "pass its last step, and rows that the other steps have transformed")
    if hasattr(model, "best_estimator_"):
        raise unreadable(model, "pass its best_estimator_")
    raise unreadable(model, "it is not a decision tree, a random or extra forest, or gradient boosting")


def _averaged(model: Any, members: list[Any], rows: Any, output: Any) -> Reading:
    """The mean of some trees' predictions, or of their probabilities of one class."""
    classes = classes_of(model)
    choice = choose(output, model.n_outputs_ if classes is None else len(classes), classes)
    values = [choice.among(member.tree_.value) for member in members]
    trees = [_tree(model, x.tree_, value / len(members)) for x, value in zip(members, values, strict=True)]
    predict = model.predict if classes is None else model.predict_proba
    return Reading(trees, _rounded(rows), lambda rows: choice.among(predict(rows)))


def _boosted(model: Any, stack: Any, output: Any) -> Reading:
    if model.init not in (None, "zero") and not type(model.init).__name__.startswith("Dummy"):
        raise unreadable(model, "its init is a model of its own, which the trees only correct")
    if getattr(model.init, "strategy", None) == "stratified":
        raise unreadable(model, "its init predicts at random")
    margin = margin_of(model, output, model.estimators_.shape[1])
    step = margin.sign * model.learning_rate
    trees = [
        _tree(model, x.tree_, step * x.tree_.value[:, 0, 0]) for x in model.estimators_[:, margin.column]
    ]
    predict = getattr(model, "decision_function", model.predict)
    return Reading(trees, _rounded(stack), lambda rows: margin.among(predict(rows)))


def _rounded(rows: Any) -> Array:
    """These trees round a row to float32, and compare it with thresholds in float64."""
    if hasattr(rows, "iloc"):
        rows = rows.to_numpy(dtype=np.float32, na_value=np.nan)
    return np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows, np.float32).astype(np.float64)


def _tree(model: Any, tree: Any, value: Array) -> Nodes:
    nodes = Nodes(
        tree.children_left,
        tree.children_right,
        tree.feature,
        tree.threshold,
        tree.missing_go_to_left,
        value,
        tree.weighted_n_node_samples,
    )
    if getattr(model, "is_categorical_", None) is None:
        return nodes
    records = tree.__getstate__()["nodes"]
    categorical = np.flatnonzero((records["split_kind"] != 0) & (nodes.left != LEAF)).tolist()
    if (records["split_kind"][categorical] != _BY_BIT_SET).any():
        raise unreadable(model, "it splits categories by a random hash")
    return replace(nodes, categories={k: _codes(records["left_cat_bitset"][k]) for k in categorical})


def _codes(bit_set: Array) -> list[int]:
    flags = np.unpackbits(bit_set.astype("<u4").view(np.uint8), bitorder="little")
    return [int(code) for code in np.flatnonzero(flags)]


def _histogram_boosted(model: Any, stack: Any, output: Any) -> Reading:
    margin = margin_of(model, output, model.n_trees_per_iteration_)
    dense = stack.toarray() if hasattr(stack, "toarray") else stack
    rows = np.asarray(model._preprocess_X(dense, reset=False), np.float64)  # an unknown category becomes NaN
    source = np.arange(rows.shape[1])  # for each of the trees' columns, the user's column
    if model.is_categorical_ is not None:  # the model moves the categorical columns to the front
        source = np.argsort(~model.is_categorical_, kind="stable")
    trees = []
    for predictors in model._predictors:
        predictor = predictors[margin.column]
        nodes, bit_sets = predictor.nodes, predictor.raw_left_cat_bitsets
        categorical = np.flatnonzero(nodes["is_categorical"]).tolist()
        tree = Nodes(
            left=np.where(nodes["is_leaf"], LEAF, nodes["left"].astype(np.int64)),
            right=nodes["right"].astype(np.int64),
            column=source[nodes["feature_idx"]],
            threshold=nodes["num_threshold"],
            missing_left=nodes["missing_go_to_left"],
            value=margin.sign * nodes["value"],
            count=nodes["count"],
            categories={k: _codes(bit_sets[nodes["bitset_idx"][k]]) for k in categorical},
        )
        trees.append(tree)
    return Reading(trees, rows[:, np.argsort(source)], lambda rows: margin.among(model._raw_predict(rows)))
