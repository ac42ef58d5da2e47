"""What a run knows so far, and what it asks of a way of sampling."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from gametheory.estimators.meters import MOST_PROBES, Meter, Probe
from gametheory.estimators.moments import Mean, Moments
from gametheory.estimators.tiny_subsets import Curve
from gametheory.numeric.arrays import Array

Pair = tuple[str, float, float]  # a coalition as hexadecimal bits, its gain, and its complement's


@dataclass(frozen=True)
class State:
    """The sum of some draws. A run goes in rounds, each planned from the rounds before it alone."""

    draws: int = 0
    evaluations: int = 0
    moments: dict[str, Moments] = field(default_factory=dict)
    fallbacks: dict[str, int] = field(default_factory=dict)
    probes: list[list[Probe]] = field(default_factory=list)  # for each game
    round_end: int = 0  # the count of draws at which the current round ends
    paired: bool = False  # whether the current round draws in pairs
    pairs: list[Pair] = field(default_factory=list)  # all that the Fourier estimator has evaluated

    def __add__(self, later: "State") -> "State":
        moments = dict(self.moments)
        for name, more in later.moments.items():
            moments[name] = moments[name] + more if name in moments else more
        earlier_probes = self.probes or [[] for _ in later.probes]
        return replace(
            self,
            draws=self.draws + later.draws,
            evaluations=self.evaluations + later.evaluations,
            moments=moments,
            fallbacks=dict(Counter(self.fallbacks) + Counter(later.fallbacks)),
            probes=[(a + b)[:MOST_PROBES] for a, b in zip(earlier_probes, later.probes, strict=True)],
            pairs=self.pairs + later.pairs,
        )


class Sampler(Protocol):
    """A way to draw random vectors whose expectation is the answer."""

    @property
    def name(self) -> str:
        """What checkpoints call this sampler. It never changes."""

    @property
    def coalitions(self) -> int:
        """The most coalitions that one draw evaluates in each game. With none, a draw is exact."""

    @property
    def fewest_draws(self) -> int:
        """The draws without which there is no estimate."""

    @property
    def values(self) -> int:
        """How many leading entries of a vector are values. The learning curves follow them."""

    @property
    def parts(self) -> list[slice]:
        """The runs of a vector's entries that are alike: the main values first, and the curves last."""

    def next_round(self, state: State, room: int) -> tuple[int, bool]:
        """How many draws to make next, of at most `room`, and whether in pairs."""

    def draw(
        self, meters: list[Meter], rng: np.random.Generator, draws: range, paired: bool
    ) -> dict[str, Array]:
        """Samples, a row each, under the names of the moments that they add to."""

    def mean(self, state: State) -> Mean:
        """The estimate so far."""

    def unseen_jump(self, state: State) -> float:
        """By how much a draw could change a main value, on other evidence than that some draw has."""

    def curves(self, state: State) -> list[Curve]:
        """What the draws show of each game's values by size."""
