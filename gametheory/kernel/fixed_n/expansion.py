"""A claim for n players as formulas: at each placement of its names, the condition under which it fails."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from ..budget import Budget
from ..language.claims import Claim
from ..language.sorts import COALITION, FUNCTIONS, GAME, INTEGER, NUMBER, ORDER, PAYOFF, PLAYER, TABLE
from ..language.terms import Term
from ..polynomials import Poly, Variable, variable, worth_variable
from .evaluation import Evaluator, Values
from .formulas import Formula, both, either, opposite
from .orbits import placements, refined, singled_out


class Setting(NamedTuple):
    """What is known of a claim's names beforehand."""

    known: Mapping[str, Any] = MappingProxyType({})
    """Values for some of them."""
    assumed: Formula = True
    """What the unknowns in those values are known to meet."""
    is_symmetric: bool = True
    """Whether one placement may stand for all those that renaming the players makes of it."""


def placed(names: Sequence[Term]) -> list[Term]:
    """The players, coalitions and orders among the names."""
    return [x for x in names if x.sort in (PLAYER, COALITION, ORDER)]


def unknown_values(names: Sequence[Term]) -> Values:
    """A variable for each real, and one for each function at each argument.

    A natural counts as a real too, since what holds for all reals from 0 up holds for the naturals.
    """

    def function(name: str) -> Callable[[int], Poly]:
        return lru_cache(1 << 12)(lambda argument: variable(worth_variable(name, argument)))

    def table(name: str) -> Callable[..., Poly]:
        return lambda coalition, player=1: variable(worth_variable(f"{name}:{player}", coalition))

    values: Values = {x.data: variable(Variable(x.data)) for x in names if x.sort in (NUMBER, INTEGER)}
    values |= {x.data: function(x.data) for x in names if x.sort in FUNCTIONS}
    return values | {x.data: table(x.data) for x in names if x.sort == TABLE}


def evaluators(
    names: Sequence[Term], n: int, budget: Budget, is_symmetric: bool = True
) -> Iterator[tuple[Values, Evaluator]]:
    """Each placement of the players, coalitions and orders among `names`, with an evaluator for it."""
    everyone, all_apart = [(1 << n) - 1], [1 << i for i in range(n)]
    for placement in placements(placed(names), everyone if is_symmetric else all_apart, budget):
        if any(x.sort in (GAME, PAYOFF, TABLE) for x in names):  # such an unknown tells all players apart
            yield placement, Evaluator(all_apart, budget)
        else:
            masks = (mask for x in placed(names) for mask in singled_out(x.sort, placement[x.data]))
            yield placement, Evaluator(refined(everyone, masks), budget)


def failures(
    claim: Claim, n: int, budget: Budget, setting: Setting, first: Sequence[str] = ()
) -> Iterator[tuple[Values, Formula, Evaluator]]:
    """Each placement, with the condition on the unknowns under which the claim is false or undefined.

    The names in `first` are placed first, so that their places do not depend on which other names there are.
    """
    names = sorted(claim.free, key=lambda x: x.data not in first)
    for placement, evaluator in evaluators(names, n, budget, setting.is_symmetric):
        holds = evaluator.value(claim.whole, {**unknown_values(names), **setting.known, **placement})
        failure = either(opposite(holds), *evaluator.hazards)
        yield placement, both(failure, *evaluator.meanings, setting.assumed), evaluator
