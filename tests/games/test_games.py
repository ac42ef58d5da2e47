from fractions import Fraction

import numpy as np
import pytest

import gametheory as gt


def test_games_combine_by_label():
    v, w = gt.Game([0, 1, 2, 5], ["a", "b"]), gt.Game([0, 10, 20, 50], ["b", "a"])
    assert list(np.asarray(2 * v + w - 1)) == [-1, 21, 13, 59]


def test_a_mapping_sorts_its_players_and_may_leave_out_the_empty_set():
    v = gt.Game({("b",): 2, ("a",): 1, ("b", "a"): Fraction(7, 2)})
    assert (v.players, list(np.asarray(v))) == (("a", "b"), [0, 1, 2, Fraction(7, 2)])


def test_a_game_does_not_change_with_its_input():
    table = np.array([0.0, 1.0])
    v = gt.Game(table)
    table[1] = 9
    assert v({0}) == 1
    with pytest.raises(ValueError, match="read-only"):
        np.asarray(v)[1] = 9


def test_a_result_acts_like_a_series():
    values = gt.shapley(gt.gallery.glove())
    assert (sum(values), max(values), dict(values)["Bob"]) == (1, Fraction(2, 3), Fraction(1, 6))
    assert values.to_pandas()["Claire"] == Fraction(2, 3)


def test_labels_stay_text_in_notebooks():
    v = gt.Game([0, 1, 2, 4], ["<script>", "$x$"])
    for shown in (
        v,
        gt.shapley(v),
        gt.fourier(v),
        gt.hodge(v),
        gt.is_convex(-v),
        gt.interactions(v, "sii", 2),
    ):
        assert "<script>" not in shown._repr_html_()
        assert "$x$" not in shown._repr_html_()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: gt.Game([0, 1, 2]), "this has 3"),
        (lambda: gt.Game([0, float("nan")]), r"\{0\} is nan"),
        (lambda: gt.Game([0, "1"]), "not a real number"),
        (lambda: gt.Game([0, 1, 2, 3], ["a", "a"]), "twice"),
        (lambda: gt.Game({("a",): 1, ("a", "b"): 2}), r"\{b\} is missing"),
        (lambda: gt.gallery.glove()("Alice"), "collection"),
        (lambda: gt.gallery.glove()(["Alicia"]), "Did you mean 'Alice'"),
        (lambda: gt.gallery.glove() + gt.gallery.majority(), "same players"),
        (lambda: gt.shapley([0, 1]), "must be a game"),
        (lambda: gt.gallery.bankruptcy(700), "estate"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        make()


def test_the_gallerys_votes():
    assert sum(gt.gallery.electoral_college().weights) == 538
    assert gt.shapley(gt.gallery.security_council())["China"] == Fraction(421, 2145)


def test_the_airport_shares_each_stretch_of_runway():
    """Littlechild and Owen's formula."""
    assert list(gt.shapley(gt.gallery.airport([12, 6, 24]))) == [5, 2, 17]


def test_repeated_sums_evaluate_each_game_once():
    calls = []
    v = gt.FunctionGame(lambda s: calls.append(s) or len(s) ** 2 + ("a" in s), ["a", "b"])
    zero = gt.Game([0, 0, 0, 0], ["b", "a"])
    for _ in range(1500):
        v = (v + (zero + v) + 2) / 2  # the inner sum has its players in the other order
    assert (v(["a"]), len(calls)) == (1502, 1)


def test_repeated_sums_of_flows():
    start = flow = gt.gradient(gt.gallery.glove())
    for _ in range(1500):
        flow = (flow + flow) * Fraction(1, 2) + start
    assert flow[["Alice"], "Claire"] == 1501


def test_one_row_of_flags_is_one_coalition():
    v = gt.Game([0, 1, 2, 4])
    assert list(v.evaluate(np.array([False, True]))) == [2]
    with pytest.raises(gt.GameTheoryError, match="boolean matrix"):
        v.evaluate([0, 1])  # these could be the players' labels


@pytest.mark.parametrize("kind", [np.float64, np.int64])
def test_a_borrowed_table_gives_the_same_results_and_stays_as_it_was(kind):
    values = np.random.default_rng(0).integers(1, 99, 1 << 15).astype(kind)
    borrowed, copied = gt.Game(values, copy=False), gt.Game(values)
    for compute in (gt.shapley, gt.fourier, gt.dividends, gt.prenucleolus, gt.dual):
        assert np.array_equal(compute(borrowed), compute(copied))
    assert np.array_equal(values, np.array(copied, float))
    values[1] = -1
    assert (borrowed([0]), copied([0]) > 0) == (-1, True)


@pytest.mark.parametrize(
    "values",
    [
        [0.0, 1.0],
        np.zeros(2, np.float32),
        np.zeros(8)[::2],
        np.zeros((2, 2)),
        np.array([0, np.nan]),
        np.zeros(3),
    ],
)
def test_what_cannot_be_borrowed_is_refused(values):
    with pytest.raises(gt.GameTheoryError, match=r"copy=False takes|nan"):
        gt.Game(values, copy=False)
