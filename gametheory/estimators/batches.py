"""Fill a game's batches, by evaluating several chunks of draws together.

The chunks stay as they are, so the seed gives the same result at any batch size. They are run twice: first on
a stand-in that only notes which coalitions they ask for, and then on the worths of those.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gametheory.estimators.meters import MOST_CELLS, Anchored, price
from gametheory.estimators.state import State
from gametheory.games.base import BaseGame
from gametheory.games.interface import batch_of, values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers

Task = Callable[[list[Anchored]], State]  # one chunk of draws, on the games

_BATCHES_AT_ONCE = 4  # of which only the last is not full


def chunks_at_once(games: list[Anchored], coalitions: int) -> int:
    """How many chunks to evaluate together, if each asks a game for so many coalitions."""
    batch = max(batch_of(x.game) for x in games)
    if batch == 1:
        return 1
    return math.ceil(min(_BATCHES_AT_ONCE * batch, MOST_CELLS / games[0].game.n) / max(coalitions, 1))


def evaluated_together(games: list[Anchored], tasks: Sequence[Task]) -> list[State]:
    """The results of chunks whose coalitions do not depend on any worth. This is what a worker runs."""
    if len(tasks) == 1:
        return [tasks[0](games)]
    stand_ins = [_StandIn(x) for x in games]
    rehearsed = [replace(x, game=y) if price(x.game) else x for x, y in zip(games, stand_ins, strict=True)]
    for task in tasks:
        task(rehearsed)
    ready = []
    for anchored, stand_in in zip(games, stand_ins, strict=True):
        if stand_in.asked and batch_of(anchored.game) > 1:
            worths = values_at(anchored.game, np.concatenate(stand_in.asked))
            anchored = replace(anchored, game=_Replay(anchored.game.n, worths))
        ready.append(anchored)
    return [task(ready) for task in tasks]


class _StandIn(BaseGame):
    """Notes the coalitions, and says that each is worth v({})."""

    def __init__(self, anchored: Anchored) -> None:
        super().__init__(anchored.game.n)
        self._empty, self.asked = anchored.empty, list[Array]()

    def _values(self, rows: Array) -> Numbers:
        self.asked.append(rows)
        return self._empty[np.zeros(len(rows), int)]


class _Replay(BaseGame):
    """Gives the worths in turn, since the coalitions come again in the same order."""

    def __init__(self, n: int, worths: Numbers) -> None:
        super().__init__(n)
        self._worths, self._given = worths, 0

    def _values(self, rows: Array) -> Numbers:
        self._given += len(rows)
        return self._worths[self._given - len(rows) : self._given]
