"""Extended Shapley: credit shared between a learning algorithm and its data.

It is the Shapley value of the augmented game, in which a coalition is worth v_a of its data if it holds
the algorithm, and v_b of its data if not. See Yona, Ghorbani and Zou, "Who's responsible? Jointly
quantifying the contribution of the learning algorithm and data" (2021).
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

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
from gametheory.numeric.validation import read_numbers
from gametheory.properties import stability
from gametheory.results.arithmetic import Arithmetic, Operation, with_pandas
from gametheory.results.digits import number_text
from gametheory.results.exchange import Origin
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import (
    PlayerValues,
    SizeValues,
    html_columns,
    numbers_of,
    origin_of,
    pandas_columns,
    with_origin,
)
from gametheory.solutions.shapley import shapley


@dataclass(frozen=True, eq=False)
class ExtendedValues(Arithmetic):
    """The values of an algorithm and of its data, from `extended_shapley`.

    Together they sum to v_a(N) - v_b({}).
    """

    algorithm: Scalar
    """The algorithm's value."""
    data: PlayerValues
    """Each datum's value."""

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, ExtendedValues):
            return with_pandas(self, other, operator.eq)
        return self.algorithm == other.algorithm and self.data == other.data

    def __repr__(self) -> str:
        return f"algorithm: {number_text(self.algorithm)}\ndata:\n{self.data!r}"

    def _repr_html_(self) -> str:
        return html_columns({"value": with_algorithm(self)}, "Extended Shapley")

    def to_pandas(self) -> Any:
        """A pandas Series of the data's values, and last the algorithm's."""
        return with_algorithm(self).to_pandas()

    def to_latex(self) -> str:
        """A LaTeX `tabular` of the data's values, and last the algorithm's."""
        return with_algorithm(self).to_latex()

    def _mapped(self, change: Callable[[Numbers], Numbers]) -> "ExtendedValues":
        values = change(numbers_of(with_algorithm(self)))
        return ExtendedValues(values.item(-1), PlayerValues(values[:-1], roster_of(self.data)))

    def _paired(self, other: Any, operation: Operation) -> Any:
        if not isinstance(other, ExtendedValues):
            return NotImplemented
        order = [*roster_of(other.data).order_of(roster_of(self.data)), -1]
        return self._mapped(lambda ours: operation(ours, numbers_of(with_algorithm(other))[order]))

    def to_shap(self) -> Any:
        """A `shap.Explanation` with the algorithm as the last player. Its base value is v_b({})."""
        return with_algorithm(self).to_shap()

    def to_shapiq(self) -> Any:
        """A `shapiq.InteractionValues` with the algorithm as the last player."""
        return with_algorithm(self).to_shapiq()


def with_algorithm(values: ExtendedValues) -> PlayerValues:
    """The data's values, and then the algorithm's as that of one more player."""
    algorithm = read_numbers([values.algorithm], lambda _: "The algorithm's value")
    roster = roster_of(values.data).extended("algorithm")
    joined = PlayerValues(concatenate([numbers_of(values.data), algorithm]), roster)
    return with_origin(joined, origin_of(values.data))


@dataclass(frozen=True)
class LearningCurves:
    """Mean scores at each size 0..n, indexed by size. Their mean gap is the algorithm's value.

    `learning_curves` returns them.
    """

    algorithm: PlayerValues
    """The mean of v_a over the coalitions of each size."""
    baseline: PlayerValues
    """The mean of v_b over the coalitions of each size."""

    def __repr__(self) -> str:
        return f"algorithm, by size:\n{self.algorithm!r}\nbaseline, by size:\n{self.baseline!r}"

    def _repr_html_(self) -> str:
        return html_columns(vars(self), "Mean score by size")

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each size and a column for each curve."""
        return pandas_columns(vars(self))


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

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.stability_bound(gt.gallery.glove())
    Fraction(3, 2)
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    return v_a.n * (stability(v_a) + stability(v_b)) / 2 + (v_a([]) - v_b([]))


def _by_augmented_game(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    """The data's values and then the algorithm's, by the definition."""
    require_table(v_a.n + 1)
    centred = (game_from(table - table[0], roster_of(v_a)) for table in (table_of(v_a), table_of(v_b)))
    values = numbers_of(shapley(augmented_game(*centred), method="definition", exact=exact))
    return concatenate([values[:-1], values[-1] + _head_start(v_a, v_b)])


def _by_closed_form(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    """The data's values and then the algorithm's, from each game's summary.

    A datum gets Shapley's sum, with v_a's marginal contribution to a coalition of size s weighted by
    (s + 1) / (n + 1), and v_b's by the rest. These are half the weightings Beta(2, 1) and Beta(1, 2).
    The algorithm gets the mean, over the sizes 0..n, of the mean of v_a - v_b at that size.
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
