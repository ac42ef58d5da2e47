"""LaTeX tables, and users' text, such as a player's label, escaped for them and for formulas."""

import re
from collections.abc import Iterable, Sequence

from gametheory.results.display import printable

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


def tabular(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are LaTeX already. The first column is set left, and the others right."""
    lines = [" & ".join(cells) + r" \\" for cells in (header, *rows)]
    start = rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}"
    return "\n".join([start, r"\hline", lines[0], r"\hline", *lines[1:], r"\hline", r"\end{tabular}", ""])
