"""Room for large tables."""

import numpy as np

from gametheory.arrays.bitmasks import Array

_HUGE_PAGE = 1 << 21


def empty_floats(length: int) -> Array:
    """Like `np.empty`, but a large array starts at the edge of a huge page.

    On Linux, NumPy asks for huge pages, and the stray ends of an array cost 512 small page faults.
    """
    if 8 * length < 2 * _HUGE_PAGE:
        return np.empty(length)
    padded = np.empty(length + _HUGE_PAGE // 8)
    start = -padded.ctypes.data % _HUGE_PAGE // 8
    return padded[start : start + length]
