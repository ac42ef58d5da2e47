"""Tables with the bounds on their rounding that `numeric.tolerance` needs to compare them."""

from functools import partial

import numpy as np

from gametheory.cube.bitmasks import differences, player_count, singletons, subset_sums
from gametheory.cube.transforms import ZETA, transform
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.tolerance import errors_of, tracked, with_errors


def comparable(table: Numbers) -> Numbers:
    """A game's table, in which each float may have been rounded n times, as a sum over its members is.

    Such a sum may have cancelled. So if each player i adds at least m_i to every coalition, or takes at least
    that from every one, then v(S) counts as no smaller than the sum of its members' m_i.
    """
    n = player_count(len(table))

    def errors() -> Array:
        steps = map(partial(differences, table.epsilon * table.data), range(n))
        least = np.array([max(step.min(), -step.max(), 0.0) for step in steps])
        return np.asarray(n * np.maximum(errors_of(table), subset_sums(least)))

    return with_errors(table, errors)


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
