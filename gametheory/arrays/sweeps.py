"""Sums over a table by size and by member, in one pass.

As a matrix, a table has the low players' bits in its columns and the high players' in its rows. Adding
the rows of equal size leaves a small table for the low players. Summing within each row leaves one for
the high players. Both happen while a chunk of rows is in the cache.
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import groupby

import numpy as np

from gametheory.arrays.bitmasks import Array, membership, player_count, sizes
from gametheory.arrays.memory import empty_floats
from gametheory.arrays.threads import in_shares
from gametheory.arrays.transforms import sums_by_member

RowReader = Callable[[Array], Array]  # from a chunk of rows to something for each row

_COLUMN_BITS = 10


def sums_by_size_and_member(data: Array) -> Array:
    """Sums of v(S) - v({}) at each size 0..n: a row for each player, where S holds it, then the totals."""
    n = player_count(len(data))
    low = _column_bits(n)
    columns, rows = _sweep(data, data[:1], lambda _: lambda chunk: _select_and_add(_by_size(low), chunk.T).T)
    return np.concatenate([_by_member(columns.T, n)[:-1], _by_member(rows, n)])


def weighted_sums(data: Array, weights: Array, offset: Array) -> Array:
    """For floats, with x = data - offset: each player's sum of weights[len(S)] * x(S) over the S that
    hold it, followed by the plain sums of x at each size 0..n.

    A row needs only a dot product here, which is several times quicker than its sums by size.
    """
    n = player_count(len(data))
    low = _column_bits(n)
    high_sizes = np.arange(n - low + 1)[:, None]
    row_weights = weights[high_sizes + sizes(low)]

    def reader(row_sizes: Array) -> RowReader:
        chunk_weights = row_weights[row_sizes]
        return lambda chunk: np.vecdot(chunk, chunk_weights)

    columns, rows = _sweep(data, offset, reader)
    lows, highs = sums_by_member((columns * row_weights).sum(axis=0)), sums_by_member(rows)
    by_both_sizes = np.vecdot(columns[:, None], _by_size(low))  # one long running sum would lose digits
    totals = np.bincount((high_sizes + np.arange(low + 1)).ravel(), by_both_sizes.ravel())
    return np.concatenate([lows, highs, totals])


def _column_bits(n: int) -> int:
    return (n + 1) // 2 if n < 15 else _COLUMN_BITS


def _sweep(data: Array, offset: Array, reader: Callable[[Array], RowReader]) -> tuple[Array, Array]:
    """The sum of the rows of each size, and each row's reading. `reader` gets the sizes of a chunk's rows."""
    n = player_count(len(data))
    low = _column_bits(n)
    # Chunks of equal size are added first and share one matrix product, so there should be many.
    middle = min(n, 14 if n < 22 else 16) - low
    chunks = data.reshape(-1, 1 << middle, 1 << low)
    order = sorted(range(len(chunks)), key=int.bit_count)
    row_sizes, shifted = sizes(middle), bool(offset[0])
    readings: dict[int, Array] = {}

    def add_up(share: range) -> Array:
        columns = np.zeros((n - low + 1, 1 << low), data.dtype)
        shape = (2, *chunks[0].shape)
        total, buffer = np.empty(shape, object) if data.dtype == object else empty_floats(*shape)
        for size, alike in groupby((order[k] for k in share), int.bit_count):
            read = reader(size + row_sizes)
            total.fill(0)
            for k in alike:
                chunk = np.subtract(chunks[k], offset, out=buffer) if shifted else chunks[k]
                total += chunk
                readings[k] = read(chunk)
            columns[size : size + middle + 1] += _select_and_add(_by_size(middle), total)
        return columns

    columns = reduce(np.add, in_shares(add_up, len(chunks), len(data)))
    return columns, np.concatenate([readings[k] for k in range(len(chunks))])


@cache
def _by_size(bits: int) -> Array:
    return np.equal.outer(np.arange(bits + 1), sizes(bits)).astype(np.float64)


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
