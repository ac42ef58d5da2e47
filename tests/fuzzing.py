"""A seeded fuzzer for the all-n calculation. Run at length: python -m tests.fuzzing SEEDS [FIRST]

It makes two comparisons with plain evaluation at small n. A closed form must give the same number at
every placement. And a claim that the kernel accepts, whether true by construction or mutated, must hold.
"""

import random
import re
import sys
from collections import Counter

from gametheory.errors import CertificateError, LimitError
from gametheory.kernel.all_n.closed_forms import substituted
from gametheory.kernel.all_n.obligations import Obligations
from gametheory.kernel.all_n.polarisation import BASES, Identity
from gametheory.kernel.budget import Budget, Stuck
from gametheory.kernel.language.claims import Claim
from tests import claim_oracle

SECONDS = 1.0
# Bases that are known to differ from 0, though the kernel sees only an unknown in some of them.
UNUSUAL = ("(2**sum(1 for k in N))", "factorial(sum(1 for k in N))", "(n + 1)", "(1 + max(1 for k in N)**2)")


class Writer:
    """Random expressions over the names in scope."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.sets, self.players, self.depth = ["S"], ["i"], 0

    def pick(self, *options):
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def small(self):
        return self.random.randint(0, 3)

    def player(self):
        return self.pick(*self.players)

    def coalition(self):
        def plain():
            return self.pick(*self.sets, self.sets[-1], self.sets[-1], "N", f"{{{self.player()}}}")

        return self.pick(plain, plain, lambda: f"({plain()} {self.pick(*'|&-^')} {plain()})")

    def size(self):
        return self.pick(f"len({self.coalition()})", f"len({self.sets[-1]})", f"len({self.sets[-1]})", "n")

    def condition(self):
        return self.pick(
            lambda: f"{self.player()} {self.pick('in', 'not in')} {self.coalition()}",
            lambda: f"{self.coalition()} {self.pick('<=', '==', '!=', '<')} {self.coalition()}",
            lambda: (
                f"{self.size()} {self.pick('<=', '>=', '==', '!=', '<')} "
                f"{self.pick(self.small, self.size, 'n - 1')}"
            ),
            lambda: f"{self.size()} % 2 == {self.pick(0, 1)}",
            lambda: f"({self.condition()} {self.pick('and', 'or')} not {self.condition()})",
        )

    def factor(self):
        s = f"len({self.sets[-1]})"
        return self.pick(
            self.size,
            lambda: f"({self.size()} - {self.small()})",
            lambda: f"({self.pick(-1, -1, 2, -2, '1 / 2', 0)})**{self.size()}",
            lambda: f"1 / ({self.size()} + {self.pick(1, 1, 2, 0)})",
            lambda: f"weight({s} + {self.pick(0, 0, 1)}, n + {self.pick(1, 1, 2, 3, 0)})",
            lambda: f"factorial({s}) * factorial(n - {s})",
            lambda: f"binomial({self.size()}, {self.pick(self.small, self.small, self.size)})",
            lambda: f"1 / binomial({s} + 2, 2)",
            lambda: f"{self.pick('min', 'max')}({self.size()}, {self.small()})",
            lambda: f"({self.size()} // 2)",
            lambda: f"x**{s} * (1 - x)**(n - {s})",
            lambda: f"{self.pick(*UNUSUAL)}**({self.pick(self.size, self.small)} - {self.size()})",
            lambda: f"({self.small()} if {self.condition()} else {self.small()})",
        )

    def number(self, core):
        """A sum of products, each with one `core()` in it."""
        kind = self.random.random()
        if kind < 0.55 - 0.2 * self.depth:
            return self.summed(core)
        if kind < 0.75:
            return f"{self.factor()} * {self.pick(core, lambda: self.number(core))}"
        return core() if kind < 0.93 else f"({core()} - {self.number(core)})"

    def summed(self, core):
        names = self.pick(self.sets, self.sets, self.players)
        domain = self.pick("N", self.coalition, f"N - {{{self.player()}}}")
        names.append(f"{'T' if names is self.sets else 'j'}{self.depth}")
        self.depth += 1
        loop = f"for {names[-1]} in {f'subsets({domain})' if names is self.sets else domain}"
        text = f"sum({self.factor()} * {self.number(core)} {loop}"
        text += self.pick(")", ")", lambda: f" if {self.condition()})")
        self.depth -= 1
        names.pop()
        return text

    def worth(self):
        return f"GAME({self.coalition()})"

    def claim(self):
        """Equal sides: the game, and the same game put together again from a basis or from its dual."""
        body = self.number(self.worth) + self.pick("", "", "", lambda: f" * {self.worth()}")
        same = self.pick(
            "(lambda R: sum(dividend(v, U) for U in subsets(R)))",
            "(lambda R: sum(fourier(v, U) * (-1)**len(R & U) for U in subsets(N)))",
            "(lambda R: dual(dual(v))(R) + v({}))",
            "v",
        )
        right = body.replace("GAME", same, 1).replace("GAME", "v")
        if self.random.random() < 0.6:
            right = self.mutated(right)
        return f"{body.replace('GAME', 'v')} {self.pick('==', '==', '==', '>=')} {right}"

    def inequality(self):
        sides = (self.number(self.factor) if k else self.pick(0, self.factor) for k in (1, 0))
        return f" {self.pick('>=', '>', '!=')} ".join(map(str, sides))

    def mutated(self, text):
        swaps = {
            "0": "1",
            "1": "2",
            "2": "3",
            "3": "2",
            "|": "^",
            "&": "|",
            "^": "|",
            "<=": "<",
            ">=": ">",
            "N": "S",
        }
        spot = self.random.choice(list(re.finditer(r"\b[0-3N]\b|[|&^]|[<>]=", text)) or [None])
        return text[: spot.start()] + swaps[spot[0]] + text[spot.end() :] if spot else text


def _placements(sizes=(1, 2, 3, 4)):
    for n in sizes:
        for size in range(n + 1):
            for i in {0, n - 1}:
                yield n, {"S": frozenset(range(size)), "i": i, "x": claim_oracle.Fraction(3, 7)}


def _closed_value(forms, n, names, budget):
    """The closed form at a placement, or None if part of it stayed unknown."""
    for frame, _, closed in forms:
        member = [any(x.data == "S" for x in cell) for cell in frame.named]
        if member == [names["i"] in names["S"]]:
            inside = len(names["S"]) - member[0]
            point = {1: (n - 1 - inside, 0, 0), 2: (inside, 0, 0)}
            terms = substituted(closed, point, budget)
            if any(factors for _, factors in terms):
                return None
            total = next(iter(terms.values()), 0)
            monomials = getattr(total, "terms", {(): total})
            if any(set(m) - {"x"} for m in monomials):
                return None
            return sum(c * names["x"] ** len(m) for m, c in monomials.items())
    raise AssertionError("no frame holds the placement")


def compare_closed_form(seed):
    writer, budget = Writer(seed), Budget(SECONDS)
    text = f"{writer.summed(writer.factor)} + (0 if i in S else 0)"
    obligations = Obligations(Claim(f"{text} == 0", [], {}), budget)
    forms = list(Identity(obligations.goals[0].slack, [], obligations.reader, budget).closed_forms((), "set"))
    compared = 0
    for n, names in _placements():
        expected = claim_oracle.value(text, n, names)  # raises if the kernel missed an undefined point
        if (found := _closed_value(forms, n, names, Budget(10))) is not None:
            assert found == expected, f"seed {seed}: {text} at {n}, {names}"
            compared += 1
    return "closed forms compared" if compared else "not closed"


def compare_verdict(seed):
    writer = Writer(seed)
    statement, given = (
        writer.pick(writer.claim, writer.claim, writer.inequality),
        writer.pick([], [], lambda: [writer.condition()]),
    )
    obligations = Obligations(Claim(statement, given, {}), Budget(SECONDS))
    bases = writer.random.sample(sorted(BASES), 3)
    steps = [
        [{"shows": goal.relation.replace("!=", ">"), "rewrites": [], "hint": "0", "bases": bases}]
        for goal in obligations.goals
    ]
    try:
        obligations.check(steps)
    except CertificateError:
        return "claims not accepted"
    for n, names in _placements():
        names |= {"v": claim_oracle.random_game(n, seed)}
        assert claim_oracle.holds(statement, n, names, given), (
            f"seed {seed}: {statement} given {given} at {n}, {names}"
        )
    return "claims accepted and confirmed"


def fuzz(seeds):
    outcomes = Counter()
    for seed in seeds:
        for comparison in (compare_closed_form, compare_verdict):
            try:
                outcomes[comparison(seed)] += 1
            except (Stuck, LimitError):
                outcomes["undefined or out of reach"] += 1
    return outcomes


if __name__ == "__main__":
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    print(dict(fuzz(range(first, first + int(sys.argv[1])))))
