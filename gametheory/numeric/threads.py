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
    """`work` on consecutive parts of range(count). The parts, and so the rounding, ignore the cores."""
    if entries < _LEAST_ENTRIES:
        return [work(range(count))]
    shares = [range(count * k // _SHARES, count * (k + 1) // _SHARES) for k in range(_SHARES)]
    limit = os.environ.get("OMP_NUM_THREADS", "")  # which joblib sets in its workers
    if (workers := int(limit) if limit.isdigit() else os.cpu_count() or 1) < 2:
        return list(map(work, shares))
    from concurrent.futures import ThreadPoolExecutor

    # BLAS's own threads would fight these for the cores. Each copy of the context carries np.errstate.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(min(workers, _SHARES)) as pool:
        return [
            x.result() for x in [pool.submit(contextvars.copy_context().run, work, part) for part in shares]
        ]


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
