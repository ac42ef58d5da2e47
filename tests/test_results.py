"""Arithmetic on results, and their LaTeX."""

from fractions import Fraction

import numpy as np
import pytest
import sympy

import gametheory as gt

V = gt.Game([0, 1, 2, 6], ["a", "b"])
MIRRORED = gt.Game(V, players=["b", "a"])


def test_results_combine_by_label():
    assert list(gt.shapley(V) - gt.shapley(MIRRORED)) == [0, 0]
    assert (2 * gt.shapley(V) + 1)["b"] == 8
    assert (1 - gt.shapley(V) / 5)["a"] == Fraction(1, 2)
    assert sum([gt.dividends(V), gt.dividends(MIRRORED)])["b",] == 4
    with pytest.raises(gt.GameTheoryError):
        gt.shapley(V) + gt.shapley(gt.Game([0, 1, 2, 6]))
    with pytest.raises(gt.GameTheoryError):
        gt.shapley(V) / 0


def test_with_numpy_they_give_an_array():
    values = gt.shapley(V)
    for mixed in (values - np.ones(2), np.ones(2) * values, values * np.float64(2), np.float64(2) * values):
        assert type(mixed) is np.ndarray
    assert list(values - np.ones(2)) == [1.5, 2.5]


def test_a_series_of_the_same_players_is_paired_by_label():
    assert (gt.shapley(V) - gt.shapley(MIRRORED).to_pandas()).to_dict() == {"a": 0, "b": 0}


def test_latex_keeps_labels_as_text():
    v = gt.Game([0, Fraction(-1, 2), sympy.Symbol("x"), 1], [r"\input{x}", "50% & $"])
    assert v.to_latex().splitlines()[4:7] == [
        r"$\emptyset$ & $0$ \\",
        r"\{\textbackslash{}input\{x\}\} & $- \frac{1}{2}$ \\",
        r"\{50\% \& \$\} & $x$ \\",
    ]


def test_latex_columns_are_matched_by_label():
    latex = gt.shapley(V).to_latex(beside={"again": gt.shapley(1e-7 * MIRRORED)})
    assert r"a & $\frac{5}{2}$ & $2.5 \times 10^{-7}$ \\" in latex.splitlines()
    assert r"\{0, 1\} & $\frac{1}{2}$ \\" in gt.core(gt.gallery.majority()).to_latex().splitlines()
    with pytest.raises(gt.LimitError):
        gt.gallery.electoral_college().to_latex()
