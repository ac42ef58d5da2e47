"""Step 1 for all n: a number as a sum of products, each summed over its own bound variables.

Every atom has a value everywhere: 1/0, a negative number's factorial and its inverse are all 0. That
agrees with the language wherever the claim is defined, which `definedness` proves separately.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from gametheory.kernel import polynomials
from gametheory.kernel.budget import MOST_TERMS, Budget, Rational, Stuck, modest, require_few
from gametheory.kernel.language import terms
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    BINDERS,
    COALITION,
    NUMBER,
    Term,
    is_combinatorial,
    logic,
    replaced,
)
from gametheory.kernel.polynomials import Number, Poly

Size = dict[Term | None, Rational]  # a coefficient for the size of each coalition, and under None a constant

_MOST_FACTORS = 40


class Atom(NamedTuple):
    """One factor.

    | kind | subject | data | value |
    |---|---|---|---|
    | `per member` | coalition | rational | data ** len(subject), so 0 tests for emptiness |
    | `game` | coalition | name | that game's worth |
    | `at least 0` | size | | 1 if subject >= 0, else 0 |
    | `linear`, `factorial` | size | 1 or -1 | subject ** data, factorial(subject) ** data |
    | `power` | size | polynomial | data ** subject |
    | `opaque` | sizes | term | the term at these sizes, as an unknown function |
    """

    kind: str
    subject: Any
    data: Any = None


class Product(NamedTuple):
    """A polynomial in the reals times atoms, summed over all values of the bound variables."""

    coefficient: Number
    bound: tuple[Term, ...] = ()
    atoms: tuple[Atom, ...] = ()


Sum = list[Product]


def constant(coefficient: Number, *atoms: Atom) -> Sum:
    return [Product(coefficient, (), atoms)] if coefficient else []


def size_of(term: Term) -> Size | None:
    """The term as a linear function of sizes, if it is one."""
    if term.op in ("number", "len"):
        return {None: term.data} if term.op == "number" else {None: 0, term.args[0]: 1}
    if (
        term.op not in ("+", "-", "*", "/")
        or not (a := size_of(term.args[0]))
        or not (b := size_of(term.args[1]))
    ):
        return None
    if term.op in ("+", "-"):
        return _mixed(a, 1, b, 1 if term.op == "+" else -1)
    if len(b) == 1 and (term.op == "*" or b[None]):
        return _mixed(a, b[None] if term.op == "*" else Fraction(1, b[None]))
    return _mixed(b, a[None]) if len(a) == 1 and term.op == "*" else None


def _mixed(a: Size, x: Rational, b: Size | None = None, y: Rational = 1) -> Size:
    mix = {key: modest(x * a.get(key, 0) + y * (b or {}).get(key, 0)) for key in {**a, **(b or {})}}
    return {key: c for key, c in mix.items() if c or key is None}


def _whole(size: Size | None) -> Size | None:
    return size if size and all(c.denominator == 1 for c in size.values()) else None


def _cleared(size: Size) -> tuple[int, Size]:
    scale = math.lcm(*(c.denominator for c in size.values()))
    return scale, _mixed(size, scale)


def constant_of(term: Term) -> Rational | None:
    size = size_of(term)
    return size[None] if size and len(size) == 1 else None


class Flattener:
    """Turns inlined terms into sums of products."""

    def __init__(self, reader: Reader, budget: Budget) -> None:
        self._reader, self._budget = reader, budget

    def times(self, *factors: Sum) -> Sum:
        total = constant(1)
        for factor in factors:
            self._budget.tick()
            atoms = max((len(p.atoms) for p in total), default=0) + max(
                (len(p.atoms) for p in factor), default=0
            )
            require_few(len(total) * len(factor) * (1 + atoms), MOST_TERMS)
            total = [
                Product(polynomials.multiply(a, b, self._budget), x + y, left + right)
                for a, x, left in total
                for b, y, right in factor
            ]
        return total

    def _minus(self, a: Sum, b: Sum) -> Sum:
        return _merged([*a, *self.times(constant(-1), b)])

    def _chosen(self, test: Term, yes: Sum, no: Sum) -> Sum:
        return _merged([*self.times(self.truth(test), self._minus(yes, no)), *no])

    def truth(self, term: Term) -> Sum:
        """1 where a combinatorial condition holds, and 0 elsewhere."""
        op, args, one = term.op, term.args, constant(1)
        if op == "not":
            return self._minus(one, self.truth(args[0]))
        if op == "and":
            return self.times(*map(self.truth, args))
        if op == "or":
            return self._minus(one, self.times(*(self._minus(one, self.truth(x)) for x in args)))
        if op in ("iff", "if"):
            return self._chosen(
                args[0], self.truth(args[1]), self.truth(args[2] if op == "if" else logic("not", args[1]))
            )
        if op == "odd":
            return self.times(constant(Fraction(1, 2)), self._minus(one, self._exponential(-1, args[0])))
        if op not in BINDERS and (split := _split(term)):
            return self._chosen(split[0], self.truth(split[1]), self.truth(split[2]))
        if op == "empty":
            return constant(1, Atom("per member", args[0], 0))
        if op in BINDERS or not (gap := size_of(terms.arithmetic("-", args[1], args[0]))):
            return self._opaque(terms.choice(term, terms.number(1), terms.number(0)))
        gap = _cleared(gap)[1]
        gaps = {"<": [_mixed(gap, 1, {None: -1})], "<=": [gap], "==": [gap, _mixed(gap, -1)]}[op]
        return self.times(
            *(constant(1, Atom("at least 0", x)) if len(x) > 1 else constant(int(x[None] >= 0)) for x in gaps)
        )

    def number(self, term: Term) -> Sum:
        op, args = term.op, term.args
        self._budget.tick()
        if op == "variable":
            return constant(polynomials.variable(term.data))
        if op == "sum":
            return self._sum(term)
        if op == "if" and is_combinatorial(args[0]):
            return self._chosen(args[0], self.number(args[1]), self.number(args[2]))
        if (size := size_of(term)) and not _split(term):
            scale, size = _cleared(size)
            return (
                constant(Fraction(1, scale), Atom("linear", size, 1))
                if len(size) > 1
                else constant(size[None] * Fraction(1, scale))
            )
        if op == "+":
            return _merged([*self.number(args[0]), *self.number(args[1])])
        if op == "-":
            return self._minus(self.number(args[0]), self.number(args[1]))
        if op in ("*", "/"):
            return self.times(self.number(args[0]), (self.number if op == "*" else self._inverse)(args[1]))
        if op == "**" and (k := constant_of(args[1])) is not None and abs(int(k)) <= _MOST_FACTORS:
            return self.times(
                *((self.number if k > 0 else self._inverse)(args[0]) for _ in range(abs(int(k))))
            )
        if split := _split(term):
            return self._chosen(split[0], self.number(split[1]), self.number(split[2]))
        if op == "at":
            return constant(1, Atom("game", args[1], args[0].data))
        return self._special(term, 1) or self._opaque(term)

    def _inverse(self, term: Term) -> Sum:
        op, args = term.op, term.args
        if op in ("*", "/"):
            return self.times(self._inverse(args[0]), (self._inverse if op == "*" else self.number)(args[1]))
        if split := _split(term):
            return self._chosen(split[0], self._inverse(split[1]), self._inverse(split[2]))
        if size := size_of(term):
            scale, size = _cleared(size)
            if len(size) > 1:
                return constant(scale, Atom("linear", size, -1))
            return constant(Fraction(scale, size[None]) if size[None] else 0)
        if op == "**" and constant_of(args[1]) is not None:
            return self.number(term.rebuilt(args[0], terms.arithmetic("-", terms.number(0), args[1])))
        return self._special(term, -1) or self._opaque(terms.arithmetic("/", terms.number(1), term))

    def _special(self, term: Term, sign: int) -> Sum | None:
        """A factorial, a binomial or a power, or if `sign` is -1 its inverse."""
        op, args = term.op, term.args
        if op not in ("factorial", "binomial", "**") or not (last := _whole(size_of(args[-1]))):
            return None
        if op == "factorial":
            return constant(1, Atom("factorial", last, sign))
        if op == "binomial" and (top := _whole(size_of(args[0]))):
            if sign > 0 and len(last) == 1 and 0 <= (k := int(last[None])) <= _MOST_FACTORS:
                falling = (Atom("linear", _mixed(top, 1, {None: -j}), 1) for j in range(k))
                return constant(Fraction(1, math.factorial(k)), *falling)
            lower = (Atom("factorial", x, -sign) for x in (last, _mixed(top, 1, last, -1)))
            return constant(1, Atom("factorial", top, sign), *lower)
        if op == "**" and (base := constant_of(args[0])):
            return self._exponential(polynomials.power(base, sign, self._budget), args[1])
        if op == "**" and sign > 0 and base == 0:
            return self.truth(logic("==", args[1], terms.number(0)))
        if op == "**" and sign > 0 and all(x.sort == NUMBER for x in args[0].free):
            match self.number(args[0]):
                case [Product(Poly() as polynomial, (), ())]:
                    return constant(1, Atom("power", last, polynomial))
        return None

    def _exponential(self, base: Number, exponent: Term) -> Sum:
        powers = {
            key: polynomials.power(base, int(c), self._budget) for key, c in (size_of(exponent) or {}).items()
        }
        return constant(powers.pop(None), *(Atom("per member", key, x) for key, x in powers.items()))

    def _sum(self, term: Term) -> Sum:
        # A sum may stand twice in one product, so each use gets variables of its own.
        fresh = {x.args[0]: self._reader.fresh("x", x.args[0].sort) for x in term.args if x.op == "for"}
        *clauses, body = replaced(term, fresh).args
        tests = (self.truth(terms.condition_of(clause)) for clause in clauses)
        return self.times([Product(1, tuple(fresh.values()))], *tests, self.number(body))

    def _opaque(self, term: Term) -> Sum:
        """What has no rule of its own is an unknown function of sizes, an unknown game or an unknown real."""
        parts = list(terms.subterms(term))
        if is_combinatorial(term) and not any(x.op in (*BINDERS, "empty") for x in parts):
            sizes = list(dict.fromkeys(x for x in parts if x.op == "len"))
            shape = replaced(term, {x: terms.named(str(k), NUMBER) for k, x in enumerate(sizes)})
            return constant(1, Atom("opaque", [size_of(x) for x in sizes], shape))
        coalitions = {x.args[1] for x in parts if x.op == "at"}
        if (
            len(coalitions) == 1
            and (coalition := coalitions.pop()).free <= term.free
            and not _split(coalition)
        ):
            shape = replaced(term, {coalition: terms.named("?", COALITION)})
            if not any("'" in x.data for x in shape.free) and is_combinatorial(coalition):
                return constant(1, Atom("game", coalition, terms.signature(shape)))
        if any("'" in x.data for x in term.free):
            raise Stuck(f"a sum runs over a term with {term.op}, which has no closed form here")
        return constant(polynomials.variable(terms.signature(term)))


def _merged(products: Iterable[Product]) -> Sum:
    """Adds up the products that are plain polynomials."""
    listed = list(products)
    require_few(len(listed))
    plain = polynomials.combination((1, p.coefficient) for p in listed if not p.bound and not p.atoms)
    return constant(plain) + [p for p in listed if p.bound or p.atoms]


def _split(term: Term) -> tuple[Term, Term, Term] | None:
    """A combinatorial condition, with what the term is where it holds and where it does not."""
    op, args = term.op, term.args
    if op == "if" and is_combinatorial(args[0]):
        return args[0], args[1], args[2]
    for k, part in enumerate(() if op in BINDERS else args):
        if split := _split(part):
            yes, no = (term.rebuilt(*args[:k], x, *args[k + 1 :]) for x in split[1:])
            return split[0], yes, no
    if op in ("abs", "min", "max") and all(map(size_of, args)):
        a, *rest = args
        b = (
            terms.arithmetic("-", terms.number(0), a)
            if op == "abs"
            else term.rebuilt(*rest)
            if rest[1:]
            else rest[0]
        )
        return (logic("<=", a, b), a, b) if op == "min" else (logic("<=", b, a), a, b)
    if op in ("%", "//") and constant_of(args[1]) == 2 and _whole(size_of(args[0])):
        one, zero = terms.number(1), terms.number(0)
        halves = (terms.arithmetic("/", terms.arithmetic("-", args[0], x), args[1]) for x in (one, zero))
        return (logic("odd", args[0]), one, zero) if op == "%" else (logic("odd", args[0]), *halves)  # type: ignore[return-value]
    return None
