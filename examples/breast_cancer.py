"""A stand-in for Figure 2, whose UK Biobank data is not public: a forest against logistic regression."""

from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gametheory as gt


def run(figure):
    x, x_test, y, y_test = train_test_split(
        *load_breast_cancer(return_X_y=True), test_size=0.3, random_state=0
    )
    models = RandomForestClassifier(), make_pipeline(StandardScaler(), LogisticRegression())
    forest, logistic = (gt.ml.data_game(model, x, y, x_test, y_test, floor=False) for model in models)
    estimate = gt.estimate_algorithm_value(forest, logistic, budget=800, bands=20, n_jobs=-1)
    print(estimate)
    print(
        f"Final accuracy: forest {forest(forest.players):.3f}, "
        f"logistic regression {logistic(forest.players):.3f}"
    )
    figure.set_size_inches(6.4, 4)
    gt.plots.learning_curves(estimate, ax=figure.subplots())
