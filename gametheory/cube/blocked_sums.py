"""Sums over a table by size and by member, in one pass.

As a matrix, a table has the low players' bits in its columns and the high players' in its rows. Adding
the rows of equal size leaves a small table for the low players. Summing within each row leaves one for
the high players. Both happen while a chunk of rows is in the cache.
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import groupby

import numpy as np

from gametheory.cube.bitmasks import membership, player_count, sizes
from gametheory.numeric.arrays import Array, empty_floats
from gametheory.numeric.numbers import Loader
from gametheory.numeric.threads import in_shares

RowReader = Callable[[Array], Array]  # from a chunk of rows to something for each row

_COLUMN_BITS = 10


def sums_by_size_and_member(n: int, load: Loader) -> Array:
    """Sums of v(S) - v({}) at each size 0..n: a row for each player, where S holds it, then the totals."""
    low = _column_bits(n)

    def by_size(chunk: Array) -> Array:
        return _select_and_add(_by_size(low), chunk.T).T

    columns, rows = _sweep(n, load, lambda _: by_size, centred=True)
    return np.concatenate([_by_member(columns.T, n)[:-1], _by_member(rows, n)])


def weighted_sums(weights: Array, load: Loader, *, centred: bool) -> Array:
    """For floats: each player's sum of weights[len(S)] * v(S) over the S that hold it, followed by the
    plain sums at each size 0..n. If `centred`, v({}) is taken from each value first.

    A row needs only a dot product here, which is several times quicker than its sums by size.
    """
    n = len(weights) - 1
    low = _column_bits(n)
    both_sizes = np.add.outer(np.arange(n - low + 1), np.arange(low + 1))
    row_weights = weights[both_sizes].take(sizes(low), axis=1)

    def reader(row_sizes: Array) -> RowReader:
        chunk_weights = row_weights.take(row_sizes, axis=0)
        return lambda chunk: np.vecdot(chunk, chunk_weights)

    columns, rows = _sweep(n, load, reader, centred=centred)
    lows, highs = sums_by_member((columns * row_weights).sum(axis=0)), sums_by_member(rows)
    by_both_sizes = np.vecdot(columns[:, None], _by_size(low))  # one long running sum would lose digits
    totals = np.bincount(both_sizes.ravel(), by_both_sizes.ravel())
    return np.concatenate([lows, highs, totals])


def sums_by_member(data: Array) -> Array:
    """For each player, the sum of the entries of the coalitions that hold that player."""
    n = player_count(len(data))
    sums, last = np.empty(n, data.dtype), 0 if data.dtype == object else min(n, _COLUMN_BITS)
    for i in reversed(range(last, n)):
        without, within = data.reshape(2, -1)
        sums[i] = within.sum()
        data = without + within
    sums[:last] = (_members(last) * data).sum(axis=1)  # on few floats, one step is quicker than many
    return sums


def _column_bits(n: int) -> int:
    return (n + 1) // 2 if n < 15 else _COLUMN_BITS


def _sweep(
    n: int, load: Loader, reader: Callable[[Array], RowReader], *, centred: bool
) -> tuple[Array, Array]:
    """The sum of the rows of each size, and each row's reading. `reader` gets the sizes of a chunk's rows."""
    # Chunks of equal size are added first and share one matrix product, so there should be many.
    low, inner = _column_bits(n), min(n, 14 if n < 22 else 16)
    middle = inner - low
    shape, row_sizes, empty = (1 << middle, 1 << low), sizes(middle), load(slice(1))
    order = sorted(range(1 << n - inner), key=int.bit_count)
    shifted = centred and bool(empty[0])
    readings: dict[int, Array] = {}

    def add_up(share: range) -> Array:
        columns = np.zeros((n - low + 1, 1 << low), empty.dtype)
        total, buffer = np.empty((2, *shape), object) if empty.dtype == object else empty_floats(2, *shape)
        for size, alike in groupby((order[k] for k in share), int.bit_count):
            read = reader(size + row_sizes)
            total.fill(0)
            for k in alike:
                chunk = load(slice(k << inner, k + 1 << inner)).reshape(shape)
                if shifted:
                    chunk = np.subtract(chunk, empty, out=buffer)
                total += chunk
                readings[k] = read(chunk)
            columns[size : size + middle + 1] += _select_and_add(_by_size(middle), total)
        return columns

    columns = reduce(np.add, in_shares(add_up, len(order), 1 << n))
    return columns, np.concatenate([readings[k] for k in range(len(order))])


@cache
def _by_size(bits: int) -> Array:
    return np.equal.outer(np.arange(bits + 1), sizes(bits)).astype(np.float64)


@cache
def _members(bits: int) -> Array:
    return np.ascontiguousarray(membership(np.arange(1 << bits), bits).T, np.float64)


def _select_and_add(selectors: Array, matrix: Array) -> Array:
    """The product of a 0/1 matrix with `matrix`. Python objects skip the multiplications."""
    if matrix.dtype != object:
        product: Array = selectors @ matrix
        return product
    return np.stack([matrix[selector > 0].sum(axis=0) for selector in selectors])


def _by_member(partial: Array, n: int) -> Array:
    """Finish the sums for one group of players; partial[m, k] is for mask m plus k other players."""
    bits = player_count(len(partial))
    masks = np.arange(len(partial))
    by_size = np.zeros((len(partial), n + 1), partial.dtype)
    by_size[masks[:, None], sizes(bits)[:, None] + np.arange(partial.shape[1])] = partial
    selectors = np.ones((bits + 1, len(partial)))
    selectors[:bits] = membership(masks, bits).T
    return _select_and_add(selectors, by_size)
