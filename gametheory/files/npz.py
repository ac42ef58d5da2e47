"""Games in shapiq's .npz layout. One more entry, which shapiq ignores, keeps labels and exact numbers."""

import io
import json
import zipfile
import zlib
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import masks_of, membership
from gametheory.errors import GameTheoryError, LimitError
from gametheory.files.assembly import from_rows
from gametheory.files.json import FORMAT, VERSION, as_json, from_own, own_players, parsed
from gametheory.files.numerals import plain_number
from gametheory.files.options import Options
from gametheory.files.writing import MOST_BYTES, require_readable, saved_label, saved_values
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.games.table import Game
from gametheory.numeric.limits import require_table

_OWN = "gametheory"
_HEADER_BYTES = 128  # of an array in the archive


def as_npz(v: BaseGame) -> bytes:
    """A game as shapiq saves one, with our own entry of JSON beside its arrays."""
    require_table(v.n, 25)  # its matrix of coalitions is n times the table
    table = Game(v)
    if table_of(table).system == "float":
        own = json.dumps({"format": FORMAT, "version": VERSION, "players": saved_label(v.players)}).encode()
    else:
        own = as_json(table)
    output = io.BytesIO()
    entries: dict[str, Any] = {
        "values": table_of(table).floats(),
        "coalitions": membership(np.arange(1 << v.n), v.n),
        "n_players": v.n,
        "normalization_value": 0.0,
        _OWN: np.frombuffer(own, np.uint8),
    }
    require_readable(sum(np.asarray(entry).nbytes + _HEADER_BYTES for entry in entries.values()))
    np.savez_compressed(output, **entries)
    return output.getvalue()


def member_names(content: bytes) -> list[str]:
    """The names in a zip archive, such as an .npz file or a workbook, which must unpack within the limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise GameTheoryError(f"This is not a readable .npz archive or workbook: {error}.") from None
    if sum(member.file_size for member in members) > MOST_BYTES:
        raise LimitError(f"The archive unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    return [member.filename for member in members]


def _entries(content: bytes) -> dict[str, Any]:
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return {
                name: np.asarray(arrays[name])
                for name in ("values", "coalitions", "n_players", _OWN)
                if name in arrays
            }
    except (
        ValueError,
        OSError,
        EOFError,
        MemoryError,
        RuntimeError,
        SyntaxError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise GameTheoryError(f"This is not a readable .npz archive of numbers: {error}.") from None


def from_npz(content: bytes, options: Options) -> BaseGame:
    """The game in an archive, with the values as stored: shapiq's normalization value is not subtracted."""
    entries = _entries(content)
    game = _from_arrays(entries)
    if _OWN in entries:
        own = parsed(entries[_OWN].tobytes().decode(errors="replace"))
        players = own_players(own if isinstance(own, dict) else {})
        if "values" in own:
            saved = from_own(own, True)
            if not np.array_equal(table_of(saved).floats(), table_of(game).floats()):
                raise GameTheoryError(
                    "'values' no longer agrees with the exact numbers that were saved beside it."
                )
            return saved
        game = Game(table_of(game).array(), players)
    if options.exact and entries["values"].dtype.kind == "f":  # each float as the decimal that it prints as
        return Game([plain_number(repr(x), True) for x in saved_values(game)], game.players)
    return game


def _from_arrays(entries: dict[str, Any]) -> Game:
    """The game in shapiq's own entries, on the players 0..n-1."""
    if not all(name in entries and entries[name].dtype.kind in "biuf" for name in ("values", "coalitions")):
        raise GameTheoryError(
            "The archive needs the arrays of numbers 'values' and 'coalitions', as shapiq saves them."
        )
    values, rows = entries["values"], entries["coalitions"]
    has_row_for_each_value = rows.ndim == 2 and rows.size > 0 and values.shape == rows.shape[:1]
    is_binary = rows.dtype == bool or np.isin(rows, (0, 1)).all()
    if not has_row_for_each_value or not is_binary:
        raise GameTheoryError("'coalitions' must have a row of 0s and 1s for each entry of 'values'.")
    n = rows.shape[1]
    if entries.get("n_players", np.array(n)).tolist() not in (n, [n]):
        raise GameTheoryError(f"'coalitions' has {n} columns, and 'n_players' says otherwise.")
    require_table(n)
    return from_rows(masks_of(rows.astype(bool, copy=False)), values, range(n), lambda k: f"Row {k}")
