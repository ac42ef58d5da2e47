"""`characterize`: which linear values meet a system of axioms."""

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
    """A value that meets the axioms. Call it on a game, or on a pair of games; print it for its formula."""

    def __init__(self, coefficients: Coefficients, n: int, games: int, name: str | None) -> None:
        self._coefficients, self._n, self._games, self._name = coefficients, n, games, name

    @property
    def name(self) -> str | None:
        """Such as "the Shapley value", if it is a well-known one."""
        return self._name

    def _row(self, player: int) -> list[Rational]:
        slots = product(range(self._games), range(1 << self._n))
        return [self._coefficients.get(coefficient(player, slot, mask), 0) for slot, mask in slots]

    def __call__(self, v: BaseGame, v_b: Any = None, /) -> PlayerValues | ExtendedValues:
        if require_game(v).n != self._n or (v_b is None) != (self._games == 1):
            raise GameTheoryError(
                f"This value takes {'one game' if self._games == 1 else 'two games'} of {self._n} players."
            )
        table = concatenate([table_of(x) for x in ([v] if v_b is None else algorithm_and_baseline(v, v_b))])
        values = concatenate([(table * exact_numbers(self._row(i))).sum() for i in range(self._n + 1)])
        data = PlayerValues(values[: self._n], roster_of(v))
        return data if v_b is None else ExtendedValues(values.item(self._n), data)

    def __repr__(self) -> str:
        games = ["v"] if self._games == 1 else ["vA", "vB"]
        worths = [f"{game}({coalition_text(mask)})" for game in games for mask in range(1 << self._n)]
        heads = [f"value({', '.join(games)}, {i})" for i in range(self._n)] + ["algorithm(vA, vB)"] * (
            self._games - 1
        )
        lines = []
        for i, head in enumerate(heads):
            terms = zip(self._row(i), worths, strict=True)
            text = " ".join(
                f"{'-' if c < 0 else '+'} {f'{abs(c)} ' * (abs(c) != 1)}{worth}" for c, worth in terms if c
            )
            lines.append(f"{head} = {text.removeprefix('+ ') or 0}")
        return "\n".join(lines)


@dataclass(frozen=True)
class Characterization:
    """The linear values on `n` players that meet some axioms, found by exact rank."""

    n: int
    dimension: int | None
    """That of the space of solutions: 0 if there is exactly one, and None if there is none."""
    redundant: tuple[str, ...]
    """The axioms that each follow from the others."""
    value: LinearValue | None
    """A solution."""
    second: LinearValue | None
    """Another solution, if there is one."""

    def __repr__(self) -> str:
        if self.dimension is None:
            return f"For n = {self.n}, no linear value meets the axioms."
        count = (
            "exactly one linear value"
            if self.dimension == 0
            else f"linear values in a space of dimension {self.dimension}"
        )
        lines = [
            f"For n = {self.n}, the axioms allow {count}.",
            f"Redundant: {', '.join(self.redundant) or 'none'}.",
        ]
        titles = ["It is"] if self.dimension == 0 else ["One is", "Another is"]
        for title, value in zip(titles, (self.value, self.second), strict=False):
            rows = [f"  {shortened(line, 200)}" for line in repr(value).splitlines()]
            lines += [f"{title} {value.name}."] if value and value.name else [f"{title}:", *rows]
        return "\n".join(lines)


def characterize(
    axioms: Mapping[str, Texts], /, *, n: int, define: Definitions = None, time_limit: float = 120.0
) -> Characterization:
    """Find the linear values on `n` players that meet `axioms`, and the axioms that are redundant.

    An axiom is a statement, or a list of statements, about `value(v, i)`; or for a pair of games, about
    `value(vA, vB, i)` and `algorithm(vA, vB)`. It concludes with equations, and may have a premise.

    >>> from gametheory import axioms
    >>> characterize(axioms.SHAPLEY, n=3)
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
        equations[name] = list(
            dict.fromkeys(x for text in read_texts(texts, title) for x in reader.equations(title, text))
        )

    def without(left_out: str | None) -> Echelon:
        kept = (x for name, listed in equations.items() if name != left_out for x in listed)
        return solved(sorted(kept, key=lambda x: len(terms_of(x))), budget)

    whole, games = without(None), reader.games or 1
    redundant = tuple(name for name in equations if _same_solutions(without(name), whole))
    if not whole.is_consistent:
        return Characterization(n, None, redundant, None, None)
    unknowns = [coefficient(*x) for x in product(range(n + games - 1), range(games), range(1 << n))]
    free = [x for x in unknowns if (x,) not in whole.solved]
    found = list(_solutions(whole, free, n, games, budget))
    return Characterization(n, len(free), redundant, found[0], found[1] if free else None)


def _same_solutions(fewer: Echelon, whole: Echelon) -> bool:
    return not fewer.is_consistent or (whole.is_consistent and len(fewer.solved) == len(whole.solved))


def _solutions(
    echelon: Echelon, free: list[Variable], n: int, games: int, budget: Budget
) -> Iterator[LinearValue]:
    """Distinct solutions, the well-known ones first."""

    def completed(chosen: Coefficients) -> Coefficients:
        values = {x: chosen.get(x, 0) for x in free}
        solved = {
            x: sum(c * values[m[0]] if m else c for m, c in line.items())
            for (x,), line in echelon.solved.items()
        }
        return {x: Fraction(c) for x, c in (values | solved).items() if c}

    known = {name: _coefficients(texts, n, budget) for name, texts in _KNOWN.items() if len(texts) == games}
    options = [(name, x) for name, x in known.items() if completed(x) == x]
    seen = []
    for name, coefficients in [*options, *((None, completed(dict.fromkeys(free[-1:], k))) for k in (0, 1))]:
        if coefficients not in seen:
            seen.append(coefficients)
            yield LinearValue(coefficients, n, games, name)


def _coefficients(texts: list[str], n: int, budget: Budget) -> Coefficients:
    terms = [Reader({}).read(Source(text, "A known value"), NUMBER) for text in texts]
    evaluator, found = Evaluator([1 << i for i in range(n)], budget), {}
    for player in range(n + len(texts) - 1):
        term = terms[player // n]
        value = evaluator.value(term, unknown_values(variables(term)) | {"i": 1 << player})
        for (worth,), c in terms_of(value).items():
            found[coefficient(player, 1 if worth.game == "vB" else 0, worth.coalition)] = c
    return found
