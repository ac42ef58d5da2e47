"""Rid a term of `let` and `lambda`, so that games occur only as a free name at a coalition."""

from collections.abc import Callable, Mapping
from typing import Any

from gametheory.kernel.budget import Budget, require_few
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    BINDERS,
    GAME,
    MOST_NODES,
    Term,
    arithmetic,
    choice,
    condition_of,
    negated,
)

Path = tuple[Term, ...]  # the conditions under which a point is reached
Game = Callable[[Term, Path], Term]

_PARTIAL = ("/", "//", "%", "**", "factorial", "binomial", "min_over", "max_over")


class Inliner:
    """Substitutes arguments, and lists in `partial` each operation reached that could be undefined."""

    def __init__(self, reader: Reader, budget: Budget) -> None:
        self.partial: list[tuple[Path, Term]] = []
        self._reader, self._budget = reader, budget

    def inlined(self, term: Term, values: Mapping[Term, Any], path: Path = ()) -> Any:
        """A term, or for a game a `Game`. `values` holds the same for some of the free variables."""
        self._budget.tick()
        op, args = term.op, term.args
        if op == "variable":
            if term in values or term.sort != GAME:
                return values.get(term, term)
            return lambda coalition, _: arithmetic("at", term, coalition)
        if op == "let":
            return self.inlined(args[2], {**values, args[0]: self.inlined(args[1], values, path)}, path)
        if op == "lambda":
            return lambda coalition, there: self.inlined(args[1], {**values, args[0]: coalition}, there)
        if op == "at":
            return self.inlined(args[0], values, path)(self.inlined(args[1], values, path), path)
        if op == "if":
            return self._choice(term, values, path)
        done, inner = [], path
        for part in args:
            if part.op == "for":
                bound, domain = part.args
                fresh = self._reader.fresh(bound.data, bound.sort)
                done.append(part.rebuilt(fresh, self.inlined(domain, values, inner)))
                values = {**values, bound: fresh}
            else:
                done.append(self.inlined(part, values, inner))
            if op in ("and", "or") or (op in BINDERS and len(done) < len(args)):
                inner += (negated(done[-1]) if op == "or" else condition_of(done[-1]),)
        result = term.rebuilt(*done) if args else term
        if op in _PARTIAL:
            self.partial.append((path, result))
            require_few(len(self.partial), MOST_NODES)
        return result

    def _choice(self, term: Term, values: Mapping[Term, Any], path: Path) -> Any:
        test = self.inlined(term.args[0], values, path)
        yes = self.inlined(term.args[1], values, (*path, test))
        no = self.inlined(term.args[2], values, (*path, negated(test)))
        if term.sort != GAME:
            return choice(test, yes, no)
        return lambda s, there: choice(test, yes(s, (*there, test)), no(s, (*there, negated(test))))
