"""Put a verdict's evidence into a few lines of prose: a proof, a counterexample, or what stood in the way."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from gametheory.errors import LimitError
from gametheory.kernel import (
    COALITION,
    EVERYONE,
    GAME,
    PLAYER,
    Budget,
    Claim,
    Evaluator,
    Fact,
    Goal,
    Obligations,
    Term,
    Values,
    basis_coalition,
    frames,
    inlined,
    logic,
    read_counterexample,
    variables,
)
from gametheory.prover.examples import Example, description, placed_text
from gametheory.prover.report.printing import fact_call, text_of, with_names
from gametheory.results.display import brief_number

_BASIS_GAMES = {
    "set": "point masses (set basis)",
    "dividend": "unanimity games (dividend basis)",
    "fourier": "characters (Fourier basis)",
}
# What a step's remainder sums to, by what the step shows.
_OUTCOMES = {
    "==": "0",
    ">=": "a form that is at least 0",
    "<=": "a form that is at least 0",
    ">": "a positive form",
    "<": "a positive form",
    "absurd": "a form that shows them to conflict",
}
_COMPARISONS = ("==", "<", "<=")
_LONGEST_FACT = 150
_LONGEST_NUMBER = 60
_MOST_GOALS = 4
_MOST_MULTIPLIERS = 8


class Line(NamedTuple):
    """Prose, and after it an expression of the claim language."""

    prose: str
    formula: str = ""


def claim_lines(claim: Claim) -> tuple[Line, ...]:
    """The statement, and then each hypothesis."""
    return (Line("", claim.statement), *(Line("given", text) for text in claim.given))


def obstacle_line(obstacle: str) -> Line:
    """What stopped a proof. `obstacle` is an error's message, which is a clause or a whole sentence."""
    clause = obstacle[:1].lower() + obstacle[1:].removesuffix(".")
    ends_with_excerpt = "\n" in clause  # of the user's text, under which a full stop would be out of place
    full_stop = "" if ends_with_excerpt else "."
    return Line(f"What stopped the proof: {clause}{full_stop}")


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def sizes_text(sizes: Iterable[int]) -> str:
    """Numbers of players, such as "n = 1..4, 7"."""
    runs: list[list[int]] = []
    for n in sorted(sizes):
        if runs and runs[-1][1] == n - 1:
            runs[-1][1] = n
        else:
            runs.append([n, n])
    texts = []
    for first, last in runs:
        if last > first + 1:
            texts.append(f"{first}..{last}")
        else:
            texts += map(str, range(first, last + 1))
    return "n = " + ", ".join(texts)


def fixed_n_lines(trees: Sequence[Any]) -> Iterator[Line]:
    """A summary of the case trees that prove a claim for one n."""
    yield Line("The claim is expanded into polynomials, once for each placement of its names up to symmetry.")
    leaves = [leaf for tree in trees for leaf in _leaves(tree)]
    if not leaves:
        yield Line("In each, it holds identically.")
        return
    multipliers = {summand[0] for leaf in leaves for summand in leaf}
    sizes = sorted({str(abs(Fraction(x))) for x in multipliers}, key=lambda text: (len(text), text))
    if len(sizes) > _MOST_MULTIPLIERS:
        sizes = [*sizes[:_MOST_MULTIPLIERS], "..."]
    cases, assumptions = _counted(len(leaves), "case"), _counted(max(map(len, leaves)), "assumption")
    yield Line(
        f"Suppose that it fails. That leaves {cases}, and in each a sum of at most {assumptions} is absurd. "
        f"The multipliers have sizes {', '.join(sizes)}."
    )


def _leaves(tree: Any) -> Iterator[Any]:
    if "sum" in tree:
        yield tree["sum"]
    else:
        for case in tree["cases"]:
            yield from _leaves(case)


def all_n_lines(obligations: Obligations, evidence: Sequence[Any]) -> Iterator[Line]:
    """The steps of a proof for all n, for its first few goals."""
    goals = obligations.goals
    for k, (goal, steps) in enumerate(zip(goals[:_MOST_GOALS], evidence, strict=False), 1):
        label = f"Part {k} of {len(goals)}. " if len(goals) > 1 else ""
        for step in steps:
            first, *rest = [*_hint_lines(goal, step), *_closing_lines(goal, step, obligations.budget)]
            yield Line(label + first.prose, first.formula)
            yield from rest
    if len(goals) > _MOST_GOALS:
        yield Line(f"The certificate has the other {_counted(len(goals) - _MOST_GOALS, 'part')}.")


def _taken_away(step: Any) -> list[str]:
    """The texts of a step's hint and its rewrites."""
    return [step["hint"], *(text for _, text in step["rewrites"])]


def _hint_lines(goal: Goal, step: Any) -> Iterator[Line]:
    """The facts that a step calls, and what it makes of them."""
    for k, fact in enumerate(goal.facts):
        # A certificate has these only as text, and the hint may be the user's own.
        if any(f"fact{k + 1}(" in text for text in _taken_away(step)):
            yield fact_line(k, fact, goal)
    if step["hint"] != "0":
        prose = "Add up the facts:" if step["shows"] == "absurd" else "From the gap between the sides, take"
        yield Line(prose, step["hint"])
    for name, text in step["rewrites"]:
        yield Line(f"Take from {name} what is 0 by the facts:", text)


def _closing_lines(goal: Goal, step: Any, budget: Budget) -> Iterator[Line]:
    """The basis games that a step puts in, and what its sums then come to."""
    names = variables(goal.slack, *goal.conditions, sorts=(PLAYER, COALITION))
    if step["bases"]:
        names.append(basis_coalition(0))
        games = variables(goal.slack, *(fact.slack for fact in goal.facts), sorts=(GAME,))
        kinds = " and ".join(_BASIS_GAMES[basis] for basis in step["bases"])
        yield Line(f"It is enough to check the {kinds} in place of {' and '.join(x.data for x in games)}.")
    cases = sum(1 for _ in frames(names, Budget(budget.seconds)))
    where = f"For each of the {cases} ways to place the named players, " if cases > 1 else "Then "
    what = "what is left" if any(text != "0" for text in _taken_away(step)) else "the gap between the sides"
    yield Line(f"{where}{what} sums to {_OUTCOMES[step['shows']]}, whatever the sizes of the Venn regions.")


def fact_line(k: int, fact: Fact, goal: Goal) -> Line:
    """How a hint calls `fact`, which is `goal.facts[k]`, and what the fact says."""
    names = with_names(list(fact.parameters), logic("and", fact.slack, *goal.names), {})
    call = fact_call(k, [names[x] for x in fact.parameters])
    claim = f"{text_of(fact.slack, names)} {fact.relation} 0"
    if len(claim) > _LONGEST_FACT:
        return Line(f"{call} is the gap in a hypothesis, which is {fact.relation} 0.")
    limits = [text_of(x, names) for x in fact.conditions if not _is_within_everyone(x)]
    return Line(f"{call}, for {' and '.join(limits)}:" if limits else f"{call}:", claim)


def _is_within_everyone(condition: Term) -> bool:
    """Whether a condition is `i in N` or `S <= N`. Those always hold, and go unsaid."""
    if condition.op != "empty":
        return False
    coalition = condition.args[0]
    return coalition.op == "difference" and coalition.args[1] == EVERYONE


def counterexample_lines(example: Example, claim: Claim, budget: Budget) -> Iterator[Line]:
    """A line for each game, one for the other names, and if there is time one on how the claim fails."""
    yield from map(Line, description(example, [x for x in claim.free if x.sort == GAME]))
    others = description(example, [x for x in claim.free if x.sort != GAME])
    if others:
        yield Line(", ".join(others))
    with suppress(LimitError):
        values, evaluator = read_counterexample(claim.free, example.n, example.as_data(claim.free), budget)
        conclusion = inlined(claim.conclusion, {}, claim.reader, budget)
        failure = _failure(conclusion, values, evaluator)
        if failure:
            yield Line(f"{failure[0].upper()}{failure[1:]}.")


def _failure(term: Term, values: Values, evaluator: Evaluator) -> str:
    """A clause on how a false term fails, down to one comparison, or "" if there is no such comparison."""
    op, args = term.op, term.args
    if op == "or" and args:
        return _failure(args[-1], values, evaluator)  # of an implication, this is the conclusion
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
                where = ", ".join(f"{text_of(x)} = {placed_text(x, point[x.data])}" for x in bound)
                return f"at {where}, {_failure(body, point, evaluator) or 'it fails'}"
    if op == "not" and args[0].op in _COMPARISONS:
        return _sides(args[0], values, evaluator)
    if op in _COMPARISONS:
        return _sides(term, values, evaluator)
    return ""


def _sides(comparison: Term, values: Values, evaluator: Evaluator) -> str:
    left, right = (brief_number(evaluator.value(x, values), _LONGEST_NUMBER) for x in comparison.args)
    if comparison.op == "==":
        return f"the left side is {left}, and the right side is {right}"
    if left == right:
        return f"both sides are {left}"
    return f"the side that should be smaller is {left}, and the other is {right}"
