"""A whole table on one line, as it is typed in a command: a=1; b=2; a+b=6."""

import re

from gametheory.errors import GameTheoryError

# A value, and then commas or spaces
_BETWEEN_ENTRIES = re.compile(r"(=\s*[^\s,=]+(?:\s*[-+*/]\s*[^\s,=]+)*)[,\s]+")
_LONGEST = 1 << 20


def with_a_row_for_each_entry(text: str) -> str:
    """Break a single line of several entries into rows. Any other text stays as it is."""
    line = text.strip() if len(text) <= _LONGEST else ""
    if line.count("=") < 2 or len(line.splitlines()) > 1:
        return text
    rows = line.split(";") if ";" in line.rstrip(";") else _BETWEEN_ENTRIES.sub("\\1\n", line).split("\n")
    rows = [row.strip().rstrip(";") for row in rows if row.strip()]
    for row in rows:
        if row.count("=") != 1:
            raise GameTheoryError(f"{row!r:.60} is not one entry, such as a+b=6. Part the entries with ;")
    return "\n".join(rows)
