"""Coalitions as people write them: a|b, a+b, a b, ab, {a, b}, or as Python prints a tuple or a frozenset."""

import ast
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gametheory.cube.bitmasks import drop_bit
from gametheory.errors import GameTheoryError
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.results.labels import Label

Splitter = Callable[[str], Sequence[Any]]

EMPTY_WORDS = {
    "",
    "∅",
    "ø",
    "⌀",
    "empty",
    "empty_set",
    "empty set",
    "emptyset",
    "\\emptyset",
    "(empty)",
    "-",
    "—",
}

_OPENERS = ("frozenset(", "set(", "v(", "c(", "(", "{", "[")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_SEPARATORS = ("|", "+", ",", ";", "&", "/")
_NUMPY = re.compile(r"np\.\w+\((.*)\)")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_MEMBER = re.compile(
    r"\s*("
    r"'(?:[^'\\]|\\.)*'"  # a text in single quotes, which may hold commas
    r'|"(?:[^"\\]|\\.)*"'  # or in double quotes
    r"|[^,]+"  # or all up to the next comma
    r")\s*(?:,|$)"
)
_LONGEST_LITERAL = 100_000
_LONGEST_EMPTY_SET = 15  # characters; a longer cell is not tested, which saves time
_SAMPLE = 99


def unbracketed(cell: str) -> str:
    """A cell without the brackets around the whole of it."""
    while cell.startswith(_OPENERS):
        start = next(len(x) for x in _OPENERS if cell.startswith(x))
        opener, inner = cell[start - 1], cell[start:-1]
        closer = _CLOSERS[opener]
        if cell[-1] != closer:
            break
        closes_early = 0 <= inner.find(closer) < inner.find(opener)  # as in {a} + {b}
        if closes_early and inner[0] not in "'\"(":
            break
        cell = inner.strip()
    return cell


def is_empty_set(cell: str) -> bool:
    """Whether a cell is blank, or names the empty coalition."""
    return unbracketed(cell).lower() in EMPTY_WORDS


def splitters(cells: Sequence[str]) -> Iterator[Splitter]:
    """Ways to cut a cell into members, the likeliest first, judged from the grand coalition's cell."""
    longest = _longest(cells)
    inner = unbracketed(longest)
    is_bracketed = inner != longest
    literal = literal_value(longest)
    if isinstance(literal, tuple | list | set) and any(isinstance(x, tuple) for x in literal):
        yield _split_literal
        return
    if is_bracketed and _MEMBER.findall(inner) != [x.strip() for x in inner.split(",") if x]:
        yield lambda cell: _MEMBER.findall(unbracketed(cell))
    separators = [x for x in _SEPARATORS if x in inner]
    if is_bracketed and "," in separators:
        separators.remove(",")
        separators.insert(0, ",")
    for separator in separators:
        yield partial(_split_at, separator)
    if not separators and not any(x in cell for cell in cells[:_SAMPLE] for x in "|+,"):
        yield lambda cell: unbracketed(cell).split()  # a b c
        if " " not in inner:
            yield lambda cell: list(unbracketed(cell))  # abc
    # The rows may differ in their separators.
    yield lambda cell: re.split(r"[|+,;&]", unbracketed(cell))
    yield lambda cell: re.split(r"[|+,;&\s]", unbracketed(cell))


def _longest(cells: Sequence[str]) -> str:
    """The cell that holds every label. In a small game, a word such as "empty set" could be longer."""
    if len(cells) < _SAMPLE:
        cells = [x for x in cells if not is_empty_set(x[:40])]
    return max(cells, key=len, default="")


def _split_at(separator: str, cell: str) -> list[str]:
    return unbracketed(cell).split(separator)


def _split_literal(cell: str) -> list["_Parsed"]:
    """The members of a Python literal whose labels may themselves be tuples."""
    literal = literal_value(cell) or ()
    if not isinstance(literal, tuple | list | set):  # one player, without brackets
        return [_Parsed(literal)]
    return [_Parsed(x) for x in literal]


@dataclass(frozen=True)
class _Parsed:
    """A member whose label needs no more reading."""

    label: Label


# Python's parser warns of other text, such as `1if`, and of a backslash that starts no escape.
_LITERAL = re.compile(
    r"""(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|True|False|None|set|[-+\s\d_.,:eEu()\[\]{}])*+"""
)
_BACKSLASH = re.compile(r"""(\\(?![4-7][0-7]{2})[\\'"abfnrtvxNuU0-7])|\\""")


def literal_value(text: str) -> Any:
    """A Python literal's value, or None. `literal_eval` runs no code."""
    if len(text) >= _LONGEST_LITERAL or not _LITERAL.fullmatch(text):
        return None
    from gametheory.kernel import parsed  # it is slow to load, and most files hold no literal

    try:
        value = ast.literal_eval(parsed(_BACKSLASH.sub(lambda found: found[1] or r"\\", text.lstrip())))
        hash(tuple(value) if isinstance(value, list | set) else value)  # labels must be hashable
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None
    return value


def label_of(token: str | _Parsed) -> Label | None:
    """A member's label: an integer if it is written as one, and else text. None for a blank."""
    if isinstance(token, _Parsed):
        return token.label
    text = token.strip().strip("\u200b")  # a space of zero width
    if from_numpy := _NUMPY.fullmatch(text):
        text = from_numpy[1]
    if text.startswith(("'", '"')):
        quoted = literal_value(text)
        if isinstance(quoted, str):
            return quoted
    if _INTEGER.fullmatch(text):
        return int(text)
    return unicodedata.normalize("NFC", " ".join(text.split())) or None


class _Bits(dict[Any, int]):
    """Each spelling of a member with its bit, which is given out when the label is first seen."""

    def __init__(self) -> None:
        self.labels: dict[Label, int] = {}

    def __missing__(self, token: Any) -> int:
        label = label_of(token)
        self[token] = 0 if label is None else self.labels.setdefault(label, 1 << len(self.labels))
        return self[token]


def read_coalitions(
    cells: Sequence[str], split: Splitter, where: Callable[[int], str]
) -> tuple[list[int], list[Label]]:
    """A bitmask for each cell, and the labels in the order of their bits."""
    bits, masks = _Bits(), []
    bit = bits.__getitem__
    for k, cell in enumerate(cells):
        members = () if len(cell) <= _LONGEST_EMPTY_SET and is_empty_set(cell) else split(cell)
        mask = sum(map(bit, members))
        masks.append(mask)
        if mask.bit_count() != len(members):  # a member is blank, or a repeated bit has carried
            named = [member for member in members if bit(member)]
            if mask.bit_count() != len(named):
                raise GameTheoryError(f"{where(k)}: {cell[:60]!r} names a player twice.")
        if len(bits.labels) > TABLE_PLAYERS:
            raise GameTheoryError(
                f"{where(k)}: {cell[:60]!r} makes more players than a table's limit of {TABLE_PLAYERS}."
            )
    return _with_grand_coalition(masks, list(bits.labels))


def _with_grand_coalition(masks: list[int], labels: list[Label]) -> tuple[list[int], list[Label]]:
    """Read N as all the players, unless it stands beside others in some row and so is one of them."""
    if "N" not in labels or len(labels) < 3:
        return masks, labels
    place = labels.index("N")
    alone = 1 << place  # the mask of a row that says only N
    if any(mask & alone and mask != alone for mask in masks):
        return masks, labels
    if all(mask.bit_count() < 2 for mask in masks) and masks[-1] != alone:
        return masks, labels  # as likely a list of names, such as N, S and W
    players = [label for label in labels if label != "N"]
    everyone = (1 << len(players)) - 1
    return [everyone if mask == alone else drop_bit(mask, place) for mask in masks], players
