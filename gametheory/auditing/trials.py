"""The games of an audit. Each family has a trait on which some kind of estimator goes wrong.

None has a rare spike. The mean of a few runs would miss it, and a correct estimator would look biased.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gametheory.auditing.targets import Target
from gametheory.auditing.truths import Truth
from gametheory.cube.bitmasks import membership
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.dividend import DividendGame
from gametheory.games.table import Game
from gametheory.games.typed.game import TypedGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.results.labels import read_players


def _saturating(n: int) -> BaseGame:
    """Diminishing returns in the sum of the members' weights 1..n."""
    weights = np.arange(1.0, n + 1)
    return Game(1 - np.exp(-6 * membership(np.arange(1 << n), n) @ weights / weights.sum()))


def _high_order(n: int) -> BaseGame:
    """Dividends only on the first 3, 4, ..., n players together, which no model of low order fits."""
    return DividendGame({tuple(range(size)): float(size) for size in range(min(n, 3), n + 1)}, n)


def _null_players(n: int) -> BaseGame:
    """The last third of the players add nothing, and the first two are alike."""
    active = n - max(1, n // 3)
    weights = np.maximum(np.arange(1.0, active + 1), 2)
    return Game(np.sqrt(membership(np.arange(1 << n), n)[:, :active] @ weights))


def _irregular(n: int) -> BaseGame:
    """Noise on top of a trend, against which the first player does harm."""
    noise = np.append(0, np.random.default_rng(n).normal(size=(1 << n) - 1))
    return Game(noise + membership(np.arange(1 << n), n) @ np.append(-1, np.ones(n - 1)))


def _many_terms(n: int) -> BaseGame:
    """Every player matters, each to a different degree."""
    triples = {(i, i + 1, i + 2): 1.0 for i in range(0, n - 2, 3)}
    return DividendGame({(i,): 1 + i / n for i in range(n)} | triples, n)


class _Crowd(TypedGame):
    """Two types of player, with diminishing returns."""

    def __init__(self, n: int) -> None:
        super().__init__({"strong": n // 2, "weak": n - n // 2}, self._of_head_counts)
        self._roster = read_players(n)

    def _values(self, rows: Array) -> Numbers:
        strong, weak = (part.sum(axis=1) for part in np.split(rows, [self.n // 2], axis=1))
        return Numbers(self._worth(strong, weak), "float")

    def _of_head_counts(self, held: dict[str, int]) -> Array:
        return self._worth(held["strong"], held["weak"])

    def _worth(self, strong: Array | int, weak: Array | int) -> Array:
        return np.asarray(1 - np.exp(-(3 * strong + weak) * 3 / self.n))


@dataclass(frozen=True)
class Family:
    """A game for any n, with the size at which it is tried first."""

    name: str
    make: Callable[[int], BaseGame]
    size: int
    offset: float = 0
    scale: float = 1


FAMILIES = [
    Family("irregular", _irregular, 5),
    Family("high-order", _high_order, 6),
    Family("saturating", _saturating, 8),
    Family("null players", _null_players, 8),
    Family("shifted by 100", _saturating, 8, offset=100),
    Family("scaled by 1e-12", _saturating, 8, scale=1e-12),
    Family("many terms", _many_terms, 14),
    Family("large and sparse", _many_terms, 50),
    Family("large and saturating", _Crowd, 50),
]


@dataclass(frozen=True)
class Trial:
    """A family's game at one size, with a baseline if the target is Extended Shapley."""

    family: Family
    n: int
    target: Target

    @cached_property
    def games(self) -> list[BaseGame]:
        """The game, or the algorithm's game and its baseline."""
        family, n = self.family, self.n
        games = [family.make(n)]
        if self.target.is_of_a_pair:  # a baseline that learns differently, and keeps the null and the alike
            rival = 0.5 * games[0] if family.make is _null_players else _Crowd(n) * -0.25 + 0.1
            games.append(rival)
        if n > 16:  # too many for a table; no family this large is shifted or scaled
            return games
        return [Game(game * family.scale + family.offset) for game in games]

    @cached_property
    def truth(self) -> Truth:
        """The true values, with the algorithm's last if there is one."""
        return self.target.truth(self.games)

    @property
    def unit(self) -> float:
        """The largest true value. Errors are given as shares of it."""
        return float(np.abs(self.truth.values).max())

    @cached_property
    def is_efficient(self) -> bool:
        """Whether the target shares out v(N) - v({}) in the first family's game, which has no structure."""
        trial = Trial(FAMILIES[0], FAMILIES[0].size, self.target)
        first, last = trial.games[0], trial.games[-1]
        try:
            return math.isclose(trial.truth.values.sum(), first(first.players) - last([]))
        except GameTheoryError:
            return False
