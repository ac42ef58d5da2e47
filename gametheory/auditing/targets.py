"""What an estimator may estimate, and how it is called for each."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.solutions.extended import extended_shapley
from gametheory.solutions.semivalues import banzhaf
from gametheory.solutions.shapley import shapley

Estimator = Callable[..., Any]

# The arguments with which an estimator of each target is called.
TARGETS = {
    "shapley": ("v", "budget", "seed"),
    "extended_shapley": ("v_a", "v_b", "budget", "seed"),
    "banzhaf": ("v", "budget", "seed"),
}


def true_values(games: Sequence[BaseGame], target: str) -> Array:
    """The values of a game, or for Extended Shapley those of a pair, with the algorithm's last."""
    if target == "extended_shapley":
        values = extended_shapley(*games, exact=False)
        return np.append(np.asarray(values.data), values.algorithm)
    return np.asarray((shapley if target == "shapley" else banzhaf)(games[0], exact=False))


def checked_estimator(function: Any, target: str, name: str = "The estimator") -> Estimator:
    """A user's function, in a form that takes the target's arguments by position."""
    if not callable(function):
        raise GameTheoryError(f"{name} must be a function or a name, not a {type(function).__name__}.")
    checked: Estimator = function
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # compiled code may not tell
        return checked
    wanted = TARGETS[target]
    by_keyword = [x for x in wanted[-2:] if _is_keyword_only(signature, x)]
    by_position = [x for x in wanted if x not in by_keyword]
    if not _fits(signature, by_position, by_keyword):
        fitting = [x for x, arguments in TARGETS.items() if _fits(signature, arguments, [])]
        raise GameTheoryError(
            f"{name} has the wrong signature. For the target {target!r} it is called with "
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
