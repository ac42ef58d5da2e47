"""Random texts in the claim language."""

import random
import re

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


class WideWriter(Writer):
    """Also ranges, products and harmonic numbers, and the names m, p, y and q of `models.LET`."""

    def __init__(self, seed):
        super().__init__(seed)
        self.integers, self.orders = ["m"], ["p"]

    def integer(self):
        return self.pick(*self.integers, self.integers[-1], self.integers[-1], super().size)

    def shifted(self):
        return self.pick(
            self.integer,
            self.small,
            lambda: f"{self.integer()} {self.pick(*'+-')} {self.pick(1, 2, self.integer)}",
        )

    def condition(self):
        bound = f"{self.pick('>', '>=', '==')} {self.pick('n', 'm', 'len(S)')}"
        threshold = f"{self.pick(2, 2, 3)} * len({self.sets[-1]}) {bound}"
        return self.pick(super().condition, threshold)

    def size(self):
        return self.pick(super().size, super().size, self.integer)

    def coalition(self):
        before = f"before({self.orders[-1]}, {self.players[0]})"
        return self.pick(
            *[super().coalition] * 4, before, lambda: f"({self.sets[-1]} {self.pick(*'+-')} {self.player()})"
        )

    def factor(self):
        a, b, inside = self.shifted(), self.shifted(), self.coalition()
        return self.pick(
            super().factor,
            super().factor,
            f"({a})",
            f"prod({Writer.factor(self)} for k in {inside})",
            f"harmonic({a})",
            f"(0 if {a} == 0 else 1 / ({a})**{self.pick(1, 1, 2)})",
            f"({self.pick(2, -1, '1 / 2')})**({a})",
            f"prod({self.small()} if k in {inside} else {self.small()} for k in {self.coalition()})",
            f"prod({self.pick('t', 't - 2', '3 - t', 2, 't + m')} for t in range({a}, {b}))",
        )

    def summed(self, core):
        kind = self.pick("range", "range", "size", "orders", "plain")
        if kind == "plain":
            return super().summed(core)
        span, names = {
            "range": (f"range({self.pick(0, 0, 1, self.shifted)}, {self.shifted()})", self.integers),
            "size": (f"subsets({self.coalition()}, {self.shifted()})", self.sets),
            "orders": (f"orders({self.pick('N', self.coalition)})", self.orders),
        }[kind]
        names.append(f"{kind[0]}{self.depth}")
        self.depth += 1
        text = f"sum({self.factor()} * {self.number(core)} for {names[-1]} in {span})"
        self.depth -= 1
        names.pop()
        return text

    def entry(self):
        return self.pick(
            1,
            1,
            f"y[{self.player()}]",
            lambda: f"y({self.coalition()})",
            lambda: f"q[{self.shifted()}]",
            lambda: f"v({self.coalition()})",
        )


class LogicWriter(Writer):
    """Statements about the game v and the real a, in which small whole values often decide."""

    def term(self):
        def plain():
            return self.pick(0, 1, "a", *[lambda: f"v({self.coalition()})"] * 3, self.size)

        return self.pick(
            *[plain] * 5,
            lambda: f"abs({plain()})",
            lambda: f"{self.pick('min', 'max')}({plain()}, {self.term()})",
            lambda: f"({plain()} if {self.comparison()} else {plain()})",
            lambda: f"({plain()} {self.pick(*'+-*')} {plain()})",
        )

    def comparison(self):
        return f"{self.term()} {self.pick('<', '<=', '==', '!=', '>=')} {self.term()}"

    def statement(self):
        self.depth += 1
        simple = [self.comparison, self.comparison, self.condition] * self.depth
        text = self.pick(
            *simple,
            lambda: f"({self.statement()}) {self.pick('and', 'or')} ({self.statement()})",
            lambda: f"{self.pick('implies', 'iff')}({self.statement()}, {self.statement()})",
            lambda: f"not ({self.statement()})",
            self.quantified,
            self.quantified,
        )
        self.depth -= 1
        return text

    def quantified(self):
        names, domain = self.pick(self.sets, self.players), self.coalition()
        names.append(f"{'T' if names is self.sets else 'j'}{self.depth}")
        loop = f"for {names[-1]} in {f'subsets({domain})' if names is self.sets else domain}"
        loop += self.pick("", "", lambda: f" if {self.condition()}")
        text = f"{self.pick('all', 'any')}({self.statement()} {loop})"
        names.pop()
        return text
