"""From text to terms: check names and sorts, and write out the definitions."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, pairwise

from gametheory.errors import ClaimError, LimitError, suggestion
from gametheory.kernel.budget import modest, require_bits
from gametheory.kernel.language.comparisons import Incomparable, comparison
from gametheory.kernel.language.operators import BINDERS, OPERATORS, function_names
from gametheory.kernel.language.sorts import CLAUSE, COALITION, GAME, NUMBER, PLAYER, TRUTH
from gametheory.kernel.language.source import Definition, Source, built_in_definitions, read_definitions
from gametheory.kernel.language.terms import (
    EVERYONE,
    MOST_DEPTH,
    MOST_NODES,
    NOBODY,
    Term,
    arithmetic,
    choice,
    logic,
    named,
    negated,
    number,
)

Special = Callable[[list[Term]], Term]  # a function that only some texts may call, such as a hint's facts

_FREE_NAME = re.compile(r"([A-Za-z])([A-Z]|[0-9]+|_[A-Za-z0-9_]+)?")  # as in v, vA, S1 or j_old
_LETTERS = {GAME: "uvw", PLAYER: "ijk", COALITION: "RSTU", NUMBER: "abcgxyz"}
# The operations on games, which act coalition by coalition, by the sorts of their two sides.
_POINTWISE = {
    (GAME, GAME): (ast.Add, ast.Sub),
    (NUMBER, GAME): (ast.Mult,),
    (GAME, NUMBER): (ast.Mult, ast.Div),
}
_HOW_TO_COMPARE = {
    PLAYER: " Players have no order or number.",
    GAME: " Compare games at a coalition: v(S) == w(S).",
}
_MOST_CLAUSES = MOST_DEPTH // 4


@dataclass(frozen=True)
class _Scope:
    """The text being read, the names bound around the current node, and the definitions being expanded."""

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
        self._functions = function_names()
        self._special: Mapping[str, Special] = {}
        self._nodes = 0

    def fresh(self, name: str, sort: str) -> Term:
        """A bound variable that shows as `name`, and differs from every other variable."""
        return Term("variable", sort, data=f"{name}'{next(self._serials)}", bound_as=name)

    def read(
        self,
        source: Source,
        sort: str,
        names: Mapping[str, Term] | None = None,
        special: Mapping[str, Special] | None = None,
    ) -> Term:
        """The term of this sort that a text means, where `names` and `special` have a meaning too."""
        self._special, self._nodes = special or {}, 0
        try:
            return self._of_sort(source.tree(), sort, _Scope(source, names or {}))
        except RecursionError:
            raise LimitError(f"{source.title} is nested too deeply. Prove it in smaller parts.") from None

    def _of_sort(self, node: ast.expr, sort: str, scope: _Scope) -> Term:
        term = self._term(node, scope)
        if term.sort != sort:
            advice = " Write {i} for a coalition of one." if (sort, term.sort) == (COALITION, PLAYER) else ""
            raise scope.error(node, f"A {sort} is needed here, and this is a {term.sort}.{advice}")
        return term

    def _term(self, node: ast.expr, scope: _Scope) -> Term:
        self._nodes += 1
        if self._nodes > MOST_NODES // 4:
            raise LimitError("With its definitions written out, the claim is too long. Prove it in parts.")
        match node:
            case ast.Constant(value=value) if type(value) in (int, float):
                return number(modest(value if type(value) is int else _decimal(scope.source.segment(node))))
            case ast.Name():
                return self._name(node, scope)
            case ast.Dict(keys=[]):
                return NOBODY
            case ast.Set(elts=members):
                return Term("set", COALITION, *(self._of_sort(x, PLAYER, scope) for x in members))
            case ast.Lambda(args=ast.arguments(args=[only]) as head) if ast.unparse(head) == only.arg:
                bound = self.fresh(only.arg, COALITION)
                body = self._of_sort(node.body, NUMBER, scope.binding(only.arg, bound))
                return Term("lambda", GAME, bound, body)
            case ast.Call():
                return self._call(node, scope)
        return self._with_operators(node, scope)

    def _with_operators(self, node: ast.expr, scope: _Scope) -> Term:
        match node:
            case ast.BoolOp(op=op, values=parts):
                word = "and" if isinstance(op, ast.And) else "or"
                return logic(word, *(self._of_sort(x, TRUTH, scope) for x in parts))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return negated(self._of_sort(operand, TRUTH, scope))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign = number(-1 if isinstance(op, ast.USub) else 1)
                return self._infix(ast.Mult, sign, self._term(operand, scope), node, scope)
            case ast.BinOp(left=left, op=op, right=right):
                return self._infix(type(op), self._term(left, scope), self._term(right, scope), node, scope)
            case ast.Compare():
                return self._comparisons(node, scope)
            case ast.IfExp(test=test, body=body, orelse=other):
                chosen = self._term(body, scope)
                condition = self._of_sort(test, TRUTH, scope)
                return choice(condition, chosen, self._of_sort(other, chosen.sort, scope))
        raise scope.error(node, "This is not part of the claim language.")

    def _comparisons(self, node: ast.Compare, scope: _Scope) -> Term:
        """A chain such as a < b <= c."""
        sides = [self._term(x, scope) for x in (node.left, *node.comparators)]
        try:
            links = [comparison(type(op), a, b) for op, (a, b) in zip(node.ops, pairwise(sides), strict=True)]
        except Incomparable as error:
            advice = _HOW_TO_COMPARE.get(error.left, "")
            message = f"This does not compare a {error.left} with a {error.right}.{advice}"
            raise scope.error(node, message) from None
        return links[0] if len(links) == 1 else logic("and", *links)

    def _definition(self, name: str, scope: _Scope) -> Definition | None:
        """The user's definition before a built-in one, except within a built-in one."""
        in_built_in = scope.inside and scope.inside[-1].is_built_in
        if name in self._own and not in_built_in:
            return self._own[name]
        return built_in_definitions().get(name)

    def _name(self, node: ast.Name, scope: _Scope) -> Term:
        name = node.id
        if name in scope.names:
            return scope.names[name]
        if name in ("N", "n"):
            return EVERYONE if name == "N" else arithmetic("len", EVERYONE)
        if definition := self._definition(name, scope):  # a function of one coalition is a game
            bound = self.fresh("S", COALITION)
            if len(definition.parameters) == 1 and not definition.is_built_in:
                body = self._expanded(definition, [bound], {}, node, scope)
                if body.sort == NUMBER:
                    return Term("lambda", GAME, bound, body)
        if definition or name in self._functions or name in self._special:
            raise scope.error(node, f"{name} is a function, and needs its arguments.")
        for sort, letters in _LETTERS.items():
            if _FREE_NAME.fullmatch(name) and name[0] in letters:
                return named(name, sort)
        known = [*scope.names, *self._own, *built_in_definitions(), *self._functions, *self._special]
        advice = suggestion(name, known) or (
            " A free name starts with u, v or w for a game, i, j or k for a player, R, S, T or U for a "
            "coalition, and a, b, c, g, x, y or z for a real. Give other names in define."
        )
        raise scope.error(node, f"The name {name!r} is unknown.{advice}")

    def _infix(self, kind: type[ast.operator], a: Term, b: Term, node: ast.expr, scope: _Scope) -> Term:
        sorts = a.sort, b.sort
        for op, row in OPERATORS.items():
            if row.infix is kind and row.takes == sorts and row.gives:
                return Term(op, row.gives, a, b, place=scope.place(node) if row.needs else "")
        if kind in _POINTWISE.get(sorts, ()):  # v + w is: let x = v, let y = w, lambda S: x(S) + y(S)
            bound, names = self.fresh("S", COALITION), [self.fresh("x", sort) for sort in sorts]
            x, y = (arithmetic("at", name, bound) if name.sort == GAME else name for name in names)
            game = Term("lambda", GAME, bound, self._infix(kind, x, y, node, scope))
            return Term("let", GAME, names[0], a, Term("let", GAME, names[1], b, game))
        advice = " A power is written **." if kind is ast.BitXor and a.sort == NUMBER else ""
        raise scope.error(node, f"This operation does not combine a {a.sort} with a {b.sort}.{advice}")

    def _call(self, node: ast.Call, scope: _Scope) -> Term:
        """A call of a definition, a special function, a function of the language, or a game."""
        is_by_name = isinstance(node.func, ast.Name) and node.func.id not in scope.names
        name = getattr(node.func, "id", "") if is_by_name else ""
        if name not in self._special and (definition := self._definition(name, scope)):
            keywords = {k.arg or "**": self._term(k.value, scope) for k in node.keywords}
            if len(keywords) < len(node.keywords):
                raise scope.error(node, "An argument is given twice.")
            arguments = [self._term(x, scope) for x in node.args]
            return self._expanded(definition, arguments, keywords, node, scope)
        if node.keywords:
            raise scope.error(node, "This takes no named arguments.")
        if name in self._special:
            arguments = [self._term(x, scope) for x in node.args]
            try:
                return self._special[name](arguments)
            except ClaimError as error:
                raise scope.error(node, str(error)) from None
        if name in self._functions:
            return self._function(name, node, scope)
        game = self._of_sort(node.func, GAME, scope)
        if len(node.args) != 1:
            raise scope.error(node, f"A game takes one coalition, not {len(node.args)} arguments.")
        return arithmetic("at", game, self._of_sort(node.args[0], COALITION, scope))

    def _function(self, name: str, node: ast.Call, scope: _Scope) -> Term:
        if name == "implies":
            premise, conclusion = self._arguments(name, (TRUTH, TRUTH), node, scope)
            return logic("or", negated(premise), conclusion)
        for op, row in OPERATORS.items():
            if row.is_function and row.written == name and row.gives:
                return Term(
                    op, row.gives, *self._arguments(name, row.takes, node, scope), place=scope.place(node)
                )
        binders = {OPERATORS[op].written: op for op in BINDERS}
        match node.args:
            case [ast.GeneratorExp() | ast.ListComp() as loop] if name in binders:
                return self._binder(binders[name], loop, node, scope)
            case [_, _, *_] if name in ("min", "max"):
                return arithmetic(name, *(self._of_sort(x, NUMBER, scope) for x in node.args))
        example = f"{name if name in binders else 'sum'}(... for S in subsets(N))"
        raise scope.error(node, f"{name} is used as in {example}.")

    def _arguments(self, name: str, sorts: Sequence[str], node: ast.Call, scope: _Scope) -> list[Term]:
        if len(node.args) != len(sorts):
            noun = "argument" if len(sorts) == 1 else "arguments"
            raise scope.error(node, f"{name} takes {len(sorts)} {noun}.")
        return [self._of_sort(x, sort, scope) for x, sort in zip(node.args, sorts, strict=True)]

    def _binder(self, op: str, loop: ast.GeneratorExp | ast.ListComp, node: ast.expr, scope: _Scope) -> Term:
        row, clauses = OPERATORS[op], []
        for clause in loop.generators:
            if not isinstance(clause.target, ast.Name) or clause.is_async:
                raise scope.error(clause.target, "Each `for` binds one name.")
            match clause.iter:
                case ast.Call(func=ast.Name(id="subsets"), args=[domain], keywords=[]):
                    bound = self.fresh(clause.target.id, COALITION)
                case domain:
                    bound = self.fresh(clause.target.id, PLAYER)
            clauses.append(Term("for", CLAUSE, bound, self._of_sort(domain, COALITION, scope)))
            scope = scope.binding(clause.target.id, bound)
            clauses += [self._of_sort(x, TRUTH, scope) for x in clause.ifs]
        if len(clauses) > _MOST_CLAUSES:
            raise LimitError(f"A {row.written} has more than the limit of {_MOST_CLAUSES} clauses.")
        assert row.gives
        return Term(
            op, row.gives, *clauses, self._of_sort(loop.elt, row.gives, scope), place=scope.place(node)
        )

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
        each_is_used = len(values) == len(args) + len(keywords)
        for name, default in parameters.items():
            if name not in values and default:
                values[name] = self._term(default, _Scope(definition.head, {}, inside, call_site))
        if not each_is_used or values.keys() != parameters.keys():
            raise scope.error(node, f"The arguments do not fit {definition.head.text}.")
        # A leaf is put in as it is, and anything larger gets a variable.
        names = {name: self.fresh(name, x.sort) if x.args else x for name, x in values.items()}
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
