"""Hashes of what a fingerprint leaves out: exact digits, and the user's code with all that it reads.

Each variable has a hash of its own, under a path such as "0.helper.bonus". So a checkpoint can say which one
has changed, and can pass over those that the game itself changes, such as a counter or a cache.
"""

import argparse
import dataclasses
import datetime
import enum
import hashlib
import marshal
import math
import numbers
import operator
import re
import sys
import sysconfig
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from functools import cache, cached_property, partial
from pathlib import Path, PurePath
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from gametheory.estimators import bytecode
from gametheory.estimators.fingerprints import Fingerprint, attributes_of, label_text
from gametheory.games.base import BaseGame
from gametheory.numeric.numbers import Numbers

_PLAIN = {type(None), bool, int, float, complex, str, bytes, bytearray}
_PRINTED = (
    numbers.Number, np.generic, np.dtype, range, slice, enum.Enum, re.Pattern, PurePath,
    datetime.date, datetime.time, datetime.timedelta, operator.itemgetter, operator.attrgetter,
)  # fmt: skip
_MOST_NAMED_ENTRIES = 32  # a longer dict is data, and not a record with fields
_DEEPEST_NAME = 3  # as in variable.a.b.c; what lies deeper has no hash of its own


class _Opened(NamedTuple):
    """An object as some plain data, the parts that are hashed with it, and those with hashes of their own."""

    data: Any
    parts: Sequence[Any] = ()
    named: Mapping[str, Any] = {}


def hashes(ingredients: Sequence[Any], skipped: Collection[str] = ()) -> dict[str, str]:
    """A hash for each ingredient and for each variable that it leads to, but for the `skipped` paths."""
    found = {"": str(len(ingredients))}
    first_paths: dict[int, tuple[str, Any]] = {}  # by id, which stays in use while the object is held here
    waiting = deque((str(k), x, 0) for k, x in enumerate(ingredients))
    while waiting:
        path, x, depth = waiting.popleft()
        if id(x) in first_paths:
            found[path] = f"as {first_paths[id(x)][0]}"
            continue
        depth = 0 if isinstance(x, FunctionType | type) else depth + 1
        opened = _opened(x) if depth <= _DEEPEST_NAME else _Opened("deep", [x])
        waiting += ((f"{path}.{name}", part, depth) for name, part in opened.named.items())
        if opened.named:
            first_paths[id(x)] = path, x
        if path not in skipped:
            found[path], code = _folded(opened)
            waiting += ((f"{path}.{k}", part, 0) for k, part in enumerate(code))
    return found


def _folded(whole: _Opened) -> tuple[str, list[Any]]:
    """The hash of an object with all its parts, and the functions and classes among them, which it omits."""
    digest, code = hashlib.sha256(_as_bytes(whole)), []
    met: dict[int, tuple[int, Any]] = {}
    waiting = deque(whole.parts)
    while waiting:
        x = waiting.popleft()
        if id(x) in met:
            opened = _Opened(["met before", met[id(x)][0]])
        elif isinstance(x, FunctionType | type):
            opened = _Opened("code")
            met[id(x)] = len(met), x
            code.append(x)
        else:
            opened = _opened(x)
            if (opened.parts or opened.named) and not isinstance(x, tuple | frozenset | CodeType):
                met[id(x)] = len(met), x  # it may hold itself
        digest.update(_as_bytes(opened))
        waiting += [*opened.parts, *opened.named.values()]
    return digest.hexdigest()[:32], code


def _as_bytes(opened: _Opened) -> bytes:
    """Version 2 of the format does not depend on which equal objects are the same object."""
    return marshal.dumps([opened.data, len(opened.parts), list(opened.named)], 2)


def _opened(x: Any) -> _Opened:
    if type(x) in _PLAIN:
        return _Opened(x)
    if isinstance(x, FunctionType):
        return _function(x)
    if isinstance(x, type):
        return _class(x)
    if isinstance(x, CodeType):
        return _Opened("code", bytecode.listing(x))
    if isinstance(x, ModuleType):
        return _Opened("module" if _is_own(x) else x.__name__)
    if isinstance(x, Numbers):
        return _numbers(x)
    try:
        opened = _container(x) or _wrapper(x) or _library_object(x)
    except Exception:  # it will not be read, like a closed file or a tensor on another device
        opened = _Opened(type(x).__name__)
    if not _is_own_class(type(x)):
        return opened
    return opened._replace(named={**opened.named, **attributes_of(x), "class": type(x)})


def _function(function: FunctionType) -> _Opened:
    """The user's function by its code. An installed one goes by its name, and by what it was made from."""
    if not _is_own_file(function.__globals__.get("__file__")):
        wrapped = getattr(function, "__wrapped__", None)
        named = {"wrapped": wrapped} if wrapped else bytecode.closure(function)
        return _Opened(function.__qualname__, (), named)
    code, defaults = function.__code__, function.__defaults__ or ()
    named = dict(zip(code.co_varnames[: code.co_argcount][::-1], defaults[::-1], strict=False))
    named |= (function.__kwdefaults__ or {}) | bytecode.variables(function)
    named |= _members(list(named.items()), bytecode.mentioned_names(function))
    return _Opened("function", [code], named | attributes_of(function))


def _members(variables: list[tuple[str, Any]], names: set[str]) -> dict[str, Any]:
    """The members with these names in the user's modules among some variables, and in their submodules."""
    found: dict[str, Any] = {}
    met = set()
    for path, x in variables:  # the list grows meanwhile
        if isinstance(x, ModuleType) and _is_own(x) and x not in met:
            met.add(x)
            members = {f"{path}.{name}": vars(x)[name] for name in sorted(names & vars(x).keys())}
            found |= members
            variables += members.items()
    return found


def _class(kind: type) -> _Opened:
    if not _is_own_class(kind):
        return _Opened(kind.__qualname__)
    members = {
        name: x
        for name, x in sorted(vars(kind).items())
        if not name.startswith("__") or isinstance(x, FunctionType)
    }
    return _Opened("class", kind.__bases__, members)


def _numbers(x: Numbers) -> _Opened:
    """Exact numbers in lowest terms, so that it does not matter how they were worked out."""
    if x.system != "exact":
        return _Opened(x.system, [x.data if x.system == "float" else list(map(str, x.array().flat))])
    divisor = math.gcd(x.denominator, int(np.gcd.reduce(x.data, axis=None)))
    if x.magnitude // divisor >> 63:
        return _Opened([x.denominator // divisor, (x.data.astype(object) // divisor).tolist()])
    return _Opened(x.denominator // divisor, [(x.data // divisor if x.magnitude else x.data).astype("i8")])


def _container(x: Any) -> _Opened | None:
    """A mapping or a set goes in the order of its keys' texts, which is the same in every process."""
    if isinstance(x, defaultdict):
        return _Opened("with a default", (), {"entries": dict(x), "default": x.default_factory})
    if isinstance(x, dict) and len(x) <= _MOST_NAMED_ENTRIES and set(map(type, x)) <= {str}:
        return _Opened("fields", (), dict(sorted(x.items())))
    if isinstance(x, Mapping):
        entries = sorted(x.items(), key=lambda entry: _order(entry[0]))
        return _Opened("mapping", [[key for key, _ in entries], [value for _, value in entries]])
    if isinstance(x, Set):
        return _listed("set", sorted(x, key=_order))
    if isinstance(x, list | tuple | deque):
        return _listed("list", x)
    return None


def _order(key: Any) -> str:
    return f"{key:x}" if type(key) is int else label_text(key)  # Python prints no long integer in decimal


def _listed(kind: str, entries: Iterable[Any]) -> _Opened:
    listed = list(entries)
    return _Opened([kind, listed]) if set(map(type, listed)) <= _PLAIN else _Opened(kind, listed)


def _wrapper(x: Any) -> _Opened | None:
    """Something that stands for a function."""
    if isinstance(x, partial):
        arguments = {f"argument{k}": argument for k, argument in enumerate(x.args, 1)}
        return _Opened("partial", [x.func], arguments | x.keywords)
    if isinstance(x, property):
        return _Opened("property", [x.fget])
    if isinstance(x, cached_property):
        return _Opened("property", [x.func])
    if isinstance(x, staticmethod | classmethod):
        return _Opened("method", [x.__func__])
    if hasattr(type(x), "__self__"):
        return _Opened("method", [getattr(x, "__func__", x.__name__)], {"self": x.__self__})
    if "__wrapped__" in getattr(x, "__dict__", ()):  # such as a cache around a function
        return _Opened("wrapper", (), {"wrapped": x.__wrapped__})
    return None


def _library_object(x: Any) -> _Opened:
    """Data by its content, a model by its settings, and anything else by its type and its functions."""
    kind = type(x)
    if isinstance(x, _PRINTED) or hasattr(kind, "free_symbols"):
        return _Opened(repr(x))
    if isinstance(x, SimpleNamespace | argparse.Namespace) or dataclasses.is_dataclass(x):
        return _Opened("fields", (), attributes_of(x))
    if hasattr(kind, "adjacency"):  # a graph of NetworkX
        return _Opened("graph", [dict(x.nodes(data=True)), dict(x.adjacency())])
    if isinstance(x, BaseGame) or any(hasattr(kind, name) for name in ("__array__", "tocsr", "get_params")):
        fingerprint = Fingerprint(x, 0)
        labels = x.players if isinstance(x, BaseGame) else getattr(x, "axes", None)
        rest = {str(k): part for k, part in enumerate(fingerprint.rest)}
        return _Opened(fingerprint.digest, [labels], rest)
    functions = {name: part for name, part in attributes_of(x).items() if isinstance(part, FunctionType)}
    return _Opened(x.__name__ if isinstance(x, np.ufunc) else kind.__name__, (), functions)


def _is_own_class(kind: type) -> bool:
    return _is_own(sys.modules.get(kind.__module__))


def _is_own(module: ModuleType | None) -> bool:
    spec = getattr(module, "__spec__", None)
    is_built_in = spec is not None and spec.origin in ("built-in", "frozen")
    return not is_built_in and _is_own_file(getattr(module, "__file__", None))


@cache
def _is_own_file(file: str | None) -> bool:
    """Whether code is the user's, and is not installed. That of a notebook or a prompt has no file."""
    if file is None:
        return True
    folders = set(Path(file).resolve().parents)
    if folders & {Path(__file__).resolve().parents[1], Path(sysconfig.get_path("stdlib")).resolve()}:
        return False
    return not any(folder.name in ("site-packages", "dist-packages") for folder in folders)
