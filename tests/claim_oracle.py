"""The claim language by brute force. It shares only the text of the built-in definitions with the package.

It runs claims as Python, which is fine for those that the tests write.
"""

import ast
import math
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from gametheory.kernel.language.prelude import LIBRARY, RESERVED


class Worth:
    """A game."""

    def __init__(self, function):
        self.function = cache(function)

    def __call__(self, coalition):
        return self.function(coalition)

    def __add__(self, other):
        return Worth(lambda s: self(s) + other(s))

    def __sub__(self, other):
        return self + -1 * other

    def __rmul__(self, factor):
        return Worth(lambda s: factor * self(s))


def subsets(players):
    return [frozenset(s) for size in range(len(players) + 1) for s in combinations(sorted(players), size)]


def _whole(x):
    if x != int(x):
        raise ValueError("not an integer")
    return int(x)


def _call(name, *args):
    return ast.Call(ast.Name(name, ast.Load()), list(args), [])


class _Exact(ast.NodeTransformer):
    def visit(self, node):
        node = self.generic_visit(node)
        match node:
            case ast.Constant(value=value):
                return _call("Fraction", ast.Constant(repr(value)))
            case ast.Dict() | ast.Set():
                return _call("frozenset", node)
            case ast.BinOp(op=ast.Pow()):
                return _call("raised", node.left, node.right)
            case ast.BinOp(op=ast.FloorDiv()):
                return _call("Fraction", node)
            case ast.Lambda():
                return _call("Worth", node)
            case ast.Call(func=ast.Name(id="implies"), args=[p, q]):
                return ast.IfExp(p, q, ast.Constant(True))
        return node


@cache
def _compiled(text):
    return compile(
        ast.fix_missing_locations(_Exact().visit(ast.parse(f"({text})", mode="eval"))), "claim", "eval"
    )


def value(text, n, names, define=()):
    scope = {
        "N": frozenset(range(n)),
        "n": Fraction(n),
        "Fraction": Fraction,
        "Worth": Worth,
        "subsets": subsets,
        "len": lambda s: Fraction(len(s)),
        "sum": lambda xs: sum(xs, Fraction(0)),
        "raised": lambda a, b: Fraction(a) ** _whole(b),
        "factorial": lambda k: Fraction(math.factorial(_whole(k))),
        "binomial": lambda m, k: Fraction(math.comb(_whole(m), _whole(k) if k >= 0 else _whole(m) + 1)),
        "iff": lambda p, q: p == q,
        **{name: Worth(x) if callable(x) else x for name, x in names.items()},
    }
    for head, body in {**RESERVED, **LIBRARY, **dict(define)}.items():
        name, _, parameters = head[:-1].partition("(")
        scope[name] = eval(_compiled(f"lambda {parameters}: ({body})"), scope).function.__wrapped__
    return eval(_compiled(text), scope)


def holds(statement, n, names, given=(), define=()):
    return not all(value(h, n, names, define) for h in given) or value(statement, n, names, define)


def random_game(n, seed):
    generator = random.Random(seed)
    return {s: Fraction(generator.randint(-50, 50)) for s in subsets(range(n))}.__getitem__


def every_placement(n, players, coalitions):
    choices = [range(n)] * len(players) + [subsets(range(n))] * len(coalitions)
    return (dict(zip([*players, *coalitions], chosen, strict=True)) for chosen in product(*choices))
