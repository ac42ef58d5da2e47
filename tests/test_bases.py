from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import given, strategies as st

import gametheory as gt
from tests.strategies import tables


@given(tables())
def test_the_bases_have_their_definitions_and_invert(table):
    v, masks = gt.Game(table), range(len(table))
    c, d = list(gt.fourier(v)), list(gt.dividends(v))
    assert [sum(c[t] * (-1) ** (s & t).bit_count() for t in masks) for s in masks] == table
    assert [sum(d[t] for t in masks if t & s == t) for s in masks] == table
    assert list(np.asarray(gt.from_fourier(c))) == list(np.asarray(gt.from_dividends(d))) == table


@pytest.mark.parametrize(("basis", "coordinates"), [("fourier", (1, -1)), ("dividend", (0, 1))])
@given(table=tables(most=3))
def test_the_polynomial_takes_the_games_values(basis, coordinates, table):
    v = gt.Game(table)
    polynomial = gt.polynomial(v, basis=basis)
    for mask, worth in enumerate(table):
        assert (
            polynomial.subs({sympy.Symbol(f"x_{i}"): coordinates[mask >> i & 1] for i in range(v.n)}) == worth
        )


def test_the_glove_games_spectrum():
    spectrum = gt.spectrum(gt.gallery.glove())
    assert spectrum.variance == Fraction(3, 8) * Fraction(5, 8)
    assert list(spectrum.by_degree) == [Fraction(k, 15) for k in (11, 3, 1)]


@given(tables(most=3, entries=st.integers(0, 3)))
def test_properties_and_their_witnesses(t):
    v, pairs = gt.Game(t), list(product(range(len(t)), repeat=2))
    assert bool(gt.is_monotone(v)) == all(t[a] <= t[a | b] for a, b in pairs)
    assert bool(gt.is_superadditive(v)) == all(t[a | b] >= t[a] + t[b] for a, b in pairs if not a & b)
    assert bool(gt.is_inessential(v)) == all(t[a | b] + t[a & b] == t[a] + t[b] for a, b in pairs)
    convex = gt.is_convex(v)
    assert bool(convex) == all(t[a | b] + t[a & b] >= t[a] + t[b] for a, b in pairs)
    if not convex:
        a, b = convex.witness
        assert v(a | b) + v(a & b) < v(a) + v(b)


def test_labels_stay_text_in_a_polynomials_latex():
    v = gt.Game([0, 1, 0, 1, 2, 3, 2, 3], players=["R&D", "plain", r"\input{50%}"])
    assert set(sympy.latex(gt.polynomial(v, basis="dividend")).split(" + ")) == {
        r"x_{\text{R}\&{}\text{D}}",
        r"2 x_{\backslash{}\text{input}\{{}\text{50}\%{}\}{}}",
    }
