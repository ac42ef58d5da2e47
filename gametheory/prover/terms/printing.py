"""Print terms as text in the claim language, with brackets only where they are needed.

An operator's symbol or name is its term's `written`. Whatever has no rule here is printed as a call, so a
new function in the kernel's table needs no change in this file.
"""

from collections.abc import Mapping
from typing import NamedTuple

from gametheory.kernel.all_n.logic import Fact
from gametheory.kernel.budget import Rational
from gametheory.kernel.language import (
    BINDERS,
    COALITION,
    EVERYONE,
    GAME,
    LINEAR_VALUES,
    ORDER,
    PAYOFF,
    Term,
    logic,
    negated,
    number,
)
from gametheory.prover.terms.building import entries_times_worths, unused_name, valued_games

# How tightly each kind of expression binds, as in Python.
CONDITIONAL, OR, AND, NOT, COMPARISON, UNION, XOR, INTERSECTION, SUM, PRODUCT, SIGN, POWER, ATOM = range(
    1, 14
)

_INFIX_STRENGTHS = {
    "or": OR, "and": AND, "<": COMPARISON, "<=": COMPARISON, "==": COMPARISON,
    "|": UNION, "^": XOR, "&": INTERSECTION, "+": SUM, "-": SUM,
    "*": PRODUCT, "/": PRODUCT, "//": PRODUCT, "%": PRODUCT, "**": POWER,
}  # fmt: skip

Names = Mapping[Term, str]


class _Printed(NamedTuple):
    text: str
    strength: int


def text_of(term: Term, names: Names | None = None, above: int = 0) -> str:
    """An inlined term as text, in brackets if it binds less tightly than `above`.

    A bound variable goes by the name that it was written with, unless `names` has one.
    """
    text, strength = _printed(term, names or {})
    return f"({text})" if strength < above else text


def as_parsed(term: Term) -> Term:
    """An equal term that the parser gives back exactly, once it is printed.

    That makes the search see each rule's subgoals as the kernel will. Only terms that the parser cannot make
    change: an `and` or an `or` of fewer than two parts, a double negation, and an index within an index.
    """
    args = [as_parsed(x) for x in term.args]
    if term.op in ("and", "or") and len(args) < 2:
        return args[0] if args else logic("==", number(0), number(0 if term.op == "and" else 1))
    if term.op == "not":
        return negated(args[0])
    if term.op not in ("at", "fact"):
        args = [x.args[0] if x.op == "index" else x for x in args]
    return term.rebuilt(*args) if args else term


def is_trivial(test: Term) -> bool:
    """Whether a test is of a kind that always holds, and goes unsaid: `i in N`, `S <= N`, or none at all."""
    if test.op == "not" and test.args[0].op == "or":
        return all(is_trivial(negated(x)) for x in test.args[0].args)
    if test.op in ("and", "all"):
        return all(map(is_trivial, test.args if test.op == "and" else test.args[-1:]))
    return test.op == "empty" and test.args[0].op == "difference" and test.args[0].args[1] == EVERYONE


def range_of(fact: Fact) -> list[Term]:
    """The conditions of a fact that are worth saying."""
    return [x for x in fact.conditions if not is_trivial(x)]


def with_names(bound: list[Term], scope: Term, names: Names) -> dict[Term, str]:
    """`names`, and for each of `bound` a name that nothing else in `scope` has."""
    chosen = dict(names)
    for x in bound:
        taken = {"N", "n", *chosen.values(), *(y.data for y in scope.free)}
        chosen[x] = unused_name([x.written], taken)
    return chosen


def _linear_value(term: Term, games: list[Term], names: Names) -> str:
    table, _, *recipient = entries_times_worths(term)[0].args[0].args
    name = next(call[0] for call, tables in LINEAR_VALUES.items() if table.data in tables)
    return f"{name}({', '.join(text_of(x, names) for x in (*games, *recipient))})"


def _game(term: Term, names: Names) -> str:
    """A `lambda`. It stands only as an argument, so it needs no brackets."""
    bound, body = term.args
    if body.op == "at" and body.args[1] == bound and bound not in body.args[0].free:
        return text_of(body.args[0], names)
    names = with_names([bound], term, names)
    if term.sort == PAYOFF:
        return f"[{text_of(body, names)} for {names[bound]} in N]"
    return f"lambda {names[bound]}: {text_of(body, names)}"


def _printed(term: Term, names: Names) -> _Printed:
    op, args = term.op, term.args
    if op == "number":
        return _number(term.data)
    if op in ("integer", "index"):
        return _printed(args[0], names)
    if op in ("and", "or") and not args:
        return _Printed("0 == 0" if op == "and" else "0 == 1", COMPARISON)
    if op in ("and", "or") and len(args) == 1:
        return _printed(args[0], names)
    if op == "empty":
        return _Printed(_emptiness(args[0], True, names), NOT)
    if op == "not":
        return _negation(args[0], names)
    if op == "if":
        condition, chosen = text_of(args[0], names, OR), text_of(args[1], names, OR)
        return _Printed(f"{chosen} if {condition} else {text_of(args[2], names)}", CONDITIONAL)
    if term.written in _INFIX_STRENGTHS:
        return _infix(term, names)
    return _Printed(_atom(term, names), ATOM)


def _number(value: Rational) -> _Printed:
    """The parser makes a fraction only of a decimal, so one that can be a decimal is printed as that."""
    places = next((k for k in range(value.denominator.bit_length()) if 10**k % value.denominator == 0), None)
    if value < 0 or places is None:
        return _Printed(str(value), PRODUCT)
    whole, rest = divmod(int(value * 10**places), 10**places)
    return _Printed(f"{whole}.{rest:0{places}}" if places else str(whole), ATOM)


def _negation(term: Term, names: Names) -> _Printed:
    if term.op == "empty":
        return _Printed(_emptiness(term.args[0], False, names), NOT)
    if term.op == "==":
        return _Printed(" != ".join(text_of(x, names, UNION) for x in term.args), COMPARISON)
    return _Printed(f"not {text_of(term, names, COMPARISON + 1)}", NOT)


def _infix(term: Term, names: Names) -> _Printed:
    op, args = term.op, term.args
    if op == "*" and args[0] == number(-1):
        return _Printed(f"-{text_of(args[1], names, SIGN)}", SIGN)
    if op == "**":
        return _Printed(term.written.join(text_of(x, names, ATOM) for x in args), POWER)
    strength = _INFIX_STRENGTHS[term.written]
    # Few readers know how Python ranks | & ^ and -, so an operation on coalitions brackets any other.
    least = PRODUCT if term.sort == COALITION else strength + (op in ("and", "or"))
    # Operators group from the left, so every operand but the first must bind more tightly.
    operands = [text_of(x, names, least if k == 0 else max(least, strength + 1)) for k, x in enumerate(args)]
    return _Printed(f" {term.written} ".join(operands), strength)


def _atom(term: Term, names: Names) -> str:
    """A name, a set or a call."""
    if term.op == "variable":
        return names.get(term, term.written)
    if term == EVERYONE:
        return term.written
    if term.op == "len" and term.args[0] == EVERYONE:
        return "n"
    if games := valued_games(term):
        return _linear_value(term, games, names)
    if term.op in BINDERS:
        return _binder(term, names)
    if term.op == "lambda":
        return _game(term, names)
    arguments = [text_of(x, names) for x in term.args]
    if term.op == "set":
        return "{" + ", ".join(arguments) + "}"
    if term.op == "fact":
        return f"{term.data.name}({', '.join(arguments)})"
    if term.op == "at":
        function, place = arguments[0], ", ".join(arguments[1:])
        is_a_game = term.args[0].sort == GAME or term.args[1].sort == COALITION
        return f"{function}({place})" if is_a_game else f"{function}[{place}]"
    return f"{term.written}({', '.join(arguments)})"


def _emptiness(coalition: Term, holds: bool, names: Names) -> str:
    """That a coalition is empty, or is not. The parser turns S == T, i in S and S <= T into such tests."""
    equals = "==" if holds else "!="
    if coalition.op not in ("difference", "symmetric_difference"):
        return f"{text_of(coalition, names, UNION)} {equals} {{}}"
    first = coalition.args[0]
    left, right = (text_of(x, names, UNION) for x in coalition.args)
    if coalition.op == "symmetric_difference":
        return f"{left} {equals} {right}"
    if all(x.op == "set" and len(x.args) == 1 for x in coalition.args):
        return f" {equals} ".join(text_of(x.args[0], names, UNION) for x in coalition.args)
    if first.op == "set" and len(first.args) == 1:
        return f"{text_of(first.args[0], names, UNION)} {'in' if holds else 'not in'} {right}"
    return f"{left} <= {right}" if holds else f"not {left} <= {right}"


def _binder(term: Term, names: Names) -> str:
    *clauses, body = term.args
    texts = []
    for clause in clauses:
        if clause.op == "for":
            bound, domain = clause.args[0], text_of(clause.args[1], names, OR)
            if bound.sort in (COALITION, ORDER):
                domain = f"{'subsets' if bound.sort == COALITION else 'orders'}({domain})"
            names = with_names([bound], term, names)
            texts.append(f"for {names[bound]} in {domain}")
        else:
            texts.append(f"if {text_of(clause, names, OR)}")
    return f"{term.written}({text_of(body, names)} {' '.join(texts)})"
