"""How numbers and small tables look as text."""

from collections.abc import Sequence

from gametheory.arrays.numbers import Scalar

MOST_ROWS = 32


def number_text(value: Scalar) -> str:
    """An exact number in full, and a float to six significant digits."""
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def shown_rows(count: int) -> list[int | None]:
    """The rows of a table to show, with None where the middle of a long one is left out."""
    if count <= MOST_ROWS:
        return list(range(count))
    return [*range(10), None, *range(count - 10, count)]


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in rows
    )
