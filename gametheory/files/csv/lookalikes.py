"""Files that look like a game's table and are not read as one. Each gets a message that says what it is."""

import re
from collections.abc import Sequence

from gametheory.errors import GameTheoryError
from gametheory.files.csv.coalitions import is_empty_set, unbracketed
from gametheory.files.csv.numbers import is_amount
from gametheory.files.options import Options

SEAT_WORDS = re.compile(
    r"(?i)\W*(votes?|weights?|shares?|electors)\W*"  # as the whole title
    r"|.*\b(seats?|mandates)\b.*"  # anywhere in it
)
_VOTE_ADVICE = (
    "A weighted vote needs a quota too: build it with VotingGame(weights, quota), "
    "and save that as JSON with write_game."
)
_SAMPLE = 300


def refuse_seats(title: str, options: Options) -> None:
    """Refuse a bare list of seats. Those of three parties would pass for a game of two players."""
    if SEAT_WORDS.fullmatch(title) and options.order is None:
        raise GameTheoryError(
            f"This is a list of seats or weights ({title!r}), and not a value for each coalition. "
            f"{_VOTE_ADVICE}"
        )


def refuse_single_players(coalitions: Sequence[str], title: str) -> None:
    """Refuse rows that each name one player."""
    names = {unbracketed(cell) for cell in coalitions[:_SAMPLE] if not is_empty_set(cell)}
    if len(names) < 2 or any(_joins_players(name, names) for name in names):
        return
    if SEAT_WORDS.fullmatch(title) or not any(map(is_amount, names)):
        raise GameTheoryError(
            "Each row names one player, as in a list of seats or weights, and a game needs a row for "
            f"each coalition. {_VOTE_ADVICE}"
        )


def _joins_players(name: str, names: set[str]) -> bool:
    """Whether a cell lists several players, given the texts of all the cells."""
    if re.search(r"[|+,;]", name):
        return True
    words = re.split(r"[\s&/]+", name)
    if len(words) > 1:
        return not names.isdisjoint(words)
    return len(name) > 1 and set(name) <= names  # letters run together


def refuse_bit_strings(coalitions: Sequence[str]) -> None:
    """Refuse coalitions such as 011 or [0, 1, 1], also once a spreadsheet has dropped their leading zeros."""
    strings = [re.sub(r"[\s,;|']|^0?b", "", unbracketed(cell)) for cell in coalitions[:_SAMPLE]]
    are_binary = all(re.fullmatch(r"[01]+", x) for x in strings)
    if are_binary and len(set(strings)) > 2 and "11" in "".join(strings):
        raise GameTheoryError(
            f"The coalitions are bit strings, such as {coalitions[1][:60]!r}, and tools differ on which end "
            "is the first player. Give each player a column of 0s and 1s, or name the members, as in a|b."
        )
