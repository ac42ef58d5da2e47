"""Whether the core is empty, with a witness either way.

Weights on coalitions are balanced if each player's add up to 1. By the theorem of Bondareva and Shapley, the
core is empty exactly when some balanced weights give Σ weight(S) v(S) > v(N). The prenucleolus decides: it
lies in the core if anything does, and otherwise the coalitions that it treats worst carry such weights.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import singletons
from gametheory.errors import LimitError
from gametheory.games.base import BaseGame
from gametheory.games.interface import reads_as_costs
from gametheory.games.voting.compound import is_vote
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, exact_numbers
from gametheory.numeric.tolerance import (
    sign,
)
from gametheory.numeric.validation import read_numbers
from gametheory.results.digits import cell_text, number_text, told_apart
from gametheory.results.display import MOST_ROWS, shown_rows, text_table
from gametheory.results.extras import import_extra
from gametheory.results.frozen import HasPlayers, roster_of
from gametheory.results.labels import Label, coalition_text
from gametheory.results.latex import number_cell, require_latex_rows, tabular, text_mode
from gametheory.results.notebook import html_table, html_text
from gametheory.results.values import PlayerValues, html_columns, numbers_of
from gametheory.solutions.core import MOST_PLAYERS, gains_of, nucleolus, overdraft, surplus_sign
from gametheory.solutions.nucleolus.kohlberg import balanced_weights
from gametheory.solutions.nucleolus.sequential_lp import lexicographic_centre
from gametheory.solutions.power import veto_players
from gametheory.solutions.vertices import core_vertices

VERTEX_PLAYERS = 7  # a convex game has up to n! vertices
_VOTERS = 1000


def _vertex_table(vertices: Sequence[PlayerValues], spelt: Callable[[Any], Any]) -> list[list[Any]]:
    """A header, and a numbered row for each of one or more vertices."""
    rows = [[str(k), *map(spelt, vertex)] for k, vertex in enumerate(vertices, 1)]
    return [["vertex", *map(str, vertices[0].players)], *rows]


class _Vertices(tuple[PlayerValues, ...]):
    """A core's corners, which print as a table."""

    def __repr__(self) -> str:
        if not self:
            return "()"
        header, *rows = _vertex_table(self, cell_text)
        gap = ["...", *[""] * len(self[0])]
        return text_table([header, *(gap if k is None else rows[k] for k in shown_rows(len(rows)))])

    def _repr_html_(self) -> str | None:
        if not 0 < len(self) <= MOST_ROWS:
            return None
        header, *rows = _vertex_table(self, lambda x: x)
        return html_table(rows, header=header)


class Core(HasPlayers):
    """A game's core: empty with a `witness`, or else with a `point` and `vertices`. `core` returns one."""

    def __init__(self, v: BaseGame, cost: bool, point: Numbers | None, weights: dict[int, Fraction]) -> None:
        self._roster, self._cost, self._point, self._weights = roster_of(v), cost, point, weights
        self._table = gains_of(v, cost) if point is not None and v.n <= VERTEX_PLAYERS else None
        self._has_veto_corners = is_vote(v) and not cost and not v([])
        self._reason = ""
        if point is None:
            total = sum(weight * v(self._roster.members(mask)) for mask, weight in weights.items())
            apart, together = told_apart(total, v(v.players))
            claim = "could be served for" if cost else "are worth"
            self._reason = (
                f"With these balanced weights the coalitions {claim} {apart} in all, and "
                f"everyone together {'costs' if cost else 'only'} {together}."
            )

    @property
    def is_empty(self) -> bool:
        """Whether every way to share out v(N) leaves some coalition better off alone."""
        return self._point is None

    @property
    def point(self) -> PlayerValues | None:
        """A point of the core, which is the nucleolus. None if the core is empty."""
        return None if self._point is None else PlayerValues(self._point, self._roster)

    @property
    def witness(self) -> dict[frozenset[Label], Fraction] | None:
        """If the core is empty, positive weights that add up to 1 for each player; else None.

        The coalitions' worths, so weighted, come to more than v(N). Costs come to less.
        """
        if not self.is_empty:
            return None
        return {frozenset(self._roster.members(mask)): weight for mask, weight in self._weights.items()}

    @property
    def reason(self) -> str:
        """What the witness shows, in a sentence. It is "" if the core is not empty."""
        return self._reason

    @cached_property
    def vertices(self) -> tuple[PlayerValues, ...]:
        """The corners, from the best for the first player down.

        Past 7 players this raises a `LimitError`, unless the game is a vote.
        """
        if self._point is None:
            return ()
        n = len(self._roster)
        if self._has_veto_corners and self._point.data.any():
            rows = [[int(i == k) for i in range(n)] for k in np.flatnonzero(self._point.data)]
        elif self._table is None:
            raise LimitError(f"The core's vertices are listed for up to {VERTEX_PLAYERS} players, not {n}.")
        else:
            rows = [[-x if self._cost else x for x in row] for row in core_vertices(self._table)]
        rows = sorted(rows, reverse=not self._cost) or [self._point.array().tolist()]
        return _Vertices(PlayerValues(read_numbers(row, lambda _: "A vertex"), self._roster) for row in rows)

    def __bool__(self) -> bool:
        return not self.is_empty

    def _witness_rows(self) -> list[list[Any]]:
        return [[coalition_text(self._roster.members(mask)), x] for mask, x in self._weights.items()]

    def __repr__(self) -> str:
        if not self.is_empty:
            return f"The core is not empty. One point of it:\n{self.point!r}"
        rows = [[text, number_text(weight)] for text, weight in self._witness_rows()]
        shown = [["...", ""] if k is None else rows[k] for k in shown_rows(len(rows))]
        return f"The core is empty. {self._reason}\n{text_table(shown)}"

    def _repr_html_(self) -> str:
        if self.point is not None:
            return html_columns({"cost" if self._cost else "payoff": self.point}, "A point of the core")
        table = html_table(self._witness_rows(), header=["coalition", "weight"], caption="The core is empty")
        return f"{table}<p>{html_text(self._reason)}</p>"

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each vertex and a column for each player."""
        pandas = import_extra("pandas", "pandas")
        columns = pandas.Index(self.players, tupleize_cols=False)
        return pandas.DataFrame([list(vertex) for vertex in self.vertices], columns=columns)

    def to_latex(self) -> str:
        """A LaTeX `tabular` of the vertices, or of the witness if the core is empty."""
        if self.is_empty:
            rows = [[text_mode(text), number_cell(weight)] for text, weight in self._witness_rows()]
            return tabular(["coalition", "weight"], rows)
        require_latex_rows(len(self.vertices))
        header, *rows = _vertex_table(self.vertices, number_cell)
        return tabular(list(map(text_mode, header)), rows)


def core(v: BaseGame, /, *, cost: bool | None = None) -> Core:
    """The ways to share out v(N) that give every coalition at least its worth.

    Exact input gives an exact answer. Floats may miss by the tolerance of `in_core`. A vote needs no table,
    unless it is read as costs.

    Parameters
    ----------
    v : BaseGame
        The game.
    cost : bool, optional
        If true, v gives costs, and no coalition may pay more than its own.
        By default only a game of costs from the gallery is read so.

    Returns
    -------
    Core
        Whether it `is_empty`; a balanced collection as the `witness` of that, or else a `point` and the
        `vertices`.

    Raises
    ------
    GameTheoryError
        If `v` is not a game, or holds symbols. For one symbol, see `parameter_range`.
    LimitError
        If there are more than 24 players, or in a vote more than 1,000.

    References
    ----------
    L. S. Shapley. On balanced sets and cores. Naval Research Logistics Quarterly 14 (1967).

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.core(gt.gallery.majority()).reason
    'With these balanced weights the coalitions are worth 3/2 in all, and everyone together only 1.'
    >>> [list(map(int, vertex)) for vertex in gt.core(gt.Game([0, 1, 2, 5])).vertices]
    [[3, 2], [1, 4]]
    """
    cost = reads_as_costs(v, cost)
    if is_vote(v) and not cost and v.n <= _VOTERS and v(v.players) > v([]):
        return _of_vote(v)
    require_table(v.n, MOST_PLAYERS)
    table = gains_of(v, cost)
    payoffs, stages = lexicographic_centre(table, rational=False)
    weights = balanced_weights(stages[0], v.n) if stages else {}
    if weights and sign(overdraft(table, weights)) > 0:
        return Core(v, cost, None, weights)
    if surplus_sign(table) < 0:
        return Core(v, cost, None, {1 << i: Fraction(1) for i in range(v.n)})
    if any(x < worth for x, worth in zip(payoffs, table[singletons(v.n)].array(), strict=True)):
        # The core is empty by rounding alone, and the prenucleolus has taken some from a single player.
        return Core(v, cost, numbers_of(nucleolus(v, cost=cost)), {})
    point = exact_numbers(payoffs).to(table.system)
    return Core(v, cost, -point if cost else point, {})


def _of_vote(v: BaseGame) -> Core:
    """The veto players share the 1 in any way. With none, every coalition of all but one player wins."""
    vetoes = set(veto_players(v))
    if vetoes:
        return Core(v, False, exact_numbers([Fraction(x in vetoes, len(vetoes)) for x in v.players]), {})
    everyone = (1 << v.n) - 1
    return Core(v, False, None, {everyone ^ 1 << i: Fraction(1, v.n - 1) for i in reversed(range(v.n))})
