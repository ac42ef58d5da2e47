"""Where a game's variance lies: at which Fourier degrees, and with which players."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from gametheory.arrays.intake import read_numbers
from gametheory.arrays.numbers import Numbers, Scalar, exact_numbers
from gametheory.arrays.profile import table_profile
from gametheory.arrays.symbols import quotient
from gametheory.arrays.transforms import fourier_coefficients
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame, table_of
from gametheory.results.labels import Roster
from gametheory.results.values import PlayerValues

SYMBOLIC_SQUARE_PLAYERS = 6


@dataclass(frozen=True)
class Spectrum:
    """A game's variance over a uniformly random coalition, in shares. A constant game's are all 0."""

    variance: Scalar
    """The sum of the squared Fourier coefficients of degree one and more."""
    by_degree: PlayerValues
    """The share at each degree 1..n, indexed by degree. Shapley sees only the odd degrees."""
    by_player: PlayerValues
    """Each player's share, with every term split equally among its players. The shares sum to 1."""
    involving: PlayerValues
    """The share in all the terms that hold a player. These sum to more than 1 if players interact."""

    def __repr__(self) -> str:
        return f"Share of variance by degree\n{self.by_degree!r}\nand by player\n{self.by_player!r}"


def spectrum(v: BaseGame, /, *, exact: bool = True) -> Spectrum:
    """The share of the game's variance at each Fourier degree and for each player."""
    table = table_of(v, exact)
    require_small_if_symbolic(table)
    coefficients = fourier_coefficients(table)
    coefficients = coefficients.rearranged(lambda data: np.concatenate([np.zeros(1, data.dtype), data[1:]]))
    unit = 1.0
    if coefficients.system == "float":  # squares must neither overflow nor underflow
        unit = math.ldexp(0.5, math.frexp(np.abs(coefficients.data).max())[1])
        coefficients = Numbers(coefficients.data / unit, "float")
    profile = table_profile(coefficients * coefficients)
    by_degree, held = profile.totals[1:], profile.held[:, 1:]
    total = by_degree.sum().item()

    def shares(parts: Numbers, roster: Roster) -> PlayerValues:
        if total == 0:
            return PlayerValues(parts, roster)
        if parts.system == "symbolic":
            ratios = np.array([quotient(part, total) for part in parts.array()], dtype=object)
            return PlayerValues(Numbers(ratios, "symbolic"), roster)
        return PlayerValues(read_numbers(parts.array() / total, lambda _: "A share"), roster)

    degrees = range(1, v.n + 1)
    return Spectrum(
        variance=total * unit * unit if coefficients.system == "float" else total,
        by_degree=shares(by_degree, Roster(degrees)),
        by_player=shares((held * exact_numbers([Fraction(1, t) for t in degrees])).sum(), v._roster),
        involving=shares(held.sum(), v._roster),
    )


def require_small_if_symbolic(table: Numbers) -> None:
    """Squares of symbolic sums have about 4**n terms each."""
    if table.system == "symbolic" and len(table) > 1 << SYMBOLIC_SQUARE_PLAYERS:
        raise LimitError(
            f"Squares of a symbolic game are limited to {SYMBOLIC_SQUARE_PLAYERS} players. "
            "Substitute numbers for the symbols, or state the identity to prove."
        )
