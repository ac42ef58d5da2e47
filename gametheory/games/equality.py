"""Whether two games are equal: they have the same players, in any order, and exactly the same worths."""

from typing import Any

import numpy as np

from gametheory.cube.weightings import FairCoin
from gametheory.errors import LimitError
from gametheory.games.algebra import Combination, on_roster
from gametheory.games.base import BaseGame
from gametheory.games.sparse import sparse_dividends
from gametheory.games.voting.compound import is_vote
from gametheory.games.voting.game import VotingGame
from gametheory.numeric.limits import TABLE_PLAYERS
from gametheory.numeric.numbers import Numbers, widest_system

_QUICK_PLAYERS = 10  # up to here, nothing is quicker than the tables
_PROBES = 16
_PROBE_ROUNDING = 1e-9  # a worth in floats may be added up in another order for the table
_DEFINITION_CALLS = 1 << 22


def are_equal(v: BaseGame, w: BaseGame) -> bool:
    """Compare two games by the cheapest means that decides it. A LimitError says that none does."""
    if v is w:
        return True
    if v._roster.index.keys() != w._roster.index.keys():
        return False
    aligned = on_roster(w, v._roster, "The second game")
    if v.n > _QUICK_PLAYERS:
        if _differ_at_probes(v, aligned):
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


def _differ_at_probes(v: BaseGame, w: BaseGame) -> bool:
    """Whether the games differ at a few coalitions, of sizes from 0 to n."""
    generator = np.random.default_rng(0)
    rows = np.array([generator.random(v.n) < share for share in np.linspace(0, 1, _PROBES)])
    first, second = v._checked_values(rows), w._checked_values(rows)
    if first.system == second.system == "exact":
        return not _are_same_numbers(first, second)
    if widest_system([first, second]) == "symbolic":
        return False
    margin = _PROBE_ROUNDING * np.abs(first.floats()).max()
    return not np.allclose(first.floats(), second.floats(), rtol=0, atol=margin)


def _by_chow_parameters(v: BaseGame, w: BaseGame) -> bool | None:
    """No other simple game has a weighted vote's Banzhaf values and its number of winning coalitions.

    See Chow, "On the characterization of threshold functions" (1961).
    """
    if not (is_vote(v) and is_vote(w) and (isinstance(v, VotingGame) or isinstance(w, VotingGame))):
        return None
    try:
        gap = (v - w)._summary(True)
    except LimitError:
        return None
    parameters = [gap.mean_marginals(FairCoin()), gap.mean_gain(FairCoin()), (v - w)._empty_value()]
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
