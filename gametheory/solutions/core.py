"""The core, the least core and the nucleolus. They share out v(N), and never look at v({}).

An allocation x pays a coalition x(S), the sum of its members' payoffs, and leaves it the excess
v(S) - x(S). The core holds the x with x(N) = v(N) and no positive excess. A cost game is treated as -v.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import player_count, positions, singletons
from gametheory.cube.comparisons import coalition_sums, comparable
from gametheory.errors import GameTheoryError, UndefinedError
from gametheory.games.bankruptcy import BankruptcyGame
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs, require_game, table_of
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, exact_numbers
from gametheory.numeric.symbols import plain_numbers
from gametheory.numeric.tolerance import (
    Rounded,
    errors_of,
    read_tolerance,
    sign,
    signs,
    tracked,
    with_errors,
)
from gametheory.numeric.validation import read_numbers
from gametheory.properties import Finding
from gametheory.results.digits import number_text, told_apart
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import in_player_order
from gametheory.results.labels import coalition_text
from gametheory.results.values import PlayerValues, html_columns
from gametheory.solutions.nucleolus.kohlberg import balanced_weights
from gametheory.solutions.nucleolus.sequential_lp import lexicographic_centre

MOST_PLAYERS = 24
_CLEAR = 2**30  # times its rounding in float64; a surplus as large as this would be clear in float32 too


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
    cost: bool | None = None,
    tolerance: float | None = None,
) -> Finding:
    """Whether `allocation` shares out v(N) and gives each coalition its worth.

    Parameters
    ----------
    v : BaseGame
        The game.
    allocation : iterable or mapping
        Each player's payoff: a list in player order, or a mapping or a result indexed by label.
    cost : bool, optional
        If true, v gives costs and no coalition may pay more than its own.
        By default only a game of costs from the gallery is read so.
    tolerance : float, optional
        By how much a payoff may miss. By default exact numbers may not, and floats may by the rounding of
        the coalition's own worth and payoffs. A payoff of over 12 digits has the rounding of v(N).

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
    cost = reads_as_costs(v, cost)
    margin = read_tolerance(tolerance)
    table, paid = worths_and_payments(v, allocation)
    gaps = paid - table if cost else table - paid
    broken = signs(gaps, margin)
    if broken[-1]:
        return short_changed(v, len(gaps) - 1, table, paid, cost)
    blocking = np.flatnonzero(broken > 0)
    if blocking.size:
        return short_changed(v, int(blocking[gaps.data[blocking].argmax()]), table, paid, cost)
    return Finding(True, None, "")


def worths_and_payments(v: BaseGame, allocation: Any) -> tuple[Numbers, Numbers]:
    """The tables of v(S) and of x(S), ready to be compared."""
    payoffs = plain_numbers(read_allocation(v, allocation))
    table = comparable(worths_of(v))
    payoffs = tracked(payoffs, v.n)
    if isinstance(payoffs, Rounded):
        # A computed payoff, such as 1 - 0.9 - 0.1, has the rounding of the whole that was shared out.
        of_whole = payoffs.errors.sum() + errors_of(table[-1])
        is_computed = [float(f"{x:.12g}") != x for x in payoffs.data]
        payoffs = Rounded(payoffs, np.where(is_computed, of_whole, payoffs.errors))
    return table, coalition_sums(payoffs)


def short_changed(v: BaseGame, mask: int, table: Numbers, paid: Numbers, cost: bool) -> Finding:
    """The finding that a coalition is not paid its worth."""
    members = roster_of(v).members(mask)
    share, worth = told_apart(paid.item(mask), table.item(mask))
    terms = f"pays {share}, and costs {worth}" if cost else f"gets {share}, and is worth {worth}"
    return Finding(False, (frozenset(members),), f"{coalition_text(members)} {terms}")


def least_core(v: BaseGame, /, *, cost: bool | None = None, exact: bool = True) -> LeastCore:
    """The smallest excess that every proper coalition can be held to, and an allocation that does so.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs, and the condition is x(S) <= v(S) + e.
        By default only a game of costs from the gallery is read so.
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
    cost = reads_as_costs(v, cost)
    if v.n == 1:
        raise GameTheoryError("The least core needs two players: with one, no coalition bounds epsilon.")
    require_table(v.n, MOST_PLAYERS)
    table = gains_of(v, cost)
    payoffs, stages = lexicographic_centre(table, rational=False)
    worst = stages[0].coalitions[0]
    epsilon: Scalar = Fraction(table.item(worst)) - sum(payoffs[i] for i in positions(worst))
    if table.system == "float":
        # Its sign says whether the core is empty, and rounding must not decide that.
        epsilon = float(epsilon) if sign(overdraft(table, balanced_weights(stages[0], v.n))) else 0.0
    return LeastCore(epsilon if exact else float(epsilon), _allocation(v, table, payoffs, cost, exact))


def nucleolus(
    v: BaseGame, /, *, cost: bool | None = None, exact: bool = True, per_capita: bool = False
) -> PlayerValues:
    """The imputation that makes the largest excess v(S) - x(S) least, then the next largest, and so on.

    An imputation gives each player at least v({i}). The answer has passed, in exact numbers,
    Kohlberg's criterion.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs, and each player pays at most v({i}).
        By default only a game of costs from the gallery is read so.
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

    References
    ----------
    D. Schmeidler. The nucleolus of a characteristic function game. SIAM Journal on Applied Mathematics 17
    (1969).

    E. Kohlberg. On the nucleolus of a characteristic function game. SIAM Journal on Applied Mathematics 20
    (1971).

    Examples
    --------
    >>> import gametheory as gt
    >>> [int(x) for x in gt.nucleolus(gt.gallery.bankruptcy(200, [100, 200, 300]))]
    [50, 75, 75]
    """
    cost = reads_as_costs(v, cost)
    return _centre(v, cost, exact, rational=True, per_capita=per_capita)


def prenucleolus(
    v: BaseGame, /, *, cost: bool | None = None, exact: bool = True, per_capita: bool = False
) -> PlayerValues:
    """Like `nucleolus`, but a player may get less than v({i}). Every game has one.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs, and the excess is x(S) - v(S).
        By default only a game of costs from the gallery is read so.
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
    cost = reads_as_costs(v, cost)
    return _centre(v, cost, exact, rational=False, per_capita=per_capita)


def worths_of(v: BaseGame) -> Numbers:
    """The table as the core sees it: in plain numbers, and with v({}) as 0."""
    table = table_of(v)
    if table.data[0]:
        table = table.with_first_zeroed()
    return plain_numbers(table)


def gains_of(v: BaseGame, cost: bool) -> Numbers:
    """`worths_of`, with costs as negative gains."""
    return -worths_of(v) if cost else worths_of(v)


def surplus_sign(table: Numbers) -> int:
    """Whether the players gain or lose by all joining, beyond rounding: 1, -1 or 0."""
    n = player_count(len(table))
    surplus = tracked(table[-1], n) - tracked(table[singletons(n)], n).sum()
    if surplus.system == "float" and abs(surplus.item()) < _CLEAR * errors_of(surplus).item():
        worths = comparable(table)  # this reads the whole table
        surplus = worths[-1] - worths[singletons(n)].sum()
    return sign(surplus)


def has_surplus(v: BaseGame, cost: bool) -> bool:
    """Whether the players gain by all joining, beyond rounding."""
    return surplus_sign(gains_of(v, cost)) > 0


def overdraft(table: Numbers, weights: dict[int, Fraction]) -> Numbers:
    """Σ weight(S) v(S) - v(N). If it is positive for balanced weights, then the core is empty."""
    terms, factors = comparable(table)[[*weights, -1]], exact_numbers([*weights.values(), -1])
    total = (terms.to("exact") * factors).sum().to(table.system)
    return with_errors(total, lambda: errors_of(terms) @ np.abs(factors.floats()))


def read_allocation(v: BaseGame, allocation: Any) -> Numbers:
    """A user's payoffs, in player order."""
    given = in_player_order(allocation, roster_of(require_game(v)), "allocation")
    return read_numbers(given, lambda i: f"The allocation to {v.players[i]!r}")


def _centre(v: BaseGame, cost: bool, exact: bool, rational: bool, per_capita: bool) -> PlayerValues:
    """The nucleolus if payoffs must be individually `rational`, and else the prenucleolus."""
    if isinstance(v, BankruptcyGame) and not cost and not per_capita:
        return PlayerValues(v.talmud() if exact else v.talmud().to("float"), roster_of(v))
    require_table(v.n, MOST_PLAYERS)
    table = gains_of(v, cost)
    alone = table[singletons(v.n)]
    if rational and surplus_sign(table) < 0:
        raise _no_imputations(alone.sum().item(), table.item(-1), cost)
    if rational and surplus_sign(table) == 0:  # there is one imputation
        payoffs = alone.to("exact").array().tolist()
    else:
        payoffs, _ = lexicographic_centre(table, rational, per_capita)
    return _allocation(v, table, payoffs, cost, exact)


def _allocation(v: BaseGame, table: Numbers, gains: list[Fraction], cost: bool, exact: bool) -> PlayerValues:
    payoffs = -exact_numbers(gains) if cost else exact_numbers(gains)
    return PlayerValues(payoffs.to(table.system if exact else "float"), roster_of(v))


def _no_imputations(alone: Scalar, together: Scalar, cost: bool) -> UndefinedError:
    verb = "get"
    if cost:  # show the costs that the user gave
        verb, alone, together = "pay", -alone, -together
    apart, joined = told_apart(alone, together)
    return UndefinedError(
        f"The game has no imputations: alone the players {verb} {apart} in all, and together {joined}. "
        f"Use prenucleolus, or check that cost={cost} is meant (--cost on the command line)."
    )
