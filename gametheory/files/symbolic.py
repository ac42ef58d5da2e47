"""A game whose text has worths such as 2x + 1, which are linear in one symbol.

The game is a + x b. So its text is read twice, as a game of numbers, with 0 and with 1 for x.
"""

import re
from dataclasses import replace
from fractions import Fraction

from gametheory.errors import GameTheoryError
from gametheory.files.csv.one_line import with_a_row_for_each_entry
from gametheory.files.csv.reader import from_text
from gametheory.files.numerals import numeral, plain_number
from gametheory.files.options import Options
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of

_CELL = re.compile(r'(?m)(?:^|(?<=[,;=\t\["])|(?<=c\())[\w.+\-*/ ]+(?=[,;\t\r\]"]|\)?\s*$)')
_NUMBER = r"\d+(?:\.\d*)?|\.\d+"


def linear_game(text: str, symbol: str, options: Options) -> BaseGame:
    """The game in a text, with SymPy's real symbol of this name."""
    import sympy

    if not symbol.isidentifier():
        raise GameTheoryError(f"The symbol must be a name, such as x, not {symbol!r:.60}.")
    text, options = with_a_row_for_each_entry(text), replace(options, exact=True, decimal=".")
    texts = [_substituted(text, symbol, x) for x in (0, 1)]
    if comma := re.search(r"(?m)=[^(\[\n]*?(\d+,\d+)", text):
        raise GameTheoryError(f"In {comma[1]} the comma is unclear. Write decimals with a point.")
    try:
        at_zero, at_one = (from_text(each, options) for each in texts)
    except GameTheoryError as error:
        if not re.search(rf"(?<![^\W\d]){symbol}\b", texts[0]):
            raise
        advice = f"A worth is a sum of terms such as 3, {symbol}, 2*{symbol} or {symbol}/4, without brackets."
        raise type(error)(f"{error} {advice}") from None
    if at_zero.players != at_one.players:
        raise GameTheoryError(f"{symbol} names a player, so it cannot be the symbol too.")
    if not (table_of(at_one) - table_of(at_zero)).data.any():
        raise GameTheoryError(f"No worth depends on {symbol}. Is that the symbol's name?")
    game: BaseGame = at_zero + (at_one - at_zero) * sympy.Symbol(symbol, real=True)
    return game


def _substituted(text: str, symbol: str, x: int) -> str:
    def cell(found: re.Match[str]) -> str:
        value = _linear_value(found[0].strip(), symbol, x)
        return found[0] if value is None else numeral(value)

    return _CELL.sub(cell, text)


def _linear_value(cell: str, symbol: str, x: int) -> Fraction | None:
    """The value of a sum of terms, or None if the cell is something else or lacks the symbol."""
    if symbol not in cell:
        return None
    term = re.compile(
        rf"(?P<sign>[+-]?) *(?:(?P<above>{_NUMBER})(?: */ *(?P<below>{_NUMBER}))?)?"
        rf"(?:(?(above)(?: *\* *)?)(?P<symbol>{symbol})(?: */ *(?P<divisor>{_NUMBER}))?)?"
    )
    total = Fraction(0)
    for part in re.split(r"(?<=[\w.]) *(?=[+-])", cell):
        found = term.fullmatch(part)
        if not found or not (found["above"] or found["symbol"]):
            return None
        above, below, divisor = (_amount(found[name]) for name in ("above", "below", "divisor"))
        if not below or not divisor:
            return None
        size = above / below / divisor * (x if found["symbol"] else 1)
        total += -size if found["sign"] == "-" else size
    return total


def _amount(digits: str | None) -> Fraction:
    return Fraction(plain_number(digits or "1", True) or 0)
