"""Reading and writing users' files, so that a failure names its cause and loses nothing."""

import io
import os
import stat
from pathlib import Path

from gametheory.errors import GameTheoryError, LimitError

PathLike = str | os.PathLike[str]

_PIECE = 1 << 20


def read_bytes(path: PathLike, most: int) -> bytes:
    """The content of a file of at most `most` bytes."""
    content = io.BytesIO()
    try:
        with open(_as_path(path), "rb") as file:
            known = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
            while max(known, content.tell()) <= most:
                piece = file.read(_PIECE)
                if not piece:
                    break
                content.write(piece)
    except OSError as error:
        raise GameTheoryError(f"Cannot read {path}: {error.strerror or error}.") from None
    if max(known, content.tell()) > most:
        raise LimitError(f"{path} is larger than the limit of {most:,} bytes.")
    return content.getvalue()


def write_atomically(path: PathLike, content: bytes) -> None:
    """Replace a file in one step: a crash leaves either the old content or the new."""
    require_writable(path)
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        try:
            with open(draft, "xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise GameTheoryError(f"Cannot write {path}: {error.strerror or error}.") from None


def require_writable(path: PathLike) -> None:
    """Refuse a path that `write_atomically` is sure to fail on. Long work asks before it starts."""
    target = Path(os.path.realpath(_as_path(path)))
    if not os.path.isdir(target.parent):
        raise GameTheoryError(f"Cannot write {path}: there is no such folder.")
    if os.path.lexists(target) and not os.path.isfile(target):
        raise GameTheoryError(f"Cannot write {path}: it is not a regular file.")
    if os.path.exists(target) and _is_read_only(target):
        raise GameTheoryError(f"Cannot write {path}: it is read-only.")
    if not os.access(target.parent, os.W_OK):
        raise GameTheoryError(f"Cannot write {path}: its folder is read-only.")


def _is_read_only(file: Path) -> bool:
    """Check the file's own permissions, which a rename ignores, even for the administrator."""
    writable = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
    return not file.stat().st_mode & writable or not os.access(file, os.W_OK)


def _as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise GameTheoryError(f"path must be the name of a file, not {path!r:.60}.")
    return Path(path)
