"""A kind of game that supplies only its values works everywhere."""

from fractions import Fraction

import numpy as np
import pytest

import gametheory as gt
from tests import oracles


class Threshold(gt.BaseGame):
    def __init__(self, n, least, wrap):
        super().__init__(n)
        self.least, self.wrap = least, wrap

    def _values(self, rows):
        return self.wrap(rows.sum(axis=1) + rows[:, 0] >= self.least)


TABLE = [int(mask.bit_count() + mask % 2 >= 3) for mask in range(16)]


@pytest.mark.parametrize("wrap", [np.asarray, list, lambda wins: [Fraction(int(x)) for x in wins]])
def test_values_as_a_list_or_an_array(wrap, tmp_path):
    v = Threshold(4, 3, wrap)
    assert (v([0, 1]), np.asarray(v).tolist()) == (1, TABLE)
    for game in (v, 2 * v - v, gt.Game(v)):
        assert list(gt.shapley(game)) == oracles.shapley(TABLE)
    assert (
        gt.augmented_game(v, v)([0, 1, "algorithm"])
        == gt.warm_up_game(v)([0, 1, "algorithm", "baseline"])
        == 1
    )
    assert sum(gt.estimate_shapley(v, budget=50, checkpoint=tmp_path / "run.json")) == pytest.approx(1)
    assert gt.hodge(v, graph=gt.hypercube(v)).components[0](range(4)) == oracles.shapley(TABLE)[0]


def test_it_is_read_only_like_any_game():
    for name in ("least", "n"):
        with pytest.raises(AttributeError, match="read-only"):
            setattr(Threshold(4, 3, list), name, 2)


@pytest.mark.parametrize(
    ("wrap", "cause"), [(lambda wins: wins[1:], "15 values for 16"), (lambda wins: wins * np.nan, "finite")]
)
def test_bad_values_are_named(wrap, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.shapley(Threshold(4, 3, wrap))
