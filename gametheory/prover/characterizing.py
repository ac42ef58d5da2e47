"""`characterize`: find the linear values that meet a system of axioms.

A linear value on n players is a table of coefficients: value(v, i) = Σ_S c(i, S) v(S). Each axiom is a set
of linear equations in those, so exact rank tells how many values there are, and which axioms add nothing.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from gametheory.errors import ClaimError, GameTheoryError
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.games.interface import require_game, table_of
from gametheory.kernel import (
    NUMBER,
    Budget,
    Evaluator,
    Number,
    Rational,
    Reader,
    Source,
    Variable,
    terms_of,
    unknown_values,
    variables,
)
from gametheory.numeric.echelon import Echelon
from gametheory.numeric.numbers import concatenate, exact_numbers
from gametheory.prover.axiom_equations import MOST_PLAYERS, Axioms, coefficient
from gametheory.prover.examples import coalition_text
from gametheory.prover.fixed_n.equations import solved
from gametheory.prover.inputs import Definitions, Texts, read_budget, read_define, read_size, read_texts
from gametheory.results.display import shortened
from gametheory.results.frozen import roster_of
from gametheory.results.values import PlayerValues
from gametheory.solutions.extended import ExtendedValues

Coefficients = dict[Variable, Rational]

_LONGEST_LINE = 200

# The values that a result can name: a player's formula, and for a pair of games the algorithm's.
_KNOWN = {
    "the Shapley value": ["shapley(v, i)"],
    "the Banzhaf value": ["banzhaf(v, i)"],
    "equal division": ["(v(N) - v({})) / n"],
    "equal division of the surplus": [
        "marginal(v, i, {}) + (v(N) - v({}) - sum(marginal(v, j, {}) for j in N)) / n"
    ],
    "Extended Shapley": ["data_value(vA, vB, i)", "algorithm_value(vA, vB)"],
}


class LinearValue:
    """A linear value on a fixed number of players, which `characterize` found to meet the axioms.

    Call it on a game to get each player's value. If the axioms speak of a pair of games, call it on the
    pair, to get the algorithm's value as well. Print it for its formula.
    """

    def __init__(self, coefficients: Coefficients, n: int, games: int, name: str | None) -> None:
        self._coefficients, self._n, self._games, self._name = coefficients, n, games, name

    @property
    def name(self) -> str | None:
        """Such as "the Shapley value", if it is a well-known one."""
        return self._name

    def _row(self, player: int) -> list[Rational]:
        """A player's coefficients, by game and then by coalition. The algorithm is player n."""
        slots = product(range(self._games), range(1 << self._n))
        return [self._coefficients.get(coefficient(player, slot, mask), 0) for slot, mask in slots]

    def __call__(self, v: BaseGame, v_b: Any = None, /) -> PlayerValues | ExtendedValues:
        if require_game(v).n != self._n or (v_b is None) != (self._games == 1):
            takes = "one game" if self._games == 1 else "two games"
            raise GameTheoryError(f"This value takes {takes} of {self._n} players.")
        games = [v] if v_b is None else algorithm_and_baseline(v, v_b)
        table = concatenate([table_of(game) for game in games])
        values = concatenate([(table * exact_numbers(self._row(i))).sum() for i in range(self._n + 1)])
        data = PlayerValues(values[: self._n], roster_of(v))
        return data if v_b is None else ExtendedValues(values.item(self._n), data)

    def __repr__(self) -> str:
        games = ["v"] if self._games == 1 else ["vA", "vB"]
        worths = [f"{game}({coalition_text(mask)})" for game in games for mask in range(1 << self._n)]
        heads = [f"value({', '.join(games)}, {i})" for i in range(self._n)]
        if self._games == 2:
            heads.append("algorithm(vA, vB)")
        return "\n".join(f"{head} = {_linear_text(self._row(i), worths)}" for i, head in enumerate(heads))


def _linear_text(coefficients: list[Rational], worths: list[str]) -> str:
    """Such as "- 1/2 v({}) + v({0})"."""
    words = []
    for c, worth in zip(coefficients, worths, strict=True):
        if c == 0:
            continue
        if c < 0:
            words.append("-")
        elif words:
            words.append("+")
        if abs(c) != 1:
            words.append(str(abs(c)))
        words.append(worth)
    return " ".join(words) or "0"


@dataclass(frozen=True)
class Characterization:
    """The result of `characterize`: the linear values on `n` players that meet some axioms.

    They form an affine space, which is found by exact rank. The axioms characterize a value on `n` players
    if its `dimension` is 0. Printing it gives a summary, with up to two of the values.
    """

    n: int
    """The number of players."""
    dimension: int | None
    """That of the space of solutions. It is 0 if there is exactly one, and None if there is none."""
    redundant: tuple[str, ...]
    """The axioms that each follow from the others."""
    value: LinearValue | None
    """A solution, if there is one. A well-known value is preferred."""
    second: LinearValue | None
    """Another solution, if there is one."""

    def __repr__(self) -> str:
        if self.dimension is None:
            return f"For n = {self.n}, no linear value meets the axioms."
        if self.dimension == 0:
            count, titles = "exactly one linear value", ["It is"]
        else:
            count, titles = (
                f"linear values in a space of dimension {self.dimension}",
                ["One is", "Another is"],
            )
        lines = [
            f"For n = {self.n}, the axioms allow {count}.",
            f"Redundant: {', '.join(self.redundant) or 'none'}.",
        ]
        for title, value in zip(titles, (self.value, self.second), strict=False):
            if value and value.name:
                lines.append(f"{title} {value.name}.")
            else:
                lines.append(f"{title}:")
                lines += [f"  {shortened(line, _LONGEST_LINE)}" for line in repr(value).splitlines()]
        return "\n".join(lines)


def characterize(
    axioms: Mapping[str, Texts], /, *, n: int, define: Definitions = None, time_limit: float = 120.0
) -> Characterization:
    """Find the linear values on `n` players that meet `axioms`, and the axioms that are redundant.

    Parameters
    ----------
    axioms : mapping of str to str or iterable of str
        The axioms by name. Each is a statement, or a list of statements, about `value(v, i)`; or for a pair
        of games, about `value(vA, vB, i)` and `algorithm(vA, vB)`. It concludes with equations, and may
        have a premise. `gametheory.axioms` has ready systems.
    n : int
        The number of players, at most 8.
    define : mapping of str to str, optional
        Definitions, from heads such as `"top(v)"` to expressions.
    time_limit : float, default 120
        The seconds that it may take.

    Returns
    -------
    Characterization
        The dimension of the space of solutions, up to two of them, and the redundant axioms.

    Raises
    ------
    ClaimError
        If an axiom is malformed, or does not come down to linear equations in the value.
    LimitError
        If `n` is over 8, or the time limit passes.
    GameTheoryError
        If `n` is not a positive whole number, or `time_limit` is not a positive number.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.characterize(gt.axioms.SHAPLEY, n=3)
    For n = 3, the axioms allow exactly one linear value.
    Redundant: none.
    It is the Shapley value.
    """
    if not isinstance(axioms, Mapping):
        raise ClaimError(f"axioms must map names to statements, not {axioms!r:.60}.")
    n, budget = read_size(n, MOST_PLAYERS), read_budget(time_limit)
    reader = Axioms(Reader(read_define(define)), n, budget)
    equations: dict[str, list[Number]] = {}
    for name, texts in axioms.items():
        title = f"The axiom {name!r}"
        forms: list[Number] = []
        for text in read_texts(texts, title):
            forms += reader.equations(title, text)
        equations[name] = list(dict.fromkeys(forms))

    def without(left_out: str | None) -> Echelon:
        kept = (x for name, listed in equations.items() if name != left_out for x in listed)
        return solved(sorted(kept, key=lambda x: len(terms_of(x))), budget)  # short rows first stay sparse

    whole, games = without(None), reader.games or 1
    redundant = tuple(name for name in equations if _same_solutions(without(name), whole))
    if not whole.is_consistent:
        return Characterization(n, None, redundant, None, None)
    recipients = n if games == 1 else n + 1  # with a pair of games, the algorithm has a value too
    unknowns = [coefficient(*x) for x in product(range(recipients), range(games), range(1 << n))]
    free = [x for x in unknowns if (x,) not in whole.solved]
    found = list(_solutions(whole, free, n, games, budget))
    return Characterization(n, len(free), redundant, found[0], found[1] if free else None)


def _same_solutions(fewer: Echelon, whole: Echelon) -> bool:
    """Whether some of the equations have the same solutions as all of them, which their ranks tell."""
    return not fewer.is_consistent or (whole.is_consistent and len(fewer.solved) == len(whole.solved))


def _solutions(
    echelon: Echelon, free: list[Variable], n: int, games: int, budget: Budget
) -> Iterator[LinearValue]:
    """Distinct solutions, the well-known ones first."""
    options: list[tuple[str | None, Coefficients]] = []
    for known, formulas in _KNOWN.items():
        if len(formulas) == games:
            coefficients = _coefficients(formulas, n, budget)
            if _completed(coefficients, echelon, free) == coefficients:
                options.append((known, coefficients))
    for last_free in (0, 1):
        options.append((None, _completed(dict.fromkeys(free[-1:], last_free), echelon, free)))
    seen = []
    for name, coefficients in options:
        if coefficients not in seen:
            seen.append(coefficients)
            yield LinearValue(coefficients, n, games, name)


def _completed(chosen: Coefficients, echelon: Echelon, free: list[Variable]) -> Coefficients:
    """The one solution that agrees with `chosen` on the free unknowns. What is missing is 0."""
    values = {x: chosen.get(x, 0) for x in free}
    for (x,), line in echelon.solved.items():
        values[x] = sum(c * values[monomial[0]] if monomial else c for monomial, c in line.items())
    return {x: Fraction(c) for x, c in values.items() if c}


def _coefficients(formulas: list[str], n: int, budget: Budget) -> Coefficients:
    """The table of a known value, from a player's formula and, if there is one, the algorithm's."""
    for_player, *for_algorithm = (Reader({}).read(Source(text, "A known value"), NUMBER) for text in formulas)
    evaluator = Evaluator([1 << i for i in range(n)], budget)
    found = {}
    for player, term in enumerate([for_player] * n + for_algorithm):
        value = evaluator.value(term, unknown_values(variables(term)) | {"i": 1 << player})
        for (worth,), c in terms_of(value).items():
            slot = 1 if worth.game == "vB" else 0
            found[coefficient(player, slot, worth.coalition)] = c
    return found
