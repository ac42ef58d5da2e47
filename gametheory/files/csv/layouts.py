"""Whose value each row of a body has. The coalition is named, or flagged, or given by the order alone."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from gametheory.files.assembly import fits_a_game
from gametheory.files.csv.bodies import COALITION_WORDS, NOTE_WORDS, Body, has_another_job
from gametheory.files.csv.coalitions import (
    Splitter,
    is_empty_set,
    label_of,
    members_in,
    read_coalitions,
    splitters,
)
from gametheory.files.csv.numbers import FLAGS
from gametheory.files.options import Options
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.results.labels import Label

# What stands where a number is missing or mistyped.
_NOT_AVAILABLE = re.compile(r"(?i)\W*\d.*|#.*|n/?a|nan|none|null|[+-]?inf(inity)?|\W+")


class Layout(NamedTuple):
    """The coalitions of a body's rows, and the columns that they come from."""

    kind: Literal["names", "flags", "list"]
    columns: list[int]
    masks: Any
    """A bitmask for each row. A bare list has none."""
    labels: Sequence[Label]
    strays: list[int]
    """The skipped rows that look like the table's own, and so have lost their value."""
    fault: str | None = None


def layouts_of(body: Body, options: Options) -> Iterator[Layout]:
    """Each way to read the coalitions, the likeliest first."""
    others = [c for c, name in enumerate(body.names) if c != body.column and (name or any(body.cells(c)))]
    filled = [c for c in others if any(body.cells(c))]
    named = [c for c in others if COALITION_WORDS.fullmatch(body.names[c])]
    flags = [c for c in filled if _are_flags(body, c)]
    if any("" in body.sample(c) for c in flags):  # then an empty column is a player who is in no row
        flags += [c for c in others if c not in filled and not has_another_job(body.names[c])]
    for c in named:
        yield from (_by_names(body, c, split) for split in splitters(body.cells(c)))
    if 0 < len(flags) <= TABLE_PLAYERS and set(named) <= set(flags):
        yield _by_flags(body, flags)
    if named:
        return
    for c in sorted(filled, key=body.is_index):
        has_a_job = has_another_job(body.names[c]) or (body.header is not None and body.is_index(c))
        if not has_a_job and (len(filled) == 1 or not all(cell.lower() in FLAGS for cell in body.sample(c))):
            yield from (_by_names(body, c, split) for split in splitters(body.cells(c)))
    beside = [c for c in filled if not (body.is_index(c) and body.counts_rows(c))]
    if not beside or (len(beside) == 1 and _are_notes(body, beside[0], options)):
        yield _by_order(body, beside)


def _are_flags(body: Body, c: int) -> bool:
    """Whether a column is a player's: most cells say yes or no. All must, if its name speaks against it."""
    cells = body.sample(c)
    share = sum(cell.lower() in FLAGS for cell in cells) / len(cells)
    is_doubtful = has_another_job(body.names[c]) or (body.header is not None and not body.names[c])
    is_words = not any(cell.lower() in FLAGS for cell in cells if cell)
    return not body.is_index(c) and not is_words and (share == 1 if is_doubtful else share > 0.5)


def _by_flags(body: Body, columns: list[int]) -> Layout:
    spellings = set().union(*map(body.cells, columns))
    bits = {cell: FLAGS.get(cell.lower(), 0) for cell in spellings}
    wrong = {cell for cell in spellings if cell.lower() not in FLAGS}
    if any(cell and not bits[cell] for cell in spellings - wrong):  # then a blank does not say no
        wrong |= spellings & {""}
    masks, fault = np.zeros(len(body.rows), np.int64), None
    for i, cells in enumerate(map(body.cells, columns)):
        masks |= np.fromiter(map(bits.__getitem__, cells), np.int64, len(cells)) << i
        for cell in sorted(wrong.intersection(cells)):
            fault = (
                f"{body.where(cells.index(cell))}: {cell[:60]!r} says neither 0 nor 1, neither yes nor no."
            )
    labels = [label_of(body.names[c]) for c in columns]
    if body.header is not None and len(set(labels) - {None}) not in (0, len(labels)):
        fault = f"{body.sheet.where(body.header)}: each player's column needs a name of its own."

    def is_stray(k: int) -> bool:
        cells = [body.sheet.columns[c][k] for c in columns]
        if not any(cells):
            return "" in spellings and _is_row_of_nobody(body, k, masks)
        if not spellings.issuperset(cells):
            return k > body.rows[0] and len(list(filter(None, body.sheet.row(k)))) > len(columns)
        mask = sum(bits[cell] << i for i, cell in enumerate(cells))
        return k != body.header or not (body.is_familiar or mask in masks)  # players may be called 0 and 1

    players = range(len(columns)) if None in labels else labels
    return Layout("flags", columns, masks, players, list(filter(is_stray, body.skipped)), fault)


def _by_names(body: Body, c: int, split: Splitter) -> Layout:
    masks, labels, fault = read_coalitions(body.cells(c), split, body.where)
    cells = body.sheet.columns[c]
    alone = {label_of(cells[k].strip("{}()[],")) for k in body.skipped}

    def is_stray(k: int) -> bool:
        is_heading = has_another_job(cells[k]) and (k == body.header or len(cells[k]) > 1)
        if is_heading or (k == body.header and body.is_familiar):
            return False
        if is_empty_set(cells[k]):
            return bool(cells[k]) or _is_row_of_nobody(body, k, masks)
        members = members_in(cells[k], split)
        newcomers = members.difference(labels)
        brings_one_more = len(newcomers) == 1 < len(members)
        if k < body.rows[0]:
            return not newcomers or (brings_one_more and newcomers <= alone)
        return not newcomers or brings_one_more or _is_one_word(cells[k])

    return Layout("names", [c], masks, labels, list(filter(is_stray, body.skipped)), fault)


def _is_row_of_nobody(body: Body, k: int, masks: Any) -> bool:
    """Whether a row that names nobody could be the empty coalition's. Its loss would not show otherwise."""
    words = body.sheet.columns[body.column][k].split()
    is_prose = len(words) > 2 or (len(words) == 2 and words[0].istitle())
    is_title = body.header is not None and k < body.header
    return bool(words) and not is_prose and not is_title and 0 not in masks


def _is_one_word(cell: str) -> bool:
    return not re.search(r"[\s:]", cell)


def _are_notes(body: Body, c: int, options: Options) -> bool:
    """Whether a column beside a bare list is one of notes, and not a faulty one of coalitions or flags."""
    cells = set(body.sample(c)) - {""}
    if NOTE_WORDS.fullmatch(body.names[c]):
        return True
    joins = any((set(re.split(r"\s*[|+,;&]\s*", cell)) - {cell}) & cells for cell in cells)
    could_be_players = joins or any(cell.lower() in FLAGS or len(cell) == 1 for cell in cells)
    is_prose = any(" " in cell for cell in cells) and body.sample(c).count("") > 1
    return c > body.column and not could_be_players and (is_prose or options.order is not None)


def _by_order(body: Body, notes: list[int]) -> Layout:
    """A bare list cannot check itself, so whatever could be a lost value counts as one."""

    def is_stray(k: int) -> bool:
        cell = body.sheet.columns[body.column][k]
        if k < body.rows[0] and (body.header is None or k <= body.header):  # a title, or the header
            above = body.sheet.columns[body.column][k - 1] if k else ""
            is_second_word = above and _is_one_word(above + cell) and fits_a_game(len(body.rows) + 1)
            return not body.is_familiar and bool(is_second_word or _NOT_AVAILABLE.fullmatch(cell))
        return k < body.rows[-1] or _is_one_word(cell) or bool(_NOT_AVAILABLE.fullmatch(cell))

    return Layout("list", notes, (), (), list(filter(is_stray, body.skipped)))
