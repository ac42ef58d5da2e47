"""Run the entries of a claim file, and set what was found beside what the file expects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gametheory import axioms
from gametheory.errors import GameTheoryError, require_choice
from gametheory.prover.characterizing import characterize
from gametheory.prover.claim_files import Entry
from gametheory.prover.proving import prove


@dataclass(frozen=True)
class Outcome:
    """What came of an entry at one size, or for all n. `found` and `expected` are short phrases."""

    n: int | None
    found: str
    expected: str
    detail: str
    warnings: tuple[str, ...] = ()
    states_size: bool = False
    """Whether `found` itself says at which n."""

    @property
    def is_as_expected(self) -> bool:
        return self.found == self.expected


def outcomes(entry: Entry, time_limit: float) -> list[Outcome]:
    """An outcome for each of the entry's sizes. An error names the file and the entry."""
    try:
        if entry.kind == "claim":
            return list(_of_claim(entry, time_limit))
        return list(_of_axioms(entry, time_limit))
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
        compares_sizes = "fails_at" in fields and found == expected == "refuted"
        if compares_sizes:
            found, expected = f"refuted at n = {verdict.n}", f"refuted at n = {fields['fails_at']}"
            if verdict.undecided:
                found += ", with smaller sizes undecided"
        yield Outcome(verdict.n, found, expected, str(verdict), verdict.warnings, states_size=compares_sizes)


def _of_axioms(entry: Entry, time_limit: float) -> Iterator[Outcome]:
    fields = entry.fields
    system = _system(fields)
    dimensions = fields["dimension"]
    if not isinstance(dimensions, list):
        dimensions = [dimensions] * len(entry.sizes)
    if len(dimensions) != len(entry.sizes):
        raise GameTheoryError("dimension must be one number, or a list with one for each n.")
    for n, dimension in zip(entry.sizes, dimensions, strict=True):
        result = characterize(system, n=n, define=fields["define"], time_limit=time_limit)
        found = _summary(result.dimension, result.redundant if "redundant" in fields else None)
        yield Outcome(n, found, _summary(dimension, fields.get("redundant")), str(result))


def _summary(dimension: Any, redundant: Sequence[Any] | None) -> str:
    """Such as "dimension 0, redundant: none". `redundant` is None if the entry does not ask for it."""
    summary = f"dimension {'none' if dimension is None else dimension}"
    if redundant is None:
        return summary
    names = ", ".join(sorted(map(str, redundant)))
    return f"{summary}, redundant: {names or 'none'}"


def _system(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The axioms of the named system and the entry's own, less those that it goes `without`."""
    system: dict[str, Any] = {}
    if "system" in fields:
        require_choice("system", fields["system"], axioms.__all__)
        system.update(getattr(axioms, fields["system"]))
    system.update(fields.get("axioms", {}))
    for name in fields.get("without", []):
        require_choice("without", name, system)
        del system[name]
    return system
