"""Python's comparisons in terms of the kernel's few: `<`, `<=` and `==` of numbers, and `empty`."""

import ast

from .sorts import COALITION, NUMBER, PLAYER, TRUTH
from .terms import Term, equal, logic, negated, within

_NEGATIONS: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.NotEq: ast.Eq, ast.NotIn: ast.In}
_MIRRORS: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_ON_NUMBERS: dict[type[ast.cmpop], str] = {ast.Eq: "==", ast.Lt: "<", ast.LtE: "<="}


class Incomparable(Exception):
    """The comparison does not apply to these two sorts."""

    def __init__(self, left: str, right: str) -> None:
        self.left, self.right = left, right


def comparison(kind: type[ast.cmpop], a: Term, b: Term) -> Term:
    """`a kind b`."""
    if kind in _NEGATIONS:
        return negated(comparison(_NEGATIONS[kind], a, b))
    if kind in _MIRRORS:
        return comparison(_MIRRORS[kind], b, a)
    if a.sort == b.sort == NUMBER and kind in _ON_NUMBERS:
        return logic(_ON_NUMBERS[kind], a, b)
    case = kind, a.sort, b.sort
    if case in ((ast.In, PLAYER, COALITION), (ast.LtE, COALITION, COALITION)):
        return within(a, b)
    if case == (ast.Lt, COALITION, COALITION):
        return logic("and", within(a, b), negated(within(b, a)))
    if case == (ast.Eq, COALITION, COALITION):
        return equal(a, b)
    if case == (ast.Eq, PLAYER, PLAYER):
        return within(a, Term("set", COALITION, b))
    if case == (ast.Eq, TRUTH, TRUTH):
        return logic("iff", a, b)
    raise Incomparable(a.sort, b.sort)
