"""`characterize`: find the linear values that meet a system of axioms.

A linear value on n players is a table of coefficients: value(v, i) = Σ_S c(i, S) v(S). Each axiom is a set
of linear equations in those, so exact rank tells how many values there are, and which axioms add nothing.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from gametheory.claims.misreadings import require_plain_names
from gametheory.errors import ClaimError, GameTheoryError
from gametheory.games.augmented import algorithm_and_baseline
from gametheory.games.base import BaseGame
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language import Claim, Wording, read_definitions
from gametheory.kernel.polynomials import Number, Variable
from gametheory.numeric.echelon import Echelon
from gametheory.prover import shares
from gametheory.prover.entry_points.evaluating import evaluate
from gametheory.prover.entry_points.inputs import (
    Axioms,
    Definitions,
    Texts,
    read_claim,
    read_size,
    read_texts,
    read_wording,
)
from gametheory.prover.entry_points.proving import verdict_on
from gametheory.prover.fixed_n.linear_values.equations import equations_of, solutions
from gametheory.prover.fixed_n.linear_values.known import NAMED, SMALL_SIZES, Guess, coefficients_of, guess
from gametheory.prover.fixed_n.linear_values.tables import (
    Coefficients,
    LinearValue,
    formula_lines,
    games_taken,
    unknown_rows,
)
from gametheory.prover.shares import read_budget
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.verdicts import Verdict
from gametheory.results.display import printable
from gametheory.results.extended import ExtendedValues
from gametheory.results.values import PlayerValues

_MOST_PLAYERS = 8


class _ValueForAllN(LinearValue):
    """A value that is known by its formulas, and so applies to a game of any size."""

    def __init__(self, known: Guess) -> None:
        self._known, self._name = known, known.name

    def __call__(self, v: BaseGame, v_b: Any = None, /) -> PlayerValues | ExtendedValues:
        formula, *for_algorithm = self._known.formulas
        if (v_b is not None) != bool(for_algorithm):
            raise GameTheoryError(f"This value takes {'two games' if for_algorithm else 'one game'}.")
        games = (
            {"v": v} if v_b is None else dict(zip(("vA", "vB"), algorithm_and_baseline(v, v_b), strict=True))
        )
        data: PlayerValues = evaluate(f"[{formula} for i in N]", games)
        return ExtendedValues(evaluate(for_algorithm[0], games), data) if for_algorithm else data

    def __repr__(self) -> str:
        return "\n".join(f"{head} = {formula}" for head, formula in self._known.definitions().items())


@dataclass(frozen=True)
class Characterization:
    """The result of `characterize`: the linear values on `n` players that meet some axioms.

    They form an affine space, which is found by exact rank, or for all n by proof. The axioms characterize
    a value if its `dimension` is 0. Printing it gives a summary, with up to two of the values.
    """

    n: int | None
    """The number of players that the result speaks of, or None if it is proved for all n."""
    dimension: int | None
    """That of the space of solutions. It is 0 if there is exactly one, and None if there is none."""
    redundant: tuple[str, ...]
    """The axioms that each follow from the others."""
    value: LinearValue | None
    """A solution, if there is one. A well-known value is preferred."""
    second: LinearValue | None
    """Another solution, if there is one."""
    verdict: Verdict | None = None
    """If no n was given and a formula was found, the verdict on every solution being that one, for all n."""
    existence: tuple[Verdict, ...] = ()
    """With such a verdict, those on the formula meeting each axiom, for all n."""
    _fell_short: bool = field(default=False, repr=False)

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
            f"For {'all n' if self.n is None else f'n = {self.n}'}, the axioms allow {count}.",
            f"Redundant: {', '.join(self.redundant) or 'none'}.",
        ]
        for title, value in zip(titles, (self.value, self.second), strict=False):
            if value and value.name:
                lines.append(f"{title} {value.name}.")
            else:
                lines.append(f"{title}:")
                lines += [f"  {line}" for line in formula_lines(value)] if value else []
        if self._fell_short:
            lines.append("No formula was proved for all n.")
        return "\n".join(map(printable, lines))


def characterize(
    axioms: Mapping[str, Texts],
    /,
    *,
    n: int | None = None,
    define: Definitions = None,
    let: Definitions = None,
    time_limit: float = 120.0,
) -> Characterization:
    """Find the linear values that meet `axioms`, and the axioms that are redundant.

    Parameters
    ----------
    axioms : mapping of str to str or iterable of str
        The axioms by name. Each is a statement, or a list of statements, about `value(v, i)`; or for a pair
        of games, about `value(vA, vB, i)` and `algorithm(vA, vB)`. It concludes with equations, and may
        have a premise. `gametheory.axioms` has ready systems.
    n : int, optional
        The number of players, at most 8. Without it, a formula is sought, and proved to be the one solution
        for all n. Failing that, the result is for the first n at which the solution is not unique, or else 4.
    define : mapping of str to str, optional
        Definitions, from heads such as `"top(v)"` to expressions.
    let : mapping of str to str, optional
        Sorts for names, as for `prove`.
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
    >>> gt.characterize(gt.axioms.SHAPLEY).verdict.status
    'proved'
    """
    if not isinstance(axioms, Mapping):
        raise ClaimError(f"axioms must map names to statements, not {axioms!r:.60}.")
    budget = read_budget(time_limit)
    wording = read_wording("0 == 0", (), define, let, axioms)
    # Here these two names always mean the unknown value.
    heads = zip(read_definitions(wording.define), wording.define, strict=True)
    claim = read_claim(
        wording._replace(
            define={x: wording.define[x] for name, x in heads if name not in ("value", "algorithm")}
        )
    )
    require_plain_names(claim.wording)
    if n is not None:
        return _by_rank(claim, read_size(n, _MOST_PLAYERS), budget)
    results = []
    for size in SMALL_SIZES:
        results.append(_by_rank(claim, size, budget))
        if results[-1].dimension != 0:
            return results[-1]
    known, results[-1] = guess(claim, budget), replace(results[-1], _fell_short=True)
    return _by_proof(claim.wording, known, results, budget) if known else results[-1]


def _by_proof(
    wording: Wording, known: Guess, results: list[Characterization], budget: Budget
) -> Characterization:
    """Prove that the formula meets the axioms, and that no other value does. `results` are those by rank."""

    def proved(statement: str, axioms: Axioms = None, define: Definitions = wording.define) -> Verdict:
        claim = read_claim(read_wording(statement, (), define, wording.let, axioms))
        return verdict_on(claim, Guidance(), None, shares.EACH_THEOREM.of(budget))

    def is_redundant(name: str) -> bool:
        others = {other: texts for other, texts in wording.axioms.items() if other != name}
        return (
            all(name in x.redundant for x in results)
            and proved(known.statement(), axioms=others).status == "proved"
        )

    verdict = proved(known.statement(), axioms=wording.axioms)
    if verdict.status == "refuted":  # the formula fits only the small sizes
        return results[-1]
    texts = [x for listed in wording.axioms.values() for x in read_texts(listed, "An axiom")]
    existence = tuple(proved(x, define={**wording.define, **known.definitions()}) for x in texts)
    if any(x.status != "proved" for x in (verdict, *existence)):
        return replace(results[-1], verdict=verdict, existence=existence)
    redundant = tuple(filter(is_redundant, wording.axioms))
    return Characterization(None, 0, redundant, _ValueForAllN(known), None, verdict, existence)


def _by_rank(claim: Claim, n: int, budget: Budget) -> Characterization:
    equations: dict[str, list[Number]] = {name: [] for name in claim.wording.axioms}
    names = (name for name, texts in claim.wording.axioms.items() for _ in read_texts(texts, "An axiom"))
    for name, axiom in zip(names, claim.axioms.values(), strict=True):
        try:
            equations[name] += equations_of(axiom, n, budget)
        except Stuck as error:
            raise ClaimError(f"The axiom {name!r} cannot be decided by rank: {error}.") from None

    def without(left_out: str | None) -> Echelon:
        return solutions(
            (x for name, listed in equations.items() if name != left_out for x in listed), budget
        )

    whole, games = without(None), max(games_taken(claim.free), default=1)
    redundant = tuple(name for name in equations if _same_solutions(without(name), whole))
    if not whole.is_consistent:
        return Characterization(n, None, redundant, None, None)
    free = [x for row in unknown_rows(n, games) for x in row if (x,) not in whole.solved]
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
    for known, formulas in NAMED.items():
        if len(formulas) == games:
            coefficients = coefficients_of(formulas, n, budget)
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
