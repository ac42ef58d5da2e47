"""A game in the Fourier and dividend bases, and as a polynomial."""

from collections.abc import Callable
from typing import Any

from gametheory.cube.bitmasks import positions
from gametheory.cube.transforms import HADAMARD, ZETA, dividend_coefficients, fourier_coefficients, transform
from gametheory.errors import GameTheoryError, LimitError, require_choice
from gametheory.games.base import BaseGame, centred_floats
from gametheory.games.interface import table_of
from gametheory.games.table import Game, TableLike, game_from, read_table
from gametheory.numeric.limits import SYMBOLIC_PLAYERS
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.results.frozen import roster_of
from gametheory.results.labels import PlayersLike
from gametheory.results.latex import prose
from gametheory.results.values import CoalitionValues, numbers_of


def fourier(v: BaseGame, /, *, exact: bool = True) -> CoalitionValues:
    """The coefficients c(T) for which v(S) is the sum of c(T) * (-1)**len(S & T).

    Parameters
    ----------
    v : BaseGame
        The game.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    CoalitionValues
        The coefficient of each coalition T. That of the empty coalition is the mean of v.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or floats are asked of a game that holds symbols.
    LimitError
        If the game is too large to tabulate, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.fourier(gt.gallery.glove())[["Claire"]]
    Fraction(-3, 8)
    """
    return _coefficients(v, fourier_coefficients, exact)


def dividends(v: BaseGame, /, *, exact: bool = True) -> CoalitionValues:
    """The Harsanyi dividends d(T), for which v(S) is the sum of d(T) over the subsets T of S.

    Parameters
    ----------
    v : BaseGame
        The game.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    CoalitionValues
        The dividend of each coalition T. That of the empty coalition is v({}).

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or floats are asked of a game that holds symbols.
    LimitError
        If the game is too large to tabulate, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.dividends(gt.gallery.glove())["Alice", "Bob", "Claire"]
    Fraction(-1, 1)
    """
    return _coefficients(v, dividend_coefficients, exact)


def _coefficients(v: BaseGame, of_table: Callable[[Numbers], Numbers], exact: bool) -> CoalitionValues:
    table = table_of(v)
    if exact or table.system == "float":
        return CoalitionValues(of_table(table), roster_of(v))
    # An offset reaches only the empty set's coefficient, so it is kept out of the rounding.
    rest = of_table(centred_floats(table))
    return CoalitionValues(concatenate([rest[0] + table[0], rest[1:]]), roster_of(v))


def from_fourier(coefficients: TableLike, /, players: PlayersLike | None = None) -> Game:
    """The game with these Fourier coefficients: the inverse of `fourier`.

    Parameters
    ----------
    coefficients : iterable, mapping or CoalitionValues
        A list in bitmask order, or a mapping from coalitions. A mapping may leave out those that are 0.
    players : int or iterable of labels, optional
        A count or a list of labels, as for `Game`.

    Returns
    -------
    Game
        The game whose worth v(S) is the sum of c(T) * (-1)**len(S & T).

    Raises
    ------
    GameTheoryError
        If a list's length is not 2**n, an entry is not a finite real number, or `players` does not fit.
    LimitError
        If there are more than 27 players, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.from_fourier({(): 1, ("x",): -1})(["x"])
    Fraction(2, 1)
    """
    table, roster = read_table(coefficients, players, sparse=True)
    return game_from(transform(table, HADAMARD), roster)


def from_dividends(coefficients: TableLike, /, players: PlayersLike | None = None) -> Game:
    """The game with these Harsanyi dividends: the inverse of `dividends`.

    Parameters
    ----------
    coefficients : iterable, mapping or CoalitionValues
        A list in bitmask order, or a mapping from coalitions. A mapping may leave out those that are 0.
    players : int or iterable of labels, optional
        A count or a list of labels, as for `Game`.

    Returns
    -------
    Game
        The game whose worth v(S) is the sum of d(T) over the subsets T of S.

    Raises
    ------
    GameTheoryError
        If a list's length is not 2**n, an entry is not a finite real number, or `players` does not fit.
    LimitError
        If there are more than 27 players, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.from_dividends({("x",): 1, ("x", "y"): 2})(["x", "y"])
    Fraction(3, 1)
    """
    table, roster = read_table(coefficients, players, sparse=True)
    return game_from(transform(table, ZETA), roster)


def polynomial(v: BaseGame, /, *, basis: str) -> Any:
    """The game as a multilinear SymPy polynomial, with a variable `x_label` for each player.

    A label that holds LaTeX's markup, such as `R&D`, is escaped in its variable's name.

    Parameters
    ----------
    v : BaseGame
        The game.
    basis : {"fourier", "dividend"}
        In the `"fourier"` basis a member has coordinate -1 and a non-member +1. In the `"dividend"`
        basis they have 1 and 0, and the polynomial is the game's multilinear extension.

    Returns
    -------
    sympy.Expr
        The polynomial whose value at a coalition's coordinates is that coalition's worth.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, `basis` is unknown, or the variables clash with each other or with the
        game's symbols.
    LimitError
        If the game is too large to transform, or the polynomial has more than 16,384 terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.polynomial(gt.gallery.everyone_needed(), basis="dividend")
    2*x_0*x_1
    """
    import sympy

    require_choice("basis", basis, ("fourier", "dividend"))
    coefficients = numbers_of(fourier(v) if basis == "fourier" else dividends(v))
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
    terms = []
    for mask, value in zip(masks, values, strict=True):
        monomial = sympy.Mul(*(variables[i] for i in positions(mask)))
        terms.append(monomial * value)
    return sympy.Add(*terms)


def _variable_name(label: str) -> str:
    """The name x_label, escaped where needed, because SymPy pastes a name into LaTeX as it is."""
    if set(label) & set("\\{}^~#$%&"):
        return f"x_{{{prose(label)}}}"
    return f"x_{label}"
