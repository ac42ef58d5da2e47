"""Proofs for every n: each goal's slack, less a hint built from its facts, vanishes or has a sign."""

import copy
from collections.abc import Sequence
from functools import partial
from typing import Any

from gametheory.errors import ClaimError
from gametheory.kernel.all_n.definedness import Definedness
from gametheory.kernel.all_n.goals import Fact, Goal, goals_of
from gametheory.kernel.all_n.polarisation import BASES, Identity
from gametheory.kernel.all_n.signs import MARGIN
from gametheory.kernel.all_n.sizes import constant_of
from gametheory.kernel.budget import Budget, require_few
from gametheory.kernel.evidence import fields, require, typed
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.inlining import Inliner
from gametheory.kernel.language.sorts import COALITION, GAME, NUMBER
from gametheory.kernel.language.source import Source
from gametheory.kernel.language.terms import Term, arithmetic, choice, logic, named, number

# The signs of the slack that each relation allows.
SIGNS: dict[str, set[int]] = {
    "==": {0},
    ">=": {0, 1},
    ">": {1},
    "<=": {0, -1},
    "<": {-1},
    "!=": {-1, 1},
    "absurd": set(),
}
# What a step must show of its remainder. A step is absurd if it shows 0 > 0: the facts then conflict.
REQUIRED = {"==": "==", ">=": ">=", ">": ">", "<=": ">=", "<": ">", "absurd": ">"}

_MOST_GOALS = 1000
_ZERO, _NOT_NEGATIVE, _ANY = range(3)


class Obligations:
    """A claim's goals, once it is known to be defined everywhere, and the rules that discharge them."""

    def __init__(self, claim: Claim, budget: Budget) -> None:
        self.reader, self.budget = claim.reader, budget
        self._shown: dict[str, bool] = {}  # what is known of definedness, since the same weights recur
        self.goals: list[Goal] = []
        for goal in goals_of(self._defined(claim.whole, ()), Goal(tuple(claim.free)), budget):
            self.goals.append(goal)
            require_few(len(self.goals), _MOST_GOALS)

    def with_budget(self, budget: Budget) -> "Obligations":
        """The same goals, with another budget for further work on them."""
        other = copy.copy(self)
        other.budget = budget
        return other

    def _defined(self, term: Term, conditions: tuple[Term, ...]) -> Term:
        inliner = Inliner(self.reader, self.budget)
        inlined: Term = inliner.inlined(term, {}, conditions)
        Definedness(self.reader, self.budget, self._shown).require(inliner.partial)
        return inlined

    def _substituted(self, term: Term, values: dict[Term, Any]) -> Term:
        result: Term = Inliner(self.reader, self.budget).inlined(term, values)
        return result

    def remainder(self, goal: Goal, shows: str, rewrites: Sequence[Sequence[str]], hint: str) -> Term:
        """A term whose sign carries over to the slack, or for `<` and `<=` to minus the slack.

        The hint is 0 or more under the facts, so taking it away is safe. Each rewrite takes from a game
        or a real something that is 0 under the facts, which changes no value.
        """
        slack = arithmetic("*", number(0 if shows == "absurd" else -1 if "<" in shows else 1), goal.slack)
        term = arithmetic("-", slack, self._hint(goal, hint, None, _ZERO if shows == "==" else _NOT_NEGATIVE))
        for name, text in rewrites:
            unknown = next((x for x in goal.names if x.data == name and x.sort in (GAME, NUMBER)), None)
            if unknown is None:
                raise ClaimError(
                    f"A rewrite changes a game or a real of the claim, and {name!r:.40} is neither."
                )
            at = self.reader.fresh("S", COALITION) if unknown.sort == GAME else None
            less = arithmetic(
                "-", arithmetic("at", unknown, at) if at else unknown, self._hint(goal, text, at, _ZERO)
            )
            term = self._substituted(term, {unknown: partial(self._game, less, at) if at else less})
        return term

    def _game(self, body: Term, at: Term, coalition: Term, _: object) -> Term:
        return self._substituted(body, {at: coalition})

    def _hint(self, goal: Goal, text: str, at: Term | None, worst: int) -> Term:
        """A number, or a game's worth `at` a coalition, with its facts written out."""
        calls = {f"fact{k + 1}": partial(_call, k, fact) for k, fact in enumerate(goal.facts)}
        term = self.reader.read(
            Source(text, "The hint"), GAME if at else NUMBER, {x.data: x for x in goal.names}, calls
        )
        term = self._substituted(arithmetic("at", term, at) if at else term, {})
        if sign_by_form(term, goal.facts) > worst:
            kind = "0: each product needs an equation's fact" if worst == _ZERO else "0 or more"
            raise ClaimError(f"The form of the hint {text!r:.200} does not show that it is {kind}.")
        return self._defined(self._written_out(term, goal.facts), goal.conditions)

    def _written_out(self, term: Term, facts: Sequence[Fact]) -> Term:
        """A fact stands for its slack within its range, and for 0 outside. So it has its sign everywhere."""
        args = [self._written_out(x, facts) for x in term.args]
        if term.op != "fact":
            return term.rebuilt(*args) if args else term
        fact = facts[term.data]
        slack = arithmetic("-", fact.slack, named(MARGIN, NUMBER)) if fact.relation == ">" else fact.slack
        instance = choice(logic("and", *fact.conditions), slack, number(0))
        return self._substituted(instance, dict(zip(fact.parameters, args, strict=True)))

    def check(self, evidence: Any) -> None:
        """`evidence` has a list of steps for each goal. Each step shows one relation of the slack."""
        require(
            len(typed(evidence, list, "the evidence")) == len(self.goals), "the goals are not all covered"
        )
        for goal, steps in zip(self.goals, evidence, strict=True):
            possible = {-1, 0, 1}
            for step in typed(steps, list, "a goal's steps"):
                possible &= SIGNS[self._check_step(goal, step)]
            require(possible <= SIGNS[goal.relation], "the steps do not reach their goal")

    def _check_step(self, goal: Goal, step: Any) -> str:
        shows, rewrites, hint, bases = fields(step, "a step", "shows", "rewrites", "hint", "bases")
        require(typed(shows, str, "a relation") in REQUIRED, "a relation is unknown")
        require(
            all(typed(x, str, "a basis") in BASES for x in typed(bases, list, "bases")), "a basis is unknown"
        )
        for rewrite in typed(rewrites, list, "rewrites"):
            require(
                [type(x) for x in typed(rewrite, list, "a rewrite")] == [str, str], "a rewrite is two texts"
            )
        remainder = self.remainder(goal, shows, rewrites, typed(hint, str, "a hint"))
        identity = Identity(remainder, goal.conditions, self.reader, self.budget)
        require(identity.holds(REQUIRED[shows], bases), "a step does not close")
        return str(shows)


def _call(k: int, fact: Fact, args: list[Term]) -> Term:
    if [x.sort for x in args] != [x.sort for x in fact.parameters]:
        raise ClaimError(f"fact{k + 1} takes ({', '.join(x.sort for x in fact.parameters)}).")
    return Term("fact", NUMBER, *args, data=k)


def sign_by_form(term: Term, facts: Sequence[Fact]) -> int:
    """0 if the term is 0 under the facts, 1 if it is at least 0, and 2 if its form shows neither."""
    op, args = term.op, term.args
    if (value := constant_of(term)) is not None:
        return _ZERO if value == 0 else _NOT_NEGATIVE if value > 0 else _ANY
    if op == "fact":
        return _ZERO if facts[term.data].relation == "==" else _NOT_NEGATIVE
    if op in ("factorial", "binomial", "len", "abs"):
        return _NOT_NEGATIVE
    signs = [sign_by_form(x, facts) for x in args if x.sort == NUMBER]
    if op in ("sum", "if", "+") or (op == "-" and signs[1] == _ZERO):
        return max(signs)
    if op in ("*", "/"):
        return _ZERO if _ZERO in signs[: 2 if op == "*" else 1] else max(signs)
    if op == "**" and (signs[0] != _ANY or (constant_of(args[1]) or 1) % 2 == 0):
        return _NOT_NEGATIVE
    return _ANY
