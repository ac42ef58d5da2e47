"""A game in the Fourier and dividend bases, and as a polynomial."""

from collections.abc import Callable
from typing import Any

from gametheory.cube.bitmasks import positions
from gametheory.cube.transforms import HADAMARD, ZETA, dividend_coefficients, fourier_coefficients, transform
from gametheory.errors import GameTheoryError, LimitError, require_choice
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_of
from gametheory.games.table import Game, TableLike, game_from, read_table
from gametheory.numeric.limits import SYMBOLIC_PLAYERS
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.results.frozen import roster_of
from gametheory.results.labels import PlayersLike
from gametheory.results.latex import prose
from gametheory.results.values import CoalitionValues, numbers_of


def fourier(v: BaseGame, /, *, exact: bool = True) -> CoalitionValues:
    """The coefficients c(T) for which v(S) is the sum of c(T) * (-1)**len(S & T)."""
    return _coefficients(v, fourier_coefficients, exact)


def dividends(v: BaseGame, /, *, exact: bool = True) -> CoalitionValues:
    """The Harsanyi dividends d(T), for which v(S) is the sum of d(T) over the subsets T of S."""
    return _coefficients(v, dividend_coefficients, exact)


def _coefficients(v: BaseGame, of_table: Callable[[Numbers], Numbers], exact: bool) -> CoalitionValues:
    table = table_of(v)
    if exact or table.system == "float":
        return CoalitionValues(of_table(table), roster_of(v))
    # An offset reaches only the empty set's coefficient, so it is kept out of the rounding.
    rest = of_table((table - table[0]).to("float"))
    return CoalitionValues(concatenate([rest[0] + table[0], rest[1:]]), roster_of(v))


def from_fourier(coefficients: TableLike, /, players: PlayersLike | None = None) -> Game:
    """The game with these Fourier coefficients. A mapping may leave out those that are 0."""
    table, roster = read_table(coefficients, players, sparse=True)
    return game_from(transform(table, HADAMARD), roster)


def from_dividends(coefficients: TableLike, /, players: PlayersLike | None = None) -> Game:
    """The game with these dividends. A mapping may leave out those that are 0."""
    table, roster = read_table(coefficients, players, sparse=True)
    return game_from(transform(table, ZETA), roster)


def polynomial(v: BaseGame, /, *, basis: str) -> Any:
    """The game as a multilinear SymPy polynomial, with a variable `x_label` for each player.

    In the `"fourier"` basis a member has coordinate -1 and a non-member +1. In the `"dividend"`
    basis they have 1 and 0, and the polynomial is the game's multilinear extension. A label that
    holds LaTeX's markup, such as `R&D`, is escaped in its variable's name.
    """
    import sympy

    require_choice("basis", basis, ("fourier", "dividend"))
    coefficients = numbers_of((fourier if basis == "fourier" else dividends)(v))
    masks = coefficients.data.nonzero()[0].tolist()
    if len(masks) > 1 << SYMBOLIC_PLAYERS:
        raise LimitError(
            f"The polynomial has {len(masks):,} terms, and the limit is {1 << SYMBOLIC_PLAYERS:,}. "
            "Read its coefficients from fourier or dividends."
        )
    variables = [sympy.Symbol(_variable_name(str(label))) for label in v.players]
    values = coefficients[masks].array()
    taken = {symbol for value in values for symbol in getattr(value, "free_symbols", ())}
    if len(set(variables) - taken) < v.n:
        raise GameTheoryError(
            "The variables x_label clash with each other or with the game's symbols. Relabel the players."
        )
    terms = zip(masks, values, strict=True)
    return sympy.Add(*(sympy.Mul(*(variables[i] for i in positions(mask))) * value for mask, value in terms))


def _variable_name(label: str) -> str:
    """SymPy pastes a symbol's name into LaTeX as it is."""
    if set(label) & set("\\{}^~#$%&"):
        return f"x_{{{prose(label)}}}"
    return f"x_{label}"
