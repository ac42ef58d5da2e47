"""Interaction indices. Each gives a coalition a share of the dividends of the coalitions that contain it.

At order k, the index of a coalition T is Σ_{S ⊇ T} share(len(T), len(S), k) d(S), where d(S) is the
Harsanyi dividend. To add an index, give its share in `SHARES`.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from gametheory.cube.bitmasks import mask_of, sizes
from gametheory.cube.transforms import SUPERSETS, fourier_coefficients, transform
from gametheory.errors import GameTheoryError, LabelError, LimitError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.dividend import SparseDividends, sparse_dividends, sums_at
from gametheory.games.interface import require_game, table_up_to_constant
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.numeric.validation import whole_number
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Coalition, Label, Roster, coalition_text
from gametheory.results.values import LabelledValues

MOST_TERMS = 1 << 22
_MOST_LISTED = 1 << 16  # past this, a sparse game's result lists only the coalitions that can be non-zero

_UNLISTED = -1  # the index of a coalition that such a result leaves out

Members = tuple[int, ...]


@cache
def _bernoulli(j: int) -> Fraction:
    """The Bernoulli number B_j, with B_1 = -1/2, from Σ_{k <= j} C(j + 1, k) B_k = 0."""
    if j == 0:
        return Fraction(1)
    earlier = sum((math.comb(j + 1, k) * _bernoulli(k) for k in range(j)), Fraction(0))
    return -earlier / (j + 1)


def _shapley(t: int, s: int, k: int) -> Fraction:
    """The Shapley interaction index of Grabisch and Roubens."""
    return Fraction(1, s - t + 1)


def _banzhaf(t: int, s: int, k: int) -> Fraction:
    """The Banzhaf interaction index."""
    return Fraction(1, 2 ** (s - t))


def _shapley_taylor(t: int, s: int, k: int) -> Fraction:
    """The Shapley-Taylor index of Sundararajan, Dhamdhere and Agarwal.

    Below the top order a coalition keeps its own dividend. The top order shares the rest equally.
    """
    if t == k:
        return Fraction(1, math.comb(s, k))
    return Fraction(1 if s == t else 0)


def _k_shapley(t: int, s: int, k: int) -> Fraction:
    """The k-Shapley values of Bordt and von Luxburg.

    T gets B_j times the Shapley interaction index of each superset with j more players, up to size k.
    """
    terms = (_bernoulli(j) * math.comb(s - t, j) / (s - t - j + 1) for j in range(min(k, s) - t + 1))
    return sum(terms, Fraction(0))


def _faithful(t: int, s: int, k: int) -> Fraction:
    """The Faith-Shap index of Tsai, Yeh and Ravikumar."""
    if s <= k:
        return Fraction(1 if s == t else 0)
    numerator = (-1) ** (k - t) * t * math.comb(k, t) * math.comb(s - 1, k)
    return Fraction(numerator, (k + t) * math.comb(s + k - 1, k + t))


# The share that a coalition of size t gets of the dividend of a superset of size s, at order k.
SHARES: dict[str, Callable[[int, int, int], Fraction]] = {
    "sii": _shapley,
    "ksii": _k_shapley,
    "stii": _shapley_taylor,
    "faith_shap": _faithful,
    "bii": _banzhaf,
}


class Interactions(LabelledValues[tuple[Label, ...]]):
    """A value for each coalition of 1 to `order` players, indexed by any iterable of labels.

    `interactions` returns them, by rising size. For a large `DividendGame`, only single players and the
    coalitions that can be non-zero are listed, and any other reads as 0.
    """

    _key_name = "coalition"

    def __init__(self, values: Numbers, roster: Roster, coalitions: Sequence[Members], order: int) -> None:
        super().__init__(values, roster)
        self._coalitions, self._order = coalitions, order

    @cached_property
    def _places(self) -> dict[Members, int]:
        return {members: k for k, members in enumerate(self._coalitions)}

    def _key(self, index: int) -> tuple[Label, ...]:
        return tuple(self._roster.labels[i] for i in self._coalitions[index])

    def _key_text(self, index: int) -> str:
        return coalition_text(self._key(index))

    def _index(self, key: Coalition) -> int:
        members = tuple(self._roster.positions(key))
        if not 1 <= len(members) <= self._order:
            raise LabelError(f"These interactions are for 1 to {self._order} players, not {len(members)}.")
        return self._places.get(members, _UNLISTED)

    def _value(self, index: int) -> Scalar:
        if index == _UNLISTED:
            return self._numbers[0].scaled(0).item()  # 0, in the number system of the others
        return self._numbers.item(index)


def interactions(v: BaseGame, /, index: str, order: int, *, exact: bool = True) -> Interactions:
    """An interaction index for every coalition of 1 to `order` players, as shapiq defines it.

    Parameters
    ----------
    v : BaseGame
        The game.
    index : {"sii", "ksii", "stii", "faith_shap", "bii"}
        In turn: Shapley, k-Shapley values, Shapley-Taylor, Faith-Shap and Banzhaf. The middle three sum
        to v(N) - v({}).
    order : int
        The size of the largest coalitions, from 1 to n.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    Interactions
        The index of each coalition.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `index` is unknown, or `order` is not a whole number from 1 to n.
    LimitError
        If the game needs a table and is too large for one, or there are over 2**22 interactions.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.interactions(gt.gallery.glove(), "sii", 2)["Alice", "Bob"]
    Fraction(-1, 2)
    """
    require_choice("index", index, SHARES)
    n = require_game(v).n
    order = whole_number(order, "order", 1)
    if order > n:
        raise GameTheoryError(f"order must be a whole number from 1 to the {n} players, not {order}.")
    share = cache(lambda t, s: SHARES[index](t, s, order))
    sparse = sparse_dividends(v)
    if sparse is not None:
        return _of_sparse(sparse if exact else sparse.in_floats(), roster_of(v), share, order)
    return _of_table(table_up_to_constant(v, exact), roster_of(v), share, order)


def _of_table(
    table: Numbers, roster: Roster, share: Callable[[int, int], Fraction], order: int
) -> Interactions:
    """The indices from the Fourier coefficients c, as Σ_{U ⊇ T} weight(len(T), len(U)) c(U).

    A character of degree u has the dividend (-2)**s on each of its subsets of size s, so

        weight(t, u) = Σ_{s = t..u} C(u - t, s - t) (-2)**s share(t, s).

    This spares floats the cancellation among dividends, which can be 2**n times the values.
    """
    n = len(roster)
    coefficients = fourier_coefficients(table)
    _require_few(_count(n, order, MOST_TERMS))
    coalitions = _all_coalitions(n, order)
    masks = np.array([mask_of(members) for members in coalitions])
    degrees = sizes(n)
    parts = []
    for t in range(1, order + 1):
        weights = [
            sum(math.comb(u - t, s - t) * (-2) ** s * share(t, s) for s in range(t, u + 1))
            for u in range(n + 1)
        ]
        sums = transform(coefficients * exact_numbers(weights).to(coefficients.system)[degrees], SUPERSETS)
        parts.append(sums[masks[np.bitwise_count(masks) == t]])
    return Interactions(concatenate(parts), roster, coalitions, order)


def _count(n: int, order: int, enough: int) -> int:
    """The number of coalitions of 1 to `order` of n players, or some number past `enough`."""
    total = 0
    for t in range(1, min(order, n) + 1):
        total += math.comb(n, t)
        if total > enough:
            break
    return total


def _require_few(count: int) -> None:
    if count > MOST_TERMS:
        raise LimitError(f"This needs more than the limit of {MOST_TERMS:,} interactions. Lower the order.")


def _all_coalitions(n: int, order: int) -> list[Members]:
    return [members for t in range(1, order + 1) for members in combinations(range(n), t)]


def _of_sparse(
    sparse: SparseDividends, roster: Roster, share: Callable[[int, int], Fraction], order: int
) -> Interactions:
    """Hand each listed dividend out to its coalition's subsets of 1 to `order` players."""
    _require_few(sum(_count(len(x), order, MOST_TERMS) for x in sparse.coalitions))
    # Payment p gives the coalition receivers[p] the share shares[p] of dividend number sources[p].
    receivers, sources, shares = [], [], []
    for k, whole in enumerate(sparse.coalitions):
        for t in range(1, min(order, len(whole)) + 1):
            for part in combinations(whole, t):
                receivers.append(part)
                sources.append(k)
                shares.append(share(t, len(whole)))
    can_list_all = _count(sparse.n, order, _MOST_LISTED) <= _MOST_LISTED
    listed = _all_coalitions(sparse.n, order if can_list_all else 1)
    coalitions = sorted({*listed, *receivers}, key=lambda members: (len(members), members))
    places = {members: k for k, members in enumerate(coalitions)}
    payments = sparse.amounts[np.array(sources, dtype=int)] * exact_numbers(shares)
    totals = sums_at(payments, np.array([places[part] for part in receivers], dtype=int), len(coalitions))
    return Interactions(totals, roster, coalitions, order)
