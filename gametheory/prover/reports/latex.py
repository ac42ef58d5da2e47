"""Claims as LaTeX. Users' names stay text: every character that LaTeX reads as markup is escaped."""

import ast
import re

from gametheory.kernel.language import COALITION, PLAYER, Source, by_letter
from gametheory.prover.reports.notation import SYMBOLS, Notation
from gametheory.results.latex import prose

# How tightly each kind of expression binds. One that binds less tightly than its place asks gets brackets.
_LAMBDA, _OR, _AND, _RELATION, _SET_OPERATION, _SUM, _BIG_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(11)

_OPERATORS: dict[type[ast.AST], tuple[str, int]] = {
    ast.Add: ("+", _SUM), ast.Sub: ("-", _SUM), ast.Mod: (r"\bmod", _PRODUCT),
    ast.And: (r"\text{ and }", _AND), ast.Or: (r"\text{ or }", _OR),
}  # fmt: skip
_ON_COALITIONS: dict[type[ast.AST], str] = {
    ast.BitOr: r"\cup", ast.Add: r"\cup", ast.BitAnd: r"\cap", ast.BitXor: r"\mathbin{\triangle}",
    ast.Sub: r"\setminus", ast.Lt: r"\subsetneq", ast.LtE: r"\subseteq", ast.Gt: r"\supsetneq",
    ast.GtE: r"\supseteq",
}  # fmt: skip
_RELATIONS: dict[type[ast.AST], str] = {
    ast.Eq: "=", ast.NotEq: r"\ne", ast.Lt: "<", ast.LtE: r"\le", ast.Gt: ">", ast.GtE: r"\ge",
    ast.In: r"\in", ast.NotIn: r"\notin",
}  # fmt: skip
_SIGNS: dict[type[ast.AST], str] = {ast.Not: r"\neg ", ast.USub: "-", ast.UAdd: "+"}
_BINDERS = {"sum": r"\sum", "prod": r"\prod", "min": r"\min", "max": r"\max"}
_QUANTIFIERS = {"all": r"\forall", "any": r"\exists"}
_CONNECTIVES = {"implies": r"\implies", "iff": r"\iff"}
_TALL = re.compile(r"\\(frac|sum|prod|binom|begin|left)")
_LONGEST_UNBROKEN = 150
_SUBSCRIPTED = re.compile(r"([A-Za-z])(?:([A-Z]|[0-9]+)|_([A-Za-z0-9]+))?")  # as in v, vA, S1 or j_old


def formula(text: str, notation: Notation) -> str:
    """An expression of the claim language, as LaTeX for math mode."""
    return " ".join(summands(text, notation))


def summands(text: str, notation: Notation) -> list[str]:
    """The same in pieces, each but the first with its sign. A line may be broken between two."""
    source = Source(text, "The formula")
    tree = source.tree()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            node.value = source.segment(node)  # a claim means a decimal exactly, and the float is rounded
    return _Writer(notation).summands(tree)


class _Writer:
    """Knows the sorts of the names in one scope, since `-` and `<=` are written otherwise for coalitions."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation

    def summands(self, node: ast.expr) -> list[str]:
        if not self._is_a_sum(node):
            return [self.latex(node)]
        assert isinstance(node, ast.BinOp)
        first = self.summands(node.left) if self._is_a_sum(node.left) else [self.latex(node.left, _SUM)]
        return [*first, f"{_OPERATORS[type(node.op)][0]} {self.latex(node.right, _BIG_SUM)}"]

    def _is_a_sum(self, node: ast.expr) -> bool:
        is_a_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
        return is_a_sum and self._sort(node) != COALITION

    def _sort(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id="N") | ast.Set() | ast.Dict() | ast.Call(func=ast.Name(id="before")):
                return COALITION
            case ast.Name(id=name):
                variable = by_letter(name)
                return self._notation.let.get(name, variable.sort if variable else "")
            case ast.BinOp(op=ast.BitOr() | ast.BitAnd() | ast.BitXor()):
                return COALITION
            case ast.BinOp(left=part) | ast.IfExp(body=part):
                return self._sort(part)
        return ""

    def _binding(self, name: str, sort: str) -> "_Writer":
        let, own = self._notation
        return _Writer(Notation({**let, name: sort}, own | {name}))

    def latex(self, node: ast.expr, above: int = _LAMBDA) -> str:
        text, strength = self._with_strength(node)
        return _bracketed(text) if strength < above else text

    def _with_strength(self, node: ast.expr) -> tuple[str, int]:
        match node:
            case ast.BinOp():
                return self._binary(node)
            case ast.BoolOp(op=op, values=parts):
                symbol, strength = _OPERATORS[type(op)]
                return f" {symbol} ".join(self.latex(x, _RELATION) for x in parts), strength
            case ast.Compare(left=left, ops=ops, comparators=rest):
                signs = _RELATIONS | _ON_COALITIONS if self._sort(left) == COALITION else _RELATIONS
                words = [self.latex(left, _SET_OPERATION)]
                for relation, side in zip(ops, rest, strict=True):
                    words += [signs[type(relation)], self.latex(side, _SET_OPERATION)]
                return " ".join(words), _RELATION
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _SIGNS[ast.Not] + self.latex(operand, _ATOM), _FRACTION
            case ast.UnaryOp(op=op, operand=operand):
                text, strength = self._with_strength(operand)
                if strength < _BIG_SUM or text[0] in "+-":
                    text, strength = _bracketed(text), _ATOM
                return _SIGNS[type(op)] + text, min(strength, _PRODUCT)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Lambda(args=head, body=body):
                name = head.args[0].arg
                return rf"{_name(name)} \mapsto {self._binding(name, COALITION).latex(body)}", _LAMBDA
            case ast.Call():
                return self._call(node)
            case ast.Constant(value=str() as written):
                return _decimal(written)
        return self._atom(node), _ATOM

    def _conditional(self, node: ast.IfExp) -> tuple[str, int]:
        match node:
            case ast.IfExp(body=ast.Constant(value=1), orelse=ast.Constant(value=0)):
                return rf"\mathbf{{1}}[{self.latex(node.test)}]", _ATOM
            case ast.IfExp(orelse=ast.Constant(value=0)) if isinstance(node.test, ast.Compare):
                return (
                    rf"{self.latex(node.body, _PRODUCT)} \, \mathbf{{1}}[{self.latex(node.test)}]",
                    _PRODUCT,
                )
        rows = []
        rest: ast.expr = node
        while isinstance(rest, ast.IfExp):
            rows.append(rf"{self.latex(rest.body)} & \text{{if }} {self.latex(rest.test)}")
            rest = rest.orelse
        rows.append(rf"{self.latex(rest)} & \text{{otherwise}}")
        return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", _SET_OPERATION

    def _atom(self, node: ast.expr) -> str:
        match node:
            case ast.Name(id="zero") if "zero" not in self._notation.own:
                return "0"
            case ast.Name(id=name):
                return _name(name)
            case ast.Constant(value=int() as value):
                return str(value)
            case ast.Dict():
                return r"\emptyset"
            case ast.Set(elts=members):
                return r"\{" + ", ".join(map(self.latex, members)) + r"\}"
            case ast.Subscript(value=whole, slice=place):
                return f"{{{self.latex(whole, _ATOM)}}}_{{{self.latex(place)}}}"
            case ast.ListComp(elt=entry, generators=[clause]):
                inner, limits = self.limits(clause)
                return rf"\left({inner.latex(entry)}\right)_{{{', '.join(limits)}}}"
        return prose(ast.unparse(node))

    def _binary(self, node: ast.BinOp) -> tuple[str, int]:
        left, op, right = node.left, node.op, node.right
        if self._sort(node) == COALITION and type(op) in _ON_COALITIONS:
            if self._sort(right) == PLAYER:  # S + i is S with i
                right = ast.Set([right])
            # These have no agreed ranks, so each brackets the others.
            sides = (self.latex(x, _PRODUCT) for x in (left, right))
            return f" {_ON_COALITIONS[type(op)]} ".join(sides), _SET_OPERATION
        if self._is_a_sum(node):
            return " ".join(self.summands(node)), _SUM
        if isinstance(op, ast.Div):
            return self._quotient(left, right)
        if isinstance(op, ast.FloorDiv):
            return rf"\left\lfloor \frac{{{self.latex(left)}}}{{{self.latex(right)}}} \right\rfloor", _ATOM
        if isinstance(op, ast.Pow):
            base = self.latex(left, _ATOM)
            return (
                f"{{{base}}}^{{{self.latex(right)}}}" if "^" in base else f"{base}^{{{self.latex(right)}}}",
                _POWER,
            )
        if isinstance(op, ast.Mod):
            return rf"{self.latex(left, _PRODUCT)} \bmod {self.latex(right, _FRACTION)}", _PRODUCT
        return self._product(self.latex(left, _PRODUCT), right)

    def _product(self, first: str, right: ast.expr) -> tuple[str, int]:
        """A big sum on the right needs no brackets. A dot stands where the factors would run together."""
        second, strength = self._with_strength(right)
        if strength < _BIG_SUM or second[0] in "+-":
            second, strength = _bracketed(second), _ATOM
        would_be_a_call = second.startswith(("(", r"\left(", r"\Bigl(")) and not re.search(
            r"[)\d!]$|rvert$", first
        )
        needs_a_dot = (
            would_be_a_call or second[0].isdigit() or (first[-1].isdigit() and second.startswith(r"\frac"))
        )
        sign = r"\cdot" if needs_a_dot else r"\,"
        return f"{first} {sign} {second}", min(strength, _PRODUCT)

    def _quotient(self, above: ast.expr, below: ast.expr) -> tuple[str, int]:
        """A big sum does not go over the line, and nor does a sign."""
        top, bottom = self.latex(above), self.latex(below)
        if re.search(r"\\(sum|prod)", top):
            return self._product(rf"\frac{{1}}{{{bottom}}}", above)
        if top.startswith("-") and not self._is_a_sum(above):
            return rf"-\frac{{{top[1:]}}}{{{bottom}}}", _PRODUCT
        return rf"\frac{{{top}}}{{{bottom}}}", _FRACTION

    def _call(self, node: ast.Call) -> tuple[str, int]:
        name = (
            node.func.id if isinstance(node.func, ast.Name) and node.func.id not in self._notation.own else ""
        )
        match node.args:
            case [ast.GeneratorExp() | ast.ListComp() as loop] if name in _BINDERS | _QUANTIFIERS:
                return self._binder(name, loop)
            case [argument] if name == "factorial":
                return f"{self.latex(argument, _ATOM)}!", _POWER
            case [premise, conclusion] if name in _CONNECTIVES:
                sides = (self.latex(x, _OR) for x in (premise, conclusion))
                return f" {_CONNECTIVES[name]} ".join(sides), _LAMBDA
        if not node.keywords and (symbol := SYMBOLS.get((name, len(node.args)))):

            def argument_at(place: re.Match[str]) -> str:
                return self.latex(node.args[int(place[1])], _ATOM if place[2] else _LAMBDA)

            is_a_statement = r"\text" in symbol.template or r"\in " in symbol.template
            return re.sub(r"<(\d)(!?)>", argument_at, symbol.template), _RELATION if is_a_statement else _ATOM
        arguments = [self.latex(x) for x in node.args]
        arguments += [f"{_name(k.arg or '')} = {self.latex(k.value)}" for k in node.keywords]
        return f"{self.latex(node.func, _ATOM)}({', '.join(arguments)})", _ATOM

    def _binder(self, name: str, loop: ast.GeneratorExp | ast.ListComp) -> tuple[str, int]:
        inner, signs = self, []
        for clause in loop.generators:
            inner, limits = inner.limits(clause)
            if name in _QUANTIFIERS:
                filters = r" \text{ with } " + ", ".join(limits[1:]) if limits[1:] else ""
                signs.append(rf"{_QUANTIFIERS[name]}\, {limits[0]}{filters}\,")
            else:
                under = limits[0] if len(limits) == 1 else r"\substack{" + r" \\ ".join(limits) + "}"
                signs.append(f"{_BINDERS[name]}_{{{under}}}")
        if name in _QUANTIFIERS:
            return rf"{' '.join(signs)}\colon {inner.latex(loop.elt)}", _LAMBDA
        return f"{' '.join(signs)} {inner.latex(loop.elt, _BIG_SUM)}", _BIG_SUM

    def limits(self, clause: ast.comprehension) -> tuple["_Writer", list[str]]:
        """The scope of a `for`, and what is said of its variable: its range, and then its filters."""
        name = self.latex(clause.target)
        match clause.iter:
            case ast.Call(func=ast.Name(id="subsets"), args=[whole, *sizes]):
                sort, span = COALITION, [rf"{name} \subseteq {self.latex(whole)}"]
                span += [rf"\lvert {name} \rvert = {self.latex(x)}" for x in sizes]
            case ast.Call(func=ast.Name(id="range"), args=[*start, stop]):
                sort, span = (
                    "",
                    [rf"{self.latex(start[0]) if start else 0} \le {name} < {self.latex(stop)}"],
                )
            case members:
                sort, span = PLAYER, [rf"{name} \in {self.latex(members)}"]
        inner = self._binding(getattr(clause.target, "id", ""), sort)
        for test in clause.ifs:
            match test:
                case ast.BoolOp(op=ast.And(), values=parts):
                    span += [inner.latex(x, _RELATION) for x in parts]
                case _:
                    span.append(inner.latex(test))
        return inner, span


def _bracketed(text: str) -> str:
    """TeX cannot break a line between brackets that grow, so a long formula gets fixed ones."""
    if not _TALL.search(text):
        return f"({text})"
    return rf"\left({text}\right)" if len(text) < _LONGEST_UNBROKEN else rf"\Bigl({text}\Bigr)"


def _name(name: str) -> str:
    if not name.isascii():
        return f"{{{prose(name)}}}"
    if fact := re.fullmatch(r"fact([0-9]+)", name):
        return rf"\operatorname{{fact}}_{{{fact[1]}}}"
    match = _SUBSCRIPTED.fullmatch(name)
    if match is None:
        return r"\operatorname{" + name.replace("_", r"\_") + "}"
    letter, subscript = match[1], match[2] or match[3]
    return f"{letter}_{{{subscript}}}" if subscript else letter


def _decimal(written: str) -> tuple[str, int]:
    digits, _, exponent = written.replace("_", "").lower().partition("e")
    return (rf"{digits} \cdot 10^{{{int(exponent)}}}", _PRODUCT) if exponent else (digits, _ATOM)
