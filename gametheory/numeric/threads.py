"""Sharing a large table's chunks among the cores. NumPy frees the interpreter's lock while it computes."""

import contextvars
import os
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_LEAST_ENTRIES = 1 << 22  # below this, starting threads costs more than it gains
_SHARES = 8


def in_shares(work: Callable[[range], Result], count: int, entries: int) -> list[Result]:
    """Cut range(count) into consecutive shares, and list the result of `work` on each.

    `entries` is the size of the whole table, and a small table makes one share. The shares do not depend
    on the number of cores, so neither does the rounding. `work` should keep its matrix products so small
    that BLAS's own threads stay asleep, since those would fight these for the cores.
    """
    if entries < _LEAST_ENTRIES:
        return [work(range(count))]
    shares = [range(count * k // _SHARES, count * (k + 1) // _SHARES) for k in range(_SHARES)]
    workers = _allowed_threads()
    if workers < 2:
        return [work(share) for share in shares]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(workers, _SHARES)) as pool:  # each copy of the context carries np.errstate
        futures = [pool.submit(contextvars.copy_context().run, work, share) for share in shares]
        return [future.result() for future in futures]


def _allowed_threads() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")  # joblib sets this in its workers
    if limit.isdigit():
        return int(limit)
    return os.cpu_count() or 1
