"""The tables of a report, in LaTeX."""

from collections.abc import Sequence

from gametheory.cli.report.sections import Section
from gametheory.results.values import CoalitionValues, PlayerValues
from gametheory.storage import write_atomically


def save(sections: Sequence[Section], path: str) -> None:
    """Write a `tabular` for each section that has a result. The players' values share one."""
    columns, tables = {}, []
    for section in sections:
        title = section.heading.partition(":")[0].partition(",")[0]
        if isinstance(section.result, PlayerValues):
            columns[title.removesuffix(" value")] = section.result
        elif isinstance(section.result, CoalitionValues):
            tables.append(section.result.to_latex(name="excess"))
        elif section.result is not None:
            tables.append(section.result.to_latex())
    name = next(iter(columns))
    tables.append(columns.pop(name).to_latex(name=name, beside=columns))
    write_atomically(path, "\n".join(tables).encode())
