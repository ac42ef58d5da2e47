"""What the narrator tells, with terms that have yet to be put into words."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from gametheory.kernel.all_n.logic import Sequent
from gametheory.kernel.language import Term
from gametheory.prover.reports.document import Math
from gametheory.prover.terms.printing import text_of

Phrase = tuple[str | Math | Term, ...]
Games = Mapping[Term, Term]  # names of the claim that stand for these basis games, where a passage is read


class LemmaName(str):
    """Stands for a lemma until `renumbered` gives it its number."""


class Remark(NamedTuple):
    """A sentence, under a heading such as "Lemma 2" if it has one."""

    phrase: Phrase
    heading: str = ""
    depth: int = 0
    games: Games = MappingProxyType({})


class Link(NamedTuple):
    """A relation to the next side of a chain. With no reason, it is plain arithmetic."""

    relation: str
    side: Term
    reason: Phrase = ()


class Comparisons(NamedTuple):
    """A chain. Each of its links holds wherever the sequent's assumptions do."""

    first: Term
    links: tuple[Link, ...]
    sequent: Sequent
    opening: Phrase = ()
    depth: int = 0
    games: Games = MappingProxyType({})


Passage = Remark | Comparisons


def remark(*phrase: str | Math | Term) -> Remark:
    """A sentence with no heading."""
    return Remark(phrase)


def indented(passages: Sequence[Passage]) -> list[Passage]:
    """The passages, one level further in."""
    return [x._replace(depth=x.depth + 1) for x in passages]


def headed(passages: list[Passage]) -> list[Passage]:
    """After a lemma, a sentence must say that it speaks of the claim again."""
    if passages and isinstance(first := passages[0], Remark) and not first.heading:
        return [first._replace(heading="The claim"), *passages[1:]]
    return passages


def reworded(passage: Passage, change: Callable[[Any], Any]) -> Passage:
    """The passage with a change to each word and term. A term must stay a term, and prose stay prose."""
    if isinstance(passage, Remark):
        return passage._replace(phrase=tuple(map(change, passage.phrase)), heading=change(passage.heading))
    links = tuple(Link(x.relation, change(x.side), tuple(map(change, x.reason))) for x in passage.links)
    opening = tuple(map(change, passage.opening))
    return passage._replace(first=change(passage.first), links=links, opening=opening)


def renumbered(passages: Sequence[Passage]) -> list[Passage]:
    """The passages, with their lemmas numbered in the order in which they stand."""
    stated = [x.heading for x in passages if isinstance(x, Remark) and isinstance(x.heading, LemmaName)]
    names = {name: f"Lemma {k}" for k, name in enumerate(stated, 1)}
    return [reworded(passage, lambda x: names[x] if isinstance(x, LemmaName) else x) for passage in passages]


def wording_in(passages: Sequence[Passage]) -> tuple[object, ...]:
    """What passages say, apart from where they stand."""
    return tuple(
        tuple(text_of(x) if isinstance(x, Term) else x for x in words_of(passage)) for passage in passages
    )


def words_of(passage: Passage) -> Phrase:
    """Its prose, formulas and terms, in order."""
    if isinstance(passage, Remark):
        return passage.phrase
    links = (x for link in passage.links for x in (link.relation, link.side, *link.reason))
    return (*passage.opening, passage.first, *links)


def backwards(first: Term, links: Sequence[Link]) -> list[Link]:
    """The links of a chain from its last side back to `first`. Their relations stay as they are."""
    sides = [first, *(x.side for x in links)]
    return [x._replace(side=side) for x, side in zip(links, sides, strict=False)][::-1]


def calling(games: Games, passages: Sequence[Passage]) -> list[Passage]:
    """The passages, in which some games go by names."""
    return [x._replace(games={**games, **x.games}) for x in passages]


def choice_of(games: Games) -> Phrase:
    """Such as "vA = unanimity(T) and vB = zero"."""
    return listed([(name, " = ", game) for name, game in games.items()])


def in_brackets(phrases: Sequence[Phrase]) -> Phrase:
    """Such as "(a, b, c)"."""
    return ("(", *[x for phrase in phrases for x in (", ", *phrase)][1:], ")")


def listed(phrases: Sequence[Phrase]) -> Phrase:
    """Such as "a, b and c", without repeats."""
    distinct, result = list(dict.fromkeys(phrases)), list[str | Math | Term]()
    for k, phrase in enumerate(distinct):
        if k:
            result.append(" and " if k == len(distinct) - 1 else ", ")
        result += phrase
    return tuple(result)
