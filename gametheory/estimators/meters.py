"""Evaluate a game for a sampler: as gains v(S) - v({}) in floats, with a count of the evaluations."""

from dataclasses import dataclass

import numpy as np

from gametheory.games.algebra import ConstantGame
from gametheory.games.base import BaseGame
from gametheory.games.interface import values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

MOST_CELLS = 1 << 22  # of a membership matrix in one call
MOST_PROBES = 64  # of a game in a run
_EVEN_PROBES, _STEEP_STEPS = 4, 8  # in one chunk

Probe = tuple[str, float]  # a coalition as hexadecimal bits, and its gain


def price(game: BaseGame) -> int:
    """The evaluations that one coalition costs: a constant baseline is free."""
    return 0 if isinstance(game, ConstantGame) else 1


@dataclass(frozen=True)
class Anchored:
    """A game whose two ends, which every order shares, have been evaluated."""

    game: BaseGame
    empty: Numbers
    total: float  # v(N) - v({})

    @staticmethod
    def of(game: BaseGame) -> "Anchored":
        """Evaluate v({}) and v(N)."""
        ends = values_at(game, np.repeat([[False], [True]], game.n, axis=1))
        return Anchored(game, ends[0], float((ends[1] - ends[0]).floats()[0]))

    @property
    def offset(self) -> float:
        """v({}), as a float."""
        return float(self.empty.floats()[0])

    def gains(self, rows: Array) -> Array:
        """v(S) - v({}). Subtracting before rounding keeps a large exact offset harmless."""
        return (values_at(self.game, rows) - self.empty).floats()


def head_start(a: Anchored, b: Anchored) -> float:
    """v_a({}) - v_b({})."""
    return float((a.empty - b.empty).floats()[0])


class Meter:
    """Counts the evaluations of a game, and keeps a few by which a checkpoint can recognise it."""

    def __init__(self, anchored: Anchored, *, probing: bool) -> None:
        self.anchored, self.evaluations, self._probing = anchored, 0, probing
        self.probes: list[Probe] = []

    def prefixes(self, ranks: Array, orders: Array, sizes: Array) -> Array:
        """For each k, the gain of the first sizes[k] players in the order ranks[orders[k]]."""
        gains = np.zeros(len(orders))
        if not price(self.anchored.game):
            return gains
        step = max(1, MOST_CELLS // ranks.shape[1])
        for start in range(0, len(orders), step):
            part = slice(start, start + step)
            gains[part] = self.gains(ranks[orders[part]] < sizes[part, None])
        return gains

    def gains(self, rows: Array) -> Array:
        """The gain of each row of a boolean matrix."""
        if not price(self.anchored.game):
            return np.zeros(len(rows))
        gains = self.anchored.gains(rows)
        if self._probing and not self.probes:
            self.probes = _chosen_probes(rows, gains)
        self.evaluations += len(rows)
        return gains


def _chosen_probes(rows: Array, gains: Array) -> list[Probe]:
    """Evenly spaced coalitions, and both sides of the steepest steps, where a changed quota would show."""
    even = np.linspace(0, len(rows) - 1, _EVEN_PROBES).astype(int)
    adds_one_player = np.diff(rows.sum(axis=1)) == 1
    steps = np.where(adds_one_player, np.abs(np.diff(gains)), 0)
    steep = np.argsort(-steps, kind="stable")[: min(_STEEP_STEPS, np.count_nonzero(steps))]
    kept = np.unique(np.concatenate([even, steep, steep + 1]))
    return [(np.packbits(rows[k]).tobytes().hex(), float(gains[k])) for k in kept]


def probed_rows(probes: list[Probe], n: int) -> Array:
    """The membership matrix of some probes."""
    packed = np.array([np.frombuffer(bytes.fromhex(bits), np.uint8) for bits, _ in probes])
    return np.unpackbits(packed, axis=1, count=n).astype(bool)


def random_ranks(rng: np.random.Generator, count: int, n: int) -> Array:
    """Random orders, a row each, given as every player's position."""
    return rng.permuted(np.tile(np.arange(n, dtype=np.int32), (count, 1)), axis=1)
