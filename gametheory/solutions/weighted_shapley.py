"""The weighted Shapley value, for players who have unequal positive weights."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.cube.member_sums import sums_by_member
from gametheory.cube.transforms import dividend_coefficients
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.dividend import sparse_dividends, sums_at
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.numeric.numbers import Numbers, Scalar, exact_numbers
from gametheory.numeric.validation import as_typed, read_number
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues
from gametheory.solutions.division import divided
from gametheory.solutions.per_player import in_player_order


def weighted_shapley(
    v: BaseGame, /, weights: Iterable[Scalar] | Mapping[Any, Scalar], *, exact: bool = True
) -> PlayerValues:
    """Each dividend shared among its coalition in proportion to positive `weights`.

    `weights` is a list in player order, or a mapping from labels. Float weights give floats.

    >>> from gametheory import gallery
    >>> list(weighted_shapley(gallery.everyone_needed(), [1, 3]))
    [Fraction(1, 2), Fraction(3, 2)]
    """
    given = in_player_order(weights, roster_of(require_game(v)), "weights")
    typed = [as_typed(w, f"The weight of {label!r}") for label, w in zip(v.players, given, strict=True)]
    if (least := min(typed)) <= 0:
        raise GameTheoryError(
            f"The weight of {v.players[typed.index(least)]!r} is {least}, and it must be positive."
        )
    exact = exact and not any(isinstance(read_number(w, "A weight"), float) for w in given)
    whole = exact_numbers(typed).data.astype(object)
    whole = whole.astype(np.int64) if whole.sum() < 1 << 62 else whole
    if sparse := sparse_dividends(v):
        totals = np.array([whole[list(members)].sum() for members in sparse.coalitions], dtype=whole.dtype)
        rates = divided((sparse if exact else sparse.in_floats()).amounts, totals)
        sums = sums_at(rates[sparse.owners], sparse.members, v.n)
    else:
        dividends = dividend_coefficients(table_up_to_constant(v, exact))
        sums = divided(dividends, np.maximum(subset_sums(whole), 1)).linear(sums_by_member, len(dividends))
    return PlayerValues(sums * Numbers(whole, "exact"), roster_of(v))
