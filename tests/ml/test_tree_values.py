"""The values of many rows. `test_tree_games` holds them to each kind of model's own output."""

import tracemalloc
from functools import partial

import lightgbm
import numpy as np
import pandas as pd
import polars as pl
import pytest
import shap
import xgboost
from matplotlib.figure import Figure
from sklearn import ensemble, linear_model, tree

import gametheory as gt
from gametheory.ml.trees import patterns, payments, values
from tests import oracles

RNG = np.random.default_rng(0)
CELLS = RNG.normal(size=(600, 5)).astype(np.float32).astype(float)  # shap rounds a background to float32
X = pd.DataFrame(CELLS, columns=list("abcde"), index=range(1000, 1600))
Y = X.a + 3 * X.b * X.c + 2 * (X.d > 0) * X.a
FOREST = ensemble.RandomForestRegressor(4, random_state=0).fit(X, Y)


def by_the_counts(fitted, row, mask, node=0):
    """The worth of a coalition, by Algorithm 1 of Lundberg and others (2020)."""
    left, right = fitted.children_left[node], fitted.children_right[node]
    if left < 0:
        return fitted.value[node, 0, 0]
    below = partial(by_the_counts, fitted, row, mask)
    if mask >> fitted.feature[node] & 1:
        return below(left if row[fitted.feature[node]] <= fitted.threshold[node] else right)
    counts = fitted.weighted_n_node_samples
    return (counts[left] * below(left) + counts[right] * below(right)) / counts[node]


@pytest.mark.parametrize("index", ["shapley", "banzhaf"])
def test_with_no_background_the_game_is_that_of_the_trees_counts(index):
    model = tree.DecisionTreeRegressor(max_depth=9, random_state=0).fit(X, Y, sample_weight=1 + (X.e > 0))
    found = gt.ml.tree_values(model, X[:4], index=index)
    for k, row in enumerate(X[:4].to_numpy(np.float32)):
        table = [by_the_counts(model.tree_, row, mask) for mask in range(32)]
        exact = oracles.shapley(table) if index == "shapley" else oracles.semivalue(table, lambda _: 1 / 16)
        assert found[k] == pytest.approx(np.array(exact, float))
        assert found.base_value == pytest.approx(table[0])


@pytest.mark.parametrize(
    "model",
    [
        ensemble.ExtraTreesRegressor(3, random_state=0),
        ensemble.HistGradientBoostingRegressor(max_iter=8),
        xgboost.XGBRegressor(n_estimators=8, n_jobs=1),
        xgboost.XGBClassifier(n_estimators=8, n_jobs=1),
        lightgbm.LGBMRegressor(n_estimators=8, verbose=-1, n_jobs=1),
    ],
    ids=lambda x: type(x).__name__,
)
@pytest.mark.parametrize("background", [None, X[100:160]], ids=["path-dependent", "interventional"])
@pytest.mark.filterwarnings("ignore")
def test_against_shap(model, background):
    model.fit(X, Y > 0 if hasattr(model, "predict_proba") else Y)
    theirs = shap.TreeExplainer(model, background)(X[:50], check_additivity=False)
    ours = gt.ml.tree_values(model, X[:50], background)
    assert np.abs(ours).max() > 0.5
    assert np.abs(ours.error_of(theirs)).max() < 1e-5


@pytest.mark.parametrize("depth", [7, 9, 17, 33, 58, 70])
def test_a_path_may_test_any_number_of_features(depth):
    """The patterns pass each width of integer. The tree is a chain, in which a leaf's row has one feature."""
    train = np.vstack([np.eye(depth), np.zeros(depth)])
    model = tree.DecisionTreeRegressor(random_state=0).fit(train, np.append(1.5 ** np.arange(depth), 0))
    assert model.get_depth() >= depth - 1
    rows = (np.random.default_rng(0).random((12, depth)) < 2 / depth).astype(float)
    found, scale = gt.ml.tree_values(model, rows[:6], rows[6:]), 1e-12 * 1.5**depth
    for k in range(6):
        own = gt.shapley(gt.ml.tree_game(model, rows[k], rows[6:]))
        assert found[k] == pytest.approx(np.asarray(own), abs=scale)
    theirs = shap.TreeExplainer(model).shap_values(rows, check_additivity=False)
    alone = gt.ml.tree_values(model, rows)
    assert alone.base_value + np.sum(alone, axis=1) == pytest.approx(model.predict(rows), abs=scale)
    if depth < 20:  # deeper, shap's recurrence loses its digits
        assert np.asarray(alone) == pytest.approx(theirs)


def test_the_sizes_of_the_batches_change_nothing(monkeypatch):
    expected = [np.asarray(gt.ml.tree_values(FOREST, X[:300], x)) for x in (None, X[300:])]
    monkeypatch.setattr(patterns, "_CELLS_AT_ONCE", 1500)
    monkeypatch.setattr(payments, "_PAIRS_AT_ONCE", 50)
    monkeypatch.setattr(payments, "_KINDS_AT_ONCE", 7)
    monkeypatch.setattr(values, "_LONG", 100)
    for background, whole in zip((None, X[300:]), expected, strict=True):
        assert np.asarray(gt.ml.tree_values(FOREST, X[:300], background)) == pytest.approx(whole)


def test_memory_follows_the_rows_and_not_their_product():
    rows = np.random.default_rng(0).normal(size=(40_000, 5))
    model = ensemble.GradientBoostingRegressor(n_estimators=3, max_depth=5).fit(X.to_numpy(), Y)
    tracemalloc.start()
    gt.ml.tree_values(model, rows[:20_000], rows[20_000:])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * rows.nbytes


@pytest.mark.parametrize("game", [gt.ml.feature_game, gt.ml.tree_game, gt.ml.tree_values])
def test_a_weight_is_a_repeated_row(game):
    def solved(*arguments, **options):
        found = game(FOREST, X[:1], *arguments, **options)
        if game is gt.ml.tree_values:
            return [*found[0], found.base_value]
        return [*gt.shapley(found), found([])]

    counts = pd.Series(np.arange(70) % 4, X.index[:70])
    repeated = solved(X.loc[counts.index.repeat(counts)])
    assert solved(X[:70], weights=counts.to_numpy()) == pytest.approx(repeated)
    assert solved(X[:70], weights=counts[::-1] / 7) == pytest.approx(repeated)
    assert solved(X[:70]) != pytest.approx(repeated)


@pytest.mark.parametrize("game", [gt.ml.feature_game, gt.ml.tree_game, gt.ml.tree_values])
@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, 2, 3], "each of the 2 rows"),
        ([1, -1], "negative"),
        ([0, 0], "all be 0"),
        ([1, np.nan], "Weight 1 is nan"),
        (["a", "b"], "Weight 0"),
        (pd.Series([1, 2]), "matched by label"),
    ],
)
def test_bad_weights(game, weights, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        game(FOREST, X[:1], X[:2], weights=weights)


def test_labels_are_matched_and_kept():
    plain = gt.ml.tree_values(FOREST, X[:5], X[5:25]).to_pandas()
    assert (list(plain.index), list(plain.columns)) == (list(range(1000, 1005)), list("abcde"))
    turned = gt.ml.tree_values(FOREST, X[:5][list("cdeab")], X[5:25][list("edcba")])
    pd.testing.assert_frame_equal(turned.to_pandas()[list("abcde")], plain)
    assert turned.to_shap()[:, "b"].data == pytest.approx(X.b[:5].to_numpy())
    assert np.abs(turned.error_of(plain[::-1])).max() < 1e-12
    polars = gt.ml.tree_values(FOREST, pl.DataFrame(X[:5].to_dict("list")), X[5:25])
    assert np.asarray(polars) == pytest.approx(plain.to_numpy())
    with pytest.raises(TypeError):
        plain - turned


def test_values_of_another_game_or_shape_are_refused():
    ours = gt.ml.tree_values(FOREST, X[:5], X[5:25])
    with pytest.raises(gt.GameTheoryError, match="another game"):
        ours.error_of(shap.TreeExplainer(FOREST)(X[:5]))
    with pytest.raises(gt.GameTheoryError, match="shape"):
        ours.error_of(np.zeros((5, 4)))
    with pytest.raises(gt.GameTheoryError, match="index of theirs"):
        ours.error_of(ours.to_pandas().reset_index(drop=True))
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(ours)[0, 0] = 1


def test_the_beeswarm_takes_the_result():
    ax = Figure().subplots()
    shap.plots.beeswarm(gt.ml.tree_values(FOREST, X[:50]).to_shap(), ax=ax, plot_size=None, show=False)
    assert {x.get_text() for x in ax.get_yticklabels()} == set("abcde")


def test_a_tree_of_one_leaf_pays_nothing():
    found = gt.ml.tree_values(tree.DecisionTreeRegressor().fit(X, np.full(600, 7.0)), X[:3])
    assert (np.abs(found).max(), found.base_value) == (0, 7)


def test_progress_shows_when_asked(capsys):
    gt.ml.tree_values(FOREST, X[:2])
    assert not capsys.readouterr().err
    gt.ml.tree_values(FOREST, X[:2], progress=True)
    assert "leaves" in capsys.readouterr().err


def test_trees_that_do_not_give_the_models_output_are_refused(monkeypatch):
    monkeypatch.setattr(ensemble.RandomForestRegressor, "predict", lambda self, rows: rows.a.to_numpy())
    monkeypatch.setattr("gametheory.ml.trees.readers._is_the_librarys_own", lambda *_: True)
    with pytest.raises(gt.GameTheoryError, match="its trees add up to"):
        gt.ml.tree_values(FOREST, X[:5])


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ((FOREST, X[:2]), {"index": "sii"}, "index must be one of"),
        ((FOREST, X[:2]), {"weights": [1, 1]}, "no background"),
        ((FOREST, X[:0]), {}, "at least one row"),
        ((FOREST, X[:2].to_numpy()[:, :4], X[:2].to_numpy()), {}, "rows has 4 features"),
        ((FOREST, X[:2].rename(columns={"a": "z"})), {}, "lacks"),
        ((linear_model.Ridge().fit(X, Y), X[:2]), {}, "cannot read this Ridge"),
    ],
)
def test_bad_input(arguments, options, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.tree_values(*arguments, **options)


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(values, "_MOST_CELLS", 100)
    with pytest.raises(gt.LimitError, match="cells"):
        gt.ml.tree_values(FOREST, X)
