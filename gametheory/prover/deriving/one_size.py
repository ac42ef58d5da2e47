"""Close a sum over coalitions in which only one size counts, and that size is about n / 2.

Such is Banzhaf's value of a majority: i is critical only beside n // 2 others. If the summand is c at the
size s and 0 at all others, then

    Σ_{S ⊆ U} summand(S) = c * binomial(len(U), s).

The kernel does this itself where s is linear in n. Here c and s are guessed from small n, and the two steps
of that argument go to the prover with the formula.
"""

from fractions import Fraction

from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.fixed_n import Evaluator, Undefined
from gametheory.kernel.language import (
    COALITION,
    NUMBER,
    PLAYER,
    Source,
    Term,
    condition_of,
    replaced,
    subterms,
)
from gametheory.prover.deriving.expressions import Expression
from gametheory.prover.tactics.search import Guidance
from gametheory.prover.terms.building import ONE, ZERO, unused_name
from gametheory.prover.terms.printing import PRODUCT, text_of

_SAMPLED = range(12, 16)  # the numbers of players
_MOST_OFFSET = 8


def formula_and_steps(expression: Expression, budget: Budget) -> tuple[str, Guidance]:
    """A formula without the sum, and how to prove it. Raises `Stuck` if there is no such sum."""
    sums = [x for x in dict.fromkeys(subterms(expression.term)) if x.op == "sum"]
    if len(sums) != 1 or any(x.sort != PLAYER for x in sums[0].free):
        raise Stuck("there is no single sum")
    loop, *filters, body = (total := sums[0]).args
    if loop.args[0].sort != COALITION or any(x.op == "for" for x in filters):
        raise Stuck("the sum is not over one coalition")
    running, domain = loop.args
    for test in filters:
        body = Term("if", NUMBER, condition_of(test), body, ZERO)
    count, size, height = _guess(running, domain, body, budget)

    closed = f"binomial({count}, {size})" if height == "1" else f"{height} * binomial({count}, {size})"
    read = expression.claim.reader.read(Source(closed, "A formula"), NUMBER)
    taken = {x.written for x in expression.claim.free} | {running.written}
    s, m, subsets = running.written, unused_name(["m"], taken), f"subsets({text_of(domain)})"
    steps = [
        f"all({text_of(body, above=PRODUCT)} == ({height} if len({s}) == {size} else 0) "
        f"for {s} in {subsets})",
        f"all(sum(1 for {s} in {subsets} if len({s}) == {m}) == binomial({count}, {m}) "
        f"for {m} in range(-{_MOST_OFFSET}, n + {_MOST_OFFSET}))",
    ]
    slope = replaced(expression.term, {total: ONE}) - replaced(expression.term, {total: ZERO})
    hint = f"({text_of(slope)}) * (sum(fact1({s}) for {s} in {subsets}) + {height} * fact2({size}))"
    return text_of(replaced(expression.term, {total: read})), Guidance([hint], steps)


def _guess(running: Term, domain: Term, body: Term, budget: Budget) -> tuple[str, str, str]:
    """The texts of len(U), of the size that counts, and of the summand there."""
    players = sorted({x.data for x in body.free | domain.free if x.sort == PLAYER})
    absent, rows = set(), {}
    for n in _SAMPLED:
        evaluator = Evaluator([1 << i for i in range(n)], budget)
        values = {name: 1 << i for i, name in enumerate(players)}
        members = [i for i in range(n) if evaluator.value(domain, values) >> i & 1]
        absent.add(n - len(members))
        masks = (sum(1 << i for i in members[:s]) for s in range(len(members) + 1))
        try:
            rows[n] = [Fraction(evaluator.value(body, values | {running.data: mask})) for mask in masks]
        except Undefined:
            raise Stuck("the summand is not defined throughout") from None
    if len(absent) == 1:
        for offset in sorted(range(-_MOST_OFFSET, _MOST_OFFSET + 1), key=abs):
            heights = {n: row[(n + offset) // 2] for n, row in rows.items() if (n + offset) // 2 < len(row)}
            is_alone = all(sum(map(abs, row)) == abs(heights.get(n, 0)) for n, row in rows.items())
            even, odd = ({x for n, x in heights.items() if n % 2 == rest} for rest in (0, 1))
            if is_alone and len(even) == len(odd) == 1:
                a, b = even.pop(), odd.pop()
                size = f"({_n_plus(offset)}) // 2" if offset else "n // 2"
                return _n_plus(-absent.pop()), size, str(a) if a == b else f"({a} if n % 2 == 0 else {b})"
    raise Stuck("more than one size counts")


def _n_plus(k: int) -> str:
    if k == 0:
        return "n"
    return f"n + {k}" if k > 0 else f"n - {-k}"
