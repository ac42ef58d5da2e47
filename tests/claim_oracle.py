"""The claim language by brute force. It shares only the text of the built-in definitions with the package.

It runs claims as Python, which is fine for those that the tests write.
"""

import ast
import math
import operator
import random
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

from gametheory.claims.library import LIBRARY
from gametheory.kernel.language.prelude import RESERVED


class Worth:
    """A game."""

    def __init__(self, function):
        self.function = cache(function)

    def __call__(self, *arguments):
        return self.function(*arguments)

    def __add__(self, other):
        return Worth(lambda s: self(s) + other(s))

    def __sub__(self, other):
        return self + -1 * other

    def __neg__(self):
        return -1 * self

    def __truediv__(self, divisor):
        return (1 / divisor) * self

    def __rmul__(self, factor):
        return Worth(lambda s: factor * self(s))


class Payoff(Worth):
    """A number for each player, and the additive game."""

    def __init__(self, entries):
        self.entries = list(entries)
        super().__init__(lambda s: sum((self.entries[j] for j in s), Fraction(0)))

    def __getitem__(self, player):
        return self.entries[player]


class Sequence:
    """A number for each integer."""

    def __init__(self, function):
        self.function = function

    def __getitem__(self, index):
        return Fraction(self.function(_whole(index)))


def subsets(players, size=None):
    sizes = [k for k in range(len(players) + 1) if size is None or k == size]
    return [frozenset(s) for k in sizes for s in combinations(sorted(players), k)]


def _with_player(operation, on_sets):
    """S + i and S - i. A player is an int, and every number is a Fraction."""
    return lambda a, b: on_sets(a, {b}) if isinstance(a, frozenset) and type(b) is int else operation(a, b)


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
            case ast.BinOp(op=ast.Add() | ast.Sub() as op):
                return _call(type(op).__name__, node.left, node.right)
            case ast.ListComp():
                return _call("Payoff", node)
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


@cache
def _scope(n, define):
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
        "Payoff": Payoff,
        "Add": _with_player(operator.add, operator.or_),
        "Sub": _with_player(operator.sub, operator.sub),
        "all": lambda xs: all(list(xs)),
        "any": lambda xs: any(list(xs)),
        "prod": lambda xs: math.prod(xs, start=Fraction(1)),
        "range": lambda *ends: [Fraction(k) for k in range(*map(_whole, ends))],
        "harmonic": lambda m: sum((Fraction(1, k) for k in range(1, _whole(m) + 1)), Fraction(0)),
        "orders": lambda players: list(permutations(sorted(players))),
        "before": lambda order, i: frozenset(order[: order.index(i)] if i in order else ()),
    }
    for head, body in {**RESERVED, **LIBRARY, **dict(define)}.items():
        name, _, parameters = head[:-1].partition("(")
        scope[name] = eval(_compiled(f"lambda {parameters}: ({body})"), scope).function.__wrapped__
    return scope


def value(text, n, names, define=()):
    names = {name: Worth(x) if callable(x) and not isinstance(x, Worth) else x for name, x in names.items()}
    return eval(_compiled(text), _scope(n, tuple(dict(define).items())) | names)


def holds(statement, n, names, given=(), define=()):
    return not all(value(h, n, names, define) for h in given) or value(statement, n, names, define)


def random_game(n, seed):
    generator = random.Random(seed)
    return {s: Fraction(generator.randint(-50, 50)) for s in subsets(range(n))}.__getitem__


def every_placement(n, players, coalitions):
    choices = [range(n)] * len(players) + [subsets(range(n))] * len(coalitions)
    return (dict(zip([*players, *coalitions], chosen, strict=True)) for chosen in product(*choices))
