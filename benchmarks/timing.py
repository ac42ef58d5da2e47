"""Timing two calls side by side, and printing what came of it."""

import gc
import platform
import sys
import time
import tracemalloc
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_TURN_SECONDS = 0.3
_MOST_ROUNDS, _ENOUGH_SECONDS = 15, 40


def best_time(call, seconds=_TURN_SECONDS):
    """The least time of the repeats that start within `seconds`, and the result."""
    times = []
    gc.collect()  # the other side's garbage is not this call's work
    while sum(times) < seconds:
        result = None  # so that its memory is free again
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return min(times), result


def in_turns(first, second):
    """Pairs of times from two timers, in rising order of the first over the second.

    A shared machine changes speed from one second to the next, so each ratio is of neighbouring turns.
    """
    rounds, start = [], time.perf_counter()
    while len(rounds) % 2 == 0 or (
        len(rounds) < _MOST_ROUNDS and time.perf_counter() - start < _ENOUGH_SECONDS
    ):
        rounds.append((first(), second()))
    return sorted(rounds, key=lambda times: times[0] / times[1])


def median(rounds):
    return rounds[len(rounds) // 2]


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
    """At least `faster` times as fast as the peer, at most `slower` times its time, or neither."""

    faster: float | None = None
    slower: float | None = None

    def is_missed(self, rounds):
        ours, theirs = median(rounds)
        return bool(
            (self.faster and theirs < self.faster * ours) or (self.slower and ours > self.slower * theirs)
        )


def ratio_cells(rounds):
    """The median round's ratio, turned so that it is at least 1, and the range over all rounds."""
    ours, theirs = median(rounds)
    ratios = sorted(b / a if theirs > ours else a / b for a, b in rounds)
    low, ratio, high = (f"{x:,.{(x < 10) + (x < 100)}f}" for x in (ratios[0], median(ratios), ratios[-1]))
    return f"{ratio}× {'faster' if theirs > ours else 'the time'}", f"{low} to {high}" if rounds[
        1:
    ] else "one round"


def note_miss(text):
    """Targets are for us, and so stay out of the tables."""
    print(f"Target missed: {text}", file=sys.stderr)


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
