"""Sums and multiples of games. They stay unexpanded, so each part keeps its own shortcuts."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from gametheory.arrays.bitmasks import Array, reordered
from gametheory.arrays.intake import is_number, read_numbers
from gametheory.arrays.limits import require_table
from gametheory.arrays.numbers import Numbers, Scalar, exact_integers
from gametheory.arrays.profile import Summary
from gametheory.arrays.weightings import Weighting
from gametheory.games.base import BaseGame, require_game
from gametheory.results.labels import Roster


def added(v: BaseGame, other: object, sign: int) -> BaseGame:
    """v + sign * other, for a game or a constant."""
    addend = as_game(other, v._roster, "What is added to a game")
    first = v._terms if isinstance(v, Combination) else [(exact_integers([1]), v)]
    return Combination(v._roster, [*first, *_terms(addend, exact_integers([sign]))])


def multiplied(v: BaseGame, factor: Scalar) -> BaseGame:
    """factor * v."""
    return Combination(v._roster, _terms(v, read_numbers([factor], lambda _: "A game's factor")))


def as_game(other: object, roster: Roster, name: str) -> BaseGame:
    """A game or a constant, as a game on `roster`'s players in their order."""
    if is_number(other):
        return ConstantGame(read_numbers([other], lambda _: name), roster)
    game = require_game(other, name)
    return game if game.players == roster.labels else Reordered(game, roster)


def all_stored(games: Iterable[BaseGame]) -> bool:
    """Whether a game made of these has every value at hand."""
    varying = [game for game in games if not isinstance(game, ConstantGame)]
    return bool(varying) and all(game._is_stored() for game in varying)


class ConstantGame(BaseGame):
    """Every coalition is worth the same."""

    def __init__(self, value: Numbers, roster: Roster) -> None:
        super().__init__(roster)
        self._value = value

    def _values(self, rows: Array) -> Numbers:
        return self._value.rearranged(lambda data: data.repeat(len(rows)))

    def _table(self) -> Numbers:
        require_table(self.n)
        return self._value.rearranged(lambda data: data.repeat(1 << self.n))

    def _summary(self, exact: bool) -> Summary:
        return _NoGains(self._value.scaled(0), self.n)


@dataclass(frozen=True)
class _NoGains:
    zero: Numbers
    n: int

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return self.zero.rearranged(lambda data: data.repeat(self.n))

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return self.zero

    def gains_by_size(self) -> Numbers:
        return self.zero.rearranged(lambda data: data.repeat(self.n + 1))


class Reordered(BaseGame):
    """A game with its players in another order."""

    def __init__(self, game: BaseGame, roster: Roster) -> None:
        super().__init__(roster)
        self._game, self._order = game, game._roster.order_of(roster)

    def _values(self, rows: Array) -> Numbers:
        return self._game._values(rows[:, np.argsort(self._order)])

    def _table(self) -> Numbers:
        return self._game._table().rearranged(lambda data: reordered(data, self._order))

    def _is_stored(self) -> bool:
        return self._game._is_stored()

    def _summary(self, exact: bool) -> Summary:
        return _ReorderedSummary(self._game._summary(exact), self._order)


@dataclass(frozen=True)
class _ReorderedSummary:
    summary: Summary
    order: list[int]

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return self.summary.mean_marginals(weighting)[self.order]

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return self.summary.mean_gain(weighting)

    def gains_by_size(self) -> Numbers:
        return self.summary.gains_by_size()


class Combination(BaseGame):
    """A sum of multiples of games on the same players, in the same order."""

    def __init__(self, roster: Roster, terms: list[tuple[Numbers, BaseGame]]) -> None:
        super().__init__(roster)
        self._terms = terms

    def _values(self, rows: Array) -> Numbers:
        return _total(factor * game._values(rows) for factor, game in self._terms)

    def _table(self) -> Numbers:
        return _total(factor * game._table() for factor, game in self._terms)

    def _is_stored(self) -> bool:
        return all_stored(game for _, game in self._terms)

    def _summary(self, exact: bool) -> Summary:
        return _CombinedSummary([(factor, game._summary(exact)) for factor, game in self._terms])


@dataclass(frozen=True)
class _CombinedSummary:
    terms: list[tuple[Numbers, Summary]]

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return _total(factor * part.mean_marginals(weighting) for factor, part in self.terms)

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return _total(factor * part.mean_gain(weighting) for factor, part in self.terms)

    def gains_by_size(self) -> Numbers:
        return _total(factor * part.gains_by_size() for factor, part in self.terms)


def _total(parts: Iterable[Numbers]) -> Numbers:
    return reduce(Numbers.__add__, parts)


def _terms(game: BaseGame, factor: Numbers) -> list[tuple[Numbers, BaseGame]]:
    """Sums stay flat, so that adding thousands of games does not nest."""
    if isinstance(game, Combination):
        return [(factor * inner, part) for inner, part in game._terms]
    return [(factor, game)]
