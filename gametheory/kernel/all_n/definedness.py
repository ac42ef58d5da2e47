"""Showing, for all n, that no operation is undefined at a point that it reaches."""

from collections.abc import Iterable

from gametheory.kernel.all_n.goals import Goal, goals_of
from gametheory.kernel.all_n.normal_form import constant_of
from gametheory.kernel.all_n.polarisation import Identity
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language.inlining import Path
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import (
    PLAYER,
    Term,
    condition_of,
    is_combinatorial,
    logic,
    named,
    negated,
    number,
    replaced,
    signature,
)

_ZERO = number(0)
_KEEP_INTEGERS = ("+", "-", "*", "%", "abs", "min", "max")


class Definedness:
    """Remembers what it has shown, since the same weights recur throughout a claim."""

    def __init__(self, reader: Reader, budget: Budget) -> None:
        self._reader, self._budget = reader, budget
        self._known: dict[str, bool] = {}

    def require(self, partial: Iterable[tuple[Path, Term]]) -> None:
        for path, term in partial:
            if not self._is_defined(term, path):
                raise Stuck(f"this operation was not shown to be defined for all n\n{term.place}")

    def _is_defined(self, term: Term, path: Path) -> bool:
        op, args = term.op, term.args
        if op in ("min_over", "max_over"):  # the range has a point if each clause has a first choice
            for k, clause in enumerate(args[:-1]):
                if clause.op != "for":
                    return False
                before = (*path, *map(condition_of, args[:k]))
                if clause.args[0].sort == PLAYER and not self._shown(
                    negated(logic("empty", clause.args[1])), before
                ):
                    return False
            return True
        if op in ("/", "//", "%"):
            return self._is_nonzero(args[1], path)
        if op == "**":
            return _is_integer(args[1]) and (
                bool(constant_of(args[0]))
                or self._shown(logic("<=", _ZERO, args[1]), path)
                or self._is_nonzero(args[0], path)
            )
        return all(map(_is_integer, args)) and self._shown(logic("<=", _ZERO, args[0]), path)

    def _is_nonzero(self, term: Term, path: Path) -> bool:
        op, args = term.op, term.args
        if op == "factorial":
            return True
        if op in ("*", "/", "**"):
            return all(self._is_nonzero(x, path) for x in args[: 2 if op == "*" else 1])
        if op == "binomial":
            return self._shown(logic("and", logic("<=", _ZERO, args[1]), logic("<=", args[1], args[0])), path)
        signs = (logic("<", _ZERO, term), logic("<", term, _ZERO), negated(logic("==", term, _ZERO)))
        return any(self._shown(sign, path) for sign in signs)

    def _shown(self, term: Term, path: Path) -> bool:
        """Whether a combinatorial term follows from the path. Fewer conditions are tried first."""
        if not is_combinatorial(term):
            return False
        conditions = [x for x in _conjuncts(path) if is_combinatorial(x)]
        attempts: list[list[Term]] = [[]]
        reached = term.free
        while (near := [x for x in conditions if x.free & reached or not x.free]) != attempts[-1]:
            attempts.append(near)
            reached = reached.union(*(x.free for x in near))
        return any(self._follows(logic("or", *map(negated, x), term)) for x in (*attempts, conditions))

    def _follows(self, term: Term) -> bool:
        key = signature(term)
        if key not in self._known:
            # The variables of enclosing binders are free here, and must not look bound.
            term = replaced(term, {x: named(x.data.replace("'", "#"), x.sort) for x in term.free})
            try:
                self._known[key] = all(
                    goal.relation != "!="
                    and Identity(goal.slack, goal.conditions, self._reader, self._budget).holds(
                        goal.relation, []
                    )
                    for goal in goals_of(term, Goal(tuple(term.free)), self._budget)
                )
            except Stuck:
                self._known[key] = False
        return self._known[key]


def _conjuncts(terms: Iterable[Term]) -> list[Term]:
    return [x for term in terms for x in (_conjuncts(term.args) if term.op == "and" else [term])]


def _is_integer(term: Term) -> bool:
    op, args = term.op, term.args
    if (value := constant_of(term)) is not None:
        return value.denominator == 1
    if op in ("if", "sum", "min_over", "max_over"):
        return all(map(_is_integer, args[1:] if op == "if" else args[-1:]))
    if op == "**":
        return _is_integer(args[0]) and (constant_of(args[1]) or -1) > 0
    return op in ("len", "factorial", "binomial", "//") or (
        op in _KEEP_INTEGERS and all(map(_is_integer, args))
    )
