"""The shares of the search's work, but for those of the tactics, which `tactics.order` has.

Each stage gets one, so that it cannot starve those after it. Work is counted in calls of `Budget.tick`, and
not in seconds. So the search takes the same course on a slow or a busy machine, and the time limit only
ends it.
"""

import math
import numbers
import time
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from gametheory.errors import GameTheoryError
from gametheory.kernel.budget import Budget

_UNIT = 100_000  # about a second's work
_GROWTH = 4


class Share(NamedTuple):
    """A fraction of the work that is left when a stage starts, up to some units."""

    fraction: float
    most: float = math.inf

    def of(self, budget: Budget) -> Budget:
        """The budget for a stage that starts now."""
        return budget.portion(min(self.fraction * budget.left(), self.most_work))

    @property
    def most_work(self) -> float:
        return self.most * _UNIT

    def rounds(self) -> Iterator["Share"]:
        """The share, and then ever larger ones, for attempts that were cut short."""
        return (self._replace(most=self.most * _GROWTH**k) for k in count())


def read_budget(time_limit: object) -> Budget:
    """A budget of `time_limit` seconds, which starts now."""
    if (
        not isinstance(time_limit, numbers.Real)
        or isinstance(time_limit, bool)
        or not 0 < float(time_limit) < math.inf
    ):
        raise GameTheoryError(f"time_limit must be a positive number of seconds, not {time_limit!r:.60}.")
    return Budget(float(time_limit))


def seconds_left(budget: Budget) -> float:
    """The time until the deadline, for a solver or a search that needs a positive limit of its own."""
    return max(0.01, budget.deadline - time.monotonic())


SEARCH = Share(0.7, most=24)  # the first round of the search for all n; each of a user's steps gets as much
TREE_FOR_ONE_SIZE = Share(0.3, most=2)  # before a long expansion

# Its stages, in order
SMALL_SIZES = Share(0.2, most=1)
BEFORE_STEPS = Share(0.2, most=0.25)  # the small sizes, if the user has a proof in mind
UNIQUENESS = Share(0.6)
FALSE_STEP = Share(0.3, most=3)
REFUTATION = Share(0.9)
CLOSED_FORMS = Share(0.4)
LARGER_SIZES = Share(0.5, most=4)
NEAR_CONSTANTS = Share(0.5, most=8)
PROOF_BELOW_EXAMPLE = Share(0.5, most=10)
SIZES_BELOW_EXAMPLE = Share(0.6, most=6)

LISTING = Share(0.5, most=3)  # of the games with two values, at one n

# Within a tactic. Rounds keep a basis that is slow from holding up one that is quick.
GATHERING_INSTANCES = Share(0.4)
FINDING_THE_RELEVANT = Share(0.2, most=1)
SOME_ASSUMPTIONS = Share(0.6)
REFUTING_ONCE = Share(1, most=0.3)
REFUTING_A_GUESS = Share(0.1, most=0.3)
QUICK_TEST = Share(0.1)
CLOSING_IN_ONE_BASIS = Share(1, most=0.3)
REFUTING_IN_ONE_BASIS = Share(1, most=0.25)
ROUNDS_TO_IMPROVE = 3  # once there is a counterexample, a smaller one is sought for no more rounds

# After the search
SIMPLIFYING = Share(0.2, most=2)
ZERO_EMPTY_VALUES = Share(0.4, most=3)
EXPLAINING = Share(0.8, most=20)
VACUITY = Share(0.5, most=3)

# For the narrator, who puts questions to the kernel in order to shorten a proof
ALL_QUESTIONS = Share(1, most=5)
EACH_QUESTION = Share(1, most=0.5)

# For `derive` and `characterize`
GUESSING = Share(0.5, most=30)
EACH_FORMULA = Share(1, most=20)
EACH_THEOREM = Share(1, most=40)
