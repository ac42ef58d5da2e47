"""`Established`, the result of `check`, and what a first line must add so that it reads as the claim does."""

from dataclasses import dataclass, field

from gametheory.claims.library import redefined_names
from gametheory.claims.phrases import listed
from gametheory.kernel import TABLE, Claim, Wording, one_line


@dataclass(frozen=True)
class Established:
    """What a certificate establishes."""

    status: str
    """`"proved"` or `"refuted"`."""
    n: int | None
    """The number of players, or None for all n."""
    statement: str
    given: tuple[str, ...]
    define: dict[str, str]
    """The definitions, with those from the library among them."""
    warnings: tuple[str, ...] = ()
    """As in a `Verdict`, and any names that mislead. They are no part of what the kernel establishes."""
    let: dict[str, str] = field(default_factory=dict)
    axioms: dict[str, str | list[str]] = field(default_factory=dict)
    """The statement speaks of every linear value that meets these."""
    spot_checks: str = field(default="", kw_only=True)
    """As in a `Verdict`."""

    def __str__(self) -> str:
        scope = "all n" if self.n is None else f"n = {self.n}"
        lines = [f"{self.status} for {scope}{provisos(wording_in(self))}: {one_line(self.statement)}"]
        lines += [f"  let {one_line(name)}: {sort}" for name, sort in self.let.items()]
        lines += [f"  given {one_line(text)}" for text in self.given]
        for name, axiom in self.axioms.items():
            lines += [
                f"  axiom {name!r}: {one_line(x)}" for x in ([axiom] if isinstance(axiom, str) else axiom)
            ]
        lines += [f"  where {one_line(head)} = {one_line(body)}" for head, body in self.define.items()]
        if self.spot_checks:
            lines.append(f"  {self.spot_checks}")
        lines += [f"  Warning: {text}" for text in self.warnings]
        return "\n".join(lines)


def wording_in(found: Established) -> Wording:
    """The texts of what a certificate establishes."""
    return Wording(found.statement, found.given, found.define, found.let, found.axioms)


def provisos(wording: Wording) -> str:
    """Such as ", among linear values" or ", with simple redefined", to follow "Proved for all n"."""
    text, redefined = "", redefined_names(wording)
    if wording.axioms or any(x.sort == TABLE for x in Claim(wording).free):
        text += ", among linear values"
    if redefined:
        text += f", with {listed(redefined)} redefined"
    return text
