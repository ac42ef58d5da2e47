"""Hypothesis strategies for tables in bitmask order."""

from hypothesis import strategies as st

numbers = st.fractions(-50, 50, max_denominator=12)


def tables_of(n, entries=numbers):
    return st.lists(entries, min_size=1 << n, max_size=1 << n)


def tables(least=1, most=5, entries=numbers):
    return st.integers(least, most).flatmap(lambda n: tables_of(n, entries))


def pairs(least=1, most=4):
    return st.integers(least, most).flatmap(lambda n: st.tuples(tables_of(n), tables_of(n)))
