"""Sharing a large table's chunks among the cores. NumPy frees the interpreter's lock while it computes."""

import contextvars
import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

Result = TypeVar("Result")

_LEAST_ENTRIES = 1 << 22  # below this, starting threads costs more than it gains
_SHARES = 8


def in_shares(work: Callable[[range], Result], count: int, entries: int) -> list[Result]:
    """Cut range(count) into consecutive shares, and list the result of `work` on each.

    `entries` is the size of the whole table, and a small table makes one share. The shares do not depend
    on the number of cores, so neither does the rounding.
    """
    if entries < _LEAST_ENTRIES:
        return [work(range(count))]
    shares = [range(count * k // _SHARES, count * (k + 1) // _SHARES) for k in range(_SHARES)]
    workers = _allowed_threads()
    if workers < 2:
        return [work(share) for share in shares]
    from concurrent.futures import ThreadPoolExecutor

    # BLAS's own threads would fight these for the cores. Each copy of the context carries np.errstate.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(min(workers, _SHARES)) as pool:
        futures = [pool.submit(contextvars.copy_context().run, work, share) for share in shares]
        return [future.result() for future in futures]


def _allowed_threads() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")  # joblib sets this in its workers
    if limit.isdigit():
        return int(limit)
    return os.cpu_count() or 1


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_blas_thread() -> Any:
    """A context in which NumPy's and SciPy's linear algebra use one thread.

    Each has a pool of its own, and the two fight for the cores. Rounding also stops depending on their
    number.
    """
    return _libraries_with_scipy().limit(limits=1, user_api="blas")


@cache
def _libraries_with_scipy() -> Any:
    import scipy.linalg  # noqa: F401 - a controller knows only the libraries that are loaded
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
