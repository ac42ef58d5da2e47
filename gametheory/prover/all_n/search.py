"""The search for a proof for all n: for each goal, rewrites, a hint and the bases in which it closes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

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
from gametheory.prover.all_n.rewrites import Rewrite, expansions, plans
from gametheory.prover.all_n.suspects import suspects
from gametheory.prover.all_n.templates import running_names
from gametheory.prover.report.printing import text_of

Step = dict[str, Any]

BASIS_ORDER = ("dividend", "fourier", "set")


class NeedsHint(Stuck):
    """A goal has facts, and the search found no combination of them that closes it."""


def evidence_for(obligations: Obligations, hint: str | None) -> list[list[Step]]:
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
    return (
        "its sums did not close to "
        + ("0" if goal.relation == "==" else "a form with a clear sign")
        + " in any basis"
    )


class _Search:
    def __init__(
        self, obligations: Obligations, goal: Goal, hint: str | None, errors: list[ClaimError]
    ) -> None:
        self._obligations, self._goal, self._hint, self._errors = obligations, goal, hint, errors
        self._plans: list[list[Rewrite]] | None = None

    def steps(self) -> list[Step] | None:
        relation, facts = self._goal.relation, self._goal.facts
        routes = [[">"], ["<"]] if relation == "!=" else [[relation]]
        if any(fact.relation != "==" for fact in facts):
            routes += [[">=", "<="]] * (relation == "==")
        for effort in range(3 if facts else 1):
            for route in [*routes, *[["absurd"]] * (effort == 1)]:
                steps = []
                for shows in route:
                    if (step := self._step(shows, effort)) is None:
                        break
                    steps.append(step)
                else:
                    return steps
        return None

    def _rewrite_plans(self) -> list[list[Rewrite]]:
        if self._plans is None:
            self._plans = list(plans(self._obligations, self._goal))
        return self._plans

    def _attempts(self, shows: str, effort: int) -> Iterator[tuple[Sequence[Rewrite], str]]:
        if effort:
            from gametheory.prover.all_n.multipliers import guesses

            yield [], "0"
            for rewrites in [*self._rewrite_plans()[:1], []]:
                with suppress(Stuck, OverflowError):  # the fit is in floats
                    yield from (
                        (rewrites, x)
                        for x in guesses(self._obligations, self._goal, shows, rewrites, effort > 1)
                    )
            return
        hints = [self._hint, "0"] if self._hint else ["0"]
        if shows != "==":  # a slack that is a sum of squares is its own hint
            hints += [text_of(self._goal.slack), *_read_off(self._obligations, self._goal)]
        yield from (([], hint) for hint in hints)
        if shows != "==" and self._goal.facts:
            with suppress(Stuck, ClaimError):
                if own := matched(self._obligations, self._goal, self._goal.slack):
                    yield [], text_of(own)
        yield from ((rewrites, hint) for rewrites in self._rewrite_plans() for hint in hints)

    def _step(self, shows: str, effort: int) -> Step | None:
        for rewrites, hint in self._attempts(shows, effort):
            try:
                remainder = self._obligations.remainder(self._goal, shows, rewrites, hint)
                if (
                    self._could_close(remainder, shows)
                    and (bases := self._bases(remainder, shows)) is not None
                ):
                    return {
                        "shows": shows,
                        "rewrites": [list(x) for x in rewrites],
                        "hint": hint,
                        "bases": bases,
                    }
            except ClaimError as error:
                self._errors += [error] * (hint == self._hint)
            except (Stuck, LimitError):
                self._obligations.budget.tick()
        return None

    def _could_close(self, remainder: Term, shows: str) -> bool:
        """A quick test on three players, which spares the closing of most wrong guesses."""
        if not self._goal.facts:
            return True
        with suppress(Stuck, OutOfTime):
            for (value,) in expansions(self._goal, [remainder], 3, self._obligations.budget.portion(0.1)):
                roles = {x.role for monomial in terms_of(value) for x in monomial}
                is_left_over = value if shows == "==" else Role.WORTH in roles
                if is_left_over and Role.AUXILIARY not in roles:
                    return False
        return True

    def _bases(self, remainder: Term, shows: str) -> list[str] | None:
        """Bases in which the parts close."""
        budget = self._obligations.budget
        identity = Identity(remainder, self._goal.conditions, self._obligations.reader, budget)
        if not identity.part_holds((), "set", REQUIRED[shows]):
            return None
        used: dict[str, None] = {}
        for games in filter(None, sorted(identity.parts)):
            if (
                basis := _closing_basis(identity, games, [*used, *(x for x in BASIS_ORDER if x not in used)])
            ) is None:
                return None
            used[basis] = None
        return list(used)


def _read_off(obligations: Obligations, goal: Goal) -> Iterator[str]:
    """If a fact bounds each coefficient in a basis, the multipliers are the slack on the basis games."""
    _, at = running_names(goal)
    for k, fact in enumerate(goal.facts, 1):
        if [x.sort for x in fact.parameters] == [COALITION] and fact.relation != "==":
            for game, basis in product(variables(fact.slack, sorts=(GAME,))[:1], BASIS_ORDER):
                value = on_basis_game(goal.slack, game, basis, at, obligations.reader, obligations.budget)
                if not any(x.op == "sum" for x in subterms(value)):
                    yield f"sum(abs({text_of(value)}) * fact{k}({at}) for {at} in subsets(N))"


def _closing_basis(identity: Identity, games: tuple[str, ...], bases: list[str]) -> str | None:
    """A slow basis must not hold up a quick one, so time is dealt in rounds."""
    seconds = 0.3
    while bases:
        for basis in list(bases):
            identity.budget.tick()
            attempt = identity.with_budget(identity.budget.portion(1, most=seconds))
            try:
                if (gap := next(attempt.gaps(games, basis, "=="), None)) is None:
                    return basis
                if any(suspects(gap, "==", attempt.budget)):  # it is not 0, in any basis
                    return None
            except OutOfTime:
                continue
            except (Stuck, LimitError):
                pass
            bases.remove(basis)
        seconds *= 5
    return None
