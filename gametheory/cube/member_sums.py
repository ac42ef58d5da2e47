"""For each player i, a sum of coefficients over the coalitions T that hold i.

The Fourier and dividend formulas for values end in such a sum. The Shapley value by definition does
its sums in `blocked_sums`. The two modules must share no summation code: one bug could then make both
routes wrong alike, and their agreement would show nothing.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

import numpy as np

from gametheory.cube.bitmasks import membership, player_count, sizes
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.numeric.threads import in_shares

_FEW_PLAYERS = 10  # up to here, one product with a 0/1 matrix is quicker than a step for each player
_MANY_PLAYERS = 15  # from here on, floats are weighted row by row, which spares a second table
_LOW_PLAYERS = 13  # a row of 2**13 floats fits the cache, and is too short to wake BLAS's threads


def by_member(coefficients: Numbers, weight: Callable[[int], Fraction]) -> Numbers:
    """For each player, the sum of weight(len(T)) * coefficient(T) over the T that hold the player."""
    n = player_count(len(coefficients))
    weights = exact_numbers([0, *map(weight, range(1, n + 1))]).to(coefficients.system)
    if coefficients.system == "float" and n >= _MANY_PLAYERS:
        return coefficients.linear(partial(_row_by_row, weights.data), 1)
    return (coefficients * weights[sizes(n)]).linear(sums_by_member, len(coefficients))


def sums_by_member(data: Array) -> Array:
    """For each player, the sum of the entries of the coalitions that hold that player.

    The last player's sum is that of the table's second half. Adding the two halves then leaves a table
    of one player fewer, which has the same sums for the others.
    """
    n = player_count(len(data))
    sums = np.empty(n, data.dtype)
    few = 0 if data.dtype == object else min(n, _FEW_PLAYERS)
    for i in reversed(range(few, n)):
        without, within = data.reshape(2, -1)
        sums[i] = within.sum()
        data = without + within
    sums[:few] = (_incidence(few) * data).sum(axis=1)
    return sums


@cache
def _incidence(n: int) -> Array:
    """Entry [i, T] is 1 if T holds player i, and else 0."""
    return np.ascontiguousarray(membership(np.arange(1 << n), n).T, np.float64)


def _row_by_row(weights: Array, data: Array) -> Array:
    """`by_member` for a large table of floats.

    Split T into its high players H and its low players L, so that w(|H| + |L|) c(H, L) is a matrix.
    A high player's sum is that of the rows whose H holds the player, and a low player's is that of the
    columns whose L does. Rows of equal |H| have the same weights, so they are added before weighting.
    """
    high = player_count(len(data)) - _LOW_PLAYERS
    rows = data.reshape(1 << high, 1 << _LOW_PLAYERS)
    low_sizes = sizes(_LOW_PLAYERS).astype(np.intp)
    row_weights = [weights[size:][low_sizes] for size in range(high + 1)]
    row_sums = np.empty(len(rows))

    def column_sums(share: range) -> Array:
        by_size = np.zeros((high + 1, rows.shape[1]))
        for mask in share:
            size = mask.bit_count()
            row_sums[mask] = np.dot(rows[mask], row_weights[size])
            by_size[size] += rows[mask]
        return np.asarray(sum(total * w for total, w in zip(by_size, row_weights, strict=True)))

    columns = np.sum(in_shares(column_sums, len(rows), len(data)), axis=0)
    return np.concatenate([sums_by_member(columns), sums_by_member(row_sums)])
