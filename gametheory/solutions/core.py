"""The core, the least core and the nucleolus. They share out v(N), and never look at v({}).

An allocation x pays a coalition x(S), the sum of its members' payoffs, and leaves it the excess
v(S) - x(S). The core holds the x with x(N) = v(N) and no positive excess. A cost game is treated as -v.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import singletons, subset_sums
from gametheory.errors import GameTheoryError, UndefinedError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.numeric.symbols import plain_numbers
from gametheory.numeric.tolerance import rounding_tolerance
from gametheory.numeric.validation import read_number, read_numbers
from gametheory.properties import Finding
from gametheory.results.display import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import in_player_order
from gametheory.results.labels import coalition_text
from gametheory.results.values import PlayerValues, html_columns, numbers_of
from gametheory.solutions.nucleolus.sequential_lp import lexicographic_centre

MOST_PLAYERS = 24


@dataclass(frozen=True)
class LeastCore:
    """The least core's epsilon, which says how near the core comes to being empty, and one of its points.

    `least_core` returns one.
    """

    epsilon: Scalar
    """The least e with x(S) >= v(S) - e on all proper, non-empty S. The core is empty if it is positive."""
    allocation: PlayerValues
    """The prenucleolus, which is a point of the least core."""

    def __repr__(self) -> str:
        return f"epsilon: {number_text(self.epsilon)}\nallocation:\n{self.allocation!r}"

    def _repr_html_(self) -> str:
        return html_columns(
            {"allocation": self.allocation}, f"Least core, epsilon = {number_text(self.epsilon)}"
        )

    def to_latex(self) -> str:
        """The allocation, as a LaTeX `tabular`."""
        return self.allocation.to_latex()

    def to_pandas(self) -> Any:
        """The allocation, as a pandas Series."""
        return self.allocation.to_pandas()


def in_core(
    v: BaseGame,
    /,
    allocation: Iterable[Scalar] | Mapping[Any, Scalar],
    *,
    cost: bool = False,
    tolerance: float | None = None,
) -> Finding:
    """Whether `allocation` shares out v(N) and gives each coalition its worth.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    cost : bool, default False
        If true, v gives costs and no coalition may pay more than its own.
    tolerance : float, optional
        By how much a payoff may miss. By default floats may miss as in `is_monotone`, with v({}) taken
        as 0, and exact numbers not at all.

    Returns
    -------
    Finding
        True or false. The witness is (N,) if the payoffs do not sum to v(N), and else (S,) for the
        coalition that blocks the most.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `allocation` does not give a number for each player, either holds symbols, or
        `tolerance` is negative.
    LimitError
        If the game is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.gallery.glove()
    >>> gt.in_core(v, gt.shapley(v))
    False: {Alice, Claire} gets 5/6, and is worth 1
    """
    payoffs = plain_numbers(read_allocation(v, allocation))
    table = worths_of(v)
    paid = payoffs.linear(subset_sums, v.n)
    gaps = paid - table if cost else table - paid
    slack = read_tolerance(tolerance, table, gaps.system == "float")
    grand = len(gaps) - 1
    if abs(gaps.item(grand)) > slack:
        worst = grand
    else:
        worst = 1 + int(np.argmax(gaps.data[1:]))  # among the non-empty coalitions
        if gaps.item(worst) <= slack:
            return Finding(True, None, "")
    members = roster_of(v).members(worst)
    share, worth = number_text(paid.item(worst)), number_text(table.item(worst))
    if cost:
        reason = f"{coalition_text(members)} pays {share}, and costs {worth}"
    else:
        reason = f"{coalition_text(members)} gets {share}, and is worth {worth}"
    return Finding(False, (frozenset(members),), reason)


def least_core(v: BaseGame, /, *, cost: bool = False, exact: bool = True) -> LeastCore:
    """The smallest excess that every proper coalition can be held to, and an allocation that does so.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, default False
        If true, v gives costs, and the condition is x(S) <= v(S) + e.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    LeastCore
        That excess, as `epsilon`, and the prenucleolus, as `allocation`.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, has only one player, or holds symbols.
    LimitError
        If there are more than 24 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.least_core(gt.gallery.majority()).epsilon
    Fraction(1, 3)
    """
    if require_game(v).n == 1:
        raise GameTheoryError("The least core needs two players: with one, no coalition bounds epsilon.")
    allocation = prenucleolus(v, cost=cost, exact=exact)
    table = worths_of(v)
    paid = numbers_of(allocation).linear(subset_sums, v.n)
    gaps = (table - paid).scaled(-1 if cost else 1)
    worst = 1 + int(np.argmax(gaps.data[1:-1]))  # among the proper, non-empty coalitions
    epsilon = gaps.item(worst)
    if gaps.system == "float" and abs(epsilon) <= rounding_tolerance(table):
        epsilon = 0.0  # its sign says whether the core is empty, and rounding must not decide that
    return LeastCore(epsilon, allocation)


def nucleolus(
    v: BaseGame, /, *, cost: bool = False, exact: bool = True, per_capita: bool = False
) -> PlayerValues:
    """The imputation that makes the largest excess v(S) - x(S) least, then the next largest, and so on.

    An imputation gives each player at least v({i}). Exact input gives an exact answer that has passed
    Kohlberg's criterion. See Schmeidler, "The nucleolus of a characteristic function game" (1969).

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, default False
        If true, v gives costs, and each player pays at most v({i}).
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.
    per_capita : bool, default False
        If true, each excess is divided by the size of its coalition.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost. They sum to v(N).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, holds symbols, or has no imputations.
    LimitError
        If there are more than 24 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> [int(x) for x in gt.nucleolus(gt.gallery.bankruptcy(200, [100, 200, 300]))]
    [50, 75, 75]
    """
    return _centre(v, cost, exact, rational=True, per_capita=per_capita)


def prenucleolus(
    v: BaseGame, /, *, cost: bool = False, exact: bool = True, per_capita: bool = False
) -> PlayerValues:
    """Like `nucleolus`, but a player may get less than v({i}). Every game has one.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, default False
        If true, v gives costs, and the excess is x(S) - v(S).
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.
    per_capita : bool, default False
        If true, each excess is divided by the size of its coalition.

    Returns
    -------
    PlayerValues
        Each player's payoff, or share of the cost. They sum to v(N).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or holds symbols.
    LimitError
        If there are more than 24 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> list(gt.prenucleolus(gt.gallery.great_apart()))
    [Fraction(1, 1), Fraction(1, 1)]
    """
    return _centre(v, cost, exact, rational=False, per_capita=per_capita)


def worths_of(v: BaseGame) -> Numbers:
    """The table as the core sees it: in plain numbers, and with v({}) as 0."""
    table = table_of(v)
    if table.data[0]:
        table = table.with_first_zeroed()
    return plain_numbers(table)


def has_surplus(v: BaseGame, cost: bool) -> bool:
    """Whether the players gain by all joining, beyond rounding."""
    table = -worths_of(v) if cost else worths_of(v)
    surplus = (table[-1] - table[singletons(v.n)].sum()).item()
    return bool(surplus > core_tolerance(table))


def core_tolerance(worths: Numbers) -> float:
    """By how much a coalition's payoff may fall short: nothing, unless the worths are floats."""
    return rounding_tolerance(worths) if worths.system == "float" else 0


def read_allocation(v: BaseGame, allocation: Any) -> Numbers:
    """A user's payoffs, in player order."""
    given = in_player_order(allocation, roster_of(require_game(v)), "allocation")
    return read_numbers(given, lambda i: f"The allocation to {v.players[i]!r}")


def read_tolerance(tolerance: float | None, worths: Numbers, in_floats: bool) -> Scalar:
    """By how much a payoff may miss: a user's tolerance, or else rounding."""
    if tolerance is None:
        return rounding_tolerance(worths) if in_floats else 0
    slack = read_number(tolerance, "tolerance")
    if getattr(slack, "free_symbols", None):
        raise GameTheoryError(f"tolerance is {tolerance}, and it must be a number.")
    if slack < 0:
        raise GameTheoryError(f"tolerance must not be negative, and it is {tolerance}.")
    return slack


def _centre(v: BaseGame, cost: bool, exact: bool, rational: bool, per_capita: bool) -> PlayerValues:
    """The nucleolus if payoffs must be individually `rational`, and else the prenucleolus.

    Both move with an additive game. So they are found for the surplus v(S) - Σ_{i in S} v({i}), whose
    imputations are the allocations with no negative payoff, and each v({i}) is then added back.
    """
    require_table(require_game(v).n, MOST_PLAYERS)
    table = -worths_of(v) if cost else worths_of(v)
    alone = table[singletons(v.n)]
    surplus = table - alone.linear(subset_sums, v.n)
    if rational and surplus.item(-1) < 0:
        if -surplus.item(-1) > core_tolerance(table):
            raise _no_imputations(alone.sum().item(), table.item(-1), cost)
        surplus = concatenate([surplus[:-1], surplus[0]])  # the deficit is rounding, so N gets 0, as {} has
    if not exact:
        surplus = surplus.to("float")
    payoffs = exact_numbers(lexicographic_centre(surplus, rational, per_capita)[0]) + alone
    if cost:
        payoffs = -payoffs
    return PlayerValues(payoffs if exact else payoffs.to("float"), roster_of(v))


def _no_imputations(alone: Scalar, together: Scalar, cost: bool) -> UndefinedError:
    verb = "get"
    if cost:  # show the costs that the user gave
        verb, alone, together = "pay", -alone, -together
    return UndefinedError(
        f"The game has no imputations: alone the players {verb} {number_text(alone)} in all, "
        f"and together {number_text(together)}. Use prenucleolus, or check that cost={cost} is meant "
        "(--cost on the command line)."
    )
