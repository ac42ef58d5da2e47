"""The learner that a word on the command line stands for."""

from typing import Any

from gametheory.cli.own_code import imported
from gametheory.errors import GameTheoryError, suggestion

# scikit-learn's class for classification and for regression, under each short name.
LEARNERS: dict[str, tuple[str | None, str | None]] = {
    "constant": ("DummyClassifier", "DummyRegressor"),
    "linear": ("LogisticRegression", "Ridge"),
    "logistic": ("LogisticRegression", None),
    "ridge": (None, "Ridge"),
    "bayes": ("GaussianNB", None),
    "knn": ("KNeighborsClassifier", "KNeighborsRegressor"),
    "svm": ("SVC", "SVR"),
    "tree": ("DecisionTreeClassifier", "DecisionTreeRegressor"),
    "forest": ("RandomForestClassifier", "RandomForestRegressor"),
    "boosting": ("HistGradientBoostingClassifier", "HistGradientBoostingRegressor"),
}
TASKS = ("classification", "regression")


def suits(word: str, kind: str) -> bool:
    """Whether the named learner is one for this kind of task."""
    from sklearn.base import is_classifier

    if word in LEARNERS:
        return LEARNERS[word][TASKS.index(kind)] is not None
    return bool(is_classifier(_learner(word))) == (kind == "classification")


def _learner(word: str) -> Any:
    """The user's own learner, or one of scikit-learn's by the name of its class."""
    from sklearn.utils import all_estimators

    if ":" in word:
        found = imported(word)
    else:
        classes = dict(all_estimators(["classifier", "regressor"]))
        if word not in classes:
            raise GameTheoryError(
                f"{word} is no learner.{suggestion(word, [*LEARNERS, *classes])} Give one of "
                f"{', '.join(LEARNERS)}; the name of a class of scikit-learn; or module:name."
            )
        found = classes[word]
    try:
        learner = found() if isinstance(found, type) or not hasattr(found, "fit") else found
    except TypeError as error:
        raise GameTheoryError(f"Cannot make a learner from {word}: {error}.") from None
    if not hasattr(learner, "get_params"):
        raise GameTheoryError(f"{word} is a {type(learner).__name__}, and not a scikit-learn estimator.")
    return learner


def learner_for(word: str, kind: str) -> Any:
    """The named learner, behind steps that fill in and scale the features of each subset of the data."""
    from sklearn import impute, pipeline, preprocessing, utils

    if not suits(word, kind):
        raise GameTheoryError(f"The task is {kind}, and {word} is no learner for that.")
    class_name = LEARNERS[word][TASKS.index(kind)] if word in LEARNERS else None
    learner = _learner(class_name or word)
    if ":" in word or word == "constant":  # the user's own learner gets the features as they are
        return learner
    filler = impute.SimpleImputer(strategy="median", keep_empty_features=True)
    reads_counts = utils.get_tags(learner).input_tags.positive_only or hasattr(learner, "binarize")
    if reads_counts:  # scaling would move their zero
        return pipeline.make_pipeline(filler, learner)
    return pipeline.make_pipeline(filler, preprocessing.StandardScaler(), learner)
