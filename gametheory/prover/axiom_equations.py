"""Turn an axiom about an unknown linear value into linear equations in that value's coefficients.

With value(v, i) = Σ_S c(i, S) v(S), an axiom says that a polynomial in the c and the v(S) is 0 for all games
that meet a premise. A linear premise is a union of polyhedra. On each, solve the equations of its affine hull
and put the solution into the polynomial. The worths that remain are free, so each of their monomials has
the coefficient 0, and that is a linear equation in the c.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import product

from gametheory.errors import ClaimError
from gametheory.kernel import (
    CLAUSE,
    COALITION,
    EVERYONE,
    GAME,
    PLAYER,
    TRUTH,
    Branch,
    Budget,
    Evaluator,
    Formula,
    Monomial,
    Number,
    Rational,
    Reader,
    Role,
    Row,
    Source,
    Stuck,
    Term,
    Values,
    Variable,
    arithmetic,
    both,
    choice,
    from_terms,
    inlined,
    logic,
    named,
    opposite,
    placements,
    terms_of,
    unknown_values,
    variable,
    variables,
    within,
)
from gametheory.numeric.echelon import Echelon
from gametheory.numeric.simplex import Conflict
from gametheory.prover.fixed_n.equations import reduced, solved
from gametheory.prover.fixed_n.feasibility import solve
from gametheory.prover.fixed_n.squares import degree

MOST_PLAYERS = 8

# The calls that an axiom may make, by name and sorts, and how many games each takes.
_FORMS = {("value", GAME, PLAYER): 1, ("value", GAME, GAME, PLAYER): 2, ("algorithm", GAME, GAME): 2}


def coefficient(player: int, slot: int, mask: int) -> Variable:
    """The weight of game number `slot` at a coalition, in a player's value. The algorithm is player n."""
    name = _weights(player, slot).data
    return Variable(f"{name}.{mask}", Role.WORTH, name, mask)


@cache
def _weights(player: int, slot: int) -> Term:
    """A player's weights on a game's values make an unknown game. No claim can spell its name."""
    return named(f"?{player}.{slot}", GAME)


_WEIGHT_NAMES = {_weights(player, slot).data for player in range(MOST_PLAYERS + 1) for slot in range(2)}


class Axioms:
    """Reads axioms, and notes whether they speak of one game or of a pair."""

    def __init__(self, reader: Reader, n: int, budget: Budget) -> None:
        self._reader, self._n, self._budget = reader, n, budget
        self.games: int | None = None
        self._players = [named(f"?{i}", PLAYER) for i in range(n)]
        # What these names, and the unknown weights, stand for in every axiom.
        self._fixed: Values = {x.data: 1 << i for i, x in enumerate(self._players)}
        for player, slot in product(range(n + 1), range(2)):
            self._fixed[_weights(player, slot).data] = partial(_weight, player, slot)

    def _unknown(self, name: str, args: list[Term]) -> Term:
        """The value as a sum over coalitions of unknown weights times the games' worths."""
        games = _FORMS.get((name, *(x.sort for x in args)))
        if games is None or self.games not in (None, games):
            raise ClaimError("Axioms use either value(v, i), or value(vA, vB, i) and algorithm(vA, vB).")
        self.games = games
        at = self._reader.fresh("S", COALITION)
        parts = []
        for slot, game in enumerate(args[:games]):
            weights = _weights(self._n, slot) if name == "algorithm" else self._weights_of(args[-1], slot)
            parts.append(arithmetic("*", arithmetic("at", weights, at), arithmetic("at", game, at)))
        body = parts[0] if games == 1 else arithmetic("+", *parts)
        return arithmetic("sum", Term("for", CLAUSE, at, EVERYONE), body)

    def _weights_of(self, player: Term, slot: int) -> Term:
        """The weights of whichever of the n players a term stands for."""
        weights = _weights(0, slot)
        for i in range(1, self._n):
            is_that_player = within(player, Term("set", COALITION, self._players[i]))
            weights = choice(is_that_player, _weights(i, slot), weights)
        return weights

    def equations(self, title: str, text: str) -> Iterator[Number]:
        """Linear forms in the unknown weights, which are all 0 exactly if the value meets the axiom."""
        special = {name: partial(self._unknown, name) for name in ("value", "algorithm")}
        term = self._reader.read(Source(text, title), TRUTH, special=special)
        term = inlined(term, {}, self._reader, self._budget)
        everyone = [1 << i for i in range(self._n)]
        names = [x for x in variables(term) if x.data not in self._fixed]
        try:
            # The unknown value need not be symmetric, so every placement counts.
            placed = [x for x in names if x.sort in (PLAYER, COALITION)]
            for placement in placements(placed, everyone, self._budget):
                evaluator = Evaluator(everyone, self._budget)
                values = unknown_values(names) | self._fixed | placement
                implications = list(_implications(term, values, True, evaluator))
                if evaluator.hazards or (implications and evaluator.meanings):
                    raise Stuck("it holds abs, min, max or a division by a game's value or a real")
                for premise, gap in implications:
                    for echelon in _hulls(Branch().assuming(premise), self._budget):
                        yield from _coefficients(reduced(gap, echelon, self._budget))
        except Stuck as error:
            raise ClaimError(f"{title} cannot be decided by rank: {error}.") from None


@cache
def _weight(player: int, slot: int, mask: int) -> Number:
    return variable(coefficient(player, slot, mask))


def _mentions_value(term: Term) -> bool:
    return any(x.data in _WEIGHT_NAMES for x in term.free)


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
    elif op == "or" and sum(map(_mentions_value, args)) == 1:
        yield from _implications_of_or(args, values, premise, evaluator)
    else:
        raise Stuck("it must conclude with equations about the value, from a premise about games alone")


def _implications_of_or(
    parts: Sequence[Term], values: Values, premise: Formula, evaluator: Evaluator
) -> Iterator[tuple[Formula, Number]]:
    """One part speaks of the value. It must hold where all the others fail."""
    k = next(k for k, part in enumerate(parts) if _mentions_value(part))
    # Only the parts before it guard it from being undefined, so those after it join the premise later.
    reached = both(premise, opposite(evaluator.value(logic("or", *parts[:k]), values)))
    if reached is False:
        return
    found = list(_implications(parts[k], values, reached, evaluator))
    later_parts_fail = opposite(evaluator.value(logic("or", *parts[k + 1 :]), values))
    for partial_premise, gap in found:
        whole_premise = both(partial_premise, later_parts_fail)
        if whole_premise is not False:
            yield whole_premise, gap


def _hulls(branch: Branch, budget: Budget) -> Iterator[Echelon]:
    """An equation that holds on a polyhedron holds on its affine hull. These are the hulls of the cases."""
    if any(degree(row) > 1 for row in branch.rows):
        raise Stuck("its premise is not linear")
    if branch.alternatives:
        for part in branch.alternatives[0].parts:
            yield from _hulls(Branch(branch.rows, branch.alternatives[1:]).assuming(part), budget)
        return
    hull = _affine_hull(list(branch.rows), budget)
    if hull is not None:
        yield hull


def _affine_hull(rows: list[Row], budget: Budget) -> Echelon | None:
    """The equations that hold throughout a polyhedron, or None if it is empty.

    If some point meets every inequality strictly, the hull is that of the stated equations. Otherwise
    Farkas multipliers name inequalities that cannot all be strict. Those are tight, and become equations.
    """
    while any(row.relation != "==" for row in rows):
        found = solve([row if row.relation == "==" else Row(row.polynomial, ">") for row in rows], budget)
        if not isinstance(found, Conflict):
            break
        relations = {rows[k].relation for k in found.multipliers}
        if ">" in relations or relations <= {"=="}:  # the rows conflict as they stand
            return None
        rows = [Row(row.polynomial, "==") if k in found.multipliers else row for k, row in enumerate(rows)]
    echelon = solved((row.polynomial for row in rows if row.relation == "=="), budget)
    return echelon if echelon.is_consistent else None


def _coefficients(polynomial: Number) -> Sequence[Number]:
    """The coefficient of each monomial in the games and reals, as a linear form in the unknowns."""
    gathered: dict[Monomial, dict[Monomial, Rational]] = defaultdict(dict)
    for monomial, c in terms_of(polynomial).items():
        unknowns = tuple(x for x in monomial if x.game in _WEIGHT_NAMES)
        if len(unknowns) > 1:
            raise Stuck("it is not linear in the value")
        gathered[tuple(x for x in monomial if x not in unknowns)][unknowns] = c
    return [from_terms(terms) for terms in gathered.values()]
