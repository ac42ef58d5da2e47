"""What a comparison found."""

import math
import statistics
from dataclasses import dataclass
from typing import Any

from gametheory.results.display import printable, text_table
from gametheory.results.extras import import_extra
from gametheory.results.latex import tabular, text_mode
from gametheory.results.notebook import html_table, html_text

_COLUMNS = ("estimator", "game", "budget", "evaluations", "error", "stderr", "note")


@dataclass(frozen=True)
class Score:
    """How one estimator did on one game at one budget. See `Comparison.scores`."""

    estimator: str
    """The estimator's name."""
    game: str
    """The game's name."""
    n: int
    """Its number of players."""
    budget: int
    """The evaluations that were allowed."""
    evaluations: float
    """Those that a run really spent, on average, with repeats. NaN if that is not known."""
    errors: tuple[float, ...]
    """‖estimate - truth‖² / ‖truth‖² under each seed. It is empty if a run failed."""
    note: str
    """Why the errors or the evaluations are not known."""

    @property
    def error(self) -> float:
        """The mean of `errors`, or NaN."""
        return statistics.fmean(self.errors) if self.errors else math.nan

    @property
    def stderr(self) -> float:
        """The standard error of that mean. NaN with one seed."""
        if len(self.errors) < 2 or not math.isfinite(self.error):
            return math.nan
        return statistics.stdev(self.errors) / math.sqrt(len(self.errors))


@dataclass(frozen=True)
class Comparison:
    """What `compare` measured. Printing it gives a table, and `plots.comparison` draws it."""

    scores: tuple[Score, ...]
    """One for each game, budget and estimator."""
    seeds: tuple[int, ...]
    """The seeds of the runs behind each score."""
    target: str
    """What was estimated."""

    def to_pandas(self) -> Any:
        """A DataFrame with the columns estimator, game, budget, evaluations, error, stderr and note."""
        rows = [[getattr(score, column) for column in _COLUMNS] for score in self.scores]
        return import_extra("pandas", "pandas").DataFrame(rows, columns=list(_COLUMNS))

    def to_latex(self) -> str:
        """A `tabular` of the mean errors, with a row for each game and budget. It needs no package.

        The least error of a row is bold. An estimator that spent more than the budget has its evaluations
        in brackets, and is never bold.
        """
        rows = []
        for (game, budget), scores in self._by_case().items():
            best = min((x.error for x in scores if x.evaluations <= budget), default=None)
            cells = [_latex_cell(x, x.error == best and x.evaluations <= budget) for x in scores]
            rows.append([text_mode(str(game)), str(budget), *cells])
        return tabular(["game", "budget", *map(text_mode, self._names())], rows)

    def _names(self) -> list[str]:
        return [str(name) for name in dict.fromkeys(score.estimator for score in self.scores)]

    def _by_case(self) -> dict[tuple[str, int], list[Score]]:
        cases: dict[tuple[str, int], list[Score]] = {}
        for score in self.scores:
            cases.setdefault((score.game, score.budget), []).append(score)
        return cases

    def _rows(self) -> list[list[str]]:
        rows = [["game", "budget", "estimator", "spent", "error", "stderr"]]
        for x in self.scores:
            numbers = [_text(x.evaluations, ",.0f"), _text(x.error, ".2e"), _text(x.stderr, ".0e")]
            rows.append([printable(str(x.game)), f"{x.budget:,}", printable(str(x.estimator)), *numbers])
        return rows

    def _heading(self) -> str:
        count = len(self.seeds)
        return f"Relative squared error, as the mean over {count:,} {'seed' if count == 1 else 'seeds'}"

    def _notes(self) -> list[str]:
        return [
            printable(f"{x.estimator} on {x.game} at {x.budget:,}: {x.note}") for x in self.scores if x.note
        ]

    def __repr__(self) -> str:
        return "\n".join([self._heading(), text_table(self._rows(), left=(0, 2)), *self._notes()])

    def _repr_html_(self) -> str:
        header, *rows = self._rows()
        notes = "".join(f"<p>{html_text(note)}</p>" for note in self._notes())
        return html_table(rows, header=header, caption=self._heading()) + notes


def _text(number: float, form: str) -> str:
    return "-" if math.isnan(number) else format(number, form)


def _latex_cell(score: Score, is_best: bool) -> str:
    if not math.isfinite(score.error):
        return "--"
    digits, exponent = f"{score.error:.1e}".split("e")
    number = rf"{digits} \times 10^{{{int(exponent)}}}" if score.error else "0"
    cell = rf"{{\boldmath ${number}$}}" if is_best else f"${number}$"
    return f"{cell} ({score.evaluations:.0f})" if score.evaluations > score.budget else cell
