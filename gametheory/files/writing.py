"""What every format needs to write a game: labels, numbers and a size that can be read back."""

from typing import Any

from gametheory.errors import GameTheoryError, LimitError
from gametheory.files.numerals import MOST_DIGITS, Number, numeral, require_few_digits
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.results.labels import Label

MOST_BYTES = 1 << 31  # of a file that is read, or of an archive once it is unpacked
_SAMPLE = 1000


def require_readable(size: float) -> None:
    """Refuse to write a file of this many bytes, if `read_game` would refuse it."""
    if size > MOST_BYTES:
        raise LimitError(
            f"The file would have about {size / 2**30:.1f} GiB, and could not be read back past the limit of "
            f"{MOST_BYTES / 2**30:g} GiB. Floats take the least room in .npz, and a VotingGame or a "
            "DividendGame needs no table in .json."
        )


def saved_values(v: BaseGame, *, bytes_per_row: float = 0) -> list[Number]:
    """The table as Python's numbers. As text, each will come with `bytes_per_row` more bytes."""
    require_readable(bytes_per_row * 2 ** min(v.n, TABLE_PLAYERS))
    table = table_of(v)
    if table.system == "symbolic":
        raise GameTheoryError("A game of symbols cannot be saved, since reading expressions would run code.")
    if bytes_per_row:
        step = 1 + 2 * (len(table) // _SAMPLE)  # odd, so that each player is in some of the sample
        sample = table[::step].array().tolist()
        bytes_per_value = sum(len(numeral(x)) for x in sample) / len(sample)
        require_readable(len(table) * (bytes_per_row + bytes_per_value))
    values: list[Number] = (table.data if table.denominator == 1 else table.array()).tolist()
    return values


def saved_numeral(value: Number) -> str:
    """A number as text that is short enough to be read back."""
    text = numeral(value)
    if len(text) > MOST_DIGITS:
        for digits in text.split("/"):
            require_few_digits(digits)
    return text


def saved_label(label: Label) -> Any:
    """A label as JSON data, with a list for a tuple."""
    if type(label) is tuple:
        return [saved_label(x) for x in label]
    if type(label) is str or (type(label) is int and abs(label) < 10**18):
        return label
    raise GameTheoryError(
        f"A saved label is text, an integer or a tuple of those, not {label!r:.60}. Relabel the players."
    )
