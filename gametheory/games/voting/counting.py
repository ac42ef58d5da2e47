"""Exact counts of a weighted vote's winning coalitions and swings, by coalition size.

A voter swings a coalition of the others that loses without the voter and wins with it. Three routes
count them: one suits few distinct weights, one a small quota, and one few voters.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gametheory.cube.bitmasks import membership, sizes, subset_sums
from gametheory.cube.size_sums import SumsBySize
from gametheory.cube.weightings import binomials
from gametheory.games.typed.head_counts import grid_cost, grid_summary, outer_sum
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_integers
from gametheory.numeric.rounding import ceiling_quotient

_INT64_VOTERS = 66  # the largest n for which int64 holds comb(n, n // 2)
_HALVED_VOTERS = 40
_MOST_BYTES = 1 << 30
_MOST_GRID_VOTERS = 20_000


@dataclass(frozen=True)
class Vote:
    """Distinct whole weights in rising order, how many voters have each, and each voter's kind.

    The quota lies between 1 and the total weight.
    """

    weights: list[int]
    counts: list[int]
    kinds: Array
    quota: int

    @property
    def total(self) -> int:
        """The weight of all voters together."""
        return sum(w * count for w, count in zip(self.weights, self.counts, strict=True))

    def dual(self) -> "Vote":
        """The vote that a coalition wins when it can block this one."""
        return Vote(self.weights, self.counts, self.kinds, self.total - self.quota + 1)

    def weight_array(self) -> Array:
        """The weights, in a type that holds their total."""
        return np.array(self.weights, dtype=np.int64 if self.total < 1 << 62 else object)


def reduced_vote(weights: list[int], quota: int) -> Vote:
    """The same game in the smallest numbers that capping and a common factor give."""
    capped = [min(w, quota) for w in weights]
    unit = math.gcd(*capped)
    distinct = sorted(set(capped))
    kind_of = {w: kind for kind, w in enumerate(distinct)}
    kinds = np.array([kind_of[w] for w in capped])
    counts = np.bincount(kinds).tolist()
    return Vote([w // unit for w in distinct], counts, kinds, ceiling_quotient(quota, unit))


def cheapest_count(vote: Vote) -> tuple[float, Callable[[Vote], SumsBySize]]:
    """A rough guess of the quickest route's nanoseconds, and that route.

    The guess is infinite if no route fits in memory.
    """
    n = len(vote.kinds)
    costs: dict[Callable[[Vote], SumsBySize], float] = {count_by_grid: math.inf}
    if n <= _MOST_GRID_VOTERS:
        head_counts = math.prod(count + 1 for count in vote.counts)
        bits_each = n + 500
        if head_counts * bits_each < 8 * _MOST_BYTES:
            costs[count_by_grid] = grid_cost(vote.counts)
    cells = n * min(vote.quota, vote.dual().quota)
    if n <= _INT64_VOTERS:
        cell_bytes, cell_cost = 8, 1
    else:  # the counts are Python integers of up to n bits
        cell_bytes, cell_cost = 40 + n // 16, 20 + n // 20
    if cells * cell_bytes <= _MOST_BYTES:
        costs[count_by_weight] = cells * cell_cost * (n - max(vote.counts) + 2) // 2
    if n <= _HALVED_VOTERS:
        costs[count_by_halves] = 100_000 + 60 * n * 2 ** (n / 2)
    route = min(costs, key=costs.__getitem__)
    return costs[route], route


def count_by_grid(vote: Vote) -> SumsBySize:
    """Decide the vote for every head count of the kinds."""
    weights = vote.weight_array()
    axes = [np.arange(count + 1) * weights[k : k + 1] for k, count in enumerate(vote.counts)]
    wins = outer_sum(axes) >= vote.quota
    return grid_summary(Numbers(wins.astype(np.int64), "exact"), vote.kinds)


def count_by_weight(vote: Vote) -> SumsBySize:
    """Count coalitions by size and weight, up to the quota or the blocking quota, whichever is less."""
    n = len(vote.kinds)
    smaller = min(vote, vote.dual(), key=lambda option: option.quota)
    lighter = _at_most(smaller)
    swings = np.stack([_swings(lighter, w) for w in vote.weights])
    if smaller is vote:
        wins = exact_integers(binomials(n)) - Numbers(lighter[:, -1], "exact")
        return SumsBySize(wins, Numbers(swings, "exact"), vote.kinds)
    # S wins exactly when its complement loses the dual vote, so the counts hold with the sizes reversed.
    wins = Numbers(lighter[::-1, -1].copy(), "exact")
    return SumsBySize(wins, Numbers(swings[:, ::-1], "exact"), vote.kinds)


def _at_most(vote: Vote) -> Array:
    """Entry [s, x] counts the coalitions of size s that weigh at most x, for x below the quota.

    It is the coefficient of y**s z**x in the generating function Π_i (1 + y z**w_i) / (1 - z). Each voter
    multiplies the table by one factor.
    """
    n, quota = len(vote.kinds), vote.quota
    table = np.zeros((n + 1, quota), dtype=np.int64 if n <= _INT64_VOTERS else object)
    (count, weight), *others = sorted(zip(vote.counts, vote.weights, strict=True), reverse=True)
    for s, ways in enumerate(binomials(count)):  # the commonest kind enters in one step
        table[s, s * weight :] = ways
    rows = int(np.count_nonzero(table[:, -1]))  # the rows past these are still 0
    remaining = [w for count, w in others if w < quota for _ in range(count)]
    for w in sorted(remaining, reverse=True):
        table[1 : rows + 1, w:] += table[:rows, : quota - w]  # NumPy reads the right side first
        if table[rows, -1]:
            rows += 1
    return table


def _swings(lighter: Array, w: int) -> Array:
    """The swings of one voter of weight w, by size, from the table A of `_at_most`.

    Dividing the generating function by 1 + y z**w takes that voter out again. So with the quota q,

        swings[s] = Σ_j (-1)**j (A[s - j, q - 1 - j w] - A[s - j, q - 1 - (j + 1) w]).

    Partial sums may wrap around in int64. The result fits, so it is right all the same.
    """
    n = len(lighter) - 1
    if not w:
        return np.zeros(n, lighter.dtype)
    columns = lighter[:n, ::-w][:, : n + 1].T  # entry [j, s] is A[s, q - 1 - j w]
    windows = np.zeros((len(columns), n + len(columns)), lighter.dtype)
    windows[:, :n] = columns
    windows[:-1, :n] -= columns[1:]
    # Cutting the same entries into rows that are one shorter shifts row j by j sizes.
    shifted = windows.ravel()[: -len(columns)].reshape(len(columns), -1)[:, :n]
    swings: Array = shifted[::2].sum(axis=0) - shifted[1::2].sum(axis=0)
    return swings


def count_by_halves(vote: Vote) -> SumsBySize:
    """Meet in the middle: match each coalition of one half with the sorted coalitions of the other."""
    weights = vote.weight_array()[vote.kinds]
    low, high = weights[: len(weights) // 2], weights[len(weights) // 2 :]
    first, second = _wins_by_member(low, high, vote.quota), _wins_by_member(high, low, vote.quota)
    wins, held = second[-1], np.concatenate([first[:-1], second[:-1]])
    # The swings at size s are the wins of size s + 1 with the voter, less those of size s without.
    swings = held[:, 1:] - (wins - held)[:, :-1]
    return SumsBySize(Numbers(wins, "exact"), Numbers(swings, "exact"), np.arange(len(weights)))


def _wins_by_member(own: Array, other: Array, quota: int) -> Array:
    """Winning coalitions by size: a row for those that hold each voter of `own`, then a row for all."""
    theirs = subset_sums(other)
    order = np.argsort(theirs)
    # Entry [k, s] counts the other half's coalitions of size s, leaving out the k lightest of any size.
    heavier = np.zeros((len(theirs) + 1, len(other) + 1), dtype=np.int32)
    heavier[np.arange(len(theirs)), sizes(len(other))[order]] = 1
    np.cumsum(heavier[::-1], axis=0, out=heavier[::-1])
    enough = np.searchsorted(theirs[order], quota - subset_sums(own))  # how many are too light for each
    wins = np.zeros((len(own) + 1, len(own) + len(other) + 1))  # below 2**40, so float64 is exact
    own_sizes = sizes(len(own))
    for s in range(len(own) + 1):
        masks = np.flatnonzero(own_sizes == s)
        selectors = np.vstack([membership(masks, len(own)).T, np.ones(len(masks))])
        wins[:, s : s + len(other) + 1] += selectors @ heavier[enough[masks]]
    return wins.astype(np.int64)
