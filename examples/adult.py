"""Two studies on UCI Adult (Becker and Kohavi, 1996): Figure 5, and a stand-in for the study of equity."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import fetch_openml
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

import gametheory as gt

LEARNERS = {
    "logistic regression": LogisticRegression(max_iter=1000),
    "AdaBoost": AdaBoostClassifier(),
    "random forest": RandomForestClassifier(30),
    "decision tree": DecisionTreeClassifier(),
    "naive Bayes": GaussianNB(),
}


def load(path):
    """The 48,842 rows in a fixed random order. A file needs a header, and the income in its last column."""
    if path is None and (shapiq := find_spec("shapiq")):
        path = next(Path(shapiq.origin).parent.rglob("adult_census.csv"), None)
    frame = pd.read_csv(path, skipinitialspace=True) if path else fetch_openml("adult", version=2).frame
    return frame.sample(frac=1, random_state=0).reset_index(drop=True)


def encoded(frame):
    x = pd.get_dummies(frame.iloc[:, :-1]).astype(float)
    numeric = frame.iloc[:, :-1].select_dtypes("number").columns
    x[numeric] = (x[numeric] - x[numeric].mean()) / x[numeric].std()
    return x.fillna(0).to_numpy(), frame.iloc[:, -1].astype(str).str.startswith(">").to_numpy()


def five_learners(figure, frame):
    """The same seed gives each learner the same subsets, so the values against 0 may be subtracted."""
    (x, y), n, ax = encoded(frame), 45_000, figure.subplots()
    for name, model in LEARNERS.items():
        v = gt.ml.data_game(model, x[:n], y[:n], x[n:], y[n:], floor=False)
        estimate = gt.estimate_algorithm_value(v, 0, budget=50, bands=12, n_jobs=-1)
        curve = estimate.curves.algorithm
        print(
            f"{name:20} mean accuracy {estimate.algorithm:.4f} "
            f"(stderr {estimate.stderr:.4f}), final {curve[n]:.4f}"
        )
        ax.plot(curve.keys()[1:], list(curve)[1:], marker=".", label=f"{name}: {estimate.algorithm:.3f}")
    ax.set(
        xlabel="size of the data",
        ylabel="mean accuracy",
        title="One learner's value against another is the gap between these numbers",
    )
    ax.legend()


def equity(figure, frame):
    """Logistic regression on 1,000 people, against a baseline that is perfectly fair."""
    frame = frame[frame["race"].isin(["White", "Black"])]
    (x, y), groups, n = (
        encoded(frame),
        (frame["race"].astype(str) + " " + frame["sex"].astype(str)).to_numpy(),
        1000,
    )
    test = slice(n, n + 5000)
    v = gt.ml.data_game(
        LogisticRegression(max_iter=1000),
        x[:n],
        y[:n],
        x[test],
        y[test],
        scoring=gt.ml.equity_scorer(groups[test]),
    )
    estimate = gt.estimate_extended_shapley(v, 1, budget=16_000, n_jobs=-1)
    print(
        f"Equity on all data {v(v.players):.3f}; "
        f"algorithm {estimate.algorithm:.3f} (stderr {estimate.algorithm_stderr:.3f})"
    )
    values, names = np.asarray(estimate.data), sorted(set(groups))
    print(
        f"All data {values.sum():+.3f}:",
        ", ".join(f"{name} {values[groups[:n] == name].sum():+.3f}" for name in names),
    )
    curves, people = figure.subplots(1, 2)
    gt.plots.learning_curves(estimate, ax=curves)
    people.boxplot([values[groups[:n] == name] for name in names], tick_labels=names, showfliers=False)
    people.set(ylabel="a person's value", title="Data values by subgroup")
