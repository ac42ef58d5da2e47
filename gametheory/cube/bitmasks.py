"""Coalitions as bitmasks: player i is bit i, and a table lists its values in that order."""

import numpy as np
from numpy.typing import NDArray

from gametheory.numeric.arrays import Array


def player_count(length: int) -> int:
    """The n of a table with 2**n entries."""
    return length.bit_length() - 1


def positions(mask: int) -> list[int]:
    """The members of a coalition, in rising order."""
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def sizes(n: int) -> NDArray[np.uint8]:
    """The size of every coalition."""
    return np.bitwise_count(np.arange(1 << n, dtype=np.uint32))


def membership(masks: Array, n: int) -> NDArray[np.bool_]:
    """A boolean matrix with a row per mask and a column per player."""
    octets = np.ascontiguousarray(masks, dtype="<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=n, bitorder="little").view(np.bool_)


def masks_of(rows: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The inverse of `membership`, for up to 63 players."""
    octets = np.zeros((len(rows), 8), dtype=np.uint8)
    packed = np.packbits(rows, axis=1, bitorder="little")
    octets[:, : packed.shape[1]] = packed
    return octets.view("<i8").ravel()


def halves(table: Array, i: int) -> tuple[Array, Array]:
    """Views of the entries without player i and, in matching places, with player i."""
    split = table.reshape(-1, 2, 1 << i)
    return split[:, 0], split[:, 1]


def differences(table: Array, i: int) -> Array:
    """v(S + i) - v(S) for each S without player i, in bitmask order of the other players."""
    without, within = halves(table, i)
    change: Array = within - without
    return change.ravel()


def toggled(table: Array, i: int) -> Array:
    """The table of S -> v(S ^ {i})."""
    return table.reshape(-1, 2, 1 << i)[:, ::-1].ravel()


def drop_bit(mask: int, i: int) -> int:
    """Where a coalition without player i stands in `differences`."""
    return (mask >> i + 1) << i | mask & (1 << i) - 1


def insert_bit(index: int, i: int) -> int:
    """The coalition that stands at `index` in `differences`."""
    return (index >> i) << i + 1 | index & (1 << i) - 1


def reordered(table: Array, order: list[int]) -> Array:
    """The table whose player k is this table's player order[k]."""
    n = len(order)
    return table.reshape((2,) * n).transpose([n - 1 - i for i in reversed(order)]).ravel()


def subset_sums(weights: Array) -> Array:
    """The total weight of every coalition, in bitmask order."""
    sums = np.zeros(1 << len(weights), weights.dtype)
    for i in range(len(weights)):
        np.add(sums[: 1 << i], weights[i : i + 1], out=sums[1 << i : 2 << i])
    return sums
