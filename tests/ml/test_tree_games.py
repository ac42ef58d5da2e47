"""Tree games against the real libraries: every coalition's worth is held against the model's own output."""

import lightgbm
import numpy as np
import pandas as pd
import pytest
import shap
import xgboost
from scipy import sparse
from sklearn import ensemble, linear_model, pipeline, preprocessing, tree
from sklearn.base import clone
from sklearn.dummy import DummyClassifier

import gametheory as gt
from gametheory.cube.bitmasks import membership
from gametheory.ml.trees import walk

RNG = np.random.default_rng(0)
X = RNG.normal(size=(400, 6)).round(1)  # rounded, so that rows fall on thresholds
Y = X[:, 0] * X[:, 1] + 2 * (X[:, 2] > 0) * X[:, 3] + X[:, 4]
THREE = np.digitize(Y, [-1, 1])
HOLES = np.where(RNG.random(X.shape) < 0.2, np.nan, X)
FRAME = pd.DataFrame(HOLES, columns=list("abcdef")).assign(
    c=pd.Categorical(RNG.choice(["x", "y", "z", "w", None], 400)),
    e=pd.Categorical(RNG.choice([7, 3, 20], 400)),
)
Y_FRAME = Y + 4 * FRAME.c.isin(["y", "w"]) * (1 + X[:, 0]) + 3 * (FRAME.e == 7) - 3 * FRAME.c.isna()


def xgb(kind=xgboost.XGBRegressor, **options):
    return kind(n_estimators=8, max_depth=4, n_jobs=1, **options)


def lgb(kind=lightgbm.LGBMRegressor, **options):
    return kind(n_estimators=8, num_leaves=12, min_data_per_group=5, verbose=-1, n_jobs=1, **options)


def raw(model):
    """What the trees add up to, by each library's public interface."""
    if isinstance(model, xgboost.XGBModel):
        return lambda rows: model.predict(rows, output_margin=True)
    if isinstance(model, lightgbm.LGBMClassifier):
        return lambda rows: model.predict(rows, raw_score=True)
    return next(
        getattr(model, x) for x in ("decision_function", "predict_proba", "predict") if hasattr(model, x)
    )


def assert_same_game(model, rows, predict=None, output=None, column=None, groups=None):
    v = gt.ml.tree_game(model, rows[:1], rows[1:31], output=output, groups=groups)
    plain = gt.ml.feature_game(predict or raw(model), rows[:1], rows[1:31], output=column, groups=groups)
    expected = np.asarray(plain)
    assert np.ptp(expected) > 0.01
    assert v.players == plain.players
    assert np.asarray(v) == pytest.approx(expected, abs=2e-6)
    assert v.evaluate(membership(np.arange(2**v.n), v.n)) == pytest.approx(expected, abs=2e-6)
    assert_same_values(model, rows, plain, output=output, groups=groups)


def assert_same_values(model, rows, plain, **options):
    """The first of many rows gets the values of its own game, and with no background they still add up."""
    for index in ("shapley", "banzhaf"):
        many = gt.ml.tree_values(model, rows[:40], rows[1:31], index=index, **options)
        assert many.players == plain.players
        assert many[0] == pytest.approx(np.asarray(getattr(gt, index)(plain)), abs=2e-6)
        assert many.base_value == pytest.approx(plain([]), abs=2e-6)
    alone = gt.ml.tree_values(model, rows[:40], **options)
    assert alone.base_value + alone[0].sum() == pytest.approx(plain(plain.players), abs=2e-6)


@pytest.mark.parametrize(
    ("model", "rows"),
    [
        (tree.DecisionTreeRegressor(random_state=0), HOLES),
        (ensemble.RandomForestRegressor(5, random_state=0), HOLES),
        (ensemble.ExtraTreesRegressor(5, random_state=0), X),
        (ensemble.RandomForestRegressor(5, random_state=0), sparse.csr_matrix(X * (X > 0))),
        (ensemble.GradientBoostingRegressor(n_estimators=10, loss="huber"), X),
        (ensemble.HistGradientBoostingRegressor(max_iter=8), HOLES),
        (xgb(), HOLES),
        (xgb(missing=0.0), X),
        (xgb(booster="dart", rate_drop=0.5), X),
        (xgb(num_parallel_tree=2, subsample=0.7, gamma=3, tree_method="exact"), X),
        (xgb(), sparse.csr_matrix(X * (X > 0))),
        (lgb(), HOLES),
        (lgb(zero_as_missing=True), HOLES.round()),
        (lgb(boosting_type="dart"), X),
        (lgb(boosting_type="rf", subsample=0.6, subsample_freq=1), X),
        (lgb(), sparse.csr_matrix(X * (X > 0))),
    ],
    ids=lambda x: type(x).__name__,
)
@pytest.mark.filterwarnings("ignore")
def test_regression(model, rows):
    assert_same_game(model.fit(rows, Y), rows)


@pytest.mark.parametrize("model", [ensemble.RandomForestRegressor(5, random_state=0), xgb(), lgb()])
@pytest.mark.filterwarnings("ignore")
def test_missing_values_that_training_never_saw(model):
    assert_same_game(model.fit(X, Y), HOLES)


CATEGORICAL = [
    ensemble.HistGradientBoostingRegressor(max_iter=8),
    xgb(enable_categorical=True, max_cat_to_onehot=4),
    lgb(max_cat_to_onehot=3),
]
if "categorical_features" in tree.DecisionTreeRegressor().get_params():
    CATEGORICAL.append(ensemble.RandomForestRegressor(5, categorical_features="from_dtype", random_state=0))


@pytest.mark.parametrize("model", CATEGORICAL, ids=lambda x: type(x).__name__)
def test_categorical_splits(model):
    model.fit(FRAME, Y_FRAME)
    assert_same_game(model, FRAME)
    assert_same_game(model, FRAME.assign(c=FRAME.c.cat.reorder_categories(["z", "y", "x", "w"]))[40:])
    assert_same_game(model, FRAME, groups={"first": ["a", "c"], "second": ["b", "d", "f"], "third": "e"})


@pytest.mark.parametrize(
    "model",
    [
        tree.DecisionTreeClassifier(random_state=0),
        ensemble.RandomForestClassifier(5, class_weight="balanced", random_state=0),
        ensemble.GradientBoostingClassifier(n_estimators=8),
        ensemble.HistGradientBoostingClassifier(max_iter=8),
        xgb(xgboost.XGBClassifier),
        xgb(xgboost.XGBClassifier, multi_strategy="multi_output_tree"),
        lgb(lightgbm.LGBMClassifier),
    ],
    ids=lambda x: type(x).__name__,
)
@pytest.mark.filterwarnings("ignore")
def test_classes(model):
    binary = clone(model).fit(X, Y > 0)
    model.fit(X, THREE)
    assert_same_game(model, X, output=1, column=1)
    with pytest.raises(gt.GameTheoryError, match="Choose one with output"):
        gt.ml.tree_game(model, X[0], X[1:5])
    assert_same_game(binary, X, column=1 if raw(binary)(X).ndim == 2 else None)
    first, second = (gt.shapley(gt.ml.tree_game(binary, X[0], X[1:5], output=k)) for k in (0, 1))
    assert np.asarray(first) == pytest.approx(-np.asarray(second))


@pytest.mark.parametrize("model", [ensemble.RandomForestRegressor(5), xgb()])
def test_several_targets(model):
    assert_same_game(model.fit(X, np.column_stack([X[:, 5], Y])), X, output=1, column=1)


def test_a_link_is_left_out():
    model = ensemble.HistGradientBoostingRegressor(loss="poisson", max_iter=8).fit(X, np.exp(Y / 3))
    assert_same_game(model, X, lambda rows: np.log(model.predict(rows)))


def test_boosters_and_early_stopping():
    noise = [(X[:99], Y[:99] / 2)]
    stopped = xgb(early_stopping_rounds=2).fit(X, Y, eval_set=noise, verbose=False)
    booster = stopped.get_booster()
    assert stopped.best_iteration + 1 < booster.num_boosted_rounds()
    assert_same_game(stopped, X)
    assert_same_game(booster, X, lambda rows: booster.predict(xgboost.DMatrix(rows)))
    assert_same_game(lgb().fit(X, Y).booster_, X)


def test_a_long_background_and_the_limit(monkeypatch):
    model = ensemble.RandomForestRegressor(3, random_state=0).fit(X, Y)
    assert np.asarray(gt.ml.tree_game(model, X[0], X)) == pytest.approx(
        np.asarray(gt.ml.feature_game(model, X[0], X))
    )
    assert list(gt.shapley(gt.ml.tree_game(model, X[0], X[:1]))) == [0] * 6
    monkeypatch.setattr(walk, "MOST_TERMS", 100)
    with pytest.raises(gt.LimitError, match="fewer background rows"):
        gt.ml.tree_game(model, X[0], X)


@pytest.mark.parametrize("model", [ensemble.RandomForestRegressor(10, max_depth=7, random_state=0), lgb()])
def test_a_hundred_features_agree_with_shap(model):
    rows = np.random.default_rng(1).normal(size=(400, 100)).astype(np.float32).astype(float)
    model.fit(rows, rows[:, :40].sum(axis=1) + 5 * rows[:, 0] * rows[:, 1])
    v = gt.ml.tree_game(model, rows[0], rows[1:41])
    theirs = shap.TreeExplainer(model, rows[1:41]).shap_values(rows[0])
    assert np.asarray(gt.shapley(v)) == pytest.approx(theirs, abs=1e-5)
    assert sum(gt.interactions(v, "ksii", 2)) == pytest.approx(theirs.sum(), abs=1e-5)
    sample = v.evaluate(np.random.default_rng(2).random((4000, 100)) < 0.5)
    assert gt.spectrum(v).variance == pytest.approx(sample.var(), rel=0.1)


class Doubled(tree.DecisionTreeRegressor):
    def predict(self, rows):
        return 2 * super().predict(rows)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Doubled(), "overrides predict"),
        (linear_model.Ridge(), "not a decision tree"),
        (ensemble.AdaBoostRegressor(n_estimators=2), "not a decision tree"),
        (pipeline.make_pipeline(preprocessing.StandardScaler(), tree.DecisionTreeRegressor()), "last step"),
        (ensemble.GradientBoostingRegressor(n_estimators=2, init=linear_model.Ridge()), "its init"),
        (xgboost.XGBRegressor(n_estimators=2, booster="gblinear"), "gblinear"),
        (lgb(linear_tree=True), "linear_tree"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_what_is_no_sum_of_trees_is_refused(model, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.tree_game(model.fit(X, Y), X[0], X[1:9])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (
            ensemble.GradientBoostingClassifier(n_estimators=2, init=DummyClassifier(strategy="stratified")),
            "random",
        ),
        (lgb(lightgbm.LGBMClassifier, pred_early_stop=True), "its own number of trees"),
    ],
)
def test_a_margin_that_is_no_sum_of_trees_is_refused(model, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.tree_game(model.fit(X, Y > 0), X[0], X[1:9])


@pytest.mark.parametrize(
    "model",
    [
        ensemble.GradientBoostingClassifier(n_estimators=2),
        xgb(xgboost.XGBClassifier),
        lgb(lightgbm.LGBMClassifier),
    ],
)
def test_bad_arguments(model):
    with pytest.raises(gt.GameTheoryError, match="not fitted"):
        gt.ml.tree_game(model, X[0], X[1:9])
    model.fit(X, Y > 0)
    with pytest.raises(gt.GameTheoryError, match="boosted probability"):
        gt.ml.tree_game(model.predict_proba, X[0], X[1:9])
    with pytest.raises(gt.GameTheoryError, match="boosted probability"):
        gt.ml.tree_game(model, X[0], X[1:9], output="probability")
    with pytest.raises(gt.GameTheoryError, match="cannot predict from the given rows"):
        gt.ml.tree_game(model, X[0, :4], X[1:9, :4])
