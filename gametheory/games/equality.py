"""Whether two games are equal: they have the same players, in any order, and exactly the same worths."""

from typing import Any

import numpy as np

from gametheory.cube.weightings import FairCoin
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.algebra import Combination, on_roster
from gametheory.games.base import BaseGame
from gametheory.games.sparse import sparse_dividends
from gametheory.games.voting.compound import is_vote
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.numeric.numbers import Numbers, widest_system
from gametheory.results.labels import sorted_labels

_QUICK_PLAYERS = 10  # up to here, nothing is quicker than the tables
_PROBES = 16
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # its multiples spread evenly, modulo 1
_DEFINITION_CALLS = 1 << 22


def are_equal(v: BaseGame, w: BaseGame) -> bool:
    """Compare two games by the cheapest means that decides it. A LimitError says that none does."""
    if v is w:
        return True
    if v._roster.index.keys() != w._roster.index.keys():
        return False
    aligned = on_roster(w, v._roster, "The second game")
    if v.n > _QUICK_PLAYERS:
        if v._signature != w._signature:
            return False
        for shortcut in (_by_chow_parameters, _by_dividends):
            if (answer := shortcut(v, w)) is not None:
                return answer
        if _are_alike(v._definition(_DEFINITION_CALLS), aligned._definition(_DEFINITION_CALLS)):
            return True
    try:
        return _are_same_numbers(v._table(), aligned._table())
    except LimitError:
        raise LimitError(
            f"These games of {v.n:,} players are too large to compare worth by worth, and what defines them "
            "does not decide it. Compare some worths with evaluate, or the objects with `is`."
        ) from None


def _are_same_numbers(first: Numbers, second: Numbers) -> bool:
    """Whether two arrays are equal. As in Python, a float equals only the fraction that it is exactly."""
    if first.system == second.system == "float":
        return np.array_equal(first.data, second.data)
    if widest_system([first, second]) == "float":
        return np.array_equal(first.array(), second.array())
    return not np.count_nonzero((first - second).data)


def signature(v: BaseGame) -> tuple[float, ...]:
    """What equal games share, and most others do not: a few worths, at sizes from 0 to n.

    They are rounded, since a worth in floats may be added up in another order for the table.
    """
    chances = np.empty(v.n)
    chances[[v._roster.index[x] for x in sorted_labels(v.players)]] = np.random.default_rng(0).random(v.n)
    rows = [(chances + k * _GOLDEN_RATIO) % 1 < share for k, share in enumerate(np.linspace(0, 1, _PROBES))]
    values = v._checked_values(np.array(rows))
    try:
        worths = values.floats()
    except GameTheoryError:  # symbols, or numbers too large for floats
        return ()
    largest = np.abs(worths).max() or 1.0
    return float(f"{largest:.6g}"), *np.round(worths / largest, 6).tolist()


def _by_chow_parameters(v: BaseGame, w: BaseGame) -> bool | None:
    """No other simple game has a weighted vote's Banzhaf values and its number of winning coalitions.

    See Chow, "On the characterization of threshold functions" (1961). Two compounds are equal if as many
    coalitions win both as win either.
    """
    if not (is_vote(v) and is_vote(w)):
        return None
    if not (isinstance(v, VotingGame) or isinstance(w, VotingGame)):
        v, w = v & w, v | w
    difference = v - w
    try:
        gap = difference._summary(True)
    except LimitError:
        return None
    parameters = [gap.mean_marginals(FairCoin()), gap.mean_gain(FairCoin()), difference._empty_value()]
    return not any(np.count_nonzero(x.data) for x in parameters)


def _by_dividends(v: BaseGame, w: BaseGame) -> bool | None:
    """Whether v - w has no dividend, if it is sparse once like terms have cancelled."""
    difference = v - w
    assert isinstance(difference, Combination)
    terms = [(factor, game) for factor, game in difference._terms if factor.data[0]]
    if not terms:
        return True
    left = Combination(v._roster, terms)
    dividends = sparse_dividends(left)
    if dividends is None or (dividends.amounts.system == "float" and v.n <= TABLE_PLAYERS):
        return None  # floats that differ as dividends may round to the same worths
    return not np.count_nonzero(dividends.amounts.data) and not left._empty_value().data[0]


def _are_alike(first: Any, second: Any) -> bool:
    """Whether two definitions have equal parts throughout. None stands for a black box."""
    if isinstance(first, BaseGame) and isinstance(second, BaseGame):
        return _are_known_equal(first, second)
    if first is None or type(first) is not type(second):
        return False
    if isinstance(first, tuple | list):
        return len(first) == len(second) and all(map(_are_alike, first, second))
    if isinstance(first, Numbers):
        return first.data.shape == second.data.shape and _are_same_numbers(first, second)
    if isinstance(first, np.ndarray):
        return np.array_equal(first, second)
    return first is second or (isinstance(first, str | int | float) and first == second)


def _are_known_equal(v: BaseGame, w: BaseGame) -> bool:
    try:
        return v.players == w.players and are_equal(v, w)
    except LimitError:
        return False
