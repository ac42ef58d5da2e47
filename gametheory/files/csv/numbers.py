"""Numbers as people and spreadsheets write them: 4,5 and 1.234,50 and $1,200 and (3) and 12% and 4 1/2."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction

from gametheory.errors import GameTheoryError
from gametheory.files.numerals import Number, plain_number
from gametheory.files.options import NeedsOption, Options

# What stands where a number is missing or mistyped.
NOT_AVAILABLE = re.compile(
    r"(?i).*\d.*"  # anything with a digit
    r"|#.*"  # a spreadsheet's error, such as #REF!
    r"|n/?a|nan|none|null|[+-]?inf(inity)?"
    r"|\W*"  # a blank, or only marks
)

_TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "⁄": "/"})
_BEFORE_FRACTION_SIGN = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")  # the place after the 4 in 4½
_FRACTION_SIGN_OR_WIDE_DIGIT = re.compile("[¼-¾⅐-⅞０-９]")
_WRAPPERS = re.compile(
    r"^'"  # a spreadsheet's mark for text
    r'|^="(?=.*"$)|(?<=\d)"$'  # the two ends of ="12"
    r"|^np\.\w+\((?=.*\)$)"  # the start of np.float64(12)
    r"|[$€£¥]\s*|\s*[$€£¥]"
)
_CURRENCY = re.compile(r"[$€£¥]")
_MONEY = re.compile(r"[$€£¥]|\b(T?EUR|USD|GBP|CHF|JPY|(?i:euros?|dollars?))\b")
_NO_MONEY = re.compile(r"[$€£¥] *[-—]|[-—] *[$€£¥]")  # how the accounting format shows 0
_NO_CENTS = re.compile(r"(?<=\d)(?P<mark>[.,])[-—]{1,2}$")  # as in 100,-
_SIGNED_IN_BRACKETS = re.compile(r"\( *[+-].*\)")  # a sign of its own stands as it is
_ACCOUNTANTS_MINUS = re.compile(r"\([^/]*[^/-]\)")  # (3) is -3, but (1/2) is no accountant's
_FRACTION = re.compile(r"([+-]?)(?:(\d+) +)?(\d+) ?/ ?(\d+)")  # 1/2 or -4 1/2
_DIGITS_AND_MARKS = re.compile(r"[+-]?(?:\d[\d.,' _]*|[.,]\d+)(?:[eE][+-]?\d+)?")
_UNCLEAR = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 has decimals or thousands
_OTHER_MARK = {".": ",", ",": "."}


def _grouped_digits(mark: str) -> re.Pattern[str]:
    """The pattern of numbers such as 1,234,567.89, with this decimal mark."""
    return re.compile(
        r"[+-]?[1-9]\d{0,2}"
        rf"(?P<gap>[{_OTHER_MARK[mark]}' _])"
        r"(?:\d{2,3}(?P=gap))*"  # India has groups of two
        r"\d{3}"
        rf"(?:[{mark}]\d*)?"
    )


_GROUPED = {mark: _grouped_digits(mark) for mark in ".,"}


def _unwrapped(cell: str) -> tuple[str, Fraction]:
    """A cell's digits, and the factor that its brackets or its per cent sign stand for."""
    text = _BEFORE_FRACTION_SIGN.sub(" ", cell).translate(_TIDY)
    if _FRACTION_SIGN_OR_WIDE_DIGIT.search(text):
        text = unicodedata.normalize("NFKC", text).translate(_TIDY)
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
    if text.endswith("-"):
        text = "-" + text[:-1]
    return text, factor


def _parsed(cell: str, mark: str, exact: bool) -> Number | None:
    """The number in a cell if `mark` is the decimal mark, or None."""
    text, factor = _unwrapped(cell)
    if match := _FRACTION.fullmatch(text):
        sign, whole, above, below = match.groups()
        part = plain_number(f"{above}/{below}", exact)
        if part is None or (whole and part >= 1):
            return None
        size = part + (plain_number(whole or "0", exact) or 0)
        return factor * (-size if sign == "-" else size)
    if match := _GROUPED[mark].fullmatch(text):
        text = text.replace(match["gap"], "")
    if _OTHER_MARK[mark] in text:
        return None
    number = plain_number(text.replace(",", "."), exact)
    if number is None or factor == 1:
        return number
    if isinstance(number, float):  # 12.3% is the float nearest to 0.123
        return float(Fraction(repr(number)) * factor)
    return number * factor


def is_amount(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark."""
    if plain_number(cell, False) is not None:
        return True
    return any(_parsed(cell, mark, False) is not None for mark in ".,")


def read_amounts(
    cells: Sequence[str], where: Callable[[int], str], delimiter: str, options: Options, title: str = ""
) -> list[Number]:
    """A column of numbers under `title`, all with one decimal mark. `where` names the place of a cell."""
    mark = options.decimal or _decimal_mark(cells, where, delimiter, title)
    if mark == "." and not options.exact and (plain := all_plain(cells)):
        return plain
    currencies = sorted(set(_CURRENCY.findall("".join(cells))))
    if len(currencies) > 1:
        raise GameTheoryError(f"The values are in several currencies: {' and '.join(currencies)}.")
    numbers = []
    for k, cell in enumerate(cells):
        number = plain_number(cell, options.exact) if mark == "." or "." not in cell else None
        if number is None:
            number = _parsed(cell, mark, options.exact)
        if number is None:
            raise GameTheoryError(f"{where(k)}: {_why_no_number(cell, mark)}")
        numbers.append(number)
    return numbers


def _why_no_number(cell: str, mark: str) -> str:
    if not cell:
        return "the value is missing."
    fault = f"{cell[:60]!r} is not a finite number."
    if cell.startswith("(") and "/" in cell:
        return f"{fault} Brackets could mean a minus sign or nothing, so write the fraction without them."
    if is_amount(cell):
        return f"{fault} The other values have {mark!r} as their decimal mark."
    return fault


def all_plain(cells: Sequence[str]) -> list[Number] | None:
    """Quickly read a column of plain integers and floats, as programs write them. None if it has others."""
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
        if "." not in cell and "," not in cell:
            continue
        text, _ = _unwrapped(cell)
        if not _DIGITS_AND_MARKS.fullmatch(text):
            continue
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
    unsigned = (cell.lstrip("+-") for cell in cells)
    below_1000 = [int(digits) for digits in unsigned if digits.isdecimal() and len(digits) < 4]
    before_the_mark = [int(re.findall(r"\d+", cells[k])[0][:9]) for k in unclear]
    if not below_1000 or max(below_1000) <= max(before_the_mark):
        return []
    return [k for k in unclear if delimiter != "," or cells[k].endswith("0")]


def clear_numeral(text: str) -> str:
    """A number that a program wrote with a decimal point, spelt so that the point can only be that."""
    return text + "0" if _UNCLEAR.fullmatch(text) else text
