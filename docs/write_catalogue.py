"""Write the manual's catalogue and its pages of proofs. After a change to the claim files or the narrator:

python docs/write_catalogue.py
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from gametheory.claims.phrases import sizes_text
from gametheory.kernel.language import one_line
from gametheory.prover.questions.claim_files import Entry, claim_paths, read_entries
from gametheory.prover.questions.verifying import Verdicts, outcomes

DOCS = Path(__file__).parent
TIME_LIMIT = 300
HEAD = """# Catalogue of results

These are the claims in `proofs/`, which `gametheory verify proofs` proves or refutes again. Each is for all n
unless it says otherwise, and its name links to its proof. [Refuted claims](#refuted-claims) come last.
`docs/write_catalogue.py` writes this page and the proofs, which are what `verdict.explain()` gives.

```{toctree}
:hidden:
:glob:

catalogue/*
```
"""
REFUTED = """## Refuted claims

Each statement here is **false**. Its name says what is true instead, and links to a counterexample.
"""


def claims_by_file() -> dict[str, list[Entry]]:
    entries = [x for path in claim_paths(DOCS.parent / "proofs") for x in read_entries(path)]
    claims = [x for x in entries if x.kind == "claim"]
    return {stem: list(group) for stem, group in groupby(claims, lambda x: x.path.stem)}


def page() -> str:
    """The catalogue in Markdown, with a section for each file and one for what is refuted."""
    results, refuted = [], []
    for stem, claims in claims_by_file().items():
        results.append(_section(f"## {stem.capitalize()}", [x for x in claims if not _is_refuted(x)]))
        if false := [x for x in claims if _is_refuted(x)]:
            refuted.append(_section(f"### Refuted: {stem}", false))
    return "\n".join([HEAD, *results, REFUTED, *refuted])


def pages_of_proofs() -> Iterator[tuple[Path, str]]:
    """For each claim file, a page with the full argument of each claim, at the largest n that it names."""
    verdicts: Verdicts = {}
    for stem, claims in claims_by_file().items():
        parts = [f"# {stem.capitalize()}: proofs and counterexamples"]
        for entry in claims:
            verdict = outcomes(entry, TIME_LIMIT, verdicts)[-1].result
            parts += [f"## {entry.fields['name']}", verdict.explain(time_limit=TIME_LIMIT)._repr_markdown_()]
        yield DOCS / "catalogue" / f"{stem}.md", "\n\n".join(parts) + "\n"


def _is_refuted(entry: Entry) -> bool:
    return entry.fields.get("expect") == "refuted"


def _section(heading: str, claims: list[Entry]) -> str:
    lines = [heading, "", *map(_item, claims)]
    if definitions := {head: body for claim in claims for head, body in claim.fields["define"].items()}:
        lines += ["", "Here:", ""]
        lines += [f"- `{head}` is `{one_line(body)}`" for head, body in definitions.items()]
    return "\n".join(lines) + "\n"


def _item(entry: Entry) -> str:
    fields = entry.fields
    given = fields.get("given", [])
    words = [f"`{one_line(fields['statement'])}`"]
    words += [f"for a {sort} `{name}`" for name, sort in fields["let"].items()]
    words += [f"given `{one_line(text)}`" for text in ([given] if isinstance(given, str) else given)]
    if "system" in fields:
        words.append(f"from the axioms `{fields['system']}`")
        words += [f"without `{name}`" for name in fields.get("without", [])]
        words += [f"with `{one_line(text)}`" for text in fields.get("axioms", {}).values()]
    if "n" in fields:
        words.append(f"for {sizes_text(entry.sizes)}")
    status = {"proved": "", "refuted": " **False**", "unknown": " **Open**"}[fields.get("expect", "proved")]
    if status:
        status += f" at n = {fields['fails_at']}." if "fails_at" in fields else "."
    anchor = fields["name"].lower().replace(".", "")
    link = f"[{fields['name']}](catalogue/{entry.path.stem}.md#{anchor})"
    return f"- {link}: {', '.join(words)}.{status} {one_line(fields.get('about', ''))}".rstrip()


if __name__ == "__main__":
    (DOCS / "catalogue").mkdir(exist_ok=True)
    for path, text in [(DOCS / "catalogue.md", page()), *pages_of_proofs()]:
        path.write_text(text, encoding="utf-8")
