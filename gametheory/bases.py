"""A game in the Fourier and dividend bases, and as a polynomial."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.cube.comparisons import summed_dividends
from gametheory.cube.transforms import HADAMARD, dividend_coefficients, fourier_coefficients, transform
from gametheory.errors import GameTheoryError, LimitError, require_choice
from gametheory.games.base import BaseGame, centred_floats
from gametheory.games.conjunctions import Block, in_floats
from gametheory.games.expansions import (
    Expansion,
    dividend,
    dividend_products,
    fourier_coefficient,
    fourier_products,
    layers,
    require_few_products,
)
from gametheory.games.interface import empty_value_of, require_game, table_of
from gametheory.games.sparse import conjunctions_of
from gametheory.games.table import Game, TableLike, game_from, read_table
from gametheory.numeric.limits import SYMBOLIC_PLAYERS, TABLE_PLAYERS
from gametheory.numeric.numbers import Numbers, add_all, concatenate
from gametheory.numeric.tolerance import (
    errors_of,
    with_errors,
)
from gametheory.results.exchange import Origin
from gametheory.results.frozen import roster_of
from gametheory.results.labels import PlayersLike
from gametheory.results.latex import prose
from gametheory.results.listed import Listing, SparseCoalitionValues
from gametheory.results.values import CoalitionValues, key_at, numbers_of, with_origin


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
        The coefficient of each coalition T. That of the empty coalition is the mean of v. For a
        `DividendGame` or tree game of over 27 players, the others are listed only if they are not 0.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or floats are asked of a game that holds symbols.
    LimitError
        If the game is too large to tabulate and not sparse, a sparse game's terms multiply out to over
        2**26 products, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.fourier(gt.gallery.glove())[["Claire"]]
    Fraction(-3, 8)
    """
    blocks = _terms_if_too_large(v)
    if blocks is None:
        found = _coefficients(v, fourier_coefficients, exact)
    else:
        require_few_products(fourier_products(blocks))
        # The mean of v is v({}) plus each term's mean, less the terms that hold at {}.
        gains = [x.amounts.sum().scaled(Fraction(1, 2 ** (x.a + x.b)) - (0 if x.a else 1)) for x in blocks]
        found = _listed(v, add_all([empty_value_of(v), *gains]), blocks, fourier_coefficient, exact)
    return with_origin(found, Origin("Fourier coefficient"))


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
        The dividend of each coalition T. That of the empty coalition is v({}). For a `DividendGame`
        or tree game of over 27 players, the others are listed only if they are not 0.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or floats are asked of a game that holds symbols.
    LimitError
        If the game is too large to tabulate and not sparse, a sparse game's terms multiply out to over
        2**26 products, or the result would hold too many symbolic terms.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.dividends(gt.gallery.glove())["Alice", "Bob", "Claire"]
    Fraction(-1, 1)
    """
    blocks = _terms_if_too_large(v)
    if blocks is None:
        found = _coefficients(v, dividend_coefficients, exact)
    else:
        require_few_products(dividend_products(blocks))
        found = _listed(v, empty_value_of(v), blocks, dividend, exact)
    return with_origin(found, Origin("dividend"))


def _terms_if_too_large(v: BaseGame) -> list[Block] | None:
    """The terms of a sparse game that has too many players for a table."""
    return conjunctions_of(v) if require_game(v).n > TABLE_PLAYERS else None


def _listed(
    v: BaseGame, at_empty: Numbers, blocks: list[Block], expansion: Expansion, exact: bool
) -> CoalitionValues:
    if not exact:
        at_empty, blocks = at_empty.to("float"), in_floats(blocks)
    found = [(np.zeros((1, 0), int), at_empty), *layers(blocks, v.n, expansion, v.n)]
    values = concatenate([values for _, values in found])
    return SparseCoalitionValues(values, roster_of(v), Listing([coalitions for coalitions, _ in found]))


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
    return game_from(with_errors(transform(table, HADAMARD), lambda: errors_of(table).sum()), roster)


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
    return game_from(summed_dividends(table), roster)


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
    result = fourier(v) if basis == "fourier" else dividends(v)
    coefficients = numbers_of(result)
    places = coefficients.data.nonzero()[0].tolist()
    if len(places) > 1 << SYMBOLIC_PLAYERS:
        raise LimitError(
            f"The polynomial has {len(places):,} terms, and the limit is {1 << SYMBOLIC_PLAYERS:,}. "
            "Read its coefficients from fourier or dividends."
        )
    variables = [sympy.Symbol(_variable_name(str(label))) for label in v.players]
    values = coefficients[places].array()
    taken = {symbol for value in values for symbol in getattr(value, "free_symbols", ())}
    if len(set(variables) - taken) < v.n:
        raise GameTheoryError(
            "The variables x_label clash with each other or with the game's symbols. Relabel the players."
        )
    terms = []
    for place, value in zip(places, values, strict=True):
        monomial = sympy.Mul(*(variables[i] for i in roster_of(v).positions(key_at(result, place))))
        terms.append(monomial * value)
    return sympy.Add(*terms)


def _variable_name(label: str) -> str:
    """The name x_label, escaped where needed, because SymPy pastes a name into LaTeX as it is."""
    if set(label) & set("\\{}^~#$%&"):
        return f"x_{{{prose(label)}}}"
    return f"x_{label}"
