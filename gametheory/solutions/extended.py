"""Extended Shapley: credit shared between a learning algorithm and its data."""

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
from gametheory.results.display import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues, SizeValues, html_columns, numbers_of, pandas_columns
from gametheory.solutions.shapley import shapley


@dataclass(frozen=True)
class ExtendedValues:
    """Extended Shapley values. Together they sum to v_a(N) - v_b({})."""

    algorithm: Scalar
    """The algorithm's value."""
    data: PlayerValues
    """Each datum's value."""

    def __repr__(self) -> str:
        return f"algorithm: {number_text(self.algorithm)}\ndata:\n{self.data!r}"

    def _repr_html_(self) -> str:
        return html_columns({"value": with_algorithm(self)}, "Extended Shapley")

    def to_pandas(self) -> Any:
        """A pandas Series of the data's values, and last the algorithm's."""
        return with_algorithm(self).to_pandas()


def with_algorithm(values: ExtendedValues) -> PlayerValues:
    """The data's values, and then the algorithm's as that of one more player."""
    algorithm = read_numbers([values.algorithm], lambda _: "The algorithm's value")
    roster = roster_of(values.data).extended("algorithm")
    return PlayerValues(concatenate([numbers_of(values.data), algorithm]), roster)


@dataclass(frozen=True)
class LearningCurves:
    """Mean scores at each size 0..n, indexed by size. Their mean gap is the algorithm's value."""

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

    `v_a` and `v_b` score the algorithm and its baseline on each subset of the data; a number as `v_b`
    is a constant game. The default method, `"closed_form"`, takes each game's fastest route, which may
    need no table. `"augmented"` builds the game of n + 1 players, and `"fourier"` uses both games'
    Fourier coefficients. `exact=False` asks for floats.
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    method = "closed_form" if method is None else method
    require_choice("method", method, METHODS)
    values = METHODS[method](v_a, v_b, exact)
    values = values if exact else values.to("float")
    return ExtendedValues(algorithm=values.item(v_a.n), data=PlayerValues(values[: v_a.n], roster_of(v_a)))


def learning_curves(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0, *, exact: bool = True) -> LearningCurves:
    """The mean score of the algorithm and of its baseline at each size of the data."""

    def curve(v: BaseGame) -> PlayerValues:
        means = summary_of(v, exact).gains_by_size() + empty_value_of(v)
        return SizeValues(means if exact else means.to("float"), Roster(range(v.n + 1)))

    return LearningCurves(*map(curve, algorithm_and_baseline(v_a, v_b)))


def stability_bound(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0) -> Scalar:
    """An upper bound on the algorithm's value, from the two games' stability constants.

    It is n * (stability(v_a) + stability(v_b)) / 2 + v_a({}) - v_b({}): the corrected Lemma B.2.
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    return v_a.n * (stability(v_a) + stability(v_b)) / 2 + (v_a([]) - v_b([]))


def _by_augmented_game(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    require_table(v_a.n + 1)
    centred = (game_from(table - table[0], roster_of(v_a)) for table in (table_of(v_a), table_of(v_b)))
    values = numbers_of(shapley(augmented_game(*centred), method="definition", exact=exact))
    return concatenate([values[:-1], values[-1] + _head_start(v_a, v_b)])


def _by_closed_form(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    # In half of all orders the algorithm comes before a given datum, and those favour large coalitions.
    a, b = summary_of(v_a, exact), summary_of(v_b, exact)
    data = (a.mean_marginals(Beta(2, 1)) + b.mean_marginals(Beta(1, 2))).scaled(Fraction(1, 2))
    return concatenate([data, a.mean_gain(UNIFORM) - b.mean_gain(UNIFORM) + _head_start(v_a, v_b)])


def _by_fourier(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    tables = (table_up_to_constant(v, exact) for v in (v_a, v_b))
    a, b = (fourier_coefficients(table - table[0]) for table in tables)
    total, gap = a + b, a - b

    def even_weight(t: int) -> Fraction:
        return Fraction(1 - t % 2, t + 1)

    data = by_member(total, lambda t: Fraction(-(t % 2), t)) + by_member(gap, even_weight)
    weights = exact_numbers([even_weight(t) for t in range(v_a.n + 1)]).to(gap.system)
    return concatenate([data, (gap * weights[sizes(v_a.n)]).sum() + _head_start(v_a, v_b)])


def _head_start(v_a: BaseGame, v_b: BaseGame) -> Numbers:
    """The gap with no data. It goes to the algorithm, and is kept apart to spare the rest's digits."""
    return empty_value_of(v_a) - empty_value_of(v_b)


METHODS = {"augmented": _by_augmented_game, "closed_form": _by_closed_form, "fourier": _by_fourier}
