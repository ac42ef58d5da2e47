"""Claims as trees, after parsing and the checking of sorts."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from gametheory.errors import LimitError

NUMBER, TRUTH, PLAYER, COALITION, GAME = "number", "truth value", "player", "coalition", "game"
BINDERS = ("sum", "all", "any", "min_over", "max_over")

MOST_NODES = 100_000
MOST_DEPTH = 120


class Term:
    """An operation with its arguments. `place` is where the user wrote it, and takes no part in equality.

    | op | args | data |
    |---|---|---|
    | `number`, `variable` | | the value, the name |
    | `everyone`, `set` | none; players | |
    | `union`, `meet`, `minus`, `apart` | two coalitions | |
    | `+ - * / ** // %`, `min`, `max`, `abs`, `len`, `factorial`, `binomial` | as in the language | |
    | `< <= ==`, `empty` | two numbers; a coalition | |
    | `not`, `and`, `or`, `iff`, `if` | truth values; for `if`, a condition and two branches | |
    | one of `BINDERS` | clauses, each a `for` or a filter, and then the body | |
    | `for` | a variable and a coalition, of which it takes each member or subset | |
    | `at`, `lambda`, `let` | game and coalition; variable and body; variable, value and body | |
    | `fact` | the arguments of a hypothesis | its number |

    Every binder has a variable of its own, whose name holds a `'`, so substitution captures none.
    """

    __slots__ = ("args", "code", "data", "depth", "free", "hash", "op", "place", "size", "sort")

    def __init__(self, op: str, sort: str, *args: "Term", data: Any = None, place: str = "") -> None:
        self.op, self.sort, self.args, self.data, self.place = op, sort, args, data, place
        self.code: Any = None  # kept here by `evaluation`
        self.size: int = 1 + sum(a.size for a in args)
        self.depth: int = 1 + max((a.depth for a in args), default=0)
        if self.size > MOST_NODES or self.depth > MOST_DEPTH:
            raise LimitError(
                f"With its definitions written out, the claim passes the limit of {MOST_NODES:,} "
                f"operations or {MOST_DEPTH} levels of nesting. Prove it in smaller parts."
            )
        self.hash: int = hash((op, sort, args, data))
        self.free: frozenset[Term] = frozenset([self] if op == "variable" else []).union(
            *(a.free for a in args)
        )
        if op in ("let", "lambda"):
            self.free -= {args[0]}
        elif op in BINDERS:
            self.free -= {clause.args[0] for clause in args if clause.op == "for"}

    def __hash__(self) -> int:
        return self.hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term) or self.hash != other.hash:
            return False
        return (self.op, self.sort, self.data, self.args) == (other.op, other.sort, other.data, other.args)

    def __repr__(self) -> str:
        return str(self.data) if self.op in ("number", "variable") else f"{self.op}{list(self.args)}"

    def rebuilt(self, *args: "Term") -> "Term":
        """The same operation on other arguments."""
        return Term(self.op, self.sort, *args, data=self.data, place=self.place)


EVERYONE = Term("everyone", COALITION)
NOBODY = Term("set", COALITION)


def number(value: int | Fraction) -> Term:
    return Term("number", NUMBER, data=value)


def named(name: str, sort: str) -> Term:
    return Term("variable", sort, data=name)


def arithmetic(op: str, *args: Term) -> Term:
    return Term(op, NUMBER, *args)


def logic(op: str, *args: Term) -> Term:
    return Term(op, TRUTH, *args)


def negated(term: Term) -> Term:
    return term.args[0] if term.op == "not" else logic("not", term)


def choice(condition: Term, chosen: Term, other: Term) -> Term:
    return Term("if", chosen.sort, condition, chosen, other)


def within(part: Term, whole: Term) -> Term:
    """Whether a player is a member, or a coalition a subset, of `whole`."""
    part = Term("set", COALITION, part) if part.sort == PLAYER else part
    return logic("empty", Term("difference", COALITION, part, whole))


def condition_of(clause: Term) -> Term:
    """What a binder's clause requires of its variables."""
    return within(*clause.args) if clause.op == "for" else clause


def variables(*terms: Term, sorts: tuple[str, ...] | None = None) -> list[Term]:
    """The free variables, in an order that does not depend on hashing."""
    free = reduce(frozenset.union, (term.free for term in terms), frozenset[Term]())
    return sorted((x for x in free if sorts is None or x.sort in sorts), key=lambda x: x.data)


def is_combinatorial(term: Term) -> bool:
    """Whether a term depends on players and coalitions alone, and on no game or real."""
    return all(x.sort in (PLAYER, COALITION) for x in term.free)


def signature(term: Term) -> str:
    """A text that two terms share only if they differ by no more than the names of bound variables."""
    numbering: dict[Term, int] = {}

    def text(x: Term) -> str:
        if x.op == "variable" and "'" in x.data:
            return f"{x.sort}'{numbering.setdefault(x, len(numbering))}"
        return f"{x.op} {x.data!r}" if not x.args else f"{x.op}[{', '.join(map(text, x.args))}]"

    return text(term)


def subterms(term: Term) -> Iterator[Term]:
    yield term
    for argument in term.args:
        yield from subterms(argument)


def replaced(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """The term with whole subterms replaced."""
    if term in replacements:
        return replacements[term]
    return term.rebuilt(*(replaced(a, replacements) for a in term.args)) if term.args else term
