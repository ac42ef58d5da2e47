"""The loop that every estimator shares: plan a round, draw it in chunks, add them up in order.

Rounds, chunks and their random numbers depend on the settings and on earlier rounds, never on the
workers or on where a run was interrupted. That is why the seed alone decides the result.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

import numpy as np

from gametheory.errors import GameTheoryError, advised
from gametheory.estimators.batches import Task, chunks_at_once, evaluated_together
from gametheory.estimators.checkpoints import Checkpoint, open_checkpoint
from gametheory.estimators.fallbacks import counting_fallbacks
from gametheory.estimators.meters import MOST_CELLS, MOST_PROBES, Anchored, Meter, price
from gametheory.estimators.moments import Mean, Moments, pooled
from gametheory.estimators.options import Options
from gametheory.estimators.rare_events import allowing_for_rare_events
from gametheory.estimators.state import Sampler, State
from gametheory.estimators.tiny_subsets import warn_if_dominated
from gametheory.games.base import BaseGame
from gametheory.interruptions import keeping
from gametheory.numeric.numbers import finite_floats

_FEWEST_SAMPLES = 50  # before a standard error is trusted to stop a run
# After 5n draws a given player has come first, and last, with a chance of over 99%. Marginals that have
# stayed the same for that long are taken to be constant.
_ROUNDS_OF_PLAYERS = 5
_CHUNKS = 32  # a small budget is still split this many ways, for the workers
_CHUNK_EVALUATIONS = 1024  # and a large one this finely, for the checkpoints

Result = TypeVar("Result")


class Plan(Protocol):
    """What the loop asks of a run."""

    @property
    def options(self) -> Options:
        """How to run."""

    @property
    def games(self) -> list[Anchored]:
        """The games, with their ends."""

    @property
    def chunks_at_once(self) -> int:
        """How many chunks are evaluated together, to fill the games' batches."""

    def mean(self, state: State) -> Mean:
        """The estimate so far."""

    def bias(self, state: State) -> Mean | None:
        """What truncation has added to the estimate."""

    def planned(self, state: State) -> State:
        """The state with its next round set, which is empty if the run is over."""

    def tasks(self, state: State) -> Iterator[Task]:
        """The rest of the current round, in order."""


@dataclass(frozen=True)
class Run:
    """The plan for an estimate that is a mean: games, a way to sample them, and when to stop."""

    games: list[Anchored]
    sampler: Sampler
    options: Options

    @property
    def cost(self) -> int:
        """The most evaluations that one draw takes."""
        return self.sampler.coalitions * sum(price(anchored.game) for anchored in self.games)

    @property
    def chunks_at_once(self) -> int:
        """How many chunks are evaluated together. A truncated walk needs each worth before it goes on."""
        if getattr(self.sampler, "truncation", 0):
            return 1
        draws = max(1, chunk_evaluations(self.options, self.games[0].game.n) // max(1, self.cost))
        return chunks_at_once(self.games, draws * self.sampler.coalitions)

    def mean(self, state: State) -> Mean:
        """The estimate so far."""
        mean = self.sampler.mean(state)
        finite_floats(mean.value)
        if not self.cost:
            return replace(mean, stderr=np.zeros_like(mean.value))
        if state.draws < _ROUNDS_OF_PLAYERS * self.games[0].game.n:
            influence, main = mean.influence.copy(), self.sampler.parts[0]
            influence[main] = np.maximum(influence[main], self.sampler.unseen_jump(state) / mean.samples)
            mean = replace(mean, influence=influence)
        return allowing_for_rare_events(mean, self.sampler.parts, self.sampler.values)

    def bias(self, state: State) -> Mean | None:
        """What truncation has added to the estimate."""
        if "bias" not in state.moments:
            return None
        return allowing_for_rare_events(
            pooled([(1, state.moments["bias"])]), self.sampler.parts, self.sampler.values
        )

    def planned(self, state: State) -> State:
        """The state with its next round set, which is empty if the run is over."""
        draws, paired = self.sampler.next_round(state, self._room(state))
        return replace(state, round_end=state.draws + draws, paired=paired)

    def _room(self, state: State) -> int:
        """How many draws the next round may have. Towards a target, a run grows by a quarter each round."""
        if not self.cost:
            return self.sampler.fewest_draws - state.draws
        limits = []
        if self.options.budget is not None:
            limits.append((self.options.budget - state.evaluations) // self.cost)
        if self.options.target_stderr is not None:
            growth = 2 * max(_FEWEST_SAMPLES // 2, state.draws // 8)
            limits.append(0 if self._is_within(state, self.options.target_stderr) else growth)
        return min(limits)

    def _is_within(self, state: State, target: float) -> bool:
        if not state.draws:
            return False
        mean = self.mean(state)
        return mean.samples >= _FEWEST_SAMPLES and mean.stderr[: self.sampler.values].max() <= target

    def tasks(self, state: State) -> Iterator[Task]:
        """The rest of the current round, in pieces that keep pairs together."""
        evaluations = chunk_evaluations(self.options, self.games[0].game.n)
        width = 2 if state.paired else 1
        step = width * max(1, evaluations // max(1, self.cost * width))
        for start in range(state.draws, state.round_end, step):
            yield partial(
                _draw,
                self.sampler,
                self.options.seed,
                range(start, min(start + step, state.round_end)),
                state.paired,
            )


def _draw(sampler: Sampler, seed: int, draws: range, paired: bool, games: list[Anchored]) -> State:
    """One chunk."""
    rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[draws.start]))
    meters = [Meter(anchored, probing=draws.start < MOST_PROBES) for anchored in games]
    with counting_fallbacks() as fallbacks:
        samples = sampler.draw(meters, rng, draws, paired)
    return State(
        draws=len(draws),
        evaluations=sum(meter.evaluations for meter in meters),
        moments={name: Moments.of(rows) for name, rows in samples.items()},
        fallbacks=dict(fallbacks),
        probes=[meter.probes for meter in meters],
    )


def sample(
    games: Sequence[BaseGame],
    sampler_for: Callable[[int | None], Sampler],
    options: Options,
    result: Callable[[Run, State], Result],
) -> Result:
    """Run to the end, from the checkpoint if there is one.

    `sampler_for` suits a sampler to a budget, and `result` labels what was found.
    """
    with open_checkpoint(games, options) as checkpoint:
        sampler = sampler_for(checkpoint.first_budget)
        paid = sum(map(price, games))  # the evaluations that one coalition costs
        fewest_coalitions = 2 + sampler.coalitions * sampler.fewest_draws  # with {} and N
        _require_budget(options.budget, paid * fewest_coalitions)
        anchored, state = started(games, checkpoint, sampler, sampler.coalitions * paid)
        run = Run(anchored, sampler, options)
        state = run_to_end(run, state, checkpoint, sampler, partial(result, run))
    warn_if_dominated(anchored, sampler.curves(state))
    return result(run, state)


def chunk_evaluations(options: Options, n: int) -> int:
    """About how many evaluations a chunk should take."""
    budget = options.budget or _CHUNK_EVALUATIONS * _CHUNKS // 4
    return min(budget // _CHUNKS, _CHUNK_EVALUATIONS, MOST_CELLS // n)


def started(
    games: Sequence[BaseGame], checkpoint: Checkpoint, settings: Any, cost: int
) -> tuple[list[Anchored], State]:
    """Evaluate the games' ends, and take up the stored state if there is one. A draw costs `cost`."""
    with counting_fallbacks() as fallbacks:
        anchored = [Anchored.of(game) for game in games]
    state = checkpoint.resume(anchored, settings, cost)
    if state is None:
        state = State(evaluations=2 * sum(map(price, games)), fallbacks=dict(fallbacks))
    checkpoint.save(anchored, settings, state)  # a file that cannot be written warns now, not hours later
    return anchored, state


def run_to_end(
    plan: Plan, state: State, checkpoint: Checkpoint, settings: Any, result: Callable[[State], object]
) -> State:
    """Draw round after round, until one is empty. An interruption carries the `result` so far."""
    from gametheory.estimators.progress import progress_bar  # tqdm is slow to load

    options = plan.options
    bar = progress_bar(options.progress, total=options.budget, initial=state.evaluations, unit=" evaluations")
    with keeping(lambda: result(state) if state.draws >= settings.fewest_draws else None), bar:
        try:
            while True:
                if state.draws >= state.round_end:
                    state = plan.planned(state)
                if state.draws >= state.round_end:  # the new round is empty
                    return state
                for chunk in _drawn(plan, plan.tasks(state)):
                    state += chunk
                    bar.update(chunk.evaluations)
                    if checkpoint.is_due():
                        checkpoint.save(plan.games, settings, state)
        finally:
            checkpoint.save(plan.games, settings, state)


def _require_budget(budget: int | None, least: int) -> None:
    if budget is not None and budget < least:
        message = f"The budget is {budget:,}, and one sample of this game takes {least:,} evaluations."
        how_far = "to some tens of times that."
        raise GameTheoryError(advised(message, f"Raise it {how_far}", f"Raise --budget {how_far}"))


def _drawn(plan: Plan, chunks: Iterator[Task]) -> Iterator[State]:
    """The chunks' results, in order."""
    groups = iter(lambda: list(islice(chunks, plan.chunks_at_once)), [])
    jobs = (partial(evaluated_together, plan.games, group) for group in groups)
    return chain.from_iterable(_done(jobs, plan.options.n_jobs))


def _done(jobs: Iterator[Callable[[], Result]], n_jobs: int | None) -> Iterator[Result]:
    """The jobs' results, in order, from joblib's active backend."""
    from joblib.parallel import Parallel, delayed, effective_n_jobs, get_active_backend

    if effective_n_jobs(n_jobs) == 1:  # even so, Parallel would fix multiprocessing's start method
        yield from (job() for job in jobs)
        return
    sklearn = sys.modules.get("sklearn")
    config = sklearn.get_config() if sklearn else None
    tasks = (delayed(_called)(job, config) for job in jobs)
    if get_active_backend()[0].supports_return_generator:
        yield from Parallel(n_jobs=n_jobs, return_as="generator")(tasks)
        return
    with Parallel(n_jobs=n_jobs) as parallel:
        while batch := list(islice(tasks, _CHUNKS)):
            yield from parallel(batch)


def _called(task: Callable[[], Result], config: dict[str, Any] | None) -> Result:
    """Run a task with the caller's settings for scikit-learn, such as transform_output.

    Its own `Parallel` would hand them on too, but resets the process's warning filters around each task.
    """
    if config is None:
        return task()
    from sklearn import config_context

    with config_context(**config):
        return task()
