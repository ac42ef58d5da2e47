"""What a comparison found."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gametheory.claims.phrases import counted
from gametheory.errors import require_choice
from gametheory.results.display import printable, text_table
from gametheory.results.extras import import_extra
from gametheory.results.latex import tabular, text_mode
from gametheory.results.notebook import html_table, html_text

_COLUMNS = (
    "estimator",
    "game",
    "budget",
    "evaluations",
    "error",
    "stderr",
    "note",
    "rank_correlation",
    "precision_at_5",
    "seconds",
)
_RUNS = {  # each measure, and the field that has it for each run
    "error": "errors",
    "rank_correlation": "rank_correlations",
    "precision_at_5": "precisions_at_5",
    "seconds": "times",
}


@dataclass(frozen=True)
class Score:
    """How one estimator did on one game at one budget. See `Comparison.scores`."""

    estimator: str
    """The estimator's name."""
    game: str
    """The game's name."""
    n: int
    """Its number of players, or the most of any instance."""
    budget: int
    """The evaluations that were allowed."""
    evaluations: float
    """Those that a run really spent, on average, with repeats. NaN if that is not known."""
    errors: tuple[float, ...]
    """‖estimate - truth‖² / ‖truth‖² in each run, by instance and then by seed. Empty if one failed."""
    note: str
    """Why the errors or the evaluations are not known."""
    instances: int = 1
    """How many instances of the game are averaged."""
    rank_correlations: tuple[float, ...] = ()
    """Spearman's correlation of estimate and truth, in each run. NaN where either is constant."""
    precisions_at_5: tuple[float, ...] = ()
    """Of the five largest estimates in absolute value, the share that truly are so, in each run."""
    times: tuple[float, ...] = field(default=(), compare=False)
    """The seconds of each run, with those that the game's evaluations took."""

    @property
    def error(self) -> float:
        """The mean of `errors`, or NaN."""
        return _mean(self.errors)

    @property
    def stderr(self) -> float:
        """Its standard error: over the instances, or with one of them over the seeds. NaN from one run."""
        return _stderr(self.errors, self.instances)

    @property
    def rank_correlation(self) -> float:
        """The mean of `rank_correlations`, or NaN."""
        return _mean(self.rank_correlations)

    @property
    def precision_at_5(self) -> float:
        """The mean of `precisions_at_5`, or NaN."""
        return _mean(self.precisions_at_5)

    @property
    def seconds(self) -> float:
        """The mean of `times`, or NaN."""
        return _mean(self.times)


def _mean(runs: Sequence[float]) -> float:
    return statistics.fmean(runs) if runs else math.nan


def _stderr(runs: Sequence[float], instances: int) -> float:
    """The runs on one instance are not independent of each other, so their mean is one sample."""
    if len(runs) < 2 or not math.isfinite(_mean(runs)):
        return math.nan
    if instances > 1:
        seeds = len(runs) // instances
        runs = [_mean(runs[start : start + seeds]) for start in range(0, len(runs), seeds)]
    return statistics.stdev(runs) / math.sqrt(len(runs))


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
        """A DataFrame with a row for each score.

        Its columns are estimator, game, budget, evaluations, error, stderr, note, rank_correlation,
        precision_at_5 and seconds.
        """
        rows = [[getattr(score, column) for column in _COLUMNS] for score in self.scores]
        return import_extra("pandas", "pandas").DataFrame(rows, columns=list(_COLUMNS))

    def to_latex(self, *, measure: str = "error") -> str:
        """A `tabular` of means and standard errors, with a row for each game and budget. It needs no package.

        The best of a row is bold. An estimator that spent more than the budget has its evaluations in
        brackets, and is never bold.

        Parameters
        ----------
        measure : {"error", "rank_correlation", "precision_at_5", "seconds"}, default "error"
            What the table holds.

        Returns
        -------
        str
            The table.

        Raises
        ------
        GameTheoryError
            If `measure` is none of these.
        """
        require_choice("measure", measure, _RUNS)
        best_of, rows = min if measure in ("error", "seconds") else max, []
        for (game, budget), scores in self._by_case().items():
            fair = [getattr(x, measure) for x in scores if x.evaluations <= budget]
            best = best_of(filter(math.isfinite, fair), default=None)
            cells = [
                _latex_cell(x, measure, getattr(x, measure) == best and x.evaluations <= budget)
                for x in scores
            ]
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
        rows = [["game", "budget", "estimator", "spent", "error", "stderr", "rank", "top 5", "seconds"]]
        for x in self.scores:
            numbers = [_text(x.evaluations, ",.0f"), _text(x.error, ".2e"), _text(x.stderr, ".0e")]
            numbers += [
                _text(x.rank_correlation, ".3f"),
                _text(x.precision_at_5, ".2f"),
                _text(x.seconds, ".2g"),
            ]
            rows.append([printable(str(x.game)), f"{x.budget:,}", printable(str(x.estimator)), *numbers])
        return rows

    def _heading(self) -> str:
        over = counted(len(self.seeds), "seed")
        if (counts := {x.instances for x in self.scores}) != {1}:
            over += " and " + (
                counted(max(counts), "instance") if len(counts) == 1 else "each game's instances"
            )
        return f"Relative squared error, rank correlation and precision at 5, as means over {over}"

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


def _latex_cell(score: Score, measure: str, is_best: bool) -> str:
    mean, stderr = getattr(score, measure), _stderr(getattr(score, _RUNS[measure]), score.instances)
    if not math.isfinite(mean):
        return "--"
    parts = [mean, stderr] if math.isfinite(stderr) else [mean]
    if measure in ("rank_correlation", "precision_at_5"):
        number = r" \pm ".join(f"{x:.3f}" for x in parts)
    elif mean:
        exponent = int(f"{mean:.2e}".partition("e")[2])
        digits = r" \pm ".join(f"{x / 10.0**exponent:.2f}" for x in parts)
        number = rf"{f'({digits})' if len(parts) > 1 else digits} \times 10^{{{exponent}}}"
    else:
        number = "0"
    cell = rf"{{\boldmath ${number}$}}" if is_best else f"${number}$"
    return f"{cell} ({score.evaluations:.0f})" if score.evaluations > score.budget else cell
