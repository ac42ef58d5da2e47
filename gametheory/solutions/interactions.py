"""Interaction indices. Each gives a coalition a share of the dividends of the coalitions that contain it.

At order k, the index of a coalition T is Σ_{S ⊇ T} share(len(T), len(S), k) d(S), where d(S) is the
Harsanyi dividend. To add an index, give its share in `SHARES`.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import sizes
from gametheory.cube.transforms import SUPERSETS, fourier_coefficients, transform
from gametheory.errors import GameTheoryError, LabelError, LimitError, described, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.conjunctions import Block, in_floats
from gametheory.games.expansions import MOST_PRODUCTS, collected, layers, require_few_products
from gametheory.games.interface import empty_value_of, require_game, table_up_to_constant
from gametheory.games.sparse import conjunctions_of
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import TABLE_PLAYERS, require_table
from gametheory.numeric.numbers import Numbers, concatenate, exact_numbers
from gametheory.numeric.validation import whole_number
from gametheory.results.exchange import Members, Origin, from_shapiq, is_from_shapiq, shapiq_values
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Coalition, Roster
from gametheory.results.listed import ListedValues, Listing
from gametheory.results.values import with_origin

MOST_TERMS = 1 << 22
_MOST_LISTED = 1 << 16  # past this, a sparse game's result leaves out the coalitions whose index is 0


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
_IN_SHAPIQ = {"sii": "SII", "ksii": "k-SII", "stii": "STII", "faith_shap": "FSII", "bii": "BII"}


class Interactions(ListedValues):
    """A value for each coalition of 1 to `order` players, indexed by any iterable of labels.

    `interactions` returns them, by rising size. For a large `DividendGame` or tree game, only single players
    and the coalitions whose value is not 0 are listed, and any other reads as 0.
    """

    def __init__(self, values: Numbers, roster: Roster, coalitions: Listing, order: int) -> None:
        super().__init__(values, roster, coalitions)
        self._order = order

    @property
    def order(self) -> int:
        """The size of the largest coalitions."""
        return self._order

    def _index(self, key: Coalition) -> int:
        members = tuple(self._roster.positions(key))
        if not 1 <= len(members) <= self._order:
            raise LabelError(f"These interactions are for 1 to {self._order} players, not {len(members)}.")
        return self._coalitions.find(members)

    def _by_members(self) -> dict[Members, float]:
        return dict(zip(self._coalitions, self._numbers.floats().tolist(), strict=True))

    def to_shapiq(self) -> Any:
        """These values as a `shapiq.InteractionValues`, for shapiq's plots. It knows players by position."""
        return shapiq_values(self._by_members(), len(self._roster), self._order, self._origin)

    def error_of(self, theirs: Any, /) -> "Interactions":
        """The interactions that shapiq found less these, coalition by coalition.

        Parameters
        ----------
        theirs : shapiq.InteractionValues
            Of the same index and order. A coalition that it does not list counts as 0.

        Returns
        -------
        Interactions
            The differences, in floats.

        Raises
        ------
        GameTheoryError
            If `theirs` is of another kind, index, order or number of players.
        """
        if not is_from_shapiq(theirs):
            raise GameTheoryError(f"theirs must be shapiq's InteractionValues, not {described(theirs)}.")
        ours, others = self._by_members(), from_shapiq(theirs, len(self._roster), self._order, self._origin)
        keys = sorted({*ours, *others}, key=lambda members: (len(members), members))
        errors = Numbers(np.array([others.get(key, 0.0) - ours.get(key, 0.0) for key in keys]), "float")
        listing = Listing([np.array(list(alike)) for _, alike in groupby(keys, len)])
        return with_origin(Interactions(errors, self._roster, listing, self._order), Origin("error"))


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

    References
    ----------
    M. Grabisch and M. Roubens. An axiomatic approach to the concept of interaction among players in
    cooperative games. International Journal of Game Theory 28 (1999).

    M. Sundararajan, K. Dhamdhere and A. Agarwal. The Shapley Taylor interaction index. PMLR 119 (2020).

    C.-P. Tsai, C.-K. Yeh and P. Ravikumar. Faith-Shap: the faithful Shapley interaction index. JMLR 24
    (2023).

    S. Bordt and U. von Luxburg. From Shapley values to generalized additive models and back. PMLR 206 (2023).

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
    blocks = conjunctions_of(v)
    if blocks is None or (n <= TABLE_PLAYERS and _products(blocks, order) > MOST_PRODUCTS):
        require_table(n)
        _require_few(_count(n, order, MOST_TERMS))
        coalitions, values = _of_table(table_up_to_constant(v, exact), n, share, order)
    else:
        zero = empty_value_of(v).scaled(0)
        if not exact:
            blocks, zero = in_floats(blocks), zero.to("float")
        coalitions, values = _of_conjunctions(blocks, zero, n, share, order)
    origin = Origin("interaction", _IN_SHAPIQ.get(index), empty_value_of(v))
    return with_origin(Interactions(values, roster_of(v), Listing(coalitions), order), origin)


def _of_table(
    table: Numbers, n: int, share: Callable[[int, int], Fraction], order: int
) -> tuple[list[Array], Numbers]:
    """The indices from the Fourier coefficients c, as Σ_{U ⊇ T} weight(len(T), len(U)) c(U).

    A character of degree u has the dividend (-2)**s on each of its subsets of size s, so

        weight(t, u) = Σ_{s = t..u} C(u - t, s - t) (-2)**s share(t, s).

    This spares floats the cancellation among dividends, which can be 2**n times the values.
    """
    coefficients = fourier_coefficients(table)
    coalitions = [_all_coalitions(n, t) for t in range(1, order + 1)]
    degrees = sizes(n)
    parts = []
    for t in range(1, order + 1):
        weights = [
            sum(math.comb(u - t, s - t) * (-2) ** s * share(t, s) for s in range(t, u + 1))
            for u in range(n + 1)
        ]
        sums = transform(coefficients * exact_numbers(weights).to(coefficients.system)[degrees], SUPERSETS)
        parts.append(sums[(1 << coalitions[t - 1]).sum(axis=1)])
    return coalitions, concatenate(parts)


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


def _all_coalitions(n: int, size: int) -> Array:
    return np.array(list(combinations(range(n), size)))


def _products(blocks: list[Block], order: int) -> int:
    """The number of pairs of a term and one of its subsets of 1 to `order` players, unless that is huge."""
    return sum(len(block) * _count(block.a + block.b, order, MOST_PRODUCTS) for block in blocks)


def _of_conjunctions(
    blocks: list[Block], zero: Numbers, n: int, share: Callable[[int, int], Fraction], order: int
) -> tuple[list[Array], Numbers]:
    """Hand each term out to its subsets of 1 to `order` players. `zero` is 0 in the game's number system."""

    def index(a: int, b: int, p: int, q: int) -> Fraction:
        # The term has the dividend (-1)**c on A with any c players of B. These must hold T's q players of B.
        parts = ((-1) ** c * math.comb(b - q, c - q) * share(p + q, a + c) for c in range(q, b + 1))
        return sum(parts, Fraction(0))

    count, products = _count(n, order, MOST_TERMS), _products(blocks, order)
    _require_few(min(count, products))
    require_few_products(products)
    found = {rows.shape[1]: [(rows, values)] for rows, values in layers(blocks, n, index, order)}
    for size in range(1, order + 1) if count <= _MOST_LISTED else [1]:
        rows = _all_coalitions(n, size)
        found.setdefault(size, []).append((rows, zero[np.zeros(len(rows), int)]))
    listed = [collected(found[size], n) for size in sorted(found)]
    return [rows for rows, _ in listed], concatenate([values for _, values in listed])
