"""Running an estimator over seeds, on games that count their evaluations."""

import string
import threading
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.auditing.targets import Estimator
from gametheory.auditing.trials import Trial
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.interface import values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.results.exchange import Origin, is_from_shap, is_from_shapiq, their_values
from gametheory.results.labels import Roster, abbreviated

_ALLOWANCE = 200  # times the budget; a small game may be read whole, many times over
_LEAST_ALLOWANCE = 1 << 21
_EXACT_RUNS = 3
_COUNTING = threading.Lock()


class Unable(Exception):
    """The estimator raised an error, or would not stop."""


class Malformed(Exception):
    """The estimator returned something other than its finite numbers."""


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
        errors.append(
            (estimated(estimator, games, budget, seed, len(trial.truth)) - trial.truth) / trial.unit
        )
        spent += sum(game.spent for game in games)
        reads_whole_table = spent >= len(errors) * 2**trial.n
        if len(errors) == _EXACT_RUNS and reads_whole_table and np.abs(errors).max() < 1e-9:
            break  # it is exact, so more seeds would only cost time
    return Runs(budget, np.array(errors), spent / len(errors))


def estimated(estimator: Estimator, games: list[Counted], budget: int, seed: int, length: int) -> Array:
    """One run's `length` numbers in player order. It raises `Unable` or `Malformed` if there are none."""
    try:
        result = estimator(*games, budget, seed)
    except Unable:
        raise
    except Exception as error:
        raise Unable(f"{type(error).__name__}: {error}"[:300]) from error
    return _as_vector(result, length)


def _in_player_order(result: Any) -> Any:
    """A mapping or a Series by its labels: 0, 1, ... or x0, x1, ..., and "algorithm". A list as it stands."""
    if hasattr(result, "iloc") and result.ndim == 2:
        result = result.squeeze()
    if not hasattr(result, "items"):
        if hasattr(result, "algorithm"):
            return [*_in_player_order(result.data), result.algorithm]
        return result
    by_label = {str(label): value for label, value in result.items()}
    last = [by_label.pop("algorithm")] if "algorithm" in by_label else []
    stem = next(iter(by_label), "").rstrip(string.digits)
    wanted = [f"{stem}{i}" for i in range(len(result) - len(last))]
    if by_label.keys() != set(wanted):
        raise Malformed(f"its labels are {abbreviated(result.keys())}, and not the players from 0 up")
    return [*(by_label[label] for label in wanted), *last]


def _as_vector(result: Any, length: int) -> Array:
    if is_from_shap(result) or is_from_shapiq(result):
        try:
            result = their_values(result, Roster(range(length)), Origin())
        except GameTheoryError as error:
            raise Malformed(f"its result does not fit: {error}") from None
    try:
        vector = np.asarray(_in_player_order(result), dtype=float)
    except (TypeError, ValueError, KeyError):
        raise Malformed(f"it returned a {type(result).__name__}, not {length} numbers") from None
    if vector.squeeze().shape != (length,):
        raise Malformed(f"it returned shape {vector.shape}, not {length} numbers")
    if not (np.abs(vector) < 1e100).all():
        raise Malformed("it returned NaN, or a number that has overflowed")
    return vector.ravel()
