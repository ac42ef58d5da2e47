"""Estimates. Each one's `stderr`, `interval` and `bias` have the shape of the estimate itself."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.estimators.moments import Mean
from gametheory.estimators.state import State
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.results.digits import number_text
from gametheory.results.display import shown_rows, text_table
from gametheory.results.extended import ExtendedValues, LearningCurves
from gametheory.results.labels import Roster
from gametheory.results.notebook import html_table
from gametheory.results.values import PlayerValues, html_columns


class Estimate(PlayerValues):
    """An estimated value for each player, as `estimate_shapley` returns.

    It is indexed and iterated like an exact result. `stderr` and `interval` say how far to trust each value,
    and `evaluations` says what the run cost.
    """

    def __init__(self, mean: Mean, roster: Roster, state: State, bias: Mean | None = None) -> None:
        super().__init__(Numbers(mean.value, "float"), roster)
        self._mean, self._bias = mean, bias
        self._state = State(evaluations=state.evaluations, fallbacks=state.fallbacks)

    @property
    def stderr(self) -> PlayerValues:
        """Each value's standard error. It is infinite if there were too few samples to tell."""
        return floats_for(self._roster, self._mean.stderr)

    def interval(self, level: float = 0.95) -> tuple[PlayerValues, PlayerValues]:
        """Each value's own Student's t confidence interval.

        Parameters
        ----------
        level : float, default 0.95
            The confidence level.

        Returns
        -------
        low, high : PlayerValues
            The two ends, for each player.

        Raises
        ------
        GameTheoryError
            If `level` is not strictly between 0 and 1.
        """
        low, high = _interval(self._mean.value, self._mean.stderr, self.samples, level)
        return floats_for(self._roster, low), floats_for(self._roster, high)

    @property
    def bias(self) -> "Estimate | None":
        """What truncation added to each value, itself an estimate. None without truncation."""
        return None if self._bias is None else Estimate(self._bias, self._roster, self._state)

    @property
    def evaluations(self) -> int:
        """How many values of the games the run asked for."""
        return self._state.evaluations

    @property
    def samples(self) -> int:
        """How many independent samples the errors rest on. A pair of orders or of coalitions is one."""
        return self._mean.samples

    @property
    def fallbacks(self) -> Mapping[str, int]:
        """How many of the evaluations a data game scored by policy, for each reason."""
        return dict(sorted(self._state.fallbacks.items()))

    def to_latex(self, *, name: str = "value", beside: Mapping[str, Any] | None = None) -> str:
        """A LaTeX `tabular` of the values and their standard errors, as for `PlayerValues`."""
        return super().to_latex(name=name, beside={"stderr": self.stderr, **(beside or {})})

    def _repr_html_(self) -> str:
        columns = {"value": self, "stderr": self.stderr}
        if self.bias is not None:
            columns["bias"] = self.bias
        return html_columns(columns, _cost_text(self.evaluations, self.fallbacks))

    def __repr__(self) -> str:
        columns = {"value": self._mean.value, "stderr": self._mean.stderr}
        if self._bias is not None:
            columns |= {"bias": self._bias.value, "its stderr": self._bias.stderr}
        rows = [["", *columns]]
        for k in shown_rows(len(self)):
            if k is None:
                rows.append(["..."] + [""] * len(columns))
            else:
                rows.append([self._key_text(k), *(number_text(float(x[k])) for x in columns.values())])
        return f"{text_table(rows)}\n{_cost_text(self.evaluations, self.fallbacks)}"


@dataclass(frozen=True, repr=False)
class ExtendedEstimate(ExtendedValues):
    """Estimated Extended Shapley values, as `estimate_extended_shapley` returns.

    It has the values of the `algorithm` and of the `data`, their standard errors, and the learning curves
    that the same evaluations traced.
    """

    algorithm: float
    """The algorithm's value."""
    data: Estimate
    """Each datum's value."""
    algorithm_stderr: float
    """The standard error of the algorithm's value."""
    curves: LearningCurves
    """The mean scores at each size 0..n. Each curve is an `Estimate`."""
    bias: "ExtendedEstimate | None" = None
    """What truncation added to the values and curves, itself an estimate. None without truncation."""

    @property
    def stderr(self) -> ExtendedValues:
        """The standard errors, as `.algorithm` and `.data`."""
        return ExtendedValues(self.algorithm_stderr, self.data.stderr)

    def interval(self, level: float = 0.95) -> tuple[ExtendedValues, ExtendedValues]:
        """Each value's own Student's t confidence interval.

        Parameters
        ----------
        level : float, default 0.95
            The confidence level.

        Returns
        -------
        low, high : ExtendedValues
            The two ends, each with `.algorithm` and `.data`.

        Raises
        ------
        GameTheoryError
            If `level` is not strictly between 0 and 1.
        """
        ends = _interval(self.algorithm, self.algorithm_stderr, self.samples, level)
        low, high = map(ExtendedValues, ends, self.data.interval(level))
        return low, high

    @property
    def evaluations(self) -> int:
        """How many values of the two games the run asked for."""
        return self.data.evaluations

    @property
    def samples(self) -> int:
        """How many independent samples the errors rest on. A pair of orders or of coalitions is one."""
        return self.data.samples

    @property
    def fallbacks(self) -> Mapping[str, int]:
        """How many of the evaluations a data game scored by policy, for each reason."""
        return self.data.fallbacks

    def _repr_html_(self) -> str:
        algorithm = html_table([["algorithm", _value_text(self.algorithm, self.algorithm_stderr)]])
        return algorithm + self.data._repr_html_()

    def __repr__(self) -> str:
        text = _value_text(self.algorithm, self.algorithm_stderr)
        if self.bias is not None:
            text += f", with bias {_value_text(self.bias.algorithm, self.bias.algorithm_stderr)}"
        return f"algorithm: {text}\ndata:\n{self.data!r}"


@dataclass(frozen=True, repr=False)
class AlgorithmEstimate:
    """The algorithm's estimated Extended Shapley value, as `estimate_algorithm_value` returns.

    It has no values for the data. `float(estimate)` gives the algorithm's.
    """

    algorithm: float
    """The algorithm's value."""
    stderr: float
    """Its standard error; infinite after a single sample."""
    curves: LearningCurves
    """The scores of no data and of all, and between them each band's mean under its middle size."""
    evaluations: int
    """How many values of the two games the run asked for."""
    samples: int
    """How many subsets were drawn from each band of sizes."""
    fallbacks: Mapping[str, int]
    """How many of the evaluations a data game scored by policy, for each reason."""

    @property
    def algorithm_stderr(self) -> float:
        """`stderr`, under the name that it has in an `ExtendedEstimate`."""
        return self.stderr

    def interval(self, level: float = 0.95) -> tuple[float, float]:
        """The value's Student's t confidence interval.

        Parameters
        ----------
        level : float, default 0.95
            The confidence level.

        Returns
        -------
        low, high : float
            The two ends.

        Raises
        ------
        GameTheoryError
            If `level` is not strictly between 0 and 1.
        """
        return _interval(self.algorithm, self.stderr, self.samples, level)

    def to_pandas(self) -> Any:
        """A pandas Series of the value and its standard error."""
        return floats_for(
            Roster(["algorithm", "stderr"]), np.array([self.algorithm, self.stderr])
        ).to_pandas()

    def _repr_html_(self) -> str:
        rows = [["algorithm", _value_text(self.algorithm, self.stderr)]]
        return html_table(rows, caption=_cost_text(self.evaluations, self.fallbacks))

    def __float__(self) -> float:
        return self.algorithm

    def __repr__(self) -> str:
        cost = _cost_text(self.evaluations, self.fallbacks)
        return f"algorithm: {_value_text(self.algorithm, self.stderr)}\n{cost}"


def floats_for(roster: Roster, values: Array) -> PlayerValues:
    """An array of floats, labelled by the players."""
    return PlayerValues(Numbers(values, "float"), roster)


def _interval(value: Array | float, stderr: Array | float, samples: int, level: float) -> tuple[Any, Any]:
    from scipy.special import stdtrit

    if not isinstance(level, numbers.Real) or not 0 < level < 1:
        raise GameTheoryError(f"level must lie between 0 and 1, such as 0.95, not {level!r:.60}.")
    reach = stderr * float(stdtrit(max(samples - 1, 1), (1 + float(level)) / 2))
    return value - reach, value + reach


def _value_text(value: float, stderr: float) -> str:
    return f"{number_text(value)} (stderr {stderr:.2g})"


def _cost_text(evaluations: int, fallbacks: Mapping[str, int]) -> str:
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in fallbacks.items())
    return f"{evaluations:,} evaluations" + (f"; scored by policy: {reasons}" if reasons else "")
