"""A verdict's argument as sentences and chains of comparisons, and their layout as plain text."""

import re
import textwrap
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from gametheory.claims.phrases import counted
from gametheory.kernel.language import one_line
from gametheory.results.display import printable

WIDTH = 100

_LONGEST_FIRST_SIDE = 40  # that shares its line with the next


class Guide(NamedTuple):
    """What a user gave to guide a proof, and a certificate does not tell from the search's own work."""

    steps: tuple[str, ...] = ()
    lemmas: int = 0
    """How many of the certificate's first lemmas are the user's."""
    names: Mapping[str, str] = {}
    """For the hypotheses, by their labels."""


class Math(NamedTuple):
    """A formula. Its text is in the claim language, unless it comes with LaTeX of its own."""

    text: str
    latex: str = ""


Words = tuple[str | Math, ...]


class Sentence(NamedTuple):
    """Prose and formulas, under a heading such as "Lemma 2" if it has one."""

    words: Words
    heading: str = ""
    depth: int = 0


class Row(NamedTuple):
    """One link of a chain."""

    relation: str
    side: Math
    reason: Words = ()


class Chain(NamedTuple):
    """Comparisons, each of the side before with the next."""

    first: Math
    rows: tuple[Row, ...]
    opening: Words = ()
    depth: int = 0


Paragraph = Sentence | Chain


def sentence(prose: str, formula: str = "", depth: int = 0) -> Sentence:
    """Prose, and after it an expression of the claim language."""
    return Sentence((f"{prose} ", Math(formula)) if formula else (prose,), depth=depth)


def as_text(paragraphs: Sequence[Paragraph], indent: int = 0) -> list[str]:
    """The lines."""
    lines: list[str] = []
    for paragraph in paragraphs:
        margin = " " * (indent + 2 * paragraph.depth)
        if isinstance(paragraph, Chain):
            lines += _chain(paragraph, margin)
        elif any(isinstance(x, str) and "\n" in x for x in paragraph.words):
            # It points into the user's text, and wrapping would move the pointer.
            lines += textwrap.indent("".join(map(str, paragraph.words)), margin).split("\n")
        else:
            heading = f"{paragraph.heading}. " if paragraph.heading else ""
            lines += _wrapped(heading + _plain(paragraph.words), margin, margin + "    ")
    return lines


def cut_short(paragraphs: Sequence[Paragraph], most: int) -> list[Paragraph]:
    """The first paragraphs that fit in so many lines, and a word on the others."""
    lengths = list(accumulate(len(as_text([x])) for x in paragraphs))
    if not paragraphs or lengths[-1] <= most + 1:
        return list(paragraphs)
    kept = max(1, bisect(lengths, most))
    more = lengths[-1] - lengths[kept - 1]
    rest = [sentence(f"... and {counted(more, 'more line')}, in explain() or --explain.")] if more else []
    return [*paragraphs[:kept], *rest]


def _plain(words: Words) -> str:
    return "".join(printable(x) if isinstance(x, str) else one_line(x.text) for x in words)


def _wrapped(text: str, first: str, others: str) -> list[str]:
    """A line is broken in its second half, within as few brackets as it can be, and best before a sign."""
    lines = []
    while len(first + text) > WIDTH and (spaces := [x for x in re.finditer(" ", text) if x.start()]):
        room = WIDTH - len(first)
        places = [x.start() for x in spaces if room // 2 <= x.start() <= room]
        if not places:
            places = [max((x.start() for x in spaces if x.start() <= room), default=spaces[0].start())]
        cut = min(places, key=partial(_awkwardness, text))
        lines.append(first + text[:cut])
        text, first = text[cut + 1 :], others
    return [*lines, first + text]


def _open_brackets(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _awkwardness(text: str, place: int) -> tuple[int, bool, int]:
    depth = _open_brackets(text[:place])
    is_in_a_formula = depth > 0 or text[place + 1 : place + 3] in ("* ", "/ ") or text[place - 1] in "+-*/="
    return depth, is_in_a_formula and not text.startswith((" + ", " - ", " for ", " if "), place), -place


def _chain(chain: Chain, margin: str) -> Iterator[str]:
    """A short chain with at most one reason is one line. Any other has a line for each link."""
    start = _plain((*chain.opening, chain.first))
    links = [f"{x.relation} {x.side.text}" for x in chain.rows]
    reasons = [f"by {_plain(x.reason)}" if x.reason else "" for x in chain.rows]
    whole = " ".join([start, *links]) + "".join(f", {x}" for x in reasons if x) + "."
    if not any(reasons[1:]) and len(margin + whole) <= WIDTH:
        yield margin + whole
        return
    if len(start) <= _LONGEST_FIRST_SIDE and all(len(margin + start + x) < WIDTH for x in links):
        leads = [f"{margin}{start} ", *[margin + " " * (len(start) + 1)] * (len(links) - 1)]
    else:
        yield from _wrapped(start, margin, margin + "      ")
        leads = [margin + "  "] * len(links)
    blocks = [_wrapped(x, lead, " " * (len(lead) + 4)) for x, lead in zip(links, leads, strict=True)]
    fitting = (len(x[-1]) for x, y in zip(blocks, reasons, strict=True) if y and len(x[-1] + y) + 4 <= WIDTH)
    column = max(fitting, default=0)
    for (*lines, last), reason in zip(blocks, reasons, strict=True):
        yield from lines
        if len(last) + 3 + len(reason) <= WIDTH or not reason:
            yield f"{last.ljust(min(column, WIDTH - 4 - len(reason)))}    {reason}".rstrip()
        else:
            yield last
            yield from _wrapped(reason, " " * max(len(margin) + 6, WIDTH - len(reason)), margin + "      ")
