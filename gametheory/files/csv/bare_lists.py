"""A bare list of values: in a column, in a row, or as R or NumPy prints it."""

import re
from typing import NamedTuple

from gametheory.files.assembly import from_vector
from gametheory.files.csv.cells import NOT_AVAILABLE, TITLE_ROWS
from gametheory.files.csv.lookalikes import refuse_seats
from gametheory.files.csv.numbers import is_amount, read_amounts
from gametheory.files.options import Options
from gametheory.games.table import Game

_FIRST_VALUE = re.compile(r"""[\s"'(\[+−$€£-]*[.,]?\d|.*(<-|=) *(c\(|\[|(np\.)?array\()""")
_WRAPPED = re.compile(r"(?:\w+ *(?:<-|=) *)?(?:c\(|(?:np\.)?array\(\[|[(\[])([^()\[\]]*)[)\]]+;?")
_WITH_DECIMAL_COMMA = re.compile(r"\s*(-?\d+(,\d+)?)?\s*")


class Listing(NamedTuple):
    """The lines from the first value on, which is in row `first_row`."""

    lines: list[str]
    first_row: int
    title: str
    decimal_commas: bool
    is_certain: bool
    could_be_a_table: bool

    def _cells(self, options: Options) -> list[tuple[int, str]]:
        """Each value with its row."""
        text, commas = "\n".join(self.lines), self.decimal_commas or options.decimal == ","
        whole = [
            (k, x) for k, line in enumerate(self.lines, self.first_row) if (x := line.strip().strip('"'))
        ]
        if (
            len(whole) > 1
            and (commas or "," not in text or '"' in text)
            and all(is_amount(x) for _, x in whole[:99])
        ):
            return whole
        text = wrapped[1] if (wrapped := _WRAPPED.fullmatch(text.strip())) else text
        spaced = ";" in text or (re.search(r"\d\s+[-\d]", text) and not re.search(r",\s", text))
        separators = r"[;\s]+" if commas or spaced else r"[,\s]+"
        text = re.sub(r"(?<=[,;])[^\S\n]*(?=[,;][,; ]*-?\d)", '""', text)  # a gap must not close up
        rows = enumerate(text.split("\n"), self.first_row)
        return [(k, x.strip('"')) for k, line in rows for x in re.split(separators, line) if x]

    def game(self, options: Options) -> Game:
        refuse_seats(self.title, options)
        cells, delimiter = self._cells(options), ";" if ";" in self.lines[0] else ""
        values = read_amounts(
            [x for _, x in cells], lambda k: f"Row {cells[k][0]}", delimiter, options, self.title
        )
        return from_vector(values, options.order)


def bare_list(text: str, options: Options) -> Listing:
    lines = text.rstrip().splitlines()
    start = next((k for k, line in enumerate(lines[:TITLE_ROWS]) if _FIRST_VALUE.match(line)), 0)
    above = lines[start - 1].strip() if start else ""
    if above and not re.search(r"\d|^# ", above) and NOT_AVAILABLE.fullmatch(above):
        start -= 1  # a faulty first value is no title
    titles, lines = lines[:start], lines[start:]
    commas = options.decimal != "." and len(lines) > 1 and all(map(_WITH_DECIMAL_COMMA.fullmatch, lines))
    commas = commas and not any("," in line for line in titles)
    one_row = not any(titles) and len(lines) == 1 and not re.search(r"[^\W\deE]", text)
    # Lines of several values make a list only in brackets, or if they run on after a comma.
    crowded = any(re.search(r"\S[,;|\s]+\S", x) and not is_amount(x.strip().strip('"')) for x in lines[:99])
    runs_on = _WRAPPED.fullmatch("\n".join(lines).strip()) or lines[0].rstrip().endswith(",")
    title = titles[-1].strip() if titles else ""
    has_header = any(x in title and x in lines[0] for x in ",;\t") or 1 < len(title.split()) == len(
        lines[0].split()
    )
    tabular = has_header or (
        len(lines) > 1
        and not runs_on
        and (crowded or ("," in lines[0] and not commas and options.decimal == "."))
    )
    return Listing(lines, start + 1, title, commas, one_row or (commas and options.decimal == ","), tabular)
