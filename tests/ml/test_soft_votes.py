"""The game of KNN-Shapley, against its definition and against pyDVL."""

import os
from fractions import Fraction

import numpy as np
import pytest

import gametheory as gt
from benchmarks.peers import knn_in_pydvl
from gametheory.auditing.adapters import PYDVL_PYTHON
from tests import oracles


def data(rows, tests, classes=3):
    rng = np.random.default_rng(rows)
    x, y = rng.normal(size=(rows + tests, 2)), rng.integers(classes, size=rows + tests)
    return x[:rows], y[:rows], x[rows:], y[rows:]


def by_the_definition(x, y, x_test, y_test, k):
    def worth(members):
        right = 0
        for point, label in zip(x_test, y_test, strict=True):
            nearest = sorted(members, key=lambda i: np.linalg.norm(x[i] - point))[:k]
            right += sum(int(y[i] == label) for i in nearest)
        return Fraction(right, k * len(x_test))

    return [worth([i for i in range(len(x)) if mask >> i & 1]) for mask in range(1 << len(x))]


def floats(values):
    return pytest.approx([float(x) for x in values])


@pytest.mark.parametrize(("n", "k"), [(1, 1), (2, 2), (7, 1), (7, 2), (7, 4), (7, 7), (5, 9)])
def test_against_the_definition(n, k):
    v, table = gt.ml.knn_game(*data(n, 6), k=k, vote="soft"), by_the_definition(*data(n, 6), k)
    assert list(np.asarray(gt.Game(v))) == floats(table)
    assert list(gt.shapley(v)) == floats(oracles.shapley(table))
    assert list(gt.banzhaf(v)) == floats(oracles.semivalue(table, lambda _: Fraction(1, 2 ** (n - 1))))
    assert list(gt.beta_shapley(v, alpha=4, beta=1)) == floats(
        gt.beta_shapley(gt.Game(table), alpha=4, beta=1)
    )
    extended = gt.extended_shapley(v, 0.25)
    assert [*extended.data, extended.algorithm] == floats(
        oracles.extended_shapley(table, [Fraction(1, 4)] * len(table))
    )


def test_labels_may_be_words_that_no_training_row_has():
    v = gt.ml.knn_game([[0], [1]], ["a", "b"], [[0], [1]], ["a", "c"], k=1, vote="soft")
    assert list(np.asarray(gt.Game(v))) == [0, 0.5, 0, 0.5]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k": 2}, 'vote="soft" takes any k'),
        ({"k": 1}, "two labels"),
        ({"k": 1, "vote": "hard"}, "vote must be"),
    ],
)
def test_a_majority_points_to_the_soft_vote(options, cause):
    with pytest.raises(gt.GameTheoryError, match=cause):
        gt.ml.knn_game(*data(7, 6), **options)


@pytest.mark.slow
@pytest.mark.skipif(PYDVL_PYTHON not in os.environ, reason="pyDVL needs its own environment")
@pytest.mark.parametrize("k", [1, 4, 25])
def test_against_pydvl(k):
    given = data(300, 40, classes=5)
    _, theirs = knn_in_pydvl(k, given)
    assert list(gt.shapley(gt.ml.knn_game(*given, k=k, vote="soft"))) == pytest.approx(theirs, abs=1e-12)
