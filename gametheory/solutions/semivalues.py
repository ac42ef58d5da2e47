"""Semivalues: mean marginal contributions under other weightings than Shapley's.

A semivalue pays player i the sum of p(len(S)) (v(S + i) - v(S)) over the S without i, where p is a
probability on those coalitions. To add one, describe p as a `Weighting` and call `weighted_marginals`.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction

import numpy as np

from gametheory.cube.weightings import Beta, BySize, FairCoin
from gametheory.errors import GameTheoryError, UndefinedError
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, require_game, values_at
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.symbols import ratios
from gametheory.numeric.validation import as_typed, epsilon_of, is_float
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import require_positions
from gametheory.results.values import PlayerValues, numbers_of
from gametheory.solutions.shapley import weighted_marginals

_CANCELLED = 1e-12  # of the values' sizes; a smaller sum of floats is rounding
_FLOAT_SLACK = Fraction(1, 10**9)


def banzhaf(v: BaseGame, /, *, exact: bool = True, normalized: bool = False) -> PlayerValues:
    """Each player's mean marginal contribution over all coalitions of the others.

    Parameters
    ----------
    v : BaseGame
        The game.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.
    normalized : bool, default False
        If true, the values are rescaled to sum to v(N) - v({}).

    Returns
    -------
    PlayerValues
        The Banzhaf values. Unless they are `normalized`, they need not sum to v(N) - v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, floats are asked of a game that holds symbols, or values that sum to 0 are to be
        normalized.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    References
    ----------
    J. F. Banzhaf. Weighted voting doesn't work: a mathematical analysis. Rutgers Law Review 19 (1965).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.banzhaf(gt.gallery.glove())
    Alice   1/4
    Bob     1/4
    Claire  3/4
    """
    values = weighted_marginals(v, FairCoin(), exact)
    if not normalized:
        return values
    raw = numbers_of(values)
    total = raw.sum()
    if not total.data[0] or (
        raw.system == "float" and abs(total.item()) <= _CANCELLED * np.abs(raw.data).sum()
    ):
        raise UndefinedError("The Banzhaf values sum to 0, so they cannot be normalized.")
    gain = values_at(v, np.ones((1, v.n), bool)) - empty_value_of(v)
    return PlayerValues(ratios(raw, total) * gain, roster_of(v))


def beta_shapley(v: BaseGame, /, alpha: Scalar, beta: Scalar, *, exact: bool = True) -> PlayerValues:
    """Kwon and Zou's Beta Shapley value, which at (1, 1) is the Shapley value.

    The others each join with a chance x whose density is proportional to
    x**(beta - 1) * (1 - x)**(alpha - 1).

    Parameters
    ----------
    v : BaseGame
        The game.
    alpha : positive number
        A large one favours small coalitions. A float gives floats.
    beta : positive number
        A large one favours large coalitions. A float gives floats.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        Each player's mean marginal contribution to such a coalition.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `alpha` or `beta` is not a positive number.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    References
    ----------
    Y. Kwon and J. Zou. Beta Shapley: a unified and noise-reduced data valuation framework for machine
    learning. AISTATS (2022).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.beta_shapley(gt.gallery.glove(), 4, 1)["Claire"]
    Fraction(1, 3)
    """
    a, b = _positive(alpha, "alpha"), _positive(beta, "beta")
    rounded = is_float(alpha) or is_float(beta)
    return weighted_marginals(v, Beta(b, a), exact and not rounded)  # Kwon and Zou swap the usual order


def semivalue(v: BaseGame, /, weights: Iterable[Scalar], *, exact: bool = True) -> PlayerValues:
    """Each player's mean marginal contribution to a random coalition of the others.

    Parameters
    ----------
    v : BaseGame
        The game.
    weights : iterable of numbers
        A non-negative entry for each size s = 0..n-1 of that coalition. It is the probability of *each
        single coalition* of that size, so that the sum of comb(n - 1, s) * weights[s] is 1. Weights that
        themselves sum to 1 are the probabilities of *the sizes*. A list that passes both tests means the
        same under both. Floats give floats, and may miss by 1e-9, or by their rounding.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        The semivalue of each player.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `weights` is not a list of n non-negative numbers that passes either test.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    References
    ----------
    P. Dubey, A. Neyman and R. J. Weber. Value theory without efficiency. Mathematics of Operations Research 6
    (1981).

    Examples
    --------
    >>> import gametheory as gt
    >>> from fractions import Fraction
    >>> v = gt.gallery.glove()
    >>> gt.semivalue(v, [Fraction(1, 4)] * 3)["Claire"]  # Banzhaf: all coalitions alike
    Fraction(3, 4)
    >>> gt.semivalue(v, [Fraction(1, 3)] * 3)["Claire"]  # Shapley: all sizes alike
    Fraction(2, 3)
    """
    n = require_game(v).n
    if isinstance(weights, str | bytes | set | frozenset | Mapping) or not np.iterable(weights):
        raise GameTheoryError(f"weights must list a number for each size 0..{n - 1}, not {weights!r:.60}.")
    require_positions(weights, "weights")
    given = list(weights)
    if len(given) != n:
        raise GameTheoryError(f"weights needs {n} entries, for sizes 0..{n - 1}, and it has {len(given)}.")
    chances = [as_typed(w, f"weights[{s}]") for s, w in enumerate(given)]
    least = min(chances)
    if least < 0:
        raise GameTheoryError(f"weights[{chances.index(least)}] is negative, and it must be a probability.")
    rounded = any(map(is_float, given))
    slack = max(_FLOAT_SLACK, Fraction(n * epsilon_of(map(type, given)))) if rounded else Fraction(0)
    return weighted_marginals(v, _size_weighting(chances, slack), exact and not rounded)


def _size_weighting(weights: list[Fraction], slack: Fraction) -> BySize:
    """Read the weights as probabilities of sizes, or else of single coalitions: whichever sum to 1."""
    if abs(sum(weights, Fraction(0)) - 1) <= slack:
        return BySize(tuple(weights))
    by_size, total, ways = [], Fraction(0), 1
    for s, weight in enumerate(weights):
        by_size.append(weight * ways)
        total += by_size[-1]
        if total > 1 + slack:  # the binomials of many players are too long to go on with
            break
        ways = ways * (len(weights) - 1 - s) // (s + 1)
    if abs(total - 1) <= slack:
        return BySize(tuple(by_size))
    raise GameTheoryError(
        f"weights must be probabilities: either comb({len(weights) - 1}, s) * weights[s] sums to 1, or the "
        "weights themselves do. Neither holds, so divide them by one of these sums."
    )


def _positive(value: Scalar, name: str) -> int | Fraction:
    number = as_typed(value, name)
    if number <= 0:
        raise GameTheoryError(f"{name} must be positive, and it is {value}.")
    return number.numerator if number.denominator == 1 else number
