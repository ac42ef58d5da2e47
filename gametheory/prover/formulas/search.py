"""Guessing a short formula for a linear expression in a basis."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import (
    BASIS_GAMES,
    COALITION,
    EVERYONE,
    GAME,
    NUMBER,
    PLAYER,
    TRUTH,
    Budget,
    Claim,
    Evaluator,
    Identity,
    Obligations,
    Source,
    Stuck,
    Term,
    Undefined,
    Values,
    basis_coalition,
    inlined,
    logic,
    named,
    placements,
    refined,
    subterms,
    variables,
)
from gametheory.prover.all_n.basis_games import on_basis_game
from gametheory.prover.formulas.covers import cover, mask_of
from gametheory.prover.report.printing import text_of

_MOST_POINTS = 250
_MOST_TIDIED = 4


class _Piece(NamedTuple):
    """A coefficient, as a SymPy expression, where some conditions hold."""

    conditions: tuple[str, ...]
    coefficient: Any


class FormulaSearch:
    """For the left side of `claim`. Coefficients are sampled at small n, and matched to closed forms."""

    def __init__(self, claim: Claim, basis: str, budget: Budget) -> None:
        self.claim, self._basis, self._budget = claim, basis, budget
        self._term: Term = inlined(claim.conclusion.args[0], {}, claim.reader, budget)
        self._conditions = logic("and")
        self._games = variables(self._term, sorts=(GAME,))
        taken = {x.written for x in claim.free} | {head.partition("(")[0] for head in claim.define}
        self._set = named(
            next(x for k in range(50) for stem in "TSRU" if (x := f"{stem}{k or ''}") not in taken), COALITION
        )
        if _degree(self._term) > 1:
            raise ClaimError("derive needs an expression that is linear in its games, and this one is not.")

    def formulas(self) -> Iterator[str]:
        """A closed formula if there is one, and then one that leaves the coefficients as sums."""
        unclosed = self._unclosed()  # while there is still time
        with suppress(Stuck, LimitError):
            conditions = Obligations(self.claim, self._budget).goals[0].conditions
            self._conditions = logic("and", *conditions)
            identity = Identity(self._term, conditions, self.claim.reader, self._budget)
            fitted = {game.data: self._pieces(identity, game) for game in self._games}
            parts = [*self._sums(fitted), *(_guarded(x, "") for x in self._pieces(identity, None))]
            yield " + ".join(parts).replace("+ -", "- ") or "0"
        yield unclosed

    def _unclosed(self) -> str:
        reader, t = self.claim.reader, self._set.data

        def value_at(game: Term | None) -> str:
            return text_of(on_basis_game(self._term, game, self._basis, t, reader, self._budget), above=10)

        rest = value_at(None) if _degree(self._term, least=True) < 1 else ""
        less = f" - {rest}" * bool(rest)
        sums = (
            f"sum(({value_at(x)}{less}) * {self._entry(x.data, t)} for {t} in subsets(N))"
            for x in self._games
        )
        return " + ".join([*sums, *[rest] * bool(rest)])

    def _entry(self, game: str, coalition: str) -> str:
        if self._basis == "set":
            return f"({game})({coalition})" if " " in game else f"{game}({coalition})"
        return f"{self._basis}({game}, {coalition})"

    def _sums(self, fitted: dict[str, list[_Piece]]) -> Iterator[str]:
        from gametheory.prover.formulas.coefficients import as_text

        t = self._set.data
        merged: dict[_Piece, str] = {}
        for game, pieces in fitted.items():
            for piece in pieces:
                if (flipped := piece._replace(coefficient=-piece.coefficient)) in merged:
                    merged[flipped] += f" - {game}"
                else:
                    merged[piece] = f"{merged[piece]} + {game}" if piece in merged else game
        for (conditions, coefficient), game in merged.items():
            if at := next((x.removeprefix(f"{t} == ") for x in conditions if x.startswith(f"{t} == ")), None):
                single = _guarded(
                    _Piece(tuple(x for x in conditions if x != f"{t} == {at}"), coefficient),
                    self._entry(game, "\0"),
                )
                yield _with_name(single, t, f"({at})" if " " in at and at[0] != "{" else at).replace("\0", at)
                continue
            scale, rest = coefficient.as_independent(
                *(x for x in coefficient.free_symbols if t in x.name), as_Add=False
            )
            if any(
                str(x.as_base_exp()[0]) != "(-1)" and not x.as_base_exp()[0].is_Rational
                for x in scale.as_ordered_factors()
            ):  # it could be undefined
                scale, rest = coefficient.as_coeff_Mul()
            tests = f" if {' and '.join(conditions)}" * bool(conditions)
            yield as_text(scale, f"sum({as_text(rest, self._entry(game, t))} for {t} in subsets(N){tests})")

    def _points(self, names: Sequence[Term]) -> list[tuple[Values, Evaluator]]:
        """Placements on a few players, with arbitrary values for the reals."""
        reals = {
            x.data: Fraction(7 + 4 * k, 3 + 2 * k)
            for k, x in enumerate(variables(self._term, sorts=(NUMBER,)))
        }
        points = []
        for n in range(1, 9):
            for placement in placements(names, [(1 << n) - 1], self._budget):
                evaluator = Evaluator(refined([(1 << n) - 1], placement.values()), self._budget)
                points += [(placement | reals, evaluator)] * evaluator.value(self._conditions, placement)
            if len(points) > _MOST_POINTS:
                break
        return points

    def _value(self, game: Term | None, values: Values, evaluator: Evaluator) -> Any:
        """The coefficient of one game's basis game, or for None the part without games."""
        games = {x.data: lambda _: 0 for x in self._games}
        rest = evaluator.value(self._term, values | games)
        if game is None:
            return rest
        basis_game = partial(BASIS_GAMES[self._basis], values[self._set.data])
        return evaluator.value(self._term, values | games | {game.data: basis_game}) - rest

    def _pieces(self, identity: Identity, game: Term | None) -> list[_Piece]:
        from gametheory.prover.formulas import coefficients

        names = [*identity.names, *[self._set] * bool(game)]
        points = self._points(names)
        wanted = [self._value(game, *point) for point in points]
        if not any(wanted):
            return []
        coalitions = {x: x.data for x in identity.names if x.sort == COALITION} | (
            {basis_coalition(0): self._set.data} if game else {}
        )
        closed_forms = identity.closed_forms((game.data,) if game else (), self._basis)
        rough: dict[Any, None] = {}
        for frame, _, closed in closed_forms:
            for candidate in coefficients.candidates(frame, closed, coalitions):
                self._budget.tick()
                rough[candidate] = None
        values = {x: self._column(coefficients.as_text(x), NUMBER, points) for x in rough if x}
        tests = {text: mask_of(self._column(text, TRUTH, points)) for text in self._literals(names, game)}
        try:
            found = list(
                cover(
                    wanted,
                    {x: y for x, y in values.items() if not coefficients.mixes_signs(x)},
                    tests,
                    self._budget,
                )
            )
        except Stuck:
            found = list(cover(wanted, values, tests, self._budget))
        pieces = []
        for conditions, region, options in found:
            self._budget.tick()
            shortest = sorted(options, key=lambda x: len(str(x)))[:_MOST_TIDIED]
            forms = {coefficients.as_text(y): y for x in shortest for y in (x, *coefficients.tidied(x))}
            inside = [k for k in range(len(points)) if region >> k & 1]
            right, there = [values[options[0]][k] for k in inside], [points[k] for k in inside]
            forms[str(right[0])] = coefficients.constant(right[0])
            text = next(
                x for x in sorted(forms, key=lambda x: (len(x), x)) if self._column(x, NUMBER, there) == right
            )
            pieces.append(_Piece(conditions, forms[text]))
        return pieces

    def _column(self, text: str, sort: str, points: Sequence[tuple[Values, Evaluator]]) -> list[Any]:
        try:
            term = self.claim.reader.read(Source(text, "A candidate"), sort)
        except ClaimError:
            return [None] * len(points)
        column: list[Any] = []
        for values, evaluator in points:
            self._budget.tick()
            try:
                column.append(evaluator.value(term, values))
            except Undefined:
                column.append(None)
        return column

    def _literals(self, names: Sequence[Term], game: Term | None) -> Iterator[str]:
        players, sets = ([x.data for x in names if x.sort == sort] for sort in (PLAYER, COALITION))
        t = self._set.data
        if game:
            used = (x for x in subterms(self._term) if x.sort == COALITION and x.free <= set(names))
            places = list(
                dict.fromkeys(["{}", *map(text_of, [EVERYONE, *used]), *(f"{{{i}}}" for i in players)])
            )
            yield from (f"{t} == {x}" for x in places)
        yield from (f"{i} {op} {s}" for op in ("in", "not in") for i in players for s in reversed(sets))
        yield from (f"{i} {op} {j}" for op in ("==", "!=") for i, j in combinations(players, 2))
        if game:
            yield from (
                shape.format(t, x) for shape in ("{1} <= {0}", "{0} <= {1}", "{0} != {1}") for x in places
            )
            yield from (f"{t} & {x} {op} {{}}" for op in ("==", "!=") for x in sets[:-1])
            yield from (f"not {x} <= {t}" for x in sets[:-1])
        sizes = [
            *(f"len({x})" for x in reversed(sets)),
            "n",
            *(f"len({a} {op} {b})" for a, b in combinations(reversed(sets), 2) for op in "&-"),
        ]
        yield from (f"{size} % 2 == {r}" for size in sizes for r in (1, 0))
        yield from (
            f"{size} {op} {k}"
            for size in sizes[: len(sets) + 1]
            for op in ("==", ">", "<=")
            for k in range(6)
        )


def _degree(term: Term, least: bool = False) -> float:
    """The term's degree in its games, or the least of its products' degrees."""
    op, pick = term.op, min if least else max
    degrees = [_degree(x, least) for x in term.args]
    if op == "at" or (op == "number" and not term.data and least):
        return 1 if op == "at" else 2
    if op in ("+", "-") or (op == "if" and not _degree(term.args[0])):
        return pick(degrees[op == "if" :])
    if op == "*" or (
        op in ("/", "sum") and not any(map(_degree, term.args[1:] if op == "/" else term.args[:-1]))
    ):
        return sum(degrees) if op == "*" else degrees[0 if op == "/" else -1]
    return 2 * (not least and any(degrees))


def _guarded(piece: _Piece, times: str) -> str:
    from gametheory.prover.formulas.coefficients import as_text

    text = as_text(piece.coefficient, times)
    return f"({text} if {' and '.join(piece.conditions)} else 0)" if piece.conditions else text


def _with_name(text: str, name: str, replacement: str) -> str:
    return re.sub(rf"\b{name}\b", replacement, text)
