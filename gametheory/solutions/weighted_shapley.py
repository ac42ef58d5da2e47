"""The weighted Shapley value, for players who have unequal positive weights.

With Harsanyi dividends d(T) and w(T) the total weight of T, player i gets w_i Σ_{T ∋ i} d(T) / w(T).
See Kalai and Samet, "On weighted Shapley values" (1987).
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.cube.member_sums import sums_by_member
from gametheory.cube.transforms import dividend_coefficients
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.games.sparse import sparse_dividends
from gametheory.numeric.numbers import Numbers, Scalar, exact_numbers
from gametheory.numeric.scatter import sums_at
from gametheory.numeric.validation import as_typed, is_float
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import in_player_order
from gametheory.results.values import PlayerValues
from gametheory.solutions.division import divided


def weighted_shapley(
    v: BaseGame, /, weights: Iterable[Scalar] | Mapping[Any, Scalar], *, exact: bool = True
) -> PlayerValues:
    """Each dividend shared among its coalition in proportion to positive `weights`.

    Parameters
    ----------
    v : BaseGame
        The game.
    weights : iterable or mapping
        A list in player order, or a mapping from labels. Float weights give floats.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    PlayerValues
        The weighted Shapley values, which sum to v(N) - v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `weights` does not give a positive number for each player.
    LimitError
        If the game needs a table and is too large for one, or the exact denominators grow too long.

    References
    ----------
    E. Kalai and D. Samet. On weighted Shapley values. International Journal of Game Theory 16 (1987).

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.weighted_shapley(gt.gallery.everyone_needed(), [1, 3]))
    [Fraction(1, 2), Fraction(3, 2)]
    """
    given = in_player_order(weights, roster_of(require_game(v)), "weights")
    typed = [as_typed(w, f"The weight of {label!r}") for label, w in zip(v.players, given, strict=True)]
    least = min(typed)
    if least <= 0:
        raise GameTheoryError(
            f"The weight of {v.players[typed.index(least)]!r} is {least}, and it must be positive."
        )
    exact = exact and not any(map(is_float, given))
    whole = exact_numbers(typed).data.astype(object)  # only the ratios matter, so the numerators will do
    if whole.sum() < 2**62:
        whole = whole.astype(np.int64)
    sparse = sparse_dividends(v)
    if sparse is not None:
        if not exact:
            sparse = sparse.in_floats()
        totals = np.array([whole[list(members)].sum() for members in sparse.coalitions], dtype=whole.dtype)
        rates = divided(sparse.amounts, totals)
        sums = sums_at(rates[sparse.owners], sparse.members, v.n)
    else:
        dividends = dividend_coefficients(table_up_to_constant(v, exact))
        # The empty coalition pays no one, and must not divide by 0.
        totals = np.maximum(subset_sums(whole), 1)
        sums = divided(dividends, totals).linear(sums_by_member, len(dividends))
    return PlayerValues(sums * Numbers(whole, "exact"), roster_of(v))
