"""`derive`: a closed form, or a linear expression in another basis. It is a guess until `prove` confirms it.

If L is linear in v and the e_T are the basis games, then L(v) = L(0) + Σ_T (L(e_T) - L(0)) v_T, where v_T is
v's coefficient at T. `search` can always write that down. To make it short, `fitting` samples L(e_T) - L(0)
at small n, and matches the samples with the guesses of `formulas`.
"""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from gametheory.claims.misreadings import require_plain_names
from gametheory.errors import GameTheoryError, UndefinedError, advised, require_choice
from gametheory.kernel.fixed_n import BASIS_GAMES
from gametheory.kernel.language import COALITION, GAME, NUMBER, Source
from gametheory.prover import shares
from gametheory.prover.deriving.expressions import Expression
from gametheory.prover.deriving.search import guesses
from gametheory.prover.entry_points.inputs import (
    Definitions,
    Texts,
    read_claim,
    read_expression,
    read_wording,
)
from gametheory.prover.entry_points.proving import TIME_LIMIT, verdict_on
from gametheory.prover.shares import read_budget
from gametheory.prover.verdicts import Verdict
from gametheory.results.display import printable

_NO_CLOSED_FORM = "No closed form was found."


@dataclass(frozen=True)
class Derivation:
    """The result of `derive`: a formula for an expression, and the verdict on it.

    The formula is established only if the verdict is "proved". Printing a derivation gives that verdict.
    """

    formula: str
    """Text in the claim language."""
    verdict: Verdict
    """The verdict on `expression == formula`, for all n."""
    is_closed: bool = True
    """Whether a closed form was found. If not, the formula only writes out the expression's own sums."""
    _sorts: Mapping[str, str] = field(default_factory=dict)  # of the free names

    def to_sympy(self) -> Any:
        """The proved closed form of an expression without free games, as a SymPy expression.

        Returns
        -------
        sympy.Expr
            Its symbols are plain ones: `n`, any reals and players, and such as `len(T)` and `i in T`.

        Raises
        ------
        GameTheoryError
            If no closed form was found and proved, or the expression has a free game.
        """
        from gametheory.prover.deriving.to_sympy import to_sympy

        if not self.is_closed or self.verdict.status != "proved":
            raise UndefinedError(_NO_CLOSED_FORM)
        if self._has_games():
            raise UndefinedError(
                "This formula has a free game. SymPy gets only formulas in numbers and sizes."
            )
        return to_sympy(self.formula, {name for name, sort in self._sorts.items() if sort == COALITION})

    def __repr__(self) -> str:
        if self.is_closed or self._has_games():
            return repr(self.verdict)
        return f"{_NO_CLOSED_FORM} Written out, it is {printable(self.formula)}"

    def _repr_markdown_(self) -> str | None:
        return self.verdict._repr_markdown_() if self.is_closed or self._has_games() else None

    def _repr_latex_(self) -> str | None:
        return self.verdict._repr_latex_() if self.is_closed or self._has_games() else None

    def _has_games(self) -> bool:
        return GAME in self._sorts.values()


def derive(
    expression: str,
    /,
    *,
    basis: str | None = None,
    define: Definitions = None,
    let: Definitions = None,
    given: Texts = (),
    time_limit: float = TIME_LIMIT,
) -> Derivation:
    """Find a formula for an expression, and prove it for all n.

    An expression with no free game gets a closed form. One that is linear in its games is written in a basis.

    Parameters
    ----------
    expression : str
        A number in the claim language, such as `"shapley(v, i)"`.
    basis : {"set", "dividend", "fourier"}, optional
        Whether the formula uses the games' values, their dividends or their Fourier coefficients. It is
        needed if there are free games.
    define : mapping of str to str, optional
        Definitions, from heads such as `"top(v)"` to expressions.
    let : mapping of str to str, optional
        Sorts for names: "game", "player", "coalition" or "real".
    given : str or iterable of str, optional
        Hypotheses. They may restrict the players and coalitions, as in `"i != j"`.
    time_limit : float, default 30
        The seconds for finding the formula and proving it.

    Returns
    -------
    Derivation
        The formula, and the verdict on `expression == formula`. If no closed form of the coefficients is
        found and proved, the formula leaves them as sums.

    Raises
    ------
    ClaimError
        If a text is malformed or undefined, or the expression is not linear in its games.
    LimitError
        If the expression is too large, or the time passes before there is any formula.
    GameTheoryError
        If `basis` is unknown or is needed, or `time_limit` is not a positive number.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.derive("shapley(v, i)", basis="fourier").formula
    '-2 * sum(fourier(v, T) / len(T) for T in subsets(N) if i in T and len(T) % 2 == 1)'
    >>> gt.derive("shapley(lambda S: len(S)**3, i)").to_sympy()
    n**2
    """
    if basis is not None:
        require_choice("basis", basis, BASIS_GAMES)
    budget = read_budget(time_limit)
    # Read the expression alone first, so that an error points into the user's own text.
    wording = read_wording(expression, given, define, let)
    read_expression(expression, NUMBER, wording)
    claim = read_claim(
        wording._replace(statement=f"({expression}\n) == 0")
    )  # the line break ends any comment
    require_plain_names(claim.wording)
    guessing = shares.GUESSING.of(budget)
    subject = Expression(claim, basis or "set", guessing)
    if basis is None and subject.games:
        cause, choices = (
            f"The expression has the free game {subject.games[0].data}.",
            "set, dividend or fourier.",
        )
        raise GameTheoryError(advised(cause, f"Give a basis: {choices}", f"Give --basis {choices}"))
    sorts = {x.data: x.sort for x in claim.free}
    for formula, is_closed, guidance in guesses(subject, guessing):
        statement = f"{_as_side(expression.strip())} == {_as_side(formula)}"
        equation = read_claim(wording._replace(statement=statement))
        verdict = verdict_on(equation, guidance, None, shares.EACH_FORMULA.of(budget))
        if verdict.status == "proved":
            return Derivation(formula, verdict, is_closed, sorts)
    return Derivation(formula, verdict, False, sorts)


def _as_side(text: str) -> str:
    """The text, in brackets if a comment or an `else` would swallow what follows it."""
    if "#" in text:
        return f"({text}\n)"
    return f"({text})" if isinstance(Source(text, "The expression").tree(), ast.IfExp) else text
