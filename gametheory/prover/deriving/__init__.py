"""`derive`: a linear expression in another basis. The formula is a guess until `prove` confirms it.

If L is linear in v and the e_T are the basis games, then L(v) = L(0) + Σ_T (L(e_T) - L(0)) v_T, where v_T is
v's coefficient at T. `search` can always write that down. To make it short, `fitting` samples L(e_T) - L(0)
at small n, and matches the samples with the guesses of `formulas`.
"""

import ast
from dataclasses import dataclass

from gametheory.claims.misreadings import require_plain_names
from gametheory.errors import require_choice
from gametheory.kernel.fixed_n import BASIS_GAMES
from gametheory.kernel.language import NUMBER, Source
from gametheory.prover import shares
from gametheory.prover.deriving.expressions import Expression
from gametheory.prover.deriving.search import formulas
from gametheory.prover.entry_points.inputs import (
    Definitions,
    Texts,
    read_claim,
    read_expression,
    read_wording,
)
from gametheory.prover.entry_points.proving import TIME_LIMIT, verdict_on
from gametheory.prover.shares import read_budget
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.verdicts import Verdict


@dataclass(frozen=True)
class Derivation:
    """The result of `derive`: a formula for an expression in another basis, and the verdict on it.

    The formula is established only if the verdict is "proved". Printing a derivation gives that verdict.
    """

    formula: str
    """Text in the claim language."""
    verdict: Verdict
    """The verdict on `expression == formula`, for all n."""

    def __repr__(self) -> str:
        return repr(self.verdict)

    def _repr_markdown_(self) -> str:
        return self.verdict._repr_markdown_()

    def _repr_latex_(self) -> str:
        return self.verdict._repr_latex_()


def derive(
    expression: str,
    /,
    *,
    basis: str,
    define: Definitions = None,
    let: Definitions = None,
    given: Texts = (),
    time_limit: float = TIME_LIMIT,
) -> Derivation:
    """Rewrite an expression that is linear in its games in another basis, and prove the result for all n.

    Parameters
    ----------
    expression : str
        A number in the claim language, such as `"shapley(v, i)"`.
    basis : {"set", "dividend", "fourier"}
        Whether the formula uses the games' values, their dividends or their Fourier coefficients.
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
        If `basis` is none of the three, or `time_limit` is not a positive number.

    Examples
    --------
    >>> import gametheory as gt
    >>> gt.derive("shapley(v, i)", basis="fourier").formula
    '-2 * sum(fourier(v, T) / len(T) for T in subsets(N) if i in T and len(T) % 2 == 1)'
    """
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
    for formula in formulas(Expression(claim, basis, guessing), guessing):
        statement = f"{_as_side(expression.strip())} == {_as_side(formula)}"
        equation = read_claim(wording._replace(statement=statement))
        verdict = verdict_on(equation, Guidance(), None, shares.EACH_FORMULA.of(budget))
        if verdict.status == "proved":
            break
    return Derivation(formula, verdict)


def _as_side(text: str) -> str:
    """The text, in brackets if a comment or an `else` would swallow what follows it."""
    if "#" in text:
        return f"({text}\n)"
    return f"({text})" if isinstance(Source(text, "The expression").tree(), ast.IfExp) else text
