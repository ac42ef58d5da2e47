"""A game in any layout reads back the same, or is refused as ambiguous. A damaged one is refused."""

import csv
import io
import re
import warnings
from fractions import Fraction
from typing import NamedTuple

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings, strategies as st

import gametheory as gt
from gametheory.files.formats import from_bytes
from gametheory.files.options import NeedsOption, Options

PLAYERS = [["A", "B", "C", "D"], [1, 2, 3, 4], [0, 1, 2, 3], ["Ann", "Bo", "Zoë", "N"]]
STYLES = {
    "bars": "|".join,
    "plus": " + ".join,
    "spaces": " ".join,
    "commas": ", ".join,
    "braces": lambda members: "{" + ",".join(members) + "}",
    "function": lambda members: "v(" + ",".join(members) + ")",
}
FLAGS = [("0", "1"), ("FALSE", "TRUE"), ("no", "yes"), ("", "x")]
LOCALES = ["en_US", "de_DE", "fr_FR", "de_CH", "en_IN"]
MONEY = ["{}", "{}", "{} €", "${}", "{} kr", "EUR {}"]
AMOUNTS = st.integers(0, 9) | st.integers(-(10**7), 10**7) | st.decimals(-5000, 5000, places=3)
TITLES = ["Costs of the joint project", "Table 12 of 30", "# made on 3 May, by hand"]
NOTES = ["Source: our survey of 2026", "# a, b and c, 2026", "All figures are estimates"]


class Table(NamedTuple):
    game: gt.Game
    header: list
    rows: list
    value_column: int
    key_columns: list
    groups_by_points: bool


@st.composite
def tables(draw):
    n = draw(st.integers(2, 4))
    players = draw(st.sampled_from(PLAYERS))[:n]
    worths = draw(st.lists(AMOUNTS, min_size=1 << n, max_size=1 << n))
    masks = list(range(draw(st.integers(0, 1)), 1 << n))
    if masks[0]:
        worths[0] = 0
    masks = draw(st.just(masks) | st.just(sorted(masks, key=int.bit_count)) | st.permutations(masks))
    if draw(st.booleans()):
        flags, names = draw(st.sampled_from(FLAGS)), list(map(str, players))
        keys = [[flags[mask >> i & 1] for i in range(n)] for mask in masks]
    else:
        style, names = (
            STYLES[draw(st.sampled_from(list(STYLES)))],
            [draw(st.sampled_from(["coalition", "who"]))],
        )
        empty = draw(st.sampled_from([style([]), "∅", "Empty"]))
        members = [[str(x) for i, x in enumerate(players) if mask >> i & 1] for mask in masks]
        keys = [[style(x) if x else empty] for x in members]
    locale, money, grouped = draw(st.tuples(st.sampled_from(LOCALES), st.sampled_from(MONEY), st.booleans()))
    values = [money.format(format_decimal(worths[s], locale=locale, group_separator=grouped)) for s in masks]

    columns = [*zip(names, zip(*keys, strict=True), strict=True)]
    columns.insert(draw(st.sampled_from([0, len(names)])), (draw(st.sampled_from(["value", "gain"])), values))
    if draw(st.booleans()):
        columns.append(("note", [draw(st.sampled_from(["", "", "a guess", "see below"])) for _ in masks]))
    if draw(st.booleans()):
        columns.insert(0, ("", list(map(str, range(len(masks))))))
    header = [name for name, _ in columns]
    value_column = next(c for c, (_, cells) in enumerate(columns) if cells is values)
    rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
    has_header = len(names) > 1 or draw(st.booleans())
    game = gt.Game(list(map(Fraction, worths)), players)
    key_columns = list(map(header.index, names))
    return Table(game, header * has_header, rows, value_column, key_columns, grouped and locale == "de_DE")


def written(draw, table, rows):
    """The text with titles, notes and blank rows, and the line of each row."""
    output = io.StringIO()
    # Between commas, 1.234 is a float as `write_game` writes it. So points group no digits there.
    writer = csv.writer(output, delimiter=draw(st.sampled_from(";\t" if table.groups_by_points else ",;\t")))
    for title in draw(st.lists(st.sampled_from(TITLES), max_size=2)):
        writer.writerow([title])
    writer.writerow(table.header)
    lines, blanks = [], draw(st.sets(st.integers(0, len(rows)), max_size=2))
    for k, row in enumerate(rows):
        writer.writerows([[""] * len(row)] * (k in blanks) + [row])
        lines.append(output.getvalue().count("\n"))
    writer.writerows([note] for note in draw(st.lists(st.sampled_from(NOTES), max_size=2)))
    return output.getvalue(), lines


def read(text):
    with warnings.catch_warnings(action="ignore"):
        return from_bytes(text.encode(), "", Options(exact=True), "utf-8", None)


def refusal(text):
    try:
        game = read(text)
    except gt.GameTheoryError as error:
        return error
    raise AssertionError(f"{text}\nwas read as\n{game}")


@settings(max_examples=300)
@given(tables(), st.data())
def test_a_table_reads_back_or_is_ambiguous(table, data):
    text, _ = written(data.draw, table, table.rows)
    try:
        assert read(text) == table.game, text
    except NeedsOption:
        has_unclear_number = any(re.search(r"[.,]\d{3}\b", row[table.value_column]) for row in table.rows)
        assert has_unclear_number or not table.header, text


@settings(max_examples=300)
@given(tables(), st.data(), st.sampled_from(["no value", "bad value", "bad coalition", "repeated"]))
def test_a_damaged_row_is_refused(table, data, damage):
    rows = [list(row) for row in table.rows]
    k = data.draw(
        st.sampled_from([k for k, row in enumerate(rows) if any(row[c] for c in table.key_columns)])
    )
    if damage == "repeated":
        rows.insert(k, rows[k])
    elif damage == "bad coalition":
        rows[k][data.draw(st.sampled_from(table.key_columns))] = "Qq"
    else:
        rows[k][table.value_column] = (
            "" if damage == "no value" else data.draw(st.sampled_from(["oops", "#N/A"]))
        )
    text, lines = written(data.draw, table, rows)
    error = refusal(text)
    if table.header and len(rows) > 4:  # a smaller table may be as near to another
        assert re.search(rf"[Rr]ow {lines[k]}\b", str(error)), f"{text}\n{error}"


LONG_ROWS = {
    "list": lambda s, members: f"{s}.5",
    "list with decimal commas": lambda s, members: f'"{s},5"',
    "list with an index": lambda s, members: f"{s};{s},5",
    "numbered players": lambda s, members: f"{'|'.join(map(str, members))},{s}.5",
    "players between commas": lambda s, members: f"{','.join(map(str, members))};{s},5",
    "spaces": lambda s, members: f"{set(members) or '{}'} {s}.5",
    "value first": lambda s, members: f"{s}.5 €\t{' '.join(map(str, members))}",
    "equations": lambda s, members: f"v({', '.join(map(str, members))}) = {s},5",
    "flags": lambda s, members: ",".join([str(s), *(str(int(i in members)) for i in range(9)), f"{s}.5"]),
}


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("layout", LONG_ROWS)
def test_a_long_table(layout, step):
    masks = range(512) if layout.startswith(("list", "flags")) else range(512)[::step]
    rows = [LONG_ROWS[layout](s, [i for i in range(9) if s >> i & 1]) for s in masks]
    game = from_bytes("\n".join(["Our game", *rows]).encode(), "", Options(order="bitmask"), "utf-8", None)
    assert game == gt.Game([s + 0.5 for s in range(512)])
