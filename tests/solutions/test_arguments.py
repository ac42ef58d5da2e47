"""An argument of the wrong kind gets a message that names it."""

import numpy as np
import pytest
import sympy

import gametheory as gt


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda v: gt.in_core(v, [0, 0, 1], tolerance=sympy.Symbol("a")), "tolerance must be a plain number"),
        (lambda v: gt.semivalue(v, np.array(1)), "weights must list"),
        (lambda v: gt.weighted_shapley(v, np.array(1)), "weights must list"),
        (lambda v: gt.gallery.airport(5), "costs must list a number"),
    ],
)
def test_the_argument_is_named(call, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        call(gt.gallery.glove())
