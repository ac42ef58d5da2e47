"""Terms as text in the claim language."""

from collections.abc import Mapping

from gametheory.kernel import BINDERS, COALITION, EVERYONE, Term

_INFIX = {
    "or": ("or", 2), "and": ("and", 3), "<": ("<", 5), "<=": ("<=", 5), "==": ("==", 5),
    "union": ("|", 6), "symmetric_difference": ("^", 7), "intersection": ("&", 8), "difference": ("-", 9), "+": ("+", 9), "-": ("-", 9),
    "*": ("*", 10), "/": ("/", 10), "//": ("//", 10), "%": ("%", 10), "**": ("**", 12),
}  # fmt: skip
_ATOM = 13


def text_of(term: Term, names: Mapping[Term, str] | None = None, above: int = 0) -> str:
    """An inlined term. A bound variable goes by the name that it was written with, unless `names` has one."""
    text, strength = _text(term, names or {})
    return f"({text})" if strength < above else text


def _text(term: Term, names: Mapping[Term, str]) -> tuple[str, int]:
    op, args = term.op, term.args

    def inner(x: Term, above: int = 0) -> str:
        return text_of(x, names, above)

    if op == "variable":
        return names.get(term, term.written), _ATOM
    if op == "number":
        return str(term.data), _ATOM if term.data.denominator == 1 and term.data >= 0 else 10
    if op == "everyone" or (op == "len" and args[0] == EVERYONE):
        return "N" if op == "everyone" else "n", _ATOM
    if op == "set":
        return "{" + ", ".join(map(inner, args)) + "}", _ATOM
    if op == "*" and args[0].op == "number" and args[0].data == -1:
        return f"-{inner(args[1], 11)}", 11
    if op == "-" and args[0].op == "number" and not args[0].data:
        return f"-{inner(args[1], 11)}", 11
    if op == "-" and args[1].op == "number" and not args[1].data:
        return _text(args[0], names)
    if op in _INFIX:
        symbol, strength = _INFIX[op]
        least = 10 if term.sort == COALITION else strength  # few readers know how Python ranks | & ^
        parts = [inner(x, least + (k > 0 or op == "**")) for k, x in enumerate(args)]
        return (symbol if op == "**" else f" {symbol} ").join(parts), strength
    if op == "empty" or (op == "not" and args[0].op == "empty"):
        return _emptiness(args[0] if op == "empty" else args[0].args[0], op == "empty", names), 4
    if op == "not":
        return f"not {inner(args[0], 6)}", 4
    if op == "if":
        return f"{inner(args[1], 2)} if {inner(args[0], 2)} else {inner(args[2], 1)}", 1
    if op in BINDERS:
        return _binder(term, names), _ATOM
    name, rest = (
        (inner(args[0]), args[1:]) if op == "at" else (f"fact{term.data + 1}" if op == "fact" else op, args)
    )
    return f"{name}({', '.join(map(inner, rest))})", _ATOM


def _emptiness(coalition: Term, holds: bool, names: Mapping[Term, str]) -> str:
    if coalition.op not in ("difference", "symmetric_difference"):
        return f"{text_of(coalition, names)} {'==' if holds else '!='} {{}}"
    part, whole = (text_of(x, names) for x in coalition.args)
    if coalition.op == "symmetric_difference":
        return f"{part} {'==' if holds else '!='} {whole}"
    if coalition.args[0].op == "set" and len(coalition.args[0].args) == 1:
        return f"{part[1:-1]} {'in' if holds else 'not in'} {whole}"
    return f"{part} <= {whole}" if holds else f"not {part} <= {whole}"


def _binder(term: Term, names: Mapping[Term, str]) -> str:
    clauses = []
    for clause in term.args[:-1]:
        if clause.op == "for":
            bound, domain = clause.args[0], text_of(clause.args[1], names, 2)
            names = with_names([bound], term, names)
            clauses.append(
                f"for {names[bound]} in {f'subsets({domain})' if bound.sort == COALITION else domain}"
            )
        else:
            clauses.append(f"if {text_of(clause, names, 2)}")
    return f"{term.written}({text_of(term.args[-1], names)} {' '.join(clauses)})"


def with_names(bound: list[Term], scope: Term, names: Mapping[Term, str]) -> dict[Term, str]:
    """`names`, and for each of `bound` a name that nothing else in `scope` has."""
    chosen = dict(names)
    for x in bound:
        taken = {"N", "n", *chosen.values(), *(y.data for y in scope.free)}
        stem = x.written
        chosen[x] = next(name for k in range(len(taken) + 1) if (name := f"{stem}{k or ''}") not in taken)
    return chosen
