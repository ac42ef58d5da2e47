"""Users' text in LaTeX, where it must stay text."""

import re

_AS_COMMANDS = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">", "|": "|"}


def prose(text: str) -> str:
    """Plain text, for use inside a formula."""
    parts = []
    for piece in re.findall(r"[\\^~<>|{}_#$%&]|[^\\^~<>|{}_#$%&]+", re.sub(r"\s", " ", text)):
        if piece in _AS_COMMANDS:
            parts.append(_AS_COMMANDS[piece] + "{}")
        elif piece[0] in "{}_#$%&":
            parts.append(f"\\{piece}{{}}")
        else:
            parts.append(f"\\text{{{piece}}}")
    return "".join(parts)
