"""Coalitions as bitmasks: player i is bit i, and a table lists its values in that order."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gametheory.numeric.arrays import Array


def player_count(length: int) -> int:
    """The n of a table with 2**n entries."""
    return length.bit_length() - 1


def holds(mask: int, i: int) -> bool:
    """Whether a coalition holds player i."""
    return bool((mask >> i) & 1)


def positions(mask: int) -> list[int]:
    """The members of a coalition, in rising order."""
    return [i for i in range(mask.bit_length()) if (mask >> i) & 1]


def mask_of(members: Iterable[int]) -> int:
    """The coalition of these distinct players: the inverse of `positions`."""
    return sum(1 << i for i in members)


def singletons(n: int) -> Array:
    """The coalitions {0}, {1}, ..., {n - 1}."""
    return 1 << np.arange(n)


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
    below = mask % (1 << i)
    above = mask >> (i + 1)
    return (above << i) | below


def insert_bit(index: int, i: int) -> int:
    """The coalition that stands at `index` in `differences`."""
    below = index % (1 << i)
    above = index >> i
    return (above << (i + 1)) | below


def reordered(table: Array, order: list[int]) -> Array:
    """The table whose player k is this table's player order[k]."""
    n = len(order)
    axes = [n - 1 - i for i in reversed(order)]  # in a 2 x ... x 2 array, player i is axis n - 1 - i
    return table.reshape((2,) * n).transpose(axes).ravel()


def subset_sums(weights: Array) -> Array:
    """The total weight of every coalition, in bitmask order."""
    sums = np.zeros(1 << len(weights), weights.dtype)
    for i in range(len(weights)):
        known = 1 << i  # the coalitions of the players before i; adding i to each gives the next as many
        np.add(sums[:known], weights[i : i + 1], out=sums[known : 2 * known])
    return sums


def by_size(n: int) -> Array:
    """The masks by rising size, and within a size in dictionary order: {}, 0, 1, 2, 01, 02, 12, 012."""
    mirrored = reordered(
        np.arange(1 << n), list(reversed(range(n)))
    )  # dictionary order is their falling order
    return np.lexsort((-mirrored, sizes(n)))
