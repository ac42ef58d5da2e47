"""Put a proof tree into a few lines of prose."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gametheory.claims.outline import Node, applied
from gametheory.kernel import (
    COALITION,
    EVERYONE,
    FUNCTIONS,
    GAME,
    PLAYER,
    TABLE,
    Budget,
    Fact,
    Goal,
    Obligations,
    Sequent,
    Term,
    basis_name,
    frames,
    goal_of,
    logic,
    variables,
)
from gametheory.prover.report.explanation import Line, counted
from gametheory.prover.report.printing import text_of, with_names
from gametheory.results.display import printable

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
_LONGEST_FACT = 150
_MOST_PARTS = 4


def proof_lines(
    obligations: Obligations, root: Sequent, proof: Node, lemmas: Sequence[str]
) -> Iterator[Line]:
    """The rules of a proof that are not routine, and the steps of its first few parts."""
    yield from (Line(f"Lemma {k}:", statement) for k, statement in enumerate(lemmas, 1))
    parts, shown = _count_parts(proof), 0
    for item in _walk(obligations, root, proof):
        if isinstance(item, Line):
            yield item
            continue
        shown += 1
        label = f"Part {shown} of {parts}. " if parts > 1 else ""
        for first, *rest in item:
            yield Line(label + first.prose, first.formula)
            yield from rest
        if shown == _MOST_PARTS < parts:
            yield Line(f"The certificate has the other {counted(parts - shown, 'part')}.")
            return


def _main_line(node: Node) -> range:
    """The sequents after a rule that are worth telling. The others are premises and routine checks."""
    return range({"use": 1, "basis": 2}.get(node["rule"], 0), len(node["then"]))


def _count_parts(node: Node) -> int:
    if node["rule"] in ("steps", "assumed"):
        return 1
    return sum(_count_parts(node["then"][k]) for k in _main_line(node))


def _walk(obligations: Obligations, sequent: Sequent, node: Node) -> Iterator[Line | list[list[Line]]]:
    """A line for each turn of the argument, and for each part the lines of each of its steps."""
    if node["rule"] == "assumed":
        yield [[Line("What is to be shown is among the assumptions.")]]
    elif node["rule"] == "steps":
        goal = goal_of(sequent, obligations.budget)
        yield [[*_hint_lines(goal, x), *_closing_lines(goal, x, obligations.budget)] for x in node["steps"]]
    else:
        parts = applied(obligations, sequent, node)
        for k in _main_line(node):
            if line := _turn(node, k):
                yield line
            yield from _walk(obligations, parts[k], node["then"][k])


def _turn(node: Node, k: int) -> Line | None:
    """What a reader must be told before the proof of the rule's sequent number k."""
    match node["rule"], k:
        case "have", 0:
            return Line("First show that", node["statement"])
        case "have", _:
            return Line("Now assume that.")
        case "cases", _:
            return Line("Take the case" if k == 0 else "Take the other case, which denies", node["statement"])
        case (("split" | "branch"), _):
            what = "an `or` among the assumptions" if node["rule"] == "split" else "an if, abs, min or max"
            return Line(f"Take case {k + 1} of {what}.")
        case "contradiction", _:
            return Line("Suppose the opposite.")
        case "induction", _:
            return Line(f"By induction, assume the same for every smaller {node['on']}.")
        case "use", _:
            return Line(f"The premises hold for {printable(node['of'])} at", node["at"])
        case "basis", _:
            game = node["games"][k - 2]
            others = "".join(f"0 for {x}, and " for x in node["games"] if x != game)
            return Line(f"By linearity, take {others}for {game} the basis game", node["game"])
    return None


def _taken_away(step: Any) -> list[str]:
    """The texts of a step's hint and its rewrites."""
    return [step["hint"], *(text for _, text in step["rewrites"])]


def _hint_lines(goal: Goal, step: Any) -> Iterator[Line]:
    """The facts that a step calls, and what it makes of them."""
    for fact in goal.facts:
        for name, source in step["facts"].items():
            if list(fact.source) == source:
                yield fact_line(replace(fact, name=name), goal)
    if step["hint"] != "0":
        prose = "Add up the facts:" if step["shows"] == "absurd" else "From the gap between the sides, take"
        yield Line(prose, step["hint"])
    for name, text in step["rewrites"]:
        yield Line(f"Take from {name} what is 0 by the facts:", text)


def _closing_lines(goal: Goal, step: Any, budget: Budget) -> Iterator[Line]:
    """The basis games that a step puts in, and what its sums then come to."""
    names = variables(goal.slack, *goal.conditions, sorts=(PLAYER, COALITION))
    if step["bases"]:
        unknowns = variables(goal.slack, *(fact.slack for fact in goal.facts), sorts=(*FUNCTIONS, TABLE))
        if games := " and ".join(x.data for x in unknowns if x.sort == GAME):
            names.append(basis_name(0))
            kinds = " and ".join(_BASIS_GAMES[basis] for basis in step["bases"])
            yield Line(f"It is enough to check the {kinds} in place of {games}.")
        if others := dict.fromkeys(
            "the value" if x.sort == TABLE else x.data for x in unknowns if x.sort != GAME
        ):
            yield Line(f"Compare the coefficients of the entries of {' and '.join(others)}.")
    cases = sum(1 for _ in frames(names, Budget(budget.seconds)))
    where = f"For each of the {cases} ways to place the named players, " if cases > 1 else "Then "
    what = "what is left" if any(text != "0" for text in _taken_away(step)) else "the gap between the sides"
    yield Line(f"{where}{what} sums to {_OUTCOMES[step['shows']]}, whatever the sizes of the Venn regions.")


def fact_line(fact: Fact, goal: Goal) -> Line:
    """How a hint calls one of the goal's facts, and what the fact says."""
    names = with_names(list(fact.parameters), logic("and", fact.slack, *goal.names), {})
    call = f"{fact.name}({', '.join(names[x] for x in fact.parameters)})"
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
