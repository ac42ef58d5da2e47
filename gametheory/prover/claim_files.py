"""Claim files: TOML lists of claims and axiom systems, each with the result that is expected of it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gametheory import axioms
from gametheory.decoding import decoded
from gametheory.errors import GameTheoryError, require_choice, suggestion
from gametheory.prover.characterizing import characterize
from gametheory.prover.proving import prove
from gametheory.storage import read_bytes

FORMAT = 1
_MOST_BYTES = 1 << 22
_COMMON = {"name": (str,), "about": (str,), "n": (int, list), "define": (dict,)}
_KEYS: dict[str, dict[str, tuple[type, ...]]] = {
    "file": {"format": (int,), "about": (str,), "define": (dict,), "claim": (list,), "axioms": (list,)},
    "claim": {
        **_COMMON,
        "statement": (str,),
        "given": (list, str),
        "expect": (str,),
        "hint": (str,),
        "fails_at": (int,),
    },
    "axioms": {
        **_COMMON,
        "system": (str,),
        "without": (list,),
        "axioms": (dict,),
        "dimension": (int, list, str),
        "redundant": (list,),
    },
}
_REQUIRED = {"file": ["format"], "claim": ["name", "statement"], "axioms": ["name", "n", "dimension"]}


@dataclass(frozen=True)
class Entry:
    """A `[[claim]]` or an `[[axioms]]` table, with the file's definitions merged in."""

    path: Path
    kind: str
    fields: dict[str, Any]

    @property
    def sizes(self) -> list[Any]:
        sizes = self.fields.get("n")
        return sizes if isinstance(sizes, list) else [sizes]


@dataclass(frozen=True)
class Outcome:
    """What came of an entry at one size, or for all n."""

    n: int | None
    found: str
    expected: str
    detail: str
    warnings: tuple[str, ...] = ()


def claim_paths(path: Path) -> list[Path]:
    """A file, or a folder's claim files. Hidden ones, such as the `._` side files of macOS, are left out."""
    if not path.is_dir():
        return [path]
    found = sorted(path.rglob("*.toml"))
    paths = [x for x in found if not any(part.startswith(".") for part in x.relative_to(path).parts)]
    if not paths:
        raise GameTheoryError(f"{path} holds no claim files, whose names end in .toml.")
    return paths


def read_entries(path: Path) -> list[Entry]:
    content = read_bytes(path, _MOST_BYTES)
    try:
        data = tomllib.loads(decoded(content))
    except (ValueError, RecursionError) as error:
        raise GameTheoryError(f"{path} is not TOML in UTF-8: {str(error).rstrip('.')}.") from None
    if data.get("format") != FORMAT or isinstance(data["format"], bool):
        raise GameTheoryError(
            f"{path} must say `format = {FORMAT}` at its top, the only format that this release reads."
        )
    _require_shape(data, "file", str(path))
    entries = []
    for kind in ("claim", "axioms"):
        for k, table in enumerate(data.get(kind, []), 1):
            _require_shape(table, kind, f"{path}, [[{kind}]] number {k}")
            shadowed = {head.partition("(")[0].strip() for head in table.get("define", {})}
            shared = {
                head: x
                for head, x in data.get("define", {}).items()
                if head.partition("(")[0].strip() not in shadowed
            }
            entries.append(Entry(path, kind, {**table, "define": shared | table.get("define", {})}))
    if not entries:
        raise GameTheoryError(f"{path} has no [[claim]] and no [[axioms]], so there is nothing to verify.")
    return entries


def _require_shape(table: Any, kind: str, where: str) -> None:
    if not isinstance(table, dict):
        raise GameTheoryError(f"{where} must be a table.")
    for key, value in table.items():
        if key not in _KEYS[kind]:
            raise GameTheoryError(f"{where} has the unknown key {key!r}.{suggestion(key, _KEYS[kind])}")
        if type(value) not in _KEYS[kind][key] or (key == "n" and value == []):
            kinds = " or ".join(
                {str: "text", dict: "a table", list: "a list", int: "an integer"}[x] for x in _KEYS[kind][key]
            )
            raise GameTheoryError(f"{where}: {key} must be {kinds}, not {value!r:.60}.")
    if missing := [key for key in _REQUIRED[kind] if key not in table]:
        raise GameTheoryError(f"{where} has no {missing[0]}.")


def outcomes(entry: Entry, time_limit: float) -> list[Outcome]:
    try:
        return list((_of_claim if entry.kind == "claim" else _of_axioms)(entry, time_limit))
    except GameTheoryError as error:
        raise type(error)(f"{entry.path}, {entry.fields['name']}: {error}") from None


def _of_claim(entry: Entry, time_limit: float) -> Iterator[Outcome]:
    fields = entry.fields
    expect = fields.get("expect", "proved")
    require_choice("expect", expect, ("proved", "refuted", "unknown"))
    options = {key: fields[key] for key in ("given", "define", "hint") if key in fields}
    for n in entry.sizes:
        verdict = prove(fields["statement"], n=n, time_limit=time_limit, **options)
        found, expected = verdict.status, expect
        if "fails_at" in fields and found == expected == "refuted":
            found, expected = f"refuted at n = {verdict.n}", f"refuted at n = {fields['fails_at']}"
            if verdict.undecided:
                found += ", with smaller sizes undecided"
        yield Outcome(verdict.n, found, expected, str(verdict), verdict.warnings)


def _of_axioms(entry: Entry, time_limit: float) -> Iterator[Outcome]:
    fields, system = entry.fields, _system(entry.fields)
    dimensions = (
        fields["dimension"]
        if isinstance(fields["dimension"], list)
        else [fields["dimension"]] * len(entry.sizes)
    )
    if len(dimensions) != len(entry.sizes):
        raise GameTheoryError("dimension must be one number, or a list with one for each n.")

    def summary(dimension: Any, redundant: Any) -> str:
        listed = f", redundant: {', '.join(sorted(map(str, redundant))) or 'none'}" * ("redundant" in fields)
        return f"dimension {'none' if dimension is None else dimension}{listed}"

    for n, dimension in zip(entry.sizes, dimensions, strict=True):
        result = characterize(system, n=n, define=fields["define"], time_limit=time_limit)
        yield Outcome(
            n,
            summary(result.dimension, result.redundant),
            summary(dimension, fields.get("redundant", [])),
            str(result),
        )


def _system(fields: Mapping[str, Any]) -> dict[str, Any]:
    if "system" in fields:
        require_choice("system", fields["system"], axioms.__all__)
    system = {**(getattr(axioms, fields["system"]) if "system" in fields else {}), **fields.get("axioms", {})}
    for name in fields.get("without", []):
        require_choice("without", name, system)
        del system[name]
    return system
