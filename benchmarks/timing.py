"""Timing two calls side by side, and printing what came of it."""

import platform
import time
import tracemalloc
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_ENOUGH_SECONDS = 1.5
_MOST_REPEATS = 200


def best_time(call):
    """The least of repeated times, and the result. A call of over a second and a half runs once."""
    times = []
    while sum(times) < _ENOUGH_SECONDS and len(times) < _MOST_REPEATS:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def peak_bytes(call):
    """What Python and NumPy allocate at most during a call."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def seconds_text(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def bytes_text(count):
    return f"{count / 2**20:.3g} MiB"


@dataclass
class Target:
    """Either at least `faster` times as fast as the peer, or at most `slower` times its time."""

    faster: float | None = None
    slower: float | None = None

    def cells(self, ours, theirs):
        if self.faster:
            ratio = theirs / ours
            return f"{ratio:,.{int(ratio < 100)}f}× faster", f"{self.faster:,g}×", ratio >= self.faster
        return f"{ours / theirs:.2f}× the time", f"{self.slower:g}×", ours / theirs <= self.slower


def print_table(header, rows):
    """Markdown, a row at a time, since some rows take minutes."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def print_setting(*packages):
    info = Path("/proc/cpuinfo")
    names = (
        [x.partition(":")[2].strip() for x in info.read_text().splitlines() if "model name" in x]
        if info.exists()
        else []
    )
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in packages)
    cores = f"{len(names)} × {names[0]}" if names else platform.machine()
    print(f"{cores}; Python {platform.python_version()}, {versions}\n")
