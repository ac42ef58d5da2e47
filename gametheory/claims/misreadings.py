"""Warnings for a claim that a person would read as another claim. They never change a verdict."""

import ast
import re
import unicodedata
from collections.abc import Iterator, Sequence

from gametheory.claims.library import HEADS
from gametheory.kernel import Source, Wording, built_in_definitions, function_names, read_definitions

# Letters of other scripts, and digits, above the Latin letters that they pass for.
_LOOKALIKES = str.maketrans(
    "аеорсухіјѕԁһԛԝѵкӏ" "АВЕКМНОРСТХУІЈЅ" "ονυικχϲϳ" "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" "ıȷɡɑᴠᴡᴜօսՍՏ" "10I",
    "aeopcyxijsdhqwvkl" "ABEKMHOPCTXYlJS" "ovuikxcj" "ABEZHlKMNOPTYX" "ijgavwuouUS" "lOl",
)  # fmt: skip


def misreadings(wording: Wording) -> tuple[str, ...]:
    """A sentence for each name that may mislead, in a claim that the kernel has read without error."""
    definitions = read_definitions(wording.define).values()
    axioms = [x for texts in wording.axioms.values() for x in ([texts] if isinstance(texts, str) else texts)]
    claimed = [Source(text, "The claim") for text in (wording.statement, *wording.given, *axioms)]
    found = [x for source in claimed for x in _false_indices(source.tree(), frozenset())]
    found += [x for d in definitions for x in _false_indices(d.body, frozenset(d.parameters))]
    sources = [*claimed, *(d.head for d in definitions), *(d.source for d in definitions)]
    found += _lookalikes([x for source in sources for x in _spellings(source)])
    return tuple(dict.fromkeys(found))


def _false_indices(node: ast.AST, bound: frozenset[str]) -> Iterator[str]:
    """Free names such as x_i or aS, in the scope of a name that they seem to be indexed by."""
    if isinstance(node, ast.Name):
        if node.id not in bound:
            for index in sorted(bound & _possible_indices(node.id)):
                yield (
                    f"{node.id} is one name, with the same value for every {index}. "
                    "For a number that depends on a player or a coalition, use a payoff x[i] or a game w(S)."
                )
    elif isinstance(node, ast.GeneratorExp | ast.ListComp):
        for clause in node.generators:
            yield from _false_indices(clause.iter, bound)
            bound |= {x.id for x in ast.walk(clause.target) if isinstance(x, ast.Name)}
            for condition in clause.ifs:
                yield from _false_indices(condition, bound)
        yield from _false_indices(node.elt, bound)
    elif isinstance(node, ast.Lambda):
        yield from _false_indices(node.body, bound | {x.arg for x in node.args.args})
    else:
        for child in ast.iter_child_nodes(node):
            yield from _false_indices(child, bound)


def _possible_indices(name: str) -> set[str]:
    """What the end of a name could be read as: S in aS, i in x_i, and both i and j in x_ij or x_i_j."""
    if len(name) == 2 and name[1].isupper():
        return {name[1]}
    if name[1:2] != "_":
        return set()
    parts = name[2:].split("_")
    return {name[2:], *parts, *(letter for part in parts if len(part) == 2 for letter in part)}


def _spellings(source: Source) -> list[str]:
    """The names in a text as they were typed. Python's parser would turn ℕ into N."""
    names, name = [], ""
    for character in re.sub(r"#[^\r\n]*", "", source.text) + " ":
        if (name + character).isidentifier():
            name += character
        elif name:
            names.append(name)
            name = ""
    return names


def _lookalikes(spellings: Sequence[str]) -> Iterator[str]:
    """Two names that look like one, and two spellings that are one name."""
    known = ("N", "n", "value", "algorithm", *function_names(), *built_in_definitions(), *HEADS)
    by_looks = {_looks(name): name for name in known}
    by_meaning: dict[str, str] = {}
    for spelling in dict.fromkeys(spellings):
        name = unicodedata.normalize("NFKC", spelling)
        if (twin := by_looks.setdefault(_looks(name), name)) != name:
            yield f"{_spelt_out(twin)} and {_spelt_out(name)} look alike, but are two different names."
        if (twin := by_meaning.setdefault(name, spelling)) != spelling:
            yield f"{_spelt_out(twin)} and {_spelt_out(spelling)} look different, but are the same name."


def _looks(name: str) -> str:
    """The name in Latin letters, without the characters that do not show."""
    shown = (c for c in name if unicodedata.category(c) not in ("Mn", "Cf") and "FILLER" not in _title(c))
    return "".join(shown).translate(_LOOKALIKES)


def _spelt_out(name: str) -> str:
    titles = [_title(c) for c in name if not c.isascii()]
    return f"{name} (with {', '.join(titles)})" if titles else name


def _title(character: str) -> str:
    return unicodedata.name(character, f"U+{ord(character):04X}")
