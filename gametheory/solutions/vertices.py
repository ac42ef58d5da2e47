"""The vertices of a core, by Motzkin's double description method.

Start from the simplex of imputations, and cut it with one coalition's inequality after another. A cut keeps
the vertices on its good side, and adds one on each edge that it crosses. Two vertices span an edge when no
third meets all the inequalities that both meet with equality. See Fukuda and Prodon, "Double description
method revisited" (1996).

A vertex x is kept as a row (d x, d) of whole numbers. Floats are taken as the fractions that they are.
"""

from fractions import Fraction

import numpy as np

from gametheory.cube.bitmasks import by_size, player_count, positions, singletons
from gametheory.cube.comparisons import beyond_members, comparable
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers, Scalar
from gametheory.numeric.tolerance import (
    errors_of,
)

_PAIRS_AT_ONCE = 2048


def core_vertices(table: Numbers) -> list[list[Scalar]]:
    """The vertices of the core of a table of gains."""
    if table.system == "exact":
        return _exact_vertices(table)
    # Rounding may have emptied the core. Then each coalition asks for less, and N has more, by its error.
    errors = errors_of(comparable(table))
    eased = table.to("exact") + Numbers(np.append(-errors[:-1], errors[-1]) / 2, "float").to("exact")
    found = _exact_vertices(table.to("exact")) or _exact_vertices(eased)
    return _merged(np.array(found, float), errors[-1])


def _merged(points: Array, error: float) -> list[list[float]]:
    """One point of each cluster into which rounding has split a vertex. `error` is that of v(N)."""
    kept = []
    while len(points):
        kept.append(points[0].tolist())
        radius = 2 * points.shape[1] * (error + errors_of(Numbers(points[0], "float")).sum())
        points = points[np.abs(points - points[0]).max(axis=1) > radius]
    return kept


def _exact_vertices(table: Numbers) -> list[list[Scalar]]:
    """The vertices, found for the surplus v(S) - Σ_{i in S} v({i}) and then moved back."""
    n, surplus = player_count(len(table)), beyond_members(table)
    alone, worth = table[singletons(n)].array(), surplus.data.astype(object)
    if worth[-1] <= 0:
        return [list(alone)] if worth[-1] == 0 and worth.max() <= 0 else []
    points = np.column_stack([np.eye(n, dtype=object) * worth[-1], np.ones(n, object)])
    tight = ~np.eye(n, dtype=bool)  # [vertex, inequality]
    for mask in by_size(n)[::-1].tolist():  # large coalitions cut the most
        if 1 < mask.bit_count() < n:
            slacks = points[:, positions(mask)].sum(axis=1) - worth[mask] * points[:, -1]
            if (slacks < 0).any():
                points, tight = _cut(points, tight, slacks)
    return [
        [Fraction(x, row[-1] * surplus.denominator) + own for x, own in zip(row[:-1], alone, strict=True)]
        for row in points.tolist()
    ]


def _cut(points: Array, tight: Array, slacks: Array) -> tuple[Array, Array]:
    inside, outside = _crossed_edges(tight, slacks, points.shape[1] - 2)
    crossings = slacks[inside, None] * points[outside] - slacks[outside, None] * points[inside]
    crossings //= np.gcd.reduce(crossings, axis=1)[:, None]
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
