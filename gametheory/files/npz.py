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
    }
    entries |= {"n_players": v.n, "normalization_value": 0.0, _OWN: np.frombuffer(own, np.uint8)}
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
    """The values as stored, without subtracting shapiq's normalization value."""
    entries = _entries(content)
    values, rows = entries.get("values"), entries.get("coalitions")
    if values is None or rows is None or values.dtype.kind not in "biuf" or rows.dtype.kind not in "biuf":
        raise GameTheoryError(
            "The archive needs the arrays of numbers 'values' and 'coalitions', as shapiq saves them."
        )
    if (
        rows.ndim != 2
        or not rows.size
        or values.shape != rows.shape[:1]
        or (rows.dtype != bool and not np.isin(rows, (0, 1)).all())
    ):
        raise GameTheoryError("'coalitions' must have a row of 0s and 1s for each entry of 'values'.")
    n = rows.shape[1]
    if entries.get("n_players", np.array(n)).tolist() not in (n, [n]):
        raise GameTheoryError(f"'coalitions' has {n} columns, and 'n_players' says otherwise.")
    require_table(n)
    game = from_rows(masks_of(rows.astype(bool, copy=False)), values, range(n), lambda k: f"Row {k}")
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
    return (
        Game([plain_number(repr(x), True) for x in saved_values(game)], game.players)
        if options.exact and values.dtype.kind == "f"
        else game
    )
