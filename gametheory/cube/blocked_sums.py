"""Sums over a table by size and by member, in one pass.

As a matrix, a table has the low players' bits in its columns and the high players' in its rows. Adding
the rows of equal size leaves a small table for the low players. Summing within each row leaves one for
the high players. Both happen while a chunk of rows is in the cache.

The Shapley value by definition rests on these sums. The Fourier route has its own in `member_sums`,
and the two must share no summation code, so that each is a check on the other.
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

    columns, rows = _sweep(n, load, lambda _: by_size)
    return np.concatenate([_by_member(columns.T, n)[:-1], _by_member(rows, n)])


def weighted_sums(weights: Array, load: Loader) -> Array:
    """Sums of a table of floats, with g(S) = v(S) - v({}).

    The first n entries are each player's sum of weights[len(S)] * g(S) over the S that hold the player.
    The other n + 1 are the plain sums of g(S) at each size 0..n.

    A row needs only a dot product here, which is several times quicker than its sums by size.
    """
    n = len(weights) - 1
    low = _column_bits(n)
    both_sizes = np.add.outer(np.arange(n - low + 1), np.arange(low + 1))
    row_weights = weights[both_sizes].take(sizes(low), axis=1)

    def reader(row_sizes: Array) -> RowReader:
        chunk_weights = row_weights.take(row_sizes, axis=0)
        return lambda chunk: np.vecdot(chunk, chunk_weights)

    columns, rows = _sweep(n, load, reader)
    lows = _held_sums((columns * row_weights).sum(axis=0))
    highs = _held_sums(rows)
    by_both_sizes = np.vecdot(columns[:, None], _by_size(low))  # one long running sum would lose digits
    totals = np.bincount(both_sizes.ravel(), by_both_sizes.ravel())
    return np.concatenate([lows, highs, totals])


def _held_sums(data: Array) -> Array:
    """For each player, the sum of a table of floats over the coalitions that hold the player."""
    bits = player_count(len(data))
    if bits <= _COLUMN_BITS:
        sums: Array = (_members(bits) * data).sum(axis=1)
        return sums
    matrix = data.reshape(-1, 1 << _COLUMN_BITS)
    return np.concatenate([_held_sums(matrix.sum(axis=0)), _held_sums(matrix.sum(axis=1))])


def _column_bits(n: int) -> int:
    """How many of the n players are low ones, whose bits number the columns."""
    return (n + 1) // 2 if n < 15 else _COLUMN_BITS


def _sweep(n: int, load: Loader, reader: Callable[[Array], RowReader]) -> tuple[Array, Array]:
    """One pass over v(S) - v({}): the sum of the rows of each size, and a reading of each row.

    From the lowest up, a mask has `low` bits for its column, `middle` bits for its row within a chunk,
    and the rest for its chunk. `reader` gets the sizes of a chunk's rows, and gives the function that
    reads them.
    """
    # Chunks of equal size are added first and share one matrix product, so there should be many.
    chunk_bits = min(n, 14 if n < 22 else 16)
    low = _column_bits(n)
    middle = chunk_bits - low
    shape, row_sizes = (1 << middle, 1 << low), sizes(middle)
    order = sorted(range(1 << (n - chunk_bits)), key=int.bit_count)
    empty = load(slice(1))
    has_offset = bool(empty[0])
    readings: dict[int, Array] = {}

    def add_up(share: range) -> Array:
        columns = np.zeros((n - low + 1, 1 << low), empty.dtype)
        total, buffer = np.empty((2, *shape), object) if empty.dtype == object else empty_floats(2, *shape)
        for size, alike in groupby((order[k] for k in share), int.bit_count):
            read = reader(size + row_sizes)
            total.fill(0)
            for k in alike:
                chunk = load(slice(k << chunk_bits, (k + 1) << chunk_bits)).reshape(shape)
                if has_offset:
                    chunk = np.subtract(chunk, empty, out=buffer)
                total += chunk
                readings[k] = read(chunk)
            columns[size : size + middle + 1] += _select_and_add(_by_size(middle), total)
        return columns

    columns = reduce(np.add, in_shares(add_up, len(order), 1 << n))
    return columns, np.concatenate([readings[k] for k in range(len(order))])


@cache
def _by_size(bits: int) -> Array:
    """Entry [s, S] is 1 if S has size s, and else 0."""
    return np.equal.outer(np.arange(bits + 1), sizes(bits)).astype(np.float64)


@cache
def _members(bits: int) -> Array:
    """Entry [i, S] is 1 if S holds player i, and else 0."""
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
