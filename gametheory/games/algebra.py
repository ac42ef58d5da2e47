"""Sums and multiples of games. They stay unexpanded, so each part keeps its own shortcuts."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gametheory.cube.bitmasks import reordered
from gametheory.cube.size_sums import Summary
from gametheory.cube.weightings import Weighting
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, add_all, exact_integers
from gametheory.numeric.tolerance import (
    tracked,
)
from gametheory.numeric.validation import is_number, read_numbers
from gametheory.results.labels import Roster

_ONE = exact_integers([1])

Terms = list[tuple[Numbers, BaseGame]]  # each a factor and a game


def added(v: BaseGame, other: object, sign: int) -> BaseGame:
    """The game v + sign * other, where `other` is a game or a constant."""
    addend = on_roster(other, v._roster, "What is added to a game")
    terms = list(_terms_of(v))
    places = {_identity(game): k for k, (_, game) in enumerate(terms)}
    # Like terms are collected, or else adding a game to itself would double their number each time.
    for factor, game in _terms_of(addend):
        k = places.get(_identity(game))
        if k is None:
            terms.append((factor.scaled(sign), game))
        else:
            terms[k] = _collected(terms[k], (factor.scaled(sign), game))
    return Combination(v._roster, terms)


def multiplied(v: BaseGame, factor: Scalar) -> BaseGame:
    """The game factor * v."""
    scale = read_numbers([factor], lambda _: "A game's factor")
    return Combination(v._roster, [((scale * inner).in_lowest_terms(), game) for inner, game in _terms_of(v)])


def _terms_of(game: BaseGame) -> Terms:
    """A game as a list of terms. Sums stay flat, so that adding thousands of games does not nest."""
    return game._terms if isinstance(game, Combination) else [(_ONE, game)]


def _identity(game: BaseGame) -> int:
    """A key that like terms share: 0 for a constant, else the id of the game behind any reordering."""
    if isinstance(game, ConstantGame):
        return 0
    return id(game._game if isinstance(game, Reordered) else game)


def _collected(first: tuple[Numbers, BaseGame], second: tuple[Numbers, BaseGame]) -> tuple[Numbers, BaseGame]:
    """The sum of two like terms, as one term."""
    (a, v), (b, w) = first, second
    if isinstance(v, ConstantGame):
        return _ONE, ConstantGame((a * v._empty_value() + b * w._empty_value()).in_lowest_terms(), v._roster)
    return (a + b).in_lowest_terms(), v


def on_roster(other: object, roster: Roster, name: str) -> BaseGame:
    """A game or a constant, as a game on `roster`'s players in their order."""
    if is_number(other):
        return ConstantGame(read_numbers([other], lambda _: name), roster)
    return _reordered(require_game(other, name), roster)


def _reordered(game: BaseGame, roster: Roster) -> BaseGame:
    if game.players == roster.labels:
        return game
    if isinstance(game, Reordered):
        return _reordered(game._game, roster)
    if isinstance(game, Combination):
        return Combination(roster, [(factor, _reordered(part, roster)) for factor, part in game._terms])
    if isinstance(game, ConstantGame):
        game._roster.order_of(roster)  # the players must be the same
        return ConstantGame(game._value, roster)
    return Reordered(game, roster)


def relabelled(game: BaseGame, roster: Roster) -> BaseGame:
    """The same game with other labels for its players, position by position."""
    copied = copy.copy(game)
    copied._roster = roster
    vars(copied).pop("_signature", None)
    return copied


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

    def _definition(self, calls: int) -> object:
        return "constant", self._value


@dataclass(frozen=True)
class _NoGains:
    """The summary of a constant game, in which everything is 0."""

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
        self._is_cost = game._is_cost

    def _values(self, rows: Array) -> Numbers:
        return values_at(self._game, rows[:, np.argsort(self._order)])

    def _table(self) -> Numbers:
        return self._game._table().rearranged(lambda data: reordered(data, self._order))

    def _batch(self) -> int:
        return self._game._batch()

    def _is_stored(self) -> bool:
        return self._game._is_stored()

    def _summary(self, exact: bool) -> Summary:
        return _ReorderedSummary(self._game._summary(exact), self._order)

    def _definition(self, calls: int) -> object:
        return "reordering", self._order, self._game

    def _no_skill_value(self) -> float | None:
        return self._game._no_skill_value()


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

    def __init__(self, roster: Roster, terms: Terms) -> None:
        super().__init__(roster)
        self._terms = terms
        # Costs stay costs when they are added up or change their unit. Their negative is a gain.
        varying = [(factor, game) for factor, game in terms if not isinstance(game, ConstantGame)]
        self._is_cost = bool(varying) and all(
            game._is_cost and factor.system != "symbolic" and factor.item() > 0 for factor, game in varying
        )

    def _values(self, rows: Array) -> Numbers:
        return add_all(factor * values_at(game, rows) for factor, game in self._terms)

    def _table(self) -> Numbers:
        return add_all(factor * tracked(game._table()) for factor, game in self._terms)

    def _batch(self) -> int:
        return max(game._batch() for _, game in self._terms)

    def _is_stored(self) -> bool:
        return all_stored(game for _, game in self._terms)

    def _summary(self, exact: bool) -> Summary:
        return _CombinedSummary([(factor, game._summary(exact)) for factor, game in self._terms])

    def _definition(self, calls: int) -> object:
        return "sum", self._terms


@dataclass(frozen=True)
class _CombinedSummary:
    terms: list[tuple[Numbers, Summary]]

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        return add_all(factor * part.mean_marginals(weighting) for factor, part in self.terms)

    def mean_gain(self, weighting: Weighting) -> Numbers:
        return add_all(factor * part.mean_gain(weighting) for factor, part in self.terms)

    def gains_by_size(self) -> Numbers:
        return add_all(factor * part.gains_by_size() for factor, part in self.terms)
