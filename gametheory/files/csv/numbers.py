"""Numbers as people and spreadsheets write them: 4,5 and 1.234,50 and $1,200 and (3) and 12% and 4 1/2.

Babel knows the currencies, and how digits are grouped.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import InvalidOperation
from fractions import Fraction
from functools import cache
from typing import Any

from gametheory.errors import GameTheoryError
from gametheory.files.numerals import Number, plain_number
from gametheory.files.options import NeedsOption, Options

_TRUTHS = dict.fromkeys(["true", "yes", "win", "wahr", "vrai", "verdadero"], 1)
_TRUTHS |= dict.fromkeys(["false", "no", "lose", "falsch", "faux", "falso"], 0)
FLAGS = _TRUTHS | dict.fromkeys(["1", "1.0", "1,0", "1.00", "1,00", "t", "y", "x", "✓"], 1)
FLAGS |= dict.fromkeys(["0", "0.0", "0,0", "0.00", "0,00", "f", "n", ""], 0)

_OTHER_MARK = {".": ",", ",": "."}
_LOCALES = {".": ("en_US", "en_IN"), ",": ("de_DE",)}  # by their decimal mark
_CURRENCY_LOCALES = ("en", "en_IN", "sv", "da", "de_CH", "pl", "cs", "hu", "ro", "pt", "id", "ru", "uk", "ja")
_TIDY = str.maketrans("−–—’⁄", "---'/")
_AMOUNT = re.compile(
    r"(?P<open>\()? *(?P<sign>[+-]?) *(?P<before>[^\d\s()+\-.,]*(?:(?<=\w)\.)?) *(?P<second_sign>[+-]|\(|) *"
    r"(?P<digits>(?:\d[\d.,' _/]*(?<=\d)|[.,]\d+)(?:[eE][+-]?\d+)?|-)"
    r"(?P<end>[.,]-{1,2}|\.|-|) *(?P<close>\)?) *(?P<after>[^\d\s()]*) *(?P<last>\)?)"
)
_AT_MOST_A_NUMBER = re.compile(r"[^|{]{1,500}")  # this spares most coalitions the full test
_WRAPPED = re.compile(r"""'(.*)|="(.*)"|np\.\w+\((.*)\)""")  # a spreadsheet's text, and NumPy's scalars
_MIXED_FRACTION = re.compile(r"(?:(\d+) +)?(\d+) ?/ ?(\d+)")
_UNCLEAR = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 has decimals or thousands


@cache
def _currency_words() -> set[str]:
    from babel import Locale

    symbols = {x for name in _CURRENCY_LOCALES for x in Locale.parse(name).currency_symbols.values()}
    names = {name.split()[-1].lower() for name in Locale("en").currencies.values()}
    words = {*Locale("en").currencies, "US$", "Fr", "Rs", *symbols, *names, *(f"{x}s" for x in names)}
    return {word.rstrip(".") for word in words if len(word) > 1}


def is_currency(word: str) -> bool:
    """Whether a word is a currency's symbol, code or name."""
    if len(word) == 1:
        return unicodedata.category(word) == "Sc"
    return not _currency_words().isdisjoint({word.rstrip("."), word.lower()})


def _amount(cell: str, mark: str, exact: bool) -> tuple[Number, str] | None:
    """The number in a cell and its currency, if `mark` is the decimal mark. None if there is none."""
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", cell)).translate(_TIDY)
    if wrapped := _WRAPPED.fullmatch(text):
        text = "".join(filter(None, wrapped.groups()))
    if re.search("[²³¹⁰-⁹₀-₉]", cell) or not (found := _AMOUNT.fullmatch(text)):
        return None
    unit, end, digits = found["before"] + found["after"], found["end"], found["digits"]
    signs = found["sign"] + found["second_sign"].strip("(") + (end if end == "-" else "")
    opened = len(found["open"] or "") + (found["second_sign"] == "(")
    if (
        len(signs) > 1
        or opened != len(found["close"] + found["last"])
        or (opened and not signs and "/" in digits)
    ):
        return None
    if (found["before"] and found["after"]) or (unit not in ("", "%") and not is_currency(unit)):
        return None
    if digits == "-":  # how accounts show no money
        return (0, unit) if unit and not signs else None
    size = _size(digits + (end[0] + "00" if len(end) > 1 else end.strip("-")), mark, exact)
    if size is None:
        return None
    if unit == "%":  # 12.3% is the float nearest to 0.123
        size = float(Fraction(repr(size)) / 100) if isinstance(size, float) else Fraction(size, 100)
    return -size if signs == "-" or (opened and not signs) else size, unit.strip("%.")


def _size(digits: str, mark: str, exact: bool) -> Number | None:
    """The number that some digits spell, with a fraction bar, a decimal mark or marks between groups."""
    if fraction := _MIXED_FRACTION.fullmatch(digits):
        part = plain_number(f"{fraction[2]}/{fraction[3]}", exact)
        if part is None or (fraction[1] and part >= 1):
            return None
        return part + (plain_number(fraction[1] or "0", exact) or 0)
    group = _OTHER_MARK[mark]
    gaps = set(digits) & set(f"' _{group}")
    if not gaps:
        return plain_number(digits.replace(mark, "."), exact)
    if len(gaps) > 1:
        return None
    from babel.numbers import NumberFormatError, parse_decimal

    grouped = digits.replace(gaps.pop(), group)
    for locale in _LOCALES[mark]:
        with suppress(NumberFormatError, InvalidOperation):
            return plain_number(str(parse_decimal(grouped, locale, strict=True)), exact)
    return None


def is_amount(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    if plain_number(cell.replace(",", ".", 1), False) is not None:
        return True
    return bool(_AT_MOST_A_NUMBER.fullmatch(cell)) and any(_amount(cell, mark, False) for mark in ".,")


def is_value(cell: str, options: Options) -> bool:
    """Whether a cell could be a worth: a number, yes or no, or an expression in the symbol."""
    return is_amount(cell) or cell.lower() in _TRUTHS or _has_symbol(cell, options.symbol)


def _has_symbol(cell: str, symbol: str | None) -> bool:
    if symbol is None or symbol not in cell:
        return False
    return bool(re.fullmatch(rf"(?:[-+*/()\d. ]|{symbol}(?!\w))+", cell))


def read_values(
    cells: Sequence[str], where: Callable[[int], str], delimiter: str, options: Options, title: str
) -> list[Any]:
    """A column of worths: all yes or no, or else numbers and expressions in the symbol."""
    if all(cell.lower() in _TRUTHS for cell in cells):
        return [_TRUTHS[cell.lower()] for cell in cells]
    if options.symbol is None:
        return read_amounts(cells, where, delimiter, options, title)
    import sympy

    from gametheory.prover import evaluate

    symbol = options.symbol
    worths: list[Any] = read_amounts(
        ["0" if _has_symbol(x, symbol) else x for x in cells], where, "", options
    )
    for k, cell in enumerate(cells):
        if _has_symbol(cell, symbol):
            product = re.sub(rf"(?<=[\d.)]) *(?={symbol}|\()", "*", cell).replace(symbol, "x")  # 2x is 2*x
            try:
                worths[k] = evaluate(
                    product, {"x": sympy.Symbol(symbol, real=True), "n": 1}, let={"x": "real"}
                )
            except GameTheoryError as error:
                raise GameTheoryError(f"{where(k)}: {error}") from None
    return worths


def read_amounts(
    cells: Sequence[str], where: Callable[[int], str], delimiter: str, options: Options, title: str = ""
) -> list[Number]:
    """A column of numbers under `title`, by the one decimal mark that suits all. `where` names a cell."""
    readings = {mark: _leading_amounts(cells, mark, options.exact) for mark in options.decimal or ".,"}
    mark = max(readings, key=lambda mark: len(readings[mark]))
    amounts = readings.pop(mark)
    if (k := len(amounts)) < len(cells):
        cause = f" The values above it have {mark!r} as their decimal mark." if is_amount(cells[k]) else ""
        raise GameTheoryError(f"{where(k)}: {why_no_number(cells[k])}{cause}")
    if len(currencies := sorted({unit for _, unit in amounts if unit})) > 1:
        raise GameTheoryError(f"The values are in several currencies: {' and '.join(currencies)}.")
    for other in readings.values():
        if len(other) < len(cells) or other == amounts:
            continue
        is_money = currencies or any(map(is_currency, re.findall(r"[A-Z]{3}\b|[^\w\s]|[Ee]uros?", title)))
        if delimiter in ("\t", ";", "\n") or is_money or _look_like_thousands(cells):
            k = next(k for k in range(len(cells)) if other[k] != amounts[k])
            raise NeedsOption(
                f"{where(k)}: in {cells[k]!r}, the mark could stand for decimals or thousands. "
                'Pass decimal="." or decimal="," (--decimal on the command line).'
            )
    return [number for number, _ in amounts]


def _leading_amounts(cells: Sequence[str], mark: str, exact: bool) -> list[tuple[Number, str]]:
    """The cells' numbers and currencies under one decimal mark, up to the first cell that has none."""
    amounts = []
    for cell in cells:
        plain = None if _OTHER_MARK[mark] in cell else plain_number(cell.replace(mark, "."), exact)
        amount = _amount(cell, mark, exact) if plain is None else (plain, "")
        if amount is None:
            break
        amounts.append(amount)
    return amounts


def _look_like_thousands(cells: Sequence[str]) -> bool:
    """Whether the marks in cells such as 1.200 could group thousands, even between commas.

    A program pads all its numbers with zeros, or none. And 950 is more at home beside 1200 than beside 1.2.
    """
    marked = [cell for cell in cells if "." in cell]
    whole = [abs(int(cell)) for cell in cells if re.fullmatch(r"-?[1-9]\d{0,2}", cell)]
    padded = [cell.endswith("0") for cell in marked]
    largest = max((int(re.findall(r"\d+", cell)[0]) for cell in marked), default=0)
    return (
        any("," in cell for cell in cells)
        or all(padded)
        or (bool(whole) and (any(padded) or max(whole) > largest))
    )


def why_no_number(cell: str) -> str:
    """What is wrong with a cell that should hold a number."""
    return f"{cell[:60]!r} is not a finite number." if cell else "the value is missing."


def clear_numeral(text: str) -> str:
    """A number that a program wrote with a decimal point, spelt so that the point can only be that."""
    return text + "0" if _UNCLEAR.fullmatch(text) else text
