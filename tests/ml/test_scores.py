"""By default no subset scores below the constant prediction. A score that is named is scikit-learn's own."""

import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics
from sklearn.base import clone
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import gametheory as gt
from gametheory.ml import data_game

RNG = np.random.default_rng(1)
X, X_TEST = RNG.normal(size=(6, 2)), RNG.normal(size=(30, 2))
Y, Y_TEST = (np.exp(x[:, 0] + RNG.normal(size=len(x)) / 2) for x in (X, X_TEST))
TWO, TWO_TEST = np.arange(6) % 2, np.arange(30) % 2
MEAN = np.full(30, Y.mean())
ON_ALL = [(np.arange(2), np.arange(2))]  # a split that any two rows allow


def search(model, scoring):
    return GridSearchCV(model, {}, cv=ON_ALL, scoring=scoring)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    ("model", "y", "y_test", "floor"),
    [
        (LinearRegression(), Y, Y_TEST, metrics.r2_score(Y_TEST, MEAN)),
        (make_pipeline(PolynomialFeatures(), LinearRegression()), Y, Y_TEST, metrics.r2_score(Y_TEST, MEAN)),
        (PoissonRegressor(alpha=0.01), Y, Y_TEST, metrics.d2_tweedie_score(Y_TEST, MEAN, power=1)),
        (search(LinearRegression(), "neg_max_error"), Y, Y_TEST, -metrics.max_error(Y_TEST, MEAN)),
        (KNeighborsClassifier(1), TWO, TWO_TEST, 1 / 2),
    ],
    ids=["r2", "pipeline", "deviance", "a search's metric", "accuracy"],
)
def test_the_default_is_the_raw_score_or_the_constant_predictions(model, y, y_test, floor):
    floored, raw = (data_game(model, X, y, X_TEST, y_test, min_size=2, floor=x) for x in (None, False))
    subsets = [list(s) for s in combinations(range(6), 4)]
    scores = [clone(model).fit(X[s], y[s]).score(X_TEST, y_test) for s in subsets]
    assert min(scores) < floor
    assert [raw(s) for s in subsets] == pytest.approx(scores)
    assert [floored(s) for s in subsets] == pytest.approx(np.maximum(scores, floor))
    assert [np.asarray(floored).min(), floored([])] == pytest.approx([floor, floor])


@pytest.mark.parametrize(
    ("model", "y", "y_test", "scoring", "floor"),
    [
        (LinearRegression(), Y, Y_TEST, "r2", metrics.r2_score(Y_TEST, MEAN)),
        (LinearRegression(), Y, Y_TEST, "neg_mean_squared_error", -metrics.mean_squared_error(Y_TEST, MEAN)),
        (LogisticRegression(C=100), TWO, TWO_TEST, "neg_log_loss", -np.log(2)),
        (LogisticRegression(C=100), TWO, TWO_TEST, "neg_brier_score", -1 / 4),
    ],
)
def test_a_named_score_is_raw_unless_the_floor_is_asked_for(model, y, y_test, scoring, floor):
    rows = [0, 1, 2]
    score = metrics.get_scorer(scoring)(clone(model).fit(X[rows], y[rows]), X_TEST, y_test)
    raw, floored = (data_game(model, X, y, X_TEST, y_test, scoring=scoring, floor=x) for x in (None, True))
    assert raw(rows) == pytest.approx(score)
    assert score < floor
    assert [floored(rows), floored([])] == pytest.approx([floor, floor])
    assert np.asarray(floored).min() == pytest.approx(floor)


def test_a_fallback_is_neither_raised_nor_the_floor():
    constant = metrics.r2_score(Y_TEST, MEAN)
    for fallback in (-9, 9):
        v = data_game(LinearRegression(), X, Y, X_TEST, Y_TEST, fallback=fallback, min_size=2)
        assert [v([]), v([0]), v([0, 1, 2])] == pytest.approx([fallback, fallback, constant])


def test_a_floor_is_no_number():
    with pytest.raises(gt.GameTheoryError, match="floor must be True, False or None"):
        data_game(LinearRegression(), X, Y, X_TEST, Y_TEST, floor=0)


def diabetes(**options):
    x, y = load_diabetes(return_X_y=True)
    return data_game(LinearRegression(), x[20:28, :3], y[20:28], x[300:, :3], y[300:], **options)


@pytest.mark.filterwarnings("error")
def test_intervals_hold_under_the_default():
    v = gt.Game(diabetes())
    truth = gt.extended_shapley(v, 0).algorithm
    intervals = [gt.estimate_algorithm_value(v, 0.0, budget=100, seed=seed).interval() for seed in range(60)]
    assert sum(low <= truth <= high for low, high in intervals) >= 52


@pytest.mark.filterwarnings("ignore:A few tiny subsets")
@pytest.mark.skipif(
    "tol" not in LinearRegression().get_params(), reason="the sample's model had this setting"
)
def test_a_checkpoint_of_raw_scores_resumes_only_with_raw_scores(tmp_path):
    """Release 0.2.0 wrote the sample, with the same call and the default of that time."""
    stored = Path(__file__).parents[1] / "samples" / "checkpoint-raw-scores-v3.json"
    options = {"budget": 60, "checkpoint": shutil.copy(stored, tmp_path)}
    rows = np.array([[0, 3], [1, 1], [2, 4], [3, 1], [4, 5], [5, 9]])
    data = LinearRegression(), rows, [2, 7, 1, 8, 2, 8], rows + 1, [1, 4, 1, 4, 2, 1]
    with pytest.raises(gt.GameTheoryError, match="another game"):
        gt.estimate_shapley(data_game(*data), **options)
    raw = data_game(*data, floor=False)
    resumed = gt.estimate_shapley(raw, **options)
    assert raw.fallbacks == {"empty": 1}
    assert list(resumed) == pytest.approx(list(gt.estimate_shapley(raw, budget=60)))
