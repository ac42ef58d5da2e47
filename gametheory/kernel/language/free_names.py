"""The sort of a free name: the one that `let` gives it, or else that of its first letter."""

import ast
import re
from collections.abc import Container, Mapping

from gametheory.errors import ClaimError, suggestion

from .sorts import COALITION, GAME, INTEGER, NUMBER, ORDER, PAYOFF, PLAYER, SEQUENCE
from .source import Source, is_reserved
from .terms import EVERYONE, Term, as_value, equal, logic, named, number

# By the word that `let` takes. A natural and an order get a hypothesis too.
SORTS = {
    "game": GAME, "player": PLAYER, "coalition": COALITION, "real": NUMBER,
    "payoff": PAYOFF, "natural": INTEGER, "sequence": SEQUENCE, "order": ORDER,
}  # fmt: skip

_FREE_NAME = re.compile(r"([A-Za-z])([A-Z]|[0-9]+|_[A-Za-z0-9_]+)?")  # as in v, vA, S1 or j_old
_LETTERS = {GAME: "uvw", PLAYER: "ijk", COALITION: "RSTU", NUMBER: "abcgxyz"}


def declared(let: Mapping[str, str], defined: Container[str]) -> dict[str, Term]:
    """The variables that `let` declares, by name."""
    for name, word in let.items():
        tree = Source(name, "A name in let").tree()
        if not isinstance(tree, ast.Name) or tree.id != name:
            raise ClaimError(f"let gives a sort to one plain name at a time, unlike {name!r:.60}.")
        if is_reserved(name) or name in defined:
            raise ClaimError(
                f"The name {name!r} is {'defined' if name in defined else 'reserved'}. Choose another."
            )
        if not isinstance(word, str) or word not in SORTS:
            listed = ", ".join(SORTS)
            raise ClaimError(
                f"The sort of {name} must be one of {listed}, not {word!r:.60}.{suggestion(word, SORTS)}"
            )
    return {name: named(name, SORTS[word]) for name, word in let.items()}


def by_letter(name: str) -> Term | None:
    """The variable that an undeclared name stands for, if its spelling gives it a sort."""
    for sort, letters in _LETTERS.items():
        if _FREE_NAME.fullmatch(name) and name[0] in letters:
            return named(name, sort)
    return None


def implied_by_sort(name: Term) -> Term:
    """What a claim assumes of a free integer or a free order: it is a natural, or an order of all of N."""
    if name.sort == INTEGER:
        return logic("<=", number(0), as_value(name))
    return equal(Term("ordered", COALITION, name), EVERYONE)
