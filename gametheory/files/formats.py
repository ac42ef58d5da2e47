"""`read_game` and `write_game`: which format, and which options."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gametheory.errors import GameTheoryError, require_choice
from gametheory.files import archives, documents, sheets, writing
from gametheory.files.decoding import decoded
from gametheory.files.options import Options
from gametheory.games.base import BaseGame, require_game
from gametheory.storage import PathLike, read_bytes, write_atomically

MOST_BYTES = 1 << 31

_WRITERS = {".json": documents.as_json, ".csv": writing.as_csv, ".npz": archives.as_npz}
_JSON_OBJECT = re.compile(r'\s*\{\s*"(?:[^"\\\n]|\\.)*"\s*:')


@contextmanager
def _without_collection() -> Iterator[None]:
    """A million rows hold no cycles, and the collector would spend most of the time finding that out."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def read_game(
    path: PathLike | Any,
    /,
    *,
    order: str | None = None,
    exact: bool = False,
    column: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> BaseGame:
    """A game from a file, or from a pandas DataFrame or Series. The content decides the format.

    A bare list of values for three or more players needs `order`: `"bitmask"` or `"size"`. Integers and
    fractions are exact, and decimals are floats unless `exact`. The other options settle what a table leaves
    open: the `column` of values, the `decimal` mark (`"."` or `","`), and an `encoding` that is not Unicode.
    """
    for name, value, choices in (("order", order, ("bitmask", "size")), ("decimal", decimal, (".", ","))):
        if value is not None:
            require_choice(name, value, choices)
    options = Options(order, bool(exact), None if column is None else str(column), decimal)
    if hasattr(path, "reset_index"):
        return sheets.from_frame(path, options)
    content = read_bytes(path, MOST_BYTES)
    try:
        if content.startswith(b"PK\x03\x04"):
            return archives.from_npz(content, options)
        text = decoded(content, encoding)
        if _JSON_OBJECT.match(text) or Path(path).suffix.lower() == ".json":
            return documents.from_json(text, options)
        with _without_collection():
            return sheets.from_text(text, options)
    except GameTheoryError as error:
        raise type(error)(f"{path}: {error}") from None


def write_game(v: BaseGame, /, path: PathLike) -> None:
    """Save a game as `.json`, `.csv` or `.npz`, by the file's suffix. Exact numbers and labels survive.

    The file is replaced in one step. JSON keeps a `VotingGame` or a `DividendGame` without a table.
    """
    suffix = Path(str(path)).suffix.lower()
    require_choice("The suffix of path", suffix, _WRITERS)
    write_atomically(path, _WRITERS[suffix](require_game(v)))
