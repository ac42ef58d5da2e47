"""An oracle for a narrated proof: read each link back from its printed text, and evaluate it at small n."""

import math
from unittest import mock

from gametheory.claims.library import with_library
from gametheory.claims.spot_checks.evaluation import Statement
from gametheory.claims.spot_checks.statements import examined
from gametheory.kernel.budget import Budget
from gametheory.kernel.language import TRUTH, Reader, Source, inlined
from gametheory.prover.reports.document import Chain
from gametheory.prover.reports.narration import arguments
from gametheory.prover.reports.narration.passages import Comparisons
from gametheory.prover.reports.narration.wording import worded

GAMES = {
    "point_mass(T)": "lambda S: 1 if S == T else 0",
    "character(T)": "lambda S: (-1)**len(S & T)",
    "zero(S)": "0",
}
SIZES = (1, 2, 3, 4)


def definitions(certificate):
    found = dict(certificate["define"])
    for lemma in certificate["lemmas"]:
        found |= definitions(lemma)
    return found


def links_of(verdict):
    """Each printed link, as its text and as a statement under what is assumed where it stands."""
    certificate, budget = verdict.certificate, Budget(math.inf)
    with mock.patch.object(arguments, "has_a_false_link", return_value=False):  # it would hide a fault
        passages = arguments.passages_of(certificate, verdict._guide, budget)
    paragraphs, letters = worded(passages, certificate)
    define = definitions(certificate)
    taken = {head.partition("(")[0] for head in define} | certificate["let"].keys()
    define |= {head: body for head, body in GAMES.items() if head.partition("(")[0] not in taken}
    reader = Reader(with_library(define, certificate["let"], []), certificate["let"])
    chains = [x for x in paragraphs if isinstance(x, Chain)]
    for passage, chain in zip([x for x in passages if isinstance(x, Comparisons)], chains, strict=True):
        names = {x.data: x for x in passage.sequent.names}
        names |= {name.data: game for name, game in passage.games.items()}
        for letter, text in reversed(letters.items()):
            names[letter] = reader.read(Source(text, "A letter"), None, names)
        premises, before = tuple(term for _, term in passage.sequent.assumed), chain.first
        for relation, side, _ in chain.rows:
            text = f"({before.text}) {'==' if relation == '=' else relation} ({side.text})"
            link = inlined(reader.read(Source(text, "A link"), TRUTH, names), {}, budget)
            yield text, Statement(premises, link, is_a_claim=True)
            before = side


def evaluated(statement):
    """A counterexample or "", and whether the link was evaluated anywhere."""
    outcome = examined(statement, SIZES, Budget(math.inf))
    return outcome.counterexample, bool(outcome.compared)


def faults_in(verdict):
    """The links that are false somewhere, and those that no small n could test."""
    found = [(text, *evaluated(statement)) for text, statement in links_of(verdict)]
    return [text for text, counterexample, is_tested in found if counterexample or not is_tested]
