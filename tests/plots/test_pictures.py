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


def test_pictures_can_be_read_on_a_dark_style():
    with pyplot.style.context("dark_background"):
        box = gt.plots.hypercube(gt.gallery.glove()).texts[0]
        triangle = gt.plots.core(gt.gallery.glove()).patches[0]
    assert (box.get_color(), box.get_bbox_patch().get_facecolor()) == ("black", (1, 1, 1, 1))
    assert triangle.get_edgecolor() == (1, 1, 1, 1)
