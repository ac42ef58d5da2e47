"""From the arguments of `gametheory credit` to features, targets and learners."""

import argparse
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.cli.own_code import imported
from gametheory.errors import GameTheoryError, LimitError, suggestion
from gametheory.files.csv.records import Records
from gametheory.numeric.arrays import Array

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
_MOST_CLASSES = 20  # more distinct whole numbers than this are amounts
_MOST_CELLS = 1 << 27


@dataclass(frozen=True)
class Task:
    """A data set as numbers."""

    kind: str
    x: Array
    y: Array
    columns: list[str]
    """The columns from which the features come."""
    groups: Array | None
    lines: list[int]
    """Each row's number in the file."""


def task_of(records: Records, arguments: argparse.Namespace) -> Task:
    """Every column that has no other role is a feature. One of words gets a 0/1 column for each word."""
    roles = [arguments.target, *arguments.ignore, *([arguments.groups] if arguments.groups else [])]
    for name in [*roles, *arguments.categorical]:
        records.require(name)
    columns = [name for name in records.columns if name not in roles and any(records.texts(name))]
    if not columns:
        raise GameTheoryError("No column is left to predict from.")
    parts, room = [], _MOST_CELLS // len(records.lines)
    for name in columns:
        parts.append(_features(records, name, name in arguments.categorical, room))
        room -= parts[-1].shape[1]
    kind, y = _targets(records, arguments)
    groups = None
    if arguments.groups:
        _warn_of_lookalikes(records, arguments.groups)
        groups = np.array(_filled(records, arguments.groups))
    return Task(kind, np.hstack(parts), y, columns, groups, records.lines)


def _warn_of_lookalikes(records: Records, name: str) -> None:
    if slip := records.lookalikes(name):
        warnings.warn(f"{slip} They are taken to be different.", stacklevel=2)


def _numbers(records: Records, name: str, advice: str) -> Array | None:
    try:
        return records.numbers(name)
    except GameTheoryError as error:
        raise GameTheoryError(f"{error} If the column holds codes, and not amounts, give {advice}.") from None


def _features(records: Records, name: str, is_categorical: bool, room: int) -> Array:
    numbers = None if is_categorical else _numbers(records, name, f"--categorical {name}")
    if numbers is not None:
        return numbers[:, None]
    _warn_of_lookalikes(records, name)
    words, codes = np.unique([text or "" for text in records.texts(name)], return_inverse=True)
    if not is_categorical and len(words) > max(_MOST_CLASSES, len(codes) / 2):
        raise GameTheoryError(
            f"Column {name} has {len(words):,} different texts in {len(codes):,} rows, as names or dates do. "
            f"Give --ignore {name}, or else --categorical {name}."
        )
    if len(words) > room:
        raise LimitError(f"With a column for each text of {name}, the data has over {_MOST_CELLS:,} cells.")
    return np.asarray(codes[:, None] == np.arange(len(words)), float)


def _filled(records: Records, name: str) -> list[str]:
    for line, text in zip(records.lines, records.texts(name), strict=True):
        if text is None:
            raise GameTheoryError(f"Row {line} has no {name}. Fill it in or remove the row.")
    return records.columns[name]


def _targets(records: Records, arguments: argparse.Namespace) -> tuple[str, Array]:
    name = arguments.target
    texts = _filled(records, name)
    try:
        numbers = _numbers(records, name, "--task classification")
    except GameTheoryError:
        if arguments.task != "classification":
            raise
        numbers = None
    kind = arguments.task or _evident_task(numbers, arguments)
    if kind == "regression":
        if numbers is None:
            raise GameTheoryError(f"Regression needs numbers, and column {name} has words.")
        return kind, numbers
    classes, codes = np.unique(texts if numbers is None else numbers, return_inverse=True)
    if len(classes) < 2:
        raise GameTheoryError(f"Column {name} has only one class, so there is nothing to learn.")
    if numbers is None and (slip := records.lookalikes(name)):
        raise GameTheoryError(f"{slip} Spell a class one way.")
    return kind, codes


def _evident_task(numbers: Array | None, arguments: argparse.Namespace) -> str:
    """The task, if the targets or the learner leave no doubt."""
    if numbers is None:
        return "classification"
    possible = [kind for kind in TASKS if _suits(arguments.model, kind)]
    if len(possible) == 1:
        return possible[0]
    count = len(np.unique(numbers))
    if count <= 2:
        return "classification"
    if count > _MOST_CLASSES or (numbers % 1).any():
        return "regression"
    raise GameTheoryError(
        f"Column {arguments.target} has {count} different whole numbers, which could be classes or amounts. "
        "Give --task classification or --task regression."
    )


def _suits(word: str, kind: str) -> bool:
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
    from sklearn import impute, pipeline, preprocessing

    if not _suits(word, kind):
        raise GameTheoryError(f"The task is {kind}, and {word} is no learner for that.")
    class_name = LEARNERS[word][TASKS.index(kind)] if word in LEARNERS else None
    learner = _learner(class_name or word)
    if ":" in word or word == "constant":  # the user's own learner gets the features as they are
        return learner
    filler = impute.SimpleImputer(strategy="median", keep_empty_features=True)
    return pipeline.make_pipeline(filler, preprocessing.StandardScaler(), learner)
