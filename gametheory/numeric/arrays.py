"""The type of a NumPy array, and the allocation of large float arrays at aligned addresses."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Sizes in bytes.
_FLOAT_BYTES = 8
_CACHE_LINE = 64
_HUGE_PAGE = 1 << 21
_LEAST_ALIGNED = 1 << 17


def empty_floats(*shape: int) -> Array:
    """Like `np.empty`, but a large array starts at the edge of a cache line or of a huge page.

    On Linux, NumPy asks for huge pages, and the stray ends of an array cost 512 small page faults.
    """
    length = math.prod(shape)
    if _FLOAT_BYTES * length < _LEAST_ALIGNED:
        return np.empty(shape)
    edge = _CACHE_LINE if _FLOAT_BYTES * length < 2 * _HUGE_PAGE else _HUGE_PAGE
    padded = np.empty(length + edge // _FLOAT_BYTES)
    bytes_to_edge = (-padded.ctypes.data) % edge
    start = bytes_to_edge // _FLOAT_BYTES
    return padded[start : start + length].reshape(shape)
