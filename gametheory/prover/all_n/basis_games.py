"""A term's value on one basis game, as a term."""

from gametheory.kernel.budget import Budget
from gametheory.kernel.language.inlining import Inliner
from gametheory.kernel.language.source import Source
from gametheory.kernel.language.syntax import Reader
from gametheory.kernel.language.terms import COALITION, GAME, Term, named, variables

_BASIS_GAMES = {"set": "1 if S == T else 0", "dividend": "1 if T <= S else 0", "fourier": "(-1)**len(S & T)"}


def on_basis_game(term: Term, game: Term | None, basis: str, at: str, reader: Reader, budget: Budget) -> Term:
    """The term where `game` is the basis game at the coalition named `at`, and all other games are 0."""
    inliner, names = Inliner(reader, budget), {"T": named(at, COALITION)}
    texts = {
        x: f"lambda S: {_BASIS_GAMES[basis] if x == game else 0}" for x in variables(term, sorts=(GAME,))
    }
    games = {
        x: inliner.inlined(reader.read(Source(text, "A game"), GAME, names), {}) for x, text in texts.items()
    }
    value: Term = inliner.inlined(term, games)
    return value
