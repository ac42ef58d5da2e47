"""A verdict's argument, in a few lines for a person."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gametheory.errors import LimitError
from gametheory.kernel import (
    COALITION,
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
from gametheory.prover.report.printing import text_of, with_names
from gametheory.results.display import brief_number

_BASIS_GAMES = {
    "set": "point masses (set basis)",
    "dividend": "unanimity games (dividend basis)",
    "fourier": "characters (Fourier basis)",
}
_OUTCOMES = {"==": "0", ">=": "a form that is at least 0", ">": "a positive form"}
_LONGEST_FACT = 150
_MOST_GOALS = 4


class Line(NamedTuple):
    """Prose, and after it an expression of the claim language."""

    prose: str
    formula: str = ""


def claim_lines(claim: Claim) -> tuple[Line, ...]:
    return (Line("", claim.statement), *(Line("given", text) for text in claim.given))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def sizes_text(sizes: Iterable[int]) -> str:
    """N = 1..4, 7."""
    runs: list[list[int]] = []
    for n in sorted(sizes):
        if runs and runs[-1][1] == n - 1:
            runs[-1][1] = n
        else:
            runs.append([n, n])
    return "n = " + ", ".join(f"{a}..{b}" if b > a + 1 else f"{a}, {b}" if b > a else str(a) for a, b in runs)


def fixed_n_lines(trees: Sequence[Any]) -> Iterator[Line]:
    yield Line("The claim is expanded into polynomials, once for each placement of its names up to symmetry.")
    leaves = [leaf for tree in trees for leaf in _leaves(tree)]
    if not leaves:
        yield Line("In each, it holds identically.")
        return
    multipliers = sorted({x[0].lstrip("-") for leaf in leaves for x in leaf}, key=lambda x: (len(x), x))
    listed = ", ".join(multipliers[:8]) + ", ..." * (len(multipliers) > 8)
    yield Line(
        f"Suppose that it fails. That leaves {counted(len(leaves), 'case')}, and in each a sum of at most "
        f"{counted(max(map(len, leaves)), 'assumption')} is absurd. The multipliers have sizes {listed}."
    )


def _leaves(tree: Any) -> Iterator[Any]:
    if "sum" in tree:
        yield tree["sum"]
    else:
        yield from (leaf for case in tree["cases"] for leaf in _leaves(case))


def all_n_lines(obligations: Obligations, evidence: Sequence[Any]) -> Iterator[Line]:
    goals = obligations.goals
    for k, (goal, steps) in enumerate(zip(goals[:_MOST_GOALS], evidence, strict=False), 1):
        label = f"Part {k} of {len(goals)}. " * (len(goals) > 1)
        for step in steps:
            first, *rest = _step_lines(goal, step, obligations.budget)
            yield from (first._replace(prose=label + first.prose), *rest)
    if len(goals) > _MOST_GOALS:
        yield Line(f"The certificate has the other {counted(len(goals) - _MOST_GOALS, 'part')}.")


def _step_lines(goal: Goal, step: Any, budget: Budget) -> Iterator[Line]:
    texts = [step["hint"], *(text for _, text in step["rewrites"])]
    yield from (
        fact_line(k, x, goal)
        for k, x in enumerate(goal.facts, 1)
        if any(f"fact{k}(" in text for text in texts)
    )
    if step["hint"] != "0":
        yield Line(
            "Add up the facts:" if step["shows"] == "absurd" else "From the gap between the sides, take",
            step["hint"],
        )
    for name, text in step["rewrites"]:
        yield Line(f"Take from {name} what is 0 by the facts:", text)
    names = variables(goal.slack, *goal.conditions, sorts=(PLAYER, COALITION))
    cases = sum(
        1 for _ in frames([*names, *[basis_coalition(0)] * bool(step["bases"])], Budget(budget.seconds))
    )
    if step["bases"]:
        games = " and ".join(
            x.data for x in variables(goal.slack, *(x.slack for x in goal.facts), sorts=(GAME,))
        )
        kinds = " and ".join(_BASIS_GAMES[basis] for basis in step["bases"])
        yield Line(f"It is enough to check the {kinds} in place of {games}.")
    what = "what is left" if any(text != "0" for text in texts) else "the gap between the sides"
    outcome = _OUTCOMES.get(step["shows"].replace("<", ">"), "a form that shows them to conflict")
    where = f"For each of the {cases} ways to place the named players, " if cases > 1 else "Then "
    yield Line(f"{where}{what} sums to {outcome}, whatever the sizes of the Venn regions.")


def fact_line(k: int, fact: Fact, goal: Goal) -> Line:
    names = with_names(list(fact.parameters), logic("and", fact.slack, *goal.names), {})
    call = f"fact{k}({', '.join(names[x] for x in fact.parameters)})"
    claim = f"{text_of(fact.slack, names)} {fact.relation} 0"
    limits = [text for x in fact.conditions if not (text := text_of(x, names)).endswith((" <= N", " in N"))]
    if len(claim) > _LONGEST_FACT:
        return Line(f"{call} is the gap in a hypothesis, which is {fact.relation} 0.")
    return Line(f"{call}, for {' and '.join(limits)}:" if limits else f"{call}:", claim)


def counterexample_lines(example: Example, claim: Claim, budget: Budget) -> Iterator[Line]:
    phrases = description(example, claim.free)
    games = [x for x, name in zip(phrases, claim.free, strict=True) if name.sort == GAME]
    yield from map(Line, [*games, *filter(None, [", ".join(x for x in phrases if x not in games)])])
    with suppress(LimitError):
        values, evaluator = read_counterexample(claim.free, example.n, example.as_data(claim.free), budget)
        conclusion = inlined(claim.conclusion, {}, claim.reader, budget)
        yield from (Line(x[0].upper() + x[1:] + ".") for x in [_failure(conclusion, values, evaluator)] if x)


def _failure(term: Term, values: Values, evaluator: Evaluator) -> str:
    """How a term that is false fails, down to one comparison."""
    op, args = term.op, term.args
    if op in ("and", "or") and args:
        false = [
            x
            for x in args
            if op == "or" or evaluator.value(logic("and", *args[: args.index(x) + 1]), values) is False
        ]
        return _failure(false[-1] if op == "or" else false[0], values, evaluator)
    if op == "all":
        for point, _, _ in evaluator.points(args[:-1], values):
            if evaluator.value(args[-1], point) is False:
                bound = (x.args[0] for x in args if x.op == "for")
                where = (f"{text_of(x)} = {placed_text(x, point[x.data])}" for x in bound)
                return f"at {', '.join(where)}, {_failure(args[-1], point, evaluator) or 'it fails'}"
    if op == "not" and args[0].op in ("==", "<", "<="):
        return _failure(args[0], values, evaluator)
    if op not in ("==", "<", "<="):
        return ""
    a, b = (brief_number(evaluator.value(x, values), 60) for x in args)
    if op == "==":
        return f"the left side is {a}, and the right side is {b}"
    return (
        f"the side that should be smaller is {a}, and the other is {b}" if a != b else f"both sides are {a}"
    )
