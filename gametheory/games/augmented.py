"""Games in which a learning algorithm plays beside its data."""

from collections.abc import Sequence

import numpy as np

from gametheory.cube.bitmasks import masks_of
from gametheory.games.algebra import all_stored, on_roster
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, values_at
from gametheory.numeric.arrays import Array
from gametheory.numeric.limits import require_table
from gametheory.numeric.numbers import Numbers, Scalar, common_numerators, concatenate
from gametheory.numeric.tolerance import (
    errors_of,
    with_errors,
)
from gametheory.numeric.validation import read_numbers
from gametheory.results.labels import Roster


def augmented_game(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0) -> BaseGame:
    """The game of n + 1 players whose Shapley value is Extended Shapley.

    A coalition is worth `v_a` of its data if it holds the last player, `"algorithm"`, and `v_b` of
    its data if not. A number as `v_b` is a constant game.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players.

    Returns
    -------
    BaseGame
        A game on the data and then `"algorithm"`, which is primed if a datum has that label.

    Raises
    ------
    GameTheoryError
        If `v_a` is not a game, or `v_b` is neither a finite number nor a game on the same players.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.augmented_game(gt.Game([0, 6]), 1)
    >>> v([0]), v([0, "algorithm"])
    (Fraction(1, 1), Fraction(6, 1))
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    return SwitchedGame([v_b, v_a], v_a._roster.extended("algorithm"))


def warm_up_game(v_a: BaseGame, /, v_b: BaseGame | Scalar = 0) -> BaseGame:
    """The symmetric game with two more players, `"algorithm"` and `"baseline"`.

    Data alone is worth 0; with one learner, that learner's score; with both, the better score.
    It pays a designer who only copies the baseline, which is why Extended Shapley replaces it.

    Parameters
    ----------
    v_a : BaseGame
        The algorithm's score on each subset of the data.
    v_b : BaseGame or number, default 0
        The baseline's score, on the same players. A number is a constant game.

    Returns
    -------
    BaseGame
        A game on the data, then `"algorithm"`, then `"baseline"`. A label already in use is primed.

    Raises
    ------
    GameTheoryError
        If `v_a` is not a game, or `v_b` is neither a finite number nor a game on the same players.

    References
    ----------
    G. Yona, A. Ghorbani and J. Zou. Who's responsible? Jointly quantifying the contribution of the learning
    algorithm and data. AIES (2021).

    Examples
    --------
    >>> import gametheory as gt
    >>> v = gt.warm_up_game(gt.Game([0, 6]), gt.Game([0, 4]))
    >>> v([0]), v([0, "baseline"]), v([0, "algorithm", "baseline"])
    (Fraction(0, 1), Fraction(4, 1), Fraction(6, 1))
    """
    v_a, v_b = algorithm_and_baseline(v_a, v_b)
    cases = [on_roster(0, v_a._roster, "0"), v_a, v_b, _Better(v_a, v_b)]
    return SwitchedGame(cases, v_a._roster.extended("algorithm", "baseline"))


def algorithm_and_baseline(v_a: BaseGame, v_b: BaseGame | Scalar) -> tuple[BaseGame, BaseGame]:
    """A user's pair, checked, with the baseline as a game in the algorithm's player order."""
    return v_a, on_roster(v_b, require_game(v_a, "v_a")._roster, "v_b")


class SwitchedGame(BaseGame):
    """The last players, read as a bitmask, choose which of `cases` the other players are in."""

    def __init__(self, cases: Sequence[BaseGame], roster: Roster) -> None:
        super().__init__(roster)
        self._cases = tuple(cases)

    def _values(self, rows: Array) -> Numbers:
        n_data = self._cases[0].n
        chosen = masks_of(rows[:, n_data:])
        parts = [values_at(self._cases[k], rows[chosen == k, :n_data]) for k in np.unique(chosen)]
        # The parts list the rows case by case. The inverse permutation restores their order.
        by_case = np.argsort(chosen, kind="stable")
        return concatenate(parts)[np.argsort(by_case)]

    def _table(self) -> Numbers:
        require_table(self.n)
        tables = [case._table() for case in self._cases]
        return with_errors(concatenate(tables), lambda: np.concatenate([errors_of(x) for x in tables]))

    def _is_stored(self) -> bool:
        return all_stored(self._cases)

    def _definition(self, calls: int) -> object:
        return "switch", self._cases


class _Better(BaseGame):
    """The game S -> max(first(S), second(S))."""

    def __init__(self, first: BaseGame, second: BaseGame) -> None:
        super().__init__(first._roster)
        self._first, self._second = first, second

    def _values(self, rows: Array) -> Numbers:
        return _maximum(values_at(self._first, rows), values_at(self._second, rows))

    def _table(self) -> Numbers:
        return _maximum(self._first._table(), self._second._table())

    def _is_stored(self) -> bool:
        return all_stored([self._first, self._second])

    def _definition(self, calls: int) -> object:
        return "maximum", self._first, self._second


def _maximum(first: Numbers, second: Numbers) -> Numbers:
    numerators, system, denominator = common_numerators([first, second])
    if system != "symbolic":
        return Numbers(np.maximum(*numerators), system, denominator)
    import sympy

    return read_numbers(map(sympy.Max, first.array(), second.array()), lambda _: "The better score")
