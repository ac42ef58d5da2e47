import datetime
import io
import zipfile
from fractions import Fraction

import numpy as np
import openpyxl
import pytest

import gametheory as gt

ROWS = [["coalition", "value"], ["a", 1.234], ["b", 950], ["a|b", "4.5"]]


def workbook(**sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()  # its first sheet stays empty
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Our game"], [], *([None, *row] for row in ROWS)],
        [["a", "b", "profit"], [True, False, 1.234], [False, True, 950], [True, True, 4.5]],
        [["a", "b", "a+b"], [1.234, 950, 4.5]],
        [[1.234], [950], [4.5]],
        [[None, 0, 1.234, 950, 4.5]],
    ],
    ids=["plain", "title and margin", "flags", "on its side", "a column", "a row"],
)
def test_a_sheet(rows, read):
    assert np.asarray(read(workbook(about=[["Made in 2026"]], game=rows))).tolist() == [0, 1.234, 950, 4.5]


def test_exact_decimals(read):
    assert read(workbook(game=ROWS), exact=True)(["a"]) == Fraction(1234, 1000)


def test_one_of_several_sheets_must_be_named(read):
    content = workbook(old=[["a", 1]], new=ROWS)
    with pytest.raises(gt.GameTheoryError, match=r"'old', 'new'.*--sheet"):
        read(content)
    with pytest.raises(gt.GameTheoryError, match="Did you mean 'new'"):
        read(content, sheet="New")
    assert read(content, sheet="new").players == ("a", "b")


@pytest.mark.parametrize(
    "cell", ["=B2+B3", datetime.date(2026, 1, 3), "#DIV/0!"], ids=["formula", "date", "error"]
)
def test_a_cell_without_a_number(cell, read):
    with pytest.raises(gt.GameTheoryError, match="Row 4"):
        read(workbook(game=[*ROWS[:3], ["a|b", cell]]))


def test_a_damaged_workbook(read):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("xl/workbook.xml", "<")
    with pytest.raises(gt.GameTheoryError, match="not a readable"):
        read(output.getvalue())


def test_true_and_false_as_values(read):
    rows = [["coalition", "wins"], ["a", False], ["b", False], ["a|b", True]]
    assert np.asarray(read(workbook(game=rows))).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("cell", ["=A2+A3", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("row", range(4))
def test_a_lost_value_does_not_shift_a_bare_list(cell, row, read):
    with pytest.raises(gt.GameTheoryError, match=f"Row {row + 1}"):
        read(workbook(game=[[cell if k == row else k] for k in range(4)]))


def test_a_hidden_sheet_is_read_only_by_name(read):
    book, output = openpyxl.load_workbook(io.BytesIO(workbook(old=[["z", 1]], new=ROWS))), io.BytesIO()
    book["old"].sheet_state = "hidden"
    book.save(output)
    assert read(output.getvalue()).players == ("a", "b")
    assert read(output.getvalue(), sheet="old").players == ("z",)
