"""Running an estimator over seeds, on games that count their evaluations."""

import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.auditing.targets import Estimator
from gametheory.auditing.trials import Trial
from gametheory.auditing.truths import as_vector
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import batch_of, values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

_ALLOWANCE = 200  # times the budget; a small game may be read whole, many times over
_LEAST_ALLOWANCE = 1 << 21
_EXACT_RUNS = 3
_COUNTING = threading.Lock()


class Unable(Exception):
    """The estimator raised an error, or would not stop."""


class Counted(BaseGame):
    """A black box, which hides the game's structure from the estimator and counts what is asked of it."""

    def __init__(self, game: BaseGame, allowance: float) -> None:
        super().__init__(game.n)
        self._game, self._allowance, self._spent, self._was_copied = game, allowance, 0, False

    @property
    def spent(self) -> int:
        """How many values have been asked for."""
        return self._spent

    @property
    def was_copied(self) -> bool:
        """Whether a copy was made, as for another process. What a copy spends is not seen here."""
        return self._was_copied

    def __getstate__(self) -> dict[str, Any]:
        self._was_copied = True
        return vars(self)

    def _batch(self) -> int:
        return batch_of(self._game)

    def _values(self, rows: Array) -> Numbers:
        with _COUNTING:
            self._spent += len(rows)
        if self._spent > self._allowance:
            raise GameTheoryError(f"it asked for over {self._allowance:,} evaluations")
        return values_at(self._game, rows).to("float")


@dataclass(frozen=True)
class Runs:
    """Errors as shares of the largest true value, with a row for each seed."""

    budget: int
    errors: Array
    spent: float

    @property
    def rmse(self) -> float:
        """The root mean square error, over all seeds and players."""
        with np.errstate(over="ignore"):
            return float(np.sqrt(np.mean(self.errors**2)))


def run(estimator: Estimator, trial: Trial, orders: int, count: int, generator: np.random.Generator) -> Runs:
    """`count` runs, each with a budget that pays for `orders` whole orders of the players."""
    budget, errors, spent = orders * (trial.n + 1) * len(trial.games), [], 0
    allowance = max(_ALLOWANCE * budget, _LEAST_ALLOWANCE if trial.n <= 16 else 0)
    for seed in generator.integers(1 << 31, size=count).tolist():
        games = [Counted(game, allowance) for game in trial.games]
        estimate = as_vector(result_of(estimator, games, budget, seed), trial.truth)
        errors.append((estimate - trial.truth.values) / trial.unit)
        spent += sum(game.spent for game in games)
        reads_whole_table = spent >= len(errors) * 2**trial.n
        if len(errors) == _EXACT_RUNS and reads_whole_table and np.abs(errors).max() < 1e-9:
            break  # it is exact, so more seeds would only cost time
    return Runs(budget, np.array(errors), spent / len(errors))


def result_of(estimator: Estimator, games: list[Counted], budget: int, seed: int) -> Any:
    """What one run returns. It raises `Unable` in place of any error."""
    try:
        return estimator(*games, budget, seed)
    except Unable:
        raise
    except Exception as error:
        raise Unable(f"{type(error).__name__}: {error}"[:300]) from error
