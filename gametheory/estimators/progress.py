"""The progress bar of a long run."""

import sys
import threading
from typing import Any

from tqdm import tqdm


class _Bar(tqdm):  # type: ignore[misc]
    """Left to itself, tqdm starts a thread that stays, and its lock fixes multiprocessing's start method."""

    monitor_interval = 0


_Bar.set_lock(threading.RLock())


def progress_bar(shown: bool | None, **options: Any) -> Any:
    """A bar with tqdm's options. If `shown` is None, it shows on a terminal."""
    if shown is None:
        shown = sys.stderr is not None and sys.stderr.isatty()
    return _Bar(leave=False, disable=not shown, miniters=1, **options)
