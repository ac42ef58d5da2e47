"""An axiom about an unknown linear value, as linear equations in that value's coefficients."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gametheory.errors import ClaimError
from gametheory.kernel.budget import Budget, Rational, Stuck
from gametheory.kernel.fixed_n.case_trees import Branch, unknown_values
from gametheory.kernel.fixed_n.evaluation import Evaluator, Values
from gametheory.kernel.fixed_n.formulas import Formula, Row, both, opposite
from gametheory.kernel.fixed_n.orbits import placements
from gametheory.kernel.language.inlining import Inliner
from gametheory.kernel.language.source import Source
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    COALITION,
    EVERYONE,
    GAME,
    NUMBER,
    PLAYER,
    TRUTH,
    Term,
    arithmetic,
    logic,
    subterms,
    variables,
)
from gametheory.kernel.polynomials import Monomial, Number, from_terms, terms_of, variable
from gametheory.prover.fixed_n.equations import Echelon
from gametheory.prover.fixed_n.feasibility import Conflict, solve
from gametheory.prover.fixed_n.squares import degree

_FORMS = {("value", GAME, PLAYER): 1, ("value", GAME, GAME, PLAYER): 2, ("algorithm", GAME, GAME): 2}


def coefficient_name(player: int, slot: int, mask: int) -> str:
    """The weight of game number `slot` at a coalition, in a player's value. The algorithm is player n."""
    return f"?{player}.{slot}.{mask}"


class Axioms:
    """Reads axioms, and notes whether they speak of one game or of a pair."""

    def __init__(self, reader: Reader, n: int, budget: Budget) -> None:
        self._reader, self._n, self._budget = reader, n, budget
        self.games: int | None = None

    def _unknown(self, name: str, args: list[Term]) -> Term:
        """The value as a sum over coalitions of unknown coefficients times the games' worths."""
        games = _FORMS.get((name, *(x.sort for x in args)))
        if games is None or self.games not in (None, games):
            raise ClaimError("Axioms use either value(v, i), or value(vA, vB, i) and algorithm(vA, vB).")
        self.games, at = games, self._reader.fresh("S", COALITION)
        parts = [
            arithmetic("*", Term("unknown", NUMBER, at, *args[games:], data=slot), arithmetic("at", game, at))
            for slot, game in enumerate(args[:games])
        ]
        return arithmetic(
            "sum", Term("for", "clause", at, EVERYONE), arithmetic("+", *parts) if parts[1:] else parts[0]
        )

    def equations(self, title: str, text: str) -> Iterator[Number]:
        special = {name: partial(self._unknown, name) for name in ("value", "algorithm")}
        term = self._reader.read(Source(text, title), TRUTH, special=special)
        term = Inliner(self._reader, self._budget).inlined(term, {})
        everyone, names = [1 << i for i in range(self._n)], variables(term)
        try:
            # The unknown value need not be symmetric, so every placement counts.
            for placement in placements(
                [x for x in names if x.sort in (PLAYER, COALITION)], everyone, self._budget
            ):
                evaluator = _WithUnknown(everyone, self._budget)
                implications = list(_implications(term, unknown_values(names) | placement, True, evaluator))
                if evaluator.hazards or (implications and evaluator.meanings):
                    raise Stuck("it holds abs, min, max or a division by a game's value or a real")
                for premise, gap in implications:
                    for echelon in _hulls(Branch().assuming(premise), self._budget):
                        yield from _coefficients(echelon.reduced(gap))
        except Stuck as error:
            raise ClaimError(f"{title} cannot be decided by rank: {error}.") from None


class _WithUnknown(Evaluator):
    def _other(self, term: Term, values: Values) -> Any:
        if term.op != "unknown":
            return super()._other(term, values)
        mask, *player = (self.value(x, values) for x in term.args)
        return variable(
            coefficient_name(player[0].bit_length() - 1 if player else len(self.classes), term.data, mask)
        )


def _mentions_value(term: Term) -> bool:
    return any(x.op == "unknown" for x in subterms(term))


def _implications(
    term: Term, values: Values, premise: Formula, evaluator: Evaluator
) -> Iterator[tuple[Formula, Number]]:
    """Premises about games, each with a number that must then be 0."""
    op, args = term.op, term.args
    if premise is False:
        return
    if op == "==":
        yield premise, evaluator.value(arithmetic("-", *args), values)
    elif op == "and":
        for part in args:
            yield from _implications(part, values, premise, evaluator)
    elif op == "all" and not any(map(_mentions_value, args[:-1])):
        for point, _, test in evaluator.points(args[:-1], values):
            yield from _implications(args[-1], point, both(premise, test), evaluator)
    elif op == "if" and not _mentions_value(args[0]):
        test = evaluator.value(args[0], values)
        yield from _implications(args[1], values, both(premise, test), evaluator)
        yield from _implications(args[2], values, both(premise, opposite(test)), evaluator)
    elif op == "or" and len(aims := list(filter(_mentions_value, args))) == 1:
        # Only the parts before the aim guard it from being undefined.
        k = args.index(aims[0])
        if (reached := both(premise, opposite(evaluator.value(logic("or", *args[:k]), values)))) is False:
            return
        found = list(_implications(args[k], values, reached, evaluator))
        needed = opposite(evaluator.value(logic("or", *args[k + 1 :]), values))
        yield from ((whole, x) for part, x in found if (whole := both(part, needed)) is not False)
    else:
        raise Stuck("it must conclude with equations about the value, from a premise about games alone")


def _hulls(branch: Branch, budget: Budget) -> Iterator[Echelon]:
    """An equation that holds on a polyhedron holds on its affine hull. These are the hulls of the cases."""
    if any(degree(row) > 1 for row in branch.rows):
        raise Stuck("its premise is not linear")
    if branch.alternatives:
        for part in branch.alternatives[0].parts:
            yield from _hulls(Branch(branch.rows, branch.alternatives[1:]).assuming(part), budget)
        return
    rows = list(branch.rows)
    while any(row.relation != "==" for row in rows):
        found = solve([row if row.relation == "==" else Row(row.polynomial, ">") for row in rows], budget)
        if not isinstance(found, Conflict):
            break
        if any(rows[k].relation == ">" for k in found.multipliers) or all(
            rows[k].relation == "==" for k in found.multipliers
        ):
            return
        rows = [Row(row.polynomial, "==") if k in found.multipliers else row for k, row in enumerate(rows)]
    if (echelon := Echelon(budget, (row.polynomial for row in rows if row.relation == "=="))).is_consistent:
        yield echelon


def _coefficients(polynomial: Number) -> Sequence[Number]:
    """The coefficient of each monomial in the games and reals, as a linear form in the unknowns."""
    gathered: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, c in terms_of(polynomial).items():
        unknowns = tuple(x for x in monomial if x.startswith("?"))
        if len(unknowns) > 1:
            raise Stuck("it is not linear in the value")
        gathered[tuple(x for x in monomial if not x.startswith("?"))][unknowns] = c
    return [from_terms(terms) for terms in gathered.values()]
