"""Games and results to and from shap and shapiq, with the real libraries."""

import numpy as np
import pandas as pd
import pytest
import shap
import shapiq
from matplotlib import pyplot
from sklearn.ensemble import RandomForestRegressor

import gametheory as gt

pyplot.switch_backend("agg")


class Theirs(shapiq.Game):
    def __init__(self, **options):
        super().__init__(4, **options)

    def value_function(self, coalitions):
        return 3 + (coalitions @ np.array([1.0, 2, -1, 4])) ** 3


def test_a_shapiq_game_is_a_game():
    v = gt.as_game(Theirs(normalize=False, player_names=list("dcba")))
    assert (v.players, v([]), v(["c", "a"])) == (tuple("dcba"), 3, 219)
    assert gt.as_game(Theirs(normalize=True, normalization_value=3))([]) == 0
    assert gt.as_game(v) is v
    with pytest.raises(gt.GameTheoryError, match="as_game"):
        gt.shapley(Theirs(normalize=False))
    with pytest.raises(gt.GameTheoryError, match="takes a shapiq Game"):
        gt.as_game([0, 1])


@pytest.mark.parametrize(
    ("ours", "index"), [("sii", "SII"), ("ksii", "k-SII"), ("stii", "STII"), ("bii", "BII")]
)
def test_their_interactions_are_checked_against_ours(ours, index):
    game = Theirs(normalize=False)
    theirs = shapiq.ExactComputer(game=game, n_players=4)(index, 2)
    found = gt.interactions(gt.as_game(game), ours, 2)
    assert list(found.error_of(theirs)) == pytest.approx([0] * 10, abs=1e-9)
    doubled = gt.interactions(2 * gt.as_game(game) - 3, ours, 2)  # with the same v({})
    assert list(found.error_of(doubled.to_shapiq())) == pytest.approx(list(found))
    with pytest.raises(gt.GameTheoryError, match="base value is 6"):
        found.error_of(2 * found.to_shapiq())
    assert (found.to_shapiq().index, found.to_shapiq()[1, 3]) == (index, pytest.approx(theirs[1, 3]))
    with pytest.raises(gt.GameTheoryError, match="ours is FSII"):
        gt.interactions(gt.as_game(game), "faith_shap", 2).error_of(theirs)


def test_their_values_are_checked_against_ours():
    frame = pd.DataFrame(np.random.default_rng(0).integers(9, size=(60, 3)), columns=list("xyz"), dtype=float)
    model = RandomForestRegressor(5, random_state=0).fit(frame, frame.x * frame.z)
    ours = gt.shapley(gt.ml.tree_game(model, frame[:1], frame[1:]))
    theirs = shap.TreeExplainer(model, frame[1:])(frame[:2])
    assert list(ours.error_of(theirs[0])) == pytest.approx([0] * 3, abs=1e-5)
    assert ours.to_shap().base_values == pytest.approx(theirs.base_values[0])
    assert list(ours.error_of(ours.to_pandas()[::-1] + 1)) == pytest.approx([1] * 3)
    with pytest.raises(gt.GameTheoryError, match="Pick one row"):
        ours.error_of(theirs)
    with pytest.raises(gt.GameTheoryError, match="lacks 'z' and has 'w'"):
        ours.error_of({"x": 1, "y": 2, "w": 3})
    with pytest.raises(gt.GameTheoryError, match="Theirs is BV"):
        ours.error_of(gt.banzhaf(gt.gallery.glove()).to_shapiq())


@pytest.mark.parametrize(
    "solve",
    [
        gt.shapley,
        gt.banzhaf,
        lambda v: gt.estimate_shapley(v, budget=40),
        lambda v: gt.extended_shapley(v, 5),
        lambda v: gt.estimate_extended_shapley(v, 5, method="fourier", budget=8),
    ],
)
def test_their_plots_take_our_results(solve):
    result = solve(gt.gallery.glove() + 5)
    assert (result.to_shap().base_values, result.to_shapiq().baseline_value) == (5, 5)
    ax = shap.plots.waterfall(result.to_shap(), show=False)
    assert "Claire" in {label.get_text() for axes in ax.figure.axes for label in axes.get_yticklabels()}
    pyplot.close("all")
    bars = shapiq.plot.bar_plot([result.to_shapiq()], show=False).patches
    assert max(bar.get_width() for bar in bars) == pytest.approx(max(result.to_shap().values))
    pyplot.close("all")
