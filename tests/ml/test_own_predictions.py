"""A model's game is that model's: both functions, each library and each container, against brute force."""

import functools
import pickle
import threading

import lightgbm
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xgboost
from scipy import sparse
from sklearn import cluster, compose, ensemble, linear_model, mixture, multiclass, preprocessing, svm, tree
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import gametheory as gt
from gametheory.ml import feature_game, tree_game

both = pytest.mark.parametrize("game", [feature_game, tree_game])
RNG = np.random.default_rng(0)
NAMES = ["age", "net pay", "debt"]
X = RNG.integers(-2, 3, size=(200, 3)).astype(float)
Y = X[:, 0] + 3 * (X[:, 1] == 0) * X[:, 2] + 2 * (X[:, 0] == 0) * X[:, 1]
FRAME = pd.DataFrame(X, columns=NAMES)
POINT, BACKGROUND = np.array([[0.0, 0, 2]]), np.array([[1.0, -2, 0], [-1, 0, -2], [2, 1, -1]])
TWO, THREE = (Y > 0).astype(int), np.digitize(Y, [-1, 1])
XGB, LGB = {"n_estimators": 4, "n_jobs": 1}, {"n_estimators": 4, "n_jobs": 1, "verbose": -1}


def xgboost_booster(rows, y, **settings):
    return xgboost.train({"nthread": 1, **settings}, xgboost.DMatrix(rows, y), 4)


def lightgbm_booster(rows, y, **settings):
    return lightgbm.train({"num_threads": 1, "verbose": -1, **settings}, lightgbm.Dataset(rows, y), 4)


REGRESSORS = {
    "forest": lambda *data: ensemble.RandomForestRegressor(3, random_state=0).fit(*data),
    "boosting": lambda *data: ensemble.GradientBoostingRegressor(n_estimators=4).fit(*data),
    "histogram": lambda *data: ensemble.HistGradientBoostingRegressor(max_iter=4).fit(*data),
    "xgboost": lambda *data: xgboost.XGBRegressor(**XGB).fit(*data),
    "lightgbm": lambda *data: lightgbm.LGBMRegressor(**LGB).fit(*data),
    "xgboost booster": xgboost_booster,
    "lightgbm booster": lightgbm_booster,
}


def own_predict(model):
    return model.inplace_predict if isinstance(model, xgboost.Booster) else model.predict


def table(predict, point=POINT, background=BACKGROUND):
    """The worth of each coalition in the order of bitmasks, by the definition."""
    n = point.shape[1]
    members = [[mask >> i & 1 for i in range(n)] for mask in range(2**n)]
    return pytest.approx([predict(np.where(x, point, background)).mean() for x in members], abs=1e-5)


def worths(v, players=None):
    players = players or v.players
    return [v([x for i, x in enumerate(players) if mask >> i & 1]) for mask in range(2**v.n)]


# Containers

PLAIN = {
    "float64": np.array,
    "float32": lambda rows: rows.astype(np.float32),
    "integers": lambda rows: rows.astype(int),
    "objects": lambda rows: rows.astype(object),
    "lists": np.ndarray.tolist,
    "sparse matrix": sparse.csr_matrix,
    "sparse array": sparse.csc_array,
}


@both
@pytest.mark.parametrize("name", REGRESSORS)
@pytest.mark.filterwarnings("ignore:Converting data to scipy")
def test_every_pair_of_containers(game, name):
    model = REGRESSORS[name](X, Y)

    def as_read(rows, kind):
        """XGBoost takes a cell that a sparse matrix leaves out for missing."""
        return np.where(rows == 0, np.nan, rows) if "xgboost" in name and "sparse" in kind else rows

    for first, make_point in PLAIN.items():
        for second, make_background in PLAIN.items():
            v = game(model, make_point(POINT), make_background(BACKGROUND))
            expected = table(own_predict(model), as_read(POINT, first), as_read(BACKGROUND, second))
            assert list(np.asarray(v)) == expected, (first, second)


@both
@pytest.mark.parametrize("name", ["lightgbm", "lightgbm booster"])
@pytest.mark.parametrize("kind", [float, int, object])
def test_times_that_float32_cannot_tell_apart(game, name, kind):
    times = (1_700_000_000 + np.arange(60)[:, None]).astype(kind)
    model = REGRESSORS[name](times.astype(float), np.arange(60) >= 30)
    assert worths(game(model, times[59], times[:1])) == pytest.approx(model.predict(times[[0, 59]]))


@both
@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_a_conversion_that_the_model_would_notice_is_refused(game, kind):
    times = 1_700_000_000 + np.arange(60)[:, None]
    model = REGRESSORS["lightgbm"](times.astype(float), np.arange(60) >= 30)
    with pytest.raises(gt.GameTheoryError, match=r"turns a dense array of int64 into .*float64"):
        game(model, times[59], kind(times[:1].astype(float)))


@pytest.mark.parametrize("name", ["histogram", "xgboost", "lightgbm", "lightgbm booster"])
@pytest.mark.parametrize("odd", [np.inf, -np.inf, np.nan, -float(np.float32(1e-35))])
def test_infinite_and_missing_values(name, odd):
    holes = np.where(RNG.random(X.shape) < 0.3, np.nan, X)
    model = REGRESSORS[name](holes, Y + 9 * np.isnan(holes[:, 0]) * (X[:, 2] > 0))
    for pair in (np.array([[odd, 0, 2]]), BACKGROUND), (holes[:1], np.array([[odd, odd, 2], [odd, 1, -2]])):
        assert worths(tree_game(model, *pair)) == table(model.predict, *pair)


@pytest.mark.parametrize("code", [-0.5, 0.5, 99])
@pytest.mark.parametrize("library", ["xgboost", "lightgbm"])
def test_numbers_that_are_no_category(library, code):
    rows, y = X + 2, 5 * (X[:, 0] == -2) * X[:, 1]
    if library == "xgboost":
        model = xgboost.XGBRegressor(enable_categorical=True, feature_types=list("cqq"), **XGB).fit(rows, y)
    else:
        model = lightgbm.LGBMRegressor(**LGB).fit(rows, y, categorical_feature=[0])
    point = np.array([[code, 4, 0]])
    assert worths(tree_game(model, point, rows[:9])) == table(model.predict, point, rows[:9])


def test_categories_whose_names_xgboost_cuts():
    frame = FRAME.assign(age=pd.Categorical.from_codes((X[:, 0] + 2).astype(int), ["é", "b", "Üx", "c", "d"]))
    model = xgboost.XGBRegressor(enable_categorical=True, **XGB).fit(frame, Y)
    plain, trees = (worths(game(model, frame[:1], frame[1:9])) for game in (feature_game, tree_game))
    assert trees == pytest.approx(plain, abs=1e-5)
    turned = frame.assign(age=frame.age.cat.reorder_categories(["b", "é", "Üx", "c", "d"]))
    if np.array_equal(model.predict(turned), model.predict(frame)):  # XGBoost 3.4 keeps the names whole
        assert worths(tree_game(model, turned[:1], turned[1:9])) == pytest.approx(plain, abs=1e-5)
    else:
        with pytest.raises(gt.GameTheoryError, match="categories that the model was fitted on"):
            tree_game(model, turned[:1], turned[1:9])


@both
@pytest.mark.parametrize("kind", [xgboost.XGBRegressor, lightgbm.LGBMRegressor])
def test_numbers_that_could_be_categories_or_their_codes(game, kind):
    frame = FRAME.assign(age=pd.Categorical(FRAME.age.astype(int)))
    options = XGB | {"enable_categorical": True} if kind is xgboost.XGBRegressor else LGB
    model = kind(**options).fit(frame, Y)
    assert game(model, frame.iloc[0], frame[1:5])(NAMES) == pytest.approx(model.predict(frame[:1])[0])
    assert game(model, frame[:1], frame.iloc[1])([]) == pytest.approx(model.predict(frame[1:2])[0])
    for x in X[0], X[0].astype(object):
        with pytest.raises(gt.GameTheoryError, match="values or their codes"):
            game(model, x, frame[1:5])


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (lambda rows: rows[:, 0] - rows[:, 0].mean(), "other rows of a batch"),
        (lambda rows: RNG.random(len(rows)), "random"),
        (lambda rows: np.where(rows[:, 0] == 0, np.nan, 1), "nan for x"),
        (lambda rows: rows[1:, 0], "for each row"),
        (linear_model.Ridge(), "not fitted"),
        (xgboost.XGBClassifier(), "NotFittedError"),
    ],
)
def test_what_has_no_prediction_of_its_own_is_refused(model, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        feature_game(model, POINT, BACKGROUND)


@pytest.mark.parametrize(
    ("base", "settings"),
    [(ensemble.HistGradientBoostingRegressor, {"max_iter": 4}), (lightgbm.LGBMRegressor, LGB)],
)
def test_a_subclass_is_taken_at_its_word(base, settings):
    class Capped(base):
        def predict(self, rows, **options):
            return np.minimum(super().predict(rows, **options), 1)

    model = Capped(**settings).fit(X, Y)
    assert worths(feature_game(model, POINT, BACKGROUND)) == table(model.predict)
    with pytest.raises(gt.GameTheoryError, match="overrides predict"):
        tree_game(model, POINT, BACKGROUND)


@both
def test_a_booster_that_kept_the_trees_after_its_best(game):
    model = lightgbm.train(
        {"verbose": -1, "num_threads": 1, "early_stopping_round": 3},
        lightgbm.Dataset(X, Y),
        valid_sets=[lightgbm.Dataset(X, Y / 3)],
        keep_training_booster=True,
    )
    assert model.best_iteration < model.num_trees()
    assert worths(game(model, POINT, BACKGROUND)) == table(model.predict)


def test_the_check_of_the_trees_sees_a_changed_output():
    class Doubled(ensemble.HistGradientBoostingRegressor):
        def _raw_predict(self, rows, **options):
            return 2 * super()._raw_predict(rows, **options)

    with pytest.raises(gt.GameTheoryError, match="the model itself gives"):
        tree_game(Doubled(max_iter=3).fit(X, Y), POINT, BACKGROUND)


# Later changes


@both
@pytest.mark.parametrize("name", REGRESSORS)
def test_a_game_outlives_a_refit_and_an_edit(game, name):
    model, point, background = REGRESSORS[name](X, Y), POINT.copy(), BACKGROUND.copy()
    expected, v = table(own_predict(model)), game(model, point, background)
    if isinstance(model, xgboost.Booster):
        model.update(xgboost.DMatrix(X, -Y), 4)
    elif isinstance(model, lightgbm.Booster):
        model.model_from_string(lightgbm_booster(X, -Y).model_to_string())
    else:
        model.fit(X, -Y)
    point[:], background[:] = 1, 2
    assert worths(v) == expected
    assert worths(pickle.loads(pickle.dumps(v))) == expected


@pytest.mark.parametrize("frame", [functools.partial(pd.DataFrame, copy=False), pl.from_numpy])
def test_a_frame_that_shares_the_users_memory(frame):
    cells = np.asfortranarray(BACKGROUND)
    v = feature_game(lambda rows: np.asarray(rows) @ [1, 2, 3], POINT, frame(cells))
    cells[:] = 0
    assert worths(v) == table(lambda rows: rows @ [1, 2, 3])


def test_a_step_that_works_in_place_changes_no_rows():
    model = make_pipeline(preprocessing.StandardScaler(copy=False), linear_model.Ridge()).fit(X.copy(), Y)
    point, background = POINT.copy(), BACKGROUND.copy()
    assert worths(feature_game(model, point, background)) == table(model.predict)
    assert (point.tolist(), background.tolist()) == (POINT.tolist(), BACKGROUND.tolist())


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_model_that_cannot_be_copied_is_watched(is_locked):
    model = linear_model.Ridge().fit(X, Y)
    model.lock = threading.Lock()
    v = feature_game(model if is_locked else lambda rows: model.predict(rows), POINT, BACKGROUND)
    assert worths(v) == table(model.predict)
    model.fit(X, -Y)
    with pytest.raises(gt.GameTheoryError, match="has changed since"):
        v([0])


# Classes


def by_class(scores):
    """A column for each class, also where two share one probability."""
    return np.column_stack([1 - scores, scores]) if scores.ndim == 1 else scores


CLASSIFIERS = {
    "forest": lambda y: ensemble.RandomForestClassifier(3, random_state=0).fit(X, y),
    "boosting": lambda y: ensemble.GradientBoostingClassifier(n_estimators=4).fit(X, y),
    "histogram": lambda y: ensemble.HistGradientBoostingClassifier(max_iter=4).fit(X, y),
    "xgboost": lambda y: xgboost.XGBClassifier(**XGB).fit(X, y),
    "lightgbm": lambda y: lightgbm.LGBMClassifier(**LGB).fit(X, y),
    "xgboost booster": lambda y: CLASSIFIERS["xgboost"](y).get_booster(),
    "lightgbm booster": lambda y: CLASSIFIERS["lightgbm"](y).booster_,
}
LABELS = [[0, 1], [0, 1, 2], [7, 3], [2, 1, 3], ["yes", "no"], [True, False]]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        (name, x)
        for name in CLASSIFIERS
        for x in (LABELS[:2] if "xgb" in name or "booster" in name else LABELS)
    ],
    ids=str,
)
def test_both_functions_mean_the_same_by_a_class(name, labels):
    model = CLASSIFIERS[name](np.array(labels)[TWO if len(labels) == 2 else THREE])
    predict, classes = getattr(model, "predict_proba", own_predict(model)), sorted(labels)
    for k, label in enumerate(classes):
        v = feature_game(model, POINT, BACKGROUND, output=label)
        assert worths(v) == table(lambda rows, k=k: by_class(predict(rows))[:, k])

    # With one background row, the link turns the margins' games into the probabilities' games.
    plain, trees = (
        np.array([worths(game(model, POINT, BACKGROUND[:1], output=x)) for x in classes])
        for game in (feature_game, tree_game)
    )
    if name != "forest":
        trees = 1 / (1 + np.exp(-trees)) if len(labels) == 2 else np.exp(trees) / np.exp(trees).sum(axis=0)
    assert trees == pytest.approx(plain, abs=1e-5)

    for game in feature_game, tree_game:
        if len(labels) == 2:
            assert worths(game(model, POINT, X[:9])) == worths(game(model, POINT, X[:9], output=classes[1]))
        else:
            with pytest.raises(gt.GameTheoryError, match="Choose one with output"):
                game(model, POINT, BACKGROUND)
        with pytest.raises(gt.GameTheoryError, match="must be one of"):
            game(model, POINT, BACKGROUND, output=9)


@both
def test_a_position_that_spells_another_label_is_refused(game):
    model = tree.DecisionTreeClassifier().fit(X, np.array(["1", "2"])[TWO])
    with pytest.raises(gt.GameTheoryError, match="must be one of the classes '1', '2'"):
        game(model, POINT, BACKGROUND, output=1)


def test_a_shared_margin_is_negated_for_the_first_class():
    machine, booster = svm.SVC().fit(X, TWO), xgboost_booster(X, TWO, objective="binary:logitraw")
    for model, margin in (machine.decision_function,) * 2, (booster, booster.inplace_predict):
        v = feature_game(model, POINT, BACKGROUND, output=0)
        assert worths(-1 * v) == table(margin)


CODERS = {
    "no probabilities": lambda: svm.SVC().fit(X, TWO),
    "clusters": lambda: cluster.KMeans(2, n_init=1).fit(X),
    "pipeline": lambda: make_pipeline(preprocessing.StandardScaler(), cluster.KMeans(3, n_init=1)).fit(X),
    "search": lambda: GridSearchCV(cluster.KMeans(n_init=1), {"n_clusters": [3]}, cv=2).fit(X),
    "outliers": lambda: ensemble.IsolationForest(n_estimators=3).fit(X),
    "softmax": lambda: xgboost_booster(X, THREE, objective="multi:softmax", num_class=3),
    "hinge": lambda: xgboost.XGBRegressor(objective="binary:hinge", **XGB).fit(X, TWO),
}


@pytest.mark.parametrize("name", CODERS)
@pytest.mark.parametrize("output", [None, 0])
def test_codes_are_never_averaged(name, output):
    with pytest.raises(gt.GameTheoryError, match="codes of classes or clusters"):
        feature_game(CODERS[name](), POINT, BACKGROUND, output=output)


def test_codes_are_not_averaged_through_a_method_or_a_function():
    model = tree.DecisionTreeClassifier(random_state=0).fit(X, THREE)
    for function in model.predict, functools.partial(model.predict), lambda rows: model.predict(rows):
        with pytest.raises(gt.GameTheoryError, match="Pass its predict_proba"):
            feature_game(function, POINT, X)
    for amount in (
        lambda rows: model.predict(rows) == 2,
        lambda rows: np.take([5, 10, 20], model.predict(rows)),
    ):
        assert worths(feature_game(amount, POINT, BACKGROUND)) == table(amount)


def test_a_component_of_a_mixture_has_a_probability():
    model = mixture.GaussianMixture(3, random_state=0).fit(X)
    v = feature_game(model, POINT, BACKGROUND, output=2)
    assert worths(v) == table(lambda rows: model.predict_proba(rows)[:, 2])


@pytest.mark.parametrize(
    "model", [multiclass.OneVsRestClassifier(linear_model.LogisticRegression()), xgboost.XGBClassifier(**XGB)]
)
def test_two_targets_are_not_two_classes(model):
    model.fit(X, np.column_stack([TWO, X[:, 1] > 0]))
    v = feature_game(model, POINT, BACKGROUND, output=0)
    assert worths(v) == table(lambda rows: model.predict_proba(rows)[:, 0])
    with pytest.raises(gt.GameTheoryError, match="Choose one with output"):
        feature_game(model, POINT, BACKGROUND)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: tree.DecisionTreeClassifier().fit(X, np.column_stack([TWO, THREE])), "several targets"),
        (lambda: svm.SVC(decision_function_shape="ovo").fit(X, THREE).decision_function, "pairs of classes"),
        (lambda: xgboost.XGBClassifier(objective="binary:logitraw", **XGB).fit(X, TWO), "between 0 and 1"),
    ],
)
def test_scores_that_are_not_a_classs_are_refused(make, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        feature_game(make(), POINT, BACKGROUND, output=1)


def test_a_column_of_a_frame_of_outputs_goes_by_its_label():
    v = feature_game(lambda rows: pd.DataFrame(rows, columns=[2, 0, 1]), POINT, BACKGROUND, output=2)
    assert worths(v) == table(lambda rows: rows[:, 0])


# Labels


def in_pandas(rows, order):
    return pd.DataFrame(rows, columns=NAMES)[order]


def in_polars(rows, order):
    return pl.DataFrame(rows, schema=NAMES, orient="row").select(order)


LABELLED = {
    "pandas": in_pandas,
    "polars": in_polars,
    "series": lambda rows, order: in_pandas(rows, order).iloc[0],
    "mapping": lambda rows, order: in_pandas(rows, order).iloc[0].to_dict(),
}
TURNED, TURNED_BACK = NAMES[1:] + NAMES[:1], NAMES[2:] + NAMES[:2]


@both
@pytest.mark.parametrize("name", REGRESSORS)
@pytest.mark.filterwarnings("error")
def test_labels_are_matched_in_any_order(game, name):
    model = REGRESSORS[name](FRAME, Y)
    expected = table(lambda rows: own_predict(model)(in_pandas(rows, NAMES)))
    libraries = [in_pandas] if "xgboost" in name else [in_pandas, in_polars]  # it needs pyarrow for Polars
    for kind, make_point in LABELLED.items():
        for make_background in libraries:
            for first, second, players in (
                (TURNED, NAMES, None),
                (NAMES, TURNED, None),
                (TURNED_BACK, TURNED, NAMES[::-1]),
            ):
                v = game(
                    model, make_point(POINT, first), make_background(BACKGROUND, second), players=players
                )
                assert list(v.players) == (players or second)
                assert worths(gt.Game(v), NAMES) == expected, (kind, first, second)


@both
@pytest.mark.parametrize("name", REGRESSORS)
def test_labels_that_do_not_match_are_refused(game, name):
    model, turned = REGRESSORS[name](FRAME, Y), FRAME[TURNED]
    other = FRAME.rename(columns={"debt": "loan"})
    for x, background, options, cause in [
        (other[:1], FRAME, {}, "lacks 'debt'"),
        (other[:1], other, {}, "lacks 'debt'"),
        (pd.Series(X[0]), FRAME, {}, "lacks 'age'"),
        (FRAME[:1], FRAME, {"players": ["debt", "age", "pay"]}, "lacks 'net pay'"),
        (FRAME[:1], FRAME, {"players": TURNED, "groups": list("ppq")}, "Leave players out"),
        (FRAME[:1], FRAME, {"groups": pd.Series(list("ppq"))}, "groups is matched by label"),
        (X[0], turned, {}, "x has no labels"),
        (turned.iloc[0], X, {}, "background has no labels"),
        (X[0], X, {"players": TURNED}, "x has no labels"),
        (FRAME[:1], [FRAME.iloc[0], turned.iloc[1]], {}, "in one frame"),
    ]:
        with pytest.raises(gt.GameTheoryError, match=cause):
            game(model, x, background, **options)


@both
@pytest.mark.parametrize(
    "groups",
    [
        pd.Series({"debt": "q", "age": "p", "net pay": "q"}),
        pd.Series({"p": ["age"], "q": ["debt", "net pay"]}),
        pl.DataFrame({"debt": ["q"], "age": ["p"], "net pay": ["q"]}),
        {"p": [2], "q": [0, 1]},
        ["q", "q", "p"],
    ],
    ids=lambda x: type(x).__name__,
)
def test_groups_go_by_label_or_by_the_users_columns(game, groups):
    model = REGRESSORS["lightgbm booster"](FRAME, Y)
    v = game(model, in_pandas(POINT, NAMES), in_pandas(BACKGROUND, TURNED), groups=groups)
    assert v(["p"]) == pytest.approx(model.predict(np.where([1, 0, 0], POINT, BACKGROUND)).mean())


@both
@pytest.mark.parametrize(
    "players", [["pay", "debt", "years"], pd.Series({"age": "years", "debt": "debt", "net pay": "pay"})]
)
def test_players_may_rename_the_columns(game, players):
    model = REGRESSORS["lightgbm booster"](FRAME, Y)
    v = game(model, in_pandas(POINT, NAMES), in_pandas(BACKGROUND, TURNED), players=players)
    assert worths(v, ["years", "pay", "debt"]) == table(model.predict)


def test_a_named_tuple_has_labels_and_a_pipeline_has_its_steps_names():
    frame = FRAME.set_axis(list("abc"), axis="columns")
    model = make_pipeline("passthrough", lightgbm.LGBMRegressor(**LGB)).fit(frame, Y)
    v = feature_game(model, next(frame[list("cab")].itertuples(index=False)), frame[list("bca")][1:5])
    assert worths(v, list("abc")) == table(model[-1].booster_.predict, X[:1], X[1:5])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_pipeline_picks_its_columns_by_name(frame):
    cells = {"town": list("abcabc"), "rooms": [1, 2, 3, 4, 5, 7], "id": list(range(6))}
    steps = compose.make_column_transformer(
        (preprocessing.OneHotEncoder(), ["town"]), (preprocessing.StandardScaler(), ["rooms"])
    )
    model = make_pipeline(steps, linear_model.Ridge()).fit(frame(cells), [1, 5, 2, 8, 3, 9])
    background = frame({"rooms": [1, 2], "town": ["a", "b"]})
    v = feature_game(model, {"town": "c", "rooms": 2.5}, background)
    assert v(["rooms"]) == pytest.approx(
        model.predict(frame({"town": ["a", "b"], "rooms": [2.5, 2.5]})).mean()
    )


@pytest.mark.parametrize(
    "x", [["b", 2.0, None, 1], pd.DataFrame({"a": ["b"], "b": 2.0, "c": np.nan, "d": 1})]
)
def test_polars_columns_keep_their_types(x):
    schema = {"a": pl.Enum(["b", "a"]), "b": pl.Int8, "c": pl.Boolean, "d": pl.Float32}
    background, seen = pl.DataFrame([["a", 1, True, 0.5]], schema=schema, orient="row"), []
    feature_game(lambda rows: seen.append(rows) or np.zeros(len(rows)), x, background)(list("abc"))
    assert (seen[-1].schema, seen[-1].rows()) == (background.schema, [("b", 2, None, 0.5)])
