"""The core, the least core and the nucleolus. They share out v(N), and never look at v({})."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import subset_sums
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, concatenate, exact_numbers
from gametheory.numeric.tolerance import rounding_tolerance
from gametheory.numeric.validation import read_number, read_numbers
from gametheory.properties import Finding
from gametheory.results.display import number_text
from gametheory.results.frozen import roster_of
from gametheory.results.labels import coalition_text
from gametheory.results.values import PlayerValues, html_columns, numbers_of
from gametheory.solutions.nucleolus.sequential_lp import lexicographic_centre
from gametheory.solutions.per_player import in_player_order

MOST_PLAYERS = 24


@dataclass(frozen=True)
class LeastCore:
    """How near the core comes to being empty."""

    epsilon: Scalar
    """The least e with x(S) >= v(S) - e on all proper, non-empty S. The core is empty if it is positive."""
    allocation: PlayerValues
    """A point of the least core: the prenucleolus."""

    def __repr__(self) -> str:
        return f"epsilon: {number_text(self.epsilon)}\nallocation:\n{self.allocation!r}"

    def _repr_html_(self) -> str:
        return html_columns(
            {"allocation": self.allocation}, f"Least core, epsilon = {number_text(self.epsilon)}"
        )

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
    """Whether `allocation` shares out v(N) and gives each coalition its worth. The witness blocks the most.

    With `cost`, v gives costs and no coalition may pay more than its own. Floats may miss by `tolerance`,
    by default as in `is_monotone`, with v({}) taken as 0.

    >>> from gametheory import gallery, shapley
    >>> in_core(gallery.glove(), shapley(gallery.glove()))
    False: {Alice, Claire} gets 5/6, and is worth 1
    """
    given = in_player_order(allocation, roster_of(require_game(v)), "allocation")
    table = worths_of(v)
    paid = _numeric(read_numbers(given, lambda i: f"The allocation to {v.players[i]!r}")).linear(
        subset_sums, v.n
    )
    gaps = paid - table if cost else table - paid
    if tolerance is None:
        tolerance = rounding_tolerance(table) if gaps.system == "float" else 0
    if (slack := read_number(tolerance, "tolerance")) < 0:
        raise GameTheoryError(f"tolerance must not be negative, and it is {tolerance}.")
    worst = len(gaps) - 1 if abs(gaps.item(-1)) > slack else 1 + int(np.argmax(gaps.data[1:]))
    if abs(gaps.item(-1)) <= slack and gaps.item(worst) <= slack:
        return Finding(True, None, "")
    members, verbs = roster_of(v).members(worst), ("pays", "costs") if cost else ("gets", "is worth")
    share, worth = (number_text(x.item(worst)) for x in (paid, table))
    reason = f"{coalition_text(members)} {verbs[0]} {share}, and {verbs[1]} {worth}"
    return Finding(False, (frozenset(members),), reason)


def least_core(v: BaseGame, /, *, cost: bool = False, exact: bool = True) -> LeastCore:
    """The smallest excess that every proper coalition can be held to, and an allocation that does so.

    With `cost`, the condition is x(S) <= v(S) + e.

    >>> from gametheory import gallery
    >>> least_core(gallery.majority()).epsilon
    Fraction(1, 3)
    """
    if require_game(v).n == 1:
        raise GameTheoryError("The least core needs two players: with one, no coalition bounds epsilon.")
    allocation = prenucleolus(v, cost=cost, exact=exact)
    table = worths_of(v)
    gaps = (table - numbers_of(allocation).linear(subset_sums, v.n)).scaled(-1 if cost else 1)
    epsilon = gaps.item(1 + int(np.argmax(gaps.data[1:-1])))
    if gaps.system == "float" and abs(epsilon) <= rounding_tolerance(table):
        epsilon = 0.0  # its sign says whether the core is empty, and rounding must not decide that
    return LeastCore(epsilon, allocation)


def nucleolus(v: BaseGame, /, *, cost: bool = False, exact: bool = True) -> PlayerValues:
    """The imputation that makes the largest excess v(S) - x(S) least, then the next largest, and so on.

    An imputation gives each player at least v({i}). With `cost`, v gives costs, and each pays at most that.
    Exact input gives an exact answer that has passed Kohlberg's criterion.

    >>> from gametheory import gallery
    >>> [int(x) for x in nucleolus(gallery.bankruptcy(200, [100, 200, 300]))]
    [50, 75, 75]
    """
    return _centre(v, cost, exact, rational=True)


def prenucleolus(v: BaseGame, /, *, cost: bool = False, exact: bool = True) -> PlayerValues:
    """Like `nucleolus`, but a player may get less than v({i}). Every game has one."""
    return _centre(v, cost, exact, rational=False)


def worths_of(v: BaseGame) -> Numbers:
    """The table as the core sees it: in plain numbers, and with v({}) as 0."""
    table = table_of(v)
    if table.data[0]:
        table = table.rearranged(lambda data: np.concatenate([np.zeros(1, data.dtype), data[1:]]))
    return _numeric(table)


def has_surplus(v: BaseGame, cost: bool) -> bool:
    """Whether the players gain by all joining, beyond rounding."""
    table = -worths_of(v) if cost else worths_of(v)
    surplus = (table[-1] - table[1 << np.arange(v.n)].sum()).item()
    return bool(surplus > core_tolerance(table))


def core_tolerance(worths: Numbers) -> float:
    """By how much a coalition's payoff may fall short: nothing, unless the worths are floats."""
    return rounding_tolerance(worths) if worths.system == "float" else 0


def _numeric(values: Numbers) -> Numbers:
    if values.system != "symbolic":
        return values
    if all(x.is_Rational for x in values.array()):
        return exact_numbers([Fraction(x.p, x.q) for x in values.array()])
    return values.to("float")


def _centre(v: BaseGame, cost: bool, exact: bool, rational: bool) -> PlayerValues:
    require_table(require_game(v).n, MOST_PLAYERS)
    table = worths_of(v)
    table = -table if cost else table
    alone = table[1 << np.arange(v.n)]
    surplus = table - alone.linear(subset_sums, v.n)
    if rational and surplus.item(-1) < 0:
        if -surplus.item(-1) > core_tolerance(table):
            total, grand = (number_text(-x if cost else x) for x in (alone.sum().item(), table.item(-1)))
            raise GameTheoryError(
                f"The game has no imputations: alone the players {'pay' if cost else 'get'} {total} in all, "
                f"and together {grand}. Use prenucleolus, or check that cost={cost} is meant."
            )
        surplus = concatenate([surplus[:-1], surplus[0]])
    payoffs = exact_numbers(lexicographic_centre(surplus if exact else surplus.to("float"), rational)) + alone
    payoffs = -payoffs if cost else payoffs
    return PlayerValues(payoffs if exact else payoffs.to("float"), roster_of(v))
