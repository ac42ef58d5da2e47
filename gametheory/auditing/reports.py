"""What an audit found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.results.display import printable, text_table
from gametheory.results.extras import import_extra
from gametheory.results.notebook import html_table, html_text


@dataclass(frozen=True)
class Fault:
    """Something that an estimator gets wrong, with the smallest game found to show it. See `Audit.faults`."""

    kind: str
    """`"bias"`, `"efficiency"`, `"null player"`, `"no convergence"`, `"bad output"` or `"error"`."""
    game: str
    """The family of games that shows it."""
    n: int
    """The fewest players with which that family shows it."""
    games: tuple[BaseGame, ...]
    """That smallest game, or pair of games."""
    size: float | None
    """For a bias, the mean error as a share of the largest true value, or of the true total."""
    description: str
    """What went wrong, in words and numbers."""

    def __repr__(self) -> str:
        return printable(f"{self.kind}, on {self.game} with {self.n} players: {self.description}")


@dataclass(frozen=True)
class GameReport:
    """How an estimator did on one game of an audit. See `Audit.games`.

    Errors are shares of the largest true value.
    """

    name: str
    """The game's family."""
    n: int
    """Its number of players."""
    outcome: str
    """`"ok"`, `"fading bias"`, `"too noisy"`, `"skipped"`, or the kinds of its faults."""
    budgets: tuple[int, ...] = ()
    """The budgets at which the estimator ran, from the smallest up."""
    evaluations: tuple[float, ...] = ()
    """What was really spent in a run, on average, at each budget."""
    errors: tuple[float, ...] = ()
    """The root mean square error at each budget."""
    bias: float | None = None
    """The largest mean error of a player that the tests confirmed at the last budget."""
    rate: float | None = None
    """The slope of log error against log budget; None if the error is only rounding."""
    note: str = ""
    """Why the game was skipped, or another remark."""


@dataclass(frozen=True)
class Audit:
    """What `audit` found out about an estimator. Printing it gives the report.

    It has no truth value, since it may be inconclusive: test ``status == "passed"``.
    """

    status: str
    """`"passed"`, `"failed"` or `"inconclusive"`."""
    faults: tuple[Fault, ...]
    """One fault of each kind that was found."""
    games: tuple[GameReport, ...]
    """The runs on each family of games."""
    axioms: Mapping[str, str]
    """For each axiom, `"in every run"`, `"on average"`, `"broken"` or `"not tested"`."""

    def __bool__(self) -> NoReturn:
        raise GameTheoryError('An audit may be "inconclusive". Test audit.status == "passed" instead.')

    def _rows(self) -> list[list[str]]:
        def cells(x: GameReport) -> list[str]:
            if not x.errors:
                return [""] * 4
            rate = "exact" if x.rate is None else f"{x.rate:.2f}"
            return [
                f"{x.errors[-1]:.2%}",
                f"{x.bias:+.1%}" if x.bias else "",
                rate,
                f"{x.evaluations[-1] / x.budgets[-1]:.2f}",
            ]

        header = ["game", "n", "error", "bias", "rate", "spent / budget", "outcome"]
        return [header, *([x.name, str(x.n), *cells(x), x.outcome] for x in self.games)]

    def _remarks(self) -> list[str]:
        axioms = "; ".join(f"{name} {how}" for name, how in self.axioms.items())
        notes = (f"{x.name}: {x.note}" for x in self.games if x.note)
        return [f"Axioms: {axioms}.", *(f"Fault: {fault!r}" for fault in self.faults), *notes]

    def __repr__(self) -> str:
        return "\n".join([f"Audit {self.status}", text_table(self._rows()), *map(printable, self._remarks())])

    def _repr_html_(self) -> str:
        header, *rows = self._rows()
        remarks = "".join(f"<p>{html_text(x)}</p>" for x in self._remarks())
        return html_table(rows, header=header, caption=f"Audit {self.status}") + remarks

    def to_pandas(self) -> Any:
        """A pandas DataFrame with a row for each game."""
        return import_extra("pandas", "pandas").DataFrame(map(vars, self.games)).set_index("name")
