"""A data set in a CSV file. pandas cuts it into cells, and their numbers are read as in a game's file."""

import io
import re
import warnings
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gametheory.decoding import decoded
from gametheory.errors import GameTheoryError, suggestion
from gametheory.files.csv.numbers import is_amount, read_amounts
from gametheory.files.numerals import all_plain
from gametheory.files.options import Options
from gametheory.results.labels import abbreviated
from gametheory.storage import read_bytes

_MOST_BYTES = 1 << 28
_DELIMITERS = ",;\t|"
_HEADER_CHARACTERS = 1 << 20
_MISSING = re.compile(r"(?i)|\?|-|#?n/?a|nan|null")
_TOTAL = re.compile(r"(?i)(grand |sub)?(total|sum|mean|average)s?:?")


@dataclass(frozen=True)
class DataFile:
    """The cells as texts, or None where they are missing. The index has the rows' numbers in the file."""

    cells: pd.DataFrame
    delimiter: str
    options: Options

    @property
    def training(self) -> "DataFile":
        """The rows by which a column is judged."""
        return self

    def texts(self, name: str) -> pd.Series:
        """The cells of the column of this name."""
        if name not in self.cells:
            raise _no_such_column(name, list(self.cells))
        return self.cells[name]

    def numbers(self, name: str) -> pd.Series | None:
        """A column in floats, with NaN for what is missing. None if it is mostly words."""
        filled = self.texts(name).dropna()
        cells = filled.tolist()
        if all_plain(cells) is None and 2 * sum(map(is_amount, cells)) <= len(cells):
            return None
        delimiter = self.delimiter.replace("\t", ",")  # programs write data between tabs as between commas
        amounts = read_amounts(
            cells, lambda k: f"Row {filled.index[k]}, column {name}", delimiter, self.options, name
        )
        try:
            return pd.Series(np.array(amounts, float), filled.index, name=name).reindex(self.cells.index)
        except OverflowError:
            raise GameTheoryError(f"Column {name} has a number that is too large for a float.") from None


@dataclass(frozen=True)
class WithTestFile(DataFile):
    """A file of training rows above one of test rows. A test row is labelled as "7 of test.csv"."""

    train: DataFile
    test: DataFile

    @property
    def training(self) -> DataFile:
        return self.train

    def numbers(self, name: str) -> pd.Series | None:
        """Each file may write its numbers in its own way. The training rows say whether there are any."""
        if (first := self.train.numbers(name)) is None:
            return None
        if (second := self.test.numbers(name)) is None:
            words = self.test.texts(name).dropna()
            row = next(row for row, cell in words.items() if not is_amount(cell))
            raise GameTheoryError(
                f"Row {row}, column {name} has {words[row]!r}, and the training rows numbers."
            )
        return pd.concat([first, second])


def with_test_file(train: DataFile, test: DataFile, path: str, optional: list[str]) -> WithTestFile:
    """The two files, which must have the same columns in any order, but for the `optional` ones."""
    if missing := [x for x in train.cells if x not in test.cells and x not in optional]:
        raise GameTheoryError(f"{path} lacks {abbreviated(missing)}, which the training rows have.")
    if others := [x for x in test.cells if x not in train.cells and x not in optional]:
        raise GameTheoryError(
            f"{path} has {abbreviated(others)}, which the training rows lack. Give --ignore."
        )
    test = replace(test, cells=test.cells.set_axis([f"{row} of {path}" for row in test.cells.index]))
    return WithTestFile(pd.concat([train.cells, test.cells]), train.delimiter, train.options, train, test)


def read_data_file(path: str, target: str, options: Options, encoding: str | None) -> DataFile:
    """The table whose header is the first row that names the column `target` and another."""
    text = re.sub(r"\r\n?", "\n", decoded(read_bytes(path, _MOST_BYTES), encoding))
    delimiter = options.delimiter or _delimiter_beside(target, text[:_HEADER_CHARACTERS])
    rows = _rows(text, delimiter)
    header = _header(rows, target)
    body = rows.loc[header.name + 1 :]
    body = body[(body.fillna("") != header.fillna("")).any(axis=1)]  # joined files repeat their header
    _require_records(body, header, delimiter)
    for k in header.index[(header == "") & _is_filled(body).any()]:
        warnings.warn(f"Column {k + 1} has no name, like an index, and was left out.", stacklevel=2)
    names = header[_is_filled(header)]
    cells = body[names.index].set_axis(names.tolist(), axis=1)
    return DataFile(cells.mask(cells.map(_MISSING.fullmatch).notna(), None), delimiter, options)


def _delimiter_beside(target: str, text: str) -> str:
    """The mark that sets off the target's name in the longest row, or else the commonest mark."""
    name = rf'[^\S\n]*"?{re.escape(target)}"?[^\S\n]*'

    def fit(delimiter: str) -> tuple[int, int]:
        mark = re.escape(delimiter)
        lines = re.findall(rf"(?m)^(?:.*{mark})?{name}(?:{mark}.*)?$", text)
        return max((line.count(delimiter) for line in lines), default=0), text.count(delimiter)

    return max(_DELIMITERS, key=fit)


def _rows(text: str, delimiter: str) -> pd.DataFrame:
    """The rows that are not blank, numbered from 1. Past the end of a short row stands None."""
    width = 1 + max(line.count(delimiter) for line in text.split("\n"))
    try:
        rows = pd.read_csv(
            io.StringIO(text),
            sep=delimiter,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            engine="python",  # the other one fills up a short row with blanks
        )
    except pd.errors.ParserError as error:
        raise GameTheoryError(f"Cannot read the table: {error}. Is a quotation mark out of place?") from None
    rows = rows.dropna(axis=1, how="all")  # the width counted marks in quotes too
    rows = rows.map(str.strip, na_action="ignore").astype(object).set_axis(range(1, len(rows) + 1))
    return rows[_is_filled(rows).any(axis=1)]


def _is_filled(cells: pd.DataFrame | pd.Series) -> pd.DataFrame | pd.Series:
    return cells.notna() & (cells != "")


def _header(rows: pd.DataFrame, target: str) -> pd.Series:
    if rows.empty:
        raise GameTheoryError("The file is empty.")
    widths = _is_filled(rows).sum(axis=1)
    candidates = rows[(rows == target).any(axis=1) & (widths >= min(2, widths.max()))]
    if candidates.empty:
        raise _no_such_column(target, rows[widths >= widths.median() - 1].iloc[0].dropna().tolist())
    header = candidates.iloc[0]
    if header.name != rows.index[0]:
        warnings.warn(f"The header is in row {header.name}. The rows above it were left out.", stacklevel=2)
    if repeated := header[_is_filled(header) & header.duplicated()].unique().tolist():
        raise GameTheoryError(f"Row {header.name} names {abbreviated(repeated)} twice.")
    return header


def _no_such_column(name: str, names: list[str]) -> GameTheoryError:
    return GameTheoryError(
        f"No column is named {name!r}. The header has {abbreviated(names)}.{suggestion(name, names)}"
    )


def _require_records(body: pd.DataFrame, header: pd.Series, delimiter: str) -> None:
    """Refuse rows that do not fit the header, and a last row that sums up the others."""
    if body.empty:
        raise GameTheoryError(f"There are no rows below the header, which is row {header.name}.")
    width, counts = header.index[_is_filled(header)][-1] + 1, body.count(axis=1)
    if (is_short := counts < width).any():
        row = is_short.idxmax()
        raise GameTheoryError(
            f"Row {row} has {counts[row]} of the header's {width} cells. Fill it in or remove it."
        )
    if (is_long := _is_filled(body.loc[:, header.isna()]).any(axis=1)).any():
        raise GameTheoryError(
            f"Row {is_long.idxmax()} has more cells than the header in row {header.name}. "
            f"Put quotes around a cell that holds {delimiter!r}."
        )
    for k, cell in body.iloc[-1].dropna().items():
        if _TOTAL.fullmatch(cell) and (body[k] == cell).sum() == 1:
            raise GameTheoryError(
                f"Row {body.index[-1]} has {cell!r}, so it seems to sum up the others. Remove it."
            )
