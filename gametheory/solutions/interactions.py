"""Interaction indices. Each gives a coalition a share of the dividends of the coalitions that contain it."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from gametheory.cube.bitmasks import sizes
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

Members = tuple[int, ...]


@cache
def _bernoulli(j: int) -> Fraction:
    return (
        -sum((math.comb(j + 1, k) * _bernoulli(k) for k in range(j)), Fraction(0)) / (j + 1)
        if j
        else Fraction(1)
    )


def _k_shapley(t: int, s: int, k: int) -> Fraction:
    return sum(
        (_bernoulli(j) * math.comb(s - t, j) / (s - t - j + 1) for j in range(min(k, s) - t + 1)), Fraction(0)
    )


def _faithful(t: int, s: int, k: int) -> Fraction:
    if s <= k:
        return Fraction(s == t)
    return Fraction(
        (-1) ** (k - t) * t * math.comb(k, t) * math.comb(s - 1, k), (k + t) * math.comb(s + k - 1, k + t)
    )


# The share that a coalition of size t gets of the dividend of a superset of size s, at order k.
SHARES: dict[str, Callable[[int, int, int], Fraction]] = {
    "sii": lambda t, s, k: Fraction(1, s - t + 1),
    "ksii": _k_shapley,
    "stii": lambda t, s, k: Fraction(1, math.comb(s, k)) if t == k else Fraction(s == t),
    "faith_shap": _faithful,
    "bii": lambda t, s, k: Fraction(1, 2 ** (s - t)),
}


class Interactions(LabelledValues[tuple[Label, ...]]):
    """A value for each coalition of 1 to `order` players, indexed by any iterable of labels."""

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
        return self._places.get(members, -1)

    def _value(self, index: int) -> Scalar:
        return self._numbers.item(index) if index >= 0 else self._numbers[0].scaled(0).item()


def interactions(v: BaseGame, /, index: str, order: int, *, exact: bool = True) -> Interactions:
    """An interaction index for every coalition of 1 to `order` players, as shapiq defines it.

    `index` is `"sii"` (Shapley), `"ksii"` (k-Shapley values), `"stii"` (Shapley-Taylor), `"faith_shap"` or
    `"bii"` (Banzhaf). The middle three sum to v(N) - v({}). `exact=False` asks for floats.

    >>> from gametheory import gallery
    >>> interactions(gallery.glove(), "sii", 2)["Alice", "Bob"]
    Fraction(-1, 2)
    """
    require_choice("index", index, SHARES)
    n = require_game(v).n
    order = whole_number(order, "order", 1)
    if order > n:
        raise GameTheoryError(f"order must be a whole number from 1 to the {n} players, not {order}.")
    share = cache(lambda t, s: SHARES[index](t, s, order))
    if sparse := sparse_dividends(v):
        return _of_sparse(sparse if exact else sparse.in_floats(), roster_of(v), share, order)
    coefficients = fourier_coefficients(table_up_to_constant(v, exact))
    _require_few(_count(n, order, MOST_TERMS))
    coalitions = _all_coalitions(n, order)
    masks, degrees, parts = np.array([sum(1 << i for i in x) for x in coalitions]), sizes(n), []
    for t in range(1, order + 1):
        # A character of degree u has the dividend (-2)**s on each subset of size s. Going through the
        # characters spares floats the cancellation among dividends, which can be 2**n times the values.
        weights = [
            sum(math.comb(u - t, s - t) * (-2) ** s * share(t, s) for s in range(t, u + 1))
            for u in range(n + 1)
        ]
        sums = transform(coefficients * exact_numbers(weights).to(coefficients.system)[degrees], SUPERSETS)
        parts.append(sums[masks[np.bitwise_count(masks) == t]])
    return Interactions(concatenate(parts), roster_of(v), coalitions, order)


def _count(n: int, order: int, enough: int) -> int:
    """The number of coalitions of 1 to `order` of n players, or some number past `enough`."""
    total = 0
    for t in range(1, min(order, n) + 1):
        if (total := total + math.comb(n, t)) > enough:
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
    _require_few(sum(_count(len(x), order, MOST_TERMS) for x in sparse.coalitions))
    shares = [
        (part, k, share(t, len(whole)))
        for k, whole in enumerate(sparse.coalitions)
        for t in range(1, min(order, len(whole)) + 1)
        for part in combinations(whole, t)
    ]
    listed = _all_coalitions(sparse.n, order if _count(sparse.n, order, _MOST_LISTED) <= _MOST_LISTED else 1)
    coalitions = sorted({*listed, *(part for part, _, _ in shares)}, key=lambda x: (len(x), x))
    places = {members: k for k, members in enumerate(coalitions)}
    amounts = sparse.amounts[np.array([k for _, k, _ in shares], dtype=int)] * exact_numbers(
        [x for _, _, x in shares]
    )
    totals = sums_at(amounts, np.array([places[part] for part, _, _ in shares], dtype=int), len(coalitions))
    return Interactions(totals, roster, coalitions, order)
