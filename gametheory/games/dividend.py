"""Games given by a short list of Harsanyi dividends d(T), with v(S) = Σ_{T ⊆ S} d(T)."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import chain
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import mask_of
from gametheory.cube.comparisons import summed_dividends
from gametheory.cube.size_sums import Summary
from gametheory.cube.weightings import Weighting, binomial_bits
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_integers, exact_numbers
from gametheory.numeric.scatter import sums_at
from gametheory.numeric.symbols import substituted
from gametheory.numeric.validation import read_numbers
from gametheory.results.labels import Label, PlayersLike, coalition_text

_BATCH_ENTRIES = 1 << 22
_MOST_CURVE_BITS = 1 << 30
_BITS_PER_ENTRY = 1000  # the work on any entry at all is about that on so many bits


class DividendGame(BaseGame):
    """The game in which a coalition earns the dividend of each listed coalition that it contains.

    Coalitions left out of `dividends` have dividend 0. Semivalues, Extended Shapley, weighted Shapley,
    Owen's value, interactions, Fourier coefficients, the spectrum and the squared Hodge residuals all work
    on the list itself, and need no table.

    Parameters
    ----------
    dividends : mapping
        A number for each listed coalition, which is a tuple or a frozenset of labels.
    players : int or iterable of labels
        A count n, for the players 0..n-1, or distinct labels.

    Raises
    ------
    GameTheoryError
        If `dividends` is not a mapping, lists a coalition twice, names an unknown player or holds anything
        but finite real numbers, or if `players` is not valid.
    LimitError
        If the count of players is over 10,000,000.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.shapley(gt.DividendGame({(0, 9999): 6, (0, 1, 2): 12}, 10_000))[0]
    Fraction(7, 1)
    """

    def __init__(self, dividends: Mapping[Any, Scalar], /, players: PlayersLike) -> None:
        super().__init__(players)
        if not hasattr(dividends, "items"):
            raise GameTheoryError(f"dividends must map coalitions to numbers, not {dividends!r:.60}.")
        given: dict[tuple[int, ...], Scalar] = {(): 0}
        seen = set()
        for coalition, amount in dividends.items():
            members = tuple(self._roster.positions(coalition))
            if members in seen:
                raise GameTheoryError(f"{self._name(members)} is given twice. List each coalition once.")
            seen.add(members)
            given[members] = amount
        coalitions = list(given)
        amounts = read_numbers(given.values(), lambda k: self._name(coalitions[k]))
        kept = np.flatnonzero(amounts.data[1:]) + 1  # entry 0 is the empty coalition's, and is kept apart
        self._constant = amounts[0]
        self._dividends = SparseDividends([coalitions[k] for k in kept], amounts[kept], self.n)

    def _name(self, members: tuple[int, ...]) -> str:
        return f"The dividend of {coalition_text(self.players[i] for i in members)}"

    @property
    def dividends(self) -> dict[tuple[Label, ...], Scalar]:
        """The dividends that are not 0, under their coalitions."""
        listed = zip(self._dividends.coalitions, self._dividends.amounts.array().tolist(), strict=True)
        found: dict[tuple[Label, ...], Scalar] = {}
        if self._constant.data[0]:
            found[()] = self._constant.item()
        for members, amount in listed:
            found[tuple(self.players[i] for i in members)] = amount
        return found

    def subs(self, replacements: Mapping[Any, Scalar], /) -> "DividendGame":
        amounts = substituted(concatenate([self._constant, self._dividends.amounts]), replacements)
        coalitions = [
            tuple(self.players[i] for i in members) for members in [(), *self._dividends.coalitions]
        ]
        return DividendGame(dict(zip(coalitions, amounts.array(), strict=True)), self.players)

    def _values(self, rows: Array) -> Numbers:
        step = max(1, _BATCH_ENTRIES // max(1, len(self._dividends.members)))
        batches = [self._dividends.earned_by(rows[k : k + step]) for k in range(0, len(rows), step)]
        return concatenate(batches) + self._constant

    def _empty_value(self) -> Numbers:
        return self._constant

    def _table(self) -> Numbers:
        require_table(self.n)
        masks = [0, *map(mask_of, self._dividends.coalitions)]
        amounts = concatenate([self._constant, self._dividends.amounts])
        return summed_dividends(sums_at(amounts, np.array(masks), 1 << self.n))

    def _definition(self, calls: int) -> object:
        listed = zip(self._dividends.coalitions, self._dividends.amounts.floats(), strict=True)
        return "dividends", self._constant, dict(listed)

    def _details(self, calls: int) -> object:
        coalitions = self._dividends.coalitions
        return self._dividends.amounts[sorted(range(len(coalitions)), key=coalitions.__getitem__)]

    def _summary(self, exact: bool) -> Summary:
        return self._dividends if exact else self._dividends.in_floats()


@dataclass(frozen=True)
class SparseDividends:
    """Dividends of non-empty coalitions, each a rising tuple of positions. A coalition may repeat."""

    coalitions: list[tuple[int, ...]]
    amounts: Numbers
    n: int

    @cached_property
    def sizes(self) -> Array:
        return np.fromiter(map(len, self.coalitions), np.int64, len(self.coalitions))

    @cached_property
    def members(self) -> Array:
        """The members of all coalitions, one coalition after another."""
        return np.fromiter(chain.from_iterable(self.coalitions), np.int64)

    @cached_property
    def owners(self) -> Array:
        """The coalition behind each entry of `members`."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def in_floats(self) -> "SparseDividends":
        return SparseDividends(self.coalitions, self.amounts.to("float"), self.n)

    def earned_by(self, rows: Array) -> Numbers:
        """The sum of the dividends inside each row of a boolean matrix."""
        starts = np.cumsum(self.sizes) - self.sizes
        contains = np.logical_and.reduceat(rows[:, self.members], starts, axis=1)  # [row, coalition]
        row, coalition = np.nonzero(contains)
        return sums_at(self.amounts[coalition], row, len(rows))

    def scaled_by_size(self, factor: Callable[[int], Fraction]) -> Numbers:
        """Each dividend times a factor that depends on its coalition's size."""
        distinct, places = np.unique(self.sizes, return_inverse=True)
        factors = exact_numbers([factor(t) for t in distinct.tolist()])
        return self.amounts * factors.to(self.amounts.system)[places]

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        # Player i's marginal contribution holds d(T) when T holds i and its other t - 1 members have joined.
        shares = self.scaled_by_size(lambda t: weighting.chance(t - 1, 0))
        return sums_at(shares[self.owners], self.members, self.n)

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return self.scaled_by_size(lambda t: weighting.chance(t, 0)).sum()

    def gains_by_size(self) -> Numbers:
        totals = sums_at(self.amounts, self.sizes, self.n + 1)
        sizes = np.unique(self.sizes).tolist()
        if totals.system == "float":
            containment = _containment_in_floats
        else:
            _require_modest_containment(sizes, self.n)
            containment = _containment
        return reduce(Numbers.__add__, (totals[t] * containment(t, self.n) for t in sizes), totals.scaled(0))


def _containment(t: int, n: int) -> Numbers:
    """The share of the coalitions of each size s = 0..n that contain t named players: C(s, t) / C(n, t)."""
    ways = [0] * t + [1]
    for s in range(t + 1, n + 1):
        ways.append(ways[-1] * s // (s - t))
    return exact_integers(ways, ways[-1])


def _containment_in_floats(t: int, n: int) -> Numbers:
    """The same shares from s = n down. The step from s to s - 1 multiplies them by (s - t) / s."""
    sizes = np.arange(n, 0, -1)
    shares = np.cumprod(np.maximum(sizes - t, 0) / sizes)
    return Numbers(np.append(shares[::-1], 1.0), "float")


def _require_modest_containment(sizes: list[int], n: int) -> None:
    """Refuse exact shares that are too long. Their denominator divides Π_t C(n, t), and lcm(1..n) < 3**n."""
    bits = min(sum(binomial_bits(n, t) for t in sizes), n * math.log2(3))
    if n * bits > _MOST_CURVE_BITS or len(sizes) * n * (bits + _BITS_PER_ENTRY) > 64 * _MOST_CURVE_BITS:
        raise LimitError(
            f"Exact means at each of {n + 1:,} sizes, with up to {bits * math.log10(2):,.0f} digits each, "
            "are past the limit. Pass exact=False for floats."
        )
