"""Semivalues: mean marginal contributions under other weightings than Shapley's."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from gametheory.cube.weightings import Beta, BySize, FairCoin, binomials
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.numeric.numbers import Scalar
from gametheory.numeric.validation import as_typed, read_number
from gametheory.results.values import PlayerValues
from gametheory.solutions.shapley import weighted_marginals

_FLOAT_SLACK = Fraction(1, 10**9)


def banzhaf(v: BaseGame, /, *, exact: bool = True) -> PlayerValues:
    """Each player's mean marginal contribution over all coalitions of the others.

    The values are not rescaled, so they need not sum to v(N) - v({}). `exact=False` asks for floats.

    >>> from gametheory import gallery
    >>> banzhaf(gallery.glove())
    Alice   1/4
    Bob     1/4
    Claire  3/4
    """
    return weighted_marginals(v, FairCoin(), exact)


def beta_shapley(v: BaseGame, /, alpha: Scalar, beta: Scalar, *, exact: bool = True) -> PlayerValues:
    """Kwon and Zou's Beta Shapley value. A large `alpha` favours small coalitions, and (1, 1) is Shapley.

    The others each join with a chance x whose density is proportional to
    x**(beta - 1) * (1 - x)**(alpha - 1). Both parameters are positive; a float gives floats.

    >>> from gametheory import gallery
    >>> beta_shapley(gallery.glove(), 4, 1)["Claire"]
    Fraction(1, 3)
    """
    a, b = _positive(alpha, "alpha"), _positive(beta, "beta")
    return weighted_marginals(v, Beta(b, a), exact and not (_is_float(alpha) or _is_float(beta)))


def semivalue(v: BaseGame, /, weights: Iterable[Scalar], *, exact: bool = True) -> PlayerValues:
    """Each player's mean marginal contribution to a random coalition of the others.

    `weights` has a non-negative entry for each size s = 0..n-1 of that coalition. It is the probability
    of *each single coalition* of that size, so that the sum of comb(n - 1, s) * weights[s] is 1.
    Weights that themselves sum to 1 are the probabilities of *the sizes*. A list that passes both tests
    means the same under both, and any other list is refused. Floats give floats, and may miss by 1e-9.

    >>> from fractions import Fraction
    >>> from gametheory import gallery
    >>> semivalue(gallery.glove(), [Fraction(1, 4)] * 3)["Claire"]  # Banzhaf: all coalitions alike
    Fraction(3, 4)
    >>> semivalue(gallery.glove(), [Fraction(1, 3)] * 3)["Claire"]  # Shapley: all sizes alike
    Fraction(2, 3)
    """
    n = require_game(v).n
    if isinstance(weights, str | bytes | set | frozenset | Mapping) or not isinstance(weights, Iterable):
        raise GameTheoryError(f"weights must list a number for each size 0..{n - 1}, not {weights!r:.60}.")
    given = list(weights)
    if len(given) != n:
        raise GameTheoryError(f"weights needs {n} entries, for sizes 0..{n - 1}, and it has {len(given)}.")
    chances = [as_typed(w, f"weights[{s}]") for s, w in enumerate(given)]
    if (least := min(chances)) < 0:
        raise GameTheoryError(f"weights[{chances.index(least)}] is negative, and it must be a probability.")
    rounded = any(map(_is_float, given))
    return weighted_marginals(v, _size_weighting(chances, _FLOAT_SLACK * rounded), exact and not rounded)


def _size_weighting(weights: list[Fraction], slack: Fraction) -> BySize:
    if abs(sum(weights, Fraction(-1))) <= slack:
        return BySize(tuple(weights))
    by_size = tuple(w * ways for w, ways in zip(weights, binomials(len(weights) - 1), strict=True))
    if abs(sum(by_size, Fraction(-1))) <= slack:
        return BySize(by_size)
    raise GameTheoryError(
        f"weights must be probabilities: either comb({len(weights) - 1}, s) * weights[s] sums to 1, or the "
        "weights themselves do. Neither holds, so divide them by one of these sums."
    )


def _is_float(value: Scalar) -> bool:
    return isinstance(read_number(value, "A weight"), float)


def _positive(value: Scalar, name: str) -> int | Fraction:
    number = as_typed(value, name)
    if number <= 0:
        raise GameTheoryError(f"{name} must be positive, and it is {value}.")
    return number.numerator if number.denominator == 1 else number
