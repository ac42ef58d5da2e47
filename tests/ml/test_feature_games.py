"""Feature games hand the model rows of the kind that it was fitted to."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeRegressor

import gametheory as gt
from gametheory.ml import feature_game

FRAME = pd.DataFrame(
    {
        "kind": pd.Categorical(["b", "a"], categories=["b", "a", "z"]),
        "size": np.array([1.5, 2.5], dtype=np.float32),
        "count": [1, 2],
        "flag": [True, False],
    }
)
X = np.random.default_rng(0).integers(-2, 3, size=(40, 4)) * 1.0


def rows_seen(x, background, coalition):
    seen = []
    feature_game(lambda rows: seen.append(rows) or np.zeros(rows.shape[0]), x, background)(coalition)
    return seen[-1]


@pytest.mark.parametrize(
    "x",
    [FRAME.iloc[1], FRAME.iloc[1][::-1], FRAME.iloc[[1]], ["a", 2.5, 2, False], FRAME.to_numpy()[1]],
    ids=["series", "reversed", "frame", "list", "array"],
)
def test_columns_keep_their_types(x):
    pd.testing.assert_frame_equal(
        rows_seen(x, FRAME, FRAME.columns), FRAME.iloc[[1, 1]].reset_index(drop=True)
    )


def test_a_value_that_does_not_fit_its_column_is_not_changed():
    rows = rows_seen(["new", 0.1, 2.5, None], FRAME, FRAME.columns)
    assert rows.iloc[0].tolist() == ["new", 0.1, 2.5, None]
    assert list(rows["kind"].cat.categories) == ["b", "a", "z", "new"]


def test_mixed_lists_keep_their_numbers():
    assert rows_seen(["a", 2.0], [["b", 1.0]], [1]).tolist() == [["b", 2.0]]


def test_columns_with_one_name_are_refused():
    background = pd.DataFrame([[0, 0]], columns=["a", "a"])
    with pytest.raises(gt.GameTheoryError, match="same name"):
        feature_game(lambda rows: rows.sum(axis=1), [1, 2], background, players=["p", "q"])


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize(
    "model", [DecisionTreeRegressor(), HistGradientBoostingRegressor(min_samples_leaf=2)]
)
def test_sparse_rows_give_the_dense_game(kind, model):
    model.fit(X, X[:, 0] * X[:, 1] + X[:, 2])
    dense = np.asarray(feature_game(model, X[3], X))
    for x in (kind(X[3:4]), sparse.coo_array(X[3]), X[3]):
        assert np.asarray(feature_game(model, x, kind(X))) == pytest.approx(dense)


@pytest.mark.parametrize("background", [X, sparse.csr_matrix(X)], ids=["dense", "sparse"])
def test_a_checkpoint_knows_a_point_whether_it_is_sparse_or_dense(background, tmp_path):
    model, x = DecisionTreeRegressor().fit(X, X[:, 0] * X[:, 1]), np.array([[1.0, 0, 0, 2]])
    options = {"budget": 12, "checkpoint": tmp_path / "run.json"}
    first = gt.estimate_shapley(feature_game(model, x, background), **options)
    assert gt.estimate_shapley(feature_game(model, sparse.csr_matrix(x), background), **options) == first


def test_a_sparse_background_stays_sparse():
    background = sparse.eye(100, 50_000, format="csr")
    tracemalloc.start()
    try:
        assert feature_game(lambda rows: rows.sum(axis=1), background[0], background)([0]) == 1.99
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_many_sparse_columns_give_the_same_neighbours():
    wide = sparse.hstack([sparse.csr_array(X), sparse.csr_array((40, 10**6))])
    y = X[:, 0] > 0
    found, wanted = (gt.shapley(gt.ml.knn_game(x, y, x, y, k=3)) for x in (wide, X))
    assert found == wanted


@pytest.mark.parametrize(
    ("groups", "players"),
    [
        ({"p": ["a", "c"], "q": "b"}, ("p", "q")),
        ({"p": [0, 2], "q": [1]}, ("p", "q")),
        ({"b": "q", "a": "p", "c": "p"}, ("p", "q")),
        (["p", "q", "p"], ("p", "q")),
        ([["a", "c"], ["b"]], (0, 1)),
    ],
)
def test_groups_play_as_one(groups, players):
    v = gt.ml.feature_game(
        lambda x: x @ [1, 10, 100], [1, 2, 3], [[0, 0, 0]], players=list("abc"), groups=groups
    )
    assert gt.shapley(v).items() == list(zip(players, [301, 20], strict=True))


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ({"p": [0, 1]}, "leaves out 2"),
        ({"p": [0, 1], "q": [1, 2]}, "in two groups"),
        ({"p": [0, 1, 2], "q": []}, "no features"),
        ({"p": [0, 1, 5]}, "5 is not a player"),
        (["p", "q"], "2 labels"),
        (["p", None, "q"], "no label"),
        ("pqp", "must map"),
    ],
)
def test_groups_must_part_the_features(groups, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.feature_game(lambda x: x.sum(axis=1), [1, 2, 3], [[0, 0, 0]], groups=groups)


@pytest.mark.parametrize(("labels", "output", "column"), [("xyz", "z", 2), ("xyz", 1, 1), ([1, 2, 3], 1, 0)])
def test_output_picks_the_probability_of_a_class(labels, output, column):
    rows = np.random.default_rng(0).normal(size=(30, 2))
    model = LogisticRegression().fit(rows, list(labels) * 10)
    v = gt.ml.feature_game(model, rows[0], rows[1:], output=output)
    assert v([0, 1]) == pytest.approx(model.predict_proba(rows)[0, column])
    with pytest.raises(gt.GameTheoryError, match="one of the classes"):
        gt.ml.feature_game(model, rows[0], rows[1:], output=7)


def test_groups_of_one_size_may_stand_in_a_matrix():
    v = feature_game(lambda x: x.sum(axis=1), [1, 2, 4, 8], [[0] * 4], groups=np.array([[0, 3], [1, 2]]))
    assert list(gt.shapley(v)) == [9, 6]
