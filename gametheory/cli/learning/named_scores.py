"""The score of `gametheory credit`. Some, such as recall, are about one of two classes: the positive one."""

from functools import partial
from typing import Any

from sklearn import metrics

from gametheory.cli.learning.task import Task
from gametheory.errors import GameTheoryError, suggestion
from gametheory.files.numerals import plain_number
from gametheory.results.labels import Label, abbreviated

_SHARES = {
    "f1": metrics.f1_score,
    "jaccard": metrics.jaccard_score,
    "precision": metrics.precision_score,
    "recall": metrics.recall_score,
}
_RATIOS = ("positive_likelihood_ratio", "neg_negative_likelihood_ratio")
_ABOUT_ONE_CLASS = (*_SHARES, *_RATIOS, "average_precision")
_ABOUT_AMOUNTS = ("r2", "error", "variance", "deviance")  # parts of names
_POSITIVE_BY_NAME = ("1", "true", "yes")


def read_scoring(name: str, positive: str | None, task: Task) -> tuple[Any, Label | None]:
    """The scoring for a data game, and the positive class if it has one or `positive` gives one."""
    _require_suitable(name, task)
    classes = sorted(task.y.unique().tolist()) if task.kind == "classification" else []
    if name not in _ABOUT_ONE_CLASS and positive is None:
        return _scorer(name, classes), None
    flag = f"--scoring {name}" if name in _ABOUT_ONE_CLASS else "--positive"
    if not classes:
        raise GameTheoryError(f"{flag} is about a class, and the task is {task.kind}.")
    if len(classes) > 2:
        advice = f" For their average, give --scoring {name}_macro." if name in _SHARES else ""
        raise GameTheoryError(f"{flag} needs two classes, and {task.y.name} has {len(classes):,}.{advice}")
    label = _evident_class(classes, flag) if positive is None else _named_class(classes, positive)
    return _scorer(name, classes if label == classes[1] else classes[::-1]), label


def _require_suitable(name: str, task: Task) -> None:
    names = metrics.get_scorer_names()
    if name not in names:
        raise GameTheoryError(f"--scoring {name} is none of scikit-learn's scores.{suggestion(name, names)}")
    if any(word in name for word in _ABOUT_AMOUNTS):
        if task.y.dtype.kind not in "if":
            raise GameTheoryError(f"--scoring {name} is for amounts, and {task.y.name} has words.")
    elif task.kind == "regression":
        raise GameTheoryError(f"--scoring {name} is for classes, and the task is regression.")


def _evident_class(classes: list[Any], flag: str) -> Any:
    """The class 1, as in scikit-learn, or the class true or yes."""
    found = [label for label in classes if str(label).casefold() in _POSITIVE_BY_NAME]
    if len(found) != 1:
        raise GameTheoryError(
            f"{flag} is about one class. Give --positive and one of {abbreviated(classes)}."
        )
    return found[0]


def _named_class(classes: list[Any], word: str) -> Any:
    for label in classes:
        if label in (word, plain_number(word, False)):
            return label
    raise GameTheoryError(f"--positive {word} is no class. The classes are {abbreviated(classes)}.")


def _scorer(name: str, classes: list[Any]) -> Any:
    """The score of this name. Of two classes, the second is the positive one."""
    if len(classes) != 2:
        return name
    if name in _RATIOS:
        return metrics.make_scorer(_likelihood_ratio, name=name, labels=classes)
    scorer = partial(metrics.make_scorer, pos_label=classes[1])
    if name in _SHARES:
        return scorer(_SHARES[name], zero_division=0)
    if name == "average_precision":
        return scorer(metrics.average_precision_score, response_method=("decision_function", "predict_proba"))
    # A Brier score is the same for either class, but scikit-learn asks for one if they are words.
    if name == "neg_brier_score":
        return scorer(metrics.brier_score_loss, response_method="predict_proba", greater_is_better=False)
    if name == "d2_brier_score":
        return scorer(metrics.d2_brier_score, response_method="predict_proba")
    return name


def _likelihood_ratio(y: Any, predicted: Any, name: str, labels: list[Any]) -> float:
    of_positive, of_negative = metrics.class_likelihood_ratios(y, predicted, labels=labels)
    return float(of_positive if name == "positive_likelihood_ratio" else -of_negative)
