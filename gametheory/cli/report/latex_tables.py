"""The tables of a report, in LaTeX."""

from collections.abc import Sequence

from gametheory.cli.report.sections import Section
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.results.frozen import roster_of
from gametheory.results.values import CoalitionValues, PlayerValues
from gametheory.solutions.side_by_side import SideBySide
from gametheory.storage import write_atomically


def save(sections: Sequence[Section], solutions: SideBySide, path: str) -> None:
    """Write a `tabular` for each section that has a result. The players' values share the last."""
    tables = []
    for section in sections:
        result = section.result
        if isinstance(result, BaseGame):
            result = CoalitionValues(table_of(result), roster_of(result))
        if isinstance(result, CoalitionValues):
            tables.append(result.to_latex(name=section.column))
        elif result is not None and not isinstance(result, PlayerValues):
            tables.append(result.to_latex())
    write_atomically(path, "\n".join([*tables, solutions.to_latex()]).encode())
