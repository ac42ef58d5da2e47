"""Trees, a point and a background, as a sum of conjunctions.

Mix the point with one background row, taking the features of a coalition S from the point. Where the two rows
part ways at a split, the mixture follows the point if that feature is in S, and the other row if not. So it
reaches a leaf exactly when S holds some features A and lacks some others B. The game is the sum, over leaves,
of value·[A ⊆ S, B ∩ S = {}], averaged over the background.

This is the interventional game of Lundberg and others, "From local explanations to global understanding with
explainable AI for trees" (2020). Here all trees are walked together, a level at a time, and the background
rows that have come the same way travel as one bit set.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gametheory.errors import LimitError
from gametheory.games.conjunctions import Block
from gametheory.ml.trees.nodes import LEAF, Nodes
from gametheory.numeric.arrays import Array
from gametheory.numeric.numbers import Numbers
from gametheory.numeric.scatter import sums_by_row

MOST_TERMS = 1 << 24
_WORD = 64  # background rows in a bit set


@dataclass(frozen=True)
class _Paths:
    """Ways from a root to a node, with an entry for each."""

    node: Array
    rows: Array
    """The background rows that come this way, as a bit set."""
    literals: Array
    """A matrix [level, path]: i + 1 puts player i in A, -(i + 1) puts it in B, and 0 says nothing."""

    def at(self, places: Array) -> "_Paths":
        return _Paths(self.node[places], self.rows[places], self.literals.take(places, axis=1))


def conjunctions(nodes: Nodes, roots: Array, rows: Array, owners: Array, shares: Array | None) -> list[Block]:
    """The game's terms, but for a constant. `rows` is the point above the background.

    Column k belongs to the player owners[k]. The background's rows have these shares, or equal ones.
    """
    count, alike, terms = len(rows) - 1, defaultdict(list), 0
    for start in range(1, len(rows), _WORD):
        some_rows = np.vstack([rows[:1], rows[start : start + _WORD]])
        ends = list(_to_leaves(nodes, roots, some_rows, owners, MOST_TERMS - terms))
        terms += sum(len(paths.node) for paths in ends)
        reached = np.concatenate([paths.node for paths in ends])
        carried = np.concatenate([paths.rows for paths in ends])
        if shares is None:
            paid = nodes.value[reached] / count * np.bitwise_count(carried)
        else:
            paid = nodes.value[reached] * _total_shares(carried, shares[start - 1 : start - 1 + _WORD])
        for a, players, amounts in _by_shape(ends, paid):
            alike[a, players.shape[1]].append((players, amounts))
    blocks = []
    for (a, _), parts in alike.items():
        players = np.concatenate([players for players, _ in parts])
        weights = Numbers(np.concatenate([amounts for _, amounts in parts]), "float")
        if len(parts) > 1:  # different bit sets have mostly the same terms
            players, weights = sums_by_row(weights, players, int(owners.max()) + 1)
        blocks.append(Block(players[:, :a], players[:, a:], weights))
    return blocks


def _to_leaves(nodes: Nodes, roots: Array, rows: Array, owners: Array, room: int) -> Iterator[_Paths]:
    """The paths that end in a leaf, level by level. There may be `room` of them."""
    everyone = np.full(len(roots), (1 << (len(rows) - 1)) - 1, np.uint64)
    paths = _Paths(roots, everyone, np.zeros((0, len(roots)), np.int32))
    while len(paths.node):
        if len(paths.node) > room:  # each leads to a leaf or more
            raise LimitError(
                f"The game has more than the limit of {MOST_TERMS:,} terms. "
                "Use fewer background rows, or fewer or shallower trees."
            )
        is_leaf = nodes.left[paths.node] == LEAF
        room -= int(is_leaf.sum())
        yield paths.at(np.flatnonzero(is_leaf & (nodes.value[paths.node] != 0)))
        paths = _one_level_down(nodes, paths.at(np.flatnonzero(~is_leaf)), rows, owners)


def _one_level_down(nodes: Nodes, paths: _Paths, rows: Array, owners: Array) -> _Paths:
    """Continue each path in up to three ways."""
    distinct, places = _distinct(paths.node, len(nodes.left))
    left = nodes.goes_left(distinct, rows)
    with_point = np.where(left[:, 0], nodes.left[distinct], nodes.right[distinct])[places]
    against_point = np.where(left[:, 0], nodes.right[distinct], nodes.left[distinct])[places]
    parting = paths.rows & _bit_sets(left[:, 1:] != left[:, :1])[places]

    literal = (owners[nodes.column[distinct]] + 1).astype(np.int32)[places]
    is_in, is_out = (paths.literals == literal).any(axis=0), (paths.literals == -literal).any(axis=0)
    is_new = ~is_in & ~is_out
    # Some rows follow the point in any case. The others do if the player joins A, and part if it is in B.
    carried = np.concatenate(
        [
            np.where(is_in, paths.rows, paths.rows ^ parting),
            np.where(is_new, parting, 0),
            np.where(is_in, 0, parting),
        ]
    )
    children = np.concatenate([with_point, with_point, against_point])
    added = np.concatenate([np.zeros_like(literal), literal, np.where(is_new, -literal, 0)])
    taken = np.flatnonzero(carried != 0)  # NumPy searches booleans faster than integers
    inherited = paths.literals.take(taken, axis=1, mode="wrap")  # the three ways stand end to end
    return _Paths(children[taken], carried[taken], np.vstack([inherited, added[taken]]))


def _distinct(numbers: Array, bound: int) -> tuple[Array, Array]:
    """The distinct numbers, and the place of each number among them: `np.unique` without a sort."""
    is_seen, place = np.zeros(bound, bool), np.empty(bound, np.intp)
    is_seen[numbers] = True
    distinct = np.flatnonzero(is_seen)
    place[distinct] = np.arange(len(distinct))
    return distinct, place[numbers]


def _bit_sets(flags: Array) -> Array:
    """Each row of up to 64 flags, as one whole number."""
    padded = np.zeros((len(flags), _WORD), bool)
    padded[:, : flags.shape[1]] = flags
    return np.packbits(padded, bitorder="little").view("<u8")


def _total_shares(bit_sets: Array, shares: Array) -> Array:
    """For each bit set of rows, the sum of their shares."""
    totals = np.zeros(len(bit_sets))
    for k, share in enumerate(shares):
        totals += share * ((bit_sets >> k) & 1)
    return totals


def _by_shape(ends: list[_Paths], amounts: Array) -> Iterator[tuple[int, Array, Array]]:
    """Gather the terms of each a and b: a, a matrix of A's players and then B's, and the amounts."""
    depth = len(ends)
    literals, start = np.zeros((len(amounts), depth), np.int32), 0
    for level, paths in enumerate(ends):
        literals[start : start + len(paths.node), :level] = paths.literals.T
        start += len(paths.node)
    literals.sort(axis=1)  # B's players come first, and A's last
    shapes = np.concatenate(
        [(x.literals > 0).sum(axis=0) * depth + (x.literals < 0).sum(axis=0) for x in ends]
    )
    order = np.argsort(shapes.astype(np.min_scalar_type(depth**2)), kind="stable")  # short keys sort fast
    counts = np.bincount(shapes)
    kinds = np.flatnonzero(counts)
    for shape, chosen in zip(kinds.tolist(), np.split(order, counts[kinds].cumsum()), strict=False):
        a, b = divmod(shape, depth)
        if a or b:
            columns = [*range(depth - a, depth), *range(b)]
            yield a, np.abs(literals.take(chosen, axis=0)[:, columns]) - 1, amounts[chosen]
