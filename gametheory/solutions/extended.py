"""Extended Shapley: credit shared between a learning algorithm and its data."""

from dataclasses import dataclass
from fractions import Fraction

from gametheory.arrays.bitmasks import sizes
from gametheory.arrays.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.arrays.transforms import fourier_coefficients
from gametheory.arrays.weightings import UNIFORM, Beta
from gametheory.errors import require_choice
from gametheory.games.base import BaseGame, table_of
from gametheory.games.enlarged import algorithm_and_baseline, augmented_game
from gametheory.properties import stability
from gametheory.results.display import number_text
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues
from gametheory.solutions.three_ways import by_member, shapley


@dataclass(frozen=True)
class ExtendedValues:
    """Extended Shapley values. Together they sum to v_a(N) - v_b({})."""

    algorithm: Scalar
    """The algorithm's value."""
    data: PlayerValues
    """Each datum's value."""

    def __repr__(self) -> str:
        return f"algorithm: {number_text(self.algorithm)}\ndata:\n{self.data!r}"


@dataclass(frozen=True)
class LearningCurves:
    """Mean scores at each size 0..n, indexed by size. Their mean gap is the algorithm's value."""

    algorithm: PlayerValues
    """The mean of v_a over the coalitions of each size."""
    baseline: PlayerValues
    """The mean of v_b over the coalitions of each size."""

    def __repr__(self) -> str:
        return f"algorithm, by size:\n{self.algorithm!r}\nbaseline, by size:\n{self.baseline!r}"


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
    return ExtendedValues(algorithm=values.item(v_a.n), data=PlayerValues(values[: v_a.n], v_a._roster))


def learning_curves(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0, *, exact: bool = True) -> LearningCurves:
    """The mean score of the algorithm and of its baseline at each size of the data."""

    def curve(v: BaseGame) -> PlayerValues:
        means = v._summary(exact).gains_by_size() + v._empty_value()
        return PlayerValues(means if exact else means.to("float"), Roster(range(v.n + 1)))

    return LearningCurves(*map(curve, algorithm_and_baseline(v_a, v_b)))


def stability_bound(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0) -> Scalar:
    """An upper bound on the algorithm's value, from the two games' stability constants.

    It is n * (stability(v_a) + stability(v_b)) / 2 + v_a({}) - v_b({}): the corrected Lemma B.2.
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    return v_a.n * (stability(v_a) + stability(v_b)) / 2 + (v_a([]) - v_b([]))


def _by_augmented_game(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    return shapley(augmented_game(v_a, v_b), method="definition", exact=exact)._all()


def _by_closed_form(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    # In half of all orders the algorithm comes before a given datum, and those favour large coalitions.
    a, b = v_a._summary(exact), v_b._summary(exact)
    data = (a.mean_marginals(Beta(2, 1)) + b.mean_marginals(Beta(1, 2))).scaled(Fraction(1, 2))
    head_start = v_a._empty_value() - v_b._empty_value()
    return concatenate([data, a.mean_gain(UNIFORM) - b.mean_gain(UNIFORM) + head_start])


def _by_fourier(v_a: BaseGame, v_b: BaseGame, exact: bool) -> Numbers:
    table_a, table_b = table_of(v_a, exact), table_of(v_b, exact)
    total = fourier_coefficients(table_a) + fourier_coefficients(table_b)
    gap = fourier_coefficients(table_a - table_b)

    def even_weight(t: int) -> Fraction:
        return Fraction(1 - t % 2, t + 1)

    data = by_member(total, lambda t: Fraction(-(t % 2), t)) + by_member(gap, even_weight)
    weights = exact_numbers([even_weight(t) for t in range(v_a.n + 1)]).to(gap.system)
    return concatenate([data, (gap * weights[sizes(v_a.n)]).sum()])


METHODS = {"augmented": _by_augmented_game, "closed_form": _by_closed_form, "fourier": _by_fourier}
