"""A sheet of an Excel workbook as rows of cells."""

import io
from typing import Any

from gametheory.errors import GameTheoryError, require_choice
from gametheory.files.csv.numbers import is_amount
from gametheory.files.options import NeedsOption
from gametheory.results.extras import import_extra

Cells = list[tuple[int, tuple[Any, ...]]]  # each row that is not blank, after its number


def sheet_cells(content: bytes, sheet: str | None) -> Cells:
    """The named sheet, or the only one with numbers. A formula counts as the value last shown for it."""
    openpyxl = import_extra("openpyxl", "xlsx")
    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {x.title: _cells_of(x) for x in book.worksheets if sheet in (None, x.title)}
    except Exception as error:  # a damaged part can fail in any of the library's parsers
        raise GameTheoryError(f"This is not a readable .xlsx workbook: {error}.") from None
    if sheet is not None:
        require_choice("sheet", sheet, [x.title for x in book.worksheets])
    used = [title for title, cells in sheets.items() if _has_a_number(cells)]
    if len(used) > 1:
        raise NeedsOption(
            f"The game could be on any of the sheets {', '.join(map(repr, used))}. "
            "Choose with sheet (--sheet on the command line)."
        )
    if not used:
        raise GameTheoryError("There are no rows with a value.")
    return sheets[used[0]]


def _has_a_number(cells: Cells) -> bool:
    return any(isinstance(cell, bool) or is_amount(str(cell).strip()) for _, row in cells for cell in row)


def _cells_of(sheet: Any) -> Cells:
    sheet.reset_dimensions()  # some programs record a wrong size
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    return [(k, row) for k, row in rows if any(cell is not None for cell in row)]
