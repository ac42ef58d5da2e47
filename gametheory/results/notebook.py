"""HTML tables for notebooks. Users' text is escaped, so that it is never read as HTML or LaTeX."""

import html
import re
from collections.abc import Iterable, Sequence

from gametheory.numeric.numbers import Scalar
from gametheory.numeric.validation import is_symbolic
from gametheory.results.digits import cell_text
from gametheory.results.display import printable, shortened

_MOST_CHARACTERS = 300
# Letters and digits, with at most one subscript: x, x_1 or v_{0,1}.
_PLAIN_SYMBOL = re.compile(r"[^\W_]+(_[^\W_]+|_\{([^\W_]|,)*\})?")


def visible(text: str) -> str:
    """Text whose control characters are spelt out, with the two others that XML forbids."""
    return printable(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")


def html_text(text: object) -> str:
    """Text that neither the browser nor MathJax reads as markup."""
    # MathJax looks for its delimiters within one run of text, so an element around each one hides it.
    return re.sub(
        r"[$\\]", r"<span>\g<0></span>", html.escape(shortened(visible(str(text)), _MOST_CHARACTERS))
    )


def html_cell(value: str | Scalar) -> str:
    """A string or a number as text, and a short SymPy expression as LaTeX."""
    if isinstance(value, str):
        return html_text(value)
    text = cell_text(value)
    if is_symbolic(value) and len(text) <= _MOST_CHARACTERS and has_plain_names(value):
        import sympy

        return f"${html.escape(sympy.latex(value))}$"
    return html_text(text)


def has_plain_names(expression: Scalar) -> bool:
    """Whether an expression's names are safe in LaTeX, into which SymPy pastes them as they are."""
    import sympy

    names = [str(x) for x in expression.atoms(sympy.Symbol)] + [
        str(x.func) for x in expression.atoms(sympy.Function)
    ]
    return all(map(_PLAIN_SYMBOL.fullmatch, names))


def html_table(
    rows: Iterable[Sequence[str | Scalar]], *, header: Sequence[str] = (), caption: str = ""
) -> str:
    """A table whose first column names the rows. Every cell, the header and the caption are escaped."""
    left = '<th style="text-align: left">'
    parts = [f"<caption>{html_text(caption)}</caption>"] if caption else []
    if header:
        others = "".join(f"<th>{html_text(name)}</th>" for name in header[1:])
        parts.append(f"<thead><tr>{left}{html_text(header[0])}</th>{others}</tr></thead>")
    parts.append("<tbody>")
    for name, *cells in rows:
        others = "".join(f"<td>{html_cell(cell)}</td>" for cell in cells)
        parts.append(f"<tr>{left}{html_cell(name)}</th>{others}</tr>")
    return "\n".join(["<table>", *parts, "</tbody>", "</table>"])
