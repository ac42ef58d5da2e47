"""Results to and from the shap and shapiq libraries."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError, described
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.results.labelled import as_frame, labelled_entries, places_of_names
from gametheory.results.labels import Label, Roster

_MODEL_ROUNDING = 1e-5

Members = tuple[int, ...]  # a coalition, as rising positions


@dataclass(frozen=True)
class Origin:
    """What a result is, for a picture's title and for another library."""

    quantity: str = "value"
    index: str | None = None
    """shapiq's name for it."""
    empty: Numbers | None = None
    """v({}), from which shap's and shapiq's plots start."""
    evaluations: int | None = None
    """What an estimate cost. None for an exact result."""

    @property
    def base_value(self) -> float:
        return 0.0 if self.empty is None else float(self.empty.floats()[0])


def import_peer(library: str) -> Any:
    """Import a library that no extra installs, or say how to get it."""
    try:
        return import_module(library)
    except ImportError as error:
        raise GameTheoryError(
            f"This needs the package {library} ({error}). Run pip install {library}."
        ) from None


def shap_explanation(values: Array, roster: Roster, origin: Origin, data: Any) -> Any:
    """A `shap.Explanation` of one prediction."""
    if data is not None:
        names, entries = _names_and_entries(data, "data")
        data = np.ravel(entries)
        if len(data) != len(roster):
            raise GameTheoryError(f"data has {len(data):,} entries, and there are {len(roster):,} players.")
        data = data[places_of_names(names, roster, "data")]
    names = [str(label) for label in roster.labels]
    return import_peer("shap").Explanation(values.copy(), origin.base_value, data, feature_names=names)


def shapiq_values(values: Mapping[Members, float], n: int, order: int, origin: Origin) -> Any:
    """A `shapiq.InteractionValues`, with v({}) under the empty coalition as shapiq keeps it."""
    listed = {(): origin.base_value, **values}
    return import_peer("shapiq").InteractionValues(
        np.array(list(listed.values())),
        index=origin.index or "SV",  # shapiq has no name for other values, and its plots need none
        max_order=order,
        min_order=0,
        n_players=n,
        interaction_lookup={members: k for k, members in enumerate(listed)},
        estimated=origin.evaluations is not None,
        estimation_budget=origin.evaluations,
        baseline_value=origin.base_value,
    )


def is_from_shapiq(result: Any) -> bool:
    """Whether this is a `shapiq.InteractionValues`."""
    return hasattr(result, "interaction_lookup")


def is_from_shap(result: Any) -> bool:
    """Whether this is a `shap.Explanation`."""
    return hasattr(result, "base_values")


def from_shapiq(result: Any, n: int, order: int, origin: Origin) -> dict[Members, float]:
    """The values of the coalitions of 1 to `order` players, if they are of the index that ours are."""
    if result.n_players != n:
        raise GameTheoryError(f"Theirs is for {result.n_players:,} players, and ours for {n:,}.")
    # At order 1, every index is the Shapley value or the Banzhaf value.
    ours, theirs = (_first_order(x) if order == 1 else x for x in (origin.index, result.index))
    if result.max_order != order or ours not in (None, theirs):
        raise GameTheoryError(
            f"Theirs is {result.index} of order {result.max_order}, and ours is "
            f"{origin.index or 'a value'} of order {order}."
        )
    values = result.values  # shapiq builds this array anew each time it is read
    # A game that shapiq has normalised starts from 0, and under FBII the baseline is fitted too.
    if result.baseline_value and result.index != "FBII":
        require_same_base(result.baseline_value, values, origin)
    return {key: float(values[k]) for key, k in result.interaction_lookup.items() if key}


def require_same_base(base: Any, values: Array, origin: Origin) -> None:
    """Refuse values that start from another v({}) than ours, beyond a model's rounding in float32."""
    if origin.empty is None or base is None or np.size(base) != 1:
        return
    theirs, ours = float(np.ravel(base)[0]), origin.base_value
    if abs(theirs - ours) > _MODEL_ROUNDING * (abs(ours) + np.abs(values).sum()):
        raise GameTheoryError(
            f"Their base value is {theirs:.8g} and v({{}}) is {ours:.8g}, so these are the values of another "
            "game. Check that both explain the same output against the same background: by default shap "
            "keeps only 100 of its rows. To compare them anyway, pass their values as a plain array."
        )


def _first_order(index: str | None) -> str | None:
    if index in ("SII", "k-SII", "STII", "FSII", "kADD-SHAP"):
        return "SV"
    return "BV" if index in ("BII", "FBII") else index


def their_values(result: Any, roster: Roster, origin: Origin) -> Array:
    """A number for each player, from either library's result, or from a vector with or without labels."""
    n = len(roster)
    if is_from_shapiq(result):
        listed = from_shapiq(result, n, 1, origin)
        return np.array([listed.get((i,), 0.0) for i in range(n)])
    if is_from_shap(result):
        names, entries = result.feature_names, result.values
    else:
        names, entries = _names_and_entries(result, "theirs")
    try:
        values = np.array(entries, dtype=float)
    except (TypeError, ValueError):
        raise GameTheoryError(
            f"theirs must hold a number for each player, and is {described(result)}."
        ) from None
    if values.size != n or n not in values.shape:
        raise GameTheoryError(
            f"theirs has the shape {values.shape}, and there are {n:,} players. Pick one row and one output."
        )
    if is_from_shap(result):
        require_same_base(result.base_values, values, origin)
    return values.ravel()[places_of_names(names, roster, "theirs")]


def _names_and_entries(given: Any, name: str) -> tuple[list[Label] | None, Any]:
    """A labelled vector's names and entries. An array has no names, and keeps its shape."""
    if not hasattr(given, "keys") and as_frame(given) is None:
        return None, given
    names, entries = labelled_entries(given, name)
    has_text = any(isinstance(x, str) for x in entries)  # NumPy would turn the numbers beside it into text
    return names, np.array(entries, object if has_text else None)
