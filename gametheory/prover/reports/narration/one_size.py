"""A proof for one n, in full: at each placement, the cases and the sum that is absurd in each."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from gametheory.claims.phrases import counted, placed_text
from gametheory.cube.bitmasks import positions
from gametheory.kernel.budget import Budget
from gametheory.kernel.fixed_n import (
    Branch,
    Junction,
    Row,
    Values,
    constrained,
    evaluators,
    failures,
    placed,
    placement_key,
    unknown_values,
)
from gametheory.kernel.language import GAME, PAYOFF, SEQUENCE, Claim, inlined
from gametheory.kernel.polynomials import Number, Role, Variable, terms_of
from gametheory.prover.reports.document import Math
from gametheory.prover.reports.narration.passages import Phrase, Remark, listed

_MOST_PARAGRAPHS = 150
_LONGEST_SIDE = 250


def expansion(claim: Claim, n: int, evidence: Any, budget: Budget) -> Iterator[Remark]:
    """The argument, cut short if it is very long."""
    if instances := evidence["instances"]:
        yield Remark(
            (
                f"The axioms, at {counted(len(instances), 'choice')} of games and players, are linear "
                "equations in the value's coefficients. Solve them, and put the solution in.",
            )
        )
    if not evidence["cases"]["trees"]:
        yield Remark(("With every sum written out, the claim holds identically.", *_sample(claim, n, budget)))
        return
    yield Remark(
        ("Write out every sum. Up to symmetry, the claim then holds identically but for these cases.",)
    )
    paragraphs = _placements(claim, n, evidence, budget)
    yield from islice(paragraphs, _MOST_PARAGRAPHS)
    if next(paragraphs, None):
        yield Remark(("The certificate has the remaining cases.",))


def _sample(claim: Claim, n: int, budget: Budget) -> Phrase:
    """What both sides of an equation are at the first placement of its names, if that is short."""
    conclusion = inlined(claim.conclusion, {}, budget)
    if conclusion.op != "==" or claim.hypotheses or claim.axioms:
        return ()
    placement, evaluator = next(evaluators(claim.free, n, budget))
    side = evaluator.value(conclusion.args[0], unknown_values(claim.free) | placement)
    text = _Texts({x.data: x.sort for x in claim.free}, {}).number(side)
    if evaluator.auxiliaries or len(text) > _LONGEST_SIDE:
        return ()
    where = _where(claim, placement)
    return (*((" For ", *where, ", both sides are ") if where else (" Both sides are ",)), Math(text), ".")


def _where(claim: Claim, placement: Values) -> Phrase:
    return listed(
        [(Math(x.data), " = ", Math(placed_text(x, placement[x.data]))) for x in placed(claim.free)]
    )


def _placements(claim: Claim, n: int, evidence: Any, budget: Budget) -> Iterator[Remark]:
    names, trees = evidence["cases"]["names"], evidence["cases"]["trees"]
    setting = constrained(claim, n, evidence["instances"], budget)
    open_ones = (x for x in failures(claim, n, budget, setting, names) if x[1] is not False)
    for k, (placement, failure, evaluator) in enumerate(open_ones, 1):
        where = _where(claim, placement)
        opening = ("With ", *where, ", suppose") if where else ("Suppose",)
        yield Remark((*opening, " that the claim fails."), f"Case {k}")
        texts = _Texts(
            {x.data: x.sort for x in claim.free},
            {x: f"t_{r}" for r, x in enumerate(evaluator.auxiliaries, 1)},
        )
        for x, (word, *arguments) in evaluator.auxiliaries.items():
            yield Remark(
                ("Write ", Math(texts.auxiliaries[x]), " for ", Math(texts.operation(word, arguments)), ".")
            )
        yield from _tree(Branch().assuming(failure), trees[placement_key(placement, names)], (k,), texts)


def _tree(branch: Branch, tree: Any, number: tuple[int, ...], texts: "_Texts") -> Iterator[Remark]:
    if "split" in tree:
        alternative = next(x for x in branch.alternatives if x.key == tree["split"])
        for k, part in enumerate(alternative.parts, 1):
            heading = "Case " + ".".join(map(str, (*number, k)))
            yield Remark(("Suppose that ", Math(texts.formula(part)), "."), heading)
            yield from _tree(branch.assuming(part), tree["cases"][part.key], (*number, k), texts)
        return
    rows = {row.key: row for row in branch.rows}
    yield Remark(("Then these hold, and yet their sum is absurd:",))
    for factor, keys, *extra in tree["sum"]:
        parts: list[str | Math] = []
        for key in keys:
            parts += [" times " if parts else "", Math(texts.formula(rows[key]))]
        if factor != "1" or not keys:
            parts += [", times " if parts else "", Math(factor)]
        if extra:
            is_equation = any(rows[key].relation == "==" for key in keys)
            parts += [" times a polynomial" if is_equation else " times a square"]
        yield Remark((*parts, "."), depth=1)


class _Texts:
    """Polynomials and formulas in the claim language, with players by number."""

    def __init__(self, sorts: Mapping[str, str], auxiliaries: Mapping[Variable, str]) -> None:
        self._sorts, self.auxiliaries = sorts, auxiliaries

    def _variable(self, x: Variable) -> str:
        if x.role is not Role.WORTH:
            return self.auxiliaries.get(x, x)
        sort = self._sorts.get(x.game)
        if sort in (PAYOFF, SEQUENCE):
            return f"{x.game}[{positions(x.coalition)[0] if sort == PAYOFF else x.coalition}]"
        members = "{" + ", ".join(map(str, positions(x.coalition))) + "}"
        return (
            f"{x.game}({members})"
            if sort == GAME
            else f"coefficient({int(x.game.rpartition(':')[2]).bit_length() - 1}, {members})"
        )

    def number(self, number: Number) -> str:
        products = (
            " * ".join([*([str(c)] if c != 1 or not x else []), *map(self._variable, x)])
            for x, c in terms_of(number).items()
        )
        return " + ".join(products).replace("-1 * ", "-").replace("+ -", "- ") or "0"

    def formula(self, formula: Row | Junction) -> str:
        if isinstance(formula, Row):
            return f"{self.number(formula.polynomial)} {formula.relation} 0"
        return "(" + (" and " if formula.every else " or ").join(map(self.formula, formula.parts)) + ")"

    def operation(self, word: str, arguments: list[Any]) -> str:
        if word == "if":
            test, chosen, other = arguments
            return f"{self.number(chosen)} if {self.formula(test)} else {self.number(other)}"
        return f"{'1 / ' if word == '/' else word}({', '.join(map(self.number, arguments))})"
