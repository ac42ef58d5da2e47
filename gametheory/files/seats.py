"""A list of parties and their seats, which with a quota is a weighted vote."""

import re
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from gametheory.errors import GameTheoryError, require_choice
from gametheory.files.csv.numbers import is_amount, read_amounts
from gametheory.files.csv.sheets import Sheet
from gametheory.files.options import NeedsOption, Options, refuse_quota
from gametheory.files.votes import SEAT_WORDS, weighted_vote
from gametheory.games.voting.game import VotingGame

_NAME_WORDS = re.compile(r"(?i)(party|parties|name|player|voter|member|state|country|(share)?holder)s?")
_TOTAL_WORDS = re.compile(r"(?i)\W*((grand )?totals?( seats)?|sum|all( parties)?|gesamt|summe|totale?)\W*")
_SEATS = re.compile(r"(?i).*\b(seats?|mandates|electors)\b.*")  # these outrank a column of votes
_NO_SEATS = "There are no rows with a number of seats."


def vote_in(sheets: Iterable[Sheet], options: Options) -> VotingGame:
    """The vote on the sheet that has most rows with a name and a number."""
    assert options.quota is not None
    sheet = max((x for x in sheets if not x.is_sideways or len(x.columns) <= 2), key=_fit, default=None)
    if sheet is None or not _fit(sheet)[1]:
        raise GameTheoryError(_NO_SEATS)
    rows = [k for k in range(len(sheet.lines)) if not sheet.row(k)[0].startswith("#")]
    start = next((k for k in rows if _is_entry(sheet, k)), None)
    if start is None:
        raise GameTheoryError(_NO_SEATS)
    titled = [k for k in rows if k < start and any(map(_is_title, sheet.row(k))) and all(sheet.row(k)[1:2])]
    start = titled[-1] + 1 if titled else start  # below a header, each row is an entry
    above, rows = [k for k in rows if k < start], [k for k in rows if k >= start]
    header = sheet.row(above[-1]) if above else [""] * len(sheet.columns)
    if "coalition" in map(str.lower, header):
        refuse_quota(options)
    c = _seats_column(sheet, rows, header, options.column)
    if above and (not header[c] or re.fullmatch(r"\d\S*", header[c])) and not any(map(_is_title, header)):
        raise GameTheoryError(f"{sheet.where(above[-1])} has no seats. If it is a title, start it with #.")

    cells = [sheet.columns[c][k] for k in rows]
    amounts = read_amounts(
        cells, lambda k: sheet.where(rows[k]), sheet.delimiter, replace(options, exact=True)
    )
    seats = [Fraction(x) for x in amounts]
    names = _names(sheet, rows, c)
    if names and (not names[-1] or _TOTAL_WORDS.fullmatch(names[-1])):
        if 2 * seats[-1] != sum(seats):
            raise GameTheoryError(f"{sheet.where(rows[-1])} is no party, nor the sum of the seats above it.")
        names, seats = names[:-1], seats[:-1]
    _require_parties(sheet, rows, names or [])
    vote = weighted_vote(seats, names, options.quota, in_per_cents="%" in cells[0])
    if not 0 < vote.quota <= sum(seats):
        raise GameTheoryError(f"The quota is {options.quota}, and the seats add up to {sum(seats)}.")
    return vote


def _fit(sheet: Sheet) -> tuple[int, int]:
    """How many rows have a number and a word, and how many a number."""
    numbered = [row for row in map(sheet.row, range(len(sheet.lines))) if any(map(is_amount, row))]
    return sum(not all(map(is_amount, filter(None, row))) for row in numbered), len(numbered)


def _is_title(cell: str) -> bool:
    return bool(_NAME_WORDS.fullmatch(cell) or SEAT_WORDS.fullmatch(cell))


def _is_entry(sheet: Sheet, k: int) -> bool:
    """A header may have a number too, such as the year of an election."""
    row = sheet.row(k)
    return any(map(is_amount, row)) and not any(map(_is_title, row)) and not (sheet.has_header and k == 0)


def _is_numeric(sheet: Sheet, rows: list[int], c: int) -> bool:
    return 2 * sum(is_amount(sheet.columns[c][k]) for k in rows) >= len(rows)


def _seats_column(sheet: Sheet, rows: list[int], header: list[str], chosen: str | None) -> int:
    """The column that was asked for, the only one with numbers, or the only one that is called seats."""
    titles = {c: title or str(c + 1) for c, title in enumerate(header)}
    if chosen is not None:
        require_choice("column", chosen, list(titles.values()))
        return list(titles.values()).index(chosen)
    numeric = [c for c in titles if any(is_amount(sheet.columns[c][k]) for k in rows)]
    is_ragged = any(header) and any(not header[c] for c in numeric[1:])  # as where 1,200 was cut in two
    called_seats = [c for c in numeric if _SEATS.fullmatch(header[c])]
    called_weights = [c for c in numeric if SEAT_WORDS.fullmatch(header[c])]
    for candidates in (called_seats, called_weights, numeric):
        if len(candidates) == 1 and not is_ragged:
            return candidates[0]
    raise NeedsOption(
        f"The seats could be in any of the columns {', '.join(repr(titles[c]) for c in numeric)}. "
        "Choose with column (--column on the command line)."
    )


def _names(sheet: Sheet, rows: list[int], seats: int) -> list[str] | None:
    """The first column of words, or else of anything but the seats."""
    filled = [c for c, cells in enumerate(sheet.columns) if c != seats and any(cells[k] for k in rows)]
    c = min(filled, key=lambda c: _is_numeric(sheet, rows, c), default=None)
    return None if c is None else [sheet.columns[c][k] for k in rows]


def _require_parties(sheet: Sheet, rows: list[int], names: list[str]) -> None:
    seen = set()
    for k, name in zip(rows, names, strict=False):
        if not name or _TOTAL_WORDS.fullmatch(name):
            raise GameTheoryError(f"{sheet.where(k)} names no party. A total may stand only in the last row.")
        if name in seen:
            raise GameTheoryError(f"{sheet.where(k)} repeats {name[:60]!r}. Give each voter one row.")
        seen.add(name)
