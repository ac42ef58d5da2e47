"""The quick reader of our own large files, against the general reader."""

from fractions import Fraction

import numpy as np
import pytest

import gametheory as gt
from gametheory.files.csv.as_written import as_written
from gametheory.files.csv.reader import from_text
from gametheory.files.csv.writer import as_csv
from gametheory.files.options import Options

RNG = np.random.default_rng(0)
TABLES = {
    "floats": RNG.normal(size=4096) * 10.0 ** RNG.integers(-20, 20, 4096),
    "integers": [int(x) ** 5 for x in RNG.integers(-(10**6), 10**6, 4096)],
    "fractions": [Fraction(int(x), 12) for x in RNG.integers(-99, 99, 4096)],
}
LABELS = {
    "numbers": list(range(12, 0, -1)),
    "words": [*"abcdefghij", "Zoë Li", "N"],
    "quoted": [*range(8), "=1+1", 'a,"b"', "x\ny", (1, "t")],
}


def content(v):
    return v.players, np.array(v).tolist(), type(v([]))


@pytest.mark.parametrize(("table", "labels"), [*zip(TABLES, LABELS, strict=True), ("floats", "quoted")])
def test_a_written_game_comes_back(table, labels):
    v = gt.Game(TABLES[table], LABELS[labels])
    assert content(as_written(as_csv(v), False)) == content(v)
    text = as_csv(v).decode("utf-8-sig")
    assert content(as_written(as_csv(v), True)) == content(from_text(text, Options(exact=True)))


def with_row(k, text):
    return lambda rows: [*rows[:k], text, *rows[k + 1 :]]


CHANGES = {
    "two rows swapped": lambda rows: [*rows[:3000], rows[3001], rows[3000], *rows[3002:]],
    "a row missing": lambda rows: rows[:-1],
    "a block missing": lambda rows: rows[:-1024],
    "another name": with_row(4, "0|2,1"),
    "a third cell": with_row(4, "0|1,1,2"),
    "thousands": with_row(4, "0|1,1.200"),
    "an underscore": with_row(4, "0|1,1_0"),
    "two lines in a cell": with_row(4, '0|1,"1\n2"'),
    "no value": with_row(4, "0|1,"),
    "a player twice": lambda rows: [row.replace("11", "10") for row in rows],
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_file_is_left_to_the_general_reader(change):
    rows = as_csv(gt.Game(range(4096))).decode().splitlines()
    assert as_written("\r\n".join([*rows, ""]).encode(), False) is not None
    assert as_written("\n".join([*CHANGES[change](rows), ""]).encode(), False) is None
