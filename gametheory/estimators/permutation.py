"""Sampling by random orders: the paper's Algorithms 1 and 2, the second as corrected."""

from dataclasses import dataclass

import numpy as np

from gametheory.estimators.meters import Meter, head_start, random_ranks
from gametheory.estimators.moments import Mean, norm, pooled
from gametheory.estimators.rare_events import has_varied
from gametheory.estimators.state import State
from gametheory.estimators.tiny_subsets import Curve
from gametheory.numeric.arrays import Array

_FEWEST_FOR_TRIAL = 12  # with fewer orders, a trial of pairing risks more than it can gain
_TRIAL_PAIRS = (2, 64)
_CHECK_PERIOD = 32  # under truncation, two orders in this many are also walked to the end
_DOMINANT_SPANS = 10  # an order pays out about one range of ordinary scores, unless wild ones add this many


@dataclass(frozen=True)
class Orders:
    """A draw is an order of the players, with each game evaluated on its prefixes.

    An order and its reverse make a pair, whose mean is free of the noise of even Fourier degree but
    has twice the variance of odd degree. With `paired` None, a first round of pairs shows which is
    larger. The choice affects only later draws and never their number, so it adds no bias.
    """

    n: int
    extended: bool
    truncation: float
    paired: bool | None

    name = "orders"

    @property
    def coalitions(self) -> int:
        return self.n - 1

    @property
    def fewest_draws(self) -> int:
        return 2 if self.paired else 1

    @property
    def values(self) -> int:
        return self.n + self.extended

    @property
    def parts(self) -> list[slice]:
        n = self.n
        if not self.extended:
            return [slice(n)]
        return [slice(n), slice(n, n + 1), slice(n + 1, 2 * n + 2), slice(2 * n + 2, None)]

    def next_round(self, state: State, room: int) -> tuple[int, bool]:
        even = room - room % 2
        if self.paired is not None:
            return (even, True) if self.paired else (room, False)
        if "pairs" in state.moments:
            return even, self._pairing_helps(state)
        if state.draws or room < _FEWEST_FOR_TRIAL:
            return room, False
        return 2 * int(np.clip(room // 24, *_TRIAL_PAIRS)), True

    def _pairing_helps(self, state: State) -> bool:
        """Half the sum of two orders varies less than half their difference if they pull apart."""
        pairs, contrasts = state.moments["pairs"], state.moments["contrasts"]
        sums = norm(pairs.spread[: self.values]) / np.sqrt(pairs.samples - 1)
        return bool(sums < norm(contrasts.spread_about(0.0)) / np.sqrt(contrasts.samples))

    def draw(
        self, meters: list[Meter], rng: np.random.Generator, draws: range, paired: bool
    ) -> dict[str, Array]:
        ranks = random_ranks(rng, len(draws) // 2 if paired else len(draws), self.n)
        if paired:
            ranks = np.stack([ranks, self.n - 1 - ranks], axis=1).reshape(-1, self.n)
        whole = (np.array(draws) % _CHECK_PERIOD < 2) | (not self.truncation)
        walks = [self._walk(meter, ranks, whole) for meter in meters]
        held = [self._held(levels) for levels in walks]
        vectors = self._vectors(meters, ranks, held)
        samples = {"orders": vectors}
        if paired:
            contrasts = (vectors[::2] - vectors[1::2])[:, : self.values] / 2
            samples = {"pairs": _pair_means(vectors), "contrasts": contrasts}
        samples["levels"] = np.column_stack(held)
        if self.truncation and whole.any():
            errors = (vectors - self._vectors(meters, ranks, walks))[whole]
            samples["bias"] = _pair_means(errors) if paired else errors
        return samples

    def _walk(self, meter: Meter, ranks: Array, whole: Array) -> Array:
        """The gain of each prefix of each order. Those not `whole` stop once they are near v(N)."""
        levels = np.zeros((len(ranks), self.n + 1))
        levels[:, -1] = total = meter.anchored.total
        orders, sizes = np.nonzero(np.repeat(whole[:, None], self.n - 1, axis=1))
        levels[orders, sizes + 1] = meter.prefixes(ranks, orders, sizes + 1)
        going = np.flatnonzero(~whole)
        for size in range(1, self.n):
            going = going[np.abs(total - levels[going, size - 1]) >= self.truncation]
            if not going.size:
                break
            levels[going, size] = meter.prefixes(ranks, going, np.full(len(going), size))
        return levels

    def _held(self, levels: Array) -> Array:
        """Each walk held at its first level within the tolerance of v(N)."""
        if not self.truncation:
            return levels
        stops = (np.abs(levels[:, -1:] - levels) < self.truncation).argmax(axis=1)
        return np.take_along_axis(levels, np.minimum(np.arange(self.n + 1), stops[:, None]), axis=1)

    def _vectors(self, meters: list[Meter], ranks: Array, walks: list[Array]) -> Array:
        """What each player earns in each order; if extended, then the algorithm, then both walks."""
        if not self.extended:
            return np.take_along_axis(np.diff(walks[0]), ranks, axis=1)
        a, b = walks
        share = np.arange(1, self.n + 1) / (self.n + 1)  # the chance that the algorithm came earlier
        data = np.take_along_axis(share * np.diff(a) + (1 - share) * np.diff(b), ranks, axis=1)
        algorithm = (a - b).mean(axis=1) + head_start(meters[0].anchored, meters[1].anchored)
        return np.column_stack([data, algorithm, a, b])

    def mean(self, state: State) -> Mean:
        weights = {"orders": 1, "pairs": 2}
        return pooled([(w, state.moments[name]) for name, w in weights.items() if name in state.moments])

    def unseen_jump(self, state: State) -> float:
        """If every order has paid the same, a rare one could still pay a player what another always got."""
        values = self.mean(state)[: self.n]
        return 0.0 if has_varied(values) else float(np.ptp(values.value))

    def curves(self, state: State) -> list[Curve]:
        if "levels" not in state.moments:  # a finished checkpoint of version 1
            return []
        levels, sizes = state.moments["levels"], np.arange(self.n + 1)
        weights = np.full(len(sizes), 1 / _DOMINANT_SPANS)
        starts = range(0, len(levels.mean), len(sizes))
        return [Curve(sizes, levels[start : start + len(sizes)], weights) for start in starts]


def _pair_means(rows: Array) -> Array:
    return np.asarray(rows[::2] / 2 + rows[1::2] / 2)
