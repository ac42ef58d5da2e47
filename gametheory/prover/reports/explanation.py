"""A verdict's lines but for its proof: the claim, a counterexample, or what stood in the way."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gametheory.claims.phrases import placed_text
from gametheory.errors import LimitError
from gametheory.kernel.budget import Budget
from gametheory.kernel.fixed_n import Evaluator, Values, read_counterexample
from gametheory.kernel.language import GAME, Claim, Term, inlined, logic
from gametheory.prover.fixed_n.examples import Example, description
from gametheory.results.digits import number_text
from gametheory.results.display import printable

_COMPARISONS = ("==", "<", "<=")
_LONGEST_NUMBER = 60


class Line(NamedTuple):
    """Prose, and after it an expression of the claim language."""

    prose: str
    formula: str = ""


def claim_lines(claim: Claim) -> tuple[Line, ...]:
    """The statement, and then each sort, hypothesis and axiom."""
    statement, given, _, let, axioms = claim.wording
    lines = [Line("", statement), *(Line(f"let {name}: {sort}") for name, sort in let.items())]
    lines += [Line("given", text) for text in given]
    for name, texts in axioms.items():
        lines += [
            Line(f"axiom {printable(name)}:", text) for text in ([texts] if isinstance(texts, str) else texts)
        ]
    return tuple(lines)


def obstacle_line(obstacle: str) -> Line:
    """What stopped a proof. `obstacle` is an error's message, which is a clause or a whole sentence."""
    clause = obstacle[:1].lower() + obstacle[1:].removesuffix(".")
    ends_with_excerpt = "\n" in clause  # of the user's text, under which a full stop would be out of place
    full_stop = "" if ends_with_excerpt else "."
    return Line(f"What stopped the proof: {clause}{full_stop}")


def counterexample_lines(example: Example, claim: Claim, budget: Budget) -> Iterator[Line]:
    """A line for each game, one for the other names, and if there is time one on how the claim fails."""
    yield from map(Line, description(example, [x for x in claim.free if x.sort == GAME]))
    others = description(example, [x for x in claim.free if x.sort != GAME])
    if others:
        yield Line(", ".join(others))
    with suppress(LimitError):
        values, evaluator = read_counterexample(claim.free, example.n, example.as_data(claim.free), budget)
        conclusion = inlined(claim.conclusion, {}, budget)
        failure = _failure(conclusion, values, evaluator)
        if failure:
            yield Line(f"{failure[0].upper()}{failure[1:]}.")


def _failure(term: Term, values: Values, evaluator: Evaluator) -> str:
    """A clause on how a false term fails, down to one comparison, or "" if there is no such comparison."""
    op, args = term.op, term.args
    if op == "or" and args:
        last = _failure(args[-1], values, evaluator)
        is_implication = len(args) == 2 and args[0].op == "not"
        return last if is_implication or not last else f"each alternative fails. In the last, {last}"
    if op == "and":
        for k, part in enumerate(args):
            # A part may be undefined without those before it.
            if evaluator.value(logic("and", *args[: k + 1]), values) is False:
                return _failure(part, values, evaluator)
    if op == "all":
        *clauses, body = args
        bound = [clause.args[0] for clause in clauses if clause.op == "for"]
        for point, _, _ in evaluator.points(clauses, values):
            if evaluator.value(body, point) is False:
                where = ", ".join(f"{x.written} = {placed_text(x, point[x.data])}" for x in bound)
                return f"at {where}, {_failure(body, point, evaluator) or 'it fails'}"
    if op == "not" and args[0].op in _COMPARISONS:
        return _sides(args[0], values, evaluator)
    if op in _COMPARISONS:
        return _sides(term, values, evaluator)
    return ""


def _sides(comparison: Term, values: Values, evaluator: Evaluator) -> str:
    left, right = (number_text(evaluator.value(x, values), _LONGEST_NUMBER) for x in comparison.args)
    if comparison.op == "==":
        return f"the left side is {left}, and the right side is {right}"
    if left == right:
        return f"both sides are {left}"
    return f"the side that should be smaller is {left}, and the other is {right}"
