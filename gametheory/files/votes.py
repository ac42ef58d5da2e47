"""A weighted vote as it is typed, [quota; weights], and what its quota means."""

import re
from dataclasses import replace
from fractions import Fraction

from gametheory.errors import GameTheoryError
from gametheory.files.csv.numbers import clear_numeral, read_amounts
from gametheory.files.options import Options, refuse_quota
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.validation import read_number

SEAT_WORDS = re.compile(r"(?i)\W*(votes?|weights?|shares?|electors)\W*|.*\b(seats?|mandates)\b.*")
SEATS_ADVICE = "A weighted vote needs a quota too (--quota on the command line)."

_IN_BRACKETS = re.compile(
    r"(?:\s|#.*\n)*+(?:\w+ *= *)?"  # comments, and a name
    r"[(\[{]([^()\[\]{};:='\"]*)[;:]([^()\[\]{}]*)[)\]}]\s*"
)


def typed_vote(text: str, options: Options) -> VotingGame | None:
    """The vote in brackets with a semicolon, or None for any other text. Its voters may have names."""
    if not (found := _IN_BRACKETS.fullmatch(text)):
        return None
    refuse_quota(options)
    quota, listed, names = found[1].strip(), found[2].strip().rstrip(","), None
    if "=" in listed:
        entries = [entry.split("=") for entry in listed.split(",")]
        if any(len(entry) != 2 or not entry[0].strip() for entry in entries):
            raise GameTheoryError("Name every voter or none, and part them with commas: [4; A=3, B=2, C=1].")
        names, listed = [name.strip() for name, _ in entries], ", ".join(x.strip() for _, x in entries)
    cells = re.split(r"\s*,\s*|\s+(?!%)", listed)
    has_unclear_comma = "," in quota or (re.search(r"\d,\d", listed) and re.search(r"\d,?\s+\d", listed))
    if ";" in listed or has_unclear_comma or any(re.match(r"0\d", cell) for cell in [quota, *cells]):
        raise GameTheoryError(
            "Brackets with a semicolon are a vote, such as [4; 3, 2, 1]. Part its weights with commas, and "
            "write its numbers with a decimal point and no marks for thousands."
        )
    weights = read_amounts(cells, lambda k: f"Weight {k + 1}", ",", replace(options, exact=True))
    return weighted_vote([Fraction(x) for x in weights], names, quota, in_per_cents="%" in listed)


def weighted_vote(
    weights: list[Fraction], names: list[str] | None, quota: str, *, in_per_cents: bool
) -> VotingGame:
    """A quota such as 2/3 or 67% is a share of the total, unless the weights are shares too."""
    needed = Fraction(read_amounts([quota], lambda _: "The quota", ",", Options(exact=True))[0])
    are_whole = all(weight.denominator == 1 for weight in weights)
    is_share = "%" in quota or (needed < 1 and ("/" in quota or are_whole))
    if is_share and max(weights, default=0) >= 1 and not in_per_cents:
        needed *= sum(weights)
    elif in_per_cents and "%" not in quota and needed > 1:
        raise GameTheoryError(f"The weights are per cents, and the quota {quota} is not. Write {quota}%.")
    return VotingGame(weights, needed, players=names)


def quota_text(quota: object) -> str | None:
    """A quota as it would be typed. The float 5 / 6 is that fraction, and not a little more."""
    if quota is None or isinstance(quota, str):
        return quota and quota.strip()
    number = read_number(quota, "quota")
    if isinstance(number, float):
        simple = Fraction(number).limit_denominator(1000)
        is_rounded = float(simple) == number and simple != Fraction(str(number))
        return str(simple) if is_rounded else clear_numeral(str(number))
    return str(number)


def refuse_seats(title: str, options: Options) -> None:
    """Refuse a bare list of seats. Those of three parties would pass for a game of two players."""
    if SEAT_WORDS.fullmatch(title) and options.order is None:
        raise GameTheoryError(
            f"This is a list of seats or weights ({title!r}), and not a value for each coalition. "
            + SEATS_ADVICE
        )
