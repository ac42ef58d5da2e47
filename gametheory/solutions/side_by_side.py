"""Several solutions of one game, as the columns of a table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from gametheory.errors import GameTheoryError, described
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs
from gametheory.numeric.validation import read_numbers
from gametheory.results.digits import cell_text
from gametheory.results.display import shown_rows, text_table
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import in_player_order
from gametheory.results.labels import Roster
from gametheory.results.latex import number_cell, require_latex_rows, tabular, text_mode
from gametheory.results.notebook import html_table
from gametheory.results.values import PlayerValues, key_text, numbers_of, pandas_columns
from gametheory.solutions.core import in_core


@dataclass(frozen=True)
class SideBySide:
    """What `side_by_side` returns. It prints as a table, `round` rounds it, and `plots.values` draws it."""

    columns: Mapping[Any, PlayerValues]
    """Each solution under its name, with the players in one order."""
    totals: Mapping[Any, Any]
    """The sum of each."""
    in_core: Mapping[Any, bool]
    """Whether each is in the core. It is empty if no game was given."""

    def rows(self, spelt: Callable[[Any], Any] = cell_text, most: int | None = None) -> list[list[Any]]:
        """The table's cells, from its header down.

        Parameters
        ----------
        spelt : callable, optional
            Makes a cell of each number. By default that is its text.
        most : int, optional
            Of more players than this, only the first and the last few are listed.

        Returns
        -------
        list of lists
            The header, a row for each player, the totals, and whether each is in the core if that is known.
        """
        first = next(iter(self.columns.values()))
        rows = [["player", *map(str, self.columns)]]
        for k in shown_rows(len(first), most or len(first)):
            if k is None:
                rows.append(["...", *[""] * len(self.columns)])
            else:
                rows.append(
                    [key_text(first, k), *(spelt(numbers_of(x).item(k)) for x in self.columns.values())]
                )
        rows.append(["total", *map(spelt, self.totals.values())])
        if self.in_core:
            rows.append(["in the core", *("yes" if x else "no" for x in self.in_core.values())])
        return rows

    def __repr__(self) -> str:
        return text_table(self.rows(most=60))

    def _repr_html_(self) -> str:
        header, *rows = self.rows(lambda x: x, most=60)
        return html_table(rows, header=header)

    def __round__(self, places: int | None = None) -> "SideBySide":
        totals = PlayerValues(read_numbers(self.totals.values(), str), Roster(self.totals))
        columns = {name: round(x, places) for name, x in self.columns.items()}
        return replace(self, columns=columns, totals=dict(round(totals, places).items()))

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each player and a column for each solution."""
        return pandas_columns(self.columns)

    def to_latex(self) -> str:
        """A LaTeX `tabular` of the whole table. It needs no package."""
        require_latex_rows(len(next(iter(self.columns.values()))))
        header, *rows = self.rows(number_cell)
        return tabular(list(map(text_mode, header)), [[text_mode(name), *cells] for name, *cells in rows])


def side_by_side(
    solutions: Mapping[Any, Any], /, *, game: BaseGame | None = None, cost: bool | None = None
) -> SideBySide:
    """Put solutions in the columns of one table, with their totals, and with whether each is in the core.

    Parameters
    ----------
    solutions : mapping
        Under each name, a number for each player: a result or a mapping, which are matched by label, or a
        list in player order.
    game : BaseGame, optional
        The game whose core they are tested against. It also sets the players' order.
    cost : bool, optional
        Whether the game gives costs, as for `in_core`.

    Returns
    -------
    SideBySide
        The table, with `to_pandas` and `to_latex`.

    Raises
    ------
    GameTheoryError
        If the solutions are not for the same players, or neither a result nor `game` says who those are.
    LimitError
        If `game` is too large to tabulate.

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.gallery.glove()
    >>> gt.side_by_side({"Shapley": gt.shapley(v), "nucleolus": gt.nucleolus(v)}, game=v)
    player       Shapley  nucleolus
    Alice            1/6          0
    Bob              1/6          0
    Claire           2/3          1
    total              1          1
    in the core       no        yes
    """
    if not isinstance(solutions, Mapping) or not solutions:
        raise GameTheoryError(
            f"side_by_side takes a mapping from names to results, not {described(solutions)}."
        )
    cost = None if game is None else reads_as_costs(game, cost)
    labelled = game or next((x for x in solutions.values() if isinstance(x, PlayerValues)), None)
    if labelled is None:
        raise GameTheoryError("None of these is a result, such as shapley(v). Give game, for its players.")
    roster = roster_of(labelled)
    columns = {name: _column(given, roster, f"The solution {name!r}") for name, given in solutions.items()}
    totals = {name: numbers_of(x).sum().item() for name, x in columns.items()}
    tests = {} if game is None else {name: bool(in_core(game, x, cost=cost)) for name, x in columns.items()}
    return SideBySide(columns, totals, tests)


def _column(given: Any, roster: Roster, name: str) -> PlayerValues:
    entries = in_player_order(given, roster, name)
    return PlayerValues(read_numbers(entries, lambda i: f"{name}, for {roster.labels[i]!r},"), roster)
