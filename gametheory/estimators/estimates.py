"""The three estimators: check the arguments, run a sampler, and label what it found."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gametheory.estimators.meters import price
from gametheory.estimators.moments import Mean
from gametheory.estimators.options import positive_number, read_options, switch
from gametheory.estimators.permutation import Orders
from gametheory.estimators.results import AlgorithmEstimate, Estimate, ExtendedEstimate
from gametheory.estimators.runner import sample
from gametheory.estimators.state import State
from gametheory.estimators.stratified import Bands
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.validation import whole_number
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.solutions.extended import LearningCurves
from gametheory.storage import PathLike

_FEWEST_PER_BAND = 4


def estimate_shapley(
    v: BaseGame,
    /,
    *,
    budget: int | None = None,
    target_stderr: float | None = None,
    seed: int = 0,
    truncation: float | None = None,
    paired: bool | None = None,
    n_jobs: int | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> Estimate:
    """Shapley values from random orders of the players, with standard errors.

    The run stops before it would pass `budget` evaluations of the game, or once every standard error
    is at most `target_stderr`. An order costs n - 1 evaluations, and v({}) and v(N) two more.

    With `truncation`, an order stops once its worth is within that distance of v(N). This saves
    evaluations and adds a bias, which the result's `bias` measures. `paired` walks each order backwards
    too; by default a short trial decides whether that helps. `n_jobs` is joblib's, and never changes the
    result. `checkpoint` names a file from which the same call resumes, or goes on to a larger budget.
    `progress` forces the bar on or off; by default it shows on a terminal.

    >>> from gametheory import FunctionGame
    >>> estimate = estimate_shapley(FunctionGame(lambda s: max(s, default=0), 30), budget=20_000)
    >>> estimate.evaluations <= 20_000, round(sum(estimate), 9)
    (True, 29.0)
    """
    sampler = _orders(require_game(v).n, False, truncation, paired)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    run, state = sample([v], lambda _: sampler, options)
    return Estimate(run.mean(state), roster_of(v), state, run.bias(state))


def estimate_extended_shapley(
    v_a: BaseGame,
    /,
    v_b: BaseGame | Scalar = 0,
    *,
    budget: int | None = None,
    target_stderr: float | None = None,
    seed: int = 0,
    truncation: float | None = None,
    paired: bool | None = None,
    n_jobs: int | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> ExtendedEstimate:
    """Extended Shapley values and both learning curves, from random orders of the data.

    The datum in position j earns j/(n + 1) of its `v_a` marginal and the rest of its `v_b` marginal.
    The algorithm earns the mean of v_a - v_b over the n + 1 prefixes. The options are those of
    `estimate_shapley`. `budget` counts the evaluations of both games; a number as `v_b` costs none.
    """
    games = algorithm_and_baseline(v_a, v_b)
    sampler = _orders(v_a.n, True, truncation, paired)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    run, state = sample(games, lambda _: sampler, options)
    offsets = [anchored.offset for anchored in run.games]
    return _extended(run.mean(state), run.bias(state), offsets, roster_of(v_a), state)


def estimate_algorithm_value(
    v_a: BaseGame,
    /,
    v_b: BaseGame | Scalar = 0,
    *,
    budget: int | None = None,
    target_stderr: float | None = None,
    seed: int = 0,
    bands: int = 8,
    n_jobs: int | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> AlgorithmEstimate:
    """The algorithm's Extended Shapley value alone, for a cost that does not grow with n.

    The value is the mean gap between two learning curves. The sizes are split into `bands`, and a
    sample scores one random subset from each with both games. The estimate is unbiased. A budget too
    small for four samples gets fewer bands. The other options are those of `estimate_extended_shapley`.

    >>> from gametheory import FunctionGame
    >>> v = FunctionGame(lambda rows: rows.mean(axis=1), 10_000, batched=True)
    >>> round(estimate_algorithm_value(v, budget=1000).algorithm, 1)
    0.5
    """
    games = algorithm_and_baseline(v_a, v_b)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    run, state = sample(games, partial(_bands, games, whole_number(bands, "bands", 1)), options)
    assert isinstance(run.sampler, Bands)
    mean = run.mean(state)
    return AlgorithmEstimate(
        algorithm=float(mean.value[0]),
        stderr=float(mean.stderr[0]),
        curves=_curves(mean[1:], [anchored.offset for anchored in run.games], run.sampler.sizes, state),
        evaluations=state.evaluations,
        samples=mean.samples,
        fallbacks=dict(sorted(state.fallbacks.items())),
    )


def _bands(games: Sequence[BaseGame], most: int, budget: int | None) -> Bands:
    n = games[0].n
    if budget is not None:
        subsets = budget // max(1, sum(map(price, games))) - 2
        most = min(most, max(1, subsets // _FEWEST_PER_BAND))
    return Bands(n, min(most, n - 1))


def _orders(n: int, extended: bool, truncation: float | None, paired: bool | None) -> Orders:
    tolerance = positive_number("truncation", truncation) if truncation else 0.0
    return Orders(n, extended, tolerance, switch("paired", paired))


def _extended(
    mean: Mean, bias: Mean | None, offsets: list[float], roster: Roster, state: State
) -> ExtendedEstimate:
    n = len(roster)
    return ExtendedEstimate(
        algorithm=float(mean.value[n]),
        data=Estimate(mean[:n], roster, state, None if bias is None else bias[:n]),
        algorithm_stderr=float(mean.stderr[n]),
        curves=_curves(mean[n + 1 :], offsets, range(n + 1), state),
        bias=None if bias is None else _extended(bias, None, [0.0, 0.0], roster, state),
    )


def _curves(gains: Mean, offsets: list[float], sizes: Sequence[int], state: State) -> LearningCurves:
    roster, halves = Roster(sizes), (gains[: len(sizes)], gains[len(sizes) :])
    curves = (replace(half, value=half.value + offset) for half, offset in zip(halves, offsets, strict=True))
    return LearningCurves(*(Estimate(curve, roster, state) for curve in curves))
