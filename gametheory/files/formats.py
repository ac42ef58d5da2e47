"""`read_game` and `write_game`: which format, and which options."""

import re
from pathlib import Path
from typing import Any

from gametheory.decoding import decoded
from gametheory.errors import GameTheoryError, require_choice
from gametheory.files import json, npz, writing, xlsx
from gametheory.files.csv import reader
from gametheory.files.options import Options
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.storage import PathLike, read_bytes, write_atomically

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or an encrypted Excel workbook",
    b"\x1f\x8b": "compressed",
    b"\x93NUMPY": "a NumPy array",
    b"%PDF": "a PDF",
}
_WRITERS = {".json": json.as_json, ".csv": writing.as_csv, ".npz": npz.as_npz}
_JSON_OBJECT = re.compile(r'\s*\{\s*"(?:[^"\\\n]|\\.)*"\s*:')


def read_game(
    path: PathLike | Any,
    /,
    *,
    order: str | None = None,
    exact: bool = False,
    column: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    sheet: str | None = None,
) -> BaseGame:
    """A game from a file, or from a pandas DataFrame or Series. The content decides the format.

    A bare list of values for three or more players needs `order`: `"bitmask"` or `"size"`. Integers and
    fractions are exact, and decimals are floats unless `exact`. The other options settle what a table leaves
    open: the `column` of values, the `decimal` mark (`"."` or `","`), the `delimiter` between cells, an
    `encoding` that is not Unicode, and the name of a workbook's `sheet`.
    """
    for name, value, choices in (("order", order, ("bitmask", "size")), ("decimal", decimal, (".", ","))):
        if value is not None:
            require_choice(name, value, choices)
    options = Options(
        order, bool(exact), None if column is None else str(column), decimal, _read_delimiter(delimiter)
    )
    if hasattr(path, "reset_index"):
        return reader.from_frame(path, options)
    content = read_bytes(path, writing.MOST_BYTES)
    try:
        if content.startswith(b"PK\x03\x04"):
            return _from_archive(content, sheet, options)
        for start, kind in _OTHER_FORMATS.items():
            if content.startswith(start):
                raise GameTheoryError(f"This is {kind}. Save the game as CSV.")
        text = decoded(content, encoding)
        if _JSON_OBJECT.match(text) or Path(path).suffix.lower() == ".json":
            return json.from_json(text, options)
        return reader.from_text(text, options)
    except GameTheoryError as error:
        raise type(error)(f"{path}: {error}") from None


def _read_delimiter(delimiter: str | None) -> str | None:
    if delimiter in ("tab", r"\t"):  # a tab is hard to type in a shell
        return "\t"
    if delimiter is not None and (
        not isinstance(delimiter, str) or not re.fullmatch(r'[^\w"\r\n\0]', delimiter)
    ):
        raise GameTheoryError(f'delimiter must be one mark, such as ";", or "tab", not {delimiter!r:.60}.')
    return delimiter


def _from_archive(content: bytes, sheet: str | None, options: Options) -> BaseGame:
    names = npz.member_names(content)
    if any(name.startswith("xl/") for name in names):
        return reader.from_cells(xlsx.sheet_cells(content, sheet), options)
    if "content.xml" in names:
        raise GameTheoryError("This is an OpenDocument file. Save the sheet as .xlsx or as CSV.")
    return npz.from_npz(content, options)


def write_game(v: BaseGame, /, path: PathLike) -> None:
    """Save a game as `.json`, `.csv` or `.npz`, by the file's suffix. Exact numbers and labels survive.

    The file is replaced in one step. JSON keeps a `VotingGame` or a `DividendGame` without a table.
    """
    suffix = Path(str(path)).suffix.lower()
    require_choice("The suffix of path", suffix, _WRITERS)
    content = _WRITERS[suffix](require_game(v))
    writing.require_readable(len(content))
    write_atomically(path, content)
