"""Numbers as people read them."""

from fractions import Fraction as F
from itertools import combinations

import pytest

import gametheory as gt
from gametheory.results.digits import alike, cell_text, figure_text, number_text, told_apart, written


@pytest.mark.parametrize(
    ("value", "in_a_table", "in_a_picture"),
    [
        (1394568.95, "1394568.95", "1394568.95"),
        (1394568.9499999997, "1394568.95", "1394568.95"),
        (-20000000.0, "-20000000", "-20000000"),
        (35.13, "35.13", "35.13"),
        (1 / 3, "0.333333", "0.333"),
        (1e-9, "1e-09", "1e-09"),
        (1e300, "1e+300", "1e+300"),
        (F(367370), "367370", "367370"),
        (F(45, 2), "45/2", "45/2"),
        (F(3568202101, 30374), "3568202101/30374 (117475.54)", "117475.54"),
        (F(3**60 + 1, 3**61), "~0.333333", "0.333"),
    ],
)
def test_digits(value, in_a_table, in_a_picture):
    assert (cell_text(value), figure_text(value)) == (in_a_table, in_a_picture)


def test_a_sentence_has_one_kind_of_number():
    assert alike(F(1, 2), F(3)) == ["1/2", "3"]
    assert alike(F(3513, 100), 30.5, F(1, 3)) == ["35.13", "30.5", "~0.333333"]
    assert told_apart(F(1, 3), 0.3333334) == ("0.3333333333333333", "0.3333334")


@pytest.mark.parametrize(
    ("places", "texts"),
    [(None, "0.125 2.675 -0.001 7"), (2, "0.13 2.68 0.00 7.00"), (0, "0 3 0 7")],
)
def test_decimals_and_places(places, texts):
    with written(decimals=True, places=places):
        assert [number_text(x) for x in (F(1, 8), 2.675, F(-1, 1000), F(7))] == texts.split()
    assert number_text(F(1, 8)) == "1/8"


def test_rounding_a_result():
    values = gt.shapley(gt.gallery.glove())
    assert round(values, 2).items() == [("Alice", 0.17), ("Bob", 0.17), ("Claire", 0.67)]
    assert list(round(values)) == [0, 0, 1]


def first_cells(result):
    return [line.partition("  ")[0] for line in repr(result).splitlines()]


def test_coalitions_come_by_size_and_excesses_by_amount():
    assert first_cells(gt.gallery.majority())[2:5] == ["{1}", "{2}", "{0, 1}"]
    long = first_cells(gt.Game(range(64)))
    assert long[6:12] == ["{5}", "{0, 1}", "{0, 2}", "{0, 3}", "...", "{1, 2, 4, 5}"]
    assert first_cells(gt.excesses(gt.Game([0, 1, 5, 6]), [4, 2])) == ["{1}", "{}", "{0, 1}", "{0}"]


def test_vertices_are_a_table():
    assert repr(gt.core(gt.Game([0, 1, 2, 5])).vertices) == "vertex  0  1\n1       3  2\n2       1  4"


@pytest.mark.parametrize("n", [3, 4])
def test_the_numbers_of_a_hypercube_do_not_overprint(n):
    ax = gt.plots.hypercube(1635201.55 * gt.Game([mask**2 for mask in range(1 << n)]))
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
