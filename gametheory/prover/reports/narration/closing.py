"""A closed form for a number that holds no unknown game, such as `1 / len(T) if i in T else 0`."""

import operator
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any

from gametheory.errors import ClaimError
from gametheory.kernel.all_n.summation import Identity
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language import (
    COALITION,
    NUMBER,
    TRUTH,
    Source,
    Term,
    choice,
    logic,
    replaced,
    subterms,
    variables,
)
from gametheory.prover.formulas import coefficients
from gametheory.prover.formulas.conditions import Condition, Conditions
from gametheory.prover.formulas.covers import cover, points_where
from gametheory.prover.formulas.writing import as_text
from gametheory.prover.reports.narration.contexts import Context, is_known
from gametheory.prover.terms.building import ZERO, constant, total
from gametheory.prover.terms.folding import is_call
from gametheory.prover.terms.printing import text_of

_MOST_COALITIONS = 3
_MOST_CASES, _MOST_FORMULAS = 3, 60
_WORK_TO_READ = 100  # a formula or a condition, which the budget would not count
_LONGEST = 120  # characters
_MOST_TIDIED = 3


def closed_form(term: Term, context: Context) -> Term | None:
    """A term with no sum, which the kernel shows to be equal to this one. None if no short one is found."""
    if not is_known(term) or not (values := context.values(term)) or None in values:
        return None
    if len(set(values)) == 1:
        guess: Term | None = constant(values[0])
    elif by_parts := _game_by_game(term, context):
        guess = by_parts
    else:
        question = ("closed form", term, context.conditions_on(term))
        guess = context.attempt(question, lambda budget: _guess(term, values, context, budget))
    is_short = guess is not None and len(text_of(guess)) <= _LONGEST
    return guess if guess and is_short and context.shows(term - guess, "==") else None


def _game_by_game(term: Term, context: Context) -> Term | None:
    """A call on a sum of two games may be the sum of the calls on each."""
    for game in term.args if is_call(term) else ():
        if game.op == "lambda" and game.args[1].op == "+":
            halves = (replaced(term, {game: game.rebuilt(game.args[0], x)}) for x in game.args[1].args)
            a, b = (closed_form(x, context) for x in halves)
            if a and b and context.shows(term - a - b, "=="):
                return total([a, b])
    return None


def _guess(term: Term, values: list[Any], context: Context, budget: Budget) -> Term:
    """Formulas from the kernel's own closed forms, each under conditions, that fit the samples."""
    names = {x.data: x for x in variables(term, *context.conditions_on(term))}

    def read(text: str, sort: str) -> Term:
        return context.obligations.reader.read(Source(text, "A formula"), sort, names)

    def column(text: str, sort: str) -> list[Any]:
        budget.tick(_WORK_TO_READ)
        with suppress(ClaimError):
            if found := context.values(read(text, sort), about=term):
                return found
        return [None] * len(values)

    whole = context.folder.unfolded(term)
    identity = Identity(whole, context.conditions_on(term), budget)
    coalitions = {x: x.data for x in identity.names if x.sort == COALITION}
    if len(coalitions) > _MOST_COALITIONS or not all(x.data in names for x in identity.names):
        raise Stuck("there is no short closed form")
    formulas = dict.fromkeys(
        x
        for frame, part in identity.by_frames((), "set")
        for x in coefficients.candidates(frame, part(), coalitions)
    )
    if len(formulas) > _MOST_FORMULAS:
        raise Stuck("the closed form has many cases")
    formulas |= dict.fromkeys(coefficients.constant(x) for x, _ in Counter(values).most_common(_MOST_CASES))
    columns = {x: column(as_text(x), NUMBER) for x in formulas if not coefficients.mixes_signs(x)}
    tests = {x: points_where(column(x.text, TRUTH)) for x in _conditions(whole)}
    patches = list(cover(values, columns, tests, budget, most_conditions=2))
    if len(patches) > _MOST_CASES:
        raise Stuck("the closed form has many cases")
    pieces = []
    for conditions, region, right in patches:
        shortest = sorted(right, key=lambda x: len(str(x)))[:_MOST_TIDIED]
        forms = sorted(
            {as_text(y) for x in shortest for y in (x, *coefficients.tidied(x))}, key=lambda x: (len(x), x)
        )
        text = next(x for x in forms if not points_where([y is None for y in column(x, NUMBER)]) & region)
        if column(text, NUMBER) == values:  # once it is tidy, it needs no condition
            return read(text, NUMBER)
        pieces.append(([read(x.text, TRUTH) for x in conditions], read(text, NUMBER)))
    covers_all = reduce(operator.or_, (x.region for x in patches)).bit_count() == len(values)
    result = pieces.pop()[1] if covers_all else ZERO
    for parts, formula in reversed(pieces):
        result = choice(parts[0] if len(parts) == 1 else logic("and", *parts), formula, result)
    return result


def _conditions(term: Term) -> Iterator[Condition]:
    """The usual ones, and the term's own tests."""
    coalitions = variables(term, sorts=(COALITION,))
    for running in coalitions[::-1]:
        yield from Conditions(term, [x for x in variables(term) if x != running]).listed(running.data)
    if not coalitions:
        yield from Conditions(term, variables(term)).listed(None)
    for test in (x.args[0] for x in subterms(term) if x.op == "if"):
        if test.free <= term.free and not test.bound:
            yield Condition(text_of(test))
