"""Numbers as people and spreadsheets write them: 4,5 and 1.234,50 and $1,200 and (3) and 12% and 4 1/2."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

from gametheory.errors import GameTheoryError
from gametheory.files.numerals import Number, plain_number
from gametheory.files.options import NeedsOption, Options

_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "⁄": "/"})
_WRAPPERS = re.compile(r"""^(?:'|="(?=.*"$)|np\.\w+\((?=.*\)$))|(?<=\d)"$|[$€£¥]\s*|\s*[$€£¥]""")
_CURRENCY = re.compile(r"[$€£¥]")
_MONEY = re.compile(r"[$€£¥]|\b(T?EUR|USD|GBP|CHF|JPY|(?i:euros?|dollars?))\b")
_NO_MONEY = re.compile(r"[$€£¥] *[-—]|[-—] *[$€£¥]")  # how the accounting format shows 0
_NO_CENTS = re.compile(r"(?<=\d)(?P<mark>[.,])[-—]{1,2}$")  # as in 100,-
_SIGNED_IN_BRACKETS = re.compile(r"\( *[+-].*\)")  # a sign of its own stands as it is
_ACCOUNTANTS_MINUS = re.compile(r"\([^/]*[^/-]\)")  # (3) is -3, but (1/2) is no accountant's
_FRACTION = re.compile(r"([+-]?)(?:(\d+) +)?(\d+) ?/ ?(\d+)")
_SHAPE = re.compile(r"[+-]?(?:\d[\d.,' _]*|[.,]\d+)(?:[eE][+-]?\d+)?")
_UNCLEAR = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(?P<gap>[{gaps}' _])(?:\d{{2,3}}(?P=gap))*\d{{3}}(?:[{mark}]\d*)?")
    for mark, gaps in ((".", ","), (",", "."))
}


def _unwrapped(cell: str) -> tuple[str, Fraction]:
    """A cell's digits, and the factor that its brackets or its per cent sign stand for."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", cell).translate(_TIDY)
    text = unicodedata.normalize("NFKC", text).translate(_TIDY) if re.search("[¼-¾⅐-⅞０-９]", text) else text
    if _NO_MONEY.fullmatch(text):
        return "0", Fraction(1)
    from_numpy = text.startswith("np.")
    text, factor = _WRAPPERS.sub("", text).strip(), Fraction(1)
    if from_numpy and text.endswith(")"):
        text = text[:-1]
    elif _SIGNED_IN_BRACKETS.fullmatch(text):
        text = text[1:-1].strip()
    elif _ACCOUNTANTS_MINUS.fullmatch(text):
        text, factor = text[1:-1].strip(), Fraction(-1)
    text = _NO_CENTS.sub(r"\g<mark>00", text)
    if text.endswith("%"):
        text, factor = text[:-1].rstrip(), factor / 100
    return ("-" + text[:-1] if text.endswith("-") else text), factor


def _parsed(cell: str, mark: str, exact: bool) -> Number | None:
    text, factor = _unwrapped(cell)
    if match := _FRACTION.fullmatch(text):
        sign, whole, above, below = match.groups()
        part = plain_number(f"{above}/{below}", exact)
        if part is None or (whole and part >= 1):
            return None
        return factor * (-1 if sign == "-" else 1) * (part + (plain_number(whole or "0", exact) or 0))
    if match := _GROUPED[mark].fullmatch(text):
        text = text.replace(match["gap"], "")
    if ("," if mark == "." else ".") in text:
        return None
    number = plain_number(text.replace(",", "."), exact)
    if isinstance(number, float) and factor != 1:  # 12.3% is the float nearest to 0.123
        return float(Fraction(repr(number)) * factor)
    return number if number is None or factor == 1 else number * factor


def is_amount(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    return plain_number(cell, False) is not None or any(
        _parsed(cell, mark, False) is not None for mark in ".,"
    )


def read_amounts(
    cells: Sequence[str], where: Callable[[int], str], delimiter: str, options: Options, title: str = ""
) -> list[Number]:
    """A column of numbers under `title`, all with one decimal mark. `where` names the place of a cell."""
    mark = options.decimal or _decimal_mark(cells, where, delimiter, title)
    if mark == "." and not options.exact and (plain := all_plain(cells)):
        return plain
    if len(currencies := sorted(set(_CURRENCY.findall("".join(cells))))) > 1:
        raise GameTheoryError(f"The values are in several currencies: {' and '.join(currencies)}.")
    numbers = []
    for k, cell in enumerate(cells):
        number = plain_number(cell, options.exact) if mark == "." or "." not in cell else None
        if number is None and (number := _parsed(cell, mark, options.exact)) is None:
            fault = f"{cell[:60]!r} is not a finite number" if cell else "the value is missing"
            advice = f" The other values have {mark!r} as their decimal mark." if is_amount(cell) else ""
            if cell.startswith("(") and "/" in cell:
                advice = " Brackets could mean a minus sign or nothing, so write the fraction without them."
            raise GameTheoryError(f"{where(k)}: {fault}.{advice}")
        numbers.append(number)
    return numbers


def all_plain(cells: Sequence[str]) -> list[Number] | None:
    """The quick way through a column as programs write it."""
    if re.search(r"[^0-9.eE+-]", "".join(cells)):
        return None
    try:
        numbers: list[Number] = [float(x) if "." in x or "e" in x or "E" in x else int(x) for x in cells]
    except ValueError:
        return None
    return None if math.inf in numbers or -math.inf in numbers else numbers


def _decimal_mark(cells: Sequence[str], where: Callable[[int], str], delimiter: str, title: str) -> str:
    """The mark that some cell shows clearly, or else the usual one if nothing speaks against it."""
    unclear = []
    for k, cell in enumerate(cells):
        if ("." in cell or "," in cell) and _SHAPE.fullmatch(text := _unwrapped(cell)[0]):
            if not _UNCLEAR.fullmatch(text):
                marks = [mark for mark in ".," if _parsed(cell, mark, False) is not None]
                if len(marks) == 1:
                    return marks[0]
            unclear.append(k)
    # Semicolons between cells mean that commas are taken, so only the other mark is in doubt.
    usual, other = (",", ".") if delimiter == ";" else (".", ",")
    doubted = [k for k in unclear if other in cells[k]]
    if not doubted and unclear:
        doubted = _like_thousands(cells, unclear, delimiter, title)
    if doubted:
        cell = cells[doubted[0]]
        raise NeedsOption(
            f"{where(doubted[0])}: in {cell!r}, {other if other in cell else usual!r} could mark decimals or "
            'thousands. Pass decimal="." or decimal="," (--decimal on the command line).'
        )
    return usual


def _like_thousands(cells: Sequence[str], unclear: list[int], delimiter: str, title: str) -> list[int]:
    """Of cells such as 1.200, those that are as likely to be whole numbers.

    Money seldom has three decimals, and 950 is more at home beside 1200 than beside 1.2. But a program
    that writes commas between cells writes no points between thousands, and would not pad 1.2 to 1.200.
    """
    if _MONEY.search(title) or _CURRENCY.search("".join(cells)):
        return unclear
    whole = [digits for cell in cells if (digits := cell.lstrip("+-")).isdecimal() and len(digits) < 4]
    leading = [re.findall(r"\d+", cells[k])[0][:9] for k in unclear]
    if not whole or max(map(int, whole)) <= max(map(int, leading)):
        return []
    return [k for k in unclear if delimiter != "," or cells[k].endswith("0")]


def clear_numeral(text: str) -> str:
    """A number that a program wrote with a decimal point, spelt so that the point can only be that."""
    return text + "0" if _UNCLEAR.fullmatch(text) else text
