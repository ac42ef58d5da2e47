"""A linear value on n players is a table of coefficients: value(v, i) = Σ_S c(i, S) v(S)."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from gametheory.claims.phrases import coalition_text
from gametheory.errors import GameTheoryError
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.kernel.budget import Rational
from gametheory.kernel.fixed_n import unknown_values
from gametheory.kernel.language import GAME, LINEAR_VALUES, PLAYER, TABLE, Term, named
from gametheory.kernel.polynomials import Variable, terms_of
from gametheory.numeric.numbers import concatenate, exact_numbers
from gametheory.prover.fixed_n.examples import Rows
from gametheory.results.extended import ExtendedValues
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues

Coefficients = dict[Variable, Rational]

_LONGEST_LINE = 200
_OF_ONE_GAME = LINEAR_VALUES["value", GAME, PLAYER]
_OF_A_DATUM = LINEAR_VALUES["value", GAME, GAME, PLAYER]
_OF_THE_ALGORITHM = LINEAR_VALUES["algorithm", GAME, GAME]


def games_taken(names: list[Term]) -> set[int]:
    """How many games the linear values take whose tables are among these names."""
    return {1 if x.data in _OF_ONE_GAME else 2 for x in names if x.sort == TABLE}


def coefficient(table: str, player: int, mask: int) -> Variable:
    """The kernel's variable for one entry of a table. The algorithm's tables have only player 0."""
    entry = unknown_values([named(table, TABLE)])[table](mask, 1 << player)
    ((variable,),) = terms_of(entry)
    return variable


@cache
def unknown_rows(n: int, games: int) -> list[list[Variable]]:
    """Each player's coefficients, by game and then coalition. For a pair, the algorithm's come last."""
    recipients = [(_OF_ONE_GAME if games == 1 else _OF_A_DATUM, i) for i in range(n)]
    if games == 2:
        recipients.append((_OF_THE_ALGORITHM, 0))
    return [[coefficient(x, i, mask) for x in tables for mask in range(1 << n)] for tables, i in recipients]


class LinearValue:
    """A linear value that meets some axioms, from `characterize` or from a counterexample.

    Call it on a game to get each player's value. If the axioms speak of a pair of games, call it on the
    pair, to get the algorithm's value as well. Print it for its formula.
    """

    def __init__(self, coefficients: Coefficients, n: int, games: int, name: str | None) -> None:
        self._coefficients, self._n, self._games, self._name = coefficients, n, games, name

    @property
    def name(self) -> str | None:
        """Such as "the Shapley value", if it is a well-known one."""
        return self._name

    def _row(self, player: int) -> list[Rational]:
        """A player's coefficients, by game and then by coalition. The algorithm is player n."""
        return [self._coefficients.get(x, 0) for x in unknown_rows(self._n, self._games)[player]]

    def __call__(self, v: BaseGame, v_b: Any = None, /) -> PlayerValues | ExtendedValues:
        if require_game(v).n != self._n or (v_b is None) != (self._games == 1):
            takes = "one game" if self._games == 1 else "two games"
            raise GameTheoryError(f"This value takes {takes} of {self._n} players.")
        games = [v] if v_b is None else algorithm_and_baseline(v, v_b)
        table = concatenate([table_of(game) for game in games])
        recipients = range(len(unknown_rows(self._n, self._games)))
        values = concatenate([(table * exact_numbers(self._row(i))).sum() for i in recipients])
        data = PlayerValues(values[: self._n], roster_of(v))
        return data if v_b is None else ExtendedValues(values.item(self._n), data)

    def __repr__(self) -> str:
        games = ["v"] if self._games == 1 else ["vA", "vB"]
        worths = [f"{game}({coalition_text(mask)})" for game in games for mask in range(1 << self._n)]
        heads = [f"value({', '.join(games)}, {i})" for i in range(self._n)]
        if self._games == 2:
            heads.append("algorithm(vA, vB)")
        return "\n".join(f"{head} = {_linear_text(self._row(i), worths)}" for i, head in enumerate(heads))


def _linear_text(coefficients: list[Rational], worths: list[str]) -> str:
    """Such as "- 1/2 v({}) + v({0})"."""
    words = []
    for c, worth in zip(coefficients, worths, strict=True):
        if c == 0:
            continue
        if c < 0:
            words.append("-")
        elif words:
            words.append("+")
        if abs(c) != 1:
            words.append(str(abs(c)))
        words.append(worth)
    return " ".join(words) or "0"


def from_tables(tables: Mapping[str, Rows], n: int) -> LinearValue:
    """The value that has the tables of a counterexample."""
    coefficients = {
        coefficient(name, i, mask): x
        for name, rows in tables.items()
        for i, row in enumerate(rows)
        for mask, x in row.items()
    }
    return LinearValue(coefficients, n, max(games_taken([named(x, TABLE) for x in tables])), None)


def formula_lines(value: LinearValue) -> list[str]:
    """The value's formula for each recipient, cut short if it is long."""
    lines = repr(value).splitlines()
    return [
        x if len(x) <= _LONGEST_LINE else f"{x[: x.rfind(') ', 0, _LONGEST_LINE) + 1]} ..." for x in lines
    ]
