"""Which mark parts the cells of a text."""

from itertools import islice

from gametheory.errors import GameTheoryError
from gametheory.files.csv.numbers import is_amount
from gametheory.files.csv.rows import LAST_SPACE, rows_of

_USUAL = ["\t", ";", ","]
_DELIMITERS = [*_USUAL, "=", ":", "|", LAST_SPACE, " "]
_BONUS = {"\t": 0.5, ";": 0.5}  # these are seldom part of a cell, as a comma is
_LEAST_FIT = 0.2
_SAMPLE_ROWS = 60
_SAMPLE_CHARACTERS = 1_000_000


def likely_delimiters(text: str) -> list[str]:
    """The delimiters that give most rows a cell with a number, the best first.

    A faulty table must not pass under a worse delimiter, so a runner-up has to fit as many rows as the
    best, and an unusual delimiter more rows than any usual one.
    """
    lines = [line for line in text[:_SAMPLE_CHARACTERS].splitlines()[:_SAMPLE_ROWS] if line.strip()]
    if all(line.count("=") == 1 for line in lines) and _fit(text, "=") == 1:
        return ["="]  # in a=1,5 the comma is the number's
    fits = {delimiter: _fit(text, delimiter) for delimiter in _DELIMITERS}
    ranked = [x for x in _DELIMITERS if fits[x] > _LEAST_FIT]
    ranked.sort(key=lambda x: fits[x] + _BONUS.get(x, 0), reverse=True)
    as_good_as_first = [x for x in ranked if fits[x] >= fits[ranked[0]]]
    best_usual_fit = max(fits[x] for x in _USUAL)
    return [x for x in as_good_as_first if x in _USUAL or fits[x] > best_usual_fit]


def _fit(text: str, delimiter: str) -> float:
    """The share of the first rows that have several cells, with a number among them."""
    try:
        rows = [cells for _, cells in islice(rows_of(text[:_SAMPLE_CHARACTERS], delimiter), _SAMPLE_ROWS)]
    except GameTheoryError:
        return 0.5 if delimiter == "," else 0.0  # the comma is still tried, so that the error is reported
    fitting = [cells for cells in rows if len(cells) > 1 and any(map(is_amount, cells))]
    return len(fitting) / max(1, len(rows))
