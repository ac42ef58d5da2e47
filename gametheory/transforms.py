"""New games from old: the dual, a subgame, the savings, a normalisation, and the reduced game."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import membership, reordered
from gametheory.cube.comparisons import beyond_members, coalition_sums, comparable
from gametheory.errors import GameTheoryError, UndefinedError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import of_costs, reads_as_costs, require_game, table_of, values_at
from gametheory.games.table import Game, game_from
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.numeric.symbols import plain_numbers, ratios
from gametheory.numeric.tolerance import (
    sign,
    tracked,
)
from gametheory.results.digits import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label, Roster
from gametheory.results.values import numbers_of
from gametheory.solutions.core import read_allocation, worths_of
from gametheory.solutions.excess import Allocation

NORMALISATIONS = ("zero", "unit", "zero_one")
_CELLS_AT_ONCE = 1 << 22


def dual(v: BaseGame, /) -> BaseGame:
    """The game v(N) - v(N - S): what the others lose if S leaves. It has the same Shapley value.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    BaseGame
        A table; or, from a `VotingGame`, the vote that a coalition wins if it can block.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is not a `VotingGame`, and is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.dual(gt.gallery.glove())(["Claire"])
    Fraction(1, 1)
    """
    if isinstance(v, VotingGame) and 0 < v.quota <= sum(v.weights):
        # To block, S must hold more than the total less the quota. Weights rise in steps of `unit`.
        unit = numbers_of(v.weights).denominator
        blocking = math.floor((sum(v.weights) - v.quota) * unit) + 1
        return VotingGame(v.weights, Fraction(blocking, unit))
    table = tracked(table_of(v))
    return game_from(table[-1] - table[::-1], roster_of(v))


def subgame(v: BaseGame, /, players: Iterable[Label]) -> BaseGame:
    """The game that some of the players have when the others are absent.

    Parameters
    ----------
    v : BaseGame
        The game.
    players : iterable of labels
        The players who stay. They keep their order in `v`.

    Returns
    -------
    BaseGame
        A table; or, from a `VotingGame`, the same vote among fewer voters.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or `players` is empty or names an unknown player.
    LimitError
        If the result is too large for a table. `v` itself needs none.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.subgame(gt.gallery.glove(), ["Bob", "Claire"])(["Bob", "Claire"])
    Fraction(1, 1)
    """
    kept, roster = _staying(v, players)
    if isinstance(v, VotingGame):
        return VotingGame({label: v.weights[label] for label in roster.labels}, v.quota)
    require_table(len(kept))
    parts, step = [], max(1, _CELLS_AT_ONCE // v.n)
    for start in range(0, 1 << len(kept), step):
        masks = np.arange(start, min(start + step, 1 << len(kept)))
        rows = np.zeros((len(masks), v.n), bool)
        rows[:, kept] = membership(masks, len(kept))
        parts.append(values_at(v, rows))
    return of_costs(game_from(concatenate(parts), roster), reads_as_costs(v))


def _staying(v: BaseGame, players: Iterable[Label]) -> tuple[list[int], Roster]:
    kept = roster_of(require_game(v)).positions(players)
    if not kept:
        raise GameTheoryError("players is empty, and a game needs at least one player.")
    return kept, Roster(v.players[i] for i in kept)


def savings_game(c: BaseGame, /) -> Game:
    """What each coalition saves by acting together: the sum of its members' own costs, less its cost.

    Parameters
    ----------
    c : BaseGame
        A game of costs. The cost of the empty coalition is taken as 0.

    Returns
    -------
    Game
        The savings.

    Raises
    ------
    GameTheoryError
        If `c` is not a game.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.savings_game(gt.Game([0, 5, 7, 9]))([0, 1])
    Fraction(3, 1)
    """
    table = table_of(require_game(c, "c")).with_first_zeroed()
    return game_from(-beyond_members(table), roster_of(c))


def normalize(v: BaseGame, /, kind: str) -> Game:
    """The game in a standard form, which is strategically equivalent to v - v({}).

    Parameters
    ----------
    v : BaseGame
        The game.
    kind : {"zero", "unit", "zero_one"}
        `"zero"` subtracts the additive game that makes each single player worth 0. `"unit"` divides by v(N).
        `"zero_one"` does the first and then the second.

    Returns
    -------
    Game
        The normalised game.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `kind` is unknown, or the divisor is not positive. A symbolic one is taken to
        be.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.normalize(gt.Game([0, 5, 7, 20]), "zero")([0, 1])
    Fraction(8, 1)
    """
    require_choice("kind", kind, NORMALISATIONS)
    given = table_of(v)
    table = _shifted(tracked(given), kind)
    if kind == "zero":
        return of_costs(game_from(table, roster_of(v)), reads_as_costs(v))
    total = table.item(-1)
    if table.system == "symbolic":
        is_positive = total.is_positive is not False
    elif table.system == "exact":
        is_positive = total > 0
    else:
        is_positive = sign(_shifted(comparable(given), kind)[-1]) > 0
    if not is_positive:
        advice = "" if kind == "unit" else " For costs, normalize the savings_game."
        raise UndefinedError(
            f"The players gain {number_text(total)} by all joining, so that cannot be scaled to 1.{advice}"
        )
    return of_costs(game_from(ratios(table, table[-1]), roster_of(v)), reads_as_costs(v))


def _shifted(table: Numbers, kind: str) -> Numbers:
    """The table with 0 for the empty coalition and, unless `kind` is "unit", for each single player."""
    return table - table[0] if kind == "unit" else beyond_members(table - table[0])


def reduced_game(
    v: BaseGame, /, allocation: Allocation, players: Iterable[Label], *, cost: bool | None = None
) -> Game:
    """Davis and Maschler's reduced game: what is left for some players once the others have been paid.

    Together they have v(N) less the others' payoffs. A part of them may hire any of the others at their
    payoffs, and is worth the best that it can do so. The core and the prenucleolus are consistent with this.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    players : iterable of labels
        The players who stay. They keep their order in `v`.
    cost : bool, optional
        If true, v gives costs, and the best is the least.
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    Game
        The reduced game.

    Raises
    ------
    GameTheoryError
        If `v` is not a game of numbers, `allocation` does not give a number for each player, or `players` is
        empty or names an unknown player.
    LimitError
        If the game is too large to tabulate.

    References
    ----------
    M. Davis and M. Maschler. The kernel of a cooperative game. Naval Research Logistics Quarterly 12 (1965).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.reduced_game(gt.gallery.glove(), [0, 0, 1], ["Alice", "Claire"])(["Claire"])
    Fraction(1, 1)
    """
    cost = reads_as_costs(v, cost)
    kept, roster = _staying(v, players)
    payoffs = plain_numbers(read_allocation(v, allocation))
    is_gone = Numbers(np.isin(range(v.n), kept, invert=True).astype(np.int64), "exact")
    net = tracked(worths_of(v)) - coalition_sums(payoffs * is_gone)
    order = [*kept, *np.flatnonzero(is_gone.data).tolist()]
    by_hired = net.rearranged(lambda data: reordered(data, order).reshape(-1, 1 << len(kept)))
    hired = by_hired.data.argmin(axis=0) if cost else by_hired.data.argmax(axis=0)  # by each part that stays
    hired[-1] = len(by_hired) - 1  # together they pay all the others
    return of_costs(game_from(by_hired[hired, np.arange(len(hired))].with_first_zeroed(), roster), cost)
