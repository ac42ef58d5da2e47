"""A target's exact result as a vector, and an estimator's result as a vector with the same keys.

A key is a coalition, as rising positions. A player's key is the coalition of that one, and in Extended
Shapley the algorithm's position is n.
"""

import math
import operator
import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, LimitError, described
from gametheory.games.base import BaseGame
from gametheory.numeric.arrays import Array
from gametheory.numeric.tensors import untensored
from gametheory.numeric.validation import read_numbers
from gametheory.results.exchange import (
    Members,
    Origin,
    from_shapiq,
    is_from_shap,
    is_from_shapiq,
    their_values,
)
from gametheory.results.frozen import roster_of
from gametheory.results.labelled import in_player_order
from gametheory.results.labels import Roster, abbreviated
from gametheory.results.listed import ListedValues
from gametheory.results.values import LabelledValues, origin_of
from gametheory.solutions.interactions import MOST_TERMS, Interactions


class Malformed(Exception):
    """The estimator returned something other than its finite numbers."""


@dataclass(frozen=True)
class Truth:
    """The exact values that an estimator is held to."""

    values: Array
    keys: list[Members]
    n: int
    index: str | None
    """The name that shapiq has for these values, if that is known."""

    @cached_property
    def order(self) -> int:
        """The size of the largest coalitions."""
        return max(map(len, self.keys))

    @cached_property
    def is_by_player(self) -> bool:
        """Whether each player has a value, and no other coalition has."""
        return len(self.keys) >= self.n and self.keys == [(i,) for i in range(len(self.keys))]


def truth_of(result: Any, v: BaseGame) -> Truth:
    """What a target has given for a game, in that game's labels."""
    roster, index = roster_of(v), None
    if is_from_shapiq(result):
        index, entries = result.index, from_shapiq(result, v.n, result.max_order, Origin())
    elif hasattr(result, "algorithm"):
        entries = {
            (i,): x for i, x in enumerate([*in_player_order(result.data, roster, "It"), result.algorithm])
        }
    elif hasattr(result, "items"):
        index = origin_of(result).index if isinstance(result, LabelledValues) else None
        entries = {_members(key, roster): x for key, x in result.items()}
        if len(entries) != len(result):
            raise GameTheoryError("The target names a coalition twice.")
    else:
        entries = {(i,): x for i, x in enumerate(in_player_order(result, roster, "The target's result"))}
    if isinstance(result, Interactions):  # it may leave out zeros, where an estimate can be wrong too
        entries = dict.fromkeys(_coalitions(v.n, range(1, result.order + 1)), 0.0) | entries
    elif is_from_shapiq(result):
        entries = (
            dict.fromkeys(_coalitions(v.n, range(max(result.min_order, 1), result.max_order + 1)), 0.0)
            | entries
        )
    keys = sorted(entries) if all(len(key) == 1 for key in entries) else list(entries)
    values = read_numbers([entries[key] for key in keys], lambda _: "A value of the target").floats()
    if not values.any():
        raise GameTheoryError("Its true values are all 0, so no error is relative to them.")
    return Truth(values, keys, v.n, index)


def _members(key: Any, roster: Roster) -> Members:
    return (roster.index[key],) if key in roster.index else tuple(roster.positions(key))


def _coalitions(n: int, sizes: Sequence[int]) -> list[Members]:
    if sum(math.comb(n, size) for size in sizes) > MOST_TERMS:
        raise LimitError(f"The target has values for more than the limit of {MOST_TERMS:,} coalitions.")
    return [members for size in sizes for members in combinations(range(n), size)]


def as_vector(result: Any, truth: Truth) -> Array:
    """An estimator's result, for the players 0..n-1, in the order of the truth. It may raise `Malformed`."""
    length = len(truth.keys)
    try:
        vector = np.asarray(_in_order(untensored(result), truth), dtype=float)
    except GameTheoryError as error:
        raise Malformed(f"its result does not fit: {error}") from None
    except (TypeError, ValueError, KeyError):
        raise Malformed(f"it returned a {type(result).__name__}, not {length} numbers") from None
    if vector.size != length or length not in (1, *vector.shape):
        raise Malformed(f"it returned shape {vector.shape}, not {length} numbers")
    if not (np.abs(vector) < 1e100).all():
        raise Malformed("it returned NaN, or a number that has overflowed")
    return vector.ravel()


def _in_order(result: Any, truth: Truth) -> Any:
    if is_from_shapiq(result):
        listed = from_shapiq(
            result, len(truth.keys) if truth.is_by_player else truth.n, truth.order, Origin(index=truth.index)
        )
        return _by_keys(listed, truth, is_sparse=True)
    if is_from_shap(result):
        return their_values(result, Roster(range(len(truth.keys))), Origin())
    if hasattr(result, "iloc") and result.ndim == 2:
        result = result.squeeze()
    if not hasattr(result, "items"):
        return [*_by_player(result.data), result.algorithm] if hasattr(result, "algorithm") else result
    entries = dict(result.items())
    if truth.is_by_player and not any(isinstance(key, tuple | frozenset) for key in entries):
        return _by_player(result)
    by_members = {_positions(key): x for key, x in entries.items()}
    if len(by_members) != len(result):
        raise Malformed("it names a coalition twice")
    return _by_keys(by_members, truth, is_sparse=isinstance(result, ListedValues))


def _positions(key: Any) -> Members:
    try:
        return tuple(sorted(map(operator.index, key if isinstance(key, tuple | frozenset) else [key])))
    except TypeError:
        raise Malformed(
            f"it has the key {described(key)}, which is no coalition of the players from 0 up"
        ) from None


def _by_keys(entries: dict[Members, Any], truth: Truth, *, is_sparse: bool) -> list[Any]:
    """Coalitions of a size that the target has none of are passed over. A sparse result leaves out zeros."""
    sizes = set(map(len, truth.keys))
    if others := [key for key in entries.keys() - truth.keys if len(key) in sizes]:
        raise Malformed(f"it has values for {abbreviated(sorted(others))}, and the target has none")
    if not is_sparse and (missing := [key for key in truth.keys if key not in entries]):
        raise Malformed(f"it has no values for {abbreviated(missing)}")
    return [entries.get(key, 0.0) for key in truth.keys]


def _by_player(result: Any) -> Any:
    """A mapping or a Series by its labels: 0, 1, ... or x0, x1, ..., and "algorithm". A list as it stands."""
    if not hasattr(result, "items"):
        return result
    by_label = {str(label): value for label, value in result.items()}
    last = [by_label.pop("algorithm")] if "algorithm" in by_label else []
    stem = next(iter(by_label), "").rstrip(string.digits)
    wanted = [f"{stem}{i}" for i in range(len(result) - len(last))]
    if by_label.keys() != set(wanted):
        raise Malformed(f"its labels are {abbreviated(result.keys())}, and not the players from 0 up")
    return [*(by_label[label] for label in wanted), *last]
