"""Guessing a hint: fit a non-negative mix of templates to a goal at small n. The kernel judges the guess."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from gametheory.cube.bitmasks import positions
from gametheory.kernel import (
    COALITION,
    GAME,
    MARGIN,
    PLAYER,
    REQUIRED,
    Evaluator,
    Goal,
    Monomial,
    Number,
    Obligations,
    Term,
    Values,
    multiply,
    representatives,
    terms_of,
    variables,
)
from gametheory.prover.all_n.rewrites import Rewrite, instance, small_cases
from gametheory.prover.all_n.templates import WEIGHTS, Template, running_names, template_text, templates

_MOST_TEMPLATES = 4000
_MOST_CASES = 10  # placements fitted at each n
_LEAST_MARGIN = 1e-4


class _Case:
    """One placement at one n, with the facts' instances there as rows of a matrix."""

    def __init__(
        self, values: Values, evaluator: Evaluator, target: Term, goal: Goal, facts: Sequence[Term]
    ) -> None:
        self.masks = {**values, "N": evaluator.everyone}
        self._evaluator, self._goal, self._facts = evaluator, goal, facts
        self._running = running_names(goal)
        self.target: Number = evaluator.value(target, values)
        self._numbers: dict[tuple[int, ...], int] = {}
        self.instances: list[Number] = []

    def instance(self, k: int, arguments: tuple[int, ...]) -> int:
        if (key := (k, *arguments)) not in self._numbers:
            names = (x.data for x in self._goal.facts[k].parameters)
            self._numbers[key] = len(self.instances)
            values = self.masks | dict(zip(names, arguments, strict=True))
            self.instances.append(self._evaluator.value(self._facts[k], values))
        return self._numbers[key]

    def fact_of(self) -> list[int]:
        return [key[0] for key in self._numbers]

    def uses(self, template: Template) -> Iterator[tuple[int, int, int]]:
        """Each instance in a template's sum, with the sizes of the running coalition and of its range."""
        at, (player, coalition) = dict(self.masks), self._running
        for j in positions(template.players.mask(at)) if template.players else [0]:
            at[player] = 1 << j
            pool = template.pool.mask(at) if template.pool else 0
            for at[coalition], _ in representatives(COALITION, pool, self._evaluator.classes):
                arguments = tuple([x.mask(at) for x in template.arguments])
                yield self.instance(template.fact, arguments), at[coalition].bit_count(), pool.bit_count()


def guesses(
    obligations: Obligations, goal: Goal, shows: str, rewrites: Sequence[Rewrite], wide: bool
) -> Iterator[str]:
    """Hints that fit up to four players, and then up to five."""
    target = obligations.remainder(goal, shows, rewrites, "0")
    facts = [instance(obligations, goal, fact, rewrites) for fact in goal.facts]
    usable = (x for x in templates(goal, wide) if shows != "==" or goal.facts[x.fact].relation == "==")
    pool = list(islice(usable, _MOST_TEMPLATES))
    blocks = []
    for n in range(1, 6):
        cases = list(small_cases(goal, [target, Term("variable", GAME, data="v")], n, obligations.budget))
        for values, evaluator in cases[:: 1 + len(cases) // _MOST_CASES][::-1]:
            blocks.append(_block(_Case(values, evaluator, target, goal, facts), pool, goal, obligations))
        if n >= 4 and pool and blocks:
            if (mix := _fit(blocks, pool, goal, shows, obligations)) is None:
                return
            yield mix


def _factors(goal: Goal) -> list[str]:
    """What a template may be multiplied by: 1, a size, or a fact about reals alone."""
    sizes = [f"len({x.data})" for x in goal.names if x.sort == COALITION]
    sizes += [f"len(N - {{{x.data}}})" for x in goal.names if x.sort == PLAYER][:1]
    scalar = (
        k for k, x in enumerate(goal.facts) if not x.parameters and not variables(x.slack, sorts=(GAME,))
    )
    return ["1", "1 / n", "n", *sizes, *(f"fact{k + 1}()" for k in scalar)]


def _block(case: _Case, pool: Sequence[Template], goal: Goal, obligations: Obligations) -> tuple[Any, Any]:
    """The equations of one case: by monomial, each column's coefficient and the target's. Rows 0 and 1 are
    the constant and the margin.
    """
    from scipy import sparse

    entries = []
    for t, template in enumerate(pool):
        obligations.budget.tick()
        entries += [(number, t, s, m) for number, s, m in case.uses(template)]
    numbers, columns, sizes, ranges = np.array(entries, dtype=int).reshape(-1, 4).T
    n = case.masks["N"].bit_count()
    table = np.array(
        [[[w.value(s, m) if s <= m else 0 for m in range(n + 1)] for s in range(n + 1)] for w in WEIGHTS]
    )
    factors = [_factor_value(text, case) for text in _factors(goal)]
    shape = (len(case.instances), len(pool))
    mixes = sparse.hstack(
        [sparse.csr_array((x[sizes, ranges], (numbers, columns)), shape=shape) for x in table]
    )
    rows: dict[Monomial, int] = defaultdict(lambda: len(rows), {(): 0, (MARGIN,): 1})
    strict = [goal.facts[k].relation == ">" for k in case.fact_of()]
    parts = []
    for factor in factors:
        products = (terms_of(multiply(factor, x, obligations.budget)) for x in case.instances)
        listed = [(rows[m], k, float(c)) for k, terms in enumerate(products) for m, c in terms.items()]
        parts.append(
            listed + [(1, k, -1.0) for k, x in enumerate(case.instances) if strict[k] and x and factor == 1]
        )
    target = {rows[m]: float(c) for m, c in terms_of(case.target).items()}
    matrices = []
    for listed in parts:
        at_row, at_column, data = np.array(listed).reshape(-1, 3).T
        places = at_row.astype(int), at_column.astype(int)
        matrices.append(sparse.csr_array((data, places), shape=(len(rows), shape[0])) @ mixes)
    return sparse.hstack(matrices, format="csr"), np.array([target.get(k, 0) for k in range(len(rows))])


def _factor_value(text: str, case: _Case) -> Number:
    n = case.masks["N"].bit_count()
    if text.startswith("fact"):
        number = case.instance(int(text[4:-2]) - 1, ())
        return case.instances[number]
    known: dict[str, Number] = {"1": 1, "1 / n": Fraction(1, n), "n": n}
    return known[text] if text in known else n - 1 if "N - " in text else case.masks[text[4:-1]].bit_count()


def _fit(
    blocks: Sequence[Any], pool: Sequence[Template], goal: Goal, shows: str, obligations: Obligations
) -> str | None:
    from scipy import sparse
    from scipy.optimize import linprog

    factors = _factors(goal)
    columns = [(f, w, t) for f in range(len(factors)) for w in range(len(WEIGHTS)) for t in range(len(pool))]
    kept = [k for k, (f, w, t) in enumerate(columns) if pool[t].pool or not w]
    signed = [(k, 1) for k in kept] + [
        (k, -1) for k in kept if goal.facts[pool[columns[k][2]].fact].relation == "=="
    ]
    picks, signs = np.array(signed).T
    exact = 0 if shows == "==" else 2  # an inequality may leave a constant or a margin over
    matrix = sparse.vstack([x[exact:] for x, _ in blocks], format="csc")[:, picks] * signs
    constraints = {"A_eq": matrix, "b_eq": np.concatenate([b[exact:] for _, b in blocks])}
    if exact:
        least = {">=": 0, ">": 1 if shows == "absurd" else _LEAST_MARGIN}[REQUIRED[shows]]
        spare = [x[[0]] for x, _ in blocks] + [x[[0]] + x[[1]] for x, _ in blocks]
        constraints["A_ub"] = sparse.vstack(spare, format="csc")[:, picks] * signs
        constraints["b_ub"] = np.array([b[0] for _, b in blocks] + [b[0] - least for _, b in blocks])
    # Larger columns cost more, or a sum under the weight 1 would look cheaper than the right one.
    mass = np.asarray(abs(matrix).sum(axis=0)).ravel() + 1
    cost = mass * [
        1 + 0.1 * (columns[k][0] > 0) + 1e-3 * columns[k][1] + 1e-3 * columns[k][2] / len(pool) for k in picks
    ]
    found = linprog(
        cost, method="highs-ds", options={"time_limit": obligations.budget.left()}, **constraints
    ).x
    if found is None:
        return None
    parts = []
    for k in np.flatnonzero(found > 1e-9):
        f, w, t = columns[picks[k]]
        scale = Fraction(found[k] * signs[k]).limit_denominator(10_000)
        pieces = [str(scale), factors[f], template_text(pool[t], WEIGHTS[w], goal)]
        parts.append(" * ".join(x for x in pieces if x != "1"))
    return " + ".join(parts) or "0"
