"""A sheet of an Excel workbook as rows of cells."""

import io
from typing import Any

from gametheory.errors import GameTheoryError, require_choice
from gametheory.files.csv.numbers import is_amount
from gametheory.files.options import NeedsOption
from gametheory.results.extras import import_extra

Cells = list[tuple[int, tuple[Any, ...]]]  # each row that is not blank, after its number
_UNCOMPUTED = object()


def sheet_cells(content: bytes, sheet: str | None) -> Cells:
    """The named sheet, or the only visible one with numbers. A formula counts as its last result."""
    openpyxl = import_extra("openpyxl", "xlsx")
    try:
        shown, typed = (
            openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=x) for x in (True, False)
        )
        chosen = [
            x for x in shown.worksheets if x.title == sheet or (not sheet and x.sheet_state == "visible")
        ]
        sheets = {x.title: _cells_of(x, typed[x.title]) for x in chosen}
    except Exception as error:  # a damaged part can fail in any of the library's parsers
        raise GameTheoryError(f"This is not a readable .xlsx workbook: {error}.") from None
    if sheet is not None:
        require_choice("sheet", sheet, [x.title for x in shown.worksheets])
    used = [title for title, cells in sheets.items() if _has_a_number(cells)]
    if len(used) > 1:
        raise NeedsOption(
            f"The game could be on any of the sheets {', '.join(map(repr, used))}. "
            "Choose with sheet (--sheet on the command line)."
        )
    if not used:
        hidden = [x.title for x in shown.worksheets if x.title not in sheets and not sheet]
        advice = f" To read the hidden sheet {hidden[0]!r}, name it with sheet." if hidden else ""
        raise GameTheoryError(f"There are no rows with a value.{advice}")
    for line, row in sheets[used[0]]:
        if _UNCOMPUTED in row:
            raise GameTheoryError(
                f"Row {line} has a formula that was never computed. Save the workbook from a spreadsheet."
            )
    return sheets[used[0]]


def _has_a_number(cells: Cells) -> bool:
    values = (cell for _, row in cells for cell in row)
    return any(isinstance(x, bool) or x is _UNCOMPUTED or is_amount(str(x).strip()) for x in values)


def _cells_of(shown: Any, typed: Any) -> Cells:
    """The values that a sheet shows, given the same sheet as it was typed, with its formulas."""
    shown.reset_dimensions()  # some programs record a wrong size
    typed.reset_dimensions()
    rows = (tuple(map(_value, *pair)) for pair in zip(shown.iter_rows(), typed.iter_rows(), strict=True))
    return [(k, row) for k, row in enumerate(rows, 1) if any(cell is not None for cell in row)]


def _value(shown: Any, typed: Any) -> Any:
    is_blank_text = shown.data_type == "str"  # a formula may give ""
    return (
        _UNCOMPUTED if typed.data_type == "f" and shown.value is None and not is_blank_text else shown.value
    )
