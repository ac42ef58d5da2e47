"""Stratified sampling of the algorithm's value alone, from a few subsets in each band of sizes.

φ_A = Σ_s mean(v_a(S) - v_b(S) over |S| = s) / (n + 1), for s = 0..n. One subset stands for a whole band
of these terms. The members of `Bands` are described in `state.Sampler`.
"""

from dataclasses import dataclass

import numpy as np

from gametheory.estimators.meters import Meter, head_start, random_ranks
from gametheory.estimators.moments import Mean, pooled
from gametheory.estimators.state import State
from gametheory.estimators.tiny_subsets import Curve
from gametheory.numeric.arrays import Array

_DOMINANT_SHARE = 0.02  # of the range of ordinary scores, by which wild ones may move the value


@dataclass(frozen=True)
class Bands:
    """A draw is one random subset from each band of the sizes 1..n-1, scored by both games.

    Its size is random within the band, so there is no bias of interpolation between sizes.
    """

    n: int
    count: int  # at most n - 1

    name = "bands"
    fewest_draws = 1
    values = 1

    @property
    def coalitions(self) -> int:
        return self.count

    @property
    def edges(self) -> Array:
        """Each band's first size, then n. Bands are narrow at small sizes, where curves are steep."""
        steps = np.arange(self.count + 1)
        spare = (self.n - 1 - self.count) * (steps / max(self.count, 1)) ** 3
        return np.asarray(1 + steps + np.rint(spare).astype(np.int64))

    @property
    def sizes(self) -> list[int]:
        """Where the points of a learning curve stand: 0, the middle of each band, and n."""
        return [0, *((self.edges[:-1] + self.edges[1:] - 1) // 2).tolist(), self.n]

    @property
    def weights(self) -> Array:
        """The share of the sizes 0..n that each point of a learning curve stands for."""
        return np.asarray(np.array([1, *np.diff(self.edges), 1]) / (self.n + 1))

    @property
    def parts(self) -> list[slice]:
        points = self.count + 2  # of each curve
        return [slice(1), slice(1, 1 + points), slice(1 + points, None)]

    def next_round(self, state: State, room: int) -> tuple[int, bool]:
        return room, False

    def draw(
        self, meters: list[Meter], rng: np.random.Generator, draws: range, paired: bool
    ) -> dict[str, Array]:
        edges = self.edges
        sizes = rng.integers(edges[:-1], edges[1:], (len(draws), self.count))
        ranks = random_ranks(rng, sizes.size, self.n)
        a, b = (_curve(meter, ranks, sizes) for meter in meters)
        algorithm = ((a - b) * self.weights).sum(axis=1) + head_start(meters[0].anchored, meters[1].anchored)
        return {"subsets": np.column_stack([algorithm, a, b])}

    def mean(self, state: State) -> Mean:
        return pooled([(1, state.moments["subsets"])])

    def unseen_jump(self, state: State) -> float:
        """Where neighbouring bands' scores do not overlap, the step between them may lie inside either."""
        inside = self.weights - 1 / (self.n + 1)  # a band of one size has no room for a step
        jumps = []
        for part in self.parts[1:]:
            seen = state.moments["subsets"][part]
            steps = np.maximum(seen.low[1:] - seen.high[:-1], seen.low[:-1] - seen.high[1:])
            jumps.append((steps * np.maximum(inside[1:], inside[:-1])).max())
        return float(max(0, *jumps))

    def curves(self, state: State) -> list[Curve]:
        subsets = state.moments["subsets"]
        return [
            Curve(np.array(self.sizes), subsets[x], self.weights / _DOMINANT_SHARE) for x in self.parts[1:]
        ]


def _curve(meter: Meter, ranks: Array, sizes: Array) -> Array:
    """A learning curve for each draw: the gains of no data, of each band's subset, and of all the data."""
    gains = meter.prefixes(ranks, np.arange(sizes.size), sizes.ravel()).reshape(sizes.shape)
    return np.column_stack([np.zeros(len(sizes)), gains, np.full(len(sizes), meter.anchored.total)])
