"""From a data file and the arguments of `gametheory credit` to features, targets and a split."""

import argparse
import re
import shlex
import unicodedata
from dataclasses import dataclass

import pandas as pd
from sklearn.model_selection import train_test_split

from gametheory.cli.learning.data_file import DataFile, read_data_file, with_test_file
from gametheory.cli.learning.named_learners import TASKS, suits
from gametheory.errors import GameTheoryError, LimitError
from gametheory.files.formats import read_delimiter
from gametheory.files.options import Options
from gametheory.results.labels import abbreviated

_MOST_CLASSES = 20  # more distinct numbers than this are amounts, and more distinct texts may be names
_MOST_CELLS = 1 << 27
_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)([\W_].*)?|index|unnamed: \d+)"  # id, user_id, Id no., or pandas' index
    r"|.*[a-z]I[dD]"  # PassengerId
)
_UNLIKELY = 10  # where chance gives this many times the repeats that were found, it was no chance


@dataclass(frozen=True)
class Task:
    """Features as numbers, and targets as the file has them. The index has the rows' numbers in the file."""

    kind: str
    x: pd.DataFrame
    y: pd.Series
    columns: list[str]
    """The columns from which the features come."""
    groups: pd.Series | None


def read_task(arguments: argparse.Namespace) -> tuple[Task, pd.Index, pd.Index]:
    """The task, its training rows and its test rows."""
    options = Options(decimal=arguments.decimal, delimiter=read_delimiter(arguments.delimiter))
    data = read_data_file(arguments.data, arguments.target, options, arguments.encoding)
    if arguments.test is None:
        task = _task_of(data, arguments)
        return task, *_split(task, arguments.test_share, arguments.seed)
    try:
        test = read_data_file(arguments.test, arguments.target, options, arguments.encoding)
    except GameTheoryError as error:
        raise type(error)(f"--test {arguments.test}: {error}") from None
    if min(len(data.cells), len(test.cells)) < 2:
        raise GameTheoryError("There must be two rows to train on, and two to test on.")
    both = with_test_file(data, test, arguments.test, [*arguments.ignore, arguments.groups])
    task, train = _task_of(both, arguments), data.cells.index
    if task.kind == "classification":
        _require_known_classes(task.y[train], task.y[both.test.cells.index])
    return task, train, both.test.cells.index


def _require_known_classes(train: pd.Series, test: pd.Series) -> None:
    if train.nunique() < 2:
        raise GameTheoryError(
            f"Column {train.name} has only one class to train on, so there is nothing to learn."
        )
    if not test.isin(train).any():
        raise GameTheoryError(
            f"The test rows have the classes {abbreviated(test.unique().tolist())}, and the training rows "
            f"{abbreviated(train.unique().tolist())}. Spell them one way."
        )


def _task_of(data: DataFile, arguments: argparse.Namespace) -> Task:
    """Every column that has no other role is a feature. One of words gets a 0/1 column for each word."""
    roles = [arguments.target, *arguments.ignore, *([arguments.groups] if arguments.groups else [])]
    for name in [*roles, *arguments.categorical, *arguments.numeric]:
        data.texts(name)
    if both := set(arguments.categorical) & set(arguments.numeric):
        raise GameTheoryError(f"Give --categorical or --numeric for column {min(both)}, not both.")
    columns = [name for name in data.cells if name not in roles and data.training.texts(name).notna().any()]
    if not columns:
        raise GameTheoryError("No column is left to predict from.")
    kind, y = _targets(data, arguments)
    x = _encoded([_feature(data, name, arguments) for name in columns])
    groups = _words(_filled(data.training, arguments.groups), arguments) if arguments.groups else None
    return Task(kind, x, y, columns, groups)


def _split(task: Task, share: float, seed: int) -> tuple[pd.Index, pd.Index]:
    """The training rows and the test rows. Each class has its share of both, if the rows allow that."""
    if not 0 < share < 1:
        raise GameTheoryError(f"--test-share must lie between 0 and 1, not {share}.")
    count, held_out = len(task.y), round(share * len(task.y))
    smaller = min(held_out, count - held_out)
    if smaller < 2:
        raise GameTheoryError(
            f"With a --test-share of {share}, {count:,} rows do not give two to train on and two to test on."
        )
    sizes = task.y.value_counts()
    by_class = task.kind == "classification" and sizes.min() >= 2 and len(sizes) <= smaller
    train, test = train_test_split(
        task.y.index, test_size=held_out, random_state=seed, stratify=task.y if by_class else None
    )
    return train.sort_values(), test.sort_values()


def _feature(data: DataFile, name: str, arguments: argparse.Namespace) -> pd.Series:
    """A column as floats or as categories. One that names the rows is refused, unless a flag admits it."""
    texts = data.texts(name)
    if name in arguments.categorical:
        return texts.fillna("").astype("category")
    numbers = _numbers(data, name, f"--categorical {shlex.quote(name)}")
    if name in arguments.numeric:
        if numbers is None:
            raise GameTheoryError(f"--numeric needs numbers, and column {name} has words.")
        return numbers
    trained = data.training.cells.index
    if reason := _why_an_identifier(texts[trained], None if numbers is None else numbers[trained]):
        flags = "--categorical" if numbers is None else f"--numeric {shlex.quote(name)} or --categorical"
        raise GameTheoryError(
            f"Column {name} {reason}, so a learner could tell the rows apart by it. "
            f"Give --ignore {shlex.quote(name)}, or {flags} {shlex.quote(name)} to learn from it."
        )
    return _words(texts, arguments).fillna("").astype("category") if numbers is None else numbers


def _why_an_identifier(texts: pd.Series, numbers: pd.Series | None) -> str | None:
    if _ID_NAME.fullmatch(texts.name):
        return "has the name of an identifier"
    if numbers is not None:
        return "has serial numbers" if _is_serial(numbers.dropna()) else None
    if texts.nunique() > max(_MOST_CLASSES, len(texts) / 2):
        return f"has {texts.nunique():,} different texts in {len(texts):,} rows, as names or dates do"
    return None


def _is_serial(numbers: pd.Series) -> bool:
    """Whether these whole numbers are sorted and nearly all distinct, or too dense to be so by chance."""
    count, repeats = len(numbers), numbers.duplicated().sum()
    if count < 3 or (numbers % 1).any() or repeats > count / 10:
        return False
    if numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing:
        return True
    by_chance = count * (count - 1) / 2 / (numbers.max() - numbers.min() + 1)  # pairs of equal numbers
    return bool(by_chance > _UNLIKELY * (repeats + 1))


def _encoded(features: list[pd.Series]) -> pd.DataFrame:
    widths = {x.name: x.nunique() if x.dtype == "category" else 1 for x in features}
    if sum(widths.values()) * len(features[0]) > _MOST_CELLS:
        widest = max(widths, key=widths.__getitem__)
        raise LimitError(f"With a column for each text of {widest}, the data has over {_MOST_CELLS:,} cells.")
    return pd.concat([pd.get_dummies(x.to_frame(), dtype=float) for x in features], axis=1)


def _numbers(data: DataFile, name: str, advice: str) -> pd.Series | None:
    try:
        return data.numbers(name)
    except GameTheoryError as error:
        raise GameTheoryError(f"{error} If the column holds codes, and not amounts, give {advice}.") from None


def _filled(data: DataFile, name: str) -> pd.Series:
    texts = data.texts(name)
    if texts.hasnans:
        raise GameTheoryError(f"Row {texts.isna().idxmax()} has no {name}. Fill it in or remove the row.")
    return texts


def _words(texts: pd.Series, arguments: argparse.Namespace) -> pd.Series:
    """The texts, unless two of them differ only in case, spaces, accents' form or a last full stop."""
    if texts.name in arguments.categorical:
        return texts
    spellings: dict[str, str] = {}
    for row, text in texts.dropna().drop_duplicates().items():
        plain = " ".join(unicodedata.normalize("NFKC", text).casefold().rstrip(".").split())
        if (first := spellings.setdefault(plain, text)) != text:
            raise GameTheoryError(
                f"Column {texts.name} has both {first!a} and, in row {row}, {text!a}. "
                f"Spell them one way, or give --categorical {shlex.quote(texts.name)} if they differ."
            )
    return texts


def _targets(data: DataFile, arguments: argparse.Namespace) -> tuple[str, pd.Series]:
    name = arguments.target
    texts = _filled(data, name)
    try:
        numbers = _numbers(data, name, "--task classification")
    except GameTheoryError:
        if arguments.task != "classification":
            raise
        numbers = None
    kind = arguments.task or _evident_task(numbers, arguments)
    if kind == "classification":
        return kind, _classes(texts, numbers, arguments)
    if numbers is None:
        raise GameTheoryError(f"Regression needs numbers, and column {name} has words.")
    return kind, numbers


def _evident_task(numbers: pd.Series | None, arguments: argparse.Namespace) -> str:
    """The task, if the targets leave no doubt, or else the learner."""
    if numbers is None:
        return "classification"
    name, count = arguments.target, numbers.nunique()
    possible = [kind for kind in TASKS if suits(arguments.model, kind)]
    if count > 2 and (count > _MOST_CLASSES or (numbers % 1).any()):
        if "regression" not in possible:
            raise GameTheoryError(
                f"Column {name} has {count:,} different numbers, like amounts, and {arguments.model} is a "
                "classifier. Give another --model, or --task classification if they are codes of classes."
            )
        return "regression"
    if len(possible) == 1:
        return possible[0]
    if count <= 2:
        return "classification"
    raise GameTheoryError(
        f"Column {name} has {count} different whole numbers, which could be classes or amounts. "
        "Give --task classification or --task regression."
    )


def _classes(texts: pd.Series, numbers: pd.Series | None, arguments: argparse.Namespace) -> pd.Series:
    """The labels of the file. Whole numbers stay numbers, and scikit-learn takes others only as texts."""
    if numbers is None or (numbers % 1).any() or numbers.abs().max() >= 2**53:
        labels = _words(texts, arguments)
    else:
        labels = numbers.astype("int64")
    count = labels.nunique()
    if count < 2:
        raise GameTheoryError(f"Column {texts.name} has only one class, so there is nothing to learn.")
    if count > max(2, len(labels) / 2):
        raise GameTheoryError(
            f"Column {texts.name} has {count:,} different values in {len(labels):,} rows, as amounts or "
            "names do, so a classifier cannot learn it."
        )
    return labels
