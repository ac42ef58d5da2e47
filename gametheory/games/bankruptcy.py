"""Bankruptcy games, whose nucleolus is the Talmud's rule and needs no table (Aumann and Maschler, 1985)."""

from fractions import Fraction

import numpy as np

from gametheory.cube.comparisons import coalition_sums
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import TABLE_PLAYERS, require_table
from gametheory.numeric.numbers import Numbers, exact_numbers, widest_system
from gametheory.results.labels import Roster


class BankruptcyGame(BaseGame):
    """A coalition is worth what the others' claims leave of the estate, if anything."""

    def __init__(self, estate: Numbers, claims: Numbers, roster: Roster) -> None:
        super().__init__(roster)
        self._estate, self._claims = estate, claims

    def _left_by(self, others: Numbers) -> Numbers:
        return (self._estate - others).rearranged(lambda left: np.maximum(left, 0))

    def _values(self, rows: Array) -> Numbers:
        return self._left_by(self._claims.linear(lambda claims: ~rows @ claims, self.n))

    def _table(self) -> Numbers:
        require_table(self.n)
        return self._left_by(coalition_sums(self._claims)[::-1])

    def _definition(self, calls: int) -> object:
        if self.n <= TABLE_PLAYERS:
            return "table", self._table()
        return "bankruptcy", self._estate, self._claims

    def talmud(self) -> Numbers:
        """Equal gains, each up to half the claim. Past half of all claims, equal losses in the same way."""
        estate, claims = self._estate.to("exact").item(), self._claims.to("exact").array().tolist()
        halves = [claim / 2 for claim in claims]
        if estate <= sum(halves):
            awards = _equal_shares(estate, halves)
        else:
            losses = _equal_shares(max(sum(claims) - estate, Fraction(0)), halves)
            awards = [claim - loss for claim, loss in zip(claims, losses, strict=True)]
        return exact_numbers(awards).to(widest_system([self._estate, self._claims]))


def _equal_shares(total: Fraction, caps: list[Fraction]) -> list[Fraction]:
    """min(cap, level) for each cap, at the level where these add up to the total."""
    for k, cap in enumerate(sorted(caps)):
        level = total / (len(caps) - k)
        if level <= cap:
            break
        total -= cap
    return [min(cap, level) for cap in caps]
