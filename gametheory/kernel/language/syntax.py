"""From text to terms: check names and sorts, and write out the definitions."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, pairwise

from gametheory.errors import ClaimError, LimitError, suggestion
from gametheory.kernel.budget import modest, require_bits
from gametheory.kernel.language import terms
from gametheory.kernel.language.source import (
    FUNCTIONS,
    Definition,
    Source,
    built_in_definitions,
    read_definitions,
)
from gametheory.kernel.language.terms import (
    COALITION,
    EVERYONE,
    GAME,
    NOBODY,
    NUMBER,
    PLAYER,
    TRUTH,
    Term,
    logic,
    negated,
)

Special = Callable[[list[Term]], Term]  # a function that only some texts may call, such as a hint's facts

_FREE_NAME = re.compile(r"([A-Za-z])([A-Z]|[0-9]+|_[A-Za-z0-9_]+)?")
_LETTERS = {GAME: "uvw", PLAYER: "ijk", COALITION: "RSTU", NUMBER: "abcgxyz"}
_ON_NUMBERS = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "Pow": "**", "FloorDiv": "//", "Mod": "%"}
_ON_COALITIONS = {
    "BitOr": "union",
    "BitAnd": "intersection",
    "Sub": "difference",
    "BitXor": "symmetric_difference",
}
_SIGNATURES = {
    "abs": (NUMBER,),
    "factorial": (NUMBER,),
    "binomial": (NUMBER, NUMBER),
    "len": (COALITION,),
    "iff": (TRUTH, TRUTH),
    "implies": (TRUTH, TRUTH),
}


@dataclass(frozen=True)
class _Scope:
    source: Source
    names: Mapping[str, Term]
    inside: tuple[Definition, ...] = ()
    call_site: str = ""  # a built-in definition's errors point at the user's call

    def place(self, node: ast.expr) -> str:
        return self.call_site or self.source.place(node)

    def error(self, node: ast.expr, message: str) -> ClaimError:
        return ClaimError(f"{message}\n{self.place(node)}")

    def binding(self, name: str, value: Term) -> "_Scope":
        return replace(self, names={**self.names, name: value})


class Reader:
    """Reads the texts of one claim, so that they share definitions and no bound variable."""

    def __init__(self, define: Mapping[str, str]) -> None:
        self._own, self._serials = read_definitions(define), count(1)
        self._special: Mapping[str, Special] = {}
        self._nodes = 0

    def fresh(self, name: str, sort: str) -> Term:
        return terms.named(f"{name.partition(chr(39))[0]}'{next(self._serials)}", sort)

    def read(
        self,
        source: Source,
        sort: str,
        names: Mapping[str, Term] | None = None,
        special: Mapping[str, Special] | None = None,
    ) -> Term:
        self._special, self._nodes = special or {}, 0
        try:
            return self._sorted(source.tree(), sort, _Scope(source, names or {}))
        except RecursionError:
            raise LimitError(f"{source.title} is nested too deeply. Prove it in smaller parts.") from None

    def _sorted(self, node: ast.expr, sort: str, scope: _Scope) -> Term:
        term = self._term(node, scope)
        if term.sort != sort:
            advice = " Write {i} for a coalition of one." if (sort, term.sort) == (COALITION, PLAYER) else ""
            raise scope.error(node, f"A {sort} is needed here, and this is a {term.sort}.{advice}")
        return term

    def _term(self, node: ast.expr, scope: _Scope) -> Term:
        self._nodes += 1
        if self._nodes > terms.MOST_NODES // 4:
            raise LimitError("With its definitions written out, the claim is too long. Prove it in parts.")
        match node:
            case ast.Constant(value=value) if type(value) in (int, float):
                return terms.number(
                    modest(value if type(value) is int else _decimal(scope.source.segment(node)))
                )
            case ast.Name():
                return self._name(node, scope)
            case ast.Dict(keys=[]):
                return NOBODY
            case ast.Set(elts=members):
                return Term("set", COALITION, *(self._sorted(x, PLAYER, scope) for x in members))
            case ast.BoolOp(op=op, values=parts):
                return logic(type(op).__name__.lower(), *(self._sorted(x, TRUTH, scope) for x in parts))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return negated(self._sorted(operand, TRUTH, scope))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign = terms.number(-1 if isinstance(op, ast.USub) else 1)
                return self._operation("Mult", sign, self._term(operand, scope), node, scope)
            case ast.BinOp(left=left, op=op, right=right):
                return self._operation(
                    type(op).__name__, self._term(left, scope), self._term(right, scope), node, scope
                )
            case ast.Compare(left=left, ops=ops, comparators=rest):
                pairs = zip(ops, pairwise([self._term(x, scope) for x in (left, *rest)]), strict=True)
                links = [_comparison(type(op).__name__, a, b, node, scope) for op, (a, b) in pairs]
                return links[0] if len(links) == 1 else logic("and", *links)
            case ast.IfExp(test=test, body=body, orelse=other):
                chosen = self._term(body, scope)
                return terms.choice(
                    self._sorted(test, TRUTH, scope), chosen, self._sorted(other, chosen.sort, scope)
                )
            case ast.Lambda(args=ast.arguments(args=[parameter]) as head) if (
                ast.unparse(head) == parameter.arg
            ):
                bound = self.fresh(parameter.arg, COALITION)
                return Term(
                    "lambda",
                    GAME,
                    bound,
                    self._sorted(node.body, NUMBER, scope.binding(parameter.arg, bound)),
                )
            case ast.Call():
                return self._call(node, scope)
        raise scope.error(node, "This is not part of the claim language.")

    def _definition(self, name: str, scope: _Scope) -> Definition | None:
        in_built_in = scope.inside and scope.inside[-1].is_built_in
        return (None if in_built_in else self._own.get(name)) or built_in_definitions().get(name)

    def _name(self, node: ast.Name, scope: _Scope) -> Term:
        name = node.id
        if name in scope.names:
            return scope.names[name]
        if name in ("N", "n"):
            return EVERYONE if name == "N" else terms.arithmetic("len", EVERYONE)
        if definition := self._definition(name, scope):  # a function of one coalition is a game
            bound = self.fresh("S", COALITION)
            if len(definition.parameters) == 1 and not definition.is_built_in:
                body = self._expanded(definition, [bound], {}, node, scope)
                if body.sort == NUMBER:
                    return Term("lambda", GAME, bound, body)
        if definition or name in FUNCTIONS or name in self._special:
            raise scope.error(node, f"{name} is a function, and needs its arguments.")
        for sort, letters in _LETTERS.items():
            if _FREE_NAME.fullmatch(name) and name[0] in letters:
                return terms.named(name, sort)
        known = [*scope.names, *self._own, *built_in_definitions(), *FUNCTIONS, *self._special]
        advice = suggestion(name, known) or (
            " A free name starts with u, v or w for a game, i, j or k for a player, R, S, T or U for a "
            "coalition, and a, b, c, g, x, y or z for a real. Give other names in define."
        )
        raise scope.error(node, f"The name {name!r} is unknown.{advice}")

    def _operation(self, kind: str, left: Term, right: Term, node: ast.expr, scope: _Scope) -> Term:
        sorts = left.sort, right.sort
        if sorts == (NUMBER, NUMBER) and kind in _ON_NUMBERS:
            place = scope.place(node) if kind not in ("Add", "Sub", "Mult") else ""
            return Term(_ON_NUMBERS[kind], NUMBER, left, right, place=place)
        if sorts == (COALITION, COALITION) and kind in _ON_COALITIONS:
            return Term(_ON_COALITIONS[kind], COALITION, left, right)
        pointwise = {(GAME, GAME): ("Add", "Sub"), (NUMBER, GAME): ("Mult",), (GAME, NUMBER): ("Mult", "Div")}
        if kind in pointwise.get(sorts, ()):
            bound, names = self.fresh("S", COALITION), [self.fresh("x", sort) for sort in sorts]
            a, b = (terms.arithmetic("at", x, bound) if x.sort == GAME else x for x in names)
            game = Term("lambda", GAME, bound, self._operation(kind, a, b, node, scope))
            return Term("let", GAME, names[0], left, Term("let", GAME, names[1], right, game))
        advice = " A power is written **." if kind == "BitXor" and left.sort == NUMBER else ""
        raise scope.error(node, f"This operation does not combine a {left.sort} with a {right.sort}.{advice}")

    def _call(self, node: ast.Call, scope: _Scope) -> Term:
        name = node.func.id if isinstance(node.func, ast.Name) and node.func.id not in scope.names else ""
        if name not in self._special and (definition := self._definition(name, scope)):
            keywords = {k.arg or "**": self._term(k.value, scope) for k in node.keywords}
            if len(keywords) < len(node.keywords):
                raise scope.error(node, "An argument is given twice.")
            return self._expanded(
                definition, [self._term(x, scope) for x in node.args], keywords, node, scope
            )
        if node.keywords:
            raise scope.error(node, "This takes no named arguments.")
        if name in self._special:
            arguments = [self._term(x, scope) for x in node.args]
            try:
                return self._special[name](arguments)
            except ClaimError as error:
                raise scope.error(node, str(error)) from None
        if name in FUNCTIONS:
            return self._function(name, node, scope)
        game = self._sorted(node.func, GAME, scope)
        if len(node.args) != 1:
            raise scope.error(node, f"A game takes one coalition, not {len(node.args)} arguments.")
        return terms.arithmetic("at", game, self._sorted(node.args[0], COALITION, scope))

    def _function(self, name: str, node: ast.Call, scope: _Scope) -> Term:
        if name in _SIGNATURES:
            if len(node.args) != len(sorts := _SIGNATURES[name]):
                raise scope.error(node, f"{name} takes {len(sorts)} argument{'s' * (len(sorts) > 1)}.")
            args = [self._sorted(x, sort, scope) for x, sort in zip(node.args, sorts, strict=True)]
            if name == "implies":
                return logic("or", negated(args[0]), args[1])
            return Term(name, TRUTH if name == "iff" else NUMBER, *args, place=scope.place(node))
        match node.args:
            case [ast.GeneratorExp() | ast.ListComp() as loop] if name != "subsets":
                return self._binder({"min": "min_over", "max": "max_over"}.get(name, name), loop, node, scope)
            case [_, _, *_] if name in ("min", "max"):
                return terms.arithmetic(name, *(self._sorted(x, NUMBER, scope) for x in node.args))
        example = f"{'sum' if name == 'subsets' else name}(... for S in subsets(N))"
        raise scope.error(node, f"{name} is used as in {example}.")

    def _binder(self, op: str, loop: ast.GeneratorExp | ast.ListComp, node: ast.expr, scope: _Scope) -> Term:
        clauses = []
        for clause in loop.generators:
            if not isinstance(clause.target, ast.Name) or clause.is_async:
                raise scope.error(clause.target, "Each `for` binds one name.")
            match clause.iter:
                case ast.Call(func=ast.Name(id="subsets"), args=[domain], keywords=[]):
                    bound = self.fresh(clause.target.id, COALITION)
                case domain:
                    bound = self.fresh(clause.target.id, PLAYER)
            clauses.append(Term("for", "clause", bound, self._sorted(domain, COALITION, scope)))
            scope = scope.binding(clause.target.id, bound)
            clauses += [self._sorted(x, TRUTH, scope) for x in clause.ifs]
        if len(clauses) > terms.MOST_DEPTH // 4:
            raise LimitError(f"A {op} has more than the limit of {terms.MOST_DEPTH // 4} clauses.")
        sort = TRUTH if op in ("all", "any") else NUMBER
        return Term(op, sort, *clauses, self._sorted(loop.elt, sort, scope), place=scope.place(node))

    def _expanded(
        self,
        definition: Definition,
        args: Sequence[Term],
        keywords: dict[str, Term],
        node: ast.expr,
        scope: _Scope,
    ) -> Term:
        """A call as nested `let`s, so that each argument is evaluated once, before the body."""
        if any(outer is definition for outer in scope.inside):
            raise scope.error(node, f"{definition.name} is defined by itself, and definitions cannot recur.")
        parameters, inside = definition.parameters, (*scope.inside, definition)
        call_site = scope.place(node) if definition.is_built_in else ""
        values = dict(zip(parameters, args, strict=False)) | keywords
        counted = len(values) == len(args) + len(keywords)
        for name, default in parameters.items():
            if name not in values and default:
                values[name] = self._term(default, _Scope(definition.head, {}, inside, call_site))
        if not counted or values.keys() != parameters.keys():
            raise scope.error(node, f"The arguments do not fit {definition.head.text}.")
        names = {name: x if not x.args else self.fresh(name, x.sort) for name, x in values.items()}
        try:
            body = self._term(definition.body, _Scope(definition.source, names, inside, call_site))
        except ClaimError:
            if not definition.is_built_in or scope.call_site:
                raise
            sorts = ", ".join(f"{name} a {x.sort}" for name, x in values.items())
            raise scope.error(node, f"{definition.head.text} cannot take {sorts}.") from None
        for name in reversed(values):
            if names[name] is not values[name]:
                body = Term("let", body.sort, names[name], values[name], body)
        return body


def _decimal(text: str) -> Fraction:
    """A decimal exactly as typed, which Python's float would round."""
    digits, _, exponent = text.replace("_", "").lower().partition("e")
    require_bits(9 * (len(digits) + len(exponent)))
    require_bits(4 * abs(int(exponent or 0)))
    return Fraction(digits) * Fraction(10) ** int(exponent or 0)


def _comparison(kind: str, a: Term, b: Term, node: ast.expr, scope: _Scope) -> Term:
    if kind in ("NotEq", "NotIn"):
        return negated(_comparison(kind.removeprefix("Not"), a, b, node, scope))
    if kind in ("Gt", "GtE"):
        return _comparison(kind.replace("G", "L"), b, a, node, scope)
    if kind == "In" and (a.sort, b.sort) == (PLAYER, COALITION):
        return terms.within(a, b)
    if kind in ("Eq", "Lt", "LtE") and a.sort == b.sort == NUMBER:
        return logic({"Eq": "==", "Lt": "<", "LtE": "<="}[kind], a, b)
    if kind in ("Lt", "LtE") and a.sort == b.sort == COALITION:
        return (
            terms.within(a, b)
            if kind == "LtE"
            else logic("and", terms.within(a, b), negated(terms.within(b, a)))
        )
    if kind == "Eq" and a.sort == b.sort == COALITION:
        return logic("empty", Term("symmetric_difference", COALITION, a, b))
    if kind == "Eq" and a.sort == b.sort == PLAYER:
        return terms.within(a, Term("set", COALITION, b))
    if kind == "Eq" and a.sort == b.sort == TRUTH:
        return logic("iff", a, b)
    advice = {
        PLAYER: " Players have no order or number.",
        GAME: " Compare games at a coalition: v(S) == w(S).",
    }
    raise scope.error(node, f"This does not compare a {a.sort} with a {b.sort}.{advice.get(a.sort, '')}")
