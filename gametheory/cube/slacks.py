"""The inequalities behind monotonicity, convexity and superadditivity, a batch at a time.

An inequality's slack is its larger side less its smaller side, so a property holds when no slack is negative.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import differences, insert_bit, player_count
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

_PAIR_BITS = 9

# Slacks that must not be negative, and the coalitions whose worths make up the slack at an index, or at an
# array of them. The first two coalitions are the witness.
Batch = tuple[Numbers, Callable[[Any], tuple[Any, ...]]]


def first_differences(table: Numbers) -> Iterator[Batch]:
    """The slacks v(S + i) - v(S), in a batch for each player i."""

    def terms(i: int, k: Any) -> tuple[Any, ...]:
        without = insert_bit(k, i)
        return without, without | (1 << i)

    for i in range(player_count(len(table))):
        yield table.linear(partial(differences, i=i), 2), partial(terms, i)


def second_differences(table: Numbers) -> Iterator[Batch]:
    """The slacks v(R + i + j) - v(R + i) - v(R + j) + v(R), in a batch for each two players i < j.

    Every other inequality of convexity is a sum of these.
    """

    def slacks(i: int, j: int, data: Array) -> Array:
        return differences(differences(data, j), i)

    def terms(i: int, j: int, k: Any) -> tuple[Any, ...]:
        common = insert_bit(insert_bit(k, i), j)
        return common | (1 << i), common | (1 << j), common, common | (1 << i) | (1 << j)

    for i, j in combinations(range(player_count(len(table))), 2):
        yield table.linear(partial(slacks, i, j), 4), partial(terms, i, j)


def _disjoint_pairs(bits: int) -> Array:
    """All 3**bits pairs of disjoint coalitions, as columns. A player joins neither, or one of the two."""
    pairs = np.zeros((2, 1), dtype=np.int64)
    for i in range(bits):
        in_first = pairs + np.array([[1 << i], [0]])
        in_second = pairs + np.array([[0], [1 << i]])
        pairs = np.hstack([pairs, in_first, in_second])
    return pairs


def merger_gains(table: Numbers) -> Iterator[Batch]:
    """The slacks v(S | T) - v(S) - v(T) of disjoint S and T.

    A batch fixes the parts s and t of S and T among the high players, and runs over the low players.
    """
    n = player_count(len(table))
    low = min(n, _PAIR_BITS)
    left, right = _disjoint_pairs(low)
    union = left | right
    data = table.data
    if table.system == "exact" and table.magnitude >= 2**61:  # a sum of three could overflow int64
        data = data.astype(object)
    rows = data.reshape(-1, 1 << low)

    def terms(s: int, t: int, k: Any) -> tuple[Any, ...]:
        first, second = (s << low) | left[k], (t << low) | right[k]
        return first, second, first | second

    for s, t in _disjoint_pairs(n - low).T.tolist():
        if s < t:  # the inequality is symmetric in S and T
            continue
        with np.errstate(over="ignore"):  # an infinite gain still has the right sign
            gains = rows[s | t][union] - rows[s][left] - rows[t][right]
        yield Numbers(gains, table.system, table.denominator), partial(terms, s, t)
