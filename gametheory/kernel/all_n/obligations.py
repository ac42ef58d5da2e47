"""Proofs for every n: each goal's slack, less a hint built from its facts, vanishes or has a sign.

If  slack = hint + remainder,  the hint is at least 0 by its form, and the remainder is at least 0 for all
games and sizes with no help from the facts, then the slack is at least 0 wherever the facts hold.
"""

import copy
from collections.abc import Sequence
from functools import partial
from typing import Any

from gametheory.errors import ClaimError
from gametheory.kernel.all_n.definedness import Definedness
from gametheory.kernel.all_n.families import MARGIN
from gametheory.kernel.all_n.goals import Fact, Goal, goals_of
from gametheory.kernel.all_n.hints import Sign, fact_call, sign_by_form
from gametheory.kernel.all_n.polarisation import BASES, Identity
from gametheory.kernel.budget import Budget, require_few
from gametheory.kernel.evidence import fields, require, typed
from gametheory.kernel.language.claims import Claim
from gametheory.kernel.language.inlining import Inliner, inlined
from gametheory.kernel.language.sorts import COALITION, GAME, NUMBER
from gametheory.kernel.language.source import Source
from gametheory.kernel.language.terms import Term, arithmetic, choice, logic, named, number

# The signs of the slack that each relation allows. A step that is absurd shows that the facts conflict.
_SIGNS: dict[str, set[int]] = {
    "==": {0},
    ">=": {0, 1},
    ">": {1},
    "<=": {0, -1},
    "<": {-1},
    "!=": {-1, 1},
    "absurd": set(),
}
# To show the relation r, a step proves that  _MULTIPLE[r] * slack - hint  has the relation REQUIRED[r] to 0.
_MULTIPLE = {"==": 1, ">=": 1, ">": 1, "<=": -1, "<": -1, "absurd": 0}
REQUIRED = {"==": "==", ">=": ">=", ">": ">", "<=": ">=", "<": ">", "absurd": ">"}

_MOST_GOALS = 1000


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

    def check(self, evidence: Any) -> None:
        """Reject evidence unless it has, for each goal, steps that leave only the signs that it allows."""
        require(
            len(typed(evidence, list, "the evidence")) == len(self.goals), "the goals are not all covered"
        )
        for goal, steps in zip(self.goals, evidence, strict=True):
            possible = {-1, 0, 1}
            for step in typed(steps, list, "a goal's steps"):
                possible &= _SIGNS[self._check_step(goal, step)]
            require(possible <= _SIGNS[goal.relation], "the steps do not reach their goal")

    def _check_step(self, goal: Goal, step: Any) -> str:
        """The relation of the slack to 0 that the step shows."""
        shows, rewrites, hint, bases = fields(step, "a step", "shows", "rewrites", "hint", "bases")
        require(typed(shows, str, "a relation") in REQUIRED, "a relation is unknown")
        for basis in typed(bases, list, "bases"):
            require(typed(basis, str, "a basis") in BASES, "a basis is unknown")
        for rewrite in typed(rewrites, list, "rewrites"):
            require(
                [type(x) for x in typed(rewrite, list, "a rewrite")] == [str, str], "a rewrite is two texts"
            )
        remainder = self.remainder(goal, shows, rewrites, typed(hint, str, "a hint"))
        identity = Identity(remainder, goal.conditions, self.reader, self.budget)
        require(identity.holds(REQUIRED[shows], bases), "a step does not close")
        return str(shows)

    def remainder(self, goal: Goal, shows: str, rewrites: Sequence[Sequence[str]], hint: str) -> Term:
        """A term whose sign carries over to the slack, or for `<` and `<=` to minus the slack.

        The hint is 0 or more under the facts, so taking it away is safe. Each rewrite takes from a game
        or a real something that is 0 under the facts, which changes no value.
        """
        slack = arithmetic("*", number(_MULTIPLE[shows]), goal.slack)
        sign = Sign.ZERO if shows == "==" else Sign.NOT_NEGATIVE
        term = arithmetic("-", slack, self._hint(goal, hint, sign))
        for name, text in rewrites:
            term = self._rewritten(term, goal, name, text)
        return term

    def _rewritten(self, term: Term, goal: Goal, name: str, text: str) -> Term:
        """The term with `name - text` in place of the game or the real called `name`."""
        unknown = next((x for x in goal.names if x.data == name and x.sort in (GAME, NUMBER)), None)
        if unknown is None:
            raise ClaimError(f"A rewrite changes a game or a real of the claim, and {name!r:.40} is neither.")
        if unknown.sort == NUMBER:
            return self._substituted(
                term, {unknown: arithmetic("-", unknown, self._hint(goal, text, Sign.ZERO))}
            )
        at = self.reader.fresh("S", COALITION)
        worth = arithmetic("-", arithmetic("at", unknown, at), self._hint(goal, text, Sign.ZERO, at))
        return self._substituted(
            term, {unknown: lambda coalition, _: self._substituted(worth, {at: coalition})}
        )

    def _hint(self, goal: Goal, text: str, sign: Sign, at: Term | None = None) -> Term:
        """A number of this sign, or a game's worth `at` a coalition, with its facts written out."""
        calls = {f"fact{k + 1}": partial(fact_call, k, fact) for k, fact in enumerate(goal.facts)}
        names = {x.data: x for x in goal.names}
        term = self.reader.read(Source(text, "The hint"), GAME if at else NUMBER, names, calls)
        term = self._substituted(arithmetic("at", term, at) if at else term, {})
        if sign_by_form(term, goal.facts) > sign:
            wanted = "0: each product needs an equation's fact" if sign is Sign.ZERO else "0 or more"
            raise ClaimError(f"The form of the hint {text!r:.200} does not show that it is {wanted}.")
        return self._defined(self._written_out(term, goal.facts), goal.conditions)

    def _written_out(self, term: Term, facts: Sequence[Fact]) -> Term:
        """A fact stands for its slack within its range, and for 0 outside. So it has its sign everywhere.

        Strict facts have finitely many instances, so all hold by some positive margin. It is taken off them.
        """
        args = [self._written_out(x, facts) for x in term.args]
        if term.op != "fact":
            return term.rebuilt(*args) if args else term
        fact = facts[term.data]
        slack = arithmetic("-", fact.slack, named(MARGIN, NUMBER)) if fact.relation == ">" else fact.slack
        instance = choice(logic("and", *fact.conditions), slack, number(0))
        return self._substituted(instance, dict(zip(fact.parameters, args, strict=True)))

    def _defined(self, term: Term, conditions: tuple[Term, ...]) -> Term:
        """The term inlined, once it is shown to be defined wherever the conditions hold."""
        inliner = Inliner(self.reader, self.budget)
        result: Term = inliner.inlined(term, {}, conditions)
        Definedness(self.reader, self.budget, self._shown).require(inliner.partial)
        return result

    def _substituted(self, term: Term, values: dict[Term, Any]) -> Term:
        result: Term = inlined(term, values, self.reader, self.budget)
        return result
