"""Where a game's variance lies: at which Fourier degrees, and with which players.

By Parseval's identity, the variance of v over a uniformly random coalition is Σ_{T ≠ {}} c(T)**2, where
the c(T) are its Fourier coefficients. The term of T has degree len(T).
"""

from dataclasses import dataclass
from typing import Any

from gametheory.decomposition.squares import has_sparse_route, squares_of_sparse, squares_of_table
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_up_to_constant
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.symbols import ratios
from gametheory.results.exchange import Origin
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues, SizeValues, html_columns, pandas_columns, with_origin


@dataclass(frozen=True)
class Spectrum:
    """A game's variance over a uniformly random coalition, in shares. A constant game's are all 0.

    `spectrum` returns one.
    """

    variance: Scalar
    """The sum of the squared Fourier coefficients of degree one and more; inf if past float64."""
    by_degree: PlayerValues
    """The share at each degree 1..n, indexed by degree. Shapley sees only the odd degrees."""
    by_player: PlayerValues
    """Each player's share, with every term split equally among its players. The shares sum to 1."""
    involving: PlayerValues
    """The share in all the terms that hold a player. These sum to more than 1 if players interact."""

    def __repr__(self) -> str:
        return f"Share of variance by degree\n{self.by_degree!r}\nand by player\n{self.by_player!r}"

    def _repr_html_(self) -> str:
        degrees = html_columns({"share": self.by_degree}, "Variance by degree")
        players = html_columns({"share": self.by_player, "involving": self.involving}, "Variance by player")
        return degrees + players

    def to_latex(self) -> str:
        """A LaTeX `tabular` with a row for each player. For the degrees, use `by_degree.to_latex()`."""
        return self.by_player.to_latex(name="share", beside={"involving": self.involving})

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each player. For the degrees, use `by_degree.to_pandas()`."""
        return pandas_columns({"by_player": self.by_player, "involving": self.involving})


class _DegreeValues(SizeValues):
    _key_name = "degree"


def spectrum(v: BaseGame, /, *, exact: bool = True) -> Spectrum:
    """The share of the game's variance at each Fourier degree and for each player.

    A `DividendGame` or a tree game needs no table.

    Parameters
    ----------
    v : BaseGame
        The game.
    exact : bool, default True
        If false, the result is in floats. If true, it is in the number system of the input.

    Returns
    -------
    Spectrum
        The variance over a uniformly random coalition, and its shares.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or floats are asked of a game that holds symbols.
    LimitError
        If the game is too large to tabulate and not sparse, a sparse game's terms multiply out to over
        2**26 products, or the game is symbolic with more than 6 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.spectrum(gt.gallery.everyone_needed()).by_degree
    1  2/3
    2  1/3
    """
    if has_sparse_route(v):
        squares = squares_of_sparse(v, exact)
    else:
        squares = squares_of_table(table_up_to_constant(v, exact), v.n)
    total, unit = squares.by_degree.sum(), squares.unit
    origin = Origin("variance share")
    by_degree = _DegreeValues(_shares(squares.by_degree, total), Roster(range(1, v.n + 1)))
    return Spectrum(
        variance=total.item() * unit * unit if total.system == "float" else total.item(),
        by_degree=with_origin(by_degree, origin),
        by_player=with_origin(PlayerValues(_shares(squares.by_player, total), roster_of(v)), origin),
        involving=with_origin(PlayerValues(_shares(squares.involving, total), roster_of(v)), origin),
    )


def _shares(parts: Numbers, total: Numbers) -> Numbers:
    """Each part over the total. If the total is 0, so are the parts, and they stay so."""
    return ratios(parts, total) if total.data[0] else parts
