"""`derive`: a linear expression in another basis. The formula is a guess until `prove` confirms it."""

import ast
from dataclasses import dataclass

from gametheory.errors import require_choice
from gametheory.kernel import BASIS_GAMES, NUMBER, Claim, Source
from gametheory.prover.formulas.search import FormulaSearch
from gametheory.prover.inputs import Definitions, Texts, read_budget, read_claim, read_define
from gametheory.prover.proving import TIME_LIMIT, prove
from gametheory.prover.verdicts import Verdict


@dataclass(frozen=True)
class Derivation:
    """An expression in another basis."""

    formula: str
    """Text in the claim language."""
    verdict: Verdict
    """The verdict on `expression == formula`, for all n."""

    def __repr__(self) -> str:
        return repr(self.verdict)

    def _repr_latex_(self) -> str:
        return self.verdict._repr_latex_()


def derive(
    expression: str,
    /,
    *,
    basis: str,
    define: Definitions = None,
    given: Texts = (),
    time_limit: float = TIME_LIMIT,
) -> Derivation:
    """Rewrite an expression that is linear in its games in the `"set"`, `"dividend"` or `"fourier"` basis.

    `given` may restrict the players and coalitions, as in `"i != j"`.

    >>> derive("shapley(v, i)", basis="fourier").formula
    '-2 * sum(fourier(v, T) / len(T) for T in subsets(N) if i in T and len(T) % 2 == 1)'
    """
    require_choice("basis", basis, BASIS_GAMES)
    budget = read_budget(time_limit)
    Claim("0 == 0", [], read_define(define)).reader.read(Source(expression, "The expression"), NUMBER)
    search = FormulaSearch(read_claim(f"({expression}\n) == 0", given, define), basis, budget.portion(0.5))
    for formula in search.formulas():
        verdict = prove(
            f"{_as_side(expression.strip())} == {_as_side(formula)}",
            given=search.claim.given,
            define=define,
            time_limit=max(0.01, budget.left() / 2),
        )
        if verdict.status == "proved":
            break
    return Derivation(formula, verdict)


def _as_side(text: str) -> str:
    """The text, in brackets if a comment or an `else` would swallow what follows it."""
    if "#" in text:
        return f"({text}\n)"
    return f"({text})" if isinstance(Source(text, "The expression").tree(), ast.IfExp) else text
