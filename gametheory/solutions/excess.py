"""Excesses, marginal vectors, and the kernel of Davis and Maschler.

Player i's surplus over j is s_ij, the largest excess of a coalition that holds i and lacks j. It measures how
well i could do without j. In the prekernel no player has a larger surplus over another than the other way
round.
"""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import by_size, halves, insert_bit, singletons, subset_sums
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs, require_game, table_of, values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Scalar, concatenate
from gametheory.numeric.tolerance import (
    Rounded,
    read_tolerance,
    sign,
    signs,
)
from gametheory.properties import Finding
from gametheory.results.digits import told_apart
from gametheory.results.display import printable, shown_rows
from gametheory.results.exchange import Origin
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label, coalition_text, members_of
from gametheory.results.values import CoalitionValues, PlayerValues, with_origin
from gametheory.solutions.core import MOST_PLAYERS, read_allocation, short_changed, worths_and_payments

_CELLS_AT_ONCE = 1 << 22
_ARRIVING_PLAYERS = 100_000  # the coalitions of one order have n**2 cells

Allocation = Iterable[Scalar] | Mapping[Any, Scalar]


class _Excesses(CoalitionValues):
    """They are shown from the largest down, as the nucleolus compares them."""

    _value_name = "excess"

    def _reading_order(self) -> Iterable[int]:
        masks = by_size(len(self._roster))
        if self._numbers.system == "symbolic":
            return map(int, masks)
        return map(int, masks[np.argsort(-self._numbers.data[masks], kind="stable")])

    def _shown(self) -> list[int | None]:
        order = list(self._reading_order())
        return [None if k is None else order[k] for k in shown_rows(len(order))]


def excesses(v: BaseGame, /, allocation: Allocation, *, cost: bool | None = None) -> CoalitionValues:
    """Each coalition's excess v(S) - x(S): what it would gain by leaving. The empty coalition's is 0.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    cost : bool, optional
        If true, v gives costs, and the excess is x(S) - v(S).
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    CoalitionValues
        The excesses, which print from the largest down. In the core, none is positive.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `allocation` does not give a number for each player.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.excesses(gt.gallery.glove(), [1, 0, 0])["Bob", "Claire"]
    Fraction(1, 1)
    """
    cost = reads_as_costs(v, cost)
    payoffs = read_allocation(v, allocation)
    gaps = table_of(v).with_first_zeroed() - payoffs.linear(subset_sums, v.n)
    return with_origin(_Excesses(-gaps if cost else gaps, roster_of(v)), Origin("excess value"))


def marginal_vector(v: BaseGame, /, order: Iterable[Label]) -> PlayerValues:
    """What each player adds on arrival, when the players arrive in this order.

    Shapley's value is the mean of these vectors, and a convex game's core has them as its vertices.

    Parameters
    ----------
    v : BaseGame
        The game.
    order : iterable of labels
        Every player, once.

    Returns
    -------
    PlayerValues
        The marginal contributions, in player order.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `order` does not list each player once.
    LimitError
        If there are more than 100,000 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(map(int, gt.marginal_vector(gt.gallery.glove(), ["Claire", "Bob", "Alice"])))
    [0, 1, 0]
    """
    roster = roster_of(require_game(v))
    if v.n > _ARRIVING_PLAYERS:
        raise LimitError(f"A marginal vector is for at most {_ARRIVING_PLAYERS:,} players, not {v.n:,}.")
    places = [roster.position(label) for label in members_of(order)]
    if isinstance(order, set | frozenset | dict) or sorted(places) != list(range(v.n)):
        raise GameTheoryError(f"order must list each of the {v.n:,} players once, in the order of arrival.")
    ranks, step = np.argsort(places), max(1, _CELLS_AT_ONCE // v.n)
    lengths = np.arange(v.n + 1)[:, None]
    levels = concatenate([values_at(v, ranks < lengths[k : k + step]) for k in range(0, v.n + 1, step)])
    return PlayerValues((levels[1:] - levels[:-1])[ranks], roster)


def in_kernel(
    v: BaseGame, /, allocation: Allocation, *, cost: bool | None = None, tolerance: float | None = None
) -> Finding:
    """Whether an imputation is in the kernel: no player outweighs another who has anything to give up.

    Player i outweighs j if some coalition with i and without j has a larger excess than any with j and
    without i. A player who gets just v({j}) has nothing to give up.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    cost : bool, optional
        If true, v gives costs.
        By default only a game of costs from the gallery is read so.
    tolerance : float, optional
        By how much a comparison may miss, as for `in_core`.

    Returns
    -------
    Finding
        True or false. The witness is (N,) if the payoffs do not sum to v(N), ({j},) if j would do better
        alone, and else the best coalitions (S, T) of the stronger and the weaker player.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `allocation` does not give a number for each player, either holds symbols, or
        `tolerance` is negative.
    LimitError
        If there are more than 24 players.

    References
    ----------
    M. Davis and M. Maschler. The kernel of a cooperative game. Naval Research Logistics Quarterly 12 (1965).

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.gallery.bankruptcy()
    >>> gt.in_kernel(v, gt.nucleolus(v))
    True
    """
    cost = reads_as_costs(v, cost)
    return _membership(v, allocation, cost, tolerance, rational=True)


def in_prekernel(
    v: BaseGame, /, allocation: Allocation, *, cost: bool | None = None, tolerance: float | None = None
) -> Finding:
    """Whether an allocation of v(N) is in the prekernel: no player outweighs another, as in `in_kernel`.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    cost : bool, optional
        If true, v gives costs.
        By default only a game of costs from the gallery is read so.
    tolerance : float, optional
        By how much a comparison may miss, as for `in_core`.

    Returns
    -------
    Finding
        True or false. The witness is (N,) if the payoffs do not sum to v(N), and else the best coalitions
        (S, T) of the stronger and the weaker player.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `allocation` does not give a number for each player, either holds symbols, or
        `tolerance` is negative.
    LimitError
        If there are more than 24 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.in_prekernel(gt.Game([0, 0, 0, 4]), [3, 1])
    False: 1 outweighs 0: {1} has the excess -1, and {0}, the best for 0 without 1, only -3
    """
    cost = reads_as_costs(v, cost)
    return _membership(v, allocation, cost, tolerance, rational=False)


def _membership(
    v: BaseGame, allocation: Allocation, cost: bool, tolerance: float | None, rational: bool
) -> Finding:
    require_table(require_game(v).n, MOST_PLAYERS)
    margin, roster = read_tolerance(tolerance), roster_of(v)
    table, paid = worths_and_payments(v, allocation)
    gaps = paid - table if cost else table - paid
    if sign(gaps[-1], margin):
        return short_changed(v, len(gaps) - 1, table, paid, cost)
    alone = signs(gaps[singletons(v.n)], margin)
    if rational and alone.max() > 0:
        return short_changed(v, 1 << int(alone.argmax()), table, paid, cost)

    by_least = by_most = cache(partial(_best_coalition, gaps.data))
    if isinstance(gaps, Rounded) and margin is None:  # by the least and the most that each excess can be
        by_least = cache(partial(_best_coalition, gaps.data - gaps.errors))
        by_most = cache(partial(_best_coalition, gaps.data + gaps.errors))
    for pair in combinations(range(v.n), 2):
        for i, j in (pair, pair[::-1]):
            best, reply = by_least(i, j), by_most(j, i)
            has_nothing_to_give = rational and alone[j] == 0
            if has_nothing_to_give or gaps.data[best] <= gaps.data[reply]:
                continue
            if sign(gaps[best] - gaps[reply], margin) > 0:
                strong, weak = (printable(str(v.players[k])) for k in (i, j))
                first, second = roster.members(best), roster.members(reply)
                high, low = told_apart(gaps.item(best), gaps.item(reply))
                reason = (
                    f"{strong} outweighs {weak}: {coalition_text(first)} has the excess {high}, and "
                    f"{coalition_text(second)}, the best for {weak} without {strong}, only {low}"
                )
                return Finding(False, (frozenset(first), frozenset(second)), reason)
    return Finding(True, None, "")


def _best_coalition(gaps: Array, i: int, j: int) -> int:
    """The coalition with the largest excess among those that hold i and lack j."""
    without_j, _ = halves(gaps, j)
    place = i if i < j else i - 1  # i's bit, once j's is dropped
    _, with_i = halves(without_j.ravel(), place)
    return insert_bit(insert_bit(int(with_i.argmax()), place), j) | 1 << i
