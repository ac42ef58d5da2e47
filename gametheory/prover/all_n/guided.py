"""A whole proof for all n: the user's steps and cases first, and then the tactics at each leaf."""

from collections.abc import Sequence
from functools import partial

from gametheory.claims.outline import Node
from gametheory.kernel import Budget, Goal, Identity, Sequent, Stuck, goal_of, one_line
from gametheory.prover.all_n.case_analysis import by_cases, by_existence
from gametheory.prover.all_n.induction import by_induction
from gametheory.prover.all_n.lemmas import by_axioms, by_implications, by_lemmas
from gametheory.prover.all_n.problems import Problem
from gametheory.prover.all_n.search import Guidance, Search, Tactic, cases, have
from gametheory.prover.all_n.steps import at_hand, plain_fit, wide_fit

TACTICS = (
    at_hand,
    by_lemmas,
    by_axioms,
    plain_fit,
    by_existence,
    by_cases,
    wide_fit,
    by_induction,
    by_implications,
)


class NeedsHint(Stuck):
    """A goal has facts, and the search found no combination of them that closes it."""

    def __init__(self, where: str, goal: Goal) -> None:
        super().__init__(
            f"{where}no combination of the hypotheses was found that closes it; a hint may name one"
        )
        self.goal = goal


def proof_of(problem: Problem, guidance: Guidance, tactics: Sequence[Tactic], budget: Budget) -> Node:
    """A proof of the problem's root. Raises `Stuck` with what stood in the way, or an error in a hint."""
    search = Search(problem.claim, problem.obligations.with_budget(budget), guidance, tuple(tactics))
    return _with_steps(search, guidance.have, problem.root)


def _with_steps(search: Search, statements: Sequence[str], sequent: Sequent) -> Node:
    if not statements:
        proof = _with_cases(search, search.guidance.cases, sequent)
        if proof is None:
            raise _failure(search, "")
        return proof
    rule = have(sequent, statements[0])
    step, rest = search.applied(sequent, rule)
    proof = search.proof(step)
    if proof is None:
        raise _failure(search, f"the step {one_line(statements[0])} stayed open: ")
    return rule | {"then": [proof, _with_steps(search, statements[1:], rest)]}


def _with_cases(search: Search, statements: Sequence[str], sequent: Sequent) -> Node | None:
    if not statements:
        return search.proof(sequent)
    in_each = partial(_with_cases, search, statements[1:])
    return search.by_rule(sequent, cases(sequent, statements[0]), in_each, in_each)


def _failure(search: Search, where: str) -> Exception:
    if search.hint_errors:
        return search.hint_errors[0]
    if search.guidance.hints:
        where += "the hint does not close it, and "
    try:
        goal = goal_of(search.failed[-1], search.budget)
        if goal.facts:
            return NeedsHint(where, goal)
        if search.obligations.schemas:
            return Stuck(f"{where}no instances of the lemmas or axioms were found that close it")
        Identity(goal.slack, goal.conditions, search.budget)
    except Stuck as error:
        return Stuck(f"{where}{error}")
    aim = "0" if goal.relation == "==" else "a form with a clear sign"
    return Stuck(f"{where}its sums did not close to {aim} in any basis")
