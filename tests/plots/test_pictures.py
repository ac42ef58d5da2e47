from itertools import combinations

import numpy as np
import pytest
from matplotlib import pyplot

import gametheory as gt

pyplot.switch_backend("agg")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    pyplot.close("all")


@pytest.mark.parametrize("n", [2, 3, 4, 6])
def test_no_two_texts_on_a_cube_overlap(n):
    v = gt.Game(
        np.random.default_rng(n).normal(size=1 << n), [f"$\\oops{{ a very long label {i}$" for i in range(n)]
    )
    for ax in (gt.plots.hypercube(v), gt.plots.component(v, v.players[0])):
        ax.figure.canvas.draw()
        boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
        assert len(boxes) >= 1 << n
        assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_the_spectrum_parts_odd_from_even():
    ax = gt.plots.spectrum(gt.gallery.glove(), ax=(given := pyplot.subplots()[1]))
    assert ax is given
    assert [[round(bar.get_height()) for bar in bars] for bars in ax.containers] == [[73, 7], [20]]


def test_an_estimate_has_error_bars_and_curves():
    estimate = gt.estimate_extended_shapley(*gt.gallery.distribution_shift(), budget=500)
    bars = gt.plots.values(estimate).containers[-1]
    assert [bar.get_width() for bar in bars] == [*estimate.data, estimate.algorithm]
    assert bars.errorbar.has_xerr
    assert f"{estimate.algorithm:.3g}" in gt.plots.learning_curves(estimate).get_title()


def test_the_core_of_the_talmuds_estate():
    corners = gt.plots.core(gt.gallery.bankruptcy()).patches[1].get_xy()
    assert {(round(x, 2), round(y, 2)) for x, y in corners} == {(0.5, 0), (1, 0), (0.5, 0.87), (0.25, 0.43)}
    assert gt.plots.core(gt.gallery.majority()).get_title() == "The core is empty"


def test_a_core_has_its_coordinates_and_constraints():
    ax = gt.plots.core(gt.Game([30, 40, 50, 60, 65, 70, 90], ["A", "B", "C"], order="size"), cost=True)
    texts = {text.get_text() for text in (*ax.texts, *ax.get_legend().get_texts())}
    assert {"(20, 25, 45)", "(30, 30, 30)", "A ≤ 30", "B + C ≤ 70", "Shapley (45/2, 30, 75/2)"} <= texts


def test_the_core_of_four_players_has_the_edges_of_a_permutohedron():
    ax = gt.plots.core(gt.FunctionGame(lambda s: len(s) ** 2, 4))
    assert len(ax.patches) == 14
    assert sum(len(line.get_xdata()) == 2 for line in ax.lines) == 36 + 6  # with the tetrahedron's own
    assert any("a: (7, 5, 3, 1)" in text.get_text() for text in ax.texts)
    assert gt.plots.core(gt.VotingGame([1] * 4, 3)).get_title() == "The core is empty"


def test_pictures_can_be_read_on_a_dark_style():
    with pyplot.style.context("dark_background"):
        box = gt.plots.hypercube(gt.gallery.glove()).texts[0]
        triangle = gt.plots.core(gt.gallery.glove()).patches[0]
    assert (box.get_color(), box.get_bbox_patch().get_facecolor()) == ("black", (1, 1, 1, 1))
    assert triangle.get_edgecolor() == (1, 1, 1, 1)


def test_estimated_curves_have_bands_and_a_logarithmic_axis():
    v = gt.FunctionGame(lambda rows: np.sqrt(rows @ np.arange(200)), 200, batched=True)
    estimate = gt.estimate_algorithm_value(v, budget=200)
    ax = gt.plots.learning_curves(estimate)
    _, high = estimate.curves.algorithm.interval()
    assert any(list(high)[3] in path.vertices[:, 1] for x in ax.collections for path in x.get_paths())
    assert (ax.get_xscale(), gt.plots.learning_curves(estimate, log=False).get_xscale()) == (
        "symlog",
        "linear",
    )


def test_one_tiny_subset_does_not_flatten_the_curves():
    ax = gt.plots.learning_curves(gt.FunctionGame(lambda s: -5000.0 if len(s) == 2 else len(s) / 10, 10), 0.3)
    low, high = ax.get_ylim()
    assert -1 < low <= 0
    assert 1 <= high < 2
    assert "off the scale, to -5000" in [text.get_text() for text in ax.get_legend().get_texts()]


def test_labels_and_titles_say_what_is_shown():
    names = ["worst fractal dimension error", "mean number of concave points", "c"]
    v = gt.Game(gt.gallery.glove(), players=names)
    labels = [x.get_text() for x in gt.plots.values(gt.interactions(v, "sii", 2)).get_yticklabels()]
    assert f"{{{names[0]},\n{names[1]}}}" in labels
    assert gt.plots.values(gt.hodge(v).squared_residuals).get_title() == "Squared residuals"
    assert gt.plots.values(gt.hodge(v).residuals["c"]).get_title() == "Residuals"


def test_a_small_share_is_not_shown_as_none():
    ax = gt.plots.spectrum(gt.from_fourier({(0,): 249**0.5, (0, 1): 1}))
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        "odd: seen by Shapley (99.6%)",
        "even: ignored (0.4%)",
    ]
    assert len(gt.plots.spectrum(gt.DividendGame({(0, 1, 2): 1}, 100)).patches) == 3


def test_a_comparison_has_a_panel_for_each_game():
    games = {"$\\oops$": gt.gallery.glove(), "airport": gt.gallery.airport()}
    result = gt.compare({"orders": "gametheory", "all": lambda v, *_: gt.shapley(v)}, games, budgets=[12, 48])
    figure = gt.plots.comparison(result).figure
    figure.canvas.draw()
    assert [len(ax.collections) for ax in figure.axes] == [2, 2]
    assert list(figure.axes[0].lines[0].get_ydata()) == [x.error for x in result.scores[:4:2]]
    with pytest.raises(gt.GameTheoryError, match="Choose it with game"):
        gt.plots.comparison(result, ax=figure.axes[0])
