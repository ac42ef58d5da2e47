"""Escape users' text, such as a player's label, for use in LaTeX."""

import re

_AS_COMMANDS = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">", "|": "|"}
_PIECE = re.compile(r"[\\^~<>|{}_#$%&]|[^\\^~<>|{}_#$%&]+")  # one special character, or a run of others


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
