"""A claim for a fixed n in SMT-LIB, so that a solver can give a second opinion.

The translation uses neither the kernel's polynomials nor its symmetry: every placement is written out.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from gametheory.cube.bitmasks import positions
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import (
    BINDERS,
    COALITION,
    GAME,
    NUMBER,
    PLAYER,
    TRUTH,
    Budget,
    Claim,
    Evaluator,
    Term,
    Values,
    combination,
    inlined,
    placements,
    representatives,
)
from gametheory.prover.inputs import Definitions, Texts, read_budget, read_claim, read_size

_MOST_PLAYERS = 10
_MOST_NAMES = 1 << 20
_MOST_STEPS = 1 << 26  # about a minute
_TRIAL_STEPS = 20_000
_MARGIN = 1.5  # growth slows with n, so its extrapolation errs on the high side
_OPERATORS = {
    "+": "+",
    "-": "-",
    "*": "*",
    "/": "/",
    "==": "=",
    "<": "<",
    "<=": "<=",
    "not": "not",
    "iff": "=",
}


def smtlib(
    statement: str, /, *, n: int, given: Texts = (), define: Definitions = None, time_limit: float = 60.0
) -> str:
    """An SMT-LIB script that is `unsat` exactly when the claim holds for `n` players.

    The script does not test that the claim is defined: in SMT-LIB, x / 0 is some real. One that would be
    too long, or that takes over `time_limit` seconds to write, raises `LimitError`.
    """
    claim, n, budget = (
        read_claim(statement, given, define),
        read_size(n, _MOST_PLAYERS),
        read_budget(time_limit),
    )
    inlined(claim.whole, {}, claim.reader, budget)  # holds the claim to its limits on size
    _require_modest(claim, n, budget)
    return "\n".join(["(set-logic ALL)", *_written(claim, n, budget).lines, "(check-sat)", ""])


def _written(claim: Claim, n: int, budget: Budget) -> "_Script":
    script = _Script(Evaluator([1 << i for i in range(n)], budget))
    unknowns = {x.data: script.unknown(x) for x in claim.free if x.sort in (GAME, NUMBER)}
    names = [x for x in claim.free if x.sort in (PLAYER, COALITION)]
    cases = placements(names, script.evaluator.classes, budget)
    holds = script.joined("and", [script.value(claim.whole, unknowns | case) for case in cases])
    script.lines.append(f"(assert (not {_literal(holds)}))")
    return script


def _require_modest(claim: Claim, n: int, budget: Budget) -> None:
    """Write the script for a few players, and refuse at once if its growth clearly passes a limit by n."""
    sizes: list[tuple[int, int]] = []  # the terms and the steps, for 1, 2, ... players
    while not sizes or sizes[-1][1] < _TRIAL_STEPS:
        if len(sizes) + 1 == n:
            return
        try:
            script = _written(claim, len(sizes) + 1, budget)
        except ClaimError:  # it may be defined for n all the same
            return
        sizes.append((len(script.lines), script.steps))
    if len(sizes) < 2:
        return
    for before, last, most in zip(sizes[-2], sizes[-1], (_MOST_NAMES, _MOST_STEPS), strict=True):
        if last * (last / before) ** (n - len(sizes)) > _MARGIN * most:
            raise _too_long()


def _too_long() -> LimitError:
    return LimitError(
        f"The script passes the limit of {_MOST_NAMES:,} terms or {_MOST_STEPS:,} operations. "
        "Try fewer players."
    )


def _literal(value: Any) -> str:
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else str(value).lower()
    size = Fraction(abs(value))
    text = f"{size.numerator}.0" if size.denominator == 1 else f"(/ {size.numerator}.0 {size.denominator}.0)"
    return f"(- {text})" if value < 0 else text


class _Script:
    """A value is a Python number, truth value or bitmask where it is known, and else a name in the script."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.lines: list[str] = []
        self.steps = 0
        self._names: dict[str, str] = {}
        self._largest_of: dict[str, Sequence[Any]] = {}

    def unknown(self, name: Term) -> Any:
        masks = range(self.evaluator.everyone + 1) if name.sort == GAME else []
        symbols = [f"|{name.data}({' '.join(map(str, positions(mask)))})|" for mask in masks] or [
            f"|{name.data}|"
        ]
        self.lines += [f"(declare-const {symbol} Real)" for symbol in symbols]
        return symbols.__getitem__ if masks else symbols[0]

    def _applied(self, operator: str, sort: str, *args: Any) -> str:
        text = f"({operator} {' '.join(map(_literal, args))})"
        if text not in self._names:
            if len(self._names) >= _MOST_NAMES:
                raise _too_long()
            self._names[text] = f"t{len(self._names)}"
            self.lines.append(
                f"(define-fun {self._names[text]} () {'Bool' if sort == TRUTH else 'Real'} {text})"
            )
        return self._names[text]

    def joined(self, op: str, parts: Sequence[Any]) -> Any:
        if not any(isinstance(x, str) for x in parts):
            if op == "+":
                return combination((1, x) for x in parts)
            return all(parts) if op == "and" else any(parts)
        return parts[0] if len(parts) == 1 else self._applied(op, NUMBER if op == "+" else TRUTH, *parts)

    def value(self, term: Term, values: Values) -> Any:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise _too_long()
        self.evaluator.budget.tick()
        op, args = term.op, term.args
        if op == "variable":
            return values[term.data]
        if op == "let":
            return self.value(args[2], {**values, args[0].data: self.value(args[1], values)})
        if op == "lambda":
            return lambda mask: self.value(args[1], {**values, args[0].data: mask})
        if op in BINDERS:
            return self._bound(
                term, [(self.value(args[-1], at), test) for at, test in self._points(args[:-1], values)]
            )
        if op == "if":
            if isinstance(test := self.value(args[0], values), bool):
                return self.value(args[1 if test else 2], values)
            if term.sort not in (NUMBER, TRUTH):
                raise ClaimError(f"SMT-LIB export cannot let a game's value choose a {term.sort}.")
            return self._applied("ite", term.sort, test, *(self.value(x, values) for x in args[1:]))
        parts = []
        for argument in args:
            parts.append(self.value(argument, values))
            if op in ("and", "or") and parts[-1] is (op == "or"):
                return parts[-1]
        return self.joined(op, parts) if op in ("and", "or") else self._operation(term, parts)

    def _operation(self, term: Term, args: Sequence[Any]) -> Any:
        op = term.op
        if not any(isinstance(x, str) for x in args):
            return self.evaluator.applied(term, *args)
        if op == "<=" and args[0] in self._largest_of:  # solvers split on a max, and need not here
            return self.joined(
                "and", [self._applied(op, TRUTH, x, args[1]) for x in self._largest_of[args[0]]]
            )
        if op in _OPERATORS:
            return self._applied(_OPERATORS[op], term.sort, *args)
        if op in ("abs", "min", "max"):
            return self._extreme(op, [args[0], self._applied("-", NUMBER, args[0])] if op == "abs" else args)
        if op == "**" and not isinstance(args[1], str) and args[1].denominator == 1 and abs(args[1]) < 100:
            product = self._applied("*", NUMBER, 1, 1, *[args[0]] * abs(int(args[1])))
            return product if args[1] >= 0 else self._applied("/", NUMBER, 1, product)
        raise ClaimError(f"SMT-LIB export cannot put a game's value or a real under {op}.\n{term.place}")

    def _extreme(self, op: str, options: Sequence[Any]) -> Any:
        best = options[0]
        for x in options[1:]:
            best = self._applied(
                "ite", NUMBER, self._applied("<=" if op == "min" else ">=", TRUTH, best, x), best, x
            )
        if op != "min" and len(options) > 1:
            self._largest_of[best] = options
        return best

    def _points(self, clauses: Sequence[Term], values: Values) -> Iterator[tuple[Values, Any]]:
        if not clauses:
            yield values, True
        elif clauses[0].op == "for":
            bound, domain = clauses[0].args
            for mask, _ in representatives(bound.sort, self.value(domain, values), self.evaluator.classes):
                self.evaluator.budget.tick()
                yield from self._points(clauses[1:], {**values, bound.data: mask})
        elif (test := self.value(clauses[0], values)) is not False:
            yield from (
                (at, self.joined("and", [test, rest])) for at, rest in self._points(clauses[1:], values)
            )

    def _bound(self, term: Term, items: Sequence[tuple[Any, Any]]) -> Any:
        if term.op in ("min_over", "max_over"):
            if not items or any(test is not True for _, test in items):
                raise ClaimError(
                    f"SMT-LIB export needs a min or max over a known, non-empty range.\n{term.place}"
                )
            return self._operation(
                Term("min" if term.op == "min_over" else "max", NUMBER), [x for x, _ in items]
            )
        op, neutral = {"sum": ("+", 0), "all": ("and", True), "any": ("or", False)}[term.op]
        return self.joined(
            op,
            [x if test is True else self._applied("ite", term.sort, test, x, neutral) for x, test in items],
        )
