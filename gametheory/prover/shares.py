"""Shares of the time limit. Each stage of a search gets one, so that it cannot starve those after it."""

import math
from typing import NamedTuple

from gametheory.kernel import Budget


class Share(NamedTuple):
    """A fraction of the time that is left when a stage starts, up to some seconds."""

    fraction: float
    most_seconds: float = math.inf

    def of(self, budget: Budget) -> Budget:
        """The budget for a stage that starts now."""
        return budget.portion(self.fraction, most=self.most_seconds)
