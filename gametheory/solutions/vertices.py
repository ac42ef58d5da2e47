"""The vertices of a core, by Motzkin's double description method.

Start from the simplex of imputations, and cut it with one coalition's inequality after another. A cut keeps
the vertices on its good side, and adds one on each edge that it crosses. Two vertices span an edge when no
third meets all the inequalities that both meet with equality. See Fukuda and Prodon, "Double description
method revisited" (1996).

A vertex x is kept as a row (d x, d). For an exact game these are whole numbers.
"""

from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import by_size, player_count, positions
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar

_PAIRS_AT_ONCE = 2048


def core_vertices(surplus: Numbers, tolerance: float) -> list[list[Scalar]]:
    """The vertices for a table in which each single player is worth 0, and N more than that."""
    n, is_exact = player_count(len(surplus)), surplus.system == "exact"
    worth = surplus.data.astype(object) if is_exact else surplus.data
    points = np.column_stack([np.eye(n, dtype=worth.dtype) * worth[-1], np.ones(n, worth.dtype)])
    tight = ~np.eye(n, dtype=bool)  # [vertex, inequality]
    for mask in by_size(n)[::-1].tolist():  # large coalitions cut the most
        if 1 < mask.bit_count() < n:
            slacks = points[:, positions(mask)].sum(axis=1) - worth[mask] * points[:, -1]
            slacks[np.abs(slacks) <= tolerance] = 0
            if (slacks < 0).any():
                points, tight = _cut(points, tight, slacks, is_exact)
    if is_exact:
        return [[Fraction(x, row[-1] * surplus.denominator) for x in row[:-1]] for row in points.tolist()]
    return [row[:-1] for row in points.tolist()]


def _cut(points: Array, tight: Array, slacks: Array, is_exact: bool) -> tuple[Array, Array]:
    inside, outside = _crossed_edges(tight, slacks, points.shape[1] - 2)
    crossings = slacks[inside, None] * points[outside] - slacks[outside, None] * points[inside]
    if is_exact:
        crossings //= np.gcd.reduce(crossings, axis=1)[:, None]
    else:
        crossings /= crossings[:, -1:]
    kept = slacks >= 0
    on_cut = np.append(slacks[kept] == 0, np.ones(len(crossings), bool))
    tight = np.vstack([tight[kept], tight[inside] & tight[outside]])
    return np.vstack([points[kept], crossings]), np.column_stack([tight, on_cut])


def _crossed_edges(tight: Array, slacks: Array, dimension: int) -> tuple[Array, Array]:
    """The two ends of each edge that leads from a positive slack to a negative one."""
    incidence = tight.astype(np.float32)  # small counts are exact in it
    good, bad = np.flatnonzero(slacks > 0), np.flatnonzero(slacks < 0)
    first, second = np.nonzero(incidence[good] @ incidence[bad].T >= dimension - 1)
    inside, outside = good[first], bad[second]
    is_edge = np.zeros(len(inside), bool)
    for start in range(0, len(inside), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        shared = incidence[inside[part]] * incidence[outside[part]]
        is_edge[part] = (shared @ (1 - incidence).T == 0).sum(axis=1) == 2
    return inside[is_edge], outside[is_edge]
