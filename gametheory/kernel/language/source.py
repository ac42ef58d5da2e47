"""Text as Python syntax trees, which are never executed, and the places that errors point at."""

import ast
import re
import threading
import tokenize
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from gametheory.errors import ClaimError, LimitError

from .prelude import RESERVED

MOST_CHARACTERS = 10_000
MOST_DEFINITIONS = 250  # a user may give 200, beside those that are copied from the library
# A user cannot define these. A function that is added later gives way to a user's definition instead, so
# that adding one breaks no claim.
_RESERVED_WORDS = (
    "N", "n", "abs", "all", "any", "binomial", "factorial", "iff", "implies", "len", "max", "min",
    "subsets", "sum",
)  # fmt: skip
# Python's parser warns of nothing else, so it never needs to be silenced.
_BAD_TOKENS = {
    "the language has no strings or primes": re.compile("['\"]"),
    "a space must follow the number": re.compile(
        rf"(?<!\w)(?>{tokenize.Number})(?=and|else|for|i[fns]|not|or)"
    ),
}
_PARSING = threading.Lock()  # Python 3.11 can raise SystemError if two threads build trees at once


def parsed(text: str) -> ast.expr:
    """Python's syntax tree of an expression."""
    with _PARSING:
        return ast.parse(text, mode="eval").body


@dataclass(frozen=True)
class Source:
    """A text, and what to call it in an error."""

    text: str
    title: str

    def tree(self) -> ast.expr:
        """Python's syntax tree of the text. It gets a line above and below, so a node's row is lineno - 2."""
        if not isinstance(self.text, str) or not self.text.strip():
            raise ClaimError(f"{self.title} must be text in the claim language, not {self.text!r:.60}.")
        if len(self.text) > MOST_CHARACTERS:
            raise LimitError(
                f"{self.title} is longer than the limit of {MOST_CHARACTERS:,} characters. "
                "Name its parts with define."
            )
        self._require_plain_tokens()
        try:
            # Brackets let a claim span lines. With both kinds, `a) == (b` cannot pass.
            tree = parsed(f"(\n{self.text}\n)")
            parsed(f"[\n{self.text}\n]")
            return tree
        except SyntaxError as error:
            if "too many" in error.msg:
                raise LimitError(f"{self.title} is nested too deeply. Name its parts with define.") from None
            cause = (
                "the brackets do not match" if "parenthes" in error.msg or "'('" in error.msg else error.msg
            )
            place = self._marked((error.lineno or 2) - 2, (error.offset or 1) - 1, 1)
            raise ClaimError(f"This is not an expression: {cause}.\n{place}") from None
        except (RecursionError, MemoryError):
            raise LimitError(f"{self.title} is nested too deeply. Name its parts with define.") from None
        except ValueError as error:
            raise ClaimError(f"{self.title} cannot be read: {error}.") from None

    def _require_plain_tokens(self) -> None:
        for row, line in enumerate(self._lines()):
            for cause, pattern in _BAD_TOKENS.items():
                if found := pattern.search(line.partition("#")[0]):
                    place = self._marked(row, found.start(), len(found[0]))
                    raise ClaimError(f"This is not an expression: {cause}.\n{place}")

    def segment(self, node: ast.expr) -> str:
        """The text of a node that lies on one line."""
        return self._lines()[node.lineno - 2].encode()[node.col_offset : node.end_col_offset].decode()

    def place(self, node: ast.expr) -> str:
        """The node's line, with a mark under the node."""
        lines = self._lines()
        line = lines[min(max(node.lineno - 2, 0), len(lines) - 1)].encode()
        end = node.end_col_offset if node.end_lineno == node.lineno else len(line)
        start = len(line[: node.col_offset].decode(errors="ignore"))
        return self._marked(node.lineno - 2, start, len(line[node.col_offset : end].decode(errors="ignore")))

    def _lines(self) -> list[str]:
        return self.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def _marked(self, row: int, start: int, width: int) -> str:
        lines = self._lines()
        if not 0 <= row < len(lines):  # the fault is in the brackets around the text, so mark its end
            row, start = -1, len(lines[-1])
        line = lines[row]
        cut = max(0, start - 50)
        shown = "".join(c if c.isprintable() else " " for c in line[cut : cut + 100])
        return f"{self.title}:\n    {shown}\n    {' ' * (start - cut)}{'^' * max(1, min(width, 50))}"


def one_line(text: str) -> str:
    """A claim's text for display. It loses its comments and control characters, which could pose as code."""
    code = re.sub(r"#[^\r\n]*|\\(?=[\r\n])", "", text)  # the language has no strings
    return "".join(c if c.isprintable() else "?" for c in " ".join(code.split()))


@dataclass(frozen=True)
class Definition:
    """A name for an expression. `parameters` maps each to its default, if it has one."""

    name: str
    parameters: dict[str, ast.expr | None]
    head: Source
    source: Source
    body: ast.expr
    is_built_in: bool


def read_definitions(define: Mapping[str, str]) -> dict[str, Definition]:
    """A user's definitions, by name."""
    if len(define) > MOST_DEFINITIONS:
        raise LimitError(f"There are more definitions than the limit of {MOST_DEFINITIONS}.")
    found: dict[str, Definition] = {}
    for head, body in define.items():
        definition = _definition(head, body, is_built_in=False)
        if is_reserved(definition.name) or definition.name in found:
            why = "defined twice" if definition.name in found else "reserved"
            raise ClaimError(f"The name {definition.name!r} is {why}. Choose another.")
        found[definition.name] = definition
    return found


def is_reserved(name: str) -> bool:
    """Whether a user can give the name no other meaning, with `define` or `let`."""
    return name in _RESERVED_WORDS or name in built_in_definitions()


@cache
def built_in_definitions() -> dict[str, Definition]:
    """Those of the prelude, by name."""
    definitions = (_definition(head, body, is_built_in=True) for head, body in RESERVED.items())
    return {definition.name: definition for definition in definitions}


def _definition(head: str, body: str, is_built_in: bool) -> Definition:
    title = Source(head, "The head of a definition")
    match title.tree():
        case ast.Call(func=ast.Name(id=name), args=args, keywords=keywords):
            parameters: dict[str, ast.expr | None] = {a.id: None for a in args if isinstance(a, ast.Name)}
            parameters |= {k.arg: k.value for k in keywords if k.arg}
            if len(parameters) == len(args) + len(keywords):
                source = Source(body, f"The definition of {name}")
                return Definition(name, parameters, title, source, source.tree(), is_built_in)
    raise ClaimError(
        f"A definition's head has the form name(v, i), with distinct names, unlike {head!r:.80}."
    )
