"""`read_game` and `write_game`: which format, and which options."""

import re
from pathlib import Path
from typing import Any

from gametheory.decoding import decoded
from gametheory.errors import GameTheoryError, require_choice
from gametheory.files import json, npz, writing, xlsx
from gametheory.files.csv import reader, writer
from gametheory.files.csv.as_written import as_written
from gametheory.files.options import Options, refuse_quota
from gametheory.files.votes import quota_text, typed_vote
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.storage import PathLike, read_bytes, write_atomically

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or an encrypted Excel workbook",
    b"\x1f\x8b": "compressed",
    b"\x93NUMPY": "a NumPy array",
    b"%PDF": "a PDF",
}
_ZIP_START = b"PK\x03\x04"  # of .npz and .xlsx files
_WRITERS = {".json": json.as_json, ".csv": writer.as_csv, ".npz": npz.as_npz}
_JSON_OBJECT = re.compile(r'\s*\{\s*"(?:[^"\\\n]|\\.)*"\s*:')  # starts with {"key":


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
    quota: Any = None,
) -> BaseGame:
    r"""Read a game from a file, or from a pandas DataFrame or Series.

    The content decides the format: a table or a bare list in delimited text or an .xlsx workbook, JSON,
    or an .npz archive. The options settle what a file leaves open.

    Parameters
    ----------
    path : str, path, DataFrame or Series
        The file's name, or the table itself.
    order : {"bitmask", "size"}, optional
        The order of a bare list of values, which is needed for three or more players.
    exact : bool, default False
        Read decimals exactly, 0.1 as 1/10, and not as floats. Integers and fractions are always exact.
    column : str, optional
        The name of the column of values. Without a header, its number from 1.
    decimal : {".", ","}, optional
        The decimal mark.
    encoding : str, optional
        The encoding of a text that is not Unicode, such as ``"cp1251"``.
    delimiter : str, optional
        The mark between cells, such as ``";"``, or ``"tab"``.
    sheet : str, optional
        The name of a workbook's sheet.
    quota : number or str, optional
        Read a list of voters and their seats, of which so many win. A quota such as `"2/3"` or `"67%"` is a
        share of all the seats.

    Returns
    -------
    BaseGame
        A `Game`, the `VotingGame` or `DividendGame` that was saved as JSON, or a vote such as `[4; 3, 2, 1]`.

    Raises
    ------
    GameTheoryError
        If an option is invalid, or the file cannot be read, is not a game, or lacks or repeats a
        coalition. Also if it has more than one meaning: the message then names the option to pass.
    LimitError
        If the file is over 2 GiB, a number is too long, or there are too many players for a table.

    Warns
    -----
    UserWarning
        If a row was skipped, or the text was read as Windows-1252.

    Examples
    --------
    >>> import gametheory as gt
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.csv")
    ...     _ = path.write_text("coalition,value\nAnn,1\nBo,2\nAnn+Bo,4.5\n")
    ...     v = gt.read_game(path, exact=True)
    >>> print(v.players, v(["Ann", "Bo"]))
    ('Ann', 'Bo') 9/2
    """
    options = read_options(order, exact, column, decimal, delimiter, quota)
    if hasattr(path, "reset_index"):
        return reader.from_frame(path, options)
    return from_bytes(read_bytes(path, writing.MOST_BYTES), str(path), options, encoding, sheet)


def read_options(
    order: str | None, exact: bool, column: str | None, decimal: str | None, delimiter: str | None, quota: Any
) -> Options:
    """Check the options of `read_game` that concern a table."""
    if order is not None:
        require_choice("order", order, ("bitmask", "size"))
    if decimal is not None:
        require_choice("decimal", decimal, (".", ","))
    column = None if column is None else str(column)
    return Options(order, bool(exact), column, decimal, read_delimiter(delimiter), quota=quota_text(quota))


def from_bytes(
    content: bytes, name: str, options: Options, encoding: str | None, sheet: str | None
) -> BaseGame:
    """The game in a file's content. An error starts with the file's name."""
    try:
        if content.startswith(_ZIP_START):
            return _from_archive(content, sheet, options)
        for start, kind in _OTHER_FORMATS.items():
            if content.startswith(start):
                raise GameTheoryError(f"This is {kind}. Save the game as CSV.")
        is_json = Path(name).suffix.lower() == ".json"
        has_options = encoding or options.column or options.decimal or options.delimiter or options.quota
        if not is_json and not has_options and (game := as_written(content, options.exact)) is not None:
            return game
        text = decoded(content, encoding)
        if is_json or _JSON_OBJECT.match(text):
            return json.from_json(text, options)
        return typed_vote(text, options) or reader.from_text(text, options)
    except GameTheoryError as error:
        raise type(error)(f"{name}: {error}") from None


def read_delimiter(delimiter: str | None) -> str | None:
    """The mark that a user named as the delimiter."""
    if delimiter in ("tab", r"\t"):  # a tab is hard to type in a shell
        return "\t"
    is_one_mark = isinstance(delimiter, str) and re.fullmatch(r'[^\w"\r\n\0]', delimiter)
    if delimiter is not None and not is_one_mark:
        raise GameTheoryError(f'delimiter must be one mark, such as ";", or "tab", not {delimiter!r:.60}.')
    return delimiter


def _from_archive(content: bytes, sheet: str | None, options: Options) -> BaseGame:
    names = npz.member_names(content)
    if any(name.startswith("xl/") for name in names):
        return reader.from_cells(xlsx.sheet_cells(content, sheet), options)
    if "content.xml" in names:
        raise GameTheoryError("This is an OpenDocument file. Save the sheet as .xlsx or as CSV.")
    refuse_quota(options)
    return npz.from_npz(content, options)


def game_suffix(path: PathLike, name: str) -> str:
    """The suffix of a file to which a game can be saved. `name` is what an error calls the path."""
    suffix = Path(str(path)).suffix.lower()
    require_choice(f"The suffix of {name}", suffix, _WRITERS)
    return suffix


def write_game(v: BaseGame, /, path: PathLike) -> None:
    """Save a game to a file. Exact numbers and labels survive.

    Parameters
    ----------
    v : BaseGame
        The game. Its labels must be texts, integers or tuples of those.
    path : str or path
        The file, which is replaced in one step. Its suffix chooses the format: ``.json``, ``.csv`` or
        ``.npz``. JSON keeps a `VotingGame` or a `DividendGame` without a table.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, has symbols or has a label that cannot be saved; if the suffix is unknown;
        or if the file cannot be written.
    LimitError
        If the file could not be read back: it would be over 2 GiB, a number is too long, or there are
        too many players for the format (24 for CSV, 25 for ``.npz``).

    Examples
    --------
    >>> import gametheory as gt
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.csv")
    ...     gt.write_game(gt.Game([0, 1, 2, 5], ["Ann", "Bo"]), path)
    ...     print(path.read_text(), end="")
    coalition,value
    ,0
    Ann,1
    Bo,2
    Ann|Bo,5
    """
    content = _WRITERS[game_suffix(path, "path")](require_game(v))
    writing.require_readable(len(content))
    write_atomically(path, content)
