"""The three estimators: check the arguments, run a sampler, and label what it found."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gametheory.errors import GameTheoryError, require_choice
from gametheory.estimators.meters import price
from gametheory.estimators.moments import Mean
from gametheory.estimators.options import Options, positive_number, read_options, switch
from gametheory.estimators.permutation import Orders
from gametheory.estimators.results import AlgorithmEstimate, Estimate, ExtendedEstimate
from gametheory.estimators.runner import Plan, Result, Run, sample
from gametheory.estimators.state import State
from gametheory.estimators.stratified import Bands
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.validation import whole_number
from gametheory.results.exchange import Origin
from gametheory.results.extended import LearningCurves
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import with_origin
from gametheory.storage import PathLike

_FEWEST_PER_BAND = 4


def estimate_shapley(
    v: BaseGame,
    /,
    *,
    method: str = "permutation",
    budget: int | None = None,
    target_stderr: float | None = None,
    seed: int = 0,
    truncation: float | None = None,
    paired: bool | None = None,
    n_jobs: int | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> Estimate:
    """Estimate Shapley values, with standard errors. Give `budget`, `target_stderr` or both.

    Parameters
    ----------
    v : BaseGame
        The game.
    method : {"permutation", "fourier"}, default "permutation"
        `"permutation"` pays each player its marginal contribution in random orders, and is unbiased.
        `"fourier"` fits the game's odd part on complementary pairs of coalitions. Its error is mostly far
        smaller. It never repeats a coalition, and is exact at a budget of 2**n. But below that it is
        biased, and its own work takes about a second.
    budget : int, optional
        Stop before passing this many evaluations of the game. An order costs n - 1 evaluations, a pair two,
        and v({}) and v(N) two more.
    target_stderr : float, optional
        Stop once every standard error is at most this.
    seed : int, default 0
        The seed of the random orders or pairs.
    truncation : float, optional
        Stop an order once its worth is within this distance of v(N). This saves evaluations and adds a
        bias, which the result's `bias` measures.
    paired : bool, optional
        Whether to walk each order backwards too. By default a short trial decides whether that helps.
        This and `truncation` are for permutations only.
    n_jobs : int, optional
        The number of workers, as in joblib. It never changes the result.
    checkpoint : str or path, optional
        A file from which the same call resumes, or goes on to a larger budget.
    progress : bool, optional
        Force the progress bar on or off. By default it shows on a terminal.

    Returns
    -------
    Estimate
        Each player's value, with `stderr` and `interval()`.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of finite numbers, an option is invalid, nothing says when to stop,
        the budget does not pay for one sample, or the checkpoint is damaged, in use or from another run.
    LimitError
        If `"fourier"` gets over 5,000 players, or a budget for over 2**20 pairs or 2**28 / n of them.

    Warns
    -----
    UserWarning
        If wild scores on a few tiny subsets dominate the estimate, or the checkpoint cannot be updated.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.FunctionGame(lambda s: max(s, default=0), 30)
    >>> estimate = gt.estimate_shapley(v, budget=20_000)
    >>> estimate.evaluations <= 20_000, round(sum(estimate), 9)
    (True, 29.0)
    """
    sampler = _sampler(method, require_game(v).n, False, truncation, paired)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    return _estimated([v], sampler, options, _shapley_estimate)


def _shapley_estimate(run: Plan, state: State) -> Estimate:
    (anchored,) = run.games
    origin = Origin(index="SV", empty=anchored.empty, evaluations=state.evaluations)
    return with_origin(Estimate(run.mean(state), roster_of(anchored.game), state, run.bias(state)), origin)


def estimate_extended_shapley(
    v_a: BaseGame,
    /,
    v_b: BaseGame | Scalar = 0,
    *,
    method: str = "permutation",
    budget: int | None = None,
    target_stderr: float | None = None,
    seed: int = 0,
    truncation: float | None = None,
    paired: bool | None = None,
    n_jobs: int | None = None,
    checkpoint: PathLike | None = None,
    progress: bool | None = None,
) -> ExtendedEstimate:
    """Estimate Extended Shapley values and both learning curves. Give `budget`, `target_stderr` or both.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players.
    method : {"permutation", "fourier"}, default "permutation"
        With `"permutation"`, the datum in position j of a random order earns j/(n + 1) of its `v_a` marginal
        and the rest of its `v_b` marginal, and the algorithm earns the mean of v_a - v_b over the prefixes.
        `"fourier"` is that method of `estimate_shapley` on the augmented game, with the same limits.
    budget : int, optional
        Stop before passing this many evaluations of both games together. A number as `v_b` costs none.
    target_stderr : float, optional
        Stop once the standard error of every value is at most this.
    seed : int, default 0
        The seed of the random orders or pairs.
    truncation : float, optional
        Stop evaluating a game along an order once its worth is within this distance of its worth at N.
        This saves evaluations and adds a bias, which the result's `bias` measures.
    paired : bool, optional
        Whether to walk each order backwards too. By default a short trial decides whether that helps.
        This and `truncation` are for permutations only.
    n_jobs : int, optional
        The number of workers, as in joblib. It never changes the result.
    checkpoint : str or path, optional
        A file from which the same call resumes, or goes on to a larger budget.
    progress : bool, optional
        Force the progress bar on or off. By default it shows on a terminal.

    Returns
    -------
    ExtendedEstimate
        The values of the `algorithm` and of the `data`, their standard errors, and the learning `curves`.

    Raises
    ------
    GameTheoryError
        If the games differ in their players or are not of finite numbers, an option is invalid, nothing says
        when to stop, the budget does not pay for one sample, or the checkpoint is damaged, in use or
        from another run.

    Warns
    -----
    UserWarning
        If wild scores on a few tiny subsets dominate the estimate, or the checkpoint cannot be updated.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> estimate = gt.estimate_extended_shapley(gt.FunctionGame(len, 10), budget=1000)
    >>> round(estimate.algorithm, 9), round(sum(estimate.data), 9)
    (5.0, 5.0)
    """
    games = algorithm_and_baseline(v_a, v_b)
    sampler = _sampler(method, v_a.n, True, truncation, paired)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    return _estimated(games, sampler, options, _extended_estimate)


def _extended_estimate(run: Plan, state: State) -> ExtendedEstimate:
    a, b = run.games
    estimate = _extended(run.mean(state), run.bias(state), [a.offset, b.offset], roster_of(a.game), state)
    with_origin(estimate.data, Origin(empty=b.empty, evaluations=state.evaluations))
    return estimate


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
    """Estimate the algorithm's Extended Shapley value alone, for a cost that does not grow with n.

    The value is the mean gap between two learning curves. The sizes are split into bands, and a sample
    scores one random subset from each band with both games. The estimate is unbiased. Give `budget`,
    `target_stderr` or both.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players.
    budget : int, optional
        Stop before passing this many evaluations of both games together. A number as `v_b` costs none.
    target_stderr : float, optional
        Stop once the standard error is at most this.
    seed : int, default 0
        The seed of the random subsets.
    bands : int, default 8
        How many bands of sizes there are, up to n - 1. A budget too small for four samples gets fewer.
    n_jobs : int, optional
        The number of workers, as in joblib. It never changes the result.
    checkpoint : str or path, optional
        A file from which the same call resumes, or goes on to a larger budget.
    progress : bool, optional
        Force the progress bar on or off. By default it shows on a terminal.

    Returns
    -------
    AlgorithmEstimate
        The value, its standard error, and a point of each learning curve for each band.

    Raises
    ------
    GameTheoryError
        If the games differ in their players or are not of finite numbers, an option is invalid, nothing says
        when to stop, the budget does not pay for one sample, or the checkpoint is damaged, in use or
        from another run.

    Warns
    -----
    UserWarning
        If wild scores on a few tiny subsets dominate the estimate, or the checkpoint cannot be updated.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.FunctionGame(lambda rows: rows.mean(axis=1), 10_000, batched=True)
    >>> round(gt.estimate_algorithm_value(v, budget=1000).algorithm, 1)
    0.5
    """
    games = algorithm_and_baseline(v_a, v_b)
    options = read_options(budget, target_stderr, seed, n_jobs, checkpoint, progress)
    return sample(
        games, partial(_bands, games, whole_number(bands, "bands", 1)), options, _algorithm_estimate
    )


def _algorithm_estimate(run: Run, state: State) -> AlgorithmEstimate:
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
    """At most `most` bands, and few enough for the budget to sample each several times."""
    n = games[0].n
    if budget is not None:
        subsets = budget // max(1, sum(map(price, games))) - 2  # besides {} and N
        most = min(most, max(1, subsets // _FEWEST_PER_BAND))
    return Bands(n, min(most, n - 1))


def _sampler(
    method: str, n: int, extended: bool, truncation: float | None, paired: bool | None
) -> Orders | None:
    """The sampler of orders, or None for the Fourier estimator."""
    require_choice("method", method, ("permutation", "fourier"))
    if method == "permutation":
        tolerance = positive_number("truncation", truncation) if truncation else 0.0
        return Orders(n, extended, tolerance, switch("paired", paired))
    if truncation or paired is not None:
        raise GameTheoryError('truncation and paired are options of method="permutation" only.')
    return None


def _estimated(
    games: Sequence[BaseGame],
    sampler: Orders | None,
    options: Options,
    result: Callable[[Plan, State], Result],
) -> Result:
    """The `result` of a run on orders, or on pairs if there is no sampler."""
    if sampler is None:
        from gametheory.estimators.fourier.sampling import sample_pairs  # SciPy is slow to load

        return sample_pairs(games, options, result)
    return sample(games, lambda _: sampler, options, result)


def _extended(
    mean: Mean, bias: Mean | None, offsets: list[float], roster: Roster, state: State
) -> ExtendedEstimate:
    """Label a vector that holds the n data's values, then the algorithm's, then the two curves."""
    n = len(roster)
    return ExtendedEstimate(
        algorithm=float(mean.value[n]),
        data=Estimate(mean[:n], roster, state, None if bias is None else bias[:n]),
        algorithm_stderr=float(mean.stderr[n]),
        curves=_curves(mean[n + 1 :], offsets, range(n + 1), state),
        bias=None if bias is None else _extended(bias, None, [0.0, 0.0], roster, state),
    )


def _curves(gains: Mean, offsets: list[float], sizes: Sequence[int], state: State) -> LearningCurves:
    """The two learning curves, from their gains v(S) - v({}) end to end, and each game's v({})."""
    roster = Roster(sizes)
    halves = gains[: len(sizes)], gains[len(sizes) :]
    algorithm, baseline = (
        Estimate(replace(half, value=half.value + offset), roster, state)
        for half, offset in zip(halves, offsets, strict=True)
    )
    return LearningCurves(algorithm, baseline)
