"""Decode the bytes of a user's file as text, guessing the encoding if none is named."""

import math
import warnings

from gametheory.errors import GameTheoryError, outside_package

_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # the preferred first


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

    # The library ranks by likeness to prose, and so takes a UTF-8 table that holds "∅" for Windows-1252.
    # Hence no reading is dropped for its looks, and our own order of preference decides.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for match in matches for reading in (match, *match.submatch)]
    for match in sorted(readings, key=lambda match: _ENCODINGS.index(match.encoding)):
        text = str(match).rstrip("\0\x1a")  # padding, and the end-of-file mark of DOS
        # Other bytes that are read as UTF-16 give null characters, or no ASCII at all.
        starts_without_ascii = bool(text) and not any(map(str.isascii, text[:1000]))
        if "\0" in text or starts_without_ascii:
            continue
        if match.encoding == "cp1252":
            warnings.warn(
                "The file is not Unicode, and was read as Windows-1252. "
                "If labels look wrong, name its encoding.",
                stacklevel=outside_package(),
            )
        return text
    raise GameTheoryError("This is neither Unicode nor Windows-1252 text. If it is text, name its encoding.")
