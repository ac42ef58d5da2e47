"""Claims as LaTeX. Users' names stay text: every character that LaTeX reads as markup is escaped."""

import ast
import re

from gametheory.kernel import Source
from gametheory.results.latex import prose

_SYMBOLS = {
    "Add": ("+", 5), "Sub": ("-", 5), "Mult": (r"\cdot", 6), "Mod": (r"\bmod", 6),
    "BitOr": (r"\cup", 4), "BitAnd": (r"\cap", 4), "BitXor": (r"\triangle", 4),
    "And": (r"\wedge", 2), "Or": (r"\vee", 1),
    "Eq": ("=", 3), "NotEq": (r"\ne", 3), "Lt": ("<", 3), "LtE": (r"\le", 3),
    "Gt": (">", 3), "GtE": (r"\ge", 3), "In": (r"\in", 3), "NotIn": (r"\notin", 3),
}  # fmt: skip
_BINDERS = {"sum": r"\sum", "all": r"\bigwedge", "any": r"\bigvee", "min": r"\min", "max": r"\max"}
_SHAPES = {
    ("len", 1): r"\lvert {} \rvert", ("abs", 1): r"\left\lvert {} \right\rvert",
    ("binomial", 2): r"\binom{{{}}}{{{}}}",
    ("implies", 2): r"\left({} \implies {}\right)", ("iff", 2): r"\left({} \iff {}\right)",
}  # fmt: skip
_ATOM = 9


def formula(text: str) -> str:
    """An expression of the claim language."""
    return _latex(Source(text, "The formula").tree())


def _latex(node: ast.expr, above: int = 0) -> str:
    text, strength = _with_strength(node)
    return rf"\left({text}\right)" if strength < above else text


def _name(name: str) -> str:
    if match := re.fullmatch(r"([A-Za-z])(?:([A-Z]|[0-9]+)|_([A-Za-z0-9]+))?", name):
        return match[1] + (f"_{{{match[2] or match[3]}}}" if match[2] or match[3] else "")
    return r"\operatorname{" + name.replace("_", r"\_") + "}"


def _with_strength(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Name(id=name):
            return _name(name), _ATOM
        case ast.Constant(value=int() | float() as value):
            return re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", repr(value)), _ATOM
        case ast.Dict():
            return r"\emptyset", _ATOM
        case ast.Set(elts=members):
            return r"\{" + ", ".join(map(_latex, members)) + r"\}", _ATOM
        case ast.BinOp(left=a, op=ast.Div() | ast.FloorDiv() as op, right=b):
            fraction = rf"\frac{{{_latex(a)}}}{{{_latex(b)}}}"
            return (
                (fraction, 7)
                if isinstance(op, ast.Div)
                else (rf"\left\lfloor {fraction} \right\rfloor", _ATOM)
            )
        case ast.BinOp(left=a, op=ast.Pow(), right=b):
            return f"{_latex(a, _ATOM)}^{{{_latex(b)}}}", 8
        case ast.BinOp(left=a, op=op, right=b):
            symbol, strength = _SYMBOLS[type(op).__name__]
            left = _latex(a, strength if strength > 4 else 6)
            right = _latex(
                b, 5 if isinstance(b, ast.Call) and strength > 4 else 7 if isinstance(op, ast.Mod) else 6
            )
            return f"{left} {symbol} {right}", strength
        case ast.BoolOp(op=op, values=parts):
            symbol, strength = _SYMBOLS[type(op).__name__]
            return f" {symbol} ".join(_latex(x, 3) for x in parts), strength
        case ast.Compare(left=left, ops=ops, comparators=rest):
            links = (
                f"{_SYMBOLS[type(op).__name__][0]} {_latex(x, 4)}" for op, x in zip(ops, rest, strict=True)
            )
            return " ".join([_latex(left, 4), *links]), 3
        case ast.UnaryOp(op=op, operand=operand):
            sign = {"Not": r"\neg ", "USub": "-", "UAdd": "+"}[type(op).__name__]
            return sign + _latex(operand, 7), 7
        case ast.IfExp(test=test, body=body, orelse=other):
            rows = rf"{_latex(body)} & \text{{if }} {_latex(test)} \\ {_latex(other)} & \text{{otherwise}}"
            return rf"\begin{{cases}} {rows} \end{{cases}}", 4
        case ast.Lambda(args=head, body=body):
            return rf"{_name(head.args[0].arg)} \mapsto {_latex(body)}", 0
        case ast.Call():
            return _call(node)
    return prose(ast.unparse(node)), _ATOM


def _call(node: ast.Call) -> tuple[str, int]:
    name = getattr(node.func, "id", "")
    match node.args:
        case [ast.GeneratorExp() | ast.ListComp() as loop] if name in _BINDERS:
            signs = []
            for clause in loop.generators:
                over = clause.iter
                subsets = isinstance(over, ast.Call) and getattr(over.func, "id", "") == "subsets"
                span = (
                    rf"\subseteq {_latex(over.args[0])}"
                    if isinstance(over, ast.Call) and subsets
                    else rf"\in {_latex(over)}"
                )
                limits = r",\; ".join([f"{_latex(clause.target)} {span}", *map(_latex, clause.ifs)])
                signs.append(f"{_BINDERS[name]}_{{{limits}}}")
            return f"{' '.join(signs)} {_latex(loop.elt, 6)}", 5
        case [argument] if name == "factorial":
            return f"{_latex(argument, _ATOM)}!", 8
    if shape := _SHAPES.get((name, len(node.args))):
        return shape.format(*map(_latex, node.args)), _ATOM
    arguments = [
        *map(_latex, node.args),
        *(f"{_name(k.arg or '')} = {_latex(k.value)}" for k in node.keywords),
    ]
    return f"{_latex(node.func, _ATOM)}({', '.join(arguments)})", _ATOM
