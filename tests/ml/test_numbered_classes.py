"""A learner that takes only the labels 0..k-1 works on every subset."""

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from sklearn import metrics
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

import gametheory as gt
from gametheory.ml import data_game

CODES = np.arange(48) % 4
X = np.random.default_rng(0).normal(size=(48, 2)) / 2 + CODES[:, None]
LABELS = {"from 0": np.arange(4), "from 1": np.arange(1, 5), "words": np.array(["ant", "bee", "cat", "dog"])}


def xgboost(**settings):
    return XGBClassifier(n_estimators=2, n_jobs=1, random_state=0, **settings)


def lightgbm(**settings):
    return LGBMClassifier(n_estimators=2, n_jobs=1, min_child_samples=2, verbose=-1, **settings)


@pytest.mark.parametrize(
    ("model", "plain"),
    [
        (xgboost(), xgboost()),
        (make_pipeline(StandardScaler(), xgboost()), make_pipeline(StandardScaler(), xgboost())),
        (GridSearchCV(xgboost(), {}, cv=2), xgboost()),
        (xgboost(objective="multi:softprob", num_class=4), xgboost()),
        (make_pipeline(xgboost(objective="multi:softprob")), xgboost()),
        (lightgbm(objective="multiclass"), lightgbm()),
    ],
    ids=["bare", "pipeline", "search", "num_class", "objective", "lightgbm"],
)
@pytest.mark.parametrize(
    ("labels", "seen"),
    [("from 0", [0, 1]), ("from 0", [0, 2, 3]), ("from 1", [0, 1, 2, 3]), ("words", [1, 3])],
)
def test_every_score_of_a_subset(model, plain, labels, seen):
    y, rows = LABELS[labels][CODES], np.flatnonzero(np.isin(CODES, seen))
    chances = np.zeros((48, 4))
    chances[:, seen] = clone(plain).fit(X[rows], np.searchsorted(seen, CODES[rows])).predict_proba(X)
    wanted = {
        None: np.mean(chances.argmax(axis=1) == CODES),
        "f1_macro": metrics.f1_score(CODES, chances.argmax(axis=1), average="macro"),
        "neg_log_loss": -metrics.log_loss(CODES, chances),
        "roc_auc_ovr": np.mean([metrics.roc_auc_score(k == CODES, chances[:, k]) for k in range(4)]),
    }
    for scoring, score in wanted.items():
        assert data_game(model, X, y, X, y, scoring=scoring)(rows) == pytest.approx(score, abs=1e-6)


@pytest.mark.parametrize("metric", [metrics.recall_score, metrics.average_precision_score])
def test_the_positive_class_keeps_its_label(metric):
    y = pd.Series(np.where(CODES == 1, "fraud", "ok"), dtype="category")
    model = xgboost().fit(X, CODES != 1)
    if metric is metrics.recall_score:
        method, found = "predict", model.predict(X) == 0
    else:
        method, found = "predict_proba", model.predict_proba(X)[:, 0]
    scorer = metrics.make_scorer(metric, response_method=method, pos_label="fraud")
    v = data_game(xgboost(), X, y, X, y, scoring=scorer)
    assert v(range(48)) == pytest.approx(metric(CODES == 1, found))


@pytest.mark.filterwarnings("error")
def test_a_search_keeps_such_a_learner_among_its_candidates():
    search = GridSearchCV(Pipeline([("m", DummyClassifier())]), {"m": [DummyClassifier(), xgboost()]}, cv=2)
    rows = np.flatnonzero(CODES % 2 == 0)
    predicted = 2 * xgboost().fit(X[rows], CODES[rows] // 2).predict(X)
    assert data_game(search, X, CODES, X, CODES)(rows) == np.mean(predicted == CODES)


@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(LogisticRegression(class_weight={1: 50})),
        GridSearchCV(LogisticRegression(), {"class_weight": [{1: 50}]}, cv=2),
        DummyClassifier(strategy="constant", constant=1),
    ],
    ids=["weights", "a grid", "constant"],
)
def test_a_setting_for_one_class_is_not_applied_to_another(model):
    with pytest.raises(gt.GameTheoryError, match="failed on the coalition"):
        data_game(model, X, CODES, X, CODES)(np.flatnonzero(CODES % 2 == 0))
