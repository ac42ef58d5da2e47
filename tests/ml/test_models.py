import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import gametheory as gt

RNG = np.random.default_rng(0)
X, X_TEST = RNG.normal(size=(8, 2)), RNG.normal(size=(10, 2))
Y, Y_TEST = np.array(list("abaabbab")), np.array(list("aaaaaaabbb"))


@pytest.mark.parametrize("k", [1, 3, 5, 9])
@pytest.mark.parametrize("n", [1, 2, 5, 8])
def test_counting_neighbours_matches_the_table(k, n):
    def accuracy(members):
        nearest = (
            sorted(members, key=lambda p, x=x: ((X[p].round() - x) ** 2).sum() + p / 99)[:k]
            for x in X_TEST.round()
        )
        return (
            np.mean(
                [
                    np.sign(sum(1 if Y[p] == y else -1 for p in ps))
                    for ps, y in zip(nearest, Y_TEST, strict=True)
                ]
            )
            / 2
            + 0.5
        )

    v, plain = gt.ml.knn_game(X[:n].round(), Y[:n], X_TEST.round(), Y_TEST, k=k), gt.FunctionGame(accuracy, n)
    for solve in (
        np.asarray,
        gt.shapley,
        gt.banzhaf,
        lambda game: gt.beta_shapley(game, 16, 0.5),
        lambda game: gt.semivalue(game, [0] * (n - 1) + [1]),
        lambda game: gt.extended_shapley(game, 0.5).to_pandas(),
        lambda game: gt.learning_curves(game).algorithm,
    ):
        assert list(solve(v)) == pytest.approx(list(solve(plain)), abs=1e-13)


def test_many_neighbours_stay_efficient():
    x = RNG.normal(size=(6000, 3))
    y = x[:, 0] + RNG.normal(size=6000) > 0
    v = gt.ml.knn_game(x[20:], y[20:], x[:20], y[:20], k=51)
    values, accuracy = (
        gt.extended_shapley(v, 0.5),
        KNeighborsClassifier(51).fit(x[20:], y[20:]).score(x[:20], y[:20]),
    )
    assert sum(values.data) + values.algorithm == pytest.approx(accuracy - 0.5, abs=1e-10)
    assert np.mean(gt.learning_curves(v).algorithm) - 0.5 == pytest.approx(values.algorithm, abs=1e-9)


def test_a_data_game_fits_or_follows_its_policy():
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(3))
    v = gt.ml.data_game(model, pd.DataFrame(X), pd.Series(Y), pd.DataFrame(X_TEST), Y_TEST, floor=False)
    assert v(range(5)) == model.fit(X[:5], Y[:5]).score(X_TEST, Y_TEST)
    assert [v([]), v([0, 2, 3]), v([1]), v([0, 1])] == pytest.approx([0.5, 0.7, 0.3, 0.5])
    assert v.fallbacks == {"empty": 1, "one class": 2, "too small": 1}


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss", "balanced_accuracy"])
def test_the_policy_serves_other_scorers(scoring):
    v = gt.ml.data_game(LogisticRegression(), X, Y, X_TEST, Y_TEST, scoring=scoring, groups=list("zzyyxxww"))
    assert v.players == tuple("wxyz")
    assert sum(gt.shapley(v)) == pytest.approx(v(v.players) - v([]))


def test_an_estimate_counts_fallbacks_from_its_workers():
    v = gt.ml.data_game(DecisionTreeClassifier(), X, Y, X_TEST, Y_TEST, fallback=0)
    one, two = (gt.estimate_shapley(v, budget=100, n_jobs=jobs) for jobs in (1, 2))
    assert (one, one.fallbacks) == (two, two.fallbacks)
    assert one.fallbacks["one class"] > 10


@pytest.mark.parametrize("scoring", [lambda *_: float("nan"), lambda *_: 1 / 0])
def test_a_failure_names_the_coalition(scoring):
    with pytest.raises(gt.GameTheoryError, match=r"\{2, 5\}"):
        gt.ml.data_game(LinearRegression(), X, X[:, 0], X_TEST, X_TEST[:, 0], scoring=scoring)([2, 5])


def test_equity_is_one_less_the_largest_gap():
    scorer = gt.ml.equity_scorer(pd.DataFrame({"sex": list("ffffffmmmm"), "age": [1] * 8 + [2] * 2}))
    assert gt.ml.data_game(LogisticRegression(), X, Y, X_TEST, Y_TEST, scoring=scorer)([0]) == 0
    scorer = gt.ml.equity_scorer(list("ffffffmmmm"))
    assert gt.ml.data_game(LogisticRegression(), X, Y, X_TEST, Y_TEST, scoring=scorer)([0]) == 0.25


@pytest.mark.parametrize("as_frame", [False, True])
def test_a_linear_models_features(as_frame):
    data = pd.DataFrame(X, columns=["p", "q"]) if as_frame else X
    v = gt.ml.feature_game(
        LinearRegression().fit(data, X @ [2, -3]), data.iloc[0] if as_frame else X[0], data
    )
    assert v.players == (("p", "q") if as_frame else (0, 1))
    assert list(gt.shapley(v)) == pytest.approx([2, -3] * (X[0] - X.mean(axis=0)))


@pytest.mark.parametrize(
    ("labels", "k", "cause"), [(Y, 2, "odd"), (list("abcabcab"), 1, "two labels"), (Y[:5], 1, "has 5")]
)
def test_bad_neighbours(labels, k, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.knn_game(X, labels, X_TEST, Y_TEST, k=k)
