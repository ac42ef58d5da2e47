"""LaTeX tables, and users' text, such as a player's label, escaped for them and for formulas."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from gametheory.errors import LimitError
from gametheory.numeric.numbers import Scalar
from gametheory.results.display import number_text, printable
from gametheory.results.notebook import has_plain_names

MOST_ROWS = 4096

_AS_COMMANDS = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">", "|": "|"}
_PIECE = re.compile(r"[\\^~<>|{}_#$%&]|[^\\^~<>|{}_#$%&]+")  # one special character, or a run of others
_IN_TEXT = str.maketrans(
    {c: f"\\{c}" for c in "{}_#$%&"}
    | {c: f"{{{c}}}" for c in "[*"}  # at the start of a row, the line break before would take these
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def prose(text: str) -> str:
    """Plain text, for use inside a formula."""
    parts = []
    for piece in _PIECE.findall(re.sub(r"\s", " ", text)):
        if piece in _AS_COMMANDS:
            parts.append(_AS_COMMANDS[piece] + "{}")
        elif piece[0] in "{}_#$%&":
            parts.append(f"\\{piece}{{}}")
        else:
            parts.append(f"\\text{{{piece}}}")
    return "".join(parts)


def text_mode(text: str) -> str:
    """Plain text, for use outside formulas."""
    return printable(re.sub(r"\s", " ", text)).translate(_IN_TEXT)


def number_cell(value: Scalar) -> str:
    """An exact number in full, a float to six digits, or a SymPy expression."""
    if isinstance(value, Fraction) and value.denominator > 1 and "~" not in number_text(value):
        return rf"${'-' if value < 0 else ''}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}$"
    if isinstance(value, int | float | Fraction):
        text = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", number_text(value))
        return "$" + text.replace("~", r"\approx ").replace("inf", r"\infty") + "$"
    import sympy

    return f"${sympy.latex(value)}$" if has_plain_names(value) else text_mode(str(value))


def require_latex_rows(count: int) -> None:
    """Refuse a table that no document could use."""
    if count > MOST_ROWS:
        raise LimitError(
            f"A LaTeX table has at most {MOST_ROWS:,} rows. Take those that you need from to_pandas()."
        )


def tabular(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are LaTeX already. The first column is set left, and the others right."""
    lines = [" & ".join(cells) + r" \\" for cells in (header, *rows)]
    start = rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}"
    return "\n".join([start, r"\hline", lines[0], r"\hline", *lines[1:], r"\hline", r"\end{tabular}", ""])
