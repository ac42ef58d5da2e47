"""Every function on data matches labels, and keeps a copy. The oracle is the same call on plain arrays."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import make_scorer, mean_squared_error
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

import gametheory as gt
from gametheory.ml import data_game, equity_scorer, knn_game

RNG = np.random.default_rng(0)
X, X_TEST = RNG.normal(size=(6, 3)) * [9, 3, 1], RNG.normal(size=(20, 3)) * [9, 3, 1]
Y, Y_TEST = (X[:, 0] > np.median(X[:, 0])).astype(int), (X_TEST[:, 0] > 0).astype(int)
GROUPS, SUBGROUPS = np.array(list("aabbcd")), np.repeat(["young", "old"], [7, 13])
PLAIN = {"x": X, "y": Y, "x_test": X_TEST, "y_test": Y_TEST, "groups": GROUPS, "subgroups": SUBGROUPS}
NEAREST = make_pipeline(FunctionTransformer(np.asarray), KNeighborsClassifier(1))  # it checks no names
GAMES = {
    "data": lambda *data, groups, subgroups: data_game(NEAREST, *data),
    "groups": lambda *data, groups, subgroups: data_game(NEAREST, *data, groups=groups),
    "equity": lambda *data, groups, subgroups: data_game(NEAREST, *data, scoring=equity_scorer(subgroups)),
    "knn": lambda *data, groups, subgroups: knn_game(*data, k=1),
}
INDEXED = [(game, part) for game in GAMES for part in ("y", "y_test")]
INDEXED += [("groups", "groups"), ("equity", "subgroups")]


def made(game, parts):
    x, y, x_test, y_test, groups, subgroups = parts.values()
    return GAMES[game](x, y, x_test, y_test, groups=groups, subgroups=subgroups)


def table(v):
    return np.asarray(v).tolist()


def in_pandas(**changed):
    parts = {}
    for name, data in PLAIN.items():
        index = 10 * np.arange(len(data))[::-1]
        parts[name] = pd.DataFrame(data, index, list("abc")) if data.ndim == 2 else pd.Series(data, index)
    return parts | changed


def in_polars(**changed):
    parts = {
        name: pl.DataFrame(data, list("abc")) if data.ndim == 2 else pl.Series(data)
        for name, data in PLAIN.items()
    }
    return parts | changed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("train", [in_pandas, in_polars])
@pytest.mark.parametrize("test", [in_pandas, in_polars])
def test_test_columns_are_matched_by_name(game, train, test):
    x_test = test()["x_test"]
    assert table(made(game, train(x_test=x_test[["c", "a", "b"]]))) == table(made(game, PLAIN))
    with pytest.raises(gt.GameTheoryError, match=r"X_test is matched by label.*lacks 'c'"):
        made(game, train(x_test=x_test[["a", "b"]]))


@pytest.mark.parametrize(("game", "part"), INDEXED)
@pytest.mark.parametrize("form", [pd.Series.copy, pd.Series.to_frame], ids=["series", "frame"])
def test_rows_are_matched_by_index(game, part, form):
    series = in_pandas()[part]
    shuffled = form(series.sample(frac=1, random_state=0))
    assert table(made(game, in_pandas(**{part: shuffled}))) == table(made(game, PLAIN))
    with pytest.raises(gt.GameTheoryError, match=f"{part}.* is matched by label"):
        made(game, in_pandas(**{part: form(series.reset_index(drop=True))}))
    with pytest.raises(gt.GameTheoryError, match="a label repeats"):
        made(game, in_pandas(**{part: form(series.rename({10: 0}))}))


@pytest.mark.parametrize(("game", "part"), INDEXED[:-1])
def test_a_mapping_is_matched_by_its_keys(game, part):
    by_label, by_position = in_pandas()[part][::-1].to_dict(), dict(reversed(list(enumerate(PLAIN[part]))))
    wanted = table(made(game, PLAIN))
    assert table(made(game, in_pandas(**{part: by_label}))) == wanted
    assert table(made(game, PLAIN | {part: by_position})) == wanted


@pytest.mark.parametrize("game", GAMES)
def test_one_index_may_repeat_labels(game):
    parts = {name: data.set_axis([7] * len(data)) for name, data in in_pandas().items()}
    assert table(made(game, parts)) == table(made(game, PLAIN))


@pytest.mark.parametrize(("game", "part"), INDEXED[-2:])
def test_the_targets_label_the_rows_of_an_array(game, part):
    parts = in_pandas(x=X, x_test=X_TEST, **{part: in_pandas()[part].sample(frac=1, random_state=0)})
    assert table(made(game, parts)) == table(made(game, PLAIN))


def test_an_equity_scorer_matches_labels_by_itself():
    parts, model = in_pandas(), KNeighborsClassifier(1).fit(in_pandas()["x"], Y)
    accuracies = pd.Series(model.predict(parts["x_test"]) == Y_TEST).groupby(SUBGROUPS).mean()
    score = equity_scorer(parts["subgroups"][::-1])(model, parts["x_test"], parts["y_test"].sort_values())
    assert score == pytest.approx(1 - np.ptp(accuracies))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_several_targets_are_matched_by_name(frame):
    y, y_test = frame({"p": X[:, 0], "q": X[:, 1]}), frame({"q": X_TEST[:, 1], "p": X_TEST[:, 0]})
    wanted = Ridge().fit(X, X[:, :2]).score(X_TEST, X_TEST[:, :2])
    assert data_game(Ridge(), X, y, X_TEST, y_test)(range(6)) == pytest.approx(wanted)


def test_a_kernels_columns_are_matched_with_its_rows():
    names = list("uvwxyz")
    kernel, to_test = pd.DataFrame(X @ X.T, names, names), pd.DataFrame(X_TEST @ X.T, columns=names)
    v = data_game(SVC(kernel="precomputed"), kernel[names[::-1]], Y, to_test[list("xyzuvw")], Y_TEST)
    assert table(v) == table(data_game(SVC(kernel="linear"), X, Y, X_TEST, Y_TEST))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "view",
    [
        lambda data: data,
        lambda data: (pd.DataFrame if data.ndim == 2 else pd.Series)(data, copy=False),
        lambda data: (pl.DataFrame if data.ndim == 2 else pl.Series)(data),
    ],
    ids=["numpy", "pandas", "polars"],
)
def test_a_later_edit_of_the_data_changes_no_game(game, view):
    arrays = {name: np.array(data, order="F") for name, data in PLAIN.items()}
    v = made(game, {name: view(data) for name, data in arrays.items()})
    for data in arrays.values():
        data[:] = data[0]
    assert table(v) == table(made(game, PLAIN))


def test_a_later_change_of_the_model_or_the_scorer_changes_no_game():
    model, weights = make_pipeline(Ridge()), np.arange(20.0)
    wanted = mean_squared_error(Y_TEST, Ridge().fit(X, Y).predict(X_TEST), sample_weight=weights)
    v = data_game(model, X, Y, X_TEST, Y_TEST, scoring=make_scorer(mean_squared_error, sample_weight=weights))
    model.set_params(ridge__alpha=1e6).fit(X_TEST, Y_TEST)
    weights[10:] = 0
    assert v(range(6)) == pytest.approx(wanted)


DAYS = np.repeat(np.array(["2020-02-01", "2020-01-01"], "datetime64[ns]"), 3)


@pytest.mark.parametrize(
    "groups",
    [DAYS, list(DAYS), DAYS[:, None], pd.Series(DAYS), pl.Series(DAYS), pl.DataFrame({"day": DAYS})],
    ids=range(6),
)
def test_dates_stay_dates(groups):
    v = data_game(Ridge(), X, Y, X_TEST, Y_TEST, groups=groups)
    assert [str(day)[:10] for day in v.players] == ["2020-01-01", "2020-02-01"]


@pytest.mark.parametrize(
    "groups",
    [
        [1.0] * 5 + [np.nan],
        np.append(DAYS[:5], np.datetime64("NaT")),
        pd.Categorical([*"aabbc", None]),
        pl.Series([*"aabbc", None]),
        pl.DataFrame({"site": [1, 1, 2, 2, 3, None]}),
    ],
    ids=range(5),
)
def test_what_is_missing_is_no_group(groups):
    with pytest.raises(gt.GameTheoryError, match="Row 5 of groups has no label"):
        data_game(Ridge(), X, Y, X_TEST, Y_TEST, groups=groups)


@pytest.mark.parametrize("groups", ["region", set("abcdef"), pl.DataFrame(X)], ids=type)
def test_groups_are_a_vector(groups):
    with pytest.raises(gt.GameTheoryError, match="one label for each row"):
        data_game(Ridge(), X, Y, X_TEST, Y_TEST, groups=groups)
