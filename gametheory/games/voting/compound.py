"""Votes that are won by winning both of two votes, or either, such as a double majority.

Semivalues need, for each size, the number of winning coalitions and of those that hold each voter. A vote in
which all weigh the same depends on the size alone. So the work depends on the other, weighted votes.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from gametheory.cube.size_sums import Summary, SumsBySize
from gametheory.cube.weightings import binomials
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.algebra import on_roster
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game
from gametheory.games.table import game_from
from gametheory.games.typed.head_counts import grid_cost, grid_summary, outer_sum
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.numeric.numbers import Numbers
from gametheory.results.labels import Roster

_MOST_NANOSECONDS = 60e9
_MOST_CELLS = 1 << 25
_INT64_VOTERS = 62

Connective = Callable[[Array, Array], Array]  # NumPy's logical_and or logical_or
Rule = tuple[tuple[int, ...], int]  # whole weights and a quota, by which a weighted vote is known again
Item = TypeVar("Item")


def combined(first: BaseGame, second: BaseGame, connective: Connective) -> BaseGame:
    """The game that a coalition wins if it wins both games, or either. Players are matched by label."""
    require_game(second, "What a game is combined with by & or |")
    if is_vote(first) and is_vote(second):
        return CompoundVote(first, _in_order(second, first._roster), connective)
    tables = [game._table() for game in (first, on_roster(second, first._roster, "The second game"))]
    if not all(map(_is_zero_or_one, tables)):
        raise GameTheoryError(
            "& and | combine games in which each coalition loses or wins: it is worth 0 or 1."
        )
    wins = connective(*(table.data != 0 for table in tables))
    return game_from(Numbers(wins.astype(np.int64), "exact"), first._roster)


def _is_zero_or_one(table: Numbers) -> bool:
    return table.system != "symbolic" and bool(np.isin(table.data, (0, table.denominator)).all())


def is_vote(v: BaseGame) -> bool:
    """Whether the game is a weighted vote or a compound of them, and so is known to be monotone."""
    return isinstance(v, VotingGame | CompoundVote)


def _in_order(vote: BaseGame, roster: Roster) -> BaseGame:
    """The same vote, with its voters in the order of `roster`."""
    if vote.players == roster.labels:
        return vote
    return _folded(vote, lambda x: VotingGame(x.weights, x.quota, players=roster.labels), CompoundVote)


def _folded(
    whole: BaseGame, of_vote: Callable[[VotingGame], Item], join: Callable[[Item, Item, Connective], Item]
) -> Item:
    """Work up from the weighted votes to the whole. A part that recurs is worked out once."""
    uses, waiting = Counter([id(whole)]), [whole]
    while waiting:
        for part in getattr(waiting.pop(), "_parts", ()):
            uses[id(part)] += 1
            if uses[id(part)] == 1:
                waiting.append(part)
    done: dict[int, Item] = {}

    def taken(part: BaseGame) -> Item:
        uses[id(part)] -= 1
        return done[id(part)] if uses[id(part)] else done.pop(id(part))  # it may be as large as a table

    path: list[Any] = [whole]
    while path:
        if isinstance(path[-1], VotingGame):
            vote = path.pop()
            done[id(vote)] = of_vote(vote)
        elif open_parts := [part for part in path[-1]._parts if id(part) not in done]:
            path.append(open_parts[0])
        else:
            compound = path.pop()
            first, second = map(taken, compound._parts)
            done[id(compound)] = join(first, second, compound._connective)
    return done[id(whole)]


def _rule(vote: VotingGame) -> Rule:
    return tuple(vote._whole_weights), vote._whole_quota


class CompoundVote(BaseGame):
    """What `&` and `|` make of two votes on the same players, in the same order."""

    def __init__(self, first: BaseGame, second: BaseGame, connective: Connective) -> None:
        super().__init__(first._roster)
        self._parts, self._connective = (first, second), connective

    def _votes(self) -> list[VotingGame]:
        """The distinct weighted votes."""
        found: dict[Rule, VotingGame] = {}
        _folded(self, lambda vote: found.setdefault(_rule(vote), vote), lambda first, *_: first)
        return list(found.values())

    def _decided(self, wins: Callable[[VotingGame], Array]) -> Array:
        """The outcome, given that of each weighted vote."""
        return _folded(self, wins, lambda first, second, connective: connective(first, second))

    def _values(self, rows: Array) -> Numbers:
        return Numbers(self._decided(lambda vote: vote._values(rows).data != 0).astype(np.int64), "exact")

    def _table(self) -> Numbers:
        return Numbers(self._decided(lambda vote: vote._table().data != 0).astype(np.int64), "exact")

    def _definition(self, calls: int) -> object:
        return "both" if self._connective is np.logical_and else "either", self._parts

    def _summary(self, exact: bool) -> Summary:
        return self._counts

    @cached_property
    def _counts(self) -> Summary:
        votes = self._votes()
        weighted = [vote for vote in votes if len(set(vote._whole_weights)) > 1]
        if len(weighted) <= 1:
            return self._with_one_weighted(weighted[0] if weighted else votes[0])
        weights = [_reduced(vote)[0] for vote in weighted]
        kind_of = {row: k for k, row in enumerate(sorted(set(zip(*weights, strict=True))))}
        kinds = np.array([kind_of[row] for row in zip(*weights, strict=True)])
        cells = (self.n + 1) * math.prod(sum(row) + 1 for row in weights)
        is_quick = self.n <= _INT64_VOTERS
        costs: dict[Callable[..., Summary], float] = {
            self._by_head_counts: grid_cost(np.bincount(kinds).tolist())
        }
        if cells <= (_MOST_CELLS if is_quick else _MOST_CELLS // 8):
            costs[self._by_weights] = cells * (self.n + 3 * len(kind_of)) * (2 if is_quick else 40)
        route = min(costs, key=costs.__getitem__)
        if self.n <= TABLE_PLAYERS and costs[route] > 100 << self.n:
            return super()._summary(True)
        if costs[route] > _MOST_NANOSECONDS:
            raise LimitError(
                f"Counting the coalitions of {len(weighted)} weighted votes at once is past the limit. "
                "Round the weights to fewer digits, or sample the game with estimate_shapley."
            )
        return route(weighted, list(kind_of), kinds)

    def _wins(self, sizes: Array, outcomes: dict[Rule, Array]) -> Array:
        """The outcome at these sizes, given those of the weighted votes. The arrays are broadcast."""

        def by_size(vote: VotingGame) -> Array:
            weight = vote._whole_weights[0]
            return np.array([s * weight >= vote._whole_quota for s in range(self.n + 1)])[sizes]

        return self._decided(lambda vote: outcomes[_rule(vote)] if _rule(vote) in outcomes else by_size(vote))

    def _with_one_weighted(self, vote: VotingGame) -> Summary:
        """At each size, the compound is always won, never won, or won just when the one weighted vote is."""
        n, sizes = self.n, np.arange(self.n + 1)
        if_lost, if_won = (self._wins(sizes, {_rule(vote): np.full(n + 1, x)}) for x in (False, True))
        wins, held, kinds = _own_counts(vote)
        everyone, holding = np.array(binomials(n), object), np.array([0, *binomials(n - 1)], object)
        wins, held = np.where(if_lost, everyone, wins * if_won), np.where(if_lost, holding, held * if_won)
        return _summary_of(wins, held, kinds)

    def _by_head_counts(
        self, votes: list[VotingGame], weights: list[tuple[int, ...]], kinds: Array
    ) -> Summary:
        """Decide the compound for every head count of the kinds of voter."""
        heads = [np.arange(count + 1) for count in np.bincount(kinds)]
        outcomes = {}
        for j, vote in enumerate(votes):
            totals = outer_sum(
                [axis.astype(object) * row[j] for axis, row in zip(heads, weights, strict=True)]
            )
            outcomes[_rule(vote)] = totals >= _reduced(vote)[1]
        return grid_summary(Numbers(self._wins(outer_sum(heads), outcomes).astype(np.int64), "exact"), kinds)

    def _by_weights(self, votes: list[VotingGame], weights: list[tuple[int, ...]], kinds: Array) -> Summary:
        """Count coalitions by size and by weight in each vote, as the coefficients of Π_i (1 + y z^w_i).

        Dividing by one factor again leaves the coalitions without that voter.
        """
        shape = (self.n + 1, *(1 + sum(_reduced(vote)[0]) for vote in votes))
        sizes, *totals = np.indices(shape, sparse=True)
        is_won = self._wins(
            sizes, {_rule(x): total >= _reduced(x)[1] for x, total in zip(votes, totals, strict=True)}
        )
        is_won = np.broadcast_to(is_won, shape)
        counts = np.zeros(shape, np.int64 if self.n <= _INT64_VOTERS else object)
        counts[(0,) * len(shape)] = 1
        before = [
            tuple(slice(length - w) for length, w in zip(shape[1:], row, strict=True)) for row in weights
        ]
        after = [tuple(slice(w, None) for w in row) for row in weights]
        for k in kinds:
            counts[1:, *after[k]] += counts[:-1, *before[k]]  # NumPy reads the right side first
        held = np.zeros((len(weights), self.n + 1), object)
        for k in range(len(weights)):
            without = counts[0]
            for s in range(1, self.n + 1):
                joined = np.zeros_like(without)
                joined[after[k]] = without[before[k]]
                held[k, s], without = int(joined[is_won[s]].sum()), counts[s] - joined
        wins = np.array([int(counts[s][is_won[s]].sum()) for s in range(self.n + 1)], object)
        return _summary_of(wins, held, kinds)


def _reduced(vote: VotingGame) -> tuple[list[int], int]:
    """The weights and the quota, without the weights' common factor."""
    unit = math.gcd(*vote._whole_weights)
    return [w // unit for w in vote._whole_weights], -(-vote._whole_quota // unit)


def _own_counts(vote: VotingGame) -> tuple[Array, Array, Array]:
    """A vote's winning coalitions by size, those that hold a voter of each kind, and the voters' kinds."""
    n = vote.n
    try:
        sums = vote._summary(True)
    except LimitError:
        raise LimitError(
            f"Counting the coalitions of these {n:,} voters is past the limit. "
            "Round the weights to fewer digits, or sample the game with estimate_shapley."
        ) from None
    if not isinstance(sums, SumsBySize):  # every coalition wins, or none does
        outcome = int(vote._empty_value().item())
        held = outcome * np.array([[0, *binomials(n - 1)]], object)
        return outcome * np.array(binomials(n), object), held, np.zeros(n, int)
    wins, swings = sums.gains.data.astype(object), sums.marginals.data.astype(object)
    held = np.zeros((len(swings), n + 1), object)
    # The swings at size s are the wins of size s + 1 with the voter, less those of size s without.
    for s in range(n):
        held[:, s + 1] = swings[:, s] + wins[s] - held[:, s]
    return wins, held, sums.kinds


def _summary_of(wins: Array, held: Array, kinds: Array) -> SumsBySize:
    swings = held[:, 1:] - (wins - held)[:, :-1]
    gains = wins - wins[0] * np.array(binomials(len(kinds)), object)
    return SumsBySize(Numbers(gains, "exact"), Numbers(swings, "exact"), kinds)
