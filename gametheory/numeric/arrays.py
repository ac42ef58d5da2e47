"""The type of a NumPy array, and room for a large one."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21
_LEAST_ALIGNED = 1 << 17  # bytes


def empty_floats(*shape: int) -> Array:
    """Like `np.empty`, but a large array starts at the edge of a cache line or of a huge page.

    On Linux, NumPy asks for huge pages, and the stray ends of an array cost 512 small page faults.
    """
    length = math.prod(shape)
    if 8 * length < _LEAST_ALIGNED:
        return np.empty(shape)
    edge = _CACHE_LINE if 8 * length < 2 * _HUGE_PAGE else _HUGE_PAGE
    padded = np.empty(length + edge // 8)
    start = -padded.ctypes.data % edge // 8
    return padded[start : start + length].reshape(shape)
