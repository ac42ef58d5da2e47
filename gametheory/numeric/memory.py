"""Room for floats. Fresh memory can cost more than the arithmetic that is done in it."""

import math
from functools import cache

import numpy as np

from gametheory.cube.bitmasks import Array

_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21
_LEAST_MAPPED, _LARGEST_REUSED = 1 << 17, 31 << 20  # the range in which glibc's mmap threshold moves


def empty_floats(*shape: int) -> Array:
    """Like `np.empty`, but a large array starts at the edge of a cache line or of a huge page.

    On Linux, NumPy asks for huge pages, and the stray ends of an array cost 512 small page faults.
    """
    length = math.prod(shape)
    if 8 * length < _LEAST_MAPPED:
        return np.empty(shape)
    _encourage_reuse()
    edge = _CACHE_LINE if 8 * length < 2 * _HUGE_PAGE else _HUGE_PAGE
    padded = np.empty(length + edge // 8)
    start = -padded.ctypes.data % edge // 8
    return padded[start : start + length].reshape(shape)


@cache
def _encourage_reuse() -> None:
    """glibc keeps free memory up to twice the largest block that it has unmapped (see mallopt(3)).

    Without this block, which is never touched, any call that holds two tables would hand them back
    to the system, and the next call would fault them in again.
    """
    np.empty(_LARGEST_REUSED, np.uint8)
