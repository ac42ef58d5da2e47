"""The search for a proof for all n: for each goal, rewrites, a hint and the bases in which it closes.

A goal says that its slack has some sign. A step takes from the slack a hint, which is at least 0 by the
facts, and applies rewrites, which change no value. It closes if what remains is 0 on every basis game, and
its part without games has the right sign.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import product
from typing import Any, NamedTuple

from gametheory.errors import ClaimError, LimitError
from gametheory.kernel import (
    COALITION,
    GAME,
    REQUIRED,
    Goal,
    Identity,
    Obligations,
    OutOfTime,
    Role,
    Stuck,
    Term,
    subterms,
    terms_of,
    variables,
)
from gametheory.prover.all_n.basis_games import on_basis_game
from gametheory.prover.all_n.matching import matched
from gametheory.prover.all_n.rewrites import TEST_SIZE, Rewrite, expansions, plans
from gametheory.prover.all_n.rounds import rounds
from gametheory.prover.all_n.suspects import suspects
from gametheory.prover.all_n.templates import running_names
from gametheory.prover.report.printing import fact_call, text_of
from gametheory.prover.shares import Share

Step = dict[str, Any]

BASIS_ORDER = ("dividend", "fourier", "set")

_QUICK_TEST = Share(0.1)
_FIRST_ROUND_SECONDS = 0.3


class _Effort(Enum):
    """Where hints come from, the cheapest source first."""

    AT_HAND = auto()  # the user's, none at all, or one that is read off the goal
    PLAIN_FIT = auto()  # a fit of the plain templates
    WIDE_FIT = auto()  # a fit of all the templates


class _Attempt(NamedTuple):
    rewrites: Sequence[Rewrite]
    hint: str
    is_users_hint: bool = False


class NeedsHint(Stuck):
    """A goal has facts, and the search found no combination of them that closes it."""


def evidence_for(obligations: Obligations, hint: str | None) -> list[list[Step]]:
    """Steps for each goal, as a certificate holds them. Raises `Stuck` if some goal does not close.

    The user's hint may suit one goal and not another, so an error in it is raised only if the search fails.
    """
    hint_errors: list[ClaimError] = []
    evidence = []
    for goal in obligations.goals:
        steps = _Search(obligations, goal, hint, hint_errors).steps()
        if steps is None:
            if hint_errors:
                raise hint_errors[0]
            if goal.facts:
                raise NeedsHint(
                    "no combination of the hypotheses was found that closes it; a hint may name one"
                )
            raise Stuck(_obstacle(obligations, goal))
        evidence.append(steps)
    return evidence


def _obstacle(obligations: Obligations, goal: Goal) -> str:
    try:
        Identity(goal.slack, goal.conditions, obligations.reader, obligations.budget)
    except Stuck as error:
        return str(error)
    aim = "0" if goal.relation == "==" else "a form with a clear sign"
    return f"its sums did not close to {aim} in any basis"


class _Search:
    """The search for one goal. It adds the errors in the user's hint to `hint_errors`."""

    def __init__(
        self, obligations: Obligations, goal: Goal, hint: str | None, hint_errors: list[ClaimError]
    ) -> None:
        self._obligations, self._goal, self._hint, self._hint_errors = obligations, goal, hint, hint_errors
        self._plans: list[list[Rewrite]] | None = None

    def steps(self) -> list[Step] | None:
        """Steps that together settle the goal, if some are found."""
        efforts = list(_Effort) if self._goal.facts else [_Effort.AT_HAND]
        for effort in efforts:
            for route in self._routes(effort):
                steps = self._along(route, effort)
                if steps is not None:
                    return steps
        return None

    def _routes(self, effort: _Effort) -> list[list[str]]:
        """The ways to reach the goal. Each lists what its steps must show of the slack."""
        relation = self._goal.relation
        routes = [[">"], ["<"]] if relation == "!=" else [[relation]]
        if relation == "==" and any(fact.relation != "==" for fact in self._goal.facts):
            routes.append([">=", "<="])
        if effort is _Effort.PLAIN_FIT:
            routes.append(["absurd"])  # the facts conflict
        return routes

    def _along(self, route: list[str], effort: _Effort) -> list[Step] | None:
        steps = []
        for shows in route:
            step = self._step(shows, effort)
            if step is None:
                return None
            steps.append(step)
        return steps

    def _rewrite_plans(self) -> list[list[Rewrite]]:
        if self._plans is None:
            self._plans = list(plans(self._obligations, self._goal))
        return self._plans

    def _attempts_at_hand(self, shows: str) -> Iterator[_Attempt]:
        plain = [_Attempt([], "0")]
        if self._hint:
            plain.insert(0, _Attempt([], self._hint, is_users_hint=True))
        if shows != "==":
            plain.append(_Attempt([], text_of(self._goal.slack)))  # a sum of squares is its own hint
            plain += [_Attempt([], hint) for hint in _read_off(self._obligations, self._goal)]
        yield from plain
        if shows != "==" and self._goal.facts:
            with suppress(Stuck, ClaimError):
                if own := matched(self._obligations, self._goal, self._goal.slack):
                    yield _Attempt([], text_of(own))
        for rewrites in self._rewrite_plans():
            for attempt in plain:
                yield attempt._replace(rewrites=rewrites)

    def _fitted_attempts(self, shows: str, wide: bool) -> Iterator[_Attempt]:
        from gametheory.prover.all_n.multipliers import guesses

        yield _Attempt([], "0")
        for rewrites in [*self._rewrite_plans()[:1], []]:
            with suppress(Stuck, OverflowError):  # the fit is in floats
                for hint in guesses(self._obligations, self._goal, shows, rewrites, wide):
                    yield _Attempt(rewrites, hint)

    def _step(self, shows: str, effort: _Effort) -> Step | None:
        """The first attempt that closes, as a step."""
        if effort is _Effort.AT_HAND:
            attempts = self._attempts_at_hand(shows)
        else:
            attempts = self._fitted_attempts(shows, wide=effort is _Effort.WIDE_FIT)
        for rewrites, hint, is_users_hint in attempts:
            try:
                remainder = self._obligations.remainder(self._goal, shows, rewrites, hint)
                bases = self._bases(remainder, shows) if self._could_close(remainder, shows) else None
                if bases is not None:
                    return {
                        "shows": shows,
                        "rewrites": [list(x) for x in rewrites],
                        "hint": hint,
                        "bases": bases,
                    }
            except ClaimError as error:
                if is_users_hint:
                    self._hint_errors.append(error)
            except (Stuck, LimitError):
                self._obligations.budget.tick()  # go on, unless the whole search is out of time
        return None

    def _could_close(self, remainder: Term, shows: str) -> bool:
        """A quick test on three players, which spares the closing of most wrong guesses."""
        if not self._goal.facts:
            return True
        with suppress(Stuck, OutOfTime):
            budget = _QUICK_TEST.of(self._obligations.budget)
            for (value,) in expansions(self._goal, [remainder], TEST_SIZE, budget):
                roles = {x.role for monomial in terms_of(value) for x in monomial}
                is_left_over = value if shows == "==" else Role.WORTH in roles
                if is_left_over and Role.AUXILIARY not in roles:
                    return False
        return True

    def _bases(self, remainder: Term, shows: str) -> list[str] | None:
        """Bases in which the remainder's parts close, or None if some part does not."""
        budget = self._obligations.budget
        identity = Identity(remainder, self._goal.conditions, self._obligations.reader, budget)
        if not identity.part_holds((), "set", REQUIRED[shows]):
            return None
        used: list[str] = []
        for games in sorted(identity.parts):
            if not games:
                continue
            basis = _closing_basis(identity, games, used + [x for x in BASIS_ORDER if x not in used])
            if basis is None:
                return None
            if basis not in used:
                used.append(basis)
        return used


def _read_off(obligations: Obligations, goal: Goal) -> Iterator[str]:
    """If a fact bounds each coefficient in a basis, the multipliers are the slack on the basis games."""
    _, at = running_names(goal)
    for k, fact in enumerate(goal.facts):
        if [x.sort for x in fact.parameters] == [COALITION] and fact.relation != "==":
            for game, basis in product(variables(fact.slack, sorts=(GAME,))[:1], BASIS_ORDER):
                value = on_basis_game(goal.slack, game, basis, at, obligations.reader, obligations.budget)
                if not any(x.op == "sum" for x in subterms(value)):
                    yield f"sum(abs({text_of(value)}) * {fact_call(k, [at])} for {at} in subsets(N))"


def _closing_basis(identity: Identity, games: tuple[str, ...], bases: list[str]) -> str | None:
    """A basis on whose games the part that multiplies `games` is 0, if there is one."""
    shares = rounds(_FIRST_ROUND_SECONDS)
    while bases:
        share = next(shares)
        for basis in list(bases):
            identity.budget.tick()
            attempt = identity.with_budget(share.of(identity.budget))
            try:
                gap = next(attempt.gaps(games, basis, "=="), None)
                if gap is None:
                    return basis
                if any(suspects(gap, "==", attempt.budget)):  # it is not 0, in any basis
                    return None
            except OutOfTime:
                continue  # it gets more time in the next round
            except (Stuck, LimitError):
                pass
            bases.remove(basis)
    return None
