"""Adding numbers up under keys: places in an array, or rows of whole numbers."""

import numpy as np

from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

_KEY_END = 1 << 62


def sums_at(values: Numbers, places: Array, length: int) -> Numbers:
    """An array of `length` sums, to which each value is added at its place."""

    def scatter(data: Array) -> Array:
        sums = np.zeros(length, data.dtype)
        np.add.at(sums, places, data)
        return sums

    return values.linear(scatter, len(places) + 1)


def sums_by_row(values: Numbers, rows: Array, base: int) -> tuple[Array, Numbers]:
    """The distinct rows of a matrix in lexicographic order, and the sum of the values beside each.

    The entries lie in 0..base-1, so a row is read as the digits of one number, which is quick to sort.
    """
    keys, end = np.zeros(len(rows), np.int64), 1
    for digits in rows.T:
        if end * base >= _KEY_END:
            keys, end = _ranks(keys, end)
        keys, end = keys * base + digits, end * base
    places, count = _ranks(keys, end)
    examples = np.zeros(count, np.int64)
    examples[places] = np.arange(len(rows))
    return rows[examples], sums_at(values, places, count)


def _ranks(keys: Array, end: int) -> tuple[Array, int]:
    """Each key's place among the distinct keys, and their number. All keys lie in 0..end-1."""
    if end <= len(keys):  # then counting is quicker than sorting
        occurs = np.bincount(keys, minlength=end) > 0
        return (np.cumsum(occurs) - 1)[keys], int(occurs.sum())
    distinct, places = np.unique(keys, return_inverse=True)
    return places, len(distinct)
