"""What the rest of the package may ask of a game.

A kind of game answers through the underscore methods of `BaseGame`. Only this package calls those, and
everything else goes through these functions, which are not exported to users.
"""

from typing import TypeVar

import numpy as np

from gametheory.cube.size_sums import Summary
from gametheory.errors import GameTheoryError, LimitError
from gametheory.games.base import BaseGame, centred_floats
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import EXACT_SOLVE_PLAYERS, TABLE_PLAYERS, require_exact_solve
from gametheory.numeric.numbers import Numbers, concatenate

_BESIDE_PLAYERS = 10_000

Kind = TypeVar("Kind", bound=BaseGame)


def is_shapiq_game(x: object) -> bool:
    """Whether an object is a `shapiq.Game`. That library is not imported to find out."""
    return not isinstance(x, BaseGame | type) and hasattr(x, "n_players") and hasattr(x, "value_function")


def require_game(v: object, name: str = "v") -> BaseGame:
    """Refuse an argument that is not a game."""
    if is_shapiq_game(v):
        raise GameTheoryError(f"{name} is a game of shapiq's. Wrap it in as_game.")
    if not isinstance(v, BaseGame):
        raise GameTheoryError(
            f"{name} must be a game, not {type(v).__name__}. "
            "Wrap a table in Game(values), or a function in FunctionGame(f, players)."
        )
    return v


def reads_as_costs(v: BaseGame, cost: bool | None = None) -> bool:
    """Whether a game gives costs: as the caller says, or else as the game itself does."""
    return require_game(v)._is_cost if cost is None else bool(cost)


def of_costs(v: Kind, cost: bool = True) -> Kind:
    """Note in a new game whether it gives costs, and return it."""
    v._is_cost = cost
    return v


def table_of(v: BaseGame, exact: bool = True) -> Numbers:
    """The table of a game that a user passed; in floats unless `exact`."""
    table = require_game(v)._table()
    return table if exact else table.to("float")


def table_up_to_constant(v: BaseGame, exact: bool = True) -> Numbers:
    """`table_of`, for work that a constant does not affect. An offset goes before any rounding."""
    table = table_of(v)
    if exact or table.system == "float":
        return table
    return centred_floats(table)


def table_to_solve(v: BaseGame, exact: bool) -> Numbers:
    """`table_up_to_constant`, for a Laplacian solve. A few worths show first if that is past its limit."""
    if exact and EXACT_SOLVE_PLAYERS < require_game(v).n <= TABLE_PLAYERS:
        chain = np.tri(v.n + 1, v.n, -1, dtype=bool)  # the first k players, for each k
        if values_at(v, chain).system != "float":
            require_exact_solve(v.n)
    return table_up_to_constant(v, exact)


def values_at(v: BaseGame, rows: Array) -> Numbers:
    """The worth of each row of a boolean matrix, which has a column for each player and is not empty."""
    return v._checked_values(rows)


def batch_of(v: BaseGame) -> int:
    """How many coalitions fill one call of the user's function behind a game, or 1 if that is not known."""
    return v._batch()


def values_beside(v: BaseGame, everyone: bool) -> Numbers:
    """For each player i, v(N - i) if `everyone`, and else v({i})."""
    if v.n > _BESIDE_PLAYERS:
        raise LimitError(
            f"This evaluates a coalition for each player, and the limit is {_BESIDE_PLAYERS:,} players."
        )
    players = np.arange(v.n)
    return concatenate(
        [values_at(v, (players[k : k + 256, None] == players) ^ everyone) for k in range(0, v.n, 256)]
    )


def empty_value_of(v: BaseGame) -> Numbers:
    """v({}), as an array of length one."""
    return v._empty_value()


def summary_of(v: BaseGame, exact: bool) -> Summary:
    """The game's own way to weight its values by coalition size. It may be in floats unless `exact`."""
    return require_game(v)._summary(exact)


def definition_of(v: BaseGame, calls: int) -> object:
    """The data and games that decide the game's values, or None for a black box."""
    return v._definition(calls)


def details_of(v: BaseGame, calls: int) -> object:
    """What else decides the game's values, such as a user's function, or None."""
    return v._details(calls)


def no_skill_value_of(v: BaseGame) -> float | None:
    """A learner's score for a sensible guess without data, or None if v({}) serves."""
    return v._no_skill_value()
