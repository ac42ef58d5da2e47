"""Data games follow scikit-learn's conventions. The oracle is scikit-learn itself, or a metric by hand."""

import pickle
from datetime import date

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy import sparse
from sklearn import linear_model, metrics
from sklearn.compose import make_column_transformer
from sklearn.ensemble import StackingRegressor
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit
from sklearn.multioutput import MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeRegressor

import gametheory as gt
from gametheory.ml import data_game

RNG = np.random.default_rng(0)
X, AMOUNTS = RNG.normal(size=(12, 2)), RNG.uniform(1, 9, size=12)
TWO, THREE = np.arange(12) % 2, np.arange(12) % 3
SOME = [0, 1, 3, 4, 6, 9]  # of three classes, these rows hold only 0 and 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("column", [TWO[:, None], pd.DataFrame({"y": TWO}), [[y] for y in TWO]], ids=type)
def test_labels_in_a_column(column):
    v = data_game(LogisticRegression(), X, column, X, column)
    assert v(SOME) == LogisticRegression().fit(X[SOME], TWO[SOME]).score(X, TWO)
    assert [v([]), v([0, 2])] == [0.5, 0.5]


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_a_step_that_works_in_place(kind):
    v = data_game(
        make_pipeline(StandardScaler(copy=False), Ridge()), kind(X + 5), AMOUNTS, kind(X + 5), AMOUNTS
    )
    wanted = make_pipeline(StandardScaler(), Ridge()).fit(X + 5, AMOUNTS).score(X + 5, AMOUNTS)
    assert [v(range(12)), v(range(12))] == pytest.approx([wanted] * 2)


class ByLargestError(Ridge):
    def score(self, x, y):
        return -np.abs(self.predict(x) - y).max()


def search(model, **options):
    return GridSearchCV(model, {"alpha": [1]}, cv=2, **options)


GUESS = np.full(12, AMOUNTS[0])
MEAN_ERROR = -np.abs(GUESS - AMOUNTS).mean()


@pytest.mark.parametrize(
    ("model", "wanted"),
    [
        (search(Ridge(), scoring="neg_mean_absolute_error"), MEAN_ERROR),
        (make_pipeline(StandardScaler(), search(Ridge(), scoring="neg_mean_absolute_error")), MEAN_ERROR),
        (search(Ridge(), scoring={"a": "r2", "b": "neg_mean_absolute_error"}, refit="b"), MEAN_ERROR),
        (
            search(Ridge(), scoring=["r2", "neg_mean_absolute_error"], refit="neg_mean_absolute_error"),
            MEAN_ERROR,
        ),
        (linear_model.RidgeCV(scoring="neg_mean_absolute_error"), metrics.r2_score(AMOUNTS, GUESS)),
        (RFECV(Ridge(), scoring="neg_mean_absolute_error"), metrics.r2_score(AMOUNTS, GUESS)),
        (linear_model.RANSACRegressor(), metrics.r2_score(AMOUNTS, GUESS)),
        (linear_model.PoissonRegressor(), metrics.d2_tweedie_score(AMOUNTS, GUESS, power=1)),
        (search(linear_model.GammaRegressor()), metrics.d2_tweedie_score(AMOUNTS, GUESS, power=2)),
        (ByLargestError(), -np.abs(GUESS - AMOUNTS).max()),
    ],
    ids=lambda x: type(x).__name__,
)
def test_a_constant_prediction_gets_the_models_own_metric(model, wanted):
    assert data_game(model, X, AMOUNTS, X, AMOUNTS, min_size=5, floor=False)([0]) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("model", "wanted"),
    [
        (KNeighborsClassifier(), 4 / 12),
        (linear_model.LogisticRegressionCV(scoring="f1_macro"), 0.5 / 3),
        (linear_model.LogisticRegressionCV(), 4 / 12),
    ],
    ids=["neighbours", "f1", "default"],
)
def test_a_constant_class_gets_the_models_own_metric(model, wanted):
    assert data_game(model, X, THREE, X, THREE)([0]) == pytest.approx(wanted)


def test_a_metric_that_needs_a_fitted_model_needs_a_fallback():
    class BySlope(Ridge):
        def score(self, x, y):
            return self.coef_[0]

    with pytest.raises(gt.GameTheoryError, match="scoring, or a fallback"):
        data_game(BySlope(), X, AMOUNTS, X, AMOUNTS)
    v = data_game(BySlope(), X, AMOUNTS, X, AMOUNTS, fallback=7)
    assert [v([]), v(SOME)] == [7, Ridge().fit(X[SOME], AMOUNTS[SOME]).coef_[0]]


def test_only_neighbours_that_are_needed_set_min_size():
    v = data_game(make_pipeline(KNNImputer(), KNeighborsClassifier(3)), X, TWO, X, TWO)
    v([0, 1]), v([0, 1, 2])
    assert v.fallbacks == {"too small": 1}


@pytest.mark.parametrize(
    "model",
    [
        linear_model.LassoCV(cv=KFold(3, shuffle=True), eps=0.1),
        GridSearchCV(Ridge(), {"alpha": np.logspace(-2, 2, 9)}, cv=ShuffleSplit(1)),
        GridSearchCV(Pipeline([("m", Ridge())]), [{"m": [ExtraTreeRegressor(max_depth=2)]}], cv=2),
        StackingRegressor([("tree", ExtraTreeRegressor())], cv=KFold(2, shuffle=True)),
    ],
    ids=["splitter", "shuffle split", "grid", "stack"],
)
def test_the_seed_reaches_every_part(model):
    before = pickle.dumps(model)
    v = data_game(model, X, X[:, 0] + AMOUNTS / 3, X, X[:, 0] + AMOUNTS / 3)
    assert len({v(range(12)) for _ in range(6)}) == 1
    assert pickle.dumps(model) == before


def test_a_frozen_model_is_left_alone():
    tree = ExtraTreeRegressor().fit(X, AMOUNTS)
    assert data_game(FrozenEstimator(tree), X, AMOUNTS, X, AMOUNTS)([0]) == 1
    assert tree.random_state is None


@pytest.mark.parametrize("labels", [THREE, np.array(list("cab"))[THREE]], ids=["numbers", "texts"])
def test_a_class_that_a_subset_lacks_has_probability_0(labels):
    model = LogisticRegression().fit(X[SOME], labels[SOME])
    chances = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
    chances = chances.reindex(columns=np.unique(labels), fill_value=0).to_numpy()
    wanted = {
        "neg_log_loss": -metrics.log_loss(labels, chances),
        "roc_auc_ovr": metrics.roc_auc_score(labels, chances, multi_class="ovr"),
        "top_k_accuracy": 8 / 12,
        "f1_macro": metrics.f1_score(labels, model.predict(X), average="macro"),
        None: model.score(X, labels),
    }
    for scoring, score in wanted.items():
        assert data_game(model, X, labels, X, labels, scoring=scoring)(SOME) == pytest.approx(score), scoring


def test_a_class_that_only_the_test_set_has_is_not_given_anothers_probability():
    v = data_game(LogisticRegression(), X, 2 * TWO, X, THREE, scoring="neg_log_loss")
    assert v(range(12)) < -10  # a third of the test set has probability 0


def test_a_scorer_that_asks_for_a_decision_function():
    scorer = metrics.make_scorer(metrics.roc_auc_score, response_method="decision_function")
    v = data_game(SVC(), X, TWO, X, TWO, scoring=scorer)
    assert [v([]), v([1])] == [0.5, 0.5]


@pytest.mark.parametrize("wrap", [lambda x: x, make_pipeline], ids=["bare", "pipeline"])
@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_a_precomputed_kernel(wrap, kind):
    v = data_game(wrap(SVC(kernel="precomputed")), kind(X @ X.T), TWO, kind(X[:5] @ X.T), TWO[:5])
    assert v(SOME) == SVC(kernel="linear").fit(X[SOME], TWO[SOME]).score(X[:5], TWO[:5])


def test_several_labels_for_each_row():
    y = np.column_stack([TWO, np.arange(12) < 3])
    v = data_game(DecisionTreeClassifier(), X, y, X, y, floor=False)
    assert [v([]), v([0, 2]), v(range(12))] == pytest.approx([1 / 4, 2 / 12, 1])


def test_several_targets_of_several_classes():
    y = np.column_stack([TWO, THREE])
    assert data_game(MultiOutputClassifier(LogisticRegression()), X, y, X, y)([]) == pytest.approx(1 / 6)


def test_a_class_that_a_subset_lacks_has_a_finite_margin():
    scorer = metrics.make_scorer(metrics.hinge_loss, response_method="decision_function")
    assert 1 < data_game(SVC(), X, THREE, X, THREE, scoring=scorer)(SOME) < 5


@pytest.mark.thorough
def test_workers_get_scikit_learns_settings():
    frame = pd.DataFrame(X, columns=["a", "b"])
    model = make_pipeline(StandardScaler(), make_column_transformer(("passthrough", ["a"])), Ridge())
    v = data_game(model, frame, AMOUNTS, frame, AMOUNTS, min_size=4, fallback=0)
    with sklearn.config_context(transform_output="pandas"):
        assert gt.estimate_shapley(v, budget=30, n_jobs=2) == gt.estimate_shapley(v, budget=30)


@pytest.mark.parametrize(
    ("step", "rows"),
    [
        (
            make_column_transformer((OneHotEncoder(), [1]), remainder="passthrough"),
            [[x, "ab"[k % 2]] for k, x in enumerate(AMOUNTS)],
        ),
        (CountVectorizer(), [f"word{k % 2} other{k % 3}" for k in range(12)]),
        (DictVectorizer(), [{"size": x, "kind": "ab"[k % 2]} for k, x in enumerate(AMOUNTS)]),
        (StandardScaler(with_mean=False), sparse.coo_array(X)),
    ],
    ids=["mixed rows", "texts", "mappings", "sparse"],
)
def test_other_containers(step, rows):
    model = make_pipeline(step, Ridge())
    assert data_game(model, rows, AMOUNTS, rows, AMOUNTS)(range(12)) == pytest.approx(
        model.fit(rows, AMOUNTS).score(rows, AMOUNTS)
    )


@pytest.mark.parametrize(
    ("groups", "players"),
    [
        (list(pd.cut([12, 1, 7] * 4, [0, 5, 10, 15])), list(pd.interval_range(0, 15, freq=5))),
        (pd.cut([12, 1] * 6, [0, 5, 10, 15], labels=["low", "mid", "high"]), ["low", "high"]),
        ([date(2020, 10, 1), date(2020, 2, 1)] * 6, [date(2020, 2, 1), date(2020, 10, 1)]),
        (pd.DataFrame({"site": ["b", "a"] * 6}), ["a", "b"]),
    ],
    ids=["bins", "named bins", "dates", "a column"],
)
def test_groups_keep_their_order(groups, players):
    assert list(data_game(Ridge(), X, AMOUNTS, X, AMOUNTS, groups=groups).players) == players


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"groups": pd.Series([1] * 11 + [None], dtype="Int64")}, "Row 11 of groups"),
        ({"groups": 2}, "one label for each row"),
        ({"groups": X}, "one label for each row"),
        ({"groups": X.tolist()}, "hashable"),
        ({"scoring": ["accuracy", "f1"]}, "one name"),
        ({"y": ["a", None] * 6}, "Row 1 of y_train"),
        ({"y": ["a", "b"] * 6}, "one kind"),
        ({"y": AMOUNTS, "scoring": "r2"}, "A classifier needs classes"),
        ({"model": SVC(kernel="precomputed")}, "a column for each"),
    ],
)
def test_bad_input_is_refused_at_once(options, cause):
    model, y = options.pop("model", SVC()), options.pop("y", TWO)
    with pytest.raises(gt.GameTheoryError, match=cause):
        data_game(model, X, y, X, TWO, **options)


def test_an_index_can_label_the_rows():
    frame, y = pd.DataFrame({"x": [0, 1, 5]}, index=["c", "a", "b"]), [0, 0, 1]
    arguments = KNeighborsClassifier(1), frame, y, frame, y
    labelled, plain = gt.ml.data_game(*arguments, use_index=True), gt.ml.data_game(*arguments)
    assert (labelled.players, plain.players) == (("c", "a", "b"), (0, 1, 2))
    assert (labelled(["c", "b"]), labelled(["c", "a"])) == (1, pytest.approx(2 / 3))
    with pytest.raises(gt.GameTheoryError, match="not both"):
        gt.ml.data_game(*arguments, use_index=True, groups=y)
    frame.index = ["a", "a", "b"]
    with pytest.raises(gt.GameTheoryError, match="repeats 'a'"):
        gt.ml.data_game(*arguments, use_index=True)
