"""Airport games, which need no table (Littlechild and Owen, 1973).

Sort the costs, c_1 <= ... <= c_n, and let c_0 = 0. The k-th piece of the runway costs c_k - c_(k-1), and a
coalition needs it if it has any of the n - k + 1 planes from k on. So a plane adds that piece to a coalition
exactly if none of the n - k others is there. Under Shapley's weighting that has the chance 1 / (n - k + 1).
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

import numpy as np

from gametheory.cube.size_sums import Summary
from gametheory.cube.weightings import Weighting, binomials
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import TABLE_PLAYERS, require_table
from gametheory.numeric.numbers import Numbers, System, exact_numbers
from gametheory.results.labels import Roster

_EXACT_PIECES = 20_000  # their common denominator has about as many bits
_CURVE_TERMS = 1 << 20


class AirportGame(BaseGame):
    """A coalition costs as much as its dearest member."""

    _is_cost = True

    def __init__(self, costs: Numbers, roster: Roster) -> None:
        super().__init__(roster)
        self._costs = costs

    def _values(self, rows: Array) -> Numbers:
        return self._costs.rearranged(lambda costs: np.where(rows, costs, 0).max(axis=1))

    def _table(self) -> Numbers:
        def largest(costs: Array) -> Array:
            table = costs[:1] * 0
            for i in range(self.n):  # the coalitions without plane i, and then the same ones with it
                table = np.concatenate([table, np.maximum(table, costs[i : i + 1])])
            return table

        require_table(self.n)
        return self._costs.rearranged(largest)

    def _definition(self, calls: int) -> object:
        return ("table", self._table()) if self.n <= TABLE_PLAYERS else ("airport", self._costs)

    def _summary(self, exact: bool) -> Summary:
        _, firsts, kinds, counts = np.unique(
            self._costs.data, return_index=True, return_inverse=True, return_counts=True
        )
        system = self._costs.system if exact else "float"
        if system == "exact" and len(firsts) > _EXACT_PIECES:
            raise LimitError(
                f"Exact shares are for up to {_EXACT_PIECES:,} different costs. Pass exact=False."
            )
        lengths = np.diff(self._costs[firsts].to(system).array(), prepend=0)
        return _Pieces(lengths.tolist(), counts[::-1].cumsum()[::-1].tolist(), kinds, system)


@dataclass(frozen=True)
class _Pieces:
    """The cost of each piece of the runway, how many planes need it, and each plane's last piece."""

    costs: list[Fraction]
    users: list[int]
    last: Array
    system: System

    def _numbers(self, values: list[Fraction]) -> Numbers:
        return exact_numbers(values) if self.system == "exact" else Numbers(np.array(values, float), "float")

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        shares = (c * weighting.chance(0, m - 1) for c, m in zip(self.costs, self.users, strict=True))
        return self._numbers(list(accumulate(shares)))[self.last]

    def mean_gain(self, weighting: Weighting) -> Numbers:
        built = (c * (1 - weighting.chance(0, m)) for c, m in zip(self.costs, self.users, strict=True))
        return self._numbers([sum(built, Fraction(0))])

    def gains_by_size(self) -> Numbers:
        n = len(self.last)
        if n * len(self.costs) > _CURVE_TERMS:
            raise LimitError(f"The planes times their different costs may be at most {_CURVE_TERMS:,} here.")
        ways, gains = binomials(n), [sum(self.costs, Fraction(0))] * (n + 1)
        for cost, users in zip(self.costs, self.users, strict=True):
            for s, without_them in enumerate(binomials(n - users)):
                gains[s] -= cost * Fraction(without_them, ways[s])
        return self._numbers(gains)
