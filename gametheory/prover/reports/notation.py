"""The field's notation for the names of the language and the library, in LaTeX."""

from collections.abc import Mapping
from typing import NamedTuple

from gametheory.claims.library import own_definitions
from gametheory.kernel.language import Wording


class Notation(NamedTuple):
    """What a claim says of its names."""

    let: Mapping[str, str] = {}
    own: frozenset[str] = frozenset()
    """Those that it defines or declares itself. They keep their spelling."""


def notation_of(wording: Wording) -> Notation:
    """That of a claim."""
    defined = (head.partition("(")[0].strip() for head in own_definitions(wording))
    return Notation(dict(wording.let), frozenset([*wording.let, *defined]))


class Symbol(NamedTuple):
    """In its template `<0>` is a call's first argument, and `<0!>` the same in brackets if it is compound."""

    template: str
    meaning: str = ""
    """For the line on notation. It follows the symbol at `example`, and may have math in dollar signs."""
    example: str = ""


SYMBOLS = {
    ("shapley", 1): Symbol(r"\varphi(<0>)", "is the Shapley value", "v"),
    ("shapley", 2): Symbol(r"\varphi_{<1>}(<0>)", "is the Shapley value", "v, i"),
    ("shapley", 3): Symbol(r"\varphi_{<1>}(<0!>|_{<2>})", "is the Shapley value of a subgame", "v, i, S"),
    ("banzhaf", 2): Symbol(r"\beta_{<1>}(<0>)", "is the Banzhaf value", "v, i"),
    ("data_value", 3): Symbol(r"\varphi_{<2>}(<0>, <1>)", "is a datum's Extended Shapley value", "vA, vB, i"),
    ("algorithm_value", 2): Symbol(
        r"\varphi_{\mathcal{A}}(<0>, <1>)", "is the algorithm's Extended Shapley value", "vA, vB"
    ),
    ("value", 2): Symbol(r"\psi_{<1>}(<0>)", "is the unknown linear value", "v, i"),
    ("value", 3): Symbol(r"\psi_{<2>}(<0>, <1>)", "is a datum's unknown linear value", "vA, vB, i"),
    ("algorithm", 2): Symbol(
        r"\psi_{\mathcal{A}}(<0>, <1>)", "is the algorithm's unknown linear value", "vA, vB"
    ),
    ("marginal", 3): Symbol(r"\partial_{<1>} <0!>(<2>)", r"is $v(S \cup \{i\}) - v(S)$", "v, i, S"),
    ("weight", 2): Symbol(r"\omega(<0>, <1>)", r"is $s!\,(m - s - 1)!/m!$", "s, m"),
    ("dividend", 2): Symbol(r"d_{<0>}(<1>)", "is a Harsanyi dividend", "v, T"),
    ("fourier", 2): Symbol(r"\widehat{<0>}(<1>)", "is a Fourier coefficient", "v, T"),
    ("unanimity", 1): Symbol("u_{<0>}", "is a unanimity game", "T"),
    ("dual", 1): Symbol("{<0!>}^{*}", "is the dual game", "v"),
    ("point_mass", 1): Symbol(r"\delta_{<0>}"),
    ("character", 1): Symbol(r"\chi_{<0>}"),
    ("mean", 1): Symbol(r"\mathbb{E}[<0>]"),
    ("variance", 1): Symbol(r"\operatorname{Var}[<0>]"),
    ("influence", 2): Symbol(r"\operatorname{Inf}_{<1>}[<0>]"),
    ("inner", 2): Symbol(r"\langle <0>, <1> \rangle"),
    ("len", 1): Symbol(r"\lvert <0> \rvert"),
    ("abs", 1): Symbol(r"\left\lvert <0> \right\rvert"),
    ("binomial", 2): Symbol(r"\binom{<0>}{<1>}"),
    ("harmonic", 1): Symbol("H_{<0>}"),
    ("orders", 1): Symbol(r"\Pi(<0>)"),
    ("in_core", 2): Symbol(r"<1> \in \operatorname{Core}(<0>)"),
    ("null", 2): Symbol(r"<1> \text{ is null in } <0>"),
    ("symmetric", 3): Symbol(r"<1>, <2> \text{ are symmetric in } <0>"),
    ("boolean", 1): Symbol(r"<0> \text{ takes values } {\pm 1}"),
} | {
    (word, 1): Symbol(rf"<0!> \text{{ is {word}}}")
    for word in (
        "monotone",
        "convex",
        "submodular",
        "superadditive",
        "subadditive",
        "additive",
        "inessential",
        "simple",
    )
}
"""By a function's name and its number of arguments."""
