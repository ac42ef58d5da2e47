"""Extended Shapley: credit shared between a learning algorithm and its data (Yona, Ghorbani and Zou, 2021).

The algorithm scores v_a(S) on the data S, and its baseline v_b(S). In the augmented game the algorithm is one
more player, A: a coalition is worth v_a of its data if it contains A, and v_b of its data if not. Extended
Shapley is the Shapley value of that game. With s = len(S), Δ_i v(S) = v(S + i) - v(S) and Shapley's weight
w(s) = s! (n - s - 1)! / n!, it is

    φ_A = Σ_S (v_a(S) - v_b(S)) / binomial(n, s) / (n + 1),
    φ_i = Σ_{S ∌ i} w(s) ((s + 1) Δ_i v_a(S) + (n - s) Δ_i v_b(S)) / (n + 1).
"""

from fractions import Fraction

from gametheory.cube.bitmasks import sizes
from gametheory.cube.member_sums import by_member
from gametheory.cube.transforms import fourier_coefficients
from gametheory.cube.weightings import UNIFORM, Beta
from gametheory.errors import require_choice
from gametheory.games.augmented import algorithm_and_baseline, augmented_game
from gametheory.games.base import BaseGame
from gametheory.games.interface import empty_value_of, summary_of, table_of, table_up_to_constant
from gametheory.games.table import game_from
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.properties import stability
from gametheory.results.exchange import Origin
from gametheory.results.extended import ExtendedValues, LearningCurves
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import (
    PlayerValues,
    SizeValues,
    numbers_of,
    with_origin,
)
from gametheory.solutions.shapley import shapley


def extended_shapley(
    v_a: BaseGame, /, v_b: BaseGame | Scalar = 0, *, method: str | None = None, exact: bool = True
) -> ExtendedValues:
    """The Shapley value of the game in which the algorithm joins its data as one more player.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players. A number is a constant game.
    method : {"closed_form", "augmented", "fourier"}, optional
        The default, `"closed_form"`, takes each game's fastest route, which may need no table.
        `"augmented"` builds the game of n + 1 players, and `"fourier"` uses both games' Fourier
        coefficients.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    ExtendedValues
        The algorithm's value and each datum's. Together they sum to v_a(N) - v_b({}).

    Raises
    ------
    GameTheoryError
        If `v_a` is not a game, `v_b` is neither a finite number nor a game on the same players, or
        `method` is unknown.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.extended_shapley(gt.Game([0, 6]), gt.Game([0, 2]))
    algorithm: 2
    data:
    0  4
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    method = "closed_form" if method is None else method
    require_choice("method", method, METHODS)
    values = METHODS[method](v_a, v_b, exact)
    values = values if exact else values.to("float")
    data = with_origin(PlayerValues(values[: v_a.n], roster_of(v_a)), Origin(empty=empty_value_of(v_b)))
    return ExtendedValues(algorithm=values.item(v_a.n), data=data)


def _by_augmented_game(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    """The data's values and then the algorithm's, by the definition."""
    require_table(v_a.n + 1)
    centred = (game_from(table - table[0], roster_of(v_a)) for table in (table_of(v_a), table_of(v_b)))
    values = numbers_of(shapley(augmented_game(*centred), method="definition", exact=exact))
    return concatenate([values[:-1], values[-1] + _head_start(v_a, v_b)])


def _by_closed_form(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    """The data's values and then the algorithm's, from each game's summary.

    In φ_i, the weights w(s) (s + 1) / (n + 1) and w(s) (n - s) / (n + 1) are half those of the semivalues
    Beta(2, 1) and Beta(1, 2). In φ_A, every size is equally likely.
    """
    a, b = summary_of(v_a, exact), summary_of(v_b, exact)
    data = (a.mean_marginals(Beta(2, 1)) + b.mean_marginals(Beta(1, 2))).scaled(Fraction(1, 2))
    algorithm = a.mean_gain(UNIFORM) - b.mean_gain(UNIFORM) + _head_start(v_a, v_b)
    return concatenate([data, algorithm])


def _by_fourier(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    """The data's values and then the algorithm's, from the Fourier coefficients a and b, with t = len(T).

    Datum i gets Σ_{T ∋ i, t even} (a(T) - b(T)) / (t + 1) - Σ_{T ∋ i, t odd} (a(T) + b(T)) / t.
    The algorithm gets Σ_{t even} (a(T) - b(T)) / (t + 1).
    """

    def coefficients(v: BaseGame) -> Numbers:
        table = table_up_to_constant(v, exact)
        return fourier_coefficients(table - table[0])

    def odd_weight(t: int) -> Fraction:
        return Fraction(-1, t) if t % 2 == 1 else Fraction(0)

    def even_weight(t: int) -> Fraction:
        return Fraction(1, t + 1) if t % 2 == 0 else Fraction(0)

    a, b = coefficients(v_a), coefficients(v_b)
    total, gap = a + b, a - b
    data = by_member(total, odd_weight) + by_member(gap, even_weight)
    weights = exact_numbers([even_weight(t) for t in range(v_a.n + 1)]).to(gap.system)
    algorithm = (gap * weights[sizes(v_a.n)]).sum() + _head_start(v_a, v_b)
    return concatenate([data, algorithm])


def _head_start(v_a: BaseGame, v_b: BaseGame) -> Numbers:
    """v_a({}) - v_b({}). It all goes to the algorithm, and is added last so that floats lose no digits."""
    return empty_value_of(v_a) - empty_value_of(v_b)


METHODS = {"augmented": _by_augmented_game, "closed_form": _by_closed_form, "fourier": _by_fourier}


def learning_curves(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0, *, exact: bool = True) -> LearningCurves:
    """The mean score of the algorithm and of its baseline at each size of the data.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players. A number is a constant game.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    LearningCurves
        Both games' means over the coalitions of each size 0..n.

    Raises
    ------
    GameTheoryError
        If `v_a` is not a game, or `v_b` is neither a finite number nor a game on the same players.
    LimitError
        If a game is too large for its route: a table, or the counts of a vote or a typed game.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.learning_curves(gt.gallery.glove()).algorithm[2]
    Fraction(2, 3)
    """

    def curve(v: BaseGame) -> PlayerValues:
        means = summary_of(v, exact).gains_by_size() + empty_value_of(v)
        return SizeValues(means if exact else means.to("float"), Roster(range(v.n + 1)))

    return LearningCurves(*map(curve, algorithm_and_baseline(v_a, v_b)))


def stability_bound(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0) -> Scalar:
    """An upper bound on the algorithm's value, from the two games' stability constants.

    It is the corrected Lemma B.2 of Yona, Ghorbani and Zou.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players. A number is a constant game.

    Returns
    -------
    Fraction, float or SymPy expression
        The bound n * (stability(v_a) + stability(v_b)) / 2 + v_a({}) - v_b({}).

    Raises
    ------
    GameTheoryError
        If `v_a` is not a game, or `v_b` is neither a finite number nor a game on the same players.
    LimitError
        If the games are too large to tabulate.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.stability_bound(gt.gallery.glove())
    Fraction(3, 2)
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    return v_a.n * (stability(v_a) + stability(v_b)) / 2 + (v_a([]) - v_b([]))
