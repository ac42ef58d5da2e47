"""Guess a closed formula: sample its coefficients at small n, and match them to the kernel's closed forms."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from gametheory.cube.bitmasks import positions
from gametheory.errors import ClaimError
from gametheory.kernel.all_n.summation import Identity, basis_name
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.fixed_n import BASIS_GAMES, Evaluator, Undefined, Values, placements, refined
from gametheory.kernel.language import COALITION, NUMBER, TRUTH, Source, Term, logic, variables
from gametheory.prover.deriving.expressions import Expression
from gametheory.prover.formulas import coefficients
from gametheory.prover.formulas.conditions import Condition, Conditions, Place
from gametheory.prover.formulas.covers import Patch, cover, points_where
from gametheory.prover.formulas.writing import Summand, as_text, product_text, sum_text
from gametheory.prover.tactics.problems import Problem
from gametheory.prover.tactics.search import Guidance

_MOST_PLAYERS = 8
_MOST_POINTS = 250
_MOST_TIDIED = 4


class _Point(NamedTuple):
    """Values for all the names but the games, and an evaluator for that number of players."""

    values: Values
    evaluator: Evaluator


class _Piece(NamedTuple):
    """A coefficient, as a SymPy expression, where some conditions hold."""

    conditions: tuple[Condition, ...]
    coefficient: Any


def closed_formula(expression: Expression, budget: Budget) -> str:
    """A formula that agrees with the expression at the samples. Raises `Stuck` if none is short."""
    fit = _Fit(expression, budget)
    shared = _shared({game.data: fit.pieces(game) for game in expression.games})
    summands = [fit.summand(piece, games) for piece, games in shared.items()]
    for piece in fit.pieces(None):
        summands.append(_guarded(product_text(piece.coefficient), piece.conditions))
    return sum_text(summands)


def _shared(pieces_by_game: dict[str, list[_Piece]]) -> dict[_Piece, list[Summand]]:
    """Each piece with the games that have it up to its sign, so that c * vA - c * vB is c * (vA - vB)."""
    shared: dict[_Piece, list[Summand]] = {}
    for game, pieces in pieces_by_game.items():
        for piece in pieces:
            negated = _Piece(piece.conditions, -piece.coefficient)
            if negated in shared:
                shared[negated].append(Summand(game, is_negative=True))
            else:
                shared.setdefault(piece, []).append(Summand(game))
    return shared


def _conjunction(conditions: Sequence[Condition]) -> str:
    return " and ".join(x.text for x in conditions)


def _guarded(summand: Summand, conditions: Sequence[Condition]) -> Summand:
    if not conditions:
        return summand
    return Summand(f"({sum_text([summand])} if {_conjunction(conditions)} else 0)")


class _Fit:
    """Fits one expression. Where a method takes a `game`, None stands for the part that has no game."""

    def __init__(self, expression: Expression, budget: Budget) -> None:
        self._expression, self._budget = expression, budget
        self._running: str = expression.running.data
        given = next(Problem(expression.claim, None, Guidance(), budget).goals()).conditions
        self._given = logic("and", *given)
        self._identity = Identity(expression.term, given, budget)
        self._coalitions = [x for x in self._identity.names if x.sort == COALITION]
        self._conditions = Conditions(expression.term, self._identity.names)

    def pieces(self, game: Term | None) -> list[_Piece]:
        """Pieces that add up to the coefficient of the game's basis game, at every sample."""
        points = self._points(game)
        wanted = [self._value(game, point) for point in points]
        if not any(wanted):
            return []
        columns = {x: self._column(as_text(x), NUMBER, points) for x in self._candidates(game)}
        conditions = self._conditions.listed(self._running if game else None)
        tests = {x: points_where(self._column(x.text, TRUTH, points)) for x in conditions}
        readable = {x: column for x, column in columns.items() if not coefficients.mixes_signs(x)}
        try:
            patches = list(cover(wanted, readable, tests, self._budget))
        except Stuck:
            patches = list(cover(wanted, columns, tests, self._budget))
        return [_Piece(x.conditions, self._shortest(x, columns[x.formulas[0]], points)) for x in patches]

    def _points(self, game: Term | None) -> list[_Point]:
        """The placements on a few players that meet the hypotheses, with arbitrary values for the reals."""
        names = list(self._identity.names)
        if game:
            names.append(self._expression.running)
        reals = variables(self._expression.term, sorts=(NUMBER,))
        arbitrary = {x.data: Fraction(7 + 4 * k, 3 + 2 * k) for k, x in enumerate(reals)}
        points = []
        for n in range(1, _MOST_PLAYERS + 1):
            everyone = (1 << n) - 1
            for placement in placements(names, [everyone], self._budget):
                evaluator = Evaluator(refined([everyone], placement.values()), self._budget)
                if evaluator.value(self._given, placement):
                    points.append(_Point(placement | arbitrary, evaluator))
            if len(points) > _MOST_POINTS:
                break
        return points

    def _value(self, game: Term | None, point: _Point) -> Any:
        """L(e_T) - L(0), or for None just L(0), where L is the expression."""
        term = self._expression.term
        all_zero = point.values | {x.data: lambda _: 0 for x in self._expression.games}
        at_zero = point.evaluator.value(term, all_zero)
        if game is None:
            return at_zero
        basis_game = partial(BASIS_GAMES[self._expression.basis], point.values[self._running])
        return point.evaluator.value(term, all_zero | {game.data: basis_game}) - at_zero

    def _candidates(self, game: Term | None) -> list[Any]:
        """The distinct expressions, other than 0, that the closed forms suggest."""
        names = {x: x.data for x in self._coalitions}
        if game:
            names[basis_name(0)] = self._running
        games = (game.data,) if game else ()
        found = []
        for frame, _, closed in self._identity.closed_forms(games, self._expression.basis):
            for candidate in coefficients.candidates(frame, closed, names):
                self._budget.tick()
                found.append(candidate)
        return [x for x in dict.fromkeys(found) if x]

    def _column(self, text: str, sort: str, points: Sequence[_Point]) -> list[Any]:
        """The values of a text at the points, with None where it has none."""
        try:
            term = self._expression.claim.reader.read(Source(text, "A candidate"), sort)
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

    def _shortest(self, patch: Patch, column: Sequence[Any], points: Sequence[_Point]) -> Any:
        """The shortest form of a patch's formulas that still has the values in `column` on the patch."""
        self._budget.tick()
        inside = positions(patch.region)
        right, there = [column[k] for k in inside], [points[k] for k in inside]
        forms = {}
        for formula in sorted(patch.formulas, key=lambda x: len(str(x)))[:_MOST_TIDIED]:
            for form in (formula, *coefficients.tidied(formula)):
                forms[as_text(form)] = form
        forms[str(right[0])] = coefficients.constant(right[0])  # it may be constant there
        by_length = sorted(forms, key=lambda text: (len(text), text))
        return next(forms[text] for text in by_length if self._column(text, NUMBER, there) == right)

    def summand(self, piece: _Piece, games: list[Summand]) -> Summand:
        """The text of Σ_T piece(T) * (the games' coefficient at T)."""
        entry_at = partial(self._expression.entry, sum_text(games), is_sum=len(games) > 1)
        for condition in piece.conditions:
            if condition.pins:
                return self._single_term(piece, condition.pins, entry_at(condition.pins.text))
        t = self._running
        outside, inside = coefficients.constant_factor(piece.coefficient, t)
        loop = f"for {t} in subsets(N)"
        if piece.conditions:
            loop += f" if {_conjunction(piece.conditions)}"
        return product_text(outside, f"sum({as_text(inside, entry_at(t))} {loop})")

    def _single_term(self, piece: _Piece, place: Place, entry: str) -> Summand:
        """A sum whose running coalition can only be `place`, written without the sum."""
        reworded = self._conditions.reworded(self._running, place)
        conditions = [reworded[x] for x in piece.conditions if x.pins != place]
        names = [x.data for x in self._coalitions]
        spellings = coefficients.respelled_sizes([*names, self._running], [*names, place.operand])
        return _guarded(product_text(piece.coefficient, entry, spellings), conditions)
