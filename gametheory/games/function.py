"""Games given by a characteristic function that is a black box."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import compress
from typing import Any

from gametheory.cube.bitmasks import masks_of
from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.games.table import value_name
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import CALLED_PLAYERS, SAMPLE_IT, require_table
from gametheory.numeric.numbers import Numbers, concatenate
from gametheory.numeric.tensors import is_tensor, untensored
from gametheory.numeric.validation import read_numbers, whole_number
from gametheory.results.labels import PlayersLike


def read_batch_size(batch_size: object) -> int | None:
    """A user's bound on one call, if there is one."""
    return None if batch_size is None else whole_number(batch_size, "batch_size", 1)


class FunctionGame(BaseGame):
    """A game whose values come from a function, which is called only when they are needed.

    Once a calculation has needed the whole table, the table is kept and `f` is not called again.

    Parameters
    ----------
    f : callable
        Takes a frozenset of labels, and returns that coalition's worth. It may return tensors, with
        gradients or in bfloat16.
    players : int or iterable of labels
        A count n, for the players 0..n-1, or distinct labels.
    batched : bool, default False
        If true, `f` takes a boolean matrix with a row for each coalition and a column for each player,
        and returns a value for each row.
    batch_size : int, optional
        The most coalitions in one call of a batched `f`. The estimators then fill its batches.

    Raises
    ------
    GameTheoryError
        If `f` is not callable, or `players` or `batch_size` is not valid.
        A bad value of `f` is refused when it is computed.
    LimitError
        If the count of players is over 10,000,000.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.FunctionGame(len, 40)({1, 2, 3})
    Fraction(3, 1)
    """

    def __init__(
        self,
        f: Callable[[Any], Any],
        /,
        players: PlayersLike,
        *,
        batched: bool = False,
        batch_size: int | None = None,
    ) -> None:
        if not callable(f):
            raise GameTheoryError(f"f must be a function of a coalition, not {type(f).__name__}.")
        if batch_size is not None and not batched:
            raise GameTheoryError("batch_size is for a function of many coalitions. Give batched=True too.")
        super().__init__(players)
        self._function, self._batched, self._batch_size = f, batched, read_batch_size(batch_size)
        self._known: Numbers | None = None

    def _values(self, rows: Array) -> Numbers:
        if self._known is not None:
            return self._known[masks_of(rows)]
        step = self._batch_size or len(rows)
        if len(rows) > step:
            return concatenate([self._values(rows[k : k + step]) for k in range(0, len(rows), step)])
        values = self._call_batch(rows) if self._batched else list(map(self._call, rows))
        return read_numbers(values, lambda k: value_name(compress(self.players, rows[k])))

    def _batch(self) -> int:
        return self._batch_size or 1

    def _call(self, row: Array) -> Any:
        """A tensor is read at once, since it may hold all that its gradient needs."""
        value = self._function(frozenset(compress(self.players, row.tolist())))
        return untensored(value).flat[0] if is_tensor(value) and value.numel() == 1 else value

    def _is_stored(self) -> bool:
        return self._known is not None

    def _details(self, calls: int) -> object:
        return self._function

    def _call_batch(self, rows: Array) -> Any:
        """Call a batched f, and check that it gave one value for each row. A single column will do."""
        values = self._function(rows.copy())  # f may write into its argument
        if isinstance(values, Mapping | Set):
            raise GameTheoryError(
                f"A batched f must return its values in the order of the rows, not a {type(values).__name__}."
            )
        if getattr(values, "shape", None) == (len(rows), 1):
            values = values.reshape(-1) if hasattr(values, "reshape") else values.squeeze(axis=1)
        if isinstance(values, Iterable) and not hasattr(values, "shape"):
            values = list(values)
        shape = (len(values),) if isinstance(values, list) else tuple(getattr(values, "shape", ()))
        if shape != (len(rows),):
            raise GameTheoryError(
                f"A batched f must return one value for each of its {len(rows)} rows, not shape {shape}."
            )
        return values

    def _table(self) -> Numbers:
        if self._known is None:
            if not self._batched:
                require_table(self.n, CALLED_PLAYERS, advice=SAMPLE_IT)
            self._known = super()._table()
        return self._known
