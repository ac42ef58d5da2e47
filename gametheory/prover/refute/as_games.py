"""A counterexample as users get it: games, players, frozensets and fractions."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from types import MappingProxyType
from typing import Any

from gametheory.cube.bitmasks import mask_of, positions
from gametheory.games.algebra import as_game, relabelled
from gametheory.games.base import BaseGame
from gametheory.games.dividend import DividendGame
from gametheory.games.table import Game
from gametheory.games.typed.game import TypedGame
from gametheory.kernel import BASIS_GAMES, COALITION, GAME, NUMBER, Rational, Term, refined
from gametheory.prover.examples import Example
from gametheory.results.labels import Roster

_TABLE_PLAYERS = 12


def public_values(example: Example, names: list[Term]) -> MappingProxyType[str, Any]:
    """The value of each of `names` at the example, as in `Verdict.counterexample`."""

    def value(name: Term) -> Any:
        if name.sort == GAME:
            return _game(example.coefficients(name.data), example.basis, example.n)
        data = example.as_data([name])[name.data]
        if name.sort == NUMBER:
            return Fraction(data)
        return frozenset(data) if name.sort == COALITION else data

    return MappingProxyType({name.data: value(name) for name in names})


def _worth(coefficients: dict[int, Rational], basis: str, mask: int) -> Rational:
    if basis == "set":
        return coefficients.get(mask, 0)
    return sum(c * BASIS_GAMES[basis](r, mask) for r, c in coefficients.items())


def _by_head_count(
    worth: Callable[[int], Rational], regions: list[list[int]], held: Mapping[int, int]
) -> Rational:
    """The worth of a coalition that holds `held[k]` players of region k."""
    return worth(mask_of(i for k, count in held.items() for i in regions[k][:count]))


def _game(coefficients: dict[int, Rational], basis: str, n: int) -> BaseGame:
    worth = partial(_worth, coefficients, basis)  # unlike a closure, this can go to another process
    if n <= _TABLE_PLAYERS:
        return Game([worth(mask) for mask in range(1 << n)])
    if basis == "dividend":
        return DividendGame({tuple(positions(r)): c for r, c in coefficients.items()}, n)
    # Only the head count of each Venn region matters, so the game's values need no table.
    regions = [positions(region) for region in refined([(1 << n) - 1], coefficients)]
    counts = {k: len(region) for k, region in enumerate(regions)}
    game = TypedGame(counts, partial(_by_head_count, worth, regions))
    by_region = Roster(i for region in regions for i in region)
    return as_game(relabelled(game, by_region), Roster(range(n)), "v")
