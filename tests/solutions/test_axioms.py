"""The axioms, on games built to meet each premise. Each wrong value must break one of them."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import Phase, given, settings

import gametheory as gt
from tests.strategies import numbers, pairs


def with_null_player(table):
    """Player 0 adds nothing."""
    return [table[mask & ~1] for mask in range(len(table))]


def with_twins(table):
    """Players 0 and 1 are alike."""
    return [table[mask ^ 3 if mask & 3 == 2 else mask] for mask in range(len(table))]


def mixed(a, b, factor):
    return [factor * x + y for x, y in zip(a, b, strict=True)]


CLASSICAL = {
    "efficiency": lambda value, a, b, c: sum(value(a)) == a[-1] - a[0],
    "null player": lambda value, a, b, c: value(with_null_player(a))[0] == 0,
    "symmetry": lambda value, a, b, c: value(with_twins(a))[0] == value(with_twins(a))[1],
    "linearity": lambda value, a, b, c: value(mixed(a, b, c)) == mixed(value(a), value(b), c),
}


def equitable(value, a, b, c):
    """Adding datum 0 to the baseline does what switching to the algorithm does."""
    result = value(a, [a[mask ^ 1] if mask & 1 else x for mask, x in enumerate(b)])
    return result[0] == result[-1]


EXTENDED = {
    "P1 datum": lambda value, a, b, c: value(with_null_player(a), with_null_player(b))[0] == 0,
    "P1 algorithm": lambda value, a, b, c: value(a, a)[-1] == 0,
    "P2": lambda value, a, b, c: value(mixed(a, b, c), mixed(b, a, c)) == mixed(value(a, b), value(b, a), c),
    "P3": lambda value, a, b, c: sum(value(a, b)) == a[-1] - b[0],
    "P4": lambda value, a, b, c: len(set(value(with_twins(a), with_twins(b))[:2])) == 1,
    "P5": equitable,
}


def extended(a, b):
    result = gt.extended_shapley(gt.Game(a), gt.Game(b))
    return [*result.data, result.algorithm]


def even_split(a, b):
    data = [x / 2 for x in gt.shapley(gt.Game(a) + gt.Game(b))]
    return [*data, a[-1] - b[0] - sum(data)]


def equal_division(a):
    n = len(a).bit_length() - 1
    return [Fraction(a[-1] - a[0], n)] * n


def check(axiom, value):
    @settings(phases=[Phase.generate])
    @given(pairs(least=2), numbers)
    def holds(pair, factor):
        assert axiom(value, *pair, factor)

    holds()


@pytest.mark.parametrize("name", CLASSICAL)
@pytest.mark.parametrize("method", ["definition", "hodge", "fourier"])
def test_shapley_meets_the_classical_axioms(name, method):
    check(CLASSICAL[name], lambda a: list(gt.shapley(gt.Game(a), method=method)))


@pytest.mark.parametrize("name", EXTENDED)
def test_extended_shapley_meets_its_properties(name):
    check(EXTENDED[name], extended)


@pytest.mark.parametrize(
    ("axiom", "value"),
    [
        (CLASSICAL["efficiency"], lambda a: list(gt.banzhaf(gt.Game(a)))),
        (CLASSICAL["null player"], equal_division),
        (EXTENDED["P5"], even_split),
    ],
    ids=["banzhaf", "equal-division", "even-split"],
)
def test_a_wrong_value_breaks_an_axiom(axiom, value):
    with pytest.raises(AssertionError):
        check(axiom, value)


@given(pairs())
def test_lemma_b1(pair):
    a, b = pair[0], [pair[0][0], *pair[1][1:]]
    n = len(a).bit_length() - 1
    weight = [
        Fraction(1, (n + 1) * int(np.sum(np.bitwise_count(np.arange(1 << n)) == s))) for s in range(n + 1)
    ]
    gap = sum(
        weight[s.bit_count()] * (a[s | 1 << i] - a[s] - b[s | 1 << i] + b[s])
        for s in range(1 << n)
        for i in range(n)
    )
    assert extended(a, b)[-1] == gap


@given(pairs())
def test_lemma_b2_corrected(pair):
    assert extended(*pair)[-1] <= gt.stability_bound(*map(gt.Game, pair))


@pytest.mark.parametrize("n", [1, 2, 5])
def test_example_b3_is_tight_and_the_printed_lemma_is_false(n):
    size = gt.FunctionGame(len, n)
    assert gt.extended_shapley(size).algorithm == gt.stability_bound(size) == Fraction(n, 2)
    assert gt.extended_shapley(size, -size).algorithm == n > n * gt.stability(size) / 2
