"""A weighted vote as it is typed, [quota; weights], and lists of seats, which lack the quota."""

import re
from dataclasses import replace
from fractions import Fraction

from gametheory.errors import GameTheoryError
from gametheory.files.csv.numbers import read_amounts
from gametheory.files.options import Options
from gametheory.games.voting.game import VotingGame

SEAT_WORDS = re.compile(r"(?i)\W*(votes?|weights?|shares?|electors)\W*|.*\b(seats?|mandates)\b.*")
SEATS_ADVICE = 'A weighted vote needs a quota too: type it as "[4; 3, 2, 1]", or build a VotingGame.'

_IN_BRACKETS = re.compile(
    r"(?:\s|#.*\n)*+(?:\w+ *= *)?"  # comments, and a name
    r"[(\[{]([^()\[\]{};:='\"]*)[;:]([^()\[\]{}=]*)[)\]}]\s*"
)


def typed_vote(text: str, options: Options) -> VotingGame | None:
    """The vote in brackets with a semicolon, or None for any other text.

    A quota such as 2/3 or 67% is a share of the total, unless the weights are shares too.
    """
    if not (found := _IN_BRACKETS.fullmatch(text)):
        return None
    quota, listed = found[1].strip(), found[2].strip().rstrip(",")
    cells = [quota, *re.split(r"\s*,\s*|\s+(?!%)", listed)]
    has_unclear_comma = "," in quota or (re.search(r"\d,\d", listed) and re.search(r"\d,?\s+\d", listed))
    if ";" in listed or has_unclear_comma or any(re.match(r"0\d", cell) for cell in cells):
        raise GameTheoryError(
            "Brackets with a semicolon are a vote, such as [4; 3, 2, 1]. Part its weights with commas, and "
            "write its numbers with a decimal point and no marks for thousands."
        )
    numbers = read_amounts(
        cells, lambda k: f"Weight {k}" if k else "The quota", ",", replace(options, exact=True)
    )
    needed, *weights = (Fraction(x) for x in numbers)
    are_whole = all(weight.denominator == 1 for weight in weights)
    is_share = "%" in quota or (needed < 1 and ("/" in quota or are_whole))
    if is_share and max(weights) >= 1 and "%" not in listed:
        needed *= sum(weights)
    elif "%" in listed and "%" not in quota and needed > 1:
        raise GameTheoryError(f"The weights are per cents, and the quota {quota} is not. Write {quota}%.")
    return VotingGame(weights, needed)


def refuse_seats(title: str, options: Options) -> None:
    """Refuse a bare list of seats. Those of three parties would pass for a game of two players."""
    if SEAT_WORDS.fullmatch(title) and options.order is None:
        raise GameTheoryError(
            f"This is a list of seats or weights ({title!r}), and not a value for each coalition. "
            + SEATS_ADVICE
        )
