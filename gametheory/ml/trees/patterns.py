"""What a leaf sees of a row: which players have a split on the leaf's path that sends the row elsewhere.

That set is the row's *pattern* at the leaf. It is held as an integer, with a bit for each player on the path.
A row reaches the leaf if its pattern is 0. Rows with one pattern are paid alike, so each pattern is worked
out once. The idea is that of Nadel and Wettenstein's Woodelf.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gametheory.ml.trees.nodes import LEAF, Nodes
from gametheory.numeric.arrays import Array

NOBODY = -1  # the player of a bit that a path does not use

_CELLS_AT_ONCE = 1 << 20  # nodes times rows, which bounds the memory
_MOST_NODES = 1 << 12


@dataclass(frozen=True)
class Paths:
    """Ways from a root to a node, with a row of each array for each."""

    node: Array
    players: Array
    """[path, bit]: the players that the path tests, and then NOBODY."""
    chances: Array
    """[path, bit]: the share of the training rows that pass that player's splits, by the trees' counts."""
    patterns: Array
    """[path, row]."""

    def at(self, places: Array | slice) -> "Paths":
        players = self.players[places]
        bits = int((players != NOBODY).any(axis=0).sum())
        return Paths(self.node[places], players[:, :bits], self.chances[places, :bits], self.patterns[places])


def to_leaves(nodes: Nodes, roots: Array, rows: Array, owners: Array) -> Iterator[Paths]:
    """The paths to all leaves, a batch at a time. Column k of the rows belongs to the player owners[k]."""
    rows = np.asfortranarray(rows)  # a split reads one column
    most = min(max(_CELLS_AT_ONCE // len(rows), 1), _MOST_NODES)
    for start in range(0, len(roots), most):
        tops = roots[start : start + most]
        no_bits = np.zeros((len(tops), 0))
        pending = [Paths(tops, no_bits.astype(int), no_bits, np.zeros((len(tops), len(rows)), np.uint8))]
        while pending:
            paths = pending.pop()
            is_leaf = nodes.left[paths.node] == LEAF
            leaves, inner = np.flatnonzero(is_leaf), np.flatnonzero(~is_leaf)
            yield from map(paths.at, _parts(leaves, most))
            pending += [_children(nodes, paths.at(x), rows, owners) for x in _parts(inner, most)]


def _parts(places: Array, most: int) -> list[Array]:
    return np.array_split(places, -(-len(places) // most)) if len(places) else []


def _children(nodes: Nodes, paths: Paths, rows: Array, owners: Array) -> Paths:
    """Continue each path to the left, and then each to the right."""
    each, player = np.arange(len(paths.node)), owners[nodes.column[paths.node]]
    players = np.column_stack([paths.players, np.full(len(each), NOBODY)])
    is_own_or_free = (players == player[:, None]) | (players == NOBODY)
    bit = is_own_or_free.argmax(axis=1)
    players[each, bit] = player

    kind = np.promote_types(paths.patterns.dtype, np.min_scalar_type(1 << int(bit.max())))  # past 64: object
    flag = (np.ones(1, kind) << bit.astype(kind))[:, None]
    goes_left = nodes.goes_left(paths.node, rows).view(np.uint8) * flag
    patterns = np.concatenate([paths.patterns | (goes_left ^ flag), paths.patterns | goes_left])

    children = np.stack([nodes.left[paths.node], nodes.right[paths.node]])
    chances = np.tile(np.column_stack([paths.chances, np.ones(len(each))]), (2, 1, 1))
    counts = nodes.count[children]
    with np.errstate(invalid="ignore"):  # a model may keep no counts, and with a background needs none
        chances[:, each, bit] *= counts / counts.sum(axis=0)
    return Paths(
        children.ravel(), np.vstack([players, players]), chances.reshape(children.size, -1), patterns
    )


@dataclass(frozen=True)
class Kinds:
    """The distinct patterns of some rows at some leaves, sorted by leaf."""

    leaf: Array
    pattern: Array
    of_rows: Array
    """[leaf, row]: the place of the row's kind."""


def kinds_of(patterns: Array, bits: int) -> Kinds:
    """Group the rows at each leaf by their patterns, which have so many bits."""
    leaves, count = patterns.shape
    each = np.arange(leaves)
    if 1 << bits <= 4 * count:  # it is quicker to tick off the patterns than to sort them
        keys = patterns.astype(np.intp)
        keys += (each << bits)[:, None]
        occurs = np.zeros(leaves << bits, bool)
        occurs[keys] = True
        found = np.flatnonzero(occurs)
        places = np.empty(len(occurs), np.intp)
        places[found] = np.arange(len(found))
        return Kinds(found >> bits, (found & ((1 << bits) - 1)).astype(patterns.dtype), places.take(keys))
    # Sorting is several times as fast as argsort, so each row's number rides in the low bits.
    shift = count.bit_length()
    keys = patterns.astype(np.promote_types(np.min_scalar_type(1 << (bits + shift - 1)), np.uint32)) << shift
    keys |= np.arange(count, dtype=keys.dtype)
    keys.sort(axis=1)
    order, ranked = (keys & ((1 << shift) - 1)).astype(np.intp), keys >> shift
    is_first = np.ones(keys.shape, bool)
    np.not_equal(ranked[:, 1:], ranked[:, :-1], out=is_first[:, 1:])
    firsts = np.flatnonzero(is_first)
    of_rows = np.empty(keys.shape, np.intp)
    order += (each * count)[:, None]
    of_rows.ravel()[order.ravel()] = np.arange(len(firsts)).repeat(np.diff(firsts, append=keys.size))
    return Kinds(firsts // count, ranked.take(firsts).astype(patterns.dtype), of_rows)


def bits_of(patterns: Array, bits: int) -> Array:
    """A boolean matrix [bit, pattern]."""
    flags = np.ones(1, patterns.dtype) << np.arange(bits).astype(patterns.dtype)
    return np.asarray((patterns & flags[:, None]) != 0)
