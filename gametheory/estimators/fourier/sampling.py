"""Evaluate a game on complementary pairs, through the runner that all estimators share.

For Extended Shapley the game is the augmented one, with the algorithm as its last player. A pair is then some
data S with the algorithm, worth v_a(S), and the rest of the data without it, worth v_b(N - S).
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gametheory.errors import GameTheoryError, LimitError, advised, outside_package
from gametheory.estimators.batches import Task, chunks_at_once
from gametheory.estimators.checkpoints import open_checkpoint
from gametheory.estimators.fallbacks import counting_fallbacks
from gametheory.estimators.fourier.curves import gains_by_size, learning_curve
from gametheory.estimators.fourier.design import SPREAD_PAIRS, Design
from gametheory.estimators.fourier.one_thread import on_one_thread
from gametheory.estimators.fourier.regression import noise_by_stratum, shapley_of_odd_part
from gametheory.estimators.fourier.strata import Strata, needs_complement
from gametheory.estimators.meters import MOST_PROBES, Anchored, Meter, head_start, price
from gametheory.estimators.moments import Mean
from gametheory.estimators.options import Options
from gametheory.estimators.runner import Plan, Result, chunk_evaluations, run_to_end, started
from gametheory.estimators.state import Pair, State
from gametheory.estimators.tiny_subsets import DOMINANT_SPANS, Curve, warn_if_dominated
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import finite_floats

MOST_PLAYERS = 5_000
MOST_PAIRS, MOST_CELLS = 1 << 20, 1 << 28  # a cell is one player in one pair
_FEWEST_PAIRS_TO_STOP = 32  # and two for each player, before a standard error is trusted to stop a run
_PILOTS = (64, 256, 1024)  # counts of pairs at which the design is suited to the noise
_GROWTH = 1.5  # of a run towards a target, between two fits


@dataclass(frozen=True)
class Settings:
    """What a checkpoint must agree on."""

    n: int
    extended: bool

    name = "fourier"
    fewest_draws = 1


def sample_pairs(
    games: Sequence[BaseGame], options: Options, result: Callable[[Plan, State], Result]
) -> Result:
    """Run to the end on one game, or on an algorithm's and its baseline's.

    `result` labels the mean: the players' values and, for two games, the algorithm's and both curves.
    """
    settings = Settings(games[0].n, extended=len(games) == 2)
    cost = sum(map(price, games)) if settings.extended else 2 * price(games[0])
    most = _most_pairs(settings, cost, 2 * sum(map(price, games)), options.budget)
    with open_checkpoint(games, options) as checkpoint:
        anchored, state = started(games, checkpoint, settings, cost)
        run = _Run(anchored, settings, options, most, state)
        state = run_to_end(run, state, checkpoint, settings, partial(result, run))
    estimate = result(run, state)
    by_size = [gains_by_size(sizes, gains) for sizes, gains in run.seen(state)]
    warn_if_dominated(
        anchored, [Curve(s, gains, np.full(len(s), 1 / DOMINANT_SPANS)) for s, _, gains in by_size]
    )
    if options.budget is None and not run.is_within_target(state):
        warnings.warn(
            f"The run stopped short of target_stderr, at its limit of {most:,} pairs.",
            stacklevel=outside_package(),
        )
    return estimate


def _most_pairs(settings: Settings, cost: int, spent_on_ends: int, budget: int | None) -> int:
    """How many pairs the run may evaluate. The pairs that hold {} and N are not among them."""
    n, advice = settings.n, 'Use method="permutation".'
    if n > MOST_PLAYERS:
        raise LimitError(
            f"The Fourier estimator is limited to {MOST_PLAYERS:,} players, and there are {n:,}. {advice}"
        )
    every: int = 2**n - 2 if settings.extended else 2 ** (n - 1) - 1
    limit = min(MOST_PAIRS, MOST_CELLS // n)
    if not cost:
        return 0
    if budget is None:
        return min(every, limit)
    least = spent_on_ends + cost * min(every, 1)
    if budget < least:
        message = f"The budget is {budget:,}, and the first pair of coalitions takes {least:,} evaluations."
        how_far = "to some times the number of players."
        raise GameTheoryError(advised(message, f"Raise it {how_far}", f"Raise --budget {how_far}"))
    pairs = min(every, (budget - spent_on_ends) // cost)
    if pairs > limit:
        raise LimitError(
            f"With {n:,} players, the Fourier estimator is limited to a budget of "
            f"{spent_on_ends + cost * limit:,}. {advice}"
        )
    return pairs


class _Run:
    """The pairs of one run. A pair holds S, the first game's gain there, and the last game's at N - S."""

    def __init__(
        self, games: list[Anchored], settings: Settings, options: Options, most: int, state: State
    ) -> None:
        self.games, self._extended, self.options, self._most = games, settings.extended, options, most
        self._n = settings.n
        self._strata = Strata(self._n + 1 if self._extended else self._n, self._extended)
        self._design = Design(self._strata, options.seed)
        self._pilots = [count for count in _PILOTS if count >= 2 * self._n]
        self.chunks_at_once = chunks_at_once(games, chunk_evaluations(options, self._n) // len(games))
        self._latest: tuple[int, Mean] | None = None  # the last estimate, after so many draws
        if self._most:
            for pair in self._known_pairs(state):
                self._design.add(self._named(pair)[0])

    def _known_pairs(self, state: State) -> list[Pair]:
        """The pairs that were drawn, and for two games the one that their ends give: the algorithm alone."""
        if not self._extended:
            return state.pairs
        return [(_as_text(np.zeros(self._n, bool)), 0.0, self.games[1].total), *state.pairs]

    def _named(self, pair: Pair) -> tuple[Array, float]:
        """The coalition that names a pair, and the odd part there."""
        bits, gain, other_gain = pair
        row = np.unpackbits(np.frombuffer(bytes.fromhex(bits), np.uint8), count=self._n).astype(bool)
        if self._extended:
            row = np.append(row, True)
        odd = gain / 2 - other_gain / 2
        return (~row, -odd) if needs_complement(row[None])[0] else (row, odd)

    def _odd_part(self, pairs: list[Pair]) -> tuple[Array, Array]:
        """The coalitions that name some pairs, as packed bits, and the odd part there."""
        named = [(np.packbits(row), odd) for row, odd in map(self._named, pairs)]
        return np.array([bits for bits, _ in named]), np.array([odd for _, odd in named])

    def planned(self, state: State) -> State:
        stops = [self._most, *self._pilots]
        if self.options.target_stderr is not None:
            if self.is_within_target(state):
                return replace(state, round_end=state.draws)
            stops.append(max(_FEWEST_PAIRS_TO_STOP, 2 * self._n, int(_GROWTH * state.draws)))
        end = min((count for count in stops if state.draws < count <= self._most), default=state.draws)
        return replace(state, round_end=end)

    def is_within_target(self, state: State) -> bool:
        """Whether the run may stop for its standard error."""
        if state.draws < min(self._most, max(_FEWEST_PAIRS_TO_STOP, 2 * self._n)):
            return False
        return bool(self.mean(state).stderr[: self._strata.n].max() <= (self.options.target_stderr or 0))

    def tasks(self, state: State) -> Iterator[Task]:
        pilot = max((count for count in self._pilots if count <= state.draws), default=0)
        if pilot:
            noise = on_one_thread(noise_by_stratum, *self._odd_part(state.pairs[:pilot]), self._strata)
            self._design.allocate(noise)
        length = max(1, chunk_evaluations(self.options, self._n) // 2)
        for start in range(state.draws, state.round_end, length):
            count = min(length, state.round_end - start)
            if start < SPREAD_PAIRS:
                rows, self._design = on_one_thread(_next_pairs, self._design, count)
            else:  # these take no linear algebra
                rows, _ = _next_pairs(self._design, count)
            if self._extended:  # the side that holds the algorithm
                rows = (rows ^ ~rows[:, -1:])[:, :-1]
            yield partial(_evaluated, rows, start < MOST_PROBES)

    def seen(self, state: State) -> list[tuple[Array, Array]]:
        """For each game, the sizes of the coalitions whose gain is known, and those gains."""
        sizes = np.array([int(bits, 16).bit_count() for bits, _, _ in state.pairs], int)
        first, last = np.array([pair[1:] for pair in state.pairs]).reshape(-1, 2).T
        sides = [(sizes, first), (self._n - sizes, last)]
        if not self._extended:
            sides = [(np.append(sizes, self._n - sizes), np.append(first, last))]
        return [
            (np.append(sizes, [0, self._n]), np.append(gains, [0, game.total]))
            for game, (sizes, gains) in zip(self.games, sides, strict=True)
        ]

    def mean(self, state: State) -> Mean:
        """The estimate so far."""
        if self._latest is None or self._latest[0] != state.draws:
            parts = [self._values(state)]
            if self._extended:
                for game, (sizes, gains) in zip(self.games, self.seen(state), strict=True):
                    curve, errors = learning_curve(sizes, gains, self._n)
                    parts.append((curve, errors if price(game.game) else np.zeros_like(errors)))
            vector, errors = (np.concatenate(column) for column in zip(*parts, strict=True))
            finite_floats(vector)
            self._latest = state.draws, Mean(vector, errors, state.draws, np.zeros_like(vector))
        return self._latest[1]

    def bias(self, state: State) -> None:
        """Nothing is truncated."""

    def _values(self, state: State) -> tuple[Array, Array]:
        values, stderr = np.zeros((2, self._strata.n))
        pairs = self._known_pairs(state)
        if pairs and any(price(anchored.game) for anchored in self.games):
            values, stderr = on_one_thread(shapley_of_odd_part, *self._odd_part(pairs), self._strata)
        values = values + self.games[0].total / self._strata.n
        if self._extended:
            values[-1] += head_start(*self.games)
        return values, stderr


def _next_pairs(design: Design, count: int) -> tuple[Array, Design]:
    """Some more pairs, and the design that has taken them."""
    return np.array([design.next_pair() for _ in range(count)]), design


def _as_text(row: Array) -> str:
    return np.packbits(row).tobytes().hex()


def _evaluated(rows: Array, probing: bool, games: list[Anchored]) -> State:
    """One chunk."""
    meters = [Meter(anchored, probing=probing) for anchored in games]
    with counting_fallbacks() as fallbacks:
        first, last = meters[0].gains(rows), meters[-1].gains(~rows)
    return State(
        draws=len(rows),
        evaluations=sum(meter.evaluations for meter in meters),
        fallbacks=dict(fallbacks),
        probes=[meter.probes for meter in meters],
        pairs=list(zip(map(_as_text, rows), first.tolist(), last.tolist(), strict=True)),
    )
