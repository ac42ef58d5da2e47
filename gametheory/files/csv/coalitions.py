"""Coalitions as people write them: a|b, a+b, a b, ab, {a, b}, or as Python prints a tuple or a frozenset."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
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
_QUOTED = re.compile(r"""\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,]+)\s*(?:,|$)""")
_LONGEST_LITERAL = 100_000


def unbracketed(cell: str) -> str:
    """A cell without the brackets around the whole of it."""
    while cell.startswith(_OPENERS):
        start = next(len(x) for x in _OPENERS if cell.startswith(x))
        opener, inner = cell[start - 1], cell[start:-1]
        closer = _CLOSERS[opener]
        if cell[-1] != closer or (0 <= inner.find(closer) < inner.find(opener) and inner[0] not in "'\"("):
            break
        cell = inner.strip()
    return cell


def is_empty_set(cell: str) -> bool:
    return unbracketed(cell).lower() in EMPTY_WORDS


def splitters(cells: Sequence[str]) -> Iterator[Splitter]:
    """Ways to cut a cell into members, the likeliest first. The longest cell holds every label."""
    longest = (
        max((x for x in cells if not is_empty_set(x[:40])), key=len, default="")
        if len(cells) < 99
        else max(cells, key=len)
    )
    inner, literal = unbracketed(longest), _literal(longest)
    if isinstance(literal, tuple | list | set) and any(isinstance(x, tuple) for x in literal):
        yield lambda cell: [_Typed(x) for x in _literal(cell) or ()]
        return
    if inner != longest and _QUOTED.findall(inner) != [x.strip() for x in inner.split(",") if x]:
        yield lambda cell: _QUOTED.findall(unbracketed(cell))
    present = [x for x in _SEPARATORS if x in inner]
    for separator in sorted(present, key=lambda x: x != "," or inner == longest):
        yield lambda cell, separator=separator: unbracketed(cell).split(separator)  # type: ignore[misc]
    if not present and not any(x in cell for cell in cells[:99] for x in _SEPARATORS[:3]):
        yield lambda cell: unbracketed(cell).split()
        if " " not in inner:
            yield lambda cell: list(unbracketed(cell))
    yield lambda cell: re.split(r"[|+,;&]", unbracketed(cell))
    yield lambda cell: re.split(r"[|+,;&\s]", unbracketed(cell))


class _Typed(tuple[Any]):
    """A label that needs no more reading."""

    def __new__(cls, label: Any) -> "_Typed":
        return super().__new__(cls, (label,))


def _literal(text: str) -> Any:
    """A Python literal's value, or None. `literal_eval` runs no code."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = ast.literal_eval(text) if len(text) < _LONGEST_LITERAL else None
        hash(tuple(value) if isinstance(value, list | set) else value)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None
    return value


def label_of(token: Any) -> Label | None:
    """A member's label: an integer if it is written as one, and else text. None for a blank."""
    if isinstance(token, _Typed):
        return token[0]  # type: ignore[no-any-return]
    text = token.strip().strip("\u200b")
    text = match[1] if (match := _NUMPY.fullmatch(text)) else text
    if text[:1] in ("'", '"') and isinstance(quoted := _literal(text), str):
        return quoted
    return (
        int(text)
        if _INTEGER.fullmatch(text)
        else unicodedata.normalize("NFC", " ".join(text.split())) or None
    )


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
        members = () if len(cell) < 16 and is_empty_set(cell) else split(cell)
        masks.append(sum(map(bit, members)))
        if masks[-1].bit_count() != len(members) and masks[-1].bit_count() != sum(
            map(bool, map(bit, members))
        ):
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
    if any(mask >> place & 1 and mask != 1 << place for mask in masks):
        return masks, labels
    if all(mask.bit_count() < 2 for mask in masks) and masks[-1] != 1 << place:
        return masks, labels  # as likely a list of names, such as N, S and W
    players = [label for label in labels if label != "N"]
    everyone = (1 << len(players)) - 1
    return [everyone if mask >> place & 1 else drop_bit(mask, place) for mask in masks], players
