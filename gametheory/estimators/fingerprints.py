"""A hash of what defines a game, by which a checkpoint knows that game again in another process."""

import dataclasses
import hashlib
import numbers
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MemberDescriptorType
from typing import Any

import numpy as np

from gametheory.games.base import BaseGame
from gametheory.games.interface import definition_of, details_of
from gametheory.numeric.numbers import Numbers
from gametheory.results.labels import Label, sorted_labels

# A model's settings that decide how it is run, and not what it predicts.
_INCIDENTAL_SETTINGS = {"n_jobs", "verbose", "verbosity", "memory", "pre_dispatch"}


class Fingerprint:
    """The hash of a game's definition. Finding that out may call a user's function up to `calls` times.

    It hashes numbers as floats, and code by its name. What is lost in that way is listed in `rest`, for
    `ingredients.hashes`. A definition that holds code is not `complete`, and its game must be probed too.
    """

    def __init__(self, game: object, calls: int) -> None:
        self.complete = True
        self.rest: list[Any] = []
        self._calls, self._hash = calls, hashlib.sha256()
        self._known: dict[int, str] = {}  # by id, so that a game that recurs is hashed once
        self._add(game)
        self.digest = self._hash.hexdigest()

    def _add_text(self, text: str) -> None:
        self._hash.update(f"{len(text)}:{text}".encode(errors="surrogatepass"))

    def _add(self, x: Any) -> None:
        """Hash a part of a definition. Any change to what is hashed makes saved checkpoints unusable."""
        if isinstance(x, np.generic):
            x = x.item()
        if isinstance(x, numbers.Rational):
            self._add_text(f"{type(x).__name__} {x.numerator:x}/{x.denominator:x}")
        elif x is None or isinstance(x, str | bytes | float | range | slice):
            self._add_text(repr(x))
        elif isinstance(x, list | tuple):
            self._add_items(x)
        elif isinstance(x, set | frozenset):
            self._add_items(sorted_labels(x))
        elif isinstance(x, Mapping):
            self._add_items([(key, x[key]) for key in sorted_labels(x)])
        elif isinstance(x, BaseGame):
            self._add_game(x)
        elif isinstance(x, Numbers):
            self._add(x.floats())
            self.rest += [x] if x.system != "float" else []
        elif isinstance(x, np.ndarray):
            self._add_array(x)
        elif hasattr(x, "__qualname__"):  # a function or a class
            self._add_text(x.__qualname__)
            self.rest.append(x)
            self.complete = False
        else:
            self._add_object(x)

    def _add_items(self, items: Sequence[Any]) -> None:
        self._add_text(f"{len(items)} items")
        for item in items:
            self._add(item)

    def _add_game(self, game: BaseGame) -> None:
        """Add the digest of a game's definition, which is worked out in a hash of its own."""
        if id(game) not in self._known:
            outer = self._hash
            self._hash = hashlib.sha256()
            definition, details = definition_of(game, self._calls), details_of(game, self._calls)
            if details is not None:
                self.rest.append(details)
            elif definition is None:  # a kind of game that does not say what decides it
                self.rest += [type(game), attributes_of(game)]
            if definition is None:
                self.complete = False
            self._add(definition)
            self._known[id(game)] = self._hash.hexdigest()
            self._hash = outer
        self._add_text(self._known[id(game)])

    def _add_array(self, array: Any) -> None:
        self._add(array.shape)
        if array.dtype.kind in "biufcmM":  # numbers and times, as the same bytes on every machine
            dtype = array.dtype.newbyteorder("<")
            self._add_text(dtype.str)
            self._hash.update(np.ascontiguousarray(array, dtype).reshape(-1).view(np.uint8).data)
        else:
            self._add(array.ravel().tolist())

    def _add_object(self, x: Any) -> None:
        """Data and models of other libraries, known by what they can do."""
        if hasattr(x, "tocsr"):  # a sparse matrix
            matrix = x.tocsr().sorted_indices()
            self._add([matrix.shape, matrix.data, matrix.indices.astype("i8"), matrix.indptr.astype("i8")])
        elif hasattr(x, "iloc") and x.ndim == 2:  # a DataFrame
            self._add(list(x.items()))
        elif hasattr(x, "iloc"):  # a Series
            self._add([list(getattr(x.dtype, "categories", ())), x.to_numpy()])
        elif hasattr(x, "get_params"):  # a scikit-learn estimator
            settings = x.get_params(deep=False)
            self._add([type(x).__name__, {k: settings[k] for k in settings.keys() - _INCIDENTAL_SETTINGS}])
            self.rest.append(type(x))
            if _is_fitted(x):  # what it has learnt is not hashed
                self.complete = False
        elif hasattr(x, "get_n_splits") or dataclasses.is_dataclass(x):  # a splitter, or plain fields
            self._add([type(x).__name__, vars(x)])
            self.rest.append(type(x))
        elif isinstance(x, np.random.RandomState):
            self._add(x.get_state())
        elif hasattr(x, "__array__"):
            self._add_array(np.asarray(x))
        else:
            self._add_text(label_text(x))
            self.rest.append(x)
            self.complete = False


def _is_fitted(model: Any) -> bool:
    """scikit-learn's convention: what was learnt stands in attributes that end in an underscore."""
    return any(name.endswith("_") and not name.startswith("_") for name in getattr(model, "__dict__", ()))


def attributes_of(x: Any) -> dict[str, Any]:
    """An object's attributes and slots, but for Python's own and those that are cached on first use."""
    declared = {name: member for kind in type(x).__mro__ for name, member in vars(kind).items()}
    slots = [name for name, member in declared.items() if isinstance(member, MemberDescriptorType)]
    found = getattr(x, "__dict__", {}) | {name: getattr(x, name, None) for name in slots}
    return {
        name: value
        for name, value in sorted(found.items())
        if not name.startswith("__") and not isinstance(declared.get(name), cached_property)
    }


def label_text(label: Label) -> str:
    """A label as text that is the same in every process."""
    if isinstance(label, frozenset):
        label = tuple(sorted_labels(label))
    if isinstance(label, tuple):
        return str([label_text(x) for x in label])
    shows_its_address = " at 0x" in repr(label)
    return type(label).__name__ if shows_its_address else repr(label)
