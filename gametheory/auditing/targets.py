"""What an estimator may estimate, and how it is called for each."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gametheory.auditing.truths import Truth, truth_of
from gametheory.errors import GameTheoryError, require_choice
from gametheory.games.base import BaseGame
from gametheory.solutions.extended import extended_shapley
from gametheory.solutions.semivalues import banzhaf
from gametheory.solutions.shapley import shapley

Estimator = Callable[..., Any]


@dataclass(frozen=True)
class Target:
    """A function that gives the exact values of a game, or of an algorithm's game and its baseline."""

    name: str
    exact: Callable[..., Any]
    is_of_a_pair: bool = False

    @property
    def arguments(self) -> tuple[str, ...]:
        """Those with which an estimator is called."""
        return ("v_a", "v_b", "budget", "seed") if self.is_of_a_pair else ("v", "budget", "seed")

    def truth(self, games: Sequence[BaseGame]) -> Truth:
        """The exact values. Whatever goes wrong in a user's function is raised as a `GameTheoryError`."""
        try:
            return truth_of(self.exact(*games), games[0])
        except GameTheoryError:
            raise
        except Exception as error:
            raise GameTheoryError(f"The target failed. {type(error).__name__}: {error}") from error


TARGETS = {
    "shapley": Target("shapley", partial(shapley, exact=False)),
    "extended_shapley": Target("extended_shapley", partial(extended_shapley, exact=False), is_of_a_pair=True),
    "banzhaf": Target("banzhaf", partial(banzhaf, exact=False)),
}


def read_target(target: Any) -> Target:
    """A target from its name, or from a user's function."""
    if not callable(target):
        require_choice("target, unless it is a function,", target, TARGETS)
        return TARGETS[target]
    name, signature = getattr(getattr(target, "func", target), "__name__", "function"), _signature(target)
    if signature is None or _fits(signature, ["v"], []):
        return Target(name, target)
    if list(signature.parameters)[1:2] == ["v_b"]:
        return Target(name, target, is_of_a_pair=True)
    raise GameTheoryError(
        f"target must take one game, or (v_a, v_b), and it takes ({', '.join(signature.parameters)}). "
        "Fix its other arguments, as in lambda v: interactions(v, 'sii', 2)."
    )


def _signature(function: Any) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except (TypeError, ValueError):  # compiled code may not tell
        return None


def checked_estimator(function: Any, target: Target, name: str = "The estimator") -> Estimator:
    """A user's function, in a form that takes the target's arguments by position."""
    if not callable(function):
        raise GameTheoryError(f"{name} must be a function or a name, not a {type(function).__name__}.")
    checked: Estimator = function
    if (signature := _signature(function)) is None:
        return checked
    wanted = target.arguments
    by_keyword = [x for x in wanted[-2:] if _is_keyword_only(signature, x)]
    by_position = [x for x in wanted if x not in by_keyword]
    if not _fits(signature, by_position, by_keyword):
        fitting = [x.name for x in TARGETS.values() if _fits(signature, x.arguments, [])]
        raise GameTheoryError(
            f"{name} has the wrong signature. For the target {target.name!r} it is called with "
            f"({', '.join(wanted)}), and it takes ({', '.join(signature.parameters)})."
            + (f" That would suit the target {fitting[0]!r}." if fitting else "")
        )
    if not by_keyword:
        return checked

    def called(*arguments: Any) -> Any:
        given = dict(zip(wanted, arguments, strict=True))
        return function(*(given[x] for x in by_position), **{x: given[x] for x in by_keyword})

    return called


def _is_keyword_only(signature: inspect.Signature, name: str) -> bool:
    return name in signature.parameters and signature.parameters[name].kind is inspect.Parameter.KEYWORD_ONLY


def _fits(signature: inspect.Signature, by_position: Sequence[str], by_keyword: Sequence[str]) -> bool:
    """Whether the call would work, and put nothing else into a parameter that is named budget or seed."""
    try:
        bound = signature.bind(*by_position, **{name: name for name in by_keyword})
    except TypeError:
        return False
    return all(bound.arguments.get(name, name) == name for name in ("budget", "seed"))
