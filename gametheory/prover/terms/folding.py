"""Put the names of definitions back into an inlined term, so that it reads as the user would write it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, product

from gametheory.claims.library import names_in
from gametheory.errors import ClaimError, LimitError
from gametheory.kernel.budget import Budget
from gametheory.kernel.language import (
    COALITION,
    EVERYONE,
    GAME,
    NUMBER,
    SORTS,
    TRUTH,
    Claim,
    Source,
    Term,
    arithmetic,
    built_in_definitions,
    by_letter,
    inlined,
    named,
    read_definitions,
    replaced,
    signature,
    subterms,
    variables,
)
from gametheory.prover.terms.tidying import tidied

_MOST_GUESSES = 4
_SMALLEST = 5  # a definition with fewer operations would match by chance


@dataclass(frozen=True, eq=False)
class Pattern:
    """A definition, inlined. One that gives a game has a last parameter for the coalition."""

    name: str
    parameters: tuple[Term, ...]
    required: int
    """How many of the parameters have no default."""
    body: Term
    gives_a_game: bool


def is_call(term: Term) -> bool:
    """A definition's call is held as a hint's call of a fact is, with a `Pattern` for the fact."""
    return isinstance((term.args[0] if term.op == "at" else term).data, Pattern)


class Folder:
    """Knows the definitions that a claim or the texts in `also` call, directly or through others."""

    def __init__(self, claim: Claim, budget: Budget, also: Sequence[str] = ()) -> None:
        self._budget, wording = budget, claim.wording
        definitions = built_in_definitions() | read_definitions(wording.define)
        texts = [wording.statement, *wording.given, *(x.wording.statement for x in claim.axioms.values())]
        texts += [*also, "weight", "fourier"]  # the search writes its hints with those two
        called: set[str] = set()
        while texts:
            for name in names_in(texts.pop()) & definitions.keys() - called:
                called.add(name)
                texts.append(definitions[name].source.text)
        self._patterns: list[Pattern] = []
        for name in sorted(called):
            with suppress(ClaimError, LimitError):
                self._patterns += _patterns(name, definitions[name].parameters, claim, budget)
        self._patterns.sort(key=lambda x: -x.body.size)

    def folded(self, term: Term) -> Term:
        """A tidy term for printing only, with a call for each part that is a definition's body."""
        return tidied(self.with_calls(term))

    def with_calls(self, term: Term, *, is_a_worth: bool = False) -> Term:
        """A term for printing only, whose text means exactly this term.

        A short definition of a game, such as `unanimity`, is put only for the worth under a `lambda`.
        """
        has_facts = any(x.op == "fact" for x in subterms(term))  # a fact is no game, though it looks like one
        for pattern in [] if has_facts else self._patterns:
            if pattern.gives_a_game and not is_a_worth and not pattern.body.bound:
                continue
            may_fit = pattern.body.op == term.op and pattern.body.size <= 2 * term.size
            if may_fit and (arguments := self._arguments(pattern, term)):
                return _call(pattern, [self.with_calls(x) for x in arguments])
        if not term.args:
            return term
        return term.rebuilt(*(self.with_calls(x, is_a_worth=term.op == "lambda") for x in term.args))

    def unfolded(self, term: Term) -> Term:
        """The inlined term that one with calls stands for."""
        call, place = (term.args[0], term.args[1:]) if term.op == "at" else (term, ())
        if is_call(call):
            return self._instance(call.data, [self.unfolded(x) for x in _all_arguments(call, place)])
        if not term.args:
            return term
        term = term.rebuilt(*map(self.unfolded, term.args))
        return inlined(term, {}, self._budget) if place and call.op == "lambda" else term

    def opened(self, term: Term) -> Term:
        """A call's definition at its arguments, with the calls that this makes in turn."""
        call, place = (term.args[0], term.args[1:]) if term.op == "at" else (term, ())
        body = inlined(call.data.body, {}, self._budget)  # for new bound variables
        body = body.rebuilt(*map(self.with_calls, body.args))
        return replaced(body, dict(zip(call.data.parameters, _all_arguments(call, place), strict=True)))

    def _instance(self, pattern: Pattern, arguments: Sequence[Term]) -> Term:
        values = {x: inlined(y, {}, self._budget) for x, y in zip(pattern.parameters, arguments, strict=True)}
        instance: Term = inlined(pattern.body, values, self._budget)
        return instance

    def _arguments(self, pattern: Pattern, term: Term) -> list[Term] | None:
        """Guess them from the places where the parameters stand alone, and test the guess."""
        found: dict[Term, Term] = {}
        _collect(pattern.body, term, pattern.parameters, found)
        # A player or a coalition that stands only under a game may be any of the term's own.
        options = [[found[x]] if x in found else variables(term, sorts=(x.sort,)) for x in pattern.parameters]
        for arguments in islice(product(*options), _MOST_GUESSES):
            is_in_scope = all(x.free <= term.free for x in arguments)
            if is_in_scope and signature(self._instance(pattern, arguments)) == signature(term):
                return list(arguments)
        return None


def _patterns(name: str, defaults: Mapping[str, object], claim: Claim, budget: Budget) -> Iterator[Pattern]:
    """That of a definition, unless it gives something that is not folded, such as a coalition."""
    parameters = {x: named(f"?{x}", _likely_sort(x, claim)) for x in defaults}
    term = claim.reader.read(Source(f"{name}({', '.join(parameters)})", "A call"), None, parameters)
    places = [named("?", COALITION)] if term.sort == GAME else []
    if places:
        term = arithmetic("at", term, *places)
    if term.sort in (NUMBER, TRUTH) and (body := inlined(term, {}, budget)).size >= _SMALLEST:
        required = sum(x is None for x in defaults.values())
        yield Pattern(name, (*parameters.values(), *places), required, body, gives_a_game=bool(places))


def _call(pattern: Pattern, arguments: list[Term]) -> Term:
    arguments = [_without_lambda(x) for x in arguments]
    if pattern.gives_a_game:
        return arithmetic("at", Term("fact", NUMBER, *arguments[:-1], data=pattern), arguments[-1])
    has_a_default = len(arguments) > pattern.required and pattern.name in built_in_definitions()
    if has_a_default and arguments[-1] == EVERYONE:  # N is the only default that those have
        arguments = arguments[:-1]
    return Term("fact", NUMBER, *arguments, data=pattern)


def _without_lambda(term: Term) -> Term:
    """`lambda S: v(S)` is v."""
    if term.op == "lambda" and (body := term.args[1]).op == "at" and body.args[1] == term.args[0]:
        return body.args[0] if body.args[0].op == "variable" else term
    return term


def _all_arguments(call: Term, place: Sequence[Term]) -> list[Term]:
    arguments = [*call.args, *place]
    return arguments + [EVERYONE] * (len(call.data.parameters) - len(arguments))


def _likely_sort(parameter: str, claim: Claim) -> str:
    if (word := claim.wording.let.get(parameter)) and word != "natural":
        return SORTS[word]
    return variable.sort if (variable := by_letter(parameter)) else NUMBER


def _collect(pattern: Term, term: Term, parameters: tuple[Term, ...], found: dict[Term, Term]) -> None:
    if pattern in parameters:
        if pattern.sort == term.sort:
            found.setdefault(pattern, term)
        return
    if pattern.op == "for" == term.op:
        found[pattern.args[0]] = term.args[0]  # so that a game can be read off at this variable
    if (
        pattern.op == "at"
        and pattern.args[0].sort == GAME
        and pattern.args[1].bound_as
        and pattern.args[1] in found
    ):
        found[pattern.args[0]] = Term("lambda", GAME, found[pattern.args[1]], term)
    elif pattern.op == term.op and len(pattern.args) == len(term.args):
        for inner, part in zip(pattern.args, term.args, strict=True):
            _collect(inner, part, parameters, found)
