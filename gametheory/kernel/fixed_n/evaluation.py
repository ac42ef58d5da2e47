"""The meaning of a claim for a fixed n. Values that are not known stay as polynomial variables."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any

from gametheory.errors import ClaimError
from gametheory.kernel import polynomials
from gametheory.kernel.budget import MOST_STORED, Budget, Rational, Stuck, modest, require_few
from gametheory.kernel.fixed_n.formulas import Formula, both, compared, either, joined, opposite, weight_of
from gametheory.kernel.fixed_n.orbits import refined, representatives
from gametheory.kernel.language.terms import BINDERS, NUMBER, TRUTH, Term, number
from gametheory.kernel.polynomials import Number, Poly, add, combination, multiply, terms_of

Values = dict[str, Any]  # by variable: a bitmask, a number, a formula, or for a game a function of a bitmask
Code = Callable[["Evaluator", Values], Any]

_MOST_REMEMBERED = 1 << 20
_MOST_HELD = 1 << 16
_ONE = number(1)


class Undefined(ClaimError):
    """The claim reaches a point where it has no value."""


class Evaluator:
    """Evaluates terms on the players in `classes`. Every value given must treat each class's players alike.

    A `max`, an `if` or a quotient of unknowns becomes a new variable, which a formula in `meanings`
    defines. An operation that is undefined for some unknowns adds that condition to `hazards`.
    """

    def __init__(self, classes: Sequence[int], budget: Budget) -> None:
        self.classes, self.budget, self.everyone = classes, budget, sum(classes)
        self.meanings: list[Formula] = []
        self.hazards: list[Formula] = []
        self._path: list[Formula] = []  # what is assumed on the way to the current point
        self._names: dict[object, Poly] = {}
        self._memory: dict[object, Any] = {}
        self._memory_used = self._stored = 0

    def value(self, term: Term, values: Values) -> Any:
        return _code(term)(self, values)

    def _other(self, term: Term, values: Values) -> Any:
        raise Stuck(f"{term.op} has no value here")

    def _remembered(self, key: object, sort: str, compute: Code, values: Values) -> Any:
        known_hazards = len(self.hazards)
        result = compute(self, values)
        if len(self.hazards) == known_hazards and self._memory_used < _MOST_REMEMBERED:
            self._memory_used += 4 + (len(terms_of(result)) if sort == NUMBER else 0)
            self._memory[key] = result
        return result

    def _assuming(self, condition: Formula, term: Term, values: Values) -> Any:
        self._path.append(condition)
        try:
            return self.value(term, values)
        finally:
            self._path.pop()

    def _kept(self, formula: Formula) -> Formula:
        self.budget.tick()
        self._stored += weight_of(formula)
        require_few(self._stored, MOST_STORED)
        return formula

    def undefined(self, term: Term, cause: str, when: Formula = True) -> int:
        hazard = both(*self._path, when)
        if hazard is True:
            raise Undefined(f"The claim is undefined: {cause}.\n{term.place}")
        self.hazards.append(self._kept(hazard))
        return 0

    def _junction(self, every: bool, parts: Sequence[Term], values: Values) -> Formula:
        results: list[Formula] = []
        start = len(self._path)
        try:
            for part in parts:
                if results and not isinstance(results[-1], bool):
                    self._path.append(results[-1] if every else self._kept(opposite(results[-1])))
                results.append(self.value(part, values))
                if results[-1] is (not every):
                    break
        finally:
            del self._path[start:]
        return joined(every, results)

    def _choice(self, term: Term, values: Values) -> Any:
        condition = self.value(term.args[0], values)
        if isinstance(condition, bool):
            return self.value(term.args[1 if condition else 2], values)
        if term.sort not in (NUMBER, TRUTH):
            raise Stuck(f"a game's value chooses a {term.sort}")
        chosen = self._assuming(condition, term.args[1], values)
        other = self._assuming(opposite(condition), term.args[2], values)
        return self._selected(condition, chosen, other, term.sort)

    def _selected(self, condition: Formula, chosen: Any, other: Any, sort: str = NUMBER) -> Any:
        if condition is True or chosen == other:
            return chosen
        if sort == TRUTH:
            return self._kept(either(both(condition, chosen), both(opposite(condition), other)))

        def meaning(x: Poly) -> Formula:
            yes, no = (compared(add(x, branch, -1), "==") for branch in (chosen, other))
            return either(both(condition, yes), both(opposite(condition), no))

        return self._named(("if", condition, chosen, other), meaning)

    def _named(self, key: object, meaning: Callable[[Poly], Formula]) -> Poly:
        """A variable for a value, the same one wherever that value recurs. Some value meets `meaning`."""
        if key not in self._names:
            self._names[key] = polynomials.variable(f"#{len(self._names)}")
            self.meanings.append(self._kept(meaning(self._names[key])))
        return self._names[key]

    def points(self, clauses: Sequence[Term], values: Values) -> Iterator[tuple[Values, int, Formula]]:
        """Each point in a binder's range, with how many it stands for and the filters still open there."""
        if not clauses:
            yield values, 1, True
        elif clauses[0].op == "for":
            (bound, domain), outer = clauses[0].args, self.classes
            alike = len(outer) < self.everyone.bit_length()
            for mask, ways in representatives(bound.sort, self.value(domain, values), outer):
                self.budget.tick()
                self.classes = refined(outer, [mask]) if alike else outer
                for point, more, condition in self.points(clauses[1:], {**values, bound.data: mask}):
                    yield point, ways * more, condition
            self.classes = outer
        elif (passes := self.value(clauses[0], values)) is not False:
            self._path.append(passes)
            for point, ways, condition in self.points(clauses[1:], values):
                yield point, ways, condition if passes is True else both(passes, condition)
            self._path.pop()

    def _sum(self, clauses: Sequence[Term], body: Term, values: Values) -> Number:
        """Where the body is a known weight times something, each weight multiplies its total only once."""
        weighted: dict[tuple[int, int], list[tuple[Rational, Number]]] = {}  # a Fraction is slow to hash
        held = 0

        def total() -> Number:
            return combination(
                (modest(Fraction(*ratio)), combination(parts)) for ratio, parts in weighted.items()
            )

        left, right = map(_code, body.args if body.op == "*" else (_ONE, body))
        for at, ways, test in self.points(clauses, values):
            weight, x = left(self, at), right(self, at)
            if isinstance(weight, Poly):
                weight, x = 1, multiply(weight, x, self.budget)
            x = x if test is True else self._selected(test, x, 0)
            weighted.setdefault(weight.as_integer_ratio(), []).append((ways, x))
            held += 1 + len(terms_of(x))
            if held > _MOST_HELD:
                weighted, held = {(1, 1): [(1, total())]}, 0
        return total()

    def _bound(self, term: Term, values: Values) -> Any:
        *clauses, body = term.args
        if term.op == "sum":
            return self._sum(clauses, body, values)
        points = ((self.value(body, at), ways, test) for at, ways, test in self.points(clauses, values))
        if term.op == "all":
            return joined(True, (x if test is True else either(opposite(test), x) for x, _, test in points))
        if term.op == "any":
            return joined(False, (both(test, x) for x, _, test in points))
        options: dict[Number, None] = {}
        for x, _, test in points:
            if test is not True:
                raise Stuck("a game's value filters a min or max")
            options[x] = None
            self._stored += len(terms_of(x))
            require_few(self._stored, MOST_STORED)
        if not options:
            return self.undefined(term, "a min or max is taken over nothing")
        return self.extreme(1 if term.op == "max_over" else -1, *options)

    def extreme(self, sign: int, *options: Number) -> Number:
        """The largest option if `sign` is 1, and the smallest if it is -1."""
        known = [x for x in options if not isinstance(x, Poly)]
        distinct: list[Number] = [*dict.fromkeys(x for x in options if isinstance(x, Poly))]
        distinct += [max(known) if sign > 0 else min(known)] if known else []
        if len(distinct) == 1:
            return distinct[0]

        def meaning(x: Poly) -> Formula:
            gaps = [combination([(sign, x), (-sign, option)]) for option in distinct]
            return both(*(compared(g, ">=") for g in gaps), either(*(compared(g, "==") for g in gaps)))

        return self._named((sign, frozenset(distinct)), meaning)

    def quotient(self, term: Term, a: Number, b: Number) -> Number:
        if not isinstance(b, Poly):
            return multiply(a, Fraction(1, b), self.budget) if b else self.undefined(term, "a divisor is 0")
        zero = compared(b, "==")
        self.undefined(term, "a divisor is 0", zero)
        inverse = self._named(
            ("/", b), lambda x: either(zero, compared(add(multiply(x, b, self.budget), -1), "=="))
        )
        return multiply(a, inverse, self.budget)

    def on_known(self, term: Term, *args: Any) -> Number:
        """The operations that need to know their arguments, apart from a power's base."""
        needed = args[1:] if term.op == "**" else args
        if any(isinstance(x, Poly) for x in needed):
            raise Stuck(f"a game's value or a real stands under {term.op}")
        if term.op in ("//", "%"):
            if not args[1]:
                return self.undefined(term, "a divisor is 0")
            return add(0, divmod(args[0], args[1])[term.op == "%"])
        if any(x.denominator != 1 for x in needed):
            return self.undefined(term, f"{term.op} needs an integer")
        if term.op == "**":
            raised = polynomials.power(args[0], abs(int(args[1])), self.budget)
            return raised if args[1] >= 0 else self.quotient(term, 1, raised)
        if args[0] < 0:
            return self.undefined(term, f"{term.op} gets a negative number")
        return (
            polynomials.factorial(int(args[0])) if len(args) == 1 else polynomials.binomial(*map(int, args))
        )


def _code(term: Term) -> Code:
    """The term as a function, made once, so that a loop does not take it apart at every point."""
    code: Code = term.code or _compiled(term)
    term.code = code
    return code


def _compiled(term: Term) -> Code:
    op, args = term.op, term.args
    if op == "variable":
        return lambda _, values: values[term.data]
    if op in PLAIN:
        operation, parts = PLAIN[op], [_code(x) for x in args]
        match parts:  # the commonest cases are spelt out, for speed
            case [a]:
                return lambda self, values: operation(self, term, a(self, values))
            case [a, b]:
                return lambda self, values: operation(self, term, a(self, values), b(self, values))
        return lambda self, values: operation(self, term, *[part(self, values) for part in parts])
    if op == "let":
        name, bound, body = args[0].data, _code(args[1]), _code(args[2])
        if args[0].sort == NUMBER == term.sort:  # such as a weight, which recurs with the same sizes
            body = _remembering(args[2], body)
        return lambda self, values: body(self, {**values, name: bound(self, values)})
    if op in BINDERS:
        return _remembering(term, lambda self, values: self._bound(term, values))
    if op == "lambda":
        name, body = args[0].data, _code(args[1])
        return lambda self, values: lambda mask: body(self, {**values, name: mask})
    if op in ("and", "or"):
        return lambda self, values: self._junction(op == "and", args, values)
    if op == "if":
        return lambda self, values: self._choice(term, values)
    return lambda self, values: self._other(term, values)


def _remembering(term: Term, compute: Code) -> Code:
    """`compute`, which an evaluator runs once for each choice of the term's free variables."""
    free_values = itemgetter(*(x.data for x in term.free)) if term.free else lambda _: ()

    def recalled(self: Evaluator, values: Values) -> Any:
        if (key := (compute, free_values(values))) in self._memory:
            return self._memory[key]
        return self._remembered(key, term.sort, compute, values)

    return recalled


PLAIN: dict[str, Callable[..., Any]] = {
    "number": lambda self, term: term.data,
    "everyone": lambda self, term: self.everyone,
    "set": lambda self, term, *players: sum(set(players)),
    "union": lambda self, term, a, b: a | b,
    "intersection": lambda self, term, a, b: a & b,
    "difference": lambda self, term, a, b: a & ~b,
    "symmetric_difference": lambda self, term, a, b: a ^ b,
    "len": lambda self, term, a: a.bit_count(),
    "empty": lambda self, term, a: not a,
    "at": lambda self, term, game, a: self.budget.tick() or game(a),
    "+": lambda self, term, a, b: add(a, b),
    "-": lambda self, term, a, b: add(a, b, -1),
    "*": lambda self, term, a, b: multiply(a, b, self.budget),
    "/": Evaluator.quotient,
    **dict.fromkeys(("**", "//", "%", "factorial", "binomial"), Evaluator.on_known),
    "abs": lambda self, term, a: self.extreme(1, a, add(0, a, -1)),
    "max": lambda self, term, *args: self.extreme(1, *args),
    "min": lambda self, term, *args: self.extreme(-1, *args),
    "==": lambda self, term, a, b: self._kept(compared(add(a, b, -1), "==")),
    "<=": lambda self, term, a, b: self._kept(compared(add(b, a, -1), ">=")),
    "<": lambda self, term, a, b: self._kept(compared(add(b, a, -1), ">")),
    "not": lambda self, term, p: self._kept(opposite(p)),
    "iff": lambda self, term, p, q: self._kept(either(both(p, q), both(opposite(p), opposite(q)))),
}
