"""A number as a sum of products, each summed over its own bound variables.

A condition becomes a factor that is 1 or 0, so every sum can range over all players or all coalitions:

    Σ_{S ⊆ U, p(S)} f(S) = Σ_S [S ⊆ U] [p(S)] f(S),   where [S ⊆ U] = 0 ** len(S - U).

Products are then multiplied out. Every atom has a value everywhere: 1/0, a negative number's factorial and
its inverse are all 0. That agrees with the language wherever the claim is defined, which `definedness`
proves separately.
"""

import math
from collections.abc import Iterable
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from ...budget import MOST_TERMS, Budget, Stuck, require_few
from ...language.operators import BINDERS
from ...language.sorts import COALITION, INTEGER, NUMBER, PLAYER, TRUTH
from ...language.terms import (
    Term,
    arithmetic,
    as_value,
    bound_by,
    choice,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    replaced,
    signature,
    subterms,
    with_own_variables,
)
from ...polynomials import Number, Poly, Variable, combination, multiply, power, variable
from .case_splits import first_split
from .products import members, simpler_product
from .sizes import Size, added, cleared, constant_of, is_constant, scaled, size_of, whole_size_of

_MOST_FACTORS = 40  # into which a power or a binomial is multiplied out


class Kind(StrEnum):
    """The kinds of factor. The last six depend on sizes alone, and recur in the later steps."""

    GAME = auto()  # the game, payoff, sequence or table named `data`, at the arguments `subject`
    PER_MEMBER = auto()  # data ** len(subject), so that data = 0 tests whether the coalition is empty
    AT_LEAST_ZERO = auto()  # 1 if the size `subject` is at least 0, and else 0
    LINEAR = auto()  # subject ** data, where data is 1 or -1
    FACTORIAL = auto()  # factorial(subject) ** data, where data is 1 or -1
    HARMONIC = auto()  # the harmonic number of subject, of the order `data`
    POWER = auto()  # data ** subject, where data is a polynomial in the reals, or a rational other than 0
    OPAQUE = auto()  # the term `data` at the sizes `subject`, taken as an unknown function of them


class Atom(NamedTuple):
    """One factor. Its kind says what the other two fields are."""

    kind: Kind
    subject: Any
    data: Any = None


class Product(NamedTuple):
    """A polynomial in the reals times atoms, summed over all values of the bound variables."""

    coefficient: Number
    bound: tuple[Term, ...] = ()
    atoms: tuple[Atom, ...] = ()


Sum = list[Product]


def _single(coefficient: Number, *atoms: Atom) -> Sum:
    return [Product(coefficient, (), atoms)] if coefficient else []


class Flattener:
    """Turns inlined terms into sums of products. `whole` is the term whose parts are to cancel."""

    def __init__(self, budget: Budget, whole: Term) -> None:
        self._budget = budget
        clauses = (y for x in subterms(whole) if x.op == "sum" for y in x.args[:-1])
        self._filters = {signature(x) for x in clauses if not is_combinatorial(x)}

    def _is_a_filter(self, term: Term) -> bool:
        """Whether an `if` chooses between known numbers by a sum's filter. Then both are flattened alike."""
        return all(map(is_combinatorial, term.args[1:])) and signature(term.args[0]) in self._filters

    def _times(self, *factors: Sum) -> Sum:
        """(Σ_x f)(Σ_y g) = Σ_{x,y} f g, since no two sums share a variable."""
        total = _single(1)
        for factor in factors:
            self._budget.tick(1 + len(total) * len(factor) // 2)
            require_few(len(total) * len(factor) * (1 + _most_atoms(total) + _most_atoms(factor)), MOST_TERMS)
            total = [
                Product(
                    multiply(a.coefficient, b.coefficient, self._budget), a.bound + b.bound, a.atoms + b.atoms
                )
                for a in total
                for b in factor
            ]
        return total

    def _minus(self, a: Sum, b: Sum) -> Sum:
        return _merged([*a, *self._times(_single(-1), b)])

    def _chosen(self, test: Term, yes: Sum, no: Sum) -> Sum:
        """`yes if test else no` is [test] (yes - no) + no."""
        return _merged([*self._times(self.truth(test), self._minus(yes, no)), *no])

    def truth(self, term: Term) -> Sum:
        """1 where a condition holds, and 0 elsewhere."""
        op, args, one = term.op, term.args, _single(1)
        if op == "not":
            return self._minus(one, self.truth(args[0]))
        if op == "and":
            return self._times(*map(self.truth, args))
        if op == "or":
            return self._minus(one, self._times(*(self._minus(one, self.truth(x)) for x in args)))
        if op in ("iff", "if"):
            otherwise = args[2] if op == "if" else logic("not", args[1])
            return self._chosen(args[0], self.truth(args[1]), self.truth(otherwise))
        if op == "odd":  # [m is odd] = (1 - (-1)**m) / 2
            return self._times(_single(Fraction(1, 2)), self._minus(one, self._exponential(-1, args[0])))
        if op in ("all", "any") and (witnesses := _witnesses(term)):
            is_empty = logic("empty", witnesses)
            return self.truth(is_empty if op == "all" else negated(is_empty))
        if split := first_split(term):
            return self._chosen(split.test, self.truth(split.yes), self.truth(split.no))
        if op == "empty":
            return _single(1, Atom(Kind.PER_MEMBER, args[0], 0))
        if op in ("<", "<=", "==") and (gap := size_of(arithmetic("-", args[1], args[0]))):
            return self._compared(op, cleared(gap)[1])
        return self._opaque(choice(term, number(1), number(0)))

    def _compared(self, op: str, gap: Size) -> Sum:
        """[0 op gap]. The gap is an integer, so gap > 0 is gap - 1 >= 0."""
        at_least_zero = {"<": [added(gap, {None: -1})], "<=": [gap], "==": [gap, scaled(gap, -1)]}[op]
        factors = []
        for size in at_least_zero:
            if is_constant(size):
                factors.append(_single(1 if size[None] >= 0 else 0))
            else:
                factors.append(_single(1, Atom(Kind.AT_LEAST_ZERO, size)))
        return self._times(*factors)

    def number(self, term: Term) -> Sum:
        """A number, which may hold games, reals and sums."""
        op, args = term.op, term.args
        self._budget.tick()
        if op == "variable":
            return _single(variable(Variable(term.data)))
        if op == "sum":
            return self._sum(term)
        if op == "prod" and (simpler := simpler_product(term)):
            return self.number(simpler)
        if op == "if" and (is_combinatorial(args[0]) or self._is_a_filter(term)):
            return self._chosen(args[0], self.number(args[1]), self.number(args[2]))
        if (size := size_of(term)) and not first_split(term):
            return _linear(size, 1)
        if (multiplied_out := self._by_arithmetic(term)) is not None:
            return multiplied_out
        if split := first_split(term):
            return self._chosen(split.test, self.number(split.yes), self.number(split.no))
        if op in ("at", "entry") and all(x.sort != NUMBER or whole_size_of(x) for x in args[1:]):
            return _single(1, Atom(Kind.GAME, args[1:], args[0].data))
        return self._special(term, 1) or self._opaque(term)

    def _by_arithmetic(self, term: Term) -> Sum | None:
        op, args = term.op, term.args
        if op == "index":
            return self.number(args[0])
        if op == "+":
            return _merged([*self.number(args[0]), *self.number(args[1])])
        if op == "-":
            return self._minus(self.number(args[0]), self.number(args[1]))
        if op == "*":
            return self._times(self.number(args[0]), self.number(args[1]))
        if op == "/":
            return self._times(self.number(args[0]), self._inverse(args[1]))
        if op == "**" and (k := constant_of(args[1])) is not None and abs(int(k)) <= _MOST_FACTORS:
            flattened = self.number if k > 0 else self._inverse
            return self._times(
                *(flattened(args[0]) for _ in range(abs(int(k))))
            )  # each with its own variables
        return None

    def _inverse(self, term: Term) -> Sum:
        op, args = term.op, term.args
        if op == "*":
            return self._times(self._inverse(args[0]), self._inverse(args[1]))
        if op == "/":
            return self._times(self._inverse(args[0]), self.number(args[1]))
        if op == "prod" and (simpler := simpler_product(term)):
            return self._inverse(simpler)
        if split := first_split(term):
            return self._chosen(split.test, self._inverse(split.yes), self._inverse(split.no))
        if size := size_of(term):
            return _linear(size, -1)
        if op == "**" and constant_of(args[1]) is not None:
            return self.number(term.rebuilt(args[0], arithmetic("-", number(0), args[1])))
        return self._special(term, -1) or self._opaque(arithmetic("/", number(1), term))

    def _special(self, term: Term, sign: int) -> Sum | None:
        """A factorial, binomial, harmonic number or power of whole sizes; if `sign` is -1, its inverse."""
        op, args = term.op, term.args
        if op not in ("factorial", "binomial", "harmonic", "**") or not (last := whole_size_of(args[-1])):
            return None
        if op == "factorial":
            return _single(1, Atom(Kind.FACTORIAL, last, sign))
        if op == "harmonic":
            return _single(1, Atom(Kind.HARMONIC, last, 1)) if sign > 0 else None
        if op == "binomial":
            top = whole_size_of(args[0])
            return _binomial(top, last, sign) if top else None
        base, exponent = args
        if value := constant_of(base):
            return self._exponential(power(value, sign, self._budget), exponent)
        if sign > 0 and value == 0:
            return self.truth(logic("==", exponent, number(0)))
        if sign > 0 and all(x.sort == NUMBER for x in base.free):
            match self.number(base):
                case [Product(Poly() as polynomial, (), ())]:
                    return _single(1, Atom(Kind.POWER, last, polynomial))
        return None

    def _exponential(self, base: Number, exponent: Term) -> Sum:
        """b ** (c + Σ a_S len(S)) = b**c Π (b**a_S) ** len(S), for a rational b other than 0."""
        size = size_of(exponent) or {}
        powers = {key: power(base, int(c), self._budget) for key, c in size.items()}
        coefficient = powers.pop(None)
        atoms = [
            Atom(Kind.POWER, {None: 0, key: 1}, x)
            if key and key.sort == INTEGER
            else Atom(Kind.PER_MEMBER, key, x)
            for key, x in powers.items()
        ]
        return _single(coefficient, *atoms)

    def _sum(self, term: Term) -> Sum:
        term = with_own_variables(term)  # a sum may stand twice in one product
        *clauses, body = term.args
        tests = [self.truth(condition_of(clause)) for clause in clauses]
        return self._times([Product(1, tuple(bound_by(term)))], *tests, self.number(body))

    def _opaque(self, term: Term) -> Sum:
        """What has no rule of its own is an unknown function of sizes, an unknown game or an unknown real.

        Whatever is proved for every such unknown holds for this one.
        """
        parts = list(subterms(term))
        if is_combinatorial(term) and not any(x.op in (*BINDERS, "empty") for x in parts):
            lengths = list(dict.fromkeys(x for x in parts if x.op in ("len", "integer")))
            shape = replaced(term, {x: named(str(k), NUMBER) for k, x in enumerate(lengths)})
            shape = replaced(shape, {x: x.args[0] for x in subterms(shape) if x.op == "index"})  # it is whole
            if all(x.sort in (NUMBER, TRUTH) for x in subterms(shape)):  # so only the sizes matter
                return _single(1, Atom(Kind.OPAQUE, [size_of(x) for x in lengths], shape))
        places = list(dict.fromkeys(x.args[1] for x in parts if x.op == "at"))
        is_running = any(x.bound_as for x in term.free)
        if len(places) == 1 or is_running:  # such as abs(v(S)), which is a game of its own, at S
            places = [x for x in places if x.free <= term.free and _is_an_argument(x)]
            shape = replaced(term, {x: named(f"?{k}", x.sort) for k, x in enumerate(places)})
            running = list(
                dict.fromkeys(as_value(x) for x in subterms(shape) if x.bound_as and x in shape.free)
            )
            if not all(map(_is_an_argument, running)) or (is_running and is_combinatorial(term)):
                raise Stuck(f"a sum runs over a term with {term.written}, which has no closed form here")
            shape = replaced(shape, {x: named(f"??{k}", x.sort) for k, x in enumerate(running)})
            if places or running:
                return _single(1, Atom(Kind.GAME, (*places, *running), signature(shape)))
        return _single(variable(Variable(signature(term))))


def _is_an_argument(term: Term) -> bool:
    """Whether a term can stand where a basis element is read."""
    is_plain = whole_size_of(term) if term.sort == NUMBER else term.sort in (PLAYER, COALITION)
    return bool(is_plain) and is_combinatorial(term) and not first_split(term)


def _witnesses(term: Term) -> Term | None:
    """The players who make an `any` over one player true, or an `all` false, as a coalition."""
    *clauses, body = term.args
    bound = bound_by(term)
    if len(bound) != 1 or bound[0].sort != PLAYER:
        return None
    return members(
        logic("and", *map(condition_of, clauses), body if term.op == "any" else negated(body)), bound[0]
    )


def _linear(size: Size, sign: int) -> Sum:
    """A linear function of sizes, or if `sign` is -1 its inverse."""
    denominator, whole = cleared(size)
    scale = Fraction(1, denominator) if sign > 0 else denominator
    if not is_constant(whole):
        return _single(scale, Atom(Kind.LINEAR, whole, sign))
    return _single(scale * Fraction(whole[None]) ** sign if whole[None] else 0)


def _binomial(m: Size, k: Size, sign: int) -> Sum:
    """m (m - 1) ... (m - k + 1) / k! for a small constant k, and else (m! / (k! (m - k)!)) ** sign."""
    if sign > 0 and is_constant(k) and 0 <= k[None] <= _MOST_FACTORS:
        count = int(k[None])
        falling = [Atom(Kind.LINEAR, added(m, {None: -j}), 1) for j in range(count)]
        return _single(Fraction(1, math.factorial(count)), *falling)
    below = [Atom(Kind.FACTORIAL, x, -sign) for x in (k, added(m, k, -1))]
    return _single(1, Atom(Kind.FACTORIAL, m, sign), *below)


def _most_atoms(products: Sum) -> int:
    return max((len(p.atoms) for p in products), default=0)


def _merged(products: Iterable[Product]) -> Sum:
    """Adds up the products that are plain polynomials."""
    listed = list(products)
    require_few(len(listed))
    plain = combination((1, p.coefficient) for p in listed if not p.bound and not p.atoms)
    return _single(plain) + [p for p in listed if p.bound or p.atoms]
