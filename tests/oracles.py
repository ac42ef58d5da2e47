"""Slow, plain answers on lists in bitmask order. They share no code with the package."""

import math
from fractions import Fraction
from itertools import permutations


def player_count(table):
    return len(table).bit_length() - 1


def shapley_by_orders(table):
    """The mean marginal contribution over all n! orders."""
    n = player_count(table)
    totals = [0] * n
    for order in permutations(range(n)):
        mask = 0
        for i in order:
            totals[i] += table[mask | 1 << i] - table[mask]
            mask |= 1 << i
    return [total * Fraction(1, math.factorial(n)) for total in totals]


def semivalue(table, weight):
    """The sum of each player's marginal contributions, each times weight(size of the coalition joined)."""
    masks = range(len(table))
    return [
        sum(weight(s.bit_count()) * (table[s | 1 << i] - table[s]) for s in masks if not s >> i & 1)
        for i in range(player_count(table))
    ]


def shapley(table):
    n = player_count(table)
    return semivalue(
        table, lambda s: Fraction(math.factorial(s) * math.factorial(n - s - 1), math.factorial(n))
    )


def extended_shapley(table_a, table_b):
    """The data values, then the algorithm's."""
    return shapley([*table_b, *table_a])
