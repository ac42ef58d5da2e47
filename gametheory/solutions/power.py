"""Power in simple games, and the players who have a special role in any game.

A member of a winning coalition is critical if the coalition loses without it. A winning coalition is minimal
if all its members are critical.
"""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import halves, positions, sizes
from gametheory.cube.comparisons import comparable
from gametheory.cube.weightings import FairCoin
from gametheory.errors import LimitError, UndefinedError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, summary_of, table_of, values_beside
from gametheory.games.table import game_from
from gametheory.games.voting.compound import is_vote
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.numeric.tolerance import (
    signs,
)
from gametheory.properties import is_monotone
from gametheory.results.digits import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Label, coalition_text
from gametheory.results.values import PlayerValues, numbers_of
from gametheory.solutions.core import worths_of
from gametheory.solutions.semivalues import banzhaf
from gametheory.solutions.shapley import shapley

_BY_SWINGS = ("shapley_shubik", "banzhaf", "coleman_prevent", "coleman_initiate", "rae")
INDICES = (*_BY_SWINGS, "deegan_packel", "holler", "johnston")
_MOST_LISTED = 1 << 20


def minimal_winning_coalitions(v: BaseGame, /) -> list[frozenset[Label]]:
    """The coalitions that win, and would lose without any one of their members.

    Parameters
    ----------
    v : BaseGame
        A simple game.

    Returns
    -------
    list of frozenset
        The coalitions, by rising size.

    Raises
    ------
    GameTheoryError
        If `v` is not a simple game: monotone, worth only 0 or 1, and from 0 at {} to 1 at N.
    LimitError
        If the game is too large to tabulate, or has over 2**20 such coalitions.

    Examples
    --------
    >>> import gametheory as gt
    >>> [sorted(s) for s in gt.minimal_winning_coalitions(gt.VotingGame([2, 1, 1], 3))]
    [[0, 1], [0, 2]]
    """
    wins = _wins(v)
    masks = np.flatnonzero(wins & (_critical_counts(wins, v.n) == sizes(v.n)))
    if len(masks) > _MOST_LISTED:
        raise LimitError(
            f"There are {len(masks):,} minimal winning coalitions, and the limit is {_MOST_LISTED:,}."
        )
    in_order = sorted(masks.tolist(), key=lambda mask: (mask.bit_count(), positions(mask)))
    return [frozenset(roster_of(v).members(mask)) for mask in in_order]


def power_index(v: BaseGame, /, name: str) -> PlayerValues:
    """A power index of a simple game.

    Parameters
    ----------
    v : BaseGame
        A simple game.
    name : str
        - "shapley_shubik": the share of all orders in which the player turns a losing coalition to winning.
        - "banzhaf": the player's share of all swings. A swing is a coalition with a critical member.
        - "coleman_prevent": the share of the winning coalitions in which the player is critical.
        - "coleman_initiate": the share of the losing coalitions that the player can turn to winning.
        - "rae": the chance that the outcome is as the player votes, if all toss coins.
        - "deegan_packel": each minimal winning coalition splits one unit among its members.
        - "holler": each minimal winning coalition gives one unit to each member.
        - "johnston": each winning coalition splits one unit among its critical members.

    Returns
    -------
    PlayerValues
        The index, in exact numbers. For the last three it is the player's share of all those units.

    Raises
    ------
    GameTheoryError
        If `v` is not a simple game: monotone, worth only 0 or 1, and from 0 at {} to 1 at N.
        Or if `name` is unknown.
    LimitError
        If the game is too large to tabulate. A vote needs no table for the first five.

    References
    ----------
    D. S. Felsenthal and M. Machover. The Measurement of Voting Power. Edward Elgar (1998).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.power_index(gt.VotingGame([2, 1, 1], 3), "johnston")
    0  2/3
    1  1/6
    2  1/6
    """
    require_choice("name", name, INDICES)
    if name in _BY_SWINGS:
        return _by_swings(v, name)
    wins = _wins(v)
    critical = _critical_counts(wins, v.n)
    if name != "johnston":
        critical[critical != sizes(v.n)] = 0  # only the minimal coalitions count
    scores = []
    for i, swings in enumerate(_swings(wins, v.n)):
        counts = np.bincount(halves(critical, i)[1][swings]).tolist()  # by the number of critical members
        scores.append(
            sum(Fraction(count, 1 if name == "holler" else k) for k, count in enumerate(counts) if k)
        )
    return PlayerValues(exact_numbers([Fraction(score) / sum(scores) for score in scores]), roster_of(v))


def _by_swings(v: BaseGame, name: str) -> PlayerValues:
    """With b for Banzhaf's value, a player is critical in the share b / 2 of all coalitions."""
    if not is_vote(require_game(v)) or v([]) or not v(v.players):
        v = game_from(Numbers(_wins(v).astype(np.int64), "exact"), roster_of(v))
    if name == "shapley_shubik":
        return shapley(v)
    if name == "banzhaf":
        return banzhaf(v, normalized=True)
    critical = numbers_of(banzhaf(v)).scaled(Fraction(1, 2))
    if name == "rae":
        return PlayerValues(critical + exact_numbers([Fraction(1, 2)]), roster_of(v))
    winning = summary_of(v, True).mean_gain(FairCoin()).item()
    return PlayerValues(
        critical.scaled(1 / (winning if name == "coleman_prevent" else 1 - winning)), roster_of(v)
    )


def _wins(v: BaseGame) -> Array:
    """Whether each coalition of a simple game wins."""
    table, start = worths_of(v), "This is for simple games, and"
    strange = np.flatnonzero((table.data != 0) & (table.data != table.denominator))
    if strange.size:
        members, worth = roster_of(v).members(int(strange[0])), table.item(strange[0])
        raise UndefinedError(f"{start} {coalition_text(members)} is worth {number_text(worth)}, not 0 or 1.")
    if v([]) != 0 or not table.data[-1]:
        raise UndefinedError(f"{start} in those the empty coalition loses and the grand one wins.")
    if not is_vote(v) and not (finding := is_monotone(v)):
        raise UndefinedError(f"{start} those are monotone: {finding.reason}.")
    return np.asarray(table.data != 0)


def _swings(wins: Array, n: int) -> Iterator[Array]:
    """For each player, whether it is critical in each coalition that holds it."""
    for i in range(n):
        without, with_i = halves(wins, i)
        yield with_i & ~without


def _critical_counts(wins: Array, n: int) -> Array:
    counts = np.zeros(len(wins), np.uint8)
    for i, swings in enumerate(_swings(wins, n)):
        halves(counts, i)[1][...] += swings
    return counts


def null_players(v: BaseGame, /) -> list[Label]:
    """The players who add nothing to any coalition. Floats may miss as in `is_monotone`.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    list
        Their labels, in player order.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is not a vote, and is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.null_players(gt.VotingGame([2, 2, 2, 1], 4))
    [3]
    """
    if is_vote(require_game(v)):  # no marginal contribution is negative
        return [player for player, value in banzhaf(v).items() if not value]
    table = comparable(table_of(v))
    return [x for i, x in enumerate(v.players) if _vanishes(_half(table, i, 1) - _half(table, i, 0))]


def veto_players(v: BaseGame, /) -> list[Label]:
    """The players without whom every coalition is worth 0. Floats may miss as in `is_monotone`.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    list
        Their labels, in player order.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is not a vote, and is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.veto_players(gt.gallery.glove())
    ['Claire']
    """
    if is_vote(require_game(v)):
        others_win = values_beside(v, True).data
        return [player for player, wins in zip(v.players, others_win, strict=True) if not wins]
    table = comparable(table_of(v))
    return [player for i, player in enumerate(v.players) if _vanishes(_half(table, i, 0))]


def symmetric_players(v: BaseGame, /) -> list[list[Label]]:
    """The classes of players who can stand in for each other in every coalition.

    Floats may miss as in `is_monotone`.

    Parameters
    ----------
    v : BaseGame
        The game.

    Returns
    -------
    list of lists
        Each class of two or more players, in player order.

    Raises
    ------
    GameTheoryError
        If `v` is not a game.
    LimitError
        If the game is not a `VotingGame`, and is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.symmetric_players(gt.gallery.glove())
    [['Alice', 'Bob']]
    """
    classes: dict[object, list[Label]] = {}
    if isinstance(v, VotingGame):  # of two voters, one is at least as strong in every coalition
        for player, value in banzhaf(v).items():
            classes.setdefault(value, []).append(player)
    else:
        table = comparable(table_of(v))
        firsts: list[int] = []
        for j, player in enumerate(v.players):
            first = next((i for i in firsts if _are_symmetric(table, i, j)), j)
            if first == j:
                firsts.append(j)
            classes.setdefault(first, []).append(player)
    return [members for members in classes.values() if len(members) > 1]


def _are_symmetric(table: Numbers, i: int, j: int) -> bool:
    """Whether v(S + i) = v(S + j) for all S that hold neither of the players i < j."""
    return _vanishes(_half(_half(table, j, 0), i, 1) - _half(_half(table, j, 1), i, 0))


def _half(table: Numbers, i: int, holds: int) -> Numbers:
    """The worths of the coalitions that lack player i, or with `holds` of those that hold i."""
    return table.rearranged(lambda data: halves(data, i)[holds].ravel())


def _vanishes(values: Numbers) -> bool:
    """Whether all values are 0. Symbolic ones must be so for all values of their symbols."""
    return not np.count_nonzero(values.data if values.system == "symbolic" else signs(values))
