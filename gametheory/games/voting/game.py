"""Weighted voting games, and the choice between exact counts and floats for their power indices."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.cube.size_sums import Summary
from gametheory.cube.weightings import Weighting
from gametheory.errors import LimitError
from gametheory.games.algebra import ConstantGame
from gametheory.games.base import BaseGame
from gametheory.games.voting.counting import Vote, cheapest_count, reduced_vote
from gametheory.games.voting.multilinear import MOST_VOTERS, tossed_means
from gametheory.games.voting.weights import read_vote
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, exact_numbers
from gametheory.results.labelled import players_and_entries
from gametheory.results.labels import PlayersLike
from gametheory.results.values import PlayerValues

_QUICK_NANOSECONDS = 1e8  # below this, floats too come from the exact counts
_MOST_NANOSECONDS = 60e9


class VotingGame(BaseGame):
    """The game that is worth 1 when a coalition's weight reaches the quota, and 0 otherwise.

    Semivalues and Extended Shapley count swings, and need no table. They are exact; for hundreds of voters
    of mixed weights, pass them `exact=False`. `v & w` is won by winning both of two votes, and `v | w` by
    winning either. Those need no table either.

    Parameters
    ----------
    weights : iterable or mapping
        Lists the voters' weights, or maps each voter's label to one. A short float means that
        decimal, so 0.7 + 0.1 reaches 0.8. A long one, such as the share 4 / 17, counts as
        rounded, and a coalition that reaches the quota but for rounding wins.
    quota : number
        The weight that a coalition needs to win. A float is read as the weights are.
    players : int or iterable of labels, optional
        The labels for a list of weights, by default 0..n-1. For a mapping, its labels in another order.

    Raises
    ------
    GameTheoryError
        If a weight is negative, a weight or the quota is not a finite int, Fraction or float, if `players`
        does not match the weights, or if the quota is above a sum of exact weights only by rounding.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.banzhaf(gt.VotingGame({"A": 4, "B": 3, "C": 2, "D": 1}, 6))
    A  5/8
    B  3/8
    C  3/8
    D  1/8
    """

    def __init__(
        self,
        weights: Iterable[Scalar] | Mapping[Any, Scalar],
        /,
        quota: Scalar,
        *,
        players: PlayersLike | None = None,
    ) -> None:
        roster, given = players_and_entries(weights, "weights", players)
        super().__init__(roster)
        listed, self._quota = read_vote(given, quota, self.players)
        self._weights = exact_numbers(listed)
        self._whole_weights: list[int] = self._weights.data.tolist()
        self._whole_quota = math.ceil(self._quota * self._weights.denominator)

    @property
    def weights(self) -> PlayerValues:
        """Each voter's weight, as an exact number."""
        return PlayerValues(self._weights, self._roster)

    @property
    def quota(self) -> Fraction:
        """The weight that a coalition needs to win."""
        return self._quota

    @cached_property
    def _summable_weights(self) -> Array:
        fits = max(sum(self._whole_weights), abs(self._whole_quota)) < 1 << 62
        return np.array(self._whole_weights, dtype=np.int64 if fits else object)

    def _values(self, rows: Array) -> Numbers:
        wins = rows @ self._summable_weights >= self._whole_quota
        return Numbers(wins.astype(np.int64), "exact")

    def _table(self) -> Numbers:
        require_table(self.n)
        low = subset_sums(self._summable_weights[: self.n // 2])
        high = subset_sums(self._summable_weights[self.n // 2 :])
        wins = low >= self._whole_quota - high[:, None]  # a row for each coalition of the later voters
        return Numbers(wins.ravel().astype(np.int64), "exact")

    def _definition(self, calls: int) -> object:
        return "vote", self._whole_weights, self._whole_quota

    def _summary(self, exact: bool) -> Summary:
        if not 0 < self._whole_quota <= sum(self._whole_weights):  # every coalition wins, or none does
            return ConstantGame(self._empty_value(), self._roster)._summary(exact)
        vote = reduced_vote(self._whole_weights, self._whole_quota)
        if exact or cheapest_count(vote)[0] < _QUICK_NANOSECONDS:
            return _counted(vote, "Pass exact=False for floats")
        return _Tossed(vote)


def _counted(vote: Vote, advice: str) -> Summary:
    """The exact summary by the quickest route, or a LimitError with `advice` if that is too slow."""
    cost, route = cheapest_count(vote)
    if cost > _MOST_NANOSECONDS:
        raise LimitError(
            f"Counting the coalitions of these {len(vote.kinds):,} voters exactly is past the limit. "
            f"{advice}, round the weights to fewer digits, or sample the game with estimate_shapley."
        )
    return route(vote)


@dataclass(frozen=True)
class _Tossed:
    """Floats from coin tosses where a weighting is a mixture of coins, and from exact counts if not."""

    vote: Vote

    @cached_property
    def _counts(self) -> Summary:
        return _counted(self.vote, "Use shapley, banzhaf or beta_shapley, which need no counts in floats")

    def _means(self, weighting: Weighting) -> tuple[Array, float] | None:
        """Each kind's chance to swing and the chance to win, or None if only exact counts can give them."""
        n = len(self.vote.kinds)
        if n > MOST_VOTERS:
            raise LimitError(
                f"The limit is {MOST_VOTERS:,} voters, not {n:,}. Describe a vote with few distinct "
                "weights as a TypedGame, or sample it with estimate_shapley."
            )
        try:
            coins = weighting.as_coins(n)
            return None if coins is None else tossed_means(self.vote, *coins)
        except LimitError:
            if cheapest_count(self.vote)[0] > _MOST_NANOSECONDS:
                raise
            return None

    def mean_marginals(self, weighting: Weighting) -> Numbers:
        means = self._means(weighting)
        if means is None:
            return self._counts.mean_marginals(weighting)
        swing_chances, _ = means
        return Numbers(swing_chances[self.vote.kinds], "float")

    def mean_gain(self, weighting: Weighting) -> Numbers:
        means = self._means(weighting)
        if means is None:
            return self._counts.mean_gain(weighting)
        _, win_chance = means
        return Numbers(np.array([win_chance]), "float")

    def gains_by_size(self) -> Numbers:
        return self._counts.gains_by_size()
