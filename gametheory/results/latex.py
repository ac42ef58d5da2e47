"""LaTeX tables, and users' text, such as a player's label, escaped for them and for formulas."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from gametheory.errors import LimitError
from gametheory.numeric.numbers import Scalar
from gametheory.results.digits import cell_text
from gametheory.results.notebook import has_plain_names, visible

MOST_ROWS = 4096

_GREEK = {
    "α": r"\alpha", "β": r"\beta", "γ": r"\gamma", "δ": r"\delta", "ε": r"\varepsilon", "ζ": r"\zeta",
    "η": r"\eta", "θ": r"\theta", "ι": r"\iota", "κ": r"\kappa", "λ": r"\lambda", "μ": r"\mu", "ν": r"\nu",
    "ξ": r"\xi", "π": r"\pi", "ρ": r"\rho", "σ": r"\sigma", "τ": r"\tau", "υ": r"\upsilon", "φ": r"\varphi",
    "χ": r"\chi", "ψ": r"\psi", "ω": r"\omega", "Γ": r"\Gamma", "Δ": r"\Delta", "Θ": r"\Theta",
    "Λ": r"\Lambda", "Ξ": r"\Xi", "Π": r"\Pi", "Σ": r"\Sigma", "Υ": r"\Upsilon", "Φ": r"\Phi", "Ψ": r"\Psi",
    "Ω": r"\Omega",
}  # fmt: skip
_IN_MATH = (
    {c: f"\\{c}" for c in "{}_#$%&"}
    | {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">", "|": "|"}
    | _GREEK
)
_IN_TEXT = (
    {c: f"\\{c}" for c in "{}_#$%&"}
    | {c: f"{{{c}}}" for c in "[*"}  # at the start of a row, the line break before would take these
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "`": r"\`{}", '"': r'\texttt{"}'}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {c: f"${command}$" for c, command in _GREEK.items()}
)
# What pdfLaTeX cannot set without a package: all but ASCII, most accented Latin letters and a few signs.
_FOREIGN = re.compile("[^ -~¡-ª¬®-º¼-ÏÑ-Ýß-ïñ-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-žȘ-ț–—‘’“”…€]+")
_LIGATURE = re.compile(r"([-'])(?=\1)")  # as in --, which would become a dash
# Of the commands that SymPy writes, those that need no package.
_PLAIN_COMMANDS = {
    r"\frac", r"\sqrt", r"\left", r"\right", r"\cdot", r"\mathrm", r"\infty", r"\lfloor", r"\rfloor",
    r"\lceil", r"\rceil", r"\log", r"\sin", r"\cos", r"\tan", r"\max", r"\min", r"\sum", r"\prod", r"\int",
    r"\limits", r"\epsilon", r"\phi", *_GREEK.values(),
}  # fmt: skip


def prose(text: str) -> str:
    """Plain text, for use inside a formula, in LaTeX with amsmath or in a notebook."""
    parts = []
    for is_symbol, run in groupby(_on_one_line(text), _IN_MATH.__contains__):
        if is_symbol:
            parts += [_IN_MATH[c] + "{}" for c in run]
        else:
            parts.append(rf"\text{{{_FOREIGN.sub(_code_points, ''.join(run))}}}")
    return "".join(parts)


def text_mode(text: str) -> str:
    """Plain text, for use outside formulas. It needs no package."""
    escaped = _LIGATURE.sub(r"\1\\/", _on_one_line(text).translate(str.maketrans(_IN_TEXT)))
    # Only XeLaTeX and LuaLaTeX, which take any character, have \Umathchar.
    return _FOREIGN.sub(lambda run: rf"{{\ifdefined\Umathchar {run[0]}\else{_code_points(run)}\fi}}", escaped)


def _on_one_line(text: str) -> str:
    return visible(unicodedata.normalize("NFC", re.sub(r"\s", " ", text)))


def _code_points(run: re.Match[str]) -> str:
    return "".join(f"[U+{ord(c):04X}]" for c in run[0])


def number_cell(value: Scalar) -> str:
    """A number with the digits that it has in a table of text, or a SymPy expression."""
    if not isinstance(value, int | float | Fraction):
        return _expression_cell(value)
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", cell_text(value))
    text = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", text).replace(" (", r"\ (")
    return "$" + text.replace("~", r"\approx ").replace("inf", r"\infty") + "$"


def _expression_cell(value: Scalar) -> str:
    """SymPy's LaTeX if that needs no package, and else the expression as text."""
    import sympy

    math = sympy.latex(value).replace(r"\operatorname", r"\mathrm")
    math = "".join(f"{{{_GREEK[c]}}}" if c in _GREEK else c for c in math)
    if has_plain_names(value) and math.isascii() and set(re.findall(r"\\[A-Za-z]+", math)) <= _PLAIN_COMMANDS:
        return f"${math}$"
    return text_mode(str(value))


def require_latex_rows(count: int) -> None:
    """Refuse a table that no document could use."""
    if count > MOST_ROWS:
        raise LimitError(
            f"A LaTeX table has at most {MOST_ROWS:,} rows. Take those that you need from to_pandas()."
        )


def tabular(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table of cells that are LaTeX already. The first column is set left, and the others right."""
    lines = [" & ".join(cells) + r" \\" for cells in (header, *rows)]
    start = rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}"
    return "\n".join([start, r"\hline", lines[0], r"\hline", *lines[1:], r"\hline", r"\end{tabular}", ""])
