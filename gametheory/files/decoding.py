"""Bytes as text."""

import codecs
import warnings

from gametheory.errors import GameTheoryError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed",
    b"\x93NUMPY": "a NumPy array",
    b"%PDF": "a PDF",
}


def decoded(content: bytes, encoding: str | None) -> str:
    """Unicode if it is that, and otherwise Windows-1252, with a warning."""
    if kind := next((kind for start, kind in _NOT_TEXT.items() if content.startswith(start)), None):
        raise GameTheoryError(f"This is {kind}. Save the game as CSV.")
    chosen = encoding or _unicode_encoding(content)
    try:
        text = content.decode(chosen)
    except (LookupError, TypeError):
        raise GameTheoryError(f"encoding is {encoding!r:.60}, which is not the name of one.") from None
    except UnicodeError:
        if chosen != "utf-8" or encoding:
            raise GameTheoryError(f"This is not text in {chosen}. Name its encoding.") from None
        text = _from_windows(content)
    if "\0" in text.rstrip("\0"):
        raise GameTheoryError("This is not a text file, a JSON file or an .npz archive.")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def _unicode_encoding(content: bytes) -> str:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    even, odd = content[:400:2].count(0), content[1:400:2].count(0)
    return marked or (
        "utf-8"
        if max(even, odd) * 8 < len(content[:400]) or not content
        else "utf-16-be"
        if even > odd
        else "utf-16-le"
    )


def _from_windows(content: bytes) -> str:
    try:
        text = content.decode("cp1252")
    except UnicodeError:
        raise GameTheoryError("This is neither Unicode nor Windows-1252 text. Name its encoding.") from None
    warnings.warn(
        "The file is not Unicode, and was read as Windows-1252. If labels look wrong, name its encoding.",
        stacklevel=4,
    )
    return text
