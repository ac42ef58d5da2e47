"""Every argument that takes a whole number takes the same ones."""

from fractions import Fraction

import numpy as np
import pytest
import sympy

import gametheory as gt

USES = {
    "players": lambda x: gt.FunctionGame(len, x).n,
    "counts": lambda x: gt.TypedGame({"a": x}, len).n,
    "order": lambda x: max(map(len, gt.interactions(gt.gallery.glove(), "sii", x).keys())),
    "n": lambda x: gt.prove("a == a", n=x).n,
    "budget": lambda x: gt.estimate_shapley(gt.Game([0, 1, 1, 3]), budget=x).evaluations,
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "three", [3, 3.0, np.uint8(3), np.float32(3), Fraction(3), sympy.Integer(3)], ids=repr
)
def test_a_whole_number(use, three):
    found = USES[use](three)
    assert (found, type(found)) == (3, int)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("bad", [2.5, -3, "3", float("nan"), float("inf")], ids=repr)
def test_anything_else(use, bad):
    with pytest.raises(gt.GameTheoryError):
        USES[use](bad)
