"""How numbers and small tables look as text."""

import math
import unicodedata
from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context
from fractions import Fraction

from gametheory.numeric.numbers import Scalar

MOST_ROWS = 32
_DIRECTION_CODES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_MOST_DIGITS = 4000  # Python refuses to print much longer integers
_SIX_DIGITS = Context(prec=6, Emax=MAX_EMAX, Emin=MIN_EMIN)


def number_text(value: Scalar) -> str:
    """An exact number in full, and a float to six significant digits."""
    return brief_number(value, _MOST_DIGITS)


def told_apart(first: Scalar, second: Scalar) -> tuple[str, str]:
    """Two different numbers as text, with all their digits if six do not show the difference."""
    texts = number_text(first), number_text(second)
    return (str(first), str(second)) if texts[0] == texts[1] else texts


def brief_number(value: Scalar, most: int) -> str:
    """Like `number_text`, but an exact number of over about `most` digits is rounded, after a `~`."""
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"  # adding 0.0 drops the sign of -0.0
    if isinstance(value, int | Fraction):
        bits = value.numerator.bit_length() + value.denominator.bit_length()
        if bits * math.log10(2) > most:
            rounded = _SIX_DIGITS.divide(value.numerator, value.denominator)
            return f"~{rounded.normalize(_SIX_DIGITS):g}"
    return printable(str(value))  # a symbol's name may be any text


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
