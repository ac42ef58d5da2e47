"""Tables with the bounds on their rounding that `numeric.tolerance` needs to compare them."""

from functools import partial

import numpy as np

from gametheory.cube.bitmasks import differences, player_count, singletons, subset_sums
from gametheory.cube.transforms import ZETA, transform
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.tolerance import Rounded, errors_of, lost_digits, tracked, with_errors


def comparable(table: Numbers) -> Numbers:
    """A game's table, in which each float may have been rounded n times, as a sum over its members is.

    A table of whole numbers is exact, wherever its type would have had room for eighths.
    """
    if table.system != "float":
        return table
    sizes = np.abs(table.data)
    errors = np.maximum(errors_of(table), lost_digits(table.data))
    errors = np.maximum(errors, _cancelled(table))
    if not isinstance(table, Rounded) and (sizes == np.floor(sizes)).all():
        errors[errors < 1 / 4] = 0
    return Rounded(table, player_count(len(table)) * errors)


def _cancelled(table: Numbers) -> Array:
    """The rounding of terms that cancel within a worth, as 0.1, 0.2 and -0.3 do in an additive game.

    If player i adds at least m_i to every coalition, or takes that from every one, then m_i is such a term.
    """
    steps = map(partial(differences, table.epsilon * table.data), range(player_count(len(table))))
    return subset_sums(np.array([max(step.min(), -step.max(), 0.0) for step in steps]))


def coalition_sums(amounts: Numbers) -> Numbers:
    """The table of x(S) = Σ_{i in S} x_i."""
    return with_errors(amounts.linear(subset_sums, len(amounts)), lambda: subset_sums(errors_of(amounts)))


def beyond_members(table: Numbers) -> Numbers:
    """The table of v(S) - Σ_{i in S} v({i})."""
    return tracked(table) - coalition_sums(table[singletons(player_count(len(table)))])


def summed_dividends(dividends: Numbers) -> Numbers:
    """The table of v(S) = Σ_{T ⊆ S} d(T)."""
    return with_errors(
        transform(dividends, ZETA), lambda: transform(Numbers(errors_of(dividends), "float"), ZETA).data
    )
