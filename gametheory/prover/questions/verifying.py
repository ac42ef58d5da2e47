"""Run the entries of a claim file, and set what was found beside what the file expects."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gametheory import axioms
from gametheory.errors import GameTheoryError, require_choice
from gametheory.prover.characterizing import characterize
from gametheory.prover.entry_points.proving import prove
from gametheory.prover.questions.claim_files import Entry, lemma_of
from gametheory.prover.verdicts import Verdict

Verdicts = dict[tuple[str, str], Verdict]  # by an entry's file, and its fields and size

_OPTIONS = ("given", "define", "let", "have", "cases", "hint")
_FEWEST_FOR_PROCESSES = 12  # entries; fewer are done before the processes have started
_LONGEST_CHAIN = 50  # of lemmas that each use the next


@dataclass(frozen=True)
class Outcome:
    """What came of an entry at one size, or for all n. `found` and `expected` are short phrases."""

    n: int | None
    found: str
    expected: str
    result: Verdict | str
    warnings: tuple[str, ...] = ()
    states_size: bool = False
    """Whether `found` itself says at which n."""
    provisos: str = ""
    """What the verdict's first line adds, such as that it speaks of linear values."""

    @property
    def detail(self) -> str:
        """The result in words. Telling a proof takes a while, so it waits until it is asked for."""
        return str(self.result)

    @property
    def is_newly_decided(self) -> bool:
        """A later release may decide more, and that fails no stored file."""
        return self.expected == "unknown" != self.found

    @property
    def is_as_expected(self) -> bool:
        return self.found == self.expected or self.is_newly_decided


def outcomes(entry: Entry, time_limit: float, verdicts: Verdicts | None = None) -> list[Outcome]:
    """An outcome for each of the entry's sizes. An error names the file and the entry.

    `verdicts` keeps what is proved from one entry to the next, so that a lemma is proved once.
    """
    try:
        if entry.kind == "claim":
            return list(_of_claim(entry, time_limit, {} if verdicts is None else verdicts))
        return list(_of_axioms(entry, time_limit))
    except GameTheoryError as error:
        raise type(error)(f"{entry.path}, {entry.fields['name']}: {error}") from None


def all_outcomes(entries: Sequence[Entry], time_limit: float, jobs: int) -> Iterator[list[Outcome]]:
    """Those of each entry in turn, as they come from `jobs` processes."""
    if jobs == 1 or len(entries) < _FEWEST_FOR_PROCESSES:
        verdicts: Verdicts = {}
        yield from (outcomes(entry, time_limit, verdicts) for entry in entries)
        return
    from joblib import Parallel, delayed

    # An error comes back as a value, so that the entries before it are still reported.
    parallel = Parallel(n_jobs=jobs, return_as="generator", batch_size=1)
    for found in parallel(delayed(_outcomes_or_error)(entry, time_limit) for entry in entries):
        if isinstance(found, GameTheoryError):
            raise found
        yield found


def _outcomes_or_error(entry: Entry, time_limit: float) -> list[Outcome] | GameTheoryError:
    try:
        return outcomes(entry, time_limit)
    except GameTheoryError as error:
        return error


def _of_claim(entry: Entry, time_limit: float, verdicts: Verdicts) -> Iterator[Outcome]:
    fields = entry.fields
    expect = fields.get("expect", "proved")
    require_choice("expect", expect, ("proved", "refuted", "unknown"))
    for n in entry.sizes:
        verdict = _verdict(entry, n, time_limit, verdicts, ())
        found, expected = verdict.status, expect
        compares_sizes = "fails_at" in fields and found == expected == "refuted"
        if compares_sizes:
            found, expected = f"refuted at n = {verdict.n}", f"refuted at n = {fields['fails_at']}"
            if verdict.undecided:
                found += ", with smaller sizes undecided"
        yield Outcome(verdict.n, found, expected, verdict, verdict.warnings, compares_sizes, verdict.provisos)


def _verdict(entry: Entry, n: Any, time_limit: float, verdicts: Verdicts, users: tuple[str, ...]) -> Verdict:
    """The verdict on a claim, after those on its lemmas. `users` names the claims that are waiting for it."""
    fields, key = entry.fields, (str(entry.path.resolve()), repr((entry.fields, n)))
    if key in verdicts:
        return verdicts[key]
    chain = (*users, f"{entry.path.name}:{fields['name']}")
    if chain[-1] in users or len(chain) > _LONGEST_CHAIN:
        raise GameTheoryError(
            f"using goes round in a circle, or past {_LONGEST_CHAIN} claims: {', '.join(chain)}."
        )
    lemmas = []
    for reference in [fields["using"]] if isinstance(fields.get("using"), str) else fields.get("using", []):
        lemma = lemma_of(entry, reference)
        verdict = _verdict(lemma, n if n in lemma.sizes else lemma.sizes[0], time_limit, verdicts, chain)
        if verdict.status != "proved":
            raise GameTheoryError(f"using names {reference!r}, which is {verdict.status}.")
        lemmas.append(verdict)
    options = {key: fields[key] for key in _OPTIONS if key in fields}
    verdicts[key] = prove(
        fields["statement"], n=n, axioms=_system(fields), using=lemmas, time_limit=time_limit, **options
    )
    return verdicts[key]


def _of_axioms(entry: Entry, time_limit: float) -> Iterator[Outcome]:
    fields = entry.fields
    system = _system(fields)
    dimensions = fields["dimension"]
    if not isinstance(dimensions, list):
        dimensions = [dimensions] * len(entry.sizes)
    if len(dimensions) != len(entry.sizes):
        raise GameTheoryError("dimension must be one number, or a list with one for each n.")
    for n, dimension in zip(entry.sizes, dimensions, strict=True):
        result = characterize(system, n=n, define=fields["define"], let=fields["let"], time_limit=time_limit)
        found = _summary(result.dimension, result.redundant if "redundant" in fields else None)
        if result.n != n:
            found += f" at n = {result.n}, which is not shown for all n (n = [...] lists sizes)"
        expected = _summary(dimension, fields.get("redundant"))
        yield Outcome(result.n, found, expected, str(result), states_size=result.n != n)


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
