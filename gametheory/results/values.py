"""A value for each player, and a value for each coalition."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice
from typing import Any, Generic, TypeVar

from gametheory.cube.bitmasks import by_size, mask_of, reordered
from gametheory.errors import GameTheoryError
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.results.arithmetic import Arithmetic, Operation, with_pandas
from gametheory.results.digits import PRINTABLE, cell_text
from gametheory.results.display import MOST_ROWS, printable, shown_rows, text_table
from gametheory.results.exchange import Origin, shap_explanation, shapiq_values, their_values
from gametheory.results.extras import import_extra
from gametheory.results.frozen import HasPlayers
from gametheory.results.labels import Coalition, Label, Roster, coalition_text
from gametheory.results.latex import number_cell, require_latex_rows, tabular, text_mode
from gametheory.results.notebook import html_table

_AT_EACH_END = 10

Key = TypeVar("Key")
Values = TypeVar("Values", bound="LabelledValues[Any]")


class LabelledValues(HasPlayers, ABC, Generic[Key]):
    """Numbers under keys. Like a pandas Series, it is indexed by key and iterates over its values.

    This is the base of `PlayerValues`, `CoalitionValues`, `Interactions` and `Flow`. They are read-only.
    An entry is a `Fraction`, a float or a SymPy expression, and `np.asarray` gives all of them in order.
    """

    _key_name = "key"  # heads the keys' column
    _value_name = "value"
    _origin = Origin()

    def __init__(self, numbers: Numbers, roster: Roster) -> None:
        self._numbers, self._roster = numbers, roster

    @abstractmethod
    def _key(self, index: int) -> Key:
        """The key of the entry at `index`."""

    @abstractmethod
    def _index(self, key: Any) -> int:
        """Where a key stands, or a GameTheoryError."""

    def _key_text(self, index: int) -> str:
        return printable(str(self._key(index)))

    def _value(self, index: int) -> Scalar:
        return self._numbers.item(index)

    def _all(self) -> Numbers:
        return self._numbers

    def keys(self) -> list[Key]:
        """The keys, in the order of the values."""
        return [self._key(index) for index in range(len(self))]

    def items(self) -> list[tuple[Key, Scalar]]:
        """Each key with its value."""
        return list(zip(self.keys(), self, strict=True))

    def __getitem__(self, key: Any) -> Scalar:
        return self._value(self._index(key))

    def __contains__(self, key: object) -> bool:
        try:
            self._index(key)
        except GameTheoryError:
            return False
        return True

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Scalar]:
        values: list[Scalar] = self._all().array().tolist()
        return iter(values)

    def __reversed__(self) -> Iterator[Scalar]:
        return iter(list(self)[::-1])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return self._all().export(dtype, copy)

    def __eq__(self, other: object) -> Any:
        """Equal values under equal keys, whatever the players' order."""
        if not isinstance(other, LabelledValues):
            return with_pandas(self, other, operator.eq)
        return len(self) == len(other) and all(key in other and other[key] == x for key, x in self.items())

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        rows = []
        for k in self._shown():
            if k is None:
                rows.append(["...", ""])
            else:
                rows.append([self._key_text(k), cell_text(self._value(k), PRINTABLE)])
        return text_table(rows)

    def _repr_html_(self) -> str:
        return html_columns({self._value_name: self})

    def to_pandas(self) -> Any:
        """A pandas Series. Exact numbers stay `Fraction`s; `.astype(float)` rounds them."""
        pandas = import_extra("pandas", "pandas")
        index = pandas.Index(self.keys(), name=self._key_name, tupleize_cols=False)
        return pandas.Series(self._all().array(), index=index, name="value", copy=True)

    def to_latex(self, *, name: str = "value", beside: Mapping[str, Any] | None = None) -> str:
        r"""A LaTeX `tabular` with a row for each key. It needs no package.

        Parameters
        ----------
        name : str, default "value"
            The heading of these values.
        beside : mapping, optional
            Further results with the same keys, each under its heading.

        Returns
        -------
        str
            The table. Coalitions come by rising size.

        Raises
        ------
        GameTheoryError
            If a result of `beside` lacks one of the keys.
        LimitError
            If there are more than 4,096 rows.

        Examples
        --------
        >>> import gametheory as gt
        >>> v = gt.Game([0, 1, 2, 6])
        >>> latex = gt.shapley(v).to_latex(name="Shapley", beside={"Banzhaf": gt.banzhaf(v)})
        >>> print(latex.splitlines()[2])
        player & Shapley & Banzhaf \\
        """
        require_latex_rows(len(self))
        others = dict(beside or {})
        if not all(isinstance(x, LabelledValues) for x in others.values()):
            raise GameTheoryError("beside must map headings to results, such as shapley(v).")
        rows = []
        for k in self._reading_order():
            values = [self._value(k), *(other[self._key(k)] for other in others.values())]
            text = self._key_text(k)
            rows.append([r"$\emptyset$" if text == "{}" else text_mode(text), *map(number_cell, values)])
        return tabular([text_mode(str(x)) for x in (self._key_name, name, *others)], rows)

    def _reading_order(self) -> Iterable[int]:
        return range(len(self))

    def _shown(self) -> list[int | None]:
        """The entries that a table shows, in order, with None where the middle of a long one is left out."""
        return shown_rows(len(self))


def numbers_of(values: LabelledValues[Any]) -> Numbers:
    """All of a result's values, in the order of its keys."""
    return values._all()


def with_origin(values: Values, origin: Origin) -> Values:
    """Note in a new result what it is, and return it."""
    values._origin = origin
    return values


def origin_of(values: LabelledValues[Any]) -> Origin:
    """What a result is."""
    return values._origin


def key_at(values: LabelledValues[Key], index: int) -> Key:
    """The key at `index`."""
    return values._key(index)


def key_text(values: LabelledValues[Any], index: int) -> str:
    """The key at `index`, as a table or a picture shows it."""
    return values._key_text(index)


def html_columns(columns: Mapping[str, LabelledValues[Any]], caption: str = "") -> str:
    """Results with the same keys, side by side as one HTML table, shortened when long."""
    first = next(iter(columns.values()))
    shown = first._shown()
    rows = []
    for k in shown:
        if k is None:
            rows.append(["..."] + [""] * len(columns))
        else:
            rows.append([first._key_text(k)] + [column._value(k) for column in columns.values()])
    if None in shown:
        caption = f"{caption} ({len(first):,} rows)" if caption else f"{len(first):,} rows"
    return html_table(rows, header=[first._key_name, *columns], caption=caption)


def pandas_columns(columns: Mapping[Any, LabelledValues[Any]]) -> Any:
    """Results with the same keys, side by side as one pandas DataFrame."""
    index = LabelledValues.to_pandas(next(iter(columns.values()))).index
    pandas = import_extra("pandas", "pandas")
    # The columns are numbered first and named after, or pandas would read tuple labels as a MultiIndex.
    numbered = {k: column._all().array() for k, column in enumerate(columns.values())}
    frame = pandas.DataFrame(numbered, index=index)
    return frame.set_axis(pandas.Index(list(columns), tupleize_cols=False), axis="columns")


class PlayerValues(LabelledValues[Label], Arithmetic):
    """A value for each player: indexed by label, and iterating over the values in player order.

    Such results add and subtract by label, and combine with a number. With a Series or a frame, on either
    side, they are matched by label too. With a NumPy array or scalar they give an array.

    Examples
    --------
    >>> import gametheory as gt
    >>> values = gt.shapley(gt.gallery.glove())
    >>> values["Claire"], sum(values)
    (Fraction(2, 3), Fraction(1, 1))
    >>> (6 * values - 1)["Claire"]
    Fraction(3, 1)
    """

    _key_name = "player"

    def _key(self, index: int) -> Label:
        return self._roster.labels[index]

    def _index(self, key: Label) -> int:
        return self._roster.position(key)

    def _mapped(self, change: Callable[[Numbers], Numbers]) -> "PlayerValues":
        result = PlayerValues(change(self._numbers), self._roster)
        result._key_name = self._key_name
        return result

    def _paired(self, other: Any, operation: Operation) -> Any:
        if not isinstance(other, PlayerValues):
            return NotImplemented
        theirs = other._numbers[other._roster.order_of(self._roster)]
        return self._mapped(lambda ours: operation(ours, theirs))

    def to_shap(self, *, data: Any = None) -> Any:
        """These values as a `shap.Explanation`, for shap's plots.

        Parameters
        ----------
        data : array-like, optional
            The explained row, whose entries the plots show beside the names. Its labels are matched.

        Returns
        -------
        shap.Explanation
            In floats. Its base value is v({}) for a semivalue or an estimate of one, and otherwise 0.

        Raises
        ------
        GameTheoryError
            If shap is not installed, the values hold symbols, or `data` has not one entry for each player.
        """
        return shap_explanation(self._numbers.floats(), self._roster, self._origin, data)

    def to_shapiq(self) -> Any:
        """These values as a `shapiq.InteractionValues`, for shapiq's plots. It knows players by position."""
        values = self._numbers.floats().tolist()
        return shapiq_values({(i,): x for i, x in enumerate(values)}, len(self), 1, self._origin)

    def error_of(self, theirs: Any, /) -> "PlayerValues":
        """Another library's values less these, player by player.

        Parameters
        ----------
        theirs : shap.Explanation, shapiq.InteractionValues, mapping, Series or array
            One number for each player. Names are matched if both sides have them, and else positions.

        Returns
        -------
        PlayerValues
            The differences, in floats.

        Raises
        ------
        GameTheoryError
            If `theirs` is for other players, several rows or outputs, or another of shapiq's indices, or if
            its base value is not v({}), which shows that it explains another game.

        Examples
        --------
        >>> import gametheory as gt
        >>> gt.shapley(gt.Game([0, 1, 1, 4])).error_of([2.5, 2])
        0  0.5
        1    0
        """
        errors = their_values(theirs, self._roster, self._origin) - self._numbers.floats()
        return with_origin(PlayerValues(Numbers(errors, "float"), self._roster), Origin("error"))


class SizeValues(PlayerValues):
    """A value for each size of coalition, or each degree, indexed by that number."""

    _key_name = "size"


class CoalitionValues(LabelledValues[tuple[Label, ...]], Arithmetic):
    """A value for each coalition: indexed by any iterable of labels, and iterating in bitmask order.

    Past 27 players it lists the empty coalition and those whose value is not 0, by rising size. Any other
    coalition reads as 0.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.dividends(gt.gallery.glove())["Alice", "Claire"]
    Fraction(1, 1)
    """

    _key_name = "coalition"

    def _key(self, index: int) -> tuple[Label, ...]:
        return self._roster.members(index)

    def _index(self, key: Coalition) -> int:
        return self._roster.mask(key)

    def _key_text(self, index: int) -> str:
        return coalition_text(self._key(index))

    def _reading_order(self) -> Iterable[int]:
        return map(int, by_size(len(self._roster)))

    def _shown(self) -> list[int | None]:
        n = len(self._roster)
        if len(self) <= MOST_ROWS:
            return list(self._reading_order())
        # Taking complements reverses the order by size.
        smallest = (mask_of(x) for size in range(n + 1) for x in combinations(range(n), size))
        first = list(islice(smallest, _AT_EACH_END))
        return [*first, None, *(len(self) - 1 - mask for mask in reversed(first))]

    def _mapped(self, change: Callable[[Numbers], Numbers]) -> "CoalitionValues":
        return CoalitionValues(change(self._numbers), self._roster)

    def _paired(self, other: Any, operation: Operation) -> Any:
        if not isinstance(other, CoalitionValues):
            return NotImplemented
        order = other._roster.order_of(self._roster)
        theirs = other._numbers.rearranged(lambda data: reordered(data, order))
        return self._mapped(lambda ours: operation(ours, theirs))
