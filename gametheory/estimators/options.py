"""The estimators' options, checked before any game is evaluated."""

import math
import numbers
from dataclasses import dataclass

from gametheory.errors import GameTheoryError
from gametheory.numeric.validation import whole_number
from gametheory.storage import PathLike


@dataclass(frozen=True)
class Options:
    """How to run. The first three decide the result, and the others do not."""

    budget: int | None
    target_stderr: float | None
    seed: int
    n_jobs: int | None
    checkpoint: PathLike | None
    progress: bool | None


def read_options(
    budget: int | None,
    target_stderr: float | None,
    seed: int,
    n_jobs: int | None,
    checkpoint: PathLike | None,
    progress: bool | None,
) -> Options:
    """Users' options as plain Python numbers, or an error that names the bad one."""
    if budget is None and target_stderr is None:
        raise GameTheoryError(
            "Say when to stop: give budget (a count of evaluations), target_stderr or both."
        )
    if n_jobs is not None and (n_jobs := whole_number(n_jobs, "n_jobs", None)) == 0:
        raise GameTheoryError("n_jobs must be a count of workers, or -1 for all, not 0.")
    return Options(
        budget=None if budget is None else whole_number(budget, "budget", 1),
        target_stderr=None if target_stderr is None else positive_number("target_stderr", target_stderr),
        seed=whole_number(seed, "seed", 0),
        n_jobs=n_jobs,
        checkpoint=checkpoint,
        progress=switch("progress", progress),
    )


def positive_number(name: str, value: object) -> float:
    """A finite float above zero."""
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and 0 < float(value) < math.inf:
        return float(value)
    raise GameTheoryError(f"{name} must be a positive number in the game's units, not {value!r:.60}.")


def switch(name: str, value: bool | None) -> bool | None:
    """True, False, or None for the automatic choice."""
    if value not in (True, False, None):
        raise GameTheoryError(f"{name} must be True, False or None, not {value!r:.60}.")
    return None if value is None else bool(value)
