"""A report in sections, each of which has a text for people and fields for programs."""

import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any

from gametheory.files.numerals import numeral
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Scalar
from gametheory.results.digits import IN_A_TABLE, cell_text, decimal_text, number_text
from gametheory.results.display import printable, text_table
from gametheory.results.labels import Label, coalition_text

LATEX_PLAYERS = 6  # for more, a table with a row for each coalition would not fit a page
_LONGEST_LABEL = 40
_AGREEMENT = 1e-9
_BAR = 24
_MOST_ROWS = 60


@dataclass(frozen=True)
class Section:
    """A heading, the lines under it, the same facts for `--json`, and the result for `--latex`."""

    heading: str
    lines: Sequence[str] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    result: Any = None
    column: str = ""
    """What heads the result's numbers in a table."""


def print_report(sections: Sequence[Section], as_json: bool) -> None:
    """Print the sections' text, or one JSON object of all their fields."""
    if as_json:
        fields = {key: value for section in sections for key, value in section.fields.items()}
        print(json.dumps(fields, default=_json_number, indent=2))
        return
    blocks = []
    for section in sections:
        if section.lines:
            indented = [f"  {line}".rstrip() for line in section.lines]
            blocks.append("\n".join([section.heading, *indented]))
    print("\n\n".join(blocks))


def _json_number(value: Fraction) -> str:
    return numeral(value)


def sentence(text: str, hanging: int = 0) -> list[str]:
    """Prose, wrapped to the terminal."""
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100) - 2)
    return textwrap.wrap(printable(text), width, subsequent_indent=" " * hanging, break_on_hyphens=False)


def label_text(label: Label) -> str:
    """A label that fits a table's cell."""
    text = printable(str(label))
    half = _LONGEST_LABEL // 2 - 2
    return text if len(text) <= _LONGEST_LABEL else f"{text[:half]}...{text[-half:]}"


def numbers(values: Iterable[Scalar]) -> list[str]:
    """A column of numbers."""
    return list(map(cell_text, values))


def percent(share: Scalar) -> str:
    """A share of 1 as a percentage. A small one shows as <0.1%, unless it is only rounding error."""
    return "<0.1%" if 1e-20 < share < 0.0005 else f"{float(share):.1%}"


def bar(share: Scalar) -> str:
    """A share of 1 as a row of marks."""
    return "#" * round(float(share) * _BAR)


def table(header: Sequence[str], rows: Sequence[Sequence[str]], left: Sequence[int] = (0,)) -> list[str]:
    """The lines of a text table, without the middle of a long one."""
    hidden = len(rows) - _MOST_ROWS
    if hidden <= 0:
        return text_table([header, *rows], left).split("\n")
    shown = [*rows[: _MOST_ROWS // 2], ["..."] * len(header), *rows[-_MOST_ROWS // 2 :]]
    note = f"{hidden:,} rows are not shown; --json has them all."
    return [*text_table([header, *shown], left).split("\n"), note]


def coalition_label(members: Iterable[Label]) -> str:
    """A coalition that fits a table's cell."""
    return coalition_text(map(label_text, members))


def by_player(players: Sequence[Label], values: Iterable[Scalar], name: str) -> list[str]:
    """A table of one number for each player."""
    return table(["player", name], list(zip(map(label_text, players), numbers(values), strict=True)))


def worths(v: BaseGame, spelt: Callable[[Scalar], str] = cell_text, name: str = "worth") -> list[str]:
    """A table of all a game's worths, by rising size."""
    coalitions = [s for size in range(v.n + 1) for s in combinations(v.players, size)]
    return table(["coalition", name], [[coalition_label(s), spelt(v(s))] for s in coalitions])


def by_method(names: Sequence[str], methods: dict[str, list[Scalar]]) -> list[str]:
    """Each method's values in a column, with their totals, and whether the methods agree."""
    totalled = [[*_without_rounding(values), sum(values)] for values in methods.values()]
    texts = ([number_text(x, IN_A_TABLE) for x in values] for values in totalled)
    columns = dict(zip(methods, texts, strict=True))
    first_column = next(iter(columns.values()))
    shows_a_fraction = any("/" in text for text in first_column)
    if shows_a_fraction:
        columns["decimal"] = [decimal_text(x) for x in totalled[0]]
    lines = table(["player", *columns], list(zip([*names, "total"], *columns.values(), strict=True)))
    if len(methods) > 1:
        lines.append(_agreement(list(methods.values())))
    return lines


def _without_rounding(values: list[Scalar]) -> list[Scalar]:
    """Shares of one total, with 0 for each float that is no more than the rounding of that total."""
    if not isinstance(values[0], float):
        return values
    error = sum(len(values) * sys.float_info.epsilon * abs(x) for x in values)
    return [x if abs(x) > error else 0.0 for x in values]


def _agreement(columns: list[list[Scalar]]) -> str:
    gap = max(max(row) - min(row) for row in zip(*columns, strict=True))
    largest = max(abs(x) for column in columns for x in column)
    if not isinstance(gap, float):
        return f"The methods DIFFER, by up to {cell_text(gap)}." if gap else "The methods agree exactly."
    if gap <= _AGREEMENT * largest:
        return "The methods agree, up to rounding."
    return f"The methods differ by up to {gap:.1g}, so these floats have few good digits. Try --exact."
