"""A value for each player, in each of many rows."""

from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.numeric.arrays import Array
from gametheory.results.digits import number_text
from gametheory.results.display import shown_rows, text_table
from gametheory.results.exchange import Origin, import_peer, is_from_shap, require_same_base
from gametheory.results.extras import import_extra
from gametheory.results.frozen import HasPlayers
from gametheory.results.labelled import column_labels, places, places_of_names
from gametheory.results.labels import Roster
from gametheory.results.notebook import html_table


class RowValues(HasPlayers):
    """What `ml.tree_values` gives: a read-only array of floats, with a column for each player.

    It is indexed by position, as a NumPy array is. `to_pandas` has the labels.
    """

    __pandas_priority__ = 5000  # above a frame's, so that pandas does not pair the values by position

    def __init__(
        self, values: Array, roster: Roster, labels: Any, origin: Origin, data: Array | None
    ) -> None:
        """`labels` is the rows' pandas index, or None. `data` has the rows themselves, for shap's plots."""
        self._values, self._roster = np.ascontiguousarray(values), roster
        self._labels, self._origin, self._data = labels, origin, data
        self._values.flags.writeable = False

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and of players."""
        return tuple(self._values.shape)

    @property
    def base_value(self) -> float:
        """v({}), the same for each row. A row's Shapley values add up to its prediction less this."""
        return self._origin.base_value

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, key: Any) -> Any:
        return self._values[key]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self._values, dtype, copy=copy)

    def to_pandas(self) -> Any:
        """A DataFrame with the index of the explained rows, and a column for each player."""
        pandas = import_extra("pandas", "pandas")
        columns = pandas.Index(self.players, tupleize_cols=False)
        return pandas.DataFrame(self._values, self._labels, columns, copy=True)

    def to_shap(self) -> Any:
        """A `shap.Explanation`, for shap's plots. It holds the rows too, unless the players are groups."""
        bases, names = np.full(len(self), self.base_value), [str(x) for x in self.players]
        data = None if self._data is None else self._data.copy()
        return import_peer("shap").Explanation(self._values.copy(), bases, data, feature_names=names)

    def error_of(self, theirs: Any, /) -> "RowValues":
        """Another library's values less these.

        Parameters
        ----------
        theirs : shap.Explanation, frame or array
            A number for each row and player. Names of columns, and a pandas index, are matched if both sides
            have them.

        Returns
        -------
        RowValues
            The differences.

        Raises
        ------
        GameTheoryError
            If `theirs` has other rows, other players or several outputs, or if its base value is not v({}),
            which shows that it explains another game.
        """
        names = theirs.feature_names if is_from_shap(theirs) else column_labels(theirs)
        labels = theirs.index if hasattr(theirs, "iloc") else None
        if isinstance(theirs, RowValues):
            names, labels = theirs.players, theirs._labels
        try:
            values = np.asarray(theirs.values if is_from_shap(theirs) else theirs, dtype=float)
        except (TypeError, ValueError):
            raise GameTheoryError(f"theirs must be a matrix of numbers, not {described(theirs)}.") from None
        if values.shape != self.shape:
            raise GameTheoryError(
                f"theirs has the shape {values.shape}, and ours is {self.shape}. Give the same rows, "
                "and one output."
            )
        if is_from_shap(theirs) and theirs.base_values is not None:
            require_same_base(np.ravel(theirs.base_values)[0], values[0], self._origin)
        if labels is not None and self._labels is not None and not labels.equals(self._labels):
            values = values[places(list(labels), list(self._labels), "The index of theirs")]
        errors = values[:, places_of_names(names, self._roster, "theirs")] - self._values
        return RowValues(errors, self._roster, self._labels, Origin("error"), self._data)

    def _cells(self) -> list[list[str]]:
        """The heading and the rows, without the middle of a long or wide table."""
        columns = shown_rows(self.shape[1], most=10)
        table = [["row", *("..." if k is None else str(self.players[k]) for k in columns)]]
        for row in shown_rows(len(self), most=10):
            if row is None:
                table.append(["...", *[""] * len(columns)])
            else:
                label = row if self._labels is None else self._labels[row]
                numbers = ("..." if k is None else number_text(self._values.item(row, k)) for k in columns)
                table.append([str(label), *numbers])
        return table

    def __repr__(self) -> str:
        return text_table(self._cells())

    def _repr_html_(self) -> str:
        header, *rows = self._cells()
        return html_table(rows, header=header, caption=f"{len(self):,} rows, {self.shape[1]:,} players")
