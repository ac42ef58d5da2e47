"""Hypothesis strategies for games, and for tables in bitmask order."""

from itertools import combinations

from hypothesis import strategies as st

import gametheory as gt

numbers = st.fractions(-50, 50, max_denominator=12)
V, W = gt.Game([1, 3, -2, 7], ["i", "j"]), gt.Game([0, -1, 4, 2], ["i", "j"])  # two games with no pattern


def coalitions(players):
    return [frozenset(s) for size in range(len(players) + 1) for s in combinations(players, size)]


def game(players, worth):
    return gt.Game({s: worth(s) for s in coalitions(players)}, players)


@st.composite
def games(draw, count, fewest=1):
    """Independent games on the same players, who are called i, j, k and l."""
    players = list("ijkl"[: draw(st.integers(fewest, 4))])
    return [game(players, lambda _: draw(numbers)) for _ in range(count)]


def with_j_like_i(v):
    """A coalition that has j and lacks i gets the worth that it would have with i in place of j."""
    return game(v.players, lambda s: v((s - {"j"}) | {"i"}) if "j" in s and "i" not in s else v(s))


def tables_of(n, entries=numbers):
    return st.lists(entries, min_size=1 << n, max_size=1 << n)


def tables(least=1, most=5, entries=numbers):
    return st.integers(least, most).flatmap(lambda n: tables_of(n, entries))


def pairs(least=1, most=4):
    return st.integers(least, most).flatmap(lambda n: st.tuples(tables_of(n), tables_of(n)))
