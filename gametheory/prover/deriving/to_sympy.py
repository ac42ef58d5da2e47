"""A closed formula of the claim language as a SymPy expression. Its text is parsed, and never run."""

import ast
import operator
from collections.abc import Callable
from typing import Any

import sympy

from gametheory.kernel.language import Source

_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.FloorDiv: lambda a, b: sympy.floor(a / b),
    ast.Mod: sympy.Mod,
    ast.USub: operator.neg,
    ast.And: sympy.And,
    ast.Or: sympy.Or,
    ast.Not: sympy.Not,
    ast.Eq: sympy.Eq,
    ast.NotEq: sympy.Ne,
    ast.Lt: sympy.Lt,
    ast.LtE: sympy.Le,
    ast.Gt: sympy.Gt,
    ast.GtE: sympy.Ge,
}
_FUNCTIONS = {
    "factorial": sympy.factorial,
    "binomial": sympy.binomial,
    "harmonic": sympy.harmonic,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
}


def to_sympy(formula: str, coalitions: set[str]) -> Any:
    """A size such as `len(T)`, and a test on coalitions such as `i in T`, are symbols of those names."""

    def is_about_coalitions(node: ast.AST) -> bool:
        if isinstance(node, ast.Call):
            return False
        is_coalition = isinstance(node, ast.Set | ast.Dict) or getattr(node, "id", "") in {"N", *coalitions}
        return is_coalition or any(map(is_about_coalitions, ast.iter_child_nodes(node)))

    def converted(node: ast.AST) -> Any:
        match node:
            case ast.Constant(value):
                return sympy.Integer(value)
            case ast.BinOp(left, op, right):
                return _OPERATIONS[type(op)](converted(left), converted(right))
            case ast.UnaryOp(op, operand):
                return _OPERATIONS[type(op)](converted(operand))
            case ast.BoolOp(op, parts):
                return _OPERATIONS[type(op)](*map(converted, parts))
            case ast.IfExp(test, yes, no):
                return sympy.Piecewise((converted(yes), converted(test)), (converted(no), True))
            case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(converted, arguments))
            case ast.Compare(left, [op], [right]) if not is_about_coalitions(node):
                return _OPERATIONS[type(op)](converted(left), converted(right))
            case ast.Compare(left, [ast.NotIn()], [right]):
                return sympy.Not(converted(ast.Compare(left, [ast.In()], [right])))
        return sympy.Symbol(ast.unparse(node))

    return converted(Source(formula, "The formula").tree())
