"""How labels and small tables look as text."""

import unicodedata
from collections.abc import Sequence

MOST_ROWS = 32
_DIRECTION_CODES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def shortened(text: str, most: int) -> str:
    """Text of at most `most` characters. The middle goes, since labels often differ only at one end."""
    if len(text) <= most:
        return text
    tail = (most - 1) // 3
    return f"{text[: most - 1 - tail]}…{text[len(text) - tail :]}"


def shown_rows(count: int, most: int = MOST_ROWS) -> list[int | None]:
    """The rows of a table to show, with None where the middle of a long one is left out."""
    if count <= most:
        return list(range(count))
    end = min(10, most // 2)
    return [*range(end), None, *range(count - end, count)]


def text_table(rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> str:
    """Aligned columns: those in `left` to the left, and the others to the right."""
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for k, cell in enumerate(row):
            gap = " " * (widths[k] - _width(cell))
            cells.append(cell + gap if k in left else gap + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """The columns that a text takes in a terminal: two for an East Asian character, none for an accent."""
    shown = [c for c in text if not unicodedata.combining(c)]
    wide = [c for c in shown if unicodedata.east_asian_width(c) in ("W", "F")]
    return len(shown) + len(wide)


def printable(text: str) -> str:
    """Text whose control characters, such as a label's line break, cannot disturb the terminal."""
    if text.isprintable():
        return text
    return "".join(repr(c)[1:-1] if _is_control(c) else c for c in text)


def _is_control(character: str) -> bool:
    """Whether it is a control, half a surrogate pair, a line break, or a code that turns the text round."""
    is_turning = unicodedata.bidirectional(character) in _DIRECTION_CODES
    return is_turning or unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
