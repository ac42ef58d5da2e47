"""Where a game's variance lies: at which Fourier degrees, and with which players.

By Parseval's identity, the variance of v over a uniformly random coalition is Σ_{T ≠ {}} c(T)**2, where
the c(T) are its Fourier coefficients. The term of T has degree len(T).
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from gametheory.cube.size_sums import sums_by_size
from gametheory.cube.transforms import fourier_coefficients
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import table_up_to_constant
from gametheory.numeric.linear_forms import quotients
from gametheory.numeric.numbers import Numbers, Scalar, exact_numbers
from gametheory.numeric.validation import read_numbers
from gametheory.results.frozen import roster_of
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues, SizeValues, html_columns, pandas_columns

SYMBOLIC_SQUARE_PLAYERS = 6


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

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each player. For the degrees, use `by_degree.to_pandas()`."""
        return pandas_columns({"by_player": self.by_player, "involving": self.involving})


class _DegreeValues(SizeValues):
    _key_name = "degree"


def spectrum(v: BaseGame, /, *, exact: bool = True) -> Spectrum:
    """The share of the game's variance at each Fourier degree and for each player.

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
        If the game is too large to tabulate, or is symbolic with more than 6 players.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.spectrum(gt.gallery.everyone_needed()).by_degree
    1  2/3
    2  1/3
    """
    table = table_up_to_constant(v, exact)
    require_small_if_symbolic(table)
    coefficients = fourier_coefficients(table).with_first_zeroed()  # the mean is no part of the variance
    unit = 1.0
    if coefficients.system == "float":  # squares must neither overflow nor underflow
        _, exponent = math.frexp(np.abs(coefficients.data).max())
        unit = math.ldexp(0.5, exponent)  # a power of two near the largest, so dividing by it is exact
        coefficients = Numbers(coefficients.data / unit, "float")
    totals, held = sums_by_size(coefficients * coefficients)
    by_degree, held = totals[1:], held[:, 1:]
    total, degrees = by_degree.sum(), range(1, v.n + 1)
    by_player = (held * exact_numbers([Fraction(1, t) for t in degrees])).sum()
    return Spectrum(
        variance=total.item() * unit * unit if total.system == "float" else total.item(),
        by_degree=_DegreeValues(_shares(by_degree, total), Roster(degrees)),
        by_player=PlayerValues(_shares(by_player, total), roster_of(v)),
        involving=PlayerValues(_shares(held.sum(), total), roster_of(v)),
    )


def _shares(parts: Numbers, total: Numbers) -> Numbers:
    """Each part over the total. If the total is 0, so are the parts, and they stay so."""
    if not total.data[0]:
        return parts
    if parts.system != "symbolic":
        return read_numbers(parts.array() / total.item(), lambda _: "A share")
    ratios = np.array(quotients(parts.data, total.data[0]), dtype=object)
    return Numbers(ratios, "symbolic", parts.denominator).scaled(total.denominator)


def require_small_if_symbolic(table: Numbers) -> None:
    """Refuse to square a large symbolic game, since each square of a sum has about 4**n terms."""
    if table.system == "symbolic" and len(table) > 1 << SYMBOLIC_SQUARE_PLAYERS:
        raise LimitError(
            f"Squares of a symbolic game are limited to {SYMBOLIC_SQUARE_PLAYERS} players. "
            "Substitute numbers for the symbols, or state the identity to prove."
        )
