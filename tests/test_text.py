"""A user's text stays text, in LaTeX, HTML and SVG."""

import io
import re
import shutil
import subprocess
from fractions import Fraction
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import pytest
import sympy
from hypothesis import given, strategies as st
from matplotlib.figure import Figure

import gametheory as gt
from gametheory.results.latex import prose, text_mode

LABELS = [
    ("\x1b[2J", "a\x00\x7f", "\ud800\uffff"),
    ("$x^$", r"\$y\$", "$"),
    ("<img>&amp;", "]]>-->", r"\input{x}"),
    ("[1]", "*%#_~", "a\nb--c"),
    ("α", "中文 ðą", "Zoe\u0308😀"),
    ("_a", "{", "\u2028\u202e"),
]
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def game(labels):
    return gt.Game([0, 1e-7, 2, 6, 0, 3, 4, 1e20], players=labels)


def comparison(labels):
    return gt.compare(
        {labels[0]: "gametheory"}, dict.fromkeys(labels[1:], game(labels)), budgets=[9], seeds=2
    )


def results(labels):
    v = game(labels)
    solvers = [gt.shapley, gt.dividends, gt.core, gt.least_core, gt.spectrum, gt.extended_shapley, gt.hodge]
    estimates = [x(v, budget=20) for x in (gt.estimate_shapley, gt.estimate_extended_shapley)]
    empty_core = gt.core(gt.Game([0, 0, 0, 1, 0, 1, 1, 1], players=labels))
    symbols = gt.Game([0, *map(sympy.Symbol, labels)], players=labels[:2])
    return [v, *(x(v) for x in solvers), *estimates, empty_core, gt.is_convex(v), symbols, comparison(labels)]


def typeset(body, folder, packages=""):
    """Run pdfLaTeX, which must find no error."""
    head = rf"\usepackage{{{packages}}}" if packages else ""
    source = f"\\documentclass{{article}}{head}\\begin{{document}}\n{body}\n\\end{{document}}"
    (folder / "a.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert "Missing character" not in (folder / "a.log").read_text(errors="replace")


@needs_tex
def test_tables_compile_without_a_package(tmp_path):
    x, f = sympy.Symbol("x"), sympy.Function("gain")
    worths = [f(x), sympy.binomial(x, 2), sympy.Piecewise((x, x > 0), (0, True)), (x**x) ** x, abs(x)]
    worths += [*sympy.symbols("α_1 é xbold"), sympy.Max(x, 1), sympy.Mod(x, 2), Fraction(-1, 3), 10**5000]
    shown = [x for labels in LABELS for x in results(labels)] + [gt.Game([0, worth]) for worth in worths]
    typeset("\n".join(x.to_latex() for x in shown if hasattr(x, "to_latex")), tmp_path)


@needs_tex
def test_every_character_compiles(tmp_path):
    texts = [f"{chr(code)}a" for code in [*range(0x500), *range(0x2000, 0x2130), 0xDC80, 0xFFFF, 0x1F600]]
    typeset("\n\n".join(f"{text_mode(x)} ${prose(x)}$" for x in texts), tmp_path, "amsmath")


CLAIMS = [
    ("1e-7**2 > 0", {}),
    ("(2**n)**2 >= 2**2**1 and 2.5e30**-1e0 > 0", {}),
    ("factorial(n)**2 >= harmonic(n)**0", {}),
    ("α**2 + größe_1**2 + 中**2 >= 0", {"let": dict.fromkeys(["α", "größe_1", "中"], "real")}),
    ("wert_é(v) == v(N)  # \\input{x} $", {"define": {"wert_é(v)": "v(N)"}}),
    ("x_1[i]**2 >= 0", {"let": {"x_1": "payoff"}}),
    ("shapley(ν, i) >= 0", {"let": {"ν": "game"}, "given": "monotone(ν)"}),
    ("sum(é**len(S) for S in subsets(N)) == (1 + é)**n", {"let": {"é": "real"}}),
    ("shapley(é, i) == banzhaf(é, i)", {"let": {"é": "game"}}),
    ("implies(S < T, len(S) < len(T))", {}),
    *(("value(v, i) == 0", {"axioms": {labels[1]: "value(v, i) == 0"}}) for labels in LABELS[2:5]),
]


@needs_tex
def test_verdicts_and_proofs_compile(tmp_path):
    verdicts = [gt.prove(claim, **options, n=n) for claim, options in CLAIMS for n in (None, 2)]
    typeset("\n".join(rf"\[{x.latex()}\]" for x in verdicts), tmp_path, "amsmath,amssymb")
    proofs = [x.explain() for x in verdicts]
    typeset("\n".join(x.latex() + x._repr_latex_() for x in proofs), tmp_path, "amsmath,amssymb,amsthm")


@pytest.mark.parametrize(
    ("claim", "latex"),
    [
        ("1e-7**2 > 0", r"{(1 \cdot 10^{-7})}^{2}"),
        ("1e999 > 1.00000000000000000001", r"1 \cdot 10^{999} > 1.00000000000000000001"),
    ],
)
def test_a_decimal_is_typeset_as_the_claim_means_it(claim, latex):
    assert latex in gt.prove(claim, n=1).latex()


@given(st.text())
def test_no_text_brings_a_command_of_its_own_or_ends_a_group(text):
    for escaped in (text_mode(rf"\evil{text}"), prose(rf"\evil{text}")):
        assert r"\evil" not in escaped
        bare = re.sub(r"\\[a-zA-Z]+|\\.", "", re.sub(r"\$\\[a-zA-Z]+\$", "", escaped))
        assert not set(bare) & set("\\$%#&^_~\n")
        while bare != (fewer := re.sub(r"\{[^{}]*\}", "", bare)):
            bare = fewer
        assert not set(bare) & set("{}")


@pytest.mark.parametrize("labels", LABELS, ids=ascii)
def test_html_has_only_our_own_elements(labels):
    for result in results(labels):
        tags, texts, parser = set(), [], HTMLParser()
        parser.handle_starttag, parser.handle_data = lambda tag, _, to=tags: to.add(tag), texts.append
        parser.feed(result._repr_html_())
        assert tags <= {"table", "caption", "thead", "tbody", "tr", "th", "td", "span", "p", "b"}
        assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f\ud800\uffff]|\\input|\$x\^\$", "|".join(texts))


PICTURES = {
    "values": lambda x, ax: gt.plots.values(gt.dividends(game(x)), ax=ax),
    "core": lambda x, ax: gt.plots.core(game(x), ax=ax),
    "core of four": lambda x, ax: gt.plots.core(gt.Game([0] * 15 + [1], players=[*x, "d"]), ax=ax),
    "hypercube": lambda x, ax: gt.plots.hypercube(game(x), ax=ax),
    "component": lambda x, ax: gt.plots.component(game(x), x[0], ax=ax),
    "comparison": lambda x, ax: gt.plots.comparison(comparison(x), game=x[1], ax=ax),
}


def test_every_picture_with_labels_is_listed():
    assert set(gt.plots.__all__) - set(PICTURES) == {"audit", "learning_curves", "spectrum"}


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("picture", PICTURES)
@pytest.mark.parametrize(
    ("labels", "shown"), [(LABELS[0], r"\x1b[2J"), (LABELS[1], "$x^$"), (LABELS[2], "<img>&amp;")]
)
def test_svg_is_well_formed_and_shows_the_label(picture, labels, shown):
    figure, svg = Figure(), io.BytesIO()
    PICTURES[picture](labels, figure.subplots())
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    assert shown in "".join(ElementTree.fromstring(svg.getvalue()).itertext())
