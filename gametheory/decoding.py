"""Decode the bytes of a user's file as text, guessing the encoding if none is named."""

import math
import warnings

from gametheory.errors import GameTheoryError, outside_package

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]


def decoded(content: bytes, encoding: str | None = None) -> str:
    """The text in `encoding`. By default it is Unicode, or else Windows-1252, with a warning."""
    if encoding is None:
        return _by_library(content).lstrip("\ufeff")
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except (LookupError, TypeError):
        raise GameTheoryError(f"encoding is {encoding!r:.60}, which is not the name of one.") from None
    except UnicodeError:
        raise GameTheoryError(f"This is not text in {encoding}.") from None


def _by_library(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # By likeness to prose, the library would take a UTF-8 table that holds "∅" for Windows-1252.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.could_be_from_charset == ["cp1252"], default=None)
    if match is None or "\0" in str(match).rstrip("\0"):
        raise GameTheoryError(
            "This is neither Unicode nor Windows-1252 text. If it is text, name its encoding."
        )
    if match.could_be_from_charset == ["cp1252"]:
        warnings.warn(
            "The file is not Unicode, and was read as Windows-1252. If labels look wrong, name its encoding.",
            stacklevel=outside_package(),
        )
    return str(match).rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
