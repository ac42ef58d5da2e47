"""Put the terms into text. Games get their usual names, and a long term that recurs gets a letter."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gametheory.kernel.budget import Budget
from gametheory.kernel.language import (
    COALITION,
    GAME,
    LINEAR_VALUES,
    PAYOFF,
    Term,
    arithmetic,
    named,
    subterms,
)
from gametheory.prover.reports.document import Chain, Guide, Math, Paragraph, Row, Sentence, Words
from gametheory.prover.reports.narration import identities
from gametheory.prover.reports.narration.arguments import passages_of
from gametheory.prover.reports.narration.arithmetic import are_alike
from gametheory.prover.reports.narration.passages import (
    Comparisons,
    Passage,
    Phrase,
    Remark,
    reworded,
    words_of,
)
from gametheory.prover.reports.narration.simplifying import worth_at
from gametheory.prover.terms.building import (
    ZERO,
    basis_worth,
    entries_times_worths,
    unused_name,
    valued_games,
    worth,
)
from gametheory.prover.terms.printing import UNION, text_of

_LONG = 60  # characters of a term that gets a letter if it recurs
_LEAST_RECURRENCES = 3
_LETTERS = "ABCDEFKLM"
_BASIS_NAMES = {"dividend": "unanimity", "set": "point_mass", "fourier": "character"}

_GAME_NOTES: dict[str, Words] = {
    "point_mass": (
        "Here ",
        Math("point_mass(T)"),
        " is the game that is 1 at ",
        Math("T"),
        " and 0 elsewhere.",
    ),
    "character": ("Here ", Math("character(T)(S) == (-1)**len(S & T)"), "."),
}
_IDENTITIES: dict[Phrase, Words] = {
    identities.BY_BETA: (
        "The Beta integral: ",
        Math(
            "s! t! / (s + t + 1)! is that of x**s * (1 - x)**t",
            r"\int_0^1 x^s (1 - x)^t \, dx = \frac{s! \, t!}{(s + t + 1)!}",
        ),
        ". It leaves a binomial sum.",
    ),
    identities.BY_BINOMIALS: (
        "The binomial theorem: ",
        Math("sum(x**len(S) for S in subsets(U)) == (1 + x)**len(U)"),
        ".",
    ),
}


def narrated(certificate: Any, guide: Guide, budget: Budget) -> list[Paragraph]:
    """The argument of a proof that the kernel has accepted."""
    return worded(passages_of(certificate, guide, budget), certificate)[0]


def worded(passages: Sequence[Passage], certificate: Any) -> tuple[list[Paragraph], dict[str, str]]:
    """The passages as paragraphs, and the text that each new letter stands for."""
    taken = {*certificate["let"], *(x.partition("(")[0] for x in certificate["define"])}
    passages = [_mapped(x, partial(_as_written, taken=taken)) for x in map(_with_named_games, passages)]
    taken |= {
        x.written for passage in passages for term in _terms(passage) for x in subterms(term) if not x.args
    }
    letters: dict[str, str] = {}
    while long := _recurring(passages):
        letter = named(unused_name(_LETTERS, {*taken, *letters}), long.sort)
        letters[letter.data] = text_of(long)
        first = next(k for k, x in enumerate(passages) if any(_has(term, long) for term in _terms(x)))
        passages = [_mapped(x, partial(_with_letter, long, letter)) for x in passages]
        passages.insert(first, Remark(("Write ", letter, " for ", long, "."), depth=passages[first].depth))
    return list(_with_notes(passages)), letters


def _terms(passage: Passage) -> Iterator[Term]:
    return (x for x in words_of(passage) if isinstance(x, Term))


def _mapped(passage: Passage, change: Callable[[Term], Term]) -> Passage:
    return reworded(passage, lambda x: change(x) if isinstance(x, Term) else x)


def _with_named_games(passage: Passage) -> Passage:
    def named_in(term: Term) -> Term:
        for name, game in passage.games.items():
            if term.op == "lambda" and are_alike(term, game):
                return name
        if games := valued_games(term):
            return _value_of(term, [named_in(x) for x in games])
        return term.rebuilt(*map(named_in, term.args)) if term.args else term

    return _mapped(passage, named_in)


def _value_of(term: Term, games: Sequence[Term]) -> Term:
    """A call of the unknown linear value, which the kernel holds as a sum."""
    table, _, *recipient = entries_times_worths(term)[0].args[0].args
    name = next(call[0] for call, tables in LINEAR_VALUES.items() if table.data in tables)
    return _call(name, *games, *recipient)


def _call(name: str, *arguments: Term) -> Term:
    return arithmetic("at", named(name, GAME), *arguments)


def _as_written(term: Term, taken: set[str]) -> Term:
    """A term for printing only, in the language's short forms: `v + w`, `x(S)`, `implies(p, q)`."""
    if term.op == "lambda" and term.sort == GAME and (game := _game(term.args[0], term.args[1], taken)):
        return game
    if not term.args:
        return term
    if term.op == "at" and term.args[0].op == "lambda":
        return _as_written(worth_at(term), taken)
    term = term.rebuilt(*(_as_written(x, taken) for x in term.args))
    if term.op == "or" and len(term.args) == 2 and term.args[0].op == "not":
        return _call("implies", term.args[0].args[0], term.args[1])
    if term.op == "sum" and len(term.args) == 2:
        (bound, players), body = term.args[0].args, term.args[1]
        if body.op == "at" and body.args[0].sort == PAYOFF and body.args[1] == bound:
            return worth(body.args[0], players)
    return term


def _game(at: Term, body: Term, taken: set[str]) -> Term | None:
    """The game `lambda at: body` without a `lambda`, if it is made of games that have names."""
    if body == ZERO and "zero" not in taken:
        return named("zero", GAME)
    if body.op == "at" and body.args[1] == at and at not in body.args[0].free:
        return _as_written(body.args[0], taken)
    for top in (x for x in subterms(body) if x.sort == COALITION and at not in x.free):
        for basis, name in _BASIS_NAMES.items():
            if name not in taken and text_of(basis_worth(basis, top, at)) == text_of(body):
                return _call(name, top)
    if body.op in ("+", "-", "*", "/"):
        is_scalar = [body.op in ("*", "/") and at not in x.free for x in body.args]
        sides = [
            _as_written(x, taken) if is_fixed else _game(at, x, taken)
            for x, is_fixed in zip(body.args, is_scalar, strict=True)
        ]
        if None not in sides and not all(is_scalar) and (body.op != "/" or is_scalar[1]):
            return body.rebuilt(*filter(None, sides))
    return None


def _recurring(passages: Sequence[Passage]) -> Term | None:
    """The long term whose letter would save the most."""
    parts = [x for passage in passages for term in _terms(passage) for x in subterms(term)]
    whole = [x for x in parts if x.op in ("sum", "lambda") and not any(y.bound_as for y in x.free)]
    texts = {text_of(x): x for x in whole}
    counts = Counter(map(text_of, whole))
    worthwhile = [x for x, k in counts.items() if len(x) >= _LONG and k >= _LEAST_RECURRENCES]
    return texts[max(worthwhile, key=lambda x: len(x) * counts[x])] if worthwhile else None


def _has(term: Term, long: Term) -> bool:
    return _with_letter(long, named("?", long.sort), term) != term


def _with_letter(long: Term, letter: Term, term: Term) -> Term:
    if term.op == long.op and term.free == long.free and text_of(term) == text_of(long):
        return letter
    return term.rebuilt(*(_with_letter(long, letter, x) for x in term.args)) if term.args else term


def _words(phrase: Phrase) -> Words:
    return tuple(Math(text_of(x)) if isinstance(x, Term) else x for x in phrase)


def _side(term: Term) -> Math:
    return Math(text_of(term, above=UNION))


def _paragraph(passage: Passage) -> Paragraph:
    if isinstance(passage, Remark):
        return Sentence(_words(passage.phrase), passage.heading, passage.depth)
    rows = tuple(Row(x.relation, _side(x.side), _words(x.reason)) for x in passage.links)
    return Chain(_side(passage.first), rows, _words(passage.opening), passage.depth)


def _with_notes(passages: Sequence[Passage]) -> Iterator[Paragraph]:
    """A new name for a game is explained where it first stands, and the cited identities at the end."""
    games = dict(_GAME_NOTES)
    for passage in passages:
        yield _paragraph(passage)
        for name in sorted({x.data for term in _terms(passage) for x in term.free} & games.keys()):
            yield Sentence(games.pop(name), depth=passage.depth)
    cited = {link.reason for x in passages if isinstance(x, Comparisons) for link in x.links}
    yield from (Sentence(note) for reason, note in _IDENTITIES.items() if reason in cited)
