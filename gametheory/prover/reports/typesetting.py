"""Lay out an argument for LaTeX and for a notebook. Both have the same sentences and the same displays."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from gametheory.errors import GameTheoryError
from gametheory.kernel.language import Source
from gametheory.prover.reports import latex
from gametheory.prover.reports.document import Chain, Math, Paragraph, Sentence, Words
from gametheory.prover.reports.notation import SYMBOLS, Notation
from gametheory.results.latex import prose, text_mode

Escape = Callable[[str], str]

_RELATIONS = {"=": "=", ">=": r"\ge", "<=": r"\le", ">": ">", "<": "<"}
# Widths are in letters, of which a line of LaTeX's `article` has about so many.
_LINE, _LONGEST_FIRST_SIDE, _LONGEST_INLINE = 66, 18, 45
_ALIGNED_WIDTH = 80  # in characters of prose
_INVISIBLE = re.compile(
    r"\\(left|right|Bigl|Bigr|text|operatorname|math[a-z]+|frac|substack|widehat|begin|end)\b"
)
_SPACED = re.compile(r"\\(cup|cap|setminus|le|ge|in|notin|subseteq|cdot|sum|prod)\b|[-+=<>]")


def as_latex(paragraphs: Sequence[Paragraph], notation: Notation) -> str:
    """For text mode. A display goes on with the paragraph before it."""
    lines, depth = [], 0
    for paragraph in paragraphs:
        words, display = _laid_out(paragraph, notation)
        if words:
            margin = rf"\leftskip={1.5 * paragraph.depth:g}em\relax " if paragraph.depth != depth else ""
            heading = (
                rf"\textbf{{{paragraph.heading}.}} "
                if isinstance(paragraph, Sentence) and paragraph.heading
                else ""
            )
            lines += ["", margin + heading + _running(words, notation, text_mode)]
            depth = paragraph.depth
        lines += display
    return "\n".join(lines).strip()


def as_markdown(paragraphs: Sequence[Paragraph], notation: Notation) -> str:
    """For a notebook, which sets the formulas with MathJax or KaTeX."""
    blocks = []
    for paragraph in paragraphs:
        words, display = _laid_out(paragraph, notation)
        if words:
            heading = (
                f"**{paragraph.heading}.** " if isinstance(paragraph, Sentence) and paragraph.heading else ""
            )
            blocks.append("&emsp;" * paragraph.depth + heading + _running(words, notation, _in_markdown))
        if display:
            blocks.append("\n".join(["$$", *display, "$$"]))
    return "\n\n".join(blocks)


def as_aligned(paragraphs: Sequence[Paragraph], notation: Notation) -> str:
    """For math mode, which breaks no lines. So they are broken here."""
    rows: list[str] = []
    for paragraph in paragraphs:
        margin = r"\quad " * paragraph.depth
        if isinstance(paragraph, Sentence):
            heading = (f"{paragraph.heading}. ",) if paragraph.heading else ()
            rows += [margin + x for x in _broken((*heading, *paragraph.words), notation)]
            continue
        rows += [margin + x for x in _broken((*paragraph.opening, paragraph.first), notation)]
        for relation, side, reason in paragraph.rows:
            because = rf" \quad ({_in_math(reason, notation)})" if reason else ""
            rows.append(rf"{margin}\quad {_RELATIONS[relation]} {_math(side, notation)}{because}")
    return "\\begin{aligned}\n" + " \\\\\n".join(f"&{row}" for row in rows) + "\n\\end{aligned}"


def legend(paragraphs: Sequence[Paragraph], notation: Notation) -> list[Sentence]:
    """A sentence on the symbols that stand for names, if any needs it."""
    used: dict[tuple[str, int], None] = {}
    for formula in (x for paragraph in paragraphs for x in _formulas(paragraph) if not x.latex):
        with suppress(GameTheoryError):
            calls = (
                x for x in ast.walk(Source(formula.text, "The formula").tree()) if isinstance(x, ast.Call)
            )
            used |= {(getattr(x.func, "id", ""), len(x.args)): None for x in calls}
    words: list[str | Math] = []
    for key, symbol in SYMBOLS.items():
        if key in used and key[0] not in notation.own and symbol.meaning:
            words += ["; " if words else "Notation: ", Math(f"{key[0]}({symbol.example})"), " "]
            words += [x if k % 2 == 0 else Math(x, x) for k, x in enumerate(symbol.meaning.split("$"))]
    return [Sentence((*words, "."))] if words else []


def _formulas(paragraph: Paragraph) -> Iterator[Math]:
    if isinstance(paragraph, Sentence):
        parts = paragraph.words
    else:
        parts = (paragraph.first, *(x for row in paragraph.rows for x in (row.side, *row.reason)))
    return (x for x in parts if isinstance(x, Math))


def _laid_out(paragraph: Paragraph, notation: Notation) -> tuple[Words, list[str]]:
    """What stands in the running text, and the lines of the display after it."""
    if isinstance(paragraph, Sentence):
        return paragraph.words, []
    links = (f"{_RELATIONS[x.relation]} {_math(x.side, notation)}" for x in paragraph.rows)
    whole = " ".join([_math(paragraph.first, notation), *links])
    first, *others = (x.reason for x in paragraph.rows)
    if any(others) or _width(whole) > _LONGEST_INLINE:
        return paragraph.opening, _display(paragraph, notation)
    because = (" (", *first, ")") if first else ()
    return (*(paragraph.opening or ("We have ",)), Math("", whole), *because, "."), []


def _display(chain: Chain, notation: Notation) -> list[str]:
    """An `align*`, with each reason in the right margin. A long side is broken before a sign."""
    first = _pieces(chain.first, notation)
    start = " ".join(first)
    widest = max(_width(" ".join(_pieces(x.side, notation))) for x in chain.rows)
    if _width(start) <= _LONGEST_FIRST_SIDE and _width(start) + widest <= _LINE:
        rows, indent = [], ""
    else:
        rows, start, indent = [f"&{x}" for x in _packed(first)], "", r"\quad "
    for relation, side, reason in chain.rows:
        head, *rest = _packed(_pieces(side, notation))
        rows += [f"{start} &{indent}{_RELATIONS[relation]} {head}", *(rf"&\qquad {x}" for x in rest)]
        if reason:
            rows[-1] += rf" \tag*{{(${_in_math(reason, notation)}$)}}"
        start = ""
    return [r"\begin{align*}", " \\\\\n".join(x.strip() for x in rows), r"\end{align*}"]


def _packed(pieces: Sequence[str]) -> list[str]:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if _width(f"{lines[-1]} {piece}") <= _LINE - 6:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    return lines


def _width(math: str) -> float:
    """Roughly. What is in braces is mostly a script, or half of a fraction."""
    plain = re.sub(r"\\[A-Za-z]+|\\[{}]", "x", _SPACED.sub("xxx", _INVISIBLE.sub("", math)))
    width, depth = 0.0, 0
    for character in re.sub(r"[ _^]|\\.", "", plain):
        depth += {"{": 1, "}": -1}.get(character, 0)
        if character not in "{}":
            width += 0.55 if depth else 0.9
    return width


def _pieces(formula: Math, notation: Notation) -> list[str]:
    try:
        return [formula.latex] if formula.latex else latex.summands(formula.text, notation)
    except GameTheoryError:  # too long to parse, or it speaks of what has no text in the language
        return [prose(formula.text)]


def _math(formula: Math, notation: Notation) -> str:
    return " ".join(_pieces(formula, notation))


def _in_math(words: Words, notation: Notation) -> str:
    return "".join(prose(x) if isinstance(x, str) else _math(x, notation) for x in words)


def _running(words: Words, notation: Notation, escape: Escape) -> str:
    """Prose with formulas in it. Two formulas with " = " between them are one."""
    text = ""
    for before, word in zip(("", *words), words, strict=False):
        if word == " = ":
            text = text.removesuffix("$") + " = "
        elif isinstance(word, str):
            text += escape(word)
        else:
            text += f"{'' if before == ' = ' else '$'}{_math(word, notation)}$"
    return text


def _in_markdown(text: str) -> str:
    """Prose that could be read as markup, such as the name of a user's axiom, is set as a formula's text."""
    return (
        text if re.fullmatch(r"[A-Za-z0-9 ,.;:()'=-]*", text) and "www." not in text else f"${prose(text)}$"
    )


def _broken(words: Words, notation: Notation) -> list[str]:
    lines, width = [""], 0
    for word in words:
        for piece in [word] if isinstance(word, Math) else re.findall(r"\s*\S+\s*|\s+", word):
            length = len(piece) if isinstance(piece, str) else len(piece.text) // 2
            if width and width + length > _ALIGNED_WIDTH:
                lines, width = [*lines, r"\qquad "], 0
            lines[-1] += prose(piece) if isinstance(piece, str) else f"{{{_math(piece, notation)}}}"
            width += length
    return [re.sub(r"(\\text\{[^{}]*)\}\\text\{", r"\1", x) for x in lines]
