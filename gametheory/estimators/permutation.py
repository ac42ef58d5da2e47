"""Permutation sampling: φ_i is the mean of v(P + i) - v(P), where P precedes i in a random order.

For Extended Shapley, the algorithm comes before the datum in position j with the chance j / (n + 1). So that
datum earns this share of its v_a marginal and the rest of its v_b marginal, and the algorithm earns the
mean of v_a - v_b over the n + 1 prefixes. These are the paper's Algorithms 1 and 2, the second as corrected.
The members of `Orders` are described in `state.Sampler`.
"""

from dataclasses import dataclass

import numpy as np

from gametheory.estimators.meters import Meter, head_start, random_ranks
from gametheory.estimators.moments import Mean, norm, pooled
from gametheory.estimators.rare_events import has_varied
from gametheory.estimators.state import State
from gametheory.estimators.tiny_subsets import DOMINANT_SPANS, Curve
from gametheory.numeric.arrays import Array

_FEWEST_FOR_TRIAL = 12  # with fewer orders, a trial of pairing risks more than it can gain
_TRIAL_PAIRS = (2, 64)  # the fewest and the most
_ORDERS_PER_TRIAL_PAIR = 24  # between those, the trial takes a twelfth of the orders
_CHECK_PERIOD = 32  # under truncation, two orders in this many are also walked to the end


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
        return self.n + 1 if self.extended else self.n

    @property
    def parts(self) -> list[slice]:
        n = self.n
        if not self.extended:
            return [slice(n)]
        data, algorithm = slice(n), slice(n, n + 1)
        curve_a, curve_b = slice(n + 1, 2 * n + 2), slice(2 * n + 2, None)
        return [data, algorithm, curve_a, curve_b]

    def next_round(self, state: State, room: int) -> tuple[int, bool]:
        even = room - room % 2
        if self.paired is not None:
            return (even, True) if self.paired else (room, False)
        trial_is_done = "pairs" in state.moments
        if trial_is_done:
            return even, self._pairing_helps(state)
        if state.draws or room < _FEWEST_FOR_TRIAL:
            return room, False
        trial_pairs = int(np.clip(room // _ORDERS_PER_TRIAL_PAIR, *_TRIAL_PAIRS))
        return 2 * trial_pairs, True

    def _pairing_helps(self, state: State) -> bool:
        """Whether an order's payments x and its reverse's y are negatively correlated.

        Var((x + y) / 2) - Var((x - y) / 2) = Cov(x, y). The contrast (x - y) / 2 is known to have mean 0.
        """
        pairs, contrasts = state.moments["pairs"], state.moments["contrasts"]
        sums = norm(pairs.spread[: self.values]) / np.sqrt(pairs.samples - 1)
        return bool(sums < norm(contrasts.spread_about(0.0)) / np.sqrt(contrasts.samples))

    def draw(
        self, meters: list[Meter], rng: np.random.Generator, draws: range, paired: bool
    ) -> dict[str, Array]:
        ranks = random_ranks(rng, len(draws) // 2 if paired else len(draws), self.n)
        if paired:
            ranks = np.stack([ranks, self.n - 1 - ranks], axis=1).reshape(-1, self.n)
        whole = self._walked_whole(draws)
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

    def _walked_whole(self, draws: range) -> Array:
        """Which orders are walked to the end. Under truncation a few still are, to measure the bias."""
        if not self.truncation:
            return np.ones(len(draws), dtype=bool)
        return np.asarray(np.array(draws) % _CHECK_PERIOD < 2)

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
        weights = np.full(len(sizes), 1 / DOMINANT_SPANS)
        starts = range(0, len(levels.mean), len(sizes))
        return [Curve(sizes, levels[start : start + len(sizes)], weights) for start in starts]


def _pair_means(rows: Array) -> Array:
    return np.asarray(rows[::2] / 2 + rows[1::2] / 2)
